"""The error for a construct that cannot be translated to SPIR-V."""

from __future__ import annotations

from kernelpass import ir


class RefusalError(Exception):
    """The writer, or a rewrite that prepares its copy of the module, has no rule for a construct.

    The innermost caller that knows the instruction or global sets `place`. The emitter then turns
    this into a `KernelpassError` that points into the user's file.
    """

    def __init__(self, reason: str, place: ir.Instruction | ir.GlobalValue | None = None) -> None:
        super().__init__(reason)
        self.place = place

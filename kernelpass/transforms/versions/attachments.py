"""Convert the metadata attachments whose newer forms an older verifier refuses."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir


def flatten_annotations(module: ir.Module, _: int, changes: Sequence[ir.Change]) -> None:
    """Flatten the tuples in `!annotation`, which before LLVM 17 may list only strings."""
    for function in module.functions:
        if not function.may_contain(*(change.hint for change in changes)):
            continue
        for instruction in function.instructions:
            annotation = instruction.metadata.get("annotation")
            if annotation and any(isinstance(entry, ir.MDNode) for entry in annotation.operands):
                strings: list[ir.Value] = []
                for entry in annotation.operands:
                    strings += entry.operands if isinstance(entry, ir.MDNode) else [entry]
                instruction.metadata["annotation"] = module.metadata.tuple(strings)


def drop_unknown_profiles(module: ir.Module, _: int, __: Sequence[ir.Change]) -> None:
    """Drop each `!prof` that says "unknown", which before LLVM 22 only its absence can say."""
    for function in module.functions:
        owners: list[ir.Function | ir.Instruction] = [function]
        if function.may_contain("!prof"):
            owners += function.instructions
        for owner in owners:
            profile = owner.metadata.get("prof")
            if profile and profile.operands[:1] == (ir.MDString("unknown"),):
                del owner.metadata["prof"]

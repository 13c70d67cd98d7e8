"""What stands at the top level of a module."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kernelpass.errors import KernelpassError
from kernelpass.ir.chain import Link

if TYPE_CHECKING:
    from kernelpass.ir.module import Module


class Entity(Link):
    """Prints its source text. Kinds that can be edited are subclasses."""

    _offset: int | None = None  # in the module's source; None for what a pass added
    _erased = False
    _is_changed = False  # or new
    _heir: Entity | None = None  # where its unparsed text has moved

    def __init__(self, module: Module, kind: str, text: str) -> None:
        self.module = module
        self._kind = kind
        self._text = text

    def error(self, message: str) -> KernelpassError:
        """An error that points at this entity in the user's file."""
        return self.module.source.error(KernelpassError, message, self._offset)

    def _render(self) -> list[str]:
        return [self._text]

    def _unread_texts(self) -> tuple[str, ...]:
        """The parts that are not parsed yet and may name a global."""
        return ()

    def _read(self) -> None:
        """Parse all that is left, so that every value used here knows of it."""

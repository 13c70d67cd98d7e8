"""All that an instruction is, but for its name, operands and attachments.

Shapes are immutable. Lines that differ only in names share one, and so does every copy.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from kernelpass.errors import EditError
from kernelpass.ir import opcodes
from kernelpass.ir.attributes import NO_ATTRIBUTES, Attributes
from kernelpass.ir.syntax.lexer import check_keyword, tokens_of
from kernelpass.ir.types import VOID, FunctionType, Type

if TYPE_CHECKING:
    from kernelpass.ir.module.module import Module


class CallSignature(NamedTuple):
    """All that a call says besides its operands."""

    function_type: FunctionType
    argument_attributes: tuple[Attributes, ...]
    calling_convention: str = ""
    return_attributes: Attributes = NO_ATTRIBUTES
    attributes: Attributes = NO_ATTRIBUTES  # as written, with `#0` for a group
    bundles: tuple[tuple[str, int], ...] = ()  # tag and number of operands
    address_space: int | None = None


class Spelling(NamedTuple):
    """How the source wrote the parts around the operands. None is as LLVM would write it."""

    assignment: str = " = "  # empty where the text gives a result no number
    head: str | None = None  # the tail marker, opcode and flags
    attachments: tuple[str, ...] | None = None  # the text before each attached node


_USUAL = Spelling()
_FIELDS = (
    *("opcode", "type", "layout", "module", "flags", "tail_marker", "element_type", "align"),
    *("indices", "signature", "spelling"),
)


class Shape:
    __slots__ = (*_FIELDS, "_operation", "_template", "is_record", "is_terminator")

    def __init__(
        self,
        opcode: str,
        type: Type,
        layout: tuple[str, ...],
        module: Module | None,
        flags: tuple[str, ...] = (),
        tail_marker: str = "",
        element_type: Type = VOID,
        align: int | None = None,
        indices: tuple[int, ...] = (),
        signature: CallSignature | None = None,
        spelling: Spelling = _USUAL,
    ) -> None:
        self.opcode, self.type, self.flags, self.tail_marker = opcode, type, flags, tail_marker
        self.layout = layout  # the text around the operands, so the unknown passes through
        self.module = module  # whose names and dialect the layout is written in
        self.element_type = element_type  # of an alloca or a GEP
        self.align = align
        self.indices = indices  # of extractvalue and insertvalue
        self.signature = signature
        self.spelling = spelling
        self.is_terminator = opcode in opcodes.TERMINATORS
        self.is_record = opcode[0] == "#"
        self._operation = self._template = ""

    def replace(self, **changes: Any) -> Shape:
        if not changes.keys().isdisjoint(("opcode", "flags", "tail_marker")):
            changes["spelling"] = self.spelling._replace(head=None)
        return Shape(
            *[changes[each] if each in changes else getattr(self, each) for each in _FIELDS]
        )

    @property
    def predicate(self) -> str:
        return self.flags[-1] if self.opcode in opcodes.COMPARISONS and self.flags else ""

    @property
    def words(self) -> list[str]:
        return tokens_of(" ".join(self.layout))

    @property
    def operation(self) -> str:
        """Equal for shapes that differ at most in flags and white space."""
        if not self._operation:
            self._operation = sys.intern(" ".join([self.opcode, self.predicate, *self.words]))
        return self._operation

    @property
    def template(self) -> str:
        """The text from the opcode on, for the operator `%` to put the operands in."""
        if not self._template:
            head = self.spelling.head
            if head is None:
                head = " ".join(filter(None, (self.tail_marker, self.opcode, *self.flags)))
            parts = (head + self.layout[0], *self.layout[1:])
            self._template = "%s".join([part.replace("%", "%%") for part in parts])
        return self._template

    def is_usable_in(self, module: Module) -> bool:
        """False if it names another module's types or attribute groups, or has its pointers."""
        if self.module is None or self.module is module:
            return True
        marks = {"ptr" if word == "ptr" else word[0] for word in self.words}
        foreign_pointer = "ptr" if module.dialect.typed_pointers else "*"
        return marks.isdisjoint(("%", "#", foreign_pointer))


def as_flags(flags: Iterable[str]) -> tuple[str, ...]:
    """`"nuw nsw"` or `["nuw", "nsw"]`."""
    if not isinstance(flags, Iterable):
        raise EditError(f"expected flags, not {flags!r}")
    words = flags.split() if isinstance(flags, str) else flags
    return tuple([check_keyword(word, "flag") for word in words])


def check_alignment(align: int | None) -> None:
    if align and not (hasattr(align, "__index__") and align > 0 and align & (align - 1) == 0):
        raise EditError(f"an alignment must be a power of two, not {align!r}")

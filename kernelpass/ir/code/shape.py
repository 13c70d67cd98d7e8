"""The shape of an instruction, which is everything except its name, operands and attachments.

Shapes are immutable. Instructions that differ only in names share a shape, and so do clones.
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
    """The parts of a call other than its operands.

    `attributes` are the function attributes as written, with groups such as `#0` not expanded.
    `bundles` has the tag and the number of operands of each operand bundle.
    """

    function_type: FunctionType
    argument_attributes: tuple[Attributes, ...]
    calling_convention: str = ""
    return_attributes: Attributes = NO_ATTRIBUTES
    attributes: Attributes = NO_ATTRIBUTES
    bundles: tuple[tuple[str, int], ...] = ()
    address_space: int | None = None


class Spelling(NamedTuple):
    """How the source spelled the parts of an instruction that are outside its layout.

    - `assignment` follows the result's name. It is empty if the source leaves the number implicit.
    - `head` is the tail marker, the opcode and the flags.
    - `attachments` has the text before each attached node.

    None stands for the spelling that LLVM prints.
    """

    assignment: str = " = "
    head: str | None = None
    attachments: tuple[str, ...] | None = None


_DEFAULT_SPELLING = Spelling()
# These are the parameters of `Shape`, in order.
_FIELDS = (
    "opcode",
    "type",
    "layout",
    "module",
    "flags",
    "tail_marker",
    "element_type",
    "align",
    "indices",
    "signature",
    "spelling",
)


class Shape:
    """The opcode, flags and types of an instruction, and the text around its operands.

    - `layout` is that text, from after the flags on. It preserves syntax that we do not interpret.
    - `module` is the module whose type names, attribute groups and pointer syntax the layout uses.
    - `element_type` is the allocated type of an `alloca`, or the source element type of a GEP.
    - `indices` are the indices of an `extractvalue` or `insertvalue`.
    - `signature` is set for calls only.
    """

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
        spelling: Spelling = _DEFAULT_SPELLING,
    ) -> None:
        self.opcode = opcode
        self.type = type
        self.flags = flags
        self.tail_marker = tail_marker
        self.layout = layout
        self.module = module
        self.element_type = element_type
        self.align = align
        self.indices = indices
        self.signature = signature
        self.spelling = spelling
        self.is_terminator = opcode in opcodes.TERMINATORS
        self.is_record = opcode[0] == "#"
        self._operation = self._template = ""  # Both are computed on first use.

    def replace(self, **changes: Any) -> Shape:
        """Return a copy in which the given fields are changed."""
        if not changes.keys().isdisjoint(("opcode", "flags", "tail_marker")):
            changes["spelling"] = self.spelling._replace(head=None)
        return Shape(
            *[changes[name] if name in changes else getattr(self, name) for name in _FIELDS]
        )

    @property
    def predicate(self) -> str:
        """The predicate of a comparison, which is its last flag, or "" for other opcodes."""
        return self.flags[-1] if self.opcode in opcodes.COMPARISONS and self.flags else ""

    @property
    def words(self) -> list[str]:
        """The tokens of the layout."""
        return tokens_of(" ".join(self.layout))

    @property
    def operation(self) -> str:
        """A key that is equal for shapes that differ only in flags or white space."""
        if not self._operation:
            self._operation = sys.intern(" ".join([self.opcode, self.predicate, *self.words]))
        return self._operation

    @property
    def template(self) -> str:
        """The text from the opcode on, as a format string with `%s` for each operand."""
        if not self._template:
            head = self.spelling.head
            if head is None:
                head = " ".join(filter(None, (self.tail_marker, self.opcode, *self.flags)))
            parts = (head + self.layout[0], *self.layout[1:])
            self._template = "%s".join([part.replace("%", "%%") for part in parts])
        return self._template

    def is_usable_in(self, module: Module) -> bool:
        """Return whether the layout means the same in `module`.

        It does not if it names another module's types or attribute groups, or if it has typed
        pointers where `module` has opaque ones, or the reverse.
        """
        if self.module is None or self.module is module:
            return True
        # Reduce each token to its sigil, so that `%pair` counts as `%` and `#0` as `#`.
        sigils = {"ptr" if word == "ptr" else word[0] for word in self.words}
        foreign_pointer = "ptr" if module.dialect.typed_pointers else "*"
        return sigils.isdisjoint(("%", "#", foreign_pointer))


def as_flags(flags: Iterable[str]) -> tuple[str, ...]:
    """Convert `"nuw nsw"` or `["nuw", "nsw"]` to a tuple of keywords."""
    if not isinstance(flags, Iterable):
        raise EditError(f"expected flags, not {flags!r}")
    words = flags.split() if isinstance(flags, str) else flags
    return tuple([check_keyword(word, "flag") for word in words])


def check_alignment(align: int | None) -> None:
    """Raise unless `align` is a power of two, or is None or 0 for no alignment."""
    if align and not (hasattr(align, "__index__") and align > 0 and align & (align - 1) == 0):
        raise EditError(f"an alignment must be a power of two, not {align!r}")

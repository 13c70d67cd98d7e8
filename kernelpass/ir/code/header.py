"""The header of a global, which is all of its text except a function's body.

A header has up to three parts:

    define internal i32   @f(i32 %x)   nounwind section "s"
    `------ head -----'   parameters   `------ tail ------'

The head of a variable or alias ends with its value type, and its tail follows the initializer or
aliasee. A "clause" is one property in the head or tail, such as `internal` or `align 4`.

The parts are immutable. Functions share a part if they spell it alike, so an edit replaces the
part with a new one.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from kernelpass.ir.attributes import NO_ATTRIBUTES, Attributes
from kernelpass.ir.code.attachments import Attached
from kernelpass.ir.code.entity import CHANGED, LAZY_SLOTS, UNREAD, Entity, Lazy
from kernelpass.ir.types import VOID, Type

if TYPE_CHECKING:
    from kernelpass.ir.code.globals import GlobalValue

LOCAL_LINKAGES = ("private", "internal")
REPLACEABLE_LINKAGES = ("linkonce", "weak", "common", "extern_weak")
KEYWORDS = {
    "linkage": (
        *LOCAL_LINKAGES,
        *REPLACEABLE_LINKAGES,
        "external",
        "available_externally",
        "linkonce_odr",
        "weak_odr",
        "appending",
    ),
    "preemption": ("dso_local", "dso_preemptable"),
    "visibility": ("default", "hidden", "protected"),
    "dll_storage": ("dllimport", "dllexport"),
    "unnamed_addr": ("unnamed_addr", "local_unnamed_addr"),
}
# These tuples list the keys of clauses in the order in which they are printed.
_LINKING = ("linkage", "preemption", "visibility", "dll_storage")
FUNCTION_HEAD = (*_LINKING, "calling_convention")
VARIABLE_HEAD = (
    *_LINKING,
    "thread_local",
    "unnamed_addr",
    "addrspace",
    "externally_initialized",
    "kind",  # This clause is `global`, `constant`, `alias` or `ifunc`.
)
LATE_CLAUSES = ("section", "partition", "comdat", "align", "gc")


class Part(NamedTuple):
    """The head or the tail of a header.

    - `clauses` maps the key of each clause to its text, such as `align` to `align 4`.
    - `attributes` are the return attributes in a head, and the global's own in a tail. Groups such
      as `#0` are not expanded.
    - `type` is a function's return type or a variable's value type, in a head.
    - `operand_names` has `prefix`, `prologue` or `personality` for each operand of a function.
    - `attached` and `text` are the attachments and the text as they were parsed. They are out of
      date if `is_changed` is set.
    """

    clauses: Mapping[str, str]
    attributes: Attributes = NO_ATTRIBUTES
    type: Type = VOID
    operand_names: tuple[str, ...] = ()
    attached: Attached = ()
    text: str = ""
    is_changed: bool = False


class Parameters(NamedTuple):
    """The text of a function's parameter list around its arguments, and whether it is variadic."""

    gap: str = ""  # This is the text between the name and the opening parenthesis.
    end: str = ""  # This is the text after the last argument and its comma, such as ` ...`.
    is_variadic: bool = False


NEW_PART = Part({}, is_changed=True)


class Header(Lazy):
    """The lazily parsed header of the global `owner`.

    `read_head` parses the head alone and may leave `state` as `UNREAD`, which is a cheap way to
    find the linkage or recognize a kernel. `name_span` is where the global's name is in `text`, and
    `brace_gap` is the text between the header and the opening brace of a body.
    """

    __slots__ = (*LAZY_SLOTS, "brace_gap", "head", "name_span", "owner", "parameters", "tail")

    def __init__(
        self,
        owner: GlobalValue,
        text: str = "",
        offset: int | None = None,
        name_span: tuple[int, int] = (0, 0),
    ) -> None:
        self.owner = owner
        self.text = text
        self.offset = offset
        self.name_span = name_span
        self.state = UNREAD if text else CHANGED
        self.head: Part | None = None if text else NEW_PART
        self.tail = NEW_PART
        self.parameters = Parameters()
        self.brace_gap = " "

    @property
    def entity(self) -> Entity:
        return self.owner

    @property
    def unread_text(self) -> str:
        """The unparsed text without the global's own name, which is not a use."""
        start, end = self.name_span
        return f"{self.text[:start]} {self.text[end:]}" if self.state is UNREAD else ""

    @property
    def was_declared(self) -> bool:
        """Whether the source text is a `declare`, which has its attachments in the head."""
        return self.text.startswith("declare")

    def read_head(self) -> Part:
        """Return the head, parsing as little of the header as possible."""
        if self.head is None:
            self.module._reader.read_head(self)
        assert self.head
        return self.head

    def read(self) -> None:
        if self.state is UNREAD:
            self.module._reader.read_header(self)

    def touch(self) -> None:
        owner = self.owner
        owner._prepare_for_edit()
        owner._module._advance_revision()
        if self.state is not CHANGED:
            self.read()
            self.state = CHANGED

    def touch_node(self) -> None:
        self.owner._touch()

    def change_head(self, **changes: Any) -> None:
        """Replace the given fields of the head, and mark it as changed even if none is given."""
        self.touch()
        if changes or not self.read_head().is_changed:
            self.head = self.read_head()._replace(is_changed=True, **changes)

    def change_tail(self, **changes: Any) -> None:
        """Replace the given fields of the tail, and mark it as changed even if none is given."""
        self.touch()
        if changes or not self.tail.is_changed:
            self.tail = self.tail._replace(is_changed=True, **changes)

    def copy_for(self, owner: GlobalValue) -> Header:
        """Return a header for `owner` that shares the parts of this one."""
        self.read()
        copy = Header(owner, self.text, self.offset)
        copy.head = self.head
        copy.tail = self.tail
        copy.parameters = self.parameters
        copy.brace_gap = self.brace_gap
        copy.state = CHANGED
        return copy

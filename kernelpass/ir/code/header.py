"""A global's header: all of its text, but for a function's body.

Its parts are immutable, so functions that spell one alike share it, and an edit replaces it.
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
        *("external", "available_externally", "linkonce_odr", "weak_odr", "appending"),
    ),
    "preemption": ("dso_local", "dso_preemptable"),
    "visibility": ("default", "hidden", "protected"),
    "dll_storage": ("dllimport", "dllexport"),
    "unnamed_addr": ("unnamed_addr", "local_unnamed_addr"),
}
# The clauses of each part, in the order of the text.
_LINKING = ("linkage", "preemption", "visibility", "dll_storage")
FUNCTION_HEAD = (*_LINKING, "calling_convention")
VARIABLE_HEAD = (
    *_LINKING,
    *("thread_local", "unnamed_addr", "addrspace", "externally_initialized", "kind"),
)
LATE_CLAUSES = ("section", "partition", "comdat", "align", "gc")


class Part(NamedTuple):
    """The head, which ends with a type, or the tail, which follows the parameters or the value."""

    clauses: Mapping[str, str]  # such as `align 4` for `align`
    attributes: Attributes = NO_ATTRIBUTES  # of the result in a head; with `#0` for a group
    type: Type = VOID  # of a function's result, or a variable's content
    operand_names: tuple[str, ...] = ()  # `prefix`, `prologue` or `personality` for each operand
    attached: Attached = ()  # as they were read
    text: str = ""  # as it was read
    is_changed: bool = False


class Parameters(NamedTuple):
    """What a function's list of parameters holds besides the arguments."""

    gap: str = ""  # before the parenthesis
    end: str = ""  # after the last comma, if that is no argument
    is_variadic: bool = False


NEW_PART = Part({}, is_changed=True)


class Header(Lazy):
    """While it is unread, `head` alone may have been looked at, which tells a kernel cheaply."""

    __slots__ = (*LAZY_SLOTS, "brace_gap", "head", "name_span", "owner", "parameters", "tail")

    def __init__(
        self,
        owner: GlobalValue,
        text: str = "",
        offset: int | None = None,
        name_span: tuple[int, int] = (0, 0),
    ) -> None:
        self.owner, self.text, self.offset, self.name_span = owner, text, offset, name_span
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
        start, end = self.name_span
        return f"{self.text[:start]} {self.text[end:]}" if self.state is UNREAD else ""

    @property
    def was_declared(self) -> bool:
        """Whether the parts were read from a declaration, whose attachments are in its head."""
        return self.text.startswith("declare")

    def read_head(self) -> Part:
        if self.head is None:
            self.module._reader.read_head(self)
        assert self.head
        return self.head

    def read(self) -> None:
        if self.state is UNREAD:
            self.module._reader.read_header(self)

    def touch(self) -> None:
        owner = self.owner
        owner._note_edit()
        owner._module._advance_revision()
        if self.state is not CHANGED:
            self.read()
            self.state = CHANGED

    def touch_node(self) -> None:
        self.owner._touch()

    def change_head(self, **changes: Any) -> None:
        self.touch()
        if changes or not self.read_head().is_changed:
            self.head = self.read_head()._replace(is_changed=True, **changes)

    def change_tail(self, **changes: Any) -> None:
        self.touch()
        if changes or not self.tail.is_changed:
            self.tail = self.tail._replace(is_changed=True, **changes)

    def copy_for(self, owner: GlobalValue) -> Header:
        self.read()
        copy = Header(owner, self.text, self.offset)
        copy.head, copy.tail, copy.parameters = self.head, self.tail, self.parameters
        copy.state, copy.brace_gap = CHANGED, self.brace_gap
        return copy

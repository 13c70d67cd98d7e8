"""What functions, variables and aliases have in common."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Self, overload

from kernelpass.errors import EditError
from kernelpass.ir.attachments import Annotated, Attached, Attachments
from kernelpass.ir.attributes import NO_ATTRIBUTES
from kernelpass.ir.entity import Entity
from kernelpass.ir.text import scan
from kernelpass.ir.text.lexer import name_of, quote, spell_name, unquote
from kernelpass.ir.types import PointerType, Type
from kernelpass.ir.values import Definition, User, Value

if TYPE_CHECKING:
    from kernelpass.ir.module import Module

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


class _Keyword:
    """A property that is one word of a fixed set, or empty."""

    def __set_name__(self, owner: type, slot: str) -> None:
        self._slot = slot

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: GlobalValue, owner: type) -> str: ...
    def __get__(self, instance: GlobalValue | None, owner: type) -> Self | str:
        return self if instance is None else instance._clause(self._slot)

    def __set__(self, instance: GlobalValue, word: str) -> None:
        instance._set_keyword(self._slot, word)


class GlobalValue(Definition, User, Annotated, Entity):
    """A function, variable or alias. Its properties are kept as clauses, such as `align 4`."""

    _value_type: Type
    _written_attributes = NO_ATTRIBUTES

    preemption = _Keyword()
    visibility = _Keyword()
    dll_storage = _Keyword()
    unnamed_addr = _Keyword()

    def __init__(self, module: Module, kind: str, token: str, text: str) -> None:
        Definition.__init__(self)
        Entity.__init__(self, module, kind, text)
        self._name, self._reference = name_of(token), token
        self._clauses: dict[str, str] = {}

    def __str__(self) -> str:
        return "".join(self._render())

    @property
    def name(self) -> str:
        """Empty for a numbered global. Taking a name that is in use is an error."""
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        if name != self._name:
            self.module._symbols.rename(self, name)

    @property
    def value_type(self) -> Type:
        """The type of what the global holds; its own `type` is a pointer to that."""
        self._read_header()
        return self._value_type

    @property
    def type(self) -> PointerType:
        dialect = self.module.dialect
        if dialect.typed_pointers:
            return dialect.pointer_type(self.value_type, self.address_space)
        return dialect.pointer_type(address_space=self.address_space)

    @property
    def address_space(self) -> int:
        return int(self._clause("addrspace")[len("addrspace(") : -1] or 0)

    @property
    def linkage(self) -> str:
        return self._clause("linkage") or "external"

    @linkage.setter
    def linkage(self, linkage: str) -> None:
        self._set_keyword("linkage", "" if linkage == "external" else linkage)
        if linkage in LOCAL_LINKAGES:
            self.preemption = self.visibility = self.dll_storage = ""

    @property
    def is_local(self) -> bool:
        """Whether no other module can name it."""
        return self.linkage in LOCAL_LINKAGES

    @property
    def is_replaceable(self) -> bool:
        """Whether the linker may put a different definition in its place."""
        return self.linkage in REPLACEABLE_LINKAGES

    @property
    def is_declaration(self) -> bool:
        return False

    @property
    def align(self) -> int | None:
        clause = self._clause("align", late=True)
        return int(clause.removeprefix("align ")) if clause else None

    @align.setter
    def align(self, align: int | None) -> None:
        self._set_clause("align", f"align {align}" if align else "")

    @property
    def section(self) -> str:
        return unquote(self._clause("section", late=True).removeprefix("section "))

    @section.setter
    def section(self, section: str) -> None:
        self._set_clause("section", f"section {quote(section)}" if section else "")

    @property
    def comdat(self) -> str:
        clause = self._clause("comdat", late=True)
        return name_of(clause[len("comdat(") : -1]) if clause else ""

    @comdat.setter
    def comdat(self, name: str) -> None:
        self._set_clause("comdat", f"comdat({spell_name('$', name)})" if name else "")

    @property
    def metadata(self) -> Attachments:
        self._read_properties()
        return Attachments(self)

    @property
    def operands(self) -> tuple[Value, ...]:
        self._read_properties()
        return tuple(self._operands)

    @property
    def is_used(self) -> bool:
        """Answered without parsing the text that uses it."""
        return self.module._symbols.is_used(self)

    @property
    def references(self) -> list[GlobalValue]:
        """The globals that this one names, found without parsing it."""
        return self.module._symbols.references_in(self)

    def erase(self) -> None:
        """Take it out of the module. Raises if anything else still uses it."""
        self.module.erase([self])

    def _all_users(self) -> Iterable[User]:
        self.module._symbols.read_users_of(self)
        return self._uses

    def _drop_uses(self) -> None:
        self._set_operands(())

    def _read_header(self) -> None:
        """Parse as far as the type."""
        raise NotImplementedError

    def _read_properties(self) -> None:
        """Parse all but a body."""
        raise NotImplementedError

    def _clause(self, slot: str, late: bool = False) -> str:
        if late:
            self._read_properties()
        else:
            self._read_header()
        return self._clauses.get(slot, "")

    def _set_keyword(self, slot: str, word: str) -> None:
        if word and word not in KEYWORDS[slot]:
            raise EditError(f"{word!r} is no {slot}: choose from {', '.join(KEYWORDS[slot])}")
        self._set_clause(slot, word)

    def _set_clause(self, slot: str, clause: str) -> None:
        if self._clause(slot, late=True) != clause:
            self._clauses[slot] = clause
            self._touch_clause(slot)

    def _touch_clause(self, slot: str) -> None:
        self._touch()

    def _spell_clauses(self, slots: Iterable[str]) -> list[str]:
        clauses = [clause for slot in slots if (clause := self._clauses.get(slot))]
        if "comdat" in self._clauses:
            own = f"comdat({spell_name('$', self._name)})"
            return ["comdat" if clause == own else clause for clause in clauses]
        return clauses

    def _attach(self, attached: Attached) -> None:
        self._attached = attached
        self._touch_clause("metadata")

    def _respell(self, old_text: str, new_text: str) -> str:
        """`new_text`, after the comments that stood in the text that it replaces."""
        newline = self.module.dialect.newline
        return "".join(f" {comment}{newline}" for comment in scan.comments(old_text)) + new_text

"""Global variables and aliases, and what they share with functions."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Self, overload

from kernelpass.errors import EditError
from kernelpass.ir import scan
from kernelpass.ir.attributes import NO_ATTRIBUTES
from kernelpass.ir.constants import ConstantExpression, pointer_cast, strip_casts
from kernelpass.ir.entity import Entity
from kernelpass.ir.lexer import name_of, quote, spell_name, unquote
from kernelpass.ir.metadata import Annotated, Attached, Attachments, spell_attachments
from kernelpass.ir.types import PointerType, Type
from kernelpass.ir.values import Definition, User, Value

if TYPE_CHECKING:
    from kernelpass.ir.function import Function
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
_VARIABLE_HEAD = (
    *("linkage", "preemption", "visibility", "dll_storage", "thread_local", "unnamed_addr"),
    *("addrspace", "externally_initialized", "kind"),
)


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


class GlobalData(GlobalValue):
    """What is written `@name = ...`."""

    _header_is_read = True
    _is_read = True
    _is_changed = False

    def _read_header(self) -> None:
        if not self._header_is_read:
            self.module._reader.read_variable(self, whole=False)

    def _read(self) -> None:
        if not self._is_read:
            self.module._reader.read_variable(self, whole=True)

    def _read_properties(self) -> None:
        self._read()

    def _unread_texts(self) -> tuple[str, ...]:
        return () if self._is_read else (self._text[len(self._reference) :],)

    def _touch(self) -> None:
        self._read()
        self._is_changed = True
        self.module.revision += 1

    def _retype(self, value_type: Type, operand: Value) -> None:
        """Change the type, and have each user cast back to the pointer type that it knew."""
        if self.module.dialect.typed_pointers:
            self.module._symbols.read_users_of(self)
        self._touch()
        old_type = self.type
        self._value_type = value_type
        self._set_operands([operand])
        if self.type != old_type:
            cast = pointer_cast(self, old_type)
            for user in list(self._uses):
                user.map_operands({self: cast})

    def _spell_operand(self) -> list[str]:
        return [str(self._value_type), *(operand.reference for operand in self._operands)]

    def _render(self) -> list[str]:
        if not self._is_changed:
            return [self._text]
        head = self._spell_clauses(_VARIABLE_HEAD)
        if not self._operands and not self._clauses.get("linkage"):
            head.insert(0, "external")
        late = self._spell_clauses(slot for slot in self._clauses if slot not in _VARIABLE_HEAD)
        text = ", ".join([" ".join([self._reference, "=", *head, *self._spell_operand()]), *late])
        text += spell_attachments(self._attached, ", ")
        if self._written_attributes:
            text += f" {self._written_attributes}"
        return [self._respell(self._text, text)]


class GlobalVariable(GlobalData):
    @property
    def is_constant(self) -> bool:
        return self._clause("kind") == "constant"

    @is_constant.setter
    def is_constant(self, constant: bool) -> None:
        self._set_clause("kind", "constant" if constant else "global")

    @property
    def is_externally_initialized(self) -> bool:
        return bool(self._clause("externally_initialized"))

    @is_externally_initialized.setter
    def is_externally_initialized(self, external: bool) -> None:
        self._set_clause("externally_initialized", "externally_initialized" if external else "")

    @property
    def is_declaration(self) -> bool:
        if self._is_read:
            return not self._operands
        return self._clause("linkage") in ("external", "extern_weak")

    @property
    def initializer(self) -> Value | None:
        """A new one may have another type, which the variable then takes."""
        return next(iter(self.operands), None)

    @initializer.setter
    def initializer(self, value: Value | None) -> None:
        if value is None:
            self.linkage = "external"
            self._set_operands(())
            self._touch()
            return
        if self._clause("linkage") in ("external", "extern_weak"):
            self._set_clause("linkage", "")
        self._retype(value.type, value)

    @property
    def indexed_types(self) -> set[Type]:
        """The source types of the GEPs whose base it is, found without parsing their functions."""
        return self.module._symbols.indexed_types(self)


class GlobalAlias(GlobalData):
    """An alias or an ifunc."""

    @property
    def aliasee(self) -> Value:
        return self.operands[0]

    @property
    def function(self) -> Function | None:
        """The function that it stands for, through other aliases too."""
        value: Value = self
        seen = set()
        while isinstance(value, GlobalAlias) and value not in seen:
            if value._clause("kind") != "alias":
                return None
            seen.add(value)
            value = strip_casts(value.aliasee)
        return self.module._symbols.as_function(value)

    def retarget(self, aliasee: GlobalValue) -> None:
        """Stand for `aliasee`, and take its type."""
        self._retype(aliasee.value_type, aliasee)

    def _spell_operand(self) -> list[str]:
        (aliasee,) = self._operands
        is_expression = isinstance(aliasee, ConstantExpression)
        spelled = aliasee.reference if is_expression else Value.__str__(aliasee)
        return [f"{self._value_type},", spelled]

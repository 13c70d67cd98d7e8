"""Global variables and aliases."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kernelpass.ir.attachments import spell_attachments
from kernelpass.ir.constants import ConstantExpression, pointer_cast, strip_casts
from kernelpass.ir.globals import GlobalValue
from kernelpass.ir.types import Type
from kernelpass.ir.values import Value

if TYPE_CHECKING:
    from kernelpass.ir.function import Function


_VARIABLE_HEAD = (
    *("linkage", "preemption", "visibility", "dll_storage", "thread_local", "unnamed_addr"),
    *("addrspace", "externally_initialized", "kind"),
)


class GlobalData(GlobalValue):
    """What is written `@name = ...`."""

    _header_is_read = True
    _is_read = True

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

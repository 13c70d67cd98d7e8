"""Global variables and aliases."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from kernelpass.errors import EditError
from kernelpass.ir.code.entity import UNREAD
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.globals import GlobalValue
from kernelpass.ir.code.header import VARIABLE_HEAD
from kernelpass.ir.code.instruction import Operand, as_value
from kernelpass.ir.constants.composites import strip_casts
from kernelpass.ir.types import PointerType, Type, check_type
from kernelpass.ir.values import Value

DECLARING_LINKAGES = ("external", "extern_weak")


class GlobalData(GlobalValue):
    """What is written `@name = ...`."""

    __slots__ = ()
    _HEAD_CLAUSES = VARIABLE_HEAD

    def _retype(self, value_type: Type, *operands: Value) -> None:
        with self._changing_type():
            self._edit_operands(operands)
            self._header.change_head(type=value_type)


class GlobalVariable(GlobalData):
    __slots__ = ()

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
    def thread_local(self) -> bool:
        return bool(self._clause("thread_local"))

    @thread_local.setter
    def thread_local(self, is_local: bool) -> None:
        if not isinstance(is_local, int):
            raise EditError(f"thread_local is True or False, not {is_local!r}")
        if is_local != self.thread_local:
            self._set_clause("thread_local", "thread_local" if is_local else "")

    @property
    def is_declaration(self) -> bool:
        if self._header.state is UNREAD:
            return self._clause("linkage") in DECLARING_LINKAGES
        return not self._operands

    @property
    def initializer(self) -> Value | None:
        """A new one may have another type, which the variable then takes."""
        return next(iter(self.operands), None)

    @initializer.setter
    def initializer(self, given: Operand | None) -> None:
        if given is None:
            self._edit_operands(())
            self.linkage = "external"
            return
        value = as_value(given, self.value_type)
        self._retype(value.type, value)
        if self._clause("linkage") in DECLARING_LINKAGES:
            self._set_clause("linkage", "")

    def declare_as(self, value_type: Type) -> None:
        """Give a variable that is only declared another type."""
        if not self.is_declaration:
            raise EditError(f"{self.reference} has the type of its initializer")
        check_type(value_type, self._module)
        self._retype(value_type)

    @property
    def indexed_types(self) -> set[Type]:
        """The source types of the GEPs whose base it is, found without parsing their functions."""
        return self._module._mentions.indexed_types(self)


class Resolution(NamedTuple):
    """Where a chain of aliases leads."""

    function: Function | None
    replaceable: GlobalAlias | None  # the first link that the linker may replace


class GlobalAlias(GlobalData):
    """An alias or an ifunc."""

    __slots__ = ()

    @property
    def aliasee(self) -> Value:
        return self.operands[0]

    @property
    def address_space(self) -> int:
        """An alias is in the address space of its aliasee, which may be another alias."""
        known = self._module._symbols.alias_spaces
        chain: set[GlobalAlias] = set()
        end: Value = self
        while isinstance(end, GlobalAlias) and end not in known and end not in chain:
            chain.add(end)
            end = end.aliasee
        # The verifier rejects a cycle of aliases, so any answer will do for one.
        space = known.get(end, 0) if isinstance(end, GlobalAlias) else _address_space_of(end)
        known.update(dict.fromkeys(chain, space))
        return space

    @property
    def function(self) -> Function | None:
        """The function that it stands for, through other aliases too."""
        return self._resolve().function

    def retarget(self, aliasee: GlobalValue) -> None:
        """Stand for `aliasee`, and take its type."""
        self._retype(aliasee.value_type, aliasee)

    def _resolve(self) -> Resolution:
        known = self._module._symbols.resolutions
        chain: dict[GlobalAlias, None] = {}
        end: Value = self
        while isinstance(end, GlobalAlias) and end not in known and end not in chain:
            chain[end] = None
            end = strip_casts(end.aliasee)
        found = Resolution(end if isinstance(end, Function) else None, None)
        found = known.get(end, found) if isinstance(end, GlobalAlias) else found
        for alias in reversed(chain):
            function = found.function if alias._clause("kind") == "alias" else None
            replaceable = alias if alias.is_replaceable else found.replaceable
            found = known[alias] = Resolution(function, replaceable)
        return found

    def _note_edit(self) -> None:
        super()._note_edit()
        self._module._symbols.resolutions.clear()

    def _set_operands(self, operands: Sequence[Value]) -> None:
        super()._set_operands(operands)
        known = self._module._symbols.alias_spaces
        if self in known and operands and _address_space_of(operands[0]) != known[self]:
            known.clear()


def _address_space_of(pointer: Value) -> int:
    type_ = pointer.type
    return type_.address_space if isinstance(type_, PointerType) else 0


def function_behind(value: Value | None) -> Function | None:
    """The function that `value` is, seen through constant casts and aliases."""
    if isinstance(value, Function) or value is None:
        return value
    value = strip_casts(value)
    if isinstance(value, GlobalAlias):
        return value.function
    return value if isinstance(value, Function) else None


def replaceable_alias(value: Value) -> GlobalAlias | None:
    """An alias on the way to that function, for which the linker may take another definition."""
    value = strip_casts(value)
    return value._resolve().replaceable if isinstance(value, GlobalAlias) else None

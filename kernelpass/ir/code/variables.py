"""Global variables and aliases, and finding the function that an alias stands for."""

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

# A variable that spells out one of these linkages has no initializer.
DECLARING_LINKAGES = ("external", "extern_weak")


class GlobalData(GlobalValue):
    """A global that is written as `@name = ...`: a variable, alias or ifunc."""

    __slots__ = ()
    _HEAD_CLAUSES = VARIABLE_HEAD

    def _retype(self, value_type: Type, *operands: Value) -> None:
        """Set the value type and the operands, casting the global for its users if needed."""
        with self._changing_type():
            self._edit_operands(operands)
            self._header.change_head(type=value_type)


class GlobalVariable(GlobalData):
    """A global variable or constant."""

    __slots__ = ()

    @property
    def is_constant(self) -> bool:
        """Whether the variable is marked `constant` rather than `global`."""
        return self._clause("kind") == "constant"

    @is_constant.setter
    def is_constant(self, constant: bool) -> None:
        self._set_clause("kind", "constant" if constant else "global")

    @property
    def is_externally_initialized(self) -> bool:
        """Whether something outside the module may set the variable before the program starts."""
        return bool(self._clause("externally_initialized"))

    @is_externally_initialized.setter
    def is_externally_initialized(self, external: bool) -> None:
        self._set_clause("externally_initialized", "externally_initialized" if external else "")

    @property
    def thread_local(self) -> bool:
        """Whether each thread has its own copy of the variable, in any TLS model."""
        return bool(self._clause("thread_local"))

    @thread_local.setter
    def thread_local(self, is_local: bool) -> None:
        if not isinstance(is_local, int):
            raise EditError(f"thread_local is True or False, not {is_local!r}")
        if is_local != self.thread_local:
            self._set_clause("thread_local", "thread_local" if is_local else "")

    @property
    def is_declaration(self) -> bool:
        """Whether the variable has no initializer."""
        if self._header.state is UNREAD:
            return self._clause("linkage") in DECLARING_LINKAGES
        return not self._operands

    @property
    def initializer(self) -> Value | None:
        """The initial value, or None for a declaration.

        Assigning a value of another type changes the variable's type. Assigning None makes the
        variable an external declaration.
        """
        return next(iter(self.operands), None)

    @initializer.setter
    def initializer(self, initializer: Operand | None) -> None:
        if initializer is None:
            self._edit_operands(())
            self.linkage = "external"
            return
        value = as_value(initializer, self.value_type)
        self._retype(value.type, value)
        if self._clause("linkage") in DECLARING_LINKAGES:
            self._set_clause("linkage", "")

    def declare_as(self, value_type: Type) -> None:
        """Change the value type of a declaration."""
        if not self.is_declaration:
            raise EditError(f"{self.reference} has the type of its initializer")
        check_type(value_type, self._module)
        self._retype(value_type)

    @property
    def indexed_types(self) -> set[Type]:
        """The source element types of the GEPs on this variable. No function is fully parsed."""
        return self._module._mentions.indexed_types(self)


class Resolution(NamedTuple):
    """The result of following a chain of aliases.

    `function` is the function at its end, if any. `replaceable` is the first alias in the chain
    that the linker may replace, if any.
    """

    function: Function | None
    replaceable: GlobalAlias | None


class GlobalAlias(GlobalData):
    """An alias or an ifunc."""

    __slots__ = ()

    @property
    def aliasee(self) -> Value:
        """The constant that the alias stands for, or the resolver of an ifunc."""
        return self.operands[0]

    @property
    def address_space(self) -> int:
        """The address space of the aliasee, which may itself be an alias."""
        cache = self._module._symbols.alias_spaces
        chain: set[GlobalAlias] = set()
        end: Value = self
        while isinstance(end, GlobalAlias) and end not in cache and end not in chain:
            chain.add(end)
            end = end.aliasee
        # The verifier rejects a cycle of aliases, so any answer will do for one.
        space = cache.get(end, 0) if isinstance(end, GlobalAlias) else _address_space_of(end)
        cache.update(dict.fromkeys(chain, space))
        return space

    @property
    def function(self) -> Function | None:
        """The function behind this alias and any others, or None for data or an ifunc."""
        return self._resolve().function

    def retarget(self, aliasee: GlobalValue) -> None:
        """Make this an alias of `aliasee`, and give it the value type of `aliasee`."""
        self._retype(aliasee.value_type, aliasee)

    def _resolve(self) -> Resolution:
        """Follow the chain of aliases, and cache the result for every alias on the way."""
        cache = self._module._symbols.resolutions
        chain: dict[GlobalAlias, None] = {}
        end: Value = self
        while isinstance(end, GlobalAlias) and end not in cache and end not in chain:
            chain[end] = None
            end = strip_casts(end.aliasee)
        resolution = Resolution(end if isinstance(end, Function) else None, None)
        if isinstance(end, GlobalAlias):
            resolution = cache.get(end, resolution)  # Only an alias in a cycle is missing.
        for alias in reversed(chain):
            function = resolution.function if alias._clause("kind") == "alias" else None
            replaceable = alias if alias.is_replaceable else resolution.replaceable
            resolution = Resolution(function, replaceable)
            cache[alias] = resolution
        return resolution

    def _prepare_for_edit(self) -> None:
        super()._prepare_for_edit()
        self._module._symbols.resolutions.clear()

    def _set_operands(self, operands: Sequence[Value]) -> None:
        super()._set_operands(operands)
        cache = self._module._symbols.alias_spaces
        if self in cache and operands and _address_space_of(operands[0]) != cache[self]:
            cache.clear()


def _address_space_of(pointer: Value) -> int:
    type_ = pointer.type
    return type_.address_space if isinstance(type_, PointerType) else 0


def function_behind(value: Value | None) -> Function | None:
    """Return the function behind any constant casts and aliases in `value`, or else None."""
    if isinstance(value, Function) or value is None:
        return value
    value = strip_casts(value)
    if isinstance(value, GlobalAlias):
        return value.function
    return value if isinstance(value, Function) else None


def replaceable_alias(value: Value) -> GlobalAlias | None:
    """Return the first alias in the chain from `value` that the linker may replace, if any."""
    value = strip_casts(value)
    return value._resolve().replaceable if isinstance(value, GlobalAlias) else None

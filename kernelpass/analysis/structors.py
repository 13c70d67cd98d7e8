"""Decide which constructors and destructors, or structors, the rest of a program can observe."""

from __future__ import annotations

from collections.abc import Iterable

from kernelpass import ir

# The loader calls the functions that the variables in these sections point to.
_STRUCTOR_SECTIONS = (
    ".preinit_array",
    ".init_array",
    ".fini_array",
    ".ctors",
    ".dtors",
    ".CRT$X",
    "__DATA,__mod_init_func",
    "__DATA,__mod_term_func",
)
# Code with one of these may change the processor's state, or memory that no global names.
_KEYWORDS_WITH_UNKNOWN_EFFECTS = ("asm", "volatile", "inttoptr")


def structors_of(module: ir.Module) -> list[ir.GlobalValue]:
    """List the structors, and the variables that name further ones in a section."""
    structors = [
        *ir.special_lists.used_globals(module, ir.special_lists.CONSTRUCTORS),
        *ir.special_lists.used_globals(module, ir.special_lists.DESTRUCTORS),
    ]
    for variable in module.global_variables:
        if variable.section.startswith(_STRUCTOR_SECTIONS):
            structors.append(variable)
    return structors


class StructorEffects:
    """The reference graph below a module's structors.

    The queries return each structor at most once, so all of them together take linear time.
    """

    def __init__(self, module: ir.Module) -> None:
        structors = structors_of(module)
        self._structors = set(structors)
        self._referrers: dict[ir.GlobalValue, list[ir.GlobalValue]] = {
            value: [] for value in structors
        }
        self._visited: set[ir.GlobalValue] = set()
        pending = list(self._referrers)
        while pending:
            referrer = pending.pop()
            for value in referrer.references:
                if value not in self._referrers:
                    self._referrers[value] = []
                    pending.append(value)
                self._referrers[value].append(referrer)

    def with_unknown_effects(self) -> list[ir.GlobalValue]:
        """Return the structors that may do more than change the module's own variables."""
        unknown = list(filter(_has_unknown_effects, self._referrers))
        for structor in self._structors:
            # The loader passes `argv` and `envp`, so only a function without arguments is known
            # to leave those alone.
            if not isinstance(structor, ir.Function) or structor.arguments:
                unknown.append(structor)
        return self._structors_above(unknown)

    def that_may_change(self, value: ir.GlobalValue) -> list[ir.GlobalValue]:
        """Return the structors that may write to `value`."""
        if (
            isinstance(value, ir.GlobalVariable)
            and not value.is_constant
            and value in self._referrers
        ):
            return self._structors_above([value])
        return []

    def _structors_above(self, values: Iterable[ir.GlobalValue]) -> list[ir.GlobalValue]:
        """Return the structors that lead to `values` and that no earlier query has returned."""
        structors = []
        pending = list(values)
        while pending:
            value = pending.pop()
            if value not in self._visited:
                self._visited.add(value)
                pending += self._referrers[value]
                if value in self._structors:
                    structors.append(value)
        return structors


def _has_unknown_effects(value: ir.GlobalValue) -> bool:
    """Return whether running or writing to `value` itself may have an effect outside the module."""
    if isinstance(value, ir.Function) and value.is_declaration:
        return _may_write_unnamed_memory(value) or _may_return_unnamed_memory(value)
    if value.is_declaration or value.is_replaceable:
        return True
    is_writable = isinstance(value, ir.GlobalVariable) and not value.is_constant
    if is_writable and not (value.is_local or value.linkage == "external"):
        return True  # Other modules have their own definitions of it, and the linker merges them.
    return ir.has_keyword(value, _KEYWORDS_WITH_UNKNOWN_EFFECTS)


def _may_write_unnamed_memory(function: ir.Function) -> bool:
    """Return whether a declared function may write, or store the address of, memory of its own.

    Only an intrinsic is known not to pass such an address back through a pointer argument.
    """
    effects = function.attributes.memory_effects()
    written = {place for place, access in effects.items() if access not in ("none", "read")}
    if function.name.startswith("llvm."):
        written.discard("argmem")
    return bool(written)


def _may_return_unnamed_memory(function: ir.Function) -> bool:
    """Return whether a declared function may return an address that its caller has no name for."""
    result = function.return_type.scalar
    if function.name.startswith("llvm."):
        # An intrinsic that takes a pointer derives its result from that pointer.
        parameters = function.function_type.parameters
        takes_pointer = any(isinstance(type_.scalar, ir.PointerType) for type_ in parameters)
        return isinstance(result, ir.PointerType) and not takes_pointer
    if isinstance(function.return_type, ir.IntType):
        # A union or a calling convention may turn an integer into a pointer with no `inttoptr`.
        layout = function.module.data_layout
        return not layout.is_known or function.return_type.bits >= layout.pointer_bits()
    return not (result == ir.VOID or isinstance(result, ir.FloatType))

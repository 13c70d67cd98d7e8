"""Decide which constructors and destructors the rest of a program can observe."""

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
    """The constructors and destructors, and the variables that list others in a section."""
    found = [
        *ir.special_lists.used_globals(module, ir.special_lists.CONSTRUCTORS),
        *ir.special_lists.used_globals(module, ir.special_lists.DESTRUCTORS),
    ]
    for variable in module.global_variables:
        if variable.section.startswith(_STRUCTOR_SECTIONS):
            found.append(variable)
    return found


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
        """The structors that may do more than change the module's own variables."""
        unknown = list(filter(_has_unknown_effects, self._referrers))
        for structor in self._structors:
            # The loader passes `argv` and `envp`, so only a function without arguments is known
            # to leave those alone.
            if not isinstance(structor, ir.Function) or structor.arguments:
                unknown.append(structor)
        return self._structors_above(unknown)

    def that_may_change(self, value: ir.GlobalValue) -> list[ir.GlobalValue]:
        if (
            isinstance(value, ir.GlobalVariable)
            and not value.is_constant
            and value in self._referrers
        ):
            return self._structors_above([value])
        return []

    def _structors_above(self, values: Iterable[ir.GlobalValue]) -> list[ir.GlobalValue]:
        found = []
        pending = list(values)
        while pending:
            value = pending.pop()
            if value not in self._visited:
                self._visited.add(value)
                pending += self._referrers[value]
                if value in self._structors:
                    found.append(value)
        return found


def _has_unknown_effects(value: ir.GlobalValue) -> bool:
    """Whether running or writing to `value` itself may have an effect outside the module."""
    if isinstance(value, ir.Function) and value.is_declaration:
        return not _writes_only_through_arguments(value)
    if value.is_declaration or value.is_replaceable:
        return True
    is_writable = isinstance(value, ir.GlobalVariable) and not value.is_constant
    if is_writable and not (value.is_local or value.linkage == "external"):
        return True  # Other modules have their own definitions of it, and the linker merges them.
    return ir.has_keyword(value, _KEYWORDS_WITH_UNKNOWN_EFFECTS)


def _writes_only_through_arguments(function: ir.Function) -> bool:
    effects = function.attributes.memory_effects()
    return all(access in ("none", "read") for place, access in effects.items() if place != "argmem")

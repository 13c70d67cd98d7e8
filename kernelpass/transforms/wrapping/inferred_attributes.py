"""After a function is wrapped, drop the attributes that LLVM inferred from it for its callers.

For example, a caller may be `nounwind` only because its callee is, while the wrapper may throw.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from kernelpass import ir

# These attachments describe the result of a call.
RESULT_METADATA = (
    "range",
    "nonnull",
    "align",
    "noundef",
    "dereferenceable",
    "dereferenceable_or_null",
)
# These attachments say which memory a call can access.
ACCESS_METADATA = (
    "alias.scope",
    "noalias",
    "tbaa",
    "tbaa.struct",
    "llvm.access.group",
    "llvm.mem.parallel_loop_access",
)
_MEMORY_ATTRIBUTES = (
    "memory",
    "readnone",
    "readonly",
    "writeonly",
    "argmemonly",
    "inaccessiblememonly",
    "inaccessiblemem_or_argmemonly",
    "speculatable",
)
_BEHAVIOUR_ATTRIBUTES = (
    "nounwind",
    "nosync",
    "nofree",
    "willreturn",
    "mustprogress",
    "norecurse",
    "nocallback",
    "noreturn",
    "speculatable",
)
_ARGUMENT_ATTRIBUTES = (
    "nocapture",
    "captures",
    "readnone",
    "readonly",
    "writeonly",
    "nofree",
    "initializes",
    "returned",
)
_RESULT_ATTRIBUTES = (*RESULT_METADATA, "noalias", "nofpclass")


class StaleAttributes(NamedTuple):
    """The names of the attributes that callers must lose, and whether they gain `convergent`."""

    function: frozenset[str] = frozenset()
    arguments: frozenset[str] = frozenset()
    result: frozenset[str] = frozenset()
    becomes_convergent: bool = False


def stale_attributes(wrapper: ir.Function, original: ir.Function) -> StaleAttributes:
    """Return what a caller may have inferred from `original`, but cannot infer from `wrapper`."""
    old, new = original.attributes, wrapper.attributes
    function_names = {name for name in _BEHAVIOUR_ATTRIBUTES if name in old and name not in new}
    argument_names: tuple[str, ...] = ()
    if not (_keeps_memory_effects(old, new) and _keeps_argument_attributes(original, wrapper)):
        function_names.update(_MEMORY_ATTRIBUTES)
        argument_names = _ARGUMENT_ATTRIBUTES
    old_result = set(original.return_attributes.only(*_RESULT_ATTRIBUTES))
    result_names = () if old_result.issubset(wrapper.return_attributes) else _RESULT_ATTRIBUTES
    return StaleAttributes(
        frozenset(function_names),
        frozenset(argument_names),
        frozenset(result_names),
        becomes_convergent="convergent" in new and "convergent" not in old,
    )


def _keeps_memory_effects(old: ir.Attributes, new: ir.Attributes) -> bool:
    """Return whether `new` allows no access to memory that `old` rules out."""
    new_effects = new.memory_effects()
    for location, old_access in old.memory_effects().items():
        new_access = new_effects.get(location, new_effects["other"])
        if old_access != "readwrite" and new_access not in (old_access, "none"):
            return False
    return True


def _keeps_argument_attributes(original: ir.Function, wrapper: ir.Function) -> bool:
    return all(
        set(old.attributes.only(*_ARGUMENT_ATTRIBUTES)).issubset(new.attributes)
        for old, new in zip(original.arguments, wrapper.arguments, strict=True)
    )


def drop_stale_attributes(stale: StaleAttributes, functions: Iterable[ir.Function]) -> None:
    """Drop attributes from `functions`, from their transitive callers, and from all their calls."""
    if stale == StaleAttributes():
        return
    stale_metadata: list[str] = []
    if stale.function & {"memory", "nosync"}:
        stale_metadata += ACCESS_METADATA
    if stale.result:
        stale_metadata += RESULT_METADATA
    # The order of this walk decides how new attribute groups are numbered.
    seen = dict.fromkeys(functions)
    worklist = list(seen)
    while worklist:
        function = worklist.pop()
        _drop_from_function(stale, function)
        for call in ir.calls_of(function):
            _drop_from_call(stale, stale_metadata, call)
            caller = call.instruction.function
            if caller not in seen:
                seen[caller] = None
                worklist.append(caller)


def _drop_from_function(stale: StaleAttributes, function: ir.Function) -> None:
    attributes = function.attributes.without(*stale.function)
    if stale.becomes_convergent:
        attributes = attributes.adding("convergent")
    function.attributes = attributes
    if function.return_attributes.only(*stale.result):
        function.return_attributes = function.return_attributes.without(*stale.result)
    for argument in function.arguments:
        if argument.attributes.only(*stale.arguments):
            argument.attributes = argument.attributes.without(*stale.arguments)


def _drop_from_call(stale: StaleAttributes, stale_metadata: list[str], call: ir.Call) -> None:
    call.attributes = call.attributes.without(*stale.function)
    for kind in stale_metadata:
        call.instruction.metadata.pop(kind, None)
    if call.return_attributes.only(*stale.result):
        call.return_attributes = call.return_attributes.without(*stale.result)
    argument_attributes = call.argument_attributes
    if any(attributes.only(*stale.arguments) for attributes in argument_attributes):
        call.argument_attributes = (
            attributes.without(*stale.arguments) for attributes in argument_attributes
        )

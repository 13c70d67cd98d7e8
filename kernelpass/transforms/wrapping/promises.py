"""Withdraw what LLVM inferred of callers from a callee that another function has replaced."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from kernelpass import ir

RESULT_METADATA = (
    *("range", "nonnull", "align", "noundef", "dereferenceable", "dereferenceable_or_null"),
)
# These say which memory a call can reach.
ACCESS_METADATA = (
    *("alias.scope", "noalias", "tbaa", "tbaa.struct", "llvm.access.group"),
    "llvm.mem.parallel_loop_access",
)
_MEMORY = (
    *("memory", "readnone", "readonly", "writeonly", "argmemonly", "inaccessiblememonly"),
    *("inaccessiblemem_or_argmemonly", "speculatable"),
)
_BEHAVIOUR = (
    *("nounwind", "nosync", "nofree", "willreturn", "mustprogress", "norecurse", "nocallback"),
    *("noreturn", "speculatable"),
)
_OF_ARGUMENTS = (
    *("nocapture", "captures", "readnone", "readonly", "writeonly", "nofree", "initializes"),
    "returned",
)
_OF_RESULTS = (*RESULT_METADATA, "noalias", "nofpclass")


class Promises(NamedTuple):
    """Names of attributes, by where they stand."""

    function: frozenset[str] = frozenset()
    arguments: frozenset[str] = frozenset()
    result: frozenset[str] = frozenset()
    becomes_convergent: bool = False


def broken_by(stand_in: ir.Function, original: ir.Function) -> Promises:
    """What a caller may have inferred from `original`, and `stand_in` does not promise."""
    old, new = original.attributes, stand_in.attributes
    function = {name for name in _BEHAVIOUR if name in old and name not in new}
    effects = new.memory_effects()
    keeps_effects = all(
        effects.get(place, effects["other"]) in (access, "none") or access == "readwrite"
        for place, access in old.memory_effects().items()
    )
    keeps_arguments = keeps_effects and all(
        set(before.attributes.only(*_OF_ARGUMENTS)) <= set(after.attributes)
        for before, after in zip(original.arguments, stand_in.arguments, strict=True)
    )
    keeps_result = set(original.return_attributes.only(*_OF_RESULTS)) <= set(
        stand_in.return_attributes
    )
    return Promises(
        frozenset(function.union(() if keeps_arguments else _MEMORY)),
        frozenset(() if keeps_arguments else _OF_ARGUMENTS),
        frozenset(() if keeps_result else _OF_RESULTS),
        "convergent" in new and "convergent" not in old,
    )


def withdraw(promises: Promises, functions: Iterable[ir.Function]) -> None:
    """Take `promises` from `functions`, from all that call them, and from those calls."""
    reached = dict.fromkeys(functions)
    pending = list(reached) if any(promises) else []
    stale_metadata = [
        *(ACCESS_METADATA if promises.function & {"memory", "nosync"} else ()),
        *(RESULT_METADATA if promises.result else ()),
    ]
    while pending:
        function = pending.pop()
        kept = function.attributes.without(*promises.function)
        function.attributes = kept.adding(*["convergent"] * promises.becomes_convergent)
        if function.return_attributes.only(*promises.result):
            function.return_attributes = function.return_attributes.without(*promises.result)
        for argument in function.arguments:
            if argument.attributes.only(*promises.arguments):
                argument.attributes = argument.attributes.without(*promises.arguments)
        for call in ir.calls_of(function):
            call.attributes = call.attributes.without(*promises.function)
            for kind in stale_metadata:
                call.instruction.metadata.pop(kind, None)
            if call.return_attributes.only(*promises.result):
                call.return_attributes = call.return_attributes.without(*promises.result)
            passed = call.argument_attributes
            if any(each.only(*promises.arguments) for each in passed):
                call.argument_attributes = (each.without(*promises.arguments) for each in passed)
            if (caller := call.instruction.function) not in reached:
                reached[caller] = None
                pending.append(caller)

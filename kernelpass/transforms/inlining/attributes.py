"""Keep a caller's attributes true of the code that is inlined into it."""

from __future__ import annotations

from collections.abc import Iterable

from kernelpass import ir
from kernelpass.transforms.inlining.callee import Callee

# Permissions, which all of the code must give.
_NEED_BOTH = (
    *("mustprogress", "less-precise-fpmad", "no-infs-fp-math", "no-nans-fp-math"),
    *("no-signed-zeros-fp-math", "no-trapping-math", "approx-func-fp-math", "unsafe-fp-math"),
    "profile-sample-accurate",
)
# Precautions, which any of the code may ask for.
_NEED_EITHER = (
    *("null_pointer_is_valid", "noimplicitfloat", "speculative_load_hardening", "no-jump-tables"),
    *("probe-stack", "stackrealign"),
)
_STACK_PROTECTORS = ("ssp", "sspstrong", "sspreq")  # weakest first
_VECTOR_WIDTH = "min-legal-vector-width"  # no limit where it is missing
_PROBE_SIZE = "stack-probe-size"


def adopt_properties(caller: ir.Function, bodies: Iterable[Callee]) -> None:
    attributes = caller.attributes
    barred_builtins: dict[ir.Attribute, None] = {}  # kept apart, as there is no limit to these
    for body in bodies:
        callee = body.function
        attributes = _merged(attributes, callee.attributes)
        barred_builtins |= {each: None for each in callee.attributes if _bars_builtin(each)}
        if body.is_convergent and "convergent" in callee.attributes:
            attributes = attributes.adding("convergent")
        if callee.personality and not caller.personality:
            caller.personality = callee.personality
        if callee.garbage_collector and not caller.garbage_collector:
            caller.garbage_collector = callee.garbage_collector
    caller.attributes = attributes.adding(*barred_builtins)


def _bars_builtin(attribute: ir.Attribute) -> bool:
    return attribute.name.startswith("no-builtin") and attribute.value != "false"


def _merged(caller: ir.Attributes, callee: ir.Attributes) -> ir.Attributes:
    if caller == callee:
        return caller
    withdrawn = [name for name in _NEED_BOTH if _is_on(caller, name) and not _is_on(callee, name)]
    precautions = [
        each
        for each in callee
        if each.key in _NEED_EITHER and _is_on(callee, each.key) and not _is_on(caller, each.key)
    ]
    merged = caller.without(*withdrawn).adding(*precautions)

    protectors = [name for name in _STACK_PROTECTORS if name in caller or name in callee]
    if protectors and "nossp" not in caller:
        merged = merged.without(*protectors[:-1]).adding(protectors[-1])
    if widths := [*callee.only(_VECTOR_WIDTH)]:
        if own := caller.get(_VECTOR_WIDTH):
            merged = merged.adding(max(own, *widths, key=_number))
    else:
        merged = merged.without(_VECTOR_WIDTH)
    if sizes := [*caller.only(_PROBE_SIZE), *callee.only(_PROBE_SIZE)]:
        merged = merged.adding(min(sizes, key=_number))
    return merged


def _is_on(attributes: ir.Attributes, name: str) -> bool:
    attribute = attributes.get(name)
    return attribute is not None and attribute.value != "false"


def _number(attribute: ir.Attribute) -> int:
    text = str(attribute.value)
    return int(text) if text.isdecimal() else 0

"""Update a caller's attributes, so that they hold for the code that is inlined into it."""

from __future__ import annotations

from collections.abc import Iterable

from kernelpass import ir
from kernelpass.transforms.inlining.callee import Callee

# These attributes permit optimizations, so the caller keeps one only if the callee has it too.
_INTERSECTED = (
    "mustprogress",
    "less-precise-fpmad",
    "no-infs-fp-math",
    "no-nans-fp-math",
    "no-signed-zeros-fp-math",
    "no-trapping-math",
    "approx-func-fp-math",
    "unsafe-fp-math",
    "profile-sample-accurate",
)
# These attributes restrict code generation, so the caller gains any that the callee has.
_PROPAGATED = (
    "null_pointer_is_valid",
    "noimplicitfloat",
    "speculative_load_hardening",
    "no-jump-tables",
    "probe-stack",
    "stackrealign",
)
_STACK_PROTECTORS = ("ssp", "sspstrong", "sspreq")  # The weakest comes first.
_VECTOR_WIDTH = "min-legal-vector-width"
_PROBE_SIZE = "stack-probe-size"


def merge_function_properties(caller: ir.Function, callees: Iterable[Callee]) -> None:
    """Merge the attributes, personality and garbage collector of the callees into the caller."""
    attributes = caller.attributes
    # There may be any number of these, so they are added at the end to keep each merge cheap.
    no_builtin_attributes: dict[ir.Attribute, None] = {}
    for callee in callees:
        function = callee.function
        attributes = _merge_attributes(attributes, function.attributes)
        no_builtin_attributes |= dict.fromkeys(filter(_is_no_builtin, function.attributes))
        if callee.is_convergent and "convergent" in function.attributes:
            attributes = attributes.adding("convergent")
        if function.personality and not caller.personality:
            caller.personality = function.personality
        if function.garbage_collector and not caller.garbage_collector:
            caller.garbage_collector = function.garbage_collector
    caller.attributes = attributes.adding(*no_builtin_attributes)


def _is_no_builtin(attribute: ir.Attribute) -> bool:
    return attribute.name.startswith("no-builtin") and attribute.value != "false"


def _merge_attributes(caller: ir.Attributes, callee: ir.Attributes) -> ir.Attributes:
    """Return the function attributes that the caller has once the callee is inlined into it."""
    if caller == callee:
        return caller
    dropped = [name for name in _INTERSECTED if _is_on(caller, name) and not _is_on(callee, name)]
    gained = [
        attribute
        for attribute in callee
        if attribute.key in _PROPAGATED
        and _is_on(callee, attribute.key)
        and not _is_on(caller, attribute.key)
    ]
    merged = caller.without(*dropped).adding(*gained)

    protectors = [name for name in _STACK_PROTECTORS if name in caller or name in callee]
    if protectors and "nossp" not in caller:
        merged = merged.without(*protectors[:-1]).adding(protectors[-1])

    # The larger vector width wins, and a function without the attribute may need any width.
    callee_width = callee.get(_VECTOR_WIDTH)
    if callee_width is None:
        merged = merged.without(_VECTOR_WIDTH)
    elif caller_width := caller.get(_VECTOR_WIDTH):
        merged = merged.adding(max(caller_width, callee_width, key=_integer_value))

    if probe_sizes := [*caller.only(_PROBE_SIZE), *callee.only(_PROBE_SIZE)]:
        merged = merged.adding(min(probe_sizes, key=_integer_value))
    return merged


def _is_on(attributes: ir.Attributes, name: str) -> bool:
    attribute = attributes.get(name)
    return attribute is not None and attribute.value != "false"


def _integer_value(attribute: ir.Attribute) -> int:
    text = str(attribute.value)
    return int(text) if text.isdecimal() else 0

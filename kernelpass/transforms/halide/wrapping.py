"""Provide the helpers that both the entry wrapper and the stage wrapper use."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.halide.structs import is_nonzero

# Other attributes, such as `memory(...)` or `willreturn`, need not hold for a wrapper.
_INHERITED_ATTRIBUTES = (
    "nounwind",
    "uwtable",
    "frame-pointer",
    "use-soft-float",
    "target-cpu",
    "target-features",
    "tune-cpu",
)


def inherited_attributes(function: ir.Function) -> ir.Attributes:
    """Return the attributes of `function` that its wrapper gets too."""
    return function.attributes.only(*_INHERITED_ATTRIBUTES)


def first_failure(builder: ir.Builder, earlier: ir.Value, later: ir.Value) -> ir.Value:
    """Select the status `earlier` if it is an error code, and the status `later` otherwise."""
    return builder.select(is_nonzero(builder, earlier, "has_failed"), earlier, later, "result")

"""What the entry wrapper and the stage wrapper share."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.halide.structs import is_nonzero

# The rest, such as `memory(...)` or `willreturn`, need not hold for a wrapper.
_INHERITED = (
    *("nounwind", "uwtable", "frame-pointer", "use-soft-float"),
    *("target-cpu", "target-features", "tune-cpu"),
)


def inherited_attributes(function: ir.Function) -> ir.Attributes:
    return function.attributes.only(*_INHERITED)


def first_failure(builder: ir.Builder, earlier: ir.Value, later: ir.Value) -> ir.Value:
    return builder.select(is_nonzero(builder, earlier, "has_failed"), earlier, later, "result")

"""What the entry wrapper and the stage wrapper share."""

from __future__ import annotations

from kernelpass.ir import Attributes, Builder, Function, Value
from kernelpass.transforms.halide.structs import is_nonzero

# The rest, such as `memory(...)` or `willreturn`, need not hold for a wrapper.
_INHERITED = (
    *("nounwind", "uwtable", "frame-pointer", "use-soft-float"),
    *("target-cpu", "target-features", "tune-cpu"),
)


def inherited_attributes(function: Function) -> Attributes:
    return function.attributes.only(*_INHERITED)


def first_failure(builder: Builder, earlier: Value, later: Value) -> Value:
    return builder.select(is_nonzero(builder, earlier, "has_failed"), earlier, later, "result")

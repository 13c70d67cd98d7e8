"""What the entry wrapper and the stage wrapper share."""

from __future__ import annotations

from collections.abc import Iterable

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


def shared_copy(
    builder: Builder, original: Value, copy: Value, earlier: Iterable[tuple[Value, Value]]
) -> Value:
    """`copy`, or the copy that `earlier` pairs with the same original.

    With two copies of one buffer, each could get a device allocation, and one would be lost.
    """
    for other, other_copy in earlier:
        is_same = builder.icmp("eq", original, builder.pointer_cast(other, original.type), "same")
        copy = builder.select(is_same, other_copy, copy, "shared")
    return copy

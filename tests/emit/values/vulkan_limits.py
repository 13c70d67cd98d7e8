"""What Vulkan shaders cannot do. Every other row must give its reference's results on lavapipe.

An entry is the name of a row, or the part before its operand types, which stands for all types.
"""

from tests.emit.values.expectations import Between, OneOf
from tests.emit.values.number_types import Float

# The host owns the ids of the specialization constants.
REFUSED = frozenset({"__spirv_SpecConstant"})


def entries_for(row):
    return {row.name, row.name.rpartition("(")[0]}


def is_refused(row):
    if any("_array_t " in declaration for declaration in row.arguments):
        return True  # A shader has no arrays of images.
    return not REFUSED.isdisjoint(entries_for(row))


def has_denormal(row, operands, expected):
    """Return whether an operand or a result is denormal. Vulkan may flush those, at any width."""
    pairs = zip((*operands, *expected), (*row.operands, *row.results), strict=True)
    return any(is_denormal(value, type_) for value, type_ in pairs if isinstance(type_, Float))


def is_denormal(value, type_):
    if isinstance(value, tuple):
        return any(is_denormal(lane, type_) for lane in value)
    if isinstance(value, OneOf):
        return is_denormal(value.choices, type_)
    if isinstance(value, Between):
        return 0 not in value and max(abs(value.low), abs(value.high)) < type_.min_normal
    return 0 < abs(value) < type_.min_normal

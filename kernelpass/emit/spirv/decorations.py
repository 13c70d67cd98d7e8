"""The decorations that `spirv.Decorations` and `spirv.ParameterDecorations` spell out."""

from __future__ import annotations

from kernelpass.emit.spirv.enumerations import Decoration
from kernelpass.emit.spirv.words import Binary, RefusalError
from kernelpass.ir import Literal, MDNode, Value

# The writer works these out for itself, or they only advise.
_DERIVED = (
    Decoration.LINKAGE_ATTRIBUTES,
    Decoration.BUILT_IN,
    Decoration.ALIGNMENT,
    Decoration.MAX_BYTE_OFFSET,
)
_PASSED_ON = (
    *(Decoration.RESTRICT, Decoration.VOLATILE, Decoration.CONSTANT, Decoration.FUNC_PARAM_ATTR),
    *(Decoration.SATURATED_CONVERSION, Decoration.FP_ROUNDING_MODE),
)


def numbers_in(operands: tuple[Value, ...]) -> list[int]:
    """The integers that a list of metadata starts with."""
    numbers = []
    for each in operands:
        if not isinstance(each, Literal) or each.unsigned is None:
            break
        numbers.append(each.unsigned & 0xFFFFFFFF)
    return numbers


def add_stated_decorations(binary: Binary, target: int, listed: Value | None) -> None:
    for entry in listed.operands if isinstance(listed, MDNode) else ():
        numbers = numbers_in(entry.operands) if isinstance(entry, MDNode) else []
        if not numbers or numbers[0] not in (*_DERIVED, *_PASSED_ON):
            raise RefusalError(f"there is no rule for the decoration {entry}")
        if numbers[0] in _PASSED_ON:
            binary.decorate(target, *numbers)

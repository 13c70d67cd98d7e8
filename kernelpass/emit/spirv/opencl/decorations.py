"""Copy the decorations that `spirv.Decorations` and `spirv.ParameterDecorations` list."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.emit.spirv.core.binary import Binary
from kernelpass.emit.spirv.core.enumerations import Decoration
from kernelpass.transforms.refusal import RefusalError

# The writer derives these from the IR itself, or they are only hints.
_IGNORED = (
    Decoration.LINKAGE_ATTRIBUTES,
    Decoration.BUILT_IN,
    Decoration.ALIGNMENT,
    Decoration.MAX_BYTE_OFFSET,
)
_COPIED = (
    Decoration.RESTRICT,
    Decoration.VOLATILE,
    Decoration.CONSTANT,
    Decoration.FUNC_PARAM_ATTR,
    Decoration.SATURATED_CONVERSION,
    Decoration.FP_ROUNDING_MODE,
)


def leading_integers(operands: tuple[ir.Value, ...]) -> list[int]:
    """Return the integers that the operands of a metadata node start with."""
    numbers = []
    for operand in operands:
        if not isinstance(operand, ir.Literal) or operand.unsigned is None:
            break
        numbers.append(operand.unsigned & 0xFFFFFFFF)
    return numbers


def copy_decorations(binary: Binary, target: int, decorations: ir.Value | None) -> None:
    if not isinstance(decorations, ir.MDNode):
        return
    for entry in decorations.operands:
        numbers = leading_integers(entry.operands) if isinstance(entry, ir.MDNode) else []
        if not numbers or numbers[0] not in (*_IGNORED, *_COPIED):
            raise RefusalError(f"there is no rule for the decoration {entry}")
        if numbers[0] in _COPIED:
            binary.decorate(target, *numbers)

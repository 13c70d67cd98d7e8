"""Check and correct the binary that the back end wrote."""

from __future__ import annotations

import struct
from collections.abc import Iterator, Sequence
from typing import NamedTuple

VECTOR_LENGTHS = (2, 3, 4, 8, 16)
_HEADER_WORDS, _BOUND = 5, 3  # the header's bound is above every id
_OP_EXT_INST, _OP_TYPE_INT, _OP_TYPE_VECTOR, _OP_TYPE_POINTER = 12, 21, 23, 32
_OP_CONSTANT_NULL, _OP_BITCAST = 46, 124
_CROSS, _PRINTF = 104, 184  # in the instruction set OpenCL.std
_UNIFORM_CONSTANT = 0


class BeyondRepairError(Exception):
    """Says what is wrong with the binary."""


class _Instruction(NamedTuple):
    opcode: int
    operands: list[int]


def mended(binary: bytes) -> bytes:
    """The back end passes on the `<1 x float>` of `-O2`, and garbles a null event used twice."""
    words = struct.unpack(f"<{len(binary) // 4}I", binary)
    output, instructions = list(words[:_HEADER_WORDS]), list(_instructions(words))
    for opcode, operands in instructions:
        if opcode == _OP_TYPE_VECTOR and operands[2] not in VECTOR_LENGTHS:
            raise BeyondRepairError(
                f"it has a vector of length {operands[2]}, which SPIR-V does not allow"
            )
        if opcode == _OP_CONSTANT_NULL:  # a type and a result, and the type again for each reuse
            del operands[2:]
    instructions, output[_BOUND] = _with_printf_restored(instructions, output[_BOUND])
    for opcode, operands in instructions:
        output += [(len(operands) + 1) << 16 | opcode, *operands]
    return struct.pack(f"<{len(output)}I", *output)


def _instructions(words: Sequence[int]) -> Iterator[_Instruction]:
    start = _HEADER_WORDS
    while start < len(words):
        count, opcode = divmod(words[start], 1 << 16)
        if not count:
            raise BeyondRepairError("it has an instruction of no length")
        yield _Instruction(opcode, list(words[start + 1 : start + count]))
        start += count


def _with_printf_restored(
    instructions: list[_Instruction], bound: int
) -> tuple[list[_Instruction], int]:
    """`printf` went through the back end as a `cross` with an integer result.

    Its format points to an array, where a pointer to a byte is due. Returns the new bound too.
    """
    widths = {each[0]: each[1] for opcode, each in instructions if opcode == _OP_TYPE_INT}

    def is_printf(opcode: int, operands: list[int]) -> bool:
        return opcode == _OP_EXT_INST and operands[3] == _CROSS and operands[0] in widths

    if not any(is_printf(*each) for each in instructions):
        return instructions, bound
    if 8 not in widths.values():
        raise BeyondRepairError("the format of printf is no string")
    restored, string_type, bound = [], bound, bound + 1
    for opcode, operands in instructions:
        if is_printf(opcode, operands):
            restored.append(_Instruction(_OP_BITCAST, [string_type, bound, operands[4]]))
            operands[3:5] = _PRINTF, bound
            bound += 1
        restored.append(_Instruction(opcode, operands))
        if opcode == _OP_TYPE_INT and operands[1] == 8:
            pointer = [string_type, _UNIFORM_CONSTANT, operands[0]]
            restored.append(_Instruction(_OP_TYPE_POINTER, pointer))
    return restored, bound

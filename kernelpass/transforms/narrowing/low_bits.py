"""Narrow integer arithmetic of which only the low bits are used, as in `trunc (add a, b)`.

The number of demanded low bits is propagated backwards from the truncations, also through phis.
A narrowed result is right in its demanded bits, and may hold anything above them.
"""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.transforms.narrowing.casts import truncate
from kernelpass.transforms.narrowing.operations import (
    can_cast_incoming_values,
    data_operands,
    largest_shift,
    rebuild,
)

_SHIFTS = ("shl", "lshr", "ashr")
# The low bits of these results depend only on the low bits of the operands.
_LOW_BIT_OPERATIONS = ("add", "sub", "mul", "and", "or", "xor", "select", "phi")


def narrow_low_bits(instructions: Sequence[ir.Instruction]) -> tuple[int, list[ir.Value]]:
    """Narrow the instructions whose high bits are unused.

    Return how many were replaced, and their former operands, which may now be unused.
    """
    types = _choose_narrow_types(instructions)
    narrowed = {old: _create_placeholder(old, type_) for old, type_ in types.items()}
    resizer = _OperandResizer(narrowed)
    # Phis come last, so that no cast at the end of a block is reused earlier in that block.
    for old in sorted(narrowed, key=lambda instruction: instruction.opcode == "phi"):
        resizer.set_operands(old)
    former_operands = [operand for old in narrowed for operand in old.operands]

    truncations = {
        user: _resize(ir.Builder.before(user), new, user.type)
        for old, new in narrowed.items()
        for user in old.users
        if isinstance(user, ir.Instruction) and user.opcode == "trunc"
    }
    # Any other user of a narrowed instruction is narrowed too, and is erased below.
    replacements: dict[ir.Definition, ir.Value] = dict(truncations.items())
    for old in narrowed:
        replacements[old] = ir.undef(old.type)
    ir.replace_uses(replacements)
    for truncation in truncations:
        truncation.erase()
    for old, new in narrowed.items():
        old.erase()
        if old.name:
            new.name = old.name
    return len(narrowed), former_operands


def _bits(type_: ir.Type) -> int:
    """Return the width of an integer or of an integer vector's lanes, and 0 for other types."""
    return type_.scalar.bits if isinstance(type_.scalar, ir.IntType) else 0


def _is_candidate(instruction: ir.Instruction) -> bool:
    if phi := ir.Phi.of(instruction):
        return can_cast_incoming_values(phi)
    if instruction.opcode in _SHIFTS:
        return largest_shift(instruction.operands[1]) is not None
    return instruction.opcode in _LOW_BIT_OPERATIONS


def _choose_narrow_types(instructions: Sequence[ir.Instruction]) -> dict[ir.Instruction, ir.Type]:
    """Map each instruction that can be narrowed to its new type."""
    truncated_widths: dict[ir.User, int] = {
        instruction: _bits(instruction.type)
        for instruction in instructions
        if instruction.opcode == "trunc"
    }
    if not truncated_widths:
        return {}
    # A device may lack 8-bit and 16-bit types, so they are used only if a truncation has them.
    widths = [*sorted({8, 16} & set(truncated_widths.values())), 32, 64]
    candidates = [
        instruction
        for instruction in instructions
        if _bits(instruction.type) > 8 and _is_candidate(instruction)
    ]

    # A truncation demands the bits that it keeps, and any other non-candidate demands all bits.
    demanded = dict.fromkeys(candidates, 0)
    for candidate in candidates:
        other_users = (user for user in candidate.users if user not in demanded)
        demands = (truncated_widths.get(user) or _bits(candidate.type) for user in other_users)
        demanded[candidate] = max(demands, default=0)
    live = [candidate for candidate in candidates if demanded[candidate]]
    _propagate_demands(demanded, live, widths)
    # Dead candidates stay wide, so they demand all bits of their operands.
    dead = [candidate for candidate in candidates if not demanded[candidate]]
    for candidate in dead:
        demanded[candidate] = _bits(candidate.type)
    _propagate_demands(demanded, dead, widths)

    types = {}
    for candidate in candidates:
        width, _ = _width_and_operand_demand(candidate, demanded[candidate], widths)
        if width < _bits(candidate.type):
            types[candidate] = candidate.type.with_scalar(ir.IntType(width))
    return types


def _propagate_demands(
    demanded: dict[ir.Instruction, int], pending: list[ir.Instruction], widths: list[int]
) -> None:
    """Raise the demanded bits of the operands of `pending`, until nothing changes."""
    while pending:
        instruction = pending.pop()
        _, demand = _width_and_operand_demand(instruction, demanded[instruction], widths)
        for operand in data_operands(instruction):
            if isinstance(operand, ir.Instruction) and demanded.get(operand, demand) < demand:
                demanded[operand] = demand
                pending.append(operand)


def _width_and_operand_demand(
    instruction: ir.Instruction, demanded_bits: int, widths: list[int]
) -> tuple[int, int]:
    """Return the least width that gets the demanded bits right, and the operand bits it needs."""
    opcode = instruction.opcode
    full_width = _bits(instruction.type)
    shift = 0
    if opcode in _SHIFTS:
        shift = largest_shift(instruction.operands[1]) or 0
    operand_demand = demanded_bits if opcode == "shl" else demanded_bits + shift
    least_width = max(operand_demand, shift + 1)  # A shift by the width or more is poison.
    for width in widths:
        if least_width <= width < full_width:
            return width, operand_demand
    return full_width, full_width


def _create_placeholder(old: ir.Instruction, type_: ir.Type) -> ir.Instruction:
    """Create the narrow form of `old`. Its operands are set later, since a loop may define them."""
    builder = ir.Builder.before(old)
    if old.opcode == "phi":
        return builder.phi(type_)
    return rebuild(builder, old, [ir.poison(type_)] * 2)


def _resize(builder: ir.Builder, value: ir.Value, type_: ir.Type) -> ir.Value:
    if value.type == type_:
        return value
    if _bits(value.type) < _bits(type_):
        return builder.cast("zext", value, type_)
    return truncate(builder, value, type_)


class _OperandResizer:
    """Gives the placeholders their operands, and casts a value at most once in each block."""

    def __init__(self, narrowed: dict[ir.Instruction, ir.Instruction]) -> None:
        self._narrowed = narrowed
        self._casts: dict[tuple[ir.Value, ir.Type, ir.Block], ir.Value] = {}

    def set_operands(self, old: ir.Instruction) -> None:
        """Give the placeholder of `old` the operands of `old`, in the narrow type."""
        new = self._narrowed[old]
        if phi := ir.Phi.of(old):
            ir.Phi(new).incoming = [
                (self._resize_operand(value, new.type, block.terminator or old), block)
                for value, block in phi.incoming
            ]
            return
        first_index = 1 if old.opcode == "select" else 0
        for index, value in enumerate(data_operands(old), start=first_index):
            new.set_operand(index, self._resize_operand(value, new.type, new))

    def _resize_operand(self, value: ir.Value, type_: ir.Type, before: ir.Instruction) -> ir.Value:
        if isinstance(value, ir.Instruction):
            value = self._narrowed.get(value, value)
        key = value, type_, before.block
        if key not in self._casts:
            self._casts[key] = _resize(ir.Builder.before(before), value, type_)
        return self._casts[key]

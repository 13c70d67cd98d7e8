"""Integer arithmetic of which only the low bits are used: `trunc (add a, b)` adds truncated values.

How many low bits of each result matter is found from the truncations backwards, through phis too.
A narrowed result is right in those bits, and may hold anything above them.
"""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.transforms.narrowing.casts import truncated
from kernelpass.transforms.narrowing.operations import (
    has_room_for_casts,
    largest_shift,
    number_operands,
    rebuild,
)

_SHIFTS = ("shl", "lshr", "ashr")
_CARRY_ONLY_UPWARDS = ("add", "sub", "mul", "and", "or", "xor", "select", "phi")


def narrow_low_bits(instructions: Sequence[ir.Instruction]) -> tuple[int, list[ir.Value]]:
    """Narrow what can be among `instructions`. Returns how many, and what they used."""
    types = _narrow_types(instructions)
    narrowed = {old: _placeholder(old, type_) for old, type_ in types.items()}
    resizer = _Resizer(narrowed)
    # Phis come last, so that no cast at the end of a block is reused earlier in that block.
    for old in sorted(narrowed, key=lambda each: each.opcode == "phi"):
        resizer.connect(old)
    operands = [operand for old in narrowed for operand in old.operands]
    results = {
        user: _resized(ir.Builder.before(user), new, user.type)
        for old, new in narrowed.items()
        for user in old.users
        if isinstance(user, ir.Instruction) and user.opcode == "trunc"
    }
    ir.replace_uses(dict([*results.items(), *((old, ir.undef(old.type)) for old in narrowed)]))
    for truncation in results:
        truncation.erase()
    for old, new in narrowed.items():
        old.erase()
        if old.name:
            new.name = old.name
    return len(narrowed), operands


def _bits(type_: ir.Type) -> int:
    return type_.scalar.bits if isinstance(type_.scalar, ir.IntType) else 0


def _is_candidate(instruction: ir.Instruction) -> bool:
    if phi := ir.Phi.of(instruction):
        return has_room_for_casts(phi)
    if instruction.opcode in _SHIFTS:
        return largest_shift(instruction.operands[1]) is not None
    return instruction.opcode in _CARRY_ONLY_UPWARDS


def _narrow_types(instructions: Sequence[ir.Instruction]) -> dict[ir.Instruction, ir.Type]:
    truncations: dict[ir.User, int] = {
        each: _bits(each.type) for each in instructions if each.opcode == "trunc"
    }
    if not truncations:
        return {}
    # A device may lack 8-bit and 16-bit types, so none is brought in.
    widths = [*sorted({8, 16} & set(truncations.values())), 32, 64]
    candidates = [each for each in instructions if _bits(each.type) > 8 and _is_candidate(each)]
    used = dict.fromkeys(candidates, 0)
    for each in candidates:
        outside = (user for user in each.users if user not in used)
        demands = (truncations.get(user) or _bits(each.type) for user in outside)
        used[each] = max(demands, default=0)
    _propagate(used, [each for each in candidates if used[each]], widths)
    dead = [each for each in candidates if not used[each]]
    used.update({each: _bits(each.type) for each in dead})
    _propagate(used, dead, widths)
    chosen = {each: _width_and_demand(each, used[each], widths)[0] for each in candidates}
    return {
        each: each.type.with_scalar(ir.IntType(width))
        for each, width in chosen.items()
        if width < _bits(each.type)
    }


def _propagate(
    used: dict[ir.Instruction, int], pending: list[ir.Instruction], widths: list[int]
) -> None:
    while pending:
        instruction = pending.pop()
        _, demand = _width_and_demand(instruction, used[instruction], widths)
        for operand in number_operands(instruction):
            if isinstance(operand, ir.Instruction) and used.get(operand, demand) < demand:
                used[operand] = demand
                pending.append(operand)


def _width_and_demand(instruction: ir.Instruction, used: int, widths: list[int]) -> tuple[int, int]:
    """The width that gives `used` right bits, and how many bits of the operands then matter."""
    opcode, whole = instruction.opcode, _bits(instruction.type)
    shift = largest_shift(instruction.operands[1]) or 0 if opcode in _SHIFTS else 0
    demand = used if opcode == "shl" else used + shift
    width = next((each for each in widths if each >= max(demand, shift + 1)), whole)
    return (width, demand) if width < whole else (whole, whole)


def _placeholder(old: ir.Instruction, type_: ir.Type) -> ir.Instruction:
    """The narrow twin of `old`, without operands as yet, since they may come later in a loop."""
    builder = ir.Builder.before(old)
    return (
        builder.phi(type_) if old.opcode == "phi" else rebuild(builder, old, [ir.poison(type_)] * 2)
    )


def _resized(builder: ir.Builder, value: ir.Value, type_: ir.Type) -> ir.Value:
    if value.type == type_:
        return value
    if _bits(value.type) < _bits(type_):
        return builder.cast("zext", value, type_)
    return truncated(builder, value, type_)


class _Resizer:
    """Gives the narrow twins their operands, with one cast of a value for each block."""

    def __init__(self, narrowed: dict[ir.Instruction, ir.Instruction]) -> None:
        self._narrowed = narrowed
        self._casts: dict[tuple[ir.Value, ir.Type, ir.Block], ir.Value] = {}

    def connect(self, old: ir.Instruction) -> None:
        new = self._narrowed[old]
        if phi := ir.Phi.of(old):
            ir.Phi(new).incoming = [
                (self._operand(value, new.type, block.terminator or old), block)
                for value, block in phi.incoming
            ]
            return
        for index, value in enumerate(number_operands(old), start=old.opcode == "select"):
            new.set_operand(index, self._operand(value, new.type, new))

    def _operand(self, value: ir.Value, type_: ir.Type, before: ir.Instruction) -> ir.Value:
        if isinstance(value, ir.Instruction):
            value = self._narrowed.get(value, value)
        key = value, type_, before.block
        if key not in self._casts:
            self._casts[key] = _resized(ir.Builder.before(before), value, type_)
        return self._casts[key]

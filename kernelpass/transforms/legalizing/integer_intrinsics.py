"""Expand integer intrinsics into plain operations, for any width and any number of lanes."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter, bits_of, number, unsigned_value
from kernelpass.transforms.legalizing.types import WIDTHS
from kernelpass.transforms.rewriting import on

_MIN_MAX_PREDICATES = {
    "llvm.smax": "sgt",
    "llvm.smin": "slt",
    "llvm.umax": "ugt",
    "llvm.umin": "ult",
}


def _emit_with_overflow(
    emit: Emitter, operation: str, left: ir.Value, right: ir.Value
) -> tuple[ir.Value, ir.Value]:
    """Emit an operation such as `sadd` or `umul`. Return its wrapped result and overflow bit."""
    is_signed = operation.startswith("s")
    opcode = operation[1:]
    result = emit.op(opcode, left, right)
    if opcode == "shl":
        shifted_back = emit.op("ashr" if is_signed else "lshr", result, right)
        return result, emit.icmp("ne", shifted_back, left)
    if opcode == "mul":
        double_width = 2 * bits_of(left)
        wide_left = emit.resize(left, double_width, is_signed)
        wide_right = emit.resize(right, double_width, is_signed)
        exact = emit.op("mul", wide_left, wide_right)
        return result, emit.icmp("ne", exact, emit.resize(result, double_width, is_signed))
    if not is_signed:
        if opcode == "add":
            return result, emit.icmp("ult", result, left)
        return result, emit.icmp("ult", left, right)
    # A sum overflows if its sign differs from the signs of both operands. A difference overflows if
    # the sign of the left operand differs from the signs of the result and of the right operand.
    differs_from_right = emit.op("xor", result if opcode == "add" else left, right)
    differs_from_left = emit.op("xor", result, left)
    return result, emit.is_negative(emit.op("and", differs_from_left, differs_from_right))


@on(
    "llvm.sadd.with.overflow",
    "llvm.ssub.with.overflow",
    "llvm.smul.with.overflow",
    "llvm.uadd.with.overflow",
    "llvm.usub.with.overflow",
    "llvm.umul.with.overflow",
)
def expand_with_overflow(emit: Emitter, instruction: ir.Instruction) -> ir.Value | bool:
    operation = instruction.kind.split(".")[1]
    fields = _emit_with_overflow(emit, operation, *ir.Call(instruction).arguments)
    # Some toolchains fail on a struct with a boolean, so the struct is built only if it is needed.
    for user in instruction.users:
        if isinstance(user, ir.Instruction) and user.opcode == "extractvalue":
            user.replace_with(fields[user.indices[0]])
    if not instruction.is_used:
        return True
    return emit.assemble(instruction.type, fields)


@on(
    "llvm.sadd.sat",
    "llvm.ssub.sat",
    "llvm.sshl.sat",
    "llvm.uadd.sat",
    "llvm.usub.sat",
    "llvm.ushl.sat",
)
def expand_saturating(emit: Emitter, instruction: ir.Instruction) -> ir.Value:
    operation = instruction.kind.split(".")[1]
    left, right = ir.Call(instruction).arguments
    result, overflowed = _emit_with_overflow(emit, operation, left, right)
    if operation.startswith("u"):
        limit = number(left.type, 0 if operation == "usub" else -1)
    else:
        sign_bit = 1 << (bits_of(left) - 1)
        lowest = number(left.type, sign_bit)
        highest = number(left.type, sign_bit - 1)
        limit = emit.select(emit.is_negative(left), lowest, highest)
    return emit.select(overflowed, limit, result)


@on("llvm.fshl", "llvm.fshr")
def expand_funnel_shift(emit: Emitter, instruction: ir.Instruction) -> ir.Value:
    """Shift one operand, and fill the vacated bits by shifting the other the opposite way."""
    high, low, amount = ir.Call(instruction).arguments
    bits = bits_of(high)
    if instruction.kind == "llvm.fshl":
        shifted, filler = high, low
        opcode, opposite = "shl", "lshr"
    else:
        shifted, filler = low, high
        opcode, opposite = "lshr", "shl"
    amount = emit.modulo_width(amount)
    constant_amount = unsigned_value(amount)
    if constant_amount == 0:
        return shifted
    if constant_amount is None:
        # This takes two shifts, since one shift by the whole width would be poison.
        shifted_once = emit.op(opposite, filler, 1)
        shifted_in = emit.op(opposite, shifted_once, emit.op("sub", bits - 1, amount))
    else:
        shifted_in = emit.op(opposite, filler, bits - constant_amount)
    return emit.op("or", emit.op(opcode, shifted, amount), shifted_in)


@on("llvm.bswap", "llvm.bitreverse")
def expand_reversal(emit: Emitter, instruction: ir.Instruction) -> ir.Value:
    """Extend to a power of two, and swap adjacent bits or bytes, then adjacent pairs, and so on."""
    bits = bits_of(instruction)
    padded_bits = max(8, 1 << (bits - 1).bit_length())
    value = emit.resize(ir.Call(instruction).arguments[0], padded_bits)
    group_bits = 8 if instruction.kind == "llvm.bswap" else 1
    while group_bits < padded_bits:
        group_mask = (1 << group_bits) - 1
        lower_groups = sum(group_mask << start for start in range(0, padded_bits, 2 * group_bits))
        moved_down = emit.op("and", emit.op("lshr", value, group_bits), lower_groups)
        moved_up = emit.op("shl", emit.op("and", value, lower_groups), group_bits)
        value = emit.op("or", moved_up, moved_down)
        group_bits *= 2
    return emit.resize(emit.op("lshr", value, padded_bits - bits), bits)


@on("llvm.scmp", "llvm.ucmp")
def three_way(emit: Emitter, instruction: ir.Instruction) -> ir.Value:
    """Expand a three-way comparison, which gives -1, 0 or 1."""
    left, right = ir.Call(instruction).arguments
    sign = "s" if instruction.kind == "llvm.scmp" else "u"
    one_if_greater = emit.resize(emit.icmp(f"{sign}gt", left, right), bits_of(instruction))
    return emit.select(emit.icmp(f"{sign}lt", left, right), -1, one_if_greater)


@on("llvm.abs", *_MIN_MAX_PREDICATES)
def expand_abs_min_max(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    """Expand to a select, except at the widths for which OpenCL has these functions."""
    if bits_of(instruction) in WIDTHS:
        return None
    left, right = ir.Call(instruction).arguments
    if instruction.kind == "llvm.abs":
        return emit.negate_if(emit.is_negative(left), left)
    return emit.select(emit.icmp(_MIN_MAX_PREDICATES[instruction.kind], left, right), left, right)


@on("llvm.ctpop", "llvm.ctlz", "llvm.cttz")
def expand_bit_count(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    """Count the bits of an integer of an illegal width by counting in each of its 64-bit words."""
    kind = instruction.kind
    bits = bits_of(instruction)
    if bits in WIDTHS:
        return None
    value = ir.Call(instruction).arguments[0]
    words = [emit.resize(emit.op("lshr", value, start), 64) for start in range(0, bits, 64)]
    if kind == "llvm.ctpop":
        counts = [emit.intrinsic(kind, word) for word in words]
        return emit.resize(emit.combine("add", counts), bits)

    # Each nonzero word overrides the result so far, so the word where counting starts comes last.
    # A word's count is increased by the number of bits that are counted before that word.
    if kind == "llvm.ctlz":
        steps = [(word, bits - 64 * (index + 1)) for index, word in enumerate(words)]
    else:
        steps = [(word, 64 * index) for index, word in enumerate(words)]
        steps.reverse()
    result = number(words[0].type, bits)
    for word, bits_before in steps:
        count = emit.op("add", emit.intrinsic(kind, word, ir.constant(ir.I1, False)), bits_before)
        result = emit.select(emit.icmp("eq", word, 0), result, count)
    return emit.resize(result, bits)


RULES = (
    expand_with_overflow,
    expand_saturating,
    expand_funnel_shift,
    expand_reversal,
    three_way,
    expand_abs_min_max,
    expand_bit_count,
)

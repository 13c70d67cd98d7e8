"""Integer intrinsics as plain operations, for any width and any number of lanes."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter, bits_of, number, unsigned
from kernelpass.transforms.legalizing.types import WIDTHS
from kernelpass.transforms.rewriting import on


def _checked(
    emit: Emitter, name: str, left: ir.Value, right: ir.Value
) -> tuple[ir.Value, ir.Value]:
    """The wrapped result of `sadd`, `umul` or the like, and whether it overflowed."""
    signed, opcode, bits = name[0] == "s", name[1:], bits_of(left)
    result = emit.op(opcode, left, right)
    if opcode == "shl":
        return result, emit.icmp("ne", emit.op("ashr" if signed else "lshr", result, right), left)
    if opcode == "mul":
        exact = emit.op("mul", *(emit.resize(each, 2 * bits, signed) for each in (left, right)))
        return result, emit.icmp("ne", exact, emit.resize(result, 2 * bits, signed))
    if not signed:
        return result, emit.icmp("ult", *((result, left) if opcode == "add" else (left, right)))
    other = emit.op("xor", result if opcode == "add" else left, right)
    return result, emit.is_negative(emit.op("and", emit.op("xor", result, left), other))


@on(*(f"llvm.{sign}{name}.with.overflow" for sign in "su" for name in ("add", "sub", "mul")))
def with_overflow(emit: Emitter, instruction: ir.Instruction) -> ir.Value | bool:
    parts = _checked(emit, instruction.kind.split(".")[1], *ir.Call(instruction).arguments)
    # Some toolchains fail on a struct with a boolean, and it is mostly only taken apart.
    for user in instruction.users:
        if isinstance(user, ir.Instruction) and user.opcode == "extractvalue":
            user.replace_with(parts[user.indices[0]])
    return emit.assemble(instruction.type, parts) if instruction.is_used else True


@on(*(f"llvm.{sign}{name}.sat" for sign in "su" for name in ("add", "sub", "shl")))
def saturating(emit: Emitter, instruction: ir.Instruction) -> ir.Value:
    name, (left, right) = instruction.kind.split(".")[1], ir.Call(instruction).arguments
    result, overflowed = _checked(emit, name, left, right)
    if name[0] == "u":
        return emit.select(overflowed, number(left.type, 0 if name == "usub" else -1), result)
    lowest = 1 << bits_of(left) - 1
    limit = emit.select(
        emit.is_negative(left), number(left.type, lowest), number(left.type, lowest - 1)
    )
    return emit.select(overflowed, limit, result)


@on("llvm.fshl", "llvm.fshr")
def funnel(emit: Emitter, instruction: ir.Instruction) -> ir.Value:
    high, low, amount = ir.Call(instruction).arguments
    bits = bits_of(high)
    stays, enters, towards, away = (
        (high, low, "shl", "lshr")
        if instruction.kind == "llvm.fshl"
        else (low, high, "lshr", "shl")
    )
    amount = emit.below_width(amount)
    if (known := unsigned(amount)) == 0:
        return stays
    if known:
        entering = emit.op(away, enters, bits - known)
    else:  # in two steps, since a shift by the whole width is undefined
        entering = emit.op(away, emit.op(away, enters, 1), emit.op("sub", bits - 1, amount))
    return emit.op("or", emit.op(towards, stays, amount), entering)


@on("llvm.bswap", "llvm.bitreverse")
def reversal(emit: Emitter, instruction: ir.Instruction) -> ir.Value:
    """Swap neighbours, then pairs of them, and so on."""
    bits = bits_of(instruction)
    padded = max(8, 1 << (bits - 1).bit_length())
    value = emit.resize(ir.Call(instruction).arguments[0], padded)
    step = 8 if instruction.kind == "llvm.bswap" else 1
    while step < padded:
        lower = sum((1 << step) - 1 << start for start in range(0, padded, 2 * step))
        moved_down = emit.op("and", emit.op("lshr", value, step), lower)
        value = emit.op("or", emit.op("shl", emit.op("and", value, lower), step), moved_down)
        step *= 2
    return emit.resize(emit.op("lshr", value, padded - bits), bits)


@on("llvm.scmp", "llvm.ucmp")
def three_way(emit: Emitter, instruction: ir.Instruction) -> ir.Value:
    sign, (left, right) = instruction.kind[len("llvm.")], ir.Call(instruction).arguments
    is_greater = emit.resize(emit.icmp(f"{sign}gt", left, right), bits_of(instruction))
    return emit.select(emit.icmp(f"{sign}lt", left, right), -1, is_greater)


@on("llvm.abs", "llvm.smax", "llvm.smin", "llvm.umax", "llvm.umin")
def choice(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    if bits_of(instruction) in WIDTHS:
        return None
    name, (left, right) = instruction.kind.removeprefix("llvm."), ir.Call(instruction).arguments
    if name == "abs":
        return emit.negated_if(emit.is_negative(left), left)
    return emit.select(
        emit.icmp(name[0] + ("gt" if "max" in name else "lt"), left, right), left, right
    )


@on("llvm.ctpop", "llvm.ctlz", "llvm.cttz")
def counting(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    """Count in each word of 64 bits."""
    kind, value, bits = instruction.kind, ir.Call(instruction).arguments[0], bits_of(instruction)
    if bits in WIDTHS:
        return None
    words = [emit.resize(emit.op("lshr", value, start), 64) for start in range(0, bits, 64)]
    if kind == "llvm.ctpop":
        return emit.resize(
            emit.combine("add", [emit.intrinsic(kind, each) for each in words]), bits
        )
    total = number(words[0].type, bits)
    # The word that is looked at last decides, unless it is zero.
    for index, word in list(enumerate(words))[:: 1 if kind == "llvm.ctlz" else -1]:
        beyond = bits - 64 * (index + 1) if kind == "llvm.ctlz" else 64 * index
        count = emit.op("add", emit.intrinsic(kind, word, ir.constant(ir.I1, False)), beyond)
        total = emit.select(emit.icmp("eq", word, 0), total, count)
    return emit.resize(total, bits)


RULES = (with_overflow, saturating, funnel, reversal, three_way, choice, counting)

"""Lower the integer functions to instructions and intrinsics."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.builtins.tables import without_suffixes
from kernelpass.transforms.legalizing.emitting import bits_of, number
from kernelpass.transforms.shaders.builtins.call import Call, Table
from kernelpass.transforms.shaders.builtins.lanewise import splat, with_spirv_names

RULES = Table()

_UNARY = "genint(genint)"
_BINARY = "genint(genint, genint)"
_TERNARY = "genint(genint, genint, genint)"
_NOT_POISON = ir.constant(ir.I1, False)


def _with_signed_names(names: str) -> str:
    """Add the `__spirv_ocl_s_` and `__spirv_ocl_u_` forms of each name in a list."""
    return " ".join(f"{{,__spirv_ocl_s_,__spirv_ocl_u_}}{name}" for name in names.split())


def _is_signed(call: Call) -> bool:
    if call.name.startswith("__spirv_ocl_"):
        return call.name.startswith("__spirv_ocl_s_")
    return call.is_signed(0)


def _is_named(call: Call, ending: str) -> bool:
    return without_suffixes(call.name).endswith(ending)


def _intrinsic_by_sign(call: Call, name: str, left: ir.Value, right: ir.Value) -> ir.Value:
    """Call `llvm.s<name>` or `llvm.u<name>`. The right operand may be a scalar for all lanes."""
    emit, sign = call.writer, "s" if _is_signed(call) else "u"
    return emit.intrinsic(f"llvm.{sign}{name}", left, splat(emit, right, left.type))


@RULES.rule(with_spirv_names("clz ctz"), _UNARY)
def _count_zeros(call: Call) -> ir.Value:
    name = "llvm.ctlz" if _is_named(call, "clz") else "llvm.cttz"
    return call.writer.intrinsic(name, call.arguments[0], _NOT_POISON)


@RULES.rule(with_spirv_names("popcount"), _UNARY)
@RULES.rule("__spirv_BitCount", "integern(genint)")
def _count_ones(call: Call) -> ir.Value:
    emit = call.writer
    return emit.resize(emit.intrinsic("llvm.ctpop", call.arguments[0]), bits_of(call.instruction))


@RULES.rule(with_spirv_names("rotate"), _BINARY)
def _rotate(call: Call) -> ir.Value:
    value, amount = call.arguments
    return call.writer.intrinsic("llvm.fshl", value, value, amount)


@RULES.rule(_with_signed_names("abs"), _UNARY)
def _absolute_value(call: Call) -> ir.Value:
    (value,) = call.arguments
    return call.writer.intrinsic("llvm.abs", value, _NOT_POISON) if _is_signed(call) else value


@RULES.rule(_with_signed_names("abs_diff"), _BINARY)
def _absolute_difference(call: Call) -> ir.Value:
    larger = _intrinsic_by_sign(call, "max", *call.arguments)
    smaller = _intrinsic_by_sign(call, "min", *call.arguments)
    return call.writer.op("sub", larger, smaller)


@RULES.rule(_with_signed_names("add_sat sub_sat"), _BINARY)
def _saturating(call: Call) -> ir.Value:
    name = "add.sat" if _is_named(call, "add_sat") else "sub.sat"
    return _intrinsic_by_sign(call, name, *call.arguments)


@RULES.rule(_with_signed_names("hadd rhadd"), _BINARY)
def _average(call: Call) -> ir.Value:
    """Avoid overflow, since `a + b` is both `2 * (a & b) + (a ^ b)` and `2 * (a | b) - (a ^ b)`."""
    emit, (left, right) = call.writer, call.arguments
    shift = "ashr" if _is_signed(call) else "lshr"
    halved = emit.op(shift, emit.op("xor", left, right), 1)
    if _is_named(call, "rhadd"):
        return emit.op("sub", emit.op("or", left, right), halved)
    return emit.op("add", emit.op("and", left, right), halved)


@RULES.rule(_with_signed_names("max min"), _BINARY, "genint(genint, sgentype)")
def _extreme(call: Call) -> ir.Value:
    return _intrinsic_by_sign(call, "max" if _is_named(call, "max") else "min", *call.arguments)


@RULES.rule(_with_signed_names("clamp"), _TERNARY, "genint(genint, sgentype, sgentype)")
def _clamp(call: Call) -> ir.Value:
    value, low, high = call.arguments
    return _intrinsic_by_sign(call, "min", _intrinsic_by_sign(call, "max", value, low), high)


def _widened(call: Call, value: ir.Value) -> ir.Value:
    """Extend to a width that holds any product. It is not 16, which needs a device feature."""
    return call.writer.resize(value, max(32, 2 * bits_of(value)), _is_signed(call))


def _full_product(call: Call) -> ir.Value:
    left, right = call.arguments[:2]
    return call.writer.op("mul", _widened(call, left), _widened(call, right))


@RULES.rule(_with_signed_names("mul_hi"), _BINARY)
@RULES.rule(_with_signed_names("mad_hi"), _TERNARY)
def _high_half(call: Call) -> ir.Value:
    emit, bits = call.writer, bits_of(call.instruction)
    high_half = emit.resize(emit.op("lshr", _full_product(call), bits), bits)
    return emit.combine("add", [high_half, *call.arguments[2:]])


@RULES.rule(_with_signed_names("mad_sat"), _TERNARY)
def _saturating_multiply_add(call: Call) -> ir.Value:
    emit, bits = call.writer, bits_of(call.instruction)
    exact = emit.op("add", _full_product(call), _widened(call, call.arguments[2]))
    if _is_signed(call):
        sign_bit = 1 << (bits - 1)
        clamped = emit.intrinsic("llvm.smax", exact, number(exact.type, -sign_bit))
        clamped = emit.intrinsic("llvm.smin", clamped, number(exact.type, sign_bit - 1))
    else:
        clamped = emit.intrinsic("llvm.umin", exact, number(exact.type, (1 << bits) - 1))
    return emit.resize(clamped, bits)


@RULES.rule(_with_signed_names("mul24"), "intn(genint, genint)")
@RULES.rule(_with_signed_names("mad24"), "intn(genint, genint, genint)")
def _multiply_24_bits(call: Call) -> ir.Value:
    """Multiply all 32 bits. The result for larger factors is the implementation's choice."""
    emit, (left, right, *addend) = call.writer, call.arguments
    if call.result_type != left.type:
        raise call.wrong_types()
    return emit.combine("add", [emit.op("mul", left, right), *addend])


@RULES.rule(_with_signed_names("upsample"), "integern(genint, genint)")
def _upsample(call: Call) -> ir.Value:
    emit, (high, low) = call.writer, call.arguments
    bits = bits_of(low)
    if bits_of(call.instruction) != 2 * bits:
        raise call.wrong_types()
    shifted = emit.op("shl", emit.resize(high, 2 * bits), bits)
    return emit.op("or", shifted, emit.resize(low, 2 * bits))


@RULES.rule("__spirv_SMod", _BINARY)
def _floored_remainder(call: Call) -> ir.Value:
    """Give the remainder the divisor's sign. Vulkan's `OpSMod` takes no negative operands."""
    emit, (dividend, divisor) = call.writer, call.arguments
    remainder = emit.op("srem", dividend, divisor)
    signs_differ = emit.is_negative(emit.op("xor", remainder, divisor))
    has_wrong_sign = emit.op("and", signs_differ, emit.icmp("ne", remainder, 0))
    return emit.select(has_wrong_sign, emit.op("add", remainder, divisor), remainder)

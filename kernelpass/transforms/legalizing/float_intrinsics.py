"""Floating-point intrinsics that OpenCL has no function for."""

from __future__ import annotations

import math
from typing import NamedTuple

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter, bits_of, number, unsigned
from kernelpass.transforms.rewriting import on


class Format(NamedTuple):
    """Of an IEEE float of at most 64 bits."""

    bits: int
    fraction_bits: int

    @staticmethod
    def of(type_: ir.Type) -> Format | None:
        scalar = type_.scalar
        is_known = isinstance(scalar, ir.FloatType) and scalar.bits <= 64
        return (
            Format(scalar.bits, scalar.precision - 1)
            if isinstance(scalar, ir.FloatType) and is_known
            else None
        )

    @property
    def bias(self) -> int:
        return (1 << self.bits - self.fraction_bits - 2) - 1

    def bits_of(self, emit: Emitter, value: ir.Value) -> ir.Value:
        return emit.cast("bitcast", value, value.type.with_scalar(ir.IntType(self.bits)))


@on("llvm.is.fpclass")
def classification(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    """Each class is a range of bit patterns."""
    value, mask = ir.Call(instruction).arguments
    if (format_ := Format.of(value.type)) is None:
        return None
    sign, normal = 1 << format_.bits - 1, 1 << format_.fraction_bits
    infinity = sign - normal
    quiet = infinity + normal // 2
    magnitudes = [(0, 1), (1, normal), (normal, infinity), (infinity, infinity + 1)]
    classes = [
        *(
            [(start, end), (start + sign, end + sign)]
            for start, end in ((infinity + 1, quiet), (quiet, sign))
        ),
        *([(start + sign, end + sign)] for start, end in reversed(magnitudes)),
        *([each] for each in magnitudes),
    ]
    wanted = unsigned(mask) or 0
    ranges: list[tuple[int, int]] = []
    for start, end in sorted(
        each for at, listed in enumerate(classes) if wanted >> at & 1 for each in listed
    ):
        ranges.append((ranges.pop()[0] if ranges and ranges[-1][1] == start else start, end))
    bits = format_.bits_of(emit, value)
    tests = [
        emit.icmp("ule", emit.op("sub", bits, start), number(bits.type, end - start - 1))
        for start, end in ranges
    ]
    return emit.combine("or", [ir.zero(instruction.type), *tests])


@on("llvm.minimum", "llvm.maximum", "llvm.minimumnum", "llvm.maximumnum")
def extreme(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    """These take -0 for less than +0, and the first two give NaN if an operand is."""
    kind, (left, right) = instruction.kind, ir.Call(instruction).arguments
    if (format_ := Format.of(left.type)) is None:
        return None
    is_least = "min" in kind
    both = emit.op(
        "or" if is_least else "and", *(format_.bits_of(emit, each) for each in (left, right))
    )
    chosen = emit.select(emit.fcmp("olt" if is_least else "ogt", left, right), left, right)
    chosen = emit.select(
        emit.fcmp("oeq", left, right), emit.cast("bitcast", both, left.type), chosen
    )
    if kind.endswith("num"):
        chosen = emit.select(emit.fcmp("uno", right, right), left, chosen)
        return emit.select(emit.fcmp("uno", chosen, chosen), math.nan, chosen)
    return emit.select(emit.fcmp("uno", left, right), math.nan, chosen)


@on("llvm.fptosi.sat", "llvm.fptoui.sat")
def saturating_conversion(emit: Emitter, instruction: ir.Instruction) -> ir.Value | None:
    (value,), type_ = ir.Call(instruction).arguments, instruction.type
    if (format_ := Format.of(value.type)) is None:
        return None
    opcode = instruction.kind.split(".")[1]
    bits = bits_of(instruction) - (opcode == "fptosi")
    limit = math.inf if bits > format_.bias else 2.0**bits
    result = emit.select(
        emit.fcmp("oge", value, limit),
        number(type_, (1 << bits) - 1),
        emit.cast(opcode, value, type_),
    )
    if opcode == "fptoui":
        return emit.select(emit.fcmp("ule", value, 0), 0, result)
    result = emit.select(emit.fcmp("ole", value, -limit), number(type_, 1 << bits), result)
    return emit.select(emit.fcmp("uno", value, value), 0, result)


@on("llvm.lround", "llvm.llround", "llvm.lrint", "llvm.llrint")
def rounding_conversion(emit: Emitter, instruction: ir.Instruction) -> ir.Value:
    rounding = "llvm.rint" if instruction.kind.endswith("rint") else "llvm.round"
    return emit.cast(
        "fptosi", emit.intrinsic(rounding, *ir.Call(instruction).arguments), instruction.type
    )


@on("llvm.canonicalize")
def canonical(emit: Emitter, instruction: ir.Instruction) -> ir.Value:
    return emit.binary("fmul", ir.Call(instruction).arguments[0], ir.constant(instruction.type, 1))


RULES = (classification, extreme, saturating_conversion, rounding_conversion, canonical)

"""Arithmetic on an odd integer that is held in legal ones, the lowest first.

The bits of the last limb that lie beyond the integer's width are always zero.
"""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter, number, unsigned
from kernelpass.transforms.legalizing.types import limb_type

Limbs = list[ir.Value]


class Integers:
    """Those of one width. A legal width counts too, with one limb."""

    def __init__(self, emit: Emitter, bits: int) -> None:
        self._emit, self.bits = emit, bits
        self._type = ir.I1 if bits == 1 else limb_type(bits)
        self._width = self._type.bits
        self._count = -(-bits // self._width)
        self._spare = self._count * self._width - bits

    def constant(self, value: int) -> Limbs:
        return [number(self._type, value >> self._width * index) for index in range(self._count)]

    def trimmed(self, limbs: Sequence[ir.Value]) -> Limbs:
        return [*limbs[:-1], self._emit.op("and", limbs[-1], (1 << self._width - self._spare) - 1)]

    def with_sign(self, limbs: Limbs) -> Limbs:
        """The spare bits are copies of the sign."""
        op = self._emit.op
        return [*limbs[:-1], op("ashr", op("shl", limbs[-1], self._spare), self._spare)]

    def converted(self, limbs: Limbs, source: Integers, signed: bool) -> Limbs:
        """The value of another width, cut or extended."""
        limbs = source.with_sign(limbs) if signed else limbs
        limbs = [self._emit.resize(each, self._width, signed) for each in limbs[: self._count]]
        if len(limbs) < self._count:
            limbs += [self._fill(limbs, signed)] * (self._count - len(limbs))
        return self.trimmed(limbs) if signed or source.bits > self.bits else limbs

    def binary(self, opcode: str, left: Limbs, right: Limbs) -> Limbs:
        op = self._emit.op
        if opcode in ("and", "or", "xor", "udiv", "urem"):
            return [op(opcode, each, other) for each, other in zip(left, right, strict=True)]
        if opcode in ("sdiv", "srem"):
            return self.trimmed([op(opcode, *self.with_sign(left), *self.with_sign(right))])
        if opcode in ("add", "sub"):
            return self.trimmed(self._sum(opcode, left, right))
        if opcode == "mul":
            return self.trimmed(self._product(left, right))
        shifted = self._shifted(
            opcode, self.with_sign(left) if opcode == "ashr" else left, right[0]
        )
        return shifted if opcode == "lshr" else self.trimmed(shifted)

    def compared(self, predicate: str, left: Limbs, right: Limbs) -> ir.Value:
        emit = self._emit
        if predicate[0] == "s":
            left, right = self.with_sign(left), self.with_sign(right)
        if self._count == 1:
            return emit.icmp(predicate, left[0], right[0])
        pairs = list(zip(left, right, strict=True))
        if predicate in ("eq", "ne"):
            return emit.icmp(
                predicate, emit.combine("or", [emit.op("xor", *each) for each in pairs]), 0
            )
        verdict = emit.icmp(f"u{predicate[1:]}", *pairs[0])
        for index, pair in enumerate(pairs[1:], 2):
            own = emit.icmp(predicate if index == len(pairs) else f"u{predicate[1:]}", *pair)
            verdict = emit.select(emit.icmp("eq", *pair), verdict, own)
        return verdict

    def _fill(self, limbs: Limbs, signed: bool) -> ir.Value:
        return self._emit.op("ashr", limbs[-1], self._width - 1) if signed else ir.zero(self._type)

    def _sum(self, opcode: str, left: Limbs, right: Limbs) -> Limbs:
        emit, limbs = self._emit, []
        carry: ir.Value = ir.zero(self._type)
        for index, (total, other) in enumerate(zip(left, right, strict=True), 1):
            carries = []
            for term in (other, carry):
                before, total = total, emit.op(opcode, total, term)
                if index < len(left) and unsigned(term) != 0 and total is not term:
                    carries.append(emit.icmp("ult", total if opcode == "add" else before, term))
            limbs.append(total)
            carry = emit.resize(emit.combine("or", [ir.zero(ir.I1), *carries]), self._width)
        return limbs

    def _product(self, left: Limbs, right: Limbs) -> Limbs:
        total = self.constant(0)
        for index, factor in enumerate(left):
            others = right[: self._count - index]
            lows = [self._emit.op("mul", factor, each) for each in others]
            highs = [
                ir.zero(self._type),
                *(self._high_product(factor, each) for each in others[:-1]),
            ]
            total[index:] = self._sum("add", self._sum("add", total[index:], lows), highs)
        return total

    def _high_product(self, left: ir.Value, right: ir.Value) -> ir.Value:
        """The upper 64 bits, from the products of halves."""
        if 0 in (unsigned(left), unsigned(right)):
            return ir.zero(self._type)
        op, half = self._emit.op, (1 << 32) - 1
        (a, b), (c, d) = ((op("lshr", each, 32), op("and", each, half)) for each in (left, right))
        first = op("add", op("mul", a, d), op("lshr", op("mul", b, d), 32))
        second = op("add", op("mul", b, c), op("and", first, half))
        return op("add", op("add", op("mul", a, c), op("lshr", first, 32)), op("lshr", second, 32))

    def _shifted(self, opcode: str, limbs: Limbs, amount: ir.Value) -> Limbs:
        """By whole limbs first, and then by the bits that are left."""
        emit = self._emit
        if self._count == 1:
            return [emit.op(opcode, limbs[0], amount)]
        fill = self._fill(limbs, opcode == "ashr")
        order, towards, away = (-1, "shl", "lshr") if opcode == "shl" else (1, "lshr", "shl")
        limbs = limbs[::order]  # so that they always move to the front
        for power in range((self._count - 1).bit_length()):
            moved = [*limbs[1 << power :], *[fill] * (1 << power)]
            bit = emit.op("and", amount, 64 << power)
            if unsigned(bit) is None:
                is_set = emit.icmp("ne", bit, 0)
                limbs = [
                    emit.select(is_set, new, old) for new, old in zip(moved, limbs, strict=True)
                ]
            elif unsigned(bit):
                limbs = moved
        rest = emit.op("and", amount, 63)
        if (known := unsigned(rest)) == 0:
            return limbs[::order]
        shifted = []
        for limb, following in zip(limbs, [*limbs[1:], fill], strict=True):
            if known:
                entering = emit.op(away, following, 64 - known)
            else:
                entering = emit.op(away, emit.op(away, following, 1), emit.op("sub", 63, rest))
            shifted.append(emit.op("or", emit.op(towards, limb, rest), entering))
        return shifted[::order]

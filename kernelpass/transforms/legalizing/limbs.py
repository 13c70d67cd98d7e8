"""Emit arithmetic on an illegal integer that is held in legal integers.

As in multiple-precision libraries, these are called *limbs*, and the least significant comes first.
An integer of up to 64 bits has one limb, and a wider integer has several limbs of type `i64`. The
bits of the last limb that lie beyond the integer's width are *padding*, which is zero between
operations.
"""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter, number, unsigned_value
from kernelpass.transforms.legalizing.types import limb_type

Limbs = list[ir.Value]

_LOW_HALF = (1 << 32) - 1


class LimbArithmetic:
    """Emits operations on integers of one width. A legal width works too, with a single limb."""

    def __init__(self, emit: Emitter, bits: int) -> None:
        self._emit = emit
        self.bits = bits
        self._limb_type = ir.I1 if bits == 1 else limb_type(bits)
        self._limb_bits = self._limb_type.bits
        self._limb_count = (bits + self._limb_bits - 1) // self._limb_bits
        self._padding_bits = self._limb_count * self._limb_bits - bits

    def constant(self, value: int) -> Limbs:
        return [
            number(self._limb_type, value >> (self._limb_bits * index))
            for index in range(self._limb_count)
        ]

    def clear_padding(self, limbs: Sequence[ir.Value]) -> Limbs:
        mask = (1 << (self._limb_bits - self._padding_bits)) - 1
        return [*limbs[:-1], self._emit.op("and", limbs[-1], mask)]

    def sign_extend_padding(self, limbs: Limbs) -> Limbs:
        """Fill the padding with copies of the sign bit."""
        shifted = self._emit.op("shl", limbs[-1], self._padding_bits)
        return [*limbs[:-1], self._emit.op("ashr", shifted, self._padding_bits)]

    def resize(self, limbs: Limbs, source: LimbArithmetic, signed: bool) -> Limbs:
        """Truncate or extend an integer from the width of `source` to this width."""
        if signed:
            limbs = source.sign_extend_padding(limbs)
        limbs = [
            self._emit.resize(limb, self._limb_bits, signed) for limb in limbs[: self._limb_count]
        ]
        if len(limbs) < self._limb_count:
            limbs += [self._extension_limb(limbs, signed)] * (self._limb_count - len(limbs))
        if signed or source.bits > self.bits:
            return self.clear_padding(limbs)
        return limbs

    def binary(self, opcode: str, left: Limbs, right: Limbs) -> Limbs:
        """Emit a binary operation. A division must have operands of a single limb."""
        emit = self._emit
        if opcode in ("and", "or", "xor", "udiv", "urem"):
            return [emit.op(opcode, *pair) for pair in zip(left, right, strict=True)]
        if opcode in ("sdiv", "srem"):
            (dividend,) = self.sign_extend_padding(left)
            (divisor,) = self.sign_extend_padding(right)
            return self.clear_padding([emit.op(opcode, dividend, divisor)])
        if opcode in ("add", "sub"):
            return self.clear_padding(self._add_or_subtract(opcode, left, right))
        if opcode == "mul":
            return self.clear_padding(self._multiply(left, right))
        if opcode == "ashr":
            left = self.sign_extend_padding(left)
        shifted = self._shift(opcode, left, right[0])
        return shifted if opcode == "lshr" else self.clear_padding(shifted)

    def compare(self, predicate: str, left: Limbs, right: Limbs) -> ir.Value:
        """Emit an `icmp`."""
        emit = self._emit
        if predicate.startswith("s"):
            left = self.sign_extend_padding(left)
            right = self.sign_extend_padding(right)
        if self._limb_count == 1:
            return emit.icmp(predicate, left[0], right[0])
        pairs = list(zip(left, right, strict=True))
        if predicate in ("eq", "ne"):
            differences = [emit.op("xor", *pair) for pair in pairs]
            return emit.icmp(predicate, emit.combine("or", differences), 0)
        # The most significant limb that differs decides, and only the last limb has a sign.
        unsigned_predicate = f"u{predicate[1:]}"
        result = emit.icmp(unsigned_predicate, *pairs[0])
        for index, pair in enumerate(pairs[1:], start=1):
            is_last = index == len(pairs) - 1
            limb_result = emit.icmp(predicate if is_last else unsigned_predicate, *pair)
            result = emit.select(emit.icmp("eq", *pair), result, limb_result)
        return result

    def _extension_limb(self, limbs: Limbs, signed: bool) -> ir.Value:
        """Return the limb that extends an integer: copies of its sign bit, or zero."""
        if signed:
            return self._emit.op("ashr", limbs[-1], self._limb_bits - 1)
        return ir.zero(self._limb_type)

    def _add_or_subtract(self, opcode: str, left: Limbs, right: Limbs) -> Limbs:
        """Add or subtract limb by limb, and pass each carry or borrow on to the next limb."""
        emit = self._emit
        limbs = []
        carry: ir.Value = ir.zero(self._limb_type)
        for index, (total, right_limb) in enumerate(zip(left, right, strict=True)):
            is_last = index == len(left) - 1
            overflows = []
            for term in (right_limb, carry):
                previous = total
                total = emit.op(opcode, previous, term)
                # `total is term` means that an addition to zero was folded.
                if not is_last and unsigned_value(term) != 0 and total is not term:
                    overflows.append(emit.icmp("ult", total if opcode == "add" else previous, term))
            limbs.append(total)
            carry = emit.resize(emit.combine("or", [ir.zero(ir.I1), *overflows]), self._limb_bits)
        return limbs

    def _multiply(self, left: Limbs, right: Limbs) -> Limbs:
        """Emit a long multiplication, without the partial products beyond the last limb."""
        total = self.constant(0)
        for index, factor in enumerate(left):
            right_limbs = right[: self._limb_count - index]
            low_products = [self._emit.op("mul", factor, limb) for limb in right_limbs]
            high_products: Limbs = [ir.zero(self._limb_type)]
            high_products += [self._multiply_high(factor, limb) for limb in right_limbs[:-1]]
            partial_sum = self._add_or_subtract("add", total[index:], low_products)
            total[index:] = self._add_or_subtract("add", partial_sum, high_products)
        return total

    def _multiply_high(self, left: ir.Value, right: ir.Value) -> ir.Value:
        """Compute the upper 64 bits of the product of two limbs from their 32-bit halves."""
        if unsigned_value(left) == 0 or unsigned_value(right) == 0:
            return ir.zero(self._limb_type)
        op = self._emit.op
        left_high = op("lshr", left, 32)
        left_low = op("and", left, _LOW_HALF)
        right_high = op("lshr", right, 32)
        right_low = op("and", right, _LOW_HALF)
        high_low = op("mul", left_high, right_low)
        low_low = op("mul", left_low, right_low)
        first_middle = op("add", high_low, op("lshr", low_low, 32))
        low_high = op("mul", left_low, right_high)
        second_middle = op("add", low_high, op("and", first_middle, _LOW_HALF))
        high_high = op("mul", left_high, right_high)
        upper = op("add", high_high, op("lshr", first_middle, 32))
        return op("add", upper, op("lshr", second_middle, 32))

    def _shift(self, opcode: str, limbs: Limbs, amount: ir.Value) -> Limbs:
        """Shift by whole limbs first, and then by the remaining bits."""
        if self._limb_count == 1:
            return [self._emit.op(opcode, limbs[0], amount)]
        fill = self._extension_limb(limbs, signed=opcode == "ashr")
        if opcode == "shl":
            # In the reversed list, a left shift also moves bits towards the front.
            moved = self._shift_by_limbs(limbs[::-1], fill, amount)
            return self._shift_by_bits("shl", moved, fill, amount)[::-1]
        moved = self._shift_by_limbs(limbs, fill, amount)
        return self._shift_by_bits("lshr", moved, fill, amount)

    def _shift_by_limbs(self, limbs: Limbs, fill: ir.Value, amount: ir.Value) -> Limbs:
        """Move the limbs `amount // 64` places to the front, in one step for each bit of that."""
        emit = self._emit
        for power in range((self._limb_count - 1).bit_length()):
            distance = 1 << power
            moved = limbs[distance:] + [fill] * distance
            amount_bit = emit.op("and", amount, 64 * distance)
            constant_bit = unsigned_value(amount_bit)
            if constant_bit is None:
                is_set = emit.icmp("ne", amount_bit, 0)
                limbs = [emit.select(is_set, *pair) for pair in zip(moved, limbs, strict=True)]
            elif constant_bit != 0:
                limbs = moved
        return limbs

    def _shift_by_bits(self, opcode: str, limbs: Limbs, fill: ir.Value, amount: ir.Value) -> Limbs:
        """Shift each limb by `amount % 64`, and shift in the bits of the limb that follows it."""
        emit = self._emit
        opposite = "lshr" if opcode == "shl" else "shl"
        amount = emit.op("and", amount, 63)
        constant_amount = unsigned_value(amount)
        if constant_amount == 0:
            return limbs
        shifted = []
        for limb, following in zip(limbs, [*limbs[1:], fill], strict=True):
            if constant_amount is None:
                # This takes two shifts, since one shift by 64 would be poison.
                shifted_once = emit.op(opposite, following, 1)
                shifted_in = emit.op(opposite, shifted_once, emit.op("sub", 63, amount))
            else:
                shifted_in = emit.op(opposite, following, 64 - constant_amount)
            shifted.append(emit.op("or", emit.op(opcode, limb, amount), shifted_in))
        return shifted

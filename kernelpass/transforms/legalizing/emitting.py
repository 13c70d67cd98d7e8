"""Provide the builder that the rules use, which folds constants and trivial operations."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from kernelpass import ir
from kernelpass.analysis.targets import is_spir
from kernelpass.transforms.legalizing.types import MAX_LANES, Types

_CONSTANT_FOLDS: dict[str, Callable[[int, int], int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": operator.lshift,
    "lshr": operator.rshift,
    "urem": operator.mod,
}
_COMMUTATIVE = ("add", "mul", "and", "or", "xor")
_SHIFTS = ("shl", "lshr", "ashr")
_DIVISIONS = ("udiv", "sdiv", "urem", "srem")


class Context:
    """Holds the state that the rules share while they work on one module."""

    def __init__(self, module: ir.Module, max_lanes: int = MAX_LANES) -> None:
        self.module = module
        self.types = Types(module, max_lanes)
        self.helpers: dict[tuple[str, ir.FunctionType], ir.Function] = {}
        # These are the address spaces in which a narrow atomic now accesses a whole word.
        self.widened_spaces: set[int] = set()


def bits_of(value: ir.Value) -> int:
    """Return the width of an integer, or of each lane of an integer vector."""
    scalar = value.type.scalar
    assert isinstance(scalar, ir.IntType)
    return scalar.bits


def unsigned_value(value: ir.Value) -> int | None:
    """Return a constant integer or splat as an unsigned number, or None for any other value."""
    signed = None if isinstance(value, ir.Instruction) else ir.integer_value(value)
    return None if signed is None else signed % (1 << bits_of(value))


def number(type_: ir.Type, value: int) -> ir.Value:
    """Return an integer constant or splat of `type_`. The value wraps around if it is too large."""
    assert isinstance(type_.scalar, ir.IntType)
    return ir.constant(type_, value % (1 << type_.scalar.bits))


def common_alignment(align: int, offset: int) -> int:
    """Return the alignment of an address that is `offset` bytes past one with alignment `align`."""
    combined = align | offset
    return combined & -combined  # This isolates the lowest set bit.


def _fold(opcode: str, left: ir.Value, right: ir.Value, constant: int) -> ir.Value | None:
    """Return the result of an operation whose right operand is `constant`, if that is known."""
    bits = bits_of(left)
    left_constant = unsigned_value(left)
    is_oversized_shift = opcode in _SHIFTS and constant >= bits
    is_foldable = opcode in _CONSTANT_FOLDS and constant != 0 and not is_oversized_shift
    if left_constant is not None and is_foldable:
        return number(left.type, _CONSTANT_FOLDS[opcode](left_constant, constant))
    if constant == 0 and opcode in ("and", "mul"):
        return right
    identity = {"and": (1 << bits) - 1, "mul": 1}.get(opcode, 0)
    if constant == identity and opcode not in _DIVISIONS:
        return left
    return None


class Emitter(ir.Builder):
    """Extends the builder with folding, and with shorthands for what the rules often emit."""

    __slots__ = ("context", "types")

    def __init__(self, builder: ir.Builder, context: Context) -> None:
        super().__init__(builder.block, builder.position)
        self.debug_location = builder.debug_location
        self.context = context
        self.types = context.types

    def op(self, opcode: str, left: ir.Value | int, right: ir.Value | int) -> ir.Value:
        """Emit a binary operation on integers, unless it folds. One operand may be an `int`."""
        if not isinstance(left, ir.Value):
            assert isinstance(right, ir.Value)
            left = number(right.type, left)
        elif not isinstance(right, ir.Value):
            right = number(left.type, right)
        left_constant, right_constant = unsigned_value(left), unsigned_value(right)
        if right_constant is not None:
            if folded := _fold(opcode, left, right, right_constant):
                return folded
        elif left_constant is not None and opcode in _COMMUTATIVE:
            return self.op(opcode, right, left)
        if left_constant == 0 and opcode in _SHIFTS:
            return left
        return self.binary(opcode, left, right)

    def combine(self, opcode: str, values: Iterable[ir.Value]) -> ir.Value:
        """Reduce the values from left to right with a binary operation."""
        return reduce(lambda left, right: self.op(opcode, left, right), values)

    def invert(self, value: ir.Value) -> ir.Value:
        """Flip every bit."""
        return self.op("xor", value, -1)

    def modulo_width(self, amount: ir.Value) -> ir.Value:
        """Reduce a shift amount modulo the width of its type."""
        bits = bits_of(amount)
        is_power_of_two = bits.bit_count() == 1
        if is_power_of_two:
            return self.op("and", amount, bits - 1)
        return self.op("urem", amount, bits)

    def is_negative(self, value: ir.Value) -> ir.Value:
        return self.icmp("slt", value, 0)

    def negate_if(self, condition: ir.Value, value: ir.Value) -> ir.Value:
        return self.select(condition, self.op("sub", 0, value), value)

    def resize(self, value: ir.Value, bits: int, signed: bool = False) -> ir.Value:
        """Truncate or extend an integer, or each lane of an integer vector, to `bits`."""
        old_bits = bits_of(value)
        if old_bits == bits:
            return value
        type_ = value.type.with_scalar(ir.IntType(bits))
        constant = ir.integer_value(value) if signed else unsigned_value(value)
        if constant is not None:
            return number(type_, constant)
        if bits < old_bits:
            return self.cast("trunc", value, type_)
        return self.cast("sext" if signed else "zext", value, type_)

    def bitcast(self, value: ir.Value, type_: ir.Type) -> ir.Value:
        """Emit a bitcast, unless the value has the type already."""
        return value if value.type == type_ else self.cast("bitcast", value, type_)

    def lanes(self, vector: ir.Value) -> list[ir.Value]:
        """Extract every lane of a vector."""
        assert isinstance(vector.type, ir.VectorType)
        return [self.member(vector, lane) for lane in range(vector.type.count)]

    def member(self, container: ir.Value, index: int) -> ir.Value:
        """Extract a lane of a vector, or a member of an aggregate."""
        if not isinstance(container, ir.Instruction) and (members := ir.elements(container)):
            return members[index]
        if isinstance(container.type, ir.VectorType):
            return self.extract_element(container, index)
        return self.extract_value(container, [index])

    def assemble(self, type_: ir.Type, members: Iterable[ir.Value]) -> ir.Value:
        """Build a vector from its lanes, or an aggregate from its members."""
        result: ir.Value = ir.poison(type_)
        for index, member in enumerate(members):
            if isinstance(member, ir.Literal) and member.is_poison:
                continue
            if isinstance(type_, ir.VectorType):
                result = self.insert_element(result, member, index)
            else:
                result = self.insert_value(result, member, [index])
        return result

    def ptr_add(self, pointer: ir.Value, offset: ir.Value | int, inbounds: bool = True) -> ir.Value:
        """Advance a pointer by `offset` bytes."""
        constant = offset if isinstance(offset, int) else unsigned_value(offset)
        if constant == 0:
            return pointer
        return self.gep(ir.I8, pointer, [offset], inbounds=inbounds)

    def intrinsic(self, base: str, *arguments: ir.Value) -> ir.Value:
        """Call an intrinsic that is overloaded on one type, for its result and first argument."""
        type_ = ir.FunctionType(arguments[0].type, [argument.type for argument in arguments])
        return ir.intrinsics.call_intrinsic(self, base, [type_.result], type_, arguments)

    def call_helper(
        self,
        name: str,
        result_type: ir.Type,
        arguments: Sequence[ir.Value],
        write_body: Callable[..., None],
    ) -> ir.Instruction:
        """Call an internal function, which is how a rule expands to code with branches.

        The first call with this name and these types defines the function, by calling `write_body`
        with an emitter for its entry block and with its arguments.
        """
        module, helpers = self.module, self.context.helpers
        type_ = ir.FunctionType(result_type, [argument.type for argument in arguments])
        if (name, type_) not in helpers:
            helper = helpers[name, type_] = module.add_function(
                module.fresh_name(f"kernelpass.{name}"),
                type_,
                linkage="internal",
                calling_convention="spir_func" if is_spir(module) else "",
                attributes=["nounwind"],
            )
            builder = ir.Builder(helper.add_block("entry"))
            write_body(Emitter(builder, self.context), *helper.arguments)
        return self.call(helpers[name, type_], arguments)

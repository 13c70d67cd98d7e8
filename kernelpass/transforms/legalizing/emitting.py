"""A builder for the rules, which leaves out operations whose result is plain to see."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from kernelpass import ir
from kernelpass.analysis.targets import is_spir
from kernelpass.transforms.legalizing.types import Types

_FOLDS: dict[str, Callable[[int, int], int]] = {
    **{"add": operator.add, "sub": operator.sub, "mul": operator.mul},
    **{"and": operator.and_, "or": operator.or_, "xor": operator.xor},
    **{"shl": operator.lshift, "lshr": operator.rshift, "urem": operator.mod},
}
_COMMUTATIVE = ("add", "mul", "and", "or", "xor")


class Context:
    """What the rules share for one module."""

    def __init__(self, module: ir.Module) -> None:
        self.module, self.types = module, Types(module)
        self.helpers: dict[tuple[str, ir.FunctionType], ir.Function] = {}


def bits_of(value: ir.Value) -> int:
    scalar = value.type.scalar
    assert isinstance(scalar, ir.IntType)
    return scalar.bits


def unsigned(value: ir.Value) -> int | None:
    """That of a constant integer, or of a vector that repeats one."""
    number = None if isinstance(value, ir.Instruction) else ir.integer_value(value)
    return None if number is None else number % (1 << bits_of(value))


def number(type_: ir.Type, value: int) -> ir.Value:
    """`value`, wrapped to fit each lane of `type_`."""
    assert isinstance(type_.scalar, ir.IntType)
    return ir.constant(type_, value % (1 << type_.scalar.bits))


class Emitter(ir.Builder):
    __slots__ = ("context", "types")

    def __init__(self, builder: ir.Builder, context: Context) -> None:
        super().__init__(builder.block, builder.position)
        self.debug_location = builder.debug_location
        self.context, self.types = context, context.types

    def op(self, opcode: str, left: ir.Value | int, right: ir.Value | int) -> ir.Value:
        """A binary operation on integers."""
        type_ = left.type if isinstance(left, ir.Value) else right.type  # type: ignore[union-attr]
        left, right = (
            each if isinstance(each, ir.Value) else number(type_, each) for each in (left, right)
        )
        first, second = unsigned(left), unsigned(right)
        if second is None and first is not None and opcode in _COMMUTATIVE:
            return self.op(opcode, right, left)
        all_ones = (1 << bits_of(left)) - 1
        is_defined = second is not None and (second < bits_of(left) or "sh" not in opcode)
        if first is not None and second and is_defined and opcode in _FOLDS:
            return number(type_, _FOLDS[opcode](first, second))
        if second == 0 and opcode in ("and", "mul"):
            return right
        is_neutral = (
            second == {"and": all_ones, "mul": 1}.get(opcode, 0)
            and "div" not in opcode
            and "rem" not in opcode
        )
        if is_neutral or (first == 0 and "sh" in opcode):
            return left
        return self.binary(opcode, left, right)

    def combine(self, opcode: str, values: Iterable[ir.Value]) -> ir.Value:
        return reduce(lambda left, right: self.op(opcode, left, right), values)

    def invert(self, value: ir.Value) -> ir.Value:
        return self.op("xor", value, -1)

    def below_width(self, amount: ir.Value) -> ir.Value:
        """The amount of a shift, modulo the bits of its type."""
        bits = bits_of(amount)
        return (
            self.op("urem", amount, bits) if bits & bits - 1 else self.op("and", amount, bits - 1)
        )

    def is_negative(self, value: ir.Value) -> ir.Value:
        return self.icmp("slt", value, 0)

    def negated_if(self, condition: ir.Value, value: ir.Value) -> ir.Value:
        return self.select(condition, self.op("sub", 0, value), value)

    def resize(self, value: ir.Value, bits: int, signed: bool = False) -> ir.Value:
        """An integer or a vector of them, cut or extended to `bits`."""
        type_, old_bits = value.type.with_scalar(ir.IntType(bits)), bits_of(value)
        if old_bits == bits:
            return value
        known = ir.integer_value(value) if signed else unsigned(value)
        if known is not None:
            return number(type_, known)
        return self.cast("trunc" if bits < old_bits else "sext" if signed else "zext", value, type_)

    def reinterpret(self, value: ir.Value, type_: ir.Type) -> ir.Value:
        return value if value.type == type_ else self.cast("bitcast", value, type_)

    def lanes(self, vector: ir.Value) -> list[ir.Value]:
        assert isinstance(vector.type, ir.VectorType)
        return [self.member(vector, lane) for lane in range(vector.type.count)]

    def member(self, whole: ir.Value, index: int) -> ir.Value:
        """A lane of a vector, or a member of an aggregate."""
        if not isinstance(whole, ir.Instruction) and (members := ir.elements(whole)):
            return members[index]
        if isinstance(whole.type, ir.VectorType):
            return self.extract_element(whole, index)
        return self.extract_value(whole, [index])

    def assemble(self, type_: ir.Type, members: Iterable[ir.Value]) -> ir.Value:
        """A vector or an aggregate."""
        whole: ir.Value = ir.poison(type_)
        for index, member in enumerate(members):
            if isinstance(member, ir.Literal) and member.is_poison:
                continue
            if isinstance(type_, ir.VectorType):
                whole = self.insert_element(whole, member, index)
            else:
                whole = self.insert_value(whole, member, [index])
        return whole

    def offset(
        self, pointer: ir.Value, distance: ir.Value | int, inbounds: bool = True
    ) -> ir.Value:
        """`pointer`, that many bytes further on."""
        is_zero = distance == 0 if isinstance(distance, int) else unsigned(distance) == 0
        return pointer if is_zero else self.gep(ir.I8, pointer, [distance], inbounds=inbounds)

    def intrinsic(self, base: str, *arguments: ir.Value) -> ir.Value:
        """Call one whose only overloaded type is that of its result and first argument."""
        type_ = ir.FunctionType(arguments[0].type, [each.type for each in arguments])
        return ir.intrinsics.call_intrinsic(self, base, [type_.result], type_, arguments)

    def call_helper(
        self,
        name: str,
        result: ir.Type,
        arguments: Sequence[ir.Value],
        write_body: Callable[..., None],
    ) -> ir.Instruction:
        """For what needs branches. `write_body` gets an emitter and the parameters, once."""
        module, helpers = self.module, self.context.helpers
        type_ = ir.FunctionType(result, [each.type for each in arguments])
        if (name, type_) not in helpers:
            helper = helpers[name, type_] = module.add_function(
                module.fresh_name(f"kernelpass.{name}"),
                type_,
                linkage="internal",
                calling_convention="spir_func" if is_spir(module) else "",
                attributes=["nounwind"],
            )
            write_body(
                Emitter(ir.Builder(helper.add_block("entry")), self.context), *helper.arguments
            )
        return self.call(helpers[name, type_], arguments)

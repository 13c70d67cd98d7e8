"""A builder for the rules, which leaves out operations whose result is plain to see."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from kernelpass.analysis.targets import is_spir
from kernelpass.ir import (
    I8,
    Builder,
    Function,
    FunctionType,
    Instruction,
    IntType,
    Literal,
    Module,
    Type,
    Value,
    VectorType,
    constant,
    elements,
    integer_value,
    intrinsics,
    poison,
)
from kernelpass.transforms.legalizing.types import Types

_FOLDS: dict[str, Callable[[int, int], int]] = {
    **{"add": operator.add, "sub": operator.sub, "mul": operator.mul},
    **{"and": operator.and_, "or": operator.or_, "xor": operator.xor},
    **{"shl": operator.lshift, "lshr": operator.rshift, "urem": operator.mod},
}
_COMMUTATIVE = ("add", "mul", "and", "or", "xor")


class Context:
    """What the rules share for one module."""

    def __init__(self, module: Module) -> None:
        self.module, self.types = module, Types(module)
        self.helpers: dict[tuple[str, FunctionType], Function] = {}


def bits_of(value: Value) -> int:
    scalar = value.type.scalar
    assert isinstance(scalar, IntType)
    return scalar.bits


def unsigned(value: Value) -> int | None:
    """That of a constant integer, or of a vector that repeats one."""
    number = None if isinstance(value, Instruction) else integer_value(value)
    return None if number is None else number % (1 << bits_of(value))


def number(type_: Type, value: int) -> Value:
    """`value`, wrapped to fit each lane of `type_`."""
    assert isinstance(type_.scalar, IntType)
    return constant(type_, value % (1 << type_.scalar.bits))


class Emitter(Builder):
    __slots__ = ("context", "types")

    def __init__(self, builder: Builder, context: Context) -> None:
        super().__init__(builder.block, builder.position)
        self.debug_location = builder.debug_location
        self.context, self.types = context, context.types

    def op(self, opcode: str, left: Value | int, right: Value | int) -> Value:
        """A binary operation on integers."""
        type_ = left.type if isinstance(left, Value) else right.type  # type: ignore[union-attr]
        left, right = (
            each if isinstance(each, Value) else number(type_, each) for each in (left, right)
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

    def combine(self, opcode: str, values: Iterable[Value]) -> Value:
        return reduce(lambda left, right: self.op(opcode, left, right), values)

    def invert(self, value: Value) -> Value:
        return self.op("xor", value, -1)

    def below_width(self, amount: Value) -> Value:
        """The amount of a shift, modulo the bits of its type."""
        bits = bits_of(amount)
        return (
            self.op("urem", amount, bits) if bits & bits - 1 else self.op("and", amount, bits - 1)
        )

    def is_negative(self, value: Value) -> Value:
        return self.icmp("slt", value, 0)

    def negated_if(self, condition: Value, value: Value) -> Value:
        return self.select(condition, self.op("sub", 0, value), value)

    def resize(self, value: Value, bits: int, signed: bool = False) -> Value:
        """An integer or a vector of them, cut or extended to `bits`."""
        type_, old_bits = value.type.with_scalar(IntType(bits)), bits_of(value)
        if old_bits == bits:
            return value
        known = integer_value(value) if signed else unsigned(value)
        if known is not None:
            return number(type_, known)
        return self.cast("trunc" if bits < old_bits else "sext" if signed else "zext", value, type_)

    def reinterpret(self, value: Value, type_: Type) -> Value:
        return value if value.type == type_ else self.cast("bitcast", value, type_)

    def lanes(self, vector: Value) -> list[Value]:
        assert isinstance(vector.type, VectorType)
        return [self.member(vector, lane) for lane in range(vector.type.count)]

    def member(self, whole: Value, index: int) -> Value:
        """A lane of a vector, or a member of an aggregate."""
        if not isinstance(whole, Instruction) and (members := elements(whole)):
            return members[index]
        if isinstance(whole.type, VectorType):
            return self.extract_element(whole, index)
        return self.extract_value(whole, [index])

    def assemble(self, type_: Type, members: Iterable[Value]) -> Value:
        """A vector or an aggregate."""
        whole: Value = poison(type_)
        for index, member in enumerate(members):
            if isinstance(member, Literal) and member.is_poison:
                continue
            if isinstance(type_, VectorType):
                whole = self.insert_element(whole, member, index)
            else:
                whole = self.insert_value(whole, member, [index])
        return whole

    def offset(self, pointer: Value, distance: Value | int, inbounds: bool = True) -> Value:
        """`pointer`, that many bytes further on."""
        is_zero = distance == 0 if isinstance(distance, int) else unsigned(distance) == 0
        return pointer if is_zero else self.gep(I8, pointer, [distance], inbounds=inbounds)

    def intrinsic(self, base: str, *arguments: Value) -> Value:
        """Call one whose only overloaded type is that of its result and first argument."""
        type_ = FunctionType(arguments[0].type, [each.type for each in arguments])
        return intrinsics.call_intrinsic(self, base, [type_.result], type_, arguments)

    def call_helper(
        self, name: str, result: Type, arguments: Sequence[Value], write_body: Callable[..., None]
    ) -> Instruction:
        """For what needs branches. `write_body` gets an emitter and the parameters, once."""
        module, helpers = self.module, self.context.helpers
        type_ = FunctionType(result, [each.type for each in arguments])
        if (name, type_) not in helpers:
            helper = helpers[name, type_] = module.add_function(
                module.fresh_name(f"kernelpass.{name}"),
                type_,
                linkage="internal",
                calling_convention="spir_func" if is_spir(module) else "",
                attributes=["nounwind"],
            )
            write_body(Emitter(Builder(helper.add_block("entry")), self.context), *helper.arguments)
        return self.call(helpers[name, type_], arguments)

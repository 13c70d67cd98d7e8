"""The view of `call`, `invoke` and `callbr`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from kernelpass.errors import EditError
from kernelpass.ir import opcodes
from kernelpass.ir.attributes import Attributes, AttributesLike, as_attributes
from kernelpass.ir.code.block import Block
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.globals import GlobalValue
from kernelpass.ir.code.shape import CallSignature
from kernelpass.ir.code.variables import GlobalAlias, function_behind
from kernelpass.ir.code.views import View
from kernelpass.ir.constants.composites import strip_casts
from kernelpass.ir.syntax.lexer import check_convention, quote
from kernelpass.ir.types import FunctionType, PointerType
from kernelpass.ir.values import Piece, Value, check_value, typed


class Call(View):
    """The operands are the callee, the arguments, those of bundles, then any destinations."""

    __slots__ = ()
    opcodes = opcodes.CALLS

    @property
    def _signature(self) -> CallSignature:
        signature = self.instruction._shape.signature
        assert signature
        return signature

    def _checked(self, attributes: AttributesLike) -> Attributes:
        return as_attributes(attributes, self.instruction._shape.module)

    @property
    def callee(self) -> Value:
        return self.instruction._operands[0]

    @callee.setter
    def callee(self, callee: Value) -> None:
        self.retarget(callee, self.arguments, self.argument_attributes)

    @property
    def called_function(self) -> Function | None:
        """The callee, if this is a direct call with the callee's own type."""
        callee = self.callee
        if isinstance(callee, Function) and callee.function_type == self.function_type:
            return callee
        return None

    @property
    def target(self) -> Function | None:
        """The function that runs, seen through constant casts and aliases."""
        return function_behind(self.callee)

    @property
    def function_type(self) -> FunctionType:
        return self._signature.function_type

    @property
    def arguments(self) -> tuple[Value, ...]:
        return self.instruction._operands[1 : 1 + len(self.argument_attributes)]

    @property
    def argument_attributes(self) -> tuple[Attributes, ...]:
        return self._signature.argument_attributes

    @argument_attributes.setter
    def argument_attributes(self, attributes: Iterable[AttributesLike]) -> None:
        self.retarget(self.callee, self.arguments, tuple(attributes))

    @property
    def return_attributes(self) -> Attributes:
        return self._signature.return_attributes

    @return_attributes.setter
    def return_attributes(self, attributes: AttributesLike) -> None:
        self._rewrite(self._signature._replace(return_attributes=self._checked(attributes)))

    @property
    def attributes(self) -> Attributes:
        """The function attributes on the call itself, with groups looked up."""
        groups = self.instruction.function.module._groups
        return groups.resolve(self._signature.attributes)

    @attributes.setter
    def attributes(self, given: AttributesLike) -> None:
        if (attributes := self._checked(given)) != self.attributes:
            written = self.instruction.function.module._groups.refer_to(attributes)
            self._rewrite(self._signature._replace(attributes=written))

    def has_attribute(self, name: str) -> bool:
        """Whether the call or its callee has the function attribute `name`."""
        callee = self.target
        return name in self.attributes or (callee is not None and name in callee.attributes)

    @property
    def calling_convention(self) -> str:
        return self._signature.calling_convention

    @calling_convention.setter
    def calling_convention(self, convention: str) -> None:
        self._rewrite(self._signature._replace(calling_convention=check_convention(convention)))

    @property
    def tail_marker(self) -> str:
        """`tail`, `musttail`, `notail`, or empty."""
        return self.instruction._shape.tail_marker

    @tail_marker.setter
    def tail_marker(self, marker: str) -> None:
        if marker and marker not in opcodes.TAIL_MARKERS:
            raise EditError(f"{marker!r} is no tail marker: choose from tail, musttail, notail")
        self.instruction._reshape(tail_marker=marker or "")

    @property
    def bundles(self) -> list[tuple[str, tuple[Value, ...]]]:
        start = 1 + len(self.argument_attributes)
        found = []
        for tag, count in self._signature.bundles:
            found.append((tag, tuple(self.instruction._operands[start : start + count])))
            start += count
        return found

    @property
    def destinations(self) -> list[Block]:
        """Of an `invoke`, the normal and the unwind block."""
        bundled = sum(count for _, count in self._signature.bundles)
        rest = self.instruction._operands[1 + len(self.argument_attributes) + bundled :]
        return [operand for operand in rest if isinstance(operand, Block)]

    def retarget(
        self, callee: Value, arguments: Sequence[Value], attributes: Sequence[AttributesLike]
    ) -> None:
        """Call `callee` with `arguments` instead. The result type must stay."""
        function_type = self.function_type
        check_value(callee)
        if len(attributes) != len(arguments):
            raise EditError(f"{len(attributes)} sets of attributes for {len(arguments)} arguments")
        if callee is not self.callee or arguments != self.arguments:
            function_type = callee_type(callee) or function_type
        if function_type.result != self.instruction.type:
            raise EditError(f"{callee.reference} does not return {self.instruction.type}")
        check_arguments(callee, function_type, arguments)
        signature = self._signature._replace(
            function_type=function_type, argument_attributes=tuple(map(self._checked, attributes))
        )
        if callee is not self.callee and address_space_of(callee) != address_space_of(self.callee):
            signature = signature._replace(address_space=address_space_of(callee))
        self._rewrite(signature, (callee, *arguments))

    def make_invoke(self, normal: Block, unwind: Block) -> None:
        """Turn a `call` that ends its block into an `invoke`."""
        self.instruction._reshape(opcode="invoke", flags=(), tail_marker="")
        self._rewrite(self._signature, destinations=(normal, unwind))

    def _rewrite(
        self,
        signature: CallSignature,
        operands: Sequence[Value] = (),
        destinations: Sequence[Block] = (),
    ) -> None:
        callee, *arguments = operands or (self.callee, *self.arguments)
        forwards_varargs = self.tail_marker == "musttail" and signature.function_type.variadic
        pieces = call_pieces(signature, callee, arguments, self.bundles, forwards_varargs)
        pieces += destination_pieces(self.instruction.opcode, destinations or self.destinations)
        self.instruction._lay_out(pieces, signature=signature)


def calls_of(function: GlobalValue) -> list[Call]:
    """The calls that reach `function`, directly or through constant casts and aliases."""
    found = []
    reached, pending = {function}, [function]
    while pending:
        target = pending.pop()
        for user in target.users:
            if (call := Call.of(user)) and strip_casts(call.callee) is target:
                found.append(call)
            elif isinstance(user, GlobalAlias) and user.function and user not in reached:
                reached.add(user)
                pending.append(user)
    return found


def address_space_of(callee: Value) -> int:
    type_ = callee.type
    return type_.address_space if isinstance(type_, PointerType) else 0


def callee_type(callee: Value) -> FunctionType | None:
    if isinstance(callee, GlobalValue):
        return callee.value_type if isinstance(callee.value_type, FunctionType) else None
    pointee = callee.type.pointee if isinstance(callee.type, PointerType) else None
    return pointee if isinstance(pointee, FunctionType) else None


def check_arguments(callee: Value, expected: FunctionType, arguments: Sequence[Value]) -> None:
    given = tuple([check_value(argument).type for argument in arguments])
    if (given[: len(expected.parameters)] if expected.variadic else given) != expected.parameters:
        raise EditError(
            f"{callee.reference} has type {expected} and cannot be called"
            f" with ({', '.join(map(str, given))})"
        )


def call_pieces(
    signature: CallSignature,
    callee: Value,
    arguments: Sequence[Value],
    bundles: Sequence[tuple[str, Sequence[Value]]] = (),
    forwards_varargs: bool = False,
) -> list[Piece]:
    function_type = signature.function_type
    words = (
        signature.calling_convention,
        str(signature.return_attributes),
        "" if signature.address_space is None else f"addrspace({signature.address_space})",
        str(function_type if function_type.variadic else function_type.result),
    )
    pieces: list[Piece] = [f" {' '.join(filter(None, words))} ", callee, "("]
    separator = ""
    for argument, attributes in zip(arguments, signature.argument_attributes, strict=True):
        spaced = f"{attributes} " if attributes else ""
        pieces += (f"{separator}{argument.type} {spaced}", argument)
        separator = ", "
    if forwards_varargs:
        pieces.append(f"{separator}...")
    pieces.append(f") {signature.attributes}" if signature.attributes else ")")
    for position, (tag, operands) in enumerate(bundles):
        pieces += (", " if position else " [ ", quote(tag), "(", *typed(*operands), ")")
    return [*pieces, " ]"] if bundles else pieces


def destination_pieces(opcode: str, destinations: Sequence[Block]) -> list[Piece]:
    if opcode == "call":
        return []
    if opcode == "invoke":
        return [" to label ", destinations[0], " unwind label ", destinations[1]]
    return [" to label ", destinations[0], " [", *typed(*destinations[1:]), "]"]

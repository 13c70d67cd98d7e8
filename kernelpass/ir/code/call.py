"""The view of `call`, `invoke` and `callbr` instructions, and the spelling of calls."""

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
    """A view of a `call`, `invoke` or `callbr`, like LLVM's `CallBase`.

    The instruction's operands are the callee, the arguments, the bundle operands, and then any
    destination blocks.
    """

    __slots__ = ()
    opcodes = opcodes.CALLS

    @property
    def _signature(self) -> CallSignature:
        signature = self.instruction._shape.signature
        assert signature
        return signature

    def _as_attributes(self, attributes: AttributesLike) -> Attributes:
        return as_attributes(attributes, self.instruction._shape.module)

    @property
    def callee(self) -> Value:
        """The called operand, which may be a function, a cast, a pointer or inline assembly."""
        return self.instruction._operands[0]

    @callee.setter
    def callee(self, callee: Value) -> None:
        self.retarget(callee, self.arguments, self.argument_attributes)

    @property
    def called_function(self) -> Function | None:
        """The callee if it is a function whose type matches the call, or else None."""
        callee = self.callee
        if isinstance(callee, Function) and callee.function_type == self.function_type:
            return callee
        return None

    @property
    def target(self) -> Function | None:
        """The function behind any constant casts and aliases of the callee, or else None."""
        return function_behind(self.callee)

    @property
    def function_type(self) -> FunctionType:
        """The function type of the call itself, which may differ from the callee's."""
        return self._signature.function_type

    @property
    def arguments(self) -> tuple[Value, ...]:
        """The arguments, without the callee and bundle operands."""
        return self.instruction._operands[1 : 1 + len(self.argument_attributes)]

    @property
    def argument_attributes(self) -> tuple[Attributes, ...]:
        """The parameter attributes on the call itself, with one set for each argument."""
        return self._signature.argument_attributes

    @argument_attributes.setter
    def argument_attributes(self, attributes: Iterable[AttributesLike]) -> None:
        self.retarget(self.callee, self.arguments, tuple(attributes))

    @property
    def return_attributes(self) -> Attributes:
        """The return attributes on the call itself."""
        return self._signature.return_attributes

    @return_attributes.setter
    def return_attributes(self, attributes: AttributesLike) -> None:
        self._rewrite(self._signature._replace(return_attributes=self._as_attributes(attributes)))

    @property
    def attributes(self) -> Attributes:
        """The function attributes on the call itself, with attribute groups expanded."""
        groups = self.instruction.function.module._groups
        return groups.resolve(self._signature.attributes)

    @attributes.setter
    def attributes(self, attributes: AttributesLike) -> None:
        attributes = self._as_attributes(attributes)
        if attributes != self.attributes:
            group = self.instruction.function.module._groups.refer_to(attributes)
            self._rewrite(self._signature._replace(attributes=group))

    def has_attribute(self, name: str) -> bool:
        """Return whether the call or its `target` has the function attribute `name`."""
        callee = self.target
        return name in self.attributes or (callee is not None and name in callee.attributes)

    @property
    def calling_convention(self) -> str:
        """The calling convention, such as `spir_func`, or "" for the default."""
        return self._signature.calling_convention

    @calling_convention.setter
    def calling_convention(self, convention: str) -> None:
        self._rewrite(self._signature._replace(calling_convention=check_convention(convention)))

    @property
    def tail_marker(self) -> str:
        """The marker `tail`, `musttail` or `notail`, or "" if there is none."""
        return self.instruction._shape.tail_marker

    @tail_marker.setter
    def tail_marker(self, marker: str) -> None:
        if marker and marker not in opcodes.TAIL_MARKERS:
            raise EditError(f"{marker!r} is not a tail marker: choose from tail, musttail, notail")
        self.instruction._reshape(tail_marker=marker or "")

    @property
    def bundles(self) -> list[tuple[str, tuple[Value, ...]]]:
        """The operand bundles, as pairs of a tag and its operands."""
        start = 1 + len(self.argument_attributes)
        bundles = []
        for tag, count in self._signature.bundles:
            bundles.append((tag, tuple(self.instruction._operands[start : start + count])))
            start += count
        return bundles

    @property
    def destinations(self) -> list[Block]:
        """The normal and unwind blocks of an `invoke`, or the successors of a `callbr`."""
        bundled = sum(count for _, count in self._signature.bundles)
        rest = self.instruction._operands[1 + len(self.argument_attributes) + bundled :]
        return [operand for operand in rest if isinstance(operand, Block)]

    def retarget(
        self, callee: Value, arguments: Sequence[Value], attributes: Sequence[AttributesLike]
    ) -> None:
        """Replace the callee, the arguments and their attributes, keeping the result type."""
        function_type = self.function_type
        check_value(callee)
        if len(attributes) != len(arguments):
            raise EditError(f"{len(attributes)} sets of attributes for {len(arguments)} arguments")
        if callee is not self.callee or arguments != self.arguments:
            function_type = callee_type(callee) or function_type
        if function_type.result != self.instruction.type:
            raise EditError(f"{callee.reference} does not return {self.instruction.type}")
        check_arguments(callee, function_type, arguments)
        argument_attributes = tuple(map(self._as_attributes, attributes))
        signature = self._signature._replace(
            function_type=function_type, argument_attributes=argument_attributes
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
        """Spell the instruction again with `signature`.

        `operands` holds the new callee and arguments. If it or `destinations` is empty, the present
        ones are kept.
        """
        callee, *arguments = operands or (self.callee, *self.arguments)
        forwards_varargs = self.tail_marker == "musttail" and signature.function_type.variadic
        pieces = call_pieces(signature, callee, arguments, self.bundles, forwards_varargs)
        pieces += destination_pieces(self.instruction.opcode, destinations or self.destinations)
        self.instruction._lay_out(pieces, signature=signature)


def calls_of(function: GlobalValue) -> list[Call]:
    """Return the calls of `function`, including those through constant casts and aliases."""
    calls = []
    visited = {function}
    worklist = [function]
    while worklist:
        target = worklist.pop()
        for user in target.users:
            if (call := Call.of(user)) and strip_casts(call.callee) is target:
                calls.append(call)
            elif isinstance(user, GlobalAlias) and user.function and user not in visited:
                visited.add(user)
                worklist.append(user)
    return calls


def address_space_of(callee: Value) -> int:
    """Return the address space that `callee` points into, or 0 if it is not a pointer."""
    type_ = callee.type
    return type_.address_space if isinstance(type_, PointerType) else 0


def callee_type(callee: Value) -> FunctionType | None:
    """Return the function type of a global or typed pointer, or None if it does not have one."""
    if isinstance(callee, GlobalValue):
        return callee.value_type if isinstance(callee.value_type, FunctionType) else None
    pointee = callee.type.pointee if isinstance(callee.type, PointerType) else None
    return pointee if isinstance(pointee, FunctionType) else None


def check_arguments(callee: Value, expected: FunctionType, arguments: Sequence[Value]) -> None:
    """Raise unless the types of `arguments` match the parameters of `expected`."""
    types = tuple([check_value(argument).type for argument in arguments])
    fixed_types = types[: len(expected.parameters)] if expected.variadic else types
    if fixed_types != expected.parameters:
        raise EditError(
            f"{callee.reference} has type {expected} and cannot be called"
            f" with ({', '.join(map(str, types))})"
        )


def call_pieces(
    signature: CallSignature,
    callee: Value,
    arguments: Sequence[Value],
    bundles: Sequence[tuple[str, Sequence[Value]]] = (),
    forwards_varargs: bool = False,
) -> list[Piece]:
    """Return the pieces of a call's text, from after the opcode and flags to the bundles.

    `forwards_varargs` adds the `...` that a variadic `musttail` call ends its arguments with.
    """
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
        attribute_text = f"{attributes} " if attributes else ""
        pieces += (f"{separator}{argument.type} {attribute_text}", argument)
        separator = ", "
    if forwards_varargs:
        pieces.append(f"{separator}...")
    pieces.append(f") {signature.attributes}" if signature.attributes else ")")
    for position, (tag, operands) in enumerate(bundles):
        pieces += (", " if position else " [ ", quote(tag), "(", *typed(*operands), ")")
    return [*pieces, " ]"] if bundles else pieces


def destination_pieces(opcode: str, destinations: Sequence[Block]) -> list[Piece]:
    """Return the pieces of the `to label ...` part of an `invoke` or `callbr`."""
    if opcode == "call":
        return []
    if opcode == "invoke":
        return [" to label ", destinations[0], " unwind label ", destinations[1]]
    return [" to label ", destinations[0], " [", *typed(*destinations[1:]), "]"]

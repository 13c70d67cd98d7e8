"""Make instructions, spelled for the module that they go into."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from kernelpass.errors import EditError
from kernelpass.ir import opcodes
from kernelpass.ir.code.block import Block
from kernelpass.ir.code.call import (
    Call,
    call_pieces,
    callee_type,
    check_arguments,
)
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.globals import GlobalValue
from kernelpass.ir.code.instruction import (
    Instruction,
    Operand,
    as_value,
    spell_alignment,
)
from kernelpass.ir.code.shape import as_flags
from kernelpass.ir.code.views import Alloca, LandingPad, Phi, gep_result_type
from kernelpass.ir.constants.composites import pointer_cast, pointer_cast_opcode
from kernelpass.ir.constants.numbers import constant
from kernelpass.ir.editing.insertion import InsertionPoint
from kernelpass.ir.editing.new_calls import signature_for
from kernelpass.ir.syntax.lexer import quote
from kernelpass.ir.types import (
    I1,
    I32,
    I64,
    VOID,
    FunctionType,
    PointerType,
    StructType,
    Type,
    check_type,
    indexed_type,
)
from kernelpass.ir.values import Constant, Piece, Value, check_same_type, check_value, typed


class Builder(InsertionPoint):
    """Inserts each new instruction at one place. A Python number takes its partner's type.

    With typed pointers it adds the casts that loads, stores, GEPs and calls need.
    """

    __slots__ = ()

    def _emit(
        self,
        opcode: str,
        type_: Type,
        pieces: list[Piece],
        name: str = "",
        flags: Iterable[str] = (),
        **details: Any,
    ) -> Instruction:
        made = Instruction._make(
            self.module, opcode, type_, [" ", *pieces], flags=as_flags(flags), **details
        )
        return self.insert(made, name)

    def binary(
        self, opcode: str, left: Operand, right: Operand, name: str = "", flags: Iterable[str] = ()
    ) -> Instruction:
        """`add`, `fmul`, `shl`, `and` and their kind."""
        if opcode not in opcodes.BINARY:
            raise EditError(f"{opcode!r} is no binary opcode")
        left, right = _paired(left, right)
        return self._emit(opcode, left.type, [*typed(left), ", ", right], name, flags)

    def icmp(self, predicate: str, left: Operand, right: Operand, name: str = "") -> Instruction:
        return self._compare("icmp", [predicate], left, right, name)

    def fcmp(
        self,
        predicate: str,
        left: Operand,
        right: Operand,
        name: str = "",
        flags: Iterable[str] = (),
    ) -> Instruction:
        return self._compare("fcmp", [*as_flags(flags), predicate], left, right, name)

    def _compare(
        self, opcode: str, flags: list[str], left: Operand, right: Operand, name: str
    ) -> Instruction:
        if flags[-1] not in opcodes.PREDICATES[opcode]:
            known = ", ".join(sorted(opcodes.PREDICATES[opcode]))
            raise EditError(f"{flags[-1]!r} is no predicate of {opcode}: choose from {known}")
        left, right = _paired(left, right)
        pieces = [*typed(left), ", ", right]
        return self._emit(opcode, left.type.with_scalar(I1), pieces, name, flags)

    def fneg(self, value: Value, name: str = "", flags: Iterable[str] = ()) -> Instruction:
        return self._emit("fneg", check_value(value).type, typed(value), name, flags)

    def freeze(self, value: Value, name: str = "") -> Instruction:
        return self._emit("freeze", check_value(value).type, typed(value), name)

    def select(
        self, condition: Value, if_true: Operand, if_false: Operand, name: str = ""
    ) -> Instruction:
        if_true, if_false = _paired(if_true, if_false)
        return self._emit("select", if_true.type, typed(condition, if_true, if_false), name)

    def cast(self, opcode: str, value: Value, type_: Type, name: str = "") -> Instruction:
        """`trunc`, `zext`, `bitcast`, `inttoptr` and their kind."""
        if opcode not in opcodes.CASTS:
            raise EditError(f"{opcode!r} is no cast opcode")
        return self._emit(opcode, type_, [*typed(value), " to ", type_], name)

    def pointer_cast(self, pointer: Value, type_: Type, name: str = "") -> Value:
        """`pointer` as a `type_`, with no instruction where none is needed."""
        if check_value(pointer).type == type_:
            return pointer
        if isinstance(pointer, Constant | GlobalValue):
            return pointer_cast(pointer, type_)
        return self.cast(pointer_cast_opcode(pointer.type, type_), pointer, type_, name)

    def _pointing_to(self, pointee: Type, pointer: Value) -> Value:
        check_type(pointee, self.module)
        type_ = check_value(pointer).type
        if not isinstance(type_, PointerType):
            raise EditError(f"{pointer.reference} has type {type_} and is no pointer")
        return self.pointer_cast(pointer, type_.pointing_to(pointee)) if type_.pointee else pointer

    @staticmethod
    def _content(value: Operand, pointer: Value) -> Value:
        """A number takes the type that the global or alloca `pointer` holds."""
        if isinstance(value, int | float):
            if isinstance(pointer, GlobalValue):
                return as_value(value, pointer.value_type)
            if slot := Alloca.of(pointer):
                return as_value(value, slot.allocated_type)
        return check_value(value)  # type: ignore[type-var, return-value]

    def phi(
        self, type_: Type, incoming: Iterable[tuple[Operand, Block]] = (), name: str = ""
    ) -> Instruction:
        phi = Instruction._make(self.module, "phi", type_, ())
        Phi(phi).incoming = incoming
        return self.insert(phi, name)

    def alloca(
        self,
        type_: Type,
        name: str = "",
        *,
        count: Value | int | None = None,
        align: int | None = None,
    ) -> Instruction:
        space = self.module.data_layout.alloca_address_space
        check_type(type_, self.module)
        counted = [] if count is None else [", ", *typed(_as_index(count))]
        pieces: list[Piece] = [type_, *counted, spell_alignment(align)]
        pieces.append(f", addrspace({space})" if space else "")
        pointer = self.module.pointer_type(type_, space)
        return self._emit("alloca", pointer, pieces, name, element_type=type_, align=align)

    def load(
        self, type_: Type, pointer: Value, name: str = "", *, align: int | None = None
    ) -> Instruction:
        pieces = [type_, ", ", *typed(self._pointing_to(type_, pointer)), spell_alignment(align)]
        return self._emit("load", type_, pieces, name, align=align)

    def store(self, value: Operand, pointer: Value, *, align: int | None = None) -> Instruction:
        value = self._content(value, pointer)
        pieces = [*typed(value, self._pointing_to(value.type, pointer)), spell_alignment(align)]
        return self._emit("store", VOID, pieces, align=align)

    def gep(
        self,
        source_type: Type,
        pointer: Value,
        indices: Iterable[Value | int],
        name: str = "",
        *,
        inbounds: bool = True,
    ) -> Instruction:
        """`getelementptr`. A Python integer is an `i32` index, or if need be an `i64`."""
        values = list(map(_as_index, indices))
        if isinstance(check_value(pointer).type, PointerType):
            pointer = self._pointing_to(source_type, pointer)
        type_ = gep_result_type(source_type, pointer, values)
        pieces = [source_type, ", ", *typed(pointer, *values)]
        flags = ["inbounds"] * inbounds
        return self._emit("getelementptr", type_, pieces, name, flags, element_type=source_type)

    def atomic_load(
        self, type_: Type, pointer: Value, ordering: str, *, scope: str = "", align: int
    ) -> Instruction:
        """Emit a `load atomic`, for which LLVM requires an alignment."""
        operand = typed(self._pointing_to(type_, pointer))
        pieces = [type_, ", ", *operand, _ordered(ordering, scope), spell_alignment(align)]
        return self._emit("load", type_, pieces, flags=["atomic"], align=align)

    def atomic_store(
        self, value: Value, pointer: Value, ordering: str, *, scope: str = "", align: int
    ) -> Instruction:
        """Emit a `store atomic`, for which LLVM requires an alignment."""
        operands = typed(value, self._pointing_to(value.type, pointer))
        pieces = [*operands, _ordered(ordering, scope), spell_alignment(align)]
        return self._emit("store", VOID, pieces, flags=["atomic"], align=align)

    def atomic_rmw(
        self,
        operation: str,
        pointer: Value,
        value: Operand,
        ordering: str,
        name: str = "",
        *,
        scope: str = "",
        align: int | None = None,
    ) -> Instruction:
        value = self._content(value, pointer)
        operands = typed(self._pointing_to(value.type, pointer), value)
        pieces = [*operands, _ordered(ordering, scope), spell_alignment(align)]
        return self._emit("atomicrmw", value.type, pieces, name, [operation], align=align)

    def cmpxchg(
        self,
        pointer: Value,
        expected: Operand,
        new: Operand,
        success: str,
        failure: str,
        name: str = "",
        *,
        scope: str = "",
        align: int | None = None,
    ) -> Instruction:
        if not isinstance(expected, Value):
            new = self._content(new, pointer)
        expected, new = _paired(expected, new)
        operands = typed(self._pointing_to(new.type, pointer), expected, new)
        pieces = [*operands, _ordered(success, scope), _ordered(failure), spell_alignment(align)]
        return self._emit("cmpxchg", StructType([new.type, I1]), pieces, name, align=align)

    def fence(self, ordering: str) -> Instruction:
        return self.insert(Instruction._make(self.module, "fence", VOID, [_ordered(ordering)]))

    def va_arg(self, arguments: Value, type_: Type, name: str = "") -> Instruction:
        return self._emit("va_arg", type_, [*typed(arguments), ", ", type_], name)

    def extract_element(self, vector: Value, index: Value | int, name: str = "") -> Instruction:
        pieces = typed(vector, as_value(index, I32))
        return self._emit("extractelement", vector.type.scalar, pieces, name)

    def insert_element(
        self, vector: Value, element: Operand, index: Value | int, name: str = ""
    ) -> Instruction:
        pieces = typed(
            vector, as_value(element, check_value(vector).type.scalar), as_value(index, I32)
        )
        return self._emit("insertelement", vector.type, pieces, name)

    def shuffle_vector(self, left: Value, right: Value, mask: Value, name: str = "") -> Instruction:
        pieces = typed(left, right, mask)
        return self._emit("shufflevector", mask.type.with_scalar(left.type.scalar), pieces, name)

    def extract_value(
        self, aggregate: Value, indices: Sequence[int], name: str = ""
    ) -> Instruction:
        type_ = _member_type(aggregate, indices)
        return self._aggregate_access("extractvalue", type_, [aggregate], indices, name)

    def insert_value(
        self, aggregate: Value, member: Operand, indices: Sequence[int], name: str = ""
    ) -> Instruction:
        operands = [aggregate, as_value(member, _member_type(aggregate, indices))]
        return self._aggregate_access("insertvalue", aggregate.type, operands, indices, name)

    def _aggregate_access(
        self, opcode: str, type_: Type, operands: list[Value], indices: Sequence[int], name: str
    ) -> Instruction:
        pieces = [*typed(*operands), *(f", {index:d}" for index in indices)]
        return self._emit(opcode, type_, pieces, name, indices=tuple(indices))

    def call(
        self,
        callee: Value,
        arguments: Sequence[Operand] = (),
        name: str = "",
        *,
        function_type: FunctionType | None = None,
    ) -> Instruction:
        """Call with the callee's convention and ABI attributes.

        `function_type` is needed for an opaque pointer, or to call with another type.
        """
        function_type = function_type or callee_type(check_value(callee))
        if function_type is None:
            raise EditError(f"a call of {callee.reference} needs its function_type")
        values = [
            self._as_argument(argument, function_type, index)
            for index, argument in enumerate(arguments)
        ]
        check_arguments(callee, function_type, values)
        signature = signature_for(self.module, callee, function_type, len(values))
        pieces = call_pieces(signature, self._pointing_to(function_type, callee), values)
        check_type(function_type, self.module)
        call = Instruction._make(
            self.module, "call", function_type.result, pieces, signature=signature
        )
        scope = None if self.debug_location else self.function.metadata.get("dbg")
        if scope and isinstance(callee, Function) and "dbg" in callee.metadata:
            # LLVM insists on a location for such a call, and line 0 says that it has none.
            call.metadata["dbg"] = self.module.metadata.node("DILocation", line=0, scope=scope)
        return self.insert(call, name)

    def _as_argument(self, argument: Operand, function_type: FunctionType, index: int) -> Value:
        if index >= len(function_type.parameters):
            return as_value(argument, I32)
        expected = function_type.parameters[index]
        value = as_value(argument, expected)
        if isinstance(expected, PointerType) and isinstance(value.type, PointerType):
            return self.pointer_cast(value, expected)
        return value

    def invoke(
        self,
        callee: Value,
        arguments: Sequence[Operand],
        normal: Block,
        unwind: Block,
        name: str = "",
    ) -> Instruction:
        normal, unwind = _as_block(normal), _as_block(unwind)
        instruction = self.call(callee, arguments, name)
        Call(instruction).make_invoke(normal, unwind)
        return instruction

    def landing_pad(
        self, type_: Type, clauses: Iterable[tuple[str, Value]], cleanup: bool, name: str = ""
    ) -> Instruction:
        instruction = Instruction._make(self.module, "landingpad", type_, ())
        LandingPad(instruction).set_clauses(clauses, cleanup)
        return self.insert(instruction, name)

    def resume(self, exception: Value) -> Instruction:
        return self._emit("resume", VOID, typed(exception))

    def branch(self, target: Block) -> Instruction:
        return self._emit("br", VOID, typed(_as_block(target)))

    def branch_if(self, condition: Value, if_true: Block, if_false: Block) -> Instruction:
        if check_value(condition).type != I1:
            raise EditError(
                f"a branch needs an i1, and {condition.reference} has type {condition.type}"
            )
        return self._emit("br", VOID, typed(condition, _as_block(if_true), _as_block(if_false)))

    def switch(
        self, value: Value, default: Block, cases: Iterable[tuple[Value | int, Block]]
    ) -> Instruction:
        pieces = [*typed(value, _as_block(default)), " ["]
        for case, target in cases:
            pieces += (" ", *typed(as_value(case, value.type), _as_block(target)))
        return self._emit("switch", VOID, [*pieces, " ]"])

    def ret(self, value: Operand | None = None) -> Instruction:
        if value is None:
            return self._emit("ret", VOID, ["void"])
        return self._emit("ret", VOID, typed(as_value(value, self.function.return_type)))

    def unreachable(self) -> Instruction:
        return self.insert(Instruction._make(self.module, "unreachable", VOID, ()))


def _paired(left: Operand, right: Operand) -> tuple[Value, Value]:
    known = left if isinstance(left, Value) else right
    if not isinstance(known, Value):
        raise EditError(f"neither {left} nor {right} has a type: use constant(type, number)")
    first, second = as_value(left, known.type), as_value(right, known.type)
    check_same_type(first, second)
    return first, second


def _as_index(index: Value | int) -> Value:
    """An index is signed, so a large one must not wrap as `constant` would let it."""
    if isinstance(index, Value):
        return index
    if not (hasattr(index, "__index__") and -(1 << 63) <= index < 1 << 63):
        raise EditError(f"{index!r} cannot be an index")
    return constant(I32 if -(1 << 31) <= index < 1 << 31 else I64, index)


def _as_block(block: Block) -> Block:
    if not isinstance(block, Block):
        raise EditError(f"expected a block, not {block!r}")
    return block


def _member_type(aggregate: Value, indices: Sequence[int]) -> Type:
    if not (
        isinstance(indices, Sequence) and indices and all(isinstance(each, int) for each in indices)
    ):
        raise EditError(f"expected a list of indices, not {indices!r}")
    return indexed_type(check_value(aggregate).type, indices)


def _ordered(ordering: str, scope: str = "") -> str:
    if ordering not in opcodes.ORDERINGS:
        raise EditError(f"{ordering!r} is no atomic ordering")
    return f" syncscope({quote(scope)}) {ordering}" if scope else f" {ordering}"

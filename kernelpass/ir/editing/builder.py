"""Create instructions in the syntax of the module that they are inserted into."""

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
    """Creates instructions and inserts them at one position, like LLVM's `IRBuilder`.

    A Python number may be passed as an operand where the other operands determine its type.
    `name` names the result. With typed pointers, the builder adds the pointer casts that loads,
    stores, GEPs and calls need.
    """

    __slots__ = ()

    def _emit(
        self,
        opcode: str,
        type_: Type,
        pieces: list[Piece],
        name: str = "",
        flags: Iterable[str] = (),
        **shape_fields: Any,
    ) -> Instruction:
        """Create and insert an instruction. `pieces` is what follows the opcode and flags."""
        instruction = Instruction._make(
            self.module, opcode, type_, [" ", *pieces], flags=as_flags(flags), **shape_fields
        )
        return self.insert(instruction, name)

    def binary(
        self, opcode: str, left: Operand, right: Operand, name: str = "", flags: Iterable[str] = ()
    ) -> Instruction:
        """Insert a binary operation such as `add` or `fmul`, with flags such as `nsw`."""
        if opcode not in opcodes.BINARY:
            raise EditError(f"{opcode!r} is not a binary opcode")
        left, right = _same_type_values(left, right)
        return self._emit(opcode, left.type, [*typed(left), ", ", right], name, flags)

    def icmp(self, predicate: str, left: Operand, right: Operand, name: str = "") -> Instruction:
        """Insert an integer or pointer comparison, with a predicate such as `eq` or `slt`."""
        return self._compare("icmp", [predicate], left, right, name)

    def fcmp(
        self,
        predicate: str,
        left: Operand,
        right: Operand,
        name: str = "",
        flags: Iterable[str] = (),
    ) -> Instruction:
        """Insert a floating-point comparison, with a predicate such as `oeq` or `ult`."""
        return self._compare("fcmp", [*as_flags(flags), predicate], left, right, name)

    def _compare(
        self, opcode: str, flags: list[str], left: Operand, right: Operand, name: str
    ) -> Instruction:
        predicate = flags[-1]
        if predicate not in opcodes.PREDICATES[opcode]:
            choices = ", ".join(sorted(opcodes.PREDICATES[opcode]))
            raise EditError(f"{predicate!r} is not a predicate of {opcode}: choose from {choices}")
        left, right = _same_type_values(left, right)
        pieces = [*typed(left), ", ", right]
        return self._emit(opcode, left.type.with_scalar(I1), pieces, name, flags)

    def fneg(self, value: Value, name: str = "", flags: Iterable[str] = ()) -> Instruction:
        """Insert a floating-point negation."""
        return self._emit("fneg", check_value(value).type, typed(value), name, flags)

    def freeze(self, value: Value, name: str = "") -> Instruction:
        """Insert a `freeze`, which turns undef or poison into an arbitrary fixed value."""
        return self._emit("freeze", check_value(value).type, typed(value), name)

    def select(
        self, condition: Value, if_true: Operand, if_false: Operand, name: str = ""
    ) -> Instruction:
        """Insert a `select` between two values of the same type."""
        if_true, if_false = _same_type_values(if_true, if_false)
        return self._emit("select", if_true.type, typed(condition, if_true, if_false), name)

    def cast(self, opcode: str, value: Value, type_: Type, name: str = "") -> Instruction:
        """Insert a cast such as `trunc`, `zext`, `bitcast` or `inttoptr`."""
        if opcode not in opcodes.CASTS:
            raise EditError(f"{opcode!r} is not a cast opcode")
        return self._emit(opcode, type_, [*typed(value), " to ", type_], name)

    def pointer_cast(self, pointer: Value, type_: Type, name: str = "") -> Value:
        """Return `pointer` cast to `type_`.

        No instruction is inserted if the type already matches or if `pointer` is a constant.
        """
        if check_value(pointer).type == type_:
            return pointer
        if isinstance(pointer, Constant | GlobalValue):
            return pointer_cast(pointer, type_)
        return self.cast(pointer_cast_opcode(pointer.type, type_), pointer, type_, name)

    def _as_pointer_to(self, pointee: Type, pointer: Value) -> Value:
        """Cast a typed pointer so that it points to `pointee`. Leave an opaque pointer alone."""
        check_type(pointee, self.module)
        type_ = check_value(pointer).type
        if not isinstance(type_, PointerType):
            raise EditError(f"{pointer.reference} has type {type_} and is not a pointer")
        return self.pointer_cast(pointer, type_.pointing_to(pointee)) if type_.pointee else pointer

    @staticmethod
    def _as_stored_value(value: Operand, pointer: Value) -> Value:
        """Convert a Python number to the type that the global or alloca `pointer` holds."""
        if isinstance(value, int | float):
            if isinstance(pointer, GlobalValue):
                return as_value(value, pointer.value_type)
            if slot := Alloca.of(pointer):
                return as_value(value, slot.allocated_type)
        return check_value(value)  # type: ignore[type-var, return-value]

    def phi(
        self, type_: Type, incoming: Iterable[tuple[Operand, Block]] = (), name: str = ""
    ) -> Instruction:
        """Insert a `phi` with the given pairs of value and predecessor block."""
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
        """Insert an `alloca` of `count` elements, in the data layout's alloca address space."""
        space = self.module.data_layout.alloca_address_space
        check_type(type_, self.module)
        pieces: list[Piece] = [type_]
        if count is not None:
            pieces += (", ", *typed(_as_index(count)))
        pieces.append(spell_alignment(align))
        if space:
            pieces.append(f", addrspace({space})")
        pointer = self.module.pointer_type(type_, space)
        return self._emit("alloca", pointer, pieces, name, element_type=type_, align=align)

    def load(
        self, type_: Type, pointer: Value, name: str = "", *, align: int | None = None
    ) -> Instruction:
        """Insert a `load` of a `type_` from `pointer`."""
        pieces = [type_, ", ", *typed(self._as_pointer_to(type_, pointer)), spell_alignment(align)]
        return self._emit("load", type_, pieces, name, align=align)

    def store(self, value: Operand, pointer: Value, *, align: int | None = None) -> Instruction:
        """Insert a `store`. `value` may be a Python number if `pointer` is a global or alloca."""
        value = self._as_stored_value(value, pointer)
        pieces = [*typed(value, self._as_pointer_to(value.type, pointer)), spell_alignment(align)]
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
        """Insert a `getelementptr inbounds`, or a plain one with `inbounds=False`.

        An `inbounds` result is poison if it lies outside the object that `pointer` points into.
        A Python index is an `i32`, or an `i64` if it is too large.
        """
        values = list(map(_as_index, indices))
        if isinstance(check_value(pointer).type, PointerType):
            pointer = self._as_pointer_to(source_type, pointer)
        type_ = gep_result_type(source_type, pointer, values)
        pieces = [source_type, ", ", *typed(pointer, *values)]
        flags = ["inbounds"] if inbounds else []
        return self._emit("getelementptr", type_, pieces, name, flags, element_type=source_type)

    def atomic_load(
        self, type_: Type, pointer: Value, ordering: str, *, scope: str = "", align: int
    ) -> Instruction:
        """Insert a `load atomic`, for which LLVM requires an alignment."""
        operand = typed(self._as_pointer_to(type_, pointer))
        pieces = [type_, ", ", *operand, _spell_ordering(ordering, scope), spell_alignment(align)]
        return self._emit("load", type_, pieces, flags=["atomic"], align=align)

    def atomic_store(
        self, value: Value, pointer: Value, ordering: str, *, scope: str = "", align: int
    ) -> Instruction:
        """Insert a `store atomic`, for which LLVM requires an alignment."""
        operands = typed(value, self._as_pointer_to(value.type, pointer))
        pieces = [*operands, _spell_ordering(ordering, scope), spell_alignment(align)]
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
        """Insert an `atomicrmw` with an operation such as `add`. `scope` is its `syncscope`."""
        value = self._as_stored_value(value, pointer)
        operands = typed(self._as_pointer_to(value.type, pointer), value)
        pieces = [*operands, _spell_ordering(ordering, scope), spell_alignment(align)]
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
        """Insert a `cmpxchg`, whose result is a struct of the old value and a success flag.

        `success` and `failure` are atomic orderings, and `scope` is the `syncscope`.
        """
        if not isinstance(expected, Value):
            new = self._as_stored_value(new, pointer)
        expected, new = _same_type_values(expected, new)
        operands = typed(self._as_pointer_to(new.type, pointer), expected, new)
        pieces = [
            *operands,
            _spell_ordering(success, scope),
            _spell_ordering(failure),
            spell_alignment(align),
        ]
        return self._emit("cmpxchg", StructType([new.type, I1]), pieces, name, align=align)

    def fence(self, ordering: str) -> Instruction:
        """Insert a `fence` with an ordering such as `acquire` or `seq_cst`."""
        return self.insert(
            Instruction._make(self.module, "fence", VOID, [_spell_ordering(ordering)])
        )

    def va_arg(self, arguments: Value, type_: Type, name: str = "") -> Instruction:
        """Insert a `va_arg` that reads a `type_` from the `va_list` that `arguments` points to."""
        return self._emit("va_arg", type_, [*typed(arguments), ", ", type_], name)

    def extract_element(self, vector: Value, index: Value | int, name: str = "") -> Instruction:
        """Insert an `extractelement` that reads lane `index` of `vector`."""
        pieces = typed(vector, as_value(index, I32))
        return self._emit("extractelement", vector.type.scalar, pieces, name)

    def insert_element(
        self, vector: Value, element: Operand, index: Value | int, name: str = ""
    ) -> Instruction:
        """Insert an `insertelement` that yields `vector` with `element` in lane `index`."""
        pieces = typed(
            vector, as_value(element, check_value(vector).type.scalar), as_value(index, I32)
        )
        return self._emit("insertelement", vector.type, pieces, name)

    def shuffle_vector(self, left: Value, right: Value, mask: Value, name: str = "") -> Instruction:
        """Insert a `shufflevector`, whose `mask` is a constant vector of `i32`."""
        pieces = typed(left, right, mask)
        return self._emit("shufflevector", mask.type.with_scalar(left.type.scalar), pieces, name)

    def extract_value(
        self, aggregate: Value, indices: Sequence[int], name: str = ""
    ) -> Instruction:
        """Insert an `extractvalue` that reads the member of a struct or array at `indices`."""
        type_ = _member_type(aggregate, indices)
        return self._aggregate_access("extractvalue", type_, [aggregate], indices, name)

    def insert_value(
        self, aggregate: Value, member: Operand, indices: Sequence[int], name: str = ""
    ) -> Instruction:
        """Insert an `insertvalue` that yields `aggregate` with `member` at `indices`."""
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
        """Insert a `call` that has the callee's calling convention and ABI attributes.

        Pass `function_type` to call through an opaque pointer, or to call with another type.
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
        pieces = call_pieces(signature, self._as_pointer_to(function_type, callee), values)
        check_type(function_type, self.module)
        call = Instruction._make(
            self.module, "call", function_type.result, pieces, signature=signature
        )
        scope = None if self.debug_location else self.function.metadata.get("dbg")
        if scope and isinstance(callee, Function) and "dbg" in callee.metadata:
            # The verifier requires a location on a call between functions that have debug info.
            # Line 0 means that the call has no source line.
            call.metadata["dbg"] = self.module.metadata.node("DILocation", line=0, scope=scope)
        return self.insert(call, name)

    def _as_argument(self, argument: Operand, function_type: FunctionType, index: int) -> Value:
        """Convert a Python number or a pointer to the type of parameter `index`."""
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
        """Insert an `invoke` that continues at `normal`, or at `unwind` after an exception."""
        normal = _as_block(normal)
        unwind = _as_block(unwind)
        instruction = self.call(callee, arguments, name)
        Call(instruction).make_invoke(normal, unwind)
        return instruction

    def landing_pad(
        self, type_: Type, clauses: Iterable[tuple[str, Value]], cleanup: bool, name: str = ""
    ) -> Instruction:
        """Insert a `landingpad`. A clause is a pair of `"catch"` or `"filter"` and a constant."""
        instruction = Instruction._make(self.module, "landingpad", type_, ())
        LandingPad(instruction).set_clauses(clauses, cleanup)
        return self.insert(instruction, name)

    def resume(self, exception: Value) -> Instruction:
        """Insert a `resume`, which continues to propagate `exception`."""
        return self._emit("resume", VOID, typed(exception))

    def branch(self, target: Block) -> Instruction:
        """Insert an unconditional branch."""
        return self._emit("br", VOID, typed(_as_block(target)))

    def branch_if(self, condition: Value, if_true: Block, if_false: Block) -> Instruction:
        """Insert a conditional branch on an `i1`."""
        if check_value(condition).type != I1:
            raise EditError(
                f"a branch needs an i1, and {condition.reference} has type {condition.type}"
            )
        return self._emit("br", VOID, typed(condition, _as_block(if_true), _as_block(if_false)))

    def if_then(self, condition: Value, name: str = "") -> Builder:
        """Split the block here, and return a builder for a new block that runs if `condition`.

        The new block is called `name`. This builder goes on where the two paths join, at the same
        position. Static allocas stay in the entry block.
        """
        if check_value(condition).type != I1:
            raise EditError(
                f"a branch needs an i1, and {condition.reference} has type {condition.type}"
            )
        head = self.position.block if self.position else self.block
        if self.position:
            join = head.split(self._keep_static_allocas(self.position))
            assert head.terminator
            head.terminator.erase()
            self.position = join.first
        elif head.terminator:
            raise EditError(f"nothing can follow the terminator '{head.terminator}'")
        else:
            join = head.function.add_block(before=head.next)
        self.block = join
        then_block = head.function.add_block(name, before=join)
        builder = Builder.at_end(head)
        builder.debug_location = self.debug_location
        builder.branch_if(condition, then_block, join)
        builder.move_to_end(then_block)
        return Builder.before(builder.branch(join))

    @staticmethod
    def _keep_static_allocas(position: Instruction) -> Instruction:
        """Move the static allocas from `position` on in front of the first other statement.

        Return that statement.
        """
        if position.block is not position.function.entry:
            return position
        first = None
        statement: Instruction | None = position
        while statement:
            following = statement.next
            alloca = Alloca.of(statement)
            if not (alloca and alloca.is_static):
                first = first or statement
            elif first:
                statement.move_before(first)
            statement = following
        return first or position

    def switch(
        self, value: Value, default: Block, cases: Iterable[tuple[Value | int, Block]]
    ) -> Instruction:
        """Insert a `switch`. A case is a pair of a constant and its destination."""
        pieces = [*typed(value, _as_block(default)), " ["]
        for case, target in cases:
            pieces += (" ", *typed(as_value(case, value.type), _as_block(target)))
        return self._emit("switch", VOID, [*pieces, " ]"])

    def ret(self, value: Operand | None = None) -> Instruction:
        """Insert a `ret` of `value`, or `ret void` if there is none."""
        if value is None:
            return self._emit("ret", VOID, ["void"])
        return self._emit("ret", VOID, typed(as_value(value, self.function.return_type)))

    def unreachable(self) -> Instruction:
        """Insert an `unreachable`."""
        return self.insert(Instruction._make(self.module, "unreachable", VOID, ()))


def _same_type_values(left: Operand, right: Operand) -> tuple[Value, Value]:
    """Return both operands as values of one type. A Python number takes the other's type."""
    typed_operand = left if isinstance(left, Value) else right
    if not isinstance(typed_operand, Value):
        raise EditError(f"neither {left} nor {right} has a type: use constant(type, number)")
    left_value = as_value(left, typed_operand.type)
    right_value = as_value(right, typed_operand.type)
    check_same_type(left_value, right_value)
    return left_value, right_value


def _as_index(index: Value | int) -> Value:
    """Convert a Python integer to an `i32` or `i64` that holds it as a signed number."""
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
        isinstance(indices, Sequence)
        and indices
        and all(isinstance(index, int) for index in indices)
    ):
        raise EditError(f"expected a list of indices, not {indices!r}")
    return indexed_type(check_value(aggregate).type, indices)


def _spell_ordering(ordering: str, scope: str = "") -> str:
    if ordering not in opcodes.ORDERINGS:
        raise EditError(f"{ordering!r} is not an atomic ordering")
    return f" syncscope({quote(scope)}) {ordering}" if scope else f" {ordering}"

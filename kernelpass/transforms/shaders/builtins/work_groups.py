"""Lower the work-group functions to barriers and a small array in local memory.

They need no optional feature, and work for any local size. Each ends with a barrier, after which
the next one may use the array.

A scan divides the work-group into at most 64 segments of consecutive work-items, with one element
of the array for each:

    for turn in 0 .. segment_length:     // All segments are scanned at once.
        if (position == turn) totals[segment] = totals[segment] + value
        barrier
    for step in 1, 2, 4 .. segments:     // This is Sklansky's scan of the totals, in place.
        if (id & step) totals[id] = totals[(id & -step) - 1] + totals[id]
        barrier

A work-item then combines what it found in its turn with the total of the segments before its own.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from math import inf

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import LOCAL_SPACE
from kernelpass.analysis.opencl.memory_model import GroupOperation, Scope, Semantics
from kernelpass.transforms.legalizing.emitting import Emitter, number
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.builtins import sub_groups
from kernelpass.transforms.shaders.builtins.barriers import work_group_barrier
from kernelpass.transforms.shaders.builtins.call import Call, Table
from kernelpass.transforms.shaders.builtins.group_calls import (
    ARITHMETIC,
    BITWISE,
    SCANS,
    Scan,
    execution_scope,
    from_boolean,
    is_spirv,
    scan_of,
    to_boolean,
)
from kernelpass.transforms.shaders.builtins.work_items import (
    divide_rounding_up,
    local_linear_id,
    local_linear_size,
    local_sizes,
)

RULES = Table()

_MAX_SEGMENTS = 64
# This maps each operator to an opcode or an intrinsic, and to its identity.
_OPERATORS: dict[str, tuple[str, float]] = {
    "IAdd": ("add", 0),
    "IMul": ("mul", 1),
    "UMin": ("llvm.umin", -1),
    "UMax": ("llvm.umax", 0),
    "SMin": ("llvm.smin", inf),
    "SMax": ("llvm.smax", -inf),
    "FAdd": ("fadd", 0),
    "FMul": ("fmul", 1),
    "FMin": ("llvm.minnum", inf),
    "FMax": ("llvm.maxnum", -inf),
    "BitwiseAnd": ("and", -1),
    "BitwiseOr": ("or", 0),
    "BitwiseXor": ("xor", 0),
    "LogicalAnd": ("and", -1),
    "LogicalOr": ("or", 0),
    "LogicalXor": ("xor", 0),
}


def _is_for_sub_group(call: Call) -> bool:
    return is_spirv(call) and execution_scope(call) is Scope.SUBGROUP


@RULES.rule("work_group_{all,any}", "int(int)")
@RULES.rule(
    "__spirv_Group{All,Any}",
    "bool(int, bool)",
    "bool(int, integer)",
    "integer(int, bool)",
    "integer(int, integer)",
)
def _vote(call: Call) -> ir.Value | None:
    if _is_for_sub_group(call):
        return sub_groups.vote(call)
    emit, operator = call.writer, "LogicalAnd" if "all" in call.name.lower() else "LogicalOr"
    scan = Scan(operator, GroupOperation.REDUCE, to_boolean(emit, call.arguments[-1]))
    return from_boolean(emit, _emit_scan(emit, scan), call.result_type)


@RULES.rule(f"work_group_{SCANS}_{ARITHMETIC}", "gentype(gentype)")
@RULES.rule(f"work_group_{SCANS}_{BITWISE}", "genint(genint)")
@RULES.rule(
    "__spirv_Group{IAdd,UMin,SMin,UMax,SMax,IMulKHR} __spirv_GroupBitwise{And,Or,Xor}KHR",
    "genint(int, int, genint)",
)
@RULES.rule("__spirv_Group{FAdd,FMin,FMax,FMulKHR}", "genfloat(int, int, genfloat)")
@RULES.rule("__spirv_GroupLogical{And,Or,Xor}KHR", "bool(int, int, bool)")
def _scan(call: Call) -> ir.Value | None:
    if _is_for_sub_group(call):
        return sub_groups.scan(call)
    return from_boolean(call.writer, _emit_scan(call.writer, scan_of(call)), call.result_type)


@RULES.rule(
    "work_group_broadcast",
    "gentype(gentype, size_t)",
    "gentype(gentype, size_t, size_t)",
    "gentype(gentype, size_t, size_t, size_t)",
)
def _broadcast(call: Call) -> ir.Value:
    value, *local_id = call.arguments
    return _emit_broadcast(call.writer, value, local_id)


@RULES.rule(
    "__spirv_GroupBroadcast", "gentype(int, gentype, integers)", "bool(int, bool, integers)"
)
def _spirv_broadcast(call: Call) -> ir.Value | None:
    if _is_for_sub_group(call):
        return sub_groups.broadcast(call)
    _, value, local_id = call.arguments
    coordinates = _lanes_of(call.writer, local_id)
    if len(coordinates) > 3:
        raise call.wrong_types()
    return _emit_broadcast(call.writer, value, coordinates)


def _lanes_of(emit: Emitter, value: ir.Value) -> list[ir.Value]:
    return emit.lanes(value) if isinstance(value.type, ir.VectorType) else [value]


def _from_lanes(emit: Emitter, type_: ir.Type, lanes: list[ir.Value]) -> ir.Value:
    return emit.assemble(type_, lanes) if isinstance(type_, ir.VectorType) else lanes[0]


def _emit_broadcast(emit: Emitter, value: ir.Value, local_id: list[ir.Value]) -> ir.Value:
    source: ir.Value = ir.constant(ir.I32, 0)
    for coordinate, size in reversed(list(zip(local_id, local_sizes(emit), strict=False))):
        source = emit.op("add", emit.op("mul", source, size), emit.resize(coordinate, 32))
    results: list[ir.Value] = [
        emit.call_helper("work_group_broadcast", lane.type, [lane, source], _write_broadcast)
        for lane in _lanes_of(emit, value)
    ]
    return _from_lanes(emit, value.type, results)


def _emit_scan(emit: Emitter, scan: Scan) -> ir.Value:
    name = f"work_group_{scan.operation.name.lower()}.{scan.operator}"
    write_body = partial(_write_scan, scan.operator, scan.operation)
    results: list[ir.Value] = [
        emit.call_helper(name, lane.type, [lane], write_body)
        for lane in _lanes_of(emit, scan.value)
    ]
    return _from_lanes(emit, scan.value.type, results)


def _write_broadcast(emit: Emitter, value: ir.Value, source: ir.Value) -> None:
    scratch, first = _Scratch(emit, value.type), ir.constant(ir.I32, 0)
    with _only_if(emit, emit.icmp("eq", local_linear_id(emit), source)):
        scratch.store(first, value)
    _barrier(emit)
    result = scratch.load(first)
    _barrier(emit)
    emit.ret(result)


def _write_scan(operator: str, operation: GroupOperation, emit: Emitter, value: ir.Value) -> None:
    totals, combine = _Scratch(emit, value.type), partial(_combine, emit, operator)
    own, size = local_linear_id(emit), local_linear_size(emit)
    length = divide_rounding_up(emit, size, _MAX_SEGMENTS)
    segments = divide_rounding_up(emit, size, length)
    segment, position = emit.op("udiv", own, length), emit.op("urem", own, length)
    starts_segment = emit.icmp("eq", position, 0)

    # This variable gets the total of the work-items that precede this one in its segment.
    preceding = emit.alloca(value.type, "preceding")
    emit.store(_identity(operator, value.type), preceding)
    with _only_if(emit, starts_segment):
        totals.store(segment, value)
    _barrier(emit)
    with _loop_from_one(emit, length, "add") as turn:
        with _only_if(emit, emit.icmp("eq", position, turn)):
            total = totals.load(segment)
            emit.store(total, preceding)
            totals.store(segment, combine(total, value))
        _barrier(emit)

    with _loop_from_one(emit, segments, "shl") as step:
        is_in_upper_half = emit.icmp("ne", emit.op("and", own, step), 0)
        with _only_if(emit, emit.op("and", is_in_upper_half, emit.icmp("ult", own, segments))):
            upper_half = emit.op("and", own, emit.op("sub", 0, step))
            lower_total = totals.load(emit.op("sub", upper_half, 1))
            totals.store(own, combine(lower_total, totals.load(own)))
        _barrier(emit)

    if operation is GroupOperation.REDUCE:
        result = totals.load(emit.op("sub", segments, 1))
    else:
        # The identity is never an operand, since it would turn -0.0 into 0.0, and NaN into inf.
        result = emit.load(value.type, preceding)
        is_empty: ir.Value = starts_segment
        if operation is GroupOperation.INCLUSIVE_SCAN:
            result = emit.select(starts_segment, value, combine(result, value))
            is_empty = ir.constant(ir.I1, 0)
        is_first = emit.icmp("eq", segment, 0)
        earlier = totals.load(emit.select(is_first, segment, emit.op("sub", segment, 1)))
        result = emit.select(
            is_first, result, emit.select(is_empty, earlier, combine(earlier, result))
        )
    _barrier(emit)
    emit.ret(result)


def _combine(emit: Emitter, operator: str, left: ir.Value, right: ir.Value) -> ir.Value:
    name, _ = _OPERATORS[operator]
    if name.startswith("llvm."):
        return emit.intrinsic(name, left, right)
    return emit.binary(name, left, right)


def _identity(operator: str, type_: ir.Type) -> ir.Value:
    _, identity = _OPERATORS[operator]
    if not isinstance(type_, ir.IntType):
        return ir.constant(type_, identity)
    highest = (1 << type_.bits - 1) - 1
    return number(type_, int({inf: highest, -inf: -highest - 1}.get(identity, identity)))


def _barrier(emit: Emitter) -> None:
    work_group_barrier(emit, Semantics.WORKGROUP_MEMORY)


@contextmanager
def _only_if(emit: Emitter, condition: ir.Value) -> Iterator[None]:
    """Have what is emitted inside the `with` statement run only if the condition holds."""
    taken, join = map(emit.function.add_block, ("taken", "join"))
    emit.branch_if(condition, taken, join)
    emit.move_to_end(taken)
    yield
    emit.branch(join)
    emit.move_to_end(join)


@contextmanager
def _loop_from_one(emit: Emitter, end: ir.Value, opcode: str) -> Iterator[ir.Value]:
    """Repeat what is emitted inside while a counter is below `end`. `opcode` with 1 steps it."""
    preheader = emit.block
    header, body, done = map(emit.function.add_block, ("header", "body", "done"))
    emit.branch(header)
    emit.move_to_end(header)
    counter = emit.phi(ir.I32, [(1, preheader)])
    emit.branch_if(emit.icmp("ult", counter, end), body, done)
    emit.move_to_end(body)
    yield counter
    ir.Phi(counter).add_incoming(emit.op(opcode, counter, 1), emit.block)
    emit.branch(header)
    emit.move_to_end(done)


class _Scratch:
    """An array in local memory. All types of up to 32 bits share one, and wider types another."""

    def __init__(self, emit: Emitter, type_: ir.Type) -> None:
        assert isinstance(type_, ir.IntType | ir.FloatType)
        if type_.bits > 64:
            raise RefusalError(f"there are no work-group functions of {type_}")
        self._emit, self._type, self._bits = emit, type_, type_.bits
        self._word = ir.I64 if type_.bits > 32 else ir.I32
        # The input cannot have this name, since the prefix is reserved.
        name = f"spirv.scratch.{self._word}"
        self._array = emit.module.get(name) or emit.module.add_global_variable(
            name,
            ir.undef(ir.ArrayType(self._word, _MAX_SEGMENTS)),
            linkage="internal",
            address_space=LOCAL_SPACE,
            align=self._word.bits // 8,
        )

    def load(self, index: ir.Value) -> ir.Value:
        emit = self._emit
        word = emit.load(self._word, self._element(index), align=self._array.align)
        return emit.bitcast(emit.resize(word, self._bits), self._type)

    def store(self, index: ir.Value, value: ir.Value) -> None:
        emit = self._emit
        word = emit.resize(emit.bitcast(value, ir.IntType(self._bits)), self._word.bits)
        emit.store(word, self._element(index), align=self._array.align)

    def _element(self, index: ir.Value) -> ir.Value:
        return self._emit.gep(self._array.value_type, self._array, [0, index])

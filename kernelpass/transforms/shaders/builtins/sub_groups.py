"""Lower the sub-group functions to the `OpGroupNonUniform*` instructions.

Those act on the work-items that reach them together. So they also serve the functions that the
whole sub-group must reach, given that the shader reconverges maximally.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.opencl.memory_model import GroupOperation, Scope
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.builtins.call import Call, Table
from kernelpass.transforms.shaders.builtins.group_calls import (
    ARITHMETIC,
    BITWISE,
    SCANS,
    execution_scope,
    from_boolean,
    group_operation,
    instruction_name,
    is_spirv,
    scan_of,
    to_boolean,
)
from kernelpass.transforms.shaders.builtins.work_items import max_sub_group_size, sub_group_local_id
from kernelpass.transforms.shaders.operations import instruction

RULES = Table()

# These tables map OpenCL C's functions to what follows `OpGroupNonUniform`.
_VOTES = {
    "sub_group_all": "All",
    "sub_group_any": "Any",
    "sub_group_non_uniform_all": "All",
    "sub_group_non_uniform_any": "Any",
}
_SHUFFLES = {
    "sub_group_shuffle": "Shuffle",
    "sub_group_shuffle_xor": "ShuffleXor",
    "sub_group_shuffle_up": "ShuffleUp",
    "sub_group_shuffle_down": "ShuffleDown",
}
_BALLOT_SEARCHES = {
    "sub_group_ballot_find_lsb": "BallotFindLSB",
    "sub_group_ballot_find_msb": "BallotFindMSB",
}
_OTHERS = {
    "sub_group_elect": "Elect",
    "sub_group_non_uniform_all_equal": "AllEqual",
    "sub_group_inverse_ballot": "InverseBallot",
    "sub_group_ballot_bit_extract": "BallotBitExtract",
}
_NAMES = _VOTES | _SHUFFLES | _BALLOT_SEARCHES | _OTHERS


def _emit(emit: Emitter, name: str, type_: ir.Type, *operands: ir.Value | int) -> ir.Value:
    return instruction(emit, f"GroupNonUniform{name}", type_, Scope.SUBGROUP, *operands)


def _name(call: Call) -> str:
    if is_spirv(call):
        return instruction_name(call).removeprefix("Group").removeprefix("NonUniform")
    return _NAMES[call.name]


def _operands(call: Call) -> list[ir.Value]:
    """Return the arguments, without the scope that a `__spirv_*` call begins with."""
    if is_spirv(call):
        execution_scope(call)
        return list(call.arguments[1:])
    return list(call.arguments)


def _cluster_size(call: Call) -> int:
    size = call.required_constant(len(call.arguments) - 1)
    if size.bit_count() != 1:
        raise RefusalError(f"the cluster size of {call.name} must be a power of two")
    return size


def _shuffle_from(emit: Emitter, value: ir.Value, source: ir.Value) -> ir.Value:
    return _emit(emit, "Shuffle", value.type, value, source)


@RULES.rule(" ".join(_VOTES), "int(int)")
@RULES.rule(
    "__spirv_GroupNonUniform{All,Any}",
    "bool(int, bool)",
    "bool(int, integer)",
    "integer(int, bool)",
    "integer(int, integer)",
)
def vote(call: Call) -> ir.Value:
    emit, (predicate,) = call.writer, _operands(call)
    result = _emit(emit, _name(call), ir.I1, to_boolean(emit, predicate))
    return from_boolean(emit, result, call.result_type)


@RULES.rule("sub_group_{,non_uniform_}broadcast", "gentype(gentype, int)")
@RULES.rule(
    "__spirv_GroupNonUniformBroadcast", "gentype(int, gentype, integer)", "bool(int, bool, integer)"
)
def broadcast(call: Call) -> ir.Value:
    emit, (value, source) = call.writer, _operands(call)
    if isinstance(source.type, ir.VectorType):
        raise call.wrong_types()
    source = emit.resize(source, 32)
    # A broadcast from an id that is not constant would need `subgroupBroadcastDynamicId`.
    if isinstance(source, ir.Literal) and source.unsigned is not None:
        return _emit(emit, "Broadcast", value.type, value, source)
    return _shuffle_from(emit, value, source)


@RULES.rule("sub_group_broadcast_first", "gentype(gentype)")
@RULES.rule("__spirv_GroupNonUniformBroadcastFirst", "gentype(int, gentype)", "bool(int, bool)")
def _broadcast_first(call: Call) -> ir.Value:
    return _emit(call.writer, "BroadcastFirst", call.result_type, *_operands(call))


@RULES.rule(" ".join(_SHUFFLES), "gentype(gentype, int)")
@RULES.rule(
    "__spirv_GroupNonUniformShuffle{,Xor,Up,Down}",
    "gentype(int, gentype, integer)",
    "bool(int, bool, integer)",
)
def _shuffle(call: Call) -> ir.Value:
    emit, (value, selector) = call.writer, _operands(call)
    return _emit(emit, _name(call), value.type, value, emit.resize(selector, 32))


@RULES.rule("sub_group_rotate", "gentype(gentype, int)")
@RULES.rule("sub_group_clustered_rotate", "gentype(gentype, int, int)")
@RULES.rule(
    "__spirv_GroupNonUniformRotateKHR",
    "gentype(int, gentype, integer)",
    "bool(int, bool, integer)",
    "gentype(int, gentype, integer, int)",
)
def _rotate(call: Call) -> ir.Value:
    """Rotate by a shuffle, since Vulkan 1.3 has the instruction only in an extension."""
    emit, (value, delta, *cluster) = call.writer, _operands(call)
    size = ir.constant(ir.I32, _cluster_size(call)) if cluster else max_sub_group_size(emit)
    own, low_bits = sub_group_local_id(emit), emit.op("sub", size, 1)
    start = emit.op("and", own, emit.invert(low_bits))
    position = emit.op("and", emit.op("add", own, emit.resize(delta, 32)), low_bits)
    return _shuffle_from(emit, value, emit.op("or", start, position))


@RULES.rule("__spirv_SubgroupShuffle{,Xor}INTEL", "gentype(gentype, int)")
def _intel_shuffle(call: Call) -> ir.Value:
    name = instruction_name(call).removeprefix("Subgroup").removesuffix("INTEL")
    return _emit(call.writer, name, call.result_type, *call.arguments)


@RULES.rule("__spirv_SubgroupShuffle{Down,Up}INTEL", "gentype(gentype, gentype, int)")
def _intel_relative_shuffle(call: Call) -> ir.Value:
    """Index the values of two sub-groups in a row. Down starts in the first, up in the second."""
    emit, (first, second, delta) = call.writer, call.arguments
    own, size = sub_group_local_id(emit), max_sub_group_size(emit)
    if "Down" in call.name:
        position = emit.op("add", own, delta)
    else:
        position = emit.op("sub", emit.op("add", own, size), delta)
    source = emit.op("and", position, emit.op("sub", size, 1))
    from_first, from_second = (_shuffle_from(emit, value, source) for value in (first, second))
    return emit.select(emit.icmp("ult", position, size), from_first, from_second)


@RULES.rule(f"sub_group_{SCANS}_{{add,min,max}}", "gentype(gentype)")
@RULES.rule(f"sub_group_non_uniform_{SCANS}_{ARITHMETIC}", "gentype(gentype)")
@RULES.rule(f"sub_group_non_uniform_{SCANS}_{BITWISE}", "genint(genint)")
@RULES.rule(f"sub_group_clustered_reduce_{ARITHMETIC}", "gentype(gentype, int)")
@RULES.rule(f"sub_group_clustered_reduce_{BITWISE}", "genint(genint, int)")
@RULES.rule(
    "__spirv_GroupNonUniform{IAdd,IMul,UMin,SMin,UMax,SMax,BitwiseAnd,BitwiseOr,BitwiseXor}",
    "genint(int, int, genint)",
    "genint(int, int, genint, int)",
)
@RULES.rule(
    "__spirv_GroupNonUniform{FAdd,FMul,FMin,FMax}",
    "genfloat(int, int, genfloat)",
    "genfloat(int, int, genfloat, int)",
)
@RULES.rule(
    "__spirv_GroupNonUniformLogical{And,Or,Xor}",
    "bool(int, int, bool)",
    "bool(int, int, bool, int)",
)
def scan(call: Call) -> ir.Value:
    if is_spirv(call):
        execution_scope(call)
    operator, operation, value = scan_of(call)
    operands: list[ir.Value | int] = [operation, value]
    if operation is GroupOperation.CLUSTERED_REDUCE:
        operands.append(_cluster_size(call))
    result = _emit(call.writer, operator, value.type, *operands)
    return from_boolean(call.writer, result, call.result_type)


@RULES.rule("sub_group_elect", "int()")
@RULES.rule("sub_group_non_uniform_all_equal", "int(gentype)")
@RULES.rule("sub_group_inverse_ballot", "int(int4)")
@RULES.rule("__spirv_GroupNonUniformElect", "bool(int)", "integer(int)")
@RULES.rule(
    "__spirv_GroupNonUniformAllEqual",
    "bool(int, gentype)",
    "bool(int, bool)",
    "integer(int, gentype)",
)
@RULES.rule("__spirv_GroupNonUniformInverseBallot", "bool(int, int4)", "integer(int, int4)")
def _predicate(call: Call) -> ir.Value:
    name, operands = _name(call), _operands(call)
    if name == "AllEqual" and isinstance(operands[0].type, ir.VectorType):
        raise call.wrong_types()
    return from_boolean(call.writer, _emit(call.writer, name, ir.I1, *operands), call.result_type)


@RULES.rule("sub_group_ballot", "int4(int)")
@RULES.rule("__spirv_GroupNonUniformBallot", "int4(int, bool)", "int4(int, integer)")
def _ballot(call: Call) -> ir.Value:
    emit, (predicate,) = call.writer, _operands(call)
    return _emit(emit, "Ballot", call.result_type, to_boolean(emit, predicate))


@RULES.rule("sub_group_ballot_bit_extract", "int(int4, int)")
@RULES.rule(
    "__spirv_GroupNonUniformBallotBitExtract",
    "bool(int, int4, integer)",
    "integer(int, int4, integer)",
)
def _ballot_bit(call: Call) -> ir.Value:
    emit, (mask, index) = call.writer, _operands(call)
    is_set = _emit(emit, _name(call), ir.I1, mask, emit.resize(index, 32))
    return from_boolean(emit, is_set, call.result_type)


@RULES.rule(" ".join(_BALLOT_SEARCHES), "int(int4)")
@RULES.rule("__spirv_GroupNonUniformBallotFind{LSB,MSB}", "integer(int, int4)")
def _ballot_search(call: Call) -> ir.Value:
    return _as_result(call, _emit(call.writer, _name(call), ir.I32, *_operands(call)))


@RULES.rule("sub_group_ballot_{bit_count,inclusive_scan,exclusive_scan}", "int(int4)")
@RULES.rule("__spirv_GroupNonUniformBallotBitCount", "integer(int, int, int4)")
def _ballot_count(call: Call) -> ir.Value:
    mask = _operands(call)[-1]
    count = _emit(call.writer, "BallotBitCount", ir.I32, group_operation(call), mask)
    return _as_result(call, count)


def _as_result(call: Call, number: ir.Value) -> ir.Value:
    assert isinstance(call.result_type, ir.IntType)
    return call.writer.resize(number, call.result_type.bits)

"""The operations that the work-items of a work-group or a sub-group do together."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.opencl.memory_model import GroupOperation, Scope
from kernelpass.emit.spirv.opencl.builtins.call import Call, Table
from kernelpass.transforms.refusal import RefusalError

RULES = Table()

_SCANS = "{reduce,scan_inclusive,scan_exclusive}"
_ARITHMETIC = "{add,mul,min,max}"
_BITWISE = "{and,or,xor,logical_and,logical_or,logical_xor}"
_EXCHANGES = {
    "sub_group_non_uniform_broadcast": "GroupNonUniformBroadcast",
    "sub_group_broadcast_first": "GroupNonUniformBroadcastFirst",
    "sub_group_shuffle": "GroupNonUniformShuffle",
    "sub_group_shuffle_xor": "GroupNonUniformShuffleXor",
    "sub_group_shuffle_up": "GroupNonUniformShuffleUp",
    "sub_group_shuffle_down": "GroupNonUniformShuffleDown",
    "sub_group_rotate": "GroupNonUniformRotateKHR",
    "sub_group_clustered_rotate": "GroupNonUniformRotateKHR",
}
_VOTES = {
    "work_group_all": "GroupAll",
    "work_group_any": "GroupAny",
    "sub_group_all": "GroupAll",
    "sub_group_any": "GroupAny",
    "sub_group_non_uniform_all": "GroupNonUniformAll",
    "sub_group_non_uniform_any": "GroupNonUniformAny",
}
_PREDICATES = {
    "sub_group_elect": "GroupNonUniformElect",
    "sub_group_non_uniform_all_equal": "GroupNonUniformAllEqual",
    "sub_group_inverse_ballot": "GroupNonUniformInverseBallot",
    "sub_group_ballot_bit_extract": "GroupNonUniformBallotBitExtract",
}
_BALLOT_SEARCHES = {
    "sub_group_ballot_find_lsb": "GroupNonUniformBallotFindLSB",
    "sub_group_ballot_find_msb": "GroupNonUniformBallotFindMSB",
}
_CLOCK_SCOPES = {"device": Scope.DEVICE, "work": Scope.WORKGROUP, "sub": Scope.SUBGROUP}


def _name_and_operands(call: Call, names: dict[str, str]) -> tuple[str, list[ir.Value]]:
    """Return the instruction, and the arguments that follow the scope of a `__spirv_*` call."""
    if call.name in names:
        return names[call.name], list(call.arguments)
    return call.instruction_name, list(call.arguments[1:])


def _write_for_each_lane(
    call: Call, name: str, before: list[int], value: ir.Value, after: list[ir.Value | int]
) -> int:
    """Write an instruction on `value`, of which OpenCL's environment allows only scalars."""
    writer = call.writer
    type_ = value.type
    if not isinstance(type_, ir.VectorType):
        return writer.emit(name, type_, *before, value, *after)
    results = []
    for index in range(type_.count):
        lane = writer.emit("CompositeExtract", type_.element, value, index)
        results.append(writer.emit(name, type_.element, *before, lane, *after))
    return writer.emit("CompositeConstruct", type_, *results)


def _cluster_size(call: Call, index: int) -> int:
    size = call.required_constant(index)
    if size.bit_count() != 1:
        raise RefusalError(f"the cluster size of {call.name} must be a power of two")
    return call.writer.uint(size)


@RULES.rule(" ".join(_VOTES), "int(int)")
@RULES.rule(
    "__spirv_Group{,NonUniform}{All,Any}",
    "bool(int, bool)",
    "bool(int, integer)",
    "integer(int, bool)",
    "integer(int, integer)",
)
def _vote(call: Call) -> int:
    writer = call.writer
    name, (predicate,) = _name_and_operands(call, _VOTES)
    result = writer.emit(name, ir.I1, call.execution_scope(), writer.to_boolean(predicate))
    return writer.from_boolean(result, call.result_type)


@RULES.rule(
    "work_group_broadcast",
    "gentype(gentype, size_t)",
    "gentype(gentype, size_t, size_t)",
    "gentype(gentype, size_t, size_t, size_t)",
)
@RULES.rule("sub_group_broadcast", "gentype(gentype, int)")
def _broadcast(call: Call) -> int:
    value, *coordinates = call.arguments
    local_id = call.id(1)
    if len(coordinates) > 1:
        id_type = ir.VectorType(coordinates[0].type, len(coordinates))
        local_id = call.writer.emit("CompositeConstruct", id_type, *coordinates)
    return _write_for_each_lane(call, "GroupBroadcast", [call.execution_scope()], value, [local_id])


@RULES.rule(
    "__spirv_GroupBroadcast", "gentype(int, gentype, integers)", "bool(int, bool, integers)"
)
def _spirv_broadcast(call: Call) -> int:
    _, value, local_id = call.arguments
    if isinstance(local_id.type, ir.VectorType) and local_id.type.count > 3:
        raise call.wrong_types()
    return _write_for_each_lane(call, "GroupBroadcast", [call.execution_scope()], value, [local_id])


@RULES.rule(
    "sub_group_{non_uniform_broadcast,shuffle,shuffle_xor,shuffle_up,shuffle_down,rotate}",
    "gentype(gentype, int)",
)
@RULES.rule("sub_group_broadcast_first", "gentype(gentype)")
@RULES.rule("sub_group_clustered_rotate", "gentype(gentype, int, int)")
@RULES.rule(
    "__spirv_GroupNonUniform{Broadcast,Shuffle,ShuffleXor,ShuffleUp,ShuffleDown,RotateKHR}",
    "gentype(int, gentype, integer)",
    "bool(int, bool, integer)",
)
@RULES.rule("__spirv_GroupNonUniformBroadcastFirst", "gentype(int, gentype)", "bool(int, bool)")
@RULES.rule("__spirv_GroupNonUniformRotateKHR", "gentype(int, gentype, integer, int)")
def _exchange(call: Call) -> int:
    name, (value, *rest) = _name_and_operands(call, _EXCHANGES)
    operands: list[ir.Value | int] = list(rest)
    if len(rest) == 2:
        operands[1] = _cluster_size(call, len(call.arguments) - 1)
    if name == "GroupNonUniformBroadcast":
        # Before SPIR-V 1.5, only a constant may say whose value is broadcast.
        is_constant = call.constant(len(call.arguments) - 1) is not None
        if not is_constant and call.writer.binary.minor_version < 5:
            name = "GroupNonUniformShuffle"
    return _write_for_each_lane(call, name, [call.execution_scope()], value, operands)


@RULES.rule("__spirv_SubgroupShuffle{,Xor}INTEL", "gentype(gentype, int)")
@RULES.rule("__spirv_SubgroupShuffle{Down,Up}INTEL", "gentype(gentype, gentype, int)")
def _intel_shuffle(call: Call) -> int:
    return call.writer.emit(call.instruction_name, call.result_type, *call.arguments)


def _group_operation(name: str) -> GroupOperation:
    if "inclusive" in name:
        return GroupOperation.INCLUSIVE_SCAN
    if "exclusive" in name:
        return GroupOperation.EXCLUSIVE_SCAN
    return GroupOperation.CLUSTERED_REDUCE if "clustered" in name else GroupOperation.REDUCE


def _write_scan(call: Call, name: str, operation: int, value: ir.Value) -> int:
    """Write a reduction or a scan. The last argument of a clustered one is the cluster's size."""
    writer = call.writer
    cluster_size: list[ir.Value | int] = []
    if operation == GroupOperation.CLUSTERED_REDUCE:
        writer.binary.require("GroupNonUniformClustered")
        cluster_size.append(_cluster_size(call, len(call.arguments) - 1))
    elif name.startswith("GroupNonUniform"):
        writer.binary.require("GroupNonUniformArithmetic")
    before = [call.execution_scope(), operation]
    if "Logical" not in name:
        return _write_for_each_lane(call, name, before, value, cluster_size)
    result = writer.emit(name, ir.I1, *before, writer.to_boolean(value), *cluster_size)
    return writer.from_boolean(result, call.result_type)


@RULES.rule(f"sub_group_{_SCANS}_{{add,min,max}}", "gentype(gentype)")
@RULES.rule(f"{{work_group,sub_group_non_uniform}}_{_SCANS}_{_ARITHMETIC}", "gentype(gentype)")
@RULES.rule(f"{{work_group,sub_group_non_uniform}}_{_SCANS}_{_BITWISE}", "genint(genint)")
@RULES.rule(f"sub_group_clustered_reduce_{_ARITHMETIC}", "gentype(gentype, int)")
@RULES.rule(f"sub_group_clustered_reduce_{_BITWISE}", "genint(genint, int)")
def _scan(call: Call) -> int:
    operator = call.name.rpartition("_")[2].title()
    if "logical" in call.name:
        family = "Logical"
        if call.result_type != ir.I32:
            raise call.wrong_types()
    elif operator in ("And", "Or", "Xor"):
        family = "Bitwise"
    elif isinstance(call.result_type.scalar, ir.FloatType):
        family = "F"
    elif operator in ("Min", "Max"):
        family = "S" if call.is_signed(0) else "U"
    else:
        family = "I"
    if "non_uniform" in call.name or "clustered" in call.name:
        name = f"GroupNonUniform{family}{operator}"
    elif operator in ("Add", "Min", "Max"):
        name = f"Group{family}{operator}"
    else:
        name = f"Group{family}{operator}KHR"
    return _write_scan(call, name, _group_operation(call.name), call.arguments[0])


@RULES.rule(
    "__spirv_Group{IAdd,UMin,SMin,UMax,SMax,IMulKHR} __spirv_GroupBitwise{And,Or,Xor}KHR",
    "genint(int, int, genint)",
)
@RULES.rule("__spirv_Group{FAdd,FMin,FMax,FMulKHR}", "genfloat(int, int, genfloat)")
@RULES.rule("__spirv_GroupLogical{And,Or,Xor}KHR", "bool(int, int, bool)")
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
def _spirv_scan(call: Call) -> int:
    operation = _spirv_group_operation(call, is_clustered=len(call.arguments) == 4)
    return _write_scan(call, call.instruction_name, operation, call.arguments[2])


def _spirv_group_operation(call: Call, is_clustered: bool) -> int:
    operation = call.required_constant(1)
    if is_clustered:
        is_valid = operation == GroupOperation.CLUSTERED_REDUCE
    else:
        is_valid = operation < GroupOperation.CLUSTERED_REDUCE
    if not is_valid:
        raise RefusalError(f"{call.name} cannot do the group operation {operation}")
    return operation


@RULES.rule("sub_group_elect", "int()")
@RULES.rule("sub_group_non_uniform_all_equal", "int(gentype)")
@RULES.rule("sub_group_inverse_ballot", "int(int4)")
@RULES.rule("sub_group_ballot_bit_extract", "int(int4, int)")
@RULES.rule("__spirv_GroupNonUniformElect", "bool(int)", "integer(int)")
@RULES.rule(
    "__spirv_GroupNonUniformAllEqual",
    "bool(int, gentype)",
    "bool(int, bool)",
    "integer(int, gentype)",
)
@RULES.rule("__spirv_GroupNonUniformInverseBallot", "bool(int, int4)", "integer(int, int4)")
@RULES.rule(
    "__spirv_GroupNonUniformBallotBitExtract",
    "bool(int, int4, integer)",
    "integer(int, int4, integer)",
)
def _predicate(call: Call) -> int:
    name, operands = _name_and_operands(call, _PREDICATES)
    if name == "GroupNonUniformAllEqual" and isinstance(operands[0].type, ir.VectorType):
        raise call.wrong_types()
    result = call.writer.emit(name, ir.I1, call.execution_scope(), *operands)
    return call.writer.from_boolean(result, call.result_type)


@RULES.rule("sub_group_ballot", "int4(int)")
@RULES.rule("__spirv_GroupNonUniformBallot", "int4(int, bool)", "int4(int, integer)")
def _ballot(call: Call) -> int:
    predicate = call.writer.to_boolean(call.arguments[-1])
    scope = call.execution_scope()
    return call.writer.emit("GroupNonUniformBallot", call.result_type, scope, predicate)


@RULES.rule(" ".join(_BALLOT_SEARCHES), "int(int4)")
@RULES.rule("__spirv_GroupNonUniformBallotFind{LSB,MSB}", "integer(int, int4)")
def _ballot_search(call: Call) -> int:
    name, operands = _name_and_operands(call, _BALLOT_SEARCHES)
    return call.writer.emit(name, call.result_type, call.execution_scope(), *operands)


@RULES.rule("sub_group_ballot_{bit_count,inclusive_scan,exclusive_scan}", "int(int4)")
@RULES.rule("__spirv_GroupNonUniformBallotBitCount", "integer(int, int, int4)")
def _ballot_count(call: Call) -> int:
    operation: int = _group_operation(call.name)
    if call.name.startswith("__spirv_"):
        operation = _spirv_group_operation(call, is_clustered=False)
    operands = (call.execution_scope(), operation, call.arguments[-1])
    return call.writer.emit("GroupNonUniformBallotBitCount", call.result_type, *operands)


@RULES.rule("clock_read_{device,work_group,sub_group}", "long()")
@RULES.rule("clock_read_hilo_{device,work_group,sub_group}", "int2()")
@RULES.rule("__spirv_ReadClockKHR", "long(int)", "int2(int)")
def _clock(call: Call) -> int:
    if call.arguments:
        scope = call.required_constant(0)
    else:
        scope = _CLOCK_SCOPES[call.name.removesuffix("_group").rpartition("_")[2]]
    if scope not in _CLOCK_SCOPES.values():
        raise RefusalError(f"there is no clock for the scope {scope}")
    return call.writer.emit("ReadClockKHR", call.result_type, call.writer.uint(scope))

"""The work-item functions, which read the built-in variables that the driver fills in."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.emit.spirv.opencl.builtins.call import Call, Table

RULES = Table()

_PER_DIMENSION = {
    "get_global_id": "GlobalInvocationId",
    "get_local_id": "LocalInvocationId",
    "get_group_id": "WorkgroupId",
    "get_global_offset": "GlobalOffset",
    "get_global_size": "GlobalSize",
    "get_local_size": "WorkgroupSize",
    "get_enqueued_local_size": "EnqueuedWorkgroupSize",
    "get_num_groups": "NumWorkgroups",
}
# In a dimension that does not exist, these built-ins are 1 and all other built-ins are 0.
_SIZES = ("GlobalSize", "WorkgroupSize", "EnqueuedWorkgroupSize", "NumWorkgroups")
_LINEAR_IDS = {
    "get_global_linear_id": "GlobalLinearId",
    "get_local_linear_id": "LocalInvocationIndex",
}
_INTS = {
    "get_work_dim": "WorkDim",
    "get_sub_group_size": "SubgroupSize",
    "get_max_sub_group_size": "SubgroupMaxSize",
    "get_num_sub_groups": "NumSubgroups",
    "get_enqueued_num_sub_groups": "NumEnqueuedSubgroups",
    "get_sub_group_id": "SubgroupId",
    "get_sub_group_local_id": "SubgroupLocalInvocationId",
}
_MASKS = {
    "get_sub_group_eq_mask": "SubgroupEqMask",
    "get_sub_group_ge_mask": "SubgroupGeMask",
    "get_sub_group_gt_mask": "SubgroupGtMask",
    "get_sub_group_le_mask": "SubgroupLeMask",
    "get_sub_group_lt_mask": "SubgroupLtMask",
}
_VARIABLES = _PER_DIMENSION | _LINEAR_IDS | _INTS | _MASKS


def _names(variables: dict[str, str]) -> str:
    """List OpenCL's names, and the `__spirv_*` names that are made from those of the variables."""
    spirv_names = [f"__spirv_{{,BuiltIn}}{variable}" for variable in variables.values()]
    return " ".join([*variables, *spirv_names])


def _variable_name(call: Call) -> str:
    return _VARIABLES.get(call.name) or call.instruction_name.removeprefix("BuiltIn")


def _load(call: Call, type_: ir.Type) -> int:
    variable = call.writer.context.variables.built_in(_variable_name(call), type_)
    call.writer.variable_ids.add(variable)
    return call.writer.emit("Load", type_, variable)


@RULES.rule(_names(_PER_DIMENSION), "size_t(int)")
def _in_dimension(call: Call) -> int:
    writer = call.writer
    size_t = call.result_type
    dimension = call.constant(0)
    result = writer.number(size_t, 1 if _variable_name(call) in _SIZES else 0)
    if dimension is not None and dimension >= 3:
        return result
    vector = _load(call, ir.VectorType(size_t, 3))
    if dimension is not None:
        return writer.emit("CompositeExtract", size_t, vector, dimension)
    # Not every driver takes a variable index into a built-in variable.
    for lane in range(3):
        is_chosen = writer.emit("IEqual", ir.I1, call.arguments[0], writer.uint(lane))
        value = writer.emit("CompositeExtract", size_t, vector, lane)
        result = writer.emit("Select", size_t, is_chosen, value, result)
    return result


@RULES.rule(" ".join(f"__spirv_{name}_{{x,y,z}}" for name in _PER_DIMENSION.values()), "size_t()")
def _in_named_dimension(call: Call) -> int:
    vector = _load(call, ir.VectorType(call.result_type, 3))
    lane = "xyz".index(call.name[-1])
    return call.writer.emit("CompositeExtract", call.result_type, vector, lane)


@RULES.rule(_names(_LINEAR_IDS), "size_t()")
@RULES.rule(_names(_INTS), "int()")
def _scalar(call: Call) -> int:
    return _load(call, call.result_type)


@RULES.rule(_names(_MASKS), "int4()", "int(int)")
def _mask(call: Call) -> int:
    call.writer.binary.require("GroupNonUniformBallot")
    mask = _load(call, ir.VectorType(ir.I32, 4))
    if call.arguments:
        return call.writer.emit("VectorExtractDynamic", ir.I32, mask, call.arguments[0])
    return mask

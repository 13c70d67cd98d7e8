"""Lower the work-item functions to built-in variables and launch values.

A launch may take several dispatches, so a shader's own ids count from the start of its dispatch.

The sub-group queries assume that sub-groups are packed, as OpenCL promises: all but the last one
of a work-group are full, and the last one fills its lowest lanes. Vulkan promises that only for
some local sizes, so the host checks it for the others.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.shaders.builtins.call import Call, Table
from kernelpass.transforms.shaders.operations import LaunchValue, built_in, launch_value

RULES = Table()

_DIMENSIONS = range(3)
# These tables map OpenCL C's functions to the built-in variables of OpenCL's SPIR-V.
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
_SUB_GROUP_IDS = {
    "get_num_sub_groups": "NumSubgroups",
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
_VARIABLES = _PER_DIMENSION | _SUB_GROUP_IDS | _MASKS

# These are 1 in a dimension that does not exist, and the others are 0.
_SIZES = ("GlobalSize", "WorkgroupSize", "EnqueuedWorkgroupSize", "NumWorkgroups")
_PASSED_BY_HOST = {
    "GlobalOffset": LaunchValue.GLOBAL_OFFSET,
    "GlobalSize": LaunchValue.GLOBAL_SIZE,
    "EnqueuedWorkgroupSize": LaunchValue.ENQUEUED_LOCAL_SIZE,
    "NumWorkgroups": LaunchValue.NUM_GROUPS,
}
_FIRST_IN_DISPATCH = {
    "GlobalInvocationId": LaunchValue.FIRST_GLOBAL_ID,
    "WorkgroupId": LaunchValue.FIRST_GROUP_ID,
}


def local_sizes(emit: Emitter) -> list[ir.Value]:
    """Return the size of this work-group in each dimension, as `i32`."""
    return emit.lanes(built_in(emit, "WorkgroupSize", ir.VectorType(ir.I32, 3)))


def local_linear_size(emit: Emitter) -> ir.Value:
    return emit.combine("mul", local_sizes(emit))


def local_linear_id(emit: Emitter) -> ir.Value:
    return built_in(emit, "LocalInvocationIndex", ir.I32)


def max_sub_group_size(emit: Emitter) -> ir.Value:
    return built_in(emit, "SubgroupSize", ir.I32)


def sub_group_local_id(emit: Emitter) -> ir.Value:
    return built_in(emit, "SubgroupLocalInvocationId", ir.I32)


def divide_rounding_up(emit: Emitter, dividend: ir.Value, divisor: ir.Value | int) -> ir.Value:
    """Divide a number that is not zero."""
    return emit.op("add", emit.op("udiv", emit.op("sub", dividend, 1), divisor), 1)


def _names(variables: dict[str, str]) -> str:
    """List OpenCL's names, and the `__spirv_*` names that are made from those of the variables."""
    spirv_names = [f"__spirv_{{,BuiltIn}}{variable}" for variable in variables.values()]
    return " ".join([*variables, *spirv_names])


def _variable_name(call: Call) -> str:
    if call.name in _VARIABLES:
        return _VARIABLES[call.name]
    return call.name.removeprefix("__spirv_").removeprefix("BuiltIn").partition("_")[0]


def _read(emit: Emitter, variable: str, dimension: int) -> ir.Value:
    """Return what a built-in variable of OpenCL's SPIR-V holds in one dimension."""
    if variable in _PASSED_BY_HOST:
        return launch_value(emit, _PASSED_BY_HOST[variable], dimension)
    vector = built_in(emit, variable, ir.VectorType(ir.I32, 3))
    value = emit.resize(emit.member(vector, dimension), 64)
    if variable in _FIRST_IN_DISPATCH:
        return emit.op("add", launch_value(emit, _FIRST_IN_DISPATCH[variable], dimension), value)
    return value


@RULES.rule(_names(_PER_DIMENSION), "size_t(int)")
def _in_dimension(call: Call) -> ir.Value:
    emit, variable, constant = call.writer, _variable_name(call), call.constant(0)
    result: ir.Value = ir.constant(ir.I64, 1 if variable in _SIZES else 0)
    if constant is not None:
        return _read(emit, variable, constant) if constant in _DIMENSIONS else result
    for dimension in _DIMENSIONS:
        is_chosen = emit.icmp("eq", call.arguments[0], dimension)
        result = emit.select(is_chosen, _read(emit, variable, dimension), result)
    return result


@RULES.rule(" ".join(f"__spirv_{name}_{{x,y,z}}" for name in _PER_DIMENSION.values()), "size_t()")
def _in_named_dimension(call: Call) -> ir.Value:
    return _read(call.writer, _variable_name(call), "xyz".index(call.name[-1]))


@RULES.rule("get_work_dim __spirv_{,BuiltIn}WorkDim", "int()")
def _work_dim(call: Call) -> ir.Value:
    return call.writer.resize(launch_value(call.writer, LaunchValue.WORK_DIM), 32)


@RULES.rule("get_local_linear_id __spirv_{,BuiltIn}LocalInvocationIndex", "size_t()")
def _local_linear_id(call: Call) -> ir.Value:
    return call.writer.resize(local_linear_id(call.writer), 64)


@RULES.rule("get_global_linear_id __spirv_{,BuiltIn}GlobalLinearId", "size_t()")
def _global_linear_id(call: Call) -> ir.Value:
    emit = call.writer

    def position(dimension: int) -> ir.Value:
        global_id = _read(emit, "GlobalInvocationId", dimension)
        return emit.op("sub", global_id, _read(emit, "GlobalOffset", dimension))

    result = position(2)
    for dimension in (1, 0):
        scaled = emit.op("mul", result, _read(emit, "GlobalSize", dimension))
        result = emit.op("add", scaled, position(dimension))
    return result


@RULES.rule(_names(_SUB_GROUP_IDS), "int()")
def _sub_group_id(call: Call) -> ir.Value:
    return built_in(call.writer, _variable_name(call), ir.I32)


@RULES.rule("get_max_sub_group_size __spirv_{,BuiltIn}SubgroupMaxSize", "int()")
def _max_sub_group_size(call: Call) -> ir.Value:
    return max_sub_group_size(call.writer)


@RULES.rule("get_sub_group_size __spirv_{,BuiltIn}SubgroupSize", "int()")
def _sub_group_size(call: Call) -> ir.Value:
    """Count this sub-group's work-items. Vulkan's `SubgroupSize` counts its empty lanes too."""
    emit = call.writer
    max_size = max_sub_group_size(emit)
    preceding = emit.op("mul", built_in(emit, "SubgroupId", ir.I32), max_size)
    remaining = emit.op("sub", local_linear_size(emit), preceding)
    return emit.select(emit.icmp("ult", remaining, max_size), remaining, max_size)


@RULES.rule("get_enqueued_num_sub_groups __spirv_{,BuiltIn}NumEnqueuedSubgroups", "int()")
def _enqueued_num_sub_groups(call: Call) -> ir.Value:
    emit = call.writer
    sizes = [_read(emit, "EnqueuedWorkgroupSize", dimension) for dimension in _DIMENSIONS]
    linear_size = emit.combine("mul", [emit.resize(size, 32) for size in sizes])
    return divide_rounding_up(emit, linear_size, max_sub_group_size(emit))


@RULES.rule(_names(_MASKS), "int4()", "int(int)")
def _mask(call: Call) -> ir.Value:
    mask = built_in(call.writer, _variable_name(call), ir.VectorType(ir.I32, 4))
    return call.writer.extract_element(mask, call.arguments[0]) if call.arguments else mask

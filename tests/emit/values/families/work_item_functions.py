"""These rows run OpenCL's work-item functions, and the `__spirv_*` functions for the same."""

from tests.emit.values.kernels import Grid
from tests.emit.values.number_types import UINT, ULONG
from tests.emit.values.rows import SUB_GROUPS, llvm, opencl, spirv_declaration

# The sizes differ in every dimension, and from the numbers of groups.
GRID = Grid((12, 6, 8), (4, 3, 2))
# The last work-groups of this grid are smaller than the enqueued size.
NON_UNIFORM_GRID = Grid((70, 5), (32, 3))
# A kernel in LLVM IR has one dimension.
VARIABLE_GRID = Grid((12,), (4,))
NON_UNIFORM = "CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT"


def local_size(item):
    return [index + 1 for index in item.work_group[-1].local_id]


def num_groups(item):
    return [-(-whole // group) for whole, group in zip(*item.grid, strict=True)]


def global_linear_id(item):
    return item.nd_range.index(item)


def num_sub_groups(item):
    return len({member.sub_group_id for member in item.work_group})


# A row has a function, SPIR-V's built-in, the values by dimension, and the value beyond those.
BY_DIMENSION = [
    ("get_global_id", "GlobalInvocationId", lambda item: item.global_id, 0),
    ("get_local_id", "LocalInvocationId", lambda item: item.local_id, 0),
    ("get_group_id", "WorkgroupId", lambda item: item.group_id, 0),
    ("get_global_offset", "GlobalOffset", lambda item: (), 0),
    ("get_global_size", "GlobalSize", lambda item: item.grid.global_size, 1),
    ("get_local_size", "WorkgroupSize", local_size, 1),
    ("get_enqueued_local_size", "EnqueuedWorkgroupSize", lambda item: item.grid.local_size, 1),
    ("get_num_groups", "NumWorkgroups", num_groups, 1),
]


def by_dimension(name, built_in, values, beyond):
    def in_four_dimensions(item):
        return [*values(item), beyond, beyond, beyond, beyond][:4]

    def row(label, code, result, reference, operands=(), **options):
        return opencl(label, code, result, operands, reference, by_lane=False, **options)

    constant = f"r = (ulong4)({name}(0), {name}(1), {name}(2), {name}(3));"
    stem = f"__spirv_{built_in}"
    spirv = f"r = (ulong4)({stem}_x(), {stem}_y(), {stem}_z(), __spirv_BuiltIn{built_in}(1));"
    declarations = [spirv_declaration("size_t", f"{built_in}_{axis}") for axis in "xyz"]
    declarations.append(spirv_declaration("size_t", f"BuiltIn{built_in}", "int"))
    return [
        row(f"{name} of constants", constant, ULONG.vector(4), in_four_dimensions),
        row(
            name,
            f"r = {name}(a);",
            ULONG,
            lambda item: in_four_dimensions(item)[min(item.a, 3)],
            operands=[UINT],
            values=[[0, 1, 2, 3, 1000]],
        ),
        row(
            stem,
            spirv,
            ULONG.vector(4),
            lambda item: [in_four_dimensions(item)[dimension] for dimension in (0, 1, 2, 1)],
            declarations=declarations,
        ),
    ]


def plain(name, reference, needs=(), **options):
    return opencl(name, f"r = {name}();", ULONG, [], reference, needs=needs, **options)


ROWS = [
    plain("get_work_dim", lambda item: len(item.global_id)),
    plain("get_global_linear_id", global_linear_id),
    plain("get_local_linear_id", lambda item: item.work_group.index(item)),
    plain(
        "__spirv_BuiltInLocalInvocationIndex",
        lambda item: item.work_group.index(item),
        declarations=[spirv_declaration("size_t", "BuiltInLocalInvocationIndex")],
    ),
    plain("get_sub_group_size", lambda item: len(item.sub_group), [SUB_GROUPS]),
    plain("get_num_sub_groups", num_sub_groups, [SUB_GROUPS]),
    plain("get_enqueued_num_sub_groups", num_sub_groups, [SUB_GROUPS]),
    plain("get_sub_group_local_id", lambda item: item.sub_group.index(item), [SUB_GROUPS]),
]
for entry in BY_DIMENSION:
    ROWS += by_dimension(*entry)

NON_UNIFORM_ROWS = [
    opencl(
        "get_local_size, get_enqueued_local_size",
        "r = get_local_size(0); s = get_enqueued_local_size(0);",
        [ULONG, ULONG],
        [],
        lambda item: (local_size(item)[0], item.grid.local_size[0]),
        needs=[NON_UNIFORM],
    ),
    opencl(
        "get_sub_group_size, get_max_sub_group_size",
        "r = get_sub_group_size(); s = get_max_sub_group_size();",
        [UINT, UINT],
        [],
        lambda item: (len(item.sub_group), len(item.nd_range[0].sub_group)),
        needs=[NON_UNIFORM, SUB_GROUPS],
    ),
    opencl(
        "get_num_sub_groups, get_enqueued_num_sub_groups",
        "r = get_num_sub_groups(); s = get_enqueued_num_sub_groups();",
        [UINT, UINT],
        [],
        lambda item: (num_sub_groups(item), num_sub_groups(item.nd_range[0])),
        needs=[NON_UNIFORM, SUB_GROUPS],
    ),
]


def variable(name, type_, code, result, reference, operands=(), **options):
    """Make a row that loads a built-in variable, as SYCL does."""
    symbol = f"@__spirv_BuiltIn{name}"
    return llvm(
        symbol,
        code.replace("VARIABLE", f"ptr addrspace(1) {symbol}"),
        result,
        operands,
        reference,
        by_lane=False,
        declarations=[f"{symbol} = external addrspace(1) constant {type_}"],
        **options,
    )


VARIABLE_ROWS = [
    variable("WorkDim", "i32", "%r = load i32, VARIABLE", UINT, lambda item: 1),
    variable(
        "LocalInvocationId",
        "<3 x i64>",
        "%r = load <3 x i64>, VARIABLE",
        ULONG.vector(3),
        lambda item: (*item.local_id, 0, 0),
    ),
    variable(
        "GlobalSize",
        "<3 x i64>",
        "%at = getelementptr i64, VARIABLE, i32 %a \n %r = load i64, ptr addrspace(1) %at",
        ULONG,
        lambda item: (*item.grid.global_size, 1, 1)[item.a],
        operands=[UINT],
        values=[range(3)],
    ),
]

"""These rows run OpenCL's work-item functions, and the `__spirv_*` functions for the same."""

from tests.emit.values.kernels import Grid
from tests.emit.values.number_types import UINT, ULONG
from tests.emit.values.rows import SUB_GROUPS, opencl, spirv_declaration

# The sizes differ in every dimension, and from the numbers of groups.
GRID = Grid((12, 6, 8), (4, 3, 2))
# The last work-groups of this grid are smaller than the enqueued size.
NON_UNIFORM_GRID = Grid((70, 5), (32, 3))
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
    spirv = f"r = (ulong2)(__spirv_{built_in}_y(), __spirv_BuiltIn{built_in}(2));"
    declarations = [
        spirv_declaration("size_t", f"{built_in}_y"),
        spirv_declaration("size_t", f"BuiltIn{built_in}", "int"),
    ]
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
            f"__spirv_{built_in}",
            spirv,
            ULONG.vector(2),
            lambda item: in_four_dimensions(item)[1:3],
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

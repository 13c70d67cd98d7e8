"""These rows run OpenCL's work-group collective functions, and its barriers."""

from tests.emit.values.group_operations import STEPS, combined, group_values, truth
from tests.emit.values.number_types import FLOAT, INT, UINT, ULONG
from tests.emit.values.rows import builtin, opencl, spirv_declaration

COLLECTIVES = ["__opencl_c_work_group_collective_functions"]
# These are SPIR-V's numbers for a scope, a group operation and memory semantics.
WORKGROUP, EXCLUSIVE_SCAN, ORDERED_LOCAL_MEMORY = 2, 2, 0x110


def combination(step, name, type_):
    def reference(item):
        return combined(step, name, type_, item, item.work_group)

    function, values = f"work_group_{step}_{name}", [group_values(type_)]
    return builtin(function, type_, [type_], reference, values=values, needs=COLLECTIVES)


def vote(name, condition, reference):
    code = f"r = {name}(get_global_id(0) {condition});"
    return opencl(name, code, INT, [], reference, needs=COLLECTIVES)


def broadcast(type_, *local_id):
    def reference(item):
        (source,) = [member for member in item.work_group if member.local_id == local_id[:2]]
        return source.a

    code = f"r = work_group_broadcast(a, {', '.join(map(str, local_id))});"
    label = f"work_group_broadcast from {local_id}"
    return opencl(label, code, type_, [type_], reference, needs=COLLECTIVES)


def exchange(label, barrier, declarations=()):
    """Each work-item reads what the one at the other end of its group has stored."""
    code = f"""
        exchanged[get_local_linear_id()] = a;
        {barrier};
        r = exchanged[31 - get_local_linear_id()];
        {barrier};
    """

    def reference(item):
        return item.work_group[-1 - item.work_group.index(item)].a

    declarations = ["local int exchanged[32];", *declarations]
    return opencl(label, code, INT, [INT], reference, declarations=declarations)


CONTENDED_ATOMIC = """
    if (get_local_linear_id() == 0) total = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&total, a);
    barrier(CLK_LOCAL_MEM_FENCE);
    r = total;
"""

ROWS = [
    exchange("barrier", "barrier(CLK_LOCAL_MEM_FENCE)"),
    exchange(
        "work_group_barrier", "work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group)"
    ),
    exchange(
        "__spirv_ControlBarrier",
        f"__spirv_ControlBarrier({WORKGROUP}, {WORKGROUP}, {ORDERED_LOCAL_MEMORY})",
        [spirv_declaration("void", "ControlBarrier", "int", "int", "int")],
    ),
    opencl(
        "atomic_add by a whole group",
        CONTENDED_ATOMIC,
        UINT,
        [UINT],
        lambda item: sum(member.a for member in item.work_group),
        declarations=["local uint total;"],
    ),
    vote("work_group_all", "!= 3", lambda item: truth(item.group_id[0] != 0)),
    vote("work_group_any", "== 3", lambda item: truth(item.group_id[0] == 0)),
    broadcast(INT, 5, 1),
    broadcast(FLOAT, 1, 0, 0),
    combination("reduce", "min", UINT),
    combination("reduce", "max", UINT),
    combination("scan_inclusive", "add", FLOAT),
    combination("scan_exclusive", "min", FLOAT),
    combination("reduce", "max", FLOAT),
    combination("scan_exclusive", "add", ULONG),
    opencl(
        "__spirv_GroupSMax",
        f"r = __spirv_GroupSMax({WORKGROUP}, {EXCLUSIVE_SCAN}, a);",
        INT,
        [INT],
        lambda item: combined("scan_exclusive", "max", INT, item, item.work_group),
        needs=COLLECTIVES,
        declarations=[spirv_declaration("int", "GroupSMax", "int", "int", "int")],
    ),
]
for step in STEPS:
    for name in ("add", "min", "max"):
        ROWS.append(combination(step, name, INT))

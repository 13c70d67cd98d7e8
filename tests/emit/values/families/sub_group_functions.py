"""These rows run OpenCL's sub-group functions. They assume at least four work-items in each."""

import operator
from dataclasses import replace

from tests.emit.values.edge_values import edge_values, vectors_of
from tests.emit.values.expectations import UNDEFINED
from tests.emit.values.group_operations import STEPS, combined, group_values, truth
from tests.emit.values.number_types import FLOAT, INT, LONG, UCHAR, UINT
from tests.emit.values.rows import SUB_GROUPS, opencl, spirv_declaration

ARITHMETIC = "cl_khr_subgroup_non_uniform_arithmetic"
BALLOT = "cl_khr_subgroup_ballot"
CLUSTERED = "cl_khr_subgroup_clustered_reduce"
EXTENDED_TYPES = "cl_khr_subgroup_extended_types"
RELATIVE = "cl_khr_subgroup_shuffle_relative"
ROTATE = "cl_khr_subgroup_rotate"
SHUFFLE = "cl_khr_subgroup_shuffle"
VOTE = "cl_khr_subgroup_non_uniform_vote"
# These are SPIR-V's numbers for a scope and for two group operations.
SUBGROUP, INCLUSIVE_SCAN, CLUSTERED_REDUCE = 3, 1, 3
MASK = UINT.vector(4)
# Every mask has some of its lowest four bits set.
MASKS = vectors_of([0x5A3C96E6, 0xFFFFFFFF, 0x00000104, 0x80000023], 4)
OPERATIONS = [
    ("add", INT),
    ("mul", UINT),
    ("min", INT),
    ("max", INT),
    ("min", UINT),
    ("max", UINT),
    ("and", INT),
    ("or", INT),
    ("xor", INT),
    ("add", FLOAT),
    ("mul", FLOAT),
    ("min", FLOAT),
    ("max", FLOAT),
    ("logical_and", INT),
    ("logical_or", INT),
]


def row(call, result, operands, reference, *needs, values=(), **options):
    """The row is named by the call and the type of `a`."""
    made = opencl(
        call,
        f"r = {call};",
        result,
        operands,
        reference,
        needs=[SUB_GROUPS, *needs],
        values=values,
        by_lane=False,
        **options,
    )
    return replace(made, name=f"{call} of {operands[0].opencl}" if operands else call)


def cluster(item, size):
    start = item.sub_group_local_id // size * size
    return item.sub_group[start : start + size]


def combination(call, step, name, type_, *needs, cluster_size=None, **options):
    def reference(item):
        group = cluster(item, cluster_size) if cluster_size else item.sub_group
        return combined(step, name, type_, item, group)

    values = [0, 0, 2, -1] if name.startswith("logical") else group_values(type_)
    return row(call, type_, [type_], reference, *needs, values=[values], **options)


def uniform(step, name, type_):
    return combination(f"sub_group_{step}_{name}(a)", step, name, type_)


def non_uniform(step, name, type_):
    return combination(f"sub_group_non_uniform_{step}_{name}(a)", step, name, type_, ARITHMETIC)


def clustered(name, type_):
    call = f"sub_group_clustered_reduce_{name}(a, 4)"
    return combination(call, "reduce", name, type_, CLUSTERED, cluster_size=4)


def moved(call, type_, source, *needs, **options):
    """The work-item gets `a` from the member whose id `source` returns. `b` is at most three."""

    def reference(item):
        index = source(item.sub_group_local_id, item)
        return item.sub_group[index].a if 0 <= index < len(item.sub_group) else UNDEFINED

    values = [vectors_of(edge_values(type_.scalar), type_.lanes), range(4)]
    return row(call, type_, [type_, UINT], reference, *needs, values=values, **options)


def vote(name, test, *needs):
    """In some sub-groups, every work-item has the same predicate."""

    def reference(item):
        return truth(test([member.global_id[0] % 24 > 2 for member in item.sub_group]))

    def inverse_reference(item):
        return truth(test([member.global_id[0] % 24 <= 2 for member in item.sub_group]))

    return [
        row(f"{name}(get_global_id(0) % 24 > 2)", INT, [], reference, *needs),
        row(f"{name}(get_global_id(0) % 24 <= 2)", INT, [], inverse_reference, *needs),
    ]


def as_mask(bits):
    number = sum(bit << position for position, bit in enumerate(bits))
    return MASK.decode(number.to_bytes(MASK.size, "little"))


def mask_bits(item):
    """Return the bits of the operand `a` that stand for members of the sub-group."""
    return [item.a[index // 32] >> index % 32 & 1 for index in range(len(item.sub_group))]


def of_mask(call, reference):
    def with_bits(item):
        return reference(mask_bits(item), item.sub_group_local_id)

    return row(call, UINT, [MASK], with_bits, BALLOT, values=[MASKS])


def id_mask(name, relation):
    """The bits beyond the sub-group are cleared, since the ballot of all members lacks them."""

    def reference(item):
        own = item.sub_group_local_id
        return as_mask([relation(other, own) for other in range(len(item.sub_group))])

    return row(f"get_sub_group_{name}_mask() & sub_group_ballot(1)", MASK, [], reference, BALLOT)


def sum_of_active(item):
    active = [member for member in item.sub_group if member.b]
    return combined("scan_inclusive", "add", INT, item, active) if item.b else 0


BARRIER = """
    uint base = get_sub_group_id() * get_max_sub_group_size();
    neighbours[base + get_sub_group_local_id()] = a;
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    r = neighbours[base + (get_sub_group_local_id() ^ 1)];
"""

CORE = [
    *vote("sub_group_all", all),
    *vote("sub_group_any", any),
    moved("sub_group_broadcast(a, 2)", INT, lambda own, item: 2),
    moved("sub_group_broadcast(a, 3)", FLOAT.vector(4), lambda own, item: 3, EXTENDED_TYPES),
    uniform("reduce", "min", UINT),
    uniform("reduce", "max", UINT),
    uniform("scan_exclusive", "add", FLOAT),
    uniform("scan_inclusive", "min", FLOAT),
    uniform("reduce", "max", FLOAT),
    opencl(
        "sub_group_barrier",
        BARRIER,
        INT,
        [INT],
        lambda item: item.sub_group[item.sub_group_local_id ^ 1].a,
        needs=[SUB_GROUPS],
        declarations=["local int neighbours[64];"],
    ),
]
for step in STEPS:
    for name in ("add", "min", "max"):
        CORE.append(uniform(step, name, INT))

SHUFFLES = [
    moved("sub_group_shuffle(a, b)", INT, lambda own, item: item.b, SHUFFLE),
    moved("sub_group_shuffle(a, b)", LONG, lambda own, item: item.b, SHUFFLE),
    moved("sub_group_shuffle_xor(a, b)", FLOAT, lambda own, item: own ^ item.b, SHUFFLE),
    moved("sub_group_shuffle_up(a, 2)", INT, lambda own, item: own - 2, RELATIVE),
    moved("sub_group_shuffle_down(a, 1)", UCHAR, lambda own, item: own + 1, RELATIVE),
    moved("sub_group_rotate(a, 3)", INT, lambda own, item: (own + 3) % len(item.sub_group), ROTATE),
    moved(
        "sub_group_clustered_rotate(a, 1, 4)", INT, lambda own, item: own & ~3 | own + 1 & 3, ROTATE
    ),
    moved("sub_group_broadcast_first(a)", INT, lambda own, item: 0, BALLOT),
    moved("sub_group_non_uniform_broadcast(a, 1)", INT, lambda own, item: 1, BALLOT),
    moved("sub_group_non_uniform_broadcast(a, 2)", INT.vector(2), lambda own, item: 2, BALLOT),
    moved(
        "sub_group_non_uniform_broadcast(a, get_group_id(0))",
        FLOAT.vector(4),
        lambda own, item: item.group_id[0],
        BALLOT,
        SHUFFLE,
    ),
]

BALLOTS = [
    row("sub_group_elect()", INT, [], lambda item: truth(item.sub_group_local_id == 0), VOTE),
    *vote("sub_group_non_uniform_all", all, VOTE),
    *vote("sub_group_non_uniform_any", any, VOTE),
    *vote("sub_group_non_uniform_all_equal", lambda votes: len(set(votes)) == 1, VOTE),
    row(
        "sub_group_ballot(a)",
        MASK,
        [INT],
        lambda item: as_mask([member.a != 0 for member in item.sub_group]),
        BALLOT,
        values=[[0, 0, 1, 2]],
    ),
    row(
        "sub_group_inverse_ballot((uint4)(6, 0, 0, 0))",
        INT,
        [],
        lambda item: truth(item.sub_group_local_id in (1, 2)),
        BALLOT,
    ),
    of_mask("sub_group_ballot_bit_extract(a, 2)", lambda bits, own: truth(bits[2])),
    of_mask("sub_group_ballot_bit_count(a)", lambda bits, own: sum(bits)),
    of_mask("sub_group_ballot_inclusive_scan(a)", lambda bits, own: sum(bits[: own + 1])),
    of_mask("sub_group_ballot_exclusive_scan(a)", lambda bits, own: sum(bits[:own])),
    of_mask("sub_group_ballot_find_lsb(a)", lambda bits, own: bits.index(1)),
    of_mask("sub_group_ballot_find_msb(a)", lambda bits, own: len(bits) - 1 - bits[::-1].index(1)),
    id_mask("eq", operator.eq),
    id_mask("ge", operator.ge),
    id_mask("gt", operator.gt),
    id_mask("le", operator.le),
    id_mask("lt", operator.lt),
]

NON_UNIFORM = [
    row(
        "b ? sub_group_non_uniform_scan_inclusive_add(a) : 0",
        INT,
        [INT, INT],
        sum_of_active,
        ARITHMETIC,
        values=[group_values(INT), [0, 1]],
    ),
    # Only Intel's runtime has the scans of this operation, and it gets them wrong.
    non_uniform("reduce", "logical_xor", INT),
    clustered("logical_xor", INT),
]
for name, type_ in OPERATIONS:
    NON_UNIFORM += [non_uniform(step, name, type_) for step in STEPS]
    NON_UNIFORM.append(clustered(name, type_))


def declared(result, name, *parameters):
    return {"declarations": [spirv_declaration(result, name, *parameters)]}


SPIRV = [
    combination(
        f"__spirv_GroupIAdd({SUBGROUP}, {INCLUSIVE_SCAN}, a)",
        "scan_inclusive",
        "add",
        INT,
        **declared("int", "GroupIAdd", "int", "int", "int"),
    ),
    combination(
        f"__spirv_GroupNonUniformUMin({SUBGROUP}, {CLUSTERED_REDUCE}, a, 2)",
        "reduce",
        "min",
        UINT,
        CLUSTERED,
        cluster_size=2,
        **declared("uint", "GroupNonUniformUMin", "int", "int", "uint", "uint"),
    ),
    row(
        f"__spirv_GroupAny({SUBGROUP}, a)",
        INT,
        [INT],
        lambda item: any(member.a for member in item.sub_group),
        values=[[0] * 15 + [1]],
        **declared("bool", "GroupAny", "int", "bool"),
    ),
    moved(
        f"__spirv_GroupBroadcast({SUBGROUP}, a, 1)",
        INT,
        lambda own, item: 1,
        **declared("int", "GroupBroadcast", "int", "int", "uint"),
    ),
    moved(
        f"__spirv_GroupNonUniformShuffleXor({SUBGROUP}, a, 1)",
        INT,
        lambda own, item: own ^ 1,
        SHUFFLE,
        **declared("int", "GroupNonUniformShuffleXor", "int", "int", "uint"),
    ),
    moved(
        "__spirv_SubgroupShuffleINTEL(a, b)",
        INT,
        lambda own, item: item.b,
        "cl_intel_subgroups",
        **declared("int", "SubgroupShuffleINTEL", "int", "uint"),
    ),
]

ROWS = [*CORE, *SHUFFLES, *BALLOTS, *NON_UNIFORM, *SPIRV]

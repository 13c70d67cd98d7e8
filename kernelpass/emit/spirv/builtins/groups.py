"""What the work-items of a work-group or a sub-group do together."""

from __future__ import annotations

from kernelpass.emit.spirv.builtins.rules import Site, builtin
from kernelpass.emit.spirv.enumerations import Scope
from kernelpass.ir import I1, FloatType, VectorType

_REDUCE, _INCLUSIVE, _EXCLUSIVE, _CLUSTERED = range(4)
_STEPS = "{reduce,scan_inclusive,scan_exclusive}"
_ALL_OPERATIONS = "{add,mul,min,max,and,or,xor,logical_and,logical_or,logical_xor}"
_OF_SUB_GROUPS = {
    **{"non_uniform_broadcast": "Broadcast", "broadcast_first": "BroadcastFirst"},
    **{
        "shuffle": "Shuffle",
        "shuffle_xor": "ShuffleXor",
        "shuffle_up": "ShuffleUp",
        "shuffle_down": "ShuffleDown",
    },
    **{
        "rotate": "RotateKHR",
        "ballot_find_lsb": "BallotFindLSB",
        "ballot_find_msb": "BallotFindMSB",
    },
}
_QUESTIONS = {
    **{"elect": "Elect", "non_uniform_all_equal": "AllEqual"},
    **{"inverse_ballot": "InverseBallot", "ballot_bit_extract": "BallotBitExtract"},
}
_CLOCK_SCOPES = {"device": Scope.DEVICE, "work": Scope.WORKGROUP, "sub": Scope.SUBGROUP}


def group_scope(site: Site) -> int:
    return site.w.word(Scope.WORKGROUP if "work_group" in site.name else Scope.SUBGROUP)


def _step(name: str) -> int:
    return _INCLUSIVE if "inclusive" in name else _EXCLUSIVE if "exclusive" in name else _REDUCE


@builtin("{work,sub}_group_{all,any} sub_group_non_uniform_{all,any}", "n:n")
def _vote(site: Site) -> int:
    w, name = site.w, "Group" + "NonUniform" * ("non_uniform" in site.name) + site.name[-3:].title()
    return w.as_number(
        w.op(name, I1, group_scope(site), w.as_boolean(site.arguments[0])), site.result
    )


@builtin("work_group_broadcast", "N:Nz{,z,zz}")
@builtin("sub_group_broadcast", "N:Nn")
def _broadcast(site: Site) -> int:
    value, *ids = site.arguments
    who = (
        site.w.op("CompositeConstruct", VectorType(ids[0].type, len(ids)), *ids)
        if ids[1:]
        else ids[0]
    )
    return site.w.op("GroupBroadcast", site.result, group_scope(site), value, who)


@builtin(
    f"{{work,sub}}_group_{_STEPS}_{{add,min,max}} work_group_{_STEPS}_{_ALL_OPERATIONS}", "N:N"
)
@builtin(f"sub_group_non_uniform_{_STEPS}_{_ALL_OPERATIONS}", "N:N")
@builtin(f"sub_group_clustered_reduce_{_ALL_OPERATIONS}", "N:Nn")
def _combination(site: Site) -> int:
    w, action, is_logical = site.w, site.name.rpartition("_")[2].title(), "logical" in site.name
    if isinstance(site.result.scalar, FloatType):
        kind = "F"
    elif action in ("Min", "Max"):
        kind = "S" if site.is_signed(0) else "U"
    else:
        kind = "I" if action in ("Add", "Mul") else "Logical" if is_logical else "Bitwise"
    is_uniform = "non_uniform" not in site.name and "clustered" not in site.name
    is_core = action in ("Add", "Min", "Max")
    name = (
        f"Group{kind}{action}{'KHR' * (not is_core)}"
        if is_uniform
        else f"GroupNonUniform{kind}{action}"
    )
    clusters = [w.word(site.literal(1))] if "clustered" in site.name else []
    if not is_uniform:
        w.binary.require("GroupNonUniformClustered" if clusters else "GroupNonUniformArithmetic")
    value = w.as_boolean(site.arguments[0]) if is_logical else site.id(0)
    step = _CLUSTERED if clusters else _step(site.name)
    result = w.op(
        name, I1 if is_logical else site.result, group_scope(site), step, value, *clusters
    )
    return w.as_number(result, site.result) if is_logical else result


@builtin(
    "sub_group_{non_uniform_broadcast,shuffle,shuffle_xor,shuffle_up,shuffle_down,rotate}", "N:Nn"
)
@builtin("sub_group_broadcast_first", "N:N")
@builtin("sub_group_ballot_find_{lsb,msb}", "n:j")
def _exchange(site: Site) -> int:
    name = _OF_SUB_GROUPS[site.name.removeprefix("sub_group_")]
    if name == "Broadcast" and site.known(1) is None and site.w.binary.minor < 5:
        name = "Shuffle"  # until then only a constant may say whose value it is
    return site.w.op(f"GroupNonUniform{name}", site.result, group_scope(site), *site.arguments)


@builtin("sub_group_clustered_rotate", "N:Nnn")
def _rotation(site: Site) -> int:
    cluster = site.w.word(site.literal(2))
    return site.w.op(
        "GroupNonUniformRotateKHR", site.result, group_scope(site), *site.arguments[:2], cluster
    )


@builtin("sub_group_elect", "n:")
@builtin("sub_group_{non_uniform_all_equal,inverse_ballot}", "n:N")
@builtin("sub_group_ballot_bit_extract", "n:jn")
def _question(site: Site) -> int:
    name = _QUESTIONS[site.name.removeprefix("sub_group_")]
    return site.w.as_number(
        site.w.op(f"GroupNonUniform{name}", I1, group_scope(site), *site.arguments), site.result
    )


@builtin("sub_group_ballot", "j:n")
def _ballot(site: Site) -> int:
    return site.w.op(
        "GroupNonUniformBallot",
        site.result,
        group_scope(site),
        site.w.as_boolean(site.arguments[0]),
    )


@builtin("sub_group_ballot_{bit_count,inclusive_scan,exclusive_scan}", "n:j")
def _count(site: Site) -> int:
    return site.w.op(
        "GroupNonUniformBallotBitCount",
        site.result,
        group_scope(site),
        _step(site.name),
        site.arguments[0],
    )


@builtin("clock_read_{,hilo_}{device,work_group,sub_group}", "j:")
def _clock(site: Site) -> int:
    scope = _CLOCK_SCOPES[site.name.removesuffix("_group").rpartition("_")[2]]
    return site.w.op("ReadClockKHR", site.result, site.w.word(scope))

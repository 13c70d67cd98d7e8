"""Loading and storing vectors, copies by a work-group, address spaces and `printf`."""

from __future__ import annotations

import re

from kernelpass.emit.spirv.builtins.rules import Site, builtin
from kernelpass.emit.spirv.enumerations import ROUNDINGS, Scope, Storage
from kernelpass.emit.spirv.types import storage_of
from kernelpass.emit.spirv.words import RefusalError
from kernelpass.ir import I32, VOID, TargetType, Type, VectorType

_LANES = "{2,3,4,8,16}"
_EVENT = TargetType("spirv.Event")
_FENCE_FLAGS_SHIFT = 8  # from SPIR-V's bits for local and global memory to OpenCL's


def _lanes_of(site: Site, type_: Type) -> int:
    """0 for a scalar. The name must agree."""
    lanes = type_.count if isinstance(type_, VectorType) else 0
    if int(re.sub(r"\D", "", site.name) or 0) != lanes:
        raise RefusalError(f"{site.name} cannot move {type_}")
    return lanes


@builtin(f"vload{_LANES}", "N:zp")
def _load(site: Site) -> int:
    offset, pointer = site.arguments
    lanes = _lanes_of(site, site.result)
    return site.w.extended(
        "vloadn", site.result, offset, site.w.pointer(pointer, site.result.scalar), lanes
    )


@builtin(f"vstore{_LANES}", "v:Nzp")
def _store(site: Site) -> int:
    value, offset, pointer = site.arguments
    _lanes_of(site, value.type)
    return site.w.extended(
        "vstoren", VOID, value, offset, site.w.pointer(pointer, value.type.scalar)
    )


@builtin(f"vload{{,a}}_half vload{{,a}}_half{_LANES}", "F:zp")
def _load_halves(site: Site) -> int:
    w, (offset, pointer), lanes = site.w, site.arguments, _lanes_of(site, site.result)
    name = f"{site.name.partition('_')[0]}_halfn" if lanes else "vload_half"
    return w.extended(
        name,
        site.result,
        offset,
        w.pointer(pointer, w.types.half_in_memory()),
        *filter(None, [lanes]),
    )


@builtin("vstore{,a}_half{,2,3,4,8,16}{,_rte,_rtz,_rtp,_rtn}", "v:Fzp")
def _store_halves(site: Site) -> int:
    w, (value, offset, pointer), (verb, _, *rounding) = site.w, site.arguments, site.name.split("_")
    name = (f"{verb}_halfn" if _lanes_of(site, value.type) else "vstore_half") + "_r" * len(
        rounding
    )
    halves = w.pointer(pointer, w.types.half_in_memory())
    return w.extended(name, VOID, value, offset, halves, *(ROUNDINGS[each] for each in rounding))


@builtin("async_work_group_copy", "e:ppze")
@builtin("async_work_group_strided_copy", "e:ppzze")
def _copy(site: Site) -> int:
    w, (target, source, count, *stride, _), element = site.w, site.arguments, site.pointee(0)
    ends = (w.pointer(each, element) for each in (target, source))
    step = stride[0] if stride else w.number(w.types.size, 1)
    return w.op(
        "GroupAsyncCopy", site.result, w.word(Scope.WORKGROUP), *ends, count, step, site.id(-1)
    )


@builtin("wait_group_events", "v:np")
def _wait(site: Site) -> None:
    count, events = site.arguments
    site.w.do(
        "GroupWaitEvents", site.w.word(Scope.WORKGROUP), count, site.w.pointer(events, _EVENT)
    )


@builtin("prefetch", "v:pz")
def prefetch(site: Site) -> int:
    pointer, count = site.arguments
    return site.w.extended("prefetch", VOID, site.w.pointer(pointer, site.pointee(0)), count)


@builtin("__to_{global,local,private}", "p:p")
def to_named_space(site: Site) -> int:
    return site.w.op(
        "GenericCastToPtrExplicit", site.result, site.arguments[0], storage_of(site.result)
    )


@builtin("get_fence", "n:p")
def _fence_flags(site: Site) -> int:
    semantics = site.w.op("GenericPtrMemSemantics", I32, site.arguments[0])
    return site.w.op("ShiftRightLogical", I32, semantics, site.w.word(_FENCE_FLAGS_SHIFT))


@builtin("printf", "n:p.")
def printf(site: Site) -> int:
    if storage_of(site.types[0]) is not Storage.UNIFORM_CONSTANT:
        raise RefusalError("the format of printf must be in constant memory")
    return site.w.extended("printf", I32, *site.arguments)

"""Pipes, and the events of device-side queues. Enqueuing a kernel is refused."""

from __future__ import annotations

from kernelpass.emit.spirv.builtins.groups import group_scope
from kernelpass.emit.spirv.builtins.rules import Site, builtin
from kernelpass.emit.spirv.words import RefusalError
from kernelpass.ir import TargetType

_PLAIN = {
    **{"__read_pipe_2": "ReadPipe", "__write_pipe_2": "WritePipe"},
    **{"__read_pipe_4": "ReservedReadPipe", "__write_pipe_4": "ReservedWritePipe"},
    **{
        "__get_pipe_num_packets": "GetNumPipePackets",
        "__get_pipe_max_packets": "GetMaxPipePackets",
    },
    **{"is_valid_reserve_id": "IsValidReserveId", "is_valid_event": "IsValidEvent"},
    **{"create_user_event": "CreateUserEvent", "get_default_queue": "GetDefaultQueue"},
}
_WITHOUT_RESULT = {
    **{"retain_event": "RetainEvent", "release_event": "ReleaseEvent"},
    **{
        "set_user_event_status": "SetUserEventStatus",
        "capture_event_profiling_info": "CaptureEventProfilingInfo",
    },
}


@builtin("__{read,write}_pipe_2", "n:Ppnn")
@builtin("__{read,write}_pipe_4", "n:Prnpnn")
@builtin("__get_pipe_{num,max}_packets_{ro,wo}", "n:Pnn")
@builtin("is_valid_reserve_id", "b:r")
@builtin("is_valid_event", "b:E")
@builtin("create_user_event", "E:")
@builtin("get_default_queue", "q:")
def _plain(site: Site) -> int:
    return site.w.op(
        _PLAIN[site.name.removesuffix("_ro").removesuffix("_wo")], site.result, *site.ids()
    )


@builtin("{retain,release}_event", "v:E")
@builtin("set_user_event_status", "v:En")
@builtin("capture_event_profiling_info", "v:Enp")
def _without_result(site: Site) -> None:
    site.w.do(_WITHOUT_RESULT[site.name], *site.ids())


@builtin("__{,work_group_,sub_group_}reserve_{read,write}_pipe", "r:Pnnn")
@builtin("__{,work_group_,sub_group_}commit_{read,write}_pipe", "v:Prnn")
def _reservation(site: Site) -> int | None:
    *_, action, direction, _ = site.name.split("_")
    scope = [group_scope(site)] if "group" in site.name else []
    name = f"{'Group' * len(scope)}{action.title()}{direction.title()}Pipe"
    if action == "commit":
        site.w.do(name, *scope, *site.ids())
        return None
    return site.w.op(f"{name}Packets", site.result, *scope, *site.ids())


@builtin("enqueue_marker", "n:qnpp")
def _marker(site: Site) -> int:
    events = (site.w.pointer(each, TargetType("spirv.DeviceEvent")) for each in site.arguments[2:])
    return site.w.op("EnqueueMarker", site.result, site.id(0), site.id(1), *events)


def refuse_enqueuing(site: Site) -> None:
    raise RefusalError("there is no rule for enqueuing a kernel from the device")

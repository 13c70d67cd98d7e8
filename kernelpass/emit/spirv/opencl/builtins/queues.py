"""Pipes, and the events of device-side queues."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.emit.spirv.opencl.builtins.call import Call, Table

RULES = Table()

_INSTRUCTIONS = {
    "__read_pipe_2": "ReadPipe",
    "__write_pipe_2": "WritePipe",
    "__read_pipe_4": "ReservedReadPipe",
    "__write_pipe_4": "ReservedWritePipe",
    "__get_pipe_num_packets_ro": "GetNumPipePackets",
    "__get_pipe_num_packets_wo": "GetNumPipePackets",
    "__get_pipe_max_packets_ro": "GetMaxPipePackets",
    "__get_pipe_max_packets_wo": "GetMaxPipePackets",
    "__reserve_read_pipe": "ReserveReadPipePackets",
    "__reserve_write_pipe": "ReserveWritePipePackets",
    "__commit_read_pipe": "CommitReadPipe",
    "__commit_write_pipe": "CommitWritePipe",
    "is_valid_reserve_id": "IsValidReserveId",
    "is_valid_event": "IsValidEvent",
    "create_user_event": "CreateUserEvent",
    "get_default_queue": "GetDefaultQueue",
    "retain_event": "RetainEvent",
    "release_event": "ReleaseEvent",
    "set_user_event_status": "SetUserEventStatus",
    "capture_event_profiling_info": "CaptureEventProfilingInfo",
}
_PIPE_TYPES = {"Read": ir.TargetType("spirv.Pipe", [0]), "Write": ir.TargetType("spirv.Pipe", [1])}
_DEVICE_EVENT = ir.TargetType("spirv.DeviceEvent")


def _write(call: Call, name: str, operands: list[int]) -> int | None:
    for word, pipe_type in _PIPE_TYPES.items():
        if word in name and pipe_type not in call.parameter_types:
            raise call.wrong_types()
    if call.result_type == ir.VOID:
        call.writer.emit_void(name, *operands)
        return None
    return call.writer.emit(name, call.result_type, *operands)


@RULES.rule(
    "__{read,write}_pipe_2 __spirv_{Read,Write}Pipe", "int(pipe, generic_pointer, int, int)"
)
@RULES.rule(
    "__{read,write}_pipe_4 __spirv_Reserved{Read,Write}Pipe",
    "int(pipe, reserve_id, int, generic_pointer, int, int)",
)
@RULES.rule(
    "__get_pipe_{num,max}_packets_{ro,wo} __spirv_Get{Num,Max}PipePackets", "int(pipe, int, int)"
)
@RULES.rule(
    "__reserve_{read,write}_pipe __spirv_Reserve{Read,Write}PipePackets",
    "reserve_id(pipe, int, int, int)",
)
@RULES.rule(
    "__commit_{read,write}_pipe __spirv_Commit{Read,Write}Pipe", "void(pipe, reserve_id, int, int)"
)
@RULES.rule("is_valid_reserve_id __spirv_IsValidReserveId", "bool(reserve_id)")
@RULES.rule("is_valid_event", "bool(clk_event)")
@RULES.rule("create_user_event", "clk_event()")
@RULES.rule("get_default_queue", "queue()")
@RULES.rule("{retain,release}_event", "void(clk_event)")
@RULES.rule("set_user_event_status", "void(clk_event, int)")
@RULES.rule("capture_event_profiling_info", "void(clk_event, int, global_pointer)")
def _same_operands(call: Call) -> int | None:
    return _write(call, _INSTRUCTIONS.get(call.name) or call.instruction_name, call.ids())


@RULES.rule("__{work,sub}_group_reserve_{read,write}_pipe", "reserve_id(pipe, int, int, int)")
@RULES.rule("__{work,sub}_group_commit_{read,write}_pipe", "void(pipe, reserve_id, int, int)")
def _for_group(call: Call) -> int | None:
    name = _INSTRUCTIONS["__" + call.name.partition("group_")[2]]
    return _write(call, f"Group{name}", [call.execution_scope(), *call.ids()])


@RULES.rule("__spirv_GroupReserve{Read,Write}PipePackets", "reserve_id(int, pipe, int, int, int)")
@RULES.rule("__spirv_GroupCommit{Read,Write}Pipe", "void(int, pipe, reserve_id, int, int)")
def _spirv_for_group(call: Call) -> int | None:
    return _write(call, call.instruction_name, [call.execution_scope(), *call.ids(1)])


@RULES.rule("enqueue_marker", "int(queue, int, pointer, pointer)")
def _marker(call: Call) -> int:
    events = [call.writer.pointer_to(pointer, _DEVICE_EVENT) for pointer in call.arguments[2:]]
    return call.writer.emit("EnqueueMarker", call.result_type, call.id(0), call.id(1), *events)

"""Lower the functions of `cl_khr_kernel_clock` to `OpReadClockKHR`."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.opencl.memory_model import Scope
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.builtins.call import Call, Table
from kernelpass.transforms.shaders.operations import instruction

RULES = Table()


def _read_clock(call: Call, is_of_sub_group: bool) -> ir.Value:
    """Vulkan has no clock of a work-group, and that of the device can stand for one."""
    scope = Scope.SUBGROUP if is_of_sub_group else Scope.DEVICE
    return instruction(call.writer, "ReadClockKHR", call.result_type, scope)


@RULES.rule("clock_read_{device,work_group,sub_group}", "long()")
@RULES.rule("clock_read_hilo_{device,work_group,sub_group}", "int2()")
def _clock(call: Call) -> ir.Value:
    return _read_clock(call, call.name.endswith("sub_group"))


@RULES.rule("__spirv_ReadClockKHR", "long(int)", "int2(int)")
def _spirv_clock(call: Call) -> ir.Value:
    scope = call.required_constant(0)
    if scope not in (Scope.DEVICE, Scope.WORKGROUP, Scope.SUBGROUP):
        raise RefusalError(f"there is no clock for the scope {scope}")
    return _read_clock(call, scope == Scope.SUBGROUP)

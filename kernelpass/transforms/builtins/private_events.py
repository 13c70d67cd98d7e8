"""Pass `wait_group_events` its private pointer, instead of a cast of that to a generic one.

Clang declares the function with a generic pointer even in OpenCL C 1.2, which has no others. The
cast alone would make the SPIR-V require generic pointers, which a device need not have.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import PRIVATE_SPACE

_WITH_GENERIC_POINTER = "_Z17wait_group_eventsiPU3AS49ocl_event"
_WITH_PRIVATE_POINTER = "_Z17wait_group_eventsiP9ocl_event"


def wait_through_private_pointers(module: ir.Module) -> int:
    """Return how many calls were changed."""
    generic_wait = module.get_function(_WITH_GENERIC_POINTER)
    if generic_wait is None or not generic_wait.is_declaration:
        return 0
    count = 0
    for call in ir.calls_of(generic_wait):
        cast = ir.Cast.of(call.arguments[1]) if len(call.arguments) == 2 else None
        if cast is None or not _is_private_pointer(cast.source):
            continue
        arguments = [call.arguments[0], cast.source]
        type_ = ir.FunctionType(call.instruction.type, [argument.type for argument in arguments])
        private_wait = module.get_function(_WITH_PRIVATE_POINTER) or module.add_function(
            _WITH_PRIVATE_POINTER,
            type_,
            calling_convention=generic_wait.calling_convention,
            attributes=generic_wait.attributes,
        )
        if private_wait.function_type != type_:
            continue
        call.retarget(private_wait, arguments, call.argument_attributes)
        if not cast.instruction.is_used:
            cast.instruction.erase()
        count += 1
    if count and not generic_wait.is_used:
        generic_wait.erase()
    return count


def _is_private_pointer(value: ir.Value) -> bool:
    return isinstance(value.type, ir.PointerType) and value.type.address_space == PRIVATE_SPACE

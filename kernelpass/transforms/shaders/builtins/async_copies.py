"""Lower asynchronous copies to loops in which the work-items share the elements.

A work-item has done its share when the call returns, so waiting is a barrier, and an event holds
no information.
"""

from __future__ import annotations

from functools import partial

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import GLOBAL_SPACE, LOCAL_SPACE
from kernelpass.analysis.opencl.memory_model import BUFFER_MEMORY, Scope
from kernelpass.transforms.legalizing.emitting import Emitter
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.builtins.barriers import work_group_barrier
from kernelpass.transforms.shaders.builtins.call import Call, Table
from kernelpass.transforms.shaders.builtins.work_items import local_linear_id, local_linear_size

RULES = Table()


def _with_both_events(prototype: str) -> tuple[str, str]:
    """Add the prototype for clang 16 and older, which spell an event as a pointer."""
    return prototype, prototype.replace("event", "pointer")


def _check_scope(call: Call) -> None:
    if call.name.startswith("__spirv_") and call.required_constant(0) != Scope.WORKGROUP:
        raise RefusalError(f"the scope of {call.name} must be a work-group")


def _space_of(pointer: ir.Value) -> int:
    assert isinstance(pointer.type, ir.PointerType)
    return pointer.type.address_space


def _copied_type(element: ir.Type) -> ir.Type:
    """Return the type that an element is moved as. Three lanes are copied as four."""
    # A kernel may copy `half` without the feature for computing with it.
    scalar = ir.I16 if element.scalar == ir.HALF else element.scalar
    if not isinstance(element, ir.VectorType):
        return scalar
    return ir.VectorType(scalar, 4 if element.count == 3 else element.count)


@RULES.rule("async_work_group_copy", *_with_both_events("event(pointer, pointer, size_t, event)"))
@RULES.rule(
    "async_work_group_strided_copy",
    *_with_both_events("event(pointer, pointer, size_t, size_t, event)"),
)
@RULES.rule(
    "__spirv_GroupAsyncCopy",
    *_with_both_events("event(int, pointer, pointer, size_t, size_t, event)"),
)
def _copy(call: Call) -> ir.Value:
    _check_scope(call)
    first = 1 if call.name.startswith("__spirv_") else 0
    target, source, count, *strides, _ = call.arguments[first:]
    if {_space_of(target), _space_of(source)} != {LOCAL_SPACE, GLOBAL_SPACE}:
        raise RefusalError("an asynchronous copy must be between local and global memory")
    emit, element = call.writer, _copied_type(call.pointee(first))
    stride = strides[0] if strides else ir.constant(ir.I64, 1)
    # The elements fit in local memory, so 32 bits can count them.
    arguments = [target, source, emit.resize(count, 32), stride]
    lanes = element.count if isinstance(element, ir.VectorType) else 1
    name = f"async_copy.{lanes}x{element.scalar}"
    emit.call_helper(name, ir.VOID, arguments, partial(_write_copy_loop, element))
    return ir.zero(call.instruction.type)


def _write_copy_loop(
    element: ir.Type,
    emit: Emitter,
    target: ir.Value,
    source: ir.Value,
    count: ir.Value,
    stride: ir.Value,
) -> None:
    """Copy the elements whose index is this work-item's id, modulo the size of the work-group."""
    entry = emit.block
    header, body, done = map(emit.function.add_block, ("header", "body", "done"))
    first, step = local_linear_id(emit), local_linear_size(emit)
    emit.branch(header)

    emit.move_to_end(header)
    index = emit.phi(ir.I32, [(first, entry)], "index")
    emit.branch_if(emit.icmp("ult", index, count), body, done)

    def address(base: ir.Value) -> ir.Value:
        # The stride applies to the side that is in global memory.
        if _space_of(base) == GLOBAL_SPACE:
            return emit.gep(element, base, [emit.op("mul", emit.resize(index, 64), stride)])
        return emit.gep(element, base, [index])

    emit.move_to_end(body)
    align = emit.module.data_layout.align_of(element)
    emit.store(emit.load(element, address(source), align=align), address(target), align=align)
    ir.Phi(index).add_incoming(emit.op("add", index, step), body)
    emit.branch(header)

    emit.move_to_end(done)
    emit.ret()


@RULES.rule("wait_group_events", "void(int, pointer)")
@RULES.rule("__spirv_GroupWaitEvents", "void(int, int, pointer)")
def _wait(call: Call) -> None:
    _check_scope(call)
    work_group_barrier(call.writer, BUFFER_MEMORY)


@RULES.rule("prefetch __spirv_ocl_prefetch", "void(global_pointer, size_t)")
def _prefetch(call: Call) -> None:
    """Drop the hint, which Vulkan has no instruction for."""

"""The functions that ask which address space a generic pointer points into."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import GLOBAL_SPACE, LOCAL_SPACE, PRIVATE_SPACE
from kernelpass.analysis.opencl.memory_model import FENCE_FLAGS_SHIFT, Semantics
from kernelpass.transforms.shaders.alias_sets import space_of
from kernelpass.transforms.shaders.builtins.call import Call, Table
from kernelpass.transforms.shaders.generic_pointers import TAGS, tag_of

RULES = Table()


def _points_into(call: Call, space: int | None) -> ir.Value:
    emit = call.writer
    tag = tag_of(emit, call.arguments[0])
    if space in TAGS:
        return emit.icmp("eq", tag, TAGS[space])
    if space != GLOBAL_SPACE:
        raise call.wrong_types()
    is_not_private = emit.icmp("ne", tag, TAGS[PRIVATE_SPACE])
    return emit.op("and", is_not_private, emit.icmp("ne", tag, TAGS[LOCAL_SPACE]))


@RULES.rule("__to_{global,local,private}", "pointer(generic_pointer)")
@RULES.rule(
    "__spirv_GenericCastToPtrExplicit", "pointer(generic_pointer)", "pointer(generic_pointer, int)"
)
def _to_named_space(call: Call) -> ir.Value:
    emit, pointer = call.writer, call.arguments[0]
    # The choice comes first, so that no pointer of another space is ever cast.
    is_inside = _points_into(call, space_of(call.instruction))
    return emit.pointer_cast(
        emit.select(is_inside, pointer, ir.zero(pointer.type)), call.result_type
    )


@RULES.rule("__spirv_GenericCastToPtr", "pointer(generic_pointer)", "pointer(generic_pointer, int)")
@RULES.rule("__spirv_PtrCastToGeneric", "generic_pointer(pointer)")
def _address_space_cast(call: Call) -> ir.Value:
    return call.writer.pointer_cast(call.arguments[0], call.result_type)


def _semantics_for(call: Call) -> ir.Value:
    local = ir.constant(ir.I32, int(Semantics.WORKGROUP_MEMORY))
    other = ir.constant(ir.I32, int(Semantics.CROSS_WORKGROUP_MEMORY))
    return call.writer.select(_points_into(call, LOCAL_SPACE), local, other)


@RULES.rule("__spirv_GenericPtrMemSemantics", "int(generic_pointer)")
def _memory_semantics(call: Call) -> ir.Value:
    return _semantics_for(call)


@RULES.rule("get_fence", "int(generic_pointer)")
def _fence_flags(call: Call) -> ir.Value:
    return call.writer.op("lshr", _semantics_for(call), FENCE_FLAGS_SHIFT)

"""Vector loads and stores, asynchronous copies, the address space functions and `printf`."""

from __future__ import annotations

import re

from kernelpass import ir
from kernelpass.analysis.opencl.memory_model import FENCE_FLAGS_SHIFT, Scope
from kernelpass.emit.spirv.core.enumerations import ROUNDING_MODES, StorageClass
from kernelpass.emit.spirv.opencl.builtins.call import Call, Table
from kernelpass.emit.spirv.opencl.builtins.mathematics import extended_name
from kernelpass.emit.spirv.opencl.types import address_space_cast, storage_class
from kernelpass.transforms.refusal import RefusalError

RULES = Table()

_LANES = "{2,3,4,8,16}"
_EVENT = ir.TargetType("spirv.Event")
_COPIED_SPACES = {StorageClass.WORKGROUP, StorageClass.CROSS_WORKGROUP}


def _lanes(type_: ir.Type) -> int | None:
    return type_.count if isinstance(type_, ir.VectorType) else None


def _instruction_for(call: Call, moved_type: ir.Type) -> str:
    """Return the extended instruction for a name such as `vstorea_half4_rtz`, without `_r`."""
    found = re.fullmatch(r"([a-z_]+?)(\d*)(_rt.)?", call.name)
    assert found
    stem, lanes, _ = found.groups()
    if _lanes(moved_type) != (int(lanes) if lanes else None):
        raise RefusalError(f"{call.name} cannot move {moved_type}")
    # A scalar `half` is aligned in any case.
    return f"{stem}n" if lanes else stem.replace("a_half", "_half")


def _element_pointer(call: Call, name: str, index: int, moved_type: ir.Type) -> int:
    """Return the pointer of a vector load or store, after checking what it moves."""
    writer = call.writer
    if name.removesuffix("_r").endswith("n") != isinstance(moved_type, ir.VectorType):
        raise call.wrong_types()
    if "half" not in name:
        return writer.pointer_to(call.arguments[index], moved_type.scalar)
    allowed = (ir.FLOAT,) if name.startswith("vload") else (ir.FLOAT, ir.DOUBLE)
    if moved_type.scalar not in allowed:
        raise call.wrong_types()
    return writer.pointer_to(call.arguments[index], writer.types.half_in_memory())


def _write_load(call: Call, name: str) -> int:
    type_ = call.result_type
    operands = [call.id(0), _element_pointer(call, name, 1, type_)]
    if lanes := _lanes(type_):
        operands.append(lanes)
    return call.writer.emit_extended(name, type_, *operands)


def _write_store(call: Call, name: str, *rounding_mode: int) -> int:
    pointer = _element_pointer(call, name, 2, call.parameter_types[0])
    return call.writer.emit_extended(name, ir.VOID, *call.ids()[:2], pointer, *rounding_mode)


@RULES.rule(f"vload{_LANES}", "gentype(size_t, pointer)")
@RULES.rule(f"vload{{,a}}_half vload{{,a}}_half{_LANES}", "genfloat(size_t, pointer)")
def _load(call: Call) -> int:
    return _write_load(call, _instruction_for(call, call.result_type))


@RULES.rule(f"vstore{_LANES}", "void(gentype, size_t, writable_pointer)")
@RULES.rule(
    "vstore{,a}_half{,2,3,4,8,16}{,_rte,_rtz,_rtp,_rtn}", "void(genfloat, size_t, writable_pointer)"
)
def _store(call: Call) -> int:
    name = _instruction_for(call, call.parameter_types[0])
    suffix = call.name.rpartition("_")[2]
    if suffix in ROUNDING_MODES:
        return _write_store(call, f"{name}_r", ROUNDING_MODES[suffix])
    return _write_store(call, name)


@RULES.rule("__spirv_ocl_vload_half", "float(size_t, pointer)")
@RULES.rule("__spirv_ocl_{vloadn,vload_halfn,vloada_halfn}", "gentype(size_t, pointer, int)")
def _spirv_load(call: Call) -> int:
    if len(call.arguments) == 3 and call.required_constant(2) != _lanes(call.result_type):
        raise call.wrong_types()
    return _write_load(call, extended_name(call))


@RULES.rule(
    "__spirv_ocl_{vstoren,vstore_half,vstore_halfn,vstorea_halfn}",
    "void(gentype, size_t, writable_pointer)",
)
@RULES.rule(
    "__spirv_ocl_{vstore_half,vstore_halfn,vstorea_halfn}_r",
    "void(genfloat, size_t, writable_pointer, int)",
)
def _spirv_store(call: Call) -> int:
    if len(call.arguments) == 3:
        return _write_store(call, extended_name(call))
    rounding_mode = call.required_constant(3)
    if rounding_mode not in ROUNDING_MODES.values():
        raise RefusalError(f"there is no rounding mode {rounding_mode}")
    return _write_store(call, extended_name(call), rounding_mode)


def _work_group_scope(call: Call) -> int:
    if call.name.startswith("__spirv_") and call.required_constant(0) != Scope.WORKGROUP:
        raise RefusalError(f"the scope of {call.name} must be a work-group")
    return call.writer.uint(Scope.WORKGROUP)


@RULES.rule("async_work_group_copy", "event(pointer, pointer, size_t, event)")
@RULES.rule("async_work_group_strided_copy", "event(pointer, pointer, size_t, size_t, event)")
@RULES.rule("__spirv_GroupAsyncCopy", "event(int, pointer, pointer, size_t, size_t, event)")
def _async_copy(call: Call) -> int:
    writer = call.writer
    first = 1 if call.name.startswith("__spirv_") else 0
    target, source, count, *stride, _ = call.arguments[first:]
    if {storage_class(target.type), storage_class(source.type)} != _COPIED_SPACES:
        raise RefusalError("an asynchronous copy must be between local and global memory")
    element = call.pointee(first)
    return writer.emit(
        "GroupAsyncCopy",
        call.result_type,
        _work_group_scope(call),
        writer.pointer_to(target, element),
        writer.pointer_to(source, element),
        count,
        stride[0] if stride else writer.constant_index(1),
        call.id(-1),
    )


@RULES.rule("wait_group_events", "void(int, pointer)")
@RULES.rule("__spirv_GroupWaitEvents", "void(int, int, pointer)")
def _wait(call: Call) -> None:
    count, events = call.arguments[-2:]
    pointer = call.writer.pointer_to(events, _EVENT)
    call.writer.emit_void("GroupWaitEvents", _work_group_scope(call), count, pointer)


@RULES.rule("prefetch __spirv_ocl_prefetch", "void(global_pointer, size_t)")
def _prefetch(call: Call) -> int:
    pointer = call.writer.pointer_to(call.arguments[0], call.pointee(0))
    return call.writer.emit_extended("prefetch", ir.VOID, pointer, call.arguments[1])


@RULES.rule("__to_{global,local,private}", "pointer(generic_pointer)")
@RULES.rule(
    "__spirv_GenericCastToPtrExplicit", "pointer(generic_pointer)", "pointer(generic_pointer, int)"
)
def _to_named_space(call: Call) -> int:
    if address_space_cast(call.parameter_types[0], call.result_type) is None:
        raise call.wrong_types()
    storage = storage_class(call.result_type)
    return call.writer.emit("GenericCastToPtrExplicit", call.result_type, call.id(0), storage)


@RULES.rule("__spirv_GenericCastToPtr", "pointer(generic_pointer)", "pointer(generic_pointer, int)")
@RULES.rule("__spirv_PtrCastToGeneric", "generic_pointer(pointer)")
def _address_space_cast(call: Call) -> int:
    name = address_space_cast(call.parameter_types[0], call.result_type)
    return call.writer.emit(name, call.result_type, call.id(0)) if name else call.id(0)


@RULES.rule("__spirv_GenericPtrMemSemantics", "int(generic_pointer)")
def _memory_semantics(call: Call) -> int:
    return call.writer.emit("GenericPtrMemSemantics", ir.I32, call.arguments[0])


@RULES.rule("get_fence", "int(generic_pointer)")
def _fence_flags(call: Call) -> int:
    shift = call.writer.uint(FENCE_FLAGS_SHIFT)
    semantics = call.writer.emit("GenericPtrMemSemantics", ir.I32, call.arguments[0])
    return call.writer.emit("ShiftRightLogical", ir.I32, semantics, shift)


@RULES.rule("printf", "int(pointer, ...)")
@RULES.rule("__spirv_ocl_printf", "int(pointer, ...)", "int(pointer, *)")
def _printf(call: Call) -> int:
    if storage_class(call.parameter_types[0]) is not StorageClass.UNIFORM_CONSTANT:
        raise RefusalError("the format of printf must be in constant memory")
    return call.writer.emit_extended("printf", ir.I32, *call.arguments)

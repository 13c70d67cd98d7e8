"""The atomic functions of OpenCL C 1.2, those of 2.0, and `__spirv_Atomic*`.

`atomic_compare_exchange_*` needs a branch, so it has become a `cmpxchg` before the writer runs.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.opencl import memory_model
from kernelpass.analysis.opencl.memory_model import Scope, Semantics
from kernelpass.emit.spirv.core.enumerations import StorageClass
from kernelpass.emit.spirv.opencl import ordering
from kernelpass.emit.spirv.opencl.builtins.call import Call, Table
from kernelpass.emit.spirv.opencl.types import storage_class

RULES = Table()

_INTEGER_UPDATES = {
    "add": "AtomicIAdd",
    "sub": "AtomicISub",
    "and": "AtomicAnd",
    "or": "AtomicOr",
    "xor": "AtomicXor",
    "xchg": "AtomicExchange",
    "exchange": "AtomicExchange",
    "inc": "AtomicIIncrement",
    "dec": "AtomicIDecrement",
}
_SIGNED_UPDATES = {"min": "AtomicSMin", "max": "AtomicSMax"}
_UNSIGNED_UPDATES = {"min": "AtomicUMin", "max": "AtomicUMax"}
_FLOAT_UPDATES = {
    "add": "AtomicFAddEXT",
    "sub": "AtomicFAddEXT",
    "min": "AtomicFMinEXT",
    "max": "AtomicFMaxEXT",
    "xchg": "AtomicExchange",
    "exchange": "AtomicExchange",
}
_READ_ONLY = ("AtomicLoad",)
_WRITE_ONLY = ("AtomicStore", "AtomicFlagClear")


def _write_atomic(
    call: Call, name: str, type_: ir.Type, scope: Scope, semantics: int, *values: int
) -> int | None:
    """Write an atomic instruction on the `type_` that the first argument points to."""
    writer = call.writer
    if name.endswith("EXT"):
        _require_float_atomics(call, name)
    if name in _READ_ONLY:
        semantics = ordering.without_release(semantics)
    if name in _WRITE_ONLY:
        semantics = ordering.without_acquire(semantics)
    pointer = ordering.atomic_pointer(writer, call.arguments[0], type_)
    operands = (pointer, *ordering.atomic_ordering(writer, scope, semantics), *values)
    if name in _WRITE_ONLY:
        writer.emit_void(name, *operands)
        return None
    return writer.emit(name, call.result_type, *operands)


def _require_float_atomics(call: Call, name: str) -> None:
    binary = call.writer.binary
    bits = call.writer.types.layout.bits_of(call.result_type)
    if call.result_type not in (ir.HALF, ir.FLOAT, ir.DOUBLE):
        raise call.wrong_types()
    if name == "AtomicFAddEXT":
        binary.require(f"AtomicFloat{bits}AddEXT")
        # `half` needs this extension too, because the extension for `half` builds on it.
        binary.extensions.add("SPV_EXT_shader_atomic_float_add")
    else:
        binary.require(f"AtomicFloat{bits}MinMaxEXT")


def _write_update(call: Call, operation: str, scope: Scope, semantics: int) -> int | None:
    type_ = call.result_type
    values = [] if operation in ("inc", "dec") else [call.id(1)]
    if isinstance(type_.scalar, ir.FloatType):
        name = _FLOAT_UPDATES[operation]
        if operation == "sub":
            values = [call.writer.emit("FNegate", type_, *values)]
    elif operation in _INTEGER_UPDATES:
        name = _INTEGER_UPDATES[operation]
    else:
        name = (_SIGNED_UPDATES if call.is_signed(0) else _UNSIGNED_UPDATES)[operation]
    return _write_atomic(call, name, type_, scope, semantics, *values)


def _scope_in_opencl_1(call: Call) -> Scope:
    """Return the scope of an atomic of OpenCL C 1.2, which is all that can reach the object."""
    is_local = storage_class(call.parameter_types[0]) is StorageClass.WORKGROUP
    return Scope.WORKGROUP if is_local else Scope.DEVICE


@RULES.rule("atom{,ic}_{add,sub,and,or,xor,min,max}", "genint(pointer, genint)")
@RULES.rule("atom{,ic}_xchg", "gentype(pointer, gentype)")
@RULES.rule("atom{,ic}_{inc,dec}", "genint(pointer)")
def _update_of_opencl_1(call: Call) -> int | None:
    operation = call.name.partition("_")[2]
    return _write_update(call, operation, _scope_in_opencl_1(call), Semantics.RELAXED)


@RULES.rule("atom{,ic}_cmpxchg", "genint(pointer, genint, genint)")
def _cmpxchg_of_opencl_1(call: Call) -> int:
    pointer, expected, new = call.arguments
    scope = _scope_in_opencl_1(call)
    relaxed = Semantics.RELAXED
    return ordering.compare_exchange(call.writer, (pointer, expected, new), scope, relaxed, relaxed)


def _ordering_at(call: Call, index: int) -> tuple[Scope, int]:
    """Return the scope and the semantics, given where the optional order and scope stand."""
    order = Semantics.SEQUENTIALLY_CONSISTENT
    scope = Scope.DEVICE
    if index < len(call.arguments):
        order = memory_model.order_of(call.constant(index))
    if index + 1 < len(call.arguments):
        scope = memory_model.scope_of(call.constant(index + 1))
    return scope, ordering.atomic_semantics(order)


@RULES.rule("atomic_fetch_{add,sub,min,max} atomic_exchange", "gentype(pointer, gentype)")
@RULES.rule(
    "atomic_fetch_{add,sub,min,max}_explicit atomic_exchange_explicit",
    "gentype(pointer, gentype, int)",
    "gentype(pointer, gentype, int, int)",
)
@RULES.rule("atomic_fetch_{and,or,xor}", "genint(pointer, genint)")
@RULES.rule(
    "atomic_fetch_{and,or,xor}_explicit",
    "genint(pointer, genint, int)",
    "genint(pointer, genint, int, int)",
)
def _update(call: Call) -> int | None:
    operation = call.name.removesuffix("_explicit").rpartition("_")[2]
    return _write_update(call, operation, *_ordering_at(call, 2))


@RULES.rule("atomic_init", "void(writable_pointer, gentype)")
def _initialize(call: Call) -> None:
    pointer, value = call.arguments
    call.writer.emit_void("Store", call.writer.pointer_to(pointer, value.type), value)


@RULES.rule("atomic_load", "gentype(pointer)")
@RULES.rule("atomic_load_explicit", "gentype(pointer, int)", "gentype(pointer, int, int)")
def _load(call: Call) -> int | None:
    return _write_atomic(call, "AtomicLoad", call.result_type, *_ordering_at(call, 1))


@RULES.rule("atomic_store", "void(pointer, gentype)")
@RULES.rule(
    "atomic_store_explicit", "void(pointer, gentype, int)", "void(pointer, gentype, int, int)"
)
def _store(call: Call) -> int | None:
    type_ = call.parameter_types[1]
    return _write_atomic(call, "AtomicStore", type_, *_ordering_at(call, 2), call.id(1))


@RULES.rule("atomic_flag_test_and_set", "bool(pointer)")
@RULES.rule("atomic_flag_test_and_set_explicit", "bool(pointer, int)", "bool(pointer, int, int)")
def _test_and_set(call: Call) -> int | None:
    return _write_atomic(call, "AtomicFlagTestAndSet", ir.I32, *_ordering_at(call, 1))


@RULES.rule("atomic_flag_clear", "void(pointer)")
@RULES.rule("atomic_flag_clear_explicit", "void(pointer, int)", "void(pointer, int, int)")
def _clear(call: Call) -> int | None:
    return _write_atomic(call, "AtomicFlagClear", ir.I32, *_ordering_at(call, 1))


@RULES.rule("__spirv_AtomicLoad", "gentype(pointer, int, int)")
@RULES.rule("__spirv_AtomicStore", "void(pointer, int, int, gentype)")
@RULES.rule("__spirv_AtomicExchange", "gentype(pointer, int, int, gentype)")
@RULES.rule("__spirv_Atomic{IIncrement,IDecrement}", "genint(pointer, int, int)")
@RULES.rule(
    "__spirv_Atomic{IAdd,ISub,SMin,UMin,SMax,UMax,And,Or,Xor}", "genint(pointer, int, int, genint)"
)
@RULES.rule("__spirv_AtomicF{Add,Min,Max}EXT", "genfloat(pointer, int, int, genfloat)")
@RULES.rule("__spirv_AtomicFlagTestAndSet", "bool(pointer, int, int)")
@RULES.rule("__spirv_AtomicFlagClear", "void(pointer, int, int)")
def _spirv_atomic(call: Call) -> int | None:
    name = call.instruction_name
    type_ = call.result_type
    if name.startswith("AtomicFlag"):
        type_ = ir.I32
    elif name == "AtomicStore":
        type_ = call.parameter_types[3]
    scope = memory_model.spirv_scope(call.constant(1))
    semantics = memory_model.spirv_semantics(call.constant(2))
    return _write_atomic(call, name, type_, scope, semantics, *call.ids(3))


@RULES.rule(
    "__spirv_AtomicCompareExchange{,Weak}", "genint(pointer, int, int, int, genint, genint)"
)
def _spirv_compare_exchange(call: Call) -> int:
    """Write a strong exchange in either case, since SPIR-V 1.4 has no weak one."""
    pointer, _, _, _, new, expected = call.arguments
    scope = memory_model.spirv_scope(call.constant(1))
    success = memory_model.spirv_semantics(call.constant(2))
    failure = memory_model.spirv_semantics(call.constant(3))
    return ordering.compare_exchange(call.writer, (pointer, expected, new), scope, success, failure)

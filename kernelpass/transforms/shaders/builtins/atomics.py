"""Lower the atomic functions of OpenCL C and `__spirv_Atomic*` to LLVM's atomic instructions.

`atomic_compare_exchange_*` needs a branch, so it has become a `cmpxchg` before these rules run.
"""

from __future__ import annotations

from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.opencl import memory_model
from kernelpass.analysis.opencl.address_spaces import LOCAL_SPACE
from kernelpass.analysis.opencl.memory_model import Scope, Semantics
from kernelpass.transforms.shaders.atomics import atomic_size
from kernelpass.transforms.shaders.builtins.barriers import at_least_work_group
from kernelpass.transforms.shaders.builtins.call import Call, Table

RULES = Table()


class _Orderings(NamedTuple):
    """LLVM's orderings for one memory order. A load cannot release, and a store cannot acquire."""

    update: str
    load: str
    store: str


_ORDERINGS: dict[int, _Orderings] = {
    Semantics.RELAXED: _Orderings("monotonic", "monotonic", "monotonic"),
    Semantics.ACQUIRE: _Orderings("acquire", "acquire", "monotonic"),
    Semantics.RELEASE: _Orderings("release", "monotonic", "release"),
    Semantics.ACQUIRE_RELEASE: _Orderings("acq_rel", "acquire", "release"),
    Semantics.SEQUENTIALLY_CONSISTENT: _Orderings("seq_cst", "seq_cst", "seq_cst"),
}
_SPIRV_UPDATES = {
    "Exchange": "xchg",
    "IIncrement": "add",
    "IDecrement": "sub",
    "IAdd": "add",
    "ISub": "sub",
    "SMin": "min",
    "UMin": "umin",
    "SMax": "max",
    "UMax": "umax",
    "And": "and",
    "Or": "or",
    "Xor": "xor",
    "FAddEXT": "fadd",
    "FMinEXT": "fmin",
    "FMaxEXT": "fmax",
}
_RENAMED_UPDATES = {"exchange": "xchg", "inc": "add", "dec": "sub"}


class _Access:
    """Emits atomic instructions on the object that the first argument of a call points to."""

    def __init__(self, call: Call, scope: Scope, semantics: int) -> None:
        self._emit = call.writer
        self._pointer = call.arguments[0]
        self._scope = "workgroup" if at_least_work_group(scope) is Scope.WORKGROUP else "device"
        self._orderings = _orderings_of(semantics)

    def load(self, type_: ir.Type) -> ir.Value:
        ordering, align = self._orderings.load, self._size_of(type_)
        return self._emit.atomic_load(
            type_, self._pointer, ordering, scope=self._scope, align=align
        )

    def store(self, value: ir.Value) -> None:
        ordering, align = self._orderings.store, self._size_of(value.type)
        self._emit.atomic_store(value, self._pointer, ordering, scope=self._scope, align=align)

    def update(self, operation: str, value: ir.Value) -> ir.Value:
        ordering, align = self._orderings.update, self._size_of(value.type)
        return self._emit.atomic_rmw(
            operation, self._pointer, value, ordering, scope=self._scope, align=align
        )

    def compare_exchange(self, expected: ir.Value, new: ir.Value, on_failure: int) -> ir.Value:
        """Return the value that was found."""
        success, failure = self._orderings.update, _orderings_of(on_failure).load
        align = self._size_of(new.type)
        result = self._emit.cmpxchg(
            self._pointer, expected, new, success, failure, scope=self._scope, align=align
        )
        return self._emit.member(result, 0)

    def test_and_set(self) -> ir.Value:
        return self._emit.icmp("ne", self.update("xchg", ir.constant(ir.I32, 1)), 0)

    def clear(self) -> None:
        self.store(ir.constant(ir.I32, 0))

    def _size_of(self, type_: ir.Type) -> int:
        return atomic_size(type_, self._emit.module.data_layout)


def _orderings_of(semantics: int) -> _Orderings:
    return _ORDERINGS[semantics & memory_model.ORDER_BITS]


def _operation(call: Call, name: str) -> str:
    """Return the operation of `atomicrmw` for a word of OpenCL C such as `min` or `exchange`."""
    operation = _RENAMED_UPDATES.get(name, name)
    if operation != "xchg" and isinstance(call.result_type, ir.FloatType):
        return f"f{operation}"
    if operation in ("min", "max") and not call.is_signed(0):
        return f"u{operation}"
    return operation


def _operand(call: Call, index: int) -> ir.Value:
    """Return the operand of an update. An increment or a decrement has no argument for it."""
    if index < len(call.arguments):
        return call.arguments[index]
    return ir.constant(call.result_type, 1)


def _opencl_1_access(call: Call) -> _Access:
    """An atomic of OpenCL C 1.2 is relaxed, and its scope is all that can reach the object."""
    pointer_type = call.parameter_types[0]
    assert isinstance(pointer_type, ir.PointerType)
    scope = Scope.WORKGROUP if pointer_type.address_space == LOCAL_SPACE else Scope.DEVICE
    return _Access(call, scope, Semantics.RELAXED)


@RULES.rule("atom{,ic}_{add,sub,and,or,xor,min,max}", "genint(pointer, genint)")
@RULES.rule("atom{,ic}_xchg", "gentype(pointer, gentype)")
@RULES.rule("atom{,ic}_{inc,dec}", "genint(pointer)")
def _opencl_1_update(call: Call) -> ir.Value:
    operation = _operation(call, call.name.partition("_")[2])
    return _opencl_1_access(call).update(operation, _operand(call, 1))


@RULES.rule("atom{,ic}_cmpxchg", "genint(pointer, genint, genint)")
def _opencl_1_cmpxchg(call: Call) -> ir.Value:
    _, expected, new = call.arguments
    return _opencl_1_access(call).compare_exchange(expected, new, Semantics.RELAXED)


def _access(call: Call, order_index: int) -> _Access:
    """Read the optional order and scope that end the arguments of an atomic of OpenCL C 2.0."""
    order, scope = Semantics.SEQUENTIALLY_CONSISTENT, Scope.DEVICE
    if order_index < len(call.arguments):
        order = memory_model.order_of(call.constant(order_index))
    if order_index + 1 < len(call.arguments):
        scope = memory_model.scope_of(call.constant(order_index + 1))
    return _Access(call, scope, order)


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
def _update(call: Call) -> ir.Value:
    operation = _operation(call, call.name.removesuffix("_explicit").rpartition("_")[2])
    return _access(call, 2).update(operation, call.arguments[1])


@RULES.rule("atomic_init", "void(writable_pointer, gentype)")
def _initialize(call: Call) -> None:
    pointer, value = call.arguments
    call.writer.store(value, pointer, align=call.writer.module.data_layout.align_of(value.type))


@RULES.rule("atomic_load", "gentype(pointer)")
@RULES.rule("atomic_load_explicit", "gentype(pointer, int)", "gentype(pointer, int, int)")
def _load(call: Call) -> ir.Value:
    return _access(call, 1).load(call.result_type)


@RULES.rule("atomic_store", "void(pointer, gentype)")
@RULES.rule(
    "atomic_store_explicit", "void(pointer, gentype, int)", "void(pointer, gentype, int, int)"
)
def _store(call: Call) -> None:
    _access(call, 2).store(call.arguments[1])


@RULES.rule("atomic_flag_test_and_set", "bool(pointer)")
@RULES.rule("atomic_flag_test_and_set_explicit", "bool(pointer, int)", "bool(pointer, int, int)")
def _test_and_set(call: Call) -> ir.Value:
    return _access(call, 1).test_and_set()


@RULES.rule("atomic_flag_clear", "void(pointer)")
@RULES.rule("atomic_flag_clear_explicit", "void(pointer, int)", "void(pointer, int, int)")
def _clear(call: Call) -> None:
    _access(call, 1).clear()


def _spirv_access(call: Call) -> _Access:
    scope = memory_model.spirv_scope(call.constant(1))
    return _Access(call, scope, memory_model.spirv_semantics(call.constant(2)))


@RULES.rule("__spirv_AtomicExchange", "gentype(pointer, int, int, gentype)")
@RULES.rule("__spirv_Atomic{IIncrement,IDecrement}", "genint(pointer, int, int)")
@RULES.rule(
    "__spirv_Atomic{IAdd,ISub,SMin,UMin,SMax,UMax,And,Or,Xor}", "genint(pointer, int, int, genint)"
)
@RULES.rule("__spirv_AtomicF{Add,Min,Max}EXT", "genfloat(pointer, int, int, genfloat)")
def _spirv_update(call: Call) -> ir.Value:
    name = call.name.removeprefix("__spirv_Atomic").partition("_")[0]
    return _spirv_access(call).update(_SPIRV_UPDATES[name], _operand(call, 3))


@RULES.rule("__spirv_AtomicLoad", "gentype(pointer, int, int)")
def _spirv_load(call: Call) -> ir.Value:
    return _spirv_access(call).load(call.result_type)


@RULES.rule("__spirv_AtomicStore", "void(pointer, int, int, gentype)")
def _spirv_store(call: Call) -> None:
    _spirv_access(call).store(call.arguments[3])


@RULES.rule("__spirv_AtomicFlagTestAndSet", "bool(pointer, int, int)")
def _spirv_test_and_set(call: Call) -> ir.Value:
    return _spirv_access(call).test_and_set()


@RULES.rule("__spirv_AtomicFlagClear", "void(pointer, int, int)")
def _spirv_clear(call: Call) -> None:
    _spirv_access(call).clear()


@RULES.rule(
    "__spirv_AtomicCompareExchange{,Weak}", "genint(pointer, int, int, int, genint, genint)"
)
def _spirv_compare_exchange(call: Call) -> ir.Value:
    new, expected = call.arguments[4:]
    on_failure = memory_model.spirv_semantics(call.constant(3))
    return _spirv_access(call).compare_exchange(expected, new, on_failure)

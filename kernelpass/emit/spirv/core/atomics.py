"""The orders, scopes and operations of LLVM's atomic instructions, in SPIR-V's terms."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.opencl.memory_model import BUFFER_MEMORY, Scope, Semantics
from kernelpass.transforms.refusal import RefusalError

_ORDERS = {
    "unordered": Semantics.RELAXED,
    "monotonic": Semantics.RELAXED,
    "acquire": Semantics.ACQUIRE,
    "release": Semantics.RELEASE,
    "acq_rel": Semantics.ACQUIRE_RELEASE,
    "seq_cst": Semantics.SEQUENTIALLY_CONSISTENT,
}
_SCOPES = {
    "all_svm_devices": Scope.CROSS_DEVICE,
    "": Scope.DEVICE,  # LLVM's default is the whole system, which few devices offer.
    "device": Scope.DEVICE,
    "agent": Scope.DEVICE,
    "workgroup": Scope.WORKGROUP,
    "work_group": Scope.WORKGROUP,
    "subgroup": Scope.SUBGROUP,
    "sub_group": Scope.SUBGROUP,
    "wavefront": Scope.SUBGROUP,
    # The Invocation scope is optional, even for a fence.
    "singlethread": Scope.WORKGROUP,
    "work_item": Scope.WORKGROUP,
}
_UPDATES = {
    "xchg": "AtomicExchange",
    "add": "AtomicIAdd",
    "sub": "AtomicISub",
    "and": "AtomicAnd",
    "or": "AtomicOr",
    "xor": "AtomicXor",
    "max": "AtomicSMax",
    "min": "AtomicSMin",
    "umax": "AtomicUMax",
    "umin": "AtomicUMin",
}


def scope_of(instruction: ir.Instruction) -> Scope:
    name = ir.Atomic(instruction).scope
    if name not in _SCOPES:
        raise RefusalError(f"there is no rule for the scope '{name}'")
    return _SCOPES[name]


def semantics_of(instruction: ir.Instruction) -> list[int]:
    """Return the semantics of each ordering. A `cmpxchg` has two."""
    orders = [_ORDERS[name] for name in ir.Atomic(instruction).orderings]
    return [order | BUFFER_MEMORY if order else 0 for order in orders]


def update_of(atomicrmw: ir.Instruction) -> str:
    """Return the name of the SPIR-V instruction for an `atomicrmw`."""
    operation = ir.Atomic(atomicrmw).operation
    if operation not in _UPDATES:
        raise RefusalError(f"there is no rule for the atomic '{operation}'")
    return _UPDATES[operation]

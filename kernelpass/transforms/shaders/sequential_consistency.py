"""Express sequential consistency, which Vulkan's memory model lacks, by acquire and release.

All sequentially consistent fences exchange one word that the host provides:

    fence seq_cst   =>   fence acq_rel;  atomicrmw xchg %word, 0 acq_rel;  fence acq_rel

Each exchange reads what the one before it wrote. So of any two such fences, one happens before the
other, which is the total order that is needed. A sequentially consistent access becomes an
acquiring and releasing one between two such fences.

That word is contended, so two common cases do without it:

- The accesses are all updates or stores, and no weaker store or fence takes part. The stores then
  become exchanges. Each access to an object synchronizes with all later ones, since nothing ends
  its release sequence, and so happens-before orders all accesses that could tell.
- A control barrier orders memory only for the work-items that wait at it. What any of them did
  before it already happens before what any of them does after it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import GLOBAL_SPACE, PRIVATE_SPACE
from kernelpass.analysis.opencl.memory_model import Semantics
from kernelpass.transforms.shaders.operations import (
    LaunchValue,
    Operation,
    launch_value,
    operation_of,
)

_CONTROL_BARRIER = Operation("Op", "ControlBarrier")
_MEMORY_BARRIER = Operation("Op", "MemoryBarrier")


def expand_sequential_consistency(module: ir.Module, atomics: Sequence[ir.Instruction]) -> bool:
    """Expand those of the module's atomic instructions and barriers that need it.

    Return whether any atomic instruction was added or replaced.
    """
    fences, accesses = [], []
    for instruction in atomics:
        if "seq_cst" not in ir.Atomic(instruction).orderings:
            continue
        if instruction.opcode == "fence":
            fences.append(instruction)
        else:
            accesses.append(instruction)
    fences += _calls_with_total_order(module, _MEMORY_BARRIER)
    barriers = _calls_with_total_order(module, _CONTROL_BARRIER)
    wide_barriers = list(filter(_orders_beyond_its_group, barriers))
    needs_fences = bool(fences or wide_barriers) or not _can_be_updates(module, accesses)

    for fence in fences:
        _emit_fence(ir.Builder.before(fence))
        fence.erase()
    for barrier in wide_barriers:
        _emit_fence(ir.Builder.before(barrier))
    for barrier in barriers:
        memory = _semantics_of(barrier) & ~Semantics.SEQUENTIALLY_CONSISTENT
        barrier.set_operand(len(barrier.inputs), int(memory | Semantics.ACQUIRE_RELEASE))
    for access in accesses:
        if needs_fences:
            _emit_fence(ir.Builder.before(access))
            _emit_fence(ir.Builder.after(access))
        _weaken(access, store_by_exchange=not needs_fences)
    return bool(fences or wide_barriers or accesses)


def _semantics_of(barrier: ir.Instruction) -> int:
    semantics = ir.integer_value(barrier.inputs[-1])
    assert semantics is not None
    return semantics


def _calls_with_total_order(module: ir.Module, operation: Operation) -> list[ir.Instruction]:
    return [
        call.instruction
        for function in module.functions
        if operation_of(function) == operation
        for call in ir.calls_of(function)
        if _semantics_of(call.instruction) & Semantics.SEQUENTIALLY_CONSISTENT
    ]


def _orders_beyond_its_group(barrier: ir.Instruction) -> bool:
    execution_scope, memory_scope, _ = map(ir.integer_value, barrier.inputs)
    return memory_scope != execution_scope


def _can_be_updates(module: ir.Module, accesses: list[ir.Instruction]) -> bool:
    """Return whether making each access an update gives sequential consistency by itself."""
    if not accesses:
        return True
    if any(map(_may_only_load, accesses)):
        return False
    return set(_atomic_or_volatile_stores(module)).issubset(accesses)


def _may_only_load(access: ir.Instruction) -> bool:
    """Return whether the access can be a sequentially consistent load, as a failed `cmpxchg` is."""
    if access.opcode == "cmpxchg":
        return ir.Atomic(access).orderings[1] == "seq_cst"
    return access.opcode == "load"


def _atomic_or_volatile_stores(module: ir.Module) -> Iterator[ir.Instruction]:
    """Yield the stores that may end a release sequence. Other racing stores are undefined."""
    for function in module.functions:
        for instruction in function.instructions:
            store = ir.Store.of(instruction)
            if store and ("atomic" in instruction.flags or instruction.volatile):
                pointer_type = store.pointer.type
                assert isinstance(pointer_type, ir.PointerType)
                if pointer_type.address_space != PRIVATE_SPACE:
                    yield instruction


def _emit_fence(builder: ir.Builder) -> None:
    address = launch_value(builder, LaunchValue.FENCE_ADDRESS)
    word = builder.cast("inttoptr", address, builder.module.pointer_type(ir.I32, GLOBAL_SPACE))
    builder.fence("acq_rel")
    builder.atomic_rmw("xchg", word, ir.constant(ir.I32, 0), "acq_rel", scope="device", align=4)
    builder.fence("acq_rel")


def _weaken(access: ir.Instruction, store_by_exchange: bool) -> None:
    """Replace a sequentially consistent access with one that acquires and releases."""
    builder, atomic = ir.Builder.before(access), ir.Atomic(access)
    scope, align = atomic.scope, access.align
    if access.opcode == "atomicrmw":
        pointer, value = access.operands
        weaker = builder.atomic_rmw(
            atomic.operation, pointer, value, "acq_rel", scope=scope, align=align
        )
    elif access.opcode == "cmpxchg":
        pointer, expected, new = access.operands
        failure = "monotonic" if atomic.orderings[1] == "monotonic" else "acquire"
        weaker = builder.cmpxchg(
            pointer, expected, new, "acq_rel", failure, scope=scope, align=align
        )
    elif access.opcode == "load":
        assert align
        (pointer,) = access.operands
        weaker = builder.atomic_load(access.type, pointer, "acquire", scope=scope, align=align)
    elif store_by_exchange:
        value, pointer = access.operands
        weaker = builder.atomic_rmw("xchg", pointer, value, "acq_rel", scope=scope, align=align)
    else:
        assert align
        value, pointer = access.operands
        weaker = builder.atomic_store(value, pointer, "release", scope=scope, align=align)
    weaker.volatile = access.volatile
    if access.is_used:
        access.replace_uses_with(weaker)
    access.erase()

"""Expand `atomic_compare_exchange_*` into LLVM's `cmpxchg`, since it needs a branch.

    expected = load %slot
    old, exchanged = cmpxchg %object, expected, new
    if (!exchanged) store old, %slot

The store is conditional because, after a success, another work-item may already own the slot.
A weak exchange becomes a strong one, and floats are compared by their bits.
"""

from __future__ import annotations

import re

from kernelpass import ir
from kernelpass.analysis.opencl.builtin_names import builtin_name
from kernelpass.analysis.opencl.memory_model import Scope, Semantics, order_of, scope_of
from kernelpass.transforms.blocks import split_after

_NAME = re.compile(r"atomic_compare_exchange_(?:strong|weak)(?P<explicit>_explicit)?")
_SYNCSCOPES = {
    Scope.CROSS_DEVICE: "all_svm_devices",
    Scope.DEVICE: "device",
    Scope.WORKGROUP: "workgroup",
    Scope.SUBGROUP: "subgroup",
    Scope.INVOCATION: "singlethread",
}
_SUCCESS_ORDERINGS = {
    Semantics.RELAXED: "monotonic",
    Semantics.ACQUIRE: "acquire",
    Semantics.RELEASE: "release",
    Semantics.ACQUIRE_RELEASE: "acq_rel",
    Semantics.SEQUENTIALLY_CONSISTENT: "seq_cst",
}
# A failed exchange stores nothing, so it releases nothing.
_FAILURE_ORDERINGS = {
    Semantics.RELAXED: "monotonic",
    Semantics.ACQUIRE: "acquire",
    Semantics.RELEASE: "monotonic",
    Semantics.ACQUIRE_RELEASE: "acquire",
    Semantics.SEQUENTIALLY_CONSISTENT: "seq_cst",
}


def expand_compare_exchanges(module: ir.Module) -> None:
    for function in module.functions:
        if _is_compare_exchange(function):
            for call in ir.calls_of(function):
                if call.called_function is function and call.instruction.opcode == "call":
                    _expand(call.instruction)


def _is_compare_exchange(function: ir.Function) -> bool:
    """Return whether the function has the name and a signature of one of these built-ins."""
    match = _NAME.fullmatch(builtin_name(function))
    if match is None or function.return_type != ir.I1:
        return False
    # The explicit form also takes two memory orders, and may take a scope.
    parameter_counts = (5, 6) if match["explicit"] else (3,)
    parameters = function.function_type.parameters
    if len(parameters) not in parameter_counts:
        return False
    pointer, expected, new, *orders_and_scope = parameters
    return (
        isinstance(pointer, ir.PointerType)
        and isinstance(expected, ir.PointerType)
        and new in (ir.I32, ir.I64, ir.HALF, ir.FLOAT, ir.DOUBLE)
        and all(type_ == ir.I32 for type_ in orders_and_scope)
    )


def _expand(call: ir.Instruction) -> None:
    """Replace the call with a `cmpxchg` that, on failure, stores the old value in `expected`."""
    pointer, expected, new, *orders_and_scope = call.inputs
    numbers = [ir.integer_value(operand) for operand in orders_and_scope]
    success = failure = Semantics.SEQUENTIALLY_CONSISTENT
    if numbers:
        success, failure = order_of(numbers[0]), order_of(numbers[1])
    scope = scope_of(numbers[2]) if len(numbers) == 3 else Scope.DEVICE

    builder = ir.Builder.before(call)
    assert isinstance(new.type, ir.IntType | ir.FloatType)
    bits_type = ir.IntType(new.type.bits)
    align = new.type.bits // 8
    if new.type != bits_type:
        new = builder.cast("bitcast", new, bits_type)
    exchange = builder.cmpxchg(
        pointer,
        builder.load(bits_type, expected, align=align),
        new,
        _SUCCESS_ORDERINGS[success],
        _FAILURE_ORDERINGS[failure],
        scope=_SYNCSCOPES[scope],
        align=align,
    )
    old = builder.extract_value(exchange, [0])
    is_exchanged = builder.extract_value(exchange, [1])
    join = split_after({call: "exchange.join"})[call]
    failed = call.function.add_block("exchange.failed", join)
    builder.branch_if(is_exchanged, join, failed)
    builder.move_to_end(failed)
    builder.store(old, expected, align=align)
    builder.branch(join)
    call.replace_with(is_exchanged)

"""Find the few constants that an integer can hold, through phis, stack slots and calls."""

from __future__ import annotations

import operator
from collections.abc import Sequence

from kernelpass import ir
from kernelpass.analysis.opencl.metadata import is_kernel
from kernelpass.analysis.stack_slots import slot_behind

MAX_VALUES = 8
_MAX_DEPTH = 4
_BINARY_OPERATORS = {"or": operator.or_, "and": operator.and_, "add": operator.add}


def possible_values(value: ir.Value, depth: int = 0) -> set[int] | None:
    """Return a set that has every value it can hold, as unsigned numbers.

    Return None if those are not known, or are more than `MAX_VALUES`.
    """
    values: set[int] = set()
    reached = {value}
    pending = [value]
    while pending:
        current = pending.pop()
        if (sources := _copied_from(current)) is not None:
            pending += [source for source in sources if source not in reached]
            reached.update(sources)
            continue
        computed = _computed_values(current, depth)
        if computed is None or len(values | computed) > MAX_VALUES:
            return None
        values |= computed
    return values


def _copied_from(value: ir.Value) -> Sequence[ir.Value] | None:
    """Return all values that `value` may be a copy of, or None if it is no copy of known ones."""
    if phi := ir.Phi.of(value):
        return [incoming for incoming, _ in phi.incoming]
    if isinstance(value, ir.Instruction) and value.opcode == "select":
        return value.operands[1:]
    if load := ir.Load.of(value):
        slot = slot_behind(load.pointer)
        return slot.stored_values if slot else None
    if call := ir.Call.of(value):
        callee = call.called_function
        if callee is None or callee.is_declaration:
            return None
        return [ret.operands[0] for ret in callee.instructions if ret.opcode == "ret"]
    if isinstance(value, ir.Argument) and (calls := _all_calls(value.function)) is not None:
        return [call.arguments[value.index] for call in calls]
    return None


def _all_calls(function: ir.Function) -> list[ir.Call] | None:
    """Return the calls of a function, or None if the host or unknown code may call it too."""
    if is_kernel(function) or not function.is_local:
        return None
    calls = []
    for user in function.users:
        call = ir.Call.of(user)
        if call is None or call.called_function is not function or function in call.arguments:
            return None
        calls.append(call)
    return calls


def _computed_values(value: ir.Value, depth: int) -> set[int] | None:
    if not isinstance(value.type, ir.IntType):
        return None
    if value.type == ir.I1:
        return {0, 1}
    if isinstance(value, ir.Literal):
        return set() if value.unsigned is None else {value.unsigned}
    if not isinstance(value, ir.Instruction) or depth == _MAX_DEPTH:
        return None
    mask = (1 << value.type.bits) - 1
    if value.opcode in ("zext", "trunc"):
        sources = possible_values(value.operands[0], depth + 1)
        return None if sources is None else {source & mask for source in sources}
    if value.opcode in _BINARY_OPERATORS:
        lefts, rights = (possible_values(operand, depth + 1) for operand in value.operands)
        if lefts is None or rights is None:
            return None
        apply = _BINARY_OPERATORS[value.opcode]
        return {apply(left, right) & mask for left in lefts for right in rights}
    return None

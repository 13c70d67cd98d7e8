"""Find the few constants that an integer can hold, through phis, stack slots and calls."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from functools import cache

from kernelpass import ir
from kernelpass.analysis.opencl.metadata import is_kernel
from kernelpass.analysis.reachability import reachable
from kernelpass.analysis.stack_slots import stack_slot, underlying_alloca

_MAX_VALUES = 8
# This limits how many operations, and how many switches, one answer may depend on in a row.
_MAX_DEPTH = 4
_BINARY_OPERATORS = {"or": operator.or_, "and": operator.and_, "add": operator.add}


class PossibleValues:
    """The analysis of a module, which must not change while it is in use."""

    def __init__(self) -> None:
        self._values = cache(self._find_values)
        self._live_blocks = cache(self._find_live_blocks)

    def of(self, value: ir.Value) -> set[int] | None:
        """Return every unsigned number that `value` can hold, or None if there may be many."""
        return self._values(value, 0)

    def _find_values(self, value: ir.Value, depth: int) -> set[int] | None:
        values: set[int] = set()
        reached = {value}
        pending = [value]
        while pending:
            current = pending.pop()
            if (sources := self._copied_from(current, depth)) is not None:
                pending += [source for source in sources if source not in reached]
                reached.update(sources)
                continue
            computed = self._computed_values(current, depth)
            if computed is None or len(values | computed) > _MAX_VALUES:
                return None
            values |= computed
        return values

    def _copied_from(self, value: ir.Value, depth: int) -> Sequence[ir.Value] | None:
        """Return the values that `value` may be a copy of, or None if it is not a known copy."""

        def can_run(block: ir.Block) -> bool:
            return depth == _MAX_DEPTH or block in self._live_blocks(block.function, depth + 1)

        if phi := ir.Phi.of(value):
            return [incoming for incoming, block in phi.incoming if can_run(block)]
        if isinstance(value, ir.Instruction) and value.opcode == "select":
            return value.operands[1:]
        if (load := ir.Load.of(value)) and (slot := stack_slot(underlying_alloca(load.pointer))):
            return [store.value for store in slot.stores if can_run(store.instruction.block)]
        if (call := ir.Call.of(value)) and (callee := call.called_function):
            returns = [ret for ret in callee.instructions if ret.opcode == "ret"]
            results = [ret.operands[0] for ret in returns if can_run(ret.block)]
            return None if callee.is_declaration else results
        if isinstance(value, ir.Argument) and (calls := _all_calls(value.function)) is not None:
            return [call.arguments[value.index] for call in calls]
        return None

    def _computed_values(self, value: ir.Value, depth: int) -> set[int] | None:
        """Return the numbers that a literal or an operation can give, or None if not known."""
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
            sources = self._values(value.operands[0], depth + 1)
            return None if sources is None else {source & mask for source in sources}
        if value.opcode in _BINARY_OPERATORS:
            lefts, rights = (self._values(operand, depth + 1) for operand in value.operands)
            if lefts is None or rights is None:
                return None
            apply = _BINARY_OPERATORS[value.opcode]
            return {apply(left, right) & mask for left in lefts for right in rights}
        return None

    def _find_live_blocks(self, function: ir.Function, depth: int) -> dict[ir.Block, None]:
        """Return the blocks that can run, given the values that each `switch` can get.

        SYCL, for example, maps its own scopes to SPIR-V's in a function with a `switch`.
        """

        def successors(block: ir.Block) -> list[ir.Block]:
            terminator = block.terminator
            if terminator is None or terminator.opcode != "switch":
                return block.successors
            selectors = self._values(terminator.operands[0], depth)
            if not selectors:
                return block.successors
            default, *targets = block.successors
            case_values = terminator.operands[2::2]
            numbers = [case.unsigned for case in case_values if isinstance(case, ir.Literal)]
            cases = dict(zip(numbers, targets, strict=True))
            return [cases.get(selector, default) for selector in selectors]

        return reachable([function.entry], successors)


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

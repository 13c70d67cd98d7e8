"""Make the scopes, orders and fence flags of built-in functions constant, by branching on them.

    atomic_load_explicit(p, order)   =>   switch (order) {
                                          case 0: atomic_load_explicit(p, 0); break;
                                          default: atomic_load_explicit(p, 2); }

SPIR-V drivers require constants here, and the strongest scopes and orders are optional features.
So the switch has a case only for each value that can reach the operand. If those values are not
known, the operand stays variable, and the writer uses the strongest value.
"""

from __future__ import annotations

import re

from kernelpass import ir
from kernelpass.analysis.calls import callees_of, callers_of
from kernelpass.analysis.opencl.builtin_names import builtin_name
from kernelpass.analysis.opencl.memory_model import Scope
from kernelpass.analysis.opencl.metadata import is_kernel
from kernelpass.analysis.possible_values import PossibleValues
from kernelpass.analysis.reachability import reachable
from kernelpass.transforms.blocks import split_after
from kernelpass.transforms.forwarders import redirect_calls
from kernelpass.transforms.internal_copies import internal_copy

# The first pattern that matches a function's name says which arguments must be constant.
_POSITIONS = {
    r"(work_group_|sub_group_)?barrier": (0, 1),
    r"(read_|write_)?mem_fence|atomic_work_item_fence": (0, 1, 2),
    r"atomic_(load|flag_\w+)_explicit": (1, 2),
    r"atomic_compare_exchange_\w+_explicit": (3, 4, 5),
    r"atomic_\w+_explicit": (2, 3),
    r"__spirv_(Control|Memory)Barrier": (0, 1, 2),
    r"__spirv_AtomicCompareExchange\w*": (1, 2, 3),
    r"__spirv_Atomic\w+": (1, 2),
    r"__spirv_Group\w+": (0,),
}
# No execution scope can replace another, so an unknown one gets a case for each allowed scope.
_EXECUTION_SCOPES: dict[str, set[int]] = {
    r"__spirv_GroupNonUniform\w+": {Scope.SUBGROUP},
    r"__spirv_Group(AsyncCopy|WaitEvents)": {Scope.WORKGROUP},
    r"__spirv_(ControlBarrier|Group\w+)": {Scope.WORKGROUP, Scope.SUBGROUP},
}

_Operand = tuple[ir.Instruction, int]  # This is a call and the position of an argument.


def make_scopes_constant(module: ir.Module) -> None:
    """Branch on each variable scope, order or fence flag whose possible values are known."""
    if not (operands := _variable_operands(module)):
        return
    _separate_from_exports(module, [call.function for call, _ in operands])
    # All values are found first, since branching adds copies of the calls.
    cases: dict[ir.Instruction, list[tuple[int, list[int]]]] = {}
    possible_values = PossibleValues()
    for call, position in _variable_operands(module):
        values = possible_values.of(call.inputs[position])
        if position == 0:
            values = _execution_scopes(builtin_name(ir.Call(call).target), values)
        if values:
            cases.setdefault(call, []).append((position, sorted(map(int, values))))
    for original, positions in cases.items():
        calls = [original]
        for position, case_values in positions:
            copies = []
            for call in calls:
                copies += branch_on_argument(call, position, case_values)
            calls = copies


def _execution_scopes(name: str, values: set[int] | None) -> set[int] | None:
    """Limit the values of a first argument to the allowed scopes, if it is an execution scope."""
    for pattern, allowed in _EXECUTION_SCOPES.items():
        if re.fullmatch(pattern, name):
            return allowed.intersection(values or ()) or allowed
    return values


def _variable_operands(module: ir.Module) -> list[_Operand]:
    """Return the scope, order and fence arguments of built-in calls that are not literals."""
    operands = []
    for function in module.functions:
        positions = _positions_in(builtin_name(function))
        if not positions:
            continue
        for call in ir.calls_of(function):
            for position, argument in enumerate(call.arguments):
                is_variable = argument.type == ir.I32 and not isinstance(argument, ir.Literal)
                if position in positions and is_variable and call.instruction.opcode == "call":
                    operands.append((call.instruction, position))
    return operands


def _positions_in(name: str) -> tuple[int, ...]:
    for pattern, positions in _POSITIONS.items():
        if re.fullmatch(pattern, name):
            return positions
    return ()


def _separate_from_exports(module: ir.Module, helpers: list[ir.Function]) -> None:
    """Give the kernels their own copies of the helpers that other modules may reach too.

    The arguments of those copies then come from this module's kernels alone.
    """
    leading_to_helpers = reachable(helpers, callers_of)

    def callees(function: ir.Function) -> list[ir.Function]:
        return [callee for callee in callees_of(function) if callee in leading_to_helpers]

    kernels = [function for function in leading_to_helpers if is_kernel(function)]
    exports = [
        function
        for function in leading_to_helpers
        if not function.is_local and not is_kernel(function)
    ]
    from_kernels = reachable(kernels, callees)
    from_exports = reachable(exports, callees)
    copies = {
        function: internal_copy(function) for function in from_kernels if function in from_exports
    }
    kernel_side = {copies.get(function, function) for function in from_kernels}
    for function, copy in copies.items():
        calls = ir.calls_of(function)
        redirect_calls([call for call in calls if call.instruction.function in kernel_side], copy)


def branch_on_argument(
    call: ir.Instruction, position: int, values: list[int]
) -> list[ir.Instruction]:
    """Replace a call with one copy for each value of an argument, and return the copies."""
    operand_index = position + 1  # The callee is the first operand.
    if len(values) == 1:
        call.set_operand(operand_index, values[0])
        return [call]
    join = split_after({call: "scope.join"})[call]
    copies = []
    for value in values:
        builder = ir.Builder.at_end(call.function.add_block("scope.case", join))
        copy = builder.insert(call.clone())
        copy.set_operand(operand_index, value)
        builder.branch(join)
        copies.append(copy)
    cases = list(zip(values, [copy.block for copy in copies], strict=True))
    _, default = cases.pop()
    ir.Builder.before(call).switch(call.inputs[position], default, cases)
    if call.type != ir.VOID:
        incoming = [(copy, copy.block) for copy in copies]
        call.replace_uses_with(ir.Builder(join, join.first).phi(call.type, incoming))
    call.erase()
    return copies

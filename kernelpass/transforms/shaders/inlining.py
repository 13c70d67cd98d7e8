"""Inline every call into its kernel.

A shader cannot pass a pointer into private or local memory, and drivers inline all calls anyway.
Afterwards each such pointer can be traced to its variables within one function.
"""

from __future__ import annotations

from collections.abc import Sequence
from graphlib import TopologicalSorter

from kernelpass import ir
from kernelpass.analysis.calls import calls_in
from kernelpass.analysis.opencl.builtin_names import builtin_name
from kernelpass.analysis.reachability import reachable
from kernelpass.transforms import refusal_reasons
from kernelpass.transforms.blocks import erase_unreachable_blocks
from kernelpass.transforms.inlining.call_sites import inline_calls_in
from kernelpass.transforms.inlining.callee import Callee
from kernelpass.transforms.inlining.obstacles import body_obstacle
from kernelpass.transforms.promotion import promote_slots
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.hints import is_hint
from kernelpass.transforms.shaders.memory_intrinsics import KEPT_INTRINSICS
from kernelpass.transforms.shaders.operations import operation_of

_MAX_INSTRUCTIONS = 2_000_000


def inline_calls(kernels: Sequence[ir.Function]) -> None:
    """Inline into the kernels, and promote their stack slots. Refuse any call that must stay."""
    callees: dict[ir.Function, list[ir.Function]] = {}

    def find_callees(function: ir.Function) -> list[ir.Function]:
        erase_unreachable_blocks(function)
        targets = [_checked_target(call) for call in calls_in(function)]
        callees[function] = [target for target in targets if not target.is_declaration]
        return callees[function]

    functions = reachable(kernels, find_callees)
    _check_growth(callees)
    for function in functions:
        promote_slots(function)
    bodies = {function: Callee(function) for function in functions if function not in kernels}
    for kernel in kernels:
        if callees[kernel]:
            _inline_into(kernel, bodies)


def _inline_into(kernel: ir.Function, bodies: dict[ir.Function, Callee]) -> None:
    calls = [call.instruction for call in calls_in(kernel)]
    while calls:
        sites = {}
        for call in calls:
            target = ir.Call(call).target
            if target in bodies:
                sites[call] = bodies[target]
        calls = [copy for _, copy in inline_calls_in(kernel, sites)]
    erase_unreachable_blocks(kernel)
    promote_slots(kernel)


def _checked_target(call: ir.Call) -> ir.Function:
    target, place = call.target, call.instruction
    if isinstance(call.callee, ir.InlineAsm):
        raise RefusalError(refusal_reasons.INLINE_ASSEMBLY, place)
    if target is None:
        raise RefusalError(refusal_reasons.INDIRECT_CALL, place)
    if place.opcode != "call":
        raise RefusalError(f"SPIR-V has no instruction for '{place.opcode}'", place)
    if any(tag != "convergencectrl" for tag, _ in call.bundles):
        raise RefusalError("there is no rule for operand bundles", place)
    if call.function_type != target.function_type:
        raise RefusalError(f"{target.reference} is called with another type than its own", place)
    if not target.is_declaration:
        if obstacle := body_obstacle(target):
            raise RefusalError(f"{target.reference} must be inlined, but {obstacle}", place)
    elif not (operation_of(target) or is_hint(place) or place.kind in KEPT_INTRINSICS):
        raise RefusalError(_reason_for_declaration(target), place)
    return target


def _reason_for_declaration(function: ir.Function) -> str:
    name = ir.intrinsics.base_name(function) or builtin_name(function) or function.name
    return f"Vulkan has no rule for '{name}', and the module does not define it"


def _check_growth(callees: dict[ir.Function, list[ir.Function]]) -> None:
    """Refuse recursion, and calls that multiply into more code than any driver takes."""
    refusal_reasons.refuse_recursion(callees)
    sizes: dict[ir.Function, int] = {}
    for function in TopologicalSorter(callees).static_order():
        inlined = sum(sizes[callee] for callee in callees[function])
        sizes[function] = len(function.instructions) + inlined
        if inlined > _MAX_INSTRUCTIONS:
            message = f"inlining its calls would add more than {_MAX_INSTRUCTIONS:,} instructions"
            raise RefusalError(message, function)

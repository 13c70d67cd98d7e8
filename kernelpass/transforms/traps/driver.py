"""Replace every trap of a module with control flow that leaves the kernel."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.calls import callees_of, callers_of, calls_in
from kernelpass.analysis.opencl.builtin_names import builtin_name
from kernelpass.analysis.opencl.handle_types import handle_types, spelled_handle
from kernelpass.analysis.opencl.metadata import is_kernel
from kernelpass.analysis.reachability import reachable
from kernelpass.transforms import refusal_reasons
from kernelpass.transforms.blocks import erase_unreachable_blocks
from kernelpass.transforms.inlining.call_sites import inline_calls_in
from kernelpass.transforms.inlining.callee import Callee
from kernelpass.transforms.inlining.obstacles import body_obstacle
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.traps.barrier_loop import leave_at_barrier
from kernelpass.transforms.traps.calls import propagate_traps, return_from
from kernelpass.transforms.traps.collectives import find_collectives, is_collective
from kernelpass.transforms.traps.sites import trap_calls


def lower_traps(module: ir.Module) -> None:
    """Lower the traps. No kernel may be called from inside the module."""
    trapping = reachable([call.function for call in trap_calls(module)], callers_of)
    collectives = [function for function in module.functions if is_collective(function)]
    synchronizing = reachable(collectives, callers_of)
    for function in trapping:
        if is_kernel(function) and function in synchronizing:
            _inline_collectives(function, synchronizing)
    loop_phis = []
    for function, trap_blocks in propagate_traps(module).items():
        if is_kernel(function) and (collective_calls := find_collectives(function, trap_blocks)):
            loop_phis += leave_at_barrier(function, trap_blocks, collective_calls)
        else:
            for block in trap_blocks:
                return_from(block)
    if loop_phis:
        _refuse_carried_handles(module, loop_phis)


def _refuse_carried_handles(module: ir.Module, phis: list[ir.Instruction]) -> None:
    """Raise an error if a phi of the barrier loop holds an image, a sampler or a pipe."""
    handles = handle_types(module)
    for phi in phis:
        if phi in handles or spelled_handle(phi.type):
            raise RefusalError(
                "this kernel may trap, and chooses an image, sampler or pipe before a barrier"
                " that it uses after it",
                phi.function,
            )


def _inline_collectives(kernel: ir.Function, synchronizing: dict[ir.Function, None]) -> None:
    """Inline the functions that lead to a collective operation, so that the kernel has them all."""

    def callees(function: ir.Function) -> list[ir.Function]:
        defined = [callee for callee in callees_of(function) if not builtin_name(callee)]
        return [callee for callee in defined if callee in synchronizing]

    graph = {function: callees(function) for function in reachable([kernel], callees)}
    refusal_reasons.refuse_recursion(graph)
    bodies = {function: Callee(function) for function in graph if function is not kernel}
    while calls := [call for call in calls_in(kernel) if call.target in bodies]:
        sites = {}
        for call in calls:
            callee = call.target
            assert callee
            obstacle = body_obstacle(callee)
            if call.function_type != callee.function_type:
                obstacle = "it is called with another type than its own"
            if obstacle:
                raise RefusalError(
                    f"this kernel may trap, so {callee.reference} must be inlined with its"
                    f" barriers, but {obstacle}",
                    call.instruction,
                )
            sites[call.instruction] = bodies[callee]
        inline_calls_in(kernel, sites)
    erase_unreachable_blocks(kernel)

"""Rebuild a kernel around a single barrier, at which the whole work-group leaves after a trap.

A work-item that traps cannot know at which barrier the others will wait. So the rebuilt kernel has
only one barrier:

    trapped[0] = trapped[1] = 0;  state = turn = 0
    loop {
        barrier
        if (state == DONE || trapped[turn]) return
        turn ^= 1
        switch (state) {
            // The code from one barrier to the next ends by setting `state`.
            // A return sets `state = DONE`. A trap does too, after `trapped[turn] = 1`.
        }
    }

The two flags in local memory take turns. Otherwise a fast work-item could trap in the next region
before a slow one has read the flag, and the slow one would leave a barrier too early.
"""

from __future__ import annotations

from collections.abc import Collection

from kernelpass import ir
from kernelpass.analysis import itanium
from kernelpass.analysis.calls import calls_in
from kernelpass.analysis.natural_loops import Loop, loops
from kernelpass.analysis.opencl.address_spaces import LOCAL_SPACE
from kernelpass.analysis.opencl.builtin_names import builtin_name
from kernelpass.analysis.opencl.memory_model import (
    Barrier,
    Scope,
    Semantics,
    barrier_of,
    merged_semantics,
)
from kernelpass.analysis.reachability import reachable
from kernelpass.transforms.demotion import demote_values
from kernelpass.transforms.promotion import promote_slots
from kernelpass.transforms.traps.async_copies import wait_for_copies_at_once

_DONE = -1
_FLAGS_TYPE = ir.ArrayType(ir.I32, 2)
_CONTROL_BARRIER = itanium.mangle(itanium.Symbol(("__spirv_ControlBarrier",), ("i", "i", "i")))
_LOCAL_BARRIER = Barrier(
    Scope.WORKGROUP, Scope.WORKGROUP, Semantics.ACQUIRE_RELEASE | Semantics.WORKGROUP_MEMORY
)


def leave_at_barrier(
    kernel: ir.Function, trap_blocks: Collection[ir.Block], collectives: list[ir.Call]
) -> list[ir.Instruction]:
    """Rebuild the kernel, and return the phis that carry values around the new loop.

    `collectives` are the calls that the whole work-group must reach, such as barriers. Each of them
    must start a block that has one predecessor.
    """
    resume_blocks = [call.instruction.block for call in collectives]
    other_collectives, barrier = _merge_barriers(collectives)
    wait_for_copies_at_once(other_collectives)
    # A driver must see which image or sampler a call gets, so those must not reach the loop's phis.
    promote_slots(kernel, aggregates=False)
    _hoist_constant_samplers(kernel)
    entry = kernel.entry
    assert entry.terminator
    start = entry.split(entry.terminator, "start")
    back_edge_blocks = _split_back_edges(kernel, set(resume_blocks))
    returning_blocks = [block for block in kernel.blocks if _returns(block)]
    # The new edges break dominance, so values pass between blocks in memory for now.
    demote_values(kernel)

    loop = _BarrierLoop(kernel)
    for block in trap_blocks:
        loop.trap_in(block)
    for block in returning_blocks:
        loop.finish_in(block)
    for block in resume_blocks:
        loop.resume_after_barrier(block)
    for block in back_edge_blocks:
        loop.resume_without_barrier(block)
    loop.close(start, barrier)
    # Aggregates stay in memory, since Intel's runtime crashes on a phi of one around a barrier.
    promote_slots(kernel, aggregates=False)
    return loop.carried_values()


def _hoist_constant_samplers(kernel: ir.Function) -> None:
    """Move the creation of each constant sampler to the entry block, so that it needs no phi."""
    assert kernel.entry.terminator
    for call in calls_in(kernel):
        is_sampler = builtin_name(call.target) == "__translate_sampler_initializer"
        is_constant = all(isinstance(argument, ir.Literal) for argument in call.arguments)
        if is_sampler and is_constant and call.instruction.block is not kernel.entry:
            call.instruction.move_before(kernel.entry.terminator)


def _returns(block: ir.Block) -> bool:
    return block.terminator is not None and block.terminator.opcode == "ret"


def _merge_barriers(collectives: list[ir.Call]) -> tuple[list[ir.Call], Barrier]:
    """Erase the barriers. Return the other calls, and a barrier as strong as each erased one."""
    others = []
    scope = _LOCAL_BARRIER.memory_scope
    semantics = _LOCAL_BARRIER.semantics
    for call in collectives:
        operands = [ir.integer_value(argument) for argument in call.arguments]
        barrier = barrier_of(builtin_name(call.target), operands)
        if barrier and call.instruction.type == ir.VOID:
            scope = min(scope, barrier.memory_scope)  # A wider scope has a lower number.
            semantics = merged_semantics(semantics, barrier.semantics)
            call.instruction.erase()
        else:
            others.append(call)
    return others, Barrier(Scope.WORKGROUP, scope, semantics)


def _split_back_edges(kernel: ir.Function, resume_blocks: set[ir.Block]) -> list[ir.Block]:
    """Split each back edge that a loop with a barrier can reach without executing a barrier.

    Resuming after the barrier would give that cycle a second entry, and drivers need not accept
    irreducible control flow. So these edges go through the switch too. Return the block at which
    each edge resumes.
    """
    edges = []
    for loop in loops(kernel):
        if not resume_blocks.isdisjoint(loop.blocks):
            edges += [
                (latch, loop.header) for latch in _latches_without_barrier(loop, resume_blocks)
            ]
    blocks = ir.split_edges(edges, "back.edge")
    return [block.split(block.instructions[0], "resume") for block in blocks]


def _latches_without_barrier(loop: Loop, resume_blocks: set[ir.Block]) -> list[ir.Block]:
    """Return the latches that the header reaches without passing a barrier."""
    barrier_free_blocks = set(loop.blocks) - resume_blocks
    reached = reachable(
        [loop.header], lambda block: barrier_free_blocks.intersection(block.successors)
    )
    return [latch for latch in loop.latches if latch in reached]


class _BarrierLoop:
    """The loop that is being built around the blocks of a kernel."""

    def __init__(self, kernel: ir.Function) -> None:
        self._kernel = kernel
        module = kernel.module
        self._flags = module.add_global_variable(
            module.fresh_name(f"{kernel.name}.trapped"),
            ir.undef(_FLAGS_TYPE),
            linkage="internal",
            address_space=LOCAL_SPACE,
            align=4,
        )
        builder = ir.Builder(kernel.entry, kernel.entry.first)
        self._state = builder.alloca(ir.I32, "state")
        self._turn = builder.alloca(ir.I32, "turn")
        self._cases: list[tuple[int, ir.Block]] = []
        self._dispatch = kernel.add_block("dispatch", kernel.entry.next)
        self._at_barrier = kernel.add_block("at.barrier", self._dispatch)
        self._redispatch: ir.Block | None = None

    def trap_in(self, block: ir.Block) -> None:
        """Make `block` set the trap flag of the current turn, and finish the work-item."""
        assert block.terminator
        builder = ir.Builder.before(block.terminator)
        self._set_flag(builder, builder.load(ir.I32, self._turn), 1)
        self.finish_in(block)

    def finish_in(self, block: ir.Block) -> None:
        """Make `block` set the state to `_DONE` and branch to the barrier."""
        self._leave(block, _DONE, self._at_barrier)

    def resume_after_barrier(self, block: ir.Block) -> None:
        """Send the edge into `block` through the barrier and then the switch."""
        (predecessor,) = block.predecessors
        self._leave(predecessor, self._add_case(block), self._at_barrier)

    def resume_without_barrier(self, block: ir.Block) -> None:
        """Send the edge into `block` through the switch, without a barrier."""
        if self._redispatch is None:
            self._redispatch = self._kernel.add_block("redispatch")
            ir.Builder.at_end(self._redispatch).branch(self._dispatch)
        (predecessor,) = block.predecessors
        self._leave(predecessor, self._add_case(block), self._redispatch)

    def close(self, start: ir.Block, barrier: Barrier) -> None:
        """Write the code before the loop, the switch, and the code around the barrier."""
        entry = self._kernel.entry
        done = self._kernel.add_block("done")

        assert entry.terminator
        entry.terminator.erase()
        builder = ir.Builder.at_end(entry)
        for turn in (0, 1):
            self._set_flag(builder, ir.constant(ir.I32, turn), 0)
        builder.store(0, self._state)
        builder.store(0, self._turn)
        builder.branch(self._at_barrier)

        builder.move_to_end(self._dispatch)
        builder.switch(builder.load(ir.I32, self._state), start, self._cases)

        builder.move_to_end(self._at_barrier)
        _call_barrier(builder, barrier)
        this_turn = builder.load(ir.I32, self._turn)
        builder.store(builder.binary("xor", this_turn, 1), self._turn)
        flag = builder.load(ir.I32, builder.gep(_FLAGS_TYPE, self._flags, [0, this_turn]), align=4)
        is_done = builder.icmp("eq", builder.load(ir.I32, self._state), _DONE)
        must_leave = builder.binary("or", is_done, builder.icmp("ne", flag, 0))
        builder.branch_if(must_leave, done, self._dispatch)
        ir.Builder.at_end(done).ret()

    def carried_values(self) -> list[ir.Instruction]:
        """Return the phis that carry values from one iteration of the loop to the next."""
        return [*self._at_barrier.phis, *self._dispatch.phis]

    def _add_case(self, block: ir.Block) -> int:
        """Add a case for `block` to the switch, and return the state that selects it."""
        state = len(self._cases) + 1
        self._cases.append((state, block))
        return state

    def _leave(self, block: ir.Block, state: int, target: ir.Block) -> None:
        """Replace the terminator of a block with a new state and a branch to `target`."""
        assert block.terminator
        block.terminator.erase()
        builder = ir.Builder.at_end(block)
        builder.store(state, self._state)
        builder.branch(target)

    def _set_flag(self, builder: ir.Builder, turn: ir.Value, value: int) -> None:
        # Several work-items may write at once, which is a data race unless it is atomic.
        flag = builder.gep(_FLAGS_TYPE, self._flags, [0, turn])
        number = ir.constant(ir.I32, value)
        builder.atomic_rmw("xchg", flag, number, "monotonic", scope="workgroup", align=4)


def _call_barrier(builder: ir.Builder, barrier: Barrier) -> None:
    module = builder.module
    function = module.get_function(_CONTROL_BARRIER) or module.add_function(
        _CONTROL_BARRIER,
        ir.FunctionType(ir.VOID, [ir.I32, ir.I32, ir.I32]),
        calling_convention="spir_func",
        attributes=["convergent", "nounwind"],
    )
    builder.call(function, [int(operand) for operand in barrier])

"""Carry traps up the call graph, through a flag that each caller tests.

    define internal void @check()          define internal void @check(ptr %trapped)
      call void @llvm.trap()        =>       store i8 1, ptr %trapped
      unreachable                            ret void

A kernel or an exported function keeps its signature, and has the flag on its own stack.
"""

from __future__ import annotations

from collections import defaultdict

from kernelpass import ir
from kernelpass.analysis.calls import callers_of, calls_in
from kernelpass.analysis.opencl.metadata import is_kernel
from kernelpass.analysis.reachability import reachable
from kernelpass.transforms.blocks import erase_unreachable_blocks, split_after
from kernelpass.transforms.forwarders import redirect_calls
from kernelpass.transforms.internal_copies import internal_copy
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.signatures import change_arguments, signature_change_obstacle
from kernelpass.transforms.traps.sites import TRAP_INTRINSICS, trap_calls

# A function that may trap no longer has these properties.
_INVALIDATED_ATTRIBUTES = ("noreturn", "speculatable")


def propagate_traps(module: ir.Module) -> dict[ir.Function, list[ir.Block]]:
    """Return the kernels and exported functions that may trap, with the blocks where they do.

    Each of those blocks ends in `unreachable`, which the caller replaces.
    """
    for function in _trapping_functions(module):
        _drop_musttail(function)
    for function in _trapping_functions(module):
        if ir.calls_of(function) and not _can_change_signature(function):
            copy = internal_copy(function)
            redirect_calls(ir.calls_of(function), copy)
    trapping = _trapping_functions(module)
    helpers = [function for function in trapping if _can_change_signature(function)]
    for function in trapping:
        if (calls := ir.calls_of(function)) and not _can_change_signature(function):
            message = f"{function.reference} is called with another type than its own"
            raise RefusalError(message, calls[0].instruction)
    flags = _add_flags(trapping, helpers)

    trap_blocks: dict[ir.Function, list[ir.Block]] = defaultdict(list)
    for call in trap_calls(module):
        function = call.function
        trap_blocks[function].append(_stop_after(call))
    for helper in helpers:
        for site in ir.calls_of(helper):
            caller = site.instruction.function
            trap_blocks[caller].append(_test_flag_after(site.instruction, flags[caller]))

    for function in trapping:
        erase_unreachable_blocks(function)
        remaining = set(function.blocks)
        trap_blocks[function] = [block for block in trap_blocks[function] if block in remaining]
    for helper in helpers:
        for block in trap_blocks.pop(helper):
            assert block.terminator
            ir.Builder.before(block.terminator).store(ir.constant(ir.I8, 1), flags[helper], align=1)
            return_from(block)
    return trap_blocks


def return_from(block: ir.Block) -> None:
    """Replace the terminator of a block with a return, of zero if the function has a result."""
    assert block.terminator
    result_type = block.function.return_type
    builder = ir.Builder.before(block.terminator)
    builder.ret(None if result_type == ir.VOID else ir.zero(result_type))
    block.terminator.erase()


def _trapping_functions(module: ir.Module) -> list[ir.Function]:
    return list(reachable([call.function for call in trap_calls(module)], callers_of))


def _drop_musttail(function: ir.Function) -> None:
    """Make tail calls plain ones, since a test of the flag may follow them."""
    for call in calls_in(function):
        if call.tail_marker == "musttail":
            call.tail_marker = ""


def _can_change_signature(function: ir.Function) -> bool:
    """Return whether the function's signature may change, because all its calls are known."""
    return function.is_local and not is_kernel(function) and not signature_change_obstacle(function)


def _add_flags(
    trapping: list[ir.Function], helpers: list[ir.Function]
) -> dict[ir.Function, ir.Value]:
    """Return each function's pointer to the flag. The calls of helpers do not pass it yet."""
    flags: dict[ir.Function, ir.Value] = {}
    for helper in helpers:
        flag_type = helper.module.pointer_type(ir.I8)
        (flags[helper],) = change_arguments(
            helper,
            [*helper.arguments, flag_type],
            lambda builder, _: [ir.poison(builder.module.pointer_type(ir.I8))],
            ["trapped"],
        )
    for function in trapping:
        function.attributes = function.attributes.without(*_INVALIDATED_ATTRIBUTES)
        if function not in flags:
            builder = ir.Builder(function.entry, ir.after_static_allocas(function.entry))
            flags[function] = builder.alloca(ir.I8, "trapped", align=1)
            builder.store(0, flags[function], align=1)
    return flags


def _stop_after(call: ir.Instruction) -> ir.Block:
    """Branch to a new block after a call that does not return, and return that block."""
    rest = split_after({call: "after.trap"})[call]
    trapped = call.function.add_block("trapped", rest)
    ir.Builder.at_end(call.block).branch(trapped)
    ir.Builder.at_end(trapped).unreachable()
    if call.kind in TRAP_INTRINSICS:
        call.erase()
    return trapped


def _test_flag_after(call: ir.Instruction, flag: ir.Value) -> ir.Block:
    """Pass the flag to a helper and test it afterwards. Return the block for when it is set."""
    site = ir.Call(call)
    site.attributes = site.attributes.without(*_INVALIDATED_ATTRIBUTES)
    assert site.target
    call.set_operand(len(site.target.arguments), flag)
    builder = ir.Builder.after(call)
    is_set = builder.icmp("ne", builder.load(ir.I8, flag, align=1), 0)
    rest = split_after({is_set: "not.trapped"})[is_set]
    trapped = call.function.add_block("trapped", rest)
    builder.move_to_end(call.block)
    builder.branch_if(is_set, trapped, rest)
    builder.move_to_end(trapped)
    builder.unreachable()
    return trapped

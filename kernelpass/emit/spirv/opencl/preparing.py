"""Rewrite a copy of the module until each instruction maps to SPIR-V within its own block."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.opencl.handle_types import handle_types, spelled_handle
from kernelpass.analysis.opencl.metadata import is_kernel
from kernelpass.analysis.opencl.pinned_variables import is_printf
from kernelpass.emit.spirv.opencl.loop_hints import prepare_hinted_loops
from kernelpass.transforms.blocks import split_after
from kernelpass.transforms.builtins.constant_samplers import make_samplers_constant
from kernelpass.transforms.builtins.private_events import wait_through_private_pointers
from kernelpass.transforms.called_blocks import drop_block_addresses
from kernelpass.transforms.constant_expressions import has_plain_operands, unfold_addresses
from kernelpass.transforms.forwarders import add_forwarding_body
from kernelpass.transforms.preparation import prepare_kernels
from kernelpass.transforms.private_constants import place_private_constants

# Every module that uses such a function has its own copy, and no function has an address.
_COPIED_WHERE_USED = ("linkonce_odr", "available_externally")


def prepared_copy(original: ir.Module) -> tuple[ir.Module, dict[ir.Definition, ir.Type]]:
    """Return the copy, and the types of the handles that it spells as pointers."""
    module = ir.Module(str(original), original.source.path, is_generated=True)
    definitions = [function for function in module.functions if not function.is_declaration]
    for function in definitions:
        if function.linkage in _COPIED_WHERE_USED and not is_kernel(function):
            function.linkage = "internal"
    _resolve_aliases(module)
    if any(map(is_printf, module.functions)):
        # Few modules print, so the others do not wait for this to load.
        from kernelpass.transforms.printf.constant_strings import make_strings_constant

        make_strings_constant(module)
    drop_block_addresses(module)
    place_private_constants(module)
    make_samplers_constant(module)
    wait_through_private_pointers(module)
    prepare_kernels(module)

    handles = handle_types(module)
    for function in module.functions:
        for instruction in function.instructions:
            if not has_plain_operands(instruction):
                _unfold_addresses(instruction)
            if instruction.opcode == "select" and (
                instruction in handles or spelled_handle(instruction.type)
            ):
                _select_by_branching(instruction, handles)
        prepare_hinted_loops(function)
    return module, handles


def _resolve_aliases(module: ir.Module) -> None:
    for alias in module.aliases:
        function = alias.function
        if function is None:
            if alias.is_local:
                alias.replace_uses_with(alias.aliasee)
                alias.erase()
        elif not (alias.is_local or alias.is_replaceable or is_kernel(function)):
            _replace_with_forwarder(alias, function)


def _replace_with_forwarder(alias: ir.GlobalAlias, target: ir.Function) -> None:
    """Export a function under a second name, which in SPIR-V takes a second function."""
    name, module = alias.name, alias.module
    alias.replace_uses_with(alias.aliasee)
    alias.erase()
    forwarder = module.add_function(
        name, target.function_type, calling_convention=target.calling_convention
    )
    for argument, original in zip(forwarder.arguments, target.arguments, strict=True):
        argument.attributes = original.attributes
    add_forwarding_body(forwarder, target)


def _unfold_addresses(instruction: ir.Instruction) -> None:
    """Compute constant expressions, and aggregates of addresses, with instructions.

    Mesa cannot read a specialization constant that casts or offsets a pointer.
    """
    call = ir.Call.of(instruction)
    if instruction.is_debug or (call and call.target is None):
        return
    unfold_addresses(instruction, _is_computed)


def _is_computed(expression: ir.ConstantExpression) -> bool:
    return expression.opcode != "splat" and ir.function_behind(expression) is None


def _select_by_branching(select: ir.Instruction, handles: dict[ir.Definition, ir.Type]) -> None:
    """Replace a `select` of images or samplers with a phi, since `OpSelect` cannot take them."""
    condition, if_true, if_false = select.operands
    join = split_after({select: "select.join"})[select]
    taken = select.function.add_block("select.true", join)
    ir.Builder.before(select).branch_if(condition, taken, join)
    ir.Builder.at_end(taken).branch(join)
    incoming = [(if_true, taken), (if_false, select.block)]
    phi = ir.Builder(join, join.first).phi(select.type, incoming)
    if select in handles:
        handles[phi] = handles.pop(select)
    select.replace_with(phi)

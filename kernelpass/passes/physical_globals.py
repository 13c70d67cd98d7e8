"""`physical-globals`: move the variables in global and constant memory to one host allocation.

    @table = addrspace(2) constant [2 x i32] [i32 1, i32 2]
    define spir_kernel void @k() {

becomes

    define spir_kernel void @k(i64 %globals) !kernelpass.globals !0 {
      %globals.ptr = inttoptr i64 %globals to ptr addrspace(2), !clspv.pointer_from_pod !1
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection

from kernelpass import ir
from kernelpass.analysis.constant_bytes import Image
from kernelpass.analysis.memory_layout import align_to
from kernelpass.analysis.opencl.arguments import BUFFER_SPACES
from kernelpass.analysis.opencl.globals_block import (
    GlobalsBlock,
    Placement,
    check_not_in_block,
    globals_block,
)
from kernelpass.analysis.opencl.metadata import GLOBALS_KIND, is_kernel
from kernelpass.analysis.opencl.pinned_variables import is_printf, printed_strings, samplers
from kernelpass.analysis.targets import is_spir
from kernelpass.errors import KernelpassError
from kernelpass.passes.base import Pass
from kernelpass.report import Report
from kernelpass.transforms.called_blocks import drop_block_addresses
from kernelpass.transforms.globals_address import (
    functions_needing_address,
    leave_initializers_to_host,
    pass_address,
    pointers_into_block,
)
from kernelpass.transforms.private_constants import place_private_constants
from kernelpass.transforms.refusal_reasons import function_in_initializer
from kernelpass.transforms.weak_objects import remove_weak_objects

# LLVM assumes this alignment for a variable that is larger than this and states no alignment.
_ASSUMED_ALIGNMENT = 16

# This maps each variable that one function uses to an ordered set of the instructions that use it.
_Uses = dict[ir.GlobalVariable, dict[ir.Instruction, None]]


class PhysicalGlobals(Pass):
    """Move the variables in global and constant memory to a block that the host allocates."""

    name = "physical-globals"

    def run(self, module: ir.Module, report: Report) -> None:
        if is_spir(module):
            drop_block_addresses(module)
            place_private_constants(module)
        _resolve_aliases(module)
        remove_weak_objects(module)
        variables = _movable_variables(module)
        printed = printed_strings(module)
        to_erase = {variable: None for variable in variables if variable not in printed}
        # A string that `printf` needs stays a variable. If the initializer of a moved variable
        # points to it, the block gets a copy of it too.
        moved = dict(to_erase)
        for variable in variables:
            if any(user in to_erase for user in variable.users):
                moved[variable] = None
        if not moved:
            return
        block, offsets = _lay_out(module, moved)
        uses = _uses_by_function(moved, printed)
        # An error about a function names the first moved variable that the function uses.
        first_variables = {function: next(iter(used)) for function, used in uses.items()}
        if not any(map(is_kernel, module.functions)):
            first = next(iter(first_variables.values() or moved))
            raise first.error(f"the module has no kernel to pass the address of {first.reference}")
        leave_initializers_to_host(module)
        for function, address in pass_address(
            module, functions_needing_address(first_variables)
        ).items():
            _redirect_uses(uses.get(function, {}), address, offsets)
            if is_kernel(function):
                report.count("kernels given the address")
            else:
                report.count("functions given the address")
        # A copied string can go too, if only the erased variables still use it.
        to_erase |= {
            variable: None for variable in moved if all(user in to_erase for user in variable.users)
        }
        module.unlist(to_erase)
        module.erase(to_erase)
        module.metadata.erase_named(GLOBALS_KIND)
        module.metadata.append_named(GLOBALS_KIND, block.as_node(module))
        report.count("variables moved", len(moved))


def _redirect_uses(uses: _Uses, address: ir.Argument, offsets: dict[ir.Value, int]) -> None:
    """Replace one function's uses of moved variables with pointers into the block at `address`."""
    pointers = pointers_into_block(address, {variable: offsets[variable] for variable in uses})
    for user in dict.fromkeys(user for users in uses.values() for user in users):
        replacements: dict[ir.Value, ir.Value] = {
            operand: pointers[operand]
            for operand in ir.definitions_in(user.operands)
            if isinstance(operand, ir.GlobalVariable) and user in uses.get(operand, ())
        }
        ir.unfold_uses(user, replacements)


def _resolve_aliases(module: ir.Module) -> None:
    """Replace each alias of a variable in global or constant memory with its aliasee."""
    aliases = [
        alias
        for alias in module.aliases
        if not alias.function and alias.address_space in BUFFER_SPACES
    ]
    module.unlist(aliases)
    for alias in aliases:
        alias.replace_uses_with(alias.aliasee)
        alias.erase()


def _movable_variables(module: ir.Module) -> list[ir.GlobalVariable]:
    """Return the program's variables in global and constant memory, except for samplers.

    Raise an error if one of them would have to move and cannot.
    """
    sampler_variables = samplers(module)
    movable = []
    for variable in module.global_variables:
        is_special = (
            variable.name.startswith(("llvm.", "__spirv_BuiltIn"))
            or variable.section == "llvm.metadata"
        )
        if (
            variable.address_space not in BUFFER_SPACES
            or is_special
            or variable in sampler_variables
        ):
            continue
        if variable.name == "__dso_handle" and variable.is_used:
            raise variable.error(
                "@__dso_handle is used to destroy a global at exit, which OpenCL lacks"
            )
        if variable.is_declaration and variable.is_used:
            raise variable.error(
                f"{variable.reference} is only declared; link in its definition first"
            )
        if variable.thread_local:
            raise variable.error(f"{variable.reference} is thread-local, and so has no one address")
        if not variable.is_declaration:
            movable.append(variable)
    return movable


def _lay_out(
    module: ir.Module, variables: Collection[ir.GlobalVariable]
) -> tuple[GlobalsBlock, dict[ir.Value, int]]:
    """Append the variables to the block of an earlier run, or to an empty block.

    Return the new block, and the offset of each variable in it.
    """
    old_block = globals_block(module) or GlobalsBlock()
    layout = module.data_layout
    check_not_in_block(old_block, variables)
    end = old_block.size
    placements = list(old_block.variables)
    old_names = {placement.name for placement in placements if placement.name}
    offsets: dict[ir.Value, int] = {}
    for variable in sorted(variables, key=lambda variable: _zeros_last(variable, layout)):
        size = layout.size_of(variable.value_type)
        default_alignment = _ASSUMED_ALIGNMENT if size > _ASSUMED_ALIGNMENT else 1
        alignment = max(layout.align_of(variable.value_type), variable.align or default_alignment)
        offset = align_to(end, alignment)
        offsets[variable] = offset
        placements.append(
            Placement(
                name=f"{variable.name}.{offset}" if variable.name in old_names else variable.name,
                offset=offset,
                size=size,
                alignment=alignment,
                address_space=variable.address_space,
                is_constant=variable.is_constant,
                is_local=variable.is_local,
            )
        )
        end = offset + max(size, 1)  # Even an empty variable has an address of its own.
    image = Image(layout, offsets, old_block.data)
    for variable in variables:
        try:
            image.put(offsets[variable], variable.operands[0])
        except KernelpassError as error:
            reason = function_in_initializer(variable) or error.message
            message = f"in the initializer of {variable.reference}: {reason}"
            raise variable.error(message) from None
    block_alignment = max(placement.alignment for placement in placements)
    block = GlobalsBlock(
        size=align_to(end, block_alignment),
        alignment=block_alignment,
        data=bytes(image.data),
        variables=placements,
        relocations=sorted([*old_block.relocations, *image.relocations]),
    )
    return block, offsets


def _zeros_last(variable: ir.GlobalVariable, layout: ir.DataLayout) -> tuple[bool, int]:
    """Return a sort key that puts zeros at the end of the block, where they need not be stored.

    The key is whether the whole initializer is zero, and the size of the zero that it ends with.
    """
    initializer = variable.operands[0]
    last = initializer
    while isinstance(last, ir.Aggregate) and last.operands:
        last = last.operands[-1]
    size = layout.size_of(last.type)
    if isinstance(last, ir.Literal) and (last.is_zero or last.is_undefined):
        return last is initializer, size
    return False, 0


def _uses_by_function(
    variables: Collection[ir.GlobalVariable], printed: Collection[ir.GlobalVariable]
) -> dict[ir.Function, _Uses]:
    """Find the uses to redirect into the block. A call of `printf` keeps its `printed` strings.

    Raise an error if a global that does not move holds the address of one of the variables.
    """
    uses: dict[ir.Function, _Uses] = defaultdict(dict)
    for variable in variables:
        for user in variable.users:
            if isinstance(user, ir.Instruction):
                if variable in printed and (call := ir.Call.of(user)) and is_printf(call.target):
                    continue
                uses[user.function].setdefault(variable, {})[user] = None
            elif isinstance(user, ir.GlobalValue):
                if user in variables or ir.special_lists.is_special_list(user):
                    continue
                raise user.error(
                    f"{user.reference} holds the address of {variable.reference},"
                    " and is not in global or constant memory, where the host could fill that in"
                )
    return uses

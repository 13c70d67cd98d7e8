"""`physical-globals`: variables in global and constant memory move to a block of the host's.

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
from kernelpass.analysis.opencl.arguments import BUFFER_SPACES
from kernelpass.analysis.opencl.globals_block import (
    GlobalsBlock,
    Placement,
    check_unplaced,
    globals_block,
)
from kernelpass.analysis.opencl.metadata import GLOBALS_KIND, is_kernel
from kernelpass.analysis.opencl.pinned_variables import is_printf, printed_strings, samplers
from kernelpass.errors import KernelpassError
from kernelpass.passes.base import Pass
from kernelpass.report import Report
from kernelpass.transforms.globals_address import (
    functions_in_need,
    leave_initializers_to_host,
    pass_address,
    pointers_into_block,
)

_ASSUMED_ALIGNMENT = 16  # what LLVM takes for granted of a large variable that states none


class PhysicalGlobals(Pass):
    """Move the variables in global and constant memory to a block that the host allocates."""

    name = "physical-globals"

    def run(self, module: ir.Module, report: Report) -> None:
        _resolve_aliases(module)
        variables, printed = _movable(module), printed_strings(module)
        gone = {each: None for each in variables if each not in printed}
        # A table needs the address of its string, and `printf` the string itself.
        moving = gone | {
            each: None for each in variables if any(user in gone for user in each.users)
        }
        if not moving:
            return
        block, offsets = _lay_out(module, moving)
        uses = _uses_by_function(moving, printed)
        reasons = {function: next(iter(used)) for function, used in uses.items()}
        if not any(map(is_kernel, module.functions)):
            first = next(iter(reasons.values() or moving))
            raise first.error(f"the module has no kernel to pass the address of {first.reference}")
        leave_initializers_to_host(module)
        for function, address in pass_address(module, functions_in_need(reasons)).items():
            used = uses.get(function, {})
            pointers = pointers_into_block(address, {each: offsets[each] for each in used})
            for user in {user: None for users in used.values() for user in users}:
                ir.unfold_uses(
                    user,
                    {each: pointers[each] for each in _named(user) if user in used.get(each, ())},
                )
            report.count(
                "kernels given the address"
                if is_kernel(function)
                else "functions given the address"
            )
        gone |= {each: None for each in moving if all(user in gone for user in each.users)}
        module.unlist(gone)
        module.erase(gone)
        module.metadata.erase_named(GLOBALS_KIND)
        module.metadata.append_named(GLOBALS_KIND, block.as_node(module))
        report.count("variables moved", len(moving))


def _named(user: ir.Instruction) -> list[ir.GlobalVariable]:
    return [
        each for each in ir.definitions_in(user.operands) if isinstance(each, ir.GlobalVariable)
    ]


def _resolve_aliases(module: ir.Module) -> None:
    aliases = [
        each for each in module.aliases if not each.function and each.address_space in BUFFER_SPACES
    ]
    module.unlist(aliases)
    for alias in aliases:
        alias.replace_uses_with(alias.aliasee)
        alias.erase()


def _movable(module: ir.Module) -> list[ir.GlobalVariable]:
    found, pinned = [], samplers(module)
    for each in module.global_variables:
        is_for_tools = (
            each.name.startswith(("llvm.", "__spirv_BuiltIn")) or each.section == "llvm.metadata"
        )
        if each.address_space not in BUFFER_SPACES or is_for_tools or each in pinned:
            continue
        if each.name == "__dso_handle" and each.is_used:
            raise each.error(
                "@__dso_handle is used to destroy a global at exit, which OpenCL lacks"
            )
        if each.is_declaration and each.is_used:
            raise each.error(f"{each.reference} is only declared; link in its definition first")
        if each.thread_local:
            raise each.error(f"{each.reference} is thread-local, and so has no one address")
        found += [each] * (not each.is_declaration)
    return found


def _lay_out(
    module: ir.Module, variables: Collection[ir.GlobalVariable]
) -> tuple[GlobalsBlock, dict[ir.Value, int]]:
    """After what an earlier run placed. Zeros come last, where they need not be written down."""
    old, layout = globals_block(module) or GlobalsBlock(), module.data_layout
    end, placed = old.size, list(old.variables)
    offsets: dict[ir.Value, int] = {}
    check_unplaced(old, variables)
    taken = {each.name for each in placed if each.name}
    for each in sorted(variables, key=lambda each: _blankness(each.operands[0], layout)):
        size, alignment = layout.size_of(each.value_type), layout.align_of(each.value_type)
        alignment = max(
            alignment, each.align or (_ASSUMED_ALIGNMENT if size > _ASSUMED_ALIGNMENT else 1)
        )
        offsets[each] = offset = end + -end % alignment
        name = f"{each.name}.{offset}" if each.name in taken else each.name
        traits = (each.address_space, each.is_constant, each.is_local)
        placed.append(Placement(name, offset, size, alignment, *traits))
        end = offset + max(size, 1)
    image = Image(layout, offsets, old.data)
    for each in variables:
        try:
            image.put(offsets[each], each.operands[0])
        except KernelpassError as error:
            raise each.error(f"in the initializer of {each.reference}: {error.message}") from None
    alignment = max(each.alignment for each in placed)
    relocations = sorted([*old.relocations, *image.relocations])
    return GlobalsBlock(
        end + -end % alignment, alignment, bytes(image.data), placed, relocations
    ), offsets


def _blankness(content: ir.Value, layout: ir.DataLayout) -> tuple[bool, int]:
    """Whether it is all zero, and the size of the zero member that it ends with."""
    last = content
    while isinstance(last, ir.Aggregate) and last.operands:
        last = last.operands[-1]
    is_zero = isinstance(last, ir.Literal) and (last.is_zero or last.is_undefined)
    return is_zero and last is content, layout.size_of(last.type) * is_zero


def _uses_by_function(
    variables: Collection[ir.GlobalVariable], printed: Collection[ir.GlobalVariable]
) -> dict[ir.Function, dict[ir.GlobalVariable, dict[ir.Instruction, None]]]:
    uses: dict[ir.Function, dict[ir.GlobalVariable, dict[ir.Instruction, None]]] = defaultdict(dict)
    for variable in variables:
        for user in variable.users:
            if isinstance(user, ir.Instruction):
                if not (
                    variable in printed and (call := ir.Call.of(user)) and is_printf(call.target)
                ):
                    uses[user.function].setdefault(variable, {})[user] = None
            elif isinstance(user, ir.GlobalValue) and not (
                user in variables or ir.special_lists.is_special_list(user)
            ):
                raise user.error(
                    f"{user.reference} holds the address of {variable.reference},"
                    " and is not in global or constant memory, where the host could fill that in"
                )
    return uses

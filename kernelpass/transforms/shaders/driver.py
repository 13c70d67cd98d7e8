"""Run the steps that lower the kernels of a module to shaders."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.opencl.abi import KernelAbi, kernel_abis
from kernelpass.transforms.legalizing.driver import legalize
from kernelpass.transforms.legalizing.emitting import Context
from kernelpass.transforms.preparation import prepare_kernels
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.accesses import legalize_accesses
from kernelpass.transforms.shaders.address_spaces import infer_address_spaces
from kernelpass.transforms.shaders.aggregates import split_aggregates
from kernelpass.transforms.shaders.arguments import (
    ArgumentBlock,
    LocalArgument,
    check_arguments,
    lay_out_block,
    lower_arguments,
)
from kernelpass.transforms.shaders.arithmetic import lower_arithmetic
from kernelpass.transforms.shaders.arrays import Array
from kernelpass.transforms.shaders.atomics import lower_atomics
from kernelpass.transforms.shaders.builtins import lower_builtins
from kernelpass.transforms.shaders.events import lower_events
from kernelpass.transforms.shaders.flat_addresses import flatten_addresses
from kernelpass.transforms.shaders.generic_pointers import lower_generic_pointers
from kernelpass.transforms.shaders.handles import lower_handles
from kernelpass.transforms.shaders.hints import erase_hints, unfold_constant_expressions
from kernelpass.transforms.shaders.inlining import inline_calls
from kernelpass.transforms.shaders.memory_intrinsics import expand_memory_intrinsics
from kernelpass.transforms.shaders.operations import MAX_LANES, refuse_reserved_names
from kernelpass.transforms.shaders.pointers import lower_pointers
from kernelpass.transforms.shaders.printf.buffer import PrintfTables, record_traps
from kernelpass.transforms.shaders.printf.calls import lower_printf
from kernelpass.transforms.shaders.printf.strings import lay_out_strings, point_into_pool
from kernelpass.transforms.shaders.reaching import keep_only
from kernelpass.transforms.shaders.structurizer import Merge, mark_uniform_group_calls, structurize


class Shader(NamedTuple):
    """A lowered kernel, with what its IR does not say."""

    function: ir.Function
    abi: KernelAbi
    block: ArgumentBlock
    local_arguments: list[LocalArgument]
    arrays: list[Array]
    merges: dict[ir.Block, Merge]
    printf: PrintfTables  # All shaders of a module share these.

    @property
    def fixed_local_size(self) -> tuple[int, ...] | None:
        """The size of every work-group, if the kernel requires one and no group may be smaller."""
        work_group = self.abi.work_group
        if work_group.required_size and work_group.uniform:
            return (*work_group.required_size, 1, 1)[:3]
        return None


def lower_to_shaders(module: ir.Module, names: Collection[str] | None = None) -> list[Shader]:
    """Lower the kernels that have these names, or else all. The rest of the module is lost."""
    all_abis = kernel_abis(module, for_vulkan=True)
    abis = [abi for abi in all_abis if names is None or abi.name in names]
    if not abis:
        raise RefusalError("a Vulkan module needs a kernel, and this one defines none")
    kernel_names = [abi.name for abi in abis]
    for abi in abis:
        check_arguments(abi)
    string_pool = lay_out_strings(module)
    keep_only(module, [abi.function for abi in abis])
    refuse_reserved_names(module)
    formats = lower_printf(module)
    printf = PrintfTables(formats, point_into_pool(module, string_pool))
    record_traps(module)
    prepare_kernels(module)
    mark_uniform_group_calls(module)
    lower_builtins(module)
    lower_atomics(module)

    context = Context(module, MAX_LANES)
    local_arguments = [
        lower_arguments(context, _kernel(module, name), abi)
        for name, abi in zip(kernel_names, abis, strict=True)
    ]
    legalize(module, MAX_LANES)
    lower_arithmetic(module)
    kernels = [_kernel(module, name) for name in kernel_names]
    inline_calls(kernels)

    shaders = []
    for kernel, abi, arguments in zip(kernels, abis, local_arguments, strict=True):
        shaders.append(_lower_kernel(context, kernel, abi, arguments, printf))
    return shaders


def _kernel(module: ir.Module, name: str) -> ir.Function:
    """Look a kernel up again, since a step may have replaced it."""
    kernel = module.get_function(name)
    assert kernel
    return kernel


def _lower_kernel(
    context: Context,
    kernel: ir.Function,
    abi: KernelAbi,
    local_arguments: list[LocalArgument],
    printf: PrintfTables,
) -> Shader:
    """Apply the steps that follow inlining."""
    erase_hints(kernel)
    block = lay_out_block(context, kernel, abi)
    expand_memory_intrinsics(context, kernel)
    unfold_constant_expressions(kernel)
    split_aggregates(context, kernel)
    lower_events(kernel)
    lower_handles(kernel)
    if infer_address_spaces(kernel):
        unfold_constant_expressions(kernel)
    flatten_addresses(kernel)
    if lower_generic_pointers(kernel):
        split_aggregates(context, kernel)  # The results of a `cmpxchg` may have met in a phi.
    legalize_accesses(context, kernel)
    unfold_constant_expressions(kernel)
    size_ids: dict[ir.Value, int] = {
        argument.variable: argument.size_id for argument in local_arguments
    }
    arrays = lower_pointers(context, kernel, size_ids)
    merges = structurize(kernel)
    return Shader(kernel, abi, block, local_arguments, arrays, merges, printf)

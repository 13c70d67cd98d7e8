"""Apply the rewrites that a module needs before it is written as SPIR-V for any client API."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.opencl.metadata import is_kernel
from kernelpass.transforms.builtins.compare_exchange import expand_compare_exchanges
from kernelpass.transforms.builtins.constant_scopes import make_scopes_constant
from kernelpass.transforms.builtins.variables import replace_builtin_variables
from kernelpass.transforms.kernel_wrappers import wrap_kernels
from kernelpass.transforms.legalizing.driver import legalize
from kernelpass.transforms.traps.sites import trap_calls
from kernelpass.transforms.weak_objects import remove_weak_objects


def prepare_kernels(module: ir.Module) -> None:
    """Rewrite the module. Objects that were taken from it before may no longer be part of it."""
    # Nothing may call an entry point.
    called_kernels = [
        function
        for function in module.functions
        if is_kernel(function) and not function.is_declaration and ir.calls_of(function)
    ]
    wrap_kernels(dict.fromkeys(called_kernels, ()), inline=False)
    replace_builtin_variables(module)
    remove_weak_objects(module)
    make_scopes_constant(module)
    expand_compare_exchanges(module)
    legalize(module)
    if trap_calls(module):
        # Few modules trap, so the others do not wait for the inliner to load.
        from kernelpass.transforms.traps.driver import lower_traps

        lower_traps(module)
        legalize(module)

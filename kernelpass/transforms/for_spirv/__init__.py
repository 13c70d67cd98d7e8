"""Rewrites without which LLVM 22's SPIR-V back end aborts, or writes an invalid or wrong module.

The result may mix dialects, so it is for LLVM 22 alone.
"""

from __future__ import annotations

from kernelpass.analysis.opencl.handle_types import handle_types
from kernelpass.ir import Module, retype
from kernelpass.transforms.for_spirv.atomics import repair_atomics
from kernelpass.transforms.for_spirv.builtins import repair_builtin_calls
from kernelpass.transforms.for_spirv.conversions import repair_conversions


def prepare_for_spirv(module: Module) -> None:
    retype(handle_types(module))
    repair_builtin_calls(module)
    repair_atomics(module)
    repair_conversions(module)

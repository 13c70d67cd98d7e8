"""Find the HIP kernels that assume a warp of 32 work-items.

HIP for SPIR-V has a `warpSize` of 32, and a loop of shuffles is written for it. The IR does not say
so, and with smaller sub-groups such a loop silently gives a wrong result.
"""

from __future__ import annotations

import re

from kernelpass import ir
from kernelpass.analysis.calls import callers_of
from kernelpass.analysis.opencl.metadata import is_kernel, language_version
from kernelpass.analysis.reachability import reachable

WARP_SIZE = 32

# Clang gives HIP and CUDA this version of OpenCL C.
_HIP_VERSION = (0, 0)
_SHUFFLE = re.compile(
    r"(_Z\d+)?((intel_)?sub_group_shuffle|__spirv_(GroupNonUniform|Subgroup)Shuffle)"
)
_SIZE_KINDS = ("intel_reqd_sub_group_size", "reqd_sub_group_size")


def kernels_that_assume_warps(module: ir.Module) -> set[ir.Function]:
    """Return the kernels of a HIP module that reach a shuffle, and state no sub-group size."""
    if language_version(module) != _HIP_VERSION:
        return set()
    shuffles = [function for function in module.functions if _SHUFFLE.match(function.name)]
    return {
        function
        for function in reachable(shuffles, callers_of)
        if is_kernel(function) and not any(map(function.metadata.get, _SIZE_KINDS))
    }

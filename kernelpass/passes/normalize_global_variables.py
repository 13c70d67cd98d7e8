"""`normalize-global-variables`: give constant tables the type that they are indexed as.

Clang writes a partly zero table as `<{ i32, i32, [30 x i32] }>` and indexes it as `[32 x i32]`,
which Vulkan's SPIR-V cannot express. The pass also removes unused constants.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.passes.base import Pass, parameter
from kernelpass.report import Report
from kernelpass.transforms.constant_tables import normalize_tables


class NormalizeGlobalVariables(Pass):
    """Give constant tables the type that they are indexed as, and remove unused ones."""

    name = "normalize-global-variables"
    whole_program: bool = parameter(
        default=False, help="also remove unused constants that other modules could see"
    )

    def run(self, module: ir.Module, report: Report) -> None:
        normalize_tables(module, report, self.whole_program)

"""`legalize-for-spirv`: leave only the types and operations that every SPIR-V toolchain takes.

    %sum = add i4 %a, %b

becomes

    %wide = add i8 %a, %b
    %sum = and i8 %wide, 15
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.passes.base import Pass
from kernelpass.report import Report
from kernelpass.transforms.legalizing.driver import legalize


class LegalizeForSpirv(Pass):
    """Rewrite the integers, vectors and intrinsics that SPIR-V lacks."""

    name = "legalize-for-spirv"

    def run(self, module: ir.Module, report: Report) -> None:
        for statistic, count in legalize(module).items():
            report.count(statistic, count)

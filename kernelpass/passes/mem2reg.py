"""`mem2reg`: promote the allocas that are only loaded and stored to SSA values."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.passes.base import Pass
from kernelpass.report import Report
from kernelpass.transforms.promotion import promote_slots


class Mem2Reg(Pass):
    """Turn stack slots into values and phis."""

    name = "mem2reg"

    def run(self, module: ir.Module, report: Report) -> None:
        functions = [function for function in module.functions if function.may_contain("alloca")]
        optimizable = [function for function in functions if "optnone" not in function.attributes]
        if functions and not optimizable:
            report.note(
                "mem2reg leaves optnone functions alone; compile with -Xclang -disable-O0-optnone"
            )
        report.count("slots promoted", sum(map(promote_slots, optimizable)))

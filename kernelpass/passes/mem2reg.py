"""`mem2reg`: stack slots that are only loaded and stored become values."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.passes.base import Pass
from kernelpass.report import Report
from kernelpass.transforms.promotion import promote_slots


class Mem2Reg(Pass):
    """Turn stack slots into values and phis."""

    name = "mem2reg"

    def run(self, module: ir.Module, report: Report) -> None:
        functions = [each for each in module.functions if each.may_contain("alloca")]
        allowed = [each for each in functions if "optnone" not in each.attributes]
        if functions and not allowed:
            report.note(
                "mem2reg leaves optnone functions alone; compile with -Xclang -disable-O0-optnone"
            )
        report.count("slots promoted", sum(map(promote_slots, allowed)))

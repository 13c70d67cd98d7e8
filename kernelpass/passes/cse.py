"""`cse`: remove each instruction that repeats a dominating one and does not access memory.

    %a = add nsw i32 %x, %y
    %b = add i32 %y, %x

becomes `%a = add i32 %x, %y`, which replaces `%b` and keeps only the flags that both had.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.passes.base import Pass
from kernelpass.report import Report
from kernelpass.transforms.cse import eliminate_common_subexpressions


class CommonSubexpressions(Pass):
    """Remove pure instructions that repeat a dominating one."""

    name = "cse"

    def run(self, module: ir.Module, report: Report) -> None:
        for function in module.functions:
            if not function.is_declaration:
                report.count("instructions merged", eliminate_common_subexpressions(function))

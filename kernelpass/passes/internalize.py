"""`internalize<preserve-gv=NAME>`: no other module can name what this one defines."""

from __future__ import annotations

import fnmatch

from kernelpass import ir
from kernelpass.errors import suggestion
from kernelpass.passes.base import Pass, parameter
from kernelpass.report import Report
from kernelpass.transforms.visibility import internalize


class Internalize(Pass):
    """Give definitions internal linkage, so that globaldce may drop the unused ones."""

    name = "internalize"
    preserve_gv: tuple[str, ...] = parameter(
        default=(), metavar="NAME", help="leave this one visible; * and ? match"
    )

    def run(self, module: ir.Module, report: Report) -> None:
        names = [each.name for each in module.globals]
        preserved: set[str] = set()
        for wanted in self.preserve_gv:
            found = [wanted] if module.get(wanted) else fnmatch.filter(names, wanted)
            if not found and len(self.preserve_gv) == 1:  # a longer list may serve many modules
                report.warn(f"there is no global '{wanted}' to preserve{suggestion(wanted, names)}")
            preserved.update(found)
        report.count("globals hidden", internalize(module, lambda each: each.name in preserved))

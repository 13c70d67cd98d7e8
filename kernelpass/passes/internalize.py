"""`internalize<preserve-gv=NAME>`: hide all definitions but the named ones from other modules."""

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
        names = [value.name for value in module.globals]
        preserved: set[str] = set()
        for pattern in self.preserve_gv:
            matches = [pattern] if module.get(pattern) else fnmatch.filter(names, pattern)
            # A longer list may be meant for many modules, so its names need not all match.
            if not matches and len(self.preserve_gv) == 1:
                hint = suggestion(pattern, names)
                report.warn(f"there is no global '{pattern}' to preserve{hint}")
            preserved.update(matches)
        report.count("globals hidden", internalize(module, lambda value: value.name in preserved))

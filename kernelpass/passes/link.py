"""`link<FILE;FILE;only-needed;internalize>`: link other modules into this one."""

from __future__ import annotations

import os.path

from kernelpass import ir
from kernelpass.errors import KernelpassError, suggestion
from kernelpass.files.inputs import read
from kernelpass.passes.base import Pass, parameter
from kernelpass.report import Report
from kernelpass.transforms.linking.driver import link_modules


class Link(Pass):
    """Link other files in: text or bitcode, of any LLVM version."""

    name = "link"
    files: tuple[str, ...] = parameter(default=(), metavar="FILE", positional=True)
    only_needed: bool = parameter(default=False, help="take only what the module refers to")
    internalize: bool = parameter(default=False, help="give what is taken internal linkage")

    def __post_init__(self) -> None:
        if not self.files:
            raise KernelpassError("name a file, as in link<helpers.ll>")
        for name in self.files:
            # A misspelled flag arrives here as the name of a file.
            hint = suggestion(name, ("only-needed", "internalize"))
            if hint and "." not in name and not os.path.exists(name):
                raise KernelpassError(f"there is no file or parameter '{name}'{hint}")

    def run(self, module: ir.Module, report: Report) -> None:
        link_modules(module, list(map(read, self.files)), self.only_needed, self.internalize)

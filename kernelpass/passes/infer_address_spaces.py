"""`infer-address-spaces`: access memory through its named address space where that is known."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.targets import is_spir
from kernelpass.passes.base import Pass
from kernelpass.report import Report
from kernelpass.transforms.shaders.address_spaces import infer_address_spaces


class InferAddressSpaces(Pass):
    """Replace SPIR's generic pointers with pointers to the one address space they come from."""

    name = "infer-address-spaces"

    def run(self, module: ir.Module, report: Report) -> None:
        if not is_spir(module):
            report.note("infer-address-spaces knows the generic address space of SPIR alone")
            return
        for function in module.functions:
            if "optnone" not in function.attributes:
                report.count("uses rewritten", infer_address_spaces(function))

"""`legalize-for-spirv`: leave only the types and operations that every SPIR-V toolchain takes.

    %sum = add i4 %a, %b

becomes

    %wide = add i8 %a, %b
    %sum = and i8 %wide, 15
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.opencl.pinned_variables import is_printf
from kernelpass.analysis.targets import is_spir
from kernelpass.passes.base import Pass
from kernelpass.report import Report
from kernelpass.transforms.builtins.constant_samplers import make_samplers_constant
from kernelpass.transforms.builtins.private_events import wait_through_private_pointers
from kernelpass.transforms.called_blocks import drop_block_addresses
from kernelpass.transforms.legalizing.driver import legalize
from kernelpass.transforms.private_constants import place_private_constants
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.weak_objects import remove_weak_objects

_REWRITES_FOR_SPIR = {
    "addresses dropped from blocks": drop_block_addresses,
    "constants taken out of private memory": place_private_constants,
    "samplers made constant": make_samplers_constant,
    "waits given a private pointer": wait_through_private_pointers,
}


class LegalizeForSpirv(Pass):
    """Rewrite the integers, vectors and intrinsics that SPIR-V lacks."""

    name = "legalize-for-spirv"

    def run(self, module: ir.Module, report: Report) -> None:
        if is_spir(module) and any(map(is_printf, module.functions)):
            _legalize_printf(module, report)
        if is_spir(module) and (count := remove_weak_objects(module)):
            report.count("weak objects removed", count)
        if is_spir(module):
            for statistic, rewrite in _REWRITES_FOR_SPIR.items():
                if count := rewrite(module):
                    report.count(statistic, count)
        for statistic, count in legalize(module).items():
            report.count(statistic, count)


def _legalize_printf(module: ir.Module, report: Report) -> None:
    # Few modules print, so the others do not wait for this to load.
    from kernelpass.transforms.printf.constant_strings import make_strings_constant

    try:
        if count := make_strings_constant(module):
            report.count("calls of printf given constant strings", count)
    except RefusalError as refusal:
        report.warn(f"the calls of printf are left as they are: {refusal}")

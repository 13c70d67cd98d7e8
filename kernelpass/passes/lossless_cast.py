"""`lossless-cast`: compute in a narrower type wherever the result is provably the same.

    %wide = fpext float %x to double
    %half = fmul double %wide, 5.000000e-01
    %y = fptrunc double %half to float

becomes

    %y = fmul float %x, 5.000000e-01
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.passes.base import Pass
from kernelpass.report import Report
from kernelpass.transforms.narrowing import casts, exact, rounded
from kernelpass.transforms.narrowing.low_bits import narrow_low_bits
from kernelpass.transforms.rewriting import Rewriter, Rule, erase_unused, reachable_instructions

# This maps each rule to the statistic that counts its rewrites.
_RULES: dict[Rule, str] = {
    casts.shorten_chain: "cast chains shortened",
    rounded.narrow_rounded: "operations narrowed",
    exact.narrow_comparison: "comparisons narrowed",
    exact.narrow_operation: "operations narrowed",
}
_NARROWABLE_OPERATIONS = {*exact.OPERATIONS, *rounded.OPERATIONS}


class LosslessCast(Pass):
    """Narrow casts, comparisons and arithmetic where the result stays the same."""

    name = "lossless-cast"

    def run(self, module: ir.Module, report: Report) -> None:
        already_unused = set(_unused_intrinsics(module))
        general_rewriter = Rewriter(list(_RULES))
        integer_rewriter = Rewriter(list(_RULES), _has_no_floats)
        for function in module.functions:
            if function.may_contain("zext", "sext", "fpext", "trunc", "itofp"):
                # The rules for floats hold only in the default floating-point mode.
                is_default_mode = ir.has_default_float_mode(function)
                _narrow(function, general_rewriter if is_default_mode else integer_rewriter, report)
        module.erase(
            intrinsic for intrinsic in _unused_intrinsics(module) if intrinsic not in already_unused
        )


def _narrow(function: ir.Function, rewriter: Rewriter, report: Report) -> None:
    """Alternate between the peephole rules and `narrow_low_bits`, to a fixed point."""
    while True:
        for rule, count in rewriter.run(function).items():
            report.count(_RULES[rule], count)
        count, operands = narrow_low_bits(reachable_instructions(function))
        if not count:
            return
        report.count("operations narrowed", count)
        erase_unused(operands)


def _unused_intrinsics(module: ir.Module) -> list[ir.Function]:
    """Return the declarations of narrowable intrinsics that nothing calls."""
    return [
        function
        for function in module.functions
        if ir.intrinsics.base_name(function) in _NARROWABLE_OPERATIONS and not function.is_used
    ]


def _has_no_floats(instruction: ir.Instruction) -> bool:
    values = (instruction, *instruction.operands)
    return not any(isinstance(value.type.scalar, ir.FloatType) for value in values)

"""`lossless-cast`: compute in a narrower type wherever the result is provably the same.

    %wide = fpext float %x to double
    %half = fmul double %wide, 5.000000e-01
    %y = fptrunc double %half to float

becomes

    %y = fmul float %x, 5.000000e-01
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

from kernelpass.analysis.control_flow import reverse_postorder
from kernelpass.ir import (
    Builder,
    Call,
    FloatType,
    Function,
    Instruction,
    Module,
    User,
    Value,
    has_default_float_mode,
    opcodes,
    replace_uses,
)
from kernelpass.passes.base import Pass
from kernelpass.report import Report
from kernelpass.transforms.narrowing import casts, exact, rounded
from kernelpass.transforms.narrowing.low_bits import narrow_low_bits
from kernelpass.transforms.narrowing.operations import operation_of

Rule = Callable[[Builder, Instruction], Value | None]

_SHORTEN = ("cast chains shortened", casts.shorten_chain)
_RULES: dict[str, list[tuple[str, Rule]]] = {
    **{opcode: [_SHORTEN] for opcode in casts.OPCODES},
    "fptrunc": [_SHORTEN, ("operations narrowed", rounded.narrow_rounded)],
    **{each: [("comparisons narrowed", exact.narrow_comparison)] for each in opcodes.COMPARISONS},
    **{each: [("operations narrowed", exact.narrow_operation)] for each in exact.OPERATIONS},
}
_ERASABLE = opcodes.PURE | {*exact.OPERATIONS, *rounded.OPERATIONS}
_MOST_OPERANDS_OF_A_SMALL_PHI = 64


class LosslessCast(Pass):
    """Narrow casts, comparisons and arithmetic where the result stays the same."""

    name = "lossless-cast"

    def run(self, module: Module, report: Report) -> None:
        narrower = _Narrower(report)
        for function in module.functions:
            if function.may_contain("zext", "sext", "fpext", "trunc", "itofp"):
                narrower.narrow(function)
        module.erase(each for each in narrower.wide_intrinsics if not each.is_used)


class _Narrower:
    def __init__(self, report: Report) -> None:
        self._report = report
        self.wide_intrinsics: dict[Function, None] = {}
        # Changing one operand of a phi costs as much as changing all, so large phis wait for the
        # end of a sweep. Until then, a stand-in uses each replacement on their behalf.
        self._stand_ins: dict[Instruction, Instruction] = {}

    def narrow(self, function: Function) -> None:
        floats_too = has_default_float_mode(function)
        while True:
            pending = _reachable_instructions(function)[::-1]
            reachable = {each.block for each in pending}
            while pending:
                instruction = pending.pop()
                is_live = instruction.is_placed and instruction.block in reachable
                is_replaced = instruction in self._stand_ins
                if is_live and not is_replaced and (floats_too or not _has_floats(instruction)):
                    pending += self._apply_rules(instruction)
            if self._stand_ins:
                self._update_large_phis()
                continue
            count, operands = narrow_low_bits(_reachable_instructions(function))
            if not count:
                return
            self._report.count("operations narrowed", count)
            self._erase_unused(operands)

    def _apply_rules(self, old: Instruction) -> list[Instruction]:
        """Returns the instructions that a rule made, last first."""
        for what, rule in _RULES.get(operation_of(old), ()):
            previous = old.previous
            if (new := rule(Builder.before(old), old)) is None:
                continue
            made = []
            latest = old.previous
            while latest and latest is not previous:
                made.append(latest)
                latest = latest.previous
            name = old.name
            old.replace_uses_with(new, where=lambda user: not _is_large_phi(user))
            if old.is_used:
                old.name = ""
                self._stand_ins[old] = Builder.before(old).cast("bitcast", new, new.type)
            self._erase_unused([old])
            if name and made and new is made[0]:
                made[0].name = name
            self._report.count(what)
            if isinstance(new, Instruction) and new.opcode == "phi" and not made:
                made += (each for each in new.operands if isinstance(each, Instruction))
            return made
        return []

    def _update_large_phis(self) -> None:
        stand_ins, self._stand_ins = self._stand_ins, {}
        replace_uses({old: each.operands[0] for old, each in stand_ins.items()})
        self._erase_unused([*stand_ins, *stand_ins.values()])

    def _erase_unused(self, values: Iterable[Value]) -> None:
        pending = list(values)
        while pending:
            value = pending.pop()
            if not isinstance(value, Instruction) or not value.is_placed or value.is_used:
                continue
            if operation_of(value) in _ERASABLE:
                if (call := Call.of(value)) and call.called_function:
                    self.wide_intrinsics[call.called_function] = None
                pending += value.operands
                value.erase()


def _is_large_phi(user: User) -> bool:
    is_phi = isinstance(user, Instruction) and user.opcode == "phi"
    return is_phi and len(user.operands) > _MOST_OPERANDS_OF_A_SMALL_PHI


def _has_floats(instruction: Instruction) -> bool:
    values = (instruction, *instruction.operands)
    return any(isinstance(value.type.scalar, FloatType) for value in values)


def _reachable_instructions(function: Function) -> list[Instruction]:
    """Each after those that it uses, except for phis. Unreachable code may use itself."""
    return [each for block in reverse_postorder(function) for each in block.instructions]

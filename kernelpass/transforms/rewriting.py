"""Apply peephole rules to a function until none fires."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from kernelpass import ir
from kernelpass.analysis.control_flow import reverse_postorder
from kernelpass.errors import EditError, suggestion

# It gets a builder that stands before the instruction. It returns what replaces that; True to
# erase it; the instruction itself after changing it; or None.
Rule = Callable[[ir.Builder, ir.Instruction], ir.Value | float | None]
RuleT = TypeVar("RuleT", bound=Callable[..., object])

_PURE_INTRINSICS = ir.opcodes.words(
    "llvm.abs llvm.smin llvm.smax llvm.umin llvm.umax llvm.fabs llvm.sqrt llvm.minnum llvm.maxnum"
    " llvm.copysign llvm.floor llvm.ceil llvm.trunc llvm.round llvm.roundeven llvm.rint"
    " llvm.nearbyint"
)
_MOST_OPERANDS_OF_A_SMALL_PHI = 64
_MOST_FIRINGS_FOR_EACH_INSTRUCTION = 100_000


def on(*kinds: str) -> Callable[[RuleT], RuleT]:
    """Have a rule see only these opcodes, and the calls of these intrinsics (`llvm.fshl`)."""
    for kind in kinds:
        if kind not in ir.opcodes.ALL and not str(kind).startswith("llvm."):
            raise EditError(
                f"{kind!r} is no opcode or intrinsic{suggestion(str(kind), ir.opcodes.ALL)}"
            )

    def mark(rule: RuleT) -> RuleT:
        vars(rule)["kinds"] = kinds
        return rule

    return mark


def rewrite(function: ir.Function, *rules: Rule) -> int:
    """Returns how often a rule fired. Pure instructions that this leaves unused are erased."""
    return Rewriter(rules).run(function).total()


def reachable_instructions(function: ir.Function) -> list[ir.Instruction]:
    """Each after those that it uses, except for phis. Unreachable code may use itself."""
    blocks = [] if function.is_declaration else reverse_postorder(function)
    return [each for block in blocks for each in block.instructions]


class Rewriter:
    def __init__(
        self, rules: Sequence[Rule], may_change: Callable[[ir.Instruction], bool] = lambda _: True
    ) -> None:
        self._rules, self._may_change = rules, may_change
        self._by_kind: dict[str, list[Rule]] = {}
        # Changing one operand of a phi costs as much as changing all, so large phis wait for the
        # end of a sweep. Until then, a stand-in uses each replacement on their behalf.
        self._stand_ins: dict[ir.Instruction, ir.Instruction] = {}
        self._fired: Counter[Rule] = Counter()

    def run(
        self, function: ir.Function, start: Sequence[ir.Instruction] | None = None
    ) -> Counter[Rule]:
        """How often each rule fired. `start` are the instructions to look at, by default all."""
        self._fired = Counter()
        pending = (reachable_instructions(function) if start is None else list(start))[::-1]
        reachable = {each.block for each in pending} if start is None else None
        fuel = _MOST_FIRINGS_FOR_EACH_INSTRUCTION + 100 * len(pending)
        waiting = set(pending)
        while pending:
            instruction = pending.pop()
            waiting.discard(instruction)
            is_live = instruction.is_placed and (
                reachable is None or instruction.block in reachable
            )
            again = (
                self._apply_rules(instruction)
                if is_live and instruction not in self._stand_ins
                else []
            )
            fuel -= bool(again) and start is None
            if fuel < 0:
                raise EditError(f"the rules never stop firing in {function.reference}")
            if not (again or pending):
                again = self._update_large_phis()
            pending += (each for each in again if each not in waiting)
            waiting.update(again)
        return self._fired

    def _rules_for(self, kind: str) -> list[Rule]:
        if kind not in self._by_kind:
            self._by_kind[kind] = [
                each for each in self._rules if kind in getattr(each, "kinds", [kind])
            ]
        return self._by_kind[kind]

    def _apply_rules(self, old: ir.Instruction) -> list[ir.Instruction]:
        """Returns what to look at again, the most urgent last."""
        rules = self._rules_for(old.kind)
        if not (rules and self._may_change(old)):
            return []
        builder, previous = ir.Builder.before(old), old.previous
        for rule in rules:
            new = rule(builder, old)
            if new is None or new is False:
                continue
            if not isinstance(new, ir.Value | bool):
                new = ir.constant(old.type, new)
            self._fired[rule] += 1
            made = []
            latest = old.previous if old.is_placed else None
            while latest and latest is not previous:
                made.append(latest)
                latest = latest.previous
            users = [
                each
                for each in old.users
                if isinstance(each, ir.Instruction) and not _is_large_phi(each)
            ]
            if new is old:
                return [*users, old, *made]
            self._replace(old, new, made)
            if isinstance(new, ir.Instruction) and new.opcode == "phi" and not made:
                made += (each for each in new.operands if isinstance(each, ir.Instruction))
            return [*users, *made]
        return []

    def _replace(
        self, old: ir.Instruction, new: ir.Value | bool, made: list[ir.Instruction]
    ) -> None:
        name, operands = old.name, old.operands
        if not isinstance(new, bool) and old.type is not ir.VOID:
            old.replace_uses_with(new, where=lambda user: not _is_large_phi(user))
            if any(map(_is_large_phi, old.users)):
                old.name = ""
                self._stand_ins[old] = ir.Builder.before(old).freeze(new)
        if old not in self._stand_ins:
            old.erase()
            erase_unused(operands)
        if name and made and new is made[0] and made[0].is_placed:
            made[0].name = name

    def _update_large_phis(self) -> list[ir.Instruction]:
        stand_ins, self._stand_ins = self._stand_ins, {}
        phis = {
            user: None
            for old in stand_ins
            for user in old.users
            if isinstance(user, ir.Instruction)
        }
        ir.replace_uses({old: each.operands[0] for old, each in stand_ins.items()})
        for each in (*stand_ins.values(), *stand_ins):
            if each.is_placed:
                operands = each.operands
                each.erase()
                erase_unused(operands)
        return [
            *phis,
            *(user for phi in phis for user in phi.users if isinstance(user, ir.Instruction)),
        ]


def erase_unused(values: Iterable[ir.Value]) -> None:
    """Erase the pure instructions among `values` that nothing uses, and then their operands."""
    pending = list(values)
    while pending:
        value = pending.pop()
        if (
            isinstance(value, ir.Instruction)
            and value.is_placed
            and not value.is_used
            and _is_pure(value)
        ):
            pending += value.operands
            value.erase()


def _is_pure(instruction: ir.Instruction) -> bool:
    if call := ir.Call.of(instruction):
        return instruction.kind in _PURE_INTRINSICS and "strictfp" not in call.attributes
    return instruction.opcode in ir.opcodes.PURE or instruction.opcode == "phi"


def _is_large_phi(user: ir.User) -> bool:
    is_phi = isinstance(user, ir.Instruction) and user.opcode == "phi"
    return is_phi and len(user.operands) > _MOST_OPERANDS_OF_A_SMALL_PHI

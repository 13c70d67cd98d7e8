"""Apply peephole rules to a function until none fires."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from kernelpass import ir
from kernelpass.analysis.control_flow import reverse_postorder
from kernelpass.errors import EditError, suggestion

# A rule gets an instruction, and a builder that inserts before it. The rule returns a value or a
# number to replace the instruction, True to erase it, the instruction itself after changing it in
# place, or None if it does not apply.
Rule = Callable[[ir.Builder, ir.Instruction], ir.Value | float | None]
RuleT = TypeVar("RuleT", bound=Callable[..., object])

_PURE_INTRINSICS = ir.opcodes.words(
    "llvm.abs llvm.smin llvm.smax llvm.umin llvm.umax llvm.fabs llvm.sqrt llvm.minnum llvm.maxnum"
    " llvm.copysign llvm.floor llvm.ceil llvm.trunc llvm.round llvm.roundeven llvm.rint"
    " llvm.nearbyint"
)
_MAX_SMALL_PHI_OPERANDS = 64
# Rules that fire more often than the sum of these allowances are taken to be in an endless loop.
_FIRINGS_PER_FUNCTION = 100_000
_FIRINGS_PER_INSTRUCTION = 100


def on(*kinds: str) -> Callable[[RuleT], RuleT]:
    """Return a decorator that limits a rule to these opcodes and intrinsics (`llvm.fshl`)."""
    for kind in kinds:
        if kind not in ir.opcodes.ALL and not str(kind).startswith("llvm."):
            raise EditError(
                f"{kind!r} is not an opcode or intrinsic{suggestion(str(kind), ir.opcodes.ALL)}"
            )

    def mark(rule: RuleT) -> RuleT:
        vars(rule)["kinds"] = kinds
        return rule

    return mark


def rewrite(function: ir.Function, *rules: Rule) -> int:
    """Apply the rules to a function until none fires, and return how often one fired.

    A rule takes a builder and an instruction. It returns the value that replaces the instruction,
    True to erase it, the instruction itself after changing it, or None. Pure instructions that the
    rules leave unused are erased.
    """
    return Rewriter(rules).run(function).total()


def reachable_instructions(function: ir.Function) -> list[ir.Instruction]:
    """Return the reachable instructions, with definitions before their uses except in phis.

    Unreachable code is left out, since an instruction there may use itself.
    """
    blocks = [] if function.is_declaration else reverse_postorder(function)
    return [instruction for block in blocks for instruction in block.instructions]


class Rewriter:
    """A worklist that applies rules to the instructions for which `may_change` is true.

    Changing one operand of a phi costs as much as changing all of them, so large phis are updated
    only when the worklist runs empty. Until then, an instruction that such a phi uses stays in
    place, and a temporary `freeze` of its replacement keeps that replacement from being erased.
    """

    def __init__(
        self, rules: Sequence[Rule], may_change: Callable[[ir.Instruction], bool] = lambda _: True
    ) -> None:
        self._rules = rules
        self._may_change = may_change
        self._rules_by_kind: dict[str, list[Rule]] = {}
        # This maps each replaced instruction that a large phi still uses to its `freeze`.
        self._deferred: dict[ir.Instruction, ir.Instruction] = {}
        self._fired: Counter[Rule] = Counter()

    def run(
        self, function: ir.Function, start: Sequence[ir.Instruction] | None = None
    ) -> Counter[Rule]:
        """Apply the rules until none fires, and return how often each one fired.

        The worklist begins with `start`, or else with all reachable instructions. Only in the
        second case are unreachable blocks avoided and endless rules detected.
        """
        self._fired = Counter()
        if start is None:
            pending = reachable_instructions(function)[::-1]
            reachable = {instruction.block for instruction in pending}
        else:
            pending = list(start)[::-1]
            reachable = None
        firings_left = _FIRINGS_PER_FUNCTION + _FIRINGS_PER_INSTRUCTION * len(pending)
        pending_set = set(pending)
        while pending:
            instruction = pending.pop()
            pending_set.discard(instruction)
            is_live = instruction.is_placed and (
                reachable is None or instruction.block in reachable
            )
            if is_live and instruction not in self._deferred:
                to_revisit = self._apply_rules(instruction)
            else:
                to_revisit = []
            if to_revisit and start is None:
                firings_left -= 1
                if firings_left < 0:
                    raise EditError(f"the rules never stop firing in {function.reference}")
            if not (to_revisit or pending):
                to_revisit = self._update_large_phis()
            pending += (affected for affected in to_revisit if affected not in pending_set)
            pending_set.update(to_revisit)
        return self._fired

    def _rules_for(self, kind: str) -> list[Rule]:
        if kind not in self._rules_by_kind:
            # A rule without `@on` sees every kind.
            self._rules_by_kind[kind] = [
                rule for rule in self._rules if kind in getattr(rule, "kinds", [kind])
            ]
        return self._rules_by_kind[kind]

    def _apply_rules(self, old: ir.Instruction) -> list[ir.Instruction]:
        """Apply the first rule that fires. Return the instructions to revisit, last one first."""
        rules = self._rules_for(old.kind)
        if not (rules and self._may_change(old)):
            return []
        builder = ir.Builder.before(old)
        previous = old.previous
        for rule in rules:
            new = rule(builder, old)
            if new is None or new is False:
                continue
            if not isinstance(new, ir.Value | bool):
                new = ir.constant(old.type, new)
            self._fired[rule] += 1
            # The rule's new instructions lie between `previous` and `old`.
            inserted = []
            cursor = old.previous if old.is_placed else None
            while cursor and cursor is not previous:
                inserted.append(cursor)
                cursor = cursor.previous
            users = [
                user
                for user in old.users
                if isinstance(user, ir.Instruction) and not _is_large_phi(user)
            ]
            if new is old:
                return [*users, old, *inserted]
            self._replace(old, new, inserted)
            # A rule that builds a phi puts its other new instructions in the predecessors.
            if isinstance(new, ir.Instruction) and new.opcode == "phi" and not inserted:
                inserted += (value for value in new.operands if isinstance(value, ir.Instruction))
            return [*users, *inserted]
        return []

    def _replace(
        self, old: ir.Instruction, new: ir.Value | bool, inserted: list[ir.Instruction]
    ) -> None:
        """Replace or erase `old`. `inserted` has the rule's new instructions, in reverse order."""
        name = old.name
        operands = old.operands
        if not isinstance(new, bool) and old.type is not ir.VOID:
            old.replace_uses_with(new, where=lambda user: not _is_large_phi(user))
            if any(map(_is_large_phi, old.users)):
                old.name = ""
                self._deferred[old] = ir.Builder.before(old).freeze(new)
        if old not in self._deferred:
            old.erase()
            erase_unused(operands)
        if name and inserted and new is inserted[0] and inserted[0].is_placed:
            inserted[0].name = name

    def _update_large_phis(self) -> list[ir.Instruction]:
        """Make the deferred replacements, and return the changed phis and their users."""
        deferred = self._deferred
        self._deferred = {}
        phis = {
            user: None for old in deferred for user in old.users if isinstance(user, ir.Instruction)
        }
        ir.replace_uses({old: freeze.operands[0] for old, freeze in deferred.items()})
        for instruction in (*deferred.values(), *deferred):
            if instruction.is_placed:
                operands = instruction.operands
                instruction.erase()
                erase_unused(operands)
        users = [user for phi in phis for user in phi.users if isinstance(user, ir.Instruction)]
        return [*phis, *users]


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
    return is_phi and len(user.operands) > _MAX_SMALL_PHI_OPERANDS

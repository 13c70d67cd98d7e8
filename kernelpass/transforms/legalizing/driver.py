"""The order of the work: variables, then rules, then carriers, and last the shape of the blocks."""

from __future__ import annotations

from collections import Counter
from typing import Any

from kernelpass import ir
from kernelpass.analysis.control_flow import reverse_postorder
from kernelpass.analysis.cycles import count_on_cycles
from kernelpass.transforms.blocks import erase_unreachable_blocks
from kernelpass.transforms.legalizing import (
    atomics,
    booleans,
    copies,
    float_intrinsics,
    hints,
    integer_intrinsics,
    memory,
    vectors,
    wide,
)
from kernelpass.transforms.legalizing.carriers import Carrying, can_carry
from kernelpass.transforms.legalizing.control_flow import (
    hoist_allocas,
    order_blocks,
    part_repeated_edges,
)
from kernelpass.transforms.legalizing.emitting import Context, Emitter
from kernelpass.transforms.legalizing.signatures import (
    add_successor,
    has_odd_signature,
    may_change_signature,
)
from kernelpass.transforms.legalizing.survey import Survey
from kernelpass.transforms.legalizing.types import is_scalable
from kernelpass.transforms.legalizing.variables import legalize_variable
from kernelpass.transforms.rewriting import Rewriter, Rule, on

# Odd vectors come apart first, so the rules after those see few of them.
_FAMILIES = (
    hints,
    vectors,
    booleans,
    memory,
    copies,
    atomics,
    integer_intrinsics,
    float_intrinsics,
    wide,
)
_RULES: list[Any] = [rule for family in _FAMILIES for rule in family.RULES]


def legalize(module: ir.Module) -> Counter[str]:
    """Returns how much of each kind was done, and was left."""
    if (text := ir.respell.without_byte_types(str(module))) is not str(module):
        module.load(text, is_generated=True)
    return _Legalizer(module).run()


class _Legalizer:
    def __init__(self, module: ir.Module) -> None:
        self._module, self._context = module, Context(module)
        self._types = self._context.types
        # That one rule needs an odd vector, which the survey sees for itself.
        ruled = (rule.kinds for rule in _RULES if rule is not vectors.intrinsic)
        kinds = {kind for listed in ruled for kind in listed if kind.startswith("llvm.")}
        self._survey = Survey(self._types, kinds)
        self._rewriter = Rewriter([self._unfold, *map(self._with_emitter, _RULES)])
        self._counts: Counter[str] = Counter()
        self._odd: dict[ir.Function, set[ir.Instruction]] = {}

    def run(self) -> Counter[str]:
        module, counts = self._module, self._counts
        used = [each for each in module.functions if ir.intrinsics.base_name(each) and each.is_used]
        for variable in module.global_variables:
            counts["variables retyped"] += legalize_variable(self._types, variable)
            counts["variables left with odd types"] += not self._types.is_storable(
                variable.value_type
            )
        known = set(module.functions)
        for function in module.functions:
            self._apply_rules(function)
        done = 0
        while done < len(self._context.helpers):  # which may ask for further helpers
            self._apply_rules(list(self._context.helpers.values())[done])
            done += 1
        counts["recursive functions left"] += count_on_cycles(
            {
                caller: set(filter(None, map(ir.function_behind, callees)))
                for caller, callees in self._survey.callees.items()
            }
        )
        self._carry()
        for allocas in self._survey.allocas.values():
            slots = [ir.Alloca(each) for each in allocas if each.is_placed]
            counts["dynamic allocas left"] += sum(not each.is_static for each in slots)
            counts["allocas moved up"] += hoist_allocas(
                [each.instruction for each in slots if each.is_static]
            )
        for function in module.functions:
            if not function.is_declaration:
                counts["edges split"] += part_repeated_edges(function)
                counts["functions with their blocks reordered"] += order_blocks(function)
        added = [
            each for each in module.functions if each not in known and ir.intrinsics.base_name(each)
        ]
        module.erase(each for each in (*used, *added) if not each.is_used)
        return +counts

    def _with_emitter(self, rule: Any) -> Rule:
        @on(*rule.kinds)
        def adapted(builder: ir.Builder, instruction: ir.Instruction) -> ir.Value | bool | None:
            result: ir.Value | bool | None = rule(Emitter(builder, self._context), instruction)
            return result

        return adapted

    def _unfold(self, builder: ir.Builder, instruction: ir.Instruction) -> ir.Value | None:
        if not any(map(self._survey.must_unfold, instruction.operands)):
            return None
        is_callee = ir.Call.of(instruction) and self._survey.must_unfold(instruction.operands[0])
        if is_callee or instruction.opcode == "phi":
            return None
        return instruction if ir.unfold_operands(instruction, self._survey.is_unfit) else None

    def _apply_rules(self, function: ir.Function) -> None:
        suspects = self._survey.suspects_in(function)
        if not suspects:
            return
        reachable = set(reverse_postorder(function))
        if any(each.block not in reachable for each in suspects):
            erase_unreachable_blocks(function)
        suspects = [each for each in suspects if each.is_placed and each.block in reachable]
        if freezes := [each for each in suspects if each.opcode == "freeze"]:
            hints.defuse(Emitter(ir.Builder.before(freezes[0]), self._context), freezes)
            suspects = [
                each for each in self._survey.suspects_in(function) if each.block in reachable
            ]
        for phi in [each for each in suspects if each.opcode == "phi"]:
            suspects += ir.unfold_operands(phi, self._survey.is_unfit)
        if fired := self._rewriter.run(function, suspects).total():
            self._counts["instructions expanded"] += fired
            suspects = self._survey.suspects_in(function)
        if odd := set(filter(self._survey.is_odd, suspects)):
            self._odd[function] = odd

    def _carry(self) -> None:
        types, odd = self._types, self._odd
        changing = [each for each in self._module.functions if has_odd_signature(types, each)]
        changing = [each for each in changing if each.is_used or not ir.intrinsics.base_name(each)]
        stuck = self._stuck(changing)
        self._counts["functions left with odd types"] += len(stuck)
        successors = {each: add_successor(types, each) for each in changing if each not in stuck}
        for function in dict.fromkeys([*odd, *successors]):
            home = successors.get(function, function)
            if function not in stuck and not home.is_declaration:
                pairs = zip(function.arguments, home.arguments, strict=True)
                arguments: dict[ir.Value, ir.Value] = {
                    old: new for old, new in pairs if old.type != new.type
                }
                self._counts["instructions retyped"] += len(odd.get(function, ()))
                Carrying(self._context, successors).run(home, odd.get(function, set()), arguments)
        ir.replace_uses({old: ir.pointer_cast(new, old.type) for old, new in successors.items()})
        self._module.erase(successors)

    def _stuck(self, changing: list[ir.Function]) -> set[ir.Function]:
        """The functions that keep their odd types, since they meet one that cannot go."""
        pending = [each for each in changing if not may_change_signature(self._types, each)]
        tied: dict[ir.Function, list[ir.Function]] = {}
        for function in dict.fromkeys([*self._odd, *changing]):
            if not function.is_declaration:
                erase_unreachable_blocks(function)
                if len(reverse_postorder(function)) < len(function.blocks):
                    pending.append(function)
        for function, instructions in self._odd.items():
            instructions -= {each for each in instructions if not each.is_placed}
            for instruction in instructions:
                call = ir.Call.of(instruction)
                callee = call and call.called_function
                if not self._can_carry(instruction):
                    pending.append(function)
                if callee:
                    tied.setdefault(callee, []).append(function)
                    tied.setdefault(function, []).append(callee)
        stuck: set[ir.Function] = set()
        while pending:
            if (function := pending.pop()) not in stuck:
                stuck.add(function)
                pending += tied.get(function, ())
        return stuck

    def _can_carry(self, instruction: ir.Instruction) -> bool:
        call, types = ir.Call.of(instruction), self._types
        operands = instruction.operands[1:] if call else instruction.operands
        named = (each for each in ir.definitions_in(operands) if isinstance(each, ir.GlobalValue))
        if any(is_scalable(each.type) for each in (instruction, *operands)) or not all(
            types.is_legal(each.type) for each in named
        ):
            return False
        if any(
            isinstance(each, ir.ConstantExpression)
            and each.opcode != "splat"
            and not types.is_legal(each.type)
            for each in operands
        ):
            return False
        if call is None:
            return can_carry(instruction)
        callee = call.called_function
        if (
            not callee
            or call.bundles
            or instruction.opcode == "callbr"
            or not has_odd_signature(types, callee)
        ):
            return False
        return all(types.is_legal(each.type) for each in call.arguments[len(callee.arguments) :])

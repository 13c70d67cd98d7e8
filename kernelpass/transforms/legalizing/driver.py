"""Legalize a module for SPIR-V, in four steps.

1. Give each global variable a type that memory can hold.
2. Expand the operations that SPIR-V lacks, by peephole rules. The rules may use illegal types.
3. Replace each remaining value of an illegal type with a value of its legalized type.
4. Put allocas, edges and blocks into the form that SPIR-V requires.
"""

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
    float_intrinsics,
    freeze,
    hints,
    integer_intrinsics,
    memory,
    memory_intrinsics,
    narrow_atomics,
    vectors,
    wide_integers,
)
from kernelpass.transforms.legalizing.control_flow import (
    hoist_allocas,
    order_blocks,
    split_duplicate_edges,
)
from kernelpass.transforms.legalizing.emitting import Context, Emitter
from kernelpass.transforms.legalizing.functions import legalize_function_types
from kernelpass.transforms.legalizing.scanner import Scanner
from kernelpass.transforms.legalizing.types import MAX_LANES
from kernelpass.transforms.legalizing.variables import legalize_variable
from kernelpass.transforms.rewriting import Rewriter, Rule, on

# Illegal vectors are scalarized early, so that the later rules see few of them.
_RULES: list[Any] = [
    *hints.RULES,
    *freeze.RULES,
    *vectors.RULES,
    *booleans.RULES,
    *memory.RULES,
    *memory_intrinsics.RULES,
    *narrow_atomics.RULES,
    *atomics.RULES,
    *integer_intrinsics.RULES,
    *float_intrinsics.RULES,
    *wide_integers.RULES,
]


def legalize(module: ir.Module, max_lanes: int = MAX_LANES) -> Counter[str]:
    """Legalize the module. Return statistics of what was changed and of what had to stay."""
    text = str(module)
    respelled = ir.respell.without_byte_types(text)
    if respelled is not text:
        module.load(respelled, is_generated=True)
    return _Legalizer(module, max_lanes).run()


def _intrinsics_with_rules() -> set[str]:
    """Return the intrinsics whose calls may need a rule even if all of their types are legal."""
    kinds: set[str] = set()
    for rule in _RULES:
        if rule is not vectors.scalarize_intrinsic:
            kinds.update(rule.kinds)
    return {kind for kind in kinds if kind.startswith("llvm.")}


class _Legalizer:
    """One run of the four steps over a module."""

    def __init__(self, module: ir.Module, max_lanes: int) -> None:
        self._module = module
        self._context = Context(module, max_lanes)
        self._types = self._context.types
        self._scanner = Scanner(self._types, _intrinsics_with_rules())
        self._rewriter = Rewriter([self._expand_expressions, *map(self._with_emitter, _RULES)])
        self._counts: Counter[str] = Counter()
        # These instructions still have a value of an illegal type after the rules have run.
        self._illegal_instructions: dict[ir.Function, set[ir.Instruction]] = {}

    def run(self) -> Counter[str]:
        module = self._module
        used_intrinsics = [
            function
            for function in module.functions
            if ir.intrinsics.base_name(function) and function.is_used
        ]
        self._legalize_variables()
        original_functions = set(module.functions)
        self._apply_rules_to_module()
        self._count_recursive_functions()
        self._counts.update(legalize_function_types(self._context, self._illegal_instructions))
        self._hoist_allocas()
        self._make_room_for_words()
        self._legalize_control_flow()
        added_intrinsics = [
            function
            for function in module.functions
            if function not in original_functions and ir.intrinsics.base_name(function)
        ]
        # A declaration that the input did not use stays, so that the text changes no further.
        intrinsics = used_intrinsics + added_intrinsics
        module.erase(intrinsic for intrinsic in intrinsics if not intrinsic.is_used)
        return +self._counts  # The unary plus drops the counts that are zero.

    def _legalize_variables(self) -> None:
        retyped = still_illegal = 0
        for variable in self._module.global_variables:
            if legalize_variable(self._types, variable):
                retyped += 1
            if not self._types.is_storable(variable.value_type):
                still_illegal += 1
        self._counts["variables retyped"] = retyped
        self._counts["variables left with illegal types"] = still_illegal

    def _apply_rules_to_module(self) -> None:
        for function in self._module.functions:
            self._apply_rules(function)
        # The rules add helper functions, and legalizing a helper may add further ones.
        helpers = self._context.helpers
        index = 0
        while index < len(helpers):
            self._apply_rules(list(helpers.values())[index])
            index += 1

    def _apply_rules(self, function: ir.Function) -> None:
        """Run the rules on a function, and record the instructions that keep illegal types."""
        scanner = self._scanner
        candidates = scanner.candidates_in(function)
        if not candidates:
            return
        reachable_blocks = set(reverse_postorder(function))
        if any(candidate.block not in reachable_blocks for candidate in candidates):
            erase_unreachable_blocks(function)
        candidates = [
            candidate
            for candidate in candidates
            if candidate.is_placed and candidate.block in reachable_blocks
        ]
        freezes = [candidate for candidate in candidates if candidate.opcode == "freeze"]
        if freezes:
            emit = Emitter(ir.Builder.before(freezes[0]), self._context)
            freeze.remove_poison_sources(emit, freezes)
            candidates = [
                candidate
                for candidate in scanner.candidates_in(function)
                if candidate.block in reachable_blocks
            ]
        # The operands of a phi are expanded in other blocks, where the rewriter would not see them.
        phis = [candidate for candidate in candidates if candidate.opcode == "phi"]
        for phi in phis:
            candidates += ir.unfold_operands(phi, scanner.is_illegal_expression)
        rewrite_count = self._rewriter.run(function, candidates).total()
        if rewrite_count:
            self._counts["instructions expanded"] += rewrite_count
            candidates = scanner.candidates_in(function)
        if illegal := set(filter(scanner.has_illegal_type, candidates)):
            self._illegal_instructions[function] = illegal

    def _with_emitter(self, rule: Any) -> Rule:
        """Adapt a rule that takes an `Emitter` to the rewriter, which passes a plain builder."""

        @on(*rule.kinds)
        def adapted(builder: ir.Builder, instruction: ir.Instruction) -> ir.Value | bool | None:
            result: ir.Value | bool | None = rule(Emitter(builder, self._context), instruction)
            return result

        return adapted

    def _expand_expressions(
        self, builder: ir.Builder, instruction: ir.Instruction
    ) -> ir.Value | None:
        """Turn the illegal constant expressions among the operands into instructions."""
        scanner = self._scanner
        if not any(map(scanner.contains_illegal_expression, instruction.operands)):
            return None
        # Expanding a callee would make the call indirect.
        if ir.Call.of(instruction) and scanner.contains_illegal_expression(instruction.operands[0]):
            return None
        if instruction.opcode == "phi":
            return None
        expanded = ir.unfold_operands(instruction, scanner.is_illegal_expression)
        return instruction if expanded else None

    def _count_recursive_functions(self) -> None:
        call_graph = {
            caller: {function for function in map(ir.function_behind, callees) if function}
            for caller, callees in self._scanner.callees.items()
        }
        self._counts["recursive functions left"] = count_on_cycles(call_graph)

    def _hoist_allocas(self) -> None:
        for scanned in self._scanner.allocas.values():
            allocas = [alloca for alloca in scanned if alloca.is_placed]
            static = [alloca for alloca in allocas if ir.Alloca(alloca).is_static]
            self._counts["dynamic allocas left"] += len(allocas) - len(static)
            self._counts["allocas moved up"] += hoist_allocas(static)

    def _make_room_for_words(self) -> None:
        if spaces := self._context.widened_spaces:
            narrow_atomics.align_variables(self._module, spaces)
            for scanned in self._scanner.allocas.values():
                narrow_atomics.pad_allocas(
                    [alloca for alloca in scanned if alloca.is_placed], spaces
                )

    def _legalize_control_flow(self) -> None:
        for function in self._module.functions:
            if function.is_declaration:
                continue
            self._counts["edges split"] += split_duplicate_edges(function)
            if order_blocks(function):
                self._counts["functions with their blocks reordered"] += 1

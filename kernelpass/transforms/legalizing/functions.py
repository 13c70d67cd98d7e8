"""Decide which functions can be freed of their illegal types, and legalize those.

A function is legalized whole or not at all. If a call passes an illegal type, then the caller and
the callee must both be legalized, or neither.
"""

from __future__ import annotations

from collections import Counter, defaultdict

from kernelpass import ir
from kernelpass.analysis.control_flow import reverse_postorder
from kernelpass.analysis.reachability import reachable
from kernelpass.transforms.blocks import erase_unreachable_blocks
from kernelpass.transforms.legalizing.emitting import Context
from kernelpass.transforms.legalizing.signatures import (
    can_change_signature,
    create_replacement,
    has_illegal_signature,
)
from kernelpass.transforms.legalizing.type_legalizer import TypeLegalizer, can_legalize
from kernelpass.transforms.legalizing.types import Types


def legalize_function_types(
    context: Context, illegal_instructions: dict[ir.Function, set[ir.Instruction]]
) -> Counter[str]:
    """Legalize the illegal signatures and the given instructions, and return statistics."""
    module = context.module
    types = context.types
    illegal_signatures = [
        function
        for function in module.functions
        if has_illegal_signature(types, function)
        and (function.is_used or not ir.intrinsics.base_name(function))
    ]
    functions = list(dict.fromkeys([*illegal_instructions, *illegal_signatures]))

    unsupported = [
        function for function in illegal_signatures if not can_change_signature(types, function)
    ]
    # The type legalizer visits only reachable blocks, so no other block may remain.
    for function in functions:
        if not function.is_declaration:
            erase_unreachable_blocks(function)
            if len(reverse_postorder(function)) < len(function.blocks):
                unsupported.append(function)
    for instructions in illegal_instructions.values():
        instructions -= {instruction for instruction in instructions if not instruction.is_placed}
    skipped = _functions_to_skip(types, unsupported, illegal_instructions)

    counts = Counter({"functions left with illegal types": len(skipped)})
    replacements = {
        function: create_replacement(types, function)
        for function in illegal_signatures
        if function not in skipped
    }
    for function in functions:
        replacement = replacements.get(function, function)
        if function in skipped or replacement.is_declaration:
            continue
        argument_pairs = zip(function.arguments, replacement.arguments, strict=True)
        new_arguments: dict[ir.Value, ir.Value] = {
            old: new for old, new in argument_pairs if old.type != new.type
        }
        instructions = illegal_instructions.get(function, set())
        counts["instructions retyped"] += len(instructions)
        TypeLegalizer(context, replacements).run(replacement, instructions, new_arguments)
    ir.replace_uses({old: ir.pointer_cast(new, old.type) for old, new in replacements.items()})
    module.erase(replacements)
    return counts


def _functions_to_skip(
    types: Types,
    unsupported: list[ir.Function],
    illegal_instructions: dict[ir.Function, set[ir.Instruction]],
) -> set[ir.Function]:
    """Return the functions that must keep their illegal types.

    These are the `unsupported` ones, the ones with an instruction that cannot be legalized, and
    all that are connected to either by calls that pass an illegal type.
    """
    roots = list(unsupported)
    neighbours: dict[ir.Function, list[ir.Function]] = defaultdict(list)
    for function, instructions in illegal_instructions.items():
        for instruction in instructions:
            if not can_legalize(types, instruction):
                roots.append(function)
            call = ir.Call.of(instruction)
            if call and (callee := call.called_function):
                neighbours[callee].append(function)
                neighbours[function].append(callee)
    return set(reachable(roots, lambda function: neighbours[function]))

"""Remove pure instructions that repeat a dominating one."""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache

from kernelpass import ir
from kernelpass.analysis.dominance import dominator_tree

_MERGEABLE = ir.opcodes.PURE | {"freeze", "call"}
_COMMUTATIVE = ("add", "mul", "and", "or", "xor", "fadd", "fmul")
_SYMMETRIC_PREDICATES = ("eq", "ne", "oeq", "one", "ueq", "une", "ord", "uno")
_UNMERGEABLE_CALLS = ("convergent", "nomerge", "returns_twice", "strictfp")
# This metadata can make a result poison, undefined or less exact.
_VALUE_METADATA = (
    "range",
    "nonnull",
    "align",
    "noundef",
    "nofpclass",
    "fpmath",
    "dereferenceable",
    "dereferenceable_or_null",
)


def eliminate_common_subexpressions(function: ir.Function) -> int:
    """Replace each pure instruction that repeats a dominating one, and return how many did."""
    tree = dominator_tree(function)
    # A coroutine may resume in another thread, where `pthread_self()` has another value.
    may_merge_calls = not function.attributes.only("presplitcoroutine", "coroutine.presplit")
    purity_cache: dict[Hashable, bool] = {}
    available: dict[Hashable, ir.Instruction] = {}
    duplicates: dict[ir.Instruction, ir.Instruction] = {}
    # This stack walks the dominator tree. Below the children of a block lie the keys that the block
    # added, which stop being available once those children are done.
    pending: list[ir.Block | list[Hashable]] = [function.entry]
    while pending:
        block = pending.pop()
        if isinstance(block, list):
            for key in block:
                del available[key]
            continue
        added: list[Hashable] = []
        # This loop sees every instruction, so the key is computed in line.
        for instruction in block.instructions:
            opcode = instruction.opcode
            if opcode not in _MERGEABLE:
                continue
            operation = instruction.operation
            operands = instruction.operands
            if opcode == "call":
                call_key = (operation, operands[0])
                if call_key not in purity_cache:
                    purity_cache[call_key] = may_merge_calls and _is_pure(ir.Call(instruction))
                if not purity_cache[call_key] or ir.Call(instruction).tail_marker == "musttail":
                    continue
            # Uses are replaced only at the end, so a duplicate operand is mapped to its original.
            originals = map(duplicates.get, operands, operands) if duplicates else operands  # type: ignore[arg-type]
            commutes = opcode in _COMMUTATIVE or instruction.predicate in _SYMMETRIC_PREDICATES
            key = (operation, frozenset(originals)) if commutes else (operation, *originals)
            original = available.setdefault(key, instruction)
            if original is instruction:
                added.append(key)
            else:
                _intersect_flags_and_metadata(original, instruction)
                duplicates[instruction] = original
        pending += (added, *tree[block])
    ir.replace_uses(duplicates)
    for duplicate in duplicates:
        duplicate.erase()
    return len(duplicates)


def _is_pure(call: ir.Call) -> bool:
    """Return whether two such calls with the same arguments may be merged."""
    if call.instruction.type in (ir.VOID, ir.TOKEN) or isinstance(call.callee, ir.InlineAsm):
        return False
    callee = call.called_function
    attribute_sets = [call.attributes, callee.attributes] if callee else [call.attributes]
    return (
        any(map(_touches_no_memory, attribute_sets))
        and not any(map(call.has_attribute, _UNMERGEABLE_CALLS))
        and not any("byval" in attributes for attributes in call.argument_attributes)
        and "noalias" not in call.return_attributes
        and not (callee and "noalias" in callee.return_attributes)
        and not call.bundles
    )


@lru_cache
def _touches_no_memory(attributes: ir.Attributes) -> bool:
    return set(attributes.memory_effects().values()) == {"none"}


def _intersect_flags_and_metadata(original: ir.Instruction, duplicate: ir.Instruction) -> None:
    """Weaken `original`, which now stands for both, so that it is poison only where both were."""
    if original.flags != duplicate.flags:
        original_flags = _expand_fast(original.flags)
        duplicate_flags = _expand_fast(duplicate.flags)
        common = tuple(flag for flag in original_flags if flag in duplicate_flags)
        if common != original_flags:
            original.flags = common
    for kind in [kind for kind in original.metadata if kind in _VALUE_METADATA]:
        if original.metadata[kind] is not duplicate.metadata.get(kind):
            del original.metadata[kind]


def _expand_fast(flags: tuple[str, ...]) -> tuple[str, ...]:
    """Replace `fast` with the fast-math flags that it implies."""
    if "fast" not in flags:
        return flags
    others = (flag for flag in flags if flag not in ir.opcodes.FAST_MATH_FLAGS)
    return (*sorted(ir.opcodes.FAST_MATH_FLAGS - {"fast"}), *others)

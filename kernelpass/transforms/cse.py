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
# Metadata that makes a result poison, or less exact.
_CLAIMS = (
    *("range", "nonnull", "align", "noundef", "nofpclass", "fpmath", "dereferenceable"),
    "dereferenceable_or_null",
)


def eliminate_common_subexpressions(function: ir.Function) -> int:
    """Returns how many instructions went."""
    tree = dominator_tree(function)
    # A coroutine may go on in another thread, where `pthread_self()` has another value.
    takes_calls = not function.attributes.only("presplitcoroutine", "coroutine.presplit")
    calls: dict[Hashable, bool] = {}  # whether each kind of call is pure
    available: dict[Hashable, ir.Instruction] = {}
    repeats: dict[ir.Instruction, ir.Instruction] = {}
    pending: list[ir.Block | list[Hashable]] = [function.entry]
    while pending:
        block = pending.pop()
        if isinstance(block, list):  # all that a block dominates is done
            for key in block:
                del available[key]
            continue
        added: list[Hashable] = []
        for instruction in block.instructions:
            opcode = instruction.opcode
            if opcode not in _MERGEABLE:
                continue
            operation, operands = instruction.operation, instruction.operands
            if opcode == "call":
                kind = (operation, operands[0])
                if kind not in calls:
                    calls[kind] = takes_calls and _is_pure(ir.Call(instruction))
                if not calls[kind] or ir.Call(instruction).tail_marker == "musttail":
                    continue
            replaced = map(repeats.get, operands, operands) if repeats else operands  # type: ignore[arg-type]
            commutes = opcode in _COMMUTATIVE or instruction.predicate in _SYMMETRIC_PREDICATES
            key = (operation, frozenset(replaced)) if commutes else (operation, *replaced)
            first = available.setdefault(key, instruction)
            if first is instruction:
                added.append(key)
            else:
                _keep_common_claims(first, instruction)
                repeats[instruction] = first
        pending += (added, *tree[block])
    ir.replace_uses(repeats)
    for repeat in repeats:
        repeat.erase()
    return len(repeats)


def _is_pure(call: ir.Call) -> bool:
    if call.instruction.type in (ir.VOID, ir.TOKEN) or isinstance(call.callee, ir.InlineAsm):
        return False
    callee = call.called_function
    described_by = [call.attributes, *([callee.attributes] if callee else ())]
    return (
        any(map(_touches_no_memory, described_by))
        and not any(map(call.has_attribute, _UNMERGEABLE_CALLS))
        and not any("byval" in each for each in call.argument_attributes)
        and "noalias" not in call.return_attributes
        and not (callee and "noalias" in callee.return_attributes)
        and not call.bundles
    )


@lru_cache
def _touches_no_memory(attributes: ir.Attributes) -> bool:
    return set(attributes.memory_effects().values()) == {"none"}


def _keep_common_claims(first: ir.Instruction, repeat: ir.Instruction) -> None:
    """`first` now stands for both, so it may be poison only where both were."""
    if first.flags != repeat.flags:
        allowed = _spelled_out(repeat.flags)
        common = tuple(flag for flag in _spelled_out(first.flags) if flag in allowed)
        if common != _spelled_out(first.flags):
            first.flags = common
    for kind in [kind for kind in first.metadata if kind in _CLAIMS]:
        if first.metadata[kind] is not repeat.metadata.get(kind):
            del first.metadata[kind]


def _spelled_out(flags: tuple[str, ...]) -> tuple[str, ...]:
    if "fast" not in flags:
        return flags
    others = (flag for flag in flags if flag not in ir.opcodes.FAST_MATH_FLAGS)
    return (*sorted(ir.opcodes.FAST_MATH_FLAGS - {"fast"}), *others)

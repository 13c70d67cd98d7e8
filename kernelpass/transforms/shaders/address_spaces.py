"""Infer the address space of generic pointers, as LLVM's `infer-address-spaces` does.

A generic pointer whose every source is cast from one named space is computed again in that space.
Its accesses, its comparisons and the casts back to that space then use the new pointer.
"""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir
from kernelpass.analysis.addresses import DERIVING_OPCODES, memory_access
from kernelpass.analysis.opencl.address_spaces import GENERIC_SPACE
from kernelpass.analysis.reachability import reachable
from kernelpass.transforms.rewriting import reachable_instructions
from kernelpass.transforms.shaders.alias_sets import space_of


def infer_address_spaces(function: ir.Function) -> int:
    """Return how many instructions now use a pointer to a named space."""
    instructions = reachable_instructions(function)
    if not any(map(_has_generic_operand, instructions)):
        return 0
    for instruction in instructions:
        if _has_generic_operand(instruction):
            ir.unfold_operands(instruction, _is_generic)
    instructions = reachable_instructions(function)
    spaces = _inferred_spaces(list(filter(_is_generic, instructions)))
    uses = {user: space for user in instructions if (space := _space_for(user, spaces)) is not None}

    roots = [pointer for user in uses for pointer in _pointers_to_replace(user)]
    needed = reachable(roots, _sources)
    named = _recompute([pointer for pointer in spaces if pointer in needed], spaces)
    casts: dict[ir.Definition, ir.Value] = {}
    for user, space in uses.items():
        if result := _rewrite_use(user, space, named):
            casts[user] = result
    _replace(casts)
    _erase_unused(list(spaces))
    return len(uses)


def _is_generic(value: ir.Value) -> bool:
    return space_of(value) == GENERIC_SPACE


def _has_generic_operand(instruction: ir.Instruction) -> bool:
    return any(map(_is_generic, instruction.operands))


def _sources(pointer: ir.Value) -> list[ir.Value]:
    """Return the generic pointers that a pointer derives from. A literal fits any space."""
    if not isinstance(pointer, ir.Instruction) or pointer.opcode not in DERIVING_OPCODES:
        return []
    operands = filter(_is_generic, pointer.operands)
    return [operand for operand in operands if not isinstance(operand, ir.Literal)]


def _inferred_spaces(pointers: Sequence[ir.Instruction]) -> dict[ir.Value, int]:
    """Map the generic pointers that have one named space to that space, in their given order."""
    derived: dict[ir.Value, list[ir.Value]] = {pointer: [] for pointer in pointers}
    origins: dict[int, list[ir.Value]] = {GENERIC_SPACE: []}
    for pointer in pointers:
        if pointer.opcode == "addrspacecast":
            origins.setdefault(space_of(pointer.operands[0]) or 0, []).append(pointer)
        elif pointer.opcode not in DERIVING_OPCODES:
            origins[GENERIC_SPACE].append(pointer)
        for source in _sources(pointer):
            # An argument, or a value from an unreachable block, may point anywhere.
            if source in derived:
                derived[source].append(pointer)
            else:
                origins[GENERIC_SPACE].append(pointer)
    spaces: dict[ir.Value, int] = {}
    for space, roots in origins.items():
        for reached in reachable(roots, derived.__getitem__):
            spaces[reached] = GENERIC_SPACE if reached in spaces else space
    # A pointer that derives from literals alone has no space, so nothing is computed from it.
    unplaced: list[ir.Value] = [pointer for pointer in pointers if pointer not in spaces]
    spaces.update(dict.fromkeys(reachable(unplaced, derived.__getitem__), GENERIC_SPACE))
    return {pointer: spaces[pointer] for pointer in pointers if spaces[pointer] != GENERIC_SPACE}


def _pointers_to_replace(user: ir.Instruction) -> list[ir.Value]:
    if access := memory_access(user):
        return [access[0]]
    if user.opcode == "addrspacecast" or (user.opcode == "icmp" and user.predicate in ("eq", "ne")):
        return [operand for operand in user.operands if not isinstance(operand, ir.Literal)]
    return []


def _space_for(user: ir.Instruction, spaces: dict[ir.Value, int]) -> int | None:
    """Return the named space in which an instruction can use its pointers, if there is one."""
    candidates = {spaces.get(pointer) for pointer in _pointers_to_replace(user)}
    space = candidates.pop() if len(candidates) == 1 else None
    if user.opcode == "addrspacecast" and space != space_of(user):
        return None
    return space


def _in_space(type_: ir.Type, space: int) -> ir.Type:
    assert isinstance(type_, ir.PointerType)
    return ir.PointerType(type_.pointee, space)


def _counterpart(pointer: ir.Value, space: int, named: dict[ir.Value, ir.Value]) -> ir.Value:
    if not isinstance(pointer, ir.Literal):
        return named[pointer]
    type_ = _in_space(pointer.type, space)
    # The null pointer of a named space need not have the bits of the generic one.
    return ir.pointer_cast(pointer, type_) if pointer.is_zero else pointer.with_type(type_)


def _recompute(pointers: list[ir.Value], spaces: dict[ir.Value, int]) -> dict[ir.Value, ir.Value]:
    """Map each of the generic pointers to a new one in its named space."""
    named: dict[ir.Value, ir.Value] = {}
    phis = []
    for pointer in pointers:
        assert isinstance(pointer, ir.Instruction)
        builder, space, operands = ir.Builder.before(pointer), spaces[pointer], pointer.operands
        type_ = _in_space(pointer.type, space)
        if gep := ir.GetElementPtr.of(pointer):
            new_gep = builder.gep(gep.source_type, named[gep.pointer], gep.indices)
            new_gep.flags = pointer.flags
            named[pointer] = new_gep
        elif pointer.opcode == "phi":
            named[pointer] = new_phi = builder.phi(type_)
            phis.append((pointer, new_phi))
        elif pointer.opcode == "select":
            if_true, if_false = (_counterpart(choice, space, named) for choice in operands[1:])
            named[pointer] = builder.select(operands[0], if_true, if_false)
        else:
            named[pointer] = builder.pointer_cast(named.get(operands[0], operands[0]), type_)
    for old_phi, new_phi in phis:
        ir.Phi(new_phi).incoming = [
            (_counterpart(value, spaces[old_phi], named), block)
            for value, block in ir.Phi(old_phi).incoming
        ]
    return named


def _rewrite_use(
    user: ir.Instruction, space: int, named: dict[ir.Value, ir.Value]
) -> ir.Value | None:
    """Point an access at the named space. For any other user, return its replacement."""
    if access := memory_access(user):
        ir.set_access_pointer(user, named[access[0]])
        return None
    builder = ir.Builder.before(user)
    pointers = [_counterpart(operand, space, named) for operand in user.operands]
    if user.opcode == "icmp":
        return builder.icmp(user.predicate, pointers[0], pointers[1])
    return builder.pointer_cast(pointers[0], user.type)


def _replace(replacements: dict[ir.Definition, ir.Value]) -> None:
    """Replace instructions that come in order. A replacement may be an earlier one of them."""
    for old, new in replacements.items():
        if isinstance(new, ir.Instruction):
            replacements[old] = replacements.get(new, new)
    ir.replace_uses(replacements)
    for old in replacements:
        assert isinstance(old, ir.Instruction)
        old.erase()


def _erase_unused(pointers: list[ir.Value]) -> None:
    """Erase the generic pointers that only others of them use."""
    candidates = {pointer: None for pointer in pointers if isinstance(pointer, ir.Instruction)}
    used: list[ir.Value] = [
        pointer for pointer in candidates if any(user not in candidates for user in pointer.users)
    ]
    live = reachable(used, _sources)
    for pointer in reversed(candidates):
        if pointer not in live:
            pointer.replace_uses_with(ir.poison(pointer.type))
            pointer.erase()

"""Move the constants that are only read to constant memory, with the pointers into them."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from kernelpass import ir
from kernelpass.analysis.addresses import DERIVING_OPCODES
from kernelpass.analysis.opencl.address_spaces import CONSTANT_SPACE, PRIVATE_SPACE
from kernelpass.analysis.reachability import reachable
from kernelpass.transforms.blocks import erase_unreachable_blocks
from kernelpass.transforms.rewriting import reachable_instructions

_COPYING = ("llvm.memcpy", "llvm.memmove")


def move_to_constant_memory(constants: Sequence[ir.GlobalVariable]) -> set[ir.GlobalVariable]:
    """Move those of the constants that can move, and return them. They are erased by then."""
    functions = _unfold_uses(constants)
    for function in functions:
        erase_unreachable_blocks(function)
    pointers = _movable_pointers(constants)
    moved = [constant for constant in constants if constant in pointers]
    copies = {constant: copy_in_constant_memory(constant) for constant in moved}
    new_pointers: dict[ir.Value, ir.Value] = dict(copies.items())
    for function in functions:
        _rewrite_function(function, pointers, new_pointers)
    for constant, copy in copies.items():
        name = constant.name
        copy.linkage = constant.linkage
        constant.erase()
        if name:
            copy.name = name
    return set(moved)


def copy_in_constant_memory(constant: ir.GlobalVariable) -> ir.GlobalVariable:
    module = constant.module
    return module.add_global_variable(
        module.fresh_name(f"{constant.name}.constant"),
        constant.operands[0],
        linkage="internal",
        constant=True,
        address_space=CONSTANT_SPACE,
        align=constant.align,
    )


def _unfold_uses(constants: Sequence[ir.GlobalVariable]) -> list[ir.Function]:
    """Make instructions use the constants directly, and return the functions of those."""
    functions: dict[ir.Function, None] = {}
    for constant in constants:
        for user in constant.users:
            if isinstance(user, ir.Instruction):
                ir.unfold_uses(user, {constant: constant})
                functions[user.function] = None
    return list(functions)


def _is_private_pointer(value: object) -> bool:
    type_ = value.type if isinstance(value, ir.Value) else None
    return isinstance(type_, ir.PointerType) and type_.address_space == PRIVATE_SPACE


def _is_derived(value: object) -> bool:
    is_deriving = isinstance(value, ir.Instruction) and value.opcode in DERIVING_OPCODES
    return is_deriving and _is_private_pointer(value)


def _neighbours(node: ir.Value) -> list[ir.Value]:
    """Return the pointers and the comparisons that must have the same address space as `node`."""
    found: list[ir.Value] = []
    if isinstance(node, ir.Instruction) and (_is_derived(node) or node.opcode == "icmp"):
        pointers = filter(_is_private_pointer, node.operands)
        found += [pointer for pointer in pointers if not isinstance(pointer, ir.Literal)]
    if isinstance(node, ir.Definition) and _is_private_pointer(node):
        for user in node.users:
            if isinstance(user, ir.Instruction) and (_is_derived(user) or user.opcode == "icmp"):
                found.append(user)
    return found


def _movable_pointers(constants: Sequence[ir.GlobalVariable]) -> set[ir.Value]:
    """Return the constants that can move, with the pointers into them and their comparisons."""
    candidates = set(constants)
    roots: list[ir.Value] = list(constants)
    nodes = reachable(roots, _neighbours)
    obstacles = [node for node in nodes if not _can_move(node, candidates)]
    return set(nodes).difference(reachable(obstacles, _neighbours))


def _can_move(node: ir.Value, constants: Collection[ir.GlobalVariable]) -> bool:
    if isinstance(node, ir.Instruction) and node.opcode == "icmp":
        return True
    if isinstance(node, ir.GlobalVariable):
        if node not in constants or any(map(_is_private_pointer, node.references)):
            return False
    elif not _is_derived(node):
        return False
    assert isinstance(node, ir.Definition)
    return all(_can_follow(user, node) for user in node.users)


def _can_follow(user: ir.User, pointer: ir.Value) -> bool:
    """Return whether a user could take the pointer in constant memory."""
    if not isinstance(user, ir.Instruction):
        return False
    if user.kind in _COPYING:
        return user.inputs[0] is not pointer and ir.integer_value(user.inputs[3]) == 0
    if user.opcode == "load":
        return "atomic" not in user.flags
    return _is_derived(user) or user.opcode == "icmp"


def _rewrite_function(
    function: ir.Function, pointers: set[ir.Value], new_pointers: dict[ir.Value, ir.Value]
) -> None:
    def counterpart(pointer: ir.Value) -> ir.Value:
        if isinstance(pointer, ir.Literal):
            return pointer.with_type(_in_constant_memory(pointer.type))
        return new_pointers[pointer]

    derived = []
    for instruction in reachable_instructions(function):
        operands = instruction.operands
        if instruction not in pointers and not any(operand in pointers for operand in operands):
            continue
        if instruction.is_debug:
            continue
        builder = ir.Builder.before(instruction)
        if instruction.opcode == "load":
            ir.set_access_pointer(instruction, counterpart(operands[0]))
        elif instruction.opcode == "icmp":
            left, right = map(counterpart, operands)
            instruction.replace_with(builder.icmp(instruction.predicate, left, right))
        elif instruction.kind in _COPYING:
            # Constant memory cannot overlap the target, so a `memmove` is a `memcpy` too.
            target, source, size, _ = instruction.inputs
            copy = ir.intrinsics.memcpy(builder, target, counterpart(source), size)
            ir.Call(copy).argument_attributes = ir.Call(instruction).argument_attributes
            instruction.erase()
        else:
            type_ = _in_constant_memory(instruction.type)
            new: ir.Value
            if gep := ir.GetElementPtr.of(instruction):
                new = builder.gep(gep.source_type, counterpart(gep.pointer), gep.indices)
                new.flags = instruction.flags
            elif instruction.opcode == "phi":
                new = builder.phi(type_)
            elif instruction.opcode == "select":
                new = builder.select(
                    operands[0], counterpart(operands[1]), counterpart(operands[2])
                )
            else:
                new = builder.pointer_cast(counterpart(operands[0]), type_)
            new_pointers[instruction] = new
            derived.append(instruction)
    for instruction in derived:
        if (phi := ir.Phi.of(instruction)) and (new_phi := ir.Phi.of(new_pointers[instruction])):
            new_phi.incoming = [(counterpart(value), block) for value, block in phi.incoming]
    ir.replace_uses({instruction: ir.poison(instruction.type) for instruction in derived})
    for instruction in derived:
        instruction.erase()


def _in_constant_memory(type_: ir.Type) -> ir.Type:
    assert isinstance(type_, ir.PointerType)
    return ir.PointerType(type_.pointee, CONSTANT_SPACE)

"""Lower the generic pointers whose address space is not known, by a tag in their upper bits.

A generic pointer is a device address, or else the tagged address of private or local memory. No
device has addresses with those tags, since they are not canonical. An access branches on the tag.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.addresses import memory_access
from kernelpass.analysis.opencl.address_spaces import (
    GENERIC_SPACE,
    GLOBAL_SPACE,
    LOCAL_SPACE,
    PRIVATE_SPACE,
)
from kernelpass.transforms.blocks import split_after
from kernelpass.transforms.shaders.alias_sets import space_of

TAGS: dict[int | None, int] = {PRIVATE_SPACE: 0x4000, LOCAL_SPACE: 0x4001}

_TAG_SHIFT = 48


def lower_generic_pointers(function: ir.Function) -> bool:
    """Leave no generic access, and no cast between a generic and a private or local pointer.

    Return whether that took any branch.
    """
    casts, accesses = [], []
    for instruction in function.instructions:
        if instruction.opcode == "addrspacecast":
            casts.append(instruction)
        elif (access := memory_access(instruction)) and space_of(access[0]) == GENERIC_SPACE:
            accesses.append(instruction)
    # A pointer can have a tag only if this function casts one from that space.
    tagged_spaces: set[int] = set()
    for cast in casts:
        source, target = space_of(cast.operands[0]), space_of(cast)
        if source in TAGS and target == GENERIC_SPACE:
            tagged_spaces.add(source or PRIVATE_SPACE)
            _lower_cast(cast, TAGS[source])
        elif source == GENERIC_SPACE and target in TAGS:
            _lower_cast(cast, TAGS[target])
    if tagged_spaces:
        joins = split_after(dict.fromkeys(accesses, "generic.join"))
        for access_instruction, join in reversed(joins.items()):
            _branch_on_tag(access_instruction, join, sorted(tagged_spaces))
    else:
        for access_instruction in accesses:
            _point_at(ir.Builder.before(access_instruction), access_instruction, GLOBAL_SPACE)
    return bool(tagged_spaces and accesses)


def tag_of(builder: ir.Builder, pointer: ir.Value) -> ir.Value:
    """Return the upper bits of a generic pointer, as an `i32`."""
    address = builder.cast("ptrtoint", pointer, ir.I64)
    return builder.cast("trunc", builder.binary("lshr", address, _TAG_SHIFT), ir.I32)


def _lower_cast(cast: ir.Instruction, tag: int) -> None:
    """Add or remove a tag. The null pointer has none."""
    source = cast.operands[0]
    if isinstance(source, ir.Literal):
        cast.replace_with(source.with_type(cast.type))
        return
    builder = ir.Builder.before(cast)
    address = builder.cast("ptrtoint", source, ir.I64)
    toggled = builder.binary("xor", address, tag << _TAG_SHIFT)
    result = builder.select(builder.icmp("eq", address, 0), address, toggled)
    cast.replace_with(builder.cast("inttoptr", result, cast.type))


def _point_at(builder: ir.Builder, access: ir.Instruction, space: int) -> None:
    """Make a generic access one of a named space. `builder` stands before it."""
    pointer, _ = memory_access(access) or (access, None)
    assert isinstance(pointer.type, ir.PointerType)
    address = builder.cast("ptrtoint", pointer, ir.I64)
    if space in TAGS:
        address = builder.binary("xor", address, TAGS[space] << _TAG_SHIFT)
    type_ = ir.PointerType(pointer.type.pointee, space)
    ir.set_access_pointer(access, builder.cast("inttoptr", address, type_))


def _branch_on_tag(access: ir.Instruction, join: ir.Block, tagged_spaces: list[int]) -> None:
    """Replace an access, which is last in its block, with one copy for each space."""
    copies = {}
    for space in (*tagged_spaces, GLOBAL_SPACE):
        builder = ir.Builder.at_end(access.function.add_block("generic.case", join))
        copy = copies[space] = builder.insert(access.clone())
        builder.branch(join)
        _point_at(ir.Builder.before(copy), copy, space)
    pointer, _ = memory_access(access) or (access, None)
    builder = ir.Builder.before(access)
    cases = [(TAGS[space], copies[space].block) for space in tagged_spaces]
    builder.switch(tag_of(builder, pointer), copies[GLOBAL_SPACE].block, cases)
    if access.is_used:
        incoming = [(copy, copy.block) for copy in copies.values()]
        access.replace_uses_with(ir.Builder(join, join.first).phi(access.type, incoming))
    access.erase()

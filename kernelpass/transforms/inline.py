"""Put a callee's body in the place of a call."""

from __future__ import annotations

from kernelpass.ir import (
    Alloca,
    Argument,
    Block,
    Builder,
    Call,
    Function,
    Instruction,
    Value,
    intrinsics,
    move_body,
    undef,
)
from kernelpass.transforms.inline_debug import InlinedLocations


def absorb_callee(call: Call, callee: Function) -> None:
    """Inline a wrapper's last call by moving the body of `callee`, which nothing else uses.

    The callee is erased. The body is not copied, and in most cases not even parsed.
    """
    wrapper, arguments = call.instruction.function, call.arguments
    for instruction in reversed(wrapper.entry.instructions[-2:]):
        instruction.erase()
    move_body(callee, wrapper, arguments)
    callee.erase()


def can_copy(callee: Function) -> bool:
    return not any(block.address_is_taken for block in callee.blocks)


def inline_call(call: Call, callee: Function) -> None:
    """Replace `call` with a copy of the body of `callee`."""
    site, caller = call.instruction, call.instruction.function
    mapping: dict[Value, Value] = {
        parameter: _passed(site, parameter, argument)
        for parameter, argument in zip(callee.arguments, call.arguments, strict=True)
    }
    before = site.block
    after = before.split(site, "inlined.end")
    blocks = _copy_blocks(callee, mapping, site, after)
    before.instructions[-1].set_operand(0, blocks[0])

    first = caller.entry.instructions[0]
    for original in callee.entry.instructions:
        if (alloca := Alloca.of(original)) and alloca.is_static:
            copy = mapping[original]
            assert isinstance(copy, Instruction)
            copy.move_before(first)

    results = []
    for block in blocks:
        if (end := block.terminator) and end.opcode == "ret":
            results += [(value, block) for value in end.operands]
            Builder.before(end).branch(after)
            end.erase()
    if site.users:
        merged = Builder.at_start(after).phi(site.type, results) if results else undef(site.type)
        site.replace_uses_with(merged)
    site.erase()


def _passed(site: Instruction, parameter: Argument, argument: Value) -> Value:
    """What the body sees as `parameter`: for `byval`, a copy that it may change."""
    type_ = parameter.attributes.type_of("byval")
    if type_ is None:
        return argument
    builder = Builder.before(site)
    copy = Builder.at_start(site.function.entry).alloca(
        type_, "byval", align=parameter.attributes.align
    )
    intrinsics.memcpy(builder, copy, argument, builder.module.data_layout.size_of(type_))
    return builder.pointer_cast(copy, parameter.type)


def _copy_blocks(
    callee: Function, mapping: dict[Value, Value], site: Instruction, before: Block
) -> list[Block]:
    locations = InlinedLocations(site)
    blocks, copies = [], []
    for original in callee.blocks:
        block = mapping[original] = site.function.add_block(original.name, before)
        blocks.append(block)
        for statement in original.statements:
            copy = mapping[statement] = statement.clone()
            block.insert(copy)
            copies.append(copy)
    for copy in copies:
        copy.map_operands(mapping)
        locations.update(copy)
        if (call := Call.of(copy)) and call.tail_marker in ("tail", "musttail"):
            call.tail_marker = ""  # it may now be given the caller's stack
    return blocks

"""Turn a choice between constant samplers into a choice between the calls that use them.

    read_imagef(image, c ? a : b, at)   =>   c ? read_imagef(image, a, at)
                                               : read_imagef(image, b, at)

OpenCL's SPIR-V can make a sampler only from constants, yet clang 16 and older move the choice into
the argument of `__translate_sampler_initializer`. A newer clang chooses between its results, which
PoCL and Mesa cannot compile.
"""

from __future__ import annotations

from kernelpass import ir
from kernelpass.analysis.possible_values import PossibleValues
from kernelpass.analysis.reachability import reachable
from kernelpass.analysis.value_flow import copied_values
from kernelpass.transforms.blocks import split_after
from kernelpass.transforms.builtins.constant_scopes import branch_on_argument

# These are the addressing modes without and with CLK_NORMALIZED_COORDS_TRUE, which repeating needs.
_ADDRESSING_BITS = (0, 2, 4, 1, 3, 5, 7, 9)
_FILTER_BITS = (0x10, 0x20)
_ALL_SAMPLERS = {mode | filter_ for mode in _ADDRESSING_BITS for filter_ in _FILTER_BITS}


def make_samplers_constant(module: ir.Module) -> int:
    """Return how many calls were replaced with one for each sampler."""
    initializer = module.get_function("__translate_sampler_initializer")
    if initializer is None or list(initializer.function_type.parameters) != [ir.I32]:
        return 0
    values = _possible_bits(initializer)
    choices = _choices(values)
    variable = [made for made in values if not isinstance(made.inputs[0], ir.Literal)]
    # All calls are found first, since branching adds copies of them.
    uses = {
        user: sampler
        for sampler in (*choices, *variable)
        for user in sampler.users
        if isinstance(user, ir.Instruction) and _reads_image(user)
    }
    if not (uses or variable):
        return 0
    bits = _choose_bits(values, choices)
    cases = {
        sampler: set().union(*(values.get(source, ()) for source in _origins(sampler)))
        for sampler in dict.fromkeys(uses.values())
    }
    for call, sampler in uses.items():
        _branch_on_sampler(call, sampler, initializer, bits[sampler], sorted(cases[sampler]))
    _erase_unused([*choices, *values])
    # A sampler that is stored or passed on must still be one value.
    kept = [made for made in variable if made.is_placed]
    for made in kept:
        branch_on_argument(made, 0, sorted(values[made]))
    return len(uses) + len(kept)


def _possible_bits(initializer: ir.Function) -> dict[ir.Instruction, set[int]]:
    """Map the calls of the initializer to the values of their argument, where those are known."""
    possible_values = PossibleValues()
    found = {}
    for call in ir.calls_of(initializer):
        if call.called_function is not initializer or call.instruction.opcode != "call":
            continue
        (bits,) = call.arguments
        values = possible_values.of(bits)
        # LLVM may compute the choice with arithmetic, whose results are not known.
        if not values and isinstance(bits, ir.Instruction) and bits.opcode != "load":
            values = _ALL_SAMPLERS
        if values:
            found[call.instruction] = values
    return found


def _choosing_users(sampler: ir.Instruction) -> list[ir.Instruction]:
    users = [user for user in sampler.users if isinstance(user, ir.Instruction)]
    return [user for user in users if user.opcode in ("phi", "select")]


def _choices(made: dict[ir.Instruction, set[int]]) -> list[ir.Instruction]:
    """Return the phis and selects that choose only among these samplers."""
    reached = reachable(made, _choosing_users)
    mixed = [
        choice
        for choice in reached
        if any(source not in reached for source in copied_values(choice))
    ]
    excluded = reachable(mixed, _choosing_users)
    return [choice for choice in reached if choice not in made and choice not in excluded]


def _origins(sampler: ir.Instruction) -> dict[ir.Instruction, None]:
    def sources(choice: ir.Instruction) -> list[ir.Instruction]:
        return [value for value in copied_values(choice) if isinstance(value, ir.Instruction)]

    return reachable([sampler], sources)


def _reads_image(instruction: ir.Instruction) -> bool:
    """Return whether this is such a call. No other is copied, since it may lead to a barrier."""
    callee = ir.Call(instruction).target if instruction.opcode == "call" else None
    return bool(callee and callee.is_declaration and "read_image" in callee.name)


def _choose_bits(
    made: dict[ir.Instruction, set[int]], choices: list[ir.Instruction]
) -> dict[ir.Value, ir.Value]:
    """Repeat each choice between samplers for their bits. Map every sampler to its bits."""
    bits: dict[ir.Value, ir.Value] = {sampler: sampler.inputs[0] for sampler in made}
    copies = {}
    for choice in choices:
        builder, unset = ir.Builder.before(choice), ir.poison(ir.I32)
        if choice.opcode == "phi":
            bits[choice] = copies[choice] = builder.phi(ir.I32)
        else:
            bits[choice] = copies[choice] = builder.select(choice.operands[0], unset, unset)
    for choice, copy in copies.items():
        if phi := ir.Phi.of(choice):
            ir.Phi(copy).incoming = [(bits[value], block) for value, block in phi.incoming]
        else:
            for index in (1, 2):
                copy.set_operand(index, bits[choice.operands[index]])
    return bits


def _branch_on_sampler(
    call: ir.Instruction,
    sampler: ir.Instruction,
    initializer: ir.Function,
    bits: ir.Value,
    values: list[int],
) -> None:
    """Replace a call with one copy for each value that the bits of its sampler can have."""
    join = split_after({call: "sampler.join"})[call]
    copies = []
    for value in values:
        builder = ir.Builder.at_end(call.function.add_block("sampler.case", join))
        builder.debug_location = ir.Builder.before(call).debug_location
        copies.append(builder.insert(call.clone({sampler: builder.call(initializer, [value])})))
        builder.branch(join)
    cases = list(zip(values, [copy.block for copy in copies], strict=True))
    _, default = cases.pop()
    ir.Builder.before(call).switch(bits, default, cases)
    if call.is_used:
        incoming = [(copy, copy.block) for copy in copies]
        call.replace_uses_with(ir.Builder(join, join.first).phi(call.type, incoming))
    call.erase()


def _erase_unused(samplers: list[ir.Instruction]) -> None:
    """Erase the samplers that only others of them use."""
    candidates = set(samplers)
    used: list[ir.Value] = [
        sampler for sampler in samplers if not candidates.issuperset(sampler.users)
    ]
    live = reachable(used, copied_values)
    unused = [sampler for sampler in samplers if sampler not in live]
    ir.replace_uses({sampler: ir.poison(sampler.type) for sampler in unused})
    for sampler in unused:
        sampler.erase()

"""Find the string literals that a pointer may point to, and branch on which one it does."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.constant_bytes import Image
from kernelpass.analysis.opencl.metadata import is_kernel
from kernelpass.analysis.reachability import reachable
from kernelpass.analysis.stack_slots import stack_slot, underlying_alloca
from kernelpass.analysis.value_flow import copied_values
from kernelpass.errors import KernelpassError
from kernelpass.transforms.blocks import split_after
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.signatures import signature_change_obstacle


class StringLiteral(NamedTuple):
    variable: ir.GlobalVariable
    offset: int
    text: str

    def as_pointer(self, type_: ir.Type) -> ir.Value:
        return ir.constant_offset(self.variable, self.offset, type_)


class Sources(NamedTuple):
    literals: list[StringLiteral]
    is_complete: bool  # If this is false, the pointer may also point elsewhere.


def constant_data(variable: ir.GlobalVariable) -> bytes | None:
    """Return the bytes of a constant, or None if they are not all known."""
    if not variable.is_constant or variable.initializer is None:
        return None
    if variable.is_replaceable or variable.is_externally_initialized:
        return None
    layout = variable.module.data_layout
    image = Image(layout, {})
    try:
        image.put(0, variable.initializer)
    except KernelpassError:
        return None
    return bytes(image.data).ljust(layout.size_of(variable.value_type), b"\0")


def string_literal(pointer: ir.Value) -> StringLiteral | None:
    """Return the string that a constant pointer points to, if its text is known."""
    geps = []
    pointer = ir.strip_casts(pointer)
    while isinstance(pointer, ir.ConstantExpression) and pointer.opcode == "getelementptr":
        geps.append(pointer)
        pointer = ir.strip_casts(pointer.operands[0])
    if not isinstance(pointer, ir.GlobalVariable):
        return None
    offset = 0
    for gep in geps:
        indices = [ir.integer_value(index) for index in gep.operands[1:]]
        known = [index for index in indices if index is not None]
        if len(known) < len(indices) or gep.source_type is None:
            return None
        offset += pointer.module.data_layout.offset_of(ir.ArrayType(gep.source_type, 0), *known)
    data = constant_data(pointer)
    if data is None or offset < 0 or b"\0" not in data[offset:]:
        return None
    return StringLiteral(pointer, offset, ir.decode(data[offset : data.index(0, offset)]))


def find_sources(
    pointer: ir.Value, is_whole_program: bool = False, caller: ir.Call | None = None
) -> Sources:
    """Follow a pointer back through copies, stack slots and calls.

    With `caller`, the arguments of the function that it calls come from that call alone.
    """
    literals: dict[StringLiteral, None] = {}
    is_complete = True

    def sources(value: ir.Value) -> Sequence[ir.Value]:
        nonlocal is_complete
        if literal := string_literal(value):
            literals[literal] = None
            return ()
        if isinstance(value, ir.Literal) and value.is_undefined:
            return ()
        if isinstance(value, ir.Argument):
            function = value.function
            is_complete &= _has_known_callers(function, is_whole_program)
            calls = [caller] if caller and caller.target is function else ir.calls_of(function)
            # A call through a cast may pass too few arguments.
            return [passed for call in calls for passed in call.arguments[value.index :][:1]]
        copied = _copied_from(value)
        is_complete &= bool(copied)
        return copied

    reachable([pointer], sources)
    return Sources(list(literals), is_complete)


def _has_known_callers(function: ir.Function, is_whole_program: bool) -> bool:
    is_private = function.is_local or is_whole_program
    return is_private and not is_kernel(function) and not signature_change_obstacle(function)


def _copied_from(value: ir.Value) -> list[ir.Value]:
    """Return all values that an instruction may be a copy of, or none if they are not known."""
    if gep := ir.GetElementPtr.of(value):
        is_copy = all(ir.integer_value(index) == 0 for index in gep.indices)
        return [gep.pointer] if is_copy else []
    if load := ir.Load.of(value):
        slot = stack_slot(underlying_alloca(load.pointer))
        return [store.value for store in slot.stores] if slot else []
    if call := ir.Call.of(value):
        callee = call.target
        if callee is None or callee.is_replaceable or callee.return_type != value.type:
            return []
        return [ret.operands[0] for ret in callee.instructions if ret.opcode == "ret"]
    return copied_values(value)


def possible_formats(call: ir.Call, is_whole_program: bool = False) -> list[StringLiteral]:
    """Return every format that a call of `printf` may get, or refuse the call."""
    literals, is_complete = find_sources(call.arguments[0], is_whole_program)
    if not (literals and is_complete):
        message = "the format of printf must be a string literal, or a choice among literals"
        if not is_whole_program:
            message += "; if it is an argument of this function, run internalize"
        raise RefusalError(message, call.instruction)
    return literals


def split_by_format(call: ir.Call, formats: Sequence[StringLiteral]) -> list[ir.Call]:
    """Replace a call with one for each of its possible formats, which is then a constant."""
    copies = branch_on_strings(call, [{0: literal} for literal in formats[:-1]])
    call.instruction.set_operand(1, formats[-1].as_pointer(call.arguments[0].type))
    return [*copies, call]


def branch_on_strings(call: ir.Call, cases: Sequence[Mapping[int, StringLiteral]]) -> list[ir.Call]:
    """Return a new copy of the call for each case. The call itself runs if no case applies.

    A case applies if the arguments at its positions point to its literals. Its copy takes those.
    """
    if not cases:
        return []
    original, function = call.instruction, call.instruction.function
    join = split_after({original: "printf.join"})[original]
    builder = ir.Builder.after(original)
    copies = []
    for case in cases:
        copy = original.clone()
        condition: ir.Value | None = None
        for position, literal in case.items():
            argument = call.arguments[position]
            pointer = literal.as_pointer(argument.type)
            copy.set_operand(position + 1, pointer)
            is_equal = builder.icmp("eq", argument, pointer)
            condition = builder.binary("and", condition, is_equal) if condition else is_equal
        assert condition
        taken = function.add_block("printf.case", join)
        otherwise = function.add_block("printf.next", join)
        builder.branch_if(condition, taken, otherwise)
        builder.move_to_end(taken)
        copies.append(builder.insert(copy))
        builder.branch(join)
        builder.move_to_end(otherwise)
    original.move_before(builder.branch(join))
    if original.is_used:
        phi = ir.Builder(join, join.first).phi(original.type)
        original.replace_uses_with(phi)
        ir.Phi(phi).incoming = [(result, result.block) for result in (*copies, original)]
    return [ir.Call(copy) for copy in copies]

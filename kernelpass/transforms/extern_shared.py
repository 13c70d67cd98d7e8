"""Turn HIP's `extern __shared__` arrays into a `local` argument, whose size the host chooses.

    @pool = external addrspace(3) global [0 x i32]
    define spir_kernel void @k() {

becomes

    define spir_kernel void @k(ptr addrspace(3) align 16 "kernelpass.extern_shared" %extern_shared)

All such arrays start at the same address, so one argument stands for them all.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import LOCAL_SPACE
from kernelpass.analysis.opencl.metadata import (
    EXTERN_SHARED_MARKER,
    extern_shared_argument,
    is_kernel,
)
from kernelpass.transforms.globals_address import argument_obstacle
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.signatures import MEMORY_ATTRIBUTES, change_arguments

# Programs declare an array of `char`, and cast it to types as wide as `float4`.
_MIN_ALIGNMENT = 16


def pass_extern_shared(module: ir.Module, arrays: Collection[ir.GlobalVariable]) -> int:
    """Return how many kernels take the argument. After a refusal, the module is as it was."""
    users = _users_by_function(arrays)
    functions = _with_callers(users)
    alignments = [array.align or module.data_layout.align_of(array.value_type) for array in arrays]
    arguments = _add_arguments(functions, max(_MIN_ALIGNMENT, *alignments))
    for function, instructions in users.items():
        _redirect_uses(instructions, arrays, arguments[function])
    for alias in module.aliases:
        if (target := alias.function) and target in arguments and not is_kernel(target):
            alias.linkage = "internal"
    module.unlist(arrays)
    module.erase(arrays)
    return sum(map(is_kernel, functions))


def _users_by_function(
    arrays: Iterable[ir.GlobalVariable],
) -> dict[ir.Function, dict[ir.Instruction, None]]:
    users: dict[ir.Function, dict[ir.Instruction, None]] = defaultdict(dict)
    for array in arrays:
        for user in array.users:
            if isinstance(user, ir.Instruction):
                users[user.function][user] = None
            elif isinstance(user, ir.GlobalValue) and not ir.special_lists.is_special_list(user):
                raise RefusalError(f"{user.reference} holds the address of {array.reference}")
    return users


def _with_callers(users: Iterable[ir.Function]) -> list[ir.Function]:
    """Return the functions and all that reach them. Refuse one that cannot get an argument."""
    functions = list(users)
    reached = set(functions)
    for function in functions:  # The list grows during the loop.
        if obstacle := argument_obstacle(function):
            raise RefusalError(f"no kernel can pass it to {function.reference}: {obstacle}")
        for call in ir.calls_of(function):
            caller = call.instruction.function
            if caller not in reached:
                reached.add(caller)
                functions.append(caller)
    return functions


def _add_arguments(
    functions: Iterable[ir.Function], alignment: int
) -> dict[ir.Function, ir.Argument]:
    """Give each function the argument, unless an earlier run has, and make the calls pass it."""
    arguments = {function: _argument_of(function) for function in functions}
    for function, argument in arguments.items():
        for call in ir.calls_of(function):
            call.instruction.set_operand(1 + argument.index, arguments[call.instruction.function])
            call.attributes = call.attributes.without(*MEMORY_ATTRIBUTES)
        function.attributes = function.attributes.without(*MEMORY_ATTRIBUTES)
        if is_kernel(function):
            align = max(alignment, argument.attributes.align or 1)
            argument.attributes = argument.attributes.adding(ir.Attribute("align", str(align)))
        else:
            # No other module can call the function now, since none has the pointer to pass.
            function.linkage = "internal"
            function.comdat = ""
    return arguments


def _argument_of(function: ir.Function) -> ir.Argument:
    if (position := extern_shared_argument(function)) is not None:
        return function.arguments[position]
    type_ = function.module.pointer_type(ir.I8, LOCAL_SPACE)
    # The calls pass poison until every caller has its own argument.
    (argument,) = change_arguments(
        function, [*function.arguments, type_], lambda *_: [ir.poison(type_)], ["extern_shared"]
    )
    argument.attributes = ir.Attributes([ir.Attribute(EXTERN_SHARED_MARKER, is_string=True)])
    return argument


def _redirect_uses(
    users: Iterable[ir.Instruction], arrays: Collection[ir.GlobalVariable], argument: ir.Argument
) -> None:
    entry = argument.function.entry
    pointers: dict[ir.Value, ir.Value] = {}
    for user in users:
        for operand in ir.definitions_in(user.operands):
            if operand in arrays and operand not in pointers:
                builder = ir.Builder(entry, ir.after_static_allocas(entry))
                pointers[operand] = builder.pointer_cast(argument, operand.type)
        ir.unfold_uses(user, pointers)
    _index_by_element(argument)


def _index_by_element(argument: ir.Argument) -> None:
    """Make the GEPs over `[0 x T]` GEPs over `T`, since llvm-spirv rejects an empty array."""
    casts: list[ir.Instruction] = []
    pointers: list[ir.Definition] = [argument]
    for pointer in pointers:  # The list grows during the loop.
        for user in pointer.users:
            if isinstance(user, ir.Instruction) and user.opcode in ("bitcast", "addrspacecast"):
                casts.append(user)
                pointers.append(user)
            elif (gep := ir.GetElementPtr.of(user)) and gep.pointer is pointer:
                _drop_first_index(gep, argument)
    for cast in reversed(casts):
        if not cast.is_used:
            cast.erase()


def _drop_first_index(gep: ir.GetElementPtr, base: ir.Value) -> None:
    array, old = gep.source_type, gep.instruction
    if not isinstance(array, ir.ArrayType) or array.count or len(gep.indices) < 2:
        return
    if not isinstance(old.type, ir.PointerType):
        return
    # The array has no size, so the first index adds nothing.
    builder = ir.Builder.before(old)
    elements = builder.pointer_cast(base, old.type.pointing_to(array.element))
    old.replace_with(
        builder.gep(array.element, elements, gep.indices[1:], inbounds="inbounds" in old.flags)
    )

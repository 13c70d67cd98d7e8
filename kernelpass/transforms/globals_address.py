"""Pass the address of the globals block from each kernel to the functions that need it.

The globals block is the memory, allocated by the host, to which `physical-globals` moves variables.
"""

from __future__ import annotations

from collections.abc import Mapping

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import GLOBAL_SPACE
from kernelpass.analysis.opencl.initializers import FINALIZER_KIND, INITIALIZER_KIND, priorities
from kernelpass.analysis.opencl.metadata import (
    GLOBALS_KIND,
    POINTER_MARKER,
    AddressArgument,
    address_arguments,
    globals_argument,
    is_kernel,
    is_kernel_of_any_target,
)
from kernelpass.transforms.argument_records import ArgumentDescriber
from kernelpass.transforms.signatures import (
    MEMORY_ATTRIBUTES,
    change_arguments,
    signature_change_obstacle,
)


def leave_initializers_to_host(module: ir.Module) -> None:
    """Move initializer and finalizer kernels from the module's lists to metadata for the host.

    A driver would launch the listed kernels itself, and would not pass them the address.
    """
    for kind in (INITIALIZER_KIND, FINALIZER_KIND):
        kernels = priorities(module, kind)
        for position, (kernel, priority) in enumerate(kernels.items()):
            operands = [ir.constant(ir.I32, priority), ir.constant(ir.I32, position)]
            kernel.metadata[kind] = module.metadata.tuple(operands)
            kernel.linkage = "external"
        module.unlist(kernels)


def functions_needing_address(
    users: Mapping[ir.Function, ir.GlobalVariable],
) -> dict[ir.Function, ir.GlobalVariable]:
    """Map each function that uses a moved global, directly or not, to one such global.

    `users` maps the direct users. Raise an error if a function cannot be given the address.
    """
    needs = dict(users)
    pending = list(users)
    for function in pending:  # The list grows during the loop.
        variable = needs[function]
        if globals_argument(function) is not None:
            continue
        if obstacle := argument_obstacle(function):
            raise function.error(
                f"{function.reference} needs the address of {variable.reference},"
                f" and no kernel can pass it: {obstacle}"
            )
        for caller in (call.instruction.function for call in ir.calls_of(function)):
            if caller not in needs:
                needs[caller] = variable
                pending.append(caller)
    return needs


def argument_obstacle(function: ir.Function) -> str:
    """Return the reason why the function cannot get another argument, or else an empty string."""
    if is_kernel_of_any_target(function) and not is_kernel(function):
        return f"it is a kernel for {function.calling_convention}"
    user = signature_change_obstacle(function)
    if isinstance(user, ir.GlobalValue):
        return f"{user.reference} holds the function's address"
    return f"'{user}' relies on the function's type" if user else ""


def pass_address(
    module: ir.Module, functions: Mapping[ir.Function, object]
) -> dict[ir.Function, ir.Argument]:
    """Give each function an argument for the address, unless it has one, and return those."""
    addresses = {}
    changed = []
    for function in functions:
        if (position := globals_argument(function)) is None:
            position = len(function.arguments)
            # The calls pass poison until every caller has its own argument.
            change_arguments(
                function, [*function.arguments, ir.I64], lambda *_: [ir.poison(ir.I64)], ["globals"]
            )
            changed.append(function)
        addresses[function] = function.arguments[position]
    describer = ArgumentDescriber(module)
    for function in changed:
        address = addresses[function]
        for call in ir.calls_of(function):
            call.instruction.set_operand(1 + address.index, addresses[call.instruction.function])
        if is_kernel(function):
            _describe_address(describer, function, address.index)
        else:
            # No other module can call the function now, since none has the address to pass.
            function.linkage = "internal"
            function.comdat = ""
    for alias in module.aliases:
        if (target := alias.function) and target in functions and not is_kernel(target):
            alias.linkage = "internal"
    for function in functions:
        _allow_reading_memory(function)
    return addresses


def _allow_reading_memory(function: ir.Function) -> None:
    """Drop the attributes of a function and its calls that forbid reading the globals block.

    LLVM does not count a load from a constant as a memory access, but it does count a load through
    an address.
    """
    holders: list[ir.Function | ir.Call] = [function, *ir.calls_of(function)]
    for holder in holders:
        if holder.attributes.memory_effects()["other"] in ("read", "readwrite"):
            holder.attributes = holder.attributes.without("speculatable")
        else:
            holder.attributes = holder.attributes.without(*MEMORY_ATTRIBUTES)


def _describe_address(describer: ArgumentDescriber, kernel: ir.Function, position: int) -> None:
    """Record in a kernel's metadata that the argument at `position` is the block's address."""
    record = AddressArgument(position, GLOBAL_SPACE, "void*", "void*", "")
    describer.attach_records(kernel, address_arguments(kernel) | {position: record})
    describer.describe_as_addresses(kernel, frozenset([position]))
    kernel.metadata[GLOBALS_KIND] = kernel.module.metadata.tuple([ir.constant(ir.I32, position)])


def pointers_into_block(
    address: ir.Argument, offsets: Mapping[ir.GlobalVariable, int]
) -> dict[ir.Value, ir.Value]:
    """Emit a pointer to each variable at its offset from `address`, where the function starts."""
    function = address.function
    module = function.module
    builder = ir.Builder(function.entry, ir.after_static_allocas(function.entry))
    spaces = [variable.address_space for variable in offsets]
    # clspv recognizes an address argument by its marked `inttoptr`, so a kernel always gets one.
    if not spaces and is_kernel(function):
        spaces = [GLOBAL_SPACE]
    bases = {}
    for space in dict.fromkeys(spaces):
        base = builder.cast("inttoptr", address, module.pointer_type(ir.I8, space), "globals.ptr")
        base.metadata[POINTER_MARKER] = module.metadata.tuple()
        bases[space] = base
    pointers: dict[ir.Value, ir.Value] = {}
    for variable, offset in offsets.items():
        base = bases[variable.address_space]
        pointer = builder.gep(ir.I8, base, [offset], variable.name) if offset else base
        pointers[variable] = builder.pointer_cast(pointer, variable.type, variable.name)
    return pointers

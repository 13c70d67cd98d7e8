"""Hand the address of the block of globals from each kernel to the functions that need it."""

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
from kernelpass.transforms.signatures import MEMORY_PROMISES, change_arguments, obstacle_to_change


def leave_initializers_to_host(module: ir.Module) -> None:
    """A driver would launch those in the module's lists itself, and pass no address."""
    for kind in (INITIALIZER_KIND, FINALIZER_KIND):
        kernels = priorities(module, kind)
        for place, (kernel, priority) in enumerate(kernels.items()):
            kernel.metadata[kind] = module.metadata.tuple(
                ir.constant(ir.I32, each) for each in (priority, place)
            )
            kernel.linkage = "external"
        module.unlist(kernels)


def functions_in_need(
    users: Mapping[ir.Function, ir.GlobalVariable],
) -> dict[ir.Function, ir.GlobalVariable]:
    """These and their callers, each with a variable that is the reason."""
    needs, pending = dict(users), list(users)
    for function in pending:
        variable = needs[function]
        if globals_argument(function) is not None:
            continue
        if obstacle := _obstacle(function):
            raise function.error(
                f"{function.reference} needs the address of {variable.reference},"
                f" and no kernel can pass it: {obstacle}"
            )
        for caller in (call.instruction.function for call in ir.calls_of(function)):
            if caller not in needs:
                needs[caller] = variable
                pending.append(caller)
    return needs


def _obstacle(function: ir.Function) -> str:
    if is_kernel_of_any_target(function) and not is_kernel(function):
        return f"it is a kernel for {function.calling_convention}"
    user = obstacle_to_change(function)
    if isinstance(user, ir.GlobalValue):
        return f"{user.reference} holds the function's address"
    return f"'{user}' relies on the function's type" if user else ""


def pass_address(
    module: ir.Module, functions: Mapping[ir.Function, object]
) -> dict[ir.Function, ir.Argument]:
    """Give each the argument, if it lacks it. Returns the arguments."""
    addresses, changed = {}, []
    for function in functions:
        if (position := globals_argument(function)) is None:
            position = len(function.arguments)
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
            _describe(describer, function, address.index)
        else:  # no other module has the address to pass
            function.linkage, function.comdat = "internal", ""
    for alias in module.aliases:
        if (target := alias.function) and target in functions and not is_kernel(target):
            alias.linkage = "internal"
    for function in functions:
        promisers: list[ir.Function | ir.Call] = [function, *ir.calls_of(function)]
        for each in promisers:
            # Reading a constant counts as no access, and reading by an address does.
            reads = each.attributes.memory_effects()["other"] in ("read", "readwrite")
            each.attributes = each.attributes.without(
                "speculatable", *(() if reads else MEMORY_PROMISES)
            )
    return addresses


def _describe(describer: ArgumentDescriber, kernel: ir.Function, position: int) -> None:
    record = AddressArgument(position, GLOBAL_SPACE, "void*", "void*", "")
    describer.attach_records(kernel, address_arguments(kernel) | {position: record})
    describer.describe_as_addresses(kernel, frozenset([position]))
    kernel.metadata[GLOBALS_KIND] = kernel.module.metadata.tuple([ir.constant(ir.I32, position)])


def pointers_into_block(
    address: ir.Argument, offsets: Mapping[ir.GlobalVariable, int]
) -> dict[ir.Value, ir.Value]:
    """What stands for each of these variables, computed where the function starts."""
    function = address.function
    builder, module = (
        ir.Builder(function.entry, ir.after_static_allocas(function.entry)),
        function.module,
    )
    # By the marked cast, clspv knows a kernel's argument for an address.
    spaces = [each.address_space for each in offsets] or [GLOBAL_SPACE] * is_kernel(function)
    starts = {}
    for space in dict.fromkeys(spaces):
        starts[space] = builder.cast(
            "inttoptr", address, module.pointer_type(ir.I8, space), "globals.ptr"
        )
        starts[space].metadata[POINTER_MARKER] = module.metadata.tuple()
    pointers: dict[ir.Value, ir.Value] = {}
    for variable, offset in offsets.items():
        start = starts[variable.address_space]
        place = builder.gep(ir.I8, start, [offset], variable.name) if offset else start
        pointers[variable] = builder.pointer_cast(place, variable.type, variable.name)
    return pointers

"""Split kernels into an entry point for the host, and an inner function for calls in the module."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from kernelpass import ir
from kernelpass.analysis.opencl.metadata import KERNEL_CONVENTION, POINTER_MARKER, is_kernel

INNER_CONVENTION = "spir_func"


def wrap_kernels(
    addresses: Mapping[ir.Function, Collection[int]], inline: bool
) -> dict[ir.Function, ir.Function]:
    """Give each kernel a successor whose arguments at the listed positions are `i64` addresses.

    Returns the successors. Each step is taken for all kernels at once, since they may share users.
    """
    calls = {kernel: ir.calls_of(kernel) for kernel in addresses}
    callees = {call.instruction: call.callee.type for each in calls.values() for call in each}
    successors = {kernel: _declare_successor(kernel, addresses[kernel]) for kernel in addresses}
    _hand_over_uses(successors)
    for kernel, successor in successors.items():
        if kernel.is_declaration:
            for call in calls[kernel]:
                _pass_addresses(call, successor, addresses[kernel])
            kernel.erase()
            continue
        _demote(kernel)
        for call in calls[kernel]:
            call.instruction.set_operand(0, ir.pointer_cast(kernel, callees[call.instruction]))
            call.calling_convention = kernel.calling_convention
    # Moving a body may drop the parsed instructions in it, so that comes last.
    for kernel, successor in successors.items():
        if not successor.is_declaration:
            _forward(
                successor, kernel, addresses[kernel], is_called=bool(calls[kernel]), inline=inline
            )
    return successors


def _declare_successor(kernel: ir.Function, positions: Collection[int]) -> ir.Function:
    inner_name = kernel.module.fresh_name(f"{kernel.name or 'kernel'}.inner")
    successor = ir.signatures.create_replacement(
        kernel, inner_name, dict.fromkeys(positions, ir.I64)
    )
    for position in positions:
        address = successor.arguments[position]
        address.attributes = address.attributes.without_pointer_attributes()
    if positions:
        successor.attributes = successor.attributes.with_argument_memory_widened()
    if not kernel.is_declaration:
        successor.add_block("entry")
    return successor


def _hand_over_uses(successors: Mapping[ir.Function, ir.Function]) -> None:
    for kernel, successor in successors.items():
        for user in kernel.users:
            if isinstance(user, ir.GlobalAlias) and user.aliasee is kernel:
                user.retarget(successor)
    ir.replace_uses({old: ir.pointer_cast(new, old.type) for old, new in successors.items()})


def _demote(kernel: ir.Function) -> None:
    kernel.calling_convention = INNER_CONVENTION if is_kernel(kernel) else ""
    kernel.linkage, kernel.comdat = "internal", ""
    # Some runtimes take any function with `kernel_arg_*` metadata for a kernel.
    subprogram = kernel.metadata.get("dbg")
    kernel.metadata.clear()
    if subprogram:
        kernel.metadata["dbg"] = subprogram


def _pass_addresses(call: ir.Call, kernel: ir.Function, positions: Collection[int]) -> None:
    caller = call.instruction.function
    if len(call.arguments) != len(kernel.arguments):
        raise caller.error(
            f"{caller.reference} calls {kernel.reference} with the wrong number of arguments"
        )
    builder = ir.Builder.before(call.instruction)
    arguments, attributes = list(call.arguments), list(call.argument_attributes)
    for at, (given, parameter) in enumerate(zip(call.arguments, kernel.arguments, strict=True)):
        is_pointer = isinstance(given.type, ir.PointerType)
        if is_pointer and at in positions:
            arguments[at] = builder.cast("ptrtoint", given, ir.I64, "address")
            attributes[at] = attributes[at].without_pointer_attributes()
        elif is_pointer and isinstance(parameter.type, ir.PointerType):
            arguments[at] = builder.pointer_cast(given, parameter.type)  # a call through a cast
        elif given.type != parameter.type:
            raise caller.error(
                f"{caller.reference} calls {kernel.reference} with {given.type} for argument {at},"
                " which has another type"
            )
    call.retarget(kernel, arguments, attributes)
    call.attributes = call.attributes.with_argument_memory_widened()
    call.calling_convention = KERNEL_CONVENTION


def _forward(
    wrapper: ir.Function,
    inner: ir.Function,
    positions: Collection[int],
    is_called: bool,
    inline: bool,
) -> None:
    builder = ir.Builder.at_end(wrapper.entry)
    arguments: list[ir.Value] = list(wrapper.arguments)
    for position in positions:
        arguments[position] = _as_pointer(builder, arguments[position], inner.arguments[position])
    if inline and not is_called:
        _absorb(wrapper, inner, arguments, positions)
        return
    if subprogram := inner.metadata.get("dbg"):
        # One subprogram cannot describe two functions. The variables stay with the body.
        scope = wrapper.metadata["dbg"] = subprogram.copy(retainedNodes=None)
        line = subprogram.fields.get("line", 0)
        builder.debug_location = wrapper.module.metadata.node("DILocation", line=line, scope=scope)
    call = ir.Call(builder.call(inner, arguments))
    builder.ret()
    if inline:
        # Most modules need neither the inliner nor scopes, so they do not wait for the imports.
        from kernelpass.transforms.inlining.call_sites import inline_call
        from kernelpass.transforms.inlining.obstacles import body_obstacle

        if not body_obstacle(inner):
            inline_call(call, inner)


def _absorb(
    wrapper: ir.Function,
    inner: ir.Function,
    arguments: Sequence[ir.Value],
    positions: Collection[int],
) -> None:
    """Inline by moving the body. Without a `restrict` buffer it is mostly not even parsed."""
    buffers = (inner.arguments[position] for position in positions)
    restricted = [buffer for buffer in buffers if "noalias" in buffer.attributes]
    if restricted:
        from kernelpass.transforms.alias_scopes import add_alias_scopes

        # Without these, the scopes would span the calls of a loop that a later tool inlines it in.
        for scope in add_alias_scopes(inner, restricted):
            ir.intrinsics.declare_alias_scope(ir.Builder.at_end(wrapper.entry), scope)
    ir.move_body(inner, wrapper, arguments)
    inner.erase()


def _as_pointer(builder: ir.Builder, address: ir.Value, parameter: ir.Argument) -> ir.Value:
    name = f"{parameter.name or f'arg{parameter.index}'}.ptr"
    pointer = builder.cast("inttoptr", address, parameter.type, name)
    pointer.metadata[POINTER_MARKER] = builder.module.metadata.tuple()
    return pointer

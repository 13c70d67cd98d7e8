"""Split kernels into an entry point for the host, and an inner function for calls in the module."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from kernelpass import ir
from kernelpass.analysis.opencl.metadata import KERNEL_CONVENTION, POINTER_MARKER, is_kernel

INNER_CONVENTION = "spir_func"


def wrap_kernels(
    addresses: Mapping[ir.Function, Collection[int]], inline: bool
) -> dict[ir.Function, ir.Function]:
    """Replace each kernel with a wrapper that takes `i64` addresses at the given positions.

    The old kernel becomes an internal function that the wrapper calls, or with `inline` inlines.
    Return the wrapper of each kernel.
    """
    # Each step is taken for all kernels at once, since they may share users.
    calls = {kernel: ir.calls_of(kernel) for kernel in addresses}
    callee_types = {
        call.instruction: call.callee.type
        for kernel_calls in calls.values()
        for call in kernel_calls
    }
    wrappers = {kernel: _create_wrapper(kernel, addresses[kernel]) for kernel in addresses}
    _replace_uses(wrappers)
    for kernel, wrapper in wrappers.items():
        if kernel.is_declaration:
            for call in calls[kernel]:
                _pass_addresses(call, wrapper, addresses[kernel])
            kernel.erase()
            continue
        _make_inner(kernel)
        # Calls inside the module go back to the inner function, which still takes pointers.
        for call in calls[kernel]:
            call.instruction.set_operand(0, ir.pointer_cast(kernel, callee_types[call.instruction]))
            call.calling_convention = kernel.calling_convention
    # Moving a body may drop the parsed instructions in it, so that comes last.
    for kernel, wrapper in wrappers.items():
        if not wrapper.is_declaration:
            _define_wrapper(
                wrapper, kernel, addresses[kernel], is_called=bool(calls[kernel]), inline=inline
            )
    return wrappers


def _create_wrapper(kernel: ir.Function, positions: Collection[int]) -> ir.Function:
    """Create a function that takes over the kernel's name, and rename the kernel."""
    inner_name = kernel.module.fresh_name(f"{kernel.name or 'kernel'}.inner")
    wrapper = ir.signatures.create_replacement(kernel, inner_name, dict.fromkeys(positions, ir.I64))
    for position in positions:
        address = wrapper.arguments[position]
        address.attributes = address.attributes.without_pointer_attributes()
    if positions:
        wrapper.attributes = wrapper.attributes.with_argument_memory_widened()
    if not kernel.is_declaration:
        wrapper.add_block("entry")
    return wrapper


def _replace_uses(wrappers: Mapping[ir.Function, ir.Function]) -> None:
    for kernel, wrapper in wrappers.items():
        for user in kernel.users:
            if isinstance(user, ir.GlobalAlias) and user.aliasee is kernel:
                user.retarget(wrapper)
    ir.replace_uses({old: ir.pointer_cast(new, old.type) for old, new in wrappers.items()})


def _make_inner(kernel: ir.Function) -> None:
    """Turn a kernel into an ordinary internal function."""
    kernel.calling_convention = INNER_CONVENTION if is_kernel(kernel) else ""
    kernel.linkage = "internal"
    kernel.comdat = ""
    # Some runtimes treat any function with `kernel_arg_*` metadata as a kernel.
    subprogram = kernel.metadata.get("dbg")
    kernel.metadata.clear()
    if subprogram:
        kernel.metadata["dbg"] = subprogram


def _pass_addresses(call: ir.Call, kernel: ir.Function, positions: Collection[int]) -> None:
    """Make a call of a kernel that is only declared pass addresses in place of pointers."""
    caller = call.instruction.function
    if len(call.arguments) != len(kernel.arguments):
        raise caller.error(
            f"{caller.reference} calls {kernel.reference} with the wrong number of arguments"
        )
    builder = ir.Builder.before(call.instruction)
    arguments = list(call.arguments)
    attributes = list(call.argument_attributes)
    for index, (value, parameter) in enumerate(zip(call.arguments, kernel.arguments, strict=True)):
        is_pointer = isinstance(value.type, ir.PointerType)
        if is_pointer and index in positions:
            arguments[index] = builder.cast("ptrtoint", value, ir.I64, "address")
            attributes[index] = attributes[index].without_pointer_attributes()
        elif is_pointer and isinstance(parameter.type, ir.PointerType):
            # The pointer types may differ if the call went through a cast.
            arguments[index] = builder.pointer_cast(value, parameter.type)
        elif value.type != parameter.type:
            raise caller.error(
                f"{caller.reference} calls {kernel.reference} with {value.type} for argument"
                f" {index}, which has another type"
            )
    call.retarget(kernel, arguments, attributes)
    call.attributes = call.attributes.with_argument_memory_widened()
    call.calling_convention = KERNEL_CONVENTION


def _define_wrapper(
    wrapper: ir.Function,
    inner: ir.Function,
    positions: Collection[int],
    is_called: bool,
    inline: bool,
) -> None:
    """Write the wrapper's body, which casts the addresses to pointers and runs `inner`."""
    builder = ir.Builder.at_end(wrapper.entry)
    arguments: list[ir.Value] = list(wrapper.arguments)
    for position in positions:
        arguments[position] = _as_pointer(builder, arguments[position], inner.arguments[position])
    if inline and not is_called:
        _move_body_to_wrapper(wrapper, inner, arguments, positions)
        return
    if subprogram := inner.metadata.get("dbg"):
        # One subprogram cannot describe two functions. The variables stay with the body.
        scope = wrapper.metadata["dbg"] = subprogram.copy(retainedNodes=None)
        line = subprogram.fields.get("line", 0)
        builder.debug_location = wrapper.module.metadata.node("DILocation", line=line, scope=scope)
    call = ir.Call(builder.call(inner, arguments))
    builder.ret()
    if inline:
        # These imports are lazy to keep start-up short, since most modules need no inliner.
        from kernelpass.transforms.inlining.call_sites import inline_call
        from kernelpass.transforms.inlining.obstacles import body_obstacle

        if not body_obstacle(inner):
            inline_call(call, inner)


def _move_body_to_wrapper(
    wrapper: ir.Function,
    inner: ir.Function,
    arguments: Sequence[ir.Value],
    positions: Collection[int],
) -> None:
    """Inline `inner` by moving its body, which is rarely parsed unless a buffer is `noalias`."""
    buffers = (inner.arguments[position] for position in positions)
    restricted = [buffer for buffer in buffers if "noalias" in buffer.attributes]
    if restricted:
        from kernelpass.transforms.alias_scopes import add_alias_scopes

        # If a later tool inlines the kernel into a loop, these declarations limit the scopes to
        # one iteration.
        for scope in add_alias_scopes(inner, restricted):
            ir.intrinsics.declare_alias_scope(ir.Builder.at_end(wrapper.entry), scope)
    ir.move_body(inner, wrapper, arguments)
    inner.erase()


def _as_pointer(builder: ir.Builder, address: ir.Value, parameter: ir.Argument) -> ir.Value:
    """Emit the `inttoptr` of an address, with the metadata by which clspv recognizes it."""
    name = f"{parameter.name or f'arg{parameter.index}'}.ptr"
    pointer = builder.cast("inttoptr", address, parameter.type, name)
    pointer.metadata[POINTER_MARKER] = builder.module.metadata.tuple()
    return pointer

"""Infer the target extension types of the handles that clang 16 and older spell as pointers.

A handle is an opaque object of OpenCL: an image, sampler, pipe, queue, event or reserve id.
Its short name is clang's name without prefix and suffix, such as `image2d_ro` or `sampler`.
"""

from __future__ import annotations

from collections.abc import Iterator

from kernelpass import ir
from kernelpass.analysis.itanium import parameter_names
from kernelpass.analysis.opencl.address_spaces import GENERIC_SPACE, PRIVATE_SPACE
from kernelpass.analysis.opencl.metadata import argument_info, is_kernel
from kernelpass.errors import KernelpassError

# The order is that of SPIR-V's access qualifiers, so the index of an entry is its number.
ACCESS_QUALIFIERS = {"ro": "read_only", "wo": "write_only", "rw": "read_write"}
# These numbers are SPIR-V's `Dim`.
_DIMENSIONS = {"image1d": 0, "image2d": 1, "image3d": 2}
_BUFFER_DIMENSION = 5
_BUILTIN_RESULTS = {
    "_Z17create_user_eventv": "clk_event",
    "_Z17get_default_queuev": "queue",
    "__translate_sampler_initializer": "sampler",
}
_HANDLES_WITHOUT_PARAMETERS = {
    "sampler": "Sampler",
    "queue": "Queue",
    "event": "Event",
    "clkevent": "DeviceEvent",
    "clk_event": "DeviceEvent",
    "reserveid": "ReserveId",
    "reserve_id": "ReserveId",
}


def spelled_handle(type_: ir.Type) -> ir.TargetType | None:
    """Return the target extension type of a type that names a handle, and None for other types.

    For example, `%opencl.pipe_ro_t*` and `target("spirv.Pipe", 0)` both give the latter.
    """
    if isinstance(type_, ir.TargetType):
        return type_
    pointee = type_.pointee if isinstance(type_, ir.PointerType) else None
    if not (isinstance(pointee, ir.StructType) and pointee.name and pointee.opaque):
        return None
    family, _, rest = pointee.name.partition(".")
    name, _, rest = rest.partition(".")
    if family == "spirv":
        # The parameters follow the name, as in `spirv.Image._void_1_0_0_0_0_0_0`.
        words = rest.partition(".")[0].split("_")[1:]
        return ir.TargetType(
            f"spirv.{name}", [int(word) if word.isdecimal() else ir.VOID for word in words]
        )
    return _target_type(name.removesuffix("_t")) if family == "opencl" else None


def handle_name(handle: ir.TargetType) -> str | None:
    """Return the name of clang 15's struct for a handle, such as `opencl.image2d_ro_t`."""
    images = [
        f"{family}{shape}{sampling}"
        for family in _DIMENSIONS
        for shape in ("", "_array", "_buffer")
        for sampling in ("", "_depth", "_msaa", "_msaa_depth")
    ]
    names = ["sampler", "queue", "event", "clk_event", "reserve_id"]
    names += (f"{stem}_{access}" for stem in ("pipe", *images) for access in ACCESS_QUALIFIERS)
    return next((f"opencl.{name}_t" for name in names if _target_type(name) == handle), None)


def handle_types(module: ir.Module) -> dict[ir.Definition, ir.Type]:
    """Map each pointer that is a handle to the type that a newer clang would give it.

    An alloca that holds a handle, and a function that returns one, map to the handle's type too.
    The types start at kernels and built-in functions, and spread through copies in both directions.
    """
    types: dict[ir.Definition, ir.Type] = {}
    pending: list[tuple[ir.Definition, ir.Type]] = []
    for function in module.functions:
        for value, short_name in _declared_handles(function):
            if handle := _target_type(short_name):
                pending.append((value, handle))
    while pending:
        value, type_ = pending.pop()
        if value not in types:
            types[value] = type_
            for copy in _values_of_same_type(value):
                if isinstance(copy, ir.Argument | ir.Instruction | ir.Function):
                    pending.append((copy, type_))
                elif not isinstance(copy, ir.Literal):
                    raise _untraceable(value)
        elif types[value] != type_:
            raise _untraceable(value)
    return types


def signature_with_handles(function: ir.Function) -> list[ir.Type]:
    """Return the result type and then the parameter types, as a newer clang would give them."""
    types = [function.return_type, *function.function_type.parameters]
    for value, short_name in _declared_handles(function):
        if handle := _target_type(short_name):
            types[value.index + 1 if isinstance(value, ir.Argument) else 0] = handle
    return [spelled_handle(type_) or type_ for type_ in types]


def _declared_handles(function: ir.Function) -> Iterator[tuple[ir.Definition, str]]:
    """Yield the arguments that a function's name or metadata suggests to be handles.

    Each comes with a possible short name. The function itself stands for its result.
    """
    name = function.name
    if (result := _builtin_result(name)) and _is_plain_pointer(function.return_type):
        yield function, result
    if is_kernel(function):
        for argument in function.arguments:
            if _is_plain_pointer(argument.type):
                yield argument, _short_name_from_metadata(argument)
    elif name.startswith("__") and "_pipe" in name and function.is_declaration:
        access = "wo" if "write" in name or name.endswith("_wo") else "ro"
        if function.arguments and _is_plain_pointer(function.arguments[0].type):
            yield function.arguments[0], f"pipe_{access}"
    elif "ocl_" in name and (type_names := parameter_names(name)):
        # The mangling omits a leading `sret` pointer or `this`, so count from the end.
        for argument, type_name in zip(function.arguments[::-1], type_names[::-1], strict=False):
            if type_name.startswith("ocl_") and _is_plain_pointer(argument.type):
                yield argument, type_name.removeprefix("ocl_")


def _builtin_result(name: str) -> str:
    """Return the short name of the handle that a built-in function returns, or an empty string."""
    if name.startswith("__") and name.endswith(("reserve_read_pipe", "reserve_write_pipe")):
        return "reserve_id"
    if name.startswith(("_Z21async_work_group_copy", "_Z29async_work_group_strided_copy")):
        return "event"
    return _BUILTIN_RESULTS.get(name, "")


def _is_plain_pointer(type_: ir.Type) -> bool:
    """Return whether a type is a pointer whose pointee does not already name a handle."""
    return isinstance(type_, ir.PointerType) and not spelled_handle(type_)


def _short_name_from_metadata(argument: ir.Argument) -> str:
    """Return the short name that a kernel argument would have if it were a handle."""
    qualifier = argument_info(argument, "access_qual")
    access = next((short for short, full in ACCESS_QUALIFIERS.items() if full == qualifier), "")
    if "pipe" in (argument_info(argument, "type_qual") or "").split():
        return f"pipe_{access}"
    name = argument_info(argument, "base_type") or argument_info(argument, "type") or ""
    if not name.endswith("_t"):
        return ""
    stem = name.removesuffix("_t")
    return f"{stem}_{access}" if access else stem


def _target_type(short_name: str) -> ir.TargetType | None:
    """Return the type of the handle with this short name, or None if there is no such handle."""
    if short_name in _HANDLES_WITHOUT_PARAMETERS:
        return ir.TargetType(f"spirv.{_HANDLES_WITHOUT_PARAMETERS[short_name]}", [])
    family, *words = short_name.split("_")
    if not words or words[-1] not in ACCESS_QUALIFIERS:
        return None
    access = list(ACCESS_QUALIFIERS).index(words[-1])
    if family == "pipe":
        return ir.TargetType("spirv.Pipe", [access])
    if family not in _DIMENSIONS:
        return None
    dimension = _BUFFER_DIMENSION if "buffer" in words else _DIMENSIONS[family]
    depth = int("depth" in words)
    arrayed = int("array" in words)
    multisampled = int("msaa" in words)
    # These are the operands of `OpTypeImage`. Its "sampled" and "format" are unknown, which is 0.
    return ir.TargetType(
        "spirv.Image", [ir.VOID, dimension, depth, arrayed, multisampled, 0, 0, access]
    )


def _values_of_same_type(value: ir.Definition) -> Iterator[ir.Value]:
    """Yield the values that a handle is directly copied from or to."""
    if isinstance(value, ir.Function):
        yield from (call.instruction for call in ir.calls_of(value))
        yield from (ret.operands[0] for ret in value.instructions if ret.opcode == "ret")
    elif ir.Alloca.of(value):
        for user in value.users:
            if load := ir.Load.of(user):
                yield load.instruction
            elif (store := ir.Store.of(user)) and store.pointer is value:
                yield store.value
    else:
        yield from _sources(value)
        for user in value.users:
            yield from _destinations(value, user)


def _sources(value: ir.Definition) -> Iterator[ir.Value]:
    """Yield the values that a handle is copied from. Raise an error if it is not a copy."""
    if isinstance(value, ir.Argument):
        for site in ir.calls_of(value.function):
            if site.called_function is None:
                raise _untraceable(value)
            yield site.arguments[value.index]
    elif (load := ir.Load.of(value)) and _may_point_to_stack(load.pointer):
        if _is_pointer_alloca(load.pointer):
            yield load.pointer
    elif (call := ir.Call.of(value)) and call.called_function:
        yield call.called_function
    elif phi := ir.Phi.of(value):
        yield from (incoming for incoming, _ in phi.incoming)
    elif isinstance(value, ir.Instruction) and value.opcode == "select":
        yield from value.operands[1:]
    else:
        raise _untraceable(value)


def _destinations(value: ir.Definition, user: object) -> Iterator[ir.Value]:
    """Yield the values that `user` copies a handle to. Raise an error for any other use."""
    store = ir.Store.of(user)
    if store and store.pointer is not value and _may_point_to_stack(store.pointer):
        if _is_pointer_alloca(store.pointer):
            yield store.pointer
    elif (call := ir.Call.of(user)) and (callee := call.called_function):
        pairs = zip(call.arguments, callee.arguments, strict=False)
        yield from (parameter for argument, parameter in pairs if argument is value)
    elif isinstance(user, ir.Instruction) and user.opcode in ("phi", "select"):
        yield user
    elif isinstance(user, ir.Instruction) and user.opcode == "ret":
        yield user.function
    else:
        raise _untraceable(value)


def _may_point_to_stack(pointer: ir.Value) -> bool:
    """Return whether a pointer may point to the stack, the only memory that can hold a handle."""
    spaces = (PRIVATE_SPACE, GENERIC_SPACE)
    return isinstance(pointer.type, ir.PointerType) and pointer.type.address_space in spaces


def _is_pointer_alloca(pointer: ir.Value) -> bool:
    """Return whether a pointer is an alloca of a single pointer.

    Types spread only through such allocas. A handle that is loaded from an array or a struct gets
    its type from its own uses.
    """
    alloca = ir.Alloca.of(pointer)
    return alloca is not None and isinstance(alloca.allocated_type, ir.PointerType)


def _untraceable(value: ir.Definition) -> KernelpassError:
    """Make the error for a handle whose type cannot be inferred."""
    function = value.function if isinstance(value, ir.Argument | ir.Instruction) else value
    return KernelpassError(
        f"{function.reference} has an image, sampler, pipe or event that is"
        " spelled as a pointer, and does more with it than pass it on;"
        " compile with clang 17 or newer"
    )

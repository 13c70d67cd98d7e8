"""SPIR-V types for the images, samplers, pipes and events that old clangs spell as pointers."""

from __future__ import annotations

from collections.abc import Iterator

from kernelpass import ir
from kernelpass.analysis.itanium import parameter_names
from kernelpass.analysis.opencl.metadata import argument_info, is_kernel
from kernelpass.errors import KernelpassError

ACCESS = {"ro": "read_only", "wo": "write_only", "rw": "read_write"}  # in SPIR-V's order
_DIMENSIONS = {"image1d": 0, "image2d": 1, "image3d": 2}
_BUFFER_DIMENSION = 5
_BUILTIN_RESULTS = {"_Z17create_user_eventv": "clk_event", "_Z17get_default_queuev": "queue"}
_PLAIN_HANDLES = {
    "sampler": "Sampler",
    "queue": "Queue",
    "event": "Event",
    "clkevent": "DeviceEvent",
    "clk_event": "DeviceEvent",
    "reserveid": "ReserveId",
    "reserve_id": "ReserveId",
}


def spelled_handle(type_: ir.Type) -> ir.TargetType | None:
    """The handle that a type is by its name: `target("spirv.Pipe", 0)`, `%opencl.pipe_ro_t*`."""
    pointee = type_.pointee if isinstance(type_, ir.PointerType) else None
    if not (isinstance(pointee, ir.StructType) and pointee.name and pointee.opaque):
        return type_ if isinstance(type_, ir.TargetType) else None
    family, name, listed, *_ = *pointee.name.split("."), "", ""
    if family == "spirv":  # such as `spirv.Image._void_1_0_0_0_0_0_0`
        words = listed.split("_")[1:]
        return ir.TargetType(
            f"spirv.{name}", [int(each) if each.isdecimal() else ir.VOID for each in words]
        )
    return _target_type(name.removesuffix("_t")) if family == "opencl" else None


def handle_name(handle: ir.TargetType) -> str | None:
    """The struct that clang 15 spells it as a pointer to, such as `opencl.image2d_ro_t`."""
    shapes = ("", "_array", "_buffer")
    traits = ("", "_depth", "_msaa", "_msaa_depth")
    images = (
        f"{family}{shape}{trait}" for family in _DIMENSIONS for shape in shapes for trait in traits
    )
    names = ["sampler", "queue", "event", "clk_event", "reserve_id"]
    names += (f"{stem}_{access}" for stem in ("pipe", *images) for access in ACCESS)
    return next((f"opencl.{name}_t" for name in names if _target_type(name) == handle), None)


def handle_types(module: ir.Module) -> dict[ir.Definition, ir.Type]:
    """The type that a newer clang would write, for each pointer that is a handle.

    Stack slots that hold a handle, and functions that return one, are listed with its type too.
    """
    types: dict[ir.Definition, ir.Type] = {}
    pending: list[tuple[ir.Definition, ir.Type]] = [
        (value, named)
        for function in module.functions
        for value, name in _named_handles(function)
        if (named := _target_type(name))
    ]
    while pending:
        value, type_ = pending.pop()
        if value not in types:
            types[value] = type_
            for copy in _copies(value):
                if isinstance(copy, ir.Argument | ir.Instruction | ir.Function):
                    pending.append((copy, type_))
                elif not isinstance(copy, ir.Literal):
                    raise _untraceable(value)
        elif types[value] != type_:
            raise _untraceable(value)
    return types


def _named_handles(function: ir.Function) -> Iterator[tuple[ir.Definition, str]]:
    """What may be a handle, by names such as `image2d_array_ro`, `pipe_wo` and `sampler`."""
    name = function.name
    if (result := _builtin_result(name)) and _is_plain_pointer(function.return_type):
        yield function, result
    if is_kernel(function):
        yield from ((each, _kernel_handle(each)) for each in _pointer_arguments(function))
    elif name.startswith("__") and "_pipe" in name and function.is_declaration:
        access = "wo" if "write" in name or name.endswith("_wo") else "ro"
        yield from (
            (each, f"pipe_{access}") for each in _pointer_arguments(function) if not each.index
        )
    elif "ocl_" in name and (names := parameter_names(name)):
        # A hidden result pointer or `this` comes first, so count from the end.
        for argument, type_name in zip(function.arguments[::-1], names[::-1], strict=False):
            if type_name.startswith("ocl_") and _is_plain_pointer(argument.type):
                yield argument, type_name.removeprefix("ocl_")


def _builtin_result(name: str) -> str:
    if name.startswith("__") and name.endswith(("reserve_read_pipe", "reserve_write_pipe")):
        return "reserve_id"
    if name.startswith(("_Z21async_work_group_copy", "_Z29async_work_group_strided_copy")):
        return "event"
    if name in _BUILTIN_RESULTS:
        return _BUILTIN_RESULTS[name]
    return "sampler" if name == "__translate_sampler_initializer" else ""


def _pointer_arguments(function: ir.Function) -> list[ir.Argument]:
    return [each for each in function.arguments if _is_plain_pointer(each.type)]


def _is_plain_pointer(type_: ir.Type) -> bool:
    return isinstance(type_, ir.PointerType) and not spelled_handle(type_)


def _kernel_handle(argument: ir.Argument) -> str:
    stated = argument_info(argument, "access_qual")
    access = next((short for short, word in ACCESS.items() if word == stated), "")
    if "pipe" in (argument_info(argument, "type_qual") or "").split():
        return f"pipe_{access}"
    name = argument_info(argument, "base_type") or argument_info(argument, "type") or ""
    if not name.endswith("_t"):
        return ""
    return name.removesuffix("_t") + (f"_{access}" if access else "")


def _target_type(name: str) -> ir.TargetType | None:
    family, *words = name.split("_")
    parameters: list[ir.Type | int]
    if name in _PLAIN_HANDLES:
        kind, parameters = _PLAIN_HANDLES[name], []
    elif not words or words[-1] not in ACCESS:
        return None
    elif family == "pipe":
        kind, parameters = "Pipe", [list(ACCESS).index(words[-1])]
    elif family in _DIMENSIONS:
        dimension = _BUFFER_DIMENSION if "buffer" in words else _DIMENSIONS[family]
        traits = (int(word in words) for word in ("depth", "array", "msaa"))
        kind, parameters = (
            "Image",
            [ir.VOID, dimension, *traits, 0, 0, list(ACCESS).index(words[-1])],
        )
    else:
        return None
    return ir.TargetType(f"spirv.{kind}", parameters)


def _copies(value: ir.Definition) -> Iterator[ir.Value]:
    """What is one step before or after `value`, and must have its type."""
    if isinstance(value, ir.Function):
        yield from (call.instruction for call in ir.calls_of(value))
        yield from (each.operands[0] for each in value.instructions if each.opcode == "ret")
    elif ir.Alloca.of(value):
        for user in value.users:
            if load := ir.Load.of(user):
                yield load.instruction
            elif (store := ir.Store.of(user)) and store.pointer is value:
                yield store.value
    else:
        yield from _origins(value)
        for user in value.users:
            yield from _destinations(value, user)


def _origins(value: ir.Definition) -> Iterator[ir.Value]:
    if isinstance(value, ir.Argument):
        for each in ir.calls_of(value.function):
            if each.called_function is None:
                raise _untraceable(value)
            yield each.arguments[value.index]
    elif (load := ir.Load.of(value)) and _is_private(load.pointer):
        yield from _variable(load.pointer)
    elif (call := ir.Call.of(value)) and call.called_function:
        yield call.called_function
    elif phi := ir.Phi.of(value):
        yield from (incoming for incoming, _ in phi.incoming)
    elif isinstance(value, ir.Instruction) and value.opcode == "select":
        yield from value.operands[1:]
    else:
        raise _untraceable(value)


def _destinations(value: ir.Definition, user: object) -> Iterator[ir.Value]:
    if (store := ir.Store.of(user)) and store.pointer is not value and _is_private(store.pointer):
        yield from _variable(store.pointer)
    elif (call := ir.Call.of(user)) and (callee := call.called_function):
        passed = zip(call.arguments, callee.arguments, strict=False)
        yield from (parameter for argument, parameter in passed if argument is value)
    elif isinstance(user, ir.Instruction) and user.opcode in ("phi", "select"):
        yield user
    elif isinstance(user, ir.Instruction) and user.opcode == "ret":
        yield user.function
    else:
        raise _untraceable(value)


def _is_private(pointer: ir.Value) -> bool:
    """Whether it may point to the stack, the only memory that can hold a handle."""
    return isinstance(pointer.type, ir.PointerType) and pointer.type.address_space in (0, 4)


def _variable(pointer: ir.Value) -> list[ir.Value]:
    """The slot of a plain variable. In an array or a struct, each access goes by its own uses."""
    slot = ir.Alloca.of(pointer)
    return [pointer] if slot and isinstance(slot.allocated_type, ir.PointerType) else []


def _untraceable(value: ir.Definition) -> KernelpassError:
    function = value.function if isinstance(value, ir.Argument | ir.Instruction) else value
    return KernelpassError(
        f"{function.reference} has an image, sampler, pipe or event that is"
        " spelled as a pointer, and does more with it than pass it on;"
        " compile with clang 17 or newer"
    )

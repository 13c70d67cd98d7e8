"""What a kernel's metadata says of its arguments: clang's lists, and `!kernelpass.args`."""

from __future__ import annotations

from typing import NamedTuple

from kernelpass import ir

KERNEL_CONVENTION = "spir_kernel"
ADDRESSES_KIND = "kernelpass.args"
GLOBALS_KIND = "kernelpass.globals"
POINTER_MARKER = "clspv.pointer_from_pod"
INTEGER_NAMES = {8: "char", 16: "short", 32: "int", 64: "long"}
_SIGNS = {
    **dict.fromkeys(("char", "short", "int", "long", "signed"), True),
    **dict.fromkeys(("uchar", "ushort", "uint", "ulong", "unsigned", "bool", "size_t"), False),
}


class AddressArgument(NamedTuple):
    """What an `i64` argument was before the rewrite. A string is empty where nothing said."""

    position: int
    address_space: int
    type: str
    base_type: str
    qualifiers: str


def is_kernel(function: ir.Function) -> bool:
    return function.calling_convention == KERNEL_CONVENTION


def is_kernel_of_any_target(function: ir.Function) -> bool:
    """Also true for `amdgpu_kernel` and `ptx_kernel`."""
    return function.calling_convention.endswith("_kernel")


def argument_list(kernel: ir.Function, kind: str) -> ir.MDNode | None:
    """The list `kernel_arg_<kind>`, if it has an entry for each argument."""
    node = kernel.metadata.get(f"kernel_arg_{kind}")
    return node if node and len(node.operands) == len(kernel.arguments) else None


def argument_info(argument: ir.Argument, kind: str) -> str | None:
    """The argument's string in a list such as `base_type`, `type_qual` or `name`."""
    kernel = argument.function
    node = kernel.metadata.get(f"kernel_arg_{kind}")
    entries = node.operands if node else ()
    entry = entries[argument.index] if len(entries) == len(kernel.arguments) else None
    return entry.text if isinstance(entry, ir.MDString) else None


def is_signed(argument: ir.Argument, type_name: str) -> bool | None:
    """The sign of an integer argument that the source calls `type_name`; None if nothing says."""
    if not isinstance(argument.type.scalar, ir.IntType):
        return None
    if "signext" in argument.attributes or "zeroext" in argument.attributes:
        return "signext" in argument.attributes
    return _SIGNS.get(type_name.partition(" ")[0].rstrip("0123456789"))


def address_arguments(kernel: ir.Function) -> dict[int, AddressArgument]:
    """The arguments that an earlier rewrite made addresses, by position."""
    listed = kernel.metadata.get(ADDRESSES_KIND)
    found = {}
    for entry in listed.operands if listed else ():
        match entry.operands if isinstance(entry, ir.MDNode) else ():
            case (
                first,
                second,
                ir.MDString() as type_,
                ir.MDString() as base,
                ir.MDString() as qualifiers,
            ):
                position, space = ir.integer_value(first), ir.integer_value(second)
            case _:
                position = space = None
        if position is None or space is None or not 0 <= position < len(kernel.arguments):
            raise kernel.error(f"!{ADDRESSES_KIND} of {kernel.reference} is malformed")
        found[position] = AddressArgument(position, space, type_.text, base.text, qualifiers.text)
    return found


def globals_argument(kernel: ir.Function) -> int | None:
    """The position of the argument that `physical-globals` added."""
    if (node := kernel.metadata.get(GLOBALS_KIND)) is None:
        return None
    position = ir.integer_value(node.operands[0]) if node.operands else None
    if position is None or not 0 <= position < len(kernel.arguments):
        raise kernel.error(f"!{GLOBALS_KIND} of {kernel.reference} is malformed")
    return position


def language_version(module: ir.Module) -> tuple[int, int] | None:
    """The newest version of OpenCL C that a part of the module was compiled as."""
    listed = module.metadata.named("opencl.ocl.version")
    versions = []
    for entry in listed.operands if listed else ():
        match list(map(ir.integer_value, entry.operands)) if isinstance(entry, ir.MDNode) else ():
            case [int(major), int(minor)]:
                versions.append((major, minor))
    return max(versions, default=None)

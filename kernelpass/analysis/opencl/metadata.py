"""Recognize kernels, and read their metadata: clang's `kernel_arg_*` lists and our own records."""

from __future__ import annotations

from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import LOCAL_SPACE

KERNEL_CONVENTION = "spir_kernel"
ADDRESSES_KIND = "kernelpass.args"
GLOBALS_KIND = "kernelpass.globals"
# These string attributes mark an `i8` that was a `bool`, and the pointer to `extern __shared__`.
BOOL_MARKER = "kernelpass.bool"
EXTERN_SHARED_MARKER = "kernelpass.extern_shared"
# clspv expects this attachment on an `inttoptr` that converts an address argument.
POINTER_MARKER = "clspv.pointer_from_pod"
INTEGER_NAMES = {8: "char", 16: "short", 32: "int", 64: "long"}
# This table is keyed by the first word of a type's name, without a vector's length.
_IS_SIGNED = {
    "char": True,
    "short": True,
    "int": True,
    "long": True,
    "signed": True,
    "uchar": False,
    "ushort": False,
    "uint": False,
    "ulong": False,
    "unsigned": False,
    "bool": False,
    "size_t": False,
}


class AddressArgument(NamedTuple):
    """An entry of `!kernelpass.args`, which describes the pointer that an `i64` argument replaced.

    A string is empty if the kernel had no metadata for it.
    """

    position: int
    address_space: int
    type: str
    base_type: str
    qualifiers: str


def is_kernel(function: ir.Function) -> bool:
    return function.calling_convention == KERNEL_CONVENTION


def is_kernel_of_any_target(function: ir.Function) -> bool:
    """Return whether a function is a `spir_kernel`, an `amdgpu_kernel` or a `ptx_kernel`."""
    return function.calling_convention.endswith("_kernel")


def argument_list(kernel: ir.Function, kind: str) -> ir.MDNode | None:
    """Return the list `kernel_arg_<kind>`, if it has an entry for each argument."""
    node = kernel.metadata.get(f"kernel_arg_{kind}")
    return node if node and len(node.operands) == len(kernel.arguments) else None


def argument_info(argument: ir.Argument, kind: str) -> str | None:
    """Return an argument's string in `kernel_arg_<kind>`, or None if there is no such string."""
    kernel = argument.function
    node = kernel.metadata.get(f"kernel_arg_{kind}")
    entries = node.operands if node else ()
    entry = entries[argument.index] if len(entries) == len(kernel.arguments) else None
    return entry.text if isinstance(entry, ir.MDString) else None


def is_signed(argument: ir.Argument, type_name: str) -> bool | None:
    """Return whether an integer argument is signed, or None if it has no known sign.

    `type_name` is its type in the source. The attributes `signext` and `zeroext` take precedence.
    """
    if not isinstance(argument.type.scalar, ir.IntType):
        return None
    if "signext" in argument.attributes or "zeroext" in argument.attributes:
        return "signext" in argument.attributes
    return _IS_SIGNED.get(type_name.partition(" ")[0].rstrip("0123456789"))


def address_arguments(kernel: ir.Function) -> dict[int, AddressArgument]:
    """Map the position of each argument that a pass has made an `i64` address to its record."""
    node = kernel.metadata.get(ADDRESSES_KIND)
    if node is None:
        return {}
    records = {}
    for entry in node.operands:
        record = _decode_address_argument(entry)
        if record is None or not 0 <= record.position < len(kernel.arguments):
            raise kernel.error(f"!{ADDRESSES_KIND} of {kernel.reference} is malformed")
        records[record.position] = record
    return records


def _decode_address_argument(entry: ir.Value) -> AddressArgument | None:
    if not isinstance(entry, ir.MDNode) or len(entry.operands) != 5:
        return None
    position, space = map(ir.integer_value, entry.operands[:2])
    strings = [operand.text for operand in entry.operands[2:] if isinstance(operand, ir.MDString)]
    if position is None or space is None or len(strings) != 3:
        return None
    return AddressArgument(position, space, *strings)


def globals_argument(kernel: ir.Function) -> int | None:
    """Return the position of the argument that `physical-globals` added, if there is one."""
    if (node := kernel.metadata.get(GLOBALS_KIND)) is None:
        return None
    position = ir.integer_value(node.operands[0]) if node.operands else None
    if position is None or not 0 <= position < len(kernel.arguments):
        raise kernel.error(f"!{GLOBALS_KIND} of {kernel.reference} is malformed")
    return position


def is_extern_shared(variable: ir.GlobalVariable) -> bool:
    """Return whether a variable is an array in local memory whose size the launch gives."""
    if variable.address_space != LOCAL_SPACE or not variable.is_declaration:
        return False
    return isinstance(variable.value_type, ir.ArrayType) and variable.value_type.count == 0


def extern_shared_argument(function: ir.Function) -> int | None:
    """Return the position of the argument that stands for `extern __shared__`, if there is one."""
    for argument in function.arguments:
        if EXTERN_SHARED_MARKER in argument.attributes:
            return argument.index
    return None


def language_version(module: ir.Module) -> tuple[int, int] | None:
    """Return the newest version of OpenCL C that any part of the module was compiled as."""
    node = module.metadata.named("opencl.ocl.version")
    if node is None:
        return None
    versions = []
    for entry in node.operands:
        if isinstance(entry, ir.MDNode):
            match list(map(ir.integer_value, entry.operands)):
                case [int(major), int(minor)]:
                    versions.append((major, minor))
    return max(versions, default=None)

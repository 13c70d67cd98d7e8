"""Collect what a host must know to launch each kernel of a module."""

from __future__ import annotations

from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.memory_layout import Layout, Layouts, align_to
from kernelpass.analysis.opencl.arguments import ArgumentClassifier, Kind
from kernelpass.analysis.opencl.handle_types import ACCESS_QUALIFIERS
from kernelpass.analysis.opencl.initializers import FINALIZER_KIND, INITIALIZER_KIND, priorities
from kernelpass.analysis.opencl.metadata import (
    ADDRESSES_KIND,
    BOOL_MARKER,
    INTEGER_NAMES,
    AddressArgument,
    address_arguments,
    argument_info,
    extern_shared_argument,
    globals_argument,
    is_kernel,
    is_signed,
)
from kernelpass.analysis.opencl.warps import WARP_SIZE, kernels_that_assume_warps
from kernelpass.errors import KernelpassError

ADDRESS = "address"
IMAGE_KINDS = (Kind.IMAGE.value, Kind.SAMPLER.value)
_BY_VALUE = (ADDRESS, Kind.SCALAR.value, Kind.STRUCT.value)
_POINTERS = (Kind.BUFFER, Kind.LOCAL, Kind.POINTER)
_SPACE_NAMES = ("private", "global", "constant", "local", "generic")


class ArgumentAbi(NamedTuple):
    """The description of one kernel argument. A string is empty if the module does not give it."""

    position: int
    name: str
    kind: str  # This is `address`, or the value of a `Kind`.
    layout: Layout
    alignment: int  # `byval` may ask for more alignment than the layout has.
    offset: int | None  # A by-value argument lies here in the kernel's argument block.
    type: str
    base_type: str
    qualifiers: tuple[str, ...]
    address_space: int | None = None  # A pointer or an address points into this address space.
    access: str = ""  # An image or a pipe has an access qualifier, such as `read_only`.
    is_signed: bool | None = None  # Only an integer, or a vector of integers, has a sign.

    @property
    def space_name(self) -> str:
        return space_name(self.address_space)


def space_name(space: int | None) -> str:
    """Return OpenCL's name for an address space, or an empty string if it has none."""
    return _SPACE_NAMES[space] if space is not None and 0 <= space < len(_SPACE_NAMES) else ""


class WorkGroup(NamedTuple):
    """A kernel's requirements and hints for its work-groups. None means that it states nothing."""

    required_size: list[int] | None
    size_hint: list[int] | None
    required_sub_group_size: int | None
    vector_type_hint: str | None
    uniform: bool | None


class KernelAbi(NamedTuple):
    """The description of one kernel. Its argument block is a C struct of the by-value arguments."""

    function: ir.Function
    work_group: WorkGroup
    arguments: list[ArgumentAbi]
    block_size: int
    block_alignment: int
    is_initializer: bool = False  # An initializer constructs C++ globals, and is launched first.
    is_finalizer: bool = False
    globals_argument: int | None = None  # `physical-globals` added the argument at this position.
    extern_shared_argument: int | None = None

    @property
    def name(self) -> str:
        return self.function.name


def kernel_abis(module: ir.Module, for_vulkan: bool = False) -> list[KernelAbi]:
    """Describe each kernel that the module defines, in module order.

    A Vulkan host passes images and samplers by value, as 64-bit integers.
    """
    classifier = ArgumentClassifier(module)
    layouts = Layouts(module.data_layout)
    initializers = priorities(module, INITIALIZER_KIND)
    finalizers = priorities(module, FINALIZER_KIND)
    with_warps = kernels_that_assume_warps(module)
    return [
        _describe_kernel(
            function, classifier, layouts, for_vulkan, function in with_warps
        )._replace(
            is_initializer=function in initializers,
            is_finalizer=function in finalizers,
            globals_argument=globals_argument(function),
            extern_shared_argument=extern_shared_argument(function),
        )
        for function in module.functions
        if is_kernel(function) and not function.is_declaration
    ]


def _describe_kernel(
    kernel: ir.Function,
    classifier: ArgumentClassifier,
    layouts: Layouts,
    for_vulkan: bool,
    assumes_warps: bool,
) -> KernelAbi:
    """Describe each argument of `kernel`, and pack the by-value arguments into one block."""
    records = address_arguments(kernel)
    arguments = []
    block_end = 0
    block_alignment = 1
    for argument in kernel.arguments:
        attributes = argument.attributes
        type_in_memory = attributes.type_of("byval") or attributes.type_of("byref")
        try:
            layout = layouts.of(type_in_memory or argument.type)
        except KernelpassError as error:
            subject = f"argument {argument.index} of {kernel.reference}"
            raise kernel.error(f"{subject}: {error.message}") from None
        abi = _describe_argument(argument, classifier.kind_of(argument), layout)
        if type_in_memory:
            abi = abi._replace(alignment=max(layout.alignment, attributes.align or 1))
        if record := records.get(argument.index):
            abi = _as_address(abi, argument, record)
        is_integer_handle = for_vulkan and abi.kind in IMAGE_KINDS
        if is_integer_handle:
            abi = abi._replace(layout=layouts.of(ir.I64), is_signed=False)
        if abi.kind in _BY_VALUE or is_integer_handle:
            offset = align_to(block_end, abi.alignment)
            abi = abi._replace(offset=offset)
            block_end = offset + layout.size
            block_alignment = max(block_alignment, abi.alignment)
        arguments.append(abi)
    block_size = align_to(block_end, block_alignment)
    work_group = _work_group(kernel)
    if assumes_warps:
        work_group = work_group._replace(required_sub_group_size=WARP_SIZE)
    return KernelAbi(kernel, work_group, arguments, block_size, block_alignment)


def _describe_argument(argument: ir.Argument, kind: Kind, layout: Layout) -> ArgumentAbi:
    """Describe an argument from its type and clang's metadata. The caller sets its offset."""
    type_name = argument_info(argument, "type") or ""
    base_type = argument_info(argument, "base_type") or ""
    if BOOL_MARKER in argument.attributes:
        type_name, base_type = type_name or "bool", "bool"
    qualifiers = argument_info(argument, "type_qual") or ""
    address_space = None
    if kind in _POINTERS and isinstance(argument.type, ir.PointerType):
        address_space = argument.type.address_space
    return ArgumentAbi(
        position=argument.index,
        name=argument_info(argument, "name") or argument.name,
        kind=kind.value,
        layout=layout,
        alignment=layout.alignment,
        offset=None,
        type=type_name,
        base_type=base_type,
        qualifiers=tuple(qualifiers.split()),
        address_space=address_space,
        access=_access_qualifier(argument) if kind in (Kind.IMAGE, Kind.PIPE) else "",
        is_signed=is_signed(argument, base_type or type_name),
    )


def _as_address(abi: ArgumentAbi, argument: ir.Argument, record: AddressArgument) -> ArgumentAbi:
    """Describe an `i64` argument as the pointer that it replaced."""
    if argument.type != ir.I64:
        kernel = argument.function
        raise kernel.error(
            f"!{ADDRESSES_KIND} says that argument {argument.index} of {kernel.reference}"
            f" is an address, but it is {argument.type} and not i64"
        )
    return abi._replace(
        kind=ADDRESS,
        type=record.type,
        base_type=record.base_type,
        qualifiers=tuple(record.qualifiers.split()),
        address_space=record.address_space,
        is_signed=False,
    )


def _access_qualifier(argument: ir.Argument) -> str:
    """Read the access qualifier of an image or a pipe from the metadata, or else from its type."""
    qualifier = argument_info(argument, "access_qual")
    if qualifier and qualifier in ACCESS_QUALIFIERS.values():
        return qualifier
    type_ = argument.type
    if isinstance(type_, ir.TargetType) and type_.parameters:
        for number, qualifier in enumerate(ACCESS_QUALIFIERS.values()):
            if number == type_.parameters[-1]:
                return qualifier
    if isinstance(type_, ir.PointerType) and isinstance(type_.pointee, ir.StructType):
        for abbreviation, qualifier in ACCESS_QUALIFIERS.items():
            if f"_{abbreviation}_t" in type_.pointee.name:
                return qualifier
    return ""


def _work_group(kernel: ir.Function) -> WorkGroup:
    sub_group = _integers(kernel, "intel_reqd_sub_group_size")
    if sub_group is None:
        sub_group = _integers(kernel, "reqd_sub_group_size")
    return WorkGroup(
        required_size=_integers(kernel, "reqd_work_group_size"),
        size_hint=_integers(kernel, "work_group_size_hint"),
        required_sub_group_size=sub_group[0] if sub_group else None,
        vector_type_hint=_vector_type_hint(kernel),
        uniform=_has_uniform_work_groups(kernel),
    )


def _has_uniform_work_groups(kernel: ir.Function) -> bool | None:
    if attribute := kernel.attributes.get("uniform-work-group-size"):
        return attribute.value != "false"
    # Since LLVM 23 the attribute has no value, and its absence means false.
    return False if kernel.module.dialect.claimed_version > ir.OWN_VERSION else None


def _integers(kernel: ir.Function, kind: str) -> list[int] | None:
    """Return the integers in a metadata attachment, or None if the kernel lacks the attachment."""
    if (node := kernel.metadata.get(kind)) is None:
        return None
    numbers = [number for number in map(ir.integer_value, node.operands) if number is not None]
    if not numbers or len(numbers) != len(node.operands):
        raise kernel.error(f"!{kind} of {kernel.reference} is not a list of integers")
    return numbers


def _vector_type_hint(kernel: ir.Function) -> str | None:
    """Return the type in `!vec_type_hint` as OpenCL C spells it, such as `uint4`."""
    node = kernel.metadata.get("vec_type_hint")
    if node is None or len(node.operands) != 2:
        return None
    sample, signed = node.operands
    scalar = sample.type.scalar
    lanes = sample.type.count if isinstance(sample.type, ir.VectorType) else ""
    if isinstance(scalar, ir.IntType) and scalar.bits in INTEGER_NAMES:
        prefix = "" if ir.integer_value(signed) else "u"
        return f"{prefix}{INTEGER_NAMES[scalar.bits]}{lanes}"
    return f"{scalar}{lanes}" if isinstance(scalar, ir.FloatType) else None

"""What a host must know to launch each kernel of a module."""

from __future__ import annotations

from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.memory_layout import Layout, Layouts
from kernelpass.analysis.opencl.arguments import ArgumentClassifier, Kind
from kernelpass.analysis.opencl.handle_types import ACCESS
from kernelpass.analysis.opencl.initializers import FINALIZER_KIND, INITIALIZER_KIND, priorities
from kernelpass.analysis.opencl.metadata import (
    ADDRESSES_KIND,
    INTEGER_NAMES,
    AddressArgument,
    address_arguments,
    argument_info,
    globals_argument,
    is_kernel,
    is_signed,
)
from kernelpass.errors import KernelpassError

ADDRESS = "address"
_BY_VALUE = (ADDRESS, Kind.SCALAR.value, Kind.STRUCT.value)
_POINTERS = (Kind.BUFFER, Kind.LOCAL, Kind.POINTER)
_SPACE_NAMES = ("private", "global", "constant", "local", "generic")


class ArgumentAbi(NamedTuple):
    """A string is empty where the module does not say."""

    position: int
    name: str
    kind: str  # `address`, or the value of a `Kind`
    layout: Layout
    alignment: int  # `byval` may ask for more than the type does
    offset: int | None  # in the block of the kernel's by-value arguments
    type: str
    base_type: str
    qualifiers: tuple[str, ...]
    address_space: int | None = None  # of what it points to
    access: str = ""  # of an image or a pipe
    is_signed: bool | None = None  # of an integer or a vector of them

    @property
    def space_name(self) -> str:
        return space_name(self.address_space)


def space_name(space: int | None) -> str:
    return _SPACE_NAMES[space] if space is not None and 0 <= space < len(_SPACE_NAMES) else ""


class WorkGroup(NamedTuple):
    required_size: list[int] | None
    size_hint: list[int] | None
    required_sub_group_size: int | None
    vector_type_hint: str | None
    uniform: bool | None


class KernelAbi(NamedTuple):
    function: ir.Function
    work_group: WorkGroup
    arguments: list[ArgumentAbi]
    block_size: int
    block_alignment: int
    is_initializer: bool = False  # it constructs C++ globals, and must be launched first
    is_finalizer: bool = False
    globals_argument: int | None = None

    @property
    def name(self) -> str:
        return self.function.name


def kernel_abis(module: ir.Module) -> list[KernelAbi]:
    """One for each kernel that the module defines, in order."""
    kernels = [each for each in module.functions if is_kernel(each) and not each.is_declaration]
    classifier, layouts = ArgumentClassifier(module), Layouts(module.data_layout)
    first, last = (priorities(module, kind) for kind in (INITIALIZER_KIND, FINALIZER_KIND))
    return [
        _describe_kernel(kernel, classifier, layouts)._replace(
            is_initializer=kernel in first,
            is_finalizer=kernel in last,
            globals_argument=globals_argument(kernel),
        )
        for kernel in kernels
    ]


def _describe_kernel(
    kernel: ir.Function, classifier: ArgumentClassifier, layouts: Layouts
) -> KernelAbi:
    records = address_arguments(kernel)
    arguments, end, widest = [], 0, 1
    for argument in kernel.arguments:
        attributes = argument.attributes
        in_memory = attributes.type_of("byval") or attributes.type_of("byref")
        try:
            layout = layouts.of(in_memory or argument.type)
        except KernelpassError as error:
            place = f"argument {argument.index} of {kernel.reference}"
            raise kernel.error(f"{place}: {error.message}") from None
        described = _describe_argument(argument, classifier.kind_of(argument), layout)
        if in_memory:
            described = described._replace(alignment=max(layout.alignment, attributes.align or 1))
        if record := records.get(argument.index):
            described = _as_address(described, argument, record)
        if described.kind in _BY_VALUE:
            offset = end + -end % described.alignment
            described = described._replace(offset=offset)
            end, widest = offset + layout.size, max(widest, described.alignment)
        arguments.append(described)
    return KernelAbi(kernel, _work_group(kernel), arguments, end + -end % widest, widest)


def _describe_argument(argument: ir.Argument, kind: Kind, layout: Layout) -> ArgumentAbi:
    name, type_name, base_type, qualifiers = (
        argument_info(argument, each) or "" for each in ("name", "type", "base_type", "type_qual")
    )
    type_ = argument.type
    points = kind in _POINTERS
    return ArgumentAbi(
        position=argument.index,
        name=name or argument.name,
        kind=kind.value,
        layout=layout,
        alignment=layout.alignment,
        offset=None,
        type=type_name,
        base_type=base_type,
        qualifiers=tuple(qualifiers.split()),
        address_space=type_.address_space if points and isinstance(type_, ir.PointerType) else None,
        access=_access(argument) if kind in (Kind.IMAGE, Kind.PIPE) else "",
        is_signed=is_signed(argument, base_type or type_name),
    )


def _as_address(
    described: ArgumentAbi, argument: ir.Argument, record: AddressArgument
) -> ArgumentAbi:
    if argument.type != ir.I64:
        kernel = argument.function
        raise kernel.error(
            f"!{ADDRESSES_KIND} says that argument {argument.index} of {kernel.reference}"
            f" is an address, but it is {argument.type} and not i64"
        )
    return described._replace(
        kind=ADDRESS,
        type=record.type,
        base_type=record.base_type,
        qualifiers=tuple(record.qualifiers.split()),
        address_space=record.address_space,
        is_signed=False,
    )


def _access(argument: ir.Argument) -> str:
    type_, words = argument.type, list(ACCESS.values())
    if (stated := argument_info(argument, "access_qual")) in words:
        return str(stated)
    if isinstance(type_, ir.TargetType) and type_.parameters:
        return next((word for at, word in enumerate(words) if at == type_.parameters[-1]), "")
    if isinstance(type_, ir.PointerType) and isinstance(type_.pointee, ir.StructType):
        return next((ACCESS[each] for each in ACCESS if f"_{each}_t" in type_.pointee.name), "")
    return ""


def _work_group(kernel: ir.Function) -> WorkGroup:
    sub_group = _numbers(kernel, "intel_reqd_sub_group_size") or _numbers(
        kernel, "reqd_sub_group_size"
    )
    uniform = kernel.attributes.get("uniform-work-group-size")
    # LLVM 23 says it by the attribute alone.
    unstated = False if kernel.module.dialect.claimed_version > ir.OWN_VERSION else None
    return WorkGroup(
        required_size=_numbers(kernel, "reqd_work_group_size"),
        size_hint=_numbers(kernel, "work_group_size_hint"),
        required_sub_group_size=sub_group[0] if sub_group else None,
        vector_type_hint=_vector_type_hint(kernel),
        uniform=uniform.value != "false" if uniform else unstated,
    )


def _numbers(kernel: ir.Function, kind: str) -> list[int] | None:
    if (node := kernel.metadata.get(kind)) is None:
        return None
    numbers = [number for number in map(ir.integer_value, node.operands) if number is not None]
    if not numbers or len(numbers) != len(node.operands):
        raise kernel.error(f"!{kind} of {kernel.reference} is no list of integers")
    return numbers


def _vector_type_hint(kernel: ir.Function) -> str | None:
    node = kernel.metadata.get("vec_type_hint")
    if node is None or len(node.operands) != 2:
        return None
    sample, signed = node.operands
    scalar = sample.type.scalar
    lanes = sample.type.count if isinstance(sample.type, ir.VectorType) else ""
    if isinstance(scalar, ir.IntType) and scalar.bits in INTEGER_NAMES:
        return f"{'' if ir.integer_value(signed) else 'u'}{INTEGER_NAMES[scalar.bits]}{lanes}"
    return f"{scalar}{lanes}" if isinstance(scalar, ir.FloatType) else None

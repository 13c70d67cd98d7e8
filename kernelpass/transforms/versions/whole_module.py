"""Conversions of what concerns a module as a whole."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from kernelpass.analysis.opencl.metadata import is_kernel_of_any_target
from kernelpass.ir import (
    I32,
    Alloca,
    ArrayType,
    Change,
    Composite,
    ConstantExpression,
    DataLayout,
    GetElementPtr,
    GlobalValue,
    Instruction,
    IntType,
    MDNode,
    MDString,
    Module,
    StructType,
    Type,
    Value,
    architecture,
    calls_of,
    constant,
    integer_value,
    spelling_out,
)
from kernelpass.transforms.kernel_wrappers import wrap_kernels

_MAXIMUM, _MINIMUM = 7, 8  # how the linker merges a module flag
_FRAME_POINTER_KINDS = {3: (19, 2), 4: (22, 1)}  # the first version with each, and the nearest
_ALIGNED_WIDE_INTEGERS = "-i128:128"


def separate_called_kernels(module: Module, version: int, _: Sequence[Change]) -> None:
    """Send the calls of a kernel to an inner function."""
    called = list(filter(calls_of, filter(is_kernel_of_any_target, module.functions)))
    for kernel in called:
        if kernel.is_declaration:
            raise kernel.error(
                f"LLVM {version} allows no call of a kernel, and {kernel.reference} is only"
                " declared; link in its definition first"
            )
    wrap_kernels(dict.fromkeys(called, ()), inline=False)


def lower_module_flags(module: Module, version: int, _: Sequence[Change]) -> None:
    listed = module.metadata.named("llvm.module.flags")
    for flag in listed.operands if listed else ():
        if isinstance(flag, MDNode) and len(flag.operands) == 3:
            behaviour, name, value = flag.operands
            if version < 15 and integer_value(behaviour) == _MINIMUM:
                flag.set_operand(0, constant(I32, _MAXIMUM))
            if name == MDString("frame-pointer"):
                first, nearest = _FRAME_POINTER_KINDS.get(integer_value(value) or 0, (0, 0))
                if version < first:
                    flag.set_operand(2, constant(I32, nearest))


def check_wide_integers(module: Module, version: int, _: Sequence[Change]) -> None:
    """LLVM 18 aligned `i128` to 16 bytes on x86-64, and each version imposes its own layout."""
    stated = module.data_layout.text
    if architecture(module.triple) != "x86_64" or not stated:
        return
    imposed = stated.replace(_ALIGNED_WIDE_INTEGERS, "")
    if version >= 18:
        imposed = imposed.replace("-i64:64", f"-i64:64{_ALIGNED_WIDE_INTEGERS}")
    if imposed == stated:
        return
    layouts = module.data_layout, DataLayout(imposed, module.triple)
    if spelling_out.has_wide_integers(module):
        checked = set()
        for place, type_ in _types_in_memory(module):
            if type_ not in checked and len({_offsets(type_, each) for each in layouts}) > 1:
                raise place.error(
                    f"LLVM {version} aligns i128 otherwise, and would lay out {type_} anew"
                )
            checked.add(type_)
    if version < 18:  # a later one adds the alignment as it reads
        module.data_layout = imposed


def _types_in_memory(module: Module) -> Iterator[tuple[GlobalValue | Instruction, Type]]:
    for value in (*module.global_variables, *module.aliases):
        yield from ((value, each) for each in (value.value_type, *_indexed(value.operands)))
    for function in module.functions:
        for argument in function.arguments:
            stated = (each.value for each in argument.attributes)
            yield from ((function, each) for each in stated if isinstance(each, Type))
        for each in function.instructions:
            yield from ((each, type_) for type_ in _indexed(each.operands))
            if gep := GetElementPtr.of(each):
                yield each, gep.source_type
            elif slot := Alloca.of(each):
                yield each, slot.allocated_type
            elif each.opcode in ("load", "store"):
                yield each, (each if each.opcode == "load" else each.operands[0]).type


def _indexed(values: Sequence[Value]) -> Iterator[Type]:
    for value in values:
        if isinstance(value, ConstantExpression):
            yield value.source_type
        if isinstance(value, Composite):
            yield from _indexed(value.operands)


def _offsets(type_: Type, layout: DataLayout) -> object:
    if isinstance(type_, ArrayType):
        return _offsets(type_.element, layout)
    if isinstance(type_, StructType) and not type_.opaque:
        fields = enumerate(type_.fields)
        placed = [
            (layout.offset_of(type_, index), _offsets(each, layout)) for index, each in fields
        ]
        return layout.size_of(type_), *placed
    return layout.size_of(type_) if isinstance(type_, IntType) else None

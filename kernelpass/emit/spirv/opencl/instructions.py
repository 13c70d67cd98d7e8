"""The table with a rule for each legal opcode, and the rules that add to those of the core."""

from __future__ import annotations

from collections.abc import Callable

from kernelpass import ir
from kernelpass.emit.spirv.core import arithmetic, terminators
from kernelpass.emit.spirv.core.enumerations import Decoration
from kernelpass.emit.spirv.opencl import access_chains, accesses
from kernelpass.emit.spirv.opencl.functions import OpenCLWriter
from kernelpass.emit.spirv.opencl.initializers import Typed
from kernelpass.emit.spirv.opencl.types import address_space_cast, storage_class
from kernelpass.transforms.refusal import RefusalError

Rule = Callable[[OpenCLWriter, ir.Instruction], int | None]

_WRAP_DECORATIONS = {"nsw": Decoration.NO_SIGNED_WRAP, "nuw": Decoration.NO_UNSIGNED_WRAP}
_FAST_MATH_MODES = {"nnan": 0x1, "ninf": 0x2, "nsz": 0x4, "arcp": 0x8, "fast": 0x1F}


def _wrapping_arithmetic(writer: OpenCLWriter, instruction: ir.Instruction) -> int:
    result = arithmetic.arithmetic(writer, instruction)
    if writer.binary.minor_version >= 4:
        for flag in instruction.flags:
            if flag in _WRAP_DECORATIONS:
                writer.binary.decorate(result, _WRAP_DECORATIONS[flag])
    return result


def _float_arithmetic(writer: OpenCLWriter, instruction: ir.Instruction) -> int:
    flags = instruction.flags
    result = arithmetic.arithmetic(writer, instruction)
    if instruction.opcode != "fdiv" and "contract" not in flags and "fast" not in flags:
        writer.forbids_contraction = True
    mode = 0
    for flag in flags:
        mode |= _FAST_MATH_MODES.get(flag, 0)
    if mode:
        writer.binary.decorate(result, Decoration.FP_FAST_MATH_MODE, mode)
    return result


def _frem(writer: OpenCLWriter, instruction: ir.Instruction) -> int:
    """Write `fmod`, which is exact as `frem` is. `OpFRem` has no stated accuracy."""
    return writer.emit_extended("fmod", instruction.type, *instruction.operands)


def _pointer_to_integer(writer: OpenCLWriter, cast: ir.Instruction) -> int:
    return writer.emit("ConvertPtrToU", cast.type, writer.typed_pointer(cast.operands[0]).id)


def _integer_to_pointer(writer: OpenCLWriter, cast: ir.Instruction) -> int:
    if isinstance(writer.type_of(cast), ir.TargetType):
        raise RefusalError("an image, sampler, pipe or event is not a number")
    pointee = writer.likely_pointee(cast)
    pointer = writer.emit_pointer("ConvertUToPtr", cast.type, pointee, cast.operands[0])
    return writer.define_pointer(cast, pointer)


def _bitcast_or_addrspacecast(writer: OpenCLWriter, cast: ir.Instruction) -> int | None:
    source, type_ = cast.operands[0], writer.type_of(cast)
    if cast in writer.member_accesses.unneeded:
        return None
    if isinstance(type_, ir.TargetType) or isinstance(writer.type_of(source), ir.TargetType):
        return writer.id_as(source, type_)
    if not isinstance(type_, ir.PointerType):
        return arithmetic.bitcast(writer, cast)
    name = address_space_cast(source.type, type_)
    if isinstance(source, ir.Literal):
        return writer.id(source.with_type(type_))
    pointer = writer.typed_pointer(source)
    if name:
        pointer = writer.emit_pointer(name, type_, pointer.type_id, pointer.id)
    return writer.define_pointer(cast, pointer)


def _icmp(writer: OpenCLWriter, comparison: ir.Instruction) -> int:
    type_ = writer.type_of(comparison.operands[0])
    if isinstance(type_, ir.TargetType):
        raise RefusalError("an image, sampler, pipe or event cannot be compared")
    if not isinstance(type_, ir.PointerType):
        return arithmetic.integer_comparison(writer, comparison)
    addresses = [
        writer.emit("ConvertPtrToU", writer.types.size_t, writer.typed_pointer(pointer).id)
        for pointer in comparison.operands
    ]
    return writer.emit(arithmetic.INTEGER_COMPARISONS[comparison.predicate], ir.I1, *addresses)


def _select(writer: OpenCLWriter, select: ir.Instruction) -> int:
    if not isinstance(select.type, ir.PointerType):
        return arithmetic.select(writer, select)
    condition, *choices = select.operands
    pointee = writer.likely_pointee(select)
    pointers = [writer.pointer_to(choice, pointee) for choice in choices]
    result = writer.emit_pointer("Select", select.type, pointee, condition, *pointers)
    return writer.define_pointer(select, result)


def _phi(writer: OpenCLWriter, phi: ir.Instruction) -> int:
    type_ = writer.type_of(phi)
    if not isinstance(type_, ir.PointerType):
        return writer.emit_phi(phi, writer.types.id(type_))
    pointee_id = writer.types.id(writer.likely_pointee(phi))
    result = writer.emit_phi(phi, writer.types.pointer(storage_class(type_), pointee_id))
    return writer.define_pointer(phi, Typed(result, pointee_id))


def _aggregate_member(writer: OpenCLWriter, instruction: ir.Instruction) -> int | None:
    if any(value in writer.context.handles for value in (instruction, *instruction.operands[1:])):
        raise RefusalError("an aggregate holds an image, sampler, pipe or event as a pointer")
    return arithmetic.RULES[instruction.opcode](writer, instruction)


def _branch(writer: OpenCLWriter, branch: ir.Instruction) -> None:
    if merge := writer.loop_merges.get(branch.block):
        writer.emit_void("LoopMerge", merge.merge_block, merge.continue_target, *merge.control)
    terminators.branch(writer, branch)


def _return(writer: OpenCLWriter, instruction: ir.Instruction) -> None:
    if instruction.operands:
        type_ = writer.context.return_type(writer.function)
        writer.emit_void("ReturnValue", writer.id_as(instruction.operands[0], type_))
    else:
        writer.emit_void("Return")


# Each module adds a `CallRule` of its own.
RULES: dict[str, Rule] = {
    **arithmetic.RULES,
    "add": _wrapping_arithmetic,
    "sub": _wrapping_arithmetic,
    "mul": _wrapping_arithmetic,
    "shl": _wrapping_arithmetic,
    "fadd": _float_arithmetic,
    "fsub": _float_arithmetic,
    "fmul": _float_arithmetic,
    "fdiv": _float_arithmetic,
    "frem": _frem,
    "ptrtoint": _pointer_to_integer,
    "ptrtoaddr": _pointer_to_integer,
    "inttoptr": _integer_to_pointer,
    "bitcast": _bitcast_or_addrspacecast,
    "addrspacecast": _bitcast_or_addrspacecast,
    "icmp": _icmp,
    "select": _select,
    "phi": _phi,
    "extractvalue": _aggregate_member,
    "insertvalue": _aggregate_member,
    "getelementptr": access_chains.getelementptr,
    "alloca": accesses.alloca,
    "load": accesses.load,
    "store": accesses.store,
    "atomicrmw": accesses.atomicrmw,
    "cmpxchg": accesses.cmpxchg,
    "fence": accesses.fence,
    "br": _branch,
    "switch": terminators.switch,
    "ret": _return,
    "unreachable": terminators.unreachable,
}

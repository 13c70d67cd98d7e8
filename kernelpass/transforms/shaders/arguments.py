"""Make a kernel read its arguments from the argument block, since an entry point has none.

The block holds the by-value arguments at the offsets that the ABI gives, and then the launch
values that the kernel uses. If it fits in 128 bytes, which every device offers, it is the push
constants. Otherwise it lies in memory, and the push constants are its address.
"""

from __future__ import annotations

from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.opencl.abi import IMAGE_KINDS, ArgumentAbi, KernelAbi
from kernelpass.analysis.opencl.address_spaces import (
    CONSTANT_SPACE,
    GENERIC_SPACE,
    LOCAL_SPACE,
    PRIVATE_SPACE,
)
from kernelpass.transforms.legalizing.emitting import (
    Context,
    Emitter,
    common_alignment,
    unsigned_value,
)
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders import handles
from kernelpass.transforms.shaders.accesses import joined
from kernelpass.transforms.shaders.operations import operation_of, push_constant

# These are the ids of specialization constants. The sizes of `local` arguments follow them.
LOCAL_SIZE_IDS = (0, 1, 2)

_MAX_PUSHED_BYTES = 128
_BLOCK_ALIGNMENT = 128
_WORD_SIZE = 4
_LAUNCH_VALUE_SIZE = 8
_NUMBERS = (ir.I8, ir.I16, ir.I32, ir.I64, ir.HALF, ir.FLOAT, ir.DOUBLE)


class LocalArgument(NamedTuple):
    position: int
    size_id: int  # The specialization constant with this id gives the size in bytes.
    variable: ir.GlobalVariable  # This stands for the argument until memory is laid out.


class ArgumentBlock(NamedTuple):
    size: int
    launch_values: dict[tuple[str, int], int]  # This maps a name and a dimension to an offset.

    @property
    def is_pushed(self) -> bool:
        return self.size <= _MAX_PUSHED_BYTES

    @property
    def pushed_words(self) -> int:
        return (self.size if self.is_pushed else _LAUNCH_VALUE_SIZE) // _WORD_SIZE


def check_arguments(abi: KernelAbi) -> None:
    """Refuse the kinds of argument that a Vulkan host cannot pass."""
    for argument in abi.arguments:
        if argument.kind == "image":
            type_ = abi.function.arguments[argument.position].type
            # A module with opaque pointers and no metadata names the type only in its calls.
            if name := handles.image_type_name(type_) or argument.base_type:
                handles.check_image_type(name, abi.function)
        if argument.offset is not None or argument.kind == "local":
            continue
        subject = f"argument {argument.position}"
        if argument.kind == "buffer":
            reason = f"{subject} is a pointer, which Vulkan lacks; run physical-pointer-args on it"
        elif argument.kind == "pointer":
            reason = f"{subject} points to neither global, constant nor local memory"
        else:
            reason = f"{subject} is of the kind '{argument.kind}', for which Vulkan has no rule"
        raise RefusalError(reason, abi.function)


def lower_arguments(context: Context, kernel: ir.Function, abi: KernelAbi) -> list[LocalArgument]:
    """Remove the arguments. For now, the kernel reads the whole block as push constants."""
    emit = Emitter(ir.Builder(kernel.entry, kernel.entry.first), context)
    local_arguments: list[LocalArgument] = []
    for argument, described in zip(kernel.arguments, abi.arguments, strict=True):
        if described.kind == "local":
            variable = _add_local_variable(argument)
            size_id = len(LOCAL_SIZE_IDS) + len(local_arguments)
            local_arguments.append(LocalArgument(argument.index, size_id, variable))
            argument.replace_uses_with(ir.pointer_cast(variable, argument.type))
        elif argument.is_used:
            argument.replace_uses_with(_read_argument(emit, argument, described))
    ir.signatures.set_arguments(kernel, [])
    return local_arguments


def _add_local_variable(argument: ir.Argument) -> ir.GlobalVariable:
    module = argument.function.module
    name = module.fresh_name(f"{argument.function.name}.{argument.name or argument.index}")
    content = ir.undef(ir.ArrayType(ir.I8, 0))
    return module.add_global_variable(name, content, linkage="internal", address_space=LOCAL_SPACE)


def _read_argument(emit: Emitter, argument: ir.Argument, described: ArgumentAbi) -> ir.Value:
    assert described.offset is not None
    type_ = argument.type
    if described.kind in IMAGE_KINDS:
        return handles.from_integer(emit, _read_number(emit, ir.I64, described.offset), type_)
    if type_.scalar in _NUMBERS:
        if not isinstance(type_, ir.VectorType):
            return _read_number(emit, type_, described.offset)
        members = emit.types.members_with_offsets(type_)
        lanes = [_read_number(emit, lane, described.offset + offset) for offset, lane in members]
        return emit.assemble(type_, lanes)
    copy = _copy_to_private(emit, described)
    if not argument.attributes.only("byval", "byref"):
        return emit.load(type_, copy, align=described.alignment)
    assert isinstance(type_, ir.PointerType)
    if type_.address_space not in (PRIVATE_SPACE, GENERIC_SPACE):
        message = f"argument {argument.index} is passed by value, but not in private memory"
        raise RefusalError(message, argument.function)
    return emit.pointer_cast(copy, type_)


def _read_number(emit: Emitter, type_: ir.Type, offset: int) -> ir.Value:
    """Read a scalar from whole words, so that push constants need no 8-bit or 16-bit storage."""
    bits = emit.types.layout.bits_of(type_)
    index, byte = divmod(offset, _WORD_SIZE)
    if bits == 64:
        return joined(emit, [push_constant(emit, index), push_constant(emit, index + 1)], type_)
    shifted = emit.op("lshr", push_constant(emit, index), 8 * byte)
    return emit.bitcast(emit.resize(shifted, bits), type_)


def _copy_to_private(emit: Emitter, described: ArgumentAbi) -> ir.Value:
    """Copy the words that hold an argument to an alloca, and return a pointer to the argument.

    Push constants cannot be read in place, since their indices must be the same in all work-items.
    """
    assert described.offset is not None
    first, byte = divmod(described.offset, _WORD_SIZE)
    count = -(-(byte + described.layout.size) // _WORD_SIZE)
    align = max(described.alignment, _WORD_SIZE)
    copy = emit.alloca(ir.ArrayType(ir.I32, count), described.name, align=align)
    for index in range(count):
        pointer = emit.ptr_add(copy, index * _WORD_SIZE)
        emit.store(push_constant(emit, first + index), pointer, align=_WORD_SIZE)
    return emit.ptr_add(copy, byte)


def lay_out_block(context: Context, kernel: ir.Function, abi: KernelAbi) -> ArgumentBlock:
    """Give the launch values their places, and read the block from memory if it is too large."""
    size = abi.block_size + -abi.block_size % _WORD_SIZE
    offsets: dict[tuple[str, int], int] = {}
    for call, name in _calls_of_family(kernel, "Launch"):
        key = (name, unsigned_value(call.inputs[0]) or 0)
        if key not in offsets:
            offsets[key] = size + -size % _LAUNCH_VALUE_SIZE
            size = offsets[key] + _LAUNCH_VALUE_SIZE
        emit = Emitter(ir.Builder.before(call), context)
        call.replace_with(_read_number(emit, ir.I64, offsets[key]))
    block = ArgumentBlock(size, offsets)
    if not block.is_pushed:
        _read_from_memory(context, kernel)
    return block


def _calls_of_family(kernel: ir.Function, family: str) -> list[tuple[ir.Instruction, str]]:
    """List the calls of one family of shader operations, each with the operation's name."""
    calls = []
    for instruction in kernel.instructions:
        if instruction.opcode == "call":
            operation = operation_of(ir.Call(instruction).called_function)
            if operation and operation.family == family:
                calls.append((instruction, operation.name))
    return calls


def _read_from_memory(context: Context, kernel: ir.Function) -> None:
    reads = _calls_of_family(kernel, "PushConstant")
    emit = Emitter(ir.Builder(kernel.entry, kernel.entry.first), context)
    pointer_type = kernel.module.pointer_type(ir.I8, CONSTANT_SPACE)
    block = emit.cast("inttoptr", _read_number(emit, ir.I64, 0), pointer_type)
    for call, _ in reads:
        offset = _WORD_SIZE * (unsigned_value(call.inputs[0]) or 0)
        emit = Emitter(ir.Builder.before(call), context)
        align = common_alignment(_BLOCK_ALIGNMENT, offset)
        call.replace_with(emit.load(ir.I32, emit.ptr_add(block, offset), align=align))

"""Turn images and samplers into 64-bit integers.

The kernel's arguments and the built-in functions convert between a handle and its integer. An old
clang spells a handle as a pointer, so those conversions are casts. No cast takes a target
extension type, so there they are calls, which stay until everything is inlined. `lower_handles`
then retypes the few instructions that move the handles, and removes the calls.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from kernelpass import ir
from kernelpass.analysis.control_flow import reverse_postorder
from kernelpass.analysis.opencl.handle_types import handle_name, spelled_handle
from kernelpass.analysis.opencl.images import IMAGE_DIMENSIONS
from kernelpass.transforms.refusal import RefusalError
from kernelpass.transforms.shaders.operations import Operation, call_operation, operation_of

_TO_INTEGER = Operation("Handle", "to_integer")
_FROM_INTEGER = Operation("Handle", "from_integer")
_TYPE_NAMES = ("spirv.Image", "spirv.Sampler")


def to_integer(builder: ir.Builder, handle: ir.Value) -> ir.Value:
    if isinstance(handle.type, ir.PointerType):
        return builder.cast("ptrtoint", handle, ir.I64)
    return call_operation(builder, _TO_INTEGER, ir.I64, handle)


def from_integer(builder: ir.Builder, integer: ir.Value, type_: ir.Type) -> ir.Value:
    if isinstance(type_, ir.PointerType):
        return builder.cast("inttoptr", integer, type_)
    return call_operation(builder, _FROM_INTEGER, type_, integer)


def source_integer(handle: ir.Value) -> ir.Value | None:
    """Return the integer that `from_integer` made this handle of, if it did."""
    if not isinstance(handle, ir.Instruction):
        return None
    if call := ir.Call.of(handle):
        return call.arguments[0] if operation_of(call.called_function) == _FROM_INTEGER else None
    return handle.operands[0] if handle.opcode == "inttoptr" else None


def image_type_name(type_: ir.Type) -> str:
    """Return OpenCL C's name for an image type, such as `image2d_t`, or else an empty string."""
    handle = spelled_handle(type_)
    return _name_without_access(handle) if handle and handle.name == "spirv.Image" else ""


@cache
def _name_without_access(image: ir.TargetType) -> str:
    name = handle_name(image)
    return name.removeprefix("opencl.").rsplit("_", 2)[0] + "_t" if name else str(image)


def check_image_type(name: str, place: ir.Function | None = None) -> None:
    if name not in IMAGE_DIMENSIONS:
        supported = ", ".join(IMAGE_DIMENSIONS)
        raise RefusalError(f"a shader can have no {name}, only {supported}", place)


def lower_handles(function: ir.Function) -> None:
    """Retype what moves handles. Call this once everything is inlined and aggregates are split.

    A variable that held handles keeps its type, which has the size of the integer.
    """
    if not any(map(_has_handle, function.instructions)):
        return
    moves = [
        instruction
        for block in reverse_postorder(function)
        for instruction in block.instructions
        if _has_handle(instruction)
    ]
    integers: dict[ir.Value, ir.Value] = {}

    def integer_of(handle: ir.Value) -> ir.Value:
        # A constant handle is null or undefined.
        return ir.zero(ir.I64) if isinstance(handle, ir.Constant) else integers[handle]

    for move in moves:
        integers[move] = _move_integer(move, integer_of)
    for move in moves:
        if phi := ir.Phi.of(move):
            retyped = ir.Phi.of(integers[move])
            assert retyped
            retyped.incoming = [(integer_of(value), block) for value, block in phi.incoming]
    ir.replace_uses(
        {
            move: ir.poison(move.type) if _is_handle(move.type) else integers[move]
            for move in moves
            if move.is_used
        }
    )
    for move in moves:
        move.erase()


def _is_handle(type_: ir.Type) -> bool:
    return isinstance(type_, ir.TargetType) and type_.name in _TYPE_NAMES


def _has_handle(instruction: ir.Instruction) -> bool:
    if instruction.opcode == "store":
        return _is_handle(instruction.operands[0].type)
    if instruction.opcode == "call" and _is_handle(instruction.operands[-1].type):
        return True
    return _is_handle(instruction.type)


def _move_integer(move: ir.Instruction, integer_of: Callable[[ir.Value], ir.Value]) -> ir.Value:
    """Emit what `move` does with integers for handles. A phi is left empty."""
    builder, operands = ir.Builder.before(move), move.operands
    match move.opcode:
        case "call" if _is_handle(move.type):
            return ir.Call(move).arguments[0]
        case "call" | "freeze":
            return integer_of(operands[-1])
        case "load":
            return builder.load(ir.I64, operands[0], align=move.align)
        case "store":
            return builder.store(integer_of(operands[0]), operands[1], align=move.align)
        case "select":
            return builder.select(operands[0], integer_of(operands[1]), integer_of(operands[2]))
        case "phi":
            return builder.phi(ir.I64)
    raise RefusalError(f"there is no rule for '{move.opcode}' of an image or a sampler", move)

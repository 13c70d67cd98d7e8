"""Represent the operations of a shader that LLVM has no instruction for, as calls.

The name of the callee says what the call stands for, and ends with its types:

    spirv.Op.ControlBarrier      an instruction, with its operands in SPIR-V's order
    spirv.GLSL.Floor             an instruction of GLSL.std.450
    spirv.BuiltIn.WorkgroupId    the value of a built-in variable
    spirv.Launch.global_size     a launch value, in the dimension that the argument gives
    spirv.PushConstant.word      a 32-bit word of the push constants, by its index
    spirv.SpecConstant.value     a 32-bit specialization constant, by its id

A literal operand of an instruction is a constant `i32`. Scopes and memory semantics are those of
`analysis/opencl/memory_model.py`, which the writer maps to Vulkan's. A call on vectors of more
than four lanes is made for each lane alone.
"""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from kernelpass import ir
from kernelpass.transforms.refusal import RefusalError

MAX_LANES = 4
_PREFIX = "spirv."


class Operation(NamedTuple):
    family: str
    name: str


class LaunchValue(Enum):
    """A 64-bit number that the host passes after the arguments, if the kernel uses it.

    A launch may take several dispatches, and the first two differ between those.
    """

    FIRST_GLOBAL_ID = "first_global_id"  # This includes the global offset.
    FIRST_GROUP_ID = "first_group_id"
    GLOBAL_OFFSET = "global_offset"
    GLOBAL_SIZE = "global_size"
    NUM_GROUPS = "num_groups"
    ENQUEUED_LOCAL_SIZE = "enqueued_local_size"
    WORK_DIM = "work_dim"
    FENCE_ADDRESS = "fence_address"  # Sequentially consistent fences exchange the word there.
    PRINTF_ADDRESS = "printf_address"  # `printf` and traps write to the buffer there.
    PRINTF_TAG = "printf_tag"  # By this, the host knows which kernel wrote to that buffer.
    PRINTF_STRINGS_ADDRESS = "printf_strings_address"


def call_operation(
    builder: ir.Builder, operation: Operation, type_: ir.Type, *operands: ir.Value | int
) -> ir.Instruction:
    """Emit the call that stands for an operation. A Python integer becomes an `i32`."""
    values = [
        operand if isinstance(operand, ir.Value) else ir.constant(ir.I32, int(operand))
        for operand in operands
    ]
    if isinstance(type_, ir.VectorType) and type_.count > MAX_LANES:
        return _call_for_each_lane(builder, operation, type_, values)
    function_type = ir.FunctionType(type_, [value.type for value in values])
    suffix = ".".join(map(_mangled, (type_, *function_type.parameters)))
    name = f"{_PREFIX}{operation.family}.{operation.name}.{suffix}"
    return builder.call(builder.module.declare(name, function_type), values)


def _call_for_each_lane(
    builder: ir.Builder, operation: Operation, type_: ir.VectorType, operands: list[ir.Value]
) -> ir.Instruction:
    vector: ir.Value = ir.poison(type_)
    for lane in range(type_.count):
        scalars = []
        for operand in operands:
            if isinstance(operand.type, ir.VectorType):
                operand = builder.extract_element(operand, lane)
            scalars.append(operand)
        result = call_operation(builder, operation, type_.element, *scalars)
        vector = builder.insert_element(vector, result, lane)
    assert isinstance(vector, ir.Instruction)
    return vector


def _mangled(type_: ir.Type) -> str:
    if isinstance(type_, ir.VectorType):
        return f"v{type_.count}{type_.element}"
    if isinstance(type_, ir.StructType):
        return "_".join(map(_mangled, type_.fields))
    return str(type_)


def instruction(
    builder: ir.Builder, name: str, type_: ir.Type, *operands: ir.Value | int
) -> ir.Instruction:
    """Emit the instruction `Op<name>`."""
    return call_operation(builder, Operation("Op", name), type_, *operands)


def glsl(builder: ir.Builder, name: str, type_: ir.Type, *operands: ir.Value) -> ir.Instruction:
    """Emit an instruction of GLSL.std.450."""
    return call_operation(builder, Operation("GLSL", name), type_, *operands)


def built_in(builder: ir.Builder, name: str, type_: ir.Type) -> ir.Instruction:
    """Read a built-in variable. `WorkgroupSize` gives the local size of this dispatch."""
    return call_operation(builder, Operation("BuiltIn", name), type_)


def launch_value(builder: ir.Builder, value: LaunchValue, dimension: int = 0) -> ir.Instruction:
    return call_operation(builder, Operation("Launch", value.value), ir.I64, dimension)


def push_constant(builder: ir.Builder, index: int) -> ir.Instruction:
    return call_operation(builder, Operation("PushConstant", "word"), ir.I32, index)


def specialization_constant(builder: ir.Builder, spec_id: int) -> ir.Instruction:
    return call_operation(builder, Operation("SpecConstant", "value"), ir.I32, spec_id)


def operation_of(function: ir.Function | None) -> Operation | None:
    """Return the operation that the calls of a function stand for, if there is one."""
    if function is None or not function.name.startswith(_PREFIX):
        return None
    _, family, name, *_ = function.name.split(".")
    return Operation(family, name)


def refuse_reserved_names(module: ir.Module) -> None:
    """Refuse a global of the input that would be taken for an operation or for our variable."""
    for value in (*module.functions, *module.global_variables):
        if value.name.startswith(_PREFIX):
            raise RefusalError(f"names that begin with '{_PREFIX}' are reserved", value)

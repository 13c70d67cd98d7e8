"""The rule for a call, which stands for an operation of `transforms/shaders/operations.py`."""

from __future__ import annotations

from collections.abc import Callable

from kernelpass import ir
from kernelpass.analysis.opencl.memory_model import GroupOperation, Scope
from kernelpass.emit.spirv.core.enumerations import StorageClass
from kernelpass.emit.spirv.core.functions import Operand
from kernelpass.emit.spirv.core.grammar import parse_numbers
from kernelpass.emit.spirv.vulkan import ordering
from kernelpass.emit.spirv.vulkan.functions import ShaderWriter
from kernelpass.transforms.builtins.tables import expand_braces
from kernelpass.transforms.shaders.operations import operation_of

GLSL_STD_450 = parse_numbers(
    """RoundEven=2 Trunc=3 FAbs=4 SAbs=5 FSign=6 SSign=7 Floor=8 Ceil=9 Fract=10 Sin=13 Cos=14
    Tan=15 Pow=26 Exp=27 Log=28 Exp2=29 Log2=30 Sqrt=31 InverseSqrt=32 FMin=37 UMin=38 SMin=39
    FMax=40 UMax=41 SMax=42 UClamp=44 SClamp=45 Fma=50 Ldexp=53 PackHalf2x16=58 UnpackHalf2x16=62
    FindILsb=73 FindSMsb=74 FindUMsb=75 NMin=79 NMax=80"""
)

# The second operand of these is a literal group operation.
_SUBGROUP_ARITHMETIC = frozenset(
    expand_braces(
        """GroupNonUniform{I,F}{Add,Mul} GroupNonUniform{S,U,F}{Min,Max}
        GroupNonUniform{Bitwise,Logical}{And,Or,Xor}"""
    )
)
_WITH_GROUP_OPERATION = _SUBGROUP_ARITHMETIC | {"GroupNonUniformBallotBitCount"}
_DOT_PRODUCTS = frozenset(expand_braces("{S,U,SU}Dot{,AccSat}"))
_PACKED_4X8 = 0


def call(writer: ShaderWriter, instruction: ir.Instruction) -> int | None:
    operation = operation_of(ir.Call(instruction).called_function)
    assert operation  # The inliner has refused any other call.
    return _RULES[operation.family](writer, operation.name, instruction)


def _constant(value: ir.Value) -> int:
    number = ir.integer_value(value)
    assert number is not None
    return number


def _instruction(writer: ShaderWriter, name: str, site: ir.Instruction) -> int | None:
    arguments = ir.Call(site).arguments
    if name == "ControlBarrier":
        ordering.control_barrier(writer, *map(_constant, arguments))
        return None
    if name == "MemoryBarrier":
        ordering.memory_barrier(writer, *map(_constant, arguments))
        return None
    operands: list[Operand] = list(arguments)
    if name.startswith("GroupNonUniform"):
        _require_subgroup_operation(writer, name, site)
        if name in _WITH_GROUP_OPERATION:
            operands[1] = _constant(arguments[1])
    elif name == "ReadClockKHR":
        is_of_device = _constant(arguments[0]) == Scope.DEVICE
        writer.context.features.add("shaderDeviceClock" if is_of_device else "shaderSubgroupClock")
    elif name in _DOT_PRODUCTS:
        operands += _require_dot_product(writer, arguments[0].type)
    return writer.emit(name, site.type, *operands)


def _require_subgroup_operation(writer: ShaderWriter, name: str, site: ir.Instruction) -> None:
    writer.uses_subgroups = True
    writer.binary.require("GroupNonUniform")
    arguments = ir.Call(site).arguments
    if name in _SUBGROUP_ARITHMETIC:
        if _constant(arguments[1]) == GroupOperation.CLUSTERED_REDUCE:
            writer.binary.require("GroupNonUniformClustered")
        else:
            writer.binary.require("GroupNonUniformArithmetic")
    if any(value.type.scalar in (ir.I8, ir.I16, ir.I64, ir.HALF) for value in (site, *arguments)):
        writer.context.features.add("shaderSubgroupExtendedTypes")


def _require_dot_product(writer: ShaderWriter, input_type: ir.Type) -> list[int]:
    """Declare the capability for the inputs, and return the operands that describe them."""
    if input_type == ir.I32:
        writer.binary.require("DotProductInput4x8BitPacked")
        return [_PACKED_4X8]
    is_4x8 = input_type == ir.VectorType(ir.I8, 4)
    writer.binary.require("DotProductInput4x8Bit" if is_4x8 else "DotProductInputAll")
    return []


def _glsl(writer: ShaderWriter, name: str, site: ir.Instruction) -> int:
    result = writer.emit_extended(name, site.type, *ir.Call(site).arguments)
    if name == "Fma":
        writer.forbid_contraction(result, site)
    return result


def _built_in(writer: ShaderWriter, name: str, site: ir.Instruction) -> int:
    if name == "WorkgroupSize":
        # The variable of this name would set the size of every entry point in the module.
        sizes = writer.context.local_size(writer.shader.fixed_local_size)
        return writer.emit("CompositeConstruct", site.type, *sizes)
    if "Subgroup" in name:
        writer.binary.require("GroupNonUniform")
        if name.endswith("Mask"):
            writer.binary.require("GroupNonUniformBallot")
    variable = writer.context.built_in(name, site.type)
    writer.interface[variable] = None
    return writer.emit("Load", site.type, variable)


def _push_constant(writer: ShaderWriter, name: str, site: ir.Instruction) -> int:
    pointer_type = writer.types.pointer(StorageClass.PUSH_CONSTANT, ir.I32)
    (index,) = ir.Call(site).arguments
    pointer = writer.emit("AccessChain", pointer_type, writer.push_constants, writer.uint(0), index)
    return writer.emit("Load", ir.I32, pointer)


def _specialization_constant(writer: ShaderWriter, name: str, site: ir.Instruction) -> int:
    return writer.context.specialization(_constant(ir.Call(site).arguments[0]))


_RULES: dict[str, Callable[[ShaderWriter, str, ir.Instruction], int | None]] = {
    "Op": _instruction,
    "GLSL": _glsl,
    "BuiltIn": _built_in,
    "PushConstant": _push_constant,
    "SpecConstant": _specialization_constant,
}

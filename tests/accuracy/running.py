"""Run math functions on lavapipe, as it is or as the least precise device that Vulkan allows."""

from unittest import mock

import numpy as np

from kernelpass import ir
from kernelpass.emit.spirv.vulkan import modules
from kernelpass.transforms.legalizing.emitting import Context, Emitter
from kernelpass.transforms.shaders.driver import lower_to_shaders
from kernelpass.transforms.shaders.operations import MAX_LANES, glsl, operation_of
from tests.accuracy.measuring import TYPE_NAMES
from tests.support import clang


def source_of(functions, type_):
    """Return OpenCL C with a kernel for each function."""
    lines = [
        "#pragma OPENCL EXTENSION cl_khr_fp16 : enable",
        f"typedef {TYPE_NAMES[type_]} real;",
        f"typedef {TYPE_NAMES[type_]}4 real4;",
    ]
    for function in functions:
        operands = list(zip(function.operands, "xyz", strict=False))
        parameters = "".join(f", global {kind} *{name}s" for kind, name in operands)
        loads = " ".join(f"{kind} {name} = {name}s[i];" for kind, name in operands)
        call = f"{function.name}({', '.join(name for _, name in operands)})"
        lines.append(
            f"kernel void run_{function.name}(global real *results{parameters}) {{"
            f" size_t i = get_global_id(0); real other; int whole; {loads}"
            f" results[i] = {function.expression or call}; }}"
        )
    return "\n".join(lines)


def build(lavapipe, functions, type_, is_weakened):
    text = clang(22, source_of(functions, type_), "-O2")
    lower = lower_and_weaken if is_weakened else lower_to_shaders
    with mock.patch.object(modules, "lower_to_shaders", lower):
        return lavapipe.build(text)


def run(program, function, type_, operands):
    results = np.zeros(len(operands[0]), type_)
    program.launch(f"run_{function.name}", len(results), None, results, *operands)
    return results


def lower_and_weaken(module, names):
    """Split each `Fma`, and move each quotient of floats and each `InverseSqrt` by one or two ulps."""
    shaders = lower_to_shaders(module, names)
    for shader in shaders:
        for instruction in shader.function.instructions:
            call = ir.Call.of(instruction)
            if call and operation_of(call.called_function) == ("GLSL", "Fma"):
                unfuse(instruction)
            elif call and operation_of(call.called_function) == ("GLSL", "InverseSqrt"):
                disturb_inverse_root(instruction)
            elif instruction.opcode == "fdiv" and instruction.type == ir.FLOAT:
                disturb(instruction)
    return shaders


def unfuse(fma):
    builder = ir.Builder.before(fma)
    left, right, addend = fma.inputs
    fma.replace_with(builder.binary("fadd", builder.binary("fmul", left, right), addend))


def disturb_inverse_root(call):
    """Move the exact result by up to 1.5 ulps, and round it. The operand chooses the direction."""
    builder = Emitter(ir.Builder.before(call), Context(call.function.module, MAX_LANES))
    (operand,) = call.inputs
    root = glsl(builder, "Sqrt", ir.DOUBLE, builder.cast("fpext", operand, ir.DOUBLE))
    last_bit = builder.binary("and", builder.cast("bitcast", operand, ir.I32), 1)
    larger = ir.constant(ir.DOUBLE, 1 + 0.75 * 2.0**-23)
    factor = builder.select(builder.icmp("eq", last_bit, 0), larger, 1 - 0.75 * 2.0**-23)
    call.replace_with(builder.cast("fptrunc", builder.binary("fdiv", factor, root), ir.FLOAT))


def disturb(division):
    """The last bit of the quotient chooses the direction."""
    builder = ir.Builder.before(division)
    quotient = builder.insert(division.clone())
    last_bit = builder.binary("and", builder.cast("bitcast", quotient, ir.I32), 1)
    larger = ir.constant(ir.FLOAT, 1 + 2.0**-23)
    factor = builder.select(builder.icmp("eq", last_bit, 0), larger, 1 - 2.0**-23)
    division.replace_with(builder.binary("fmul", quotient, factor))

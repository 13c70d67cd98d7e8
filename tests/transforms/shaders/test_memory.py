"""Each step that lowers memory keeps the results of a kernel on the CPU."""

import ctypes
from unittest import mock

import numpy as np
import pytest

import kernelpass
from kernelpass import ir
from kernelpass.analysis.addresses import memory_access
from kernelpass.analysis.opencl.abi import kernel_abis
from kernelpass.analysis.opencl.address_spaces import CONSTANT_SPACE, GENERIC_SPACE
from kernelpass.transforms.legalizing.driver import legalize
from kernelpass.transforms.legalizing.emitting import Context
from kernelpass.transforms.shaders import inlining
from kernelpass.transforms.shaders.accesses import legalize_accesses
from kernelpass.transforms.shaders.address_spaces import infer_address_spaces
from kernelpass.transforms.shaders.aggregates import split_aggregates
from kernelpass.transforms.shaders.alias_sets import space_of
from kernelpass.transforms.shaders.arguments import lay_out_block, lower_arguments
from kernelpass.transforms.shaders.flat_addresses import flatten_addresses
from kernelpass.transforms.shaders.generic_pointers import lower_generic_pointers
from kernelpass.transforms.shaders.hints import erase_hints, unfold_constant_expressions
from kernelpass.transforms.shaders.memory_intrinsics import expand_memory_intrinsics
from kernelpass.transforms.shaders.operations import MAX_LANES, operation_of
from kernelpass.transforms.shaders.pointers import lower_pointers
from tests.jit import Jit
from tests.support import clang
from tests.transforms.shaders.memory_kernels import compiled, results_on_cpu


def kernel_names(module):
    return [abi.name for abi in kernel_abis(module)]


def with_addresses(text):
    module = kernelpass.parse(text)
    kernelpass.run(module, "physical-pointer-args")
    return module


def hide_constant_tables(kernel):
    """Reach the tables through integers, as after `physical-globals`, but with no argument."""
    for instruction in kernel.instructions:
        for index, operand in enumerate(instruction.operands):
            if isinstance(operand, ir.GlobalVariable) and operand.address_space == CONSTANT_SPACE:
                address = ir.constant_cast("ptrtoint", operand, ir.I64)
                pointer = ir.Builder.before(instruction).cast("inttoptr", address, operand.type)
                instruction.set_operand(index, pointer)


def steps(module, names):
    """Apply the steps to all kernels in the driver's order, and yield the name of each."""
    legalize(module, MAX_LANES)
    yield "legalize"
    context = Context(module, MAX_LANES)
    kernels = [module.get_function(name) for name in names]
    # The CPU runs the arithmetic intrinsics, so those are not lowered here, and not refused.
    with mock.patch.object(inlining, "is_hint", ir.intrinsics.called_name):
        inlining.inline_calls(kernels)
    yield "inline"
    for name, step in {
        "hints": erase_hints,
        "memory intrinsics": lambda kernel: expand_memory_intrinsics(context, kernel),
        "expressions": unfold_constant_expressions,
        "aggregates": lambda kernel: split_aggregates(context, kernel),
        "inference": infer_address_spaces,
        "expressions again": unfold_constant_expressions,
        "flat addresses": flatten_addresses,
        "generic pointers": lower_generic_pointers,
        "aggregates again": lambda kernel: split_aggregates(context, kernel),
        "accesses": lambda kernel: legalize_accesses(context, kernel),
        "last expressions": unfold_constant_expressions,
        "tables": hide_constant_tables,
        "pointers": lambda kernel: lower_pointers(context, kernel, {}),
    }.items():
        for kernel in kernels:
            step(kernel)
        yield name


@pytest.mark.parametrize(("version", "level"), [(14, "-O0"), (15, "-O2"), (22, "-O0"), (22, "-O2")])
def test_each_step_keeps_the_results(version, level):
    module = with_addresses(compiled(version, level))
    names = kernel_names(module)
    expected = results_on_cpu(str(module), names)
    for step in steps(module, names):
        assert results_on_cpu(str(module), names) == expected, step
    for name in names:
        for instruction in module.get_function(name).instructions:
            if access := memory_access(instruction):
                assert access[0].opcode in ("inttoptr", "getelementptr")
                assert space_of(access[0]) != GENERIC_SPACE


def lowered_kernel(name):
    module = with_addresses(compiled(22, "-O2"))
    for _ in steps(module, [name]):
        pass
    return module.get_function(name)


def private_arrays(kernel):
    allocas = filter(None, map(ir.Alloca.of, kernel.instructions))
    return sorted(str(alloca.allocated_type) for alloca in allocas)


def test_a_variable_keeps_its_one_type():
    assert private_arrays(lowered_kernel("one_type")) == ["[8 x float]"]


def test_only_variables_whose_pointers_mix_share_an_array():
    (shared,) = private_arrays(lowered_kernel("selected"))
    assert shared == "[10 x i32]"
    assert len(private_arrays(lowered_kernel("vectors"))) == 2


def test_pointers_of_one_space_need_no_tag():
    assert "switch" not in {step.opcode for step in lowered_kernel("known_spaces").instructions}


@pytest.mark.parametrize("version", [15, 22])
def test_the_pass_infers_address_spaces(version):
    module = kernelpass.parse(compiled(version, "-O1"))
    names = kernel_names(module)
    expected = results_on_cpu(str(module), names)
    report = kernelpass.run(module, "infer-address-spaces")
    assert report.statistics["infer-address-spaces", "uses rewritten"]
    assert results_on_cpu(str(module), names) == expected
    accesses = filter(None, map(memory_access, module.get_function("known_spaces").instructions))
    assert GENERIC_SPACE not in {space_of(pointer) for pointer, _ in accesses}


ARGUMENTS = """
typedef struct { char bytes[3]; } Small;
typedef struct { int words[%d]; } Large;
kernel void k(global long *out, char c, Small small, short s, float3 f, uchar8 v, Large large, long l) {
  long values[] = {c, small.bytes[c], s, f.z, v.s6, large.words[c], l};
  for (int i = 0; i < 7; i++) out[i] = values[i];
}
"""


@pytest.mark.parametrize("words", [3, 40])
def test_arguments_come_from_the_block(words):
    module = with_addresses(clang(22, ARGUMENTS % words, "-O2"))
    (abi,) = kernel_abis(module)
    context = Context(module, MAX_LANES)
    lower_arguments(context, abi.function, abi)
    block = lay_out_block(context, abi.function, abi)
    assert block.is_pushed == (words == 3)

    pushed = module.add_global_variable("pushed", ir.zero(ir.ArrayType(ir.I32, 32)))
    (read_word,) = filter(operation_of, module.functions)
    builder = ir.Builder.at_end(read_word.add_block())
    builder.ret(builder.load(ir.I32, builder.gep(ir.I32, pushed, read_word.arguments)))
    out = np.zeros(7, np.int64)
    values = [
        np.uint64(out.ctypes.data),
        np.int8(2),
        np.array([1, 2, -3], np.int8),
        np.int16(-300),
        np.array([1, 2, 50, 0], np.float32),
        np.arange(200, 208, dtype=np.uint8),
        np.arange(words, dtype=np.int32) - 9,
        np.int64(-(1 << 40)),
    ]
    spare = np.zeros(block.size + 128, np.uint8)
    memory = spare[-spare.ctypes.data % 128 :][: block.size]
    for argument, value in zip(abi.arguments, values, strict=True):
        memory[argument.offset :][: value.nbytes] = np.frombuffer(value.tobytes(), np.uint8)
    content = memory.tobytes() if block.is_pushed else np.uint64(memory.ctypes.data).tobytes()
    jit = Jit(str(module))
    jit.variable("pushed", ctypes.c_uint8 * 128)[: len(content)] = content
    jit.function("k", None)()
    assert out.tolist() == [2, -3, -300, 50, 206, -7, -(1 << 40)]

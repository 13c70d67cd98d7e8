"""Compare kernelpass's shaders for kernels.cl with the same kernels in GLSL, from glsl/.

Usage: python benchmarks/vulkan.py [--clang 22] [--rounds N]

The script counts the instructions of AMD's compiler, times the kernels on the first Vulkan device,
and times the writer. That device must run on the CPU, since the times are the process's CPU time.
KERNELPASS_VULKAN and KERNELPASS_RADV must be set, as for the tests. The exit status is 1 if a
kernel's result differs from GLSL's.
"""

import argparse
import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from launches import compiled, launches

import kernelpass
from kernelpass import emit
from kernelpass.formats import VULKAN_PASSES
from kernelpass.host import Program, VulkanDevice
from tests import glsl
from tests.devices import AmdCompiler

GLSL = Path(__file__).with_name("glsl")
SECONDS_PER_SAMPLE = 0.05


def glsl_kernel(device, source, arguments):
    """Build a shader whose push constants are the addresses and integers among the arguments."""
    types = ["int" if isinstance(value, np.int32) else "void*" for value in arguments]
    return Program(device, glsl.compile_shader(source), json.dumps(glsl.describe(*types)).encode())


def copy_to_device(device, array):
    memory = device.allocate(array.nbytes)
    memory.write(array.view("u1"))
    return memory


def result_of(launch, output, like):
    """Clear the memory `output`, launch the kernel once, and return what it wrote there."""
    result = np.zeros_like(like)
    output.write(result.view("u1"))
    launch()
    output.read(result.view("u1"))
    return result


def cpu_seconds(launch, count):
    """Return the mean CPU time of `count` launches."""
    start = time.process_time()
    for _ in range(count):
        launch()
    return (time.process_time() - start) / count


def time_ratio(device, kernel, source, sizes, host_values, rounds):
    """Return our kernel's time as a multiple of GLSL's, and whether their results agree."""
    memories = {
        id(value): copy_to_device(device, value)
        for value in host_values
        if isinstance(value, np.ndarray)
    }
    arguments = [
        memories[id(value)].as_argument() if id(value) in memories else value
        for value in host_values
    ]
    pushed = [value for value in arguments if not isinstance(value, int)]
    baseline = glsl_kernel(device, source, pushed).main
    contenders = [lambda: baseline(*sizes, *pushed), lambda: kernel(*sizes, *arguments)]
    output = memories[id(host_values[0])]
    expected, actual = (result_of(launch, output, host_values[0]) for launch in contenders)
    count = 1 + int(SECONDS_PER_SAMPLE / cpu_seconds(contenders[0], 3))
    # The two take turns, so that other load on the machine affects both alike.
    samples = [[cpu_seconds(launch, count) for launch in contenders] for _ in range(rounds)]
    baseline_seconds, our_seconds = np.median(samples, axis=0)
    return our_seconds / baseline_seconds, np.allclose(actual, expected)


def seconds_to_write(text, target_env):
    """Return the CPU time that writing the SPIR-V of a rewritten module takes."""
    module = kernelpass.parse(text)
    kernelpass.run(module, VULKAN_PASSES, verify=False)
    start = time.process_time()
    emit.render(module, "spirv", emit.Settings(target_env=target_env))
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--clang", type=int, default=22)
    parser.add_argument("--rounds", type=int, default=15)
    flags = parser.parse_args()
    text = compiled(flags.clang, "-S").decode()
    device = VulkanDevice()
    program = Program(device, kernelpass.parse(text))

    print(
        "| kernel | GLSL's instructions | ours | ratio | time, to GLSL's |\n|---|---|---|---|---|"
    )
    count_ratios, time_ratios = [], []
    results_agree = True
    with tempfile.TemporaryDirectory() as directory:
        compiler = AmdCompiler(Path(directory))
        for name, (*sizes, values) in launches().items():
            source = (GLSL / f"{name}.comp").read_text()
            baseline = compiler.compile_glsl(source).statistics["Instructions"]
            ours = compiler.compile(text, name, (*sizes[1], 1, 1)[:3]).statistics["Instructions"]
            ratio, agrees = time_ratio(device, program[name], source, sizes, values, flags.rounds)
            if not agrees:
                print(f"{name}: the results differ", file=sys.stderr)
                results_agree = False
            count_ratios.append(ours / baseline)
            time_ratios.append(ratio)
            print(f"| {name} | {baseline} | {ours} | {ours / baseline:.2f} | {ratio:.2f} |")
        compiler.close()
    means = [statistics.geometric_mean(ratios) for ratios in (count_ratios, time_ratios)]
    print(f"| geometric mean | | | {means[0]:.2f} | {means[1]:.2f} |")

    targets = ("opencl", "vulkan1.3")
    samples = [[seconds_to_write(text, target) for target in targets] for _ in range(flags.rounds)]
    opencl, vulkan = np.median(samples, axis=0)
    print(f"\nWriting: {opencl * 1e3:.0f} ms for OpenCL, and {vulkan * 1e3:.0f} ms for Vulkan")
    return 0 if results_agree else 1


if __name__ == "__main__":
    sys.exit(main())

"""Compile all of darktable's kernels for Vulkan, or compare the results of some with PoCL's.

Usage: python benchmarks/darktable.py compile [CLANG_VERSION ...]
       python benchmarks/darktable.py compare [CLANG_VERSION ...]

`compile` writes each module, validates it, and has AMD's compiler compile each of its kernels.
`compare` runs the launches of darktable_launches.py on lavapipe, and on PoCL, which compiles the
source itself. The drivers' variables must be set, as for the tests. The exit status is 1 if a
module fails, or if a result differs by more than `TOLERANCE`.
"""

import argparse
import json
import pickle
import statistics
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import corpus
import numpy as np
from darktable_launches import Image, Local, launches

import kernelpass
from kernelpass import emit
from kernelpass.formats import VULKAN_PASSES
from tests import devices, pocl7

# This is relative to the largest magnitude in the same image or buffer.
TOLERANCE = 1e-5


def compile_modules(version, compiler):
    """Print one row of the table, and return whether every module compiled."""
    paths, compiled, counts = corpus.compiled(version), 0, []
    seconds = {"opencl": 0.0, "vulkan1.3": 0.0}
    for path in paths:
        try:
            module = kernelpass.read(path)
            kernelpass.run(module, VULKAN_PASSES)
            for target_env in seconds:
                settings, start = emit.Settings(target_env=target_env), time.process_time()
                binary = emit.render(module, "spirv", settings)
                seconds[target_env] += time.process_time() - start
            pocl7.validate(binary, "--target-env", "vulkan1.3")
            abi = json.loads(emit.render(module, "abi-json", settings))
            for kernel in abi["kernels"]:
                code = compiler.compile_binary(binary, json.dumps(abi | {"kernels": [kernel]}))
                counts.append(code.statistics["Instructions"])
            compiled += 1
        except (kernelpass.KernelpassError, devices.DriverError, AssertionError) as error:
            print(f"{path}: {error}", file=sys.stderr)
    cells = [version, f"{compiled} of {len(paths)}", len(counts), statistics.median(counts or [0])]
    cells += (f"{total:.1f} s" for total in seconds.values())
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
    return compiled == len(paths)


def run_on_lavapipe(folder):
    """Return the images and buffers that each launch leaves, with the IR in `folder`."""
    from kernelpass.host import Program, VulkanDevice

    device = VulkanDevice()
    program_of = cache(lambda name: Program(device, kernelpass.read(folder / f"{name}.ll")))

    def passed(value):
        if isinstance(value, Image):
            return device.image(value.pixels)
        if isinstance(value, Local):
            return value.size
        return device.array(value) if isinstance(value, np.ndarray) else value

    results = []
    for module, kernel, arguments, *sizes in launches():
        values = list(map(passed, arguments))
        program_of(module)[kernel](*sizes, *values)
        results.append([value.get() for value in values if hasattr(value, "get")])
    return results


def run_on_pocl(folder):
    """Return the same from the sources in `folder`, by pyopencl alone."""
    import pyopencl as cl

    context = cl.create_some_context(interactive=False)
    queue, flags = cl.CommandQueue(context), cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR

    @cache
    def program_of(name):
        # PoCL 7 has no image functions under OpenCL C 1.2.
        options = ["-cl-std=CL3.0", "-w", "-I", str(folder)]
        return cl.Program(context, (folder / f"{name}.cl").read_text()).build(options)

    def passed(value):
        if isinstance(value, Image):
            height, width, channels = value.pixels.shape
            order = cl.channel_order.RGBA if channels == 4 else cl.channel_order.R
            format_ = cl.ImageFormat(order, cl.DTYPE_TO_CHANNEL_TYPE[value.pixels.dtype])
            return cl.create_image(context, flags, format_, (width, height), hostbuf=value.pixels)
        if isinstance(value, Local):
            return cl.LocalMemory(value.size)
        return cl.Buffer(context, flags, hostbuf=value) if isinstance(value, np.ndarray) else value

    results = []
    for module, kernel, arguments, *sizes in launches():
        values = list(map(passed, arguments))
        cl.Kernel(program_of(module), kernel)(queue, *sizes, *values)
        results.append([])
        for argument, value in zip(arguments, values, strict=True):
            if isinstance(argument, Image):
                results[-1].append(np.empty_like(argument.pixels))
                cl.enqueue_copy(queue, results[-1][-1], value, origin=(0, 0), region=value.shape)
            elif isinstance(argument, np.ndarray):
                results[-1].append(np.empty_like(argument))
                cl.enqueue_copy(queue, results[-1][-1], value)
    return results


RUNNERS = {"lavapipe": run_on_lavapipe, "pocl": run_on_pocl}


def results_of(driver, folder, directory):
    """Run the launches in a process of their own, since one process cannot load both drivers."""
    python, environment = devices.python_with_driver(driver, directory)
    output = directory / "results.pickle"
    command = [*python, __file__, "--worker", driver, folder, output]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode or devices.has_validation_message(done.stdout + done.stderr):
        sys.exit(f"{driver} failed:\n{done.stdout}{done.stderr}")
    return pickle.loads(output.read_bytes())


def difference(actual, expected):
    """Return the largest difference, relative to the largest magnitude. Any NaN makes it NaN."""
    actual, expected = actual.astype(float), expected.astype(float)
    return abs(actual - expected).max() / (abs(expected).max() or 1)


def changes_something(launch, results):
    before = [getattr(value, "pixels", value) for value in launch.arguments]
    before = [value for value in before if isinstance(value, np.ndarray)]
    return not all(map(np.array_equal, before, results))


def compare(versions, directory):
    expected = results_of("pocl", corpus.kernel_sources()[0].parent, directory)
    folders = [corpus.compiled(version)[0].parent for version in versions]
    columns = [results_of("lavapipe", folder, directory) for folder in folders]
    print(f"| kernel | {' | '.join(f'clang {version}' for version in versions)} |")
    print(f"{'|---' * (1 + len(versions))}|")
    agree = True
    for launch, reference, *actuals in zip(launches(), expected, *columns, strict=True):
        assert changes_something(launch, reference), launch.kernel
        errors = [np.max(list(map(difference, actual, reference))) for actual in actuals]
        agree &= all(error <= TOLERANCE for error in errors)
        print(f"| {launch.kernel} | {' | '.join(f'{error:.1e}' for error in errors)} |")
    return agree


def compile_all(versions, directory):
    print("| clang | modules | kernels | median instructions | writing for OpenCL | for Vulkan |")
    print(f"{'|---' * 6}|")
    compiler = devices.AmdCompiler(directory)
    outcomes = [compile_modules(version, compiler) for version in versions]
    compiler.close()
    return all(outcomes)


def main():
    if sys.argv[1:2] == ["--worker"]:
        driver, folder, output = sys.argv[2:]
        Path(output).write_bytes(pickle.dumps(RUNNERS[driver](Path(folder))))
        return 0
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("action", choices=("compile", "compare"))
    parser.add_argument("versions", nargs="*", type=int, default=[15, 22, 23])
    flags = parser.parse_args()
    action = compile_all if flags.action == "compile" else compare
    with tempfile.TemporaryDirectory() as directory:
        return 0 if action(flags.versions, Path(directory)) else 1


if __name__ == "__main__":
    sys.exit(main())

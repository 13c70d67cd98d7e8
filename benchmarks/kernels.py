"""Time the kernels of kernels.cl, with kernelpass's SPIR-V and with that of llvm-spirv-19.

Usage: python benchmarks/kernels.py [--clangs 19 22 23] [--passes PIPELINE] [--rounds N]

The script uses the first OpenCL driver that pyopencl finds. That driver must run on the CPU, since
the times are the process's CPU time. llvm-spirv-19 cannot read newer IR, so its translation of
clang 19's IR is the baseline for every clang. The exit status is 1 if a kernel's result differs
from the baseline's.
"""

import argparse
import statistics
import subprocess
import sys
import time
import warnings

import numpy as np
import pyopencl as cl
from launches import compiled, launches

import kernelpass
from kernelpass import emit

SECONDS_PER_SAMPLE = 0.05


def our_spirv(version, pipeline):
    """Return kernelpass's SPIR-V, and whether its kernels take addresses."""
    module = kernelpass.parse(compiled(version, "-S"))
    kernelpass.run(module, pipeline)
    return emit.render(module, "spirv"), "physical-pointer-args" in pipeline


def baseline_spirv():
    """Return llvm-spirv's SPIR-V, and whether its kernels take addresses, which they never do."""
    command = ["llvm-spirv-19", "-", "-o", "-"]
    return subprocess.check_output(command, input=compiled(19, "-c")), False


def copy_to_svm(queue, array):
    shared = cl.csvm_empty_like(queue.context, array, alignment=128)
    cl.enqueue_copy(queue, cl.SVM(shared), array, is_blocking=True)
    return shared


def kernel_with_arguments(program, name, arguments, takes_addresses):
    """Create the kernel `name`, and set its arguments. Arrays must be in shared virtual memory."""
    kernel = cl.Kernel(program, name)
    for position, argument in enumerate(arguments):
        if isinstance(argument, np.ndarray):
            argument = np.uint64(argument.ctypes.data) if takes_addresses else cl.SVM(argument)
        elif isinstance(argument, int):
            argument = cl.LocalMemory(argument)
        kernel.set_arg(position, argument)
    return kernel


def cpu_seconds(queue, kernel, sizes, count):
    """Return the mean CPU time of `count` launches."""
    start = time.process_time()
    for _ in range(count):
        cl.enqueue_nd_range_kernel(queue, kernel, *sizes)
    queue.finish()
    return (time.process_time() - start) / count


def result_of(queue, kernel, sizes, output):
    """Clear the buffer `output`, launch the kernel once, and return a copy of that buffer."""
    result = np.zeros(output.shape, output.dtype)
    cl.enqueue_copy(queue, cl.SVM(output), result, is_blocking=True)
    cl.enqueue_nd_range_kernel(queue, kernel, *sizes)
    cl.enqueue_copy(queue, result, cl.SVM(output), is_blocking=True)
    return result


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--clangs", type=int, nargs="+", default=[19, 22, 23])
    parser.add_argument("--passes", default="verify")
    parser.add_argument("--rounds", type=int, default=15)
    flags = parser.parse_args()
    warnings.simplefilter("ignore")
    context = cl.create_some_context(interactive=False)
    queue = cl.CommandQueue(context)
    binaries = [baseline_spirv(), *(our_spirv(version, flags.passes) for version in flags.clangs)]
    programs = [
        (cl.Program(context, binary).build(), takes_addresses)
        for binary, takes_addresses in binaries
    ]

    print(f"{queue.device.platform.name}, {queue.device.driver_version}\n")
    headings = " | ".join(f"clang {version}" for version in flags.clangs)
    print(f"| kernel | llvm-spirv-19 | {headings} |\n{'|---' * (len(programs) + 1)}|")
    all_ratios = []
    results_agree = True
    for name, (*sizes, host_values) in launches().items():
        arguments = [
            copy_to_svm(queue, value) if isinstance(value, np.ndarray) else value
            for value in host_values
        ]
        kernels = [
            kernel_with_arguments(program, name, arguments, takes_addresses)
            for program, takes_addresses in programs
        ]
        expected, *results = (result_of(queue, kernel, sizes, arguments[0]) for kernel in kernels)
        if not all(np.allclose(result, expected) for result in results):
            print(f"{name}: the results differ", file=sys.stderr)
            results_agree = False
        count = 1 + int(SECONDS_PER_SAMPLE / cpu_seconds(queue, kernels[0], sizes, 10))
        # The builds take turns, so that other load on the machine affects all of them alike.
        rounds = [
            [cpu_seconds(queue, kernel, sizes, count) for kernel in kernels]
            for _ in range(flags.rounds)
        ]
        baseline, *times = np.median(rounds, axis=0)
        ratios = [seconds / baseline for seconds in times]
        all_ratios.append(ratios)
        cells = " | ".join(f"{ratio:.2f}" for ratio in ratios)
        print(f"| {name} | {baseline * 1e6:.0f} µs | {cells} |", flush=True)
    means = [statistics.geometric_mean(column) for column in zip(*all_ratios, strict=True)]
    print(f"| geometric mean | | {' | '.join(f'{mean:.2f}' for mean in means)} |")
    return 0 if results_agree else 1


if __name__ == "__main__":
    sys.exit(main())

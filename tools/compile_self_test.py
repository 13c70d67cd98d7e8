"""Compile the kernels of `python -m kernelpass.host --check` to the IR that the package ships.

Usage: python tools/compile_self_test.py

The script needs clang-22.
"""

import subprocess
from pathlib import Path

SOURCE = Path(__file__).parent.parent / "kernelpass/host/self_test/kernels.cl"
COMPILED = SOURCE.with_suffix(".ll")
CLANG = "clang-22"
FLAGS = [
    *("-target", "spir64", "-cl-std=CL3.0", "-O2", "-Wall", "-Werror", "-S", "-emit-llvm"),
    *("-cl-uniform-work-group-size", "-ffp-contract=off", "-fno-ident", "-fdiscard-value-names"),
    # An OpenCL 3 device need not have generic pointers.
    "-Xclang",
    "-cl-ext=-__opencl_c_generic_address_space,-__opencl_c_pipes,-__opencl_c_device_enqueue",
]


def compile_kernels():
    command = [CLANG, *FLAGS, SOURCE.name, "-o", "-"]
    text = subprocess.check_output(command, cwd=SOURCE.parent, text=True)
    return f"; tools/compile_self_test.py compiled this from {SOURCE.name}. Do not edit it.\n{text}"


if __name__ == "__main__":
    COMPILED.write_text(compile_kernels())

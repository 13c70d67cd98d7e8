"""Launch rewritten kernels through pyopencl. docs/host.md is the manual."""

from importlib.util import find_spec

if not find_spec("pyopencl"):
    raise ModuleNotFoundError(
        "kernelpass.host needs pyopencl: install kernelpass[host]", name="pyopencl"
    )

from kernelpass.host.elements import element_type
from kernelpass.host.kernel import Kernel
from kernelpass.host.program import Program

__all__ = ["Kernel", "Program", "element_type"]

"""Analyses, which answer questions about a module and never change it."""

from kernelpass.analysis.calls import call_graph
from kernelpass.analysis.control_flow import reverse_postorder
from kernelpass.analysis.dominance import Dominators, dominators
from kernelpass.analysis.kernels import is_kernel
from kernelpass.analysis.natural_loops import Loop, loops
from kernelpass.analysis.underlying_objects import underlying_object

__all__ = [
    "Dominators",
    "Loop",
    "call_graph",
    "dominators",
    "is_kernel",
    "loops",
    "reverse_postorder",
    "underlying_object",
]

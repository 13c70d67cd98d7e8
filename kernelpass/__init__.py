"""Rewrite LLVM IR from Python, and get it back in the LLVM version that it came in."""

from __future__ import annotations

__version__ = "0.1.0"
__all__ = [
    "EditError",
    "KernelpassError",
    "Module",
    "ParseError",
    "Pass",
    "Report",
    "as_pass",
    "change_arguments",
    "change_result",
    "compile_opencl",
    "link",
    "on",
    "parameter",
    "parse",
    "read",
    "rewrite",
    "run",
    "write",
]

TYPE_CHECKING = False  # Importing this from `typing` would slow down start-up.
if TYPE_CHECKING:
    from kernelpass.errors import EditError, KernelpassError, ParseError
    from kernelpass.files.compiling import compile_opencl
    from kernelpass.files.inputs import parse, read
    from kernelpass.ir import Module
    from kernelpass.passes.base import Pass, as_pass, parameter
    from kernelpass.pipeline.runner import run
    from kernelpass.pipeline.shortcuts import link, write
    from kernelpass.report import Report
    from kernelpass.transforms.rewriting import on, rewrite
    from kernelpass.transforms.signatures import change_arguments, change_result
else:
    # Each public name is imported on first use, so that the command can start LLVM first.
    _DEFINING_MODULES = {
        "EditError": "errors",
        "KernelpassError": "errors",
        "Module": "ir",
        "ParseError": "errors",
        "Pass": "passes.base",
        "Report": "report",
        "as_pass": "passes.base",
        "change_arguments": "transforms.signatures",
        "change_result": "transforms.signatures",
        "compile_opencl": "files.compiling",
        "link": "pipeline.shortcuts",
        "on": "transforms.rewriting",
        "parameter": "passes.base",
        "parse": "files.inputs",
        "read": "files.inputs",
        "rewrite": "transforms.rewriting",
        "run": "pipeline.runner",
        "write": "pipeline.shortcuts",
    }

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name in ("analysis", "emit", "host", "ir"):
            return import_module(f"kernelpass.{name}")
        if name not in _DEFINING_MODULES:
            raise AttributeError(f"module 'kernelpass' has no attribute {name!r}")
        return getattr(import_module(f"kernelpass.{_DEFINING_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

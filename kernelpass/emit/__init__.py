"""Write a module in one of the output formats of `--emit`.

Every format has a file here, named after it, with a function `emit(module, settings)`. That
function returns the output as an iterable of parts, and raises any error before the first part.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from kernelpass.errors import KernelpassError
from kernelpass.formats import FORMATS, OPENCL, TARGET_ENVIRONMENTS

__all__ = ["render"]

if TYPE_CHECKING:
    from kernelpass.ir import Module


class Settings(NamedTuple):
    """The options of the output formats. `note` is called with any message for the user."""

    note: Callable[[str], None] = lambda _: None
    spirv_version: str | None = None
    target_env: str = OPENCL
    kernels: tuple[str, ...] | None = None  # For Vulkan, this selects the kernels to write.
    embed_spirv: bool = False
    files_read: tuple[str, ...] = ()  # A depfile says that `files_written` depend on these.
    files_written: tuple[str, ...] = ()

    @property
    def is_for_vulkan(self) -> bool:
        """Whether the outputs are for Vulkan, and not for OpenCL."""
        return self.target_env != OPENCL


def render(module: Module, kind: str, settings: Settings | None = None) -> bytes:
    """Return the bytes that `--emit=KIND` would write, without verifying or changing `module`."""
    return b"".join(parts(module, kind, settings or Settings()))


def parts(module: Module, kind: str, settings: Settings) -> Iterable[bytes]:
    """Return the output in parts, so that a large one can be written without joining them."""
    if kind not in FORMATS:
        raise KernelpassError(f"unknown format '{kind}': choose from {', '.join(FORMATS)}")
    if settings.target_env not in TARGET_ENVIRONMENTS:
        choices = ", ".join(TARGET_ENVIRONMENTS)
        raise KernelpassError(f"unknown target '{settings.target_env}': choose from {choices}")
    emitter = import_module(f"kernelpass.emit.{kind.replace('-', '_')}")
    content: Iterable[bytes] = emitter.emit(module, settings)
    return content

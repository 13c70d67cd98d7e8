"""Output formats. Each has a file here with a function `emit(module, settings)`.

It returns the output in parts. Any error is raised before the first part.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from kernelpass.errors import KernelpassError
from kernelpass.formats import FORMATS

__all__ = ["render"]

if TYPE_CHECKING:
    from kernelpass.ir import Module


class Settings(NamedTuple):
    note: Callable[[str], None] = lambda _: None  # takes a line for the user
    spirv_version: str | None = None


def render(module: Module, kind: str, settings: Settings | None = None) -> bytes:
    """`module` in the format `kind`, as for `--emit=`. It is not verified here, and not changed."""
    return b"".join(parts(module, kind, settings or Settings()))


def parts(module: Module, kind: str, settings: Settings) -> Iterable[bytes]:
    if kind not in FORMATS:
        raise KernelpassError(f"unknown format '{kind}': choose from {', '.join(FORMATS)}")
    emitter = import_module(f"kernelpass.emit.{kind.replace('-', '_')}")
    content: Iterable[bytes] = emitter.emit(module, settings)
    return content

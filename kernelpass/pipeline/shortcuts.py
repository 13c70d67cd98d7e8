"""Calls of the Python API that are a short pipeline: `link` and `write`."""

from __future__ import annotations

import os

from kernelpass import emit, ir
from kernelpass.files.inputs import read
from kernelpass.files.writing import write_all
from kernelpass.formats import format_for
from kernelpass.pipeline.runner import Runner, run
from kernelpass.report import Report


def link(
    module: ir.Module,
    *others: ir.Module | str | os.PathLike[str],
    only_needed: bool = False,
    internalize: bool = False,
) -> None:
    """Link modules or files into `module`, which keeps its version. The others do not change."""
    from kernelpass.transforms.linking.driver import link_modules

    loaded = [each if isinstance(each, ir.Module) else read(each) for each in others]

    def link(module: ir.Module) -> None:
        link_modules(module, loaded, only_needed, internalize)

    run(module, link)


def write(
    module: ir.Module,
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    verify: bool = True,
) -> None:
    """Write it whole or not at all, in a `format` of `--emit`; by default, that of the suffix."""
    path = os.fspath(path)
    kind = format or format_for(path)
    if (
        module.original_target
    ):  # it has yet to go back to its own version, which would replace its objects
        from kernelpass.transforms.versions.convert import copy_of

        module = copy_of(module)
    Runner(module, Report(), verify=verify, keeps_version=kind == "ll").run([])
    write_all([(path, emit.parts(module, kind, emit.Settings()))])

"""Implement `link` and `write`, the functions of the Python API that run a short pipeline."""

from __future__ import annotations

import os

from kernelpass import emit, ir
from kernelpass.files.inputs import read
from kernelpass.files.writing import write_all
from kernelpass.formats import OPENCL, format_for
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

    other_modules = [other if isinstance(other, ir.Module) else read(other) for other in others]

    # This function runs as a pass, and error messages show its name.
    def link(module: ir.Module) -> None:
        link_modules(module, other_modules, only_needed, internalize)

    run(module, link)


def write(
    module: ir.Module,
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    verify: bool = True,
    target_env: str = OPENCL,
    embed_spirv: bool = False,
) -> None:
    """Write `module` to a file, either completely or not at all.

    `format` is one of the formats of `--emit`. By default, the suffix of `path` selects it.
    `target_env` is as for `--target-env`, but runs no pass. `embed_spirv` is `--embed-spirv`.
    """
    path = os.fspath(path)
    kind = format or format_for(path)
    if module.original_target:
        # Converting back to the original version would replace the objects that the caller holds.
        from kernelpass.transforms.versions.convert import copy_of

        module = copy_of(module)
    Runner(module, Report(), verify=verify, keeps_version=kind == "ll").run([])
    settings = emit.Settings(target_env=target_env, embed_spirv=embed_spirv)
    write_all([(path, emit.parts(module, kind, settings))])

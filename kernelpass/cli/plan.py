"""Decide which outputs each input gets, and refuse flags that would lose a file's contents."""

from __future__ import annotations

import argparse
import os
from typing import NamedTuple

from kernelpass.errors import KernelpassError
from kernelpass.formats import BINARY_FORMATS, FORMATS, STANDARD_STREAM, format_for


class Output(NamedTuple):
    """A file to write. `kind` is one of `FORMATS`."""

    kind: str
    path: str


class Job(NamedTuple):
    """The path of one input, and the outputs to make from it."""

    input: str
    outputs: list[Output]


def plan_jobs(flags: argparse.Namespace) -> list[Job]:
    inputs = flags.inputs or [STANDARD_STREAM]
    if flags.disable_output:
        return [Job(path, []) for path in inputs]
    if flags.output_dir is not None:
        jobs = [Job(path, _outputs_in_directory(path, flags)) for path in inputs]
    elif len(inputs) > 1:
        raise KernelpassError("several inputs need --output-dir or -disable-output")
    else:
        jobs = [Job(inputs[0], _outputs_of_single_input(flags))]
    _check_destinations(jobs)
    return jobs


def _outputs_in_directory(path: str, flags: argparse.Namespace) -> list[Output]:
    """Name the outputs in `--output-dir` after the input at `path`."""
    if flags.output is not None or any(emit_path for _, emit_path in flags.emit):
        raise KernelpassError("--output-dir names the outputs, so -o and --emit=FORMAT=FILE cannot")
    if path == STANDARD_STREAM:
        raise KernelpassError("--output-dir needs input files, whose names it takes")
    stem, suffix = os.path.splitext(os.path.basename(path))
    if suffix not in (".ll", ".bc"):
        stem += suffix
    kinds = dict(flags.emit) or ["ll"]
    return [Output(kind, os.path.join(flags.output_dir, stem + FORMATS[kind])) for kind in kinds]


def _outputs_of_single_input(flags: argparse.Namespace) -> list[Output]:
    """Return the outputs that `-o` and `--emit` ask for.

    An `--emit` without a file writes to the main path, which is that of `-o` or standard output.
    """
    main_path = STANDARD_STREAM if flags.output is None else flags.output
    outputs = [Output(kind, path or main_path) for kind, path in flags.emit]
    is_main_path_unused = all(path for _, path in flags.emit)
    if is_main_path_unused and (flags.output is not None or not outputs):
        outputs.insert(0, Output("ll" if flags.S else format_for(main_path), main_path))
    return outputs


def _check_destinations(jobs: list[Job]) -> None:
    """Refuse an output that overwrites another output or another input.

    Binary output to a terminal is refused too. A job may overwrite its own input.
    """
    writers: dict[str, tuple[Job, Output]] = {}
    readers = {os.path.realpath(job.input): job for job in jobs if job.input != STANDARD_STREAM}
    for job in jobs:
        for output in job.outputs:
            is_stream = output.path == STANDARD_STREAM
            if is_stream and output.kind in BINARY_FORMATS and os.isatty(1):
                raise KernelpassError(
                    f"{output.kind} is binary and not for a terminal; use -o FILE"
                )
            destination = output.path if is_stream else os.path.realpath(output.path)
            if destination == os.devnull:
                continue
            label = "standard output" if is_stream else f"'{output.path}'"
            first_job, first_output = writers.setdefault(destination, (job, output))
            if first_job is not job:
                raise KernelpassError(
                    f"'{first_job.input}' and '{job.input}' would both be written to {label}"
                )
            if first_output is not output:
                raise KernelpassError(
                    f"{first_output.kind} and {output.kind} would both be written to {label};"
                    " give each its file with --emit=FORMAT=FILE"
                )
            if destination in readers and readers[destination].input != job.input:
                raise KernelpassError(
                    f"the output for '{job.input}' would overwrite the input {label}"
                )

"""Work out what is written where, and refuse a plan that would lose a file."""

from __future__ import annotations

import argparse
import os
from typing import NamedTuple

from kernelpass.errors import KernelpassError
from kernelpass.formats import BINARY_FORMATS, FORMATS, STANDARD_STREAM, format_for


class Output(NamedTuple):
    kind: str
    path: str


class Job(NamedTuple):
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
        jobs = [Job(inputs[0], _named_outputs(flags))]
    _check_destinations(jobs)
    return jobs


def _outputs_in_directory(path: str, flags: argparse.Namespace) -> list[Output]:
    if flags.output is not None or any(named for _, named in flags.emit):
        raise KernelpassError("--output-dir names the outputs, so -o and --emit=FORMAT=FILE cannot")
    if path == STANDARD_STREAM:
        raise KernelpassError("--output-dir needs input files, whose names it takes")
    stem, suffix = os.path.splitext(os.path.basename(path))
    stem += "" if suffix in (".ll", ".bc") else suffix
    kinds = dict(flags.emit) or ["ll"]
    return [Output(kind, os.path.join(flags.output_dir, stem + FORMATS[kind])) for kind in kinds]


def _named_outputs(flags: argparse.Namespace) -> list[Output]:
    main_path = STANDARD_STREAM if flags.output is None else flags.output
    outputs = [Output(kind, path or main_path) for kind, path in flags.emit]
    if all(path for _, path in flags.emit) and (flags.output is not None or not outputs):
        outputs.insert(0, Output("ll" if flags.S else format_for(main_path), main_path))
    return outputs


def _check_destinations(jobs: list[Job]) -> None:
    writers: dict[str, tuple[Job, Output]] = {}
    readers = {os.path.realpath(job.input): job for job in jobs if job.input != STANDARD_STREAM}
    for job in jobs:
        for output in job.outputs:
            is_stream = output.path == STANDARD_STREAM
            if is_stream and output.kind in BINARY_FORMATS and os.isatty(1):
                raise KernelpassError(
                    f"{output.kind} is binary and not for a terminal; use -o FILE"
                )
            place = output.path if is_stream else os.path.realpath(output.path)
            if place == os.devnull:
                continue
            shown = "standard output" if is_stream else f"'{output.path}'"
            other_job, other = writers.setdefault(place, (job, output))
            if other_job is not job:
                raise KernelpassError(
                    f"'{other_job.input}' and '{job.input}' would both be written to {shown}"
                )
            if other is not output:
                raise KernelpassError(
                    f"{other.kind} and {output.kind} would both be written to {shown};"
                    " give each its file with --emit=FORMAT=FILE"
                )
            if readers.get(place, job).input != job.input:
                raise KernelpassError(
                    f"the output for '{job.input}' would overwrite the input {shown}"
                )

"""Run the jobs, one after another or in several processes, and show progress."""

from __future__ import annotations

import argparse
import os

from kernelpass.cli.console import Console
from kernelpass.cli.job import JobRunner
from kernelpass.cli.plan import Job
from kernelpass.errors import KernelpassError
from kernelpass.formats import STANDARD_STREAM


def run_jobs(jobs: list[Job], flags: argparse.Namespace) -> bool:
    """Run every job, even after one has failed. Return whether all succeeded."""
    runner = JobRunner(flags)
    if flags.output_dir is not None and not flags.disable_output:
        try:
            os.makedirs(flags.output_dir, exist_ok=True)
        except OSError as error:
            raise KernelpassError(
                f"cannot make this directory: {error.strerror}", flags.output_dir
            ) from None
    console = Console(len(jobs))
    processes = min(flags.jobs or os.cpu_count() or 1, len(jobs))
    if processes > 1 and all(job.input != STANDARD_STREAM for job in jobs):
        from kernelpass.cli.processes import run_in_processes

        outcomes = run_in_processes(jobs, flags, processes, console.write)
    else:
        outcomes = (runner.run(job, console.write) for job in jobs)
    failures = 0
    try:
        for succeeded in outcomes:
            if not succeeded:
                failures += 1
            console.advance()
    finally:
        outcomes.close()
        console.write("")  # This erases the progress line.
    if failures and len(jobs) > 1:
        console.write(f"kernelpass: {failures} of {len(jobs)} files failed\n")
    return not failures

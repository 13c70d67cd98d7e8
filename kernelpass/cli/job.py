"""Take one input through the pipeline to its outputs."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Callable
from functools import partial

from kernelpass import emit, ir
from kernelpass.cli.plan import Job
from kernelpass.errors import KernelpassError, printable
from kernelpass.files import inputs
from kernelpass.files.dependencies import recording_reads
from kernelpass.files.writing import write_all
from kernelpass.formats import OPENCL, STANDARD_STREAM, VULKAN_PASSES
from kernelpass.pipeline.dumps import ALL, Dumps
from kernelpass.pipeline.failures import describe_failure
from kernelpass.pipeline.registry import Registry, plugin_sources
from kernelpass.pipeline.runner import DEFAULT_PIPELINE, Runner
from kernelpass.report import Report

Log = Callable[[str], object]


class JobRunner:
    """Runs jobs with one set of flags. It checks the pipeline before any input is read."""

    def __init__(self, flags: argparse.Namespace) -> None:
        self._flags = flags
        self._registry = Registry(flags.load_pass_plugin)
        pipelines = [text for text in flags.passes or [DEFAULT_PIPELINE] if text]
        if flags.strip_debug:
            pipelines.insert(0, "strip-debug")
        if flags.target_env != OPENCL:
            pipelines.append(VULKAN_PASSES)
        if flags.llvm_version:
            pipelines.append(f"convert-version<{flags.llvm_version}>")
        extra_parameters = {"internalize": [f"preserve-gv={name}" for name in flags.public_api]}
        # Every job gets new pass objects, since a plugin's pass may keep state.
        self._build_steps = partial(self._registry.build, ",".join(pipelines), extra_parameters)

        steps = self._build_steps()
        if flags.public_api and not any(step.name == "internalize" for step in steps):
            raise KernelpassError("a public API is given, but -passes= has no 'internalize'")
        versions = [vars(step)["version"] for step in steps if step.name == "convert-version"]
        self._requested_version: int = versions[-1] if versions else ir.OWN_VERSION
        for name in (*flags.print_before, *flags.print_after):
            self._registry.check_name(name)

    def run(self, job: Job, log: Log) -> bool:
        """Run one job, and return whether it succeeded. Errors and messages go to `log`."""
        path = "<stdin>" if job.input == STANDARD_STREAM else job.input
        stream = sys.stdin.buffer if job.input == STANDARD_STREAM else None
        report = Report()
        failure = None
        try:
            self._transform_and_write(job, inputs.read(path, stream), report, log)
        except KernelpassError as error:
            failure = error
        except BrokenPipeError:
            raise
        except Exception as error:
            failure = KernelpassError(describe_failure(error))
        for message in report.messages:
            log(f"{printable(path)}: {message}\n")
        if failure:
            failure.path = failure.path or path
            log(f"{failure}\n")
            return False
        self._print_timings_and_statistics(path, report, log)
        return True

    def _transform_and_write(self, job: Job, module: ir.Module, report: Report, log: Log) -> None:
        flags = self._flags
        dumps = Dumps(
            log,
            before=[ALL] if flags.print_before_all else flags.print_before,
            after=[ALL] if flags.print_after_all else flags.print_after,
            changed=flags.print_changed,
            colour=os.isatty(2) and not os.environ.get("NO_COLOR"),
        )
        kinds = {output.kind for output in job.outputs}
        if "bc" in kinds and self._requested_version < ir.OWN_VERSION:
            raise KernelpassError(
                f"bitcode is always LLVM {ir.OWN_VERSION}'s; write text,"
                f" and give that to llvm-as-{self._requested_version}"
            )
        runner = Runner(
            module,
            report,
            verify=not flags.disable_verify,
            verify_each=flags.verify_each,
            dumps=dumps,
            keeps_version="ll" in kinds,
        )
        with recording_reads() as read_by_passes:
            runner.run(self._build_steps())
        settings = emit.Settings(
            report.note, flags.spirv_version, flags.target_env, embed_spirv=flags.embed_spirv
        )
        if "depfile" in kinds:
            plugins = plugin_sources(flags.load_pass_plugin)
            settings = settings._replace(
                files_read=(job.input, *read_by_passes, *plugins, *flags.files_read),
                files_written=tuple(path for kind, path in job.outputs if kind != "depfile"),
            )
        write_all([(path, emit.parts(module, kind, settings)) for kind, path in job.outputs])

    def _print_timings_and_statistics(self, path: str, report: Report, log: Log) -> None:
        if self._flags.time_passes:
            rows = [*report.timings, ("total", sum(seconds for _, seconds in report.timings))]
            log(f"Pass execution timing report for {path}\n")
            log("".join(f"{seconds:10.4f} s  {name}\n" for name, seconds in rows))
        if self._flags.stats:
            log(f"Statistics collected for {path}\n")
            counts = report.statistics.items()
            log("".join(f"{count:8} {name} - {what}\n" for (name, what), count in counts))

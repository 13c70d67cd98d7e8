"""The run loop: passes in order, with dumps, timings and verification between them."""

from __future__ import annotations

import gc
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from kernelpass import ir, llvm
from kernelpass.checking import diagnosis
from kernelpass.checking.verification import Verifier
from kernelpass.errors import KernelpassError
from kernelpass.files.inputs import MAX_INPUT_BYTES
from kernelpass.passes.base import Pass
from kernelpass.passes.verify import Verify
from kernelpass.pipeline.dumps import Dumps
from kernelpass.pipeline.failures import pass_failure
from kernelpass.pipeline.parameters import instantiate
from kernelpass.pipeline.registry import Plugin, Registry, Step, StockPass, pass_class_of
from kernelpass.report import Report

DEFAULT_PIPELINE = "physical-pointer-args"

_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000

Part = str | Pass | Callable[..., object]


def run(
    module: ir.Module,
    pipeline: Part | Iterable[Part] = DEFAULT_PIPELINE,
    *,
    verify: bool = True,
    verify_each: bool = False,
    plugins: Plugin | Iterable[Plugin] = (),
) -> Report:
    """Run `pipeline` (text as for `-passes=`, a pass, a function, or a list of those) in place.

    Raises `KernelpassError`, and then `module` has the text that it had before. `plugins` are
    passes or functions, or paths of files that define some, which the text may then name.
    """
    registry = Registry(
        plugins if isinstance(plugins, Iterable) and not isinstance(plugins, str) else [plugins]
    )
    steps: list[Step] = []
    for part in (
        pipeline if isinstance(pipeline, Iterable) and not isinstance(pipeline, str) else [pipeline]
    ):
        if isinstance(part, str):
            steps += registry.build(part)
        else:
            steps.append(part if isinstance(part, Pass) else instantiate(pass_class_of(part), ()))
    runner = Runner(module, Report(), verify=verify, verify_each=verify_each)
    revision, home = module.revision, module.original_target
    try:
        with _rare_collections():
            runner.run(steps)
    except KernelpassError:
        if module.revision != revision:
            module.load(runner.input.text, is_generated=runner.input.is_generated)
        module.original_target = home
        raise
    return runner.report


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Parsing makes millions of objects that all stay, which the collector would walk in vain."""
    usual = gc.get_threshold()
    gc.set_threshold(usual[0] and max(usual[0], _OBJECTS_BETWEEN_COLLECTIONS), *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)


class Runner:
    """The output is verified once. The input is looked at only after a failure, to place blame."""

    def __init__(
        self,
        module: ir.Module,
        report: Report,
        *,
        verify: bool = True,
        verify_each: bool = False,
        dumps: Dumps | None = None,
        keeps_version: bool = True,
    ) -> None:
        self._keeps_version = keeps_version  # or the text is no output, and any version will do
        self.module, self.report = module, report
        self.input = module.current_source
        self._input_is_edited = self.input.text is not module.source.text
        self._dialect = module.dialect
        self._verifies, self._verifies_each = verify, verify_each
        self._dumps = dumps or Dumps(print)
        self._verifier = Verifier(module)
        self._unverified: list[str] = []  # the passes that ran since the module was last verified

    def run(self, steps: Sequence[Step]) -> None:
        try:
            if self._verifies:
                self._verifier.start()
            self._run_steps(steps)
        finally:
            self._verifier.stop()

    def _run_steps(self, steps: Sequence[Step]) -> None:
        if self._verifies_each:
            self._verify()
        for group in self._groups(steps):
            name = ",".join(step.name for step in group)
            old = self._dumps.before_pass(name, self.module)
            self._run_group(name, group)
            self._dumps.after_pass(name, self.module, old)
            if self._verifies_each or isinstance(group[0], Verify):
                self._verify()
        if self.module.original_target:
            self._go_home(self.module.original_target)
        if self._verifies:
            self._verify()

    def _go_home(self, home: ir.Target) -> None:
        """What our LLVM prints of old bitcode needs converting even for itself."""
        from kernelpass.transforms.versions.convert import convert

        try:
            with self._timed("(conversion)"):
                convert(self.module, home if self._keeps_version else ir.Target(ir.OWN_VERSION))
        except KernelpassError as error:
            if self._keeps_version and home.version < ir.OWN_VERSION:
                error.message += f"; try --llvm-version={ir.OWN_VERSION}"
            raise
        self._unverified.append(f"convert-version<{home.version}>")
        self.module.original_target = None if self._keeps_version else home

    def _groups(self, steps: Sequence[Step]) -> list[list[Step]]:
        """Neighbouring passes of LLVM's share one trip to it, unless each is to be watched."""
        apart = self._verifies_each or self._dumps.are_wanted
        groups: list[list[Step]] = []
        for step in steps:
            if (
                groups
                and not apart
                and all(isinstance(s, StockPass) for s in (step, groups[-1][0]))
            ):
                groups[-1].append(step)
            else:
                groups.append([step])
        return groups

    def _run_group(self, name: str, group: list[Step]) -> None:
        first = group[0]
        self.report.running = name
        try:
            with self._timed(name):
                if isinstance(first, Pass):
                    first.run(self.module, self.report)
                else:
                    self._run_in_llvm([step.name for step in group])
        except (Exception, SystemExit) as error:
            failure = pass_failure(type(first), name, error)
            failure.path = failure.path or self.module.source.path
            raise (self._input_fault() if self._verifies else None) or failure from error
        if not isinstance(first, Verify):
            self._unverified.append(name)

    def _run_in_llvm(self, names: list[str]) -> None:
        from kernelpass.transforms.versions.convert import (
            load_from_llvm,
            original_target_of,
            text_for_llvm,
        )

        text = llvm.optimize(text_for_llvm(self.module), names, MAX_INPUT_BYTES)
        load_from_llvm(self.module, text, original_target_of(self.module))

    def _verify(self) -> None:
        try:
            with self._timed("(verifier)"):
                is_valid = self._verifier.is_valid()
        except llvm.LLVMError as crash:
            raise diagnosis.explain_crash(crash, self.module.source) from None
        if not is_valid:
            raise self._input_fault() or self._output_fault()
        self._unverified = []

    def _input_fault(self) -> KernelpassError | None:
        return diagnosis.find_verifier_error(
            self.input, self._dialect, is_input=not self._input_is_edited
        )

    def _output_fault(self) -> KernelpassError:
        output = ir.Source("<output>", str(self.module), is_generated=True)
        fault = diagnosis.find_verifier_error(output, self.module.dialect, is_input=False)
        culprits = ", ".join(f"'{name}'" for name in self._unverified)
        hint = " (-verify-each tells which)" * (len(self._unverified) > 1)
        message = f"the input is valid, but the output of {culprits}{hint} is not\n{fault}"
        return KernelpassError(message, self.module.source.path)

    @contextmanager
    def _timed(self, name: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.report.timings.append((name, time.perf_counter() - start))

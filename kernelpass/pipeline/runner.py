"""Run passes in order, with dumps, timings and verification between them."""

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

    If a pass or the verifier fails, `module` is restored to its earlier text and `KernelpassError`
    is raised. `plugins` are passes, functions, or paths of files that define passes. The pipeline
    text may refer to those by name.
    """
    if isinstance(plugins, str) or not isinstance(plugins, Iterable):
        plugins = [plugins]
    if isinstance(pipeline, str) or not isinstance(pipeline, Iterable):
        pipeline = [pipeline]
    registry = Registry(plugins)
    steps: list[Step] = []
    for part in pipeline:
        if isinstance(part, str):
            steps += registry.build(part)
        elif isinstance(part, Pass):
            steps.append(part)
        else:
            steps.append(instantiate(pass_class_of(part), ()))

    runner = Runner(module, Report(), verify=verify, verify_each=verify_each)
    revision = module.revision
    original_target = module.original_target
    try:
        with _infrequent_garbage_collection():
            runner.run(steps)
    except KernelpassError:
        if module.revision != revision:
            module.load(runner.input.text, is_generated=runner.input.is_generated)
        module.original_target = original_target
        raise
    return runner.report


@contextmanager
def _infrequent_garbage_collection() -> Iterator[None]:
    """Collect garbage less often, since parsing makes millions of objects that all survive."""
    thresholds = gc.get_threshold()
    if thresholds[0]:  # Zero means that the calling program has turned collection off.
        gc.set_threshold(max(thresholds[0], _OBJECTS_BETWEEN_COLLECTIONS), *thresholds[1:])
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


class Runner:
    """Runs a list of steps over one module.

    By default only the output is verified. The input is verified only after a failure, to tell
    invalid input from a bug in a pass.

    Text that LLVM has printed is converted back to the module's original version at the end. Pass
    `keeps_version=False` if the text will not be written, so that its version does not matter.
    """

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
        self.module = module
        self.report = report
        self.input = module.current_source
        self._input_is_edited = self.input.text is not module.source.text
        self._input_dialect = module.dialect
        self._keeps_version = keeps_version
        self._verifies = verify
        self._verifies_each = verify_each
        self._dumps = dumps or Dumps(print)
        self._verifier = Verifier(module)
        self._passes_since_verification: list[str] = []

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
        for group in self._group_steps(steps):
            name = ",".join(step.name for step in group)
            old_text = self._dumps.before_pass(name, self.module)
            self._run_group(name, group)
            self._dumps.after_pass(name, self.module, old_text)
            if self._verifies_each or isinstance(group[0], Verify):
                self._verify()
        if self.module.original_target:
            self._convert_back(self.module.original_target)
        if self._verifies:
            self._verify()

    def _convert_back(self, original_target: ir.Target) -> None:
        """Convert the text that LLVM has printed to the original target.

        If the version does not matter, convert to llvmlite's version. That is still necessary,
        since LLVM may print old bitcode as text that it cannot read itself.
        """
        from kernelpass.transforms.versions.convert import convert

        target = original_target if self._keeps_version else ir.Target(ir.OWN_VERSION)
        try:
            with self._timed("(conversion)"):
                convert(self.module, target)
        except KernelpassError as error:
            if self._keeps_version and original_target.version < ir.OWN_VERSION:
                error.message += f"; try --llvm-version={ir.OWN_VERSION}"
            raise
        self._passes_since_verification.append(f"convert-version<{original_target.version}>")
        self.module.original_target = None if self._keeps_version else original_target

    def _group_steps(self, steps: Sequence[Step]) -> list[list[Step]]:
        """Group consecutive LLVM passes, so that the module is sent to LLVM's process only once.

        Every step is a group of its own if the module is verified or dumped between passes.
        """
        may_merge = not (self._verifies_each or self._dumps.are_enabled)
        groups: list[list[Step]] = []
        for step in steps:
            follows_stock_pass = groups and isinstance(groups[-1][0], StockPass)
            if may_merge and follows_stock_pass and isinstance(step, StockPass):
                groups[-1].append(step)
            else:
                groups.append([step])
        return groups

    def _run_group(self, name: str, group: list[Step]) -> None:
        """Run either one pass that is written in Python, or several LLVM passes."""
        first = group[0]
        self.report.current_pass = name
        try:
            with self._timed(name):
                if isinstance(first, Pass):
                    first.run(self.module, self.report)
                else:
                    self._run_in_llvm([step.name for step in group])
        except (Exception, SystemExit) as error:
            failure = pass_failure(type(first), name, error)
            failure.path = failure.path or self.module.source.path
            if self._verifies and (input_error := self._find_input_error()):
                raise input_error from error
            raise failure from error
        if not isinstance(first, Verify):
            self._passes_since_verification.append(name)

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
            raise self._find_input_error() or self._output_error()
        self._passes_since_verification = []

    def _find_input_error(self) -> KernelpassError | None:
        """Verify the module as it was before the first pass, and return any error."""
        return diagnosis.find_verifier_error(
            self.input, self._input_dialect, is_input=not self._input_is_edited
        )

    def _output_error(self) -> KernelpassError:
        """Return an error that blames the passes for turning a valid module into an invalid one."""
        output = ir.Source("<output>", str(self.module), is_generated=True)
        cause = diagnosis.find_verifier_error(output, self.module.dialect, is_input=False)
        suspects = ", ".join(f"'{name}'" for name in self._passes_since_verification)
        if len(self._passes_since_verification) > 1:
            suspects += " (-verify-each tells which)"
        message = f"the input is valid, but the output of {suspects} is not\n{cause}"
        return KernelpassError(message, self.module.source.path)

    @contextmanager
    def _timed(self, name: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.report.timings.append((name, time.perf_counter() - start))

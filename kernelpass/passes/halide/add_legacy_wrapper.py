"""`add-legacy-wrapper`: each pipeline gets an entry point that takes the old `buffer_t`.

    int blur(halide_buffer_t *src, int bias, halide_buffer_t *out);

is joined by

    int blur_old_buffer_t(buffer_t *src, int bias, buffer_t *out);
"""

from __future__ import annotations

from collections import defaultdict

from kernelpass import ir
from kernelpass.analysis.halide.metadata import Pipeline, find_pipelines
from kernelpass.errors import KernelpassError, suggestion
from kernelpass.passes.base import Pass, parameter
from kernelpass.report import Report
from kernelpass.transforms.halide.entry_wrapper import add_legacy_wrapper, check_pipeline

_NO_METADATA_HINT = "kernelpass.transforms.halide.describe stands in for missing metadata"


class AddLegacyWrapper(Pass):
    """Give Halide pipelines an entry point that takes the old buffer_t."""

    name = "add-legacy-wrapper"
    pipelines: tuple[str, ...] = parameter(
        default=(), metavar="NAME", positional=True, help="only this pipeline"
    )

    def run(self, module: ir.Module, report: Report) -> None:
        pipelines = find_pipelines(module)
        if self.pipelines:
            pipelines = self._chosen(module, pipelines)
        elif not pipelines:
            report.warn(f"{self.name}: the module has no Halide pipeline")
        for pipeline in pipelines:
            check_pipeline(pipeline)
        for pipeline in pipelines:
            report.count("wrappers added", pipeline.legacy_wrapper is None)
            add_legacy_wrapper(pipeline)

    def _chosen(self, module: ir.Module, pipelines: list[Pipeline]) -> list[Pipeline]:
        by_name: dict[str, list[Pipeline]] = defaultdict(list)
        for each in pipelines:
            for name in dict.fromkeys((each.qualified_name, each.name, each.function.name)):
                by_name[name].append(each)
        chosen = set()
        for name in self.pipelines:
            found = by_name.get(name, [])
            found = [each for each in found if each.qualified_name == name] or found
            if len(found) > 1:
                listed = " or ".join(f"'{each.qualified_name}'" for each in found)
                raise KernelpassError(f"'{name}' may be the pipeline {listed}")
            if not found and (function := module.get_function(name)):
                raise function.error(f"'{name}' has no Halide metadata; {_NO_METADATA_HINT}")
            if not found:
                hint = suggestion(name, (each.qualified_name for each in pipelines))
                raise KernelpassError(f"there is no Halide pipeline '{name}'{hint}")
            chosen.add(found[0].function)
        return [each for each in pipelines if each.function in chosen]

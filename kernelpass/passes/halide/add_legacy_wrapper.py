"""`add-legacy-wrapper`: give each pipeline an entry point that takes the old `buffer_t`.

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
            pipelines = self._select(module, pipelines)
        elif not pipelines:
            report.warn(f"{self.name}: the module has no Halide pipeline")
        for pipeline in pipelines:
            check_pipeline(pipeline)
        for pipeline in pipelines:
            if pipeline.legacy_wrapper is None:
                report.count("wrappers added")
            add_legacy_wrapper(pipeline)

    def _select(self, module: ir.Module, pipelines: list[Pipeline]) -> list[Pipeline]:
        """Return the pipelines that the parameters name, in module order.

        A pipeline answers to its qualified name, its name without namespaces, and its symbol.
        """
        by_name: dict[str, list[Pipeline]] = defaultdict(list)
        for pipeline in pipelines:
            for name in dict.fromkeys(
                (pipeline.qualified_name, pipeline.name, pipeline.function.name)
            ):
                by_name[name].append(pipeline)
        selected = set()
        for name in self.pipelines:
            matches = by_name.get(name, [])
            if exact_matches := [match for match in matches if match.qualified_name == name]:
                matches = exact_matches
            if len(matches) > 1:
                choices = " or ".join(f"'{match.qualified_name}'" for match in matches)
                raise KernelpassError(f"'{name}' may be the pipeline {choices}")
            if not matches:
                if function := module.get_function(name):
                    raise function.error(f"'{name}' has no Halide metadata; {_NO_METADATA_HINT}")
                hint = suggestion(name, (pipeline.qualified_name for pipeline in pipelines))
                raise KernelpassError(f"there is no Halide pipeline '{name}'{hint}")
            selected.add(matches[0].function)
        return [pipeline for pipeline in pipelines if pipeline.function in selected]

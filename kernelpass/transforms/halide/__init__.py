"""Build Halide's buffers, and wrappers for the old `buffer_t`. docs/halide.md is the manual."""

from kernelpass.analysis.halide.metadata import (
    Pipeline,
    PipelineArgument,
    describe,
    find_pipelines,
    input_buffer,
    output_buffer,
    scalar,
)
from kernelpass.analysis.halide.types import HalideType
from kernelpass.transforms.halide.buffer_builder import build_buffer
from kernelpass.transforms.halide.conversions import downgrade, downgrade_device_fields, upgrade
from kernelpass.transforms.halide.entry_wrapper import add_legacy_wrapper

__all__ = [
    "HalideType",
    "Pipeline",
    "PipelineArgument",
    "add_legacy_wrapper",
    "build_buffer",
    "describe",
    "downgrade",
    "downgrade_device_fields",
    "find_pipelines",
    "input_buffer",
    "output_buffer",
    "scalar",
    "upgrade",
]

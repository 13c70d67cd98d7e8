"""Build Halide's buffers, and wrappers for the old `buffer_t`. docs/halide.md is the manual.

Throughout this package, `old` is a `buffer_t` and `new` is a `halide_buffer_t`. To upgrade is to
convert from old to new, and to downgrade is the reverse. `context` is Halide's user context.

A `buffer_t` has only the integer `dev` for its device state. If that is not 0, it is the address
of a device box: a struct from `malloc` that holds the `device` and the `device_interface`.
"""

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

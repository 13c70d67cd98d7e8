"""Define the header of an image and the numbers of a sampler, which a Vulkan host fills in."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass.analysis.opencl import images
from kernelpass.analysis.opencl.abi import IMAGE_KINDS, KernelAbi
from kernelpass.emit.c_header import spelling
from kernelpass.emit.c_header.structs import CType, Member, definition_lines

_COMMENT = """\
/* An image argument is the device address of this header. A sampler argument is the sum of an
   addressing mode, a filter and, if it applies, kernelpass_normalized_coords. */"""


def image_sections(kernels: Sequence[KernelAbi]) -> list[str]:
    """Return one section if a kernel takes an image or a sampler, and otherwise none."""
    if not any(argument.kind in IMAGE_KINDS for kernel in kernels for argument in kernel.arguments):
        return []
    members = [
        Member(name, CType(f"uint{8 * size}_t", size), offset, size)
        for name, offset, size in images.HEADER_FIELDS
    ]
    header = definition_lines(
        "struct kernelpass_image_header", members, images.HEADER_SIZE, images.HEADER_ALIGNMENT
    )
    constants = [("kernelpass_normalized_coords", images.NORMALIZED_COORDS, "")]
    for prefix, numbers in (
        ("address", images.ADDRESSING_MODES),
        ("filter", images.FILTER_MODES),
        ("channel", images.CHANNEL_DATA_TYPES),
    ):
        constants += [(f"kernelpass_{prefix}_{name}", value, "") for name, value in numbers.items()]
    return [spelling.guarded([_COMMENT, *header, *spelling.enumeration(constants)])]

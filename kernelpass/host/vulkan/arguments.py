"""Lay out the block that a shader reads: the by-value arguments, and then the launch values."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import NamedTuple

from kernelpass.errors import KernelpassError
from kernelpass.host.device import Json
from kernelpass.host.vulkan.dispatches import Span
from kernelpass.host.vulkan.local_size import Extent


class Launch(NamedTuple):
    """What all dispatches of a launch share. Each extent has three dimensions."""

    work_dim: int
    global_size: Extent
    local_size: Extent
    global_offset: Extent
    addresses: dict[str, int]
    values: Sequence[object]


def argument_block(abi: Json, launch: Launch, dispatch: Sequence[Span]) -> bytes:
    block = bytearray(abi["vulkan"]["block_size"])
    for argument, value in zip(abi["arguments"], launch.values, strict=True):
        if isinstance(value, bytes):
            block[argument["offset"] : argument["offset"] + len(value)] = value
    for entry in abi["vulkan"]["launch_values"]:
        dimension = entry["dimension"] or 0
        number = _launch_value(entry["name"], dimension, launch, dispatch[dimension])
        struct.pack_into("<Q", block, entry["offset"], number)
    return bytes(block)


def _launch_value(name: str, dimension: int, launch: Launch, span: Span) -> int:
    global_size, local_size = launch.global_size[dimension], launch.local_size[dimension]
    match name:
        case "first_global_id":
            return launch.global_offset[dimension] + span.first_group * local_size
        case "first_group_id":
            return span.first_group
        case "global_offset":
            return launch.global_offset[dimension]
        case "global_size":
            return global_size
        case "num_groups":
            return (global_size + local_size - 1) // local_size
        case "enqueued_local_size":
            return local_size
        case "work_dim":
            return launch.work_dim
    if name in launch.addresses:
        return launch.addresses[name]
    raise KernelpassError(f"the JSON asks for the unknown launch value '{name}'; update kernelpass")

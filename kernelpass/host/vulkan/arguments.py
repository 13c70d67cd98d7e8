"""Lay out the block that a shader reads: the by-value arguments, and then the launch values."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from kernelpass.errors import KernelpassError
from kernelpass.host.device import Json
from kernelpass.host.local_size import Extent
from kernelpass.host.vulkan.dispatches import Span


class Launch(NamedTuple):
    """What all dispatches of a launch share. Each extent has three dimensions."""

    work_dim: int
    global_size: Extent
    local_size: Extent
    global_offset: Extent
    addresses: dict[str, int]


class BlockLayout:
    """The two parts of a kernel's block. Only the first depends on the arguments."""

    def __init__(self, abi: Json) -> None:
        self._launch_values = abi["vulkan"]["launch_values"]
        self._size = abi["vulkan"]["block_size"]
        self._launch_values_start = min(
            (entry["offset"] for entry in self._launch_values), default=self._size
        )
        by_value = [argument for argument in abi["arguments"] if argument["offset"] is not None]
        by_value.sort(key=lambda argument: argument["offset"])
        self._positions = [argument["position"] for argument in by_value]
        self._takes_all = self._positions == list(range(len(abi["arguments"])))
        # Each field reaches to the next one, and `struct` pads a shorter value with zeros.
        offsets = [*(argument["offset"] for argument in by_value), self._launch_values_start]
        fields = "".join(f"{end - start}s" for start, end in pairwise(offsets))
        self._pack = struct.Struct(f"<{offsets[0]}x{fields}").pack

    def arguments(self, values: Sequence[object]) -> bytes:
        if self._takes_all:
            return self._pack(*values)
        return self._pack(*[values[position] for position in self._positions])

    def launch_values(self, launch: Launch, dispatch: Sequence[Span]) -> bytes:
        data = bytearray(self._size - self._launch_values_start)
        for entry in self._launch_values:
            dimension = entry["dimension"] or 0
            number = _launch_value(entry["name"], dimension, launch, dispatch[dimension])
            struct.pack_into("<Q", data, entry["offset"] - self._launch_values_start, number)
        return bytes(data)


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

"""Carve allocations out of large buffers, since a driver may allow only 4,096 of its own."""

from __future__ import annotations

import bisect
import threading
from collections import deque
from collections.abc import Sequence

from kernelpass.errors import KernelpassError
from kernelpass.host.elements import WIDEST_ALIGNMENT
from kernelpass.host.vulkan.buffer import Buffer
from kernelpass.host.vulkan.logical_device import LogicalDevice

BLOCK_SIZE = 64 << 20


class FreeRanges:
    """The free ranges of a block. `take` finds the best fit, and `give_back` merges neighbours.

    A range is in `_by_size` only while it is in `_by_offset`, so that Ctrl-C at any point can only
    leak it.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._by_offset = [(0, size)]
        self._by_size = [(size, 0)]

    @property
    def is_whole(self) -> bool:
        return self._by_offset == [(0, self._size)]

    def take(self, size: int) -> int | None:
        """Remove `size` bytes and return their offset, or None if no range is large enough."""
        index = bisect.bisect_left(self._by_size, (size, 0))
        if index == len(self._by_size):
            return None
        free_size, offset = self._by_size[index]
        self._remove(offset, free_size)
        if free_size > size:
            self._insert(offset + size, free_size - size)
        return offset

    def give_back(self, offset: int, size: int) -> None:
        index = bisect.bisect_left(self._by_offset, (offset, 0))
        for other_offset, other_size in self._by_offset[max(index - 1, 0) : index + 1]:
            if other_offset + other_size == offset or offset + size == other_offset:
                self._remove(other_offset, other_size)
                offset, size = min(offset, other_offset), size + other_size
        self._insert(offset, size)

    def _insert(self, offset: int, size: int) -> None:
        bisect.insort(self._by_offset, (offset, size))
        bisect.insort(self._by_size, (size, offset))

    def _remove(self, offset: int, size: int) -> None:
        index = bisect.bisect_left(self._by_size, (size, offset))
        if self._by_size[index : index + 1] == [(size, offset)]:
            del self._by_size[index]
        del self._by_offset[bisect.bisect_left(self._by_offset, (offset, size))]


class _Block:
    def __init__(self, device: LogicalDevice, size: int, preferences: Sequence[int]) -> None:
        self.size = size
        self.buffer = Buffer(device, size, preferences)
        self.free = FreeRanges(size)


class Range:
    """A range of a buffer, which the pool may use again once this object is gone."""

    def __init__(
        self, block: _Block, offset: int, size: int, returned: deque[tuple[_Block, int, int]]
    ) -> None:
        self._returned = returned
        self._entry = (block, offset, size)
        self.buffer = block.buffer
        self.offset = offset

    def __del__(self) -> None:
        # This may run inside `Pool.take`, so it only leaves a note.
        self._returned.append(self._entry)


class Pool:
    def __init__(self, device: LogicalDevice, preferences: Sequence[int]) -> None:
        self._device = device
        self._preferences = preferences
        self._lock = threading.Lock()
        self._blocks: list[_Block] = []
        self._returned: deque[tuple[_Block, int, int]] = deque()

    def take(self, size: int) -> Range:
        size += -size % WIDEST_ALIGNMENT
        self.collect()
        if size > BLOCK_SIZE // 2:
            # The range has a buffer of its own, which is freed with it.
            return Range(_Block(self._device, size, self._preferences), 0, size, deque())
        with self._lock:
            for block in self._blocks:
                if (offset := block.free.take(size)) is not None:
                    return Range(block, offset, size, self._returned)
            block = self._new_block(size)
            block.free.take(size)
            self._blocks.append(block)
            return Range(block, 0, size, self._returned)

    def _new_block(self, needed: int) -> _Block:
        try:
            return _Block(self._device, BLOCK_SIZE, self._preferences)
        except KernelpassError:
            return _Block(self._device, needed, self._preferences)  # The device is nearly full.

    def collect(self) -> None:
        """Free the ranges that are gone, and all empty blocks but one."""
        with self._lock:
            has_new_empty_block = False
            while self._returned:
                block, offset, size = self._returned.popleft()
                block.free.give_back(offset, size)
                has_new_empty_block |= block.free.is_whole
            if has_new_empty_block:
                empty = [block for block in self._blocks if block.free.is_whole]
                empty.remove(max(empty, key=lambda block: block.size))
                self._blocks = [block for block in self._blocks if block not in empty]

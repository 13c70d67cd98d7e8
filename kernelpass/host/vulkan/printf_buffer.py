"""Print what shaders have recorded in the printf buffer, and raise an error if one has trapped."""

from __future__ import annotations

import json
import sys
import threading
import warnings
from collections.abc import Callable
from functools import cached_property

import numpy as np

from kernelpass.errors import KernelpassError
from kernelpass.host.device import Json, Memory
from kernelpass.host.elements import mismatch
from kernelpass.host.vulkan.printf_formats import RecordReader, format_record

DEFAULT_SIZE = 1 << 20  # This is the least that OpenCL's full profile allows.

_MAX_SIZE = 1 << 30
_WORD_SIZE = 4
# The header has the capacity, the number of used words, the tag of a trap, and an unused word.
_HEADER_WORDS = 4
_HEADER_SIZE = _HEADER_WORDS * _WORD_SIZE


class TrapError(KernelpassError):
    """A work-item reached a trap. `kernel` is the name of its kernel."""

    def __init__(self, kernel: str) -> None:
        super().__init__(f"{kernel}: a work-item reached a trap")
        self.kernel = kernel


def needs_printf_buffer(kernel: Json) -> bool:
    return any(value["name"].startswith("printf_") for value in kernel["vulkan"]["launch_values"])


class PrintfBuffer:
    """The buffer of one device. All kernels share it, so their output keeps its order."""

    def __init__(self, allocate: Callable[[int], Memory], size: int) -> None:
        if not (isinstance(size, int | np.integer) and 0 <= size <= _MAX_SIZE):
            raise mismatch(f"a printf_buffer_size of 0 to {_MAX_SIZE} bytes", size)
        self._allocate = allocate
        self._capacity = int(size) // _WORD_SIZE
        # A launch must hold this lock, or the buffer could be emptied before its records are read.
        self.lock = threading.RLock()
        self._tags: dict[tuple[str, str], int] = {}
        self._kernels: dict[int, tuple[str, list[list[Json]]]] = {}
        self._strings: dict[str, Memory] = {}

    def launch_values(self, kernel: str, tables: Json) -> dict[str, int]:
        """Register a kernel with its module's `printf` object, and return its launch values."""
        formats, strings = tables["formats"], tables["strings"]
        with self.lock:
            tag = self._tags.setdefault((kernel, json.dumps(formats)), len(self._tags) + 1)
            self._kernels[tag] = (kernel, formats)
            values = {"printf_address": self._memory.address, "printf_tag": tag}
            if strings:
                if strings not in self._strings:
                    data = np.frombuffer(bytes.fromhex(strings), np.uint8)
                    self._strings[strings] = self._allocate(data.size)
                    self._strings[strings].write(data)
                values["printf_strings_address"] = self._strings[strings].address
            return values

    def flush(self) -> None:
        """Wait for all launches, print their records, and empty the buffer."""
        with self.lock:
            header = np.empty(_HEADER_WORDS, "<u4")
            self._memory.part(0, _HEADER_SIZE).read(header)
            _, used, trap_tag, _ = header.tolist()
            if not (used or trap_tag):
                return
            records = np.empty(min(used, self._capacity), "<u4")
            if records.size:
                self._memory.part(_HEADER_SIZE, records.nbytes).read(records)
            self._clear(self._memory)
            self._print(RecordReader(records.tobytes()))
        try:
            if used > self._capacity:
                warnings.warn(
                    f"the printf buffer of {self._capacity * _WORD_SIZE} bytes was full, so later"
                    " output is lost; give VulkanDevice a larger printf_buffer_size",
                    RuntimeWarning,
                    stacklevel=2,
                )
        finally:
            # The warning may be an error, which must not hide a trap.
            if trap_tag:
                raise TrapError(self._kernels.get(trap_tag, ("an unknown kernel",))[0])

    @cached_property
    def _memory(self) -> Memory:
        memory = self._allocate(_HEADER_SIZE + self._capacity * _WORD_SIZE)
        self._clear(memory)
        return memory

    def _clear(self, memory: Memory) -> None:
        memory.part(0, _HEADER_SIZE).write(np.array([self._capacity, 0, 0, 0], "<u4"))

    def _print(self, reader: RecordReader) -> None:
        output = bytearray()
        try:
            while not reader.is_at_end and (tag := reader.read_integer()):
                _, formats = self._kernels[tag]
                output += format_record(formats[reader.read_integer()], reader)
        except LookupError:
            raise KernelpassError(
                "the printf buffer is damaged; a kernel may have written out of bounds"
            ) from None
        finally:
            _write_to_standard_output(bytes(output))


def _write_to_standard_output(data: bytes) -> None:
    stream = sys.stdout
    if stream is None:
        return
    # A notebook's stream takes only text.
    if binary := getattr(stream, "buffer", None):
        stream.flush()
        binary.write(data)
    else:
        stream.write(data.decode(errors="replace"))
    stream.flush()

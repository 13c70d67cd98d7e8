"""What `Program` and `Kernel` need from a driver. Each client API implements it in a folder."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from kernelpass import ir
from kernelpass.errors import KernelpassError
from kernelpass.host.elements import Array

Json = dict[str, Any]


class Memory(ABC):
    """A range of the device's memory, which the host may touch only through these methods."""

    address: int
    size: int

    @abstractmethod
    def part(self, offset: int, size: int) -> Memory:
        """Return a range inside this one, which keeps the allocation alive."""

    @abstractmethod
    def write(self, data: Array) -> None:
        """Copy a contiguous array of `size` bytes to the device, and wait for that."""

    @abstractmethod
    def read(self, into: Array) -> None:
        """Copy the range into a contiguous array of `size` bytes, and wait for that."""

    @abstractmethod
    def as_argument(self) -> object:
        """Return the object by which a user passes this range to a kernel."""


class LocalMemory(NamedTuple):
    """The value of a `local` argument."""

    size: int


class Sizes(NamedTuple):
    global_size: tuple[int, ...]
    local_size: tuple[int, ...] | None


class DeviceKernel(ABC):
    """A kernel that the driver has built."""

    argument_count: int

    @abstractmethod
    def launch(self, sizes: Sizes, values: Sequence[object], addresses: Sequence[int]) -> None:
        """Run the kernel and wait for it. `addresses` lie in the allocations that it may reach.

        A value is bytes, a `LocalMemory`, or an object that the device has accepted.
        """


class Device(ABC):
    driver_error: type[Exception]
    local_memory_size: int

    @abstractmethod
    def translate(self, module: ir.Module) -> tuple[bytes, bytes]:
        """Return the SPIR-V and the ABI JSON of a module, which stays as it is."""

    @abstractmethod
    def check_needs(self, abi: Json) -> None:
        """Raise an error if the device lacks something that the JSON asks for."""

    @abstractmethod
    def build(self, code: bytes, abi: Json, options: str) -> dict[str, DeviceKernel]:
        """Build the code, and return each kernel that the JSON names."""

    @abstractmethod
    def allocate(self, size: int, alignment: int = 1) -> Memory:
        """Allocate at least one byte."""

    @abstractmethod
    def is_memory(self, value: object) -> bool:
        """Return whether a user's value is memory of the device that has an address."""

    @abstractmethod
    def address_of(self, value: object) -> int:
        """Return the address of such a value, and raise an error for any other."""

    @abstractmethod
    def array_behind(self, value: object) -> Array | None:
        """Return an array that has the element type of such a value, if it has one."""

    @abstractmethod
    def local_size_of(self, value: object) -> object:
        """Return the size in the API's own object for local memory, or else `value` itself."""

    @abstractmethod
    def accepts_object(self, argument: Json, value: object) -> bool:
        """Return whether the argument is passed as this object of the API, such as an image.

        Raise an error if it takes only such objects, and `value` does not fit.
        """

    @contextmanager
    def reporting(self, place: str) -> Iterator[None]:
        """Turn the driver's errors into ours, and put `place` in front of their messages."""
        try:
            yield
        except KernelpassError as error:
            raise KernelpassError(f"{place}: {error.message}") from None
        except self.driver_error as error:
            raise KernelpassError(f"{place}: {error}") from error

"""Define the interface through which `Program` and `Kernel` use a driver.

Each client API, such as OpenCL, implements the interface in a package of its own.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from kernelpass import ir
from kernelpass.errors import KernelpassError
from kernelpass.host.array import DeviceArray
from kernelpass.host.elements import Array, mismatch
from kernelpass.host.image_formats import ImageFormat, SamplerModes

if TYPE_CHECKING:
    from kernelpass.host.images import Image, Sampler

Json = dict[str, Any]
# A device that compiles each kernel on first use builds from a module, and any other from bytes.
Code = bytes | ir.Module

FENCE_WORD_SIZE = 4


class Memory(ABC):
    """A range of the device's memory, which the host may access only through these methods."""

    address: int
    size: int

    @abstractmethod
    def part(self, offset: int, size: int) -> Memory:
        """Return a subrange, which keeps the whole allocation alive."""

    @abstractmethod
    def write(self, data: Array) -> None:
        """Copy a contiguous array of `size` bytes to the device, and wait for the copy."""

    @abstractmethod
    def read(self, into: Array) -> None:
        """Copy the range into a contiguous array of `size` bytes, and wait for the copy."""

    @abstractmethod
    def as_argument(self) -> object:
        """Return the object by which a user passes this range to a kernel."""


class DeviceObject(ABC):
    """An object that a device has made for kernels, such as an image or a sampler.

    A launch keeps the object alive until it has finished.
    """

    device: Device

    @abstractmethod
    def value_for(self, argument: Json) -> object:
        """Return what the driver gets for `argument`, or raise an error if it does not fit.

        The result is bytes that are passed by value, or an object of the API.
        """


class LocalMemory(NamedTuple):
    """The value of a `local` argument, which is a size in bytes."""

    size: int


class Sizes(NamedTuple):
    """The work sizes of a launch. If `local_size` is None, the device chooses it."""

    global_size: tuple[int, ...]
    local_size: tuple[int, ...] | None
    global_offset: tuple[int, ...] | None


class DeviceKernel(ABC):
    """A kernel that the driver has built."""

    argument_count: int
    # If `compile` sets this, the device calls it once after any number of launches of the kernel,
    # when the user next waits for a launch or reads an array. Its errors reach the user.
    wait_hook: Callable[[], None] | None = None

    @abstractmethod
    def compile(self) -> None:
        """Finish what `Device.build` has left for the first use. This precedes every launch."""

    @abstractmethod
    def launch(self, sizes: Sizes, values: Sequence[object], addresses: Sequence[int]) -> None:
        """Run the kernel, and wait until it has finished.

        Each of `values` is bytes, a `LocalMemory`, or an object that the `Device` has accepted.
        `addresses` has an address in every allocation that the kernel may access.
        """


class Device(ABC):
    """A device that builds programs, allocates memory and recognizes the objects of its API."""

    driver_error: type[Exception]  # This is the base class of the exceptions that the API raises.
    memory_name: str  # Error messages use this name for device memory that has an address.
    name: str
    local_memory_size: int

    def __init__(self) -> None:
        # This is an ordered set of the `wait_hook`s of the kernels launched since the last wait.
        self.wait_hooks: dict[Callable[[], None], None] = {}

    def empty(self, shape: int | Sequence[int], dtype: DTypeLike) -> DeviceArray:
        """Return a new array on the device, whose contents are undefined."""
        return DeviceArray.allocate(self, shape, dtype)

    def array(self, values: ArrayLike, dtype: DTypeLike | None = None) -> DeviceArray:
        """Return a new array on the device, with the values, shape and type of a NumPy array."""
        try:
            source = np.asarray(values, dtype)
        except (TypeError, ValueError, OverflowError):
            raise mismatch(f"an array of {dtype or 'numbers'}", values) from None
        array = self.empty(source.shape, source.dtype)
        array.set(source)
        return array

    def image(self, pixels: ArrayLike, dimensions: int = 2, normalized: bool = False) -> Image:
        """Return an image with a copy of the pixels. An axis beyond `dimensions` is the channels.

        With `normalized`, a kernel sees the integers as floats from 0, or from -1, to 1.
        """
        with self.error_context("cannot create the image"):
            if not isinstance(pixels, np.ndarray):
                raise mismatch("a NumPy array", pixels)
            image = self.create_image(ImageFormat.of_pixels(pixels, dimensions, normalized), None)
        image.set(pixels)
        return image

    def buffer_image(self, array: DeviceArray, channels: int, normalized: bool = False) -> Image:
        """Return an `image1d_buffer_t` that views an array, with `channels` elements to a pixel."""
        with self.error_context("cannot create the image"):
            if not isinstance(array, DeviceArray) or array.device is not self:
                raise mismatch("an array of this device", array)
            return self.create_image(ImageFormat.of_buffer(array, channels, normalized), array)

    def sampler(
        self, normalized: bool = False, addressing: str = "clamp_to_edge", filter: str = "nearest"
    ) -> Sampler:
        """Return a value for a `sampler_t` argument."""
        modes = SamplerModes(bool(normalized), addressing, filter)
        with self.error_context("cannot create the sampler"):
            modes.check()
            return self.create_sampler(modes)

    def run_wait_hooks(self) -> None:
        """Call the hooks that are due. If one raises an error, the others stay due."""
        for hook in list(self.wait_hooks):
            self.wait_hooks.pop(hook, None)
            hook()

    @abstractmethod
    def translate(self, module: ir.Module) -> tuple[Code, Json]:
        """Return the code and the ABI JSON for `build`, without changing the module."""

    @abstractmethod
    def check_requirements(self, abi: Json) -> None:
        """Raise an error if the device lacks a feature that the ABI JSON requires.

        The JSON may also be for another API.
        """

    @abstractmethod
    def build(
        self, code: Code, abi: Json, options: str, globals_block: Memory
    ) -> dict[str, DeviceKernel]:
        """Build the code, and map the name of each kernel in the ABI JSON to the built kernel."""

    @abstractmethod
    def allocate(self, size: int, alignment: int = 1) -> Memory:
        """Allocate `size` bytes of device memory, or one byte if `size` is zero."""

    @abstractmethod
    def create_image(self, format_: ImageFormat, array: DeviceArray | None) -> Image:
        """Create an image that views `array`, or else one whose pixels are undefined."""

    @abstractmethod
    def create_sampler(self, modes: SamplerModes) -> Sampler:
        """Create a sampler, whose modes have been checked."""

    @abstractmethod
    def is_memory(self, value: object) -> bool:
        """Return whether a user's value is device memory that has an address."""

    @abstractmethod
    def address_of(self, value: object) -> int:
        """Return the address of a user's device memory. Raise an error for any other value."""

    @abstractmethod
    def as_array(self, value: object) -> Array | None:
        """Return the NumPy view of a user's device memory, or None if the memory is untyped."""

    @abstractmethod
    def local_size_of(self, value: object) -> object:
        """Return the size of the API's object for local memory. Return other values unchanged."""

    @abstractmethod
    def accepts_object(self, argument: Json, value: object) -> bool:
        """Return whether `value` is an object of the API that `argument` takes, such as an image.

        Raise an error if `argument` takes only such objects and `value` is not a suitable one.
        """

    @contextmanager
    def error_context(self, context: str) -> Iterator[None]:
        """Raise the driver's errors as `KernelpassError`, and prefix messages with `context`."""
        try:
            yield
        except KernelpassError as error:
            raise KernelpassError(f"{context}: {error.message}") from None
        except self.driver_error as error:
            raise KernelpassError(f"{context}: {error}") from error

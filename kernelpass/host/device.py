"""Define the interface through which `Program` and `Kernel` use a driver.

Each client API, such as OpenCL, implements the interface in a package of its own.
"""

from __future__ import annotations

import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from types import TracebackType
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from kernelpass import ir
from kernelpass.errors import KernelpassError
from kernelpass.host.array import DeviceArray
from kernelpass.host.elements import Array, mismatch
from kernelpass.host.image_formats import ImageFormat, SamplerModes, checked_normalized

if TYPE_CHECKING:
    from kernelpass.host.images import Image, Sampler

Json = dict[str, Any]
# A device that compiles each kernel on first use builds from a module, and any other from bytes.
Code = bytes | ir.Module

# This is an address, and an object with the `dtype` and `shape` of its elements, if it has those.
NativeMemory = tuple[int, Any]

FENCE_WORD_SIZE = 4
# After allocating this many bytes, the host waits for the device, so that dropped arrays are freed.
_BYTES_BETWEEN_WAITS = 256 << 20


class Lease:
    """The claim that all ranges of an allocation share.

    When it ends, `keep` gets the allocation, to hold it until the queued launches have finished.
    That covers the launches that reach it only through pointers, and costs a launch nothing.
    """

    __slots__ = ("__weakref__",)

    def __init__(self, keep: Callable[[object], None], allocation: object) -> None:
        _leased[id(allocation)] = allocation
        weakref.finalize(self, _end_lease, allocation, keep)


# Python goes on after Ctrl-C in a finalizer. This table then leaks the allocation, which would
# otherwise be freed while launches still use it.
_leased: dict[int, object] = {}


def _end_lease(allocation: object, keep: Callable[[object], None]) -> None:
    keep(allocation)
    del _leased[id(allocation)]


class Memory(ABC):
    """A range of the device's memory, which the host may access only through these methods."""

    address: int
    size: int

    @abstractmethod
    def part(self, offset: int, size: int) -> Memory:
        """Return a subrange, which keeps the whole allocation alive."""

    @abstractmethod
    def write(self, data: Array) -> None:
        """Copy a contiguous array of `size` bytes to the device, after the earlier launches.

        The caller may change the array as soon as this returns.
        """

    @abstractmethod
    def read(self, into: Array) -> None:
        """Wait for the earlier launches, and copy the range into an array of `size` bytes."""

    @abstractmethod
    def as_argument(self) -> object:
        """Return the object by which a user passes this range to a kernel."""


class DeviceObject(ABC):
    """An object that a device has made for kernels, such as an image or a sampler.

    It may be dropped while a launch uses it, since its `Memory` outlives the queued launches.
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


class UsedMemory:
    """The memory that a launch may access."""

    addresses: list[int]  # This has an address in every allocation.
    native: list[object]  # These objects of the API must outlive the launch.


class QueuedLaunch(ABC):
    """A launch that the device has been given."""

    __slots__ = ("__weakref__",)

    @abstractmethod
    def wait(self) -> None:
        """Wait until the launch has finished, or until Ctrl-C."""

    @abstractmethod
    def seconds(self) -> float:
        """Return how long the finished launch ran."""


class DeviceKernel(ABC):
    """A kernel that the driver has built."""

    argument_count: int
    # The caller checks that these bytes of local memory fit, with those of the arguments.
    local_variables_size = 0
    # If `compile` sets this, the device calls it once after any number of launches of the kernel,
    # when the user next waits for a launch or reads an array. Its errors reach the user.
    wait_hook: Callable[[], None] | None = None

    @abstractmethod
    def compile(self) -> None:
        """Finish what `Device.build` has left for the first use. This precedes every plan."""

    @abstractmethod
    def plan(self, sizes: Sizes) -> Any:
        """Check the sizes, and compute all that depends only on them. The caller caches this."""

    @abstractmethod
    def enqueue(
        self, plan: Any, values: Sequence[object], memory: UsedMemory, is_timed: bool
    ) -> QueuedLaunch:
        """Queue a launch that runs after all earlier launches and copies.

        Each of `values` is bytes, a `LocalMemory`, or an object that the `Device` has accepted.
        Only if `is_timed` is true may the caller ask for the launch's `seconds`.
        """


class Device(ABC):
    """A device that builds programs, allocates memory and recognizes the objects of its API."""

    driver_error: type[Exception]  # This is the base class of the exceptions that the API raises.
    memory_names: str  # Error messages use this for the kinds of memory that have an address.
    name: str
    local_memory_size: int

    def __init__(self) -> None:
        # This is an ordered set of the `wait_hook`s of the kernels launched since the last wait.
        self.wait_hooks: dict[Callable[[], None], None] = {}
        # Arrays of one category are alike in all that a launch checks, and so is their device.
        self.array_categories: dict[object, object] = {}
        self._bytes_since_wait = 0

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
        with self.error_context("cannot create the sampler"):
            modes = SamplerModes(checked_normalized(normalized), addressing, filter)
            modes.check()
            return self.create_sampler(modes)

    def finish(self) -> None:
        """Wait until all launches and copies have finished."""
        with self.error_context("cannot wait for the device"):
            self.wait_until_idle()
        self.run_wait_hooks()

    def flush(self) -> None:
        """Start all queued launches, without waiting for them."""
        with self.error_context("cannot start the queued launches"):
            self.submit()

    def allocate(self, size: int, alignment: int = 1) -> Memory:
        """Allocate `size` bytes of device memory, or one byte if `size` is zero."""
        self._bytes_since_wait += size
        if self._bytes_since_wait <= _BYTES_BETWEEN_WAITS:
            try:
                return self.allocate_now(size, alignment)
            except (KernelpassError, self.driver_error):
                pass  # Queued launches may hold the memory that is missing.
        self.wait_until_idle()
        self._bytes_since_wait = 0
        return self.allocate_now(size, alignment)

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
    def allocate_now(self, size: int, alignment: int) -> Memory:
        """Allocate as `allocate` does, without waiting for memory that is about to be freed."""

    @abstractmethod
    def create_image(self, format_: ImageFormat, array: DeviceArray | None) -> Image:
        """Create an image that views `array`, or else one whose pixels are undefined."""

    @abstractmethod
    def create_sampler(self, modes: SamplerModes) -> Sampler:
        """Create a sampler, whose modes have been checked."""

    @abstractmethod
    def submit(self) -> None:
        """Have the driver start all queued commands."""

    @abstractmethod
    def wait_until_idle(self) -> None:
        """Wait for all queued commands, and free the memory that only they kept alive."""

    @abstractmethod
    def native_memory(self, value: object) -> NativeMemory | None:
        """Describe a value if it is the API's own kind of memory with an address.

        Raise an error if it is such memory, and this device cannot use it.
        """

    @abstractmethod
    def pointer_to(self, address: int) -> object:
        """Return what the driver takes for an argument that was not rewritten to an address."""

    @abstractmethod
    def local_size_of(self, value: object) -> object:
        """Return the size of the API's object for local memory. Return other values unchanged."""

    @abstractmethod
    def accepts_object(self, argument: Json, value: object) -> bool:
        """Return whether `value` is an object of the API that `argument` takes, such as an image.

        Raise an error if `argument` takes only such objects and `value` is not a suitable one.
        """

    def error_in(self, context: str, error: BaseException) -> KernelpassError:
        """Return one of our errors or the driver's, with `context` before its message."""
        message = error.message if isinstance(error, KernelpassError) else error
        return KernelpassError(f"{context}: {message}")

    def error_context(self, context: str) -> _ErrorContext:
        """Return a context manager that raises each error as `error_in` returns it."""
        return _ErrorContext(self, context)


class _ErrorContext:
    __slots__ = ("_context", "_device")

    def __init__(self, device: Device, context: str) -> None:
        self._device = device
        self._context = context

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: TracebackType | None) -> None:
        if error and isinstance(error, (KernelpassError, self._device.driver_error)):
            cause = None if isinstance(error, KernelpassError) else error
            raise self._device.error_in(self._context, error) from cause

"""Define the images and samplers that a device makes. Each client API has its own subclasses."""

from __future__ import annotations

from abc import abstractmethod
from typing import Any

from numpy.typing import ArrayLike

from kernelpass.host.device import Device, DeviceObject, Json
from kernelpass.host.elements import Array, mismatch
from kernelpass.host.image_formats import ImageFormat, SamplerModes


class Image(DeviceObject):
    """An image on a device. `device.image` and `device.buffer_image` make one."""

    def __init__(self, device: Device, format_: ImageFormat, driver_value: object) -> None:
        self.device = device
        self.shape = format_.shape
        self.dtype = format_.dtype
        self._format = format_
        self._driver_value = driver_value

    def __repr__(self) -> str:
        return f"<{self._format.type_name} of {self.dtype}, shape {self.shape}>"

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("an image cannot be copied or pickled; use .get()")

    @abstractmethod
    def get(self) -> Array:
        """Wait for the earlier launches, and return a copy of the pixels."""

    @abstractmethod
    def set(self, pixels: ArrayLike) -> None:
        """Overwrite the pixels after the earlier launches. `pixels` is broadcast to the shape."""

    def value_for(self, argument: Json) -> object:
        # A module without metadata does not name the type.
        is_same_type = argument["base_type"] in (None, self._format.type_name)
        if argument["kind"] != "image" or not is_same_type:
            raise mismatch(_expected(argument), self)
        return self._driver_value


class Sampler(DeviceObject):
    """A sampler argument. `device.sampler` makes one."""

    def __init__(self, device: Device, modes: SamplerModes, driver_value: object) -> None:
        self.device = device
        self._modes = modes
        self._driver_value = driver_value

    def __repr__(self) -> str:
        normalized, addressing, filter_ = self._modes
        return f"<sampler_t, {'' if normalized else 'un'}normalized, {addressing}, {filter_}>"

    def value_for(self, argument: Json) -> object:
        if argument["kind"] != "sampler":
            raise mismatch(_expected(argument), self)
        return self._driver_value


def _expected(argument: Json) -> str:
    return f"a value for {argument['base_type'] or argument['kind']}"

"""Wait for a queued launch, and ask for its time."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kernelpass.host.device import Device, QueuedLaunch


class Event:
    """The result of `Kernel.enqueue`. Dropping it does not affect the launch."""

    __slots__ = ("_device", "_kernel_name", "_launch")

    def __init__(self, device: Device, kernel_name: str, launch: QueuedLaunch) -> None:
        self._device = device
        self._kernel_name = kernel_name
        self._launch = launch

    def __repr__(self) -> str:
        return f"<Event of {self._kernel_name}>"

    def wait(self) -> None:
        """Wait until the launch and all earlier ones have finished."""
        with self._device.error_context(self._kernel_name):
            self._launch.wait()
        self._device.run_wait_hooks()

    @property
    def seconds(self) -> float:
        """Wait for the launch, and return how long it ran by the device's clock."""
        self.wait()
        with self._device.error_context(self._kernel_name):
            return self._launch.seconds()

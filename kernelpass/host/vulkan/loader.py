"""Load Vulkan, call its commands, and destroy its objects."""

from __future__ import annotations

import ctypes
import sys
import weakref
from collections.abc import Callable
from typing import Any, ClassVar

from kernelpass.errors import KernelpassError
from kernelpass.host.vulkan import declarations as vk

API_VERSION = 1 << 22 | 3 << 12  # This encodes 1.3.
INSTALL_A_DRIVER = (
    "install your GPU's Vulkan driver, or Mesa's lavapipe, which runs on the CPU"
    " (mesa-lavapipe on conda-forge)"
)

_LIBRARY_NAMES = {"win32": "vulkan-1.dll", "darwin": "libvulkan.1.dylib"}
_ADVICE = {
    vk.VkResult.VK_ERROR_OUT_OF_HOST_MEMORY: "the host is out of memory; use smaller arrays",
    vk.VkResult.VK_ERROR_OUT_OF_DEVICE_MEMORY: "the device is out of memory; use smaller arrays",
    vk.VkResult.VK_ERROR_INCOMPATIBLE_DRIVER: f"there is no driver; {INSTALL_A_DRIVER}",
    vk.VkResult.VK_ERROR_DEVICE_LOST: (
        "a kernel may have used a wrong address or run for too long; create a new VulkanDevice"
    ),
}


class VulkanError(KernelpassError):
    """A command has returned an error."""

    def __init__(self, command: str, result: int) -> None:
        names = {known.value: known.name for known in vk.VkResult}
        message = f"{command} failed with {names.get(result, result)}"
        if result in _ADVICE:
            message += f": {_ADVICE[vk.VkResult(result)]}"
        super().__init__(message)
        self.result = result


class Commands:
    """The commands of an instance or a device, as attributes. An error result raises."""

    def __init__(self, get_address: Callable[..., int | None], dispatcher: int | None) -> None:
        self._get_address = get_address
        self._dispatcher = dispatcher

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in vk.COMMANDS:
            raise AttributeError(name)
        address = self._get_address(self._dispatcher, name.encode())
        if not address:
            raise KernelpassError(f"Vulkan has no {name} here; update the loader and the driver")
        command = ctypes.CFUNCTYPE(*vk.COMMANDS[name])(address)

        def check(result: Any, *_: object) -> Any:
            if result < 0:
                raise VulkanError(name, result)
            return result

        # No Python code runs before the command, so Ctrl-C cannot come between a caller and it.
        if command.restype is ctypes.c_int32:
            command.errcheck = check
        setattr(self, name, command)
        return command


class Handle:
    """A Vulkan object, which is destroyed with its last reference, or when Python exits.

    The finalizer refers to the parent, so a parent outlives its children even in a cycle.
    """

    _all: ClassVar[weakref.WeakSet[Handle]] = weakref.WeakSet()

    def __init__(self, value: int, destroy: Callable[[], None], parent: Handle | None) -> None:
        self._value = value
        self._finalizer = weakref.finalize(self, lambda _parent: destroy(), parent)
        self._all.add(self)

    @classmethod
    def skip_cleanup_at_exit(cls) -> None:
        """Leave the objects that exist now to the operating system, if they last until the end."""
        for handle in list(cls._all):
            handle._finalizer.atexit = False

    @property
    def value(self) -> int:
        self.check_alive()
        return self._value

    def check_alive(self) -> None:
        if not self._finalizer.alive:
            raise KernelpassError("the Vulkan device is gone, since Python is exiting")


class Instance:
    def __init__(self) -> None:
        get_address = _load_library().vkGetInstanceProcAddr
        get_address.restype, *parameter_types = vk.COMMANDS["vkGetInstanceProcAddr"]
        get_address.argtypes = parameter_types
        application = vk.VkApplicationInfo(pEngineName=b"kernelpass", apiVersion=API_VERSION)
        info = vk.VkInstanceCreateInfo(pApplicationInfo=ctypes.pointer(application))
        created = ctypes.c_void_p()
        Commands(get_address, None).vkCreateInstance(info, None, created)
        assert created.value
        self.commands = Commands(get_address, created.value)
        destroy = self.commands.vkDestroyInstance
        self.handle = Handle(created.value, lambda: destroy(created, None), None)


def _load_library() -> ctypes.CDLL:
    name = _LIBRARY_NAMES.get(sys.platform, "libvulkan.so.1")
    try:
        return ctypes.CDLL(name)
    except OSError as error:
        raise KernelpassError(
            f"cannot load Vulkan ({error}); install its loader (libvulkan1 on Debian,"
            " libvulkan-loader on conda-forge) and a driver"
        ) from None


def enumerate_items(command: Callable[..., Any], item_type: Any, *arguments: object) -> list[Any]:
    """Call a command once for the number of its items, and again for the items."""
    count = ctypes.c_uint32()
    command(*arguments, count, None)
    items = (item_type * count.value)()
    command(*arguments, count, items)
    return list(items[: count.value])


def chain(head: vk.Structure, *structures: vk.Structure) -> None:
    """Link structures through `pNext`. The caller keeps them alive."""
    for structure in structures:
        head.pNext = ctypes.addressof(structure)
        head = structure

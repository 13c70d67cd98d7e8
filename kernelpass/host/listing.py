"""Describe the devices of each API, and what they lack, for `python -m kernelpass.host`."""

from __future__ import annotations

from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from importlib import import_module
from importlib.util import find_spec
from multiprocessing import get_context
from typing import NamedTuple, Protocol, cast

from kernelpass.errors import KernelpassError
from kernelpass.host.device import Device

APIS = ("vulkan", "opencl")


class DeviceSummary(NamedTuple):
    name: str
    driver: str
    # The host cannot run any kernel on a device that lacks one of these.
    missing_baseline: list[str]
    # This maps something that a kernel may use, such as "double", to what the device lacks for it.
    missing_by_use: dict[str, list[str]]
    warning: str = ""


class Api(Protocol):
    """The module `listing` in the package of an API."""

    def list_summaries(self) -> list[DeviceSummary]:
        """Describe every device. If there is none, raise an error that says what to install."""

    def open_device(self, selector: int | str | None) -> tuple[Device, DeviceSummary]:
        """Open the best device among those that an index or a part of a name selects."""


def load_api(name: str) -> Api:
    if name == "opencl" and not find_spec("pyopencl"):
        raise KernelpassError("OpenCL needs pyopencl; install kernelpass[host]")
    return cast(Api, import_module(f"kernelpass.host.{name}.listing"))


def describe_devices(api: str) -> str:
    """Describe the devices of an API, or say why there are none.

    A new process asks the drivers, since lavapipe and PoCL cannot be loaded into the same one.
    """
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        try:
            return process.submit(_describe_in_this_process, api).result()
        except BrokenExecutor:
            return f"{api}: a driver crashed while it listed its devices"


def _describe_in_this_process(api: str) -> str:
    try:
        summaries = load_api(api).list_summaries()
    except KernelpassError as error:
        return f"{api}: {error.message}"
    return "\n".join(
        describe_device(f"{api}:{index}", summary) for index, summary in enumerate(summaries)
    )


def describe_device(label: str, summary: DeviceSummary) -> str:
    lines = [f"driver: {summary.driver}"]
    if summary.missing_baseline:
        lines.append(f"unusable: lacks {', '.join(summary.missing_baseline)}")
    else:
        for use, missing in summary.missing_by_use.items():
            if missing:
                lines.append(f"no {use}: lacks {', '.join(missing)}")
    if summary.warning:
        lines.append(f"warning: {summary.warning}")
    if len(lines) == 1:
        lines.append("lacks nothing")
    return "\n    ".join([f"{label}  {summary.name}", *lines])

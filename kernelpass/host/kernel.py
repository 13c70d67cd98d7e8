"""Check the arguments of a launch, all of them first, and then launch."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import pyopencl as cl

from kernelpass.errors import KernelpassError
from kernelpass.host.device import Json
from kernelpass.host.elements import Array, Pointee, check_elements, mismatch
from kernelpass.host.memory import Launch, is_shared
from kernelpass.host.values import Packer

Size = int | Sequence[int]

_OBJECTS: dict[str, type] = {
    "image": cl.Image,
    "sampler": cl.Sampler,
    "pipe": cl.Pipe,
    "handle": cl.CommandQueue,
}


@contextmanager
def reporting(place: str) -> Iterator[None]:
    try:
        yield
    except KernelpassError as error:
        raise KernelpassError(f"{place}: {error.message}") from None
    except cl.Error as error:
        raise KernelpassError(f"{place}: {error}") from error


class Kernel:
    """`kernel(global_size, local_size, *arguments)` returns when the results are there."""

    def __init__(
        self,
        queue: cl.CommandQueue,
        kernel: cl.Kernel,
        abi: Json,
        structs: Sequence[Json],
        block: Array,
    ) -> None:
        self._queue, self._kernel, self._block = queue, kernel, block
        self._abi, self._structs = abi, structs
        self._arguments = [
            each for each in abi["arguments"] if each["position"] != abi.get("globals_argument")
        ]

    def __repr__(self) -> str:
        listed = (
            f"{each['type'] or each['kind']} {each['name'] or ''}".strip()
            for each in self._arguments
        )
        return f"{self._abi['name']}({', '.join(listed)})"

    def __call__(
        self,
        global_size: Size,
        local_size: Size | None,
        *values: object,
        uses: Iterable[object] = (),
    ) -> None:
        """`uses` are the other shared allocations that it reaches, by pointers that it loads."""
        launch, name = Launch(self._queue), self._abi["name"]
        with reporting(name):
            if len(values) != len(self._arguments):
                raise KernelpassError(f"{len(values)} arguments after the two sizes, for {self!r}")
            sizes = self._sizes(global_size, local_size)
            others = uses if isinstance(uses, Iterable) and not is_shared(uses) else [uses]
            for each in (self._block, *others):
                launch.address_of(each)
        ready = []
        for argument, value in zip(self._arguments, values, strict=True):
            with reporting(f"{name}, argument {argument['name'] or argument['position']}"):
                ready.append(self._prepared(argument, value, launch))
        with reporting(name):
            local = sum(each.size for each in ready if isinstance(each, cl.LocalMemory))
            if local > (most := self._queue.device.local_mem_size):
                raise KernelpassError(f"{local} bytes of local memory, and the device has {most}")
            launch.copy_in()
            for argument, value in zip(self._arguments, ready, strict=True):
                self._set(argument, launch.copies.get(id(value), value), launch)
            if (position := self._abi.get("globals_argument")) is not None:
                self._set(self._abi["arguments"][position], self._block, launch)
            launch.declare_to(self._kernel)
            if all(sizes[0]):
                cl.enqueue_nd_range_kernel(self._queue, self._kernel, *sizes).wait()
            launch.copy_back()

    def _sizes(
        self, global_size: object, local_size: object
    ) -> tuple[tuple[int, ...], tuple[int, ...] | None]:
        whole, rules = _size(global_size, 0), self._abi["work_group"]
        group = None if local_size is None else _size(local_size, 1)
        if group and len(group) != len(whole):
            raise KernelpassError(f"the sizes {whole} and {group} differ in their dimensions")
        if required := rules["required_size"]:
            required = (*required, 1, 1)[:3]
            group = group or required[: len(whole)]
            if (*group, 1, 1)[:3] != required:
                raise mismatch(f"the local size {required}", group)
        if group and rules["uniform"] and any(a % b for a, b in zip(whole, group, strict=True)):
            raise KernelpassError(
                f"the global size {whole} is no multiple of the local size {group}"
            )
        return whole, group

    def _prepared(self, argument: Json, value: object, launch: Launch) -> object:
        kind = argument["kind"]
        if kind in ("scalar", "struct"):
            return Packer(self._structs, launch.address_of, argument).pack(
                value, argument["layout"]
            )
        if kind == "local":
            size = value.size if isinstance(value, cl.LocalMemory) else value
            if not (isinstance(size, numbers.Integral) and 0 < int(size) < 1 << 63):
                raise mismatch("a size of local memory in bytes", size)
            return cl.LocalMemory(int(size))
        if kind in _OBJECTS:
            if not isinstance(value, _OBJECTS[kind]):
                raise mismatch(f"a pyopencl.{_OBJECTS[kind].__name__}", value)
            if isinstance(value, cl.Image):
                _check_image(argument, value)
            return value
        if isinstance(value, cl.Buffer) and kind != "address":
            return value
        return _prepared_buffer(argument, value, launch)

    def _set(self, argument: Json, value: object, launch: Launch) -> None:
        if argument["kind"] == "address":
            value = launch.address_of(value).to_bytes(8, "little")
        elif isinstance(value, np.ndarray):
            value = cl.SVM(value)
        self._kernel.set_arg(argument["position"], value)  # type: ignore[arg-type]


def _prepared_buffer(argument: Json, value: object, launch: Launch) -> object:
    pointee = Pointee.of(argument["base_type"])
    if isinstance(value, np.ndarray) and not is_shared(value):
        value = np.asarray(value)
        check_elements(value, pointee)
        is_const = "const" in argument["qualifiers"] or argument["space"] == "constant"
        launch.add(value, not is_const, pointee.alignment if pointee else None)
    elif value is None or isinstance(value, np.ndarray | cl.SVMPointer):
        array = value.mem if isinstance(value, cl.SVM) else value
        if isinstance(array, np.ndarray) and array.dtype != np.uint8:  # which is plain memory
            check_elements(array, pointee)
        named = Pointee.of(argument["type"])  # a typedef may ask for less
        if launch.address_of(value) % (named.alignment if named else 1):
            raise KernelpassError(f"the address is not aligned for a {argument['type']}")
    else:
        raise mismatch("a NumPy array, shared virtual memory or None", value)
    return value


def _size(given: object, least: int) -> tuple[int, ...]:
    given = given.tolist() if isinstance(given, np.ndarray) else given
    parts: Sequence[Any] = given if isinstance(given, Sequence) else [given]
    if not 1 <= len(parts) <= 3 or not all(
        isinstance(each, numbers.Integral) and least <= int(each) < 1 << 63 for each in parts
    ):
        raise mismatch(f"a size of one to three integers, each {least} or more", given)
    return tuple(map(int, parts))


def _check_image(argument: Json, image: cl.Image) -> None:
    shape = (
        (argument["base_type"] or "").removesuffix("_t").replace("_depth", "").replace("_msaa", "")
    )
    if image.type != getattr(cl.mem_object_type, shape.upper(), image.type):
        raise mismatch(f"an {argument['base_type']}", image)
    for access, flag in (
        ("read_only", cl.mem_flags.READ_ONLY),
        ("write_only", cl.mem_flags.WRITE_ONLY),
    ):
        if image.flags & flag and argument["access"] not in (None, access):
            raise KernelpassError(
                f"the image is {access}, and the kernel takes it as {argument['access']}"
            )

"""Set the arguments of an OpenCL kernel, and enqueue it."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import Any

import pyopencl as cl

from kernelpass.host.device import DeviceKernel, Json, LocalMemory, Sizes, UsedMemory
from kernelpass.host.local_size import GroupLimits, check_local_size, choose_local_size
from kernelpass.host.opencl import features, library
from kernelpass.host.opencl.queue import Command, Queue
from kernelpass.host.sizes import check_whole_groups

_CL_KERNEL_EXEC_INFO_SVM_PTRS = 0x11B6
_WRONG_LOCAL_SIZE = (cl.status_code.INVALID_WORK_GROUP_SIZE, cl.status_code.INVALID_WORK_ITEM_SIZE)


class OpenCLKernel(DeviceKernel):
    """A pyopencl kernel. `is_built_uniform` says whether the driver chooses only uniform groups."""

    def __init__(
        self, queue: Queue, kernel: cl.Kernel, work_group: Json, is_built_uniform: bool
    ) -> None:
        self._queue = queue
        self._device = queue.cl_queue.device
        self._kernel = kernel
        self._handle = kernel.int_ptr
        # `set_arg` tries each of pyopencl's classes first, which takes several microseconds.
        self._set_bytes = kernel._set_arg_buf  # type: ignore[attr-defined]
        self._declaration: tuple[int, set[int]] | None = None
        self.argument_count = kernel.num_args
        # No `local` argument has a size yet, so the driver counts only the kernel's variables.
        query = cl.kernel_work_group_info.LOCAL_MEM_SIZE
        local_variables_size: Any = kernel.get_work_group_info(query, self._device)
        self.local_variables_size = local_variables_size
        self._sub_group_size: int | None = work_group["required_sub_group_size"]
        self._obeys_sub_group_size = "cl_intel_required_subgroup_size" in self._device.extensions
        # The host chooses the local size where the driver's choice could be wrong for the kernel.
        self._host_chooses_local_size = (work_group["uniform"] and not is_built_uniform) or (
            self._sub_group_size and not self._obeys_sub_group_size
        )

    def compile(self) -> None:
        """Do nothing, since the driver has built the whole program."""

    def plan(self, sizes: Sizes) -> Sizes:
        if not all(sizes.global_size):
            return sizes
        if sizes.local_size is None and self._host_chooses_local_size:
            local_size = choose_local_size(sizes.global_size, self._limits(sizes), True)
            sizes = sizes._replace(local_size=local_size)
        if self._sub_group_size:
            self._check_sub_group_size(self._sub_group_size, sizes)
        return sizes

    def _limits(self, sizes: Sizes) -> GroupLimits:
        max_size = tuple(self._device.max_work_item_sizes[: len(sizes.global_size)])
        query = cl.kernel_work_group_info.WORK_GROUP_SIZE
        max_work_items: Any = self._kernel.get_work_group_info(query, self._device)
        return GroupLimits(max_size, max_work_items)

    def _check_sub_group_size(self, required: int, sizes: Sizes) -> None:
        """Ask the driver for the size, since Mesa ignores the requirement without an error."""
        # PoCL answers with the first local size, even though it obeys the requirement.
        local_size = (required,) if self._obeys_sub_group_size else sizes.local_size
        query: Any = cl.kernel_sub_group_info.MAX_SUB_GROUP_SIZE_FOR_NDRANGE
        actual = self._kernel.get_sub_group_info(self._device, query, local_size)
        if actual != required:
            raise features.device_error(
                self._device,
                f"gives sub-groups of {actual}, and the kernel requires {required};"
                " use another device",
            )

    def enqueue(
        self, plan: Sizes, values: Sequence[Any], memory: UsedMemory, is_timed: bool
    ) -> Command:
        if not all(plan.global_size):  # An empty range has nothing to run.
            return self._queue.marker()
        set_bytes = self._set_bytes
        for position, value in enumerate(values):
            if type(value) is bytes:
                set_bytes(position, value)
            else:
                argument: Any = cl.LocalMemory(value.size) if type(value) is LocalMemory else value
                self._kernel.set_arg(position, argument)
        # The driver remembers the list. After an allocation, an address may mean other memory.
        declaration = (self._queue.allocation_count, set(memory.addresses))
        if memory.native or declaration != self._declaration:
            self._declaration = None
            self._declare_allocations(declaration[1])
            self._declaration = None if memory.native else declaration
        try:
            return self._queue.launch(self._kernel, plan, memory.native)
        except cl.Error as error:
            if error.code in _WRONG_LOCAL_SIZE:
                self._explain_local_size(plan)
            raise

    def _explain_local_size(self, sizes: Sizes) -> None:
        """Raise a better error than the driver's, if the reason is known.

        This is not checked before a launch, since a driver may accept more than it promises.
        """
        if sizes.local_size:
            check_local_size(sizes.local_size, self._limits(sizes))
            check_whole_groups(sizes.global_size, sizes.local_size)

    def _declare_allocations(self, addresses: set[int]) -> None:
        """Tell the driver which allocations the kernel may access.

        The driver cannot infer them, because it receives the addresses as plain integers.
        """
        # An empty array of pyopencl has the address 0, which Intel's runtime rejects.
        addresses = addresses - {0}
        pointers = struct.pack("P" * len(addresses), *addresses)
        status = library.set_exec_info(
            self._handle, _CL_KERNEL_EXEC_INFO_SVM_PTRS, len(pointers), pointers
        )
        if status:
            raise library.failure("clSetKernelExecInfo", status)

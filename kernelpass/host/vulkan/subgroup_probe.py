"""Check that the driver packs sub-groups as OpenCL promises, where Vulkan does not promise it.

In OpenCL all sub-groups of a work-group but the last are full, and the last fills its lowest lanes.
Vulkan guarantees that only if the first local size is a multiple of the sub-group size. For any
other local size, one work-group of a small kernel reports how the driver divides it.
"""

from __future__ import annotations

import json
import math
from functools import cached_property

import numpy as np

from kernelpass import emit, ir
from kernelpass.analysis import itanium
from kernelpass.analysis.opencl.address_spaces import GLOBAL_SPACE
from kernelpass.errors import KernelpassError
from kernelpass.host.device import Json
from kernelpass.host.elements import Array
from kernelpass.host.local_size import Extent
from kernelpass.host.vulkan.logical_device import LogicalDevice
from kernelpass.host.vulkan.memory import Allocator
from kernelpass.host.vulkan.queue import Queue
from kernelpass.host.vulkan.shader import Shader, ShaderModule
from kernelpass.pipeline.runner import run

# Each work-item reports these.
_QUERIES = (
    "get_sub_group_id",
    "get_sub_group_local_id",
    "get_max_sub_group_size",
    "get_num_sub_groups",
)


class SubgroupProbe:
    def __init__(self, device: LogicalDevice, queue: Queue, allocator: Allocator) -> None:
        self._device = device
        self._queue = queue
        self._allocator = allocator
        self._packed: set[tuple[int | None, Extent]] = set()

    def check(self, shader: Shader, local_size: Extent) -> None:
        """Raise an error if the shader uses sub-groups, and those of this size are not packed."""
        required_size, full_multiple = shader.subgroups
        is_guaranteed = full_multiple and local_size[0] % full_multiple == 0
        if not shader.module.requirements["subgroup_operations"] or is_guaranteed:
            return
        if (required_size, local_size) in self._packed:
            return
        reports = self._run(required_size, local_size)
        if not are_packed(reports):
            raise KernelpassError(
                f"the driver leaves gaps in the sub-groups of a work-group of {local_size};"
                f" make the first local size a multiple of {full_multiple or reports[0, 2]}"
            )
        self._packed.add((required_size, local_size))

    @cached_property
    def _compiled(self) -> tuple[ShaderModule, Json]:
        module, settings = _probe_module(), emit.Settings(target_env="vulkan1.3")
        run(module, "physical-pointer-args,physical-globals")
        abi = json.loads(emit.render(module, "abi-json", settings))
        code = emit.render(module, "spirv", settings)
        return ShaderModule(self._device, code, abi["vulkan"]), abi["kernels"][0]

    def _run(self, required_size: int | None, local_size: Extent) -> Array:
        module, abi = self._compiled
        work_group = {**abi["work_group"], "required_sub_group_size": required_size}
        pipeline = Shader(module, {**abi, "work_group": work_group}).pipeline(local_size, {})
        reports = np.empty((math.prod(local_size), len(_QUERIES)), np.uint32)
        memory = self._allocator.allocate(reports.nbytes)
        address = memory.address.to_bytes(8, "little")
        self._queue.dispatch(module.layout, [(pipeline, address, (1, 1, 1))], is_timed=False)
        memory.read(reports)
        return reports


def are_packed(reports: Array) -> bool:
    """Judge the answers to the queries, of which there is one row for each work-item."""
    sub_group_ids, local_ids, sizes, counts = reports.T
    positions = np.sort(sub_group_ids * sizes + local_ids)
    has_no_gaps = np.array_equal(positions, np.arange(len(reports)))
    return has_no_gaps and bool((counts == sub_group_ids.max() + 1).all())


def _probe_module() -> ir.Module:
    module = ir.Module.empty(ir.OWN_VERSION, "spir64")
    row_type = ir.ArrayType(ir.I32, len(_QUERIES))
    kernel_type = ir.FunctionType(ir.VOID, [module.pointer_type(row_type, GLOBAL_SPACE)])
    kernel = module.add_function("probe", kernel_type, calling_convention="spir_kernel")
    builder = ir.Builder.at_end(kernel.add_block("entry"))

    def ask(name: str, type_: ir.Type) -> ir.Value:
        symbol = itanium.mangle(itanium.Symbol((name,), ()))
        return builder.call(module.declare(symbol, ir.FunctionType(type_, [])))

    row = ask("get_local_linear_id", ir.I64)
    for column, query in enumerate(_QUERIES):
        slot = builder.gep(row_type, kernel.arguments[0], [row, column])
        builder.store(ask(query, ir.I32), slot, align=4)
    builder.ret()
    return module

"""Tests of `VulkanDevice`, which test_host.py runs on lavapipe, under the validation layer.

The shaders here come from glslang, so these tests hold the host to the JSON, and not to our writer.
"""

import ctypes
import gc
import json
import sys
import threading
import weakref

import numpy as np
import pytest

from kernelpass import KernelpassError
from kernelpass.emit.spirv.vulkan import requirements
from kernelpass.host import Program, VulkanDevice
from kernelpass.host.vulkan import declarations as vk, kernel, loader, memory, physical_device, pool
from kernelpass.host.vulkan.buffer import UNMAPPED_DEVICE_MEMORY, Buffer
from tests import devices, glsl

BUFFERS = """
layout(buffer_reference) buffer Ints { int at[]; };
layout(buffer_reference) buffer Longs { uint64_t at[]; };
layout(local_size_x_id = 0, local_size_y_id = 1, local_size_z_id = 2) in;
"""
ADD = f"""{BUFFERS}
layout(push_constant) uniform Block {{ Ints to; Ints from; int step; uint64_t first; }};
void main() {{ uint i = uint(first) + gl_GlobalInvocationID.x; to.at[i] += from.at[i] + step; }}
"""
VALUES = ("first_global_id", "first_group_id", "global_offset", "global_size", "num_groups")
VALUES += ("enqueued_local_size", "work_dim")
# Each work-item writes, for each dimension, what OpenCL's work-item functions would return.
WORK_ITEMS = """
void main() {
  uvec3 index;
  for (int d = 0; d < 3; d++) index[d] = uint(B.v[d] - B.v[6 + d]) + gl_GlobalInvocationID[d];
  uint row = 24 * ((index.z * uint(B.v[10]) + index.y) * uint(B.v[9]) + index.x);
  for (int d = 0; d < 3; d++) {
    uint at = row + 8 * d;
    B.result.at[at] += B.v[d] + gl_GlobalInvocationID[d];
    B.result.at[at + 1] += B.v[3 + d] + gl_WorkGroupID[d];
    B.result.at[at + 2] += gl_WorkGroupSize[d];
    for (int i = 2; i < 7; i++) B.result.at[at + i + 1] += B.v[3 * i + d];
  }
}
"""
STORED_BLOCK = """
layout(buffer_reference) buffer Block { Longs result; uint64_t v[21]; };
layout(push_constant) uniform Address { Block B; };
"""
REVERSE = f"""{BUFFERS}
layout(constant_id = 3) const uint bytes = 4;
shared int scratch[bytes / 4];
layout(push_constant) uniform Block {{ Ints data; }};
void main() {{
  uint i = gl_LocalInvocationID.x;
  scratch[i] = data.at[i];
  barrier();
  data.at[i] = scratch[gl_WorkGroupSize.x - 1 - i] + 100 * int(bytes);
}}
"""


def describe(*argument_types, launch_values=(), **interface):
    """Return the ABI of a shader that has `BUFFERS`. A launch value is a name and a dimension."""
    abi = glsl.describe(*argument_types)
    described = abi["kernels"][0]["vulkan"]
    described.update(local_size_ids=[0, 1, 2], **interface)
    for name, dimension in launch_values:
        offset = described["block_size"] + -described["block_size"] % 8
        described["launch_values"].append({"name": name, "dimension": dimension, "offset": offset})
        described["block_size"] = offset + 8
    return abi


def add_abi():
    return describe("int*", "int*", "int", launch_values=[("first_global_id", 0)])


@pytest.fixture(autouse=True)
def silent_layer(capfd):
    yield
    gc.collect()
    assert not devices.has_validation_message(output := printed(capfd)), output


def printed(capfd):
    ctypes.CDLL(None).fflush(None)
    return "".join(capfd.readouterr())


@pytest.fixture(scope="module")
def device():
    return VulkanDevice()


@pytest.fixture(scope="module", params=["mapped", "staged"])
def either_device(request, device):
    return VulkanDevice(force_staging=True) if request.param == "staged" else device


@pytest.fixture(scope="module")
def add_code():
    return glsl.compile_shader(ADD)


@pytest.fixture(scope="module")
def work_items_code():
    return glsl.compile_shader(BUFFERS + STORED_BLOCK + WORK_ITEMS)


def work_items_abi():
    values = [(name, dimension) for name in VALUES for dimension in range(3)]
    return describe("ulong*", launch_values=values, block_is_pushed=False)


def run_work_items(program, global_size, local_size, **options):
    """Return an array that is indexed by z, y, x, the dimension and the work-item function."""
    result = np.zeros((*(*global_size, 1, 1)[2::-1], 3, 8), np.uint64)
    program.main(global_size, local_size, result, **options)
    return result


def test_the_layer_reports_a_missing_barrier(device, capfd):
    source, destination = (Buffer(device._logical, 16, UNMAPPED_DEVICE_MEMORY) for _ in range(2))
    copy = (source.handle.value, destination.handle.value, 1, vk.VkBufferCopy(size=16))

    def copy_twice(command_buffer):
        device._logical.commands.vkCmdCopyBuffer(command_buffer, *copy)
        device._logical.commands.vkCmdCopyBuffer(command_buffer, *copy)

    device._queue.copy(copy_twice)
    device.finish()
    output = printed(capfd)
    assert devices.has_validation_message(output) and "WRITE_AFTER_WRITE" in output


def test_arrays_are_copied_in_and_back(either_device, add_code):
    program = Program(either_device, add_code, add_abi())
    to, source = np.arange(20, dtype=np.int32), np.arange(10, dtype=np.int32)
    program.main(10, None, to[::2], source, 100)
    assert to[::2].tolist() == [3 * i + 100 for i in range(10)] and to[1] == 1
    program.main(0, None, to[:0], None, 1)
    assert program.device is either_device and "pyopencl" not in sys.modules


def test_staging_copies_in_pieces(monkeypatch):
    monkeypatch.setattr(memory, "STAGING_SIZE", 100)
    whole = VulkanDevice(force_staging=True).allocate(1000)
    assert not whole._buffer.is_mapped
    data = np.random.default_rng(0).integers(0, 256, 1000, np.uint8)
    whole.set(data)
    whole.part(3, 250).set(data[:250])
    whole.part(7, 0).set(data[:0])
    assert whole.part(1, 999).get().tolist() == [*data[1:3], *data[:250], *data[253:]]


def test_barriers_surround_each_launch(device, add_code, monkeypatch):
    """The layer does not follow addresses or the host's accesses, so this checks the commands."""
    commands, recorded = device._logical.commands, []

    def record_barrier(_buffer, source, destination, _flags, _count, barrier, *_others):
        recorded.append((source, barrier.srcAccessMask, destination, barrier.dstAccessMask))

    monkeypatch.setattr(commands, "vkCmdPipelineBarrier", record_barrier)
    monkeypatch.setattr(commands, "vkCmdDispatch", lambda *_: recorded.append("dispatch"))
    program = Program(device, add_code, add_abi())
    for _ in range(3):
        program.main.enqueue(1, 1, None, None, 0)
    device.finish()
    stages = vk.VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | vk.VK_PIPELINE_STAGE_TRANSFER_BIT
    writes = vk.VK_ACCESS_SHADER_WRITE_BIT | vk.VK_ACCESS_TRANSFER_WRITE_BIT
    reads = vk.VK_ACCESS_SHADER_READ_BIT | vk.VK_ACCESS_TRANSFER_READ_BIT
    host_accesses = vk.VK_ACCESS_HOST_READ_BIT | vk.VK_ACCESS_HOST_WRITE_BIT
    launch = [(stages, writes, stages, reads | writes), "dispatch"]
    to_host = (stages, writes, vk.VK_PIPELINE_STAGE_HOST_BIT, host_accesses)
    assert recorded == [*launch, to_host, *launch, *launch, to_host]


@pytest.mark.parametrize(
    ("global_size", "local_size", "offset"),
    [
        ((8,), (4,), (0,)),
        ((3,), (4,), (2**40,)),
        ((23, 5), (2, 3), (7, 1)),
        ((5, 7, 9), (2, 7, 2), (1, 2, 3)),
    ],
)
def test_launch_values_across_dispatches(
    device, work_items_code, monkeypatch, global_size, local_size, offset
):
    monkeypatch.setattr(device._physical.limits, "maxComputeWorkGroupCount", (3, 2, 2))
    monkeypatch.setattr(kernel, "_DISPATCHES_PER_STEP", 3)
    program = Program(device, work_items_code, work_items_abi())
    result = run_work_items(program, global_size, local_size, global_offset=offset)
    for z, y, x, dimension in np.ndindex(result.shape[:-1]):
        index, first = (x, y, z)[dimension], (*offset, 0, 0)[dimension]
        items, size = (*global_size, 1, 1)[dimension], (*local_size, 1, 1)[dimension]
        group = index // size
        expected = [first + index, group, min(size, items - group * size), first, items]
        expected += [len(range(0, items, size)), size, len(global_size)]
        assert result[z, y, x, dimension].tolist() == expected


def test_more_groups_than_a_dispatch_takes(device, add_code):
    to = np.ones(65_540, np.int32)
    Program(device, add_code, add_abi()).main(to.size, 1, to, to, 1)
    assert (to == 3).all()


@pytest.mark.parametrize(
    ("uniform", "uses_work_groups", "sizes"),
    [(False, True, {64, 7}), (True, False, {64, 7}), (True, True, {1}), (None, True, {1})],
)
def test_a_prime_global_size(device, work_items_code, uniform, uses_work_groups, sizes):
    abi = work_items_abi()
    abi["kernels"][0]["work_group"]["uniform"] = uniform
    abi["kernels"][0]["vulkan"]["uses_work_groups"] = uses_work_groups
    result = run_work_items(Program(device, work_items_code, abi), (1031,), None)[0, 0, :, 0]
    assert result[:, 0].tolist() == list(range(1031)) and set(result[:, 2].tolist()) == sizes


def test_local_arguments(device):
    local_arguments = [{"position": 1, "size_id": 3}]
    abi = describe("int*", "local", local_arguments=local_arguments, local_memory_size=8)
    program = Program(device, glsl.compile_shader(REVERSE), abi)
    for size in (12, 16):
        data = np.int32([1, 2, 3])
        program.main(3, 3, data, size)
        assert (data - 100 * size).tolist() == [3, 2, 1]
    with pytest.raises(KernelpassError, match=r"32776 bytes of local memory, and .* has 32768"):
        program.main(3, 3, data, 32756)


def test_the_block_of_globals_has_the_fence_word(either_device):
    source = f"""{BUFFERS}
    layout(push_constant) uniform Block {{ Ints globals; Ints fence; }};
    void main() {{ globals.at[0] += 10 * fence.at[0] + int(uint64_t(fence) - uint64_t(globals)); }}
    """
    abi = describe("int*", launch_values=[("fence_address", 0)])
    variables = [{"name": "counter", "offset": 0, "size": 4}]
    abi["globals"] = {"size": 5, "alignment": 4096, "data": "01000000ff", "relocations": []}
    abi["globals"]["variables"] = variables
    abi["vulkan"]["fence_offset"] = 8
    abi["kernels"][0]["globals_argument"] = 0
    abi["initializers"] = ["main"]
    program = Program(either_device, glsl.compile_shader(source), abi)
    counter = program.variables["counter"]
    assert counter.get().view(np.int32) == 9 and counter.address % 4096 == 0
    counter.set(np.int32(100))
    program.main(1, 1)
    assert counter.get().view(np.int32) == 108
    for wrong in (np.zeros(2, np.int32), np.zeros(1, np.int16), [1]):
        with pytest.raises(KernelpassError, match="expected a"):
            counter.set(wrong)


def test_memory_of_another_device_is_refused(device, add_code):
    program, own = Program(device, add_code, add_abi()), device.allocate(4)
    own.set(np.int32(5))
    program.main(1, 1, own, own, 1)
    assert own.get().view(np.int32) == 11
    with pytest.raises(KernelpassError, match="argument 1: the memory belongs to another"):
        program.main(1, 1, own, VulkanDevice().allocate(4), 1)


def test_threads_share_a_device(either_device, add_code):
    def count(data):
        program = Program(either_device, add_code, add_abi())
        for _ in range(20):
            program.main(64, 64, data, np.zeros(64, np.int32), 1)

    arrays = [np.full(64, start, np.int32) for start in range(3)]
    threads = [threading.Thread(target=count, args=[data]) for data in arrays]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [set(data.tolist()) for data in arrays] == [{20}, {21}, {22}]


@pytest.mark.parametrize("in_a_cycle", [False, True])
def test_everything_is_freed(add_code, monkeypatch, in_a_cycle):
    """The layer reports any object that outlives its device."""
    handles, create_handle = weakref.WeakSet(), loader.Handle.__init__

    def track(handle, *arguments):
        handles.add(handle)
        create_handle(handle, *arguments)

    monkeypatch.setattr(loader.Handle, "__init__", track)
    program = Program(VulkanDevice(force_staging=True), add_code, add_abi())
    counts = set()
    for _ in range(3):
        program.main(4, 4, np.ones(4, np.int32), np.ones(4, np.int32), 1)
        counts.add(len(handles))
    assert len(counts) == 1
    if in_a_cycle:
        program.cycle = program
    del program
    if in_a_cycle:
        gc.collect()
    assert not handles


def test_a_device_by_index_or_name(device):
    assert VulkanDevice(0).name == VulkanDevice("LLVMpipe").name == device.name
    for selector in (1, -1, "radeon"):
        with pytest.raises(KernelpassError, match=r"no Vulkan device .*choose from 0 'llvmpipe"):
            VulkanDevice(selector)
    with pytest.raises(KernelpassError, match="expected the index of a device"):
        VulkanDevice(1.0)


def test_no_device(monkeypatch):
    monkeypatch.setattr(physical_device, "list_devices", list)
    with pytest.raises(KernelpassError, match="finds no device; install your GPU's Vulkan driver"):
        VulkanDevice()


def test_the_best_usable_device_is_chosen(monkeypatch):
    found = [physical_device.list_devices()[0] for _ in range(4)]
    cpu, integrated, old, discrete = found
    integrated.properties.deviceType = vk.VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU
    old.properties.deviceType = vk.VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU
    discrete.properties.deviceType = vk.VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU
    old.properties.apiVersion = loader.API_VERSION - 1
    monkeypatch.setattr(physical_device, "list_devices", lambda: found)
    assert physical_device.choose_device(None) is discrete
    discrete.features.remove("shaderInt64")
    assert physical_device.choose_device(None) is integrated
    for index, lack in ((2, "Vulkan 1.3"), (3, "shaderInt64")):
        with pytest.raises(KernelpassError, match=f"lacks {lack}; update its driver"):
            VulkanDevice(index)
    cpu.properties_1_2.driverInfo = b"Mesa 22.3.6 (LLVM 15.0.6)"
    with pytest.warns(RuntimeWarning, match="loops"):
        VulkanDevice(0)


def test_what_the_writer_may_require_is_enabled(device):
    assert set(requirements._FEATURES.values()) <= device._physical.features
    assert set(requirements._EXTENSIONS.values()) <= set(device._physical.extensions)


def test_no_robustness_is_enabled(device):
    head, *structures = device._physical.feature_chain
    enabled = {
        name
        for structure in (head.features, *structures)
        for name, _ in structure._fields_
        if getattr(structure, name) and name not in ("sType", "pNext")
    }
    assert enabled == device._physical.features
    assert not any("robust" in name.lower() for name in enabled)


@pytest.mark.parametrize(
    ("key", "present", "absent"),
    [
        ("features", "shaderFloat64", "shaderBufferFloat64AtomicAdd"),
        ("extensions", "VK_KHR_shader_maximal_reconvergence", "VK_KHR_unheard_of"),
        ("properties", "shaderRoundingModeRTEFloat32", "shaderDenormPreserveFloat32"),
        ("subgroup_operations", "VK_SUBGROUP_FEATURE_VOTE_BIT", "VK_SUBGROUP_FEATURE_NEW_BIT"),
    ],
)
def test_a_missing_requirement_is_named(device, add_code, key, present, absent):
    abi = add_abi()
    abi["vulkan"][key] = [present, absent]
    with pytest.raises(KernelpassError, match=f"' lacks {absent}; use another device"):
        Program(device, add_code, abi)


def test_sub_group_sizes(device, work_items_code, monkeypatch):
    def run(required_size, local_size):
        abi = work_items_abi()
        abi["vulkan"]["subgroup_operations"] = ["VK_SUBGROUP_FEATURE_BASIC_BIT"]
        abi["kernels"][0]["work_group"]["required_sub_group_size"] = required_size
        run_work_items(Program(device, work_items_code, abi), (local_size + 3,), (local_size,))

    size = device._physical.properties_1_1.subgroupSize
    run(size, 1024)
    with pytest.raises(KernelpassError, match=f"main: .* sub-groups of 64, .* has only {size};"):
        run(64, 64)
    # A device that has several sizes is told which one to use, and that limits the local size.
    monkeypatch.setattr(device._physical.properties_1_3, "maxSubgroupSize", 2 * size)
    run(None, 2 * size)
    with pytest.raises(KernelpassError, match="too large"):
        run(None, 1024)


@pytest.mark.parametrize(
    ("sizes", "options", "message"),
    [
        ((2048, 2048), {}, r"local size \(2048, 1, 1\) is too large; use at most 1024"),
        (((64, 64), (64, 64)), {}, "is too large"),
        ((4, 4), {"global_offset": (1, 1)}, "differ in their dimensions"),
        ((4, 4), {"global_offset": -1}, "each 0 or more"),
    ],
)
def test_wrong_sizes(device, add_code, sizes, options, message):
    with pytest.raises(KernelpassError, match=message):
        Program(device, add_code, add_abi()).main(*sizes, None, None, 0, **options)


def test_a_fixed_local_size_has_no_remainder(device, add_code):
    abi = add_abi()
    abi["kernels"][0]["vulkan"]["local_size_ids"] = None
    with pytest.raises(KernelpassError, match="local size is fixed"):
        Program(device, add_code, abi).main(3, 2, None, None, 0)


def test_too_large_an_allocation(device):
    with pytest.raises(KernelpassError, match=r"cannot allocate .* split the array"):
        device.allocate(1 << 50)


def test_wrong_programs(device, add_code):
    opencl_abi = {**add_abi(), "vulkan": None}
    other_abi = json.loads(json.dumps(add_abi()).replace("main", "other"))
    entry_point = add_code.index(b"main") - 8
    opencl_code = add_code[:entry_point] + b"\6" + add_code[entry_point + 1 :]
    for code, abi, message in [
        (add_code, opencl_abi, "the JSON is for OpenCL.* --target-env=vulkan1.3"),
        (opencl_code, add_abi(), "the SPIR-V is not for Vulkan"),
        (add_code, other_abi, "the SPIR-V has no kernel 'other'"),
        (add_code[:-4], add_abi(), "truncated"),
        (add_code[:-1], add_abi(), "truncated"),
        (b"BC\xc0\xde", add_abi(), "it is not SPIR-V"),
    ]:
        with pytest.raises(KernelpassError, match=message):
            Program(device, code, abi)
    with pytest.raises(KernelpassError, match="takes no options"):
        Program(device, add_code, add_abi(), options="-cl-opt-disable")
    with pytest.raises(KernelpassError, match="CommandQueue or a VulkanDevice, not None"):
        Program(None, add_code, add_abi())


def test_queued_launches_share_submissions(device, add_code, monkeypatch):
    commands, submissions = device._logical.commands, []
    program, to = Program(device, add_code, add_abi()), device.array(np.int32([0]))
    zero, submit = device.array(np.int32([0])), commands.vkQueueSubmit
    monkeypatch.setattr(commands, "vkQueueSubmit", lambda *a: submissions.append(submit(*a)))
    program.main.enqueue(1, 1, to, zero, 1)
    assert len(submissions) == 1
    for _ in range(200):
        program.main.enqueue(1, 1, to, zero, 1)
    assert len(submissions) == 2
    device.flush()
    assert len(submissions) == 3 and to.get() == 201


def test_arrays_share_allocations(monkeypatch):
    monkeypatch.setattr(pool, "BLOCK_SIZE", 1 << 20)
    device = VulkanDevice()
    arrays = [device.empty(100, np.int32) for _ in range(5000)]
    addresses = np.sort([array.address for array in arrays])
    assert np.diff(addresses).min() >= 400 and len(device._allocator._pool._blocks) == 4
    del arrays
    device.finish()
    assert len(device._allocator._pool._blocks) == 1


def test_a_loss_that_a_finalizer_sees_first_reaches_the_user(add_code, monkeypatch):
    program = Program(VulkanDevice(), add_code, add_abi())
    device, array = program.device, program.device.array(np.int32([0]))
    unused = Buffer(device._logical, 16, UNMAPPED_DEVICE_MEMORY)
    event = program.main.enqueue(1, 1, array, array, 1)
    wait = device._logical.commands.vkWaitSemaphores

    def lose(handle, info, _timeout):
        wait(handle, info, 2**64 - 1)
        raise loader.VulkanError("vkWaitSemaphores", vk.VkResult.VK_ERROR_DEVICE_LOST)

    monkeypatch.setattr(device._logical.commands, "vkWaitSemaphores", lose)
    del unused
    monkeypatch.undo()
    for use in (event.wait, array.get):
        with pytest.raises(KernelpassError, match="the device is lost"):
            use()


def test_a_wait_may_succeed_on_a_lost_device(add_code, monkeypatch):
    program = Program(VulkanDevice(), add_code, add_abi())
    array = program.device.array(np.int32([0]))

    def signal_everything(_device, _semaphore, value):
        value.value = 2**64 - 1

    event = program.main.enqueue(1, 1, array, array, 1)
    commands = program.device._logical.commands
    monkeypatch.setattr(commands, "vkGetSemaphoreCounterValue", signal_everything)
    with pytest.raises(KernelpassError, match="the device is lost"):
        event.wait()


@pytest.mark.parametrize("command", ["vkQueueSubmit", "vkWaitSemaphores"])
def test_a_lost_device_is_an_error(add_code, monkeypatch, command):
    program = Program(VulkanDevice(), add_code, add_abi())
    device, array = program.device, program.device.array(np.int32([0]))

    def lose(*_):
        raise loader.VulkanError(command, vk.VkResult.VK_ERROR_DEVICE_LOST)

    monkeypatch.setattr(device._logical.commands, command, lose)
    with pytest.raises(KernelpassError, match=r"main: the device is lost: .* a new VulkanDevice"):
        program.main(1, 1, array, array, 1)
    monkeypatch.undo()
    for use in (array.get, device.finish, lambda: program.main.enqueue(1, 1, array, array, 1)):
        with pytest.raises(KernelpassError, match="the device is lost"):
            use()

"""Tests of device arrays and queued launches, which test_host.py runs on OpenCL and on Vulkan."""

import copy
import gc
import os
import signal
import subprocess
import sys
import threading
import time
import weakref
from contextlib import contextmanager

import numpy as np
import pytest

import kernelpass
from kernelpass import KernelpassError
from kernelpass.host import Program, VulkanDevice
from tests.support import ROOT, clang

IS_VULKAN = "VK_DRIVER_FILES" in os.environ

SOURCE = """
kernel void add(global int *to, global const int *from, int step) { to[get_global_id(0)] += from[get_global_id(0)] + step; }
kernel void absorb(global uint *state, uint value) { *state = *state * 31 + value; }
kernel void scale(global float4 *p, float factor) { *p *= factor; }
kernel void threes(global float3 *p) {}
kernel void follow(global int *out, global const ulong *table) { *out += *(global int *)*table; }
typedef struct { long words[20]; global int *p; } large;
kernel void by_struct(large s) { *s.p += s.words[19]; }
kernel void spin(global uint *p, uint count) { uint x = *p; for (uint i = 0; i < count; i++) x = x * x + i; *p = x; }
kernel void forever(global volatile int *p) { while (p[0] == 0) p[1]++; }
"""
HIP = """
#define DEVICE __attribute__((device))
#define KERNEL __attribute__((global))
extern "C" DEVICE unsigned long _Z12get_local_idj(unsigned);
DEVICE int sub_group_shuffle_xor(int, unsigned);
DEVICE void missing();
DEVICE void spare() { missing(); }
KERNEL void count(unsigned long *n) { __atomic_fetch_add(n, 5, __ATOMIC_RELAXED); }
namespace inner { KERNEL void count(int *n) { *n = 1; } KERNEL void only(int *n) { *n = 2; } }
template <class T> KERNEL void fill(T *p) { *p = 3; }
template KERNEL void fill(int *);
template KERNEL void fill(float *);
DEVICE __attribute__((noinline)) int swap(int v, int mask) { return sub_group_shuffle_xor(v, mask); }
KERNEL void total(int *d) {
  int v = d[_Z12get_local_idj(0)];
  for (int mask = 16; mask; mask >>= 1) v += swap(v, mask);
  d[_Z12get_local_idj(0)] = v;
}
"""


@contextmanager
def opened(variant="default"):
    """Yield what `Program` takes for a new device. The variant "other" is the unusual one."""
    if IS_VULKAN:
        yield VulkanDevice(force_staging=variant == "other")
        return
    import pyopencl as cl

    context = cl.create_some_context(interactive=False)
    properties = cl.command_queue_properties.PROFILING_ENABLE
    if variant == "other":
        out_of_order = cl.command_queue_properties.OUT_OF_ORDER_EXEC_MODE_ENABLE
        properties |= context.devices[0].queue_properties & out_of_order
    yield cl.CommandQueue(context, properties=properties)


@pytest.fixture(scope="module")
def text():
    return clang(22, SOURCE, "-O2", "-cl-std=CL2.0", "-cl-kernel-arg-info")


@pytest.fixture(scope="module", params=["default", "other"])
def either_program(request, text, program):
    if request.param == "default":
        yield program
    else:
        with opened("other") as target:
            yield Program(target, kernelpass.parse(text))


@pytest.fixture(scope="module")
def program(text):
    with opened() as target:
        yield Program(target, kernelpass.parse(text))


@pytest.fixture(scope="module")
def device(program):
    return program.device


@pytest.mark.parametrize(
    "values",
    [
        np.arange(6, dtype=np.int16).reshape(2, 3).T,
        np.float32(2),
        np.zeros((0, 4)),
        np.array([(1, 2.5)], "i1,f8"),
        np.arange(50_001, dtype=np.uint16),
        np.array(["2020-01-01"], "M8[D]"),
    ],
    ids=["transposed", "scalar", "empty", "struct", "large", "date"],
)
def test_an_array_comes_back_as_it_was(either_program, values):
    array = either_program.device.array(values)
    assert (array.shape, array.dtype, array.nbytes) == (values.shape, values.dtype, values.nbytes)
    assert array.address % 128 == 0 and np.array_equal(array.get(), values)


@pytest.mark.parametrize(
    "index",
    [1, -1, np.s_[1:], np.s_[1, 1:], np.s_[1:2, 2, :3], np.s_[:, :], np.s_[2:], (1, 2, 3), np.s_[1::9]],
    ids=str,
)  # fmt: skip
def test_a_slice_is_a_view(either_program, index):
    expected = np.arange(24, dtype=np.int16).reshape(2, 3, 4)
    array = either_program.device.array(expected)
    assert np.array_equal(array[index].get(), expected[index])
    array[index].set(-1)
    expected[index] = -1
    assert np.array_equal(array.get(), expected)


def test_the_address_of_a_slice(device):
    array = device.empty(32, np.int32)
    assert [array[i:].address - array.address for i in (0, 3, 32)] == [0, 12, 128]


def test_wrong_uses_of_an_array(device):
    array = device.empty((2, 3), np.uint8)
    for index in (np.s_[:, 1], np.s_[0, ::2], np.s_[::-1], 2, (0, 0, 0), [0], 1.0):
        with pytest.raises(KernelpassError):
            array[index]
    for values in (1.5, 256, -1, [1, 2], np.float32(1), "a"):
        with pytest.raises(KernelpassError, match="do not fit"):
            array.set(values)
    for shape, dtype in ((-1, "i4"), (1.0, "i4"), (1, object), (1, "f4,("), (1 << 60, "i4")):
        with pytest.raises(KernelpassError):
            device.empty(shape, dtype)
    with pytest.raises(KernelpassError, match=r"\.get\(\)"):
        np.asarray(array)
    with pytest.raises(KernelpassError, match=r"\.get\(\)"):
        bool(array[0])
    with pytest.raises(TypeError):
        copy.deepcopy(array)


def test_set_changes_no_value(device):
    counts, floats = device.empty(2, np.uint32), device.empty(2, np.float32)
    counts.set(np.int64([0, 2**32 - 1]))
    floats.set([1, np.float16(2.5)])
    counts[:0].set(np.int64([]))
    for array, values in [
        (counts, np.uint64([0, 2**32])),
        (counts, np.int64([-1, 0])),
        (counts, [0, np.uint64(2**32)]),
        (floats, None),
        (floats, [1, "2"]),
    ]:
        with pytest.raises(KernelpassError, match="do not fit"):
            array.set(values)
    assert counts.get().tolist() == [0, 2**32 - 1] and floats.get().tolist() == [1, 2.5]


def test_wrong_types_for_a_program(program, device, text):
    with pytest.raises(KernelpassError, match="no kernel '0'"):
        program[0]
    with pytest.raises(KernelpassError, match="expected a path or bytes, not 4"):
        Program(device, b"", 4)
    for options in (3, ["-w", 3]):
        with pytest.raises(KernelpassError, match="expected options as"):
            Program(device, kernelpass.parse(text), options=options)


def test_too_large_a_group_is_explained(program):
    with pytest.raises(KernelpassError, match=r"local size .* is too large; use at most \d+"):
        program.threes(1 << 20, 1 << 20, None)


def test_local_variables_count_towards_the_limit(device):
    source = """kernel void k(global int *p, local volatile char *more) {
      local volatile char own[SIZE];
      own[p[0]] = more[p[0]] = 1;
      *p = own[p[1]] + more[p[1]];
    }
    kernel void alone(global int *p) { local volatile char own[1 << 26]; own[*p] = 1; }"""
    size = device.local_memory_size // 2
    program = Program(device, kernelpass.parse(clang(22, source, "-O2", f"-DSIZE={size}")))
    numbers = np.zeros(2, np.int32)
    with pytest.raises(KernelpassError, match="bytes of local memory, and the device has"):
        program.alone(1, 1, numbers)
    with pytest.raises(KernelpassError, match="bytes of local memory, and the device has"):
        program.k(1, 1, numbers, size + 1024)
    program.k(1, 1, numbers, 1024)
    assert numbers[0] == 2


def test_an_accepted_array_does_not_excuse_a_wrong_one(program, device):
    floats = device.array(np.ones(8, np.float32))
    program.scale(1, 1, floats, 2)
    program.threes(1, 1, floats)
    with opened() as target:
        other = Program(target, kernelpass.parse(clang(22, "kernel void k() {}"))).device
        for kernel, arguments, message in [
            (program.scale, (floats[1:], 2), "argument p: the address is not aligned"),
            (program.scale, (device.empty(8, np.int32), 2), "expected an array of float32"),
            (program.scale, (other.empty(8, np.float32), 2), "belongs to another device"),
            (program.scale, (floats, floats), "argument factor: expected a number"),
            (program.threes, (device.empty((4, 3), np.float32),), "room of four"),
        ]:
            with pytest.raises(KernelpassError, match=message):
                kernel(1, 1, *arguments)
    with pytest.raises(KernelpassError, match="expected a size"):
        program.scale(1.0, 1, floats, 2)
    assert floats.get().tolist() == [2] * 4 + [1] * 4


def test_launches_and_copies_run_in_order(either_program):
    state, expected = either_program.device.array(np.uint32([1])), 1
    for value in range(2500):
        if value % 1200 == 5:
            source = np.uint32([value])
            state.set(source)
            source[0], expected = 0, value
        either_program.absorb.enqueue(1, 1, state, value)
        expected = (expected * 31 + value) % 2**32
    assert state.get() == expected


def test_an_event_has_the_time_of_its_own_launch(either_program):
    state = either_program.device.array(np.uint32([3]))
    either_program.spin(1, 1, state, 1)
    start = time.perf_counter()
    events = [either_program.spin.enqueue(1, 1, state, count) for count in (5_000_000, 1) * 2]
    empty = either_program.spin.enqueue(0, 1, state, 1)
    seconds = [event.seconds for event in events]
    # Five million dependent multiplications take a millisecond on any processor.
    assert min(seconds[::2]) > 1e-3 and min(seconds) >= 0 and empty.seconds >= 0
    assert sum(seconds) <= time.perf_counter() - start


def test_enqueue_with_numpy_arrays(either_program):
    to, source = either_program.device.array(np.int32([0, 0])), np.int32([1, 2])
    on_host = np.int32([0, 0])
    for _ in range(2):
        either_program.add.enqueue(2, None, to, source, 0)
        either_program.add.enqueue(2, None, on_host, source, 0)
        source *= 10
    assert to.get().tolist() == on_host.tolist() == [11, 22]


def test_arguments_by_name_and_a_global_offset(program, device):
    to = device.array(np.zeros(4, np.int32))
    program.add.enqueue([2], None, to, step=7, global_offset=[1], **{"from": to}).wait()
    assert to.get().tolist() == [0, 7, 7, 0]
    for named, message in [
        ({"stop": 1, "from": to}, "no argument 'stop'; did you mean 'step'"),
        ({"to": to, "step": 1}, "'to' is given twice"),
        ({"step": 1}, "2 arguments after the two sizes"),
    ]:
        with pytest.raises(KernelpassError, match=message):
            program.add(1, None, to, **named)


def test_a_dropped_array_outlives_the_launches_that_reach_it(either_program):
    device = either_program.device
    total, state = device.array(np.int32([0])), device.array(np.uint32([3]))
    either_program.spin.enqueue(1, 1, state, 5_000_000)
    for value in range(20):
        target = device.array(np.int32([value]))
        table = device.array(np.uint64([target.address]))
        either_program.follow.enqueue(1, 1, total, table, uses=iter([target]))
        either_program.by_struct.enqueue(1, 1, (list(range(20)), total))
    assert total.get() == sum(range(20)) + 20 * 19


def test_an_array_is_freed_after_its_last_launch(program, device):
    array = device.array(np.uint32([3]))
    is_freed = watch(array)
    program.spin.enqueue(1, 1, array[:1], 1000)
    del array
    assert not is_freed()
    device.finish()
    assert is_freed()


def watch(array):
    """Return a function that tells whether the array's allocation has been freed."""
    (finalizer,) = (
        reference.__callback__ for reference in weakref.getweakrefs(array.memory._lease)
    )
    allocation = weakref.ref(finalizer.peek()[2][0])
    return lambda: allocation() is None


def test_a_device_may_be_dropped_while_it_runs(text):
    with opened() as target:
        program = Program(target, kernelpass.parse(text))
        program.cycle = program
        for _ in range(3):
            program.spin.enqueue(1, 1, program.device.array(np.uint32([3] * 100_000)), 3_000_000)
    del program, target
    gc.collect()


def test_threads_share_a_device(either_program, text):
    device = either_program.device
    totals = [device.array(np.int32([0])) for _ in range(3)]
    programs = [Program(device, kernelpass.parse(text)) for _ in totals]

    def count(program, total):
        for value in range(200):
            event = program.add.enqueue(1, 1, total, device.array(np.int32([value])), 0)
            if not value % 50:
                event.wait()

    threads = [
        threading.Thread(target=count, args=pair) for pair in zip(programs, totals, strict=True)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [total.get() for total in totals] == [sum(range(200))] * 3


def test_the_device_works_after_ctrl_c(program, device):
    state, total = device.array(np.uint32([3])), device.array(np.int32([0]))
    event = program.spin.enqueue(1, 1, state, 100_000_000)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.01, os.kill, [os.getpid(), signal.SIGINT]).start()
        event.wait()
        threading.Event().wait(60)
    program.add(1, 1, total, total, 4)
    assert total.get() == 4


@pytest.mark.parametrize(
    ("ending", "status"),
    [
        ("program.spin.enqueue(1, 1, array, 50_000_000)", 0),
        ("event = program.forever.enqueue(1, 1, array); interrupt(); event.wait()", -2),
    ],
    ids=["a launch that runs", "ctrl-c in an endless launch"],
)
def test_python_exits_with(ending, status, text):
    script = f"""if True:
    import os, sys, threading, numpy as np, kernelpass
    from tests.host.on_any_device import Program, opened
    interrupt = threading.Timer(0.3, os.kill, [os.getpid(), 2]).start
    with opened() as target:
        program = Program(target, kernelpass.parse(sys.stdin.read()))
    array = program.device.array(np.zeros(1 << 20, np.uint8))
    program.forever(1, 1, np.int32([1, 0]))
    {ending}
    """
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, input=text, cwd=ROOT, capture_output=True, text=True, timeout=90)
    assert done.returncode == status and "Validation" not in done.stdout, done.stdout + done.stderr


@pytest.fixture(scope="module")
def hip(device):
    flags = ["--offload=spirv64", "--cuda-device-only", "-nogpulib", "-nogpuinc", "-O2"]
    return Program(device, kernelpass.parse(clang(22, HIP, *flags, language="hip")))


def test_hip_kernels_have_their_source_names(hip):
    count = np.uint64([1])
    hip.count(4, None, count)
    assert count == 21
    assert hip["inner::count"] is hip["_ZN5inner5countEPi"] and hip.only is hip["inner::only"]
    assert "only" in hip and "spare" not in hip
    with pytest.raises(KernelpassError, match=r"several kernels are called 'fill'; choose from _Z"):
        hip.fill  # noqa: B018
    with pytest.raises(KernelpassError, match="no names of arguments"):
        hip.only(1, 1, n=None)


def test_hip_arguments_have_their_source_names(device):
    flags = ["--offload=spirv64", "--cuda-device-only", "-nogpulib", "-nogpuinc", "-O2"]
    source = "__attribute__((global)) void fill(int *out, int value) { *out = value; }"
    text = clang(22, source, *flags, "-fno-discard-value-names", language="hip")
    out = np.int32([0])
    Program(device, kernelpass.parse(text)).fill(1, 1, value=3, out=out)
    assert out == 3


def test_hip_shuffles_get_a_warp_or_an_error(hip):
    numbers = np.arange(32, dtype=np.int32)
    if "llvmpipe" in hip.device.name:
        with pytest.raises(KernelpassError, match=r"sub-groups of .*; use another device"):
            hip.total(32, 32, numbers)
    else:
        hip.total(32, 32, numbers)
        assert set(numbers.tolist()) == {496}

"""Tests of `kernelpass.host`, which test_host.py runs in a process for each driver."""

import json
from types import SimpleNamespace

import numpy as np
import pyopencl as cl
import pyopencl.array
import pyopencl.tools
import pytest
from pyopencl import cltypes

import kernelpass
from kernelpass import KernelpassError
from kernelpass.emit import render
from kernelpass.host import Program
from kernelpass.host.opencl import features, library, waiter
from tests import devices
from tests.support import SAMPLES, clang, data

SOURCE = """
typedef struct { char c; float3 v; global int *p; } record;
typedef struct node { global struct node *next; long value; } node;
kernel void saxpy(global float *y, global const float *x, float a) { y[get_global_id(0)] += a * x[get_global_id(0)]; }
kernel void shift(global int *to, global int *from) { for (int i = 0; i < 3; i++) to[i] = from[i] + 1; }
kernel void numbers(global double *out, char c, ushort u, long l, double d, uint2 v) {
  out[0] = c; out[1] = u; out[2] = l; out[3] = d; out[4] = v.y;
}
kernel void fields(global float4 *out, record r) { *out = (float4)(r.c, r.v.z, r.p ? *r.p : -1, 0); }
kernel void list_sum(global long *total, global node *at) { for (; at; at = at->next) *total += at->value; }
__attribute__((reqd_work_group_size(4, 1, 1))) kernel void reverse(global int *p, local int *l) {
  l[get_local_id(0)] = p[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  p[get_global_id(0)] = l[3 - get_local_id(0)];
}
kernel void spread(global const float *from, global float4 *to) { *to = *from + get_work_dim(); }
__attribute__((reqd_work_group_size(1, 1, 1))) kernel void threes(global float3 *p, global atomic_int *n, local int *a, local int *b) { p->x = get_work_dim(); }
typedef struct { int a; float b; char name[8]; } named;
kernel void by_name(named n) {}
kernel void look(read_only image2d_t image, sampler_t how, global float *out) { *out = read_imagef(image, how, (int2)(5, 0)).y; }
"""


@pytest.fixture(scope="module")
def queue():
    context = cl.create_some_context(interactive=False)
    yield cl.CommandQueue(context)  # the context lives on with this frame


@pytest.fixture(scope="module")
def program(queue):
    return Program(
        queue,
        kernelpass.parse(
            clang(
                22,
                SOURCE,
                "-cl-std=CL2.0",
                "-cl-uniform-work-group-size",
                "-O2",
                "-cl-kernel-arg-info",
            )
        ),
    )


def shared(queue, values, type_):
    array = cl.csvm_empty(queue.context, len(values), type_, alignment=128)
    cl.enqueue_copy(queue, cl.SVM(array), np.array(values, type_))
    return array


def test_arrays_are_copied_in_and_back(program):
    y, x = np.ones((4, 3), "f4")[:, 1], np.arange(4, dtype="f4")
    x.flags.writeable = False
    program.saxpy(4, None, y, x, 2)
    program.saxpy(0, None, y[:0], x[:0], 2)
    assert y.base.tolist() == [[1, 1 + 2 * n, 1] for n in range(4)]


def test_arrays_that_overlap_do_so_on_the_device(program):
    numbers = np.zeros(5, "i4")
    program.shift(1, None, numbers[1:4], numbers[:3])
    assert numbers.tolist() == [0, 1, 2, 3, 0]


def test_arrays_that_overlap_stay_aligned(program):
    numbers = np.arange(8, dtype="f4")
    program.spread(
        np.array(1), None, np.ma.masked_array(numbers[1:], [True] * 7), numbers[4:], uses=None
    )
    assert numbers.tolist() == [0, 1, 2, 3, 2, 2, 2, 2]


def test_complex_numbers_are_pairs(program):
    program.spread(1, None, np.ones(1, "f4"), pairs := np.zeros(2, "c8"))
    assert pairs.tolist() == [2 + 2j] * 2


def test_a_required_size_adds_no_dimensions(program):
    program.threes(1, None, out := np.zeros(4, "f4"), None, 4, 4)
    assert out[0] == 1 and "threes" in program


def test_shared_memory_passes_by_address(program, queue):
    nodes, total = shared(queue, [0, 5, 0, 70], "i8"), np.zeros(1, "i8")
    head = shared(queue, [nodes.ctypes.data + 16, 100], "i8")
    program.list_sum(1, None, total, head, uses=[nodes])
    program.list_sum(1, None, total, cl.SVM(nodes))
    program.list_sum(1, None, total, None)
    assert total == 175


def test_numbers_take_the_arguments_type(program):
    out = np.zeros(5)
    program.numbers(1, 1, out, -128, 65535, -(2**40), 1e300, cltypes.make_uint2(1, 2**32 - 1))
    assert out.tolist() == [-128, 65535, -(2**40), 1e300, 2**32 - 1]


def test_structs(program, queue):
    out = np.zeros(1, cltypes.float4)
    program.fields(1, None, out, (7, [1, 2, 3.5], shared(queue, [9], "i4")))
    assert out[0].tolist() == (7, 3.5, 9, 0)
    fields = {"c": ("i1", 0), "v": (cltypes.float3, 16), "p": ("u8", 32), "rest": ("V8", 40)}
    record = np.zeros(1, fields)
    record["c"], record["v"]["z"] = -2, 8
    program.fields(1, None, out, record)
    assert out[0].tolist() == (-2, 8, -1, 0)


def test_local_memory_and_the_required_size(program):
    numbers = np.arange(8, dtype="i4")
    program.reverse(8, None, numbers, 16)
    assert numbers.tolist() == [3, 2, 1, 0, 7, 6, 5, 4]


def test_images_and_samplers(program, queue):
    pixels, out = np.arange(8, dtype="f4").reshape(1, 2, 4), np.zeros(1, "f4")
    how = cl.Sampler(queue.context, False, cl.addressing_mode.CLAMP_TO_EDGE, cl.filter_mode.NEAREST)
    program.look(1, None, cl.image_from_array(queue.context, pixels, 4), how, out)
    assert out == 5
    with pytest.raises(KernelpassError, match="the image is write_only"):
        program.look(1, None, cl.image_from_array(queue.context, pixels, 4, "w"), how, out)


@pytest.mark.parametrize("version", [15, 23])
def test_the_block_lasts_between_launches(queue, version):
    module = kernelpass.parse(clang(version, data("globals.cl"), "-cl-std=CL2.0", "-O2"))
    kernelpass.run(module, "physical-globals")
    program, out, text = Program(queue, module), np.zeros(8, "i4"), str(module)
    program.bump(1, None, 10)
    program.gather(1, None, out, 1)
    assert (out.tolist(), str(module)) == ([302, 199, 485, 101, 18, 16, 11, 1], text)


def test_atomics_of_opencl_2(queue):
    source = "kernel void k(global atomic_int *n) { atomic_fetch_add(n, 2); }"
    count = np.zeros(1, "i4")
    Program(
        queue, kernelpass.parse(clang(22, source, "-cl-std=CL2.0")), options=["-cl-mad-enable"]
    ).k(50, None, count)
    assert count == 100


def test_a_module_that_was_not_rewritten_and_the_first_releases_json(queue):
    module = kernelpass.read(SAMPLES / "saxpy.ll")
    abi = json.loads(render(module, "abi-json"))
    abi = {key: abi[key] for key in ("format", "version", "target", "kernels", "structs")}
    abi["kernels"] = [
        {key: each[key] for key in ("name", "work_group", "block", "arguments")}
        for each in abi["kernels"]
    ]
    y = np.ones(2, "f4")
    Program(queue, render(module, "spirv"), abi).saxpy(2, None, y, y, 3)
    assert y.tolist() == [4, 4]


FLOATS, INTS = np.zeros(4, "f4"), np.zeros(8, "i4")


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("saxpi", (), "no kernel 'saxpi'; did you mean 'saxpy'"),
        ("saxpy", (4, None, FLOATS, 2), r"2 arguments after the two sizes, for saxpy\(float\* y"),
        (
            "saxpy",
            (4, None, np.zeros(4), FLOATS, 2),
            "argument y: expected an array of float32, not an array of float64",
        ),
        ("saxpy", (4, None, [1.0], FLOATS, 2), "expected a NumPy array"),
        ("saxpy", (4, None, np.broadcast_to(FLOATS, 4), FLOATS, 2), "read-only"),
        ("saxpy", (2, None, FLOATS[::2], FLOATS, 2), "overlap"),
        ("saxpy", (4, None, FLOATS, FLOATS, "2"), "argument a: expected a number"),
        ("saxpy", (4, None, FLOATS, FLOATS, 1e39), "that a float can hold"),
        ("saxpy", (-1, None, FLOATS, FLOATS, 2), "expected a size"),
        ("saxpy", (4, 3, FLOATS, FLOATS, 2), "not a multiple"),
        ("numbers", (1, None, None, 128, 0, 0, 0, (0, 0)), "from -128 to 127"),
        ("numbers", (1, None, None, 0, -1, 0, 0, (0, 0)), "from 0 to 65535"),
        ("numbers", (1, None, None, 0, 0, 1.0, 0, (0, 0)), "expected an integer"),
        ("numbers", (1, None, None, 0, 0, 0, 0, 0), "expected 2 members"),
        ("fields", (1, None, FLOATS, (1, 2)), "expected 3( or 4)? members"),
        ("fields", (1, None, FLOATS, (1, (1, 2, 3), INTS)), "shared virtual memory"),
        ("reverse", (8, 2, INTS, 16), r"local size \(4, 1, 1\)"),
        ("reverse", (8, 4, INTS, 0), "size of local memory"),
        ("threes", (1, None, np.zeros((4, 3), "f4"), None, 4, 4), "room of four"),
        ("threes", (1, None, None, FLOATS, 4, 4), "array of int32"),
        ("threes", (1, None, None, None, 4, 1 << 40), "bytes of local memory"),
        ("by_name", (1, None, (1, 2.0)), "expected 3 members"),
        ("by_name", (1, None, np.zeros(1, "f4,i4,S8")), "has i32 at byte 0, and this has float32"),
        (
            "by_name",
            (1, None, np.zeros(1, {"a": ("i4", 0), "rest": ("S8", 8)})),
            "float at byte 4, and this has nothing",
        ),
        (
            "saxpy",
            (1, None, np.zeros(2, [("x", "f4"), ("y", "f4")])[["y"]], FLOATS, 1),
            "without gaps",
        ),
        ("threes", (1, None, np.zeros(2, "f4,f4,f4"), None, 4, 4), "room of four"),
        ("by_name", (1, None, np.zeros(1, ">i4,>f4,S8")), "byte order"),
        ("look", (1, None, FLOATS, None, FLOATS), "expected a pyopencl.Image"),
    ],
)
def test_mistakes_launch_nothing(program, monkeypatch, name, arguments, message):
    monkeypatch.delattr(cl, "enqueue_nd_range_kernel")
    with pytest.raises(KernelpassError, match=message):
        getattr(program, name)(*arguments)


def test_what_a_device_lacks(queue):
    old = SimpleNamespace(
        name="old", version="OpenCL 2.0 x", svm_capabilities=0, extensions="", image_support=1, address_bits=64, endian_little=1
    )  # fmt: skip
    with pytest.raises(KernelpassError, match="'old' has no shared virtual memory"):
        features.check_shared_memory(old)
    with pytest.raises(
        KernelpassError, match="lacks cl_khr_fp64, and the module needs the capability Float64"
    ):
        features.check_requirements(
            old,
            json.loads(render(kernelpass.parse(clang(22, SOURCE, "-cl-std=CL2.0")), "abi-json")),
        )
    with pytest.raises(KernelpassError, match="has 64-bit addresses"):
        Program(queue, kernelpass.parse(clang(22, "kernel void k() {}", "-target", "spir")))
    with pytest.raises(KernelpassError, match="cannot build"):
        Program(
            queue, kernelpass.parse(clang(22, "void missing(void); kernel void k() { missing(); }"))
        )


def test_a_device_without_non_uniform_groups_is_explained(queue):
    if features.has_non_uniform_groups(queue.device):
        pytest.skip("the device has non-uniform groups")
    program = Program(queue, kernelpass.parse(clang(22, "kernel void k() {}", "-cl-std=CL2.0")))
    with pytest.raises(KernelpassError, match="not a multiple of the local size"):
        program.k(8, 3)


def test_a_global_offset(program):
    y = np.zeros(4, "f4")
    program.saxpy(2, None, y, np.ones(4, "f4"), 3, global_offset=1)
    assert y.tolist() == [0, 3, 3, 0]


def test_a_programs_device_takes_no_code_for_vulkan(program):
    code, abi = devices.write_for_vulkan(clang(22, "kernel void k() {}"))
    with pytest.raises(KernelpassError, match=r"the JSON is for Vulkan.* pass a VulkanDevice"):
        Program(program.device, code, abi)


def test_programs_of_one_queue_share_a_device(program, queue):
    assert Program(queue, kernelpass.read(SAMPLES / "saxpy.ll")).device is program.device


def test_each_launch_declares_its_allocations(program, queue, monkeypatch):
    """No driver for the CPU needs the declaration, so this watches the call."""
    declared, set_exec_info = set(), library.set_exec_info

    def record(kernel, name, size, pointers):
        assert name == 0x11B6 and size == len(pointers)  # CL_KERNEL_EXEC_INFO_SVM_PTRS
        declared.clear()
        declared.update(np.frombuffer(pointers, np.uint64).tolist())
        return set_exec_info(kernel, name, size, pointers)

    monkeypatch.setattr(library, "set_exec_info", record)
    block = program.fields._globals_block.address
    out, other = (program.device.array(np.zeros(4, "f4")) for _ in range(2))
    member, native = program.device.array(np.int32([9])), shared(queue, [1], "i4")
    for array in (out, out, other):
        program.fields(1, None, array, (7, [1, 2, 3], member))
        assert declared == {block, array.address, member.address}
    program.fields(1, None, out, (7, [1, 2, 3], None), uses=[other, native])
    assert declared == {block, out.address, other.address, native.ctypes.data}
    program.fields(1, None, out, (7, [1, 2, 3], None), uses=[cl.array.empty(queue, 0, "i4")])
    assert declared == {block, out.address}
    program.fields(1, None, np.zeros(4, "f4"), (7, [1, 2, 3], None))
    assert len(declared - {block}) == 1
    # An address that was declared before may now be that of a new allocation.
    program.fields(1, None, out, (7, [1, 2, 3], None))
    declared.clear()
    program.device.empty(1, "i4")
    program.fields(1, None, out, (7, [1, 2, 3], None))
    assert declared == {block, out.address}


def test_an_array_of_pyopencl(program, queue):
    allocator = cl.tools.SVMAllocator(queue.context, queue=queue)
    y = cl.array.to_device(queue, np.arange(4, dtype="f4"), allocator=allocator)
    program.saxpy.enqueue(2, None, y[2:], y[:2], 10)
    assert y.get().tolist() == [0, 1, 2, 13]
    for wrong, message in [
        (y[::2], "contiguous"),
        (y.view(np.int32), "expected an array of float32"),
        (y.with_queue(cl.CommandQueue(queue.context)), "another queue"),
        (cl.array.empty(queue, 4, "f4"), "has no address; create it with allocator="),
    ]:
        with pytest.raises(KernelpassError, match=message):
            program.saxpy(1, None, wrong, y, 1)


def test_released_memory_is_an_error(program, queue):
    array = shared(queue, [1], "f4")
    wrapped = cl.SVM(array)
    array.base.release()
    for memory in (array, array[:1], wrapped, array.base):
        with pytest.raises(KernelpassError, match=r"argument y: .* has been released"):
            program.saxpy(1, None, memory, None, 1)


def test_a_queue_without_profiling_has_no_times(program):
    with pytest.raises(KernelpassError, match="PROFILING_ENABLE"):
        program.saxpy.enqueue(0, None, None, None, 1).seconds  # noqa: B018


def test_a_failed_command_loses_the_device(queue, monkeypatch):
    program = Program(cl.CommandQueue(queue.context), kernelpass.read(SAMPLES / "saxpy.ll"))
    array = program.device.array(np.ones(1, "f4"))
    monkeypatch.setattr(waiter, "_POLLING_SECONDS", 0)
    monkeypatch.setattr(library, "wait_for_events", lambda *_: cl.status_code.OUT_OF_RESOURCES)
    with pytest.raises(KernelpassError, match=r"saxpy: .* OUT_OF_RESOURCES, so the device is lost"):
        program.saxpy(1, None, array, array, 1)
    monkeypatch.undo()
    with pytest.raises(KernelpassError, match="the device is lost"):
        array.get()


@pytest.mark.parametrize("standard", ["CL1.2", "CL2.0"])
def test_the_driver_hears_of_uniform_groups(queue, monkeypatch, standard):
    options, build = [], cl.Program.build

    def record(program, given, devices):
        options.extend(given.split())
        return build(program, given, devices)

    monkeypatch.setattr(features, "has_non_uniform_groups", lambda _: True)
    monkeypatch.setattr(cl.Program, "build", record)
    Program(queue, kernelpass.parse(clang(22, "kernel void k() {}", f"-cl-std={standard}")))
    assert ("-cl-uniform-work-group-size" in options) == (standard == "CL1.2")


def test_a_driver_without_spirv_is_told_what_to_use(queue, monkeypatch):
    module = kernelpass.read(SAMPLES / "saxpy.ll")
    monkeypatch.setattr(features, "spirv_versions", lambda _: [])
    for code in ([module], [render(module, "spirv"), render(module, "abi-json")]):
        with pytest.raises(KernelpassError, match=r"reads no SPIR-V; use a VulkanDevice, or"):
            Program(queue, *code)

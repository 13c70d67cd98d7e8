"""What SPIR-V lacks and kernelpass rewrites, on each driver, and the words for what it refuses."""

import json

import numpy as np
import pytest

import kernelpass
from kernelpass import KernelpassError, emit
from tests import pocl7
from tests.device_process import Image
from tests.devices import write_for_vulkan
from tests.support import assemble, clang, rewrite


def write_for_opencl(text):
    module = kernelpass.parse(text)
    pocl7.validate(emit.render(module, "spirv"))
    return json.loads(emit.render(module, "abi-json"))


def legalized(text, version=22):
    output = rewrite(text, "legalize-for-spirv")
    assemble(version, output)
    assert rewrite(output, "legalize-for-spirv") == output
    return output


NARROW_ATOMICS = """
#define RELAXED __ATOMIC_RELAXED
kernel void k(global uchar *bytes, global short *shorts, global int *out, local uchar *scratch) {
  local uchar counts[3];
  int id = get_global_id(0), lane = get_local_id(0);
  if (lane < 3) counts[lane] = scratch[lane] = lane;
  barrier(CLK_LOCAL_MEM_FENCE);
  __atomic_fetch_add(counts + lane % 3, 100, RELAXED);
  __atomic_fetch_sub(scratch + 2, 1, RELAXED);
  __atomic_fetch_add(bytes + id % 3, 3, RELAXED);
  __atomic_fetch_and(bytes + 3, ~(1 << id % 4), RELAXED);
  __atomic_fetch_or(bytes + 4, 1 << id % 4, RELAXED);
  __atomic_store_n(bytes + 5, 77, RELAXED);
  __atomic_fetch_max(bytes + 6, id, RELAXED);
  __atomic_fetch_min(shorts, -id, RELAXED);
  short seen = __atomic_load_n(shorts + 1, RELAXED);
  while (!__atomic_compare_exchange_n(shorts + 1, &seen, seen + 5, false, RELAXED, RELAXED));
  uchar own[3] = {1, 2, 3};
  int old = __atomic_exchange_n(own + id % 3, 9, RELAXED);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = counts[lane % 3] + 1000 * scratch[2] + 1000000 * (old + own[0] + own[1] + own[2]);
}"""


def test_narrow_atomics_leave_their_neighbours_alone(any_device):
    bytes_ = np.array([1, 2, 250, 0xFF, 0x80, 0, 7, 42], np.uint8)
    shorts, out = np.array([5, -300], np.int16), np.zeros(192, np.int32)
    program = any_device.build(clang(22, NARROW_ATOMICS, "-O2"))
    program.launch("k", 192, 12, bytes_, shorts, out, 3)
    assert bytes_.tolist() == [193, 194, 186, 0xF0, 0x8F, 77, 191, 42]
    assert shorts.tolist() == [-191, 660]
    assert out.tolist() == [15_246_144, 15_246_145, 15_246_146] * 64


def test_a_narrow_atomic_through_a_generic_pointer_has_a_whole_word():
    text = """target triple = "spir64"
    @flag = addrspace(1) global i8 0
    define spir_func i8 @f() {
      %own = alloca i8
      %generic = addrspacecast i8* %own to i8 addrspace(4)*
      store atomic i8 1, i8 addrspace(4)* %generic monotonic, align 1
      %old = load atomic i8, i8 addrspace(4)* %generic monotonic, align 1
      ret i8 %old
    }"""
    output = legalized(text, 14)
    assert "global i8 0, align 4" in output and "alloca [1 x i32], align 4" in output
    atomics = [line for line in output.splitlines() if " monotonic" in line]
    assert atomics and all(line.endswith("align 4") for line in atomics)


def test_an_atomic_half_on_vulkan(lavapipe):
    source = """#pragma OPENCL EXTENSION cl_khr_fp16 : enable
        __attribute__((overloadable)) half atomic_fetch_add(volatile global atomic_half *, half);
        kernel void k(global atomic_half *p) { atomic_fetch_add(p + 1, (half)1); }"""
    halves = np.array([1, 2], np.float16)
    lavapipe.build(clang(22, source, "-cl-std=CL2.0", "-O2")).launch("k", 64, 8, halves)
    assert halves.tolist() == [1, 66]


CONSTANTS = """
target triple = "spir64"
@primes = private unnamed_addr constant [3 x i32] [i32 5, i32 7, i32 11], align 4
@squares = internal constant [3 x i32] [i32 1, i32 4, i32 9], align 4
@passed = private constant [2 x i32] [i32 100, i32 200], align 4
@holder = private constant { i32, ptr } { i32 0, ptr getelementptr (i32, ptr @passed, i64 1) }
declare spir_func i64 @_Z13get_global_idj(i32)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define internal spir_func ptr @choose(i1 %first) noinline {
  %second = load ptr, ptr getelementptr ({ i32, ptr }, ptr @holder, i64 0, i32 1)
  %chosen = select i1 %first, ptr @passed, ptr %second
  ret ptr %chosen
}

define spir_kernel void @k(ptr addrspace(1) %out) {
entry:
  %copy = alloca i32
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %first = icmp eq i64 %id, 0
  %table = select i1 %first, ptr @primes, ptr @squares
  %end = getelementptr i32, ptr %table, i64 3
  br label %loop
loop:
  %at = phi ptr [ %table, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %copy, ptr align 4 %at, i64 4, i1 false)
  %element = load i32, ptr %copy
  %more = add i32 %sum, %element
  %next = getelementptr i32, ptr %at, i64 1
  %is_end = icmp eq ptr %next, %end
  br i1 %is_end, label %done, label %loop
done:
  %chosen = tail call spir_func ptr @choose(i1 %first)
  %hundreds = load i32, ptr %chosen
  %is_same = icmp eq ptr %chosen, @passed
  %seven = load i32, ptr getelementptr (i32, ptr @primes, i64 1)
  %extra = select i1 %is_same, i32 %seven, i32 0
  %partial = add i32 %more, %hundreds
  %total = add i32 %partial, %extra
  %to = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %total, ptr addrspace(1) %to
  ret void
}"""


def test_constants_in_address_space_0(any_device):
    out = np.zeros(2, np.int32)
    any_device.build(CONSTANTS).launch("k", 2, None, out)
    assert out.tolist() == [130, 214]


def test_only_a_constant_whose_address_escapes_is_copied():
    output = legalized(CONSTANTS)
    assert "@primes = private addrspace(2) constant" in output
    assert "%constants = alloca [32 x i8]" in output


@pytest.mark.parametrize(
    ("mark", "attribute"), [("!invariant.load !{}", ""), ("!tbaa !0", ""), ("!tbaa !0", "readnone")]
)
def test_a_copy_survives_the_optimizer(mark, attribute):
    text = """target triple = "spir64"
    @table = private constant [2 x i32] [i32 5, i32 7]
    define spir_func i32 @get(ptr ATTRIBUTE %p) ATTRIBUTE {
      %value = load i32, ptr %p, MARK
      ret i32 %value
    }
    define spir_kernel void @k(ptr addrspace(1) %out, i64 %i) {
      %at = getelementptr i32, ptr @table, i64 %i
      %value = call spir_func i32 @get(ptr ATTRIBUTE %at) ATTRIBUTE
      store i32 %value, ptr addrspace(1) %out
      ret void
    }
    !0 = !{!1, !1, i64 0, i64 1}
    !1 = !{!"constant", !2, i64 0}
    !2 = !{!"root"}"""
    output = legalized(text.replace("MARK", mark).replace("ATTRIBUTE", attribute))
    assert "readnone" not in output
    assert "store i32 %" in rewrite(output, "default<O2>")


def test_a_constant_that_a_linker_may_replace_stays():
    text = CONSTANTS.replace("@passed = private", "@passed = weak")
    assert "@passed = weak constant" in legalized(text)


@pytest.mark.parametrize(
    "store",
    [
        "store ptr %chosen, ptr addrspace(1) %to",
        "store i64 ptrtoint (ptr @passed to i64), ptr addrspace(1) %to",
        "store { ptr, i64 } { ptr @passed, i64 2 }, ptr addrspace(1) %to",
        "%old = atomicrmw xchg ptr addrspace(1) %to, ptr %chosen monotonic",
    ],
)
def test_a_constant_whose_address_outlives_the_work_item_is_refused(store):
    text = CONSTANTS.replace("store i32 %total, ptr addrspace(1) %to", store)
    with pytest.raises(KernelpassError, match="must be in global, constant or local memory"):
        write_for_opencl(text)


BLOCKS = """
int (^const twice)(int) = ^(int n) { return 2 * n; };
constant int table[2] = {10, 20};
kernel void k(global int *out) {
  int step = 3;
  int (^scaled)(int) = ^(int n) { return table[n] + step * twice(n); };
  int (^one)(void) = ^{ return 1; };
  out[get_global_id(0)] = scaled(get_global_id(0)) + one();
}"""


@pytest.mark.parametrize(("version", "level"), [(15, "-O0"), (22, "-O2")])
def test_blocks_that_are_only_called(any_device, version, level):
    if any_device.name == "mesa" and level == "-O0":
        pytest.skip("Mesa has no generic pointers, through which a block gets its captures")
    out = np.zeros(2, np.int32)
    any_device.build(clang(version, BLOCKS, "-cl-std=CL2.0", level)).launch("k", 2, None, out)
    assert out.tolist() == [11, 27]


def test_a_block_that_is_enqueued_keeps_its_address():
    source = "kernel void k(queue_t q) { enqueue_kernel(q, 0, ndrange_1D(1), ^{}); }"
    text = clang(22, source, "-cl-std=CL2.0", "-O0")
    assert "i32 8, ptr addrspace(4) addrspacecast (ptr @__k_block_invoke" in legalized(text)


@pytest.mark.parametrize(
    ("name", "place"),
    [("f_block_invoke", "%out"), ("f_block_invoke", "%slot"), ("_Z14f_block_invokev", "%field")],
)
def test_a_function_that_is_only_named_like_a_block_keeps_its_address(name, place):
    text = f"""target triple = "spir64"
    define internal spir_func void @{name}() {{ ret void }}
    define spir_func void @f(ptr %out) {{
      %slot = alloca [2 x ptr]
      %field = getelementptr ptr, ptr %slot, i64 1
      store ptr @{name}, ptr {place}
      ret void
    }}"""
    assert f"store ptr @{name}" in legalized(text)


SAMPLERS = """
kernel void k(read_only image2d_t image, global float *out) {
  const sampler_t nearest = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
  const sampler_t linear = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
  float2 at = (float2)(1.0f, 0.5f);
  float4 color;
#ifdef ONE_CALL
  color = read_imagef(image, get_global_id(0) ? nearest : linear, at);
#else
  if (get_global_id(0)) color = read_imagef(image, nearest, at);
  else color = read_imagef(image, linear, at);
#endif
  out[get_global_id(0)] = color.x;
}"""


@pytest.mark.parametrize(("version", "flags"), [(15, ["-O2"]), (19, ["-O2", "-DONE_CALL"])])
def test_a_choice_between_constant_samplers(any_device, version, flags):
    text = clang(version, SAMPLERS, *flags)
    assert text.count("@_Z11read_imagef") == 2  # These are one call and the declaration.
    assert legalized(text, version).count("@_Z11read_imagef") == 3
    out = np.zeros(2, np.float32)
    image = Image(np.float32([[[2] * 4, [4] * 4]]))
    any_device.build(text).launch("k", 2, None, image, out)
    assert out.tolist() == [3, 4]


def test_waiting_for_a_copy_needs_no_generic_pointers(device):
    source = """kernel void k(global int *out) {
      local int copy[4];
      event_t event = async_work_group_copy(copy, out, 4, 0);
      wait_group_events(1, &event);
      barrier(CLK_LOCAL_MEM_FENCE);
      out[get_global_id(0)] = copy[3 - get_global_id(0)];
    }"""
    text = clang(22, source, "-O2")
    assert "GenericPointer" not in write_for_opencl(text)["capabilities"]
    out = np.arange(4, dtype=np.int32)
    device.build(text).launch("k", 4, 4, out)
    assert out.tolist() == [3, 2, 1, 0]


@pytest.mark.parametrize("write", [write_for_opencl, write_for_vulkan])
@pytest.mark.parametrize(
    ("source", "message"),
    [
        (
            "struct Shape { D virtual int area() { return 1; } };"
            " G void k(int *p) { Shape s, *q = &s; *p = q->area(); }",
            "the class 'Shape' has virtual functions",
        ),
        (
            "struct Shape { D virtual int area(); }; G void k(Shape *s) { s->area(); }",
            "cannot call a virtual function or a function pointer",
        ),
        (
            "D void f() {} G void k(void (**p)()) { *p = f; }",
            "cannot have a function pointer",
        ),
        (
            "D int odd(int); D int even(int n) { return n ? odd(n - 1) : 1; }"
            " D int odd(int n) { return n ? even(n - 1) : 0; } G void k(int *p) { *p = even(*p); }",
            "calls itself: (even -> odd -> even|odd -> even -> odd)",
        ),
        ('G void k() { asm volatile("nop"); }', "cannot have an asm statement"),
    ],
    ids=["vtable", "virtual call", "function pointer", "recursion", "assembly"],
)
def test_a_refusal_speaks_of_the_source(write, source, message):
    macros = ["-DD=__attribute__((device))", "-DG=__attribute__((global))"]
    flags = ["--offload=spirv64", "--cuda-device-only", "-nogpulib", "-nogpuinc", "-O0"]
    with pytest.raises(KernelpassError, match=message):
        write(clang(22, source, *macros, *flags, language="hip"))

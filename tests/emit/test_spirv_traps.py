"""A trap stops its work-item, and the rest of the work-group at the next barrier.

On Vulkan, the launch also reports it.

KERNELPASS_TRAPPING_KERNELS=500 runs that many random kernels.
"""

import os
import random

import networkx
import numpy as np
import pytest

import kernelpass
from kernelpass import KernelpassError, emit
from kernelpass.transforms.traps.driver import lower_traps
from tests import pocl7
from tests.device_process import Image
from tests.support import clang

BATCH = 6
COUNT = int(os.environ.get("KERNELPASS_TRAPPING_KERNELS", 12))
GROUP = 4

DEEP = """
__attribute__((noinline, noreturn)) void fail(global int *report) { *report = 99; __builtin_trap(); }
__attribute__((noinline)) static int checked(int at, global int *out) { if (at > 3) fail(out + 4); return at; }
__attribute__((noinline)) float2 deeper(int at, global int *out) { return 10 + checked(at, out); }
kernel void k(global int *at, global int *out) { out[get_global_id(0)] = deeper(at[get_global_id(0)], out).y; }
kernel void outer(global int *at, global int *out) { k(at, out); out[get_global_id(0)] += 100; }
"""


@pytest.mark.parametrize(("version", "level"), [(14, "-O0"), (19, "-O2"), (23, "-O0"), (23, "-O2")])
def test_a_trap_stops_the_work_item_from_any_depth(any_device, version, level):
    program = any_device.build(clang(version, DEEP, level, "-g"))
    for kernel, expected in ("k", [10, 11, -1, 12, 99]), ("outer", [110, 111, -1, 112, 99]):
        out = np.full(5, -1, "i4")
        program.launch_expecting(True, kernel, 4, None, np.array([0, 1, 9, 2], "i4"), out)
        assert out.tolist() == expected


COLLECTIVES = """
kernel void sum(global int *at, global int *out) {
  size_t i = get_global_id(0);
  if (at[i] > 3) __builtin_trap();
  out[i] = work_group_reduce_add(at[i]);
}
kernel void copy(global int *at, global int *out) {
  local int tile[4];
  size_t i = get_global_id(0);
  event_t done = async_work_group_copy(tile, at + get_group_id(0) * 4, 2, 0);
  if (at[i] > 3) __builtin_trap();
  done = async_work_group_copy(tile + 2, at + get_group_id(0) * 4 + 2, 2, done);
  wait_group_events(1, &done);
  out[i] = tile[0] + tile[1] + tile[2] + tile[3];
}
"""


# Mesa has neither work-group functions nor the generic pointers that a wait takes.
@pytest.mark.parametrize("any_device", ["pocl", "intel", "lavapipe"], indirect=True)
@pytest.mark.parametrize(("version", "level"), [(14, "-O0"), (16, "-O2"), (22, "-O0")])
def test_a_group_leaves_before_a_collective_operation(any_device, version, level):
    flags = ["-cl-std=CL2.0", "-cl-uniform-work-group-size"]
    program = any_device.build(clang(version, COLLECTIVES, level, *flags))
    for kernel in "sum", "copy":
        out = np.full(8, -1, "i4")
        program.launch_expecting(True, kernel, 8, 4, np.array([0, 1, 9, 2, 1, 2, 3, 3], "i4"), out)
        assert out.tolist() == [-1, -1, -1, -1, 9, 9, 9, 9]


HANDLES = """
float fetch(read_only image2d_t image, sampler_t how, int x) {
  barrier(CLK_LOCAL_MEM_FENCE);
  return read_imagef(image, how, (int2)(x, 0)).x;
}
kernel void k(read_only image2d_t image, global float *out) {
  if (out[get_global_id(0)] < 0) __builtin_trap();
  const sampler_t clamped = CLK_FILTER_NEAREST | CLK_ADDRESS_CLAMP_TO_EDGE;
  out[get_global_id(0)] = fetch(image, clamped, get_global_id(0)) + fetch(image, clamped, 9);
}"""


@pytest.mark.parametrize(("version", "level"), [(15, "-O0"), (22, "-O0"), (22, "-O2")])
def test_images_and_samplers_are_used_after_a_barrier(any_device, version, level):
    out, image = np.zeros(2, "f4"), Image(np.arange(8, dtype="f4").reshape(1, 2, 4))
    any_device.build(clang(version, HANDLES, level)).launch("k", 2, 2, image, out)
    assert out.tolist() == [4, 8]


def test_an_image_that_is_chosen_before_a_barrier_is_refused():
    source = """kernel void k(read_only image2d_t a, read_only image2d_t b, global int *p) {
      if (p[0]) __builtin_trap();
      *p = width_after_barrier(p[1] ? a : b);
    }"""
    helper = (
        "int width_after_barrier(read_only image2d_t i) { barrier(2); return get_image_width(i); }"
    )
    with pytest.raises(KernelpassError, match="chooses an image"):
        spirv_text(helper + source, "-O0")


def test_wide_values_and_tail_calls_are_used_after_a_barrier(any_device):
    program = any_device.build("""target triple = "spir64"
    declare spir_func void @_Z7barrierj(i32)
    declare void @llvm.trap()
    define internal spir_func i32 @checked(i32 %n) {
      %is_bad = icmp slt i32 %n, 0
      br i1 %is_bad, label %bad, label %good
    bad:
      call void @llvm.trap()
      unreachable
    good:
      ret i32 %n
    }
    define internal spir_func i32 @forwarded(i32 %n) {
      %result = musttail call spir_func i32 @checked(i32 %n)
      ret i32 %result
    }
    define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) {
      %good = call spir_func i32 @forwarded(i32 %n)
      %wide = zext i32 %good to i128
      %high = shl i128 %wide, 70
      call spir_func void @_Z7barrierj(i32 1)
      %low = lshr i128 %high, 69
      %result = trunc i128 %low to i32
      store i32 %result, ptr addrspace(1) %out
      ret void
    }""")
    out = np.zeros(1, "i4")
    for n in 21, -1:
        program.launch_expecting(n < 0, "k", 4, 4, out, n)
        assert out[0] == 42


def spirv_text(source, *flags):
    binary = emit.render(kernelpass.parse(clang(19, source, "-cl-std=CL2.0", *flags)), "spirv")
    pocl7.validate(binary)
    return pocl7.disassemble(binary)


def test_the_single_barrier_is_as_strong_as_each_one():
    text = spirv_text("""kernel void k(global int *p) {
      if (p[0]) __builtin_trap();
      work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device);
      p[1] = 1;
      barrier(CLK_LOCAL_MEM_FENCE);
    }""")
    barriers = [line.split()[1:] for line in text.splitlines() if "OpControlBarrier" in line]
    assert barriers == [["%uint_2", "%uint_1", "%uint_776"]]


def test_a_trap_after_the_last_barrier_is_only_a_return():
    source = "kernel void k(global int *p) { barrier(2); if (p[0]) __builtin_trap(); p[1] = 1; }"
    text = spirv_text(source, "-O2")
    assert text.count("OpControlBarrier") == 1
    assert "OpAtomic" not in text


@pytest.mark.parametrize(
    "source",
    [
        "int f(int x) { if (x) __builtin_trap(); barrier(1); return 1; }",
        "__attribute__((noreturn)) void f(void); kernel void k(global int *p) { if (*p) f(); *p = 1; }",
    ],
    ids=["export", "import"],
)
def test_no_driver_may_delete_a_check_at_the_edge_of_the_module(source):
    assert "OpUnreachable" not in spirv_text(source, "-O2")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("if (*p) __builtin_trap(); *p = sub_group_reduce_add(p[1]);", "rest of its sub-group"),
        ("if (*p) __builtin_trap(); sub_group_barrier(1);", "rest of its sub-group"),
        ("again(p);", "no recursion"),
    ],
)
def test_what_cannot_be_made_safe_is_refused(body, message):
    source = "static void again(global int *p) { if (*p) __builtin_trap(); barrier(1); again(p); }"
    with pytest.raises(KernelpassError, match=message):
        spirv_text(f"{source} kernel void k(global int *p, local int *l) {{ {body} }}", "-O0")


def test_a_sub_group_operation_behind_a_barrier_is_safe():
    body = "if (*p) __builtin_trap(); barrier(1); *p = sub_group_reduce_add(p[1]);"
    assert "OpGroupIAdd" in spirv_text(f"kernel void k(global int *p) {{ {body} }}")


class RandomKernel:
    """A kernel of nested statements, as OpenCL C and as a model that runs in Python.

    `v` differs between work-items and `u` does not, so only `u` may guard a barrier.
    """

    def __init__(self, seed):
        self._random = random.Random(seed)
        self._helpers = []
        self.name = f"k{seed}"
        self._body = self._block(3, is_uniform=True)

    def _block(self, depth, is_uniform):
        return [self._statement(depth, is_uniform) for _ in range(self._random.randint(1, 3))]

    def _statement(self, depth, is_uniform):
        kinds = ["step", "check"]
        if is_uniform:
            kinds += ["exchange", "exchange", "count"]
        if depth:
            kinds += ["if u", "if v", "loop", "call"] * 2
        kind, number = self._random.choice(kinds), self._random.randint(1, 99)
        if kind in ("step", "check", "exchange", "count"):
            return kind, number, []
        return kind, number, self._block(depth - 1, is_uniform and kind != "if v")

    def _spell(self, block):
        text = ""
        for kind, number, inner in block:
            body = self._spell(inner)
            helper = f"{self.name}_{len(self._helpers)}"
            if kind == "call":
                self._helpers.append(
                    f"__attribute__((noinline)) uint {helper}(PARAMETERS) {{ {body} return v; }}\n"
                )
            text += {
                "step": f"*out = v = v * 3 + {number};",
                "count": "u++;",
                "check": f"if ((v + {number}) % 23 == 0) __builtin_trap();",
                "exchange": "tile[id] = v; barrier(3); *out = v += tile[(id + 1) % 4]; barrier(3);",
                "if u": f"if ((u + {number}) % 3) {{ {body} }}",
                "if v": f"if ((v + {number}) % 3) {{ {body} }}",
                "loop": f"for (uint n = (u + {number}) % 4; n; n--) {{ {body} }}",
                "call": f"v = {helper}(out, tile, id, u, v);",
            }[kind]
        return text

    def source(self):
        self._helpers = []
        body = self._spell(self._body)
        return f"""{"".join(self._helpers)}
        kernel void {self.name}(volatile global uint *out, uint u) {{
          local uint tile[4];
          uint id = get_local_id(0), v = get_global_id(0) * 7 + u;
          out += get_global_id(0);
          {body}
          *out = v + 1;
        }}
        """

    def _run(self, block, item, tile):
        """Run one work-item. This yields "barrier" or "trap"."""
        for kind, number, inner in block:
            if kind == "step":
                item["out"] = item["v"] = (item["v"] * 3 + number) % 2**32
            elif kind == "count":
                item["u"] += 1
            elif kind == "check":
                if (item["v"] + number) % 2**32 % 23 == 0:
                    yield "trap"
            elif kind == "exchange":
                tile[item["id"]] = item["v"]
                yield "barrier"
                item["out"] = item["v"] = (item["v"] + tile[(item["id"] + 1) % GROUP]) % 2**32
                yield "barrier"
            elif kind == "loop":
                for _ in range((item["u"] + number) % 4):
                    yield from self._run(inner, item, tile)
            elif kind == "call":
                u = item["u"]
                yield from self._run(inner, item, tile)
                item["u"] = u
            elif (item[kind[-1]] + number) % 2**32 % 3:
                yield from self._run(inner, item, tile)

    def expected(self, group, u):
        """Return the results of a work-group, and whether one of its work-items traps."""
        tile = [0] * GROUP
        items = [
            {"id": id_, "u": u, "v": (group * GROUP + id_) * 7 + u, "out": 0}
            for id_ in range(GROUP)
        ]
        runs = [self._run(self._body, item, tile) for item in items]
        events = ["barrier"]
        while set(events) == {"barrier"}:
            events = [next(run, "return") for run in runs]
        for item, event in zip(items, events, strict=True):
            if event == "return":
                item["out"] = (item["v"] + 1) % 2**32
        return [item["out"] for item in items], "trap" in events


def random_batch(batch):
    kernels = [RandomKernel(seed) for seed in range(batch * BATCH, (batch + 1) * BATCH)]
    source = (
        "#define PARAMETERS volatile global uint *out, local uint *tile, uint id, uint u, uint v\n"
    )
    source += "".join(kernel.source() for kernel in kernels)
    version, level = [(23, "-O2"), (14, "-O0"), (19, "-O2"), (22, "-O0")][batch % 4]
    return kernels, clang(version, source, level)


@pytest.mark.parametrize("batch", range(COUNT // BATCH))
def test_random_kernels_agree_with_their_model(any_device, batch):
    kernels, text = random_batch(batch)
    program = any_device.build(text)
    for kernel in kernels:
        for u in range(4):
            out = np.zeros((8, GROUP), "u4")
            results, traps = zip(*(kernel.expected(group, u) for group in range(8)), strict=True)
            program.launch_expecting(any(traps), kernel.name, out.size, GROUP, out, u)
            assert out.tolist() == list(results), kernel.name


@pytest.mark.parametrize("batch", range(8))
def test_the_rebuilt_kernels_verify_and_are_reducible(batch):
    module = kernelpass.parse(random_batch(batch)[1])
    lower_traps(module)
    kernelpass.run(module, "verify")
    for function in module.functions:
        dominators = kernelpass.analysis.dominators(function)
        forward_edges = [
            (block, successor)
            for block in function.blocks
            for successor in block.successors
            if not dominators.dominates(successor, block)
        ]
        assert networkx.is_directed_acyclic_graph(networkx.DiGraph(forward_edges))

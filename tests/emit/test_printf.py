"""`printf` prints what C's does, from OpenCL C and from HIP, and on Vulkan through a buffer."""

import ctypes
import json
import math
import random
import struct
import subprocess

import numpy as np
import pytest

import kernelpass
from kernelpass import KernelpassError, emit
from kernelpass.host.vulkan.printf_formats import RecordReader, format_record
from tests import devices
from tests.support import clang, run_tool

HIP_PRELUDE = """
#define DEVICE __attribute__((device))
#define KERNEL extern "C" __attribute__((global)) void
extern "C" DEVICE int printf(const char *, ...);
"""


def hip(version, source, *flags):
    target = ["--offload=spirv64", "--cuda-device-only", "-nogpulib", "-nogpuinc"]
    return clang(version, HIP_PRELUDE + source, *target, *flags, language="hip")


def printed(device, program, *launch):
    program.launch(*launch)
    return device.last_output


def vulkan_json(text):
    return json.loads(devices.write_for_vulkan(text)[1])


def random_conversion(generator):
    """Return a piece of a format, the words of its value, and the value for C's `snprintf`."""
    specifier = generator.choice("douxXfFeEgGaAcs")
    flags = "".join(flag for flag in "-+ #0" if generator.random() < 0.3)
    width, precision = (
        generator.choice([0, 0, 3, 30]),
        generator.choice([-1, -1, 0, 1, 5, 12, 13, 20]),
    )
    if specifier in "cs":
        flags, precision, bits = "-" * ("-" in flags), -1, 8 * (specifier == "c")
        data, value = (b"q\0\0\0", ord("q")) if bits else (b"\5\0\0\0hello???", b"hello")
    elif specifier in "douxX":
        bits = generator.choice([8, 16, 32, 64])
        number = generator.choice([0, 1, 2**64 - 1, 2 ** (bits - 1), generator.getrandbits(64)])
        data, value = struct.pack("<Q", number)[: max(bits // 8, 4)], ctypes.c_uint64(number)
    else:
        bits = generator.choice([16, 32, 64])
        code = {16: "<e", 32: "<f", 64: "<d"}[bits]
        special = generator.choice([0.0, 0.5, 1.5, 2.5, 1.96875, 100, 1e-7, math.inf, math.nan])
        packed = struct.pack(code, special * generator.choice([1, -1]))
        packed = generator.choice([packed, generator.randbytes(bits // 8), b"\1" + bytes(7)])
        packed = packed[: bits // 8]
        data, value = packed.ljust(4, b"\0"), ctypes.c_double(*struct.unpack(code, packed))
    fields = {"flags": flags, "width": width, "precision": precision, "bits": bits}
    return {"text": "", "specifier": specifier, "lanes": 1, **fields}, data, value


def test_the_host_formats_as_the_c_library_does():
    generator, libc = random.Random(0), ctypes.CDLL(None)
    expected = ctypes.create_string_buffer(400)
    for _ in range(10_000):
        piece, data, value = random_conversion(generator)
        format_ = "%" + piece["flags"] + str(piece["width"] or "")
        if piece["precision"] >= 0:
            format_ += f".{piece['precision']}"
        if piece["specifier"] in "douxX":
            format_ += {8: "hh", 16: "h", 32: "", 64: "ll"}[piece["bits"]]
        format_ += piece["specifier"]
        libc.snprintf(expected, len(expected), format_.encode(), value)
        reader = RecordReader(data)
        assert format_record([piece], reader) == expected.value, (format_, data)
        assert reader.is_at_end


CONVERSIONS = r"""
#pragma OPENCL EXTENSION cl_khr_fp16: enable
constant char greeting[] = "hello";
constant char *constant words[] = {"zero", "one", "two"};
kernel void k(global int *p, global char *text, float f, double d) {
  int n = *p;
  local char shared[4];
  char own[3] = {'a' + n, 'b', 'c'};
  shared[0] = 'x' + n, shared[1] = 0;
  printf("%hhd %hu %+05i %#o %#X %lx %ld %c 100%%\n", n * 255, -n, n, 8 * n, 255 * n, -1L * n, -(1L << 40) * n, 'A' + n);
  printf("%.2f %e %G %a %8.3f|%-6g|%f\n", f, d, 1e-10, d, f * INFINITY, 0.5f, (half)f);
  printf("%#v4hhx %v3hd %2v2hlu %v2ld\n", (uchar4)(250, 251, 252, 252 + n), (short3)(-1, 2, n), (uint2)(n, 77), (long2)(-n, 1L << 33));
  printf("%.1v2hf %.0v16hlf %v8lg\n", (half2)(f, -1e-7), (float16)(n * 3), (double8)(d));
  printf("[%s] [%7s] [%-4.2s] [%s] [%c]\n", "100%", "right", "left", &greeting[n], greeting[n]);
  printf("[%s] [%-5s] [%4s] [%.3s] [%s]\n", n ? "yes" : "no", words[n + 1], text, own, shared);
  printf("[%*d] [%.*f] [%*.*s] [%*d]\n", -3 * n, 7, n, d, 3 * n, 2 * n, text, 2, 5);
  printf(n > 0 ? "positive %d\n" : "other\n", n);
  printf("%p é\xff\n", (global int *)(16L * n));
  *p = printf("");
}"""
CONVERTED = """\
-1 65535 +0001 010 0XFF ffffffffffffffff -1099511627776 B 100%
1.25 -3.750000e-01 1E-10 -0x1.8p-2      inf|0.5   |1.250000
0xfa,0xfb,0xfc,0xfd -1,2,1  1,77 -1,8589934592
1.2,-0.0 3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3 -0.375,-0.375,-0.375,-0.375,-0.375,-0.375,-0.375,-0.375
[100%] [  right] [le  ] [ello] [e]
[yes] [two  ] [ abc] [bbc] [y]
[7  ] [-0.4] [ ab] [ 5]
positive 1
0x10 é\N{REPLACEMENT CHARACTER}
"""


@pytest.mark.parametrize(("version", "level"), [(14, "-O2"), (15, "-O0"), (22, "-O0"), (23, "-O2")])
def test_every_kind_of_conversion_on_vulkan(lavapipe, version, level):
    program = lavapipe.build(clang(version, CONVERSIONS, level, "-g"))
    p, text = np.ones(1, "i4"), np.frombuffer(b"abc\0", "i1").copy()
    assert printed(lavapipe, program, "k", 1, None, p, text, 1.25, -0.375) == CONVERTED
    assert p[0] == 0


def test_the_lines_of_many_work_items_stay_whole(lavapipe):
    source = r"""kernel void k(void) {
      int i = get_global_id(0);
      printf(i % 3 ? "%d is %s\n" : "%d was %s\n", i, i & 1 ? "odd" : "not odd at all");
    }"""
    lines = printed(lavapipe, lavapipe.build(clang(19, source, "-O2")), "k", 500, None).splitlines()
    expected = [
        f"{i} {'is' if i % 3 else 'was'} {'odd' if i & 1 else 'not odd at all'}" for i in range(500)
    ]
    assert sorted(lines) == sorted(expected)


HIP_SOURCE = r"""
DEVICE __attribute__((noinline)) void fail(const char *test, unsigned line, const char *function) {
  printf("%u: %s: Assertion `%s' failed.\n", line, function, test);
  __builtin_trap();
}
#define assert(test) ((test) ? (void)0 : fail(#test, 12, __func__))
static DEVICE __attribute__((noinline)) int say(const char *format, int n) { return printf(format, n); }
KERNEL k(int *p, const char *text) {
  int n = *p;
  const char *sign = n < 0 ? "negative" : "100% positive";
  printf("value %d %lld %zu %hhx %.1f %c %s\n", n, -1ll << 40, sizeof(long), n + 256, n * 0.5f, 'c', sign);
  printf("[%5s] [%-5s] [%.*s] [%*d] [%-3s]\n", text, text, n - 5, text, 3, n, "a");
  say(n & 1 ? "odd %d\n" : "even %d\n", n);
  say("again %d\n", n);
  assert(n > 0);
  assert(n % 7);
  *p = 0;
}"""
HIP_OUTPUT = """\
value 7 -1099511627776 8 7 3.5 c 100% positive
[  abc] [abc  ] [ab] [  7] [a  ]
odd 7
again 7
12: k: Assertion `n % 7' failed.
"""


# Mesa has no generic pointers.
@pytest.mark.parametrize("any_device", ["pocl", "intel", "lavapipe"], indirect=True)
@pytest.mark.parametrize(
    ("level", "passes"),
    [("-O0", "physical-pointer-args"), ("-O2", "physical-pointer-args,physical-globals")],
)
def test_hip_prints_and_asserts(any_device, level, passes):
    program = any_device.build(hip(22, HIP_SOURCE, level), passes)
    p, text = np.full(1, 7, "i4"), np.frombuffer(b"abc\0", "i1").copy()
    program.launch_expecting(True, "k", 1, None, p, text)
    assert any_device.last_output == HIP_OUTPUT
    assert p[0] == 7


def test_opencl_c_prints_a_string_from_global_memory(device):
    program = device.build(clang(19, r'kernel void k(global char *s) { printf("<%4s>\n", s); }'))
    assert printed(device, program, "k", 1, None, np.array([*b"ab\0"], "i1")) == "<  ab>\n"


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_the_pass_gives_printf_literals_in_constant_memory(level):
    module = kernelpass.parse(hip(22, HIP_SOURCE, level))
    kernelpass.run(module, "legalize-for-spirv")
    text = str(module)
    assert "declare spir_func i32 @printf(ptr addrspace(2)" in text
    assert "printf.generic" not in text
    # A message is one call, so that those of several work-items do not mix.
    assert "%u: k: Assertion `n %% 7' failed." in text
    kernelpass.run(module, "legalize-for-spirv")
    assert str(module) == text


def test_the_pass_leaves_what_it_cannot_rewrite():
    module = kernelpass.parse(hip(22, 'KERNEL k(char *f) { printf("a"); printf(f, 1); }', "-O2"))
    text = str(module)
    (message,) = kernelpass.run(module, "legalize-for-spirv").messages
    assert "must be a string literal" in str(message)
    assert str(module) == text


def test_the_printf_of_other_targets_stays():
    source = 'int printf(const char *, ...); void f(long long n) { printf("%lld", n); }'
    module = kernelpass.parse(clang(22, source, "-O2", language="c"))
    text = str(module)
    kernelpass.run(module, "legalize-for-spirv")
    assert str(module) == text


@pytest.mark.parametrize("target_env", ["opencl", "vulkan1.3"])
@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("printf(p, 1)", "must be a string literal"),
        ('const char *f = "a"; change(&f, p); printf(f, 1)', "must be a string literal"),
        ('printf("%d %d", 1)', "'%d' has no argument"),
        ('printf("%d", 1.0)', "'%d' cannot print double"),
        ('printf("%s", 1)', "'%s' cannot print i32"),
        ('printf("%v2d", 1)', "'%v2d' cannot print i32"),
        ('printf("%*d", 1.0, 1)', "takes an int for"),
        ('printf("%n", p)', "'%n' is not a conversion"),
        ('printf("%ls", p)', "'%ls' is not a conversion"),
        ('printf("50%")', "'%' is not a conversion"),
    ],
)
def test_undefined_calls_are_refused(target_env, statement, message):
    helper = "static DEVICE void change(const char **f, char *p) { *f = p; }"
    module = kernelpass.parse(hip(22, f"{helper} KERNEL k(char *p) {{ {statement}; }}", "-O0"))
    kernelpass.run(module, "physical-pointer-args,physical-globals")
    with pytest.raises(KernelpassError, match=message) as raised:
        emit.render(module, "spirv", emit.Settings(target_env=target_env))
    assert "@printf" in raised.value.source_line


def test_opencl_has_no_width_at_run_time():
    with pytest.raises(KernelpassError, match="no width or precision"):
        emit.render(kernelpass.parse(hip(22, 'KERNEL k(int n) { printf("%*d", n, 1); }')), "spirv")


def test_a_kernel_pays_only_for_what_it_uses():
    source = r"""kernel void plain(global int *p) { *p = 1; }
    kernel void traps(int n) { if (n) __builtin_trap(); }
    kernel void prints(float f) { printf("%s %f %f\n", "text", f, 0.5); }"""
    abi = vulkan_json(clang(22, source, "-O2"))
    names = [
        sorted(value["name"] for value in kernel["vulkan"]["launch_values"])
        for kernel in abi["kernels"]
    ]
    assert names == [[], ["printf_address", "printf_tag"], ["printf_address", "printf_tag"]]
    assert not {"shaderFloat64", "shaderInt8"} & set(abi["vulkan"]["features"])
    assert abi["vulkan"]["printf"]["strings"] == ""
    assert vulkan_json(clang(22, source.partition("\n")[0]))["vulkan"]["printf"] is None


def test_a_float_needs_no_double_if_clang_has_none():
    source = r'kernel void k(short n) { printf("%f %f\n", n ? 1.0f : 2.0f, (float)n); }'
    text = clang(22, source, "-O2", "-Xclang", "-cl-ext=-cl_khr_fp64,-__opencl_c_fp64")
    assert "shaderFloat64" not in vulkan_json(text)["vulkan"]["features"]


HOST_KERNELS = r"""
constant char name[] = "name";
kernel void first(int n) { printf("first %d\n", n); }
kernel void second(global long *p) { printf("second %s\n", name); *p = (long)name; }
kernel void reads(global long *p) { *p = *p == (long)name ? name[*p & 0] + name[p[1]] : -1; }
kernel void many(global int *p) { p[get_global_id(0)] = printf("%d\n", (int)get_global_id(0)); }
kernel void fails(global int *p) { for (int i = 0; i < 99; i++) printf("."); *p = 5; if (p[1] == 0) __builtin_trap(); }
"""
HOST_SCRIPT = """
import contextlib, io, sys, warnings
from concurrent.futures import ThreadPoolExecutor
import numpy as np
import kernelpass
from kernelpass.host import Program, TrapError, VulkanDevice

def run(action):
    with contextlib.redirect_stdout(io.StringIO()) as out, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            action()
        except TrapError as error:
            print("|", error.kernel, error.message, end="")
    return out.getvalue(), ["printf_buffer_size" in str(warning.message) for warning in caught]

module = kernelpass.parse(sys.stdin.read())
# A record of `many` has 12 bytes, so it fills the first buffer exactly.
for size, staging in (120, False), (128, True):
    device = VulkanDevice(printf_buffer_size=size, force_staging=staging)
    program = Program(device, module)
    address = device.array([0, 1], "i8")

    def in_order():
        program.first.enqueue(1, None, 1)
        program.second.enqueue(1, None, address)
        program.reads.enqueue(1, None, address)
        program.first.enqueue(1, None, 2)
        device.finish()

    assert run(in_order) == ("first 1\\nsecond name\\nfirst 2\\n", [])
    assert address.get()[0] == ord("n") + ord("a")
    for count in 10, 11, 5000, 3:
        results = np.ones(count, "i4")
        text, caught = run(lambda: program.many(count, None, results))
        assert caught == [True] * (count > 10)
        assert sorted(map(int, text.split())) == np.flatnonzero(results == 0).tolist()
        assert (results == -1).sum() == max(count - 10, 0)
    out = np.zeros(2, "i4")
    trapped = "." * (size // 8) + "| fails fails: a work-item reached a trap"
    assert run(lambda: program.fails(1, None, out)) == (trapped, [True])
    assert out[0] == 5
    assert run(lambda: program.first(1, None, 3)) == ("first 3\\n", [])

def launch_some(first):
    for n in range(first, first + 50):
        program.first(1, None, n)

program = Program(VulkanDevice(force_staging=True), module)
with ThreadPoolExecutor(4) as pool:
    text, caught = run(lambda: list(pool.map(launch_some, range(0, 200, 50))))
assert sorted(map(int, text.split()[1::2])) == list(range(200))
print("done")
"""


def test_the_host_keeps_the_order_and_reports_a_full_buffer_and_a_trap(tmp_path):
    command, environment = devices.python_with_driver("lavapipe", tmp_path)
    text = clang(22, HOST_KERNELS, "-O0")
    done = subprocess.run(
        [*command, "-c", HOST_SCRIPT], input=text, env=environment, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("done\n", "")


DUMP_SCRIPT = """
import sys
import numpy as np
import kernelpass
from kernelpass.host import Program, VulkanDevice
from kernelpass.host.vulkan.printf_buffer import PrintfBuffer

PrintfBuffer.flush = lambda self: self._memory.get().tofile("buffer")
program = Program(VulkanDevice(printf_buffer_size=2048), kernelpass.parse(sys.stdin.read()))
program.k(1, None, np.ones(1, "i4"), np.frombuffer(b"abc\\0", "i1").copy(), 1.25, -0.375)
"""
HEADER_USER = """
#include "k.h"
static struct { struct kernelpass_printf_header header; uint32_t words[512]; } buffer;
int main(void) {
  const struct kernelpass_printf *tables = k_shader()->printf_tables();
  if (fread(&buffer, sizeof buffer, 1, stdin) != 1) return 1;
  kernelpass_print_records(stdout, tables, &buffer.header);
  for (size_t i = 0; i < tables->strings_size; i++) printf("%02x", tables->strings[i]);
  return 0;
}
"""


def test_the_header_prints_a_buffer(tmp_path):
    text = clang(22, CONVERSIONS, "-O2")
    command, environment = devices.python_with_driver("lavapipe", tmp_path)
    script = [*command, "-c", DUMP_SCRIPT]
    subprocess.run(script, input=text, env=environment, cwd=tmp_path, text=True, check=True)
    module = kernelpass.parse(text)
    kernelpass.run(module, "physical-pointer-args,physical-globals")
    settings = emit.Settings(target_env="vulkan1.3")
    (tmp_path / "k.h").write_bytes(emit.render(module, "c-header", settings))
    strings = json.loads(emit.render(module, "abi-json", settings))["vulkan"]["printf"]["strings"]
    warnings = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wformat=2", "-Werror"]
    for language, standard in ("c", "c11"), ("c++", "c++11"):
        flags = ["-x", language, f"-std={standard}", "-O2", *warnings, "-I."]
        run_tool("cc", *flags, "-", input=HEADER_USER, cwd=tmp_path)
        output = run_tool(tmp_path / "a.out", input=(tmp_path / "buffer").read_bytes())
        assert output.decode(errors="replace") == CONVERTED + strings

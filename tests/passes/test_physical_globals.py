"""`physical-globals`: results on PoCL 7 with and without it, its record, and its refusals."""

import ctypes
import json
import sys

import pytest

import kernelpass
from kernelpass import KernelpassError, emit
from tests import pocl7
from tests.jit import Jit
from tests.support import DATA, assemble, clang, data, package, parse, rewrite, run_tool

MAIN, BLOCK = "physical-pointer-args", "physical-globals"
GATHERED = [302, 199, 485, 101, 18, 16, 11, 1]
HOST = """
import sys, numpy as np, pyopencl as cl
from kernelpass.host import Program
context = cl.create_some_context(interactive=False)
program = Program(cl.CommandQueue(context), "k.spv", "k.json")
out = np.zeros(8, "i4")
"""


def compiled(version, source, *flags):
    return clang(version, source, "-cl-std=CL2.0", "-cl-kernel-arg-info", *flags)


def write_all(text, directory):
    package("pyopencl")
    for name in ("k.spv", "k.json", "k.h"):
        kernelpass.write(parse(text), directory / name)
    pocl7.validate((directory / "k.spv").read_bytes())


def abi(text):
    return json.loads(emit.render(parse(text), "abi-json"))


def run_host(text, directory, code):
    write_all(text, directory)
    return pocl7.run(sys.executable, "-c", HOST + code, cwd=directory)


@pytest.mark.parametrize("pipeline", [MAIN, f"{MAIN},{BLOCK}", f"{BLOCK},{MAIN},default<O2>"])
@pytest.mark.parametrize("version", [15, 23])
@pytest.mark.parametrize("flags", [["-O0"], ["-O2", "-g"]], ids=["O0", "O2g"])
def test_the_results_stay(pipeline, version, flags, tmp_path):
    text = rewrite(compiled(version, data("globals.cl"), *flags), pipeline)
    assemble(version, text)
    code = "program.bump(1, None, 10); program.gather(1, None, out, 1); print(*out)"
    assert list(map(int, run_host(text, tmp_path, code).split())) == GATHERED
    options = [
        "-std=c11",
        "-Wall",
        "-Wextra",
        "-Wpedantic",
        "-Wconversion",
        "-Werror",
        f"-I{tmp_path}",
    ]
    run_tool(
        "cc",
        *options,
        *["-DBLOCK"] * (BLOCK in pipeline),
        DATA / "globals_host.c",
        "-o",
        tmp_path / "host",
        "-lOpenCL",
    )
    assert list(map(int, pocl7.run("./host", cwd=tmp_path).split())) == GATHERED
    if BLOCK in pipeline:
        assert parse(text).global_variables == []
        assert rewrite(text, f"{BLOCK},{MAIN}") == text
        run_tool(
            "c++",
            "-std=c++11",
            *options[1:],
            "-Wold-style-cast",
            "-fsyntax-only",
            "-xc++",
            "-",
            input='#include "k.h"\n#include "k.h"',
        )


def test_globals_that_point_to_globals_and_are_read_by_the_host(tmp_path):
    source = """typedef struct node { global struct node *next; int n; } node;
    extern global node ring[2]; global node ring[2] = {{ring + 1, 3}, {ring, 4}};
    global int total; int *global somewhere = &total;
    kernel void k(int steps) { for (global node *at = ring; steps--; at = at->next) *somewhere += at->n; }"""
    code = """program.k(1, None, 3); program.k(1, None, 2)
cl.enqueue_copy(cl.CommandQueue(context), out[:1], program.variables["total"]); print(out[0])"""
    assert run_host(rewrite(compiled(22, source), BLOCK), tmp_path, code) == "17\n"


@pytest.mark.parametrize(("version", "level"), [(15, "-O0"), (15, "-O2"), (23, "-O0"), (23, "-O2")])
def test_the_strings_of_printf_stay(version, level, tmp_path):
    source = """constant char greeting[] = "hello"; constant char *constant words[] = {greeting, "world"};
    constant int numbers[] = {4, 5};
    kernel void k(int n) {
      printf("%s %d %c %d\\n", greeting, numbers[n], words[n][0], words[n - 1] == greeting);
      printf("%s\\n", "literal");
    }"""
    text = rewrite(compiled(version, source, level), BLOCK)
    assert run_host(text, tmp_path, "program.k(1, None, 1)") == "hello 5 w 1\nliteral\n"
    assert len(parse(text).global_variables) == 4


@pytest.mark.parametrize("pipeline", [MAIN, f"{MAIN},{BLOCK}"])
@pytest.mark.parametrize("version", [15, 23])
def test_initializers_run_first(version, pipeline, tmp_path):
    source = """struct tally { int n; tally(int first) { for (n = 0; first; first--) n += first; } };
    global tally late(4); global volatile int seed = 3; global tally later(seed + late.n);
    kernel void k(global int *out) { *out = later.n++; }"""
    text = rewrite(clang(version, source, "-target", "spir64", language="clcpp"), pipeline)
    code = "for _ in 1, 2: program.k(1, None, out); print(out[0])"
    assert run_host(text, tmp_path, code) == "91\n92\n"


def test_a_later_run_adds_to_the_block(tmp_path):
    first = (
        "global int a = 3; int more(void); kernel void k(global int *out) { *out = a + more(); }"
    )
    module = parse(rewrite(compiled(15, first), BLOCK))
    before = abi(str(module))["globals"]
    kernelpass.link(
        module, parse(compiled(22, "global short b = 40; int more(void) { return b; }"))
    )
    text = rewrite(str(module), BLOCK)
    assert abi(text)["globals"]["variables"][:1] == before["variables"]
    assert run_host(text, tmp_path, "program.k(1, None, out); print(out[0])") == "43\n"
    with pytest.raises(KernelpassError, match="each have a block"):
        kernelpass.link(
            module, parse(rewrite(compiled(15, "global int c; kernel void j() { c++; }"), BLOCK))
        )


def test_the_json():
    described = abi(rewrite(compiled(22, data("globals.cl"), "-O2"), f"{BLOCK},{MAIN},extract"))
    facts = {
        each["name"]: (each["globals_argument"], each["follows_pointers"])
        for each in described["kernels"]
    }
    assert facts == {"bump": (1, False), "gather": (2, True), "plain": (None, False)}
    block = described["globals"]
    variables = {each["name"]: each for each in block["variables"]}
    rows, high = variables["rows"]["offset"], variables["high"]["offset"]
    assert bytes.fromhex(block["data"])[rows + 8 : rows + 16] == (high + 4).to_bytes(8, "little")
    assert [
        each["offset"] - rows for each in block["relocations"] if 0 <= each["offset"] - rows < 24
    ] == [0, 8]
    assert (
        block["alignment"],
        variables["counter"]["space"],
        variables["counter"]["constant"],
    ) == (128, "global", False)
    assert len(block["data"]) <= 2 * variables["wide"]["offset"]


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("version", [15, 22])
def test_which_kernels_follow_pointers(version, level):
    source = """typedef struct { global int *p; } holder;
    __attribute__((noinline)) void put(global int *p) { *p = 1; }
    __attribute__((noinline)) void deep(global holder *h) { *h->p = 1; }
    kernel void no(global int *a, global int *b, local int *l) { put(*l ? a : b + 1); }
    kernel void in_helper(global holder *h) { deep(h); }
    kernel void by_value(holder h) { *h.p = 1; }
    kernel void by_number(global ulong *n) { *(global int *)*n = 1; }"""
    if version == 15:  # which refuses a pointer in a struct argument
        source = source.replace("kernel void by_value", "void by_value")
    before = compiled(version, source, level)
    for text in (before, rewrite(before)):
        assert [each["name"] for each in abi(text)["kernels"] if not each["follows_pointers"]] == [
            "no"
        ]


LAYOUT = 'target triple = "spir64"\n'


def test_the_bytes_are_what_llvm_lays_out():
    text = (
        LAYOUT
        + """%t = type { i1, <3 x half>, <{ i8, i64 }>, <5 x i1>, i24, [2 x double], bfloat, [3 x i8] }
    @v = addrspace(1) global %t { i1 true, <3 x half> <half 1.0, half -0.0, half 2.5>, <{ i8, i64 }> <{ i8 -1, i64 -2 }>,
      <5 x i1> <i1 1, i1 0, i1 0, i1 1, i1 1>, i24 -3, [2 x double] [double 0.1, double 0x7FF8000000000001], bfloat 3.0, [3 x i8] c"a\\00\\FF" }
    @anchor = addrspace(1) global i8 0
    define spir_kernel void @k() { ret void }"""
    )
    block = abi(rewrite(text, BLOCK))["globals"]
    size = block["variables"][0]["size"]
    assert bytes.fromhex(block["data"]).ljust(size, b"\0") == bytes(
        Jit(text).variable("v", ctypes.c_char * size)
    )


def test_constants_that_hold_a_variable_become_instructions():
    text = (
        LAYOUT
        + """@a = addrspace(1) global i32 1
    @b = addrspace(1) global [2 x i32] [i32 20, i32 300]
    @alias = alias i32, getelementptr (i32, ptr addrspace(1) @b, i64 1)
    @llvm.used = appending global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @a to ptr)]
    define spir_kernel i32 @k(i1 %c) memory(none) {
    start: br i1 %c, label %end, label %end
    end:
      %pair = phi [2 x ptr addrspace(1)] [[ptr addrspace(1) @a, ptr addrspace(1) @alias], %start], [[ptr addrspace(1) @a, ptr addrspace(1) @alias], %start]
      %p = extractvalue [2 x ptr addrspace(1)] %pair, 1
      %n = load i32, ptr addrspace(1) %p
      ret i32 %n
    }""".replace("spir_kernel i32 @k(i1 %c)", "i32 @f(i1 %c)")
        + """
    define spir_kernel void @k(ptr %out) {
      %n = call i32 @f(i1 true)
      store i32 %n, ptr %out
      ret void
    }"""
    )
    output = rewrite(text, BLOCK)
    block, result = (
        ctypes.create_string_buffer(bytes.fromhex(abi(output)["globals"]["data"]), 64),
        ctypes.c_int(),
    )
    Jit(output, optimize=True).function("k", None, ctypes.c_void_p, ctypes.c_void_p)(
        ctypes.byref(result), block
    )
    assert result.value == 300


def test_a_samplers_variable_stays():
    text = (
        LAYOUT
        + """@s = addrspace(2) constant i32 18
    declare ptr addrspace(2) @__translate_sampler_initializer(i32)
    define spir_kernel void @k() {
      %n = load i32, ptr addrspace(2) @s
      %s = call ptr addrspace(2) @__translate_sampler_initializer(i32 %n)
      ret void
    }"""
    )
    assert rewrite(text, BLOCK) == text


USER = "@v = addrspace(1) global i32 0\ndefine void @f() {\n  store i32 1, ptr addrspace(1) @v\n  ret void\n}\n"
KERNEL = "\ndefine spir_kernel void @k() {\n  ret void\n}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            USER.replace("addrspace(1) global i32 0", "external addrspace(1) global i32") + KERNEL,
            "@v is only declared",
        ),
        (USER, "no kernel to pass the address of @v"),
        (USER + "@p = global ptr @f" + KERNEL, "@f needs the address of @v.*@p holds"),
        (
            USER + "define spir_kernel void @k(ptr %p) {\n  store ptr @f, ptr %p\n  ret void\n}",
            "@f needs the address of @v",
        ),
        (
            USER
            + "@llvm.global_ctors = appending global [1 x {i32, ptr, ptr}] [{i32, ptr, ptr} {i32 1, ptr @f, ptr null}]"
            + KERNEL,
            "@f needs",
        ),
        (USER + "@p = global ptr addrspace(1) @v" + KERNEL, "@p holds the address of @v"),
        (
            USER + "@p = addrspace(1) global ptr @f" + KERNEL,
            "initializer of @p: the address of @f is taken",
        ),
        (USER + KERNEL + "\n!kernelpass.globals = !{!0}\n!0 = !{i64 1}", "is malformed"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(KernelpassError, match=message):
        rewrite(LAYOUT + text, BLOCK)


COUNTED = """struct tally { int n; tally(int first) { n += first; } };
global tally seen(4); kernel void k(global int *out) { *out = seen.n; }"""


def test_initializers_are_the_hosts_alone_through_llvm_spirv(tmp_path):
    before = clang(15, COUNTED, "-target", "spir64", "-O0", language="clcpp")

    def printed(pipeline):
        text = rewrite(before, f"{pipeline},legalize-for-spirv")
        write_all(text, tmp_path)
        run_tool("llvm-spirv-15", "-o", tmp_path / "k.spv", input=assemble(15, text))
        return pocl7.run(
            sys.executable, "-c", HOST + "program.k(1, None, out); print(out[0])", cwd=tmp_path
        )

    assert printed(f"{BLOCK},{MAIN},extract<k>,internalize<preserve-gv=k>,globaldce") == "4\n"
    with pytest.raises(AssertionError, match="only some drivers run"):
        printed(MAIN)


def test_a_variable_of_the_block_is_not_linked_in_again():
    source = "inline int next() { static global int n; return ++n; } kernel void %s(global int *p) { *p = next(); }"
    first, second = (
        clang(22, source % name, "-target", "spir64", "-O0", language="clcpp") for name in "ab"
    )
    with pytest.raises(KernelpassError, match="in the block of globals already"):
        kernelpass.link(parse(rewrite(first, BLOCK)), parse(second))


def test_wide_alignments_and_long_zeros(tmp_path):
    source = """global int heap[1 << 20] = {1}; global int top __attribute__((aligned(4096))) = 2;
    kernel void k(global int *out) { *out = heap[0] + top + (size_t)&top % 4096; }"""
    text = rewrite(compiled(22, source, "-O0"), BLOCK)
    assert len(text) < 1 << 14
    assert run_host(text, tmp_path, "program.k(1, None, out); print(out[0])") == "3\n"


def test_the_printf_of_cpp_keeps_its_strings_too(tmp_path):
    source = 'constant int n[] = {4, 5}; kernel void k(int i) { printf("%d %s\\n", n[i], "text"); }'
    text = rewrite(clang(19, source, "-target", "spir64", language="clcpp"), BLOCK)
    assert run_host(text, tmp_path, "program.k(1, None, 1)") == "5 text\n"


def test_static_variables_of_two_files_stay_apart():
    source = "static global int n; kernel void %s(global int *p) { *p = n++; }"
    module = parse(rewrite(compiled(22, source % "a"), BLOCK))
    kernelpass.link(module, parse(compiled(22, source.removeprefix("static") % "b")))
    variables = abi(rewrite(str(module), BLOCK))["globals"]["variables"]
    assert [(each["name"], each["offset"]) for each in variables] == [("n", 0), ("n.4", 4)]

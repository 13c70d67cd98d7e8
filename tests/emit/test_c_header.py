import random
import re
import subprocess
from pathlib import Path

import pytest

import kernelpass
from kernelpass import emit
from kernelpass.ir.syntax.lexer import quote
from tests.support import clang, cli, halide_module, package, rewrite, run_tool, tool

STRICT = ("-Wall", "-Wextra", "-Wpedantic", "-Werror")
COMPILERS = (
    "cc -x c -std=c11",
    "c++ -x c++ -std=gnu++20",
    "clang-22 -x c -std=gnu23",
    "clang-22 -x c++ -std=c++11",
)
OTHER_HOSTS = ("i386-linux-gnu", "armv7-linux-gnueabihf", "x86_64-windows-msvc")
STRUCTS = """
typedef struct { char c; float3 v; } inner;
typedef struct __attribute__((packed)) { char c; long l; inner in; } tight;
typedef union { short s; char text[7]; } either;
typedef struct __attribute__((aligned(64))) {
  char c; inner pair[2]; tight t; either u; global int *p; char3 small[2][3]; half h; double d;
} outer;
"""
LEAF_TYPES = [
    *("i1", "i8", "i16", "i24", "i32", "i64", "i128", "half", "bfloat", "float", "double", "fp128"),
    *("ptr addrspace(1)", "{}", "<3 x i8>", "<3 x half>", "<3 x double>", "<16 x i64>", "<5 x i1>"),
    *("<2 x ptr>", "<3 x i24>"),
]
ODD_NAMES = [
    *("class", "int", "errno", "linux", "NULL", "INT8_MAX", "uint8_t", "a.b", "a_b", "a-b", "a b"),
    *("*/", "/*", "x??/", "a\\", "line\nbreak", "é", "\udcff", "1st", "_Bool", "__FILE__", "_"),
    *("padding1", "arg_int", "offsetof", "stdin", "N", "a_b_2", "args", "num_args", "k", "k_arg"),
    *('"', "KERNELPASS_NAME_k", "k_args", "\u202e", "arg_k", "0", "k_arg_k", "bool", "main"),
]


def header(text):
    return emit.render(kernelpass.parse(text), "c-header").decode()


def compiles(source):
    for compiler in COMPILERS:
        run_tool(*compiler.split(), *STRICT, "-fsyntax-only", "-", input=source)


def compiles_elsewhere(source):
    for target in OTHER_HOSTS:
        flags = ("-x", "c", "-target", target, "-ffreestanding", *STRICT, "-fsyntax-only")
        run_tool("clang-22", *flags, "-", input=source)


def build_and_run(directory, compiler, source, *others):
    program = directory / "program"
    run_tool(*compiler.split(), *STRICT, "-", "-x", "none", *others, "-o", program, input=source)
    return subprocess.check_output([program], text=True)


@pytest.mark.parametrize("target", ["spir64", "spir"])
def test_offsets_are_those_that_the_device_compiler_has(target):
    paths = {
        "pair[1].v": "f1[1].f1",
        "t.l": "f2.f1",
        "t.in.v": "f2.f2.f1",
        "u.text[6]": "f3.bytes[6]",
        "p": "f4",
        "small[1][2]": "f5[1][2]",
        "h": "f6",
        "d": "f7",
    }
    probes = ", ".join(f"__builtin_offsetof(outer, {path})" for path in paths)
    source = f"""#pragma OPENCL EXTENSION cl_khr_fp16 : enable
    {STRUCTS} constant int facts[] = {{{probes}, sizeof(outer), sizeof(tight), sizeof(global int *)}};
    kernel void k(char c, outer o, global int *p, local int *l, uint3 v, tight t) {{}}"""
    text = clang(22, source, "-cl-std=CL2.0", "-cl-kernel-arg-info", "-target", target)
    facts = re.findall(r"i32 (\d+)", re.search(r"@facts = .*", text)[0])
    ours = [f"offsetof(k_o_type, {path})" for path in paths.values()]
    ours += ["sizeof(k_o_type)", "sizeof(k_t_type)", "sizeof(((k_o_type *)0)->f4)"]
    checks = [f"{left} == {right}" for left, right in zip(ours, facts, strict=True)]
    checks += ["offsetof(struct k_args, o) == 64", "sizeof(((struct k_args *)0)->v) == 16"]
    checks += ["k_arg_l == 3", "k_arg_t == 5", "k_num_args == 6"]
    source = header(rewrite(text)) + "".join(f"KERNELPASS_ASSERT({each});\n" for each in checks)
    assert "uint32_t v[4];" in source
    compiles(source)
    compiles_elsewhere(source)


def random_type(pick, depth):
    shape = pick.randrange(6) if depth else 0
    if shape < 2:
        return pick.choice(LEAF_TYPES)
    if shape == 2:
        return f"[{pick.randrange(4)} x {random_type(pick, depth - 1)}]"
    fields = ", ".join(random_type(pick, depth - 1) for _ in range(pick.randint(1, 4)))
    return f"<{{ {fields} }}>" if shape == 3 else f"{{ {fields} }}"


@pytest.mark.parametrize(
    "target",
    ['triple = "spir"', 'triple = "spir64"', 'datalayout = "e-p:32:32-f64:32:64-v128:32-a:32"'],
)
def test_the_assertions_hold_for_any_types(target):
    pick, lines = random.Random(7), [f"target {target}"]
    for index in range(120):
        lines.append(f"%union.u{index} = type {{ {random_type(pick, 2)}, {random_type(pick, 0)} }}")
        lines.append(
            f"define spir_kernel void @k{index}({random_type(pick, 3)}, {random_type(pick, 0)},"
            f" ptr byval({random_type(pick, 3)}) align {1 << pick.randrange(8)},"
            f" ptr byval(%union.u{index})) {{ ret void }}"
        )
    source = header("\n".join(lines))
    assert source.count("KERNELPASS_ASSERT(offsetof") > 1000
    compiles(source)
    compiles_elsewhere(source)


def test_any_names(tmp_path):
    lines = ['target triple = "spir64"']
    for index, name in enumerate(ODD_NAMES):
        parameters = ", ".join(
            f"i{8 << at % 4} %{quote(each)}" for at, each in enumerate(ODD_NAMES)
        )
        types = ", ".join(f"!{quote(each)}" for each in [*ODD_NAMES, name])
        lines += [
            f"%{quote(name)} = type {{ i8, [{index + 1} x i32] }}",
            f"define spir_kernel void @{quote(name)}({parameters}, ptr byval(%{quote(name)}))"
            f" !kernel_arg_type !{index} {{ ret void }}\n!{index} = !{{{types}}}",
        ]
    text = header("\n".join(lines))
    includes = "".join(f"#include <{each}.h>\n" for each in ("errno", "stdio", "stdlib", "math"))
    compiles(f"{includes}#define N 1\n{text}")
    macros = re.findall(r"#define (KERNELPASS_NAME_\w+)", text)
    prints = "".join(
        f'for (c = {each}; *c; c++) printf("%02x", *c & 255); puts("");' for each in macros
    )
    main = f'int main(void) {{ const char *c; {prints} printf("%d\\n", k_arg_a_b); }}\n'
    *names, index = build_and_run(tmp_path, COMPILERS[0], includes + text + main).split()
    assert [bytes.fromhex(each).decode(errors="surrogateescape") for each in names] == ODD_NAMES
    assert int(index) == ODD_NAMES.index("a_b")


def test_several_headers_in_one_file():
    def module(kernel, field):
        return header(
            f'target triple = "spir64"\n%struct.S = type {{ {field} }}\n'
            f'define spir_kernel void @"{kernel}"(ptr byval(%struct.S) %s) {{ ret void }}'
        )

    parts = [module("a", "i32"), module("b", "double"), module("c", "i32"), module("a", "i32")]
    parts += [module("x.y", "i8"), module("x-y", "i16"), module("x_y", "i64")]
    shared = "void copy(struct a_args *to, const struct c_args *from) { to->s = from->s; }\n"
    compiles("".join(parts) + shared + "KERNELPASS_ASSERT(sizeof(b_s_type) == 8);\n")
    clash = (module("a", "i32") + module("a", "double")).encode()
    done = subprocess.run(
        [tool("cc"), "-fsyntax-only", "-xc", "-"], input=clash, capture_output=True
    )
    assert b"redeclaration" in done.stderr or b"redefinition" in done.stderr


def test_kernels_with_nothing_by_value():
    text = """target triple = "spir64"
    define spir_kernel void @none() !reqd_work_group_size !0 { ret void }
    define spir_kernel void @local(ptr addrspace(3) %l, {} %empty) { ret void }
    !0 = !{i32 8, i32 2, i32 1}"""
    checks = (
        "KERNELPASS_ASSERT(none_num_args == 0 && none_work_group_y == 2 && local_arg_empty == 1);\n"
    )
    compiles(header(text) + checks)


HALIDE_HOST = """
#include <stdio.h>
#include <string.h>
int main(void) {
  uint16_t in[2] = {10, 20};
  float out[2];
  halide_dimension_t shape[2] = {{0, 2, 1, 0}, {0, 1, 2, 0}};
  halide_buffer_t a, b;
  buffer_t old_a, old_b;
  memset(&a, 0, sizeof a);
  a.dim = shape;
  a.dimensions = PREFIX_src_dimensions;
  a.type.lanes = PREFIX_src_type_lanes;
  b = a;
  a.host = (uint8_t *)in, a.type.code = PREFIX_src_type_code, a.type.bits = PREFIX_src_type_bits;
  b.host = (uint8_t *)out, b.type.code = OUTPUT_type_code, b.type.bits = OUTPUT_type_bits;
  if (NEW(&a, -3, 0.5f, true, &b)) return 1;
  printf("%g %g ", out[0], out[1]);
  memset(&old_a, 0, sizeof old_a);
  old_a.extent[0] = old_a.stride[1] = 2, old_a.extent[1] = old_a.stride[0] = 1;
  old_b = old_a;
  old_a.host = a.host, old_a.elem_size = PREFIX_src_elem_size;
  old_b.host = b.host, old_b.elem_size = OUTPUT_elem_size;
  if (OLD(&old_a, -1, 2, true, &old_b)) return 2;
  printf("%g %g", out[0], out[1]);
}
"""


@pytest.mark.parametrize(
    ("name", "in_c", "in_cpp"),
    [
        ("scale", "scale", None),
        ("ns::scale", "ns_scale", "ns::scale"),
        ("new", "pipeline_new", None),
    ],
)
def test_halide_pipelines_and_wrappers_run(tmp_path, name, in_c, in_cpp):
    hl = package("halide")
    features = [hl.TargetFeature.CPlusPlusMangling] * bool(in_cpp)
    text = halide_module(tmp_path, name, *features)
    outputs = ("-o", tmp_path / "p.ll", f"--emit=c-header={tmp_path}/p.h")
    assert cli("-passes=add-legacy-wrapper", *outputs, input=text).returncode == 0
    run_tool("clang-22", "-w", "-c", "-fPIC", tmp_path / "p.ll", "-o", tmp_path / "p.o")
    declared = (tmp_path / "p.h").read_text()
    output = re.search(r"(\w+_out\w*)_dimensions = 2", declared)[1]
    host = HALIDE_HOST.replace("PREFIX", in_c).replace("OUTPUT", output)
    plain = (in_c, f"{in_c}_old_buffer_t" if name != "new" else "new_old_buffer_t")
    for compiler, (new, old) in zip(
        COMPILERS, (plain, (in_cpp,) * 2 if in_cpp else plain), strict=False
    ):
        source = declared * 2 + host.replace("NEW", new).replace("OLD", old)
        assert build_and_run(tmp_path, compiler, source, tmp_path / "p.o") == "2 7 19 39"
    compiles_elsewhere(declared)


def test_with_halides_own_runtime_header(tmp_path):
    hl = package("halide")
    features = (hl.TargetFeature.NoRuntime, hl.TargetFeature.UserContext)
    text = header(halide_module(tmp_path, "scale", *features))
    assert (
        "int scale(const void *user_context, struct halide_buffer_t *src, int8_t arg_class," in text
    )
    include = Path(hl.__file__).parent / "include"
    runtime, flags = "#include <HalideRuntime.h>\n", ("-isystem", include, *STRICT, "-fsyntax-only")
    for source in (runtime + text, text + runtime):
        run_tool("c++", "-xc++", "-std=c++17", *flags, "-", input=source)
        run_tool("cc", "-xc", "-std=c11", *flags, "-", input=source)
    run_tool("c++", "-xc++", "-std=c++11", *flags, "-", input=text)  # too old for Halide's header

"""What debug info adds to the ABI JSON and the C header, and the header's embedded SPIR-V."""

import json
import re

import pytest

import kernelpass
from kernelpass import emit
from tests.emit.test_c_header import COMPILERS, build_and_run, compiles, compiles_elsewhere, header
from tests.support import SAMPLES, clang, cli, rewrite

OPENCL = """
typedef struct { uchar c; float3 v; } Inner;
typedef struct __attribute__((packed)) { char c; long l; Inner in; } Tight;
typedef union { short s; char text[7]; } Either;
typedef struct { double weight; } Leaf;
typedef struct Node {
  global struct Node *next; global Leaf *leaves[2]; global struct Unknown *unknown;
  Inner pair[2]; Tight t; Either u; int grid[2][3]; enum { A } choice; atomic_int count;
  union { int i; float f; }; struct { char class, N; }; int rest[];
} Node;
kernel void k(char c, global const Node *restrict list, Inner value, read_only image2d_t image,
              global void *any) {}
"""
PATHS = [
    "next",
    "leaves[1]",
    "pair[1].v",
    "t.l",
    "t.in.v",
    "u.text[6]",
    "grid[1][2]",
    "choice",
    "count",
]
CPP = """
#pragma OPENCL EXTENSION __cl_clang_bitfields : enable
#pragma OPENCL EXTENSION __cl_clang_non_portable_kernel_param_types : enable
struct Empty {};
struct Base { long a; char b; Base(); };
template <class T> struct Derived : Empty, Base {
  T c; unsigned low : 3, high : 7; static constexpr int shared = 1; int last; void method();
};
kernel void k(global Derived<char> *p) { p->last = 0; }
"""


def abi(text):
    return json.loads(emit.render(kernelpass.parse(text), "abi-json"))


def assertions(*conditions):
    return "".join(f"KERNELPASS_ASSERT({condition});\n" for condition in conditions)


@pytest.mark.parametrize(
    ("version", "target", "level"), [(14, "spir", "-O0"), (23, "spir64", "-O2")]
)
def test_named_fields_lie_where_the_device_has_them(version, target, level):
    paths = {path: path for path in PATHS} | {"f": "unnamed.f", "N": "field_N"}
    probes = ", ".join(f"__builtin_offsetof(Node, {path})" for path in paths)
    source = f"{OPENCL} constant int facts[] = {{{probes}, sizeof(Node), sizeof(Leaf)}};"
    flags = ("-cl-std=CL2.0", "-cl-kernel-arg-info", "-g", level, "-target", target)
    text = rewrite(clang(version, source, *flags))
    facts = re.findall(r"i32 (\d+)", re.search(r"@facts = .*", text)[0])
    ours = [f"offsetof(k_list_source_type, {path})" for path in paths.values()]
    ours += ["sizeof(k_type_Node)", "sizeof(k_type_Leaf)"]
    checks = [f"{left} == {right}" for left, right in zip(ours, facts, strict=True)]
    checks.append("offsetof(struct k_source_args, value.v) == offsetof(struct k_args, value.f1)")
    checks.append("sizeof(struct k_source_args) == sizeof(struct k_args)")
    with_names, without_names = header(text), header(rewrite(text, "strip-debug"))
    assert with_names.startswith(without_names)
    compiles(without_names + with_names + assertions(*checks))
    compiles_elsewhere(with_names)


def test_the_json():
    text = rewrite(clang(22, OPENCL, "-cl-std=CL2.0", "-g"), "physical-pointer-args<no-inline>")
    document, plain = abi(text), abi(rewrite(text, "strip-debug"))
    arguments = document["kernels"][0]["arguments"]
    c, list_, value, image, any_ = (argument["source_layout"] for argument in arguments)
    assert c == {"kind": "integer", "size": 1, "type": "i8", "signed": True}
    assert (image, any_) == (None, {"kind": "pointer", "size": 8, "pointee": None})
    node = document["source_structs"][list_["pointee"]["struct"]]
    fields = {field["name"]: field["layout"] for field in node["fields"]}
    assert (node["name"], fields["next"], fields["pair"]["element"]) == ("Node", list_, value)
    assert (fields["unknown"]["pointee"], fields["rest"]["count"]) == (None, 0)
    either = document["source_structs"][fields["u"]["struct"]]
    assert [field["name"] for field in either["fields"]] == ["s", "text"]
    for argument in arguments:
        argument["source_layout"] = None
    assert document | {"source_structs": []} == plain


def test_classes():
    text = rewrite(clang(22, CPP, "-cl-std=clc++", "-g", "-fstandalone-debug"))
    fields = abi(text)["source_structs"][0]["fields"]
    keys = ("name", "offset", "bit_offset", "bit_size")
    assert [tuple(field[key] for key in keys) for field in fields][2:] == [
        ("c", 9, None, None),
        ("low", 10, 0, 3),
        ("high", 10, 3, 7),
        ("last", 12, None, None),
    ]
    offsets = {"b": 8, "c": 9, "last": 12}
    checks = [f"offsetof(k_type_Derived_char, {name}) == {at}" for name, at in offsets.items()]
    compiles(header(text) + assertions(*checks))


def test_reordered_arguments_get_no_layouts():
    source = "struct A { int a; }; struct B { int b; };"
    source += "kernel void k(global struct A *a, global struct B *b) {}"
    module = kernelpass.parse(clang(22, source, "-g"))
    kernelpass.change_arguments(module.get("k"), module.get("k").arguments[::-1])
    assert abi(str(module))["source_structs"] == []


@pytest.mark.parametrize("target", ["opencl", "vulkan1.3"])
def test_the_embedded_spirv_is_that_of_the_file(tmp_path, target):
    outputs = ["-o", "k.h", "--emit=spirv=k.spv", f"--target-env={target}"]
    assert cli(SAMPLES / "affine.ll", "--embed-spirv", *outputs, cwd=tmp_path).returncode == 0
    text = f'#include "{tmp_path}/k.h"\n'
    main = """#include <stdio.h>
    int main(void) {
      const struct kernelpass_spirv *spirv = affine_twice_spirv();
      for (size_t i = 0; i < spirv->size; i++) printf("%02x", ((const uint8_t *)spirv->words)[i]);
    }\n"""
    compiles(text * 2)
    printed = build_and_run(tmp_path, COMPILERS[0], text + main)
    assert bytes.fromhex(printed) == (tmp_path / "k.spv").read_bytes()

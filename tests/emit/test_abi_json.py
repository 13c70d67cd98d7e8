import json

import pytest

import kernelpass
from kernelpass import KernelpassError, emit
from tests.support import VERSIONS, clang, cli, parse, rewrite

SOURCE = """
typedef float real;
typedef struct __attribute__((aligned(64))) { char c; float3 v; int i; } wide;
__attribute__((reqd_work_group_size(8, 4, 1), work_group_size_hint(2, 2, 2), vec_type_hint(uint4),
               intel_reqd_sub_group_size(16)))
kernel void k(global const volatile real *restrict in, constant int *table, uchar small, float3 v,
              wide w, local int *scratch, write_only image2d_t image, sampler_t sampler,
              read_only pipe int items, uint n) {}
"""


def abi(text):
    return json.loads(emit.render(parse(text), "abi-json"))


def columns(kernel, *keys):
    return [tuple(argument[key] for key in keys) for argument in kernel["arguments"]]


@pytest.mark.parametrize(("target", "pointer"), [("spir64", 8), ("spir", 4)])
@pytest.mark.parametrize("version", VERSIONS)
def test_every_kind(version, target, pointer):
    text = clang(version, SOURCE, "-cl-std=CL2.0", "-cl-kernel-arg-info", "-target", target)
    document = abi(rewrite(text))
    assert (document["format"], document["version"]) == ("kernelpass-abi", 1)
    assert document["target"] == {"triple": target, "pointer_size": pointer, "byte_order": "little"}
    (kernel,) = document["kernels"]
    assert kernel["work_group"] == {
        "required_size": [8, 4, 1],
        "size_hint": [2, 2, 2],
        "required_sub_group_size": 16,
        "vector_type_hint": "uint4",
        "uniform": False,
    }
    assert columns(kernel, "position", "name", "kind", "size", "alignment", "offset") == [
        (0, "in", "address", 8, 8, 0),
        (1, "table", "address", 8, 8, 8),
        (2, "small", "scalar", 1, 1, 16),
        (3, "v", "scalar", 16, 16, 32),
        (4, "w", "struct", 64, 64, 64),
        (5, "scratch", "local", pointer, pointer, None),
        (6, "image", "image", pointer, pointer, None),
        (7, "sampler", "sampler", pointer, pointer, None),
        (8, "items", "pipe", pointer, pointer, None),
        (9, "n", "scalar", 4, 4, 128),
    ]
    assert kernel["block"] == {"size": 192, "alignment": 64}
    assert columns(kernel, "space", "address_space", "type", "base_type", "qualifiers")[:2] == [
        ("global", 1, "real*", "float*", ["restrict", "const", "volatile"]),
        ("constant", 2, "int*", "int*", ["const"]),
    ]
    arguments = kernel["arguments"]
    assert [each["access"] for each in arguments[6:9]] == ["write_only", None, "read_only"]
    assert [arguments[index]["signed"] for index in (2, 3, 9)] == [False, None, False]
    lanes = {"kind": "float", "size": 4, "type": "float"}
    vector = {"kind": "vector", "size": 16, "count": 3, "element": lanes}
    assert arguments[3]["layout"] == vector
    assert document["structs"][arguments[4]["layout"]["struct"]]["fields"][1:3] == [
        {"offset": 16, "layout": vector},
        {"offset": 32, "layout": {"kind": "integer", "size": 4, "type": "i32"}},
    ]


@pytest.mark.parametrize("earlier", ["", "<keep-arg-info>", "<no-inline>", "<skip=k:1>"])
def test_a_module_that_an_earlier_run_rewrote(earlier):
    text = clang(16, SOURCE, "-cl-std=CL2.0")
    again = cli("--emit=abi-json", input=rewrite(text, f"physical-pointer-args{earlier}"))
    assert json.loads(again.stdout) == abi(rewrite(text))


def test_after_llvm_has_optimised_and_encoded_it():
    text = clang(22, SOURCE, "-cl-std=CL2.0", "-cl-kernel-arg-info")
    bitcode = cli("--emit=bc", "-passes=physical-pointer-args,default<O2>", input=text).stdout
    again = cli("--emit=abi-json", "-passes=verify", input=bitcode)
    assert json.loads(again.stdout) == abi(rewrite(text))


def test_without_metadata():
    text = """
    target triple = "spir64"
    declare spir_kernel void @elsewhere(i32)
    define spir_kernel void @"a\\22\\FF"(ptr addrspace(1) %0, i64 %n, ptr addrspace(4) %any, i1 %flag,
        ptr byval({ i8, i16 }) align 32 %s, [2 x half] %pair, <8 x i1> %mask) { ret void }
    """
    (kernel,) = abi(rewrite(text))["kernels"]
    assert kernel["name"] == 'a"\udcff'
    assert set(kernel["work_group"].values()) == {None}
    assert columns(kernel, "name", "kind", "size", "alignment", "space", "type") == [
        (None, "address", 8, 8, "global", None),
        ("n", "scalar", 8, 8, None, None),
        ("any", "pointer", 8, 8, "generic", None),
        ("flag", "scalar", 1, 1, None, "bool"),
        ("s", "struct", 4, 32, None, None),
        ("pair", "struct", 4, 2, None, None),
        ("mask", "scalar", 1, 1, None, None),
    ]
    assert kernel["arguments"][6]["layout"] == {"kind": "opaque", "size": 1}
    assert columns(abi(text)["kernels"][0], "kind", "space")[0] == ("buffer", "global")


def test_shared_structs_are_written_once():
    types = "".join(f"%s{at + 1} = type {{ %s{at}, %s{at} }}\n" for at in range(40))
    kernel = "define spir_kernel void @k(ptr byval(%s40) %s) { ret void }"
    document = abi(f'target triple = "spir64"\n%s0 = type {{ i8 }}\n{types}{kernel}')
    assert [each["size"] for each in document["structs"]] == [2**at for at in range(41)]


def test_no_kernels_is_noted():
    done = cli("--emit=abi-json", input="define void @f() { ret void }")
    assert json.loads(done.stdout)["kernels"] == []
    assert "defines no spir_kernel" in done.stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("define spir_kernel void @k(i64 %n) { ret void }", "argument 0 of @k: .*datalayout"),
        (
            'target triple = "spir"\ndefine spir_kernel void @k(i32 %n) !kernelpass.args !0 { ret void }\n'
            '!0 = !{!1}\n!1 = !{i32 0, i32 1, !"", !"", !""}',
            "is i32 and not i64",
        ),
        (
            'define spir_kernel void @k() !reqd_work_group_size !0 { ret void }\n!0 = !{!"x"}',
            "not a list of integers",
        ),
    ],
    ids=["layout", "record", "size"],
)
def test_errors(text, message):
    with pytest.raises(KernelpassError, match=message):
        emit.render(kernelpass.parse(text), "abi-json")

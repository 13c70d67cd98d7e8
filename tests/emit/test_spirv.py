import json
import re
from pathlib import Path

import pytest

import kernelpass
from kernelpass import KernelpassError, emit
from kernelpass.analysis.opencl import memory_model
from kernelpass.emit.spirv.core import enumerations, grammar
from kernelpass.emit.spirv.opencl.extended_instructions import OPENCL_STD
from kernelpass.formats import FORMATS, SPIRV_VERSIONS
from tests import pocl7
from tests.support import SAMPLES, VERSIONS, assemble, clang, cli, missing, parse, rewrite

HANDLES = """
constant sampler_t nearest = CLK_FILTER_NEAREST | CLK_ADDRESS_CLAMP;
__attribute__((noinline)) float4 fetch(read_only image2d_t from, sampler_t how) {
  return read_imagef(from, how, (int2)(0, 0));
}
kernel void k(read_only image2d_t a, write_only image2d_array_t b, sampler_t s, global float4 *out,
              read_only image3d_t unused, read_write image1d_buffer_t line, read_only pipe int in,
              write_only pipe int to, read_only image2d_depth_t depth) {
  out[0] = fetch(a, s) + fetch(a, nearest) + get_image_width(line) + get_image_width(depth);
  write_imagef(b, (int4)(0), out[1]);
  read_pipe(in, (global int *)out);
  write_pipe(to, (global int *)out);
}
"""
EMPTY = 'target triple = "{}"\ndefine spir_kernel void @k(ptr addrspace(1) %p) {{\n  store i32 1, ptr addrspace(1) %p\n  ret void\n}}\n'


def spirv(text, version=None):
    module = kernelpass.parse(rewrite(text))
    return emit.render(module, "spirv", emit.Settings(spirv_version=version))


def parameter_types(binary):
    """The definition of each parameter's type, for the kernel `k`."""
    text = pocl7.disassemble(binary)
    definitions = dict(re.findall(r"(%\w+) = (OpType.*)", text))
    header = re.search(r"%k = OpFunction .*? (%\w+)\n", text)
    return [definitions[each] for each in definitions[header[1]].split()[2:]]


@pytest.mark.parametrize(
    ("triple", "model"),
    [
        ("spir", "Physical32"),
        ("spir64-unknown-unknown", "Physical64"),
        ("spirv32-unknown-unknown", "Physical32"),
        ("spirv64", "Physical64"),
    ],
)
def test_each_target(triple, model):
    binary = spirv(EMPTY.format(triple))
    pocl7.validate(binary)
    assert f"OpMemoryModel {model} OpenCL" in pocl7.disassemble(binary)
    assert parameter_types(binary) == ["OpTypeInt 64 0"]


@pytest.mark.parametrize("version", SPIRV_VERSIONS)
def test_each_version(version):
    binary = spirv((SAMPLES / "affine.ll").read_text(), version)
    assert f"{binary[6]}.{binary[5]}" == version
    pocl7.validate(binary, "--target-env", f"spv{version}")


def test_the_flag_beats_the_triple_which_beats_the_default():
    minors = [
        cli("--emit=spirv", *flags, input=EMPTY.format(triple)).stdout[5]
        for triple, flags in (
            ("spirv64", []),
            ("spirv64v1.2-unknown-unknown", []),
            ("spirv64v1.2-unknown-unknown", ["--spirv-version=1.0"]),
        )
    ]
    assert minors == [4, 2, 0]


@pytest.mark.parametrize("flags", ["-O0 -g", "-O2 -g"])
@pytest.mark.parametrize("version", VERSIONS)
def test_handles_of_every_clang_get_their_types(version, flags):
    binary = spirv(clang(version, HANDLES, "-cl-std=CL2.0", *flags.split()))
    pocl7.validate(binary)
    assert parameter_types(binary) == [
        "OpTypeImage %void 2D 0 0 0 0 Unknown ReadOnly",
        "OpTypeImage %void 2D 0 1 0 0 Unknown WriteOnly",
        "OpTypeSampler",
        "OpTypeInt 64 0",
        "OpTypeImage %void 3D 0 0 0 0 Unknown ReadOnly",
        "OpTypeImage %void Buffer 0 0 0 0 Unknown ReadWrite",
        "OpTypePipe ReadOnly",
        "OpTypePipe WriteOnly",
        "OpTypeImage %void 2D 1 0 0 0 Unknown ReadOnly",
    ]


def test_handles_in_old_bitcode():
    bitcode = assemble(14, clang(14, HANDLES, "-cl-std=CL2.0", "-O0"))
    binary = cli("--emit=spirv", input=bitcode).stdout
    pocl7.validate(binary)
    assert parameter_types(binary)[2] == "OpTypeSampler"


WIDTH = """
target triple = "spir64"
declare spir_func i32 @_Z15get_image_width14ocl_image2d_ro(ptr addrspace(1))
define spir_func ptr addrspace(1) @same(ptr addrspace(1) %image, ptr addrspace(1) %ignored) {
  ret ptr addrspace(1) %image
}
define spir_kernel void @k(ptr addrspace(1) %a, ptr addrspace(1) %b, i32 %n, ptr addrspace(1) %out) {
entry:
  %first = icmp eq i32 %n, 0
  br i1 %first, label %other, label %join
other:
  %c = call spir_func ptr addrspace(1) @same(ptr addrspace(1) %b, ptr addrspace(1) poison)
  br label %join
join:
  %image = phi ptr addrspace(1) [ %a, %entry ], [ %c, %other ]
  %width = call spir_func i32 @_Z15get_image_width14ocl_image2d_ro(ptr addrspace(1) %image)
  store i32 %width, ptr addrspace(1) %out
  ret void
}
"""


def test_handles_without_metadata_are_followed_through_phis_and_results():
    binary = spirv(WIDTH)
    pocl7.validate(binary)
    assert [each.split()[0] for each in parameter_types(binary)] == [
        *["OpTypeImage"] * 2,
        *["OpTypeInt"] * 2,
    ]


def test_a_handle_that_escapes_is_an_error():
    escaping = WIDTH.replace("store i32 %width", "store ptr addrspace(1) %image")
    with pytest.raises(KernelpassError, match="@k has an image, sampler, pipe or event"):
        spirv(escaping)


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("version", VERSIONS)
def test_arrays_of_events(version, level):
    source = """kernel void k(global int *p, local int *l) {
      event_t done[2];
      for (int i = 0; i < 2; i++) done[i] = async_work_group_copy(l + i, p, 1, 0);
      wait_group_events(2, done);
    }"""
    binary = spirv(clang(version, source, level))
    pocl7.validate(binary)
    assert "OpGroupWaitEvents" in pocl7.disassemble(binary)


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_traps_aliases_and_functions_that_only_look_built_in(level):
    source = """
    int half_of(int x) { if (x & 1) __builtin_trap(); return x / 2; }
    int halved(int) __attribute__((alias("half_of")));
    int __attribute__((overloadable)) dot(int2, int2);
    kernel void k(global int2 *p) { p->x = halved(p->y) + dot(p[1], p[2]); }"""
    binary = spirv(clang(22, source, level))
    pocl7.validate(binary)
    text = pocl7.disassemble(binary)
    assert '"halved" Export' in text
    assert '"_Z3dotDv2_iS_" Import' in text
    assert "OpUnreachable" not in text


def test_an_element_of_local_memory_is_found_at_run_time():
    source = "kernel void k(global int *p) { local volatile int m[2]; m[1] = 7; *p = m[1]; }"
    text = pocl7.disassemble(spirv(clang(22, source, "-O0")))
    assert re.findall(r"= (Op\w+).*AccessChain", text) == ["OpInBounds", "OpInBounds"]


def test_a_refusal_names_the_function_both_lines_and_the_construct(tmp_path):
    source = "kernel void k(global int *p) {\n  p[0] = 1;\n  if (p[1]) p[2] = __builtin_readcyclecounter();\n}"
    text = clang(22, source, "-O0", "-g")
    done = cli("-o", tmp_path / "k.spv", f"--emit=abi-json={tmp_path}/k.json", input=text)
    line = text[: text.index("call i64 @llvm.readcycle")].count("\n") + 1
    assert done.returncode == 1
    assert done.stderr.startswith(
        f"<stdin>:{line}:9: error: in @__clang_ocl_kern_imp_k (from <stdin>:3:20): "
    )
    assert "SPIR-V has no instruction for llvm.readcyclecounter" in done.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("body", "rest", "message"),
    [
        ("call void @r()", "define void @r() { call void @r() ret void }", "in @r: .*no recursion"),
        ("%f = load ptr, ptr addrspace(1) %p call void %f()", "", "calls through pointers"),
        ('call void asm "nop", ""()', "", "inline assembly"),
        ("store ptr @k, ptr addrspace(1) %p", "", "the address of @k is taken"),
        ("%n = load i32, ptr addrspace(1) %p %a = alloca i8, i32 %n", "", "fixed size"),
        ("%v = load fp128, ptr addrspace(1) %p", "", "no type fp128"),
        ("call void @odd(i7 1)", "declare void @odd(i7)", "no type i7"),
        ("atomicrmw add ptr addrspace(1) %p, i16 1 monotonic, align 1", "", "no atomics of i16"),
        ('fence syncscope("cluster") acquire', "", "the scope 'cluster'"),
        ("%c = addrspacecast ptr addrspace(1) %p to ptr addrspace(3)", "", "no cast from"),
        ("%v = load i8, ptr addrspace(9) null", "", "OpenCL's address spaces"),
        (
            "call void @__spirv_Unheard()",
            "declare void @__spirv_Unheard()",
            "no rule for __spirv_Unheard",
        ),
        (
            "call i32 @__enqueue_kernel_basic()",
            "declare i32 @__enqueue_kernel_basic()",
            "enqueuing a kernel",
        ),
        ("", "@me = addrspace(1) global ptr addrspace(1) @me", "in @me: .*leads back to it"),
        ("", "@l = addrspace(3) global i32 1", "local memory"),
        ("", "@s = global i32 1", "in global, constant or local memory"),
        ("", 'module asm "nop"', "assembly code"),
        ("", "!spirv.ExecutionMode = !{!0} !0 = !{ptr @k, i32 5893}", "execution mode 5893"),
    ],
)
def test_what_has_no_rule_is_refused(body, rest, message):
    text = EMPTY.format("spir64").replace("ret void", f"{body}\nret void") + rest
    with pytest.raises(KernelpassError, match=message):
        emit.render(parse(text), "spirv")


def test_what_carries_over():
    source = """
    #pragma OPENCL FP_CONTRACT OFF
    int outside(char);
    constant int exported[2] = {1, 2};
    __attribute__((reqd_work_group_size(8, 2, 1), vec_type_hint(short4)))
    kernel void k(global volatile float *restrict named, local int *scratch, uchar small) {
      volatile double16 wide = *named;
      *named = wide.s3 * small + outside(*scratch);
    }"""
    module = parse(clang(19, source, "-O1", "-g", "-cl-kernel-arg-info"))
    text = pocl7.disassemble(emit.render(module, "spirv"))
    for expected in (
        *("%k LocalSize 8 2 1", "%k VecTypeHint 262145", "%k ContractionOff", '"<stdin>"'),
        *('LinkageAttributes "outside" Import', 'LinkageAttributes "exported" Export'),
        *("%named FuncParamAttr NoAlias", "%named Volatile", "%small FuncParamAttr Zext"),
        *("Volatile|Aligned 128", "Alignment 128", "FuncParamAttr Sext"),
        '"kernel_arg_type.k.float*,int*,uchar,"',
    ):
        assert expected.strip('"') in text
    assert re.search(r"OpLine %\w+ 8 ", text)
    abi = json.loads(emit.render(module, "abi-json"))
    assert (abi["imports"], abi["extensions"]) == (["outside"], [])
    assert abi["capabilities"] == sorted(re.findall(r"OpCapability (\w+)", text))
    assert {"Float64", "Vector16", "Linkage"} <= set(abi["capabilities"])


def test_a_name_with_a_body_or_other_types_is_no_built_in():
    source = """
    __attribute__((overloadable)) int sqrt(int);
    __attribute__((overloadable, noinline)) int cos(int x) { return x + 1; }
    kernel void k(global int *p) { *p = sqrt(*p) + cos(*p); }"""
    abi = json.loads(emit.render(parse(clang(22, source)), "abi-json"))
    assert abi["imports"] == ["_Z4sqrti"]


@pytest.mark.parametrize("version", [14, 22])
def test_the_kernel_that_constructs_globals_is_marked(version):
    source = """struct S { int n; S() : n(get_global_id(0) + 4) {} }; global S s;
    kernel void k(global int *p) { *p = s.n; }"""
    module = parse(rewrite(clang(version, source, "-cl-std=CLC++2021", "-O0")))
    binary = emit.render(module, "spirv")
    pocl7.validate(binary)
    marks = {
        each["name"]: each["initializer"]
        for each in json.loads(emit.render(module, "abi-json"))["kernels"]
    }
    assert marks.pop("k") is False
    assert list(marks.values()) == [True]
    assert f'"{next(iter(marks))}"' in pocl7.disassemble(binary)


def test_a_table_too_long_for_one_instruction():
    numbers = ", ".join(f"i32 {each % 1000}" for each in range(70_000))
    binary = spirv(EMPTY.format("spir64") + f"@t = addrspace(2) constant [70000 x i32] [{numbers}]")
    pocl7.validate(binary)
    rows = re.findall(r"OpConstantComposite %_arr\S+ (.*)", pocl7.disassemble(binary))
    assert [int(each.partition("_")[2]) for row in rows for each in row.split()] == [
        each % 1000 for each in range(70_000)
    ]


def test_the_numbers_are_those_of_the_specification():
    folder = Path("/usr/include/spirv/unified1")
    if not folder.exists():
        missing("spirv-headers is not installed")
    core = json.loads((folder / "spirv.core.grammar.json").read_text())
    extended = json.loads((folder / "extinst.opencl.std.100.grammar.json").read_text())
    opcodes = {
        each["opname"]: each["opcode"]
        for each in (*core["instructions"], *extended["instructions"])
    }
    assert all(opcodes[f"Op{name}"] == number for name, (number, _) in grammar.INSTRUCTIONS.items())
    assert all(opcodes[name] == number for name, number in OPENCL_STD.items())
    kinds = {
        kind["kind"]: {
            each["enumerant"].lower(): int(str(each["value"]), 0)
            for each in kind.get("enumerants", ())
        }
        for kind in core["operand_kinds"]
    }
    for kind, ours in {
        "Capability": {name: number for name, (number, *_) in grammar.CAPABILITIES.items()},
        "BuiltIn": grammar.BUILT_INS,
        "StorageClass": enumerations.StorageClass.__members__,
        "Decoration": enumerations.Decoration.__members__,
        "Scope": memory_model.Scope.__members__,
        "MemorySemantics": memory_model.Semantics.__members__,
        "ExecutionMode": enumerations.ExecutionMode.__members__,
        "FPRoundingMode": enumerations.ROUNDING_MODES,
        "FunctionControl": enumerations.FunctionControl.__members__,
        "FunctionParameterAttribute": enumerations.FunctionParameterAttribute.__members__,
        "GroupOperation": memory_model.GroupOperation.__members__,
        "ImageOperands": enumerations.ImageOperands.__members__,
        "LinkageType": enumerations.LinkageType.__members__,
        "LoopControl": enumerations.LoopControl.__members__,
        "MemoryAccess": enumerations.MemoryAccess.__members__,
    }.items():
        assert {name: kinds[kind][name.replace("_", "").lower()] for name in ours} == dict(ours)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (EMPTY.format("x86_64-linux-gnu"), "this one is for 'x86_64-linux-gnu'"),
        (EMPTY.format(""), "has no target triple"),
        (EMPTY.format("spirv1.5-unknown-vulkan1.2"), "--target-env=vulkan1.3"),
        ('target datalayout = "e-p:32:32"\n' + EMPTY.format("spir64"), "another size or alignment"),
        (
            EMPTY.format("spir64").replace("ret", "call i32 (ptr, ...) @printf(ptr null)\nret")
            + "declare i32 @printf(ptr, ...)",
            "format of printf must be a string literal",
        ),
    ],
    ids=["host", "none", "vulkan", "layout", "format"],
)
def test_refusals(text, message):
    with pytest.raises(KernelpassError, match=message):
        emit.render(parse(text), "spirv")


# A depfile describes a run of the command, and not the module.
MODULE_FORMATS = [kind for kind in FORMATS if kind != "depfile"]


def test_no_format_changes_the_module():
    text = clang(15, HANDLES + "kernel void j(global int *p) { *p = any(*p); }", "-cl-std=CL2.0")
    module = kernelpass.parse(text)
    revision = module.revision
    for kind in MODULE_FORMATS:
        emit.render(module, kind)
    assert (module.revision, str(module)) == (revision, text)


def test_output_depends_only_on_input_and_flags(tmp_path, monkeypatch):
    text = clang(16, HANDLES + (SAMPLES / "affine.cl").read_text(), "-cl-std=CL2.0", "-O0")
    runs = []
    for seed in ("1", "2"):
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        source = tmp_path / seed / f"name{seed}.ll"
        source.parent.mkdir()
        source.write_text(text)
        flags = [f"--emit={kind}={source.parent / kind}" for kind in MODULE_FORMATS]
        assert cli(source, *flags).returncode == 0
        runs.append([(source.parent / kind).read_bytes() for kind in MODULE_FORMATS])
    assert runs[0] == runs[1]


@pytest.mark.parametrize("link", ["addrspace(1) global", "internal alias i8,"])
def test_a_long_chain_of_globals(link):
    text = EMPTY.format("spir64").replace("ptr addrspace(1) %p\n", "ptr addrspace(1) @g0\n")
    for number in range(2000):
        text += f"@g{number} = {link} ptr addrspace(1) @g{number + 1}\n"
    text += "@g2000 = addrspace(1) global i32 0\n"
    binary = emit.render(parse(text), "spirv")
    pocl7.validate(binary)
    interface = re.search(r'OpEntryPoint .* "k" (.*)', pocl7.disassemble(binary))[1].split()
    assert len(interface) == (1 if "alias" in link else 2001)

import re

import pytest

import kernelpass
from kernelpass import KernelpassError, emit
from kernelpass.formats import FORMATS, SPIRV_VERSIONS
from tests import pocl7
from tests.support import SAMPLES, VERSIONS, assemble, clang, cli, parse, rewrite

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
def test_arrays_of_events_need_a_newer_clang(level):
    source = """kernel void k(global int *p, local int *l) {
      event_t done[2];
      for (int i = 0; i < 2; i++) done[i] = async_work_group_copy(l + i, p, 1, 0);
      wait_group_events(2, done);
    }"""
    pocl7.validate(spirv(clang(19, source, level)))
    with pytest.raises(KernelpassError, match="@k has an image, sampler, pipe or event"):
        spirv(clang(16, source, level))


@pytest.mark.parametrize("version", [14, 22])
def test_atomics_keep_their_scope_and_order(version):
    """A CPU runs every atomic as the strongest, so this reads the instructions."""
    source = """kernel void k(global atomic_int *a, global atomic_uint *u, global int *p, int n) {
      atomic_fetch_sub(a, 7);
      atomic_fetch_min_explicit(a, 7, memory_order_acquire);
      atomic_fetch_max_explicit(u, 7, memory_order_relaxed, memory_scope_work_group);
      atomic_exchange_explicit(a, 7, n, n);
      atomic_add(p, 7);
    }"""
    binary = spirv(clang(version, source, "-cl-std=CL2.0", "-O2"))
    pocl7.validate(binary)
    found = re.findall(r"OpAtomic(\w+) %uint %\w+ %(\w+) %(\w+)", pocl7.disassemble(binary))
    # Only a zero has no number in its name.
    numbered = [(name, *(int(n.partition("_")[2] or 0) for n in rest)) for name, *rest in found]
    all_devices, device, group = 0, 1, 2
    assert numbered[:5] == [
        ("ISub", device, 0x310),
        ("SMin", device, 0x302),
        ("UMax", group, 0),
        ("Exchange", all_devices, 0x310),
        ("IAdd", device, 0),
    ]


def test_one_process_writes_many_modules():
    """The back end remembers block numbers from one module to the next."""
    steps = "".join(f"if (p[{index}] > {index}) p[p[{index}]] = 1;" for index in range(12))
    source = "".join(f"kernel void k{index}(global int *p) {{ {steps} }}" for index in range(20))
    module = kernelpass.parse(clang(22, source, "-O0"))
    binaries = {emit.render(module, "spirv") for _ in range(4)}
    assert len(binaries) == 1
    pocl7.validate(binaries.pop())


def test_an_abort_gives_its_reason_and_no_file(tmp_path):
    text = """target triple = "spir64"
    define spir_kernel void @k(<4 x i32> %v, ptr addrspace(1) %p) {
      %mask = icmp slt <4 x i32> %v, zeroinitializer
      %bits = bitcast <4 x i1> %mask to i4
      %wide = zext i4 %bits to i32
      store i32 %wide, ptr addrspace(1) %p
      ret void
    }"""
    done = cli("-o", tmp_path / "k.spv", f"--emit=abi-json={tmp_path}/k.json", input=text)
    assert done.returncode == 1
    assert "incompatible result and operand types in a bitcast" in done.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (EMPTY.format("x86_64-linux-gnu"), "this one is for 'x86_64-linux-gnu'"),
        (EMPTY.format(""), "has no target triple"),
        (EMPTY.format("spirv1.5-unknown-vulkan1.2"), "clspv"),
        ('target datalayout = "e-p:32:32"\n' + EMPTY.format("spir64"), "another size or alignment"),
        (
            EMPTY.format("spir64").replace(
                "store i32 1,",
                "%v = load <1 x float>, ptr addrspace(1) %p\n"
                "%w = shufflevector <1 x float> %v, <1 x float> poison, <4 x i32> zeroinitializer\n"
                "store <4 x float> %w,",
            ),
            "vector of length 1",
        ),
        (
            EMPTY.format("spir64").replace("ret", "call i32 (ptr, ...) @printf(ptr null)\nret")
            + "declare i32 @printf(ptr, ...)",
            "format of printf must be in constant memory",
        ),
    ],
    ids=["host", "none", "vulkan", "layout", "one-lane", "format"],
)
def test_refusals(text, message):
    with pytest.raises(KernelpassError, match=message):
        emit.render(parse(text), "spirv")


def test_no_format_changes_the_module():
    text = clang(15, HANDLES + "kernel void j(global int *p) { *p = any(*p); }", "-cl-std=CL2.0")
    module = kernelpass.parse(text)
    revision = module.revision
    for kind in FORMATS:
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
        flags = [f"--emit={kind}={source.parent / kind}" for kind in FORMATS]
        assert cli(source, *flags).returncode == 0
        runs.append([(source.parent / kind).read_bytes() for kind in FORMATS])
    assert runs[0] == runs[1]

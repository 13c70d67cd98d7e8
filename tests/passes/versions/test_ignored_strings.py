"""Module flags and string attributes, which a version that does not know them silently ignores."""

import re
import subprocess

import pytest

from tests.passes.versions.test_lists import converted, refusal
from tests.support import assemble, clang, rewrite, tool

AMDGPU = ("--target=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-nogpulib")
GROUP_SIZE = "*p = __builtin_amdgcn_workgroup_size_x();"
HIDDEN = "*p = *(__attribute__((address_space(4))) int *)__builtin_amdgcn_implicitarg_ptr();"


def hip(version, statement, *flags):
    source = f'extern "C" __attribute__((global)) void k(int *p) {{ {statement} }}'
    device = ("--cuda-device-only", "--offload-arch=gfx900", "-nogpulib", "-nogpuinc", "-O2")
    return clang(version, source, *device, *flags, language="hip")


def assembly(version, text, *flags):
    """An older back end warns of each target feature that it does not know."""
    command = [tool(f"clang-{version}"), *flags, "-w", "-O2", "-S", "-xir", "-", "-o-"]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def hidden_arguments(version, text):
    """List the offsets and kinds of the kernel's first hidden arguments."""
    code = assembly(version, text, *AMDGPU)
    return re.findall(r"\.offset: +(\d+)\n.*\n +\.value_kind: +(hidden_\w+)", code)[:3]


@pytest.mark.parametrize(
    ("source", "version", "statement", "flags"),
    [
        (22, 17, GROUP_SIZE, ()),
        (22, 18, GROUP_SIZE, ()),
        (18, 22, GROUP_SIZE, ()),
        (22, 15, HIDDEN, ("-mcode-object-version=4",)),
        (22, 18, HIDDEN, ("-mcode-object-version=4",)),
        (15, 18, HIDDEN, ()),
        (15, 22, HIDDEN, ()),
    ],
)
def test_hidden_kernel_arguments_stay_where_they_were(source, version, statement, flags):
    text = hip(source, statement, *flags)
    expected = hidden_arguments(source, text)
    assert expected
    assert hidden_arguments(version, converted(text, source, version)) == expected


def test_the_code_object_version_comes_back_from_llvms_passes():
    text = hip(17, GROUP_SIZE, "-mcode-object-version=5")
    assert hidden_arguments(17, rewrite(text, "instcombine")) == hidden_arguments(17, text)


@pytest.mark.parametrize("version", [14, 16])
def test_a_code_object_version_is_refused_only_if_the_code_depends_on_it(version):
    error = refusal(hip(22, GROUP_SIZE), 22, version)
    assert "amdhsa_code_object_version" in error.source_line
    assemble(version, converted(hip(22, "*p = 1;"), 22, version))


def with_flag(name, value):
    return f'!llvm.module.flags = !{{!0}}\n!0 = !{{i32 1, !"{name}", i32 {value}}}\n'


@pytest.mark.parametrize(("first", "name"), [(16, "kcfi-offset"), (20, "ptrauth-elf-got")])
def test_a_module_flag_that_would_be_ignored_is_refused_unless_it_is_off(first, name):
    assert converted(with_flag(name, 1), 22, first) == with_flag(name, 1)
    assert converted(with_flag(name, 0), 22, first - 1) == with_flag(name, 0)
    error = refusal(with_flag(name, 1), 22, first - 1)
    assert (error.line, f'ignore the module flag "{name}"' in error.message) == (2, True)


@pytest.mark.parametrize(
    "triple", ["riscv64-linux-gnu", "aarch64-linux-gnu", "armv7-linux-gnueabihf", "x86_64-windows"]
)
def test_the_module_flags_of_an_ordinary_program_go_down(triple):
    text = clang(23, "int zero;", f"--target={triple}", language="c")
    assemble(14, converted(text, 23, 14))


def ptx_kernel(attribute):
    return (
        'target triple = "nvptx64-nvidia-cuda"\n'
        f"define ptx_kernel void @k() {attribute} {{\n  ret void\n}}\n"
    )


@pytest.mark.parametrize(
    ("first", "attribute", "directive"),
    [
        (14, '"nvvm.maxntid"="128,2,3"', ".maxntid 128, 2, 3"),
        (14, '"nvvm.reqntid"="4,5,6"', ".reqntid 4, 5, 6"),
        (14, '"nvvm.minctasm"="2"', ".minnctapersm 2"),
        (14, '"nvvm.maxnreg"="32"', ".maxnreg 32"),
        (18, '"nvvm.maxclusterrank"="4"', ".maxclusterrank 4"),
        (20, '"nvvm.cluster_dim"="2,1,1"', ".reqnctapercluster 2, 1, 1"),
    ],
)
def test_launch_bounds_reach_the_ptx(first, attribute, directive):
    text = ptx_kernel(attribute)
    for version in (first, 20, 21):
        processor = ("-march=sm_90", "--cuda-feature=+ptx78") if first > 14 else ()
        after = converted(text, 22, version)
        assert directive in assembly(version, after, "--target=nvptx64-nvidia-cuda", *processor)
    if first > 14:
        assert refusal(text, 22, first - 1).line == 2


def test_launch_bounds_come_back_from_llvms_passes():
    text = converted(ptx_kernel('"nvvm.maxntid"="128"'), 22, 19)
    text += '!llvm.ident = !{!9}\n!9 = !{!"clang version 19.1.0"}\n'
    assert '!"maxntidx", i32 128' in rewrite(text, "instcombine")


def test_an_attribute_that_a_later_version_ignores_does_not_go_up():
    text = 'declare void @f() "aarch64_pstate_za_new"\n'
    assert converted(text, 17, 18) == text
    error = refusal(text, 17, 19)
    assert (error.line, "would ignore the attribute" in error.message) == (1, True)

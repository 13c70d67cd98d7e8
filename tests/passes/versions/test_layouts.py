"""A type crosses between versions only if both lay it out alike."""

import re

import pytest

import kernelpass
from tests.passes.versions.examples import body
from tests.support import assemble, clang, cli, rewrite, run_tool

CHANGES = [
    (18, "x86_64-linux-gnu", "i128"),
    (18, "i686-linux-gnu", "i128"),
    (18, "x86_64-pc-windows-msvc", "i128"),
    (20, "powerpc64le-linux-gnu", "i128"),
    (20, "wasm32", "i128"),
    (20, "sparcv9-linux-gnu", "i128"),
    (20, "mips64el-linux-gnuabi64", "i128"),
    (22, "powerpc64-ibm-aix", "double"),
    (22, "nvptx64-nvidia-cuda", "i256"),
    (16, "s390x-linux-gnu", "<4 x i32>"),
    (17, "amdgcn-amd-amdhsa", "ptr addrspace(7)"),
]


def header(version, triple):
    text = clang(version, "", f"--target={triple}", "-nogpulib", language="c")
    lines = re.findall(r"(?m)^target .*\n", text)
    return "".join(lines) + f'!llvm.ident = !{{!0}}\n!0 = !{{!"clang version {version}.1.0"}}\n'


def offset(version, triple, text):
    """Have that clang fold the address that `@f` returns."""
    flags = (f"--target={triple}", "-nogpulib", "-w", "-O1", "-S", "-emit-llvm", "-xir", "-", "-o-")
    imposed = re.sub(r"(?m)^target datalayout.*", header(version, triple).partition("\n")[0], text)
    printed = run_tool(f"clang-{version}", *flags, input=imposed).decode()
    return re.search(r"ret i64 (\d+)", printed)[1]


def with_member(version, triple, type_):
    return header(version, triple) + (
        "define i64 @f() {\n"
        f"  %address = getelementptr {{ i8, {type_} }}, ptr null, i32 0, i32 1\n"
        "  %offset = ptrtoint ptr %address to i64\n  ret i64 %offset\n}\n"
    )


def refusal(text, version):
    with pytest.raises(kernelpass.KernelpassError) as raised:
        rewrite(text, f"convert-version<{version}>")
    return raised.value


@pytest.mark.parametrize(("first", "triple", "type_"), CHANGES)
def test_a_struct_that_would_move_is_refused_both_ways(first, triple, type_):
    old, new = (with_member(version, triple, type_) for version in (first - 1, first))
    assert offset(first - 1, triple, old) != offset(first, triple, new)
    for text, version in ((old, first), (new, first - 1)):
        error = refusal(text, version)
        assert f"aligns {type_} otherwise" in error.message
        assert f"would lay out {{ i8, {type_} }} differently" in error.message
        assert error.line == 6
    assemble(first + 1, rewrite(new, f"convert-version<{first + 1}>"))


@pytest.mark.parametrize(("first", "triple"), [change[:2] for change in CHANGES])
def test_other_types_go_down_with_the_older_layout(first, triple):
    after = rewrite(with_member(23, triple, "i16"), f"convert-version<{first - 1}>")
    assert after.startswith(header(first - 1, triple).partition("\n")[0])
    assemble(first - 1, after)


@pytest.mark.parametrize(
    ("line", "moves"),
    [
        ("%r = load i128, ptr %p, align 16", False),
        ("%r = load i128, ptr %p", True),
        ("%r = alloca { i128, i128 }, align 16", False),
        ("%r = alloca { i128, i8 }, align 16", True),
        ("%r = getelementptr [2 x i129], ptr %p, i64 1", True),
        ("%r = getelementptr <{ i8, i128 }>, ptr %p, i64 1", False),
        ("call void %p(ptr byval({ i8, i128 }) align 16 %p)", True),
        ("store ptr getelementptr ({ i8, i128 }, ptr null, i32 1), ptr %p, align 8", True),
        ("%r = alloca { <vscale x 2 x i64>, <vscale x 2 x i64> }, align 16\n  %s = zext i32 %x to i128", False),
    ],
)  # fmt: skip
def test_each_use_of_a_layout_is_found(line, moves):
    text = header(17, "x86_64-linux-gnu") + body(line)
    if moves:
        assert refusal(text, 18).line == 6
    else:
        assert line in rewrite(text, "convert-version<18>")


@pytest.mark.parametrize("triple", ["amd64-unknown-haiku", "i586-pc-hurd", "ppc64le-redhat-linux"])
def test_a_triple_that_is_not_listed_has_the_layouts_of_its_architecture(triple):
    text = f'target triple = "{triple}"\n@g = global {{ i8, i128 }} zeroinitializer, align 16\n'
    assert rewrite(text, "convert-version<20>") == text
    assert "would lay out" in refusal(text + "declare void @f(ptr captures(none))\n", 17).message


def test_a_layout_of_the_users_own_loses_only_what_the_version_lacks():
    text = header(22, "amdgcn-amd-amdhsa").replace("-S32", "-S64")
    after = rewrite(text, "convert-version<16>")
    assert "-S64" in after
    assemble(16, after)


def test_a_target_that_the_version_lacks_is_refused():
    text = header(22, "loongarch64-linux-gnu")
    assemble(16, rewrite(text, "convert-version<16>"))
    error = refusal(text, 15)
    assert (error.line, "has no target 'loongarch64" in error.message) == (2, True)


@pytest.mark.parametrize("triple", ["spir64", "spirv64", "spirv64-unknown-unknown", "fpga64", ""])
@pytest.mark.parametrize("version", [14, 22, 23])
def test_the_special_cases_of_other_systems_do_not_apply(triple, version):
    layout = header(19, "spir64").partition("\n")[0]
    text = (
        f'{layout}\ntarget triple = "{triple}"\n@g = global {{ i8, <3 x float> }} zeroinitializer\n'
    )
    assemble(version, rewrite(text, f"convert-version<{version}>"))


def test_llvm_23_aligns_the_vectors_of_shaders_as_their_elements():
    text = with_member(22, "spirv-unknown-vulkan1.3-library", "<4 x i32>")
    assert "would lay out" in refusal(text, 23).message


def test_functions_do_not_change_their_address_space():
    assert "other address spaces" in refusal(header(22, "spirv64-intel"), 21).message


def test_llvms_passes_keep_the_layout_that_the_module_states():
    text = with_member(16, "i686-linux-gnu", "i128")
    after = rewrite(text, "default<O2>")
    assert f"ret i64 {offset(16, 'i686-linux-gnu', text)}" in after
    assert header(16, "i686-linux-gnu").partition("\n")[0] in after
    assert "would lay out" in cli("--emit=bc", "-o", "-", input=text).stderr


@pytest.mark.parametrize(("source", "version"), [(15, 15), (15, 14), (15, 22), (22, 15)])
def test_s390x_with_vector_registers_always_had_one_layout(source, version):
    program = """typedef int lanes __attribute__((vector_size(16)));
    struct pair { long first; lanes second; };
    lanes f(struct pair *pairs, long index) { return pairs[index].second; }"""
    flags = ("--target=s390x-linux-gnu", "-march=z13", "-O2")
    text = clang(source, program, *flags, language="c")
    after = rewrite(text, f"instcombine,convert-version<{version}>")
    assert "v128:64" in after
    code = run_tool(f"clang-{version}", *flags, "-w", "-S", "-xir", "-", "-o-", input=after)
    assert re.search(rb"vl\s+%v24, 8\(", code)


def test_deeply_nested_structs_are_compared():
    types = "".join(f"%t{depth + 1} = type {{ [1 x %t{depth}] }}\n" for depth in range(3000))
    text = header(22, "x86_64-linux-gnu") + types + "@g = external global %t3000, align 16\n"
    assert "%t3000" in rewrite(text + "%t0 = type { i128 }\n", "convert-version<17>")
    assert "aligns i128 otherwise" in refusal(text + "%t0 = type { i8, i128 }\n", 17).message

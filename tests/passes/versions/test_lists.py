"""What goes down by the generated lists, against each version's own tools."""

import re
import subprocess
import sys
from collections import Counter

import pytest

import kernelpass
from kernelpass.ir import CHANGES, OWN_VERSION
from kernelpass.transforms.versions import lists
from kernelpass.transforms.versions.signatures import Signature
from tests.passes.versions.examples import body, node, with_debug_info
from tests.support import (
    ALL_VERSIONS,
    SAMPLES,
    assemble,
    assembles,
    clang,
    cli,
    printed_by,
    rewrite,
    run_tool,
)


def converted(text, source, version):
    module = kernelpass.parse(text)
    module.state_version(source)
    kernelpass.run(module, f"convert-version<{version}>")
    return str(module)


def refusal(text, source, version):
    with pytest.raises(kernelpass.KernelpassError) as raised:
        converted(text, source, version)
    return raised.value


def reprinted(version, text):
    flags = ("-w", "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-xir", "-", "-o-")
    return run_tool(f"clang-{version}", *flags, input=text).decode()


@pytest.mark.parametrize("version", ALL_VERSIONS)
def test_the_list_of_intrinsics_agrees_with_clang(version):
    """LLVM gives attributes to each intrinsic that it knows, and replaces one that it upgrades."""
    groups = [
        (f"llvm.{back_end}.{name}".replace("generic.", ""), group)
        for back_end in ("generic", "x86", "amdgcn", "ppc", "wasm")
        for group in lists.groups(f"intrinsics/{back_end}")
        for name in group.names
    ]
    counts = Counter(name for name, _ in groups)
    declarations, unread = [], set()
    for name, group in groups:
        signature = Signature.parse(group.detail)
        is_plain = not re.search(r"T\d|ptr|metadata|mmx|amx|target", group.detail)
        # The first has no attributes, and older versions take the second for an overload.
        is_unclear = name == "llvm.experimental.guard" or name.endswith(".v2bf16")
        if is_plain and not is_unclear and counts[name] == 1 and len(signature.results) == 1:
            declarations.append(
                f"declare {signature.results[0]} @{name}({', '.join(signature.parameters)})\n"
            )
            if version not in group.versions:
                unread.add(name)
    assert len(declarations) > 1500
    printed = reprinted(version, "".join(declarations))
    assert set(re.findall(r"(?m)^declare .*@([\w.]+)\(.*\)$", printed)) == unread


@pytest.mark.parametrize(
    ("first", "text", "word"),
    [
        (15, "declare void @f() fn_ret_thunk_extern", "fn_ret_thunk_extern"),
        (16, "declare aarch64_sme_preservemost_from_x0 void @f()", "aarch64_sme_preservemost_from_x0"),
        (18, '@g = global i8 0, code_model "large"', "code_model"),
        (19, "declare aarch64_sme_preservemost_from_x1 void @f()", "aarch64_sme_preservemost_from_x1"),
        (19, "@g = global ptr ptrauth (ptr @g, i32 0)", "ptrauth"),
        (20, "declare void @f() sanitize_type", "sanitize_type"),
        (22, "declare amdgpu_gfx_whole_wave void @f(i1)", "amdgpu_gfx_whole_wave"),
        (22, "declare cheriot_librarycallcc void @f()", "cheriot_librarycallcc"),
    ],
)  # fmt: skip
def test_an_unknown_keyword_is_refused_at_its_place(first, text, word):
    text = f'@"{word} 1" = global i8 0 ; {word}\n{text}\n'
    assert [assembles(version, text) for version in (first - 1, first)] == [False, True]
    assert converted(text, 22, first) == text
    error = refusal(text, 22, first - 1)
    assert f"LLVM {first - 1} has no such '{word}'" in error.message
    assert (error.line, error.source_line[error.column - 1 :].split()[0]) == (2, word)


def test_a_convention_by_number_needs_a_version_that_names_it():
    text = "declare cc 21 void @f()\ndeclare cc 300 void @g()\n"
    assert "preserve_nonecc" in reprinted(19, converted(text, 22, 19))
    assert refusal(text, 22, 18).line == 1


@pytest.mark.parametrize(
    ("first", "line", "message"),
    [
        (19, "call void @llvm.memcpy.inline.p0.p0.i32(ptr %p, ptr %p, i32 %x, i1 false)", "only a constant for argument 3"),
        (19, "call void @llvm.va_end.p5(ptr addrspace(5) null)", "has no llvm.va_end.p5"),
        (19, "%r = call float @llvm.amdgcn.readfirstlane.f32(float %f)", "has no llvm.amdgcn.readfirstlane.f32"),
        (19, "%r = call fp128 @llvm.tan.f128(fp128 undef)", "has no llvm.tan.f128"),
        (19, '%r = call half @llvm.experimental.constrained.tan.f16(half undef, metadata !"round.dynamic", metadata !"fpexcept.strict")', "constrained.tan.f16"),
        (18, "%r = call <vscale x 2 x i64> @llvm.lrint.nxv2i64.nxv2f64(<vscale x 2 x double> undef)", "has no llvm.lrint.nxv2i64"),
        (18, "call void @llvm.x86.uwrmsr(i64 0, i64 0)", "has no llvm.x86.uwrmsr"),
        (16, 'call void %p() [ "kcfi"(i32 1) ]', "no 'kcfi' operand bundle"),
    ],
)  # fmt: skip
def test_a_call_that_the_version_would_not_understand_is_refused(first, line, message):
    assemble(first, converted(body(line), 22, first))
    error = refusal(body(line), 22, first - 1)
    assert message in error.message
    assert error.line == 2


@pytest.mark.parametrize(
    ("version", "called", "name"),
    [
        (17, "ptr @llvm.stacksave.p0()", "llvm.stacksave"),
        (18, "void @llvm.va_copy.p0(ptr %p, ptr %p)", "llvm.va_copy"),
        (18, "i32 @llvm.amdgcn.readfirstlane.i32(i32 %x)", "llvm.amdgcn.readfirstlane"),
        (20, "ptr @llvm.thread.pointer.p0()", "llvm.thread.pointer"),
        (22, "ptr @llvm.returnaddress.p0(i32 0)", "llvm.returnaddress"),
        (22, "<4 x i32> @llvm.masked.expandload.v4i32.p0(ptr %p, <4 x i1> %m, <4 x i32> %v)", "llvm.masked.expandload.v4i32"),
        (15, "ptr @llvm.ptr.annotation.p0.p0(ptr %p, ptr %p, ptr %p, i32 1, ptr null)", "llvm.ptr.annotation.p0"),
    ],
)  # fmt: skip
def test_a_later_overload_leaves_the_name(version, called, name):
    before = body(f"call {called}")
    before += f"declare {re.sub(r' (%.|0|1|null)(?=[,)])', '', called)}\n"
    assert converted(before, 23, version + 1) == before
    printed = reprinted(version, converted(before, 23, version))
    assert re.search(rf"declare .*@{name}\(.*\) #\d", printed)


def test_two_overloads_may_become_one_declaration():
    text = body("call ptr @llvm.stacksave.p0()", "call ptr @llvm.stacksave()")
    assert converted(text, 22, 17).count("@llvm.stacksave()") == 3


def test_a_vendors_intrinsic_goes_up_and_comes_back_but_never_down():
    text = body("call void @llvm.vendor.sync()") + "declare void @llvm.vendor.sync()\n"
    assert converted(text, 17, 19) == text
    assert "llvm.vendor.sync" in refusal(text, 17, 16).message
    assert "call void @llvm.vendor.sync()" in rewrite(text, "instcombine,convert-version<16>")
    assert "call void @llvm.vendor.sync()" in rewrite(text, "instcombine")
    assert b"call void @llvm.vendor.sync()" in cli("-p", "verify", input=assemble(16, text)).stdout


def test_an_intrinsic_that_llvm_dropped_goes_up_only_as_far_as_it_is_read():
    called = "float @llvm.amdgcn.buffer.load.f32(<4 x i32> %v, i32 0, i32 0, i1 false, i1 false)"
    text = body(f"%r = call {called}", "store float %r, ptr %p")
    text += "declare float @llvm.amdgcn.buffer.load.f32(<4 x i32>, i32, i32, i1, i1)\n"
    assert "has no llvm.amdgcn.buffer.load.f32" in refusal(text, 18, 19).message
    assert called in rewrite(text, "instcombine")


@pytest.mark.parametrize(
    "text",
    [
        "declare preserve_nonecc void @f()\n",
        body("%r = call i64 @llvm.readsteadycounter()") + "declare i64 @llvm.readsteadycounter()\n",
        node("!DIDerivedType(tag: DW_TAG_LLVM_ptrauth_type, baseType: null, ptrAuthKey: 1)"),
    ],
)
def test_the_lists_date_a_text_that_names_no_version(text):
    after = rewrite(text, "simplifycfg")
    assert re.search("preserve_nonecc|readsteadycounter|ptrAuthKey", after)
    assemble(19, after)


SUBROUTINE = "!DISubroutineType(types: null"


@pytest.mark.parametrize(
    ("first", "new", "old"),
    [
        (22, '!DIBasicType(dataSize: 3, name: "a, dataSize: 3")', '!DIBasicType(name: "a, dataSize: 3")'),
        (22, f"{SUBROUTINE}, flags: DIFlagPublic | DIFlagNameIsSimplified)", f"{SUBROUTINE}, flags: DIFlagPublic)"),
        (22, f"{SUBROUTINE}, flags: DIFlagNameIsSimplified)", f"{SUBROUTINE})"),
        (19, f"{SUBROUTINE}, cc: DW_CC_LLVM_PreserveNone)", f"{SUBROUTINE})"),
        (22, "!DIDerivedType(tag: DW_TAG_typedef, baseType: !DIBasicType(size: 8, dataSize: 3))", "!DIDerivedType(tag: DW_TAG_typedef, baseType: !DIBasicType(size: 8))"),
        (20, "!DIBasicType(size: 8,\n  num_extra_inhabitants: 1, ; why\n  align: 8)", "!DIBasicType(size: 8, ; why\n  align: 8)"),
    ],
)  # fmt: skip
def test_a_field_or_flag_that_the_version_lacks_is_dropped(first, new, old):
    assert [assembles(version, node(new)) for version in (first - 1, first)] == [False, True]
    assert converted(node(new), 22, first) == node(new)
    assert converted(node(new), 22, first - 1) == node(old)
    assemble(first - 1, node(old))


@pytest.mark.parametrize(
    ("version", "new", "old"),
    [
        (15, "C_plus_plus_20", "C_plus_plus_14"),
        (18, "HIP", "C_plus_plus_14"),
        (15, "C17", "C11"),
        (15, "Ada2012", "Ada95"),
        (15, "Fortran18", "Fortran08"),
        (15, "Zig", "C"),
    ],
)
def test_a_language_becomes_a_relative(version, new, old):
    after = converted(with_debug_info().replace("C99", new), 22, version)
    assert after == with_debug_info().replace("C99", old)
    assemble(version, after)


@pytest.mark.parametrize(
    ("first", "text", "named"),
    [
        (19, "!DIDerivedType(tag: DW_TAG_LLVM_ptrauth_type, baseType: null, ptrAuthKey: 1)", "DW_TAG_LLVM_ptrauth_type"),
        (21, '!DISubrangeType(name: "a")', "!DISubrangeType"),
        (21, '!DICompositeType(tag: DW_TAG_structure_type, size: !DIGlobalVariable(name: "n", isDefinition: false))', "node for 'size'"),
        (17, "!{!DIExpression(DW_OP_constu, 1, DW_OP_eq)}", "DW_OP_eq"),
    ],
)  # fmt: skip
def test_debug_info_that_cannot_be_dropped_is_refused(first, text, named):
    assert [assembles(version, node(text)) for version in (first - 1, first)] == [False, True]
    assert converted(node(text), 22, first) == node(text)
    error = refusal(node(text), 22, first - 1)
    assert (named in error.message, error.line) == (True, 2)


@pytest.mark.parametrize(
    ("first", "operations"),
    [(17, "DW_OP_constu, 1, DW_OP_lt, DW_OP_stack_value"), (19, "DW_OP_LLVM_extract_bits_zext, 0, 3")],
)  # fmt: skip
def test_a_variable_loses_a_location_that_the_version_cannot_compute(first, operations):
    records = [
        f"#dbg_value(i32 %x, !5, !DIExpression({listed}), !6)" for listed in (operations, "")
    ]
    for version, count in ((first, 2), (first - 1, 1)):
        after = converted(with_debug_info(*records), 22, version)
        assert after.count("!DIExpression(") == count
        assemble(version, after)


@pytest.mark.parametrize(
    ("first", "flags", "message"),
    [
        (16, ["-march=znver4"], "has no processor 'znver4'"),
        (15, ["-fzero-call-used-regs=all"], 'would ignore the attribute "zero-call-used-regs"'),
    ],
)
def test_what_the_version_would_silently_ignore_is_refused(first, flags, message):
    text = clang(22, "void f(void) {}", *flags, language="c")
    assemble(first, converted(text, 22, first))
    error = refusal(text, 22, first - 1)
    assert message in error.message
    assert error.source_line.startswith("attributes")


def test_a_hint_that_the_version_ignores_stays():
    text = clang(21, "void f(void) {}", "-ffast-math", language="c")
    assert '"approx-func-fp-math"' in converted(text, 21, 14)


def test_the_default_pipeline_loads_no_list():
    script = f"""
import sys, kernelpass
kernelpass.run(kernelpass.read({str(SAMPLES / "saxpy.ll")!r}), "physical-pointer-args")
print([name for name in sys.modules if name.startswith("kernelpass.transforms.versions")])"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


@pytest.mark.parametrize("version", [19, 20, 22, 23])
def test_mmx_intrinsics_go_up(version, tmp_path):
    source = """#include <mmintrin.h>
    int printf(const char *, ...);
    int main(int count, char **words) {
      __m64 lanes = _mm_set1_pi16(count + 2);
      long long squares = (long long)_mm_mullo_pi16(lanes, lanes);
      _mm_empty();
      printf("%llx", squares);
    }"""
    text = clang(18, source, "-O2", language="c")
    assert "x86_mmx" in text
    assert printed_by(version, converted(text, 18, version), tmp_path) == "9000900090009"


def test_each_debug_field_that_our_llvm_lacks_has_a_row_for_the_verifier():
    for group in lists.groups("debug_nodes"):
        if min(group.versions) > OWN_VERSION:
            for name in group.names:
                text = f"!{group.detail}({name.partition(':')[0]}: 0)"
                assert any(any(row.matches(text)) for row in CHANGES), text


@pytest.mark.parametrize("version", [14, 22, 23])
def test_module_assembly_of_clang_23(version, tmp_path):
    source = r"""__asm__(".text\nseven: mov $7, %eax\nret");
    int printf(const char *, ...), seven(void);
    int main(void) { printf("%d", seven()); }"""
    after = rewrite(clang(23, source, language="c"), f"instcombine,convert-version<{version}>")
    assert printed_by(version, after, tmp_path) == "7"

"""Single rows of the table, against the assemblers on both sides of the change."""

import re

import pytest

import kernelpass
from kernelpass import KernelpassError
from tests.support import assemble, rewrite, run_tool


def body(*lines, arguments="ptr %p, i32 %x, float %f, <4 x i32> %v, <4 x i1> %m"):
    return f"define void @f({arguments}) {{\n  " + "\n  ".join(lines) + "\n  ret void\n}\n"


NEWER = [
    (23, body("%b = load b64, ptr %p", "%q = bitcast b64 %b to ptr", "store i8 0, ptr %q")),
    (23, body("%r = sitofp nsz i32 %x to float")),
    (23, "declare void @f(ptr dead_on_return(4)) noipa flatten memory(target_mem: read)\n"),
    (22, body("%a = alloca i8", "call void @llvm.lifetime.start.p0(ptr %a)")),
    (22, body("%r = ptrtoaddr ptr %p to i64")),
    (22, body("call void @llvm.masked.store.v4i32.p0(<4 x i32> %v, ptr align 4 %p, <4 x i1> %m)")),
    (22, "declare void @f() #0\nattributes #0 = { nocreateundeforpoison }\n"),
    (21, body("%r = atomicrmw fmaximum ptr %p, float %f monotonic")),
    (20, body("%r = icmp samesign ult i32 %x, 1 /* a\nb */", "%d = fpext nnan float %f to double")),
    (20, body("%r = call { float, float } @llvm.sincos.f32(float %f)")),
    (20, "declare nofpclass(nan) { float, float } @f({ float, float } noundef nofpclass(inf))\n"),
    (15, body("%r = call i1 @llvm.is.fpclass.f80(x86_fp80 0xK00000000000000000000, i32 3)") + "declare i1 @llvm.is.fpclass.f80(x86_fp80, i32)\n"),
    (19, body("%r = getelementptr inbounds nuw i8, ptr %p, i64 1", "%t = trunc nuw i32 %x to i8")),
    (19, body("%r = call range(i8 -1, 2) i8 @llvm.scmp.i8.i32(i32 %x, i32 1)")),
    (19, body("%r = call <2 x half> @llvm.tanh.v2f16(<2 x half> zeroinitializer)")),
    (18, body("%5 = or disjoint <4 x i32> %v, splat (i32 1)", "%9 = zext nneg i32 %x to i64")),
    (18, "@v = global <2 x ptr> splat (ptr getelementptr (i8, ptr @v, i64 1))\n"),
    (16, body("%r = atomicrmw uinc_wrap ptr %p, i32 %x monotonic")),
    (15, body("%r = atomicrmw xchg ptr %p, ptr null monotonic")),
    (15, "declare ptr @f(ptr allocptr, ptr byval(ptr)) allockind(\"free\") uwtable(sync)\n"),
]  # fmt: skip


@pytest.mark.parametrize(("first", "text"), NEWER)
def test_a_newer_spelling_goes_down(first, text):
    assemble(first, text)
    assert rewrite(text, f"convert-version<{first}>") == text
    for version in {first - 1, 14}:
        converted = rewrite(text, f"convert-version<{version}>")
        assert converted != text
        assemble(version, converted)


def as_23_prints(text):
    flags = ("-Wno-override-module", "-S", "-emit-llvm", "-x", "ir", "-", "-o", "-")
    return re.findall(r"(?m)^@.*", run_tool("clang-23", *flags, input=text).decode())


def test_floats_keep_their_bits():
    literals = (
        "1.000000e-01",
        "-0.3",
        "0x1.8p1",
        "+inf",
        "-inf",
        "-qnan",
        "+nan(0x5)",
        "-snan(0x3)",
    )
    types = ("half", "bfloat", "float", "double", "x86_fp80", "fp128", "ppc_fp128")
    values = [f"{type_} {each}" for type_ in types for each in literals]
    del values[-2:]  # LLVM keeps no payload in a ppc_fp128
    values += [
        "float 1.401300e-45",
        "float f0x7FA00001",
        "half f0x0001",
        "x86_fp80 f0x3FFFC000000000000001",
    ]
    values += [f"{type_} f0x3FF00000000000013C10000000000003" for type_ in types[-2:]]
    text = "".join(f"@float.{index} = global {each}\n" for index, each in enumerate(values))
    converted = rewrite(text, "convert-version<14>")
    assemble(14, converted)
    assert as_23_prints(converted) == as_23_prints(text)
    before, after = (kernelpass.parse(each).global_variables for each in (text, converted))
    assert [each.initializer.bits for each in before] == [each.initializer.bits for each in after]


@pytest.mark.parametrize(
    ("effects", "version", "expected"),
    [
        ("none", 15, "readnone"),
        ("argmem: read", 15, "argmemonly readonly"),
        ("read, argmem: write", 15, ""),
        ("argmem: write, inaccessiblemem: write", 15, "inaccessiblemem_or_argmemonly writeonly"),
        ("errnomem: write", 20, "memory(write, argmem: none, inaccessiblemem: none)"),
        ("target_mem0: write", 21, "memory(inaccessiblemem: write)"),
    ],
)
def test_memory_effects_only_widen(effects, version, expected):
    text = f"; Function Attrs: cold memory({effects})\ndeclare void @f() cold memory({effects})\n"
    converted = rewrite(text, f"convert-version<{version}>")
    listed = f"cold {expected}".strip()
    assert converted == f"; Function Attrs: {listed}\ndeclare void @f() {listed}\n"
    assemble(version, converted)


def test_denormal_modes_go_both_ways():
    new = "declare void @f() denormal_fpenv(preservesign|ieee, float: positivezero)\n"
    old = rewrite(new, "convert-version<22>")
    assert '"denormal-fp-math"="preserve-sign,ieee"' in old
    assert '"denormal-fp-math-f32"="positive-zero,positive-zero"' in old
    assert rewrite(old, "convert-version<23>") == new


def test_attributes_of_23_come_back_from_llvms_passes():
    text = "define void @f() noipa denormal_fpenv(preservesign) {\n  ret void\n}\n"
    attributes = kernelpass.parse(rewrite(text, "instcombine")).get("f").attributes
    assert attributes == kernelpass.parse(text).get("f").attributes


def test_passes_obey_the_decimals_and_modes_of_23():
    widened = "%w = fpext float %f to double", "%r = fcmp olt double %w, 5.000000e-01"
    text = body(*widened, "store i1 %r, ptr %p", "store float 1.000000e-01, ptr %p")
    assert "fcmp olt float" in rewrite(text, "lossless-cast")
    stored = kernelpass.parse(text).get("f").instructions[-2].operands[0]
    assert stored.bits == 0x3DCCCCCD
    flushing = "define void @g() denormal_fpenv(preservesign) {\n  ret void\n}\n"
    assert "call void @g" in rewrite(body("call void @g()") + flushing, "inline-calls")


def test_a_promise_that_only_gave_poison_does_not_become_undefined_behaviour():
    loads = "%a = load i8, ptr %p, !range !0", "%b = load i8, ptr %p, !range !0, !noundef !{}"
    old = body(*loads) + "!0 = !{i8 0, i8 2}\n"
    assert rewrite(old, "convert-version<15>") == old
    converted = rewrite(old + "declare void @g() memory(none)\n", "convert-version<15>")
    promised = [
        "range" in each.metadata for each in kernelpass.parse(converted).get("f").instructions
    ]
    assert promised == [False, True, False]


def test_strings_comments_and_names_are_no_keywords():
    text = '@writable = global [12 x i8] c"splat (0.1) " ; or disjoint\n@b8 = global i8* null\n'
    assert rewrite(text, "convert-version<14>") == text


WIDE = 'target datalayout = "e-i64:64-i128:128"\ntarget triple = "x86_64-linux-gnu"\n'


@pytest.mark.parametrize(
    ("version", "text", "message"),
    [
        (18, "\ndeclare preserve_nonecc void @f()\n", "2:9: .* LLVM 18 has no such 'preserve_nonecc'"),
        (18, body("%r = call i64 @llvm.readsteadycounter()"), "2:8: .* has no llvm.readsteadycounter"),
        (17, WIDE + "@s = global { i8, i128 } zeroinitializer\n", "3:1: .* would lay out"),
        (22, "\n@g = global i64 and (i64 ptrtoint (i64* @g to i64), i64 3)\n", "2:1: .* no 'and'"),
        (15, 'declare void @f(target("vendor.handle"))\n', "LLVM 15 has no type target"),
        (17, WIDE + "@p = global ptr getelementptr ({ i8, i128 }, ptr null, i32 1)\n", "would lay out"),
        (14, body('callbr void asm "", "!i"() to label %a [label %a]', "a:"), "2:3: .* 'callbr'"),
        (17, body("%r = call i32 @llvm.amdgcn.wave.id()", "%s = zext nneg i32 %r to i64"), "has no llvm.amdgcn.wave.id"),
        (13, "", "from 14 to 23"),
    ],
)  # fmt: skip
def test_a_meaning_that_cannot_be_spelled_is_refused(version, text, message):
    with pytest.raises(KernelpassError) as raised:
        kernelpass.run(kernelpass.parse(text), f"convert-version<{version}>")
    assert re.search(message, str(raised.value))


def test_each_literal_of_a_wide_phi_has_the_phis_type():
    cases = "".join(f"i32 {number}, label %b{number} " for number in range(100))
    blocks = "".join(f"b{number}:\n  br label %join\n" for number in range(100))
    incoming = "".join(f", [ splat (i8 {number}), %b{number} ]" for number in range(100))
    text = f"""define <2 x i8> @f(i32 %key, ptr %p) {{
entry:
  store <3 x i8> splat (i8 7), ptr %p
  switch i32 %key, label %join [ {cases}]
{blocks}join:
  %v = phi <2 x i8> [ poison, %entry ]{incoming}
  ret <2 x i8> %v
}}"""
    converted = rewrite(text, "convert-version<17>")
    assemble(17, converted)
    assert "<i8 7, i8 7, i8 7>" in converted and "[ <i8 99, i8 99>, %b99 ]" in converted


@pytest.mark.parametrize("version", [14, 17])
def test_an_argument_that_a_declaration_gains_is_numbered_like_its_others(version):
    declaration = "<4 x i32> @llvm.masked.load.v4i32.p0"
    text = (
        f"declare {declaration}(ptr, <4 x i1>, <4 x i32>)\n"
        "define void @f(ptr %p, <4 x i1> %m) {\n"
        f"  %r = call {declaration}(ptr align 4 %p, <4 x i1> %m, <4 x i32> poison)\n"
        "  ret void\n}\n"
    )
    module = kernelpass.parse(text)
    module.state_version(22)
    kernelpass.run(module, f"convert-version<{version}>")
    assemble(version, str(module))

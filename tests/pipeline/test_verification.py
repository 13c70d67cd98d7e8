"""A large module is verified like a small one, and old syntax passes only in its own versions."""

import pytest

import kernelpass
from kernelpass import KernelpassError, Pass, ir
from kernelpass.checking import verification
from tests.support import assemble, rewrite

PADDING = "; " + "x" * 2000 + "\n"
DEBUG_INFO = """
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "f", unit: !1, spFlags: DISPFlagDefinition)
!4 = distinct !DISubprogram(name: "g", unit: !1, spFlags: DISPFlagDefinition)
!5 = !DILocalVariable(name: "v", scope: !3)
!6 = !DILocalVariable(name: "v", scope: !4)
!7 = !DILocation(line: 1, scope: !3)
!8 = !DILocation(line: 1, scope: !4)
"""


def pair(first, second, rest=""):
    bodies = f"define void @f() !dbg !3 {{ {first} }}\ndefine void @g() !dbg !4 {{ {second} }}\n"
    return f"@x = global i32 0\n{bodies}{PADDING}{DEBUG_INFO}{rest}"


@pytest.fixture(params=[1, 2, 3], autouse=True)
def _shares(request, monkeypatch):
    monkeypatch.setattr(verification, "share_count_for", lambda size: request.param)


STORES = "store i32 0, ptr @x store i32 0, ptr @x ret void"
ASSIGNED = "%v = alloca i32, !DIAssignID !9\n#dbg_assign(i32 0, !{}, !DIExpression(), !9, ptr %v, !DIExpression(), !{})\nret void"
SPANNING = {
    "wrong number of indexes": pair(STORES, f"{STORES} uselistorder ptr @x, {{ 1, 0 }}"),
    "same function": pair(
        ASSIGNED.format(5, 7), ASSIGNED.format(6, 8), "!9 = distinct !DIAssignID()"
    ),
    "all indices passed to llvm.localrecover": pair(
        "%v = alloca i32 call void (...) @llvm.localescape(ptr %v) ret void",
        "call ptr @llvm.localrecover(ptr @f, ptr null, i32 1) ret void",
        "declare void @llvm.localescape(...)",
    ),
    "should not appear in a module": pair(
        "#dbg_value(i32 0, !5, !DIExpression(), !7) ret void",
        "call void @llvm.dbg.value(metadata i32 0, metadata !6, metadata !DIExpression()), !dbg !8 ret void",
    ),
}


@pytest.mark.parametrize("message", SPANNING)
def test_a_fault_that_spans_functions_is_found(message):
    with pytest.raises(KernelpassError, match=message):
        rewrite(SPANNING[message], "verify")


@pytest.mark.parametrize(
    "tamper",
    [
        lambda m: setattr(m.get("f")._body, "text", " ret i8 0 "),
        lambda m: setattr(m.get("x")._header, "text", "@x = addrspace(1) global i32 0"),
        lambda m: m._entities.remove(m.get("x")),
    ],
)
def test_the_verdict_does_not_rest_on_what_a_pass_admits(tamper):
    class Tamper(Pass):
        """Change text, and mark no part of it as changed."""

        name = "tamper"

        def run(self, module, report):
            tamper(module)
            module.add_global_variable("other", ir.zero(ir.I8))

    with pytest.raises(KernelpassError, match="the output of 'tamper' is not"):
        kernelpass.run(kernelpass.parse(pair(STORES, "ret void")), Tamper)


def ident(version):
    return f'\n!llvm.ident = !{{!0}}\n!0 = !{{!"clang version {version}"}}'


CALLS_F = """
declare spir_func void @f()
define spir_kernel void @k() { ret void }
define void @g() { call spir_func void @f() ret void }
"""


def test_only_an_old_version_may_come_to_call_a_kernel():
    assemble(19, rewrite(CALLS_F + ident("19.1.7"), "wrap-calls<f=k>"))
    upgraded = "declare void @h(ptr captures(none), ptr dead_on_return)" + ident("19.1.7")
    assemble(19, rewrite(CALLS_F + ident("19.1.7"), "dce,wrap-calls<f=k>"))
    for rest in (ident("22.1.0"), "", upgraded):
        with pytest.raises(KernelpassError, match="does not permit calls"):
            rewrite(CALLS_F + rest, "wrap-calls<f=k>")


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("define spir_kernel void @k() { call spir_kernel void @k() ret void }", 20),
        ("@g = global i64 mul (i64 ptrtoint (ptr @g to i64), i64 3)", 20),
        ("@g = global i64 zext (i32 ptrtoint (ptr @g to i32) to i64)", 17),
        ("declare void @f(x86_mmx)", 19),
        ("!a = !{!1} !1 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !{})", 20),
    ],
)
def test_an_old_spelling_is_refused_in_newer_input(text, last):
    for rest in ("", ident(f"{last}.1.0")):
        assert rewrite(text + rest, "verify") == text + rest
    with pytest.raises(KernelpassError):
        rewrite(text + ident(f"{last + 1}.1.0"), "verify")


@pytest.mark.parametrize("is_bitcode", [False, True])
def test_no_line_is_cited_of_a_text_that_llvm_printed(is_bitcode):
    text = "\n" * 9 + "define spir_kernel void @k(ptr addrspace(1) %p) { ret void }"
    module = kernelpass.parse(assemble(22, text) if is_bitcode else text)
    with pytest.raises(KernelpassError, match="has 1 arguments") as raised:
        kernelpass.run(module, "dce," * (not is_bitcode) + "physical-pointer-args<skip=k:9>")
    assert not raised.value.line


def test_a_string_of_the_program_tells_no_version():
    text = '@s = constant [18 x i8] c"clang version 22.1" @g = global i64 mul (i64 ptrtoint (ptr @g to i64), i64 3)'
    assert rewrite(text + ident("19.1.7"), "verify").startswith(text)

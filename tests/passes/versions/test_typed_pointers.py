"""Giving pointers their types for LLVM 14, and for LLVM 15 on SPIR."""

import pytest

import kernelpass
from tests.passes.versions.examples import body
from tests.support import assemble, clang, printed_by, rewrite, run_tool

WINDOWS = "--target=x86_64-pc-windows-msvc"


def compile_for_windows(text):
    return run_tool("clang-14", WINDOWS, "-w", "-S", "-xir", "-", "-o-", input=text).decode()


def refusal(text, version=14):
    with pytest.raises(kernelpass.KernelpassError) as raised:
        rewrite(text, f"convert-version<{version}>")
    return raised.value


def test_a_call_through_another_type_in_a_text_with_no_pointer(tmp_path):
    caller = clang(22, "int f(); int g(void) { return f(20); }", "-O2", language="c")
    assert "ptr" not in caller.split()
    source = "int printf(const char *, ...), g(void); int f(int x) { return x + 1; }"
    main = clang(14, source + 'int main(void) { printf("%d", g()); }', language="c")
    assert printed_by(14, rewrite(caller, "convert-version<14>"), tmp_path, main) == "21"


@pytest.mark.parametrize("version", [14, 15])
def test_annotations_get_their_strings_where_older_clangs_put_them(version):
    source = """typedef struct { int n __attribute__((annotate("field"))); } S;
    kernel void k(global S *p) {
      int x __attribute__((annotate("variable"))) = 1;
      p[0].n = p[1].n + __builtin_annotation(x, "value");
    }"""
    after = rewrite(clang(22, source, "-O0"), f"convert-version<{version}>")
    assemble(version, after)
    for name in ("ptr.annotation.p1i8", "var.annotation", "annotation.i32"):
        assert f"@llvm.{name}(" in after
    assert "addrspacecast" not in after


def test_a_catchpad_stays_first_in_its_block():
    source = "void g(); int f() { try { g(); } catch (int k) { return k; } return 0; }"
    after = rewrite(clang(22, source, WINDOWS, "-O2", language="c++"), "convert-version<14>")
    assemble(14, after)
    assert "CatchObjOffset" in compile_for_windows(after)


def test_a_phi_takes_its_cast_from_before_a_catchswitch():
    text = """
    declare void @g()
    declare i32 @__CxxFrameHandler3(...)
    define void @f(ptr byval(i64) %copy) personality ptr @__CxxFrameHandler3 {
      %slot = alloca i32
      invoke void @g() to label %done unwind label %dispatch
    dispatch:
      %switch = catchswitch within none [label %handler] unwind to caller
    handler:
      %first = phi ptr [ %slot, %dispatch ]
      %second = phi ptr [ %copy, %dispatch ]
      %pad = catchpad within %switch [ptr null, i32 64, ptr null]
      store ptr %first, ptr %second
      catchret from %pad to label %done
    done:
      ret void
    }
    """
    assemble(14, rewrite(text, "convert-version<14>"))


@pytest.mark.parametrize(
    ("code", "is_refused"),
    [
        ("try { g(); } catch (...) { x = __builtin_tan(x); g(); }", True),
        ("try { g(); } catch (...) { try { g(); } catch (int) {} x = __builtin_tan(x); g(); }", True),
        ("try { g(); } catch (...) { x = 1; } x = __builtin_tan(x);", False),
    ],
)  # fmt: skip
def test_no_call_is_added_to_a_funclet(code, is_refused):
    source = f"void g(); double f(double x) {{ {code} return x; }}"
    text = clang(22, source, WINDOWS, "-fno-math-errno", language="c++")
    if is_refused:
        assert "funclet" in refusal(text).message
    else:
        assert "tan" in compile_for_windows(rewrite(text, "convert-version<14>"))


def test_a_thunk_still_forwards_its_varargs():
    text = "define void @f(ptr %p, ...) {\n  musttail call void (ptr, ...) %p(ptr %p, ...)\n  ret void\n}\n"
    assemble(14, rewrite(text, "convert-version<14>"))


@pytest.mark.parametrize(
    "called",
    [
        "<4 x i32> @llvm.masked.load.v4i32.p0(ptr align 4 %p, <4 x i1> %m, <4 x i32> %v)",
        "<4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 undef, <4 x i1> %m, <4 x i32> %v)",
        "void @llvm.masked.compressstore.v4i32(<4 x i32> %v, ptr %p, <4 x i1> %m)",
        "void @llvm.objc.storeStrong(ptr %p, ptr %p)",
        "void @llvm.x86.avx2.maskstore.d(ptr %p, <4 x i32> %v, <4 x i32> %v)",
        "void @llvm.nvvm.mbarrier.init(ptr %p, i32 %x)",
        "<vscale x 4 x i32> @llvm.aarch64.sve.ld1.nxv4i32(<vscale x 4 x i1> undef, ptr %p)",
    ],
)
def test_an_intrinsics_pointers_get_the_types_that_it_wants(called):
    assemble(14, rewrite(body(f"call {called}"), "convert-version<14>"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("declare void @f(ptr swifterror)\n", "swifterror"),
        ("declare ptr @llvm.swift.async.context.addr()\n", "pointer types"),
        ("declare i64 @llvm.aarch64.ldxr.p0(ptr)\n" + body("call i64 @llvm.aarch64.ldxr.p0(ptr elementtype(i32) %p)"), "pointer types"),
    ],
)  # fmt: skip
def test_a_pointer_that_cannot_be_given_its_type_is_refused(text, message):
    error = refusal(text)
    assert (error.line, message in error.message) == (1, True)

from ctypes import c_int
from itertools import permutations

import pytest

import kernelpass
from kernelpass import KernelpassError
from kernelpass.analysis.calls import call_graph
from tests.jit import Jit
from tests.support import assemble, rewrite

PIPELINE = """define i32 @f(i32 %x) { %r = mul i32 %x, 2  ret i32 %r }
define i32 @g(i32 %x) { %r = call i32 @f(i32 %x)  ret i32 %r }
define i32 @h(i32 %x) { %r = call i32 @f(i32 7)  ret i32 %r }
define i32 @k(i32 %x) { ret i32 100 }
define i32 @out(i32 %x) {
  %a = call i32 @g(i32 %x)  %b = call i32 @h(i32 %x)  %c = call i32 @k(i32 %x)
  %d = add i32 %a, %b  %e = add i32 %d, %c  ret i32 %e
}
"""


def edges(text):
    graph = call_graph(kernelpass.parse(text))
    return {f"{a.name}>{b.name}" for a, b in graph.edges if a.name != "out"}


@pytest.mark.parametrize(
    ("requests", "expected"),
    [
        ("f=G", "g>G h>G G>f"),
        ("g:f=C", "g>C h>f C>f"),
        ("f=G g:f=C", "g>C h>G C>f G>f"),
        ("g:f=C h:f=C", "g>C h>C C>f"),
        ("f=G G=G2", "g>G2 h>G2 G2>G G>f"),
        ("f=z z=a a=m", "g>m h>m m>a a>z z>f"),
        ("g:f=C g:C=C2", "g>C2 C2>C C>f h>f"),
        ("g:f=C g:C=B g:B=D", "g>D D>B B>C C>f h>f"),
        ("f=G g:G=C", "g>C C>G h>G G>f"),
        ("g:f=C C=G", "g>G G>C C>f h>f"),
        ("g:f=C C:f=D", "g>C C>D D>f h>f"),
        ("f=G G:f=D", "g>G h>G G>D D>f"),
        ("absent:f=C C=G", "g>f h>f"),
        ("out=G", "g>f h>f"),
        ("g:f=C g:f=C", "g>C h>f C>f"),
    ],
)
def test_each_arrangement_in_any_order(requests, expected):
    outputs = [
        rewrite(PIPELINE, f"wrap-calls<{';'.join(each)}>")
        for each in permutations(requests.split())
    ]
    for output in outputs:
        assert edges(output) == set(expected.split())
    assert rewrite(output, f"wrap-calls<{requests.replace(' ', ';')}>") == output
    assemble(14, output)
    assert Jit(output).function("out", c_int, c_int)(5) == 124
    assert rewrite(output, "inline-calls").count("define") == 5


def test_a_function_keeps_calling_itself():
    text = PIPELINE.replace("mul i32 %x, 2", "call i32 @f(i32 %x)")
    assert edges(rewrite(text, "wrap-calls<f=G>")) == {"f>f", "g>G", "h>G", "G>f"}


EXTRA = """@data = global i32 0
declare i64 @wide(i32)
declare i32 @signed(i32 signext)
declare i32 @printf(i32, ...)
define i32 @prints() { %r = call i32 (i32, ...) @printf(i32 1)  ret i32 %r }
define i32 @indirectly(i32 %x) { %r = call i32 @g(i32 %x)  ret i32 %r }
"""


@pytest.mark.parametrize(
    ("requests", "message"),
    [
        ("k:f=C", "'k' does not call 'f' directly; it calls nothing"),
        ("out:f=C", "it calls 'g', 'h', 'k'"),
        ("f:f=C", "calls of itself"),
        (":f=C", "expected CALLEE=WRAPPER"),
        ("f", "expected CALLEE=WRAPPER"),
        ("", "expected CALLEE=WRAPPER"),
        ("g:f=C;h:f=C;g:f=D", "give 'g' two wrappers"),
        ("f=A;f=B", "give all callers two wrappers"),
        ("f=f", "cycle: f -> f"),
        ("f=A;A=B;B=A", "cycle: A -> B -> A"),
        ("f=indirectly", "never reaches 'f': indirectly -> g -> indirectly"),
        ("f=W;k=W", "cannot forward to"),
        ("f=wide", r"is 'i64 \(i32\)', and must match 'i32 \(i32\)'"),
        ("f=signed", "must match"),
        ("f=data", "@data is not a function"),
        ("f=llvm.mine", "intrinsics"),
        ("printf=W", "variadic"),
        ("print=W", "no function 'print'; did you mean"),
    ],
)
def test_bad_requests(requests, message):
    with pytest.raises(KernelpassError, match=message):
        rewrite(PIPELINE + EXTRA, f"wrap-calls<{requests}>")


@pytest.mark.parametrize("requests", ["f=counted", "f=W;W:f=counted", "f=counted;counted=W"])
def test_a_wrapper_with_effects_is_not_optimised_away(requests):
    text = """@calls = global i32 0
define fastcc i32 @f(i32 %x) noinline nounwind willreturn memory(none) { ret i32 %x }
define i32 @counted(i32 %x) noinline {
  %old = load i32, ptr @calls  %new = add i32 %old, 1  store i32 %new, ptr @calls
  %r = call fastcc i32 @f(i32 %x)  %s = add i32 %r, 50  ret i32 %s
}
define i32 @middle(i32 %x) noinline nounwind willreturn memory(none) {
  %r = call fastcc i32 @f(i32 %x) nounwind willreturn memory(none), !range !{i32 0, i32 2}
  %big = icmp ugt i32 %r, 9  %s = zext i1 %big to i32  ret i32 %s
}
define i32 @main() {
  %a = call i32 @middle(i32 1) memory(none)  %b = call i32 @middle(i32 1) memory(none)  ret i32 %a
}"""
    jit = Jit(rewrite(text, f"wrap-calls<{requests}>"), optimize=True)
    assert jit.function("main", c_int)() == 1
    assert jit.variable("calls", c_int).value == 2


def test_a_made_wrapper_passes_values_as_its_callee_does():
    text = """declare signext i8 @"odd name"(i8 zeroext, i32* byval(i32) align 8)
define i8 @g(i32* %p) { %r = call signext i8 @"odd name"(i8 zeroext 1, i32* byval(i32) align 8 %p)  ret i8 %r }"""
    output = rewrite(text, 'wrap-calls<odd name=a "wrapper">')
    assemble(14, output)
    wrapper = kernelpass.parse(output).get('a "wrapper"')
    assert wrapper.is_local
    assert str(wrapper).count("zeroext") == str(wrapper).count("byval(i32) align 8") == 2


@pytest.mark.parametrize("callee", ["touch", "via"])
def test_alias_scopes_do_not_hide_a_wrappers_effects(callee):
    text = f"""@count = global i32 0
define void @touch(ptr %p) noinline memory(argmem: write) {{ store volatile i32 1, ptr %p  ret void }}
define void @via(ptr %p) noinline memory(argmem: write) {{ call void @touch(ptr %p)  ret void }}
define void @counted(ptr %p) noinline {{ store i32 5, ptr @count  call void @touch(ptr %p)  ret void }}
define internal i32 @work(ptr noalias %p) {{
  store i32 0, ptr @count  call void @{callee}(ptr %p)  %n = load i32, ptr @count  ret i32 %n
}}
define i32 @main() {{ %slot = alloca i32  %n = call i32 @work(ptr %slot)  ret i32 %n }}"""
    output = rewrite(text, "inline-calls,wrap-calls<touch=counted>")
    assert Jit(output, optimize=True).function("main", c_int)() == 5


def test_calls_of_a_caller_forget_the_range_of_the_old_result():
    text = """define range(i32 0, 2) i32 @bit() noinline { ret i32 1 }
define i32 @more() noinline { %b = call i32 @bit()  %r = add i32 %b, 8  ret i32 %r }
define range(i32 0, 2) i32 @via() noinline { %b = call i32 @bit()  ret i32 %b }
define i32 @main() { %b = call i32 @via(), !range !0  %r = lshr i32 %b, 1  ret i32 %r }
!0 = !{i32 0, i32 2}"""
    output = rewrite(text, "wrap-calls<bit=more>")
    assert "!range" not in output
    assert Jit(output, optimize=True).function("main", c_int)() == 4

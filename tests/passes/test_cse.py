from ctypes import c_int

import pytest

import kernelpass
from tests.jit import Jit
from tests.support import assemble, rewrite

DECLARATIONS = """declare i32 @pure(i32) memory(none)
declare i32 @old(i32) readnone
declare i32 @reads(i32) memory(read)
declare i32 @ballot(i32) convergent memory(none)
declare i32 @unknown(i32)
declare void @use(...)
!0 = !{i32 0, i32 9}
"""


def survivors(first, second, type_="i32"):
    text = f"""{DECLARATIONS}define void @f(i32 %x, i32 %y, float %r, ptr %p) {{
  %a = {first}
  %b = {second}
  call void (...) @use({type_} %a, {type_} %b)
  ret void
}}"""
    output = rewrite(text, "cse")
    assemble(22, output)
    return [str(each)[5:] for each in kernelpass.parse(output).get("f").instructions[:-2]]


@pytest.mark.parametrize(
    ("first", "second", "kept", "type_"),
    [
        ("add nuw nsw i32 %x, %y", "add nsw i32 %y, %x", "add nsw i32 %x, %y", "i32"),
        ("udiv i32 %x, %y", "udiv exact i32 %x, %y", "udiv i32 %x, %y", "i32"),
        ("icmp samesign eq i32 %x, 1", "icmp eq i32 1, %x", "icmp eq i32 %x, 1", "i1"),
        ("fmul fast float %r, %r", "fmul nnan float %r, %r", "fmul nnan float %r, %r", "float"),
        ("fcmp fast olt float %r, %r", "fcmp olt float %r, %r", "fcmp olt float %r, %r", "i1"),
        (
            "getelementptr inbounds i8, ptr %p, i32 %x",
            "getelementptr i8,ptr %p,i32 %x",
            "getelementptr i8, ptr %p, i32 %x",
            "ptr",
        ),
        (
            "call i32 @pure(i32 1), !range !0",
            "call i32 @pure(i32 1)",
            "call i32 @pure(i32 1)",
            "i32",
        ),
        ("call i32 @old(i32 1)", "call i32 @old(i32 1)", "call i32 @old(i32 1)", "i32"),
    ],
)
def test_the_survivor_claims_only_what_both_did(first, second, kept, type_):
    assert survivors(first, second, type_) == [kept]


@pytest.mark.parametrize(
    ("first", "second", "type_"),
    [
        ("sub i32 %x, %y", "sub i32 %y, %x", "i32"),
        ("icmp slt i32 %x, %y", "icmp ult i32 %x, %y", "i1"),
        ("fadd float %r, 0.0", "fadd float %r, -0.0", "float"),
        ("getelementptr i8, ptr %p, i32 1", "getelementptr i32, ptr %p, i32 1", "ptr"),
        ("load i32, ptr %p", None, "i32"),
        ("alloca i32", None, "ptr"),
        ("call i32 @reads(i32 1)", None, "i32"),
        ("call i32 @ballot(i32 1)", None, "i32"),
        ("call i32 @unknown(i32 1)", None, "i32"),
        ('call i32 asm sideeffect "rdtsc", "=r"() memory(none)', None, "i32"),
    ],
)
def test_what_is_never_merged(first, second, type_):
    assert survivors(first, second or first, type_) == [first, second or first]


def test_only_a_dominating_instruction_is_reused():
    text = """define i32 @f(i32 %x) {
entry: %a = mul i32 %x, 3  %a2 = add i32 %a, 1  %odd = trunc i32 %x to i1  br i1 %odd, label %left, label %right
end: %p = phi i32 [ %l, %left ], [ %r, %right ]  %e = xor i32 %x, 9  %s = add i32 %p, %e  ret i32 %s
left: %b = mul i32 %x, 3  %b2 = add i32 %b, 1  %c = xor i32 %x, 9  %l = sub i32 %b2, %c  br label %end
right: %r = xor i32 %x, 9  br label %end
dead: %d = mul i32 %x, 3  ret i32 %d
}"""
    output = rewrite(text, "cse")
    before, after = (
        {each.name for each in kernelpass.parse(version).get("f").instructions}
        for version in (text, output)
    )
    assert before - after == {"b", "b2"}
    assert [Jit(output).function("f", c_int, c_int)(x) for x in (1, 2)] == [4, 22]


@pytest.mark.parametrize("marker", ["presplitcoroutine", '"coroutine.presplit"="0"'])
def test_a_coroutine_keeps_its_calls_since_it_may_change_threads(marker):
    text = f"""declare i64 @pthread_self() readnone
define i1 @f() {marker} {{
  %a = call i64 @pthread_self()  %b = call i64 @pthread_self()  %same = icmp eq i64 %a, %b  ret i1 %same
}}"""
    assert rewrite(text, "cse") == text

"""`mem2reg`, `strip-debug` and `internalize` do what opt's do."""

from collections import Counter
from ctypes import c_int

import pytest
from hypothesis import given, strategies as st

from tests.jit import Jit
from tests.support import clang, cli, data, parse, printed_by, rewrite, run_tool

OPTIMIZABLE = ("-O1", "-Xclang", "-disable-llvm-passes")


def opt(version, text, *flags):
    return run_tool(f"opt-{version}", "-S", *flags, input=text).decode()


def census(text):
    return Counter(
        each.kind for function in parse(text).functions for each in function.instructions
    )


@pytest.mark.parametrize("version", [14, 16, 22, 23])
@pytest.mark.parametrize(("name", "language"), [("inlining.c", "c"), ("inlining.cpp", "c++")])
def test_programs_print_the_same(version, name, language, tmp_path):
    text = clang(version, data(name), "-g", *OPTIMIZABLE, language=language)
    promoted, stripped = rewrite(text, "mem2reg"), rewrite(text, "strip-debug")
    assert len({printed_by(version, each, tmp_path) for each in (text, promoted, stripped)}) == 1
    assert "dbg" not in stripped and "!DI" not in stripped
    assert "dbg.value" in promoted or "#dbg_value" in promoted
    if version < 23:
        ours, theirs = census(promoted), census(opt(version, text, "-passes=mem2reg"))
        assert all(ours[each] == theirs[each] for each in ("alloca", "load", "store", "phi"))
        assert census(stripped) == census(opt(version, text, "-strip-debug"))


STEPS = st.lists(st.tuples(*[st.integers(0, 2)] * 2, st.booleans()), max_size=3)


@given(st.lists(st.tuples(STEPS, st.integers(1, 6), st.integers(1, 6)), min_size=6, max_size=6))
def test_promotion_in_any_control_flow(blocks):
    lines = ["define i32 @f(i32 %x) {", "%fuel = alloca i32", "store i32 20, ptr %fuel"]
    lines += (f"%s{n} = alloca i32\nstore i32 {n}, ptr %s{n}" for n in range(3))
    lines.append("br label %b0")
    for n, (steps, left, right) in enumerate(blocks):
        lines.append(f"b{n}:")
        for at, (source, target, adds) in enumerate(steps):
            lines.append(
                f"%v{n}.{at} = load i32, ptr %s{source}\n%w{n}.{at} = add i32 %v{n}.{at}, %x"
            )
            lines.append(f"store i32 %{'vw'[adds]}{n}.{at}, ptr %s{target}")
        lines.append(f"""%f{n} = load i32, ptr %fuel
            %g{n} = sub i32 %f{n}, 1
            store i32 %g{n}, ptr %fuel
            %way{n} = urem i32 %f{n}, 3
            %c{n} = select i1 false, i32 0, i32 %way{n}
            %empty{n} = icmp eq i32 %f{n}, 0
            %k{n} = select i1 %empty{n}, i32 9, i32 %c{n}
            switch i32 %k{n}, label %b6 [i32 0, label %b{left} i32 1, label %b{right} i32 2, label %b{left}]""")
    lines.append(
        "b6:\n%p = load i32, ptr %s0\n%q = load i32, ptr %s1\n%r = mul i32 %p, 1000\n%t = add i32 %r, %q\nret i32 %t }"
    )
    text = "\n".join(lines)
    promoted = rewrite(text, "mem2reg")
    assert "alloca" not in promoted
    assert len({Jit(each).function("f", c_int, c_int)(7) for each in (text, promoted)}) == 1


def test_phis_that_only_pass_one_value_around_a_loop_nest_go():
    text = """define i32 @f(i32 %x, i1 %again) {
      %slot = alloca i32
      store i32 %x, ptr %slot
      br label %outer
    outer:
      br label %inner
    inner:
      %v = load i32, ptr %slot
      store i32 %v, ptr %slot
      br i1 %again, label %inner, label %latch
    latch:
      br i1 %again, label %outer, label %exit
    exit:
      ret i32 %v
    }"""
    promoted = rewrite(text, "mem2reg")
    assert "phi" not in promoted and "ret i32 %x" in promoted


def test_a_load_of_its_own_result_is_reported():
    body = "%slot = alloca i8\nstore i8 %v, ptr %slot\n%v = load i8, ptr %slot\nret i8 %v"
    done = cli("-passes=mem2reg", input=f"define i8 @f() {{\n{body}\n}}", timeout=60)
    assert done.returncode == 1 and "does not dominate all uses" in done.stderr


def test_optnone_is_left_with_a_note():
    text = clang(22, "int f(int x) { return x; }", language="c")
    done = cli("-passes=mem2reg", input=text)
    assert done.stdout.decode() == text and "-disable-O0-optnone" in done.stderr


LINKAGES = """$pair = comdat any
$kept = comdat any
@a = global i8 0
@b = linkonce_odr global i8 0, comdat($pair)
@c = linkonce_odr global i8 0, comdat($pair)
@api_one = linkonce_odr global i8 0, comdat($kept)
@its_sibling = linkonce_odr global i8 0, comdat($kept)
@used = hidden global i8 0
@compiler_used = hidden global i8 0
@outside = externally_initialized global i8 0
@exported = dllexport global i8 0
@elsewhere = available_externally global i8 0
@declared = external global i8
@shared = common global i8 0
@alias = alias i8, ptr @a
@llvm.used = appending global [1 x ptr] [ptr @used]
@llvm.compiler.used = appending global [1 x ptr] [ptr @compiler_used]
define void @main() {
  ret void
}"""


@pytest.mark.parametrize(
    "flags",
    [
        ["-passes=internalize"],
        ["-passes=internalize<preserve-gv=a;preserve-gv=main>"],
        ["-passes=internalize", "-internalize-public-api-list=api_*,main"],
        ["-passes=internalize", "-internalize-public-api-file=api.txt"],
        ["@flags.txt"],
    ],
)
def test_internalize(flags, tmp_path):
    (tmp_path / "api.txt").write_text("alias\nb\n")
    (tmp_path / "flags.txt").write_text("'-passes=internalize<preserve-gv=shared>'\n@more.txt")
    (tmp_path / "more.txt").write_text("-S")
    ours = cli(*flags, input=LINKAGES, cwd=tmp_path).stdout
    theirs = run_tool("opt-22", "-S", *flags, input=LINKAGES, cwd=tmp_path)
    first, second = (
        {each.name: each.linkage for each in parse(text.decode()).globals}
        for text in (ours, theirs)
    )
    assert first == second


def test_the_flag_strips_before_the_main_job():
    output = cli(
        "-strip-debug", input=clang(15, "kernel void k(global int *p) { *p = 1; }", "-g")
    ).stdout
    assert b"inttoptr" in output and b"!DI" not in output


@pytest.mark.parametrize(
    ("flag", "status", "message"),
    [
        ("@loop.txt", 2, "includes itself"),
        ("@quote.txt", 2, "no closing quotation"),
        ("-internalize-public-api-file=none", 2, "cannot read 'none'"),
        ("-internalize-public-api-list=f", 1, "has no 'internalize'"),
        ("-passes=strip-dbug", 1, "did you mean 'strip-debug'"),
        ("-passes=licm", 1, "'licm'; -print-passes"),
        ("-passes=loop-unswitch", 1, "'loop-unswitch'; -print-passes"),
    ],
)
def test_mistakes(flag, status, message, tmp_path):
    (tmp_path / "loop.txt").write_text("@loop.txt")
    (tmp_path / "quote.txt").write_text("'a")
    done = cli(flag, cwd=tmp_path)
    assert done.returncode == status and message in done.stderr

"""`extract`, against llvm-extract and against the whole program."""

import pytest

import kernelpass
from kernelpass import KernelpassError
from tests.support import assemble, clang, parse, printed_by, rewrite, run_tool

LIBRARY = """#include <map>
#include <string>
#include <vector>
enum colour { red, green }; struct unrelated { std::map<std::string, colour> names; };
int count_names(unrelated &u) { u.names["x"] = green; return u.names.size(); }
extern "C" { static __attribute__((used)) int total(int n) {
  std::vector<int> numbers;
  for (int i = 0; i < n; i++) numbers.push_back(i * i);
  int sum = 0;
  for (int each : numbers) sum += each;
  return sum;
} }"""
DRIVER = 'int printf(const char *, ...), total(int); int main() { printf("%d", total(5)); }'


@pytest.mark.parametrize(("version", "level"), [(14, "-O0"), (19, "-O2"), (22, "-O0"), (23, "-O2")])
def test_it_agrees_with_llvm_extract(version, level, tmp_path):
    text = clang(version, LIBRARY, "-g", level, language="c++")
    name = next(each.name for each in parse(text).functions if "total" in each.name)
    driver = clang(version, DRIVER.replace("total", name), language="c")
    ours = rewrite(text, f"extract<{name}>")
    assert printed_by(version, ours, tmp_path, driver) == "30"
    assert "unrelated" not in ours and "colour" not in ours
    assert rewrite(ours, f"extract<{name}>") == ours
    if version < 23:
        flags = ["-S", "--recursive", f"--func={name}", "--rglob=.str", "--keep-const-init"]
        theirs = run_tool(f"llvm-extract-{version}", *flags, input=text).decode()
        assert len(ours) < 1.2 * len(theirs)


@pytest.mark.parametrize("version", [14, 22, 23])
def test_kernels_stay_by_default(version):
    source = """constant int used[] = {1, 2}, unused[] = {3}; struct spare { int a; };
    int spare(global struct spare *s) { return s->a + unused[s->a]; }
    kernel void k(global int *p) { *p = used[*p]; }"""
    text = rewrite(clang(version, source, "-O2", "-g"), "physical-pointer-args,extract")
    assemble(version, text)
    assert [each.name for each in parse(text).globals if not each.is_declaration] == ["used", "k"]
    assert "spare" not in text


def test_constructors_stay_where_their_work_is_seen(tmp_path):
    source = """#include <iostream>
    int a, b, c;
    __attribute__((constructor(101))) void first() { a = 2; }
    __attribute__((constructor(102))) void second() { b = a * 3; }
    __attribute__((constructor)) void unseen() { c = 1; }
    extern "C" int total(int n) { std::cout << "sum " << std::flush; return b + n; }"""
    text = rewrite(clang(22, source, language="c++"), "extract<total>")
    assert printed_by(22, text, tmp_path, clang(22, DRIVER, language="c")) == "sum 11"
    assert "unseen" not in text


def test_what_stays_is_as_it_was():
    kept = """$pair = comdat any
%inner = type { i8 }
%outer = type { %inner }
@v = global %outer zeroinitializer, comdat($pair) ; a comment
@sibling = global i8 0, comdat($pair)
@note = private constant i8 1
define ptr @f() #0 !mark !3 {
  ret ptr @v
}
declare void @target()
attributes #0 = { cold }
!3 = !{ptr @target}
!4 = !{ptr @f, !"kernel", i32 1}
"""
    gone = """$lone = comdat any
%spare = type { i16 }
@alias = alias ptr (), ptr @f
define void @g(%spare %s) #1 comdat($lone) {
  ret void
}
attributes #1 = { hot }
!5 = !{ptr @g, !"kernel", i32 1}
!only.g = !{!5}
"""
    lists = """@llvm.used = appending global [2 x ptr] [ptr @g, ptr @f]
@llvm.global.annotations = appending global [2 x { ptr, ptr }] [{ ptr, ptr } { ptr @g, ptr @alias }, { ptr, ptr } { ptr @f, ptr @note }]
!nvvm.annotations = !{!5, !4}
"""
    assert rewrite(kept + gone + lists, "extract<f>") == kept + (
        "@llvm.used = appending global [1 x ptr] [ptr @f]\n"
        "@llvm.global.annotations = appending global [1 x { ptr, ptr }] [{ ptr, ptr } { ptr @f, ptr @note }]\n"
        "!nvvm.annotations = !{!4}\n"
    )


def test_later_edits_reuse_nothing_that_went():
    module = parse(clang(15, LIBRARY, "-g", language="c++"))
    name = next(each.name for each in module.functions if "count_names" in each.name)
    kernelpass.run(module, f"extract<{name}>,inline-calls,mem2reg,strip-debug", verify_each=True)
    assemble(15, str(module))


@pytest.mark.parametrize(
    ("pipeline", "message"),
    [
        ("extract<gg>", "no global 'gg'; did you mean 'g'"),
        ("extract<f>", "@f is only declared"),
        ("extract", "no kernel"),
    ],
)
def test_refusals(pipeline, message):
    with pytest.raises(KernelpassError, match=message):
        rewrite("declare void @f()\n@g = global i8 0", pipeline)


def test_what_is_reached_by_a_section_or_a_library_stays(tmp_path):
    source = """#include <stdlib.h>
    __attribute__((used, section("parts"))) static int one = 100, two = 200;
    extern int __start_parts[], __stop_parts[];
    static void early(void) { setenv("BONUS", "7", 1); }
    __attribute__((used, section(".init_array"))) static void (*entry)(void) = early;
    __attribute__((constructor)) static void late(void) { setenv("MORE", "20", 1); }
    int total(int n) {
      for (int *at = __start_parts; at < __stop_parts; at++) n += *at;
      return n + atoi(getenv("BONUS")) + atoi(getenv("MORE"));
    }"""
    text = rewrite(clang(19, source, language="c"), "extract<total>")
    assert printed_by(19, text, tmp_path, clang(19, DRIVER, language="c")) == "332"


UNIT = """!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "unit.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "g", spFlags: DISPFlagDefinition, unit: !0, type: !DISubroutineType(types: !{}))
define void @f() {
  ret void
}
define void @g() !dbg !3 {
  ret void
}
"""


@pytest.mark.parametrize(
    "notes",
    ["!{!0}", "!{!3}", '!{!4}\n!4 = !{!"unit.gcno", !0}', "!{!4}\n!4 = !{!5}\n!5 = !{!4, !3}"],
)
def test_a_compile_unit_stays_while_named_metadata_refers_to_it(notes):
    text = rewrite(f"{UNIT}!notes = {notes}", "extract<f>")
    assemble(22, text)
    assert "!llvm.dbg.cu = !{!0}" in text and "!notes" in text and "@g" not in text


def test_a_compile_unit_goes_with_its_last_function():
    assert "!DI" not in rewrite(UNIT, "extract<f>")


def test_a_long_chain_of_named_metadata_is_pruned():
    chain = "".join(f"!{number} = !{{!{number + 1}}}\n" for number in range(1, 3000))
    text = "@f = global i8 0\n@g = global i8 0\n!notes = !{!0, !1}\n!0 = !{ptr @f}\n"
    result = rewrite(text + chain + "!3000 = !{ptr @g}\n", "extract<f>")
    assert result == "@f = global i8 0\n!notes = !{!0}\n!0 = !{ptr @f}\n"


def test_named_metadata_may_have_several_parts():
    parts = [
        f"""define void @{name}() {{ ret void }}
!nvvm.annotations = !{{!{number}}}
!{number} = !{{ptr @{name}, !"kernel", i32 1}}
"""
        for number, name in enumerate(("first", "second"))
    ]
    text = "".join(parts)
    assert rewrite(text, "extract") == text
    assert (
        rewrite(text, "extract<second>").strip() == "!nvvm.annotations = !{}\n" + parts[1].strip()
    )

"""`strip-debug` on metadata that refers to debug info. test_like_opt.py has ordinary programs."""

import pytest

from kernelpass import KernelpassError
from tests.support import assemble, clang, rewrite

UNIT = """!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "unit.c", directory: "")
"""
FLAGS = '!llvm.module.flags = !{!2}\n!2 = !{i32 2, !"Debug Info Version", i32 3}\n'


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("!notes = !{!0}\n", ""),
        ("!notes = !{!1}\n", ""),
        ('!llvm.gcov = !{!3}\n!3 = !{!"unit.gcno", !"unit.gcda", !0}\n', ""),
        ("!notes = !{!3, !0}\n!3 = !{i8 1}\n", "!notes = !{!3}\n!3 = !{i8 1}\n"),
        (
            "!notes = !{!3}\n!3 = !{!4, !5}\n!4 = !{i8 1}\n!5 = !{i8 2, !{!0}}\n",
            "!notes = !{!3}\n!3 = !{!4}\n!4 = !{i8 1}\n",
        ),
        ('!llvm.module.flags = !{!3}\n!3 = !{i32 1, !"unit", !0}\n', "!llvm.module.flags = !{}\n"),
        (
            "@v = global i8 0, !note !3, !other !4\n!3 = !{!3, !0}\n!4 = !{}\n",
            "@v = global i8 0, !other !4\n!4 = !{}\n",
        ),
        (
            "define void @f() !note !0 {\n  ret void, !note !{!0}\n}\n",
            "define void @f() {\n  ret void\n}\n",
        ),
    ],
)
def test_what_refers_to_debug_info_goes_with_it(before, after):
    text = rewrite(before + FLAGS + UNIT, "strip-debug")
    assemble(22, text)
    assert text.strip() == (after + FLAGS).strip()


@pytest.mark.parametrize("flags", [(), ("-Xclang", "-disable-llvm-passes")])
def test_bpf_relocations_are_refused(flags):
    source = """struct task { int id, state; } __attribute__((preserve_access_index));
    int state(struct task *task) { return task->state; }"""
    text = clang(22, source, "-target", "bpf", "-O2", "-g", *flags, language="c")
    with pytest.raises(KernelpassError, match="BPF relocation, which needs the debug info"):
        rewrite(text, "strip-debug")

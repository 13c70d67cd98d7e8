"""Mentions that are no uses, and names that the text leaves undefined."""

import pytest

import kernelpass
from kernelpass import EditError, KernelpassError, ir
from kernelpass.ir.module.check import check
from tests.support import VERSIONS, assemble, clang, parse, rewrite, run_tool

POINTER_IN_A_VARIABLE = """
static int twice(int x) { return 2 * x; }
int main(int count) { int (*f)(int) = twice; return f(count); }
"""


@pytest.mark.parametrize("version", VERSIONS[:-1])  # LLVM 23's opt is not packaged
def test_debug_info_loses_a_function_that_is_erased(version):
    flags = ["-g", "-O1", "-Xclang", "-disable-llvm-passes"]
    text = clang(version, POINTER_IN_A_VARIABLE, *flags, language="c")
    text = run_tool(f"opt-{version}", "-S", "-passes=mem2reg", input=text).decode()
    assert any("dbg" in line and "@twice," in line for line in text.splitlines())
    output = rewrite(text, "inline-calls")
    assert "@twice" not in output
    assemble(version, output)


def test_debug_info_follows_a_kernel_to_its_successor():
    output = rewrite("""
        define spir_kernel void @k(ptr addrspace(1) %p) { ret void }
        !named = !{!0}
        !0 = !DITemplateValueParameter(name: "F", type: null, value: ptr @k)
    """)
    assert "value: ptr @k)" in output


@pytest.mark.parametrize("pipeline", ["inline-calls", "cse,inline-calls,verify"])
@pytest.mark.parametrize("flags", [["-flto"], ["-flto=thin", "-g"]])
def test_a_summary_goes_with_the_first_edit(flags, pipeline):
    source = "static int h(int x) { return x + 1; } int f(int x) { return h(x) * h(x); }"
    text = clang(22, source, *flags, "-O1", "-Xclang", "-disable-llvm-passes", language="c")
    text = (
        text
        if "^0" in text
        else text + '^0 = module: (path: "", hash: (0, 0, 0, 0, 0))\n^1 = gv: (name: "h")\n'
    )
    assert rewrite(text, "verify") == text
    output = rewrite(text, pipeline)
    assert "^" not in output
    assemble(22, output)


@pytest.mark.parametrize("value", ["i64 7", "ptr @x"])
def test_use_list_orders_go_with_the_first_edit(value):
    text = f"""@x = global i32 0
    define i1 @f() {{
      %a = freeze {value}
      %b = freeze {value}
      %same = icmp eq {value[:3]} %a, %b
      ret i1 %same
    }}
    define {value[:3]} @g() {{
      ret {value}
      uselistorder {value}, {{ 2, 0, 1 }}
    }}"""
    assert rewrite(text, "verify") == text
    assemble(16, rewrite(text, "cse"))


def test_a_label_of_another_function_keeps_its_number():
    output = rewrite("""
        define spir_kernel void @k(ptr addrspace(1) %0, ptr addrspace(1) %1) {
          store ptr blockaddress(@other, %1), ptr addrspace(1) %1
          ret void
        }
        define void @other() {
          br label %1
        1:
          ret void
        }
    """)
    assert "store ptr blockaddress(@other, %1), ptr addrspace(1) %arg1.ptr" in output


def test_only_metadata_that_something_leads_to_keeps_a_global():
    module = parse("""
        define void @a() { ret void }
        define void @b() !self !2 { ret void }
        !annotations = !{!0}
        !0 = !{!1}
        !1 = !{ptr @a, !"kernel"}
        !2 = !{ptr @b}
    """)
    with pytest.raises(EditError, match="@a: it is still used by !1"):
        module.get("a").erase()
    module.metadata.named("annotations").set_operands([])
    module.erase(module.functions)
    check(module)
    kernelpass.run(module, "verify")
    assert '!1 = !{null, !"kernel"}' in str(module)


KERNEL = "define spir_kernel void @k(ptr addrspace(1) %p) memory(argmem: read) {{ {} ret void }}\n"


@pytest.mark.parametrize("verify", [False, True])
@pytest.mark.parametrize(
    ("text", "pipeline", "message"),
    [
        (KERNEL.format("fence seq_cst, !a !0"), "", "undefined metadata '!0'"),
        (KERNEL.format("fence seq_cst, !a !010") + "!8 = !{}", "", "undefined metadata '!0?10'"),
        (
            KERNEL.format("") + "@p = global ptr @k.inner",
            "<no-inline>",
            "undefined value '@k.inner'",
        ),
    ],
)
def test_a_new_name_gives_no_meaning_to_an_undefined_one(text, pipeline, message, verify):
    with pytest.raises(KernelpassError, match=message) as raised:
        kernelpass.run(kernelpass.parse(text), f"physical-pointer-args{pipeline}", verify=verify)
    assert raised.value.line


def test_an_undefined_attribute_group_stays_empty():
    output = rewrite(KERNEL.format("") + "declare void @f() #0\ndeclare void @g() #1")
    module = kernelpass.parse(output)
    assert [len(module.get(name).attributes) for name in "kfg"] == [1, 0, 0]


def test_an_undefined_number_type_or_comdat_stays_undefined():
    module = parse("@p = global ptr @0  @s = external global %S  @c = global i8 0, comdat")
    assert module.add_struct_type("S", ir.StructType([ir.I8])).name == "S.1"
    with pytest.raises(KernelpassError, match=r"undefined comdat '\$c'"):
        module.get("p").comdat = "c"
    module = parse("@p = global ptr @0")
    module.add_global_variable("", ir.zero(ir.I8))
    with pytest.raises(KernelpassError, match="undefined value '@0'"):
        str(module)

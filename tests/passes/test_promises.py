"""A promise goes, or is kept true, when its reason does."""

import ctypes
import json

import pytest

import kernelpass
from kernelpass import emit, ir
from tests.jit import Jit
from tests.support import VERSIONS, assemble, clang, parse, rewrite, run_tool

STEP = """
define spir_kernel void @step(ptr addrspace(1) noalias %to, ptr addrspace(1) noalias %from) {
  %old = load i32, ptr addrspace(1) %from
  %new = add i32 %old, 1
  store i32 %new, ptr addrspace(1) %to
  ret void
}
"""
CHAIN = """
declare void @step(i64, i64)
define void @chain(i64 %start, i64 %gap, i64 %end) {
entry:
  br label %loop
loop:
  %at = phi i64 [ %start, %entry ], [ %next, %loop ]
  %to = add i64 %at, %gap
  call void @step(i64 %to, i64 %start)
  call void @step(i64 %start, i64 %to)
  %next = add i64 %at, 4
  %more = icmp ult i64 %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}
"""


def test_the_scopes_of_restrict_buffers_hold_for_one_launch_only():
    output = rewrite(STEP)
    declared = ir.calls_of(parse(output).get(ir.intrinsics.SCOPE_DECLARATION))
    assert len(declared) == 2
    for optimize in (False, True):
        numbers = (ctypes.c_int32 * 65)()
        start = ctypes.addressof(numbers)
        chain = Jit(CHAIN, output, optimize=optimize).function(
            "chain", None, *[ctypes.c_uint64] * 3
        )
        chain(start, 4, start + 4 * 64)
        assert list(numbers) == [128, *range(1, 128, 2)]


def test_thousands_of_restrict_buffers_lose_their_promise():
    parameters = ", ".join(f"ptr addrspace(1) noalias %p{n}" for n in range(2000))
    stores = "".join(f"store i32 0, ptr addrspace(1) %p{n}\n" for n in range(2000))
    output = rewrite(f"define spir_kernel void @k({parameters}) {{ {stores} ret void }}")
    assert "noalias" not in output
    assert output.count("inttoptr") == 2000


DESCRIBED = """
target triple = "spir64"
define spir_kernel void @k(ptr addrspace(1) "sycl-alignment"="4" "mine" %p, i8 zeroext %n) !spirv.ParameterDecorations !0 !kernel_arg_buffer_location !5 !kernel_arg_runtime_aligned !6 {
  store i8 %n, ptr addrspace(1) %p
  ret void
}
!0 = !{!1, !3}
!1 = !{!2}
!2 = !{i32 44, i32 4}
!3 = !{!4}
!4 = !{i32 38, i32 0}
!5 = !{i32 2, i32 -1}
!6 = !{i1 true, i1 false}
"""


@pytest.mark.parametrize("options", ["", "<no-inline>", "<keep-arg-info>"])
def test_nothing_describes_an_address_as_a_pointer(options):
    module = parse(rewrite(DESCRIBED, f"physical-pointer-args{options}"))
    kernel = module.get("k")
    decorations = kernel.metadata["spirv.ParameterDecorations"].operands
    assert [len(each.operands) for each in decorations] == [0, 1]
    assert str(kernel.arguments[0].attributes) == '"mine"'
    if "keep" not in options:
        lists = (
            kernel.metadata[f"kernel_arg_{each}"] for each in ("buffer_location", "runtime_aligned")
        )
        assert [each.operands[0].signed for each in lists] == [-1, 0]
    run_tool("spirv-val", "-", input=emit.render(module, "spirv"))


def test_the_comment_on_a_functions_attributes_stays_true():
    module = parse("""
        ; mine
        ; Function Attrs: nounwind memory(argmem: read)
        define spir_kernel void @k(ptr addrspace(1) %p) nounwind memory(argmem: read) { ret void }
        ; Function Attrs: cold
        declare void @f() cold
    """)
    kernelpass.run(module)
    module.get("f").attributes = []
    assert "; mine\n; Function Attrs: nounwind memory(read, inaccessiblemem: none)\ndefine" in str(
        module
    )
    assert str(module).count("Function Attrs") == 1


def test_a_quoted_attribute_is_no_keyword():
    text = """
        @count = global i32 0
        define i32 @next() "readnone" "alwaysinline" "noinline" {
          %old = atomicrmw add ptr @count, i32 1 monotonic
          ret i32 %old
        }
        define i32 @f() {
          %a = call i32 @next()
          %b = call i32 @next() "memory"="none"
          %both = add i32 %a, %b
          ret i32 %both
        }
    """
    output = rewrite(text, "cse,always-inline")
    assert output.count("call i32") == 2
    assert Jit(output).function("f", ctypes.c_int32)() == 1


@pytest.mark.parametrize("version", VERSIONS)
def test_a_queue_is_a_handle(version):
    text = clang(version, "kernel void k(queue_t q, global int *p) { *p = 1; }", "-cl-std=CL2.0")
    (kernel,) = json.loads(emit.render(parse(rewrite(text)), "abi-json"))["kernels"]
    assert [each["kind"] for each in kernel["arguments"]] == ["handle", "address"]


def test_a_declared_kernel_may_be_called_through_a_cast():
    output = rewrite("""
        declare spir_kernel void @k(i8 addrspace(1)*, i8 addrspace(3)*)
        define void @f(i16 addrspace(1)* %a, i16 addrspace(3)* %b) {
          call spir_kernel void bitcast (void (i8 addrspace(1)*, i8 addrspace(3)*)* @k to void (i16 addrspace(1)*, i16 addrspace(3)*)*)(i16 addrspace(1)* %a, i16 addrspace(3)* %b)
          ret void
        }
    """)
    assemble(14, output)
    callee = "@sum = global i64 0 define void @k(i64 %a, i64 %b) { %s = add i64 %a, %b store i64 %s, ptr @sum ret void }"
    jit = Jit(output, callee)
    jit.function("f", None, ctypes.c_void_p, ctypes.c_void_p)(40, 2)
    assert jit.variable("sum", ctypes.c_int64).value == 42


def test_structs_that_double_at_each_level_are_measured_once():
    types = "".join(f"%t{n + 1} = type {{ %t{n}, %t{n} }}\n" for n in range(40))
    output = rewrite(
        f"""target triple = "spir64" %t0 = type {{ i8 }} {types}
        @table = addrspace(2) constant %t40 zeroinitializer
        define ptr addrspace(2) @f(i64 %i) {{
          %at = getelementptr [{1 << 40} x i8], ptr addrspace(2) @table, i64 0, i64 %i
          ret ptr addrspace(2) %at
        }}""",
        "normalize-global-variables",
    )
    assert kernelpass.parse(output).get("table").value_type == ir.ArrayType(ir.I8, 1 << 40)

"""Parsing is lossless, and agrees with LLVM."""

import llvmlite.binding as llvm
import pytest

import kernelpass
from kernelpass import KernelpassError, ir
from tests.support import SAMPLES, VERSIONS, clang, data, parse, reprinted, rewrite, run_tool

EVERY_INSTRUCTION = data("every_instruction.ll")
CPP = """
typedef float quad __attribute__((vector_size(16)));
struct Base { virtual ~Base(); virtual int get(int) = 0; };
struct Counter : Base {
  int count;
  int get(int by) override { return __atomic_fetch_add(&count, by, __ATOMIC_SEQ_CST); }
};
thread_local long double precise = 1.5L;
int risky(Base &);
quad mix(quad a, quad b, int n, ...) {
  Counter counter;
  int expected = 0;
  static void *labels[] = {&&first, &&second};
  try { n += risky(counter); } catch (int code) { n = code; } catch (...) { throw; }
  __atomic_compare_exchange_n(&counter.count, &expected, n, true, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  switch (n) { case 1: a = -a; break; case 7: a[2] = precise; break; }
  asm volatile("# %0" : "+r"(n));
  goto *labels[n & 1];
first: return __builtin_shufflevector(a, b, 0, 5, 2, 7);
second: return a < b ? a * b : a / b;
}"""


def assert_agrees_with_llvm(text):
    theirs = llvm.parse_assembly(text, llvm.create_context())
    ours = kernelpass.parse(text)
    for function in (each for each in theirs.functions if not each.is_declaration):
        expected = [
            (each.opcode, str(each.type).partition(" = type")[0])
            for block in function.blocks
            for each in block.instructions
        ]
        assert [
            (each.opcode, str(each.type)) for each in ours.get(function.name).instructions
        ] == expected


def test_every_instruction():
    module = kernelpass.parse(EVERY_INSTRUCTION)
    assert {
        each.opcode for function in module.functions for each in function.instructions
    } == ir.opcodes.ALL
    assert reprinted(EVERY_INSTRUCTION) == EVERY_INSTRUCTION
    assert_agrees_with_llvm(EVERY_INSTRUCTION)


def test_headers_that_are_printed_anew_mean_the_same():
    module = kernelpass.parse(EVERY_INSTRUCTION)
    for value in (*module.global_variables, *module.aliases, *module.functions):
        for visibility in ("default", ""):
            value.visibility = visibility
        value.map_operands({})
    module.metadata.named("list").operands[1].map_operands({})
    assert str(module) == EVERY_INSTRUCTION


@pytest.mark.parametrize("flags", ["-O0", "-O2 -g", "-O1 --target=x86_64-pc-windows-msvc"])
@pytest.mark.parametrize("version", [14, 22])
def test_cpp_with_exceptions_atomics_and_vectors(version, flags):
    text = clang(version, CPP, *flags.split(), language="c++")
    assert reprinted(text) == text
    kernelpass.run(kernelpass.parse(text), "verify")
    if version == 22:
        assert_agrees_with_llvm(text)


@pytest.mark.parametrize("version", VERSIONS)
def test_kernels_with_debug_info(version):
    text = clang(version, (SAMPLES / "affine.cl").read_text(), "-O2", "-g")
    assert reprinted(text) == text


def test_typed_results_are_those_that_llvm_14_prints():
    text = clang(14, CPP, language="c++")
    module = kernelpass.parse(text)
    for function in module.functions:
        for instruction in function.instructions:
            if isinstance(instruction.type, ir.PointerType) and instruction.opcode != "phi":
                ir.Builder.after(instruction).freeze(
                    instruction
                ) if not instruction.is_terminator else None
    assert b"freeze" in run_tool("opt-14", "-S", input=str(module))


def test_odd_layout_prints_back():
    text = 'define i32@f(i32,i32 %"a"){;c\r\nadd i32 %0,%"a" br label%3 ret/**/i32\n%2;d\n}\t;e'
    assert reprinted(text).replace(" ", "") == text.replace(" ", "")
    assert [each.opcode for each in kernelpass.parse(text).get("f").instructions] == [
        "add",
        "br",
        "ret",
    ]


def test_what_a_later_llvm_might_add_passes_through():
    text = """
        define spir_kernel void @k(ptr addrspace(1) shiny(3) %0, i32 novel %1) glossy {
          %3 = frobnicate gently i32 %1, ptr addrspace(1) %0, !note !0
          %4 = add boldly i32 %3, 1
          call void @k(ptr addrspace(1) null, i32 %4) glossy
          discard i32 %4
          ret void
        }
        !0 = !DIFuture(shape: round)"""
    module = parse(text)
    first, second, _, discard, _ = module.get("k").instructions
    assert (first.operands, second.flags) == (module.get("k").arguments[::-1], ("boldly",))
    ir.Builder.before(first).freeze(first.operands[0])
    assert (str(discard), discard.operands) == ("discard i32 %5", (second,))


@pytest.mark.parametrize(
    ("text", "place", "message"),
    [
        ("hello", (1, 1), "expected a top-level entity"),
        ("define void @f() {\n  ret void\n", (1, 18), "never closed"),
        (
            "define void @f() { ret void }\noops\ndefine void @g() { ret void }",
            (2, 1),
            "top-level entity",
        ),
        ("define void @f() {\n  ret i32 %x\n}", (2, 11), "undefined value '%x'"),
        ("define void @f() {\n  call void @g()\n ret void }", (2, 13), "undefined value '@g'"),
        (
            "define void @f() {\n  %a = add i8 1, 1\n  %a = add i8 1, 1\n ret void }",
            (3, 3),
            "defined twice",
        ),
        ("define void @f(i32 %a,\n %b) { ret void }", (2, 2), "undefined type '%b'"),
        ("declare void @f()\ndeclare void @f()", (2, 14), "redefinition"),
        ("; a\0b", (1, 4), "NUL"),
    ],
)
def test_errors_have_a_place(text, place, message):
    with pytest.raises(KernelpassError, match=message) as raised:
        reprinted(text)
    assert (raised.value.line, raised.value.column) == place


@pytest.mark.parametrize(
    "layout", ["e-i64:64-v24:32-v96:128", "e-p:32:32-p1:64:64-f64:32:64-a:32", "e-i128:128-f80:128"]
)
def test_sizes_and_offsets_are_llvms(layout):
    types = [
        "i1",
        "i24",
        "i128",
        "x86_fp80",
        "ptr addrspace(1)",
        "<3 x float>",
        "<3 x i8>",
        "<5 x i1>",
        "[3 x i48]",
        "{ i8, double, <3 x i16> }",
        "<{ i8, { i8, i64 } }>",
        "{}",
        "{ i8, [2 x { ptr, i8 }] }",
    ]
    text = f'target datalayout = "{layout}"\n' + "\n".join(
        f"@g{n} = external global {each}" for n, each in enumerate(types)
    )
    module, theirs = kernelpass.parse(text), llvm.parse_assembly(text, llvm.create_context())
    ours, target = module.data_layout, llvm.create_target_data(layout)
    for variable in theirs.global_variables:
        type_, reference = module.get(variable.name).value_type, variable.global_value_type
        assert (ours.size_of(type_), ours.align_of(type_)) == (
            target.get_abi_size(reference),
            target.get_abi_alignment(reference),
        )
        for index in range(len(type_.fields)) if isinstance(type_, ir.StructType) else ():
            assert ours.offset_of(type_, index) == target.get_element_offset(reference, index)


def test_a_size_needs_a_layout_or_a_spir_triple():
    assert (
        kernelpass.parse('target triple = "spir-unknown-unknown"').data_layout.size_of(
            ir.StructType([ir.I8, ir.I64])
        )
        == 16
    )
    with pytest.raises(KernelpassError, match="no 'target datalayout'"):
        kernelpass.parse("").data_layout.size_of(ir.I64)


def test_an_intrinsic_needs_no_declaration():
    text = "define float @f(float %x) {\n  %y = call float @llvm.fabs.f32(float %x)\n  ret float %y\n}\n"
    assert reprinted(text) == text
    call = ir.Call(kernelpass.parse(text).get("f").instructions[0])
    assert call.called_function.name == "llvm.fabs.f32"
    assert "llvm.log" not in rewrite(text.replace("fabs", "log"), "lower-log,cse,inline-calls")

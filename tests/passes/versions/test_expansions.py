"""What stands in for an intrinsic or an atomic operation computes the same, on edge values."""

import ctypes
import math
import re
from itertools import product

import numpy as np
import pytest

import kernelpass
from kernelpass.transforms.versions.intrinsic_calls import FIRST_TO_COMPILE, FORMER_NAMES
from tests.jit import Jit
from tests.passes.versions.examples import EXPRESSIONS, body, returning
from tests.support import assemble, rewrite, run_tool

REALS = [0.0, -0.0, 0.5, -1.0, 2.5, -3.5, 1e-40, 6e4, 1e30, math.inf, -math.inf, math.nan]
VALUES = {
    "half": (np.float16, [value for value in REALS if abs(value) != 1e30]),
    "float": (np.float32, REALS),
    "double": (np.float64, REALS),
    "i8": (np.int8, [0, 1, -1, 127, -128]),
    "i32": (np.int32, [0, 1, -1, 7, 300, -300, 2**31 - 1, -(2**31)]),
    "i64": (np.int64, [0, 1, -1]),
}
SLOT = 256  # Each operand and the result have this many bytes.
FROM_CLANG_22 = '!llvm.ident = !{!0}\n!0 = !{!"clang version 22.1.0"}\n'
STRICT = 'metadata !"round.dynamic", metadata !"fpexcept.strict"'


def rows_for(types, values):
    """Give every pair of edge values to the scalars, and shift them along the lanes of vectors."""
    shapes = [re.fullmatch(r"(?:<(\d+) x )?(\w+)>?", type_).groups() for type_ in types]
    for starts in product(range(len(REALS)), repeat=min(len(types), 2)):
        row = b""
        for position, (count, element) in enumerate(shapes):
            dtype, edges = VALUES[element]
            edges = values or edges
            lanes = [
                edges[(starts[position % 2] + lane) % len(edges)] for lane in range(int(count or 1))
            ]
            row += np.array(lanes, dtype).tobytes().ljust(SLOT, b"\0")
        yield row


def results(text, rows, element):
    function = Jit(text).function("f", None, ctypes.c_char_p, ctypes.c_void_p)
    outputs = np.zeros((len(rows), SLOT), np.uint8)
    for row, output in zip(rows, outputs, strict=True):
        function(row, output.ctypes.data)
    numbers = outputs.view(VALUES[element][0])
    # The payload of a NaN is free, and the sign of a zero is not.
    numbers[numbers != numbers] = 99
    return numbers.tobytes()


def assert_same_results(version, types, result, *lines, values=None):
    """The lines compute `%r` from the operands `%a`, `%b` and so on. They may write to `%out`."""
    loads = []
    for position, (name, type_) in enumerate(zip("abcd", types, strict=False)):
        loads.append(f"%at.{name} = getelementptr i8, ptr %in, i64 {position * SLOT}")
        loads.append(f"%{name} = load {type_}, ptr %at.{name}, align 1")
    store = "%at.r = getelementptr i8, ptr %out, i64 64", f"store {result} %r, ptr %at.r, align 1"
    before = body(*loads, *lines, *store, arguments="ptr %in, ptr %out")
    if "constrained" in before:
        before = before.replace("%out) {", "%out) strictfp {")
    after = rewrite(before + FROM_CLANG_22, f"convert-version<{version}>")
    assemble(version, after)
    replaced = re.search(r"@llvm\.[\w.]+|atomicrmw", "\n".join(lines))[0]
    assert replaced not in after
    rows = list(rows_for(types, values))
    element = re.search(r"half|float|double|i\d+", result)[0]
    assert results(after, rows, element) == results(before, rows, element)
    return after


def call(result, name, *types):
    arguments = ", ".join(f"{type_} %{value}" for value, type_ in zip("abcd", types, strict=False))
    return f"%r = call {result} @llvm.{name}({arguments})"


@pytest.mark.parametrize(
    ("version", "result", "name", "types"),
    [
        *((18, "double", f"{name}.f64", ["double"]) for name in ("acos", "asin", "atan", "cosh", "sinh", "tan", "tanh")),
        (18, "<3 x float>", "tan.v3f32", ["<3 x float>"]),
        (18, "half", "tanh.f16", ["half"]),
        (17, "float", "exp10.f32", ["float"]),
        (19, "<2 x double>", "atan2.v2f64", ["<2 x double>"] * 2),
        (16, "float", "ldexp.f32.i32", ["float", "i32"]),
        (19, "{ float, float }", "sincos.f32", ["float"]),
        (20, "{ double, double }", "modf.f64", ["double"]),
        (18, "i8", "scmp.i8.i32", ["i32", "i32"]),
        (18, "<2 x i8>", "ucmp.v2i8.v2i32", ["<2 x i32>"] * 2),
        (17, "<2 x i64>", "llrint.v2i64.v2f64", ["<2 x double>"]),
        (17, "<2 x i64>", "lrint.v2i64.v2f32", ["<2 x float>"]),
        (19, "<2 x i64>", "lround.v2i64.v2f64", ["<2 x double>"]),
        (19, "<2 x i64>", "llround.v2i64.v2f32", ["<2 x float>"]),
        (16, "<4 x i32>", "vector.interleave2.v4i32", ["<2 x i32>"] * 2),
        (16, "{ <2 x i32>, <2 x i32> }", "vector.deinterleave2.v4i32", ["<4 x i32>"]),
        (18, "float", "minimum.f32", ["float"] * 2),
        (18, "<2 x double>", "maximum.v2f64", ["<2 x double>"] * 2),
        (20, "float", "minimumnum.f32", ["float"] * 2),
        (20, "double", "maximumnum.f64", ["double"] * 2),
        (18, "float", "vector.reduce.fmaximum.v2f32", ["<2 x float>"]),
        (18, "float", "vector.reduce.fminimum.v2f32", ["<2 x float>"]),
    ],
)  # fmt: skip
def test_an_intrinsic_is_expanded(version, result, name, types):
    assert_same_results(version, types, result, call(result, name, *types))


@pytest.mark.parametrize(
    ("version", "name", "types"),
    [
        (18, "tan.f64", ["double"]),
        (18, "asin.v2f32", ["<2 x float>"]),
        (19, "atan2.f32", ["float", "float"]),
        (16, "ldexp.f64.i32", ["double", "i32"]),
    ],
)
def test_a_constrained_intrinsic_becomes_a_strict_call(version, name, types):
    line = call(types[0], f"experimental.constrained.{name}", *types)
    after = assert_same_results(version, types, types[0], f"{line[:-1]}, {STRICT}) strictfp")
    calls = filter(None, map(kernelpass.ir.Call.of, kernelpass.parse(after).get("f").instructions))
    assert {"strictfp" in made.attributes for made in calls} == {True}


def test_three_vectors_are_interleaved_and_taken_apart():
    """No back end for this machine has these intrinsics, so the expected lanes are spelled out."""
    pair, parts = "<2 x i8>", "{ <2 x i8>, <2 x i8>, <2 x i8> }"
    vectors = ", ".join(f"{pair} <i8 {lane}, i8 {lane + 1}>" for lane in (10, 20, 30))
    text = body(
        f"%r = call <6 x i8> @llvm.vector.interleave3.v6i8({vectors})",
        "store <6 x i8> %r, ptr %out, align 1",
        f"%s = call {parts} @llvm.vector.deinterleave3.v6i8(<6 x i8> %r)",
        "%rest = getelementptr i8, ptr %out, i64 6",
        f"store {parts} %s, ptr %rest, align 1",
        arguments="ptr %in, ptr %out",
    )
    stored = results(rewrite(text, "convert-version<20>"), [b""], "i8")
    assert list(stored[:12]) == [10, 20, 30, 11, 21, 31, 10, 11, 20, 21, 30, 31]


def test_a_marker_for_bpf_becomes_its_operand():
    text = body("%q = call ptr @llvm.preserve.static.offset(ptr %p)", "store i8 0, ptr %q")
    assert rewrite(text, "convert-version<17>") == body("store i8 0, ptr %p")


@pytest.mark.parametrize("version", [14, 18])
def test_partial_sums_keep_their_total(version):
    types = ["<4 x i32>", "<16 x i32>"]
    sums = call(types[0], "vector.partial.reduce.add.v4i32.v16i32", *types).replace("%r", "%sums")
    total = "%r = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %sums)"
    assert_same_results(version, types, "i32", sums, total)


def test_frexp_gives_the_exponents():
    pair = "{ <2 x float>, <2 x i32> }"
    lines = call(pair, "frexp.v2f32.v2i32", "<2 x float>")
    assert_same_results(16, ["<2 x float>"], pair, lines, values=[0.0, -0.75, 1e-40, 8.0, 1e30])


@pytest.mark.parametrize("classes", [3, 516, 504, 264, 96])
def test_classes_of_floats(classes):
    lines = f"%t = call i1 @llvm.is.fpclass.f32(float %a, i32 {classes})", "%r = zext i1 %t to i8"
    assert_same_results(14, ["float"], "i8", *lines)


@pytest.mark.parametrize(
    ("version", "line"),
    [
        (17, "%r = call i32 @llvm.experimental.cttz.elts.i32.v2i1(<2 x i1> %mask, i1 false)"),
        (19, "%r = call i32 @llvm.experimental.vector.extract.last.active.v2i32(<2 x i32> %a, <2 x i1> %mask, i32 99)"),
    ],
)  # fmt: skip
def test_the_first_and_last_active_lane(version, line):
    mask = "%mask = icmp slt <2 x i32> %a, %b"
    assert_same_results(version, ["<2 x i32>"] * 2, "i32", mask, line)


@pytest.mark.parametrize("length", [0, 1, 19])
def test_an_inline_memset_calls_nothing(length):
    line = f"call void @llvm.memset.inline.p0.i64(ptr %out, i8 %a, i64 {length}, i1 true)"
    after = assert_same_results(14, ["i8"], "i8", line, "%r = add i8 %a, 0")
    assert "call" not in after
    assert ("store volatile" in after) == (length > 0)


@pytest.mark.parametrize(
    ("version", "lines"),
    [
        (18, ["%t = call i1 @llvm.allow.ubsan.check(i8 1)", "%r = zext i1 %t to i8"]),
        (18, ['%t = call i1 @llvm.allow.runtime.check(metadata !"x")', "%r = zext i1 %t to i8"]),
        (19, ["call void (...) @llvm.fake.use(i8 %a)", "%r = add i8 %a, 0"]),
    ],
)
def test_a_hint_is_dropped(version, lines):
    assert_same_results(version, ["i8"], "i8", *lines)


@pytest.mark.parametrize(
    ("version", "operation", "type_"),
    [
        (14, "fmax", "float"),
        (14, "fmin", "double"),
        (15, "uinc_wrap", "i32"),
        (15, "udec_wrap", "i32"),
        (18, "fadd", "<2 x float>"),
        (19, "usub_cond", "i32"),
        (19, "usub_sat", "i32"),
        (20, "fmaximum", "float"),
        (20, "fminimum", "double"),
    ],
)
def test_an_atomic_operation_becomes_a_loop(version, operation, type_):
    update = f"%r = atomicrmw {operation} ptr %out, {type_} %b seq_cst, align 8"
    lines = f"store {type_} %a, ptr %out", update
    if operation in ("fmax", "fmin"):  # Either zero is a right answer for these two.
        values = [value for value in REALS if str(value) != "-0.0"]
    else:
        values = None
    assert_same_results(version, [type_] * 2, type_, *lines, values=values)


@pytest.mark.parametrize(("last", "constant"), EXPRESSIONS)
def test_a_constant_expression_becomes_its_instruction(last, constant):
    module = kernelpass.parse(returning(constant) + "\n")
    expression = module.get("f").instructions[-1].operands[0]
    opcode, count = expression.opcode, len(expression.operands)
    after = kernelpass.parse(rewrite(str(module), f"convert-version<{last + 1}>"))
    instruction = after.get("f").instructions[-1].operands[0]
    assert (instruction.opcode, len(instruction.operands)) == (opcode, count)


RENAMED = {
    "llvm.get.rounding": (15, "i32 @llvm.get.rounding()"),
    "llvm.stepvector": (19, "<4 x i32> @llvm.stepvector.v4i32()"),
    "llvm.vector.deinterleave2": (18, "{ <2 x i32>, <2 x i32> } @llvm.vector.deinterleave2.v4i32(<4 x i32> %v)"),
    "llvm.vector.extract": (14, "<2 x i32> @llvm.vector.extract.v2i32.v4i32(<4 x i32> %v, i64 2)"),
    "llvm.vector.insert": (14, "<8 x i32> @llvm.vector.insert.v8i32.v4i32(<8 x i32> undef, <4 x i32> %v, i64 4)"),
    "llvm.vector.interleave2": (18, "<8 x i32> @llvm.vector.interleave2.v8i32(<4 x i32> %v, <4 x i32> %v)"),
    "llvm.vector.partial.reduce.add": (21, "<2 x i32> @llvm.vector.partial.reduce.add.v2i32.v4i32(<2 x i32> undef, <4 x i32> %v)"),
    "llvm.vector.reverse": (18, "<4 x i32> @llvm.vector.reverse.v4i32(<4 x i32> %v)"),
    "llvm.vector.splice": (18, "<4 x i32> @llvm.vector.splice.v4i32(<4 x i32> %v, <4 x i32> %v, i32 1)"),
}  # fmt: skip


@pytest.mark.parametrize("name", FORMER_NAMES)
def test_llvm_upgrades_a_former_name_to_what_we_began_with(name):
    def upgraded(text):
        flags = ("-w", "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-xir", "-", "-o-")
        return re.findall(r"call .*", run_tool("clang-22", *flags, input=text).decode())

    version, called = RENAMED[name]
    before = body(f"%r = call {called}", arguments="<4 x i32> %v")
    after = rewrite(before, f"convert-version<{version}>")
    assert f"@{FORMER_NAMES[name]}" in after
    assemble(version, after)
    assert upgraded(after) == upgraded(before)


@pytest.mark.parametrize("name", FIRST_TO_COMPILE)
def test_what_a_back_end_cannot_select_is_expanded_until_it_can(name):
    if "active" in name:
        line = f"%r = call float @{name}.v4f32(<4 x float> %v, <4 x i1> %m, float %a)"
    elif "reduce" in name:
        line = f"%r = call float @{name}.v4f32(<4 x float> %v)"
    else:
        line = f"%r = call float @{name}.f32(float %a, float %b)"
    arguments = "ptr %p, float %a, float %b, <4 x float> %v, <4 x i1> %m"
    module = kernelpass.parse(body(line, "store float %r, ptr %p", arguments=arguments))
    module.state_version(23)
    for version in (FIRST_TO_COMPILE[name], FIRST_TO_COMPILE[name] - 1):
        kernelpass.run(module, f"convert-version<{version}>")
        assert (name in str(module)) == (version == FIRST_TO_COMPILE[name])
        for target in ("x86_64", "powerpc64le", "wasm32"):
            flags = (f"--target={target}", "-w", "-S", "-xir", "-", "-o-")
            run_tool(f"clang-{version}", *flags, input=str(module))


def calling(triple, name):
    exponent = ", i32 %n" if "ldexp" in name else ""
    return (
        f'target triple = "{triple}"\ndefine float @f(float %x, i32 %n) {{\n'
        f"  %r = call float @llvm.{name}(float %x{exponent})\n  ret float %r\n}}\n{FROM_CLANG_22}"
    )


@pytest.mark.parametrize("name", ["exp10.f32", "ldexp.f32.i32", "tan.f32"])
@pytest.mark.parametrize(
    "triple",
    ["x86_64-linux-gnu", "arm64-apple-macosx14", "i686-pc-windows-msvc", "x86_64-pc-windows-msvc"],
)
def test_the_library_function_is_the_one_that_a_newer_back_end_calls(triple, name):
    def symbols(version, text):
        flags = (f"--target={triple}", "-w", "-S", "-xir", "-", "-o-")
        code = run_tool(f"clang-{version}", *flags, input=text).decode()
        return set(re.findall(r"\w*(?:exp10|ldexp|tan)\w*", code))

    text = calling(triple, name)
    if "windows" in triple and "exp10" in name:
        with pytest.raises(kernelpass.KernelpassError, match=r"has no llvm\.exp10"):
            rewrite(text, "convert-version<16>")
    else:
        assert symbols(16, rewrite(text, "convert-version<16>")) == symbols(22, text)


@pytest.mark.parametrize("other", ["@tanf = global i32 3", "declare float @tanf(ptr)"])
def test_a_library_name_that_the_module_uses_otherwise_is_refused(other):
    with pytest.raises(kernelpass.KernelpassError, match="@tanf is not a function") as raised:
        rewrite(calling("x86_64-linux-gnu", "tan.f32") + other, "convert-version<18>")
    assert raised.value.line == 3

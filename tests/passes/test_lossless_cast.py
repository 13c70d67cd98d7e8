import ctypes
import math

import llvmlite.binding as llvm
import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import kernelpass
from kernelpass import ir
from kernelpass.ir import DOUBLE, FLOAT, HALF, I8, I16, I32, I64, constant, lossless_cast
from tests.jit import Jit
from tests.support import VERSIONS, assemble, clang, missing, rewrite, run_tool

INTEGERS = [I8, I16, I32, I64]
FLOATS = [HALF, FLOAT, DOUBLE]
# Calls @f(a, b, x, y) for every pair of bytes, with floats from a table.
DRIVER = """
declare i64 @f(i8, i8, float, float)
define void @all(ptr %floats, ptr %results) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %high = lshr i32 %i, 8
  %a = trunc i32 %high to i8
  %b = trunc i32 %i to i8
  %x.at = getelementptr [2 x float], ptr %floats, i32 %i, i32 0
  %y.at = getelementptr [2 x float], ptr %floats, i32 %i, i32 1
  %x = load float, ptr %x.at
  %y = load float, ptr %y.at
  %result = call i64 @f(i8 %a, i8 %b, float %x, float %y)
  %at = getelementptr i64, ptr %results, i32 %i
  store i64 %result, ptr %at
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 65536
  br i1 %done, label %end, label %loop
end:
  ret void
}
"""
HEAD = "define i64 @f(i8 %a, i8 %b, float %x, float %y) #0"
# The JIT has no runtime library, so the processor must convert halves. x86 needs F16C for that.
F16C = llvm.get_host_cpu_features().get("f16c")  # None on other processors
FEATURES = '"target-features"="+f16c"' if F16C else "nounwind"
ATTRIBUTES = f"attributes #0 = {{ {FEATURES} }}"
REALS = [0.0, -0.0, 0.5, 1.0, -3.0, 0.1, 2049.0, 2.0**-149, 2.0**100, 1e-60, 1e300, math.inf]


def float_table():
    random = np.random.default_rng(6)
    table = random.integers(0, 2**32, (65536, 2), np.uint32).view(np.float32)
    table[:30000] = random.normal(0, 30, (30000, 2))
    edges = np.array([*REALS[:-2], math.inf, -math.inf, math.nan, 3.4e38, 1.2e-38], np.float32)
    edges = np.concatenate([edges, *(np.nextafter(edges, np.float32(to)) for to in (-9, 9e9))])
    table[: len(edges) ** 2] = np.stack(np.meshgrid(edges, edges), -1).reshape(-1, 2)
    return table


TABLE = float_table()


def results(text, optimize=False):
    if F16C is False and "half" in text:
        missing("this processor has no F16C")
    found = np.empty(65536, np.int64)
    run = Jit(text, DRIVER, optimize=optimize).function("all", None, *[ctypes.c_void_p] * 2)
    run(TABLE.ctypes.data, found.ctypes.data)
    return found


def narrowed(text):
    """The output, which gives the same bits, also to an optimiser that believes its flags."""
    output = rewrite(text, "lossless-cast")
    if output != text:
        expected = results(text)
        assert np.array_equal(results(output), expected), output
        assert np.array_equal(results(output, optimize=True), expected), output
    return output


def new_function():
    module = kernelpass.parse(f"{HEAD} {{\nentry:\n  unreachable\n}}\n{ATTRIBUTES}\n")
    function = module.get_function("f")
    function.entry.terminator.erase()
    return ir.Builder.at_end(function.entry)


def return_bits(builder, value):
    if isinstance(value.type, ir.VectorType):
        value = builder.extract_element(value, 1)
    if value.type in FLOATS:  # LLVM leaves a NaN's sign and payload open
        bits = builder.cast("bitcast", value, ir.IntType(value.type.bits))
        value = builder.select(builder.fcmp("uno", value, value), -1, bits)
    builder.ret(value if value.type == I64 else builder.cast("zext", value, I64))
    return str(builder.module)


class Expressions:
    """Random expressions with no undefined behaviour."""

    def __init__(self, draw, builder, lanes):
        self.draw, self.builder, self.lanes, self.made = draw, builder, lanes, []

    def pick(self, options):
        return self.draw(st.sampled_from(list(options)))

    def shaped(self, scalar):
        return ir.VectorType(scalar, 2) if self.lanes else scalar

    def number(self, scalar, options=None):
        if scalar in FLOATS:
            limit = {HALF: 6e4, FLOAT: 3e38, DOUBLE: math.inf}[scalar]
            options = [each for each in REALS if each <= limit or each == math.inf]
        options = options or [0, 1, -1, 3, 127, 128, 255, -128, (1 << scalar.bits // 2) % 2**62]
        value = [self.pick(options), self.pick(options)] if self.lanes else self.pick(options)
        return constant(self.shaped(scalar), value, rounded=True)

    def convert(self, value, scalar):
        source = value.type.scalar
        if source == scalar:
            return value
        if source in FLOATS:
            opcode = "fpext" if source.bits < scalar.bits else "fptrunc"
        elif scalar in FLOATS:
            opcode = self.pick(["sitofp", "uitofp"])
        else:
            opcode = self.pick(["zext", "sext"]) if source.bits < scalar.bits else "trunc"
        if (opcode, source, scalar) == ("fptrunc", DOUBLE, HALF):  # that needs a library
            return self.convert(self.convert(value, FLOAT), HALF)
        return self.builder.cast(opcode, value, value.type.with_scalar(scalar))

    def leaf(self, scalar):
        value = self.pick(self.builder.function.arguments[: 4 if scalar in FLOATS else 2][::-1])
        value = self.convert(value, self.pick([value.type, scalar]))
        if self.lanes:
            empty = ir.poison(self.shaped(value.type))
            first = self.builder.insert_element(empty, value, 0)
            value = self.builder.shuffle_vector(first, empty, ir.zero(self.shaped(I32)))
        return self.convert(value, scalar)

    def operand(self, scalar, depth):
        earlier = [each for each in self.made if each.type.scalar == scalar]
        kind = self.pick(["new", "new", "new", "number", *["shared"] * bool(earlier)])
        if kind == "new":
            return self.expression(scalar, depth)
        return self.number(scalar) if kind == "number" else self.pick(earlier)

    def comparison(self, depth):
        scalar = self.pick([I32, I64, DOUBLE, FLOAT, I16])
        left, right = self.expression(scalar, depth), self.operand(scalar, depth)
        left, right = self.pick([(left, right), (right, left)])
        order = self.pick(["lt", "le", "gt", "ge", "eq", "ne"])
        if scalar in FLOATS:
            return self.builder.fcmp(self.pick("ou") + order, left, right)
        return self.builder.icmp(self.pick("su") * (order[0] in "lg") + order, left, right)

    def expression(self, scalar, depth):
        if not depth:
            return self.leaf(scalar)
        kind = self.pick(["cast", "arithmetic", "arithmetic", "select", "leaf"])
        if kind == "leaf":
            return self.leaf(scalar)
        if kind == "cast":
            sources = [DOUBLE, FLOAT, HALF, I8, I32] if scalar in FLOATS else INTEGERS[::-1]
            value = self.convert(self.expression(self.pick(sources), depth - 1), scalar)
        elif kind == "select":
            arms = self.operand(scalar, depth - 1), self.operand(scalar, depth - 1)
            value = self.builder.select(self.comparison(depth - 1), *arms)
        else:
            value = self.arithmetic(scalar, depth - 1)
        self.made.append(value)
        return value

    def arithmetic(self, scalar, depth):
        builder, left = self.builder, self.expression(scalar, depth)
        if scalar in FLOATS:
            opcode = self.pick(["fmul", "fadd", "fsub", "fdiv", "fneg", "sqrt", "fabs"])
            if opcode in ("sqrt", "fabs"):
                type_ = ir.FunctionType(left.type, [left.type])
                name = f"llvm.{opcode}"
                return ir.intrinsics.call_intrinsic(builder, name, [left.type], type_, [left])
            if opcode == "fneg":
                return builder.fneg(left)
            return builder.binary(opcode, left, self.operand(scalar, depth))
        opcode = self.pick(sorted(each for each in ir.opcodes.BINARY if each[0] != "f"))
        if opcode in ("shl", "lshr", "ashr"):
            right = self.number(scalar, [n for n in (1, 7, 8, 15, 16, 31, 40) if n < scalar.bits])
        elif opcode[1:] in ("div", "rem"):
            right = self.number(scalar, [3, 127, 128, -7, -128])
        else:
            right = self.operand(scalar, depth)
        return builder.binary(opcode, left, right)


@settings(max_examples=max(150, settings().max_examples))
@given(st.data())
def test_random_expressions_keep_their_bits(data):
    builder = new_function()
    expressions = Expressions(data.draw, builder, lanes=data.draw(st.booleans()))
    wide, narrow = expressions.pick(
        [(I64, I8), (I32, I8), (I64, I32), (I32, I16), (DOUBLE, FLOAT), (FLOAT, HALF), (I64, I64)]
    )
    value = expressions.arithmetic(wide, data.draw(st.integers(0, 3)))
    narrowed(return_bits(builder, expressions.convert(value, narrow)))


def compiled(expression, result):
    """`expression` as clang reads it, with nothing optimised, returning its bits."""
    as_bits = "out.value == out.value ? out.bits : -1" if result == "float" else "out.value"
    source = f"""
    long f(signed char a, signed char b, float x, float y) {{
      unsigned char u = a, v = b;
      union {{ {result} value; int bits; }} out;
      out.value = {expression};
      return {as_bits};
    }}"""
    flags = ["-Xclang", "-disable-O0-optnone", "-fno-math-errno", "-ffp-contract=off"]
    return rewrite(clang(22, source, *flags, language="c"), "sroa")


def operations_in(text, *types):
    function = kernelpass.parse(text).get_function("f")
    return [
        each.opcode
        for each in function.instructions
        if each.opcode not in (*ir.opcodes.MEMORY, "ret", "br")
        and any(value.type in types for value in (each, *each.operands))
    ]


@pytest.mark.parametrize(
    ("expression", "narrows"),
    [
        ("x * 0.5", True),
        ("x * 0.1", False),
        ("(double)x / y", True),
        ("a * 0.25", True),
        ("-(x + 1.0)", True),
        ("x * (a > 0 ? 0.5 : 2.0)", True),
        ("a > 0 ? 0.1 : 0.3", True),
        ("a > 0 ? x * 0.5 : b > 0 ? y + 1.0 : 0.1", True),
        ("x <= 0.1", True),
        ("0.7 > x", True),
        ("x == 0.1", False),
        ("x < 1e300", False),
        ("__builtin_sqrt(x)", True),
        ("__builtin_floor(x) + 0.5", True),
        ("(double)(a * 99999 * b)", True),
        ("(a * 99999 * b) + (double)x", False),
        ("x * 0.5 + y", False),
    ],
)
def test_doubles_go_only_where_the_result_is_the_same(expression, narrows):
    output = narrowed(compiled(expression, "float"))
    assert (not operations_in(output, DOUBLE)) == narrows


@pytest.mark.parametrize(
    "expression",
    [
        "(long)a * b + 5000000000",
        "((long)u + v + 1) >> 1",
        "(long)a / (long)(b | 1)",
        "(long)a % (long)(b | 1)",
        "(unsigned long)u / (v | 1ul)",
        "(long)a < (long)v",
        "(long)a << 20",
        "({ long sum = 0; for (int i = 0; i < u; i++) sum = sum * 31 + b; sum; })",
    ],
)
def test_64_bit_arithmetic_goes(expression):
    output = narrowed(compiled(expression, "signed char"))
    assert operations_in(output, I64) in (["sext"], ["zext"])  # of the result


def test_the_lowest_byte_divided_by_minus_one_is_not_done_in_bytes():
    assert "sdiv i32" in narrowed(compiled("a / (signed char)(b | 1)", "int"))


SCALED = """
define float @f(float %x, float %y) ATTRIBUTES {
  %wide = fpext float %x to double
  %product = fmul FLAGS double %wide, 4.0
  %result = fptrunc double %product to float
  ret float %result
}
"""


def test_flags_that_spoke_of_the_wide_result_are_dropped():
    text = SCALED.replace("ATTRIBUTES", "").replace("FLAGS", "fast")
    assert "%result = fmul float %x, 4.000000e+00" in rewrite(text, "lossless-cast")
    assert "nsw" not in narrowed(compiled("a * b + a", "signed char"))


@pytest.mark.parametrize(
    "attributes", ["strictfp", '"denormal-fp-math-f32"="preserve-sign,preserve-sign"']
)
def test_other_float_modes_are_left_alone(attributes):
    text = SCALED.replace("ATTRIBUTES", attributes).replace("FLAGS", "")
    assert rewrite(text, "lossless-cast") == text


def test_spir_division_is_narrowed_only_by_a_power_of_two():
    text = 'target triple = "spir64"' + SCALED.replace("ATTRIBUTES", "")
    text = text.replace("fmul FLAGS", "fdiv")
    assert "fmul float %x, 2.500000e-01" in rewrite(text, "lossless-cast")
    assert rewrite(text.replace("4.0", "3.0"), "lossless-cast") == text.replace("4.0", "3.0")


@pytest.mark.parametrize(
    "expression",
    [
        "x * 0x1p-140",
        "x < 1e-40",
        "x == 0x1p-140",
        "x * (a > 0 ? 0.5 : 0x1p-140)",
    ],
)
def test_no_denormal_constant_is_made_for_spir(expression):
    text = compiled(expression, "float")
    wide = operations_in(text, DOUBLE)
    assert operations_in(narrowed(text), DOUBLE) != wide
    module = kernelpass.parse(text)
    module.triple = "spir64"
    assert operations_in(rewrite(str(module), "lossless-cast"), DOUBLE) == wide


@pytest.mark.parametrize(
    ("type_", "result", "case"),
    [
        ("double", "float", "x * {}.5"),
        ("double", "float", "__builtin_fabs((double)(y + {}))"),
        ("long", "signed char", "(long)b * {} + a"),
        ("int", "int", "(int)((long)b * {})"),
        ("int", "int", "v & {}"),
    ],
)
def test_a_phi_with_many_incoming_values(type_, result, case):
    cases = "".join(f"case {n}: r = {case.format(n + 1)}; break;" for n in range(50))
    text = compiled(f"({{ {type_} r = 0; switch (a) {{ {cases} }} r; }})", result)
    output = narrowed(text)
    assert output != text
    assert operations_in(output, DOUBLE, I64) == ["sext"]  # of the result
    assert rewrite(output, "lossless-cast") == output


def test_unreachable_code_may_use_itself():
    text = """
define i8 @f(i32 %x) {
entry:
  br label %end
dead:
  %a = trunc i32 %b to i8
  %b = zext i8 %a to i32
  br label %end
end:
  %p = phi i32 [ %x, %entry ], [ %b, %dead ]
  %r = trunc i32 %p to i8
  ret i8 %r
}
"""
    output = rewrite(text, "lossless-cast")
    assert Jit(output).function("f", ctypes.c_ubyte, ctypes.c_int)(300) == 44


KERNEL = """
kernel void k(global uchar *a, global float4 *b, global float *c, long n) {
  a[0] = (a[1] + n) * a[2] >> 1; *c = *c * 0.5 < 0.1 ? *c / 4.0 : (a[1] < a[2]) * 2.0;
  b->x = b->y * 2.0; a[3] = (long)(a[0] > 1) == (long)(a[1] > 1);
}
"""


@pytest.mark.parametrize("version", VERSIONS)
def test_output_stays_in_its_version(version):
    text = clang(version, KERNEL, "-O0", "-g")
    output = rewrite(text, "lossless-cast")
    assert output.count("double") < text.count("double")
    assert assemble(version, output)
    assert rewrite(output, "lossless-cast") == output


def test_the_spirv_translator_takes_it():
    bitcode = assemble(14, rewrite(clang(14, KERNEL, "-O0"), "lossless-cast"))
    spirv = run_tool("llvm-spirv-15", "-opaque-pointers=0", "-", "-o", "-", input=bitcode)
    assert run_tool("spirv-val", "-", input=spirv) == b""


def numbers(bits, type_, signed):
    native = f"{'f' if type_ in FLOATS else 'i' if signed else 'u'}{type_.bits // 8}"
    return bits.astype(f"u{type_.bits // 8}").view(native).astype(np.longdouble)


@pytest.mark.parametrize(
    ("casts", "target", "signed", "fits"),
    [
        ([], I8, False, True),
        ([], I32, True, True),
        ([], HALF, False, True),
        ([("zext", I16), ("sext", I32)], I8, False, True),
        ([("zext", I32)], I8, True, False),
        ([("zext", I32)], I16, True, True),
        ([("sext", I32)], I8, True, True),
        ([("sext", I32)], I8, False, False),
        ([("sext", I32)], I16, False, False),
        ([("sext", I16), ("zext", I32)], I8, True, False),
        ([("sext", I16), ("zext", I32)], I16, False, True),
        ([("zext", I32), ("trunc", I16)], I8, False, False),
        ([("sext", I64), ("sitofp", FLOAT)], I8, True, True),
        ([("sext", I32), ("uitofp", FLOAT)], I32, False, False),
        ([("sitofp", FLOAT), ("fpext", DOUBLE)], HALF, True, True),
        ([("sitofp", FLOAT)], I64, False, False),
        ([("sitofp", DOUBLE), ("fptrunc", FLOAT)], HALF, True, False),
    ],
)
def test_lossless_cast_keeps_the_number_or_does_nothing(casts, target, signed, fits):
    def build():
        builder = new_function()
        value = builder.function.arguments[0]
        for opcode, type_ in casts:
            value = builder.cast(opcode, value, type_)
        return builder, value

    builder, value = build()
    before = str(builder.module)
    result = lossless_cast(value, target, signed)
    assert (result is not None) == fits
    if not fits:
        assert str(builder.module) == before
        return
    assert result.type == target
    expected = numbers(results(return_bits(*build())), value.type, signed)
    assert np.array_equal(numbers(results(return_bits(builder, result)), target, signed), expected)


@pytest.mark.parametrize(
    ("value", "target", "signed", "expected"),
    [
        ("i32 200", I8, False, "-56"),
        ("i32 200", I8, True, None),
        ("i32 -1", I8, False, None),
        ("i32 16777217", FLOAT, True, None),
        ("double 3.0", I8, True, "3"),
        ("double -0.0", I8, True, None),
        ("double -0.0", FLOAT, True, "-0.000000e+00"),
        ("double 0.1", FLOAT, True, None),
        ("double 0x7FF8000020000000", FLOAT, True, "0x7FF8000020000000"),
        ("double 0x7FF8000000000001", FLOAT, True, None),
        ("double 0x7FF4000000000000", FLOAT, True, None),
        ("<2 x i32> splat (i32 7)", ir.VectorType(I8, 2), True, "<i8 7, i8 7>"),
        ("<2 x i32> <i32 1, i32 poison>", ir.VectorType(I8, 2), True, "<i8 1, i8 poison>"),
        ("<2 x i32> <i32 1, i32 300>", ir.VectorType(I8, 2), True, None),
        ("<2 x i32> zeroinitializer", I8, True, None),
        ("ptr null", I64, False, None),
    ],
)
def test_lossless_cast_of_constants(value, target, signed, expected):
    source = kernelpass.parse(f"@g = global {value}").get("g").initializer
    result = lossless_cast(source, target, signed)
    assert (result and result.reference) == expected


def test_lossless_cast_looks_through_a_splat():
    builder = new_function()
    wide = ir.VectorType(I32, 2)
    lane = builder.cast("sext", builder.function.arguments[0], I32)
    first = builder.insert_element(ir.poison(wide), lane, 0)
    value = builder.shuffle_vector(first, ir.poison(wide), ir.zero(wide))
    text = return_bits(builder, lossless_cast(value, ir.VectorType(I8, 2), True))
    assert np.array_equal(results(text), np.arange(65536) >> 8)

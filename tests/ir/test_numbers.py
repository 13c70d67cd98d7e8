import ctypes
import math
import struct
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, strategies as st

from kernelpass import KernelpassError, ir
from kernelpass.ir import BFLOAT, DOUBLE, FLOAT, HALF, I1, I8, I32, I64, VectorType, constant
from kernelpass.ir.types import KEYWORD_TYPES
from tests.jit import Jit
from tests.support import VERSIONS, assemble

FP80, FP128, PPC = (KEYWORD_TYPES[name] for name in ("x86_fp80", "fp128", "ppc_fp128"))


def stored_bytes(value, size):
    """What LLVM makes of the spelling."""
    jit = Jit(f"@value = global {value}")
    return bytes(jit.variable("value", ctypes.c_ubyte * size))


@pytest.mark.parametrize(
    ("type_", "value", "text"),
    [
        (I8, 255, "-1"),
        (I8, -128, "-128"),
        (I32, 2.0, "2"),
        (I32, True, "1"),
        (I64, np.uint64(2**63), str(-(2**63))),
        (I1, True, "true"),
        (I1, 0, "false"),
        (FLOAT, 2, "2.000000e+00"),
        (FLOAT, -0.0, "-0.000000e+00"),
        (FLOAT, np.float32(0.1), "0x3FB99999A0000000"),
        (HALF, True, "0xH3C00"),
        (BFLOAT, -2, "0xRC000"),
        (PPC, 2**60 + 1, "0xM43B00000000000003FF0000000000000"),
        (VectorType(I1, 2), True, "<i1 true, i1 true>"),
        (VectorType(I8, 2), [1, 2], "<i8 1, i8 2>"),
        (VectorType(FLOAT, 4), 0, "zeroinitializer"),
        (ir.PointerType(I8, 1), 0, "null"),
    ],
)
def test_spelling(type_, value, text):
    assert constant(type_, value).reference == text


@pytest.mark.parametrize(
    ("type_", "value", "options", "message"),
    [
        (I8, 300, {}, "300 would become 44 as i8"),
        (I8, -300, {}, "-300 would become -44 as i8"),
        (I8, 200, {"signed": True}, "200 would become -56 as i8"),
        (I8, -1, {"signed": False}, "-1 would become 255 as i8"),
        (I1, 2, {}, "2 would become 0 as i1"),
        (I32, -1.5, {"rounded": True}, "-1.5 would become -1 as i32"),
        (I32, math.nan, {}, "nan is not a constant of type i32"),
        (VectorType(I8, 4), 300, {}, "300 would become 44 as i8"),
        (VectorType(I8, 4), [1, 2], {}, "<4 x i8> cannot be made of 2 values"),
        (FLOAT, 0.1, {}, "0.1 would become 0.10000000149011612 as float"),
        (FLOAT, 2**24 + 1, {}, "16777217 would become 16777216 as float"),
        (FLOAT, 1e-60, {}, "1e-60 would become 0.0 as float"),
        (HALF, -65520, {"rounded": True}, "-65520 would become -inf as half"),
        (DOUBLE, Fraction(2**20000), {}, "a number of 20001 bits would become inf as double"),
        (ir.PointerType(), 1, {}, "1 is not a constant of type ptr: only 0 is"),
        (ir.VOID, 0, {}, "0 is not a constant of type void"),
        (I32, "1", {}, "'1' is not a number"),
    ],
)
def test_what_does_not_fit_is_refused(type_, value, options, message):
    with pytest.raises(KernelpassError) as caught:
        constant(type_, value, **options)
    assert caught.value.message == message


@given(st.floats(-65519, 65519) | st.floats(-1e-4, 1e-4) | st.floats(-1e-37, 1e-37))
def test_rounding_agrees_with_the_hardware(value):
    for type_, native in ((HALF, np.float16), (FLOAT, np.float32), (DOUBLE, np.float64)):
        assert repr(constant(type_, value, rounded=True).real) == repr(float(native(value)))


def test_a_decimal_is_rounded_once():
    just_above_a_tie = Decimal("1.00000005960464477539062500000001")
    assert np.float32(float(just_above_a_tie)) == 1
    assert constant(FLOAT, just_above_a_tie, rounded=True).real == 1 + 2**-23


@pytest.mark.parametrize("value", [0.0, -0.0, 1.0, -2.5, 2.0**-24, 6e4 - 96, math.inf, math.nan])
@pytest.mark.parametrize("type_", [HALF, BFLOAT, FLOAT, FP80, FP128, PPC], ids=str)
def test_llvm_reads_each_format_back(type_, value):
    cast = "fptrunc" if type_.bits > 64 else "fpext"
    text = f"define double @f() {{ %x = {cast} {constant(type_, value)} to double ret double %x }}"
    result = Jit(text, optimize=True).function("f", ctypes.c_double)()
    assert struct.pack("d", result) == struct.pack("d", value)


def test_wide_formats_keep_more_than_a_double():
    third = constant(FP128, Fraction(1, 3), rounded=True)
    assert stored_bytes(third, 16)[::-1].hex() == "3ffd" + "5" * 28
    assert stored_bytes(constant(FP80, 2**64 - 1), 10)[::-1].hex() == "403e" + "f" * 16


@pytest.mark.parametrize("version", VERSIONS)
def test_every_version_reads_them(version):
    scalars = [I8, I64, ir.IntType(200), HALF, BFLOAT, FLOAT, DOUBLE, FP80, FP128, PPC]
    shapes = [(each, VectorType(each, 3), VectorType(each, 2, scalable=True)) for each in scalars]
    values = [constant(each, n) for shape in shapes for each in shape for n in (0, 1, 2, -1)]
    values += [constant(each, 1e-40, rounded=True) for each in scalars[3:]]
    values.append(constant(ir.IntType(20000), -(2**19000)))
    lines = [f"define {each.type} @f{at}() {{ ret {each} }}" for at, each in enumerate(values)]
    assert assemble(version, "\n".join(lines))

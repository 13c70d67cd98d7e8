"""Lowered arithmetic meets its bounds on random operands, on the worst driver and on lavapipe.

Set KERNELPASS_OPERANDS to try more operands than CI does, and every group on lavapipe.
"""

import os
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import pytest

from tests import devices
from tests.emit.values import real_functions as real
from tests.emit.values.number_types import DOUBLE, FLOAT, HALF, INT, LONG, SHORT, UINT, ULONG, Float
from tests.support import clang
from tests.transforms.shaders.worst_driver import WorstDriver, lowered

COUNT = int(os.environ.get("KERNELPASS_OPERANDS", "20000"))
# A reference in Python's fractions gets only this many operands.
SLOW_COUNT = COUNT // 20
PRAGMA = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
EXACT = "-cl-fp32-correctly-rounded-divide-sqrt"


class Case(NamedTuple):
    """An OpenCL C expression of `a`, `b` and `c`, whose reference takes NumPy arrays."""

    expression: str
    result: object
    operands: list
    reference: Callable
    ulps: float = 0
    count: int = COUNT
    # Only the routines in integer arithmetic keep denormals.
    keeps_denormals: bool = True


def dtype_of(type_):
    if isinstance(type_, Float):
        return np.dtype(f"float{type_.bits}")
    return np.dtype(f"{'' if type_.is_signed else 'u'}int{type_.bits}")


def random_values(generator, type_, count):
    """Mix any bit patterns with special values, and with short significands that make ties."""
    words = np.dtype(f"uint{type_.bits}")
    patterns = generator.integers(0, 1 << type_.bits, count, words)
    shifts = generator.integers(0, type_.bits, (2, count)).astype(words)
    short = patterns >> shifts[0] << shifts[0]
    choices = [patterns, short, short - 1, short >> shifts[1], -(short >> shifts[1])]
    choices = [choice.view(dtype_of(type_)) for choice in choices]
    if isinstance(type_, Float):
        tiny = type_.min_normal * type_.epsilon
        special = [0, 1, 0.5, 3, tiny, type_.min_normal, type_.max, np.inf, np.nan]
        signs = generator.choice([-1.0, 1.0], count)
        choices.append(np.copysign(generator.choice(special, count), signs))
        choices.append(generator.uniform(-4, 4, count))
        choices.append(generator.integers(-64, 64, count) / 4)
    choices = [choice.astype(dtype_of(type_)) for choice in choices]
    return np.choose(generator.integers(0, len(choices), count), choices)


def extended(function):
    return lambda *arrays: function(*(array.astype(np.longdouble) for array in arrays))


def one_by_one(function):
    return lambda *arrays: np.array(list(map(function, *(array.tolist() for array in arrays))))


def exact_cases(type_):
    def fma(a, b, c):
        return type_.round(real.fma(a, b, c))

    def product_error(a, b):
        return fma(a, b, -type_.round(a * b))

    def round_half_away(a):
        return np.copysign(np.where(np.abs(np.modf(a)[0]) >= 0.5, np.ceil(abs(a)), np.trunc(a)), a)

    pair = [type_, type_]
    return [
        Case("a / b", type_, pair, np.divide),
        Case("sqrt(a)", type_, [type_], np.sqrt),
        Case("fmod(a, b)", type_, pair, np.fmod),
        Case("fma(a, b, c)", type_, [type_] * 3, one_by_one(fma), count=SLOW_COUNT),
        Case(
            "fma(a, b, -(a * b))",
            type_,
            pair,
            one_by_one(product_error),
            count=SLOW_COUNT,
            keeps_denormals=False,
        ),
        Case("ldexp(a, b)", type_, [type_, INT], np.ldexp),
        Case("frexp(a, &exponent)", type_, [type_], lambda a: np.frexp(a)[0]),
        Case("nextafter(a, b)", type_, pair, lambda a, b: np.where(a == b, b, np.nextafter(a, b))),
        Case("floor(a)", type_, [type_], np.floor, keeps_denormals=False),
        Case("rint(a)", type_, [type_], np.rint),
        Case("round(a)", type_, [type_], round_half_away),
    ]


def conversion_cases(source, target):
    cases = []
    for mode in ("rtz", "rtp", "rtn"):
        reference = one_by_one(partial(target.round, mode=mode))
        expression = f"convert_{target.opencl}_{mode}(a)"
        cases.append(Case(expression, target, [source], reference, count=SLOW_COUNT))
    return cases


def first_of_unit_vector(a, b):
    """OpenCL keeps a vector of zeros, and takes each infinity for a one."""
    has_infinity = np.isinf(a) | np.isinf(b)
    a, b = (
        np.where(has_infinity, np.where(np.isinf(lane), np.sign(lane), lane * 0), lane)
        for lane in (a, b)
    )
    return np.where((a == 0) & (b == 0), a, a / np.sqrt(a * a + b * b))


def approximate(expression, type_, operand_count, reference, ulps):
    operands = [type_] * operand_count
    return Case(expression, type_, operands, extended(reference), ulps, keeps_denormals=False)


APPROXIMATE = [
    approximate("a / b", FLOAT, 2, np.divide, 2.5),
    approximate("sqrt(a)", FLOAT, 1, np.sqrt, 2),
    # The worst driver is half an ulp worse than Vulkan allows.
    approximate("rsqrt(a)", FLOAT, 1, lambda a: 1 / np.sqrt(a), 2.5),
    approximate("rsqrt(a)", DOUBLE, 1, lambda a: 1 / np.sqrt(a), 2),
    approximate("rsqrt(a)", HALF, 1, lambda a: 1 / np.sqrt(a), 1),
    approximate("half_sqrt(a)", FLOAT, 1, np.sqrt, 8192),
    approximate("half_exp10(a)", FLOAT, 1, lambda a: 10**a, 8192),
    approximate("hypot(a, b)", FLOAT, 2, np.hypot, 4),
    approximate("hypot(a, b)", DOUBLE, 2, np.hypot, 4),
    approximate("hypot(a, b)", HALF, 2, np.hypot, 2),
    approximate("normalize((float2)(a, b)).x", FLOAT, 2, first_of_unit_vector, 4),
    approximate("normalize((double2)(a, b)).x", DOUBLE, 2, first_of_unit_vector, 6.5),
]
CONVERSIONS = [
    *conversion_cases(DOUBLE, FLOAT),
    *conversion_cases(DOUBLE, HALF),
    *conversion_cases(FLOAT, HALF),
    *conversion_cases(SHORT, HALF),
    *conversion_cases(LONG, HALF),
    *conversion_cases(UINT, FLOAT),
    *conversion_cases(LONG, FLOAT),
    *conversion_cases(ULONG, DOUBLE),
]
GROUPS = {
    "half": (exact_cases(HALF), [EXACT]),
    "float": (exact_cases(FLOAT), [EXACT]),
    "double": (exact_cases(DOUBLE), [EXACT]),
    "approximate": (APPROXIMATE, []),
    "conversions": (CONVERSIONS, []),
}


def module_of(group):
    cases, flags = GROUPS[group]
    source = PRAGMA
    for index, case in enumerate(cases):
        named = [(type_.opencl, name) for type_, name in zip(case.operands, "abc", strict=False)]
        parameters = "".join(f", global {type_} *all_{name}" for type_, name in named)
        loads = "".join(f"{type_} {name} = all_{name}[i];" for type_, name in named)
        source += f"""
            kernel void k{index}(global int *count, global {case.result.opencl} *out{parameters}) {{
                int exponent;
                for (int i = 0; i < *count; i++) {{ {loads} out[i] = {case.expression}; }}
            }}"""
    return clang(22, source, "-O1", *flags)


def is_denormal(array, type_):
    if not isinstance(type_, Float):
        return False
    return (array != 0) & (abs(array) < type_.min_normal)


@np.errstate(all="ignore")
def mismatches(program, kernel, case):
    """List a few of the operands that give a wrong result, each with that and the right one."""
    generator = np.random.default_rng(0)
    operands = [random_values(generator, type_, case.count) for type_ in case.operands]
    found = np.zeros(case.count, dtype_of(case.result))
    program.launch(kernel, 1, None, np.array([case.count], np.int32), found, *operands)

    exact = case.reference(*operands)
    rounded = exact.astype(found.dtype)
    is_right = (found == rounded) & (np.signbit(found) == np.signbit(rounded))
    is_right |= np.isnan(found) & np.isnan(rounded)
    if case.ulps:
        ulp = np.ldexp(np.longdouble(1), np.frexp(exact)[1] - case.result.precision)
        is_right |= (exact != 0) & (abs(found - exact) <= case.ulps * ulp)
    if not case.keeps_denormals:
        product = operands[0] * operands[-1] if "a * b" in case.expression else 0
        least_allowed = exact * (1 - case.ulps * case.result.epsilon)
        is_right |= is_denormal(least_allowed, case.result) | is_denormal(product, case.result)
        for array, type_ in zip(operands, case.operands, strict=True):
            is_right |= is_denormal(array, type_)
    wrong = np.flatnonzero(~is_right)[:3]
    return [[float(array[index]).hex() for array in (*operands, found, exact)] for index in wrong]


def failures(program, group):
    found = []
    for index, case in enumerate(GROUPS[group][0]):
        if wrong := mismatches(program, f"k{index}", case):
            found.append((case.expression, case.operands[0].opencl, wrong))
    return found


@pytest.mark.parametrize("group", GROUPS)
def test_on_the_worst_driver(group):
    driver = WorstDriver(module_of(group))
    for ulps in (-2, 2):
        driver.set_error(ulps)
        assert failures(driver, group) == []


@pytest.mark.parametrize("group", GROUPS if "KERNELPASS_OPERANDS" in os.environ else ["double"])
def test_on_lavapipe(lavapipe, group):
    assert failures(lavapipe.build(module_of(group)), group) == []


def kernel_with(statement, *flags, type_="float"):
    source = f"{PRAGMA} kernel void k(global {type_} *p) {{ p += get_local_id(0); {statement} }}"
    return clang(22, source, "-O2", *flags)


def test_fast_math_needs_no_float_controls():
    statement = """p[0] = fmax(floor(p[1]), fabs(p[2])) / sqrt(p[3]) + round(p[4]) * rsqrt(p[5])
        + length((float2)(p[6], p[7])) + clamp(native_exp(p[8]), 0.0f, mad(p[9], p[1], p[2]));"""
    _, abi = devices.write_for_vulkan(kernel_with(statement, "-cl-fast-relaxed-math"))
    assert b"Float32" not in abi
    _, abi = devices.write_for_vulkan(kernel_with(statement))
    assert b"shaderSignedZeroInfNanPreserveFloat32" in abi


def test_a_sequence_is_not_reassociated():
    module = lowered("""
        target triple = "spir64"
        declare float @llvm.round.f32(float)
        define float @f(float %x) {
          %r = call fast float @llvm.round.f32(float %x)
          ret float %r
        }""")
    assert "nnan" in str(module) and "reassoc" not in str(module)


def test_wide_vectors_keep_their_accuracy():
    module = lowered(kernel_with("p[0] = sqrt(p[1]) / p[2];", type_="float8"))
    assert "FindUMsb" not in str(module)


@pytest.mark.parametrize(
    ("expression", "limit"),
    [
        ("p[1] * p[2] + p[3]", 1),
        ("mad(p[1], p[2], p[3])", 1),
        ("p[1] / p[2] / 3", 7),
        ("native_divide(p[1], p[2])", 2),
        ("(int)floor(p[1])", 3),
        ("sqrt(p[1])", 11),
    ],
)
def test_float_instructions_on_amd(amd_compiler, expression, limit):
    code = amd_compiler.compile(kernel_with(f"p[0] = {expression};"), "k").instructions
    arithmetic = [line for line in code if "_f32" in line.split()[0] or "cndmask" in line]
    assert 0 < len(arithmetic) <= limit, arithmetic

"""Each operation and intrinsic gives the same bits before and after."""

import itertools
import math
import random
import struct
from fractions import Fraction

import numpy as np
import pytest

from tests.legal import HOST, Pair, legalized

SLOT = 64  # bytes for each operand and each result
FLOATS = {"float": ("f32", "<f"), "double": ("f64", "<d")}


def loop(operand_type, steps):
    """For each row of three operands, each of `steps` leaves its `%r` in a slot of its own."""
    body = []
    for index, (type_, code) in enumerate(steps):
        body.append(code.replace("%r", f"%r{index}").replace("%t", f"%t{index}"))
        # Bits beyond a store's type are not defined.
        wide = f"i{-(-int(type_[1:]) // 8) * 8}" if type_[0] == "i" else type_
        cast = "bitcast" if wide == type_ else "zext"
        body.append(f"""%w{index} = {cast} {type_} %r{index} to {wide}
          %p{index} = getelementptr i8, ptr %results, i64 {index * SLOT}
          store {wide} %w{index}, ptr %p{index}, align 1""")
    loads = "\n".join(
        f"""%at.{name} = getelementptr i8, ptr %row, i64 {at * SLOT}
        %{name} = load {operand_type}, ptr %at.{name}, align 1"""
        for at, name in enumerate("abc")
    )
    return f"""{HOST} define void @f(ptr %in, ptr %out) {{
    entry:
      %count = load i64, ptr %in, align 1
      br label %loop
    loop:
      %i = phi i64 [ 0, %entry ], [ %next, %loop ]
      %row = getelementptr {{ i64, [0 x [{3 * SLOT} x i8]] }}, ptr %in, i64 0, i32 1, i64 %i
      %results = getelementptr [{len(steps) * SLOT} x i8], ptr %out, i64 %i
      {loads}
      {chr(10).join(body)}
      %next = add i64 %i, 1
      %more = icmp ult i64 %next, %count
      br i1 %more, label %loop, label %done
    done:
      ret void
    }}"""


def run(operand_type, steps, rows):
    data = b"".join(each.ljust(SLOT, b"\0") for row in rows for each in row)
    size = len(rows) * len(steps) * SLOT
    return Pair(loop(operand_type, steps)).results(struct.pack("<q", len(rows)) + data, size)


def integer_steps(bits):
    t = f"i{bits}"
    steps = [(t, f"%r = {each} {t} %a, %b") for each in ("add", "sub", "mul", "and", "or", "xor")]
    predicates = ("eq", "ne", *map("".join, itertools.product("su", ("lt", "le", "gt", "ge"))))
    steps += [("i1", f"%r = icmp {each} {t} %a, %b") for each in predicates]
    amount = f"%t.in = icmp ule {t} %b, {bits - 1}\n%t = select i1 %t.in, {t} %b, {t} 0\n"
    for opcode in ("shl", "lshr", "ashr"):
        steps.append((t, f"{amount}%r = {opcode} {t} %a, %t"))
        steps += [(t, f"%r = {opcode} {t} %a, {by}") for by in {0, bits // 2, bits - 1, 64 % bits}]
    # Neither zero nor, with a sign, -1.
    for opcode in ("udiv", "urem", "sdiv", "srem")[: 2 if bits == 1 else 4]:
        guard = f"%t.up = add {t} %b, {int(opcode[0] == 's')}\n%t.bad = icmp ule {t} %t.up, {int(opcode[0] == 's')}"
        steps.append(
            (t, f"{guard}\n%t = select i1 %t.bad, {t} 1, {t} %b\n%r = {opcode} {t} %a, %t")
        )
    for other in {1, 7, 16, 33, 64, 100, 192} - {bits}:
        casts = ["trunc"] if other < bits else ["zext", "sext"]
        steps += [(f"i{other}", f"%r = {each} {t} %a to i{other}") for each in casts]
    steps += [
        (each, f"%r = {sign}itofp {t} %a to {each}")
        for each in FLOATS
        for sign in "su"
        if bits <= 64
    ]

    def call(name, result, *arguments):
        return result, f"%r = call {result} @llvm.{name}({', '.join(arguments)})"

    a, b, c = (f"{t} %{name}" for name in "abc")
    steps += [call(f"{each}.{t}", t, a, b) for each in ("smin", "smax", "umin", "umax")]
    steps += [call(f"{sign}{each}.sat.{t}", t, a, b) for sign in "su" for each in ("add", "sub")]
    steps += [(t, amount + call(f"{sign}shl.sat.{t}", t, a, f"{t} %t")[1]) for sign in "su"]
    steps += [call(f"{each}.{t}", t, a, "i1 false") for each in ("abs", "ctlz", "cttz")]
    steps += [
        call(f"{each}.{t}", t, a) for each in ("ctpop", "bitreverse", *["bswap"] * (bits % 16 == 0))
    ]
    steps += [
        call(f"{each}.{t}", t, a, b, by)
        for each in ("fshl", "fshr")
        for by in (c, f"{t} 1")
        if bits <= 128 or bits & bits - 1 == 0
    ]
    steps += [call(f"{sign}cmp.i2.{t}", "i2", a, b) for sign in "su"]
    for name in map("".join, itertools.product("su", ("add", "sub", "mul"))):
        pair = f"%t = call {{ {t}, i1 }} @llvm.{name}.with.overflow.{t}({a}, {b})\n"
        steps += [
            (each, f"{pair}%r = extractvalue {{ {t}, i1 }} %t, {at}")
            for at, each in enumerate((t, "i1"))
        ]
    return steps


def edge_values(bits, choices):
    powers = [1 << each for each in (0, 1, 31, 32, 63, 64, bits // 2, bits - 1)]
    near = [sign * power + step for power in powers for sign in (1, -1) for step in (-1, 0, 1)]
    sizes = [choices.randint(1, bits) for _ in range(30)]
    return [
        each % (1 << bits) for each in (*near, *range(2, bits, 7), *map(choices.getrandbits, sizes))
    ]


@pytest.mark.parametrize("bits", [*range(1, 9), 17, 24, 32, 33, 48, 63, 64, 65, 96, 128, 129, 256])
def test_integers(bits):
    choices = random.Random(bits)
    if bits <= 8:
        rows = [(a, b, a * 5 + b) for a, b in itertools.product(range(1 << bits), repeat=2)]
    else:
        values = edge_values(bits, choices)
        rows = [choices.choices(values, k=3) for _ in range(1500)]
    rows = [[(each % (1 << bits)).to_bytes(SLOT, "little") for each in row] for row in rows]
    steps = integer_steps(bits)
    for start in range(0, len(steps), 16 if bits == 8 else len(steps)):
        some = steps[start : start + 16] if bits == 8 else steps
        assert len(set(run(f"i{bits}", some, rows))) > 1


def float_rows(type_):
    info = np.finfo(np.float32 if type_ == "float" else np.float64)
    sizes = [0, info.smallest_subnormal, info.tiny, 0.5, 1, 1.5, 2.5, 127.5, 128, 2.0**31, 2.0**63]
    sizes += [2.0**64, 1.2345e25, 2.0**127, info.max, math.inf, math.nan]
    values = [
        struct.pack(FLOATS[type_][1], sign * float(each)) for each in sizes for sign in (1, -1)
    ]
    return [(a, b, a) for a, b in itertools.product(values, repeat=2)]


@pytest.mark.parametrize("type_", FLOATS)
def test_floats(type_):
    suffix = FLOATS[type_][0]
    masks = (0, 1023, *(1 << bit for bit in range(10)), 3, 504, 516, 0b1010101010, 0b0011110000)
    steps = [
        ("i1", f"%r = call i1 @llvm.is.fpclass.{suffix}({type_} %a, i32 {each})") for each in masks
    ]
    for name in ("minimum", "maximum", "minimumnum", "maximumnum"):
        call = f"%t = call {type_} @llvm.{name}.{suffix}({type_} %a, {type_} %b)"
        # Any NaN will do.
        steps.append(
            (
                type_,
                f"{call}\n%t.nan = fcmp uno {type_} %t, %t\n%r = select i1 %t.nan, {type_} 7.0, {type_} %t",
            )
        )
    for bits, sign in itertools.product((1, 5, 8, 32, 40, 64, 65, 128), "su"):
        steps.append(
            (f"i{bits}", f"%r = call i{bits} @llvm.fpto{sign}i.sat.i{bits}.{suffix}({type_} %a)")
        )
    small = f"%t.size = call {type_} @llvm.fabs.{suffix}({type_} %a)\n%t.in = fcmp olt {type_} %t.size, 1024.0\n%t = select i1 %t.in, {type_} %a, {type_} 0.0\n"
    steps += [
        ("i64", f"{small}%r = call i64 @llvm.{each}.i64.{suffix}({type_} %t)")
        for each in ("lrint",)
    ]
    assert len(set(run(type_, steps, float_rows(type_)))) > 2


@pytest.mark.parametrize("bits", [65, 128, 200])
def test_wide_integers_round_once_on_their_way_to_floats(bits):
    """LLVM would call its run-time library, so Python says what is right."""
    choices = random.Random(bits)
    ties = [(1 << 53 | 1) << each for each in range(0, bits - 54, 5)] + [
        (1 << 24 | 1) << (bits - 26)
    ]
    values = [*edge_values(bits, choices), *(each + step for each in ties for step in (-1, 0, 1))]
    steps = [(each, f"%r = {sign}itofp i{bits} %a to {each}") for each in FLOATS for sign in "su"]
    text = legalized(loop(f"i{bits}", steps))
    raw = Pair(text).results(
        struct.pack("<q", len(values))
        + b"".join(each.to_bytes(3 * SLOT, "little") for each in values),
        len(values) * 4 * SLOT,
    )
    for row, value in enumerate(values):
        for column, (type_, sign) in enumerate(itertools.product(FLOATS, "su")):
            exact = value - (value >> bits - 1 << bits) * (sign == "s")
            spare = max(0, exact.bit_length() - (24 if type_ == "float" else 53))
            nearest = float(round(Fraction(exact, 1 << spare)) << spare)
            with np.errstate(over="ignore"):
                expected = np.float32(nearest) if type_ == "float" else nearest
            assert struct.unpack_from(FLOATS[type_][1], raw, (4 * row + column) * SLOT) == (
                expected,
            )

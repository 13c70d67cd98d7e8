"""The scalar and vector types of a row, with their names in LLVM and OpenCL C, and their bytes.

An integer is a Python `int`, a float of any width is a Python `float`, and a vector is a tuple.
"""

import math
import struct
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

INTEGER_NAMES = {8: "char", 16: "short", 32: "int", 64: "long"}
FLOAT_NAMES = {16: "half", 32: "float", 64: "double"}
STRUCT_CODES = {16: "e", 32: "f", 64: "d"}
PRECISIONS = {16: 11, 32: 24, 64: 53}
# Each function rounds a fraction to an integer.
ROUNDINGS = {"rte": round, "rtz": math.trunc, "rtp": math.ceil, "rtn": math.floor}


def next_power_of_two(number):
    return 1 << (number - 1).bit_length()


@dataclass(frozen=True)
class Type:
    bits: int
    lanes: int

    @property
    def scalar(self):
        return self.vector(1)

    def vector(self, lanes):
        return replace(self, lanes=lanes)

    def shaped_like(self, other):
        return self.vector(other.lanes)

    @property
    def signed(self):
        """Return the signed integer type of the same width and length."""
        return Integer(self.bits, self.lanes, is_signed=True)

    @property
    def unsigned(self):
        return Integer(self.bits, self.lanes, is_signed=False)

    @cached_property
    def lane_size(self):
        return max(8, next_power_of_two(self.bits)) // 8

    @cached_property
    def size(self):
        """The size in bytes is also the alignment."""
        return self.lane_size * next_power_of_two(self.lanes)

    @property
    def llvm(self):
        if self.lanes == 1:
            return self.llvm_scalar
        return f"<{self.lanes} x {self.llvm_scalar}>"

    @property
    def opencl(self):
        if self.lanes == 1:
            return self.opencl_scalar
        return f"{self.opencl_scalar}{self.lanes}"

    @property
    def suffix(self):
        """The suffix names the type in an overloaded intrinsic."""
        letter = "f" if isinstance(self, Float) else "i"
        if self.lanes == 1:
            return f"{letter}{self.bits}"
        return f"v{self.lanes}{letter}{self.bits}"

    def encode(self, value):
        if self.lanes == 1:
            return self.encode_lane(value)
        return b"".join(map(self.encode_lane, value)).ljust(self.size, b"\0")

    def decode(self, data):
        step = self.lane_size
        if self.lanes == 1:
            return self.decode_lane(data[:step])
        starts = range(0, self.lanes * step, step)
        return tuple(self.decode_lane(data[start : start + step]) for start in starts)


@dataclass(frozen=True)
class Integer(Type):
    """In LLVM IR, the sign says only how the reference reads the bits."""

    is_signed: bool

    @property
    def llvm_scalar(self):
        return f"i{self.bits}"

    @property
    def opencl_scalar(self):
        return ("" if self.is_signed else "u") + INTEGER_NAMES[self.bits]

    @cached_property
    def min(self):
        return -(1 << self.bits - 1) if self.is_signed else 0

    @cached_property
    def max(self):
        return self.min + (1 << self.bits) - 1

    def holds(self, number):
        return self.min <= number <= self.max

    def wrap(self, number):
        return (number - self.min) % (1 << self.bits) + self.min

    def saturate(self, number):
        return max(self.min, min(number, self.max))

    def encode_lane(self, number):
        return (number % (1 << self.bits)).to_bytes(self.lane_size, "little")

    def decode_lane(self, data):
        number = int.from_bytes(data, "little")
        if self.is_signed and number >> self.bits - 1 == 1:
            return number - (1 << self.bits)
        return number


@dataclass(frozen=True)
class Float(Type):
    @property
    def llvm_scalar(self):
        return FLOAT_NAMES[self.bits]

    opencl_scalar = llvm_scalar

    @cached_property
    def precision(self):
        return PRECISIONS[self.bits]

    @cached_property
    def max_exponent(self):
        return (1 << self.bits - self.precision - 1) - 1

    @cached_property
    def epsilon(self):
        return 2.0 ** (1 - self.precision)

    @cached_property
    def max(self):
        return (2 - self.epsilon) * 2.0**self.max_exponent

    @cached_property
    def min_normal(self):
        return 2.0 ** (1 - self.max_exponent)

    def ulp(self, exact):
        """Return the distance between the floats on both sides of a finite fraction."""
        magnitude = max(abs(exact), Fraction(self.min_normal))
        exponent = magnitude.numerator.bit_length() - magnitude.denominator.bit_length()
        if magnitude < Fraction(2) ** exponent:
            exponent -= 1
        return Fraction(2) ** (exponent + 1 - self.precision)

    def round(self, number, mode="rte"):
        """Round an integer, a fraction or a float of any precision to this type."""
        if number == 0 or not is_finite(number):
            return float(number)
        if isinstance(number, float) and mode == "rte" and abs(number) <= self.max:
            return self.decode_lane(self.encode_lane(number))
        exact = as_fraction(number)
        ulp = self.ulp(exact)
        magnitude = abs(ROUNDINGS[mode](exact / ulp) * ulp)
        if magnitude > self.max:
            away_from_zero = "rtp" if exact > 0 else "rtn"
            magnitude = math.inf if mode in ("rte", away_from_zero) else self.max
        return float(magnitude) if exact > 0 else -float(magnitude)

    def encode_lane(self, number):
        return struct.pack("<" + STRUCT_CODES[self.bits], number)

    def decode_lane(self, data):
        return struct.unpack("<" + STRUCT_CODES[self.bits], data)[0]


def is_finite(number):
    """Unlike `math.isfinite`, this takes numbers beyond the range of a double."""
    return -math.inf < number < math.inf


def as_fraction(number):
    return Fraction(*number.as_integer_ratio())


def reinterpret(value, source, target):
    return target.decode(source.encode(value))


BOOL = Integer(1, 1, is_signed=False)
CHAR = Integer(8, 1, is_signed=True)
SHORT = Integer(16, 1, is_signed=True)
INT = Integer(32, 1, is_signed=True)
LONG = Integer(64, 1, is_signed=True)
UCHAR = CHAR.unsigned
USHORT = SHORT.unsigned
UINT = INT.unsigned
ULONG = LONG.unsigned
HALF = Float(16, 1)
FLOAT = Float(32, 1)
DOUBLE = Float(64, 1)
# SPIR-V lacks these types, so the legalizer replaces them.
I24 = Integer(24, 1, is_signed=False)
I128 = Integer(128, 1, is_signed=False)

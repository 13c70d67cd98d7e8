"""Random OpenCL kernels whose results are defined, and the same on every conforming driver.

Floats meet only correctly rounded operations, without contraction. A float variable has a magnitude
from 2^-10 to 2^16, and an expression is at most two operations deep, so nothing overflows or is
subnormal. No result depends on the sign of a zero or on the payload of a NaN.

As a script, this has the driver compile an OpenCL C file, and prints each kernel's results as JSON.
Further arguments are build options.
"""

import json
import random
import sys
from pathlib import Path

import numpy as np

WORDS = 72
# Each kernel runs on two sets of arbitrary words, and on one of small numbers.
INPUTS = np.random.default_rng(0).integers(0, [[1 << 32], [1 << 32], [9]], (3, 16), np.uint32)
TYPES = """
#pragma OPENCL FP_CONTRACT OFF
#ifdef __cl_clang_bitfields
#pragma OPENCL EXTENSION __cl_clang_bitfields : enable
typedef struct { uint low : 3, middle : 14; int high : 7; short rest : 9; } Bits;
#define TRIM
#else // PoCL's compiler has none
typedef struct { uint low, middle; int high, rest; } Bits;
#define TRIM bits = (Bits){bits.low & 7, bits.middle & 0x3FFF, ((bits.high & 127) ^ 64) - 64, ((bits.rest & 511) ^ 256) - 256};
#endif
typedef struct { uchar r, g, b; } Pixel;
typedef struct __attribute__((packed)) { char tag; uint value; ushort tail[3]; } Packed;
typedef struct { short key; Pixel pixels[3]; uint3 place; ulong wide; } Record;
typedef union { uint word; uchar bytes[4]; struct { uchar alpha; Pixel colour; } parts; } Word;
constant uint table[8] = {3, 1, 4, 1, 5, 9};
constant uint other[4] = {2, 7, 1, 8};
constant uint *constant rows[4] = {&table[1], other, &table[4], &other[0]};
constant Record records[2] = {{-3, {{1, 2, 3}}, (uint3)(4, 5, 6), 1UL << 40}, {7}};
Record turned(Record r, uint n) { r.pixels[n % 3] = r.pixels[1]; r.place = r.place.zxy + n; return r; }
#define DIVIDE(name, type, lowest, operator) \\
  static type name(type a, type b) { return b == 0 || (a == lowest && b == -1) ? a : a operator b; }
DIVIDE(int_quotient, int, INT_MIN, /) DIVIDE(int_remainder, int, INT_MIN, %)
DIVIDE(long_quotient, long, LONG_MIN, /) DIVIDE(long_remainder, long, LONG_MIN, %)
static float in_range(float x) { return fabs(x) < 0x1p-10f ? 0.75f : clamp(x, -0x1p16f, 0x1p16f); }
static float4 lanes_in_range(float4 x) { return fabs(x) < 0x1p-10f ? 0.75f : clamp(x, -0x1p16f, 0x1p16f); }
"""


class Kernel:
    def __init__(self, seed):
        self.pick = random.Random(seed).choice

    def place(self):
        index = f"v{self.pick('0123')}"
        return self.pick(
            [
                *("v0", "v1", "v2", "v3", f"array[{index} % 5]", f"out[8 + {index} % 32]"),
                *(f"bits.{each}" for each in ("low", "middle", "high", "rest")),
                *("packed.value", f"packed.tail[{index} % 3]", "record.key", "record.wide"),
                *(f"record.pixels[{index} % 3].g", "record.place.y", "word.word"),
                *(f"word.bytes[{index} & 3]", f"lanes.s{self.pick('0123')}", "small.z"),
            ]
        )

    def value(self, depth):
        if not depth:
            constant = f"{self.pick([0, 1, 2, 3, 7, 8, 255, 256, 65535, 1 << 31, 0xF0F0F0F0])}u"
            return f"(uint){self.pick([self.place(), self.place(), constant, f'in[{self.pick(range(16))}]'])}"
        a, b, c = (self.value(self.pick([depth - 1, 0])) for _ in range(3))
        narrow = self.pick(["char", "uchar", "short", "ushort"])
        return "(uint)({})".format(
            self.pick(
                [
                    f"{a} {self.pick(['+', '-', '*', '&', '|', '^', '<<', '>>', '<', '=='])} {b}",
                    *(f"{a} {self.pick('/%')} ({b} | 1)", f"(int){a} >> {b}", f"({narrow}){a}"),
                    *(f"(int){a} < (int){b} ? {c} : {a}", f"({a} << 5) | ({a} >> 27)"),
                    *(f"(ulong){a} * {b} >> 31", f"{a} && {a} * {b} / {a} != {b}"),
                    *(f"table[{a} & 7]", f"rows[{a} & 3][{b} & 3]", f"records[{a} & 1].place.z"),
                    f"{self.pick(['min', 'add_sat', 'mul_hi', 'abs_diff'])}(({narrow}){a}, ({narrow}){b})",
                    *(f"convert_{narrow}_sat((int){a})", f"clz({a}) + popcount({b})"),
                    *(f"(lanes.x < {a}) & (lanes.y < {a}) & (lanes.z < {a}) & (lanes.w < {a})",),
                    f"any(as_char4({a}) > ({'char'}){b})",
                    *(self.signed_division(a, b, c) for _ in range(3)),
                    *(self.from_floats(a) for _ in range(3)),
                ]
            )
        )

    def signed_division(self, a, b, c):
        result, operator = self.pick([("quotient", "/"), ("remainder", "%")])
        return self.pick(
            [
                f"int_{result}((int){a}, ({self.pick(['char', 'short', 'int'])}){b})",
                f"long_{result}(as_long((uint2)({a}, {b})), (int){c})",
                f"(int){a} {operator} {self.pick([2, 3, 16, 1000, -2, -7])}",
                f"(short){a} {operator} ((char){b} | 1)",
                f"(convert_int4(as_char4({a})) {operator} ((int4)(2, -4, 6, -8) | (int)({b} & 1))).{self.pick('xyzw')}",
            ]
        )

    def float_variable(self):
        return self.pick(["f0", "f1", f"weights.{self.pick('xyzw')}"])

    def float_value(self, depth):
        if not depth:
            return self.pick(
                [
                    self.float_variable(),
                    self.float_variable(),
                    self.pick(["0.1f", "2.5f", "(-3.0f)", "1000.0f"]),
                    f"((float){self.value(0)} * 0x1p-16f)",
                    f"((float)(int){self.value(0)} * 0x1p-16f)",
                ]
            )
        x, y = self.float_value(depth - 1), self.float_value(depth - 1)
        return self.pick(
            [
                f"({x} + {y})",
                f"({x} - {y})",
                f"({x} * {y})",
                f"({x} * {y})",
                f"(-{x})",
                f"({x} < {y} ? {self.float_value(0)} : {x})",
                f"{self.pick(['fmin', 'fmax'])}({x}, {y})",
                f"{self.pick(['fabs', 'floor', 'ceil', 'trunc', 'rint', 'round'])}({x})",
            ]
        )

    def from_floats(self, condition):
        """Return an integer expression that depends on floats."""
        x, y, variable = self.float_value(1), self.float_value(1), self.float_variable()
        relation = self.pick(["<", "<=", ">", ">=", "==", "!="])
        rounding = self.pick(["", "_rte", "_rtp", "_rtn"])
        return self.pick(
            [
                f"{self.pick(['', '!'])}(({condition} & 1 ? NAN : {x}) {relation} {y})",
                f"convert_{self.pick(['int', 'uint', 'short'])}_sat{rounding}({x})",
                f"(int)({variable} * 1000.0f)",
                f"(uint)(fabs({variable}) * 50000.0f)",
                f"as_uint({variable})",
            ]
        )

    def statement(self, depth):
        value = self.value(2)
        simple = [
            *[f"t = {value}; {self.place()} {self.pick(['=', '^=', '|='])} t; TRIM"] * 5,
            *(f"record = turned(record, {value});", f"record = records[{value} & 1];"),
            *("record.pixels[2] = word.parts.colour;", "word.parts.colour = record.pixels[0];"),
            f"lanes = {value} & 1 ? lanes.wzxy + {self.value(1)} : lanes * lanes;",
            *(
                f"small += convert_uchar3(lanes.xwy) >> (uchar){value};",
                "lanes = select(lanes, ~lanes, lanes > v1);",
            ),
            "((global Pixel *)(out + 40))[v2 & 7] = word.parts.colour;",
            *[f"{self.float_variable()} = in_range({self.float_value(2)});"] * 3,
            "weights = lanes_in_range(weights.yzwx * f0 - convert_float4(as_int4(lanes)) * 0x1p-16f);",
            "lanes += as_uint4(weights < f1) ^ as_uint4(convert_int4(weights));",
        ]
        if not depth or self.pick([0, 1, 1]):
            return self.pick(simple)
        first, second, third = (self.block(depth - 1) for _ in range(3))
        counter = f"i{depth}"
        return self.pick(
            [
                f"if ({value} & 4) {first} else {second}",
                f"for (uint {counter} = 0, n = {value} % 9; {counter} < n; {counter}++) {{ v3 += {counter} * {counter}; {first} }}",
                f"for (uint {counter} = 0, n = {value} & 63; {counter} < n; {counter}++) record.wide += (ulong){counter} * {counter};",
                f"switch ({value} & 3) {{ case 0: {first} break; case 1: {second} case 2: {third} break; default: v0++; }}",
            ]
        )

    def block(self, depth, count=2):
        return "{ " + "\n".join(self.statement(depth) for _ in range(count)) + " }"


def kernel(seed):
    results = [
        "v0",
        "v1",
        "v2",
        "v3",
        "array[v0%5]",
        "bits.low+bits.high",
        "bits.middle+bits.rest",
        "packed.value+packed.tail[1]",
        "record.key",
        "record.wide>>9",
        "record.pixels[2].b+record.pixels[0].g",
        "record.place.y",
        "word.word",
        "lanes.x^lanes.y^lanes.z^lanes.w",
        "small.x+small.z",
        "as_uint(f0)",
        "as_uint(f1)",
        *(f"as_uint(weights.{lane})" for lane in "xyzw"),
    ]
    stores = "".join(f"out[{48 + at}] = {result};" for at, result in enumerate(results))
    return f"""kernel void k{seed}(global uint *restrict out, global const uint *restrict in) {{
      uint t, v0 = in[0], v1 = in[1], v2 = in[2], v3 = in[3], array[5] = {{1, 2}};
      Bits bits = {{v0, v1, 5, -3}}; Packed packed = {{1, v2}}; Record record = records[0]; TRIM
      Word word = {{v3}}; uint4 lanes = vload4(1, in); uchar3 small = (uchar3)(1, 2, 250);
      float f0 = in_range((int)in[8] * 0x1p-24f), f1 = in_range(in[9] * 0x1p-30f);
      float4 weights = (float4)(0.1f, -2.5f, f0, -f1);
      {Kernel(seed).block(2, 6)}
      {stores}
    }}
    """


def program(seeds):
    return TYPES + "".join(map(kernel, seeds))


def results_from_source(source, options):
    """Map the name of each kernel to its output for each of the inputs."""
    import pyopencl as cl

    queue = cl.CommandQueue(cl.create_some_context(interactive=False))
    flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
    results = {}
    for built in cl.Program(queue.context, source).build(["-w", *options]).all_kernels():
        results[built.function_name] = []
        for words in INPUTS:
            out = np.zeros(WORDS, np.uint32)
            buffers = [cl.Buffer(queue.context, flags, hostbuf=array) for array in (out, words)]
            built(queue, (1,), (1,), *buffers)
            cl.enqueue_copy(queue, out, buffers[0])
            results[built.function_name].append(out.tolist())
    return results


if __name__ == "__main__":
    print(json.dumps(results_from_source(Path(sys.argv[1]).read_text(), sys.argv[2:])))

"""Pointers have the types that drivers rely on, and offsets are those of the data layout."""

import random
import re

import numpy as np
import pytest

import kernelpass
from kernelpass import emit, ir
from tests import pocl7
from tests.support import VERSIONS, clang, parse

HEAD = 'target triple = "spir64"\n'


def disassembled(text):
    binary = emit.render(kernelpass.parse(text), "spirv")
    pocl7.validate(binary)
    return pocl7.disassemble(binary)


@pytest.mark.parametrize("version", VERSIONS)
def test_every_clang_gives_chains_over_the_accessed_type(version):
    source = """
    typedef struct { float x, y, z; } Point;
    kernel void k(global float *out, global const float *in, global Point *points, int width) {
      int i = get_global_id(0);
      out[i] = in[i - 1] + in[i + width] + in[get_global_id(1) * 6] + points[i].z;
      out[(int)get_global_id(2) * 2] = 0;
    }"""
    text = disassembled(clang(version, source, "-O2"))
    chain_types = set(re.findall(r"PtrAccessChain (%\w+)", text))
    assert chain_types == {"%_ptr_CrossWorkgroup_float"}
    assert "OpSpecConstantOp" not in text


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("version", [14, 19, 23])
def test_a_member_of_a_variable_is_reached_through_its_own_type(version, level):
    source = """kernel void k(global float *p, int i) {
      volatile struct { int tag; float pair[2]; } items[4];
      items[i].pair[1] = *p;
      *p = items[2].pair[1];
    }"""
    text = disassembled(clang(version, source, level))
    assert re.search(r"OpInBoundsAccessChain %_ptr_Function_float \S+ \S+ %uint_1 %uint_1\n", text)
    assert re.search(
        r"OpInBoundsAccessChain %_ptr_Function_float \S+ %uint_2 %uint_1 %uint_1", text
    )


def test_an_index_may_run_past_a_row(device):
    """LLVM allows that, and a chain through the type of the variable would not."""
    program = device.build(
        HEAD
        + """define spir_kernel void @k(ptr addrspace(1) %out, i64 %i) {
          %rows = alloca [2 x [2 x i32]]
          %last = getelementptr inbounds [2 x [2 x i32]], ptr %rows, i64 0, i64 1, i64 1
          store i32 5, ptr %last
          %far = getelementptr inbounds [2 x [2 x i32]], ptr %rows, i64 0, i64 0, i64 %i
          store i32 7, ptr %far
          %found = load i32, ptr %last
          store i32 %found, ptr addrspace(1) %out
          ret void
        }"""
    )
    out = np.zeros(1, "i4")
    program.launch("k", 1, None, out, 3)
    assert out[0] == 7


class RandomAddress:
    """A chain of GEPs over a random type, and the offset that the data layout gives it."""

    NUMBERS = (ir.I8, ir.I16, ir.I32, ir.I64, ir.FLOAT, ir.VectorType(ir.I16, 3))
    # Each is an instruction on the kernel's argument %n, and its value if that is 3.
    INDICES = (
        ("add i64 %n, 0", 3),
        ("mul i64 %n, 12", 36),
        ("mul nsw i64 %n, -8", -24),
        ("shl i64 %n, 2", 12),
        ("shl nsw i64 %n, 1", 6),
        ("ashr exact i64 %high, 30", 12),
        ("ashr i64 %high, 33", 1),
        ("and i64 %n, 2", 2),
        ("or i64 %scaled, 2", 26),
        ("sub i64 4, %scaled", -20),
        ("trunc i64 %scaled to i8", 24),
        ("trunc i64 %negative to i32", -12),
    )

    def __init__(self, seed, layout):
        self._random = random.Random(seed)
        self._layout = layout
        self._seed = seed
        self.lines = []
        self.offset = 0
        self.pointer = "%base"
        for _ in range(self._random.randint(1, 3)):
            self._add_gep()
        self.accessed_type = self._random.choice(self.NUMBERS)

    def _type(self, depth):
        kind = self._random.choice(["number", "array", "struct"]) if depth else "number"
        if kind == "array":
            return ir.ArrayType(self._type(depth - 1), self._random.randint(0, 3))
        if kind == "struct":
            fields = [self._type(depth - 1) for _ in range(self._random.randint(1, 3))]
            return ir.StructType(fields, self._random.random() < 0.3)
        return self._random.choice((ir.I8, *self.NUMBERS))

    def _index(self):
        if self._random.random() < 0.4:
            number = self._random.randint(-3, 3)
            return f"i64 {number}", number
        instruction, number = self._random.choice(self.INDICES)
        name = self._define(instruction)
        return f"{instruction.partition(' to ')[2] or 'i64'} {name}", number

    def _define(self, instruction):
        name = f"%v{self._seed}.{len(self.lines)}"
        self.lines.append(f"{name} = {instruction}")
        return name

    def _add_gep(self):
        source_type = self._type(2)
        type_, indices = ir.ArrayType(source_type, 0), []
        while isinstance(type_, ir.ArrayType | ir.StructType):
            if isinstance(type_, ir.StructType):
                number = self._random.randrange(len(type_.fields))
                index = f"i32 {number}"
            else:
                index, number = self._index()
            indices.append(index)
            self.offset += self._layout.offset_of(type_, number)
            type_ = type_.fields[number] if isinstance(type_, ir.StructType) else type_.element
        self.pointer = self._define(
            f"getelementptr {source_type}, ptr addrspace(1) {self.pointer}, {', '.join(indices)}"
        )


def test_offsets_are_those_of_the_data_layout(device):
    layout = ir.DataLayout(None, "spir64")
    addresses = [RandomAddress(seed, layout) for seed in range(200)]
    lines = []
    for number, address in enumerate(addresses):
        lines += address.lines
        lines += [
            f"%loaded{number} = load {address.accessed_type}, ptr addrspace(1) {address.pointer}, align 1",
            f"%end{number} = ptrtoint ptr addrspace(1) {address.pointer} to i64",
            f"%offset{number} = sub i64 %end{number}, %start",
            f"%out{number} = getelementptr i64, ptr addrspace(1) %out, i64 {number}",
            f"store i64 %offset{number}, ptr addrspace(1) %out{number}",
        ]
    body = "\n".join(lines)
    program = device.build(
        HEAD
        + f"""define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %buffer, i64 %n) {{
          %base = getelementptr i8, ptr addrspace(1) %buffer, i64 65536
          %start = ptrtoint ptr addrspace(1) %base to i64
          %high = shl i64 %n, 32
          %scaled = shl i64 %n, 3
          %negative = mul i64 %n, -4
          {body}
          ret void
        }}"""
    )
    out = np.zeros(len(addresses), "i8")
    program.launch("k", 1, None, out, np.zeros(1 << 17, "u1"), 3)
    assert out.tolist() == [address.offset for address in addresses]


@pytest.mark.parametrize(("version", "level"), [(14, "-O0"), (15, "-O0"), (22, "-O2")])
def test_empty_arrays_keep_their_alignment(device, version, level):
    source = """
    typedef struct { char tag[8]; long data[0]; } Header;
    typedef struct { char kind; Header header; char last; } Record;
    constant Record records[2] = {{1, {{2, 3}}, 4}, {5, {{6, 7}}, 8}};
    kernel void k(global int *out, global Record *given) {
      Record copies[2] = {records[get_global_id(0)], *given};
      Record *r = &copies[get_global_id(0) / 2];
      out[get_global_id(0)] = r->kind * 100 + r->header.tag[0] * 10 + r->last + copies[1].last * 1000;
    }"""
    out, given = np.zeros(2, "i4"), np.arange(24, dtype="u1")
    device.build(clang(version, source, level)).launch("k", 2, None, out, given)
    assert out.tolist() == [16124, 16568]


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_variables_are_cast_inside_functions(device, level):
    source = """
    constant int table[4] = {10, 20, 30, 40};
    constant short other[2][2] = {{1, 2}, {3, 4}};
    typedef struct { constant int *row; int scale; } View;
    __attribute__((noinline)) View view(int i) { return (View){i ? &table[2] : table, 3}; }
    kernel void k(global int *out) {
      size_t i = get_global_id(0);
      out[i] = table[i] + view(i).row[1] + *(constant char *)&other[1][1];
      if (i == 3) printf("%s %d\\n", "the last is", out[i]);
    }"""
    text = clang(22, source, level)
    assert "OpSpecConstantOp" not in disassembled(text)
    out = np.zeros(4, "i4")
    device.build(text).launch("k", 4, None, out)
    assert out.tolist() == [34, 64, 74, 84]
    assert "the last is 84" in device.output()


def parameter_pointees(text):
    definitions = dict(re.findall(r"(%\w+) = OpType(.*)", text))
    function_type = re.search(r"%k = OpFunction .* (%\w+)\n", text)[1]
    return [definitions[name].split()[-1] for name in definitions[function_type].split()[2:]]


@pytest.mark.parametrize("version", VERSIONS)
def test_a_kernel_parameter_points_to_a_type_of_its_alignment(version):
    source = """
    typedef float4 __attribute__((aligned(4))) loose4;
    typedef struct __attribute__((aligned(32))) { char c; } Wide;
    kernel void k(local char *a, local float4 *b, global short3 *c, constant half *d,
                  global loose4 *e, local Wide *f, local void *g, global void *h) {}"""
    # Clang 14 states no alignment. A local buffer then gets the largest, and any other the least.
    loose, wide = ("%uchar", "%v16ulong") if version == 14 else ("%v4uint", "%v8uint")
    assert parameter_pointees(disassembled(clang(version, source, "-O2"))) == [
        *("%uchar", "%v4float", "%v3ushort", "%ushort"),
        *(loose, wide, "%v16ulong", "%uchar"),
    ]


def test_a_pointer_to_half_needs_no_arithmetic_on_it():
    source = "kernel void k(global half *h, global float *p) { *p = vload_half(0, h + (int)*p); }"
    for version in (14, 19):
        assert "OpCapability Float16\n" not in disassembled(clang(version, source, "-O2"))


@pytest.mark.parametrize(
    ("parameter", "read", "argument"),
    [
        ("ptr byval([2 x i32]) %a", "load i32, ptr %a", (7, 5)),
        ("ptr byval(i32) %a", "load i32, ptr %a", 7),
        ("ptr byval(<2 x i32>) %a", "load i32, ptr %a", (7, 5)),
        ("[2 x i32] %a", "extractvalue [2 x i32] %a, 1", (5, 7)),
        ("{i8, i32} %a", "extractvalue {i8, i32} %a, 1", (5, 7)),
    ],
)
def test_a_kernel_takes_any_type_by_value(device, parameter, read, argument):
    module = parse(
        f"""{HEAD}define spir_kernel void @k({parameter}, ptr addrspace(1) %out) {{
          %value = {read}
          store i32 %value, ptr addrspace(1) %out
          ret void
        }}"""
    )
    out = np.zeros(1, "i4")
    device.build(str(module)).launch("k", 1, None, argument, out)
    assert out[0] == 7


def test_an_empty_array_may_be_indexed():
    text = """define spir_kernel void @k(i64 %i) {
      %none = alloca [0 x i32]
      %element = getelementptr inbounds [0 x i32], ptr %none, i64 0, i64 %i
      store i32 1, ptr %element
      ret void
    }"""
    assert "OpInBoundsPtrAccessChain" in disassembled(HEAD + text)


def test_a_constant_step_is_added_to_the_index_of_an_element(device):
    program = device.build(
        HEAD
        + """@pairs = addrspace(2) constant [3 x [2 x i32]] [[2 x i32] [i32 1, i32 2], [2 x i32] [i32 3, i32 4], [2 x i32] [i32 5, i32 6]]
        define spir_kernel void @k(ptr addrspace(1) %out, i64 %i) {
          %pair = getelementptr inbounds [8 x i8], ptr addrspace(2) @pairs, i64 %i
          %before = getelementptr inbounds i8, ptr addrspace(2) %pair, i64 -12
          %found = load i32, ptr addrspace(2) %before
          store i32 %found, ptr addrspace(1) %out
          ret void
        }"""
    )
    out = np.zeros(1, "i4")
    program.launch("k", 1, None, out, 3)
    assert out[0] == 4


@pytest.mark.parametrize(
    ("offset", "expected"),
    [
        ("shl nsw i64 %n, 2", ["InBoundsPtrAccessChain"]),
        ("shl i64 %n, 2", ["PtrAccessChain"]),
        ("and i64 %n, -4", ["ShiftRightArithmetic", "InBoundsPtrAccessChain"]),
    ],
)
def test_a_chain_is_in_bounds_only_if_its_index_cannot_wrap(offset, expected):
    text = f"""define spir_kernel void @k(ptr addrspace(1) %p, i64 %n) {{
      %offset = {offset}
      %element = getelementptr inbounds i8, ptr addrspace(1) %p, i64 %offset
      store i32 1, ptr addrspace(1) %element
      ret void
    }}"""
    assert re.findall(r"Op(ShiftRight\w+|\w*AccessChain)", disassembled(HEAD + text)) == expected

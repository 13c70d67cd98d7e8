"""Whole modules: control flow, memory, atomics, signatures, and what real compilers write."""

import random
import struct

import pytest

import kernelpass
from kernelpass.analysis.dominance import immediate_dominators
from tests import csmith, pocl7
from tests.legal import HOST, PASS, Pair, legalized
from tests.samples import NAMES
from tests.support import SAMPLES, VERSIONS, assemble, clang, rewrite, run_tool

DATA = random.Random(0).randbytes(256)


def run(body, rest="", data=DATA, size=128):
    return Pair(f"{HOST}{rest}\ndefine void @f(ptr %in, ptr %out) {{\n{body}\nret void }}").results(
        data, size
    )


def statistics(text):
    module = kernelpass.parse(text)
    return {
        what: count for (_, what), count in kernelpass.run(module, PASS).statistics.items()
    }, str(module)


@pytest.mark.parametrize("name", NAMES)
def test_a_module_that_needs_nothing_stays_as_it_is(name):
    text = (SAMPLES / f"{name}.ll").read_text()
    assert statistics(text) == ({}, text)


def test_three_bytes_are_three_bytes():
    stored = run(
        "%v = load i24, ptr %in\n%w = add i24 %v, 1\nstore i24 %w, ptr %out",
        data=b"\xff\xff\1\7",
        size=4,
    )
    assert stored == b"\0\0\2\xa5"


def test_big_endian_memory():
    """No such machine is at hand, so LLVM folds both to a constant."""
    text = """target datalayout = "E-i64:64"
    @g = constant { i24, <3 x i16>, i40 } { i24 66051, <3 x i16> <i16 1, i16 2, i16 3>, i40 4328719365 }
    define i64 @f() {
      %a = load i24, ptr @g, align 4
      %lanes = load <5 x i8>, ptr getelementptr ({ i24, <3 x i16>, i40 }, ptr @g, i32 0, i32 2), align 8
      %b = bitcast <5 x i8> %lanes to i40
      %low = zext i24 %a to i64
      %wide = zext i40 %b to i64
      %high = shl i64 %wide, 24
      %both = or i64 %high, %low
      ret i64 %both
    }"""
    for each in (text, legalized(text)):
        assert (
            f"ret i64 {0x0102030405010203}" in run_tool("opt-22", "-O2", "-S", input=each).decode()
        )


@pytest.mark.parametrize(("target", "source"), [(0, 5), (5, 0), (3, 3)])
def test_moving_and_filling(target, source):
    moved = run(f"""
        call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %in, i64 64, i1 false)
        %to = getelementptr i8, ptr %out, i64 {target}
        %from = getelementptr i8, ptr %out, i64 {source}
        call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 20, i1 true)
        %size = load i8, ptr %in
        %few = and i8 %size, 15
        %count = zext i8 %few to i32
        %end = getelementptr i8, ptr %out, i64 70
        call void @llvm.memset.p0.i32(ptr %end, i8 %size, i32 %count, i1 false)
    """)
    assert moved[target : target + 20] == DATA[source : source + 20]
    assert moved[70:90].rstrip(b"\xa5") == DATA[:1] * (DATA[0] & 15)


@pytest.mark.parametrize(
    ("operation", "type_"),
    [
        *((each, "i32") for each in ("nand", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat")),
        *((each, "double") for each in ("fadd", "fsub", "fmax", "fmin", "fmaximum")),
        ("xchg", "ptr"),
    ],
)
@pytest.mark.parametrize("numbers", [(0, 3), (3, 3), (9, 3), (2, 3)])
def test_atomic_updates(operation, type_, numbers):
    body = f"""
        %old = load {type_}, ptr %in
        store {type_} %old, ptr %out
        %second = getelementptr i8, ptr %in, i64 8
        %value = load {type_}, ptr %second
        %seen = atomicrmw {operation} ptr %out, {type_} %value syncscope("singlethread") acq_rel
        %result = getelementptr i8, ptr %out, i64 8
        store {type_} %seen, ptr %result"""
    data = struct.pack("<2d" if type_ == "double" else "<2q", *numbers)
    assert run(body, data=data, size=16)[8:12] == data[:4]
    assert 'syncscope("singlethread") acq_rel' in legalized(
        f"define void @f(ptr %in, ptr %out) {{ {body} ret void }}"
    )


def test_vectors_of_pointers_and_masks():
    gathered = run("""
        %offsets = load <4 x i8>, ptr %in
        %small = and <4 x i8> %offsets, splat (i8 31)
        %places = getelementptr i16, ptr %in, <4 x i8> %small
        %mask = trunc <4 x i8> %offsets to <4 x i1>
        %got = call <4 x i16> @llvm.masked.gather.v4i16.v4p0(<4 x ptr> align 1 %places, <4 x i1> %mask, <4 x i16> splat (i16 7))
        store <4 x i16> %got, ptr %out
        %rest = getelementptr i8, ptr %out, i64 8
        call void @llvm.masked.store.v4i16.p0(<4 x i16> %got, ptr align 2 %rest, <4 x i1> %mask)
    """)
    assert gathered[:8] == b"".join(
        DATA[2 * (each & 31) :][:2] if each & 1 else b"\7\0" for each in DATA[:4]
    )


def test_blocks_follow_their_dominators():
    body = """
        br label %first
      second:
        %late = alloca i8
        store i32 %v, ptr %out
        br label %end
      first:
        %v = load i32, ptr %in
        br label %second
      end:"""
    assert run(body)[:4] == DATA[:4]
    counts, output = statistics(f"define void @f(ptr %in, ptr %out) {{ {body} ret void }}")
    function = kernelpass.parse(output).get("f")
    place = function.blocks.index
    assert all(
        place(above) < place(block) for block, above in immediate_dominators(function).items()
    )
    assert counts == {"functions with their blocks reordered": 1, "dynamic allocas left": 1}


def test_what_a_freeze_tamed_stays_tame():
    output = legalized("""define i1 @f(i32 %x) {
      %next = add nsw i32 %x, 1
      %frozen = freeze i32 %next
      %grew = icmp sgt i32 %frozen, %x
      ret i1 %grew
    }""")
    assert "ret i1 true" not in run_tool("opt-22", "-O2", "-S", input=output).decode()


def test_what_cannot_be_made_legal_is_left_and_counted():
    text = """declare i24 @outside(i24)
    define internal i24 @inner(i24 %x) { ret i24 %x }
    define i32 @f(i32 %n) {
      %small = trunc i32 %n to i24
      %a = call i24 @inner(i24 %small)
      %b = call i24 @outside(i24 %a)
      %again = call i32 @f(i32 %n)
      ret i32 %again
    }"""
    assert statistics(text) == (
        {"functions left with illegal types": 3, "recursive functions left": 1},
        text,
    )


def test_typed_pointers_to_odd_types():
    text = """%node = type { i24, %node*, <3 x i1> }
    @last = internal global %node { i24 5, %node* null, <3 x i1> zeroinitializer }
    @first = internal global %node { i24 -2, %node* @last, <3 x i1> <i1 1, i1 0, i1 1> }
    @link = internal global %node** getelementptr (%node, %node* @first, i32 0, i32 1)
    define i32 @sum(%node* byval(%node) %copy) {
      %at = getelementptr %node, %node* %copy, i32 0, i32 0
      %own = load i24, i24* %at
      %to = load %node**, %node*** @link
      %next = load %node*, %node** %to
      %head = bitcast %node* %next to i24*
      %other = load i24, i24* %head
      %both = add i24 %own, %other
      %wide = sext i24 %both to i32
      ret i32 %wide
    }
    define void @f(i8* %in, i32* %out) {
      %sum = call i32 @sum(%node* byval(%node) @first)
      store i32 %sum, i32* %out
      ret void
    }"""
    pair = Pair(HOST + text)
    assemble(14, pair.output)
    assert pair.results(DATA, 4) == struct.pack("<i", 3)


def test_constant_expressions_become_instructions():
    text = """@g = global i32 0
    define i32 @f(i1 %c) {
    entry:
      br i1 %c, label %join, label %join
    join:
      %v = phi i32 [ zext (i3 ptrtoint (i32* @g to i3) to i32), %entry ], [ zext (i3 ptrtoint (i32* @g to i3) to i32), %entry ]
      %w = add i32 %v, select (i1 icmp ult (i32* @g, i32* inttoptr (i64 9 to i32*)), i32 1, i32 2)
      ret i32 %w
    }"""
    assert (
        run_tool(
            "lli-14",
            "--entry-function=main",
            input=legalized(text)
            + "define i32 @main() { %r = call i32 @f(i1 1) %two = and i32 %r, 3 %d = sub i32 %two, 2 ret i32 %d }",
        )
        == b""
    )


KERNELS = """
typedef struct { uchar r, g, b; } Pixel;
#pragma OPENCL EXTENSION __cl_clang_bitfields : enable
typedef struct { uint low : 5, high : 17; } Bits;
typedef int int5 __attribute__((ext_vector_type(5)));
kernel void k(global uint *p, global Pixel *pixels, global Bits *bits, global int4 *v, int n) {
  union { uint word; struct { uchar a; Pixel colour; } parts; } u = {p[0]};
  pixels[1] = u.parts.colour;
  bits->high += bits[1].low;
  switch (p[1] & 3) { case 0: p[2] = 1; break; case 1: p[3] = n; break; case 2: p[4] = 9; }
  long sum = 0;
  for (int i = 0; i < n; i++) sum += (long)i * i;
  p[5] = sum >> 20;
  p[6] = p[7] && p[7] * p[8] / p[7] != p[8];
  p[9] = __builtin_bitreverse32(p[9]) + __builtin_bswap32(p[10]);
  p[11] = (v[0].x < v[1].x) & (v[0].y < v[1].y) & (v[0].z < v[1].z) & (v[0].w < v[1].w);
  v[2] = n ? v[3] : v[4] + 1;
  int5 odd = n; odd.s2 = p[12]; odd *= odd; p[12] = odd[p[13]];
  __builtin_memmove(p + 20, p + 21, n);
}
"""


@pytest.mark.parametrize("flags", ["-O0", "-O2", "-O2 -g"])
@pytest.mark.parametrize("version", VERSIONS)
def test_clangs_output_keeps_its_version_and_translates(version, flags):
    output = legalized(rewrite(clang(version, KERNELS, *flags.split())))
    bitcode = assemble(version, output)
    translator = {15: "llvm-spirv-15", 19: pocl7.prefix() / "bin/llvm-spirv-19"}.get(version)
    if translator and "-g" not in flags:
        pocl7.validate(
            run_tool(translator, "--spirv-max-version=1.2", "-", "-o", "-", input=bitcode)
        )


@pytest.mark.parametrize("seed", csmith.SEEDS)
def test_random_c_programs_print_the_same(seed, tmp_path):
    version, flags = (
        VERSIONS[seed % len(VERSIONS)],
        ["-O0" if seed % 3 else "-O2", *["-g"] * (seed % 2)],
    )
    text = csmith.compiled(seed, version, flags, tmp_path)
    expected = csmith.printed_by(text, version, tmp_path, is_original=True)
    output = rewrite(text, PASS)
    assert rewrite(output, PASS) == output
    assert csmith.printed_by(output, version, tmp_path) == expected

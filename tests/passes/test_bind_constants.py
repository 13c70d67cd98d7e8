import ctypes
import math
import re

import numpy as np
import pytest

import kernelpass
from kernelpass import KernelpassError, ir
from tests.jit import Jit
from tests.support import VERSIONS, assemble, clang, cli, rewrite

SOURCE = """
extern constant int offset;
kernel void scale(global float *out, uint count, float factor, char step) {
  for (uint i = 0; i < count; i++) out[i] = out[i] * factor + step * (int)i + offset;
}
kernel void caller(global float *out) { scale(out, 2, 3.0f, 1); }
"""
MODULE = """
@size = external constant i8
@lanes = external dllimport constant <2 x float>
@table = external constant [0 x i16]
@matrix = external constant [2 x [2 x float]]
@rows = external constant [0 x <2 x i8>]
@record = external constant { i32, i32 }
@late = externally_initialized constant i32 0
@fixed = constant i32 1
@counter = external global i32
@pointer = external constant ptr
@slots = constant [1 x ptr] [ptr @escapes]
@llvm.used = appending global [1 x ptr] [ptr @k], section "llvm.metadata"
declare spir_kernel void @declared(i32)
define spir_kernel void @k(ptr %out, i32 %n, i8 %u, i8 %s, float %x, i32 %idle)
    !kernel_arg_base_type !{!"int*", !"int", !"uchar", !"char", !"float", !"int"} {
  store i32 %n, ptr %out
  ret void
}
define spir_kernel void @escapes(i32 %0) {
  %callee = load ptr, ptr @slots
  call spir_kernel void %callee(i32 1)
  ret void
}
define void @helper(i32 %0) { ret void }
define spir_kernel void @numbered(i32 %0) { ret void }
define spir_kernel void @countdown(ptr %out, i32 %n) {
  %old = load i32, ptr %out
  %sum = add i32 %old, %n
  store i32 %sum, ptr %out
  %less = sub i32 %n, 1
  %done = icmp eq i32 %less, 0
  br i1 %done, label %end, label %again
again:
  call spir_kernel void @countdown(ptr %out, i32 %less)
  br label %end
end:
  ret void
}
"""


def launch(jit, kernel, *scalars):
    values = np.arange(1, 9, dtype=np.float32)
    jit.function(kernel, None, ctypes.c_void_p, *map(type, scalars))(values.ctypes.data, *scalars)
    return values.tolist()


@pytest.mark.parametrize("flags", ["-O0 -g", "-O1 -fno-inline"])
@pytest.mark.parametrize("version", VERSIONS)
def test_a_bound_kernel_acts_as_if_called_with_the_values(version, flags):
    text = clang(version, SOURCE, "-cl-kernel-arg-info", *flags.split())
    bindings = "offset=-7;scale:count=0x5;scale:factor=0.1;scale:3=-2"
    output = rewrite(text, f"bind-constants<{bindings}>")
    assemble(version, output)
    before, after = (kernelpass.parse(each).get_function("scale") for each in (text, output))
    assert (after.function_type, after.calling_convention) == (before.function_type, "spir_kernel")
    assert list(after.metadata) == list(before.metadata)

    unbound = Jit(text, "@offset = addrspace(2) constant i32 -7")
    bound = Jit(output, optimize=True)
    asked = ctypes.c_uint(5), ctypes.c_float(0.1), ctypes.c_byte(-2)
    ignored = ctypes.c_uint(1), ctypes.c_float(9), ctypes.c_byte(9)
    assert launch(bound, "scale", *ignored) == launch(unbound, "scale", *asked)
    assert launch(bound, "caller") == launch(unbound, "caller") == [-4, 0, 3, 4, 5, 6, 7, 8]


def test_a_kernel_that_calls_itself_keeps_its_own_values():
    module = kernelpass.parse(MODULE)
    kernelpass.run(module, "bind-constants<countdown:n=4>")
    total = ctypes.c_int(0)
    Jit(str(module)).function("countdown", None, ctypes.c_void_p, ctypes.c_int)(
        ctypes.addressof(total), 1
    )
    assert total.value == 4 + 3 + 2 + 1


def test_constants_of_every_shape():
    pipeline = "bind-constants<size=200;lanes=0.5;table=1,-2,0x30;late=true;pointer=null>"
    jit = Jit(rewrite(MODULE, pipeline))
    assert jit.variable("size", ctypes.c_ubyte).value == 200
    assert list(jit.variable("lanes", ctypes.c_float * 2)) == [0.5, 0.5]
    assert list(jit.variable("table", ctypes.c_short * 3)) == [1, -2, 48]
    assert jit.variable("late", ctypes.c_int).value == 1
    assert jit.variable("pointer", ctypes.c_void_p).value is None


def test_nested_arrays_are_filled_row_by_row():
    jit = Jit(rewrite(MODULE, "bind-constants<matrix=1,2,3,0.5;rows=1,2,3,4,5,6>"))
    assert list(jit.variable("matrix", ctypes.c_float * 4)) == [1, 2, 3, 0.5]
    assert list(jit.variable("rows", ctypes.c_byte * 6)) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("type_", "text", "expected"),
    [
        *((ir.I32, text, 16) for text in ("16", "+016", "0x10", "0X10", "0b10000", "1.6e1")),
        (ir.I32, "-0x1f", -31),
        (ir.I32, "False", 0),
        (ir.I64, "9007199254740993", 2**53 + 1),
        (ir.DOUBLE, "1e-3", 0.001),
        (ir.DOUBLE, "-0", -0.0),
        (ir.DOUBLE, "-inf", -math.inf),
        (ir.DOUBLE, "0x1.8p-1", 0.75),
        (ir.DOUBLE, "-1e-99999999999999999999", -0.0),
        (ir.FLOAT, ".5f", 0.5),
        (ir.FLOAT, "16777217", 16777216.0),
        (ir.FLOAT, "3.4028235e38", float(np.finfo(np.float32).max)),
        (ir.FLOAT, "1.00000005960464477539062500000001", 1 + 2**-23),
        (ir.HALF, "1.000488281250000000001", 1 + 2**-10),
    ],
)
def test_values_as_people_type_them(type_, text, expected):
    value = ir.parse_constant(type_, text)
    assert repr(value.signed if isinstance(expected, int) else value.real) == repr(expected)


@pytest.mark.parametrize(
    ("bindings", "message"),
    [
        ("size=300", "size=300: 300 would become 44 as i8"),
        ("k:u=-1", "-1 would become 255 as i8 (unsigned)"),
        ("k:s=0x80", "0x80 would become -128 as i8 (signed)"),
        ("k:n=1.5", "1.5 would become 1 as i32"),
        ("k:n=nan", "nan is not a constant of type i32"),
        ("k:x=1e39", "1e39 would become inf as float"),
        ("k:x=-1e99999999999999", "would become -inf as float"),
        *(
            (f"k:x={each}", "is not a number")
            for each in ("abc", "0x", ".", "1e", "--1", "٣", "1,")
        ),
        (f"k:x={'1' * 5000}", "at most 4000 characters"),
        ("k:x=1,2", "float takes 1 value, not 2"),
        ("matrix=1", "[2 x [2 x float]] takes 4 values, not 1"),
        ("rows=1,2,3", "[2 x <2 x i8>] takes 4 values, not 3"),
        ("record=1,2", "is a struct"),
        ("helper:0=1", "@helper is not a spir_kernel"),
        ("lanes=1,2,3", "<2 x float> takes 2 values, not 3"),
        ("pointer=16", "only 0 is"),
        ("sise=1", "no external constant 'sise'; did you mean 'size'?"),
        ("fixed=2", "already has a value"),
        ("counter=2", "is not constant"),
        ("k=2", "write KERNEL:ARGUMENT=VALUE"),
        ("kk:n=2", "no kernel 'kk'; did you mean 'k'?"),
        ("k:idel=2", "no argument 'idel'; did you mean 'idle'?"),
        ("k:6=2", "it has 6, counted from 0"),
        ("numbered:n=2", "-cl-kernel-arg-info"),
        ("k:out=0", "is not a scalar"),
        ("declared:0=2", "only declared"),
        ("escapes:0=2", "takes the address of @escapes"),
        ("k:n=1;k:1=2", "already bound to another value"),
        *((each, "expected GLOBAL=VALUE") for each in ("size", "size=", "=1")),
    ],
    ids=lambda each: each[:30],
)
def test_errors_change_nothing(bindings, message):
    module = kernelpass.parse(MODULE)
    with pytest.raises(KernelpassError, match=re.escape(message)):
        kernelpass.run(module, f"bind-constants<late=1;{bindings}>")
    assert str(module) == MODULE


def test_binding_an_unused_argument_warns():
    done = cli("-passes=bind-constants<k:idle=1>", input=MODULE)
    assert (done.returncode, done.stdout.decode()) == (0, MODULE)
    assert "k:idle=1 has no effect" in done.stderr

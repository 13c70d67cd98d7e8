"""The buffer builder, the three conversions, and the layouts."""

import ctypes
import functools
import re

import pytest

import kernelpass
from kernelpass import KernelpassError, ir
from kernelpass.analysis.halide import types as halide_types
from kernelpass.transforms import halide
from tests.halide.rig import PRELUDE, Rig, compile_c
from tests.halide.structs import C_STRUCTS, Dimension, New, Old
from tests.support import VERSIONS, assemble

CONVERSIONS = (halide.upgrade, halide.downgrade, halide.downgrade_device_fields)


@functools.cache
def prelude(version):
    return compile_c(PRELUDE, version)


def start_function(module, name, *parameters):
    function = module.add_function(name, ir.FunctionType(ir.I32, parameters))
    return ir.Builder.at_end(function.add_block()), function.arguments


def with_conversions(version=22):
    module = kernelpass.parse(prelude(version))
    for convert in CONVERSIONS:
        builder, pointers = start_function(module, convert.__name__, *[module.pointer_type()] * 2)
        builder.ret(convert(builder, 'the "100%s" image', *pointers))
    kernelpass.run(module, "verify")
    return module


@pytest.fixture
def rig():
    return Rig(str(with_conversions()))


@pytest.mark.parametrize(
    "triple",
    ["x86_64-linux", "i386-linux", "armv7-linux-gnueabihf", "aarch64-linux", "i686-windows"],
)
def test_layouts_equal_those_of_clang(triple):
    target = kernelpass.parse(compile_c("void *pointer;", 22, "-target", triple))
    layouts = [
        halide_types.buffer_layout(target),
        halide_types.legacy_buffer_layout(target),
        halide_types.device_box_layout(target),
        halide_types.DIMENSION_LAYOUT,
        halide_types.TYPE_LAYOUT,
    ]
    ours, expressions = [], []
    for layout in layouts:
        ours += [
            *target.data_layout.offsets_of(layout.body),
            target.data_layout.size_of(layout.body),
        ]
        expressions += [f"offsetof({layout.name}, {field})" for field in layout.fields]
        expressions.append(f"sizeof({layout.name})")
    source = f"{C_STRUCTS} int table[] = {{ {', '.join(expressions)} }};"
    table = kernelpass.parse(compile_c(source, 22, "-target", triple)).get("table").initializer
    assert ours == [each.signed for each in ir.elements(table)]
    assert target.data_layout.size_of(layouts[1].body) == 72


@pytest.mark.parametrize("version", VERSIONS)
def test_builder_fills_stack_buffers(version):
    module = kernelpass.parse(prelude(version))
    pointer = module.pointer_type()
    builder, (host, device, extent, dirty) = start_function(
        module, "build", pointer, ir.I64, ir.I32, ir.I8
    )
    full = halide.build_buffer(
        builder,
        host=host,
        device=device,
        device_interface=builder.gep(ir.I8, host, [8]),
        type="uint16",
        dimensions=3,
        mins=[-1],
        extents=[4, extent],
        strides=[1, 4, 40],
        host_dirty=dirty,
        device_dirty=True,
    )
    empty = halide.build_buffer(builder)
    type_ = ir.FunctionType(ir.I32, [pointer, pointer])
    hook = builder.load(module.pointer_type(type_), module.get("hook"))
    builder.ret(builder.call(hook, [full, empty], function_type=type_))
    assemble(version, str(module))

    def check(full, empty):
        assert (full.host, full.device, full.interface) == (4096, 1 << 40, 4104)
        assert (full.code, full.bits, full.lanes, full.padding) == (1, 16, 1, None)
        assert full.shape == [(-1, 4, 1), (0, 9, 4), (0, 0, 40)]
        assert bytes(empty) == bytes(56)
        return full.flags

    rig = Rig(str(module))
    rig.on_hook(New, check)
    arguments = (ctypes.c_void_p(4096), ctypes.c_uint64(1 << 40), 9)
    assert [rig.call("build", *arguments, dirty) for dirty in (0, 2)] == [2, 3]


def test_builder_fills_given_memory():
    module = kernelpass.parse(prelude(22))
    builder, (memory, shape) = start_function(module, "build", *[module.pointer_type()] * 2)
    built = halide.build_buffer(builder, extents=[3, 5], memory=memory, shape_memory=shape)
    builder.ret(0)
    assert built is memory
    assert "alloca" not in str(builder.function)
    new, dim = New.from_buffer_copy(b"\xff" * 56), (Dimension * 3)(*[(7, 7, 7, 7)] * 3)
    Rig(str(module)).call("build", new, dim)
    assert (new.device, new.host, new.flags, new.shape) == (0, None, 0, [(0, 3, 0), (0, 5, 0)])
    assert [each.flags for each in dim] == [0, 0, 7]


def test_builder_keeps_its_slots_out_of_loops():
    module = kernelpass.parse(prelude(22))
    builder, _ = start_function(module, "build")
    loop = builder.function.add_block("loop")
    builder.branch(loop)
    halide.build_buffer(ir.Builder.at_end(loop), dimensions=2)
    slots = [each for each in builder.function.instructions if each.opcode == "alloca"]
    assert [ir.Alloca(each).is_static for each in slots] == [True, True]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"dimensions": 1, "mins": [0, 0]}, "dimensions is 1, and the shape has 2"),
        ({"extents": [ir.constant(ir.I64, 1)]}, r"extents\[0\] must be an i32"),
        ({"strides": [1 << 40]}, "as i32"),
        ({"host": 4096}, "host must be a pointer"),
        ({"type": "int7"}, "'int7' is not a Halide type"),
    ],
)
def test_builder_refuses(fields, message):
    builder, _ = start_function(kernelpass.parse(prelude(22)), "build")
    with pytest.raises(KernelpassError, match=message):
        halide.build_buffer(builder, **fields)
    assert builder.function.instructions == []


@pytest.mark.parametrize("version", VERSIONS)
def test_round_trip(version):
    text = str(with_conversions(version))
    assemble(version, text)
    rig = Rig(text)
    shape = [(-1, 2, 3), (4, 5, 6), (7, 8, -9), (10, 11, 12)]
    for dimensions in range(5):
        new = New.shaped(
            *shape[:dimensions], bits=1, host=64, device=1 << 40, interface=128, flags=6
        )
        old = Old(min=(9,) * 4, extent=(9,) * 4, stride=(9,) * 4, host_dirty=True)
        assert rig.call("downgrade", new, old) == 0
        assert old.shape == shape[:dimensions] + [(0, 0, 0)] * (4 - dimensions)
        assert (old.host, old.elem_size, old.device) == (64, 1, (1 << 40, 128))
        assert (old.host_dirty, old.dev_dirty) == (False, True)
        back = New.shaped(*[(0, 0, 0)] * dimensions, bits=1, flags=0xFF)
        assert rig.call("upgrade", old, back) == 0
        assert (back.host, back.device, back.interface, back.flags) == (64, 1 << 40, 128, 2)
        assert back.shape == new.shape
    assert rig.errors == []


def test_helpers_are_added_once_and_only_when_used():
    def helpers(module):
        return [each.name for each in module.functions if each.is_local]

    module = kernelpass.parse(prelude(22))
    builder, pointers = start_function(module, "f", *[module.pointer_type()] * 2)
    halide.upgrade(builder, "a", *pointers)
    builder.ret(halide.upgrade(builder, "b", *pointers))
    assert helpers(module) == ["kernelpass.upgrade_buffer", "kernelpass.report_buffer_error"]
    assert module.get("malloc") is None
    again = kernelpass.parse(str(module))
    builder, pointers = start_function(again, "g", *[again.pointer_type()] * 2)
    halide.upgrade(builder, "c", *pointers)
    assert helpers(again) == helpers(module)


def test_a_helper_that_llvm_specialized_is_not_reused():
    module = with_conversions()
    kernelpass.run(module, "ipsccp")
    builder, pointers = start_function(module, "later", *[module.pointer_type()] * 2)
    builder.ret(halide.upgrade(builder, "another", *pointers))
    rig = Rig(str(module))
    assert rig.call("later", None, New()) == -12
    assert rig.errors == ["another is null"]


def test_a_box_is_made_kept_and_freed(rig):
    old = Old(host=8, elem_size=3, extent=(1, 2, 3, 4))
    assert rig.call("downgrade_device_fields", New(device=5, interface=6, flags=1), old) == 0
    assert (old.device, old.host_dirty, old.dev_dirty) == ((5, 6), True, False)
    assert (old.host, old.elem_size, old.extent[3]) == (8, 3, 4)
    box = old.dev
    assert rig.call("downgrade", New(device=7, interface=8, flags=2), old) == 0
    assert (old.dev, old.device, list(rig.boxes)) == (box, (7, 8), [box])
    assert rig.call("downgrade", New(), old) == 0
    assert (old.dev, old.dev_dirty, rig.boxes) == (0, False, {})


def test_elem_size_counts_only_where_there_is_data(rig):
    assert rig.call("upgrade", Old(elem_size=1), New.shaped()) == 0
    assert rig.call("upgrade", Old(elem_size=1, dev=rig.box(1, 2)), New.shaped()) == -3


FIVE = [(0, 1, 1)] * 5


@pytest.mark.parametrize(
    ("name", "source", "target", "code", "problem"),
    [
        ("upgrade", None, New.shaped(host=8), -12, "is null"),
        ("upgrade", Old(host=8, elem_size=2), New.shaped(), -3, "has the wrong elem_size"),
        ("upgrade", Old(host=8, elem_size=4), New.shaped(*FIVE), -43, "has more than the 4"),
        ("downgrade", None, Old(host=8), -12, "is null"),
        ("downgrade", New.shaped(*FIVE), Old(host=8, dev_dirty=True), -43, "has more than the 4"),
        ("downgrade", New(dimensions=-1), Old(host=8), -43, "has more than the 4"),
        ("downgrade", New(device=1, flags=2), Old(host=8), -11, "malloc failed"),
        ("downgrade_device_fields", New(device=1, flags=2), Old(), -11, "malloc failed"),
        ("downgrade_device_fields", None, Old(), -12, "is null"),
    ],
)
def test_a_failure_reports_once_and_writes_nothing(rig, name, source, target, code, problem):
    rig.mallocs_left, before = 0, bytes(target)
    assert rig.call(name, source, target) == code
    (message,) = rig.errors
    assert re.match(f'the "100%s" image .*{problem}', message)
    assert bytes(target) == before


def lanes_filled_in(module, **fields):
    builder, (memory,) = start_function(module, "build", module.pointer_type())
    halide.build_buffer(builder, type="int32", memory=memory, **fields)
    builder.ret(0)
    new = New.from_buffer_copy(b"\xff" * 56)
    Rig(str(module)).call("build", new)
    return new.lanes


METADATA = """
@name = private constant [2 x i8] c"p\\00"
@arguments = private constant [1 x { ptr, i32, i32, { i8, i8, i16 } }] [{ ptr, i32, i32, { i8, i8, i16 } } { ptr @name, i32 2, i32 1, { i8, i8, i16 } { i8 0, i8 32, i16 LANES } }]
@storage = private constant { i32, i32, ptr, ptr, ptr } { i32 1, i32 1, ptr @arguments, ptr @name, ptr @name }
define ptr @p_metadata() { ret ptr @storage }
define i32 @p(ptr %buffer) {
  %at = getelementptr i8, ptr %buffer, i64 34
  %lanes = load i16, ptr %at
  %wide = zext i16 %lanes to i32
  %code = add i32 %wide, 100
  ret i32 %code
}
"""


@pytest.mark.parametrize("lanes", [0, 1])
def test_lanes_follow_the_modules_metadata_or_what_is_said(lanes):
    text = prelude(22) + METADATA.replace("LANES", str(lanes))
    assert lanes_filled_in(kernelpass.parse(text)) == lanes
    assert lanes_filled_in(kernelpass.parse(prelude(22)), lanes=lanes) == lanes

    described = kernelpass.parse(text.replace("p_metadata", "other"))
    arguments = [halide.output_buffer("out", "int32", 1)]
    halide.add_legacy_wrapper(halide.describe(described, "p", arguments, lanes=lanes))
    found = kernelpass.parse(text)
    kernelpass.run(found, "add-legacy-wrapper")
    for module in (described, found):
        assert Rig(str(module)).call("p_old_buffer_t", Old()) == 100 + lanes

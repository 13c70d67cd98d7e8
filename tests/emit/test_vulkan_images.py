"""Images on lavapipe, against a reference that follows the formulas of the OpenCL specification.

`values/` has a row for each function. These tests cover every format, sampler and spelling.
"""

import json
import re
from functools import cache
from itertools import product
from math import prod

import numpy as np
import pytest

import kernelpass
from kernelpass import KernelpassError, emit
from kernelpass.analysis.opencl import images
from kernelpass.formats import VULKAN_PASSES
from tests.device_process import Image, Sampler
from tests.devices import write_for_vulkan
from tests.support import ROOT, clang, run_tool

NORMALIZED_TYPES = ("int8", "int16", "uint8", "uint16")
PLAIN_TYPES = (*NORMALIZED_TYPES, "int32", "uint32", "float16", "float32")
FORMATS = [(name, False) for name in PLAIN_TYPES] + [(name, True) for name in NORMALIZED_TYPES]
COLOR_TYPES = {"f": np.float32, "i": np.int32, "ui": np.uint32}
SAMPLERS = [
    Sampler(normalized, addressing, filter_mode)
    for normalized, addressing, filter_mode in product(
        (False, True),
        ("NONE", "CLAMP_TO_EDGE", "CLAMP", "REPEAT", "MIRRORED_REPEAT"),
        ("NEAREST", "LINEAR"),
    )
    if normalized or not addressing.endswith("REPEAT")
]


def suffix_of(dtype, normalized):
    return "f" if normalized else {"f": "f", "i": "i", "u": "ui"}[np.dtype(dtype).kind]


def random_pixels(shape, dtype):
    """Return any bit patterns for integers, and numbers near 1 for floats."""
    random = np.random.default_rng(0)
    if np.dtype(dtype).kind == "f":
        return random.uniform(-2, 2, shape).astype(dtype)
    size = prod(shape) * np.dtype(dtype).itemsize
    return random.integers(0, 256, size, np.uint8).view(dtype).reshape(shape)


def decoded(pixels, normalized):
    """Return the four channels that a kernel reads from each pixel."""
    colors = np.zeros((*pixels.shape[:-1], 4))
    colors[..., 3] = 1
    with np.errstate(invalid="ignore"):
        values = np.maximum(pixels / np.iinfo(pixels.dtype).max, -1) if normalized else pixels
        colors[..., : pixels.shape[-1]] = values
    return colors


def encoded(colors, dtype, normalized):
    with np.errstate(over="ignore", invalid="ignore"):
        if np.dtype(dtype).kind == "f":
            return colors.astype(dtype)
        limits = np.iinfo(dtype)
        if normalized:
            colors = np.rint(np.nan_to_num(colors * np.float32(limits.max)))
        return np.clip(colors.astype(float), limits.min, limits.max).astype(dtype)


ACCESSES = "".join(
    f"""
    kernel void read_{suffix}(read_only image2d_t image, global {type_} *out) {{
        int x = get_global_id(0), y = get_global_id(1);
        out[y * get_image_width(image) + x] = read_image{suffix}(image, (int2)(x, y));
    }}
    kernel void write_{suffix}(write_only image2d_t image, global {type_} *in) {{
        int x = get_global_id(0), y = get_global_id(1);
        if (x % 5 != 3) write_image{suffix}(image, (int2)(x, y), in[y * get_global_size(0) + x]);
    }}"""
    for suffix, type_ in (("f", "float4"), ("i", "int4"), ("ui", "uint4"))
)


@pytest.fixture(scope="module")
def accesses(lavapipe):
    return lavapipe.build(clang(22, ACCESSES, "-O2"))


@pytest.mark.parametrize(("dtype", "normalized"), FORMATS)
def test_reading_every_format(accesses, dtype, normalized):
    suffix = suffix_of(dtype, normalized)
    for channels in (1, 2, 4):
        pixels = random_pixels((3, 7, channels), dtype)
        out = np.zeros((3, 7, 4), COLOR_TYPES[suffix])
        accesses.launch(f"read_{suffix}", (7, 3), None, Image(pixels, "IMAGE2D", normalized), out)
        tolerance = 2**-22 if normalized else 0
        np.testing.assert_allclose(out, decoded(pixels, normalized), rtol=tolerance, atol=0)


@pytest.mark.parametrize("dtype", [*NORMALIZED_TYPES, "float16"])
def test_reading_every_value_of_a_narrow_type(accesses, dtype):
    normalized = dtype != "float16"
    pixels = np.arange(1 << 16).astype(f"u{np.dtype(dtype).itemsize}").view(dtype)
    pixels, out = pixels.reshape(128, 128, 4), np.zeros((128, 128, 4), np.float32)
    accesses.launch("read_f", (128, 128), None, Image(pixels, "IMAGE2D", normalized), out)
    expected = decoded(pixels, normalized)
    is_exact = np.isin(expected, (-1, 0, 1)) | (not normalized)
    np.testing.assert_array_equal(out[is_exact], expected[is_exact])
    assert (np.signbit(out) == np.signbit(expected)).all()
    if normalized:
        assert (abs(out - expected) <= 1.5 * np.spacing(abs(expected).astype(np.float32))).all()


@pytest.mark.parametrize(("dtype", "normalized"), FORMATS)
def test_writing_every_format_leaves_the_other_pixels_alone(accesses, dtype, normalized):
    """The rows start within words, and the launch is larger than the image."""
    suffix = suffix_of(dtype, normalized)
    colors = random_pixels((8, 80, 4), COLOR_TYPES[suffix])
    if suffix != "f":
        colors >>= np.random.default_rng(1).integers(0, 32, colors.shape).astype(colors.dtype)
    for channels in (1, 2, 4):
        pixels = random_pixels((7, 67, channels), dtype)
        written = encoded(colors[:7, :67, :channels], dtype, normalized)
        expected = np.where(np.arange(67)[:, None] % 5 != 3, written, pixels)
        image = Image(pixels, "IMAGE2D", normalized)
        accesses.launch(f"write_{suffix}", (80, 8), (2, 1), image, colors)
        np.testing.assert_array_equal(pixels, expected)


@pytest.mark.parametrize("dtype", [*NORMALIZED_TYPES, "float16"])
def test_writing_rounds_to_nearest_even_and_saturates(accesses, dtype):
    normalized = dtype != "float16"
    if normalized:
        largest = np.iinfo(dtype).max
        ties = (np.arange(-largest - 2, largest + 2) + 0.5) / largest
    else:
        halves = np.append(np.arange(0x7C00, dtype=np.uint16).view(np.float16).astype(float), 65536)
        ties = np.outer((1, -1), (halves[:-1] + halves[1:]) / 2).ravel()
    ties = ties.astype(np.float32)
    special = np.float32([0, -0.0, 1, -1, 1e-30, 1e5, 1e30, -1e30, np.inf, -np.inf, np.nan])
    values = np.concatenate([special, ties, np.nextafter(ties, 1e6), np.nextafter(ties, -1e6)])
    colors = np.resize(values, (len(values) // 12 + 1, 3, 4))
    pixels = np.zeros(colors.shape, dtype)
    accesses.launch("write_f", (3, len(colors)), None, Image(pixels, "IMAGE2D", normalized), colors)
    expected = encoded(colors, dtype, normalized)
    np.testing.assert_array_equal(pixels, expected)
    assert (np.signbit(pixels) == np.signbit(expected)).all()


def taps(coordinates, size, sampler):
    """Return the indices that a sampler reads along one axis, each with its weights."""
    if sampler.addressing_mode == "REPEAT":
        coordinates = coordinates - np.floor(coordinates)
    elif sampler.addressing_mode == "MIRRORED_REPEAT":
        coordinates = abs(coordinates - 2 * np.rint(coordinates / 2))
    if sampler.is_normalized:
        coordinates = coordinates * np.float32(size)
    if sampler.filter_mode == "NEAREST":
        found = [(np.floor(coordinates), 1)]
    else:
        first, fraction = divmod(coordinates - np.float32(0.5), 1)
        found = [(first, 1 - fraction), (first.astype(float) + 1, fraction)]
    if sampler.addressing_mode == "REPEAT":
        return [(index % size, weight) for index, weight in found]
    margin = sampler.addressing_mode == "CLAMP"
    return [(np.clip(index, -margin, size - 1 + margin), weight) for index, weight in found]


def sampled(pixels, normalized, points, sampler):
    dimensions = pixels.ndim - 1
    # The border lies at the indices -1 and `size`.
    colors = decoded(np.pad(pixels, [(0, 1)] * dimensions + [(0, 0)]), normalized)
    axes = [taps(points[:, axis], pixels.shape[-2 - axis], sampler) for axis in range(dimensions)]
    total = np.zeros((len(points), 4))
    for corner in product(*axes):
        indices = tuple(index.astype(int) for index, _ in reversed(corner))
        total += (colors[indices].T * prod(weight for _, weight in corner)).T
    return total


def random_points(sampler):
    """The points include the borders between pixels, and some that no `int` holds."""
    random = np.random.default_rng(2)
    points = np.float32([*random.uniform(-9, 9, (200, 4)), *random.integers(-16, 16, (50, 4)) / 2])
    points /= 4 if sampler.is_normalized else 1
    return np.float32([*points, *random.choice([1e20, -1e20, -1e-20, 0.25], (30, 4))])


def flags_of(sampler):
    normalized, addressing, filter_mode = sampler
    coordinates = f"CLK_NORMALIZED_COORDS_{str(normalized).upper()}"
    return f"{coordinates} | CLK_ADDRESS_{addressing} | CLK_FILTER_{filter_mode}"


def sampling_kernel(name, dimensions, suffix, sampler=None, coordinates="float"):
    color = {"f": "float4", "i": "int4", "ui": "uint4"}[suffix]
    lanes = ("x", "xy", "xyzw")[dimensions - 1]
    return f"""
    kernel void {name}(read_only image{dimensions}d_t image, global {coordinates}4 *points,
                       global {color} *out {"" if sampler else ", sampler_t sampler"}) {{
        {f"const sampler_t sampler = {flags_of(sampler)};" if sampler else ""}
        size_t id = get_global_id(0);
        out[id] = read_image{suffix}(image, sampler, points[id].{lanes});
    }}"""


def assert_samples(program, name, pixels, normalized, sampler, *arguments, points=None):
    points = random_points(sampler) if points is None else points
    out = np.zeros(points.shape, COLOR_TYPES[suffix_of(pixels.dtype, normalized)])
    image = Image(pixels, f"IMAGE{pixels.ndim - 1}D", normalized)
    program.launch(name, len(points), None, image, points, out, *arguments)
    expected = sampled(pixels, normalized, points, sampler)
    np.testing.assert_allclose(out, expected, rtol=0, atol=2e-6, err_msg=str(sampler))
    assert pixels.shape[-1] == 4 or (out[:, 3] == 1).all()


@pytest.mark.parametrize("dimensions", [1, 2, 3])
def test_every_sampler_as_an_argument(lavapipe, dimensions):
    source = sampling_kernel("f", dimensions, "f") + sampling_kernel("i", dimensions, "i")
    program, shape = lavapipe.build(clang(22, source, "-O2")), (2, 3, 5)[-dimensions:]
    for sampler in SAMPLERS:
        assert_samples(program, "f", random_pixels((*shape, 4), "f4"), False, sampler, sampler)
        assert_samples(program, "f", random_pixels((*shape, 1), "u1"), True, sampler, sampler)
        if sampler.filter_mode == "NEAREST":
            assert_samples(program, "i", random_pixels((*shape, 2), "i2"), False, sampler, sampler)


def test_constant_samplers(lavapipe):
    """Each step that a constant sampler may leave out is needed by one of these, and not by all."""
    samplers = [
        Sampler(False, "CLAMP_TO_EDGE", "NEAREST"),
        Sampler(False, "CLAMP", "LINEAR"),
        Sampler(True, "CLAMP", "NEAREST"),
        Sampler(True, "REPEAT", "NEAREST"),
        Sampler(True, "MIRRORED_REPEAT", "LINEAR"),
    ]
    names = {f"k{index}": sampler for index, sampler in enumerate(samplers)}
    source = "".join(sampling_kernel(name, 2, "f", sampler) for name, sampler in names.items())
    program = lavapipe.build(clang(22, source, "-O2"))
    for name, sampler in names.items():
        assert_samples(program, name, random_pixels((3, 5, 4), "f2"), False, sampler)


@pytest.mark.parametrize("addressing", ["NONE", "CLAMP_TO_EDGE", "CLAMP"])
def test_integer_coordinates(lavapipe, addressing):
    sampler = Sampler(False, addressing, "NEAREST")
    program = lavapipe.build(clang(22, sampling_kernel("k", 3, "ui", sampler, "int"), "-O2"))
    coordinates = [-(2**31), -1, 0, 1, 2, 4, 5, 2**31 - 1]
    points = np.int32([(*position, 7) for position in product(coordinates, repeat=3)])
    for channels in (1, 4):
        pixels = random_pixels((2, 3, 5, channels), "u2")
        assert_samples(program, "k", pixels, False, sampler, points=points)


MOVED_HANDLES = """
constant sampler_t border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
typedef read_only image2d_t picture;
__attribute__((noinline)) float red(picture image, sampler_t sampler, int x) {
    return read_imagef(image, sampler, (int2)(x, 0)).x;
}
kernel void k(char c, picture first, picture second, sampler_t given, global float4 *out) {
    int id = get_global_id(0);
    const sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
    out[id].x = id % 2 ? red(first, border, id) : red(second, given, id);
    out[id].y = read_imagef(first, edge, (int2)(id, 0)).x;
    out[id].z = get_image_dim(second).x + c;
}"""


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("version", [14, 15, 16, 17, 23])
def test_each_spelling_of_handles(lavapipe, version, level):
    program = lavapipe.build(clang(version, MOVED_HANDLES, level))
    first, second = Image(np.float32([[[1], [2]]])), Image(np.float32([[[3], [4], [5]]]))
    edge, out = Sampler(False, "CLAMP_TO_EDGE", "NEAREST"), np.zeros((5, 4), np.float32)
    program.launch("k", 5, None, np.int8(10), first, second, edge, out)
    assert out.T[:3].tolist() == [[3, 2, 5, 0, 5], [1, 2, 2, 2, 2], [13] * 5]


CHOSEN_HANDLES = """
target triple = "spir64"
declare spir_func i32 @_Z15get_image_width14ocl_image2d_ro(IMAGE)
define spir_kernel void @k(IMAGE %a, IMAGE %b, i32 %count, ptr addrspace(1) %out) {
entry:
  %pair = alloca { IMAGE, IMAGE }
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi IMAGE [ %a, %entry ], [ %y, %loop ]
  %y = phi IMAGE [ %b, %entry ], [ %x, %loop ]
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %count
  br i1 %again, label %loop, label %exit
exit:
  %is_large = icmp ugt i32 %count, 1
  %chosen = select i1 %is_large, IMAGE %b, IMAGE %x
  %frozen = freeze IMAGE %chosen
  %both = insertvalue { IMAGE, IMAGE } zeroinitializer, IMAGE %frozen, 1
  store { IMAGE, IMAGE } %both, ptr %pair
  %member = getelementptr { IMAGE, IMAGE }, ptr %pair, i32 0, i32 1
  %loaded = load IMAGE, ptr %member
  %width = call spir_func i32 @_Z15get_image_width14ocl_image2d_ro(IMAGE %loaded)
  store i32 %width, ptr addrspace(1) %out
  ret void
}""".replace("zeroinitializer", "poison").replace(
    "IMAGE", 'target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)'
)


def test_handles_in_phis_selects_and_structs(lavapipe):
    program, out = lavapipe.build(CHOSEN_HANDLES), np.zeros(1, np.int32)
    narrow, wide = (Image(np.zeros((1, width, 1), np.uint8)) for width in (3, 7))
    for count, width in enumerate((3, 7, 7)):
        program.launch("k", 1, 1, narrow, wide, np.int32(count), out)
        assert out[0] == width


def test_a_read_write_image_of_bytes(lavapipe):
    source = """kernel void k(read_write image1d_buffer_t image) {
        int x = get_global_id(0);
        for (int round = 0; round < 3; round++) {
            write_imageui(image, x, read_imageui(image, x) + x % 7);
            atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
        }
    }"""
    text, pixels = clang(22, source, "-cl-std=CL2.0", "-O2"), np.ones((4099, 1), np.uint8)
    lavapipe.build(text).launch("k", 4099, 1, Image(pixels, "IMAGE1D_BUFFER"))
    assert pixels.ravel().tolist() == [1 + 3 * (x % 7) for x in range(4099)]
    binary, _ = write_for_vulkan(text)
    assert b"OpAtomicLoad" in run_tool("spirv-dis", "-", input=binary)


@cache
def abi_of(source):
    return json.loads(write_for_vulkan(clang(22, source, "-O2"))[1])


def test_images_need_no_optional_feature():
    requirements = abi_of(ACCESSES + sampling_kernel("k", 3, "f"))["vulkan"]
    # Vulkan 1.3 requires the device scope of every device.
    plain = abi_of("kernel void k(global int *p) { atomic_inc(p); }")["vulkan"]
    assert requirements["features"] == plain["features"] and not requirements["extensions"]
    assert not abi_of(sampling_kernel("k", 2, "ui", coordinates="int"))["vulkan"]["properties"]


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_a_constant_sampler_leaves_out_what_it_does_not_need(level):
    def size(sampler):
        text = clang(22, sampling_kernel("k", 2, "f", sampler), level)
        return len(write_for_vulkan(text)[0])

    assert 1.5 * size(Sampler(False, "CLAMP_TO_EDGE", "NEAREST")) < size(None)


def test_the_json_and_the_header_describe_the_librarys_struct():
    abi = abi_of(MOVED_HANDLES)
    placed = [(argument["offset"], argument["size"]) for argument in abi["kernels"][0]["arguments"]]
    assert placed == [(0, 1), (8, 8), (16, 8), (24, 8), (32, 8)]
    header = abi["vulkan"]["image_header"]
    checks = [f"sizeof(HEADER) == {header['size']}", f"_Alignof(HEADER) == {header['alignment']}"]
    for field in header["fields"]:
        checks.append(f"__builtin_offsetof(HEADER, {field['name']}) == {field['offset']}")
        checks.append(f"sizeof(((HEADER *)0)->{field['name']}) == {field['size']}")

    module = kernelpass.parse(clang(22, MOVED_HANDLES))
    kernelpass.run(module, VULKAN_PASSES)
    c_header = emit.render(module, "c-header", emit.Settings(target_env="vulkan1.3")).decode()
    constants = re.findall(r"kernelpass_(?:channel_)?(\w+) = (\d+),", c_header)
    assert len(constants) == 8 + len(images.CHANNEL_DATA_TYPES)
    numbers = [
        f"CLK_{name.upper().replace('COORDS', 'COORDS_TRUE')} == {value}"
        for name, value in constants
    ]

    def assertions(conditions):
        return "".join(f'\n_Static_assert({condition}, "");' for condition in conditions)

    library = (ROOT / "kernelpass/library/images.cl").read_text()
    clang(22, library + assertions(checks + numbers), "-DHEADER=image_header")
    clang(
        22, c_header + assertions(checks), "-DHEADER=struct kernelpass_image_header", language="c"
    )


@pytest.mark.parametrize("version", [14, 16, 22])
@pytest.mark.parametrize(
    ("parameter", "body", "message"),
    [
        ("image1d_array_t a", "", "no image1d_array_t"),
        ("write_only image2d_array_t a", "", "no image2d_array_t"),
        ("image2d_depth_t a", "", "no image2d_depth_t"),
        ("image2d_msaa_t a", "", "no image2d_msaa_t"),
        ("image2d_t a", "*out = get_image_num_mip_levels(a);", "needs mipmaps"),
        ("image2d_t a, sampler_t s", "*out = read_imagei(a, s, (float2)0, 1.0f).x;", "mipmaps"),
        ("read_only pipe int a", "", "pipe"),
    ],
)
def test_other_kinds_are_refused_by_name(version, parameter, body, message):
    source = f"kernel void k({parameter}, global int *out) {{ {body} }}"
    with pytest.raises(KernelpassError, match=message):
        write_for_vulkan(clang(version, source, "-cl-std=CL2.0", "-O1"))

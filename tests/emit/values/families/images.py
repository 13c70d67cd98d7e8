"""These rows read, query and write images.

They cannot notice a wrong `SignExtend`, because these drivers take the sign from the image's format.
"""

from itertools import product
from math import floor, prod

import numpy as np

from tests.device_process import Image, Sampler
from tests.emit.values.expectations import near
from tests.emit.values.number_types import FLOAT, HALF, INT, UINT, ULONG
from tests.emit.values.rows import opencl, spirv_declaration

IMAGES = ["__opencl_c_images"]
FLOAT4, INT4, UINT4 = FLOAT.vector(4), INT.vector(4), UINT.vector(4)
HALF4 = HALF.vector(4)
SUFFIXES = {FLOAT4: "f", HALF4: "h", INT4: "i", UINT4: "ui"}
CLK_RGBA, CLK_UNORM_INT8, CLK_SIGNED_INT16, CLK_FLOAT = 0x10B5, 0x10D2, 0x10D8, 0x10DE
# Each kind of image has these extents, from the width to the depth or the array size.
EXTENTS = {
    "image1d": (5,),
    "image1d_buffer": (6,),
    "image1d_array": (5, 3),
    "image2d": (4, 2),
    "image2d_array": (5, 3, 2),
    "image3d": (4, 3, 2),
}
WIDTH, HEIGHT = EXTENTS["image2d"]


class Readable:
    """This image has distinct channels, about half of which have their highest bit set."""

    def __init__(self, kind, dtype, is_normalized=False, access="read_only"):
        self.kind, self.extents = kind, EXTENTS[kind]
        self.name = f"{access}_{kind}_{'normalized_' if is_normalized else ''}{dtype}"
        numbers = np.arange(4 * prod(self.extents)) * 37 % 251 - 125
        self.pixels = numbers.astype(dtype).reshape(*self.extents[::-1], 4)
        self.scale = 255 if is_normalized else 1
        image = Image(self.pixels, kind.upper(), is_normalized)
        self.arguments = {f"{access} {kind}_t {self.name}": image}
        self.needs = IMAGES if access == "read_only" else ["__opencl_c_read_write_images"]

    def coordinates(self):
        """Return the type and the values of the coordinates of all pixels."""
        places = list(product(*map(range, self.extents)))
        if len(self.extents) == 1:
            return INT, [x for (x,) in places]
        if len(self.extents) == 2:
            return INT.vector(2), places
        return INT4, [(*place, 0) for place in places]

    def pixel(self, place):
        place = place[: len(self.extents)] if isinstance(place, tuple) else (place,)
        return [channel / self.scale for channel in self.pixels[place[::-1]].tolist()]

    def row(self, label, code, result, operands, reference, arguments=(), **options):
        return opencl(
            f"{label} of {self.name}",
            code.replace("IMAGE", self.name),
            result,
            operands,
            reference,
            needs=self.needs,
            arguments={**self.arguments, **dict(arguments)},
            by_lane=False,
            **options,
        )


FLOATS = Readable("image2d", "float32")
SHORTS = Readable("image2d", "int16")
UCHARS = Readable("image2d", "uint8")
NORMALIZED = Readable("image2d", "uint8", is_normalized=True)
LINE = Readable("image1d", "float32")
BUFFER = Readable("image1d_buffer", "float32")
LINES = Readable("image1d_array", "float32")
PLANES = Readable("image2d_array", "float32")
VOLUME = Readable("image3d", "float32")


def read(image, texel, name=None, **options):
    name = name or f"read_image{SUFFIXES[texel]}"
    type_, places = image.coordinates()
    code = f"r = {name}(IMAGE, a);"
    return image.row(name, code, texel, [type_], image.pixel, values=[places], **options)


def read_with_sampler(image, texel):
    name = f"read_image{SUFFIXES[texel]}"
    type_, places = image.coordinates()
    sampler = "CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST"
    code = f"const sampler_t sampler = {sampler}; r = {name}(IMAGE, sampler, a);"
    return image.row(f"{name} with a sampler", code, texel, [type_], image.pixel, values=[places])


def addressed(index, size, mode):
    """Return the index that the addressing mode reads, or None for the border colour."""
    if mode == "CLAMP_TO_EDGE":
        return min(max(index, 0), size - 1)
    if mode == "REPEAT":
        return index % size
    if mode == "MIRRORED_REPEAT":
        return min(index % (2 * size), 2 * size - 1 - index % (2 * size))
    return index if 0 <= index < size else None


def taps(coordinate, filter_mode):
    """Return the indices that a filter reads along one axis, with their weights."""
    if filter_mode == "NEAREST":
        return [(floor(coordinate), 1)]
    below = floor(coordinate - 0.5)
    fraction = coordinate - 0.5 - below
    return [(below, 1 - fraction), (below + 1, fraction)]


def filtered(place, sampler):
    """Return what a sampler reads from `FLOATS`."""
    x, y = (place[0] * WIDTH, place[1] * HEIGHT) if sampler.is_normalized else place
    total = np.zeros(4)
    for column, column_weight in taps(x, sampler.filter_mode):
        for line, line_weight in taps(y, sampler.filter_mode):
            inside = (
                addressed(column, WIDTH, sampler.addressing_mode),
                addressed(line, HEIGHT, sampler.addressing_mode),
            )
            if None not in inside:
                total += column_weight * line_weight * np.array(FLOATS.pixel(inside))
    # The specification leaves the precision of linear filtering open.
    return [near(channel, 1 if sampler.filter_mode == "LINEAR" else 0) for channel in total]


def sample(is_normalized, addressing_mode, filter_mode, is_argument=False):
    sampler = Sampler(is_normalized, addressing_mode, filter_mode)
    flags = [
        f"CLK_NORMALIZED_COORDS_{'TRUE' if is_normalized else 'FALSE'}",
        f"CLK_ADDRESS_{addressing_mode}",
        f"CLK_FILTER_{filter_mode}",
    ]
    places = list(product([-2.25, -0.75, 0.5, 1.25, 3.75, 5.25], [-1.25, 0.75, 1.5, 2.25]))
    if is_normalized:
        places = [(x / WIDTH, y / HEIGHT) for x, y in places]
    if is_argument:
        label = "read_imagef with a sampler argument"
        code = "r = read_imagef(IMAGE, given_sampler, a);"
        arguments = {"sampler_t given_sampler": sampler}
    else:
        label = f"read_imagef with {' | '.join(flags)}"
        code = f"const sampler_t sampler = {' | '.join(flags)}; r = read_imagef(IMAGE, sampler, a);"
        arguments = {}
    operands = [FLOAT.vector(2)]
    return FLOATS.row(
        label, code, FLOAT4, operands, lambda a: filtered(a, sampler), arguments, values=[places]
    )


def query(name, image, result, expected, **options):
    return image.row(name, f"r = {name}(IMAGE);", result, [], lambda: expected, **options)


def spirv_read(image, texel):
    name = f"ImageRead_R{texel.opencl}"
    declaration = spirv_declaration(texel.opencl, name, "read_only image2d_t", "int2")
    return read(image, texel, f"__spirv_{name}", declarations=[declaration])


READS = [
    read(FLOATS, FLOAT4),
    read(SHORTS, INT4),
    read(UCHARS, UINT4),
    read(NORMALIZED, FLOAT4, ulps=1.5),
    read(Readable("image2d", "float16"), HALF4),
    read(LINE, FLOAT4),
    read(BUFFER, FLOAT4),
    read(LINES, FLOAT4),
    read(PLANES, FLOAT4),
    read(VOLUME, FLOAT4),
    read(Readable("image2d", "int8", access="read_write"), INT4),
    read_with_sampler(SHORTS, INT4),
    read_with_sampler(UCHARS, UINT4),
    read_with_sampler(LINE, FLOAT4),
    read_with_sampler(PLANES, FLOAT4),
    read_with_sampler(VOLUME, FLOAT4),
    sample(False, "CLAMP_TO_EDGE", "NEAREST"),
    sample(False, "CLAMP", "NEAREST"),
    sample(False, "CLAMP_TO_EDGE", "LINEAR"),
    sample(True, "REPEAT", "NEAREST"),
    sample(True, "MIRRORED_REPEAT", "NEAREST"),
    sample(True, "REPEAT", "LINEAR", is_argument=True),
    spirv_read(SHORTS, INT4),
    spirv_read(UCHARS, UINT4),
    query("get_image_width", LINE, INT, LINE.extents[0]),
    query("get_image_width", BUFFER, INT, BUFFER.extents[0]),
    query("get_image_width", LINES, INT, LINES.extents[0]),
    query("get_image_width", FLOATS, INT, WIDTH),
    query("get_image_height", FLOATS, INT, HEIGHT),
    query("get_image_height", PLANES, INT, PLANES.extents[1]),
    query("get_image_depth", VOLUME, INT, VOLUME.extents[2]),
    query("get_image_array_size", LINES, ULONG, LINES.extents[1]),
    query("get_image_array_size", PLANES, ULONG, PLANES.extents[2]),
    query("get_image_dim", FLOATS, INT.vector(2), FLOATS.extents),
    query("get_image_dim", PLANES, INT.vector(2), PLANES.extents[:2]),
    query("get_image_dim", VOLUME, INT4, (*VOLUME.extents, 0)),
    query("get_image_channel_order", FLOATS, INT, CLK_RGBA),
    query("get_image_channel_data_type", FLOATS, INT, CLK_FLOAT),
    query("get_image_channel_data_type", SHORTS, INT, CLK_SIGNED_INT16),
    query("get_image_channel_data_type", NORMALIZED, INT, CLK_UNORM_INT8),
    query(
        "__spirv_ImageQueryFormat",
        SHORTS,
        INT,
        CLK_SIGNED_INT16 - 0x10D0,
        declarations=[spirv_declaration("int", "ImageQueryFormat", "read_only image2d_t")],
    ),
]

# Each kind of image has 24 pixels in this shape, and work-item `i` writes at these coordinates.
WRITTEN = {
    "image1d": ((24,), "i"),
    "image1d_array": ((4, 6), "(int2)(i % 6, i / 6)"),
    "image2d": ((4, 6), "(int2)(i % 6, i / 6)"),
    "image2d_array": ((2, 3, 4), "(int4)(i % 4, i / 4 % 3, i / 12, 0)"),
    "image3d": ((2, 3, 4), "(int4)(i % 4, i / 4 % 3, i / 12, 0)"),
}
CHANNELS = {
    FLOAT4: [0.0, 1.0, -1.5, 0.25, 100.75],
    HALF4: [0.0, 1.0, -1.5, 0.25, 100.75],
    INT4: [0, 1, -1, 100, -128, 300, -70000],
    UINT4: [0, 1, 200, 255, 300, 1 << 31],
}


def write(name, kind, dtype, texel, reference, is_normalized=False, needs=IMAGES, **options):
    shape, place = WRITTEN[kind]
    variable = f"{name}_{kind}_{dtype}"
    image = Image(np.zeros((*shape, 4), dtype), kind.upper(), is_normalized)
    return opencl(
        f"{name} of {kind} of {dtype}",
        f"int i = get_global_id(0); {name}({variable}, {place}, a);",
        [],
        [texel],
        reference,
        values=[list(product(CHANNELS[texel], repeat=4))],
        arguments={f"write_only {kind}_t {variable}": image},
        needs=needs,
        **options,
    )


def saturated(low, high):
    return lambda channel: min(max(channel, low), high)


def spirv_write(dtype, texel, reference):
    declaration = spirv_declaration(
        "void", "ImageWrite", "write_only image2d_t", "int2", texel.opencl
    )
    return write(
        "__spirv_ImageWrite", "image2d", dtype, texel, reference, declarations=[declaration]
    )


def unorm8(channel):
    return round(255 * min(max(channel, 0), 1))


WRITES = [
    write("write_imagef", "image2d", "float32", FLOAT4, float),
    write("write_imagef", "image2d", "uint8", FLOAT4, unorm8, is_normalized=True),
    write("write_imageh", "image2d", "float16", HALF4, float),
    write("write_imagei", "image2d", "int8", INT4, saturated(-128, 127)),
    write("write_imageui", "image2d", "uint8", UINT4, saturated(0, 255)),
    write("write_imagef", "image1d", "float32", FLOAT4, float),
    write("write_imagei", "image1d_array", "int32", INT4, int),
    write("write_imageui", "image2d_array", "uint32", UINT4, int),
    write("write_imagef", "image3d", "float32", FLOAT4, float, needs=["cl_khr_3d_image_writes"]),
    spirv_write("int8", INT4, saturated(-128, 127)),
    spirv_write("uint8", UINT4, saturated(0, 255)),
]

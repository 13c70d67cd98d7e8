"""Draw a sphereflake on Vulkan, with a kernel that follows a tree of pointers.

The script needs kernelpass[vulkan], clang, and a Vulkan driver.
"""

import argparse
import struct
import zlib
from pathlib import Path

import numpy as np

import kernelpass
from kernelpass.host import Program, VulkanDevice

# This is the layout of `node` in ray_tracer.cl, where a float3 takes 16 bytes.
NODE = np.dtype(
    {
        "names": ["center", "color", "first_child", "after_subtree", "radius", "bounding_radius"],
        "formats": ["3f4", "3f4", "u8", "u8", "f4", "f4"],
        "offsets": [0, 16, 32, 40, 48, 52],
        "itemsize": 64,
    }
)
# Each level of the tree has a color.
COLORS = [(0.8, 0.82, 0.88), (0.95, 0.62, 0.2), (0.85, 0.2, 0.15), (0.15, 0.55, 0.75), (0.9,) * 3]
# Each sphere carries nine smaller ones, at these longitudes and latitudes in degrees.
PLACES = [(60 * n, 0) for n in range(6)] + [(30 + 120 * n, 55) for n in range(3)]


def count_spheres(level):
    """Return the size of a subtree whose root is at this level."""
    return sum(len(PLACES) ** depth for depth in range(len(COLORS) - level))


def build_tree(device):
    """Return a device array of nodes in preorder, which point to each other by their addresses."""
    tree = device.empty(count_spheres(0), NODE)
    nodes = np.zeros(len(tree), NODE)

    def address_of(index):
        return tree.address + index * NODE.itemsize if index < len(tree) else 0

    def add_subtree(index, level, center, radius, axis):
        size = count_spheres(level)
        first_child = address_of(index + 1) if size > 1 else 0
        bounding_radius = radius * (2 if size > 1 else 1)
        after_subtree = address_of(index + size)
        nodes[index] = (center, COLORS[level], first_child, after_subtree, radius, bounding_radius)
        if size == 1:
            return
        for number, outward in enumerate(directions_around(axis)):
            child = index + 1 + number * count_spheres(level + 1)
            add_subtree(child, level + 1, center + outward * radius * 4 / 3, radius / 3, outward)

    add_subtree(0, 0, np.array([0, 1.0, 0]), 1.0, np.array([0, 1.0, 0]))
    tree.set(nodes)
    return tree


def directions_around(axis):
    """Return a unit vector for each of `PLACES`, on a sphere whose north pole is `axis`."""
    east = np.cross(axis, [1, 0, 0] if abs(axis[0]) < 0.9 else [0, 1, 0])
    east /= np.linalg.norm(east)
    longitude, latitude = np.radians(PLACES).T[..., None]
    on_equator = np.cos(longitude) * east + np.sin(longitude) * np.cross(axis, east)
    return np.cos(latitude) * on_equator + np.sin(latitude) * axis


def write_png(path, pixels):
    """Write 8-bit RGB pixels, whose shape is (height, width, 3)."""
    height, width, _ = pixels.shape
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    rows = zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels))
    data = b"\x89PNG\r\n\x1a\n"
    for kind, body in ((b"IHDR", header), (b"IDAT", rows), (b"IEND", b"")):
        checksum = zlib.crc32(kind + body)
        data += struct.pack(">I", len(body)) + kind + body + struct.pack(">I", checksum)
    path.write_bytes(data)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the PNG file to write")
    parser.add_argument("--size", type=int, nargs=2, default=(640, 400), metavar=("W", "H"))
    parser.add_argument("--samples", type=int, default=32, help="the rays for each pixel")
    flags = parser.parse_args()
    width, height = flags.size

    device = VulkanDevice()
    source = Path(__file__).with_suffix(".cl").read_text()
    program = Program(device, kernelpass.compile_opencl(source))
    tree = build_tree(device)
    sums = device.array(np.zeros((height, width, 4), np.float32))
    for sample in range(flags.samples):
        program.add_sample.enqueue((width, height), None, sums, tree, sample)

    colors = sums.get()[..., :3] / flags.samples
    write_png(flags.output, np.uint8(255 * colors.clip(0, 1) ** (1 / 2.2) + 0.5))
    print(f"{flags.output}: {len(tree)} spheres, drawn on {device.name}")


if __name__ == "__main__":
    main()

"""Tests of images and samplers, which test_images.py runs in a process for each driver."""

import gc
import os
from functools import cache

import numpy as np
import pytest

import kernelpass
from kernelpass import KernelpassError
from kernelpass.host import Program, VulkanDevice
from tests.support import clang

SOURCE = """
kernel void resize(read_only image2d_t in, sampler_t sampler, write_only image2d_t out) {
  int2 position = (int2)(get_global_id(0), get_global_id(1));
  float2 point = (convert_float2(position) + 0.5f) / convert_float2(get_image_dim(out));
  write_imagef(out, position, read_imagef(in, sampler, point));
}
kernel void describe(read_only image3d_t in, global int4 *out) {
  out[0] = get_image_dim(in);
  out[1] = read_imagei(in, (int4)(3, 2, 1, 0));
}
kernel void doubled(read_only image1d_buffer_t in, write_only image1d_buffer_t out) {
  int x = get_global_id(0);
  write_imagef(out, x, 2 * read_imagef(in, x));
}
"""
IS_VULKAN = os.environ["KERNELPASS_DRIVER"] == "lavapipe"


@cache
def context():
    import pyopencl as cl

    return cl.create_some_context(interactive=False)


def new_program():
    module = kernelpass.parse(clang(22, SOURCE, "-O2", "-cl-kernel-arg-info"))
    if IS_VULKAN:
        return Program(VulkanDevice(), module)
    import pyopencl as cl

    return Program(cl.CommandQueue(context()), module)


@pytest.fixture(scope="module")
def program():
    return new_program()


@pytest.fixture(scope="module")
def device(program):
    return program.device


@pytest.mark.parametrize(
    ("shape", "dimensions"),
    [((5,), 1), ((5, 4), 1), ((3, 5), 2), ((3, 5, 1), 2), ((2, 3, 5, 4), 3)],
)
def test_get_and_set(device, shape, dimensions):
    pixels = np.arange(np.prod(shape), dtype=np.uint16).reshape(shape)
    image = device.image(pixels[::-1], dimensions)
    assert (image.shape, image.dtype) == (shape, np.uint16)
    np.testing.assert_array_equal(image.get(), pixels[::-1], strict=True)
    image.set(7)
    assert (image.get() == 7).all()
    with pytest.raises(KernelpassError, match="do not fit"):
        image.set(0.5)


def test_a_sampler_and_normalized_pixels(program, device):
    source = device.image(np.uint8([[0, 204]]), normalized=True)
    out = device.image(np.zeros((1, 4), np.float32))
    for addressing, expected in (("clamp_to_edge", [0, 1, 3, 4]), ("repeat", [1, 1, 3, 3])):
        program.resize((4, 1), None, source, device.sampler(True, addressing, "linear"), out)
        np.testing.assert_allclose(out.get()[0], np.divide(expected, 5), atol=0.01)
    program.resize((4, 1), None, source, device.sampler(normalized=True), out)
    np.testing.assert_allclose(out.get()[0], [0, 0, 0.8, 0.8], rtol=1e-6)


def test_the_last_axis_before_the_channels_is_the_width(program, device):
    out = np.zeros((2, 4), np.int32)
    program.describe(1, None, device.image(np.arange(24, dtype=np.int8).reshape(2, 3, 4), 3), out)
    assert out.ravel()[:5].tolist() == [4, 3, 2, 0, 23]


def test_a_buffer_image_views_its_array(program, device):
    source, array = device.empty(8, np.float32), device.array(np.zeros(10, np.float32))
    first, second = device.buffer_image(source, 4), device.buffer_image(array[:8], 4)
    for start in (1, 20):
        source.set(np.arange(start, start + 8))
        program.doubled(2, None, first, second)
        assert array.get().tolist() == [*range(2 * start, 2 * start + 16, 2), 0, 0]
    with pytest.raises(KernelpassError, match="must start at"):
        device.buffer_image(array[1:9], 4)
    del source, array
    gc.collect()
    first.set(3)
    program.doubled(2, None, first, second)
    assert second.get().tolist() == [6] * 8


@pytest.mark.skipif(not IS_VULKAN, reason="OpenCL's images cannot start within an array")
def test_a_buffer_image_within_a_word(program, device):
    array = device.array(np.arange(8, dtype=np.uint8))
    first, second = (device.buffer_image(array[at : at + 2], 1, normalized=True) for at in (1, 5))
    program.doubled(3, None, first, second)
    assert array.get().tolist() == [0, 1, 2, 3, 4, 2, 4, 7]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda device: device.image([[1]]), "a NumPy array"),
        (lambda device: device.image(np.zeros((2, 2))), "float32, not float64"),
        (lambda device: device.image(np.zeros((2, 2), ">u2")), "not >u2"),
        (lambda device: device.image(np.zeros((2, 2), "i4"), normalized=True), "normalized pixels"),
        (lambda device: device.image(np.zeros((2, 2, 3), "u1")), "1, 2 or 4 channels, not 3"),
        (lambda device: device.image(np.zeros(2, "u1")), "dimensions=2"),
        (lambda device: device.image(np.zeros((1,) * 4, "u1"), 4), "1, 2 or 3 dimensions"),
        (lambda device: device.image(np.zeros((0, 2), "u1")), "from 1 to"),
        (lambda device: device.image(np.broadcast_to(np.uint8(0), (1, 1 << 25))), "an axis"),
        (lambda device: device.buffer_image(np.zeros(4, "u1"), 4), "an array of this device"),
        (lambda device: device.buffer_image(device.empty(6, "u1"), 4), "no whole pixels"),
        (lambda device: device.sampler(addressing="wrap"), "mirrored_repeat, not 'wrap'"),
        (lambda device: device.image(np.zeros((2, 2), "u1"), True), "dimensions, not True"),
        (lambda device: device.image(np.zeros((2, 2), "u1"), 2, 4), "normalized, not 4"),
        (lambda device: device.buffer_image(device.empty(4, "u1"), True), "channels, not True"),
        (lambda device: device.sampler("linear"), "normalized, not 'linear'"),
        (lambda device: device.sampler(filter="cubic"), "nearest or linear"),
        (lambda device: device.sampler(addressing="repeat"), "needs normalized=True"),
    ],
)
def test_wrong_requests(device, make, message):
    with pytest.raises(KernelpassError, match=message):
        make(device)


def test_wrong_arguments(program, device):
    pixels = np.zeros((2, 2), np.float32)
    image, sampler, other = device.image(pixels), device.sampler(), new_program().device
    for arguments, message in (
        ((pixels, sampler, image), "argument in: .*[iI]mage"),
        ((None, sampler, image), "argument in: .*[iI]mage"),
        ((sampler, sampler, image), "image2d_t, not <sampler_t"),
        ((device.image(pixels, 1), sampler, image), "image2d_t, not <image1d_t"),
        ((image, image, image), "sampler_t, not <image2d_t"),
        ((image, 0x12, image), "argument sampler: .*[sS]ampler"),
        ((other.image(pixels), sampler, image), "another device"),
    ):
        with pytest.raises(KernelpassError, match=message):
            program.resize((2, 2), None, *arguments)
    with pytest.raises(KernelpassError, match="argument out"):
        program.describe(1, None, device.image(pixels[None], 3), image)

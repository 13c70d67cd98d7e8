"""Halide's old and new buffers in ctypes, and in C for clang to lay out."""

import ctypes
from ctypes import POINTER, c_bool, c_int32, c_uint8, c_uint16, c_uint64, c_void_p

from tests.support import SAMPLES

C_STRUCTS = (
    (SAMPLES / "halide" / "buffer_t.h").read_text()
    + """
#include <stddef.h>
typedef struct halide_type_t { uint8_t code, bits; uint16_t lanes; } halide_type_t;
typedef struct halide_dimension_t { int32_t min, extent, stride; uint32_t flags; } halide_dimension_t;
typedef struct halide_buffer_t {
    uint64_t device; void *device_interface; uint8_t *host; uint64_t flags;
    halide_type_t type; int32_t dimensions; halide_dimension_t *dim; void *padding;
} halide_buffer_t;
typedef struct device_box { uint64_t device; void *device_interface; } device_box;
"""
)


class Box(ctypes.Structure):
    _fields_ = (("device", c_uint64), ("interface", c_void_p))


class Old(ctypes.Structure):
    _fields_ = (
        *(("dev", c_uint64), ("host", c_void_p)),
        *((name, c_int32 * 4) for name in ("extent", "stride", "min")),
        *(("elem_size", c_int32), ("host_dirty", c_bool), ("dev_dirty", c_bool)),
    )

    @classmethod
    def of(cls, array, mins=()):
        """Dimension 0 is the array's last axis."""
        old = cls(host=array.ctypes.data, elem_size=array.itemsize, min=tuple(mins))
        old.extent = array.shape[::-1]
        old.stride = tuple(stride // array.itemsize for stride in array.strides[::-1])
        old.keeps_alive = array
        return old

    @property
    def device(self):
        """The handle and the interface in the box, or None."""
        box = Box.from_address(self.dev) if self.dev else None
        return box and (box.device, box.interface)

    @property
    def shape(self):
        return list(zip(self.min, self.extent, self.stride, strict=True))


class Dimension(ctypes.Structure):
    _fields_ = tuple((name, c_int32) for name in ("min", "extent", "stride", "flags"))


class New(ctypes.Structure):
    _fields_ = (
        *(("device", c_uint64), ("interface", c_void_p), ("host", c_void_p), ("flags", c_uint64)),
        *(("code", c_uint8), ("bits", c_uint8), ("lanes", c_uint16), ("dimensions", c_int32)),
        *(("dim", POINTER(Dimension)), ("padding", c_void_p)),
    )

    @classmethod
    def shaped(cls, *shape, bits=32, **fields):
        dim = (Dimension * len(shape))(*shape)
        return cls(bits=bits, lanes=1, dimensions=len(shape), dim=dim, **fields)

    @classmethod
    def of(cls, array, mins=()):
        """For an array of `int32`."""
        old = Old.of(array, mins)
        new = cls.shaped(*old.shape[: array.ndim], host=old.host)
        new.keeps_alive = array
        return new

    @property
    def shape(self):
        return [(each.min, each.extent, each.stride) for each in self.dim[: self.dimensions]]


def passed(arguments):
    """Structs go by address."""
    return [
        ctypes.byref(each) if isinstance(each, ctypes.Structure) else each for each in arguments
    ]

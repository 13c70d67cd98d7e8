"""Call the C library's `long double` functions that NumPy lacks."""

import ctypes
import ctypes.util
from functools import cache

import numpy as np


class _LongDouble(ctypes.c_longdouble):
    """ctypes returns an instance of a subclass as it is, and does not round it to a `float`."""


@cache
def _library():
    return ctypes.CDLL(ctypes.util.find_library("m"))


def long_double_function(name):
    """Return `name` for arrays of `longdouble`, whose elements must each fit a double."""

    def apply(*arrays):
        function = _library()[f"{name}l"]
        function.restype, function.argtypes = _LongDouble, [ctypes.c_longdouble] * len(arrays)
        results = map(function, *(array.astype(float).tolist() for array in arrays))
        return np.frombuffer(b"".join(map(bytes, results)), np.longdouble)

    return apply

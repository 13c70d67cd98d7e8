"""Call the functions of OpenCL that pyopencl does not wrap in the way that the host needs.

Looking them up through pyopencl's extension module finds them in the loader that pyopencl uses.
"""

from __future__ import annotations

import ctypes
from ctypes import c_size_t, c_uint, c_void_p

import pyopencl as cl

from kernelpass.errors import KernelpassError

_library = ctypes.CDLL(cl._cl.__file__)

set_exec_info = _library.clSetKernelExecInfo
set_exec_info.argtypes = [c_void_p, c_uint, c_size_t, c_void_p]

wait_for_events = _library.clWaitForEvents
wait_for_events.argtypes = [c_uint, c_void_p]


def failure(subject: str, status: int) -> KernelpassError:
    names = {code: name for name, code in vars(cl.status_code).items() if isinstance(code, int)}
    return KernelpassError(f"{subject} failed with {names.get(status, status)}")

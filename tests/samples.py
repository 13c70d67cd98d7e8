"""Run the sample kernels under the JIT, and say what they should give."""

import ctypes

import numpy as np

import kernelpass
from tests.jit import Jit
from tests.support import SAMPLES

NAMES = sorted(path.stem for path in SAMPLES.glob("*.cl"))
WORK_ITEMS = 8
# One work item after another, each in a group of its own.
RUNTIME = """
@work_item = global i64 0
define i64 @_Z13get_global_idj(i32) { %id = load i64, ptr @work_item ret i64 %id }
define i64 @_Z12get_group_idj(i32) { %id = load i64, ptr @work_item ret i64 %id }
define i64 @_Z12get_local_idj(i32) { ret i64 0 }
define i64 @_Z14get_local_sizej(i32) { ret i64 1 }
define void @_Z7barrierj(i32) { ret void }
"""


def run_on_jit(text, name):
    """What the sample's last kernel leaves in its first buffer."""
    kernel = [
        each
        for each in kernelpass.parse(text).functions
        if each.calling_convention == "spir_kernel"
    ][-1]
    # The host passes a `byval` struct in its own way, so call through IR that takes a pointer.
    parameters = ", ".join(f"{each.type} %a{each.index}" for each in kernel.arguments)
    passed = ", ".join(
        f"{each.type} {each.attributes.only('byval', 'align')} %a{each.index}"
        for each in kernel.arguments
    )
    jit = Jit(
        f"{text}\ndefine void @launch({parameters}) {{ call void @{kernel.name}({passed}) ret void }}",
        RUNTIME,
    )
    first = np.arange(
        WORK_ITEMS, dtype={"saxpy": np.float32, "linked_list": np.int64}.get(name, np.int32)
    )
    second = first * 3 + 1
    if name == "linked_list":
        second[::2] = [second.ctypes.data + 16, second.ctypes.data + 48, 0, 0]
    third = np.array([3, -4], np.int32)
    last = {"saxpy": [ctypes.c_float(2.5)], "linked_list": []}.get(
        name, [ctypes.c_void_p(third.ctypes.data)]
    )
    arguments = [ctypes.c_void_p(first.ctypes.data), ctypes.c_void_p(second.ctypes.data), *last]
    launch = jit.function("launch", None, *map(type, arguments))
    for work_item in range(WORK_ITEMS):
        jit.variable("work_item", ctypes.c_int64).value = work_item
        launch(*arguments)
    return first.tolist()


def expected_on_jit(name):
    first = np.arange(WORK_ITEMS)
    second = first * 3 + 1
    bonus = np.array([100, 200, 0, 0, 0, 0, 0, 0])
    return {
        "saxpy": first + 2.5 * second,
        "group_sum": second,
        "affine": (first * 3 - 4 + second) * 3 - 4 + bonus,
        "linked_list": np.array([second[1] + second[3] + second[7], *first[1:]]),
    }[name].tolist()

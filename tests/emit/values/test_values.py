"""Every row gives its reference's results on every device that has the features for it.

Lavapipe runs a sample of the rows, unless KERNELPASS_ALL_ROWS is set. If KERNELPASS_ROWS is set, it
runs the rows in whose names that regular expression is found.
"""

import os
import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pytest

from kernelpass import KernelpassError
from tests import devices
from tests.emit.values import (
    collective,
    driver_faults,
    elementwise,
    group_operations,
    kernels,
    printed_lines,
    vulkan_limits,
    written_images,
)
from tests.emit.values.families import (
    address_spaces,
    async_copies,
    atomic_functions,
    atomic_instructions,
    casts,
    common_functions,
    composites,
    constants,
    control_flow,
    conversions,
    float_instructions,
    float_intrinsics,
    geometric_functions,
    hint_intrinsics,
    images,
    integer_functions,
    integer_instructions,
    integer_intrinsics,
    math_functions,
    memory_intrinsics,
    pointers,
    printf,
    relational_functions,
    spirv_functions,
    sub_group_functions,
    vector_data,
    work_group_functions,
    work_item_functions,
)


class Family(NamedTuple):
    rows: list
    harness: Callable = elementwise.mismatches
    # A driver's time grows faster than the size of a kernel, and each kernel has a fixed cost.
    rows_per_kernel: int = 48


def on_grid(grid):
    return partial(collective.mismatches, grid=grid)


FAMILIES = {
    "integer_instructions": Family(integer_instructions.ROWS),
    "float_instructions": Family(float_instructions.ROWS),
    "casts": Family(casts.ROWS),
    "composites": Family(composites.ROWS),
    "constants": Family(constants.ROWS),
    "control_flow": Family(control_flow.ROWS),
    "pointers": Family(pointers.ROWS),
    "atomic_instructions": Family(atomic_instructions.ROWS),
    "integer_intrinsics": Family(integer_intrinsics.ROWS),
    "float_intrinsics": Family(float_intrinsics.ROWS),
    "memory_intrinsics": Family(memory_intrinsics.ROWS),
    "hint_intrinsics": Family(hint_intrinsics.ROWS),
    "math_functions": Family(math_functions.ROWS),
    "common_functions": Family(common_functions.ROWS),
    "geometric_functions": Family(geometric_functions.ROWS),
    "integer_functions": Family(integer_functions.ROWS),
    "relational_functions": Family(relational_functions.ROWS),
    "conversions": Family(conversions.ROWS),
    "vector_data": Family(vector_data.ROWS),
    "atomic_functions": Family(atomic_functions.ROWS),
    "address_spaces": Family(address_spaces.ROWS),
    "spirv_functions": Family(spirv_functions.ROWS),
    "image_reads": Family(images.READS),
    "image_writes": Family(images.WRITES, written_images.mismatches),
    "printf": Family(printf.ROWS, printed_lines.mismatches),
    "work_item_functions": Family(work_item_functions.ROWS, on_grid(work_item_functions.GRID)),
    "non_uniform_work_groups": Family(
        work_item_functions.NON_UNIFORM_ROWS, on_grid(work_item_functions.NON_UNIFORM_GRID)
    ),
    "built_in_variables": Family(
        work_item_functions.VARIABLE_ROWS, on_grid(work_item_functions.VARIABLE_GRID)
    ),
    "work_group_functions": Family(work_group_functions.ROWS, on_grid(group_operations.GRID), 8),
    "sub_group_functions": Family(sub_group_functions.ROWS, on_grid(group_operations.GRID), 16),
    "async_copies": Family(async_copies.ROWS, on_grid(async_copies.GRID)),
}
ALL_ROWS = [row for family in FAMILIES.values() for row in family.rows]
# The sample for Vulkan has one in so many rows.
SAMPLE_STRIDE = 5


def runs_on(device, row):
    return row.needs <= device.features and not driver_faults.is_known(device.name, row)


def failures(device, harness, rows):
    """Map the name of each wrong row to its first mismatch.

    If the kernel cannot be written, built or run, bisection finds one row that is to blame.
    """
    try:
        found = {}
        for row, mismatch in harness(device, rows):
            found.setdefault(row.name, mismatch)
        return found
    except (KernelpassError, devices.DriverError, AssertionError) as error:
        if len(rows) == 1:
            return {rows[0].name: f"{type(error).__name__}: {error}"}
        middle = len(rows) // 2
        found = failures(device, harness, rows[:middle]) or failures(device, harness, rows[middle:])
        if not found:
            raise
        return found


def assert_rows_agree(device, family, rows):
    _, harness, rows_per_kernel = FAMILIES[family]
    found = {}
    for start in range(0, len(rows), rows_per_kernel):
        found.update(failures(device, harness, rows[start : start + rows_per_kernel]))
    assert not found, "\n".join(f"{name}: {mismatch}" for name, mismatch in found.items())


def sample_for_vulkan(rows):
    if pattern := os.environ.get("KERNELPASS_ROWS"):
        return [row for row in rows if re.search(pattern, row.name)]
    return rows if os.environ.get("KERNELPASS_ALL_ROWS") else rows[::SAMPLE_STRIDE]


def is_written_for_vulkan(device, row):
    try:
        devices.write_for_vulkan(kernels.module_of(device, [row], kernels.Layout([row])))
    except KernelpassError as error:
        assert "cannot write SPIR-V" in str(error)
        return False
    return True


@pytest.mark.parametrize("family", FAMILIES)
def test_rows_agree_with_their_references(device, family):
    rows = [row for row in FAMILIES[family].rows if runs_on(device, row)]
    assert_rows_agree(device, family, rows)


@pytest.mark.parametrize("family", FAMILIES)
def test_rows_agree_on_vulkan(lavapipe, family):
    """The features that a row needs are OpenCL's, and the lowering provides all of them."""
    rows = [
        row
        for row in FAMILIES[family].rows
        if not vulkan_limits.is_refused(row) and not driver_faults.is_known("lavapipe", row)
    ]
    assert_rows_agree(lavapipe, family, sample_for_vulkan(rows))


@pytest.mark.parametrize("family", FAMILIES)
def test_other_rows_are_refused_for_vulkan(lavapipe, family):
    rows = sample_for_vulkan(
        [row for row in FAMILIES[family].rows if vulkan_limits.is_refused(row)]
    )
    assert [row.name for row in rows if is_written_for_vulkan(lavapipe, row)] == []


def test_every_row_runs_on_some_device(tmp_path):
    never_run = ALL_ROWS
    for name in devices.NAMES:
        device = devices.Device(name, tmp_path)
        device.close()
        never_run = [row for row in never_run if not runs_on(device, row)]
    assert [row.name for row in never_run] == []


def test_names_are_distinct():
    counts = Counter(row.name for row in ALL_ROWS)
    assert [name for name, count in counts.items() if count > 1] == []


def test_known_faults_name_rows():
    named = {name for fault in driver_faults.FAULTS for name in fault.rows}
    assert named - {row.name for row in ALL_ROWS} == set()


def test_vulkan_refusals_name_rows():
    entries = {entry for row in ALL_ROWS for entry in vulkan_limits.entries_for(row)}
    assert vulkan_limits.REFUSED - entries == set()

"""This harness runs rows whose results depend on one work-item's operands alone."""

import random
from collections import defaultdict
from functools import cache
from itertools import cycle, islice, product
from typing import NamedTuple

import numpy as np

from tests.devices import VULKAN_NAMES
from tests.emit.values import kernels, vulkan_limits
from tests.emit.values.edge_values import edge_values, vectors_of
from tests.emit.values.expectations import UNDEFINED, agrees, expectation, may_be_flushed

MAX_CASES = 256


class Case(NamedTuple):
    operands: tuple
    expected: tuple


def operand_values(row):
    """Return the list of values for each operand."""
    lists = []
    for position, type_ in enumerate(row.operands):
        if position < len(row.values) and row.values[position] is not None:
            lists.append(row.values[position])
        elif row.by_lane:
            lists.append(edge_values(type_.scalar))
        else:
            lists.append(vectors_of(edge_values(type_.scalar), type_.lanes, seed=position))
    return lists


def expected_results(row, operands):
    """Return None if these operands are not to be run."""
    returned = row.reference(*operands)
    if returned is UNDEFINED:
        return None
    exact_results = [returned] if len(row.results) == 1 else returned
    expected = []
    for exact, type_ in zip(exact_results, row.results, strict=True):
        is_one_lane = row.by_lane or type_.lanes == 1
        lanes = [exact] if is_one_lane else list(exact)
        assert is_one_lane or len(lanes) == type_.lanes, row.name
        if any(may_be_flushed(lane, type_) for lane in lanes):
            return None
        lanes = [expectation(lane, type_, row.ulps) for lane in lanes]
        expected.append(lanes[0] if is_one_lane else tuple(lanes))
    return tuple(expected)


def gather_lanes(row, cases):
    """Make cases of vectors from cases of lanes. Those in one vector agree in scalar operands."""
    lanes = row.results[0].lanes
    scalar_positions = [at for at, type_ in enumerate(row.operands) if type_.lanes == 1]
    by_scalars = defaultdict(list)
    for case in cases:
        by_scalars[repr([case.operands[at] for at in scalar_positions])].append(case)
    gathered = []
    for alike in by_scalars.values():
        endless = cycle(alike)
        for _ in range(0, len(alike), lanes):
            chosen = list(islice(endless, lanes))
            operands = list(zip(*(case.operands for case in chosen), strict=True))
            for position in scalar_positions:
                operands[position] = operands[position][0]
            expected = zip(*(case.expected for case in chosen), strict=True)
            gathered.append(Case(tuple(operands), tuple(expected)))
    return gathered


@cache
def cases_of(row, is_for_vulkan=False):
    """Return every combination of the operands' values, or a fixed sample of too many."""
    combinations = list(product(*operand_values(row)))
    random.Random(0).shuffle(combinations)
    cases = []
    with np.errstate(all="ignore"):
        for operands in combinations:
            expected = expected_results(row, operands)
            if expected is None:
                continue
            if is_for_vulkan and vulkan_limits.has_denormal(row, operands, expected):
                continue
            cases.append(Case(operands, expected))
            if len(cases) == MAX_CASES:
                break
    assert cases, f"{row.name} is undefined for all of its operands"
    if row.by_lane and row.results[0].lanes > 1:
        return gather_lanes(row, cases)
    return cases


def mismatches(device, rows):
    """Yield each row that gives a wrong result, with a description of it."""
    cases = {row: cases_of(row, device.name in VULKAN_NAMES) for row in rows}
    inputs = {row: [case.operands for case in cases[row]] for row in rows}
    grid = kernels.Grid((max(map(len, inputs.values())),), (1,))
    outputs = kernels.run(device, inputs, grid)
    for row in rows:
        for case, actual in zip(cases[row], outputs[row], strict=True):
            if not agrees(actual, case.expected):
                yield row, f"{case.operands} gives {actual}, not {case.expected}"

"""Each math function is within its bound on a sample, on the weakest device that Vulkan allows."""

import numpy as np
import pytest

from tests.support import package

package("mpmath")

from tests.accuracy import arguments, measuring, running  # noqa: E402
from tests.accuracy.functions import TESTED_FUNCTIONS  # noqa: E402

COUNT = 20_000
JUDGED = 10


@pytest.mark.parametrize("type_", [np.float32, np.float64])
@np.errstate(all="ignore")
def test_a_sample_is_within_the_bounds(lavapipe, type_):
    program = running.build(lavapipe, TESTED_FUNCTIONS, type_, is_weakened=True)
    failures = {}
    for function in TESTED_FUNCTIONS:
        operands = arguments.draw(function, type_, COUNT)
        results = running.run(program, function, type_, operands)
        worst = measuring.Judge(function, type_, operands).worst(results, JUDGED)
        if worst.error > measuring.bound_of(function, type_):
            failures[function.name] = str(worst)
    assert failures == {}


@pytest.mark.parametrize(
    ("result", "expected", "error"),
    [
        (1 + 2**-22, 1 + 2**-24, 1.5),
        (1 + 2**-23, 1, 2),
        (np.inf, 2.0**128 - 2.0**104, 1),
        (np.inf, 2.0**200, 0),
        (0, 2.0**-127, 0),
        (0, 2.0**-125, 2**24),
        (-0.0, 0, np.inf),
        (np.nan, 1, np.inf),
        (1, np.nan, np.inf),
    ],
)
@np.errstate(all="ignore")
def test_errors_are_measured_as_opencl_defines_them(result, expected, error):
    errors = measuring.errors_of(np.float32([result]), np.longdouble([expected]), 3, True)
    assert errors[0] == error

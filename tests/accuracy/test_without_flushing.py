"""The functions keep their bounds where subnormal numbers are kept, which lavapipe cannot show.

They run on the CPU. There `Fma` is unfused, and respects neither infinities nor the sign of zero.
"""

import numpy as np
import pytest

from tests.support import clang, package
from tests.transforms.shaders.worst_driver import WorstDriver

package("mpmath")

from tests.accuracy import (  # noqa: E402
    arguments,
    arithmetic,
    elementary,
    inverses,
    measuring,
    running,
    special,
)

COUNT = 20_000
JUDGED = 5
FUNCTIONS = [*elementary.FUNCTIONS, *inverses.FUNCTIONS, *special.FUNCTIONS, *arithmetic.REMAINDERS]


def with_loops(source):
    """The CPU has no work-items, so each kernel takes their number and loops over them."""
    source = source.replace("(global real *results", "(global long *count, global real *results")
    source = source.replace("size_t i = get_global_id(0);", "for (long i = 0; i < *count; i++) {")
    return source.replace("; }", "; } }")


@pytest.mark.parametrize("type_", [np.float32, np.float64])
@np.errstate(all="ignore")
def test_a_sample_is_within_the_bounds(type_):
    source = with_loops(running.source_of(FUNCTIONS, type_))
    driver = WorstDriver(clang(22, source, "-O1"))
    driver.set_error(2)
    failures = {}
    for function in FUNCTIONS:
        operands = arguments.draw(function, type_, COUNT)
        results = np.zeros(len(operands[0]), type_)
        driver.launch(f"run_{function.name}", 1, None, np.int64([len(results)]), results, *operands)
        worst = measuring.Judge(function, type_, operands, may_flush=False).worst(results, JUDGED)
        if worst.error > function.bound:
            failures[function.name] = str(worst)
    assert failures == {}

"""Measure the worst error of each math function on lavapipe, and print the manual's table.

Usage: python benchmarks/accuracy.py [--count N] [--types half,float,double] [--verbose] [NAME ...]

Each function runs as it is, and weakened: with `Fma` unfused and with quotients that are off by up
to 2.5 ulps. tests/accuracy has the functions and the method. KERNELPASS_VULKAN must be set, as for
the tests. The exit status is 1 if a function misses its bound.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import numpy as np

from tests.accuracy import arguments, measuring, running
from tests.accuracy.functions import FUNCTIONS
from tests.devices import Device

JUDGED = 500


def measure(lavapipe, function, type_, count):
    """Return the worst result as the function is, and weakened."""
    operands = arguments.draw(function, type_, count)
    judge = measuring.Judge(function, type_, operands)
    for is_weakened in (False, True):
        program = running.build(lavapipe, [function], type_, is_weakened)
        yield judge.worst(running.run(program, function, type_, operands), JUDGED)


@np.errstate(all="ignore")
def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--count", type=int, default=1_000_000)
    parser.add_argument("--types", default="half,float,double")
    parser.add_argument("--verbose", action="store_true", help="print each worst argument")
    flags = parser.parse_args()
    if unknown := set(flags.names) - {function.name for function in FUNCTIONS}:
        parser.error(f"the table lacks {', '.join(sorted(unknown))}")
    functions = [row for row in FUNCTIONS if row.name in flags.names or not flags.names]
    types = {type_: name for type_, name in measuring.TYPE_NAMES.items() if name in flags.types}

    print("| Function | Bound |", " | ".join(f"`{name}`" for name in types.values()), "|")
    print("|---" * (len(types) + 2) + "|")
    status = 0
    with tempfile.TemporaryDirectory() as directory:
        lavapipe = Device("lavapipe", Path(directory))
        for function in functions:
            cells = []
            for type_, name in types.items():
                results = list(measure(lavapipe, function, type_, flags.count))
                worst = max(results, key=lambda result: result.error)
                misses = worst.error > measuring.bound_of(function, type_)
                if misses or flags.verbose:
                    print(f"{function.name} of {name}: {worst}", file=sys.stderr)
                status |= misses
                cells.append(" / ".join(f"{result.error:.2f}" for result in results))
            print(f"| `{function.name}` | {function.bound} |", " | ".join(cells), "|", flush=True)
        lavapipe.close()
    return status


if __name__ == "__main__":
    sys.exit(main())

"""Time kernelpass against `opt-22 -S -passes=verify`, a lower bound for any pass in `opt`.

Usage: python benchmarks/speed.py [ROUNDS]

The script prints the medians and their ratio. It also prints the ratio of the best runs, which
other load on the machine disturbs less.
"""

import compileall
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from corpus import WORK, compiled, linked, require

import kernelpass

Command = list[str | Path]
KERNELPASS: Command = [Path(sys.executable).with_name("kernelpass")]


class Cost(NamedTuple):
    """The wall-clock time, peak memory and CPU time of a sequence of commands."""

    seconds: float
    megabytes: float  # This is the peak of the largest process, not the sum over the processes.
    cpu_seconds: float


def measure(commands: list[Command]) -> Cost:
    """Run the commands one after another, and exit if any of them fails."""
    peak_kilobytes = 0
    cpu_seconds = 0.0
    start = time.perf_counter()
    for command in commands:
        process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        if status:
            sys.exit(f"failed: {' '.join(map(str, command))}")
        peak_kilobytes = max(peak_kilobytes, usage.ru_maxrss)
        cpu_seconds += usage.ru_utime + usage.ru_stime
    return Cost(time.perf_counter() - start, peak_kilobytes / 1024, cpu_seconds)


def measure_in_turn(rounds: int, **contenders: list[Command]) -> dict[str, list[Cost]]:
    """Map each contender's name to its cost in each round.

    The contenders take turns, so that other load on the machine affects all of them alike.
    """
    costs: dict[str, list[Cost]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, commands in contenders.items():
            costs[name].append(measure(commands))
    return costs


def print_row(title: str, ours: list[Cost], theirs: list[Cost], field: str) -> None:
    """Print a comparison of one field of two contenders' costs."""
    our_values = [getattr(cost, field) for cost in ours]
    their_values = [getattr(cost, field) for cost in theirs]
    our_median = statistics.median(our_values)
    their_median = statistics.median(their_values)
    ratios = f"{our_median / their_median:7.2f}{min(our_values) / min(their_values):10.2f}"
    print(f"{title:44}{our_median:10.3f}{their_median:10.3f}{ratios}")


def megabytes_of(path: Path) -> float:
    return path.stat().st_size / 1e6


def main(rounds: int) -> None:
    require("opt-22")
    # Compile the package to bytecode first, as pip does when it installs the package.
    compileall.compile_dir(Path(kernelpass.__file__).parent, quiet=1)
    files = compiled()
    big1 = linked(1)
    big10 = linked(10)
    big1g = linked(1, "-O2 -g")
    small = Path(__file__).parent.parent / "samples/saxpy.ll"
    output: Command = ["-o", WORK / "out.ll"]
    opt: Command = ["opt-22", "-S", "-passes=verify", *output]
    costs = measure_in_turn(
        rounds,
        baseline=[[*opt, big10]],
        verified=[[*KERNELPASS, big10, *output]],
        unverified=[[*KERNELPASS, big10, *output, "-disable-verify"]],
        cse=[[*KERNELPASS, big10, *output, "-passes=cse"]],
        debug_baseline=[[*opt, big1g]],
        debug=[[*KERNELPASS, big1g, *output]],
        tenth=[[*KERNELPASS, big1, *output]],
        batch_baseline=[[*opt, file] for file in files],
        batch=[[*KERNELPASS, *files, "--output-dir", WORK / "out"]],
    )
    costs |= measure_in_turn(
        5 * rounds,
        llvmlite=[[sys.executable, "-c", "import llvmlite.binding"]],
        small=[[*KERNELPASS, small, *output]],
    )
    rows = [
        (f"big10.ll ({megabytes_of(big10):.0f} MB), s", "verified", "baseline", "seconds"),
        ("the same with -disable-verify, s", "unverified", "baseline", "seconds"),
        ("its peak memory, largest process, MB", "verified", "baseline", "megabytes"),
        ("cse on big10.ll, s", "cse", "baseline", "seconds"),
        ("its peak memory, largest process, MB", "cse", "baseline", "megabytes"),
        (f"big1g.ll ({megabytes_of(big1g):.0f} MB), s", "debug", "debug_baseline", "seconds"),
        ("big10.ll against big1.ll, s", "verified", "tenth", "seconds"),
        (f"{len(files)} files in one run, s", "batch", "batch_baseline", "seconds"),
        ("one small file against importing llvmlite, s", "small", "llvmlite", "seconds"),
    ]
    print(f"{'':44}{'ours':>10}{'against':>10}{'ratio':>7}{'of bests':>10}")
    for title, ours, theirs, field in rows:
        print_row(title, costs[ours], costs[theirs], field)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 11)

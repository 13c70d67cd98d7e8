"""Time the command against `opt-22 -S -passes=verify`, the least that any C++ pass can cost.

Usage: python benchmarks/speed.py [ROUNDS]

Prints the medians, their ratio, and the ratio of the best runs, which other load disturbs less.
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
    seconds: float
    megabytes: float  # the peak of the largest process
    cpu_seconds: float


def measure(commands: list[Command]) -> Cost:
    start, peak, cpu_seconds = time.perf_counter(), 0, 0.0
    for command in commands:
        process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        if status:
            sys.exit(f"failed: {' '.join(map(str, command))}")
        peak = max(peak, usage.ru_maxrss)
        cpu_seconds += usage.ru_utime + usage.ru_stime
    return Cost(time.perf_counter() - start, peak / 1024, cpu_seconds)


def in_turn(rounds: int, **contenders: list[Command]) -> dict[str, list[Cost]]:
    """They take turns, so that a slow spell of the machine hits them all."""
    runs = [{name: measure(each) for name, each in contenders.items()} for _ in range(rounds)]
    return {name: [run[name] for run in runs] for name in contenders}


def main(rounds: int) -> None:
    require("opt-22")
    compileall.compile_dir(Path(kernelpass.__file__).parent, quiet=1)  # as pip does
    files, big1, big10, big1g = compiled(), linked(1), linked(10), linked(1, "-O2 -g")
    small = Path(__file__).parent.parent / "samples/saxpy.ll"
    output: Command = ["-o", WORK / "out.ll"]
    opt: Command = ["opt-22", "-S", "-passes=verify", *output]
    costs = in_turn(
        rounds,
        baseline=[[*opt, big10]],
        verified=[[*KERNELPASS, big10, *output]],
        unverified=[[*KERNELPASS, big10, *output, "-disable-verify"]],
        cse=[[*KERNELPASS, big10, *output, "-passes=cse"]],
        debug_baseline=[[*opt, big1g]],
        debug=[[*KERNELPASS, big1g, *output]],
        tenth=[[*KERNELPASS, big1, *output]],
        each=[[*opt, file] for file in files],
        many=[[*KERNELPASS, *files, "--output-dir", WORK / "out"]],
    ) | in_turn(
        5 * rounds,
        llvmlite=[[sys.executable, "-c", "import llvmlite.binding"]],
        small=[[*KERNELPASS, small, *output]],
    )
    print(f"{'':44}{'ours':>10}{'against':>10}{'ratio':>7}{'of bests':>10}")
    for title, ours, other, figure in (
        (f"big10.ll ({big10.stat().st_size / 1e6:.0f} MB), s", "verified", "baseline", 0),
        ("the same with -disable-verify, s", "unverified", "baseline", 0),
        ("its peak memory, largest process, MB", "verified", "baseline", 1),
        ("cse on big10.ll, s", "cse", "baseline", 0),
        ("its peak memory, largest process, MB", "cse", "baseline", 1),
        (f"big1g.ll ({big1g.stat().st_size / 1e6:.0f} MB), s", "debug", "debug_baseline", 0),
        ("big10.ll against big1.ll, s", "verified", "tenth", 0),
        (f"{len(files)} files in one run, s", "many", "each", 0),
        ("one small file against importing llvmlite, s", "small", "llvmlite", 0),
    ):
        mine, theirs = ([run[figure] for run in costs[each]] for each in (ours, other))
        medians = statistics.median(mine), statistics.median(theirs)
        ratios = f"{medians[0] / medians[1]:7.2f}{min(mine) / min(theirs):10.2f}"
        print(f"{title:44}{medians[0]:10.3f}{medians[1]:10.3f}{ratios}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 11)

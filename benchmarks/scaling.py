"""Time the passes on modules of several shapes, each at two sizes that differ tenfold.

Usage: python benchmarks/scaling.py [WORD ...]

If words are given, only the rows that contain all of them are run. Each time is the lowest CPU time
of three runs, and includes the time of the LLVM worker processes.
"""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import graph_shapes
from corpus import WORK, linked
from speed import KERNELPASS, Command, measure_in_turn

ROUNDS = 3
PIPELINES = (
    "physical-pointer-args",
    "normalize-global-variables",
    "inline-calls",
    "always-inline",
    "inline-entry-points",
    "cse",
    "wrap-calls<helper=wrapper>",
    "lossless-cast",
    "lower-log",
    "bind-constants<bound=3>",
)
PRELUDE = """target triple = "spir64"
@bound = external addrspace(2) constant i32
declare float @llvm.log.f32(float)
declare float @llvm.fabs.f32(float)
define spir_func float @helper(float %x) alwaysinline {
  %wide = fpext float %x to double
  %half = fmul double %wide, 0.5
  %y = fptrunc double %half to float
  ret float %y
}
"""
# The darktable modules need these declarations, because `PIPELINES` names both symbols.
SUFFIX = """
@bound = external addrspace(2) constant i32
declare spir_func float @helper(float)
"""


def steps(count: int) -> str:
    """Return `count` blocks of code that give the passes something to rewrite."""
    return "".join(
        f"""  %v{n} = load float, ptr addrspace(1) %p
  %a{n} = call spir_func float @helper(float %v{n})
  %b{n} = call spir_func float @helper(float %v{n})
  %w{n} = fpext float %a{n} to double
  %c{n} = fcmp olt double %w{n}, 2.0
  %s{n} = select i1 %c{n}, float %a{n}, float %b{n}
  %l{n} = call float @llvm.{"log" if n % 10 == 1 else "fabs"}.f32(float %s{n})
  store float %l{n}, ptr addrspace(1) %p
  br label %next{n}
next{n}:
"""
        for n in range(count)
    )


def kernel(name: str, body: str) -> str:
    return f"define spir_kernel void @{name}(ptr addrspace(1) %p) {{\n{body}  ret void\n}}\n"


def tiny_kernels(scale: int) -> str:
    return PRELUDE + "".join(kernel(f"k{n}", steps(1)) for n in range(2000 * scale))


def huge_function(scale: int) -> str:
    return PRELUDE + kernel("k", steps(2000 * scale))


def constant_table(scale: int) -> str:
    """Return a large table that must be retyped, which is the costliest edit of a table."""
    count = 80_000 * scale
    values = ", ".join(f"i32 {1_000_000 + n}" for n in range(count))
    parts = f"[{count} x i32]", "[16 x i32]"
    table = f"<{{ {', '.join(parts)} }}> <{{ {parts[0]} [{values}], {parts[1]} zeroinitializer }}>"
    use = f"  %at = getelementptr [{count + 16} x i32], ptr addrspace(2) @table, i64 0, i64 5\n"
    return f"{PRELUDE}@table = addrspace(2) constant {table}\n{kernel('k', use)}"


class Shape(NamedTuple):
    """A generator of modules, with the pipelines and flags to time on those modules."""

    name: str
    generate: Callable[[int], str]
    size: int  # This is the argument of `generate` for the smaller module.
    pipelines: Sequence[str]  # In a pipeline, `{}` stands for the path of the input.
    flags: Sequence[str] = ()


SHAPES = (
    Shape("darktable", lambda copies: linked(copies).read_text() + SUFFIX, 1, PIPELINES),
    Shape(
        "darktable -g", lambda copies: linked(copies, "-O2 -g").read_text() + SUFFIX, 1, PIPELINES
    ),
    Shape("tiny kernels", tiny_kernels, 1, PIPELINES),
    Shape("huge function", huge_function, 1, PIPELINES),
    Shape("constant table", constant_table, 1, PIPELINES),
    Shape("float phi", graph_shapes.float_phi, 2000, ["physical-pointer-args"]),
    Shape("splat phi", graph_shapes.splat_phi, 2000, ["verify"], ["--llvm-version=17"]),
    Shape("loop nest", graph_shapes.loop_nest, 1000, ["mem2reg"]),
    Shape("idle loop nest", graph_shapes.idle_loop_nest, 1000, ["mem2reg"]),
    Shape("constructor chain", graph_shapes.constructor_chain, 1000, ["extract<root>"]),
    Shape("constructors share code", graph_shapes.constructors_share_code, 1000, ["extract<root>"]),
    Shape("weak aliases", graph_shapes.weak_aliases, 1000, ["link<{};only-needed>"]),
    Shape(
        "kernels share code", graph_shapes.kernels_share_code, 1000, ["verify"], ["--emit=spirv"]
    ),
    Shape("pointer chain", graph_shapes.pointer_chain, 2000, ["verify"], ["--emit=spirv"]),
)


def write_module(shape: Shape, scale: int) -> Path:
    path = WORK / f"{shape.name.replace(' ', '')}-{scale}.ll"
    WORK.mkdir(exist_ok=True)
    path.write_text(shape.generate(shape.size * scale))
    return path


def command(shape: Shape, pipeline: str, path: Path) -> Command:
    output = WORK / "output"
    return [*KERNELPASS, path, "-passes", pipeline.format(path), *shape.flags, "-o", output]


def main(words: list[str]) -> None:
    print(f"{'shape':25}{'pass':30}{'1x, s':>8}{'10x, s':>8}{'ratio':>7}{'10x, MB':>9}")
    for shape in SHAPES:
        titles = {}
        for pipeline in shape.pipelines:
            title = " ".join([pipeline.format("itself"), *shape.flags])
            if all(word in f"{shape.name} {title}" for word in words):
                titles[pipeline] = title
        if not titles:
            continue
        small_path, large_path = write_module(shape, 1), write_module(shape, 10)
        for pipeline, title in titles.items():
            costs = measure_in_turn(
                ROUNDS,
                small=[command(shape, pipeline, small_path)],
                large=[command(shape, pipeline, large_path)],
            )
            small = min(cost.cpu_seconds for cost in costs["small"])
            large = min(cost.cpu_seconds for cost in costs["large"])
            megabytes = max(cost.megabytes for cost in costs["large"])
            figures = f"{small:8.2f}{large:8.2f}{large / small:7.1f}{megabytes:9.0f}"
            print(f"{shape.name:25}{title:30}{figures}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])

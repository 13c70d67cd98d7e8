"""Time every pass on modules of several shapes, at one and ten times the size.

Usage: python benchmarks/scaling.py [WORD ...]     Only the rows that hold every word are run.
"""

import sys
from collections.abc import Callable
from pathlib import Path

from corpus import WORK, linked
from speed import KERNELPASS, measure

PIPELINES = (
    *("physical-pointer-args", "normalize-global-variables", "inline-calls", "always-inline"),
    *("inline-entry-points", "cse", "wrap-calls<helper=wrapper>", "lossless-cast", "lower-log"),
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
SUFFIX = """
@bound = external addrspace(2) constant i32
declare spir_func float @helper(float)
"""


def steps(count: int) -> str:
    """Code with work for every pass."""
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
    """A table that has to be regrouped, which is the most that any pass does to one."""
    count = 80_000 * scale
    values = ", ".join(f"i32 {1_000_000 + n}" for n in range(count))
    parts = f"[{count} x i32]", "[16 x i32]"
    table = f"<{{ {', '.join(parts)} }}> <{{ {parts[0]} [{values}], {parts[1]} zeroinitializer }}>"
    use = f"  %at = getelementptr [{count + 16} x i32], ptr addrspace(2) @table, i64 0, i64 5\n"
    return f"{PRELUDE}@table = addrspace(2) constant {table}\n{kernel('k', use)}"


SHAPES: dict[str, Callable[[int], str]] = {
    "darktable": lambda scale: linked(scale).read_text() + SUFFIX,
    "darktable -g": lambda scale: linked(scale, "-O2 -g").read_text() + SUFFIX,
    "tiny kernels": tiny_kernels,
    "huge function": huge_function,
    "constant table": constant_table,
}


def written(shape: str, scale: int) -> Path:
    path = WORK / f"{shape.replace(' ', '')}-{scale}.ll"
    WORK.mkdir(exist_ok=True)
    path.write_text(SHAPES[shape](scale))
    return path


def main(words: list[str]) -> None:
    print(f"{'shape':16}{'pass':30}{'1x, s':>8}{'10x, s':>8}{'ratio':>7}{'10x, MB':>9}")
    for shape in SHAPES:
        pipelines = [each for each in PIPELINES if all(w in f"{shape} {each}" for w in words)]
        paths = [written(shape, scale) for scale in (1, 10)] if pipelines else []
        for pipeline in pipelines:
            flags = ["-passes", pipeline, "-o", WORK / "out.ll"]
            small, large = (measure([[*KERNELPASS, path, *flags]]) for path in paths)
            figures = (
                f"{small.seconds:8.2f}{large.seconds:8.2f}{large.seconds / small.seconds:7.1f}"
            )
            print(f"{shape:16}{pipeline:30}{figures}{large.megabytes:9.0f}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])

"""Time `inline-calls` on several shapes of program, each at two sizes.

Usage: python benchmarks/inlining.py [SITES]

The figures are CPU seconds for parsing, the pass and printing, without the verifier. If the last
column stays near 1, the time is linear in the size of the output.
"""

import gc
import sys
import time
from collections.abc import Callable

import kernelpass

STRAIGHT = """define internal i32 @f(i32 %x) {
  %a = mul i32 %x, 3
  %b = add i32 %a, 1
  ret i32 %b
}
"""
BRANCHING = """declare void @risk()
declare i32 @personality(...)
define internal i32 @f(i32 %x) {
  %zero = icmp eq i32 %x, 0
  br i1 %zero, label %early, label %late
early:
  ret i32 1
late:
  call void @risk()
  ret i32 %x
}
"""
DEBUG_INFO = """!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "chain.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
"""


def main_function(lines: list[str]) -> str:
    header = "define i32 @main(i32 %v0) personality ptr null {"
    return "\n".join([header, *lines, "}\n"])


def one_block(callee: str, sites: int) -> str:
    """Return a module whose calls are all in one block."""
    calls = [f"  %v{n + 1} = call i32 @f(i32 %v{n})" for n in range(sites)]
    return callee + main_function([*calls, f"  ret i32 %v{sites}"])


def one_phi(sites: int) -> str:
    """Return a module with a call in each case of a switch, and one phi of all the results."""
    cases = " ".join(f"i32 {n}, label %b{n}" for n in range(1, sites))
    blocks = [f"b{n}:\n  %r{n} = call i32 @f(i32 %v0)\n  br label %end" for n in range(sites)]
    incoming = ", ".join(f"[ %r{n}, %b{n} ]" for n in range(sites))
    end = f"end:\n  %r = phi i32 {incoming}\n  ret i32 %r"
    return BRANCHING + main_function([f"  switch i32 %v0, label %b0 [ {cases} ]", *blocks, end])


def one_handler(sites: int) -> str:
    """Return a module whose invokes all unwind to one landing pad."""
    blocks = [
        f"b{n}:\n  %v{n + 1} = invoke i32 @f(i32 %v{n}) to label %b{n + 1} unwind label %pad"
        for n in range(sites)
    ]
    incoming = ", ".join(f"[ {n}, %b{n} ]" for n in range(sites))
    pad = f"pad:\n  %at = phi i32 {incoming}\n  %e = landingpad i32 cleanup\n  ret i32 %at"
    return BRANCHING + main_function([*blocks, f"b{sites}:\n  ret i32 %v{sites}", pad])


def chain(depth: int, debug: bool = False, restrict: bool = False) -> str:
    """Return a module in which each function calls the next, `depth` calls deep."""
    pointer = "ptr noalias" if restrict else "ptr"
    functions = []
    debug_nodes = [DEBUG_INFO]
    for level in range(depth + 1):
        scope = f"!{2 * level + 4}"
        location = f"!{2 * level + 5}"
        linkage = "internal " if level > 0 else ""
        function_dbg = f"!dbg {scope}" if debug else ""
        dbg = f", !dbg {location}" if debug else ""
        call = f"  call void @f{level + 1}(ptr %q, ptr %p){dbg}\n" if level < depth else ""
        functions.append(
            f"define {linkage}void @f{level}({pointer} nocapture %p, {pointer} nocapture %q)"
            f" memory(argmem: readwrite) {function_dbg} {{\n"
            f"  %v = load i32, ptr %p{dbg}\n"
            f"{call}"
            f"  store i32 %v, ptr %q{dbg}\n"
            f"  ret void{dbg}\n"
            "}\n"
        )
        debug_nodes.append(
            f'{scope} = distinct !DISubprogram(name: "f{level}", file: !1, type: !3, unit: !0,'
            f" spFlags: DISPFlagDefinition)\n{location} = !DILocation(line: 1, scope: {scope})\n"
        )
    if debug:
        return "".join(functions + debug_nodes)
    return "".join(functions)


SHAPES: dict[str, Callable[[int], str]] = {
    "one block, straight callee": lambda sites: one_block(STRAIGHT, sites),
    "one block, branching callee": lambda sites: one_block(BRANCHING, sites),
    "a switch into one phi": one_phi,
    "invokes with one handler": one_handler,
    "a chain": chain,
    "a chain with debug info": lambda depth: chain(depth, debug=True),
    "a chain with noalias": lambda depth: chain(depth, restrict=True),
}


def measure(text: str) -> tuple[float, int]:
    """Return the CPU seconds to parse, inline and print `text`, and the size of the output."""
    gc.collect()
    start = time.process_time()
    module = kernelpass.parse(text)
    kernelpass.run(module, "inline-calls", verify=False)
    size = len(str(module))
    seconds = time.process_time() - start
    kernelpass.run(module, "verify")
    return seconds, size


def main() -> None:
    sites = int(sys.argv[1]) if len(sys.argv) > 1 else 500
    gc.set_threshold(200_000, 20, 100)  # The `kernelpass` command uses these thresholds too.
    measure(chain(2))  # Import the pass before the timing starts.
    print(f"| Calls | {sites:,} sites | {10 * sites:,} sites | Output | Time for each byte |")
    print("|---|---|---|---|---|")
    for name, shape in SHAPES.items():
        small_seconds, small_size = min(measure(shape(sites)) for _ in range(3))
        large_seconds, large_size = min(measure(shape(10 * sites)) for _ in range(2))
        growth = large_size / small_size
        print(
            f"| {name} | {small_seconds:.2f} s | {large_seconds:.2f} s | x{growth:.1f} |"
            f" x{large_seconds / small_seconds / growth:.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()

"""Measure the worst error of `lower-log` over every positive float, and time it against `logf`.

The reference for the error is libm's double `log`. The script needs clang, which the variable CLANG
can name, and takes a minute or two.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import kernelpass

CLANGS = [os.environ.get("CLANG", "clang"), *(f"clang-{version}" for version in range(22, 13, -1))]
LOOP = """
void NAME(const float *restrict x, float *restrict y, int count) {
  for (int i = 0; i < count; i++) y[i] = __builtin_logf(x[i]);
}
"""
SCALAR = ("-fno-vectorize", "-fno-slp-vectorize")
BUILDS = {
    "scalar": (*SCALAR, "-ffp-contract=off"),
    "vector": ("-march=native", "-ffp-contract=off"),
    "vector_fused": ("-march=native", "-ffp-contract=fast"),
}
PIPELINES = {"precise": "lower-log", "fast": "lower-log<fast>"}
SMALLEST_NORMAL_BITS = 0x00800000
DRIVER = r"""
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

typedef void Loop(const float *, float *, int);
#define DECLARE(name, lowest) Loop name;
#define LIST(name, lowest) {#name, name, lowest},
LOOPS(DECLARE)
static struct { const char *name; Loop *run; uint32_t lowest; double worst; float worst_x; }
    loops[] = {LOOPS(LIST)};
enum { COUNT = sizeof loops / sizeof *loops, BATCH = 2048, REPEATS = 20000 };
static float x[BATCH], y[BATCH];
static double exact[BATCH], per_ulp[BATCH];

/* Update each loop's worst error over BATCH consecutive floats, from the bit pattern `first`. */
static void measure_batch(uint32_t first) {
  for (int i = 0; i < BATCH; i++) {
    uint32_t bits = first + i ? first + i : 1;
    memcpy(&x[i], &bits, 4);
    exact[i] = log(x[i]);
    uint64_t power;
    memcpy(&power, &exact[i], 8);
    power &= 0x7ffull << 52;
    memcpy(&per_ulp[i], &power, 8);
    per_ulp[i] = power ? 0x1p23 / per_ulp[i] : 0x1p149;
  }
  for (int k = 0; k < COUNT; k++) {
    if (first < loops[k].lowest) continue;
    loops[k].run(x, y, BATCH);
    int is_worse = 0;
    for (int i = 0; i < BATCH; i++)
      is_worse |= !(fabs(y[i] - exact[i]) * per_ulp[i] <= loops[k].worst);
    for (int i = 0; is_worse && i < BATCH; i++) {
      double error = isnan(y[i]) ? INFINITY : fabs(y[i] - exact[i]) * per_ulp[i];
      if (error > loops[k].worst) loops[k].worst = error, loops[k].worst_x = x[i];
    }
  }
}

/* Return the CPU time for each value, as the best of five trials. */
static double nanoseconds(Loop *run) {
  double best = INFINITY;
  for (int i = 0; i < BATCH; i++) x[i] = expf((i * 977 % BATCH - BATCH / 2) * 0.02f);
  for (int trial = 0; trial < 5; trial++) {
    clock_t start = clock();
    for (int repeat = 0; repeat < REPEATS; repeat++) run(x, y, BATCH);
    best = fmin(best, 1e9 * (clock() - start) / CLOCKS_PER_SEC / REPEATS / BATCH);
  }
  return best;
}

int main(void) {
  for (uint32_t first = 0; first < 0x7f800000; first += BATCH) measure_batch(first);
  printf("%-22s %10s  %-16s %s\n", "", "worst ulp", "at", "ns per value");
  for (int k = 0; k < COUNT; k++)
    printf("%-22s %10.3f  %-16a %.2f\n", loops[k].name, loops[k].worst, loops[k].worst_x,
           nanoseconds(loops[k].run));
}
"""


def compile_loop(clang, folder, name, pipeline, flags):
    """Compile `LOOP` as the function `name`, with `pipeline` applied. Return the object file."""
    front_end = [clang, "-x", "c", "-", f"-DNAME={name}", "-O2", "-fno-math-errno", *flags]
    as_ir = ["-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm", "-o", "-"]
    text = subprocess.check_output([*front_end, *as_ir], input=LOOP, text=True)
    module = kernelpass.parse(text)
    kernelpass.run(module, pipeline)
    if "-ffp-contract=fast" in flags:
        for instruction in module.get_function(name).instructions:
            if instruction.opcode in ("fadd", "fsub", "fmul"):
                instruction.flags = ["contract"]
    output = folder / f"{name}.o"
    back_end = [clang, "-x", "ir", "-", "-O2", *flags, "-c", "-o", output]
    subprocess.run(back_end, input=str(module), text=True, check=True)
    return output


def main():
    installed = [clang for clang in CLANGS if shutil.which(clang)]
    if not installed:
        sys.exit("clang is not installed")
    clang = installed[0]
    # Each loop has a pipeline, clang's flags, and the bit pattern of the lowest input to check.
    loops = {"libm_logf": ("verify", BUILDS["scalar"], 0)}
    for kind, pipeline in PIPELINES.items():
        lowest = SMALLEST_NORMAL_BITS if kind == "fast" else 0  # `fast` is not valid for denormals.
        for build, flags in BUILDS.items():
            loops[f"{kind}_{build}"] = (pipeline, flags, lowest)
    with tempfile.TemporaryDirectory() as folder_name:
        folder = Path(folder_name)
        objects = []
        macro_calls = []
        for name, (pipeline, flags, lowest) in loops.items():
            objects.append(compile_loop(clang, folder, name, pipeline, flags))
            macro_calls.append(f"X({name}, {lowest})")
        (folder / "driver.c").write_text(f"#define LOOPS(X) {' '.join(macro_calls)}\n{DRIVER}")
        sources = [folder / "driver.c", *objects]
        program = folder / "measure"
        subprocess.run([clang, "-O2", "-march=native", *sources, "-lm", "-o", program], check=True)
        subprocess.run([program], check=True)


if __name__ == "__main__":
    main()

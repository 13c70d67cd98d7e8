"""Write brighten.ll, the pipeline that main.c calls. This script needs PyPI's `halide`.

brighten(src, offset) flips `src` with the extern stage `mirror`, and adds `offset` to each pixel.
"""

from pathlib import Path

import halide as hl

# Without asserts, the pipeline needs only three functions of Halide's runtime, all in main.c.
TARGET = hl.Target("x86-64-linux-no_runtime-no_asserts")

x, y = hl.Var("x"), hl.Var("y")
src = hl.ImageParam(hl.UInt(8), 2, "src")
offset = hl.Param(hl.Int(8), "offset")

mirrored = hl.Func("mirrored")
out = hl.Func("out")
mirrored.define_extern("mirror", [src], hl.UInt(8), 2)
mirrored.compute_root()
out[x, y] = hl.u8_sat(hl.i16(mirrored[x, y]) + offset)

path = Path(__file__).with_name("brighten.ll")
out.compile_to_llvm_assembly(str(path), [src, offset], "brighten", TARGET)
# Remove the `source_filename` line, which holds a path on the machine that built Halide.
lines = path.read_text().splitlines(keepends=True)
path.write_text("".join(line for line in lines if not line.startswith("source_filename")))

"""Compile the device library, kernelpass/library/*.cl, to the IR that the package ships.

Usage: python tools/compile_library.py [FILE.cl ...]

Without arguments, the script compiles every file. It needs clang-22. A file that includes real.h
is compiled twice, for `float` and for `double`.
"""

import re
import subprocess
import sys
from pathlib import Path

LIBRARY = Path(__file__).parent.parent / "kernelpass/library"
COMPILED = LIBRARY / "compiled"
CLANG = "clang-22"
FLAGS = [
    *("-target", "spir64", "-cl-std=CL3.0", "-O2", "-Wall", "-Werror", "-S", "-emit-llvm"),
    # A pointer without an address space is private.
    "-Xclang",
    "-cl-ext=-__opencl_c_generic_address_space,-__opencl_c_pipes,-__opencl_c_device_enqueue",
    # Only `mad` may be fused, and a device may or may not flush subnormal numbers.
    *("-ffp-contract=off", "-fdenormal-fp-math=dynamic"),
    # A shader has neither tables in memory nor a use for vectors that the source lacks.
    *("-fno-jump-tables", "-fno-vectorize", "-fno-slp-vectorize"),
    *("-fno-strict-aliasing", "-fno-ident", "-fdiscard-value-names"),
]
PRECISIONS = {
    "_f32": ["-DBITS=32", "-cl-single-precision-constant", "-Wdouble-promotion"],
    "_f64": ["-DBITS=64"],
}
# Nothing reads the comments and the attributes of functions.
UNUSED_TEXT = r"(?m)^(;|attributes |source_filename).*\n| local_unnamed_addr| #\d+| +; preds.*"


def compile_file(source):
    """Map the name of each file of IR that `source` compiles to, to its text."""
    variants = PRECISIONS if '#include "real.h"' in source.read_text() else {"": []}
    return {
        f"{source.stem}{suffix}.ll": run_clang(source, flags) for suffix, flags in variants.items()
    }


def run_clang(source, flags):
    done = subprocess.run([CLANG, *FLAGS, *flags, source, "-o", "-"], stdout=subprocess.PIPE)
    if done.returncode:
        sys.exit(done.returncode)
    text = re.sub(UNUSED_TEXT, "", done.stdout.decode())
    if variable := re.search(r"(?m)^@\S+", text):
        sys.exit(f"{source.name}: the library can have no variables, but {variable[0]} is left")
    text = re.sub(r"\n{3,}", "\n\n", text)
    return f"; tools/compile_library.py compiled this from {source.name}. Do not edit it.\n{text}"


if __name__ == "__main__":
    sources = [LIBRARY / Path(name).name for name in sys.argv[1:]]
    for source in sources or sorted(LIBRARY.glob("*.cl")):
        for name, text in compile_file(source).items():
            (COMPILED / name).write_text(text)

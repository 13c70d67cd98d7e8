"""Count AMD's instructions for sin, exp, log and pow, from our library and from libclc.

Usage: python benchmarks/library_size.py [--libclc nvptx64--.bc]

By default the script unpacks Debian's libclc-22 in benchmarks/work. It needs clang-22 and llvm-22,
and KERNELPASS_RADV must be set, as for the tests. The exit status is 1 if a ratio exceeds 1.5.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import kernelpass
from tests.devices import AmdCompiler
from tests.support import clang, run_tool

WORK = Path(__file__).with_name("work")
CALLS = {"sin": "sin(x)", "exp": "exp(x)", "log": "log(x)", "pow": "pow(x, y)"}
LIMIT = 1.5


def unpack_libclc():
    """Installing the package would remove the libclc-15 that Rusticl needs."""
    directory = WORK / "libclc"
    bitcode = directory / "usr/lib/clc/nvptx64--.bc"
    if not bitcode.exists():
        directory.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "-qq", "download", "libclc-22"], cwd=directory, check=True)
        subprocess.run(["dpkg-deb", "-x", *directory.glob("*.deb"), directory], check=True)
    return bitcode


def kernel_for(expression, type_):
    source = f"""kernel void k(global {type_} *out, global {type_} *xs, global {type_} *ys) {{
        size_t i = get_global_id(0);
        {type_} x = xs[i], y = ys[i];
        out[i] = {expression};
    }}"""
    return clang(22, source, "-O2")


def libclc_for_spir(bitcode):
    """Take the functions from the build for NVPTX, which is libclc's portable code."""
    names = "^_Z3(sin|exp|log|pow)[fd]+$"
    options = ["--recursive", "--keep-const-init", f"--rfunc={names}", "-S", "-o", "-"]
    text = run_tool("llvm-extract-22", *options, bitcode).decode()
    text = re.sub(r"(?m)^target .*", "", text).replace("addrspace(4)", "addrspace(2)")
    text = text.replace("define dso_local", "define dso_local spir_func")
    # In libclc's favour, its fma becomes one instruction, though that need not be fused.
    text = re.sub(r"(?m)^declare float @llvm\.fma\..*", "", text)
    return kernelpass.parse(text.replace("@llvm.fma.", "@llvm.fmuladd."))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--libclc", type=Path)
    libclc = libclc_for_spir(parser.parse_args().libclc or unpack_libclc())

    print("| Function | libclc | ours | ratio |\n|---|---|---|---|")
    ratios = []
    with tempfile.TemporaryDirectory() as directory:
        compiler = AmdCompiler(Path(directory))

        def count(text):
            return compiler.compile(text, "k").statistics["Instructions"]

        for type_ in ("float", "double"):
            overhead = count(kernel_for("x", type_))
            for name, expression in CALLS.items():
                text = kernel_for(expression, type_)
                linked = kernelpass.parse(text)
                kernelpass.link(linked, libclc, only_needed=True)
                theirs, ours = count(str(linked)) - overhead, count(text) - overhead
                ratios.append(ours / theirs)
                print(f"| `{name}` of `{type_}` | {theirs} | {ours} | {ours / theirs:.2f} |")
        compiler.close()
    return int(max(ratios) > LIMIT)


if __name__ == "__main__":
    sys.exit(main())

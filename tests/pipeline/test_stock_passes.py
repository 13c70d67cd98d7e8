"""Each of LLVM's passes is the one that its name says."""

import re
import subprocess

from kernelpass import llvm
from tests.support import clang, data, tool


def lines(text):
    return tuple(re.findall(r"(?m)^(?!source_filename)[^;\n]+", text))


def test_each_does_what_opts_does_and_what_no_other_does():
    flags = ("-g", "-O1", "-Xclang", "-disable-llvm-passes")
    compiled = clang(22, data("inlining.cpp"), *flags, language="c++")
    undescribed = compiled.replace("define dso_local", "define internal")
    inputs = [data("stock_passes.ll"), llvm.optimize(undescribed, ["globaldce"], 1 << 24), compiled]
    names = {}
    for name in llvm.STOCK_PASSES:
        ours = tuple(lines(llvm.optimize(each, [name], 1 << 24)) for each in inputs)
        command = [tool("opt-22"), "-S", f"-passes={name}"]
        theirs = (subprocess.check_output(command, input=each, text=True) for each in inputs)
        assert ours == tuple(map(lines, theirs)), name
        assert names.setdefault(ours, name) == name

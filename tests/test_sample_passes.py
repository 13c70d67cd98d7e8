"""The passes in samples/passes: each is short, and its output runs."""

import re
import subprocess

import numpy as np
import pytest

import kernelpass
from tests.support import SAMPLES, clang, compiled, printed_by, rewrite

PLUGINS = sorted((SAMPLES / "passes").glob("*.py"))
versions = pytest.mark.parametrize("version", [14, 23])
PROGRAM = """int printf(const char *, ...);
int table[4] = {1, 2, 3, 4};
__attribute__((noinline)) int power(int base, int n) {
  int product = 1;
  for (int i = 0; i < n; i++) product *= base;
  return product;
}
int main(int n, char **v) {
  printf("%d %d %d %d\\n", power(n + 1, 3), power(n + 2, 3), power(2, 5), power(n, n));
  printf("%d\\n", table[n + 2]);
}"""


def test_they_are_short():
    assert len(PLUGINS) == 4
    assert all(len(each.read_text().splitlines()) <= 40 for each in PLUGINS)


@versions
@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_the_call_counter(version, level, tmp_path):
    text = rewrite(
        clang(version, PROGRAM, "-g", level, language="c"), "count-calls", plugins=PLUGINS
    )
    printed = subprocess.check_output([compiled(version, [text], tmp_path, "-O2")])
    assert printed == b"8 27 32 1\n4\npower: 4\nmain: 1\n"


def test_the_bounds_checker(any_device):
    version, level = (14, "-O0") if any_device.name == "lavapipe" else (23, "-O2")
    source = """constant int table[4] = {1, 2, 3, 4};
    kernel void k(global int *out, int i, int j) {
      volatile local int shared[4];
      volatile int own[4];
      own[j] = table[i];
      shared[i] = own[j];
      *out = shared[i];
    }"""
    text = rewrite(clang(version, source, "-g", level), "check-bounds", plugins=PLUGINS)
    program = any_device.build(text)
    for i, j, place in (3, 0, ""), (4, 0, "5:16"), (0, -1, "5:14"):
        out = np.zeros(1, "i4")
        program.launch_expecting(bool(place), "k", 1, 1, out, i, j)
        assert out[0] == (0 if place else 4)
        expected = [place] if place else []
        assert re.findall(r"<stdin>:(\S+): out of bounds", any_device.last_output) == expected


@versions
@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_the_specialiser(version, level, tmp_path):
    before = clang(version, PROGRAM, "-g", level, language="c")
    text = rewrite(before, "specialise<callee=power>", plugins=PLUGINS)
    assert printed_by(version, text, tmp_path) == "8 27 32 1\n4\n"
    powers = [each for each in kernelpass.parse(text).functions if each.name.startswith("power")]
    assert sorted(len(each.arguments) for each in powers) == [0, 1, 2]
    assert len({each.metadata["dbg"] for each in powers}) == 3


@versions
def test_the_hoister(version, tmp_path):
    source = """int printf(const char *, ...);
    int main(int n, char **v) { int s = 0;
      for (int i = 0; i < 5; i++) for (int j = 0; j < i; j++) s += (n * 7 + i) ^ j;
      printf("%d", s); }"""
    text = clang(version, source, "-g", "-Xclang", "-disable-O0-optnone", language="c")
    module = kernelpass.parse(text)
    report = kernelpass.run(module, "mem2reg,hoist", plugins=PLUGINS)
    assert report.statistics["hoist", "instructions moved"] == 3
    printed = {printed_by(version, each, tmp_path) for each in (text, str(module))}
    assert printed == {str(sum((7 + i) ^ j for i in range(5) for j in range(i)))}

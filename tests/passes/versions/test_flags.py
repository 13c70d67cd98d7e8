"""Programs that the newest clangs compile under varied flags, converted to every older version.

Each result is a refusal, or text that the older clang compiles. A few combinations always run.
`KERNELPASS_ALL_FLAGS=1 pytest -rP -k test_flags` runs all of them, and shows each refusal.
"""

import os
import re
import subprocess
from itertools import product

import pytest

import kernelpass
from tests.support import ALL_VERSIONS, assemble, clang, data, printed_by, tool

PROGRAMS = {"c": ("varied.c", "-std=gnu17"), "c++": ("varied.cpp", "-std=gnu++20")}
TARGETS = {
    "x86-64": "--target=x86_64-linux-gnu",
    "skylake": "--target=x86_64-linux-gnu -march=skylake-avx512 -mprefer-vector-width=512",
    "avx512f": "--target=x86_64-linux-gnu -march=haswell -mavx512f",
    "i686": "--target=i686-linux-gnu",
    "windows": "--target=x86_64-pc-windows-msvc",
    "powerpc": "--target=powerpc64le-linux-gnu",
    "aarch64": "--target=aarch64-linux-gnu -mbranch-protection=standard",
    "sve": "--target=aarch64-linux-gnu -march=armv9-a",
    "wasm": "--target=wasm32-unknown-emscripten -msimd128",
}
MODES = {
    "O0-g": "-O0 -g",
    "O2": "-O2 -fstack-protector-strong",
    "O2-g": "-O2 -g -fno-math-errno",
    "fast": "-O3 -ffast-math",
    "strict": "-O2 -ffp-model=strict -fno-math-errno",
    "asan-ubsan": "-O1 -g -fsanitize=address,undefined",
    "profile": "-O2 -fprofile-instr-generate",
}
RUN_HERE = ("O0-g", "O2", "O2-g", "fast", "strict")
# Nothing in these combinations is refused.
ALWAYS = [
    (23, "c", "skylake", "O2-g"),
    (22, "c", "x86-64", "strict"),
    (23, "c++", "i686", "asan-ubsan"),
    (22, "c++", "windows", "O2"),
    (23, "c++", "powerpc", "O0-g"),
    (22, "c", "wasm", "fast"),
]
ALL = list(product((22, 23), PROGRAMS, TARGETS, MODES))
# An older clang prints these, and goes on. The second is about LLVM 16's own code.
WARNINGS = re.compile(r".*(is not a recognized feature|Invalid size request on a scalable).*\n")


def assembly(version, text, target, level):
    command = [tool(f"clang-{version}"), target, level, "-Wno-override-module", "-S", "-xir"]
    # A back end may loop forever on what it reads.
    done = subprocess.run(
        [*command, "-", "-o-"], input=text, capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, WARNINGS.sub("", done.stderr)) == (0, ""), (
        version,
        done.stderr,
    )
    return done.stdout


@pytest.mark.parametrize(
    ("source", "language", "target", "mode"),
    ALL if os.environ.get("KERNELPASS_ALL_FLAGS") else ALWAYS,
)
def test_every_older_clang_compiles_what_is_not_refused(source, language, target, mode, tmp_path):
    name, standard = PROGRAMS[language]
    target_flags, mode_flags = TARGETS[target].split(), MODES[mode].split()
    before = clang(source, data(name), standard, *target_flags, *mode_flags, language=language)
    is_run = target == "x86-64" and mode in RUN_HERE
    expected = printed_by(source, before, tmp_path) if is_run else None
    for version in range(ALL_VERSIONS[0], source):
        module = kernelpass.parse(before)
        try:
            kernelpass.run(module, f"convert-version<{version}>")
        except kernelpass.KernelpassError as refusal:
            assert (source, language, target, mode) not in ALWAYS
            assert f"LLVM {version} " in refusal.message
            assert refusal.line
            print(f"refused for {version}: {refusal.message}")
            continue
        after = str(module)
        assemble(version, after)
        # An intrinsic that the version does not know would become an undefined symbol.
        code = assembly(version, after, target_flags[0], mode_flags[0])
        assert not re.findall(r'(?m)^[^"#\n]*\bllvm\.\w+.*', code), version
        if is_run:
            assert printed_by(version, after, tmp_path) == expected, version

"""Build the benchmarks' input from darktable's OpenCL kernels, in Debian's package.

The kernels are under the GPL, so neither they nor what is compiled from them is committed.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import kernelpass

WORK = Path(__file__).parent / "work"


def require(*tools: str) -> None:
    if absent := [tool for tool in tools if not shutil.which(tool)]:
        sys.exit(f"this benchmark needs {', '.join(absent)}")


def kernel_sources() -> list[Path]:
    unpacked = WORK / "darktable"
    if not unpacked.exists():
        require("apt-get", "dpkg")
        WORK.mkdir(exist_ok=True)
        subprocess.run(["apt-get", "download", "-qq", "darktable"], cwd=WORK, check=True)
        (package,) = WORK.glob("darktable_*.deb")
        subprocess.run(["dpkg", "-x", package, unpacked], check=True)
        package.unlink()
    return sorted((unpacked / "usr/share/darktable/kernels").glob("*.cl"))


def compiled(version: int = 22, flags: str = "-O2") -> list[Path]:
    """One module for each source file, in a folder such as `clang22-O2g`."""
    folder = WORK / f"clang{version}-{flags.replace('-', '').replace(' ', '')}"
    modules = []
    for source in kernel_sources():
        folder.mkdir(exist_ok=True)
        modules.append(folder / f"{source.stem}.ll")
        if not modules[-1].exists():
            require(f"clang-{version}")
            options = [
                "-target",
                "spir64",
                "-cl-std=CL1.2",
                "-w",
                *flags.split(),
                "-S",
                "-emit-llvm",
            ]
            command = [
                f"clang-{version}",
                *options,
                "-I.",
                source.name,
                "-o",
                modules[-1].resolve(),
            ]
            subprocess.run(command, cwd=source.parent, check=True)
    return modules


def linked(copies: int, flags: str = "-O2") -> Path:
    """All of clang 22's modules linked into one, `copies` times over."""
    output = WORK / f"big{copies}{'g' * ('-g' in flags)}.ll"
    if output.exists():
        return output
    require("llvm-link-22")
    parts = []
    for path in compiled(22, flags):
        module = kernelpass.read(path)
        defined = [
            each
            for each in (*module.functions, *module.global_variables)
            if not each.is_declaration
        ]
        names = [each.name for each in defined]
        for copy in range(copies):
            for value, name in zip(defined, names, strict=True):
                value.name = f"{name}_{path.stem}_{copy}"
            parts.append(WORK / f"part{len(parts)}.ll")
            parts[-1].write_text(str(module))
    subprocess.run(["llvm-link-22", "-S", *parts, "-o", output], check=True)
    for part in parts:
        part.unlink()
    return output

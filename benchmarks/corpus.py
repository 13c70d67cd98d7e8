"""Build the benchmarks' input from the OpenCL kernels in Debian's darktable package.

The kernels are under the GPL, so neither they nor what is compiled from them is committed.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import kernelpass

WORK = Path(__file__).parent / "work"


def require(*tools: str) -> None:
    """Exit with a message if any of the tools is not installed."""
    missing = [tool for tool in tools if not shutil.which(tool)]
    if missing:
        sys.exit(f"this benchmark needs {', '.join(missing)}")


def kernel_sources() -> list[Path]:
    """Return darktable's OpenCL files, downloading the package on first use."""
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
    """Return one module for each source file, cached in a folder such as `clang22-O2g`."""
    folder = WORK / f"clang{version}-{flags.replace('-', '').replace(' ', '')}"
    clang = f"clang-{version}"
    options = f"-target spir64 -cl-std=CL1.2 -w {flags} -S -emit-llvm -I.".split()
    paths = []
    for source in kernel_sources():
        folder.mkdir(exist_ok=True)
        path = folder / f"{source.stem}.ll"
        if not path.exists():
            require(clang)
            command = [clang, *options, source.name, "-o", path.resolve()]
            subprocess.run(command, cwd=source.parent, check=True)
        paths.append(path)
    return paths


def linked(copies: int, flags: str = "-O2") -> Path:
    """Return a cached module that links `copies` copies of each of clang 22's modules."""
    suffix = "g" if "-g" in flags else ""
    output = WORK / f"big{copies}{suffix}.ll"
    if output.exists():
        return output
    require("llvm-link-22")
    parts = []
    for path in compiled(22, flags):
        module = kernelpass.read(path)
        symbols = module.functions + module.global_variables
        definitions = [symbol for symbol in symbols if not symbol.is_declaration]
        original_names = [definition.name for definition in definitions]
        for copy in range(copies):
            # Each copy gets names of its own, so that the linker keeps all of them.
            for definition, name in zip(definitions, original_names, strict=True):
                definition.name = f"{name}_{path.stem}_{copy}"
            part = WORK / f"part{len(parts)}.ll"
            part.write_text(str(module))
            parts.append(part)
    subprocess.run(["llvm-link-22", "-S", *parts, "-o", output], check=True)
    for part in parts:
        part.unlink()
    return output

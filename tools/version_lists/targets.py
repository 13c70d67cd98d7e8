"""List the data layouts that each version's clang imposes, and the processors that it knows."""

from __future__ import annotations

import re
import subprocess
from itertools import product

from tools.version_lists.library import Library
from tools.version_lists.worker import Worker
from tools.version_lists.writing import VERSIONS, Listing

_SYSTEMS = ("unknown-unknown", "unknown-linux-gnu")
# These architectures have another layout on some further systems.
_FURTHER_SYSTEMS = {
    "aarch64": ("apple-darwin", "pc-windows-msvc"),
    "aarch64_32": ("apple-watchos",),
    "amdgcn": ("amd-amdhsa",),
    "amdgpu": ("amd-amdhsa",),
    "arm": ("apple-darwin", "apple-watchos", "pc-windows-msvc", "unknown-linux-gnueabi"),
    "dxil": ("pc-shadermodel6.0-library",),
    "i386": ("apple-darwin", "pc-elfiamcu", "pc-windows-gnu", "pc-windows-msvc"),
    "mips64": ("unknown-linux-gnuabin32",),
    "mips64el": ("unknown-linux-gnuabin32",),
    "powerpc": ("ibm-aix",),
    "powerpc64": ("ibm-aix", "unknown-freebsd13", "unknown-linux-musl", "unknown-lv2"),
    "s390x": ("ibm-zos",),
    "spirv": ("unknown-vulkan1.3-library",),
    "spirv64": ("amd-amdhsa", "intel-unknown"),
    "thumb": ("apple-darwin", "apple-watchos", "pc-windows-msvc", "unknown-linux-gnueabi"),
    "wasm32": ("unknown-emscripten",),
    "wasm64": ("unknown-emscripten",),
    "x86_64": ("apple-darwin", "pc-windows-msvc", "unknown-linux-gnux32"),
}


def _architectures() -> list[str]:
    names = set()
    for version in VERSIONS:
        names.update(Worker(version).ask(Library.architectures))
    return sorted(names)


def _front_end(version: int, triple: str, *flags: str) -> str:
    command = [f"clang-{version}", f"--target={triple}", "-nogpulib", "-w", *flags]
    done = subprocess.run(command, input="", capture_output=True, text=True)
    return done.stdout + done.stderr


def write_layouts() -> None:
    listing = Listing()
    for version, architecture in product(VERSIONS, _architectures()):
        for system in (*_SYSTEMS, *_FURTHER_SYSTEMS.get(architecture, ())):
            triple = f"{architecture}-{system}"
            text = _front_end(version, triple, "-xc", "-S", "-emit-llvm", "-", "-o", "-")
            if layout := re.search(r'target datalayout = "(.+)"', text):
                listing.add(version, [triple], layout[1])
    listing.write("layouts", "The data layout that each version imposes for these triples.")


def write_processors() -> None:
    listing = Listing()
    for version, architecture in product(VERSIONS, _architectures()):
        text = _front_end(version, architecture, "--print-supported-cpus")
        listing.add(version, re.findall(r"(?m)^\t(\S+)", text))
    listing.write("processors", "The processors that the back ends of each version know.")

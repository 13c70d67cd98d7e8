"""PoCL 7, from the conda-forge prefix that $KERNELPASS_POCL7 names.

PoCL 7 runs in processes of its own, since other tests load Debian's PoCL.
"""

import os
import subprocess
from pathlib import Path

from tests.support import ROOT, missing, tool


def prefix():
    named = os.environ.get("KERNELPASS_POCL7")
    return Path(named) if named else missing("KERNELPASS_POCL7 names no prefix with PoCL 7")


def validate(binary, *flags):
    done = subprocess.run([tool("spirv-val-2026"), *flags, "-"], input=binary, capture_output=True)
    assert (done.returncode, done.stderr.decode()) == (0, "")


def disassemble(binary):
    return subprocess.check_output([prefix() / "bin/spirv-dis", "-"], input=binary).decode()


def environment(cwd):
    """One in which PoCL 7 is the only driver."""
    variables = {
        **os.environ,
        "OCL_ICD_VENDORS": str(prefix() / "etc/OpenCL/vendors"),
        "POCL_CACHE_DIR": str(cwd / "pocl-cache"),
        "PYOPENCL_NO_CACHE": "1",
        "PYTHONPATH": str(ROOT),
    }
    variables.pop("PYOPENCL_CTX", None)
    return variables


def run(*command, cwd):
    """The standard output of a host program."""
    command = list(map(str, command))
    done = subprocess.run(command, cwd=cwd, env=environment(cwd), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout

"""The drivers that run our SPIR-V in the tests.

Each driver lives in a process of its own, `tests/device_process.py`. One process cannot load two
of them, and a driver that crashes or hangs then fails only one test.
"""

import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

import kernelpass
from kernelpass import emit
from tests import pocl7
from tests.support import missing, package

NAMES = ("pocl", "intel", "mesa")
SECONDS_UNTIL_HUNG = 120


class DriverError(Exception):
    """The driver, or the host in front of it, refused a request, crashed or hung."""


def installed_prefix(variable):
    return Path(os.environ.get(variable) or missing(f"{variable} is not set"))


def python_with_driver(name, directory):
    """Return the command and the environment of a Python that sees only this driver."""
    environment = pocl7.environment(directory)
    command = [sys.executable]
    if name == "intel":
        prefix = installed_prefix("KERNELPASS_INTEL")
        environment["OCL_ICD_VENDORS"] = str(prefix / "etc/OpenCL/vendors")
        environment["LD_LIBRARY_PATH"] = str(prefix / "lib")
        probe = [*command, "-c", "import pyopencl; pyopencl.create_some_context(False)"]
        if subprocess.run(probe, env=environment, capture_output=True).returncode:
            pytest.skip("Intel's runtime does not load on this processor")
    elif name == "mesa":
        root = installed_prefix("KERNELPASS_MESA")
        environment["OCL_ICD_VENDORS"] = str(root / "etc/OpenCL/vendors/rusticl.icd")
        environment["RUSTICL_ENABLE"] = "llvmpipe"
        environment["RUSTICL_FEATURES"] = "fp64"
        environment["RUSTICL_DEBUG"] = "program"
        environment["MESA_SHADER_CACHE_DISABLE"] = "true"
        # This Mesa needs a newer C library than the system has, so its own loader starts Python.
        libraries = root / "usr/lib/x86_64-linux-gnu"
        search_path = f"{libraries}:/usr/lib/x86_64-linux-gnu"
        loader = [libraries / "ld-linux-x86-64.so.2", "--library-path", search_path]
        command = [*loader, "--argv0", sys.executable, sys.executable]
    return command, environment


class Device:
    """`device.build(text).launch("k", 4, None, array)` runs a kernel and updates the array."""

    def __init__(self, name, directory):
        package("pyopencl")
        self.name = name
        self._command, self._environment = python_with_driver(name, directory)
        self._log = directory / f"{name}.log"
        self._process = None
        # These are the names of the driver's extensions and of its optional OpenCL C features.
        self.features = self.request("features")

    def build(self, text, passes="physical-pointer-args", spirv_version=None):
        """Run the passes on the IR, validate its SPIR-V, and have the driver build that."""
        module = kernelpass.parse(text)
        kernelpass.run(module, passes)
        settings = emit.Settings(spirv_version=spirv_version)
        binary = emit.render(module, "spirv", settings)
        pocl7.validate(binary)
        abi = emit.render(module, "abi-json", settings)
        return Program(self, self.request("build", binary, abi))

    def request(self, action, *arguments):
        """Call a method of `device_process.Server`. The process starts anew after a crash."""
        if self._process is None:
            with self._log.open("w") as log:
                self._process = subprocess.Popen(
                    [*self._command, "-m", "tests.device_process"],
                    env=self._environment,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=log,
                )
        with ThreadPoolExecutor(1) as waiter:
            try:
                pickle.dump((action, arguments), self._process.stdin)
                self._process.stdin.flush()
                reply = waiter.submit(pickle.load, self._process.stdout)
                error, result = reply.result(SECONDS_UNTIL_HUNG)
            except (BrokenPipeError, EOFError, TimeoutError) as failure:
                self.close()
                error = f"the driver's process was lost ({type(failure).__name__})"
        if error:
            raise DriverError(f"{self.name}: {error}\n{self.output()[-2000:]}")
        return result

    def output(self):
        """Return all that the driver and its kernels have printed."""
        return self._log.read_text(errors="replace")

    def close(self):
        if self._process:
            self._process.kill()
            self._process.wait()
            with suppress(BrokenPipeError):
                self._process.stdin.close()
            self._process = None


class Program:
    def __init__(self, device, number):
        self._device = device
        self._number = number

    def launch(self, kernel, global_size, local_size, *arguments):
        """Take the arguments as `kernelpass.host` does, and images as `device_process.Image`."""
        sizes = (global_size, local_size)
        results = self._device.request("launch", self._number, kernel, sizes, arguments)
        for argument, result in zip(arguments, results, strict=True):
            if isinstance(result, np.ndarray):
                getattr(argument, "pixels", argument)[...] = result

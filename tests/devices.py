"""The drivers that run our SPIR-V in the tests.

Each driver lives in a process of its own, `tests/device_process.py`. One process cannot load two
of them, and a driver that crashes or hangs then fails only one test.

The drivers in `NAMES` are OpenCL's. For Vulkan, "lavapipe" runs kernels under the validation layer,
and "radv" only compiles them, for an AMD GPU.
"""

import os
import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

import kernelpass
from kernelpass import emit
from kernelpass.formats import VULKAN_PASSES
from tests import glsl, pocl7
from tests.support import ROOT, missing, package

NAMES = ("pocl", "intel", "mesa")
VULKAN_NAMES = ("lavapipe", "radv")
SECONDS_UNTIL_HUNG = 120


class DriverError(Exception):
    """The driver, or the host in front of it, refused a request, crashed or hung."""


def installed_prefix(variable):
    return Path(os.environ.get(variable) or missing(f"{variable} is not set"))


def python_with_driver(name, directory):
    """Return the command and the environment of a Python that sees only this driver."""
    if name in VULKAN_NAMES:
        return python_with_vulkan(name)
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
        command = python_under_loader(root)
    return command, environment


def python_with_vulkan(name):
    environment = {key: value for key, value in os.environ.items() if not key.startswith("VK_")}
    environment["PYTHONPATH"] = str(ROOT)
    environment["MESA_SHADER_CACHE_DISABLE"] = "true"
    environment["VK_LOADER_LAYERS_DISABLE"] = "~implicit~"
    if name == "radv":
        root = installed_prefix("KERNELPASS_RADV")
        environment["VK_DRIVER_FILES"] = str(root / "usr/share/vulkan/icd.d/radeon_icd.json")
        environment["RADV_FORCE_FAMILY"] = "navi21"
        environment["RADV_DEBUG"] = "shaders,shaderstats"
        return python_under_loader(root), environment
    prefix = installed_prefix("KERNELPASS_VULKAN")
    # Without this, NumPy loads the system's libstdc++, which is too old for the layer.
    environment["LD_LIBRARY_PATH"] = str(prefix / "lib")
    environment["VK_DRIVER_FILES"] = str(prefix / "share/vulkan/icd.d/lvp_icd.x86_64.json")
    environment["VK_LAYER_PATH"] = str(prefix / "share/vulkan/explicit_layer.d")
    environment["VK_INSTANCE_LAYERS"] = "VK_LAYER_KHRONOS_validation"
    environment["VK_KHRONOS_VALIDATION_VALIDATE_SYNC"] = "true"
    environment["VK_KHRONOS_VALIDATION_REPORT_FLAGS"] = "error,warn,perf"
    environment["VK_KHRONOS_VALIDATION_ENABLE_MESSAGE_LIMIT"] = "false"
    environment["VK_KHRONOS_VALIDATION_CHECK_SHADERS_CACHING"] = "false"
    return [sys.executable], environment


def python_under_loader(root):
    """Debian 13's Mesa needs a newer C library than the system has, so its loader starts Python."""
    libraries = root / "usr/lib/x86_64-linux-gnu"
    search_path = f"{libraries}:/usr/lib/x86_64-linux-gnu"
    loader = [libraries / "ld-linux-x86-64.so.2", "--library-path", search_path]
    return [*loader, "--argv0", sys.executable, sys.executable]


def has_validation_message(output):
    """Return whether a process's output has a message of Vulkan's validation layer."""
    return bool(re.search(r"Validation (Error|Warning|Performance Warning)", output))


def write_for_vulkan(text, passes="physical-pointer-args", kernels=None):
    """Run the passes on the IR, and return its validated Vulkan SPIR-V and its JSON."""
    module = kernelpass.parse(text)
    kernelpass.run(module, passes)
    kernelpass.run(module, VULKAN_PASSES)
    settings = emit.Settings(target_env="vulkan1.3", kernels=kernels)
    binary = emit.render(module, "spirv", settings)
    pocl7.validate(binary, "--target-env", "vulkan1.3")
    return binary, emit.render(module, "abi-json", settings)


class Device:
    """`device.build(text).launch("k", 4, None, array)` runs a kernel and updates the array."""

    def __init__(self, name, directory):
        if name in NAMES:
            package("pyopencl")
        self.name = name
        self._command, self._environment = python_with_driver(name, directory)
        self._log = directory / f"{name}.log"
        self._process = None
        # This is what the driver printed during the last request.
        self.last_output = ""
        # These are the names of the driver's extensions and of its optional features.
        self.features = self.request("features")

    def build(self, text, passes="physical-pointer-args", spirv_version=None):
        """Run the passes on the IR, validate its SPIR-V, and have the driver build that."""
        if self.name in VULKAN_NAMES:
            return self.load(*write_for_vulkan(text, passes))
        module = kernelpass.parse(text)
        kernelpass.run(module, passes)
        settings = emit.Settings(spirv_version=spirv_version)
        binary = emit.render(module, "spirv", settings)
        pocl7.validate(binary)
        return self.load(binary, emit.render(module, "abi-json", settings))

    def load(self, binary, abi):
        """Have the driver build SPIR-V that is already written."""
        return Program(self, self.request("build", binary, abi))

    def request(self, action, *arguments):
        """Call a method of the server in `device_process`, which starts anew after a crash."""
        if self._process is None:
            with self._log.open("w") as log:
                self._process = subprocess.Popen(
                    [*self._command, "-m", "tests.device_process", self.name],
                    env=self._environment,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=log,
                )
        log_start = self._log.stat().st_size
        with ThreadPoolExecutor(1) as waiter:
            try:
                pickle.dump((action, arguments), self._process.stdin)
                self._process.stdin.flush()
                reply = waiter.submit(pickle.load, self._process.stdout)
                error, result = reply.result(SECONDS_UNTIL_HUNG)
            except (BrokenPipeError, EOFError, TimeoutError) as failure:
                self.close()
                error = f"the driver's process was lost ({type(failure).__name__})"
        with self._log.open("rb") as log:
            log.seek(log_start)
            self.last_output = log.read().decode(errors="replace")
        if has_validation_message(self.last_output):
            # This is not a `DriverError`, since a test may expect one of those.
            pytest.fail(f"{self.name}: {self.last_output[:4000]}")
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

    def launch(self, kernel, global_size, local_size, *arguments, **options):
        """Take the arguments as `kernelpass.host` does, and images as `device_process.Image`."""
        sizes = (global_size, local_size)
        request = (self._number, kernel, sizes, arguments, options)
        self._update(arguments, self._device.request("launch", *request))

    def launch_expecting(self, traps, kernel, global_size, local_size, *arguments):
        """Launch, and on Vulkan check that a trap is reported if and only if `traps` is true."""
        if self._device.name not in VULKAN_NAMES:
            self.launch(kernel, global_size, local_size, *arguments)
            return
        request = (self._number, kernel, (global_size, local_size), arguments, {})
        trapped, results = self._device.request("launch_to_trap", *request)
        assert trapped == (kernel if traps else None)
        self._update(arguments, results)

    def _update(self, arguments, results):
        for argument, result in zip(arguments, results, strict=True):
            if isinstance(result, np.ndarray):
                getattr(argument, "pixels", argument)[...] = result


class MachineCode(NamedTuple):
    # Each instruction is a line such as "global_load_dword v0, v0, s[2:3] glc dlc".
    instructions: list[str]
    # These are RADV's own, such as "Instructions", "VGPRs" and "Scratch size".
    statistics: dict[str, int]


class AmdCompiler:
    """AMD's compiler for Navi 21: `compiler.compile(text, "k").instructions`."""

    def __init__(self, directory):
        self._device = Device("radv", directory)

    def compile(self, text, kernel, local_size=(64, 1, 1), local_bytes=1024):
        """Compile a kernel of the IR. Each `local` argument gets `local_bytes`."""
        binary, abi = write_for_vulkan(text, kernels=(kernel,))
        return self._machine_code(binary, abi, local_size, local_bytes)

    def compile_glsl(self, source):
        """Compile a compute shader that fixes its local size and takes only push constants."""
        return self._machine_code(*glsl.build(source), (1, 1, 1), 0)

    def compile_binary(self, binary, abi, local_size=(64, 1, 1), local_bytes=1024):
        """Compile the one kernel that the JSON describes, from SPIR-V that is already written."""
        return self._machine_code(binary, abi, local_size, local_bytes)

    def _machine_code(self, binary, abi, local_size, local_bytes):
        self._device.request("compile", binary, abi, local_size, local_bytes)
        disassembly = self._device.last_output.rpartition("disasm:")[2]
        code, _, statistics = disassembly.partition("*** SHADER STATS ***")
        instructions = re.findall(r"^\s+(\w.*?)\s*;", code, re.MULTILINE)
        counts = re.findall(r"^([\w -]+): (\d+)$", statistics, re.MULTILINE)
        assert instructions and counts, self._device.last_output[-2000:]
        return MachineCode(instructions, {name: int(count) for name, count in counts})

    def close(self):
        self._device.close()

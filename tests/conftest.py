import signal

import pytest
from hypothesis import HealthCheck, settings

from tests import devices
from tests.support import missing, package

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
# For a long search: pytest --hypothesis-profile=long
settings.register_profile(
    "long", settings.get_profile("quick"), derandomize=False, max_examples=20_000
)
settings.load_profile("quick")

# A shell's background job ignores SIGINT, and so would the processes that test Ctrl-C.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def opencl():
    cl = package("pyopencl")
    try:
        (platform,) = (each for each in cl.get_platforms() if "Portable" in each.name)
    except (cl.Error, ValueError):
        missing("PoCL is not installed")
    context = cl.Context(platform.get_devices())
    return cl, context, cl.CommandQueue(context)


@pytest.fixture(scope="session", params=devices.NAMES)
def device(request, tmp_path_factory):
    """Each of the drivers that read SPIR-V, in turn."""
    opened = devices.Device(request.param, tmp_path_factory.mktemp(request.param))
    yield opened
    opened.close()


@pytest.fixture(scope="session")
def lavapipe(tmp_path_factory):
    """Mesa's Vulkan driver for the CPU, under the validation layer."""
    opened = devices.Device("lavapipe", tmp_path_factory.mktemp("lavapipe"))
    yield opened
    opened.close()


@pytest.fixture(scope="session", params=[*devices.NAMES, "lavapipe"])
def any_device(request, tmp_path_factory):
    """Each of the drivers for OpenCL, and then lavapipe."""
    opened = devices.Device(request.param, tmp_path_factory.mktemp(request.param))
    yield opened
    opened.close()


@pytest.fixture(scope="session")
def amd_compiler(tmp_path_factory):
    opened = devices.AmdCompiler(tmp_path_factory.mktemp("radv"))
    yield opened
    opened.close()

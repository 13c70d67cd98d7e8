"""Test the parts of the Vulkan host that need no driver, and what it says where there is none."""

import math
import subprocess
import sys
from itertools import islice, product
from types import SimpleNamespace

import pytest
from hypothesis import given, strategies as st

from kernelpass import KernelpassError
from kernelpass.host.local_size import GroupLimits, check_local_size, choose_local_size
from kernelpass.host.vulkan import buffer, declarations as vk, loader
from kernelpass.host.vulkan.dispatches import split_launch
from kernelpass.host.vulkan.pool import FreeRanges
from kernelpass.host.vulkan.subgroups import choose_subgroups
from tests import devices
from tests.support import ROOT, package

LIMITS = GroupLimits((1024, 1024, 64), 1024)
# These are the least that Vulkan allows.
SMALL_LIMITS = GroupLimits((128, 128, 64), 128)


def extents(most):
    return st.tuples(*[st.integers(1, most)] * 3)


@given(extents(9), extents(4), extents(3))
def test_dispatches_cover_each_work_item_once(global_size, local_size, max_counts):
    covered = []
    for dispatch in split_launch(global_size, local_size, max_counts):
        ranges = []
        for span, size, max_count in zip(dispatch, local_size, max_counts, strict=True):
            assert 0 < span.group_count <= max_count
            assert span.local_size == size or span.group_count == 1
            first = span.first_group * size
            ranges.append(range(first, first + span.group_count * span.local_size))
        covered += product(*ranges)
    assert sorted(covered) == list(product(*map(range, global_size)))


def test_a_dispatch_has_fewer_than_two_to_the_31_work_items():
    dispatches = split_launch((1 << 62, 1, 1), (1024, 1, 1), (2**32 - 1,) * 3)
    (first, _, _), (second, _, _) = islice(dispatches, 2)
    assert first.group_count == second.first_group == 2**21 - 1


@pytest.mark.parametrize(
    ("global_size", "must_divide", "expected"),
    [
        ((1 << 20, 1, 1), True, (256, 1, 1)),
        ((1920, 1080, 1), True, (192, 1, 1)),
        ((1000, 1, 1), False, (250, 1, 1)),
        ((4, 4, 1024), True, (4, 4, 16)),
        ((7, 1, 1), False, (7, 1, 1)),
        ((1009, 512, 1), True, (1, 256, 1)),
        ((2 * 509, 1, 1), True, (1018, 1, 1)),
        ((1_000_003, 1, 1), True, (1, 1, 1)),
        ((1_000_003, 1, 1), False, (64, 1, 1)),
        ((3, 1_000_003, 1), False, (3, 21, 1)),
    ],
)
def test_the_choice_of_a_local_size(global_size, must_divide, expected):
    assert choose_local_size(global_size, LIMITS, must_divide) == expected


@given(extents(5000), st.sampled_from([LIMITS, SMALL_LIMITS]), st.booleans())
def test_a_chosen_local_size_is_valid(global_size, limits, must_divide):
    local_size = choose_local_size(global_size, limits, must_divide)
    check_local_size(local_size, limits)
    if must_divide:
        assert not any(items % size for items, size in zip(global_size, local_size, strict=True))
    else:
        assert math.prod(local_size) >= min(33, math.prod(global_size))


def test_each_dimension_has_its_own_limit():
    with pytest.raises(KernelpassError, match=r"at most \(1024, 1024, 64\) in each dimension"):
        check_local_size((1, 1, 65), LIMITS)


LOCAL = vk.VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT
MAPPABLE = vk.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | vk.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
CACHED = MAPPABLE | vk.VK_MEMORY_PROPERTY_HOST_CACHED_BIT
PROTECTED = 0x20
DISCRETE_GPU = [0, LOCAL | PROTECTED, LOCAL, MAPPABLE, CACHED, LOCAL | MAPPABLE]


@pytest.mark.parametrize(
    ("types", "allowed", "preferences", "expected"),
    [
        (DISCRETE_GPU, -1, buffer.DEVICE_MEMORY, (2, LOCAL)),
        (DISCRETE_GPU, -1, buffer.STAGING_MEMORY, (4, CACHED)),
        (DISCRETE_GPU, 0b101000, buffer.STAGING_MEMORY, (3, MAPPABLE)),
        ([LOCAL, LOCAL | CACHED], -1, buffer.DEVICE_MEMORY, (1, LOCAL | CACHED)),
    ],
)
def test_the_choice_of_a_memory_type(types, allowed, preferences, expected):
    assert buffer.choose_memory_type(types, allowed, preferences) == expected


def gpu(least, default, most, stages=vk.VK_SHADER_STAGE_COMPUTE_BIT):
    return SimpleNamespace(
        name="GPU",
        features={"subgroupSizeControl", "computeFullSubgroups"},
        properties_1_1=SimpleNamespace(subgroupSize=default),
        properties_1_3=SimpleNamespace(
            minSubgroupSize=least, maxSubgroupSize=most, requiredSubgroupSizeStages=stages
        ),
    )


def test_the_choice_of_sub_groups():
    assert choose_subgroups(gpu(32, 64, 64), None, False) == (None, None)
    assert choose_subgroups(gpu(32, 64, 64), None, True) == (64, 64)
    assert choose_subgroups(gpu(8, 32, 32), 16, False) == (16, 16)
    assert choose_subgroups(gpu(32, 32, 32, stages=0), 32, True) == (None, 32)
    assert choose_subgroups(gpu(8, 16, 32, stages=0), None, True) == (None, 32)
    with pytest.raises(KernelpassError, match=r"sub-groups of 16, .* has only 32 or 64"):
        choose_subgroups(gpu(32, 64, 64), 16, True)
    with pytest.raises(KernelpassError, match="cannot promise a size"):
        choose_subgroups(gpu(8, 16, 32, stages=0), 16, True)


def test_a_misspelled_member_is_an_error():
    with pytest.raises(AttributeError):
        vk.VkBufferCopy(length=1)


def test_no_loader(monkeypatch):
    monkeypatch.setitem(loader._LIBRARY_NAMES, sys.platform, "libvulkan-is-absent.so")
    with pytest.raises(KernelpassError, match=r"cannot load Vulkan .* install its loader"):
        loader.Instance()


def test_no_driver_and_no_pyopencl(tmp_path):
    python, environment = devices.python_with_driver("lavapipe", tmp_path)
    environment["VK_DRIVER_FILES"] = str(tmp_path / "absent.json")
    script = "import sys; sys.modules['pyopencl'] = None\n"
    script += "import kernelpass.host; kernelpass.host.VulkanDevice()"
    done = subprocess.run([*python, "-c", script], env=environment, capture_output=True, text=True)
    assert "there is no driver; install your GPU's Vulkan driver" in done.stderr


def test_the_declarations_are_current():
    package("vulkan_object")
    generated = subprocess.check_output([sys.executable, ROOT / "tools/declare_vulkan.py"])
    assert generated == (ROOT / "kernelpass/host/vulkan/declarations.py").read_bytes()


def test_amds_compiler_gives_machine_code(amd_compiler):
    code = amd_compiler.compile_glsl("""
        layout(local_size_x = 64) in;
        layout(buffer_reference) buffer Floats { float at[]; };
        layout(push_constant) uniform Block { Floats x; };
        void main() { x.at[gl_GlobalInvocationID.x] *= 3; }
    """)
    assert any(line.startswith("global_store_dword") for line in code.instructions)
    assert code.statistics["Instructions"] == len(code.instructions)


@given(st.lists(st.integers(-20, 20), max_size=60))
def test_free_ranges_never_overlap_and_merge_again(actions):
    ranges, taken = FreeRanges(64), []
    for action in actions:
        if action > 0 and (offset := ranges.take(action)) is not None:
            taken.append((offset, action))
        elif taken:
            ranges.give_back(*taken.pop(action % len(taken)))
        used = [byte for offset, size in taken for byte in range(offset, offset + size)]
        assert len(set(used) & set(range(64))) == len(used)
    for entry in taken:
        ranges.give_back(*entry)
    assert ranges.is_whole and ranges.take(64) == 0

"""Say in Vulkan's terms what a device must offer for the capabilities of a module."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

MAXIMAL_RECONVERGENCE = "SPV_KHR_maximal_reconvergence"

# `LocalSizeId` needs this feature, which every device of Vulkan 1.3 has.
_ALWAYS_NEEDED = ("maintenance4",)
# These tables are keyed by SPIR-V's capabilities and extensions.
_FEATURES = {
    "Int8": "shaderInt8",
    "Int16": "shaderInt16",
    "Int64": "shaderInt64",
    "Float16": "shaderFloat16",
    "Float64": "shaderFloat64",
    "StorageBuffer8BitAccess": "storageBuffer8BitAccess",
    "StorageBuffer16BitAccess": "storageBuffer16BitAccess",
    "PhysicalStorageBufferAddresses": "bufferDeviceAddress",
    "VulkanMemoryModel": "vulkanMemoryModel",
    "VulkanMemoryModelDeviceScope": "vulkanMemoryModelDeviceScope",
    "DotProduct": "shaderIntegerDotProduct",
    MAXIMAL_RECONVERGENCE: "shaderMaximalReconvergence",
}
_EXTENSIONS = {
    "SPV_KHR_shader_clock": "VK_KHR_shader_clock",
    MAXIMAL_RECONVERGENCE: "VK_KHR_shader_maximal_reconvergence",
}
_SUBGROUP_OPERATIONS = {
    "GroupNonUniform": "VK_SUBGROUP_FEATURE_BASIC_BIT",
    "GroupNonUniformVote": "VK_SUBGROUP_FEATURE_VOTE_BIT",
    "GroupNonUniformArithmetic": "VK_SUBGROUP_FEATURE_ARITHMETIC_BIT",
    "GroupNonUniformBallot": "VK_SUBGROUP_FEATURE_BALLOT_BIT",
    "GroupNonUniformShuffle": "VK_SUBGROUP_FEATURE_SHUFFLE_BIT",
    "GroupNonUniformShuffleRelative": "VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT",
    "GroupNonUniformClustered": "VK_SUBGROUP_FEATURE_CLUSTERED_BIT",
}


class Requirements(NamedTuple):
    features: list[str]
    extensions: list[str]
    properties: list[str]
    subgroup_operations: list[str]


def requirements_of(
    declared: Collection[str], features: Collection[str], controls: Collection[tuple[str, int]]
) -> Requirements:
    """`declared` holds the capabilities and extensions, and `controls` the float controls."""

    def implied(table: dict[str, str]) -> list[str]:
        return sorted(table[name] for name in declared if name in table)

    return Requirements(
        sorted({*_ALWAYS_NEEDED, *features, *implied(_FEATURES)}),
        implied(_EXTENSIONS),
        sorted(f"shader{mode}Float{bits}" for mode, bits in controls),
        implied(_SUBGROUP_OPERATIONS),
    )

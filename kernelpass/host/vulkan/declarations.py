"""The part of Vulkan 1.4.366 that the host uses, declared for ctypes.

tools/declare_vulkan.py generates this file.
"""

import ctypes
from enum import IntEnum
from typing import Any, ClassVar


class Structure(ctypes.Structure):
    """A structure that sets its own `sType`. Its empty slots make a misspelled member an error."""

    __slots__ = ()
    STRUCTURE_TYPE: ClassVar[int | None] = None

    def __init__(self, **members: object) -> None:
        super().__init__(**members)
        if self.STRUCTURE_TYPE is not None:
            self.sType = self.STRUCTURE_TYPE


VK_ACCESS_HOST_READ_BIT = 8192
VK_ACCESS_HOST_WRITE_BIT = 16384
VK_ACCESS_SHADER_READ_BIT = 32
VK_ACCESS_SHADER_WRITE_BIT = 64
VK_ACCESS_TRANSFER_READ_BIT = 2048
VK_ACCESS_TRANSFER_WRITE_BIT = 4096
VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT = 131072
VK_BUFFER_USAGE_STORAGE_BUFFER_BIT = 32
VK_BUFFER_USAGE_TRANSFER_DST_BIT = 2
VK_BUFFER_USAGE_TRANSFER_SRC_BIT = 1
VK_COMMAND_BUFFER_LEVEL_PRIMARY = 0
VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT = 1
VK_COMMAND_POOL_CREATE_TRANSIENT_BIT = 1
VK_DRIVER_ID_MESA_LLVMPIPE = 13
VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT = 2
VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT = 1
VK_MEMORY_PROPERTY_HOST_CACHED_BIT = 8
VK_MEMORY_PROPERTY_HOST_COHERENT_BIT = 4
VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT = 2
VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU = 2
VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU = 1
VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU = 3
VK_PIPELINE_BIND_POINT_COMPUTE = 1
VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT = 2
VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT = 8192
VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT = 2048
VK_PIPELINE_STAGE_HOST_BIT = 16384
VK_PIPELINE_STAGE_TRANSFER_BIT = 4096
VK_QUERY_RESULT_64_BIT = 1
VK_QUERY_RESULT_WAIT_BIT = 2
VK_QUERY_TYPE_TIMESTAMP = 2
VK_QUEUE_COMPUTE_BIT = 2
VK_SEMAPHORE_TYPE_TIMELINE = 1
VK_SHADER_STAGE_COMPUTE_BIT = 32


class VkResult(IntEnum):
    VK_SUCCESS = 0
    VK_NOT_READY = 1
    VK_TIMEOUT = 2
    VK_EVENT_SET = 3
    VK_EVENT_RESET = 4
    VK_INCOMPLETE = 5
    VK_ERROR_OUT_OF_HOST_MEMORY = -1
    VK_ERROR_OUT_OF_DEVICE_MEMORY = -2
    VK_ERROR_INITIALIZATION_FAILED = -3
    VK_ERROR_DEVICE_LOST = -4
    VK_ERROR_MEMORY_MAP_FAILED = -5
    VK_ERROR_LAYER_NOT_PRESENT = -6
    VK_ERROR_EXTENSION_NOT_PRESENT = -7
    VK_ERROR_FEATURE_NOT_PRESENT = -8
    VK_ERROR_INCOMPATIBLE_DRIVER = -9
    VK_ERROR_TOO_MANY_OBJECTS = -10
    VK_ERROR_FORMAT_NOT_SUPPORTED = -11
    VK_ERROR_FRAGMENTED_POOL = -12
    VK_ERROR_UNKNOWN = -13
    VK_ERROR_VALIDATION_FAILED = -1000011001
    VK_ERROR_OUT_OF_POOL_MEMORY = -1000069000
    VK_ERROR_INVALID_EXTERNAL_HANDLE = -1000072003
    VK_ERROR_INVALID_OPAQUE_CAPTURE_ADDRESS = -1000257000
    VK_ERROR_FRAGMENTATION = -1000161000
    VK_PIPELINE_COMPILE_REQUIRED = 1000297000
    VK_ERROR_NOT_PERMITTED = -1000174001
    VK_ERROR_SURFACE_LOST_KHR = -1000000000
    VK_ERROR_NATIVE_WINDOW_IN_USE_KHR = -1000000001
    VK_SUBOPTIMAL_KHR = 1000001003
    VK_ERROR_OUT_OF_DATE_KHR = -1000001004
    VK_ERROR_INCOMPATIBLE_DISPLAY_KHR = -1000003001
    VK_ERROR_INVALID_SHADER_NV = -1000012000
    VK_ERROR_IMAGE_USAGE_NOT_SUPPORTED_KHR = -1000023000
    VK_ERROR_VIDEO_PICTURE_LAYOUT_NOT_SUPPORTED_KHR = -1000023001
    VK_ERROR_VIDEO_PROFILE_OPERATION_NOT_SUPPORTED_KHR = -1000023002
    VK_ERROR_VIDEO_PROFILE_FORMAT_NOT_SUPPORTED_KHR = -1000023003
    VK_ERROR_VIDEO_PROFILE_CODEC_NOT_SUPPORTED_KHR = -1000023004
    VK_ERROR_VIDEO_STD_VERSION_NOT_SUPPORTED_KHR = -1000023005
    VK_ERROR_INVALID_DRM_FORMAT_MODIFIER_PLANE_LAYOUT_EXT = -1000158000
    VK_ERROR_PRESENT_TIMING_QUEUE_FULL_EXT = -1000208000
    VK_ERROR_FULL_SCREEN_EXCLUSIVE_MODE_LOST_EXT = -1000255000
    VK_THREAD_IDLE_KHR = 1000268000
    VK_THREAD_DONE_KHR = 1000268001
    VK_OPERATION_DEFERRED_KHR = 1000268002
    VK_OPERATION_NOT_DEFERRED_KHR = 1000268003
    VK_ERROR_INVALID_VIDEO_STD_PARAMETERS_KHR = -1000299000
    VK_ERROR_COMPRESSION_EXHAUSTED_EXT = -1000338000
    VK_INCOMPATIBLE_SHADER_BINARY_EXT = 1000482000
    VK_PIPELINE_BINARY_MISSING_KHR = 1000483000
    VK_ERROR_NOT_ENOUGH_SPACE_KHR = -1000483000


class VkSubgroupFeatureFlagBits(IntEnum):
    VK_SUBGROUP_FEATURE_BASIC_BIT = 1
    VK_SUBGROUP_FEATURE_VOTE_BIT = 2
    VK_SUBGROUP_FEATURE_ARITHMETIC_BIT = 4
    VK_SUBGROUP_FEATURE_BALLOT_BIT = 8
    VK_SUBGROUP_FEATURE_SHUFFLE_BIT = 16
    VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT = 32
    VK_SUBGROUP_FEATURE_CLUSTERED_BIT = 64
    VK_SUBGROUP_FEATURE_QUAD_BIT = 128
    VK_SUBGROUP_FEATURE_ROTATE_BIT = 512
    VK_SUBGROUP_FEATURE_ROTATE_CLUSTERED_BIT = 1024
    VK_SUBGROUP_FEATURE_PARTITIONED_BIT_EXT = 256


class VkApplicationInfo(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 0
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("pApplicationName", ctypes.c_char_p),
        ("applicationVersion", ctypes.c_uint32),
        ("pEngineName", ctypes.c_char_p),
        ("engineVersion", ctypes.c_uint32),
        ("apiVersion", ctypes.c_uint32),
    )


class VkBufferCopy(Structure):
    __slots__ = ()
    _fields_ = (
        ("srcOffset", ctypes.c_uint64),
        ("dstOffset", ctypes.c_uint64),
        ("size", ctypes.c_uint64),
    )


class VkBufferCreateInfo(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 12
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("flags", ctypes.c_uint32),
        ("size", ctypes.c_uint64),
        ("usage", ctypes.c_uint32),
        ("sharingMode", ctypes.c_int32),
        ("queueFamilyIndexCount", ctypes.c_uint32),
        ("pQueueFamilyIndices", ctypes.POINTER(ctypes.c_uint32)),
    )


class VkBufferDeviceAddressInfo(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 1000244001
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("buffer", ctypes.c_uint64),
    )


class VkCommandBufferAllocateInfo(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 40
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("commandPool", ctypes.c_uint64),
        ("level", ctypes.c_int32),
        ("commandBufferCount", ctypes.c_uint32),
    )


class VkCommandBufferBeginInfo(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 42
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("flags", ctypes.c_uint32),
        ("pInheritanceInfo", ctypes.c_void_p),
    )


class VkCommandPoolCreateInfo(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 39
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("flags", ctypes.c_uint32),
        ("queueFamilyIndex", ctypes.c_uint32),
    )


class VkSpecializationMapEntry(Structure):
    __slots__ = ()
    _fields_ = (
        ("constantID", ctypes.c_uint32),
        ("offset", ctypes.c_uint32),
        ("size", ctypes.c_size_t),
    )


class VkSpecializationInfo(Structure):
    __slots__ = ()
    _fields_ = (
        ("mapEntryCount", ctypes.c_uint32),
        ("pMapEntries", ctypes.POINTER(VkSpecializationMapEntry)),
        ("dataSize", ctypes.c_size_t),
        ("pData", ctypes.c_void_p),
    )


class VkPipelineShaderStageCreateInfo(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 18
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("flags", ctypes.c_uint32),
        ("stage", ctypes.c_uint32),
        ("module", ctypes.c_uint64),
        ("pName", ctypes.c_char_p),
        ("pSpecializationInfo", ctypes.POINTER(VkSpecializationInfo)),
    )


class VkComputePipelineCreateInfo(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 29
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("flags", ctypes.c_uint32),
        ("stage", VkPipelineShaderStageCreateInfo),
        ("layout", ctypes.c_uint64),
        ("basePipelineHandle", ctypes.c_uint64),
        ("basePipelineIndex", ctypes.c_int32),
    )


class VkDeviceQueueCreateInfo(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 2
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("flags", ctypes.c_uint32),
        ("queueFamilyIndex", ctypes.c_uint32),
        ("queueCount", ctypes.c_uint32),
        ("pQueuePriorities", ctypes.POINTER(ctypes.c_float)),
    )


class VkDeviceCreateInfo(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 3
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("flags", ctypes.c_uint32),
        ("queueCreateInfoCount", ctypes.c_uint32),
        ("pQueueCreateInfos", ctypes.POINTER(VkDeviceQueueCreateInfo)),
        ("enabledLayerCount", ctypes.c_uint32),
        ("ppEnabledLayerNames", ctypes.POINTER(ctypes.c_char_p)),
        ("enabledExtensionCount", ctypes.c_uint32),
        ("ppEnabledExtensionNames", ctypes.POINTER(ctypes.c_char_p)),
        ("pEnabledFeatures", ctypes.c_void_p),
    )


class VkExtensionProperties(Structure):
    __slots__ = ()
    _fields_ = (
        ("extensionName", ctypes.c_char * 256),
        ("specVersion", ctypes.c_uint32),
    )


class VkInstanceCreateInfo(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 1
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("flags", ctypes.c_uint32),
        ("pApplicationInfo", ctypes.POINTER(VkApplicationInfo)),
        ("enabledLayerCount", ctypes.c_uint32),
        ("ppEnabledLayerNames", ctypes.POINTER(ctypes.c_char_p)),
        ("enabledExtensionCount", ctypes.c_uint32),
        ("ppEnabledExtensionNames", ctypes.POINTER(ctypes.c_char_p)),
    )


class VkMemoryAllocateFlagsInfo(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 1000060000
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("flags", ctypes.c_uint32),
        ("deviceMask", ctypes.c_uint32),
    )


class VkMemoryAllocateInfo(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 5
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("allocationSize", ctypes.c_uint64),
        ("memoryTypeIndex", ctypes.c_uint32),
    )


class VkMemoryBarrier(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 46
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("srcAccessMask", ctypes.c_uint32),
        ("dstAccessMask", ctypes.c_uint32),
    )


class VkMemoryRequirements(Structure):
    __slots__ = ()
    _fields_ = (
        ("size", ctypes.c_uint64),
        ("alignment", ctypes.c_uint64),
        ("memoryTypeBits", ctypes.c_uint32),
    )


class VkPhysicalDeviceFeatures(Structure):
    __slots__ = ()
    _fields_ = (
        ("robustBufferAccess", ctypes.c_uint32),
        ("fullDrawIndexUint32", ctypes.c_uint32),
        ("imageCubeArray", ctypes.c_uint32),
        ("independentBlend", ctypes.c_uint32),
        ("geometryShader", ctypes.c_uint32),
        ("tessellationShader", ctypes.c_uint32),
        ("sampleRateShading", ctypes.c_uint32),
        ("dualSrcBlend", ctypes.c_uint32),
        ("logicOp", ctypes.c_uint32),
        ("multiDrawIndirect", ctypes.c_uint32),
        ("drawIndirectFirstInstance", ctypes.c_uint32),
        ("depthClamp", ctypes.c_uint32),
        ("depthBiasClamp", ctypes.c_uint32),
        ("fillModeNonSolid", ctypes.c_uint32),
        ("depthBounds", ctypes.c_uint32),
        ("wideLines", ctypes.c_uint32),
        ("largePoints", ctypes.c_uint32),
        ("alphaToOne", ctypes.c_uint32),
        ("multiViewport", ctypes.c_uint32),
        ("samplerAnisotropy", ctypes.c_uint32),
        ("textureCompressionETC2", ctypes.c_uint32),
        ("textureCompressionASTC_LDR", ctypes.c_uint32),
        ("textureCompressionBC", ctypes.c_uint32),
        ("occlusionQueryPrecise", ctypes.c_uint32),
        ("pipelineStatisticsQuery", ctypes.c_uint32),
        ("vertexPipelineStoresAndAtomics", ctypes.c_uint32),
        ("fragmentStoresAndAtomics", ctypes.c_uint32),
        ("shaderTessellationAndGeometryPointSize", ctypes.c_uint32),
        ("shaderImageGatherExtended", ctypes.c_uint32),
        ("shaderStorageImageExtendedFormats", ctypes.c_uint32),
        ("shaderStorageImageMultisample", ctypes.c_uint32),
        ("shaderStorageImageReadWithoutFormat", ctypes.c_uint32),
        ("shaderStorageImageWriteWithoutFormat", ctypes.c_uint32),
        ("shaderUniformBufferArrayDynamicIndexing", ctypes.c_uint32),
        ("shaderSampledImageArrayDynamicIndexing", ctypes.c_uint32),
        ("shaderStorageBufferArrayDynamicIndexing", ctypes.c_uint32),
        ("shaderStorageImageArrayDynamicIndexing", ctypes.c_uint32),
        ("shaderClipDistance", ctypes.c_uint32),
        ("shaderCullDistance", ctypes.c_uint32),
        ("shaderFloat64", ctypes.c_uint32),
        ("shaderInt64", ctypes.c_uint32),
        ("shaderInt16", ctypes.c_uint32),
        ("shaderResourceResidency", ctypes.c_uint32),
        ("shaderResourceMinLod", ctypes.c_uint32),
        ("sparseBinding", ctypes.c_uint32),
        ("sparseResidencyBuffer", ctypes.c_uint32),
        ("sparseResidencyImage2D", ctypes.c_uint32),
        ("sparseResidencyImage3D", ctypes.c_uint32),
        ("sparseResidency2Samples", ctypes.c_uint32),
        ("sparseResidency4Samples", ctypes.c_uint32),
        ("sparseResidency8Samples", ctypes.c_uint32),
        ("sparseResidency16Samples", ctypes.c_uint32),
        ("sparseResidencyAliased", ctypes.c_uint32),
        ("variableMultisampleRate", ctypes.c_uint32),
        ("inheritedQueries", ctypes.c_uint32),
    )


class VkPhysicalDeviceFeatures2(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 1000059000
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("features", VkPhysicalDeviceFeatures),
    )


class VkMemoryType(Structure):
    __slots__ = ()
    _fields_ = (
        ("propertyFlags", ctypes.c_uint32),
        ("heapIndex", ctypes.c_uint32),
    )


class VkMemoryHeap(Structure):
    __slots__ = ()
    _fields_ = (
        ("size", ctypes.c_uint64),
        ("flags", ctypes.c_uint32),
    )


class VkPhysicalDeviceMemoryProperties(Structure):
    __slots__ = ()
    _fields_ = (
        ("memoryTypeCount", ctypes.c_uint32),
        ("memoryTypes", VkMemoryType * 32),
        ("memoryHeapCount", ctypes.c_uint32),
        ("memoryHeaps", VkMemoryHeap * 16),
    )


class VkPhysicalDeviceLimits(Structure):
    __slots__ = ()
    _fields_ = (
        ("maxImageDimension1D", ctypes.c_uint32),
        ("maxImageDimension2D", ctypes.c_uint32),
        ("maxImageDimension3D", ctypes.c_uint32),
        ("maxImageDimensionCube", ctypes.c_uint32),
        ("maxImageArrayLayers", ctypes.c_uint32),
        ("maxTexelBufferElements", ctypes.c_uint32),
        ("maxUniformBufferRange", ctypes.c_uint32),
        ("maxStorageBufferRange", ctypes.c_uint32),
        ("maxPushConstantsSize", ctypes.c_uint32),
        ("maxMemoryAllocationCount", ctypes.c_uint32),
        ("maxSamplerAllocationCount", ctypes.c_uint32),
        ("bufferImageGranularity", ctypes.c_uint64),
        ("sparseAddressSpaceSize", ctypes.c_uint64),
        ("maxBoundDescriptorSets", ctypes.c_uint32),
        ("maxPerStageDescriptorSamplers", ctypes.c_uint32),
        ("maxPerStageDescriptorUniformBuffers", ctypes.c_uint32),
        ("maxPerStageDescriptorStorageBuffers", ctypes.c_uint32),
        ("maxPerStageDescriptorSampledImages", ctypes.c_uint32),
        ("maxPerStageDescriptorStorageImages", ctypes.c_uint32),
        ("maxPerStageDescriptorInputAttachments", ctypes.c_uint32),
        ("maxPerStageResources", ctypes.c_uint32),
        ("maxDescriptorSetSamplers", ctypes.c_uint32),
        ("maxDescriptorSetUniformBuffers", ctypes.c_uint32),
        ("maxDescriptorSetUniformBuffersDynamic", ctypes.c_uint32),
        ("maxDescriptorSetStorageBuffers", ctypes.c_uint32),
        ("maxDescriptorSetStorageBuffersDynamic", ctypes.c_uint32),
        ("maxDescriptorSetSampledImages", ctypes.c_uint32),
        ("maxDescriptorSetStorageImages", ctypes.c_uint32),
        ("maxDescriptorSetInputAttachments", ctypes.c_uint32),
        ("maxVertexInputAttributes", ctypes.c_uint32),
        ("maxVertexInputBindings", ctypes.c_uint32),
        ("maxVertexInputAttributeOffset", ctypes.c_uint32),
        ("maxVertexInputBindingStride", ctypes.c_uint32),
        ("maxVertexOutputComponents", ctypes.c_uint32),
        ("maxTessellationGenerationLevel", ctypes.c_uint32),
        ("maxTessellationPatchSize", ctypes.c_uint32),
        ("maxTessellationControlPerVertexInputComponents", ctypes.c_uint32),
        ("maxTessellationControlPerVertexOutputComponents", ctypes.c_uint32),
        ("maxTessellationControlPerPatchOutputComponents", ctypes.c_uint32),
        ("maxTessellationControlTotalOutputComponents", ctypes.c_uint32),
        ("maxTessellationEvaluationInputComponents", ctypes.c_uint32),
        ("maxTessellationEvaluationOutputComponents", ctypes.c_uint32),
        ("maxGeometryShaderInvocations", ctypes.c_uint32),
        ("maxGeometryInputComponents", ctypes.c_uint32),
        ("maxGeometryOutputComponents", ctypes.c_uint32),
        ("maxGeometryOutputVertices", ctypes.c_uint32),
        ("maxGeometryTotalOutputComponents", ctypes.c_uint32),
        ("maxFragmentInputComponents", ctypes.c_uint32),
        ("maxFragmentOutputAttachments", ctypes.c_uint32),
        ("maxFragmentDualSrcAttachments", ctypes.c_uint32),
        ("maxFragmentCombinedOutputResources", ctypes.c_uint32),
        ("maxComputeSharedMemorySize", ctypes.c_uint32),
        ("maxComputeWorkGroupCount", ctypes.c_uint32 * 3),
        ("maxComputeWorkGroupInvocations", ctypes.c_uint32),
        ("maxComputeWorkGroupSize", ctypes.c_uint32 * 3),
        ("subPixelPrecisionBits", ctypes.c_uint32),
        ("subTexelPrecisionBits", ctypes.c_uint32),
        ("mipmapPrecisionBits", ctypes.c_uint32),
        ("maxDrawIndexedIndexValue", ctypes.c_uint32),
        ("maxDrawIndirectCount", ctypes.c_uint32),
        ("maxSamplerLodBias", ctypes.c_float),
        ("maxSamplerAnisotropy", ctypes.c_float),
        ("maxViewports", ctypes.c_uint32),
        ("maxViewportDimensions", ctypes.c_uint32 * 2),
        ("viewportBoundsRange", ctypes.c_float * 2),
        ("viewportSubPixelBits", ctypes.c_uint32),
        ("minMemoryMapAlignment", ctypes.c_size_t),
        ("minTexelBufferOffsetAlignment", ctypes.c_uint64),
        ("minUniformBufferOffsetAlignment", ctypes.c_uint64),
        ("minStorageBufferOffsetAlignment", ctypes.c_uint64),
        ("minTexelOffset", ctypes.c_int32),
        ("maxTexelOffset", ctypes.c_uint32),
        ("minTexelGatherOffset", ctypes.c_int32),
        ("maxTexelGatherOffset", ctypes.c_uint32),
        ("minInterpolationOffset", ctypes.c_float),
        ("maxInterpolationOffset", ctypes.c_float),
        ("subPixelInterpolationOffsetBits", ctypes.c_uint32),
        ("maxFramebufferWidth", ctypes.c_uint32),
        ("maxFramebufferHeight", ctypes.c_uint32),
        ("maxFramebufferLayers", ctypes.c_uint32),
        ("framebufferColorSampleCounts", ctypes.c_uint32),
        ("framebufferDepthSampleCounts", ctypes.c_uint32),
        ("framebufferStencilSampleCounts", ctypes.c_uint32),
        ("framebufferNoAttachmentsSampleCounts", ctypes.c_uint32),
        ("maxColorAttachments", ctypes.c_uint32),
        ("sampledImageColorSampleCounts", ctypes.c_uint32),
        ("sampledImageIntegerSampleCounts", ctypes.c_uint32),
        ("sampledImageDepthSampleCounts", ctypes.c_uint32),
        ("sampledImageStencilSampleCounts", ctypes.c_uint32),
        ("storageImageSampleCounts", ctypes.c_uint32),
        ("maxSampleMaskWords", ctypes.c_uint32),
        ("timestampComputeAndGraphics", ctypes.c_uint32),
        ("timestampPeriod", ctypes.c_float),
        ("maxClipDistances", ctypes.c_uint32),
        ("maxCullDistances", ctypes.c_uint32),
        ("maxCombinedClipAndCullDistances", ctypes.c_uint32),
        ("discreteQueuePriorities", ctypes.c_uint32),
        ("pointSizeRange", ctypes.c_float * 2),
        ("lineWidthRange", ctypes.c_float * 2),
        ("pointSizeGranularity", ctypes.c_float),
        ("lineWidthGranularity", ctypes.c_float),
        ("strictLines", ctypes.c_uint32),
        ("standardSampleLocations", ctypes.c_uint32),
        ("optimalBufferCopyOffsetAlignment", ctypes.c_uint64),
        ("optimalBufferCopyRowPitchAlignment", ctypes.c_uint64),
        ("nonCoherentAtomSize", ctypes.c_uint64),
    )


class VkPhysicalDeviceSparseProperties(Structure):
    __slots__ = ()
    _fields_ = (
        ("residencyStandard2DBlockShape", ctypes.c_uint32),
        ("residencyStandard2DMultisampleBlockShape", ctypes.c_uint32),
        ("residencyStandard3DBlockShape", ctypes.c_uint32),
        ("residencyAlignedMipSize", ctypes.c_uint32),
        ("residencyNonResidentStrict", ctypes.c_uint32),
    )


class VkPhysicalDeviceProperties(Structure):
    __slots__ = ()
    _fields_ = (
        ("apiVersion", ctypes.c_uint32),
        ("driverVersion", ctypes.c_uint32),
        ("vendorID", ctypes.c_uint32),
        ("deviceID", ctypes.c_uint32),
        ("deviceType", ctypes.c_int32),
        ("deviceName", ctypes.c_char * 256),
        ("pipelineCacheUUID", ctypes.c_uint8 * 16),
        ("limits", VkPhysicalDeviceLimits),
        ("sparseProperties", VkPhysicalDeviceSparseProperties),
    )


class VkPhysicalDeviceProperties2(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 1000059001
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("properties", VkPhysicalDeviceProperties),
    )


class VkPhysicalDeviceShaderClockFeaturesKHR(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 1000181000
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("shaderSubgroupClock", ctypes.c_uint32),
        ("shaderDeviceClock", ctypes.c_uint32),
    )


class VkPhysicalDeviceShaderMaximalReconvergenceFeaturesKHR(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 1000434000
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("shaderMaximalReconvergence", ctypes.c_uint32),
    )


class VkPhysicalDeviceVulkan11Features(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 49
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("storageBuffer16BitAccess", ctypes.c_uint32),
        ("uniformAndStorageBuffer16BitAccess", ctypes.c_uint32),
        ("storagePushConstant16", ctypes.c_uint32),
        ("storageInputOutput16", ctypes.c_uint32),
        ("multiview", ctypes.c_uint32),
        ("multiviewGeometryShader", ctypes.c_uint32),
        ("multiviewTessellationShader", ctypes.c_uint32),
        ("variablePointersStorageBuffer", ctypes.c_uint32),
        ("variablePointers", ctypes.c_uint32),
        ("protectedMemory", ctypes.c_uint32),
        ("samplerYcbcrConversion", ctypes.c_uint32),
        ("shaderDrawParameters", ctypes.c_uint32),
    )


class VkPhysicalDeviceVulkan11Properties(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 50
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("deviceUUID", ctypes.c_uint8 * 16),
        ("driverUUID", ctypes.c_uint8 * 16),
        ("deviceLUID", ctypes.c_uint8 * 8),
        ("deviceNodeMask", ctypes.c_uint32),
        ("deviceLUIDValid", ctypes.c_uint32),
        ("subgroupSize", ctypes.c_uint32),
        ("subgroupSupportedStages", ctypes.c_uint32),
        ("subgroupSupportedOperations", ctypes.c_uint32),
        ("subgroupQuadOperationsInAllStages", ctypes.c_uint32),
        ("pointClippingBehavior", ctypes.c_int32),
        ("maxMultiviewViewCount", ctypes.c_uint32),
        ("maxMultiviewInstanceIndex", ctypes.c_uint32),
        ("protectedNoFault", ctypes.c_uint32),
        ("maxPerSetDescriptors", ctypes.c_uint32),
        ("maxMemoryAllocationSize", ctypes.c_uint64),
    )


class VkPhysicalDeviceVulkan12Features(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 51
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("samplerMirrorClampToEdge", ctypes.c_uint32),
        ("drawIndirectCount", ctypes.c_uint32),
        ("storageBuffer8BitAccess", ctypes.c_uint32),
        ("uniformAndStorageBuffer8BitAccess", ctypes.c_uint32),
        ("storagePushConstant8", ctypes.c_uint32),
        ("shaderBufferInt64Atomics", ctypes.c_uint32),
        ("shaderSharedInt64Atomics", ctypes.c_uint32),
        ("shaderFloat16", ctypes.c_uint32),
        ("shaderInt8", ctypes.c_uint32),
        ("descriptorIndexing", ctypes.c_uint32),
        ("shaderInputAttachmentArrayDynamicIndexing", ctypes.c_uint32),
        ("shaderUniformTexelBufferArrayDynamicIndexing", ctypes.c_uint32),
        ("shaderStorageTexelBufferArrayDynamicIndexing", ctypes.c_uint32),
        ("shaderUniformBufferArrayNonUniformIndexing", ctypes.c_uint32),
        ("shaderSampledImageArrayNonUniformIndexing", ctypes.c_uint32),
        ("shaderStorageBufferArrayNonUniformIndexing", ctypes.c_uint32),
        ("shaderStorageImageArrayNonUniformIndexing", ctypes.c_uint32),
        ("shaderInputAttachmentArrayNonUniformIndexing", ctypes.c_uint32),
        ("shaderUniformTexelBufferArrayNonUniformIndexing", ctypes.c_uint32),
        ("shaderStorageTexelBufferArrayNonUniformIndexing", ctypes.c_uint32),
        ("descriptorBindingUniformBufferUpdateAfterBind", ctypes.c_uint32),
        ("descriptorBindingSampledImageUpdateAfterBind", ctypes.c_uint32),
        ("descriptorBindingStorageImageUpdateAfterBind", ctypes.c_uint32),
        ("descriptorBindingStorageBufferUpdateAfterBind", ctypes.c_uint32),
        ("descriptorBindingUniformTexelBufferUpdateAfterBind", ctypes.c_uint32),
        ("descriptorBindingStorageTexelBufferUpdateAfterBind", ctypes.c_uint32),
        ("descriptorBindingUpdateUnusedWhilePending", ctypes.c_uint32),
        ("descriptorBindingPartiallyBound", ctypes.c_uint32),
        ("descriptorBindingVariableDescriptorCount", ctypes.c_uint32),
        ("runtimeDescriptorArray", ctypes.c_uint32),
        ("samplerFilterMinmax", ctypes.c_uint32),
        ("scalarBlockLayout", ctypes.c_uint32),
        ("imagelessFramebuffer", ctypes.c_uint32),
        ("uniformBufferStandardLayout", ctypes.c_uint32),
        ("shaderSubgroupExtendedTypes", ctypes.c_uint32),
        ("separateDepthStencilLayouts", ctypes.c_uint32),
        ("hostQueryReset", ctypes.c_uint32),
        ("timelineSemaphore", ctypes.c_uint32),
        ("bufferDeviceAddress", ctypes.c_uint32),
        ("bufferDeviceAddressCaptureReplay", ctypes.c_uint32),
        ("bufferDeviceAddressMultiDevice", ctypes.c_uint32),
        ("vulkanMemoryModel", ctypes.c_uint32),
        ("vulkanMemoryModelDeviceScope", ctypes.c_uint32),
        ("vulkanMemoryModelAvailabilityVisibilityChains", ctypes.c_uint32),
        ("shaderOutputViewportIndex", ctypes.c_uint32),
        ("shaderOutputLayer", ctypes.c_uint32),
        ("subgroupBroadcastDynamicId", ctypes.c_uint32),
    )


class VkConformanceVersion(Structure):
    __slots__ = ()
    _fields_ = (
        ("major", ctypes.c_uint8),
        ("minor", ctypes.c_uint8),
        ("subminor", ctypes.c_uint8),
        ("patch", ctypes.c_uint8),
    )


class VkPhysicalDeviceVulkan12Properties(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 52
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("driverID", ctypes.c_int32),
        ("driverName", ctypes.c_char * 256),
        ("driverInfo", ctypes.c_char * 256),
        ("conformanceVersion", VkConformanceVersion),
        ("denormBehaviorIndependence", ctypes.c_int32),
        ("roundingModeIndependence", ctypes.c_int32),
        ("shaderSignedZeroInfNanPreserveFloat16", ctypes.c_uint32),
        ("shaderSignedZeroInfNanPreserveFloat32", ctypes.c_uint32),
        ("shaderSignedZeroInfNanPreserveFloat64", ctypes.c_uint32),
        ("shaderDenormPreserveFloat16", ctypes.c_uint32),
        ("shaderDenormPreserveFloat32", ctypes.c_uint32),
        ("shaderDenormPreserveFloat64", ctypes.c_uint32),
        ("shaderDenormFlushToZeroFloat16", ctypes.c_uint32),
        ("shaderDenormFlushToZeroFloat32", ctypes.c_uint32),
        ("shaderDenormFlushToZeroFloat64", ctypes.c_uint32),
        ("shaderRoundingModeRTEFloat16", ctypes.c_uint32),
        ("shaderRoundingModeRTEFloat32", ctypes.c_uint32),
        ("shaderRoundingModeRTEFloat64", ctypes.c_uint32),
        ("shaderRoundingModeRTZFloat16", ctypes.c_uint32),
        ("shaderRoundingModeRTZFloat32", ctypes.c_uint32),
        ("shaderRoundingModeRTZFloat64", ctypes.c_uint32),
        ("maxUpdateAfterBindDescriptorsInAllPools", ctypes.c_uint32),
        ("shaderUniformBufferArrayNonUniformIndexingNative", ctypes.c_uint32),
        ("shaderSampledImageArrayNonUniformIndexingNative", ctypes.c_uint32),
        ("shaderStorageBufferArrayNonUniformIndexingNative", ctypes.c_uint32),
        ("shaderStorageImageArrayNonUniformIndexingNative", ctypes.c_uint32),
        ("shaderInputAttachmentArrayNonUniformIndexingNative", ctypes.c_uint32),
        ("robustBufferAccessUpdateAfterBind", ctypes.c_uint32),
        ("quadDivergentImplicitLod", ctypes.c_uint32),
        ("maxPerStageDescriptorUpdateAfterBindSamplers", ctypes.c_uint32),
        ("maxPerStageDescriptorUpdateAfterBindUniformBuffers", ctypes.c_uint32),
        ("maxPerStageDescriptorUpdateAfterBindStorageBuffers", ctypes.c_uint32),
        ("maxPerStageDescriptorUpdateAfterBindSampledImages", ctypes.c_uint32),
        ("maxPerStageDescriptorUpdateAfterBindStorageImages", ctypes.c_uint32),
        ("maxPerStageDescriptorUpdateAfterBindInputAttachments", ctypes.c_uint32),
        ("maxPerStageUpdateAfterBindResources", ctypes.c_uint32),
        ("maxDescriptorSetUpdateAfterBindSamplers", ctypes.c_uint32),
        ("maxDescriptorSetUpdateAfterBindUniformBuffers", ctypes.c_uint32),
        ("maxDescriptorSetUpdateAfterBindUniformBuffersDynamic", ctypes.c_uint32),
        ("maxDescriptorSetUpdateAfterBindStorageBuffers", ctypes.c_uint32),
        ("maxDescriptorSetUpdateAfterBindStorageBuffersDynamic", ctypes.c_uint32),
        ("maxDescriptorSetUpdateAfterBindSampledImages", ctypes.c_uint32),
        ("maxDescriptorSetUpdateAfterBindStorageImages", ctypes.c_uint32),
        ("maxDescriptorSetUpdateAfterBindInputAttachments", ctypes.c_uint32),
        ("supportedDepthResolveModes", ctypes.c_uint32),
        ("supportedStencilResolveModes", ctypes.c_uint32),
        ("independentResolveNone", ctypes.c_uint32),
        ("independentResolve", ctypes.c_uint32),
        ("filterMinmaxSingleComponentFormats", ctypes.c_uint32),
        ("filterMinmaxImageComponentMapping", ctypes.c_uint32),
        ("maxTimelineSemaphoreValueDifference", ctypes.c_uint64),
        ("framebufferIntegerColorSampleCounts", ctypes.c_uint32),
    )


class VkPhysicalDeviceVulkan13Features(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 53
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("robustImageAccess", ctypes.c_uint32),
        ("inlineUniformBlock", ctypes.c_uint32),
        ("descriptorBindingInlineUniformBlockUpdateAfterBind", ctypes.c_uint32),
        ("pipelineCreationCacheControl", ctypes.c_uint32),
        ("privateData", ctypes.c_uint32),
        ("shaderDemoteToHelperInvocation", ctypes.c_uint32),
        ("shaderTerminateInvocation", ctypes.c_uint32),
        ("subgroupSizeControl", ctypes.c_uint32),
        ("computeFullSubgroups", ctypes.c_uint32),
        ("synchronization2", ctypes.c_uint32),
        ("textureCompressionASTC_HDR", ctypes.c_uint32),
        ("shaderZeroInitializeWorkgroupMemory", ctypes.c_uint32),
        ("dynamicRendering", ctypes.c_uint32),
        ("shaderIntegerDotProduct", ctypes.c_uint32),
        ("maintenance4", ctypes.c_uint32),
    )


class VkPhysicalDeviceVulkan13Properties(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 54
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("minSubgroupSize", ctypes.c_uint32),
        ("maxSubgroupSize", ctypes.c_uint32),
        ("maxComputeWorkgroupSubgroups", ctypes.c_uint32),
        ("requiredSubgroupSizeStages", ctypes.c_uint32),
        ("maxInlineUniformBlockSize", ctypes.c_uint32),
        ("maxPerStageDescriptorInlineUniformBlocks", ctypes.c_uint32),
        ("maxPerStageDescriptorUpdateAfterBindInlineUniformBlocks", ctypes.c_uint32),
        ("maxDescriptorSetInlineUniformBlocks", ctypes.c_uint32),
        ("maxDescriptorSetUpdateAfterBindInlineUniformBlocks", ctypes.c_uint32),
        ("maxInlineUniformTotalSize", ctypes.c_uint32),
        ("integerDotProduct8BitUnsignedAccelerated", ctypes.c_uint32),
        ("integerDotProduct8BitSignedAccelerated", ctypes.c_uint32),
        ("integerDotProduct8BitMixedSignednessAccelerated", ctypes.c_uint32),
        ("integerDotProduct4x8BitPackedUnsignedAccelerated", ctypes.c_uint32),
        ("integerDotProduct4x8BitPackedSignedAccelerated", ctypes.c_uint32),
        ("integerDotProduct4x8BitPackedMixedSignednessAccelerated", ctypes.c_uint32),
        ("integerDotProduct16BitUnsignedAccelerated", ctypes.c_uint32),
        ("integerDotProduct16BitSignedAccelerated", ctypes.c_uint32),
        ("integerDotProduct16BitMixedSignednessAccelerated", ctypes.c_uint32),
        ("integerDotProduct32BitUnsignedAccelerated", ctypes.c_uint32),
        ("integerDotProduct32BitSignedAccelerated", ctypes.c_uint32),
        ("integerDotProduct32BitMixedSignednessAccelerated", ctypes.c_uint32),
        ("integerDotProduct64BitUnsignedAccelerated", ctypes.c_uint32),
        ("integerDotProduct64BitSignedAccelerated", ctypes.c_uint32),
        ("integerDotProduct64BitMixedSignednessAccelerated", ctypes.c_uint32),
        ("integerDotProductAccumulatingSaturating8BitUnsignedAccelerated", ctypes.c_uint32),
        ("integerDotProductAccumulatingSaturating8BitSignedAccelerated", ctypes.c_uint32),
        ("integerDotProductAccumulatingSaturating8BitMixedSignednessAccelerated", ctypes.c_uint32),
        ("integerDotProductAccumulatingSaturating4x8BitPackedUnsignedAccelerated", ctypes.c_uint32),
        ("integerDotProductAccumulatingSaturating4x8BitPackedSignedAccelerated", ctypes.c_uint32),
        (
            "integerDotProductAccumulatingSaturating4x8BitPackedMixedSignednessAccelerated",
            ctypes.c_uint32,
        ),
        ("integerDotProductAccumulatingSaturating16BitUnsignedAccelerated", ctypes.c_uint32),
        ("integerDotProductAccumulatingSaturating16BitSignedAccelerated", ctypes.c_uint32),
        ("integerDotProductAccumulatingSaturating16BitMixedSignednessAccelerated", ctypes.c_uint32),
        ("integerDotProductAccumulatingSaturating32BitUnsignedAccelerated", ctypes.c_uint32),
        ("integerDotProductAccumulatingSaturating32BitSignedAccelerated", ctypes.c_uint32),
        ("integerDotProductAccumulatingSaturating32BitMixedSignednessAccelerated", ctypes.c_uint32),
        ("integerDotProductAccumulatingSaturating64BitUnsignedAccelerated", ctypes.c_uint32),
        ("integerDotProductAccumulatingSaturating64BitSignedAccelerated", ctypes.c_uint32),
        ("integerDotProductAccumulatingSaturating64BitMixedSignednessAccelerated", ctypes.c_uint32),
        ("storageTexelBufferOffsetAlignmentBytes", ctypes.c_uint64),
        ("storageTexelBufferOffsetSingleTexelAlignment", ctypes.c_uint32),
        ("uniformTexelBufferOffsetAlignmentBytes", ctypes.c_uint64),
        ("uniformTexelBufferOffsetSingleTexelAlignment", ctypes.c_uint32),
        ("maxBufferSize", ctypes.c_uint64),
    )


class VkPushConstantRange(Structure):
    __slots__ = ()
    _fields_ = (
        ("stageFlags", ctypes.c_uint32),
        ("offset", ctypes.c_uint32),
        ("size", ctypes.c_uint32),
    )


class VkPipelineLayoutCreateInfo(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 30
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("flags", ctypes.c_uint32),
        ("setLayoutCount", ctypes.c_uint32),
        ("pSetLayouts", ctypes.POINTER(ctypes.c_uint64)),
        ("pushConstantRangeCount", ctypes.c_uint32),
        ("pPushConstantRanges", ctypes.POINTER(VkPushConstantRange)),
    )


class VkPipelineShaderStageRequiredSubgroupSizeCreateInfo(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 1000225001
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("requiredSubgroupSize", ctypes.c_uint32),
    )


class VkQueryPoolCreateInfo(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 11
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("flags", ctypes.c_uint32),
        ("queryType", ctypes.c_int32),
        ("queryCount", ctypes.c_uint32),
        ("pipelineStatistics", ctypes.c_uint32),
    )


class VkExtent3D(Structure):
    __slots__ = ()
    _fields_ = (
        ("width", ctypes.c_uint32),
        ("height", ctypes.c_uint32),
        ("depth", ctypes.c_uint32),
    )


class VkQueueFamilyProperties(Structure):
    __slots__ = ()
    _fields_ = (
        ("queueFlags", ctypes.c_uint32),
        ("queueCount", ctypes.c_uint32),
        ("timestampValidBits", ctypes.c_uint32),
        ("minImageTransferGranularity", VkExtent3D),
    )


class VkSemaphoreCreateInfo(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 9
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("flags", ctypes.c_uint32),
    )


class VkSemaphoreTypeCreateInfo(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 1000207002
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("semaphoreType", ctypes.c_int32),
        ("initialValue", ctypes.c_uint64),
    )


class VkSemaphoreWaitInfo(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 1000207004
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("flags", ctypes.c_uint32),
        ("semaphoreCount", ctypes.c_uint32),
        ("pSemaphores", ctypes.POINTER(ctypes.c_uint64)),
        ("pValues", ctypes.POINTER(ctypes.c_uint64)),
    )


class VkShaderModuleCreateInfo(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 16
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("flags", ctypes.c_uint32),
        ("codeSize", ctypes.c_size_t),
        ("pCode", ctypes.POINTER(ctypes.c_uint32)),
    )


class VkSubmitInfo(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 4
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("waitSemaphoreCount", ctypes.c_uint32),
        ("pWaitSemaphores", ctypes.POINTER(ctypes.c_uint64)),
        ("pWaitDstStageMask", ctypes.POINTER(ctypes.c_uint32)),
        ("commandBufferCount", ctypes.c_uint32),
        ("pCommandBuffers", ctypes.POINTER(ctypes.c_void_p)),
        ("signalSemaphoreCount", ctypes.c_uint32),
        ("pSignalSemaphores", ctypes.POINTER(ctypes.c_uint64)),
    )


class VkTimelineSemaphoreSubmitInfo(Structure):
    __slots__ = ()
    STRUCTURE_TYPE = 1000207003
    _fields_ = (
        ("sType", ctypes.c_int32),
        ("pNext", ctypes.c_void_p),
        ("waitSemaphoreValueCount", ctypes.c_uint32),
        ("pWaitSemaphoreValues", ctypes.POINTER(ctypes.c_uint64)),
        ("signalSemaphoreValueCount", ctypes.c_uint32),
        ("pSignalSemaphoreValues", ctypes.POINTER(ctypes.c_uint64)),
    )


# Each command has its result type, and then the types of its parameters.
COMMANDS: dict[str, tuple[Any, ...]] = {
    "vkAllocateCommandBuffers": (
        ctypes.c_int32,
        ctypes.c_void_p,  # device
        ctypes.POINTER(VkCommandBufferAllocateInfo),  # pAllocateInfo
        ctypes.POINTER(ctypes.c_void_p),  # pCommandBuffers
    ),
    "vkAllocateMemory": (
        ctypes.c_int32,
        ctypes.c_void_p,  # device
        ctypes.POINTER(VkMemoryAllocateInfo),  # pAllocateInfo
        ctypes.c_void_p,  # pAllocator
        ctypes.POINTER(ctypes.c_uint64),  # pMemory
    ),
    "vkBeginCommandBuffer": (
        ctypes.c_int32,
        ctypes.c_void_p,  # commandBuffer
        ctypes.POINTER(VkCommandBufferBeginInfo),  # pBeginInfo
    ),
    "vkBindBufferMemory": (
        ctypes.c_int32,
        ctypes.c_void_p,  # device
        ctypes.c_uint64,  # buffer
        ctypes.c_uint64,  # memory
        ctypes.c_uint64,  # memoryOffset
    ),
    "vkCmdBindPipeline": (
        None,
        ctypes.c_void_p,  # commandBuffer
        ctypes.c_int32,  # pipelineBindPoint
        ctypes.c_uint64,  # pipeline
    ),
    "vkCmdCopyBuffer": (
        None,
        ctypes.c_void_p,  # commandBuffer
        ctypes.c_uint64,  # srcBuffer
        ctypes.c_uint64,  # dstBuffer
        ctypes.c_uint32,  # regionCount
        ctypes.POINTER(VkBufferCopy),  # pRegions
    ),
    "vkCmdDispatch": (
        None,
        ctypes.c_void_p,  # commandBuffer
        ctypes.c_uint32,  # groupCountX
        ctypes.c_uint32,  # groupCountY
        ctypes.c_uint32,  # groupCountZ
    ),
    "vkCmdPipelineBarrier": (
        None,
        ctypes.c_void_p,  # commandBuffer
        ctypes.c_uint32,  # srcStageMask
        ctypes.c_uint32,  # dstStageMask
        ctypes.c_uint32,  # dependencyFlags
        ctypes.c_uint32,  # memoryBarrierCount
        ctypes.POINTER(VkMemoryBarrier),  # pMemoryBarriers
        ctypes.c_uint32,  # bufferMemoryBarrierCount
        ctypes.c_void_p,  # pBufferMemoryBarriers
        ctypes.c_uint32,  # imageMemoryBarrierCount
        ctypes.c_void_p,  # pImageMemoryBarriers
    ),
    "vkCmdPushConstants": (
        None,
        ctypes.c_void_p,  # commandBuffer
        ctypes.c_uint64,  # layout
        ctypes.c_uint32,  # stageFlags
        ctypes.c_uint32,  # offset
        ctypes.c_uint32,  # size
        ctypes.c_void_p,  # pValues
    ),
    "vkCmdResetQueryPool": (
        None,
        ctypes.c_void_p,  # commandBuffer
        ctypes.c_uint64,  # queryPool
        ctypes.c_uint32,  # firstQuery
        ctypes.c_uint32,  # queryCount
    ),
    "vkCmdUpdateBuffer": (
        None,
        ctypes.c_void_p,  # commandBuffer
        ctypes.c_uint64,  # dstBuffer
        ctypes.c_uint64,  # dstOffset
        ctypes.c_uint64,  # dataSize
        ctypes.c_void_p,  # pData
    ),
    "vkCmdWriteTimestamp": (
        None,
        ctypes.c_void_p,  # commandBuffer
        ctypes.c_uint32,  # pipelineStage
        ctypes.c_uint64,  # queryPool
        ctypes.c_uint32,  # query
    ),
    "vkCreateBuffer": (
        ctypes.c_int32,
        ctypes.c_void_p,  # device
        ctypes.POINTER(VkBufferCreateInfo),  # pCreateInfo
        ctypes.c_void_p,  # pAllocator
        ctypes.POINTER(ctypes.c_uint64),  # pBuffer
    ),
    "vkCreateCommandPool": (
        ctypes.c_int32,
        ctypes.c_void_p,  # device
        ctypes.POINTER(VkCommandPoolCreateInfo),  # pCreateInfo
        ctypes.c_void_p,  # pAllocator
        ctypes.POINTER(ctypes.c_uint64),  # pCommandPool
    ),
    "vkCreateComputePipelines": (
        ctypes.c_int32,
        ctypes.c_void_p,  # device
        ctypes.c_uint64,  # pipelineCache
        ctypes.c_uint32,  # createInfoCount
        ctypes.POINTER(VkComputePipelineCreateInfo),  # pCreateInfos
        ctypes.c_void_p,  # pAllocator
        ctypes.POINTER(ctypes.c_uint64),  # pPipelines
    ),
    "vkCreateDevice": (
        ctypes.c_int32,
        ctypes.c_void_p,  # physicalDevice
        ctypes.POINTER(VkDeviceCreateInfo),  # pCreateInfo
        ctypes.c_void_p,  # pAllocator
        ctypes.POINTER(ctypes.c_void_p),  # pDevice
    ),
    "vkCreateInstance": (
        ctypes.c_int32,
        ctypes.POINTER(VkInstanceCreateInfo),  # pCreateInfo
        ctypes.c_void_p,  # pAllocator
        ctypes.POINTER(ctypes.c_void_p),  # pInstance
    ),
    "vkCreatePipelineLayout": (
        ctypes.c_int32,
        ctypes.c_void_p,  # device
        ctypes.POINTER(VkPipelineLayoutCreateInfo),  # pCreateInfo
        ctypes.c_void_p,  # pAllocator
        ctypes.POINTER(ctypes.c_uint64),  # pPipelineLayout
    ),
    "vkCreateQueryPool": (
        ctypes.c_int32,
        ctypes.c_void_p,  # device
        ctypes.POINTER(VkQueryPoolCreateInfo),  # pCreateInfo
        ctypes.c_void_p,  # pAllocator
        ctypes.POINTER(ctypes.c_uint64),  # pQueryPool
    ),
    "vkCreateSemaphore": (
        ctypes.c_int32,
        ctypes.c_void_p,  # device
        ctypes.POINTER(VkSemaphoreCreateInfo),  # pCreateInfo
        ctypes.c_void_p,  # pAllocator
        ctypes.POINTER(ctypes.c_uint64),  # pSemaphore
    ),
    "vkCreateShaderModule": (
        ctypes.c_int32,
        ctypes.c_void_p,  # device
        ctypes.POINTER(VkShaderModuleCreateInfo),  # pCreateInfo
        ctypes.c_void_p,  # pAllocator
        ctypes.POINTER(ctypes.c_uint64),  # pShaderModule
    ),
    "vkDestroyBuffer": (
        None,
        ctypes.c_void_p,  # device
        ctypes.c_uint64,  # buffer
        ctypes.c_void_p,  # pAllocator
    ),
    "vkDestroyCommandPool": (
        None,
        ctypes.c_void_p,  # device
        ctypes.c_uint64,  # commandPool
        ctypes.c_void_p,  # pAllocator
    ),
    "vkDestroyDevice": (
        None,
        ctypes.c_void_p,  # device
        ctypes.c_void_p,  # pAllocator
    ),
    "vkDestroyInstance": (
        None,
        ctypes.c_void_p,  # instance
        ctypes.c_void_p,  # pAllocator
    ),
    "vkDestroyPipeline": (
        None,
        ctypes.c_void_p,  # device
        ctypes.c_uint64,  # pipeline
        ctypes.c_void_p,  # pAllocator
    ),
    "vkDestroyPipelineLayout": (
        None,
        ctypes.c_void_p,  # device
        ctypes.c_uint64,  # pipelineLayout
        ctypes.c_void_p,  # pAllocator
    ),
    "vkDestroyQueryPool": (
        None,
        ctypes.c_void_p,  # device
        ctypes.c_uint64,  # queryPool
        ctypes.c_void_p,  # pAllocator
    ),
    "vkDestroySemaphore": (
        None,
        ctypes.c_void_p,  # device
        ctypes.c_uint64,  # semaphore
        ctypes.c_void_p,  # pAllocator
    ),
    "vkDestroyShaderModule": (
        None,
        ctypes.c_void_p,  # device
        ctypes.c_uint64,  # shaderModule
        ctypes.c_void_p,  # pAllocator
    ),
    "vkEndCommandBuffer": (
        ctypes.c_int32,
        ctypes.c_void_p,  # commandBuffer
    ),
    "vkEnumerateDeviceExtensionProperties": (
        ctypes.c_int32,
        ctypes.c_void_p,  # physicalDevice
        ctypes.c_char_p,  # pLayerName
        ctypes.POINTER(ctypes.c_uint32),  # pPropertyCount
        ctypes.POINTER(VkExtensionProperties),  # pProperties
    ),
    "vkEnumeratePhysicalDevices": (
        ctypes.c_int32,
        ctypes.c_void_p,  # instance
        ctypes.POINTER(ctypes.c_uint32),  # pPhysicalDeviceCount
        ctypes.POINTER(ctypes.c_void_p),  # pPhysicalDevices
    ),
    "vkFreeMemory": (
        None,
        ctypes.c_void_p,  # device
        ctypes.c_uint64,  # memory
        ctypes.c_void_p,  # pAllocator
    ),
    "vkGetBufferDeviceAddress": (
        ctypes.c_uint64,
        ctypes.c_void_p,  # device
        ctypes.POINTER(VkBufferDeviceAddressInfo),  # pInfo
    ),
    "vkGetBufferMemoryRequirements": (
        None,
        ctypes.c_void_p,  # device
        ctypes.c_uint64,  # buffer
        ctypes.POINTER(VkMemoryRequirements),  # pMemoryRequirements
    ),
    "vkGetDeviceProcAddr": (
        ctypes.c_void_p,
        ctypes.c_void_p,  # device
        ctypes.c_char_p,  # pName
    ),
    "vkGetDeviceQueue": (
        None,
        ctypes.c_void_p,  # device
        ctypes.c_uint32,  # queueFamilyIndex
        ctypes.c_uint32,  # queueIndex
        ctypes.POINTER(ctypes.c_void_p),  # pQueue
    ),
    "vkGetInstanceProcAddr": (
        ctypes.c_void_p,
        ctypes.c_void_p,  # instance
        ctypes.c_char_p,  # pName
    ),
    "vkGetPhysicalDeviceFeatures2": (
        None,
        ctypes.c_void_p,  # physicalDevice
        ctypes.POINTER(VkPhysicalDeviceFeatures2),  # pFeatures
    ),
    "vkGetPhysicalDeviceMemoryProperties": (
        None,
        ctypes.c_void_p,  # physicalDevice
        ctypes.POINTER(VkPhysicalDeviceMemoryProperties),  # pMemoryProperties
    ),
    "vkGetPhysicalDeviceProperties": (
        None,
        ctypes.c_void_p,  # physicalDevice
        ctypes.POINTER(VkPhysicalDeviceProperties),  # pProperties
    ),
    "vkGetPhysicalDeviceProperties2": (
        None,
        ctypes.c_void_p,  # physicalDevice
        ctypes.POINTER(VkPhysicalDeviceProperties2),  # pProperties
    ),
    "vkGetPhysicalDeviceQueueFamilyProperties": (
        None,
        ctypes.c_void_p,  # physicalDevice
        ctypes.POINTER(ctypes.c_uint32),  # pQueueFamilyPropertyCount
        ctypes.POINTER(VkQueueFamilyProperties),  # pQueueFamilyProperties
    ),
    "vkGetQueryPoolResults": (
        ctypes.c_int32,
        ctypes.c_void_p,  # device
        ctypes.c_uint64,  # queryPool
        ctypes.c_uint32,  # firstQuery
        ctypes.c_uint32,  # queryCount
        ctypes.c_size_t,  # dataSize
        ctypes.c_void_p,  # pData
        ctypes.c_uint64,  # stride
        ctypes.c_uint32,  # flags
    ),
    "vkGetSemaphoreCounterValue": (
        ctypes.c_int32,
        ctypes.c_void_p,  # device
        ctypes.c_uint64,  # semaphore
        ctypes.POINTER(ctypes.c_uint64),  # pValue
    ),
    "vkMapMemory": (
        ctypes.c_int32,
        ctypes.c_void_p,  # device
        ctypes.c_uint64,  # memory
        ctypes.c_uint64,  # offset
        ctypes.c_uint64,  # size
        ctypes.c_uint32,  # flags
        ctypes.POINTER(ctypes.c_void_p),  # ppData
    ),
    "vkQueueSubmit": (
        ctypes.c_int32,
        ctypes.c_void_p,  # queue
        ctypes.c_uint32,  # submitCount
        ctypes.POINTER(VkSubmitInfo),  # pSubmits
        ctypes.c_uint64,  # fence
    ),
    "vkResetCommandPool": (
        ctypes.c_int32,
        ctypes.c_void_p,  # device
        ctypes.c_uint64,  # commandPool
        ctypes.c_uint32,  # flags
    ),
    "vkWaitSemaphores": (
        ctypes.c_int32,
        ctypes.c_void_p,  # device
        ctypes.POINTER(VkSemaphoreWaitInfo),  # pWaitInfo
        ctypes.c_uint64,  # timeout
    ),
}

"""The numbers of SPIR-V's operands, as its specification has them.

Scopes, memory semantics and group operations also appear in IR, so they are in
`analysis/opencl/memory_model.py`.
"""

from enum import IntEnum


class StorageClass(IntEnum):
    UNIFORM_CONSTANT = 0
    INPUT = 1
    WORKGROUP = 4
    CROSS_WORKGROUP = 5
    FUNCTION = 7
    GENERIC = 8
    PUSH_CONSTANT = 9
    PHYSICAL_STORAGE_BUFFER = 5349


class Decoration(IntEnum):
    SPEC_ID = 1
    BLOCK = 2
    ARRAY_STRIDE = 6
    C_PACKED = 10
    BUILT_IN = 11
    RESTRICT = 19
    VOLATILE = 21
    CONSTANT = 22
    SATURATED_CONVERSION = 28
    OFFSET = 35
    FUNC_PARAM_ATTR = 38
    FP_ROUNDING_MODE = 39
    FP_FAST_MATH_MODE = 40
    LINKAGE_ATTRIBUTES = 41
    NO_CONTRACTION = 42
    ALIGNMENT = 44
    MAX_BYTE_OFFSET = 45
    NO_SIGNED_WRAP = 4469
    NO_UNSIGNED_WRAP = 4470


class ExecutionMode(IntEnum):
    LOCAL_SIZE = 17
    LOCAL_SIZE_HINT = 18
    VEC_TYPE_HINT = 30
    CONTRACTION_OFF = 31
    SUBGROUP_SIZE = 35
    SUBGROUPS_PER_WORKGROUP = 36
    LOCAL_SIZE_ID = 38
    DENORM_PRESERVE = 4459
    DENORM_FLUSH_TO_ZERO = 4460
    SIGNED_ZERO_INF_NAN_PRESERVE = 4461
    ROUNDING_MODE_RTE = 4462
    ROUNDING_MODE_RTZ = 4463


class FunctionControl(IntEnum):
    NONE = 0
    INLINE = 1
    DONT_INLINE = 2


class LoopControl(IntEnum):
    UNROLL = 0x1
    DONT_UNROLL = 0x2
    PARTIAL_COUNT = 0x100


class MemoryAccess(IntEnum):
    VOLATILE = 1
    ALIGNED = 2
    NONTEMPORAL = 4
    MAKE_POINTER_AVAILABLE = 0x8
    MAKE_POINTER_VISIBLE = 0x10
    NON_PRIVATE_POINTER = 0x20


class ImageOperands(IntEnum):
    LOD = 0x2
    GRAD = 0x4
    SAMPLE = 0x40
    SIGN_EXTEND = 0x1000
    ZERO_EXTEND = 0x2000


class FunctionParameterAttribute(IntEnum):
    ZEXT = 0
    SEXT = 1
    BY_VAL = 2
    SRET = 3
    NO_ALIAS = 4
    NO_CAPTURE = 5
    NO_WRITE = 6
    NO_READ_WRITE = 7


class LinkageType(IntEnum):
    EXPORT = 0
    IMPORT = 1


ROUNDING_MODES = {"rte": 0, "rtz": 1, "rtp": 2, "rtn": 3}

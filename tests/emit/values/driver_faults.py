"""These rows do not run on these drivers, which get them wrong whoever writes the SPIR-V.

An entry needs evidence: the row must fail in the same way when the driver compiles the OpenCL C
itself, or when `llvm-spirv` translates the IR. The drivers are PoCL 7.1, Intel's CPU runtime 2026
and Mesa 25.0 on llvmpipe. For lavapipe 26.2, a shader in GLSL must fail in the same way.
"""

from typing import NamedTuple


class Fault(NamedTuple):
    drivers: list[str]
    reason: str
    rows: list[str]


FAULTS = [
    Fault(
        ["pocl", "mesa"],
        "A zero result has the wrong sign.",
        [
            "atanpi(double)",
            "cospi(double)",
            "cospi(float)",
            "fract(double)",
            "fract(float)",
            "fract(float2)",
            "sinpi(double)",
            "sinpi(float)",
            "tanpi(double)",
            "tanpi(float)",
        ],
    ),
    Fault(
        ["intel", "mesa"],
        "The saturation of a signed 64-bit result is wrong.",
        ["mad_sat(long, long, long)"],
    ),
    Fault(
        ["pocl"],
        "The result is always 1.",
        ["get_enqueued_num_sub_groups()"],
    ),
    Fault(
        ["pocl"],
        "The driver reports cl_khr_subgroup_ballot, but cannot link these functions.",
        [
            "get_sub_group_eq_mask() & sub_group_ballot(1)",
            "get_sub_group_ge_mask() & sub_group_ballot(1)",
            "get_sub_group_gt_mask() & sub_group_ballot(1)",
            "get_sub_group_le_mask() & sub_group_ballot(1)",
            "get_sub_group_lt_mask() & sub_group_ballot(1)",
            "sub_group_ballot_bit_count(a) of uint4",
            "sub_group_ballot_bit_extract(a, 2) of uint4",
            "sub_group_ballot_exclusive_scan(a) of uint4",
            "sub_group_ballot_find_lsb(a) of uint4",
            "sub_group_ballot_find_msb(a) of uint4",
            "sub_group_ballot_inclusive_scan(a) of uint4",
            "sub_group_broadcast_first(a) of int",
            "sub_group_inverse_ballot((uint4)(6, 0, 0, 0))",
            "sub_group_non_uniform_broadcast(a, 1) of int",
            "sub_group_non_uniform_broadcast(a, 2) of int2",
        ],
    ),
    Fault(
        ["intel"],
        "A lane with a NaN gives 0 and not 1.",
        ["step(float, float4)", "step(float3, float3)"],
    ),
    Fault(
        ["mesa"],
        "A zero result has the wrong sign.",
        [
            "atan(double)",
            "erf(double)",
            "fma(float, float, float)",
            "fma(float2, float2, float2)",
            "llvm.fma.f32(float, float, float)",
            "llvm.fma.v2f32(<2 x float>, <2 x float>, <2 x float>)",
            "modf(double)",
            "nextafter(double, double)",
            "nextafter(float, float)",
            "nextafter(float2, float2)",
            "round(double)",
            "sign(double2)",
            "sign(float)",
            "trunc(double)",
        ],
    ),
    Fault(
        ["mesa"],
        "The cast becomes `c ? -1.0f : 0.0f`, which gives -0 for a false condition.",
        ["sitofp to float(i1)"],
    ),
    Fault(
        ["mesa"],
        "The result for the smallest normal float is outside the bound.",
        ["rootn(float, int)", "rootn(float2, int2)", "tgamma(float)"],
    ),
    Fault(
        ["mesa"],
        "The result in double precision is outside the bound.",
        [
            "cos(double)",
            "cosh(double)",
            "exp(double)",
            "exp10(double)",
            "expm1(double)",
            "fma(double, double, double)",
            "fmod(double, double)",
            "frem(double, double)",
            "pow(double, double)",
            "pown(double, int)",
            "powr(double, double)",
            "remainder(double, double)",
            "remquo(double, double)",
            "rootn(double, int)",
            "sin(double)",
            "sincos(double)",
            "sinh(double)",
            "tan(double)",
            "tgamma(double)",
        ],
    ),
    Fault(
        ["mesa"],
        "A NaN becomes a number.",
        ["ldexp(double, int)"],
    ),
    Fault(
        ["mesa"],
        "A double is rounded in the wrong direction, or overflows to NaN.",
        [
            "__spirv_FConvert_Rfloat_rtp(double)",
            "convert_float_rtn(double)",
            "convert_float_rtp(double)",
            "convert_float_rtz(double)",
            "convert_long_rte(double)",
            "convert_long_sat_rte(double)",
            "rint(double)",
            "vstore_half(ushort2, ulong, double)",
            "vstore_half2_rtp(ushort4, ulong, double2)",
        ],
    ),
    Fault(
        ["mesa"],
        "The result has the sign of the dividend.",
        ["__spirv_SMod(int, int)"],
    ),
    Fault(
        ["lavapipe"],
        "A load from a uniform address runs, and crashes, in a short branch that is not taken.",
        ["load through a generic pointer(int, int)"],
    ),
]


def is_known(driver, row):
    return any(driver in fault.drivers and row.name in fault.rows for fault in FAULTS)

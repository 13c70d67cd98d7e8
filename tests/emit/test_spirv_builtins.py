"""Every built-in function gives valid SPIR-V and no import."""

import re

import pytest

import kernelpass
from kernelpass import emit
from kernelpass.emit import spirv
from tests import pocl7
from tests.support import clang, run_tool

EXTENSIONS = [
    "cl_khr_extended_bit_ops",
    "cl_khr_integer_dot_product",
    "cl_khr_kernel_clock",
    "cl_khr_subgroup_rotate",
    "cl_khr_work_group_uniform_arithmetic",
    "cl_ext_float_atomics",
    "__opencl_c_integer_dot_product_input_4x8bit",
    "__opencl_c_integer_dot_product_input_4x8bit_packed",
]
PROTOTYPE = re.compile(r"([\w *]+?)\s*\b(\w+)\s*\(([^()]*)\)\s*;")
# Vendors' own, and device-side enqueue.
LEFT_OUT = ("intel_", "amd_", "arm_", "ndrange_", "printf", "__")


def header(version):
    flags = ["-x", "cl", "-target", "spir64", "-cl-std=CL3.0", "-cl-no-stdinc", "-w"]
    flags += [f"-D{each}=1" for each in EXTENSIONS]
    return run_tool(
        f"clang-{version}", *flags, "-E", "-P", "-", input="#include <opencl-c.h>"
    ).decode()


def callers(text):
    """For each overload, a function that passes its own parameters on."""
    plain = re.sub(r"__attribute__\(\((?:[^()]|\([^()]*\))*\)\)|(?m:^#.*)", "", text)
    for number, (result, name, listed) in enumerate(PROTOTYPE.findall(plain)):
        # OpenCL's environment allows a level of detail in a write, and spirv-val does not.
        if not name.startswith(LEFT_OUT) and not (
            name.startswith("write_image") and listed.count(",") == 3
        ):
            types = [
                re.sub(
                    r"(?<=[ *])(?!\w+_t$|u?(?:char|short|int|long)\d*$|atomic_)[a-z_]\w*$",
                    "",
                    each.strip(),
                )
                if re.search(
                    r"\*\s*\w+$|^(?:\w+ )*?(?!const|volatile|\w*_only|\w*read_write|unsigned)\w+ \w+$",
                    each.strip(),
                )
                else each
                for each in listed.split(",")
                if each.strip() not in ("", "void")
            ]
            parameters = ", ".join(f"{each} a{at}" for at, each in enumerate(types))
            passed = [f"a{at}" for at in range(len(types))]
            passed[-1:] = ["4"] if "clustered" in name else passed[-1:]
            yield (
                name,
                f"{result} call{number}({parameters}) {{ return {name}({', '.join(passed)}); }}",
            )


@pytest.mark.parametrize("version", [15, 16, 22])
def test_every_overload(version):
    text = header(version)
    names, functions = zip(*callers(text), strict=True)
    assert len(functions) > 12_000
    assert {"read_imageh", "sub_group_ballot", "vstorea_half3_rtn", "get_fence"} <= set(names)
    extensions = "".join(
        f"#pragma OPENCL EXTENSION cl_khr_{each} : enable\n" for each in ("fp16", "fp64")
    )
    flags = ["-cl-std=CL3.0", "-cl-no-stdinc", "-O1"]
    module = kernelpass.parse(clang(version, "\n".join([text, extensions, *functions]), *flags))
    translation = spirv.translate(module, emit.Settings())
    pocl7.validate(translation.binary)
    assert translation.imports == []


@pytest.mark.parametrize(
    ("call", "capability", "extension"),
    [
        ("*p = __builtin_bitreverse32(*p)", None, None),
        ("__atomic_fetch_add((global float *)p, 1.0f, 0)", None, None),
        ("*p = vload_half(0, (global half *)p)", "Float16Buffer", None),
        ("*p = bit_reverse(*p)", "BitInstructions", "SPV_KHR_bit_instructions"),
        (
            "*p = dot_4x8packed_ss_int(p[0], p[1])",
            "DotProductInput4x8BitPacked",
            "SPV_KHR_integer_dot_product",
        ),
        (
            "atomic_fetch_add((global atomic_float *)p, 1.0f)",
            "AtomicFloat32AddEXT",
            "SPV_EXT_shader_atomic_float_add",
        ),
    ],
)
def test_only_the_source_calls_for_an_extension(call, capability, extension):
    source = f"kernel void k(global int *p) {{ {call}; }}"
    flags = [
        "-cl-std=CL3.0",
        "-O2",
        "-include",
        "opencl-c.h",
        *(f"-D{each}=1" for each in EXTENSIONS),
    ]
    translation = spirv.translate(kernelpass.parse(clang(22, source, *flags)), emit.Settings())
    pocl7.validate(translation.binary)
    assert translation.extensions == [extension] * bool(extension)
    further = set(translation.capabilities) - {
        "Addresses",
        "Kernel",
        "Linkage",
        "Int8",
        "Int64",
        "DotProduct",
        "GenericPointer",
    }
    assert further == {capability} - {None}


SYCL = """
target triple = "spirv64-unknown-unknown"
@__spirv_BuiltInGlobalInvocationId = external addrspace(1) constant <3 x i64>, align 32
@__spirv_BuiltInSubgroupId = external addrspace(1) constant i32
define spir_kernel void @k(ptr addrspace(1) %out, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image) {
  %ids = load <3 x i64>, ptr addrspace(4) addrspacecast (ptr addrspace(1) @__spirv_BuiltInGlobalInvocationId to ptr addrspace(4))
  %y = load i64, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @__spirv_BuiltInGlobalInvocationId, i64 8)
  %group = load i32, ptr addrspace(1) @__spirv_BuiltInSubgroupId
  %size = call i64 @_Z20__spirv_GlobalSize_xv()
  %local = call i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 %group)
  %old = call i32 @_Z18__spirv_AtomicIAddPU3AS1iN5__spv5Scope4FlagENS1_19MemorySemanticsMask4FlagEi(ptr addrspace(1) %out, i32 1, i32 896, i32 1)
  call void @_Z22__spirv_ControlBarrierjjj(i32 2, i32 2, i32 272)
  %sum = call i32 @_Z17__spirv_GroupIAddjji(i32 3, i32 1, i32 %old)
  %texel = call <4 x i32> @_Z24__spirv_ImageRead_Ruint4PU3AS133__spirv_Image__void_1_0_0_0_0_0_0Dv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, <2 x i32> zeroinitializer)
  %set = call float @_Z20__spirv_SpecConstantif(i32 7, float 1.5)
  %root = call float @_Z16__spirv_ocl_sqrtf(float %set)
  %nan = call i1 @_Z13__spirv_IsNanf(float %root)
  %byte = call i8 @_Z34__spirv_ConvertFToU_Ruchar_sat_rtpf(float %root)
  %loaded = call <2 x float> @_Z26__spirv_ocl_vloadn_Rfloat2mPU3AS1Kfi(i64 %y, ptr addrspace(1) %out, i32 2)
  ret void
}
!spirv.ExecutionMode = !{!0}
!0 = !{ptr @k, i32 17, i32 4, i32 1, i32 1}
"""


def test_functions_that_name_an_instruction():
    calls = re.findall(r"call (<.*?>|\w+) (@\w+)\((.*)\)", SYCL)
    declared = "".join(
        f"declare {result} {name}({re.sub(r' (?:%[a-z]+|[0-9.]+|zeroinitializer)(?=$|, [a-z<])', '', passed)})\n"
        for result, name, passed in calls
    )
    module = kernelpass.parse(SYCL + declared)
    kernelpass.run(module, "verify")
    translation = spirv.translate(module, emit.Settings())
    pocl7.validate(translation.binary)
    assert translation.imports == []
    text = pocl7.disassemble(translation.binary)
    for expected in (
        *(
            "BuiltIn GlobalInvocationId",
            "BuiltIn SubgroupId",
            "BuiltIn GlobalSize",
            "LocalSize 4 1 1",
        ),
        *(
            "%uint_1 %uint_896 %uint_1",
            "OpControlBarrier %uint_2 %uint_2 %uint_272",
            "%uint_3 InclusiveScan",
        ),
        *(
            "OpImageRead %v4uint",
            "SpecId 7",
            "OpSpecConstant %float 1.5",
            " sqrt ",
            "OpIsNan %bool",
        ),
        *("SaturatedConversion", "FPRoundingMode RTP", " vloadn "),
    ):
        assert expected in text

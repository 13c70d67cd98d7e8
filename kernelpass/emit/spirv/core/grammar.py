"""The numbers of the instructions, capabilities and built-ins that the writer uses.

They are those of the SPIR-V specification, and a test compares them with its grammar.
"""

from __future__ import annotations


def parse_numbers(text: str) -> dict[str, int]:
    """Parse a list such as `Undef=1 Source=3`."""
    numbers = {}
    for entry in text.split():
        name, number = entry.split("=")
        numbers[name] = int(number)
    return numbers


# The instructions are grouped by the capability that they need. If that depends on the operands,
# the rule that writes the instruction asks for it.
_INSTRUCTIONS = {
    "": """
        Undef=1 Source=3 Name=5 String=7 Line=8 Extension=10 ExtInstImport=11 ExtInst=12
        MemoryModel=14 EntryPoint=15 ExecutionMode=16 Capability=17 TypeVoid=19 TypeBool=20
        TypeInt=21 TypeFloat=22 TypeVector=23 TypeImage=25 TypeSampler=26
        TypeSampledImage=27 TypeArray=28 TypeStruct=30 TypePointer=32 TypeFunction=33
        TypeEvent=34 ConstantTrue=41 ConstantFalse=42 Constant=43 ConstantComposite=44
        ConstantNull=46 SpecConstantTrue=48 SpecConstantFalse=49 SpecConstant=50
        SpecConstantComposite=51 SpecConstantOp=52 Function=54 FunctionParameter=55
        FunctionEnd=56 FunctionCall=57 Variable=59 Load=61 Store=62 CopyMemorySized=64
        AccessChain=65 InBoundsAccessChain=66 MemberDecorate=72 ExecutionModeId=331
        UMulExtended=151 SMulExtended=152 SelectionMerge=247
        PtrAccessChain=67 GenericPtrMemSemantics=69 InBoundsPtrAccessChain=70 Decorate=71
        VectorExtractDynamic=77 VectorInsertDynamic=78 VectorShuffle=79
        CompositeConstruct=80 CompositeExtract=81 CompositeInsert=82 SampledImage=86
        ImageSampleExplicitLod=88 ImageRead=98 ImageWrite=99 ImageQueryFormat=101
        ImageQueryOrder=102 ImageQuerySizeLod=103 ImageQuerySize=104 ImageQueryLevels=106
        ImageQuerySamples=107 ConvertFToU=109 ConvertFToS=110 ConvertSToF=111
        ConvertUToF=112 UConvert=113 SConvert=114 FConvert=115 ConvertPtrToU=117
        SatConvertSToU=118 SatConvertUToS=119 ConvertUToPtr=120 PtrCastToGeneric=121
        GenericCastToPtr=122 GenericCastToPtrExplicit=123 Bitcast=124 FNegate=127 IAdd=128
        FAdd=129 ISub=130 FSub=131 IMul=132 FMul=133 UDiv=134 SDiv=135 FDiv=136 UMod=137
        SRem=138 SMod=139 FMod=141 VectorTimesScalar=142 Dot=148 Any=154 All=155
        IsNan=156 IsInf=157 IsFinite=158 IsNormal=159 SignBitSet=160 Ordered=162
        Unordered=163 LogicalEqual=164 LogicalNotEqual=165 LogicalOr=166 LogicalAnd=167
        Select=169 IEqual=170 INotEqual=171 UGreaterThan=172 SGreaterThan=173
        UGreaterThanEqual=174 SGreaterThanEqual=175 ULessThan=176 SLessThan=177
        ULessThanEqual=178 SLessThanEqual=179 FOrdEqual=180 FUnordEqual=181 FOrdNotEqual=182
        FUnordNotEqual=183 FOrdLessThan=184 FUnordLessThan=185 FOrdGreaterThan=186
        FUnordGreaterThan=187 FOrdLessThanEqual=188 FUnordLessThanEqual=189
        FOrdGreaterThanEqual=190 FUnordGreaterThanEqual=191 ShiftRightLogical=194
        ShiftRightArithmetic=195 ShiftLeftLogical=196 BitwiseOr=197 BitwiseXor=198
        BitwiseAnd=199 BitCount=205 ControlBarrier=224 MemoryBarrier=225 AtomicLoad=227
        AtomicStore=228 AtomicExchange=229 AtomicCompareExchange=230 AtomicIIncrement=232
        AtomicIDecrement=233 AtomicIAdd=234 AtomicISub=235 AtomicSMin=236 AtomicUMin=237
        AtomicSMax=238 AtomicUMax=239 AtomicAnd=240 AtomicOr=241 AtomicXor=242 Phi=245
        LoopMerge=246
        Label=248 Branch=249 BranchConditional=250 Switch=251 Return=253 ReturnValue=254
        Unreachable=255 GroupAsyncCopy=259 GroupWaitEvents=260 AtomicFlagTestAndSet=318
        AtomicFlagClear=319 GroupNonUniformIAdd=349 GroupNonUniformFAdd=350
        GroupNonUniformIMul=351 GroupNonUniformFMul=352 GroupNonUniformSMin=353
        GroupNonUniformUMin=354 GroupNonUniformFMin=355 GroupNonUniformSMax=356
        GroupNonUniformUMax=357 GroupNonUniformFMax=358 GroupNonUniformBitwiseAnd=359
        GroupNonUniformBitwiseOr=360 GroupNonUniformBitwiseXor=361
        GroupNonUniformLogicalAnd=362 GroupNonUniformLogicalOr=363
        GroupNonUniformLogicalXor=364 AtomicFMinEXT=5614 AtomicFMaxEXT=5615
        AtomicFAddEXT=6035""",
    "LiteralSampler": "ConstantSampler=45",
    "BitInstructions": """
        BitFieldInsert=201 BitFieldSExtract=202 BitFieldUExtract=203 BitReverse=204""",
    "Groups": """
        GroupAll=261 GroupAny=262 GroupBroadcast=263 GroupIAdd=264 GroupFAdd=265
        GroupFMin=266 GroupUMin=267 GroupSMin=268 GroupFMax=269 GroupUMax=270 GroupSMax=271""",
    "Pipes": """
        TypeReserveId=36 TypePipe=38 ReadPipe=274 WritePipe=275 ReservedReadPipe=276
        ReservedWritePipe=277 ReserveReadPipePackets=278 ReserveWritePipePackets=279
        CommitReadPipe=280 CommitWritePipe=281 IsValidReserveId=282 GetNumPipePackets=283
        GetMaxPipePackets=284 GroupReserveReadPipePackets=285
        GroupReserveWritePipePackets=286 GroupCommitReadPipe=287 GroupCommitWritePipe=288""",
    "DeviceEnqueue": """
        TypeDeviceEvent=35 TypeQueue=37 EnqueueMarker=291 RetainEvent=297 ReleaseEvent=298
        CreateUserEvent=299 IsValidEvent=300 SetUserEventStatus=301
        CaptureEventProfilingInfo=302 GetDefaultQueue=303""",
    "GroupNonUniform": "GroupNonUniformElect=333",
    "GroupNonUniformVote": """
        GroupNonUniformAll=334 GroupNonUniformAny=335 GroupNonUniformAllEqual=336""",
    "GroupNonUniformBallot": """
        GroupNonUniformBroadcast=337 GroupNonUniformBroadcastFirst=338
        GroupNonUniformBallot=339 GroupNonUniformInverseBallot=340
        GroupNonUniformBallotBitExtract=341 GroupNonUniformBallotBitCount=342
        GroupNonUniformBallotFindLSB=343 GroupNonUniformBallotFindMSB=344""",
    "GroupNonUniformShuffle": """
        GroupNonUniformShuffle=345 GroupNonUniformShuffleXor=346""",
    "GroupNonUniformShuffleRelative": """
        GroupNonUniformShuffleUp=347 GroupNonUniformShuffleDown=348""",
    "GroupNonUniformRotateKHR": "GroupNonUniformRotateKHR=4431",
    "GroupUniformArithmeticKHR": """
        GroupIMulKHR=6401 GroupFMulKHR=6402 GroupBitwiseAndKHR=6403 GroupBitwiseOrKHR=6404
        GroupBitwiseXorKHR=6405 GroupLogicalAndKHR=6406 GroupLogicalOrKHR=6407
        GroupLogicalXorKHR=6408""",
    "DotProduct": """
        SDot=4450 UDot=4451 SUDot=4452 SDotAccSat=4453 UDotAccSat=4454 SUDotAccSat=4455""",
    "ShaderClockKHR": "ReadClockKHR=5056",
    "SubgroupShuffleINTEL": """
        SubgroupShuffleINTEL=5571 SubgroupShuffleDownINTEL=5572 SubgroupShuffleUpINTEL=5573
        SubgroupShuffleXorINTEL=5574""",
}
INSTRUCTIONS = {
    name: (number, capability)
    for capability, listed in _INSTRUCTIONS.items()
    for name, number in parse_numbers(listed).items()
}
# The capabilities are grouped by the minor version that added them to the core, and by the
# extension that offers them in earlier versions.
_CAPABILITIES: dict[tuple[int | None, str], str] = {
    (0, ""): """
        Addresses=4 Linkage=5 Kernel=6 Vector16=7 Float16Buffer=8 Float16=9 Float64=10
        Int64=11 Int64Atomics=12 ImageBasic=13 ImageReadWrite=14 ImageMipmap=15 Pipes=17
        DeviceEnqueue=19 LiteralSampler=20 Int16=22 GenericPointer=38 Int8=39 Sampled1D=43
        SampledBuffer=46 Groups=18 Shader=1""",
    (1, ""): "SubgroupDispatch=58",
    (3, ""): """
        GroupNonUniform=61 GroupNonUniformVote=62 GroupNonUniformArithmetic=63
        GroupNonUniformBallot=64 GroupNonUniformShuffle=65 GroupNonUniformShuffleRelative=66
        GroupNonUniformClustered=67 StorageBuffer16BitAccess=4433""",
    (5, ""): """
        StorageBuffer8BitAccess=4448 VulkanMemoryModel=5345 VulkanMemoryModelDeviceScope=5346
        PhysicalStorageBufferAddresses=5347""",
    (None, "SPV_KHR_subgroup_rotate"): "GroupNonUniformRotateKHR=6026",
    (None, "SPV_KHR_uniform_group_instructions"): "GroupUniformArithmeticKHR=6400",
    (6, "SPV_KHR_integer_dot_product"): """
        DotProduct=6019 DotProductInputAll=6016 DotProductInput4x8Bit=6017
        DotProductInput4x8BitPacked=6018""",
    (None, "SPV_KHR_shader_clock"): "ShaderClockKHR=5055",
    (None, "SPV_INTEL_subgroups"): "SubgroupShuffleINTEL=5568",
    (None, "SPV_KHR_bit_instructions"): "BitInstructions=6025",
    (None, "SPV_EXT_shader_atomic_float16_add"): "AtomicFloat16AddEXT=6095",
    (None, "SPV_EXT_shader_atomic_float_min_max"): """
        AtomicFloat16MinMaxEXT=5616 AtomicFloat32MinMaxEXT=5612 AtomicFloat64MinMaxEXT=5613""",
    (None, "SPV_EXT_shader_atomic_float_add"): "AtomicFloat32AddEXT=6033 AtomicFloat64AddEXT=6034",
    (4, "SPV_KHR_float_controls"): """
        DenormPreserve=4464 DenormFlushToZero=4465 SignedZeroInfNanPreserve=4466
        RoundingModeRTE=4467 RoundingModeRTZ=4468""",
}
CAPABILITIES = {
    name: (number, since, extension)
    for (since, extension), listed in _CAPABILITIES.items()
    for name, number in parse_numbers(listed).items()
}
BUILT_INS = parse_numbers(
    """NumWorkgroups=24 WorkgroupSize=25 WorkgroupId=26 LocalInvocationId=27
    GlobalInvocationId=28 LocalInvocationIndex=29 WorkDim=30 GlobalSize=31
    EnqueuedWorkgroupSize=32 GlobalOffset=33 GlobalLinearId=34 SubgroupSize=36
    SubgroupMaxSize=37 NumSubgroups=38 NumEnqueuedSubgroups=39 SubgroupId=40
    SubgroupLocalInvocationId=41 SubgroupEqMask=4416 SubgroupGeMask=4417 SubgroupGtMask=4418
    SubgroupLeMask=4419 SubgroupLtMask=4420"""
)

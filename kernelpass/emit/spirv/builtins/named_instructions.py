"""The `__spirv_NAME` of SYCL, HIP and Julia, whose arguments are the operands of `OpNAME`."""

from __future__ import annotations

from kernelpass.emit.spirv.builtins import conversions, images, mathematics, memory
from kernelpass.emit.spirv.builtins.atomics import float_update
from kernelpass.emit.spirv.builtins.queues import refuse_enqueuing
from kernelpass.emit.spirv.builtins.rules import Rule, Site, expanded
from kernelpass.emit.spirv.grammar import EXTENDED
from kernelpass.emit.spirv.ordering import atomic_pointer
from kernelpass.emit.spirv.words import RefusalError
from kernelpass.ir import I1, I8, I32, VOID, Literal, TargetType, VectorType

_ENQUEUING = ("__enqueue_kernel", "__get_kernel_", "ndrange_")
_WITH_SECOND_RESULT = ("fract", "modf", "sincos", "frexp", "lgamma_r", "remquo")
_ARITHMETIC = "{IAdd,FAdd,FMin,UMin,SMin,FMax,UMax,SMax}"
_FURTHER_ARITHMETIC = "{IMul,FMul,BitwiseAnd,BitwiseOr,BitwiseXor,LogicalAnd,LogicalOr,LogicalXor}"
_CLUSTERED = 3


def _parts(site: Site) -> list[str]:
    """Such as `ConvertFToU`, `Ruint2`, `sat`."""
    return site.name.removeprefix("__spirv_").split("_")


def _finish(site: Site, *operands: int) -> int | None:
    if site.result is VOID:
        site.w.do(_parts(site)[0], *operands)
        return None
    return site.w.op(_parts(site)[0], site.result, *operands)


def _plain(site: Site) -> int | None:
    return _finish(site, *site.ids())


def _predicate(site: Site) -> int:
    """Its result may be spelled as a number, and so may the booleans that it takes."""
    name, operands = _parts(site)[0], site.ids()
    if name.endswith(("All", "Any")):
        operands[-1] = site.w.as_boolean(site.arguments[-1])
    name = "FOrdNotEqual" if name == "LessOrGreater" else name  # which 1.6 no longer has
    return site.w.as_number(site.w.op(name, site.result.with_scalar(I1), *operands), site.result)


def _atomic(site: Site) -> int | None:
    name, is_flag = _parts(site)[0], "Flag" in site.name
    type_ = I32 if is_flag else site.types[-1] if site.result is VOID else site.result
    operands = [atomic_pointer(site.w, site.arguments[0], type_), *site.ids(1)]
    if name.endswith("EXT"):
        float_update(site, name.removeprefix("AtomicF").removesuffix("EXT"))
    if name.endswith("Weak"):  # which 1.4 no longer has
        return site.w.op("AtomicCompareExchange", type_, *operands)
    return _finish(site, *operands)


def _group_operation(site: Site) -> int | None:
    if "NonUniform" in site.name and "Ballot" not in site.name:
        is_clustered = site.literal(1) == _CLUSTERED
        site.w.binary.require(
            "GroupNonUniformClustered" if is_clustered else "GroupNonUniformArithmetic"
        )
    return _finish(site, site.id(0), site.literal(1), *site.ids(2))


def _copy(site: Site) -> int | None:
    ends = (site.w.pointer(each, site.pointee(1)) for each in site.arguments[1:3])
    return _finish(site, site.id(0), *ends, *site.ids(3))


def _wait(site: Site) -> int | None:
    return _finish(
        site, site.id(0), site.id(1), site.w.pointer(site.arguments[2], TargetType("spirv.Event"))
    )


def _image_access(site: Site) -> int | None:
    """A mask of further operands may follow the fixed ones."""
    count = 3 if site.result is VOID else 2
    mask = site.literal(count) if len(site.arguments) > count else 0
    texel = site.types[2] if site.result is VOID else site.result
    is_unsigned = (
        not site.is_signed(2) if site.result is VOID else _parts(site)[-1].startswith("Ru")
    )
    mask |= 0 if mask >> 12 else images.extension_of(site, texel, is_unsigned)
    return _finish(site, *site.ids()[:count], *([mask, *site.ids(count + 1)] if mask else []))


def _integer_dot(site: Site) -> int:
    name = _parts(site)[0].removesuffix("KHR")
    count, is_packed = 2 + ("AccSat" in name), not isinstance(site.types[0], VectorType)
    is_bytes = site.types[0] == VectorType(I8, 4)
    site.w.binary.require(
        f"DotProductInput{'4x8BitPacked' if is_packed else '4x8Bit' if is_bytes else 'All'}"
    )
    return site.w.op(name, site.result, *site.ids()[:count], *[0] * is_packed)


def _conversion(site: Site) -> int:
    name, *suffixes = _parts(site)
    is_idle = site.types[0] == site.result and not name.startswith("Sat")
    return site.id(0) if is_idle else conversions.decorated(site, name, suffixes)


def _specialization(site: Site) -> int:
    default = site.arguments[1]
    if not isinstance(default, Literal) or default.bits is None:
        raise RefusalError("the default of a specialization constant must be a number")
    return site.w.constants.specialization(site.literal(0), default)


def _extended(site: Site) -> int | None:
    """One of OpenCL's functions, by its name in SPIR-V."""
    w, name = site.w, site.name.removeprefix("__spirv_ocl_").partition("_R")[0]
    if name in _WITH_SECOND_RESULT:
        return mathematics.with_second_result(site._replace(name=name))
    if name in ("printf", "prefetch"):
        return memory.printf(site) if name == "printf" else memory.prefetch(site)
    if not name.startswith(("vload", "vstore")):
        return w.extended(
            name, site.result, *(w.splat(each, site.result) for each in site.arguments)
        )
    at, moved = (1, site.result) if name.startswith("vload") else (2, site.types[0])
    pointer = w.pointer(
        site.arguments[at], w.types.half_in_memory() if "half" in name else moved.scalar
    )
    literals = map(site.literal, range(at + 1, len(site.arguments)))
    return w.extended(name, site.result, *site.ids()[:at], pointer, *literals)


_FAMILIES: dict[str, Rule] = {
    """ControlBarrier MemoryBarrier BitCount BitReverse BitField{Insert,SExtract,UExtract} FMod SMod
    VectorTimesScalar GroupBroadcast SampledImage
    ImageQuery{Format,Order,Size,SizeLod,Levels,Samples}
    GroupNonUniform{Broadcast,BroadcastFirst,Ballot,BallotFindLSB,BallotFindMSB,RotateKHR}
    GroupNonUniformShuffle{,Xor,Up,Down} SubgroupShuffle{,Down,Up,Xor}INTEL GenericPtrMemSemantics
    {Read,Write}Pipe Reserved{Read,Write}Pipe {,Group}Reserve{Read,Write}PipePackets ReadClockKHR
    {,Group}Commit{Read,Write}Pipe Get{Num,Max}PipePackets GenericCastToPtr PtrCastToGeneric
    VectorExtractDynamic VectorInsertDynamic""": _plain,
    """Any All Is{Nan,Inf,Finite,Normal} SignBitSet LessOrGreater Ordered Unordered IsValidReserveId
    F{Ord,Unord}{Equal,NotEqual,LessThan,GreaterThan,LessThanEqual,GreaterThanEqual} Group{All,Any}
    GroupNonUniform{Elect,All,Any,AllEqual,InverseBallot,BallotBitExtract}""": _predicate,
    """Atomic{Load,Store,Exchange,CompareExchange,CompareExchangeWeak,IIncrement,IDecrement,IAdd,ISub}
    Atomic{SMin,UMin,SMax,UMax,And,Or,Xor,FlagTestAndSet,FlagClear}
    Atomic{FAddEXT,FMinEXT,FMaxEXT}""": _atomic,
    f"""Group{{,NonUniform}}{_ARITHMETIC} GroupNonUniform{_FURTHER_ARITHMETIC}
    Group{_FURTHER_ARITHMETIC}KHR GroupNonUniformBallotBitCount""": _group_operation,
    "Convert{FToU,FToS,SToF,UToF} {U,S,F}Convert SatConvert{SToU,UToS}": _conversion,
    "Image{Read,Write,SampleExplicitLod}": _image_access,
    "{S,U,SU}Dot{,AccSat}{,KHR}": _integer_dot,
    "GroupAsyncCopy": _copy,
    "GroupWaitEvents": _wait,
    "Dot": mathematics.dot,
    "GenericCastToPtrExplicit": memory.to_named_space,
    "SpecConstant": _specialization,
    "SpecConstantComposite CompositeConstruct": lambda site: site.w.op(
        "CompositeConstruct", site.result, *site.ids()
    ),
}
RULES = {name: rule for names, rule in _FAMILIES.items() for name in expanded(names)}


def rule_for(name: str) -> Rule | None:
    """No driver defines a `__spirv_*`, so one that has no rule is refused and not imported."""
    if name.startswith(_ENQUEUING):
        return refuse_enqueuing
    if not name.startswith("__spirv_"):
        return None
    if name.removeprefix("__spirv_ocl_").partition("_R")[0] in EXTENDED:
        return _extended
    rule = RULES.get(name.removeprefix("__spirv_").partition("_")[0])
    if rule is None:
        raise RefusalError(f"there is no rule for {name} with these types")
    return rule

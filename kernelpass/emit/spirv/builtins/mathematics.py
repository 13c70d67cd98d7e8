"""The math, integer, common, geometric and relational functions."""

from __future__ import annotations

from kernelpass.emit.spirv.builtins.rules import Site, builtin
from kernelpass.ir import I1, I32, VectorType

_OF_FLOATS = {"max": "fmax_common", "min": "fmin_common", "clamp": "fclamp"}
_RELATIONS = {
    **{"isequal": "FOrdEqual", "isnotequal": "FUnordNotEqual", "islessgreater": "FOrdNotEqual"},
    **{"isgreater": "FOrdGreaterThan", "isgreaterequal": "FOrdGreaterThanEqual"},
    **{"isless": "FOrdLessThan", "islessequal": "FOrdLessThanEqual"},
    **{"isordered": "Ordered", "isunordered": "Unordered"},
}
_TESTS = {
    "isfinite": "IsFinite",
    "isinf": "IsInf",
    "isnan": "IsNan",
    "isnormal": "IsNormal",
    "signbit": "SignBitSet",
}
_PACKED_4X8 = 0


@builtin(
    """acos{,h,pi} asin{,h,pi} atan{,h,pi} cbrt ceil cos{,h,pi} erf{,c} exp{,2,10,m1} fabs floor
    lgamma log{,2,10,1p,b} rint round rsqrt sin{,h,pi} sqrt tan{,h,pi} tgamma trunc degrees radians
    sign {,fast_}normalize
    {half,native}_{cos,exp,exp2,exp10,log,log2,log10,recip,rsqrt,sin,sqrt,tan}""",
    "F:F",
)
@builtin(
    """atan2{,pi} copysign fdim fmod hypot maxmag minmag nextafter pow{,r} remainder cross
    {half,native}_{divide,powr}""",
    "F:FF",
)
@builtin("fma mad", "F:FFF")
@builtin("pown rootn", "F:Fi")
@builtin("ilogb", "i:F")
@builtin("nan", "F:u")
@builtin("{,fast_}length", "s:F")
@builtin("{,fast_}distance", "s:FF")
@builtin("clz ctz popcount", "I:I")
@builtin("rotate", "I:II")
@builtin("bitselect", "N:NNN")
@builtin("select", "N:NNu")
@builtin("shuffle", "*:Nj")
@builtin("shuffle2", "*:NNj")
def _as_it_is(site: Site) -> int:
    return site.w.extended(site.name, site.result, *site.arguments)


@builtin("fmax fmin max min", "F:F{F,s}")
@builtin("clamp", "F:F{FF,ss}")
@builtin("mix", "F:FF{F,s}")
@builtin("step", "F:{F,s}F")
@builtin("smoothstep", "F:{FF,ss}F")
@builtin("ldexp", "F:F{i,n}")
def _with_scalars_for_all_lanes(site: Site) -> int:
    arguments = [site.w.splat(each, site.result) for each in site.arguments]
    return site.w.extended(_OF_FLOATS.get(site.name, site.name), site.result, *arguments)


@builtin("abs", "I:I")
@builtin("abs_diff add_sat sub_sat hadd rhadd mul_hi mul24", "I:II")
@builtin("mad_hi mad_sat mad24", "I:III")
@builtin("max min", "I:I{I,s}")
@builtin("clamp", "I:I{II,ss}")
@builtin("upsample", "j:II")
def _by_sign(site: Site) -> int:
    arguments = [site.w.splat(each, site.result) for each in site.arguments]
    return site.w.extended(
        f"{'s' if site.is_signed(0) else 'u'}_{site.name}", site.result, *arguments
    )


@builtin("fract modf sincos frexp lgamma_r", "F:Fp")
@builtin("remquo", "F:FFp")
def with_second_result(site: Site) -> int:
    *values, pointer = site.arguments
    second = (
        site.result if site.name in ("fract", "modf", "sincos") else site.result.with_scalar(I32)
    )
    return site.w.extended(site.name, site.result, *values, site.w.pointer(pointer, second))


@builtin(" ".join(_RELATIONS), "{n,u}:FF")
@builtin(" ".join(_TESTS), "{n,u}:F")
def _relation(site: Site) -> int:
    name = _RELATIONS.get(site.name) or _TESTS[site.name]
    return site.w.as_number(
        site.w.op(name, site.result.with_scalar(I1), *site.arguments), site.result
    )


@builtin("any all", "n:I")
def _of_sign_bits(site: Site) -> int:
    w, type_ = site.w, site.types[0]
    signs = w.op("SLessThan", type_.with_scalar(I1), site.arguments[0], w.number(type_, 0))
    return w.as_number(
        w.op(site.name.title(), I1, signs) if isinstance(type_, VectorType) else signs, I32
    )


@builtin("dot", "s:FF")
def dot(site: Site) -> int:
    is_scalar = site.types[0] == site.result
    site.w.forbids_contraction |= is_scalar
    return site.w.op("FMul" if is_scalar else "Dot", site.result, *site.arguments)


def _integer_dot(site: Site, signs: tuple[bool, bool], *format_: int) -> int:
    left, right, *accumulator = site.arguments
    if signs == (False, True):
        left, right = right, left
    site.w.binary.require("DotProductInput4x8BitPacked" if format_ else "DotProductInput4x8Bit")
    kind = "S" if all(signs) else "SU" if any(signs) else "U"
    return site.w.op(
        f"{kind}Dot{'AccSat' * len(accumulator)}", site.result, left, right, *accumulator, *format_
    )


@builtin("dot", "n:44")
@builtin("dot_acc_sat", "n:44n")
def _dot_of_bytes(site: Site) -> int:
    return _integer_dot(site, (site.is_signed(0), site.is_signed(1)))


@builtin("dot_4x8packed_{uu_uint,ss_int,us_int,su_int}", "n:nn")
@builtin("dot_acc_sat_4x8packed_{uu_uint,ss_int,us_int,su_int}", "n:nnn")
def _dot_of_words(site: Site) -> int:
    signs = site.name.split("_")[-2]
    return _integer_dot(site, (signs[0] == "s", signs[1] == "s"), _PACKED_4X8)


@builtin("bitfield_insert", "I:IInn")
@builtin("bitfield_extract_{signed,unsigned}", "I:Inn")
@builtin("bit_reverse", "I:I")
def _bit_field(site: Site) -> int:
    names = {
        "insert": "BitFieldInsert",
        "signed": "BitFieldSExtract",
        "unsigned": "BitFieldUExtract",
        "reverse": "BitReverse",
    }
    return site.w.op(names[site.name.rpartition("_")[2]], site.result, *site.arguments)

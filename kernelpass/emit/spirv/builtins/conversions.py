"""`convert_*`, with every rounding and saturation."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass.emit.spirv.builtins.rules import Site, builtin
from kernelpass.emit.spirv.enumerations import ROUNDINGS, Decoration
from kernelpass.emit.spirv.words import RefusalError
from kernelpass.ir import FloatType, IntType

_BITS = {"char": 8, "short": 16, "int": 32, "long": 64, "half": 16, "float": 32, "double": 64}
_LANES, _ROUNDED = "{,2,3,4,8,16}", "{,_rte,_rtz,_rtp,_rtn}"


def decorated(site: Site, name: str, suffixes: Sequence[str]) -> int:
    """The conversion `name`, with what suffixes such as `sat` and `rtz` ask of it."""
    result, binary = site.w.op(name, site.result, site.arguments[0]), site.w.binary
    if "sat" in suffixes and not name.startswith("Sat"):
        binary.decorate(result, Decoration.SATURATED_CONVERSION)
    for suffix in suffixes if "F" in name else ():
        if suffix in ROUNDINGS:
            binary.decorate(result, Decoration.FP_ROUNDING_MODE, ROUNDINGS[suffix])
    return result


@builtin(f"convert_{{,u}}{{char,short,int,long}}{_LANES}{{,_sat}}{_ROUNDED}", "I:{f,j}")
@builtin(f"convert_{{half,float,double}}{_LANES}{_ROUNDED}", "F:{f,j}")
def _convert(site: Site) -> int:
    _, named, *suffixes = site.name.split("_")
    source, target = site.types[0].scalar, site.result.scalar
    assert isinstance(source, IntType | FloatType) and isinstance(target, IntType | FloatType)
    if (
        site.types[0].with_scalar(target) != site.result
        or _BITS[named.strip("u0123456789")] != target.bits
    ):
        raise RefusalError(f"{site.name} cannot turn {site.types[0]} into {site.result}")
    old, new = "S" if site.is_signed(0) else "U", "U" if named[0] == "u" else "S"
    if isinstance(source, FloatType):
        name = f"ConvertFTo{new}" if isinstance(target, IntType) else "FConvert"
    elif isinstance(target, FloatType):
        name = f"Convert{old}ToF"
    else:
        always_fits = (
            target.bits > source.bits if old == "U" else new == "S" and target.bits > source.bits
        )
        suffixes = [] if always_fits else suffixes
        name = f"SatConvert{old}To{new}" if "sat" in suffixes and old != new else f"{old}Convert"
    return (
        site.id(0)
        if source == target and not name.startswith("Sat")
        else decorated(site, name, suffixes)
    )

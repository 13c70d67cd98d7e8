"""Where a work-item is, from the variables that the driver fills in."""

from __future__ import annotations

from kernelpass.emit.spirv.builtins.rules import Site, builtin
from kernelpass.emit.spirv.words import RefusalError
from kernelpass.ir import I1, I32, Type, VectorType

# Each with its value in a dimension that does not exist.
_BY_DIMENSION = {
    "get_global_id": ("GlobalInvocationId", 0),
    "get_local_id": ("LocalInvocationId", 0),
    "get_group_id": ("WorkgroupId", 0),
    "get_global_offset": ("GlobalOffset", 0),
    "get_global_size": ("GlobalSize", 1),
    "get_local_size": ("WorkgroupSize", 1),
    "get_enqueued_local_size": ("EnqueuedWorkgroupSize", 1),
    "get_num_groups": ("NumWorkgroups", 1),
}
_SIZES = {"get_global_linear_id": "GlobalLinearId", "get_local_linear_id": "LocalInvocationIndex"}
_COUNTS = {
    "get_work_dim": "WorkDim",
    "get_sub_group_size": "SubgroupSize",
    "get_max_sub_group_size": "SubgroupMaxSize",
    "get_num_sub_groups": "NumSubgroups",
    "get_enqueued_num_sub_groups": "NumEnqueuedSubgroups",
    "get_sub_group_id": "SubgroupId",
    "get_sub_group_local_id": "SubgroupLocalInvocationId",
}
_MASKS = {
    f"get_sub_group_{each}_mask": f"Subgroup{each.title()}Mask"
    for each in ("eq", "ge", "gt", "le", "lt")
}
_MASK = VectorType(I32, 4)
_BEYOND = dict(_BY_DIMENSION.values())


def _names(functions: dict[str, str]) -> str:
    """OpenCL's, and those that are made from the variables' own."""
    return " ".join([*functions, *(f"__spirv_{{,BuiltIn}}{each}" for each in functions.values())])


def _variable_of(name: str) -> str:
    known = {**_SIZES, **_COUNTS, **_MASKS}.get(name) or _BY_DIMENSION.get(name, ("",))[0]
    return known or name.removeprefix("__spirv_").removeprefix("BuiltIn").partition("_")[0]


def _loaded(site: Site, type_: Type) -> int:
    return site.w.op(
        "Load", type_, site.w.use(site.w.constants.built_in(_variable_of(site.name), type_))
    )


@builtin(_names({name: variable for name, (variable, _) in _BY_DIMENSION.items()}), "z:n")
def _in_dimension(site: Site) -> int:
    w, size, known = site.w, site.result, site.known(0)
    beyond = w.number(size, _BEYOND[_variable_of(site.name)])
    if known is not None:
        return (
            w.op("CompositeExtract", size, _loaded(site, VectorType(size, 3)), known)
            if known < 3
            else beyond
        )
    # Not every driver takes a variable index into these.
    vector, chosen = _loaded(site, VectorType(size, 3)), beyond
    for dimension in range(3):
        is_it = w.op("IEqual", I1, site.arguments[0], w.word(dimension))
        chosen = w.op(
            "Select", size, is_it, w.op("CompositeExtract", size, vector, dimension), chosen
        )
    return chosen


@builtin(" ".join(f"__spirv_{each}_{{x,y,z}}" for each in _BEYOND), "z:")
def _in_named_dimension(site: Site) -> int:
    return site.w.op(
        "CompositeExtract",
        site.result,
        _loaded(site, VectorType(site.result, 3)),
        "xyz".index(site.name[-1]),
    )


@builtin(_names(_SIZES), "z:")
@builtin(_names(_COUNTS), "n:")
def _number(site: Site) -> int:
    return _loaded(site, site.result)


@builtin(_names(_MASKS), "j: n:n")
def _mask(site: Site) -> int:
    if not site.arguments and site.result != _MASK:
        raise RefusalError(f"{site.name} gives {_MASK}")
    site.w.binary.require("GroupNonUniformBallot")
    mask = _loaded(site, _MASK)
    return (
        site.w.op("VectorExtractDynamic", I32, mask, site.arguments[0]) if site.arguments else mask
    )

"""Turn NVPTX's string attributes back into the `!nvvm.annotations` that older versions read."""

from __future__ import annotations

from collections.abc import Sequence

from kernelpass import ir

_FIRST_WITH_ATTRIBUTES = 21
# This maps an attribute to the first version with its annotation, and to a key for each number.
_ANNOTATIONS = {
    "nvvm.cluster_dim": (20, ("cluster_dim_x", "cluster_dim_y", "cluster_dim_z")),
    "nvvm.maxclusterrank": (18, ("maxclusterrank",)),
    "nvvm.maxnreg": (14, ("maxnreg",)),
    "nvvm.maxntid": (14, ("maxntidx", "maxntidy", "maxntidz")),
    "nvvm.minctasm": (14, ("minctasm",)),
    "nvvm.reqntid": (14, ("reqntidx", "reqntidy", "reqntidz")),
}
_GRID_CONSTANT = "nvvm.grid_constant"
_FIRST_WITH_GRID_CONSTANT = 19
ATTRIBUTES = frozenset([*_ANNOTATIONS, _GRID_CONSTANT])


def annotate_functions(module: ir.Module, version: int, _: Sequence[ir.Change]) -> None:
    for function in module.functions:
        _annotate_grid_constants(function, version)
        if version < _FIRST_WITH_ATTRIBUTES:
            _annotate_launch_bounds(function, version)


def _annotate_launch_bounds(function: ir.Function, version: int) -> None:
    for name, (first, keys) in _ANNOTATIONS.items():
        attribute = function.attributes.get(name)
        if attribute is None:
            continue
        numbers = [number.strip() for number in str(attribute.value).split(",")]
        if version < first or not all(map(str.isdecimal, numbers)):
            raise function.error(f'LLVM {version} would ignore the attribute "{name}"')
        for key, number in zip(keys, numbers, strict=False):
            _annotate(function, key, ir.constant(ir.I32, int(number)))
        function.attributes = function.attributes.without(name)


def _annotate_grid_constants(function: ir.Function, version: int) -> None:
    positions = []
    for argument in function.arguments:
        if _GRID_CONSTANT in argument.attributes:
            positions.append(ir.constant(ir.I32, argument.index + 1))
            argument.attributes = argument.attributes.without(_GRID_CONSTANT)
    if not positions:
        return
    if version < _FIRST_WITH_GRID_CONSTANT:
        raise function.error(f'LLVM {version} would ignore the attribute "{_GRID_CONSTANT}"')
    _annotate(function, "grid_constant", function.module.metadata.tuple(positions))


def _annotate(function: ir.Function, key: str, value: ir.Value) -> None:
    metadata = function.module.metadata
    metadata.append_named("nvvm.annotations", metadata.tuple([function, ir.MDString(key), value]))

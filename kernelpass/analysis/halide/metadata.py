"""The pipelines of a Halide module, as their `halide_filter_metadata_t` describes them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.halide.mangling import (
    demangle,
    is_mangled,
    qualified_name,
    with_legacy_buffers,
)
from kernelpass.analysis.halide.types import HalideType, TypeCode
from kernelpass.errors import EditError, KernelpassError

USER_CONTEXT = "__user_context"
LEGACY_SUFFIX = "_old_buffer_t"
_METADATA_VERSION = 1


class ArgumentKind(IntEnum):
    SCALAR = 0
    INPUT_BUFFER = 1
    OUTPUT_BUFFER = 2


class PipelineArgument(NamedTuple):
    name: str  # not always a C identifier: `out$3`, `out.0`
    kind: ArgumentKind
    type: HalideType  # of the scalar, or of the buffer's elements
    dimensions: int = 0

    @property
    def is_buffer(self) -> bool:
        return self.kind != ArgumentKind.SCALAR

    @property
    def is_user_context(self) -> bool:
        is_handle = self.type.code == TypeCode.HANDLE and not self.is_buffer
        return is_handle and self.name == USER_CONTEXT


class Pipeline(NamedTuple):
    function: ir.Function
    name: str  # without namespaces
    arguments: Sequence[PipelineArgument]  # one for each parameter of `function`

    @property
    def qualified_name(self) -> str:
        """`ns::blur` under C++ mangling, or else the symbol."""
        return qualified_name(self.function.name)

    @property
    def is_mangled(self) -> bool:
        return is_mangled(self.function.name)

    @property
    def legacy_symbol(self) -> str:
        """The symbol of the entry point that takes `buffer_t`: under C++ mangling, an overload."""
        symbol = self.function.name
        if not self.is_mangled:
            return symbol + LEGACY_SUFFIX
        overload = with_legacy_buffers(symbol)
        if overload in (None, symbol):
            raise self.function.error(f"cannot derive a buffer_t overload from '{symbol}'")
        return str(overload)

    @property
    def legacy_wrapper(self) -> ir.Function | None:
        """The entry point that takes `buffer_t`, if the module defines it."""
        wrapper = self.function.module.get_function(self.legacy_symbol)
        return wrapper if wrapper and not wrapper.is_declaration else None


def scalar(name: str, type_: str) -> PipelineArgument:
    return PipelineArgument(name, ArgumentKind.SCALAR, HalideType.named(type_))


def input_buffer(name: str, type_: str, dimensions: int) -> PipelineArgument:
    return PipelineArgument(name, ArgumentKind.INPUT_BUFFER, HalideType.named(type_), dimensions)


def output_buffer(name: str, type_: str, dimensions: int) -> PipelineArgument:
    return PipelineArgument(name, ArgumentKind.OUTPUT_BUFFER, HalideType.named(type_), dimensions)


def describe(
    module: ir.Module, name: str, arguments: Iterable[PipelineArgument], *, lanes: int | None = None
) -> Pipeline:
    """A function without metadata, as a pipeline. `name` is its symbol, or `ns::name`.

    `lanes` is as for `scalar_lanes`.
    """
    lanes = scalar_lanes(module, lanes)
    arguments = [each._replace(type=each.type._replace(lanes=lanes)) for each in arguments]
    known = module.get_function(name)
    found = [known] if known else [each for each in module.functions if _may_be(each, name)]
    if len(found) != 1:
        symbols = ", ".join(each.name for each in found)
        problem = f"is overloaded: name one of {symbols}" if found else "is not in the module"
        raise KernelpassError(f"the function '{name}' {problem}")
    return Pipeline(found[0], qualified_name(found[0].name).rpartition("::")[2], tuple(arguments))


def scalar_lanes(module: ir.Module, given: int | None = None) -> int:
    """What `halide_type_t.lanes` must be: 1 up to Halide 21, and 0 after it.

    Unless it is `given`, the module's metadata tells. With neither it is 1.
    """
    if given not in (None, 0, 1):
        raise EditError(f"lanes must be 1 (up to Halide 21) or 0 (after it), not {given!r}")
    if given is not None:
        return given
    found = {each.type.lanes for pipeline in find_pipelines(module) for each in pipeline.arguments}
    if {0, 1} <= found:
        raise KernelpassError(
            "the module has pipelines of Halide 21 and of a later one: give lanes"
        )
    return 0 if 0 in found else 1


def _may_be(function: ir.Function, name: str) -> bool:
    signature = demangle(function.name)
    return (
        signature is not None and "::".join(signature.path) == name and "buffer" in signature.kinds
    )


def find_pipelines(module: ir.Module) -> list[Pipeline]:
    """Every function `NAME` that has a `NAME_metadata`, in the module's order."""
    functions = [each for each in module.functions if not each.is_declaration]
    if not any("_metadata" in each.name for each in functions):
        return []
    by_name: dict[str, list[ir.Function]] = defaultdict(list)
    for function in functions:
        by_name[qualified_name(function.name)].append(function)
    pipelines = []
    for name, overloads in list(by_name.items()):
        for getter in by_name.get(f"{name}_metadata", ()):
            if storage := _metadata_storage(getter):
                function = _entry_point(overloads, by_name.get(f"{name}_argv", ()))
                pipelines.append(_read_pipeline(function, storage))
    return pipelines


def _metadata_storage(getter: ir.Function) -> ir.GlobalVariable | None:
    """The struct that `getter` returns. Linking renames struct types, so the shape decides."""
    references = [] if getter.arguments else getter.references
    if len(references) != 1 or not isinstance(storage := references[0], ir.GlobalVariable):
        return None
    type_ = storage.value_type
    fits = isinstance(type_, ir.StructType) and len(type_.fields) == 5
    return storage if fits and not storage.is_declaration else None


def _entry_point(
    overloads: list[ir.Function], argv_functions: Sequence[ir.Function]
) -> ir.Function:
    """The overload that `NAME_argv` calls. The others are wrappers, which come after it."""
    called = {each for argv in argv_functions for each in argv.references}
    return next((each for each in overloads if each in called), overloads[0])


def _read_pipeline(function: ir.Function, storage: ir.GlobalVariable) -> Pipeline:
    try:
        version, count, table, _, name = _members(storage.initializer)
        if _number(version) != _METADATA_VERSION:
            raise storage.error(
                f"{storage.reference} is Halide metadata of version {_number(version)},"
                f" and only version {_METADATA_VERSION} is known"
            )
        entries = _members(_pointee(table))[: _number(count)] if _number(count) else ()
        pipeline = Pipeline(function, _string(name), tuple(map(_read_argument, entries)))
    except ValueError:
        raise storage.error(f"{storage.reference} is not laid out as Halide's metadata") from None
    if len(pipeline.arguments) != len(function.arguments):
        raise function.error(
            f"'{pipeline.qualified_name}' has {len(function.arguments)} parameters,"
            f" and its metadata describes {len(pipeline.arguments)}"
        )
    return pipeline


def _read_argument(entry: ir.Value) -> PipelineArgument:
    name, kind, dimensions, type_, *_ = _members(entry)
    code, bits, lanes = map(_number, _members(type_))
    return PipelineArgument(
        _string(name),
        ArgumentKind(_number(kind)),
        HalideType(TypeCode(code), bits, lanes),
        _number(dimensions),
    )


def _members(value: ir.Value | None) -> Sequence[ir.Value]:
    if value is None or (members := ir.elements(value)) is None:
        raise ValueError(value)
    return members


def _number(value: ir.Value) -> int:
    if not isinstance(value, ir.Literal) or value.unsigned is None:
        raise ValueError(value)
    return value.unsigned


def _pointee(pointer: ir.Value) -> ir.Value | None:
    """With typed pointers, a GEP leads to the first element."""
    variable = ir.strip_casts(pointer, ("bitcast", "getelementptr"))
    return variable.initializer if isinstance(variable, ir.GlobalVariable) else None


def _string(pointer: ir.Value) -> str:
    data = bytes(map(_number, _members(_pointee(pointer))))
    return data.partition(b"\0")[0].decode(errors="surrogateescape")

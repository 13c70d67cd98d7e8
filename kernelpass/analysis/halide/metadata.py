"""Find the pipelines of a Halide module, and read their `halide_filter_metadata_t`."""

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
    """The values of `halide_argument_kind_t`."""

    SCALAR = 0
    INPUT_BUFFER = 1
    OUTPUT_BUFFER = 2


class PipelineArgument(NamedTuple):
    """The description of one argument of a pipeline, as in `halide_filter_argument_t`."""

    name: str  # This need not be a C identifier. Halide also writes `out$3` and `out.0`.
    kind: ArgumentKind
    type: HalideType  # For a buffer, this is the type of its elements.
    dimensions: int = 0

    @property
    def is_buffer(self) -> bool:
        return self.kind != ArgumentKind.SCALAR

    @property
    def is_user_context(self) -> bool:
        is_handle = self.type.code == TypeCode.HANDLE and not self.is_buffer
        return is_handle and self.name == USER_CONTEXT


class Pipeline(NamedTuple):
    """The entry point of a Halide pipeline, with a description of each of its parameters."""

    function: ir.Function
    name: str  # This has no namespaces.
    arguments: Sequence[PipelineArgument]

    @property
    def qualified_name(self) -> str:
        """The source name, such as `ns::blur`, if the symbol is mangled, and else the symbol."""
        return qualified_name(self.function.name)

    @property
    def is_mangled(self) -> bool:
        return is_mangled(self.function.name)

    @property
    def legacy_symbol(self) -> str:
        """The symbol of the entry point that takes `buffer_t`. In C++ it names an overload."""
        symbol = self.function.name
        if not self.is_mangled:
            return symbol + LEGACY_SUFFIX
        overload = with_legacy_buffers(symbol)
        if overload is None or overload == symbol:
            raise self.function.error(f"cannot derive a buffer_t overload from '{symbol}'")
        return overload

    @property
    def legacy_wrapper(self) -> ir.Function | None:
        """The entry point that takes `buffer_t`, if the module defines it."""
        wrapper = self.function.module.get_function(self.legacy_symbol)
        return wrapper if wrapper and not wrapper.is_declaration else None


def scalar(name: str, type_: str) -> PipelineArgument:
    """Describe a scalar argument of a Halide type, such as `float32`."""
    return PipelineArgument(name, ArgumentKind.SCALAR, HalideType.named(type_))


def input_buffer(name: str, type_: str, dimensions: int) -> PipelineArgument:
    """Describe an input buffer whose elements have a Halide type, such as `uint8`."""
    return PipelineArgument(name, ArgumentKind.INPUT_BUFFER, HalideType.named(type_), dimensions)


def output_buffer(name: str, type_: str, dimensions: int) -> PipelineArgument:
    """Describe an output buffer whose elements have a Halide type, such as `uint8`."""
    return PipelineArgument(name, ArgumentKind.OUTPUT_BUFFER, HalideType.named(type_), dimensions)


def describe(
    module: ir.Module, name: str, arguments: Iterable[PipelineArgument], *, lanes: int | None = None
) -> Pipeline:
    """Describe a function that has no Halide metadata as a pipeline with these arguments.

    `name` is its symbol or its qualified name, such as `ns::blur`. `scalar_lanes` explains `lanes`.
    """
    lanes = scalar_lanes(module, lanes)
    arguments = tuple(
        argument._replace(type=argument.type._replace(lanes=lanes)) for argument in arguments
    )
    function = module.get_function(name) or _find_cpp_pipeline(module, name)
    return Pipeline(function, qualified_name(function.name).rpartition("::")[2], arguments)


def scalar_lanes(module: ir.Module, lanes: int | None = None) -> int:
    """Return the `halide_type_t.lanes` of a scalar, which is 1 up to Halide 21 and 0 after it.

    If `lanes` does not give the value, it is read from the module's metadata. The default is 1.
    """
    if lanes not in (None, 0, 1):
        raise EditError(f"lanes must be 1 (up to Halide 21) or 0 (after it), not {lanes!r}")
    if lanes is not None:
        return lanes
    pipelines = find_pipelines(module)
    in_metadata = {argument.type.lanes for pipeline in pipelines for argument in pipeline.arguments}
    if {0, 1} <= in_metadata:
        raise KernelpassError(
            "the module has pipelines of Halide 21 and of a later one: give lanes"
        )
    return 0 if 0 in in_metadata else 1


def _find_cpp_pipeline(module: ir.Module, name: str) -> ir.Function:
    """Return the only C++ function that has this qualified name and takes a buffer."""
    overloads = []
    for function in module.functions:
        signature = demangle(function.name)
        if signature and "::".join(signature.path) == name and "buffer" in signature.kinds:
            overloads.append(function)
    if not overloads:
        raise KernelpassError(f"the function '{name}' is not in the module")
    if len(overloads) > 1:
        symbols = ", ".join(overload.name for overload in overloads)
        raise KernelpassError(f"the function '{name}' is overloaded: name one of {symbols}")
    return overloads[0]


def find_pipelines(module: ir.Module) -> list[Pipeline]:
    """Return a pipeline for each function `NAME` that has a `NAME_metadata`, in module order."""
    functions = [function for function in module.functions if not function.is_declaration]
    if not any("_metadata" in function.name for function in functions):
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
    """Return the variable whose address a `NAME_metadata` function returns, if it looks right."""
    if getter.arguments:
        return None
    references = getter.references
    if len(references) != 1 or not isinstance(storage := references[0], ir.GlobalVariable):
        return None
    # Linking renames struct types, so the type is recognized by its number of fields.
    type_ = storage.value_type
    is_metadata_type = isinstance(type_, ir.StructType) and len(type_.fields) == 5
    return storage if is_metadata_type and not storage.is_declaration else None


def _entry_point(
    overloads: list[ir.Function], argv_functions: Sequence[ir.Function]
) -> ir.Function:
    """Return the overload that `NAME_argv` calls. The other overloads are wrappers.

    Without such a call, return the first overload, since wrappers are added after it.
    """
    callees = {callee for argv in argv_functions for callee in argv.references}
    return next((overload for overload in overloads if overload in callees), overloads[0])


def _read_pipeline(function: ir.Function, storage: ir.GlobalVariable) -> Pipeline:
    """Decode the metadata. The helpers below raise `ValueError` for an unexpected constant."""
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
    """Return the initializer of the variable that a constant points to."""
    # With typed pointers, the constant is a GEP to the variable's first element.
    variable = ir.strip_casts(pointer, ("bitcast", "getelementptr"))
    return variable.initializer if isinstance(variable, ir.GlobalVariable) else None


def _string(pointer: ir.Value) -> str:
    data = bytes(map(_number, _members(_pointee(pointer))))
    return data.partition(b"\0")[0].decode(errors="surrogateescape")

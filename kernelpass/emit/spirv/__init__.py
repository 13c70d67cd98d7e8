"""`--emit=spirv`: check the target, call the writer for its API, and report what that refuses."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakKeyDictionary

from kernelpass import ir
from kernelpass.emit import Settings
from kernelpass.emit.spirv.opencl.modules import Translation, write_module
from kernelpass.errors import KernelpassError
from kernelpass.formats import SPIRV_VERSIONS
from kernelpass.transforms.legalizing.types import LENGTHS
from kernelpass.transforms.refusal import RefusalError

if TYPE_CHECKING:
    from kernelpass.emit.spirv.vulkan.modules import ShaderModule

Result = TypeVar("Result")

DEFAULT_VERSION = "1.4"
_ARCHITECTURES = ("spir", "spirv32", "spir64", "spirv64")
# The writer's copy of a module may have these suffixes on the names of functions.
_ADDED_SUFFIXES = (".internal", ".inner")

# The ABI JSON needs the same translation, so each module's latest one is kept with its revision.
_latest: WeakKeyDictionary[ir.Module, tuple[object, Any]] = WeakKeyDictionary()


def emit(module: ir.Module, settings: Settings) -> Iterable[bytes]:
    if settings.is_for_vulkan:
        return [translate_for_vulkan(module, settings).binary]
    return [translate(module, settings).binary]


def translate(module: ir.Module, settings: Settings) -> Translation:
    """Write the module for OpenCL."""
    version = _version_for(module, settings.spirv_version)
    return _written(module, version, lambda: write_module(module, version))


def translate_for_vulkan(module: ir.Module, settings: Settings) -> ShaderModule:
    # The lowering is large, so those who write for OpenCL do not wait for it to load.
    from kernelpass.emit.spirv.vulkan import modules

    if settings.spirv_version not in (None, modules.SPIRV_VERSION):
        raise KernelpassError(
            f"{settings.target_env} takes SPIR-V {modules.SPIRV_VERSION}; leave out --spirv-version"
        )
    if ir.architecture(module.triple) not in ("spir64", "spirv64"):
        raise KernelpassError(
            f"--target-env={settings.target_env} needs a module for spir64 or spirv64, whose"
            f" pointers can hold a device address; this one {_described_triple(module)}"
        )
    key = (settings.target_env, settings.kernels)
    return _written(module, key, lambda: modules.write_module(module, settings.kernels))


def _written(module: ir.Module, options: object, write: Callable[[], Result]) -> Result:
    """Call `write`, unless it has run for this revision of the module with the same options."""
    key = (module.revision, options)
    if module not in _latest or _latest[module][0] != key:
        _check_layout(module)
        try:
            _latest[module] = (key, write())
        except RefusalError as refusal:
            raise _error_in_users_file(module, refusal) from None
    result: Result = _latest[module][1]
    return result


def _described_triple(module: ir.Module) -> str:
    return f"is for '{module.triple}'" if module.triple else "has no target triple"


def _error_in_users_file(module: ir.Module, refusal: RefusalError) -> KernelpassError:
    """Turn a refusal, whose place is in the writer's copy, into an error in the original."""
    message, place = f"cannot write SPIR-V: {refusal}", refusal.place
    if place is None:
        return KernelpassError(message, module.source.path)
    if isinstance(place, ir.Instruction):
        original = _original_of(module, place.function)
        function = original if isinstance(original, ir.Function) else place.function
        return function.error(message, place)
    original = _original_of(module, place)
    return original.error(f"in {original.reference}: {message}")


def _original_of(module: ir.Module, copy: ir.GlobalValue) -> ir.GlobalValue:
    name = copy.name
    while module.get(name) is None and name.endswith(_ADDED_SUFFIXES):
        name = name.rpartition(".")[0]
    return module.get(name) or copy


def _version_for(module: ir.Module, version: str | None) -> str:
    name = ir.architecture(module.triple)
    if name == "spirv" or "vulkan" in module.triple:
        raise KernelpassError(
            f"--emit=spirv writes OpenCL's SPIR-V, and '{module.triple}' is a Vulkan target;"
            " for Vulkan, compile for spir64 and give --target-env=vulkan1.3"
        )
    if name not in _ARCHITECTURES:
        raise KernelpassError(
            f"--emit=spirv needs a module for spir, spir64, spirv32 or spirv64;"
            f" this one {_described_triple(module)}"
        )
    in_triple = module.triple.partition("-")[0].removeprefix(name).removeprefix("v")
    version = version or in_triple or DEFAULT_VERSION
    if version not in SPIRV_VERSIONS:
        raise KernelpassError(
            f"unknown SPIR-V version '{version}': choose from {', '.join(SPIRV_VERSIONS)}"
        )
    return version


def _check_layout(module: ir.Module) -> None:
    """Refuse a data layout that differs from SPIR's, which a driver imposes on our types."""
    numbers = (ir.I8, ir.I16, ir.I32, ir.I64, ir.HALF, ir.FLOAT, ir.DOUBLE)
    probes: list[ir.Type] = [*numbers, ir.StructType([ir.I8])]
    probes += [ir.PointerType(None, space) for space in range(5)]
    probes += [ir.VectorType(number, length) for number in numbers for length in LENGTHS]
    stated, standard = module.data_layout, ir.DataLayout(None, module.triple)
    for type_ in probes:
        if (
            stated.is_big_endian
            or stated.size_of(type_) != standard.size_of(type_)
            or stated.align_of(type_) != standard.align_of(type_)
        ):
            raise KernelpassError(
                f"cannot write SPIR-V: the module's datalayout gives {type_} another size or"
                f" alignment or byte order than {ir.architecture(module.triple)} does"
            )

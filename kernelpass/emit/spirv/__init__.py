"""`--emit=spirv`: OpenCL's SPIR-V, from `legalize-for-spirv` and a writer that guesses nothing."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple
from weakref import WeakKeyDictionary

from kernelpass.emit import Settings
from kernelpass.emit.spirv.modules import ModuleWriter
from kernelpass.emit.spirv.preparing import prepared_copy
from kernelpass.emit.spirv.words import Binary, RefusalError
from kernelpass.errors import KernelpassError
from kernelpass.formats import SPIRV_VERSIONS
from kernelpass.ir import (
    DOUBLE,
    FLOAT,
    HALF,
    I8,
    I16,
    I32,
    I64,
    DataLayout,
    Function,
    Instruction,
    Module,
    PointerType,
    StructType,
    Type,
    VectorType,
    architecture,
)
from kernelpass.transforms.legalizing.types import LENGTHS

DEFAULT_VERSION = "1.4"
_TARGETS = ("spir", "spirv32", "spir64", "spirv64")
_LAYOUT_QUESTIONS = (DataLayout.size_of, DataLayout.align_of)


class Translation(NamedTuple):
    binary: bytes
    # What a driver must supply.
    imports: list[str]
    capabilities: list[str]
    extensions: list[str]


# The ABI JSON asks for the same translation.
_latest: WeakKeyDictionary[Module, tuple[tuple[int, str], Translation]] = WeakKeyDictionary()


def emit(module: Module, settings: Settings) -> Iterable[bytes]:
    return [translate(module, settings).binary]


def translate(module: Module, settings: Settings) -> Translation:
    version = _version_for(module, settings.spirv_version)
    key = (module.revision, version)
    if module not in _latest or _latest[module][0] != key:
        _check_layout(module)
        binary = Binary(version)
        try:
            imports = ModuleWriter(prepared_copy(module), binary).write()
        except RefusalError as refusal:
            raise _in_users_file(module, refusal) from None
        needs = sorted(imports), sorted(binary.capabilities), sorted(binary.extensions)
        _latest[module] = key, Translation(binary.to_bytes(), *needs)
    return _latest[module][1]


def _in_users_file(module: Module, refusal: RefusalError) -> KernelpassError:
    message, place = f"cannot write SPIR-V: {refusal}", refusal.place
    if isinstance(place, Instruction):
        name = place.function.name
        original = module.get(name) or module.get(name.removesuffix(".inner"))
        return (original if isinstance(original, Function) else place.function).error(
            message, place
        )
    if place is None:
        return KernelpassError(message, module.source.path)
    return (module.get(place.name) or place).error(f"in {place.reference}: {message}")


def _version_for(module: Module, version: str | None) -> str:
    name = architecture(module.triple)
    if name == "spirv" or "vulkan" in module.triple:
        raise KernelpassError(
            f"--emit=spirv writes OpenCL's SPIR-V, and '{module.triple}' is a Vulkan target;"
            " for Vulkan, compile for spir64 and give the rewritten IR to clspv"
        )
    if name not in _TARGETS:
        found = f"is for '{module.triple}'" if module.triple else "has no target triple"
        raise KernelpassError(
            f"--emit=spirv needs a module for spir, spir64, spirv32 or spirv64; this one {found}"
        )
    in_triple = module.triple.partition("-")[0].removeprefix(name).removeprefix("v")
    version = version or in_triple or DEFAULT_VERSION
    if version not in SPIRV_VERSIONS:
        raise KernelpassError(
            f"unknown SPIR-V version '{version}': choose from {', '.join(SPIRV_VERSIONS)}"
        )
    return version


def _check_layout(module: Module) -> None:
    """A driver imposes SPIR's layout, under which other offsets would be silently wrong."""
    numbers = (I8, I16, I32, I64, HALF, FLOAT, DOUBLE)
    probes: list[Type] = [*numbers, StructType([I8])]
    probes += (PointerType(None, space) for space in range(5))
    probes += (VectorType(each, length) for each in numbers for length in LENGTHS)
    stated, standard = module.data_layout, DataLayout(None, module.triple)
    for type_ in probes:
        if stated.is_big_endian or any(
            ask(stated, type_) != ask(standard, type_) for ask in _LAYOUT_QUESTIONS
        ):
            raise KernelpassError(
                f"cannot write SPIR-V: the module's datalayout gives {type_} another size or"
                f" alignment or byte order than {architecture(module.triple)} does"
            )

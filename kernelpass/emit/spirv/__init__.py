"""`--emit=spirv`: OpenCL's SPIR-V, from LLVM 22's back end."""

from __future__ import annotations

from collections.abc import Iterable

from kernelpass import llvm
from kernelpass.emit import Settings
from kernelpass.emit.spirv.mending import VECTOR_LENGTHS, BeyondRepairError, mended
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
    Module,
    PointerType,
    StructType,
    Type,
    VectorType,
    architecture,
)
from kernelpass.transforms.for_spirv import prepare_for_spirv
from kernelpass.transforms.versions.upgrade import text_for_llvm

DEFAULT_VERSION = "1.4"
_TARGETS = {"spir": "spirv32", "spirv32": "spirv32", "spir64": "spirv64", "spirv64": "spirv64"}
_LAYOUT_QUESTIONS = (DataLayout.size_of, DataLayout.align_of)


def emit(module: Module, settings: Settings) -> Iterable[bytes]:
    triple = _triple_for(module, settings.spirv_version)
    _check_layout(module)
    # SPIR-V has no LLVM version, so there is no upgrade for the user to hear of.
    copy = Module(text_for_llvm(module, lambda _: None), module.source.path, is_generated=True)
    prepare_for_spirv(copy)
    try:
        return [mended(llvm.write_spirv(str(copy), triple))]
    except llvm.LLVMError as error:
        raise _refusal(error.message) from None
    except BeyondRepairError as error:
        raise _refusal(str(error)) from None


def _triple_for(module: Module, version: str | None) -> str:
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
    return f"{_TARGETS[name]}v{version}-unknown-unknown"


def _check_layout(module: Module) -> None:
    """The back end imposes SPIR's layout, under which other offsets would be silently wrong."""
    numbers = (I8, I16, I32, I64, HALF, FLOAT, DOUBLE)
    probes: list[Type] = [*numbers, StructType([I8])]
    probes += (PointerType(None, space) for space in range(5))
    probes += (VectorType(each, length) for each in numbers for length in VECTOR_LENGTHS)
    stated, standard = module.data_layout, DataLayout(None, module.triple)
    for type_ in probes:
        if any(ask(stated, type_) != ask(standard, type_) for ask in _LAYOUT_QUESTIONS):
            raise KernelpassError(
                f"cannot write SPIR-V: the module's datalayout gives {type_} another size or"
                f" alignment than {architecture(module.triple)} does"
            )


def _refusal(reason: str) -> KernelpassError:
    return KernelpassError(
        f"LLVM's SPIR-V back end cannot translate this module: {reason.strip().rstrip('.')};"
        " another -O level for clang may help, or llvm-spirv"
    )

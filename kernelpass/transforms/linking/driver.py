"""Convert the modules to llvmlite's version, run LLVM's linker on them, and load the result."""

from __future__ import annotations

import re
from collections.abc import Sequence

from kernelpass import ir, llvm
from kernelpass.analysis.library_symbols import replaces_library_symbol
from kernelpass.analysis.opencl.metadata import is_kernel_of_any_target
from kernelpass.checking.diagnosis import find_verifier_error
from kernelpass.errors import KernelpassError
from kernelpass.files.inputs import MAX_INPUT_BYTES
from kernelpass.transforms import visibility
from kernelpass.transforms.linking.needs import keep_needed
from kernelpass.transforms.linking.symbols import check_symbols, definitions
from kernelpass.transforms.linking.targets import check_targets
from kernelpass.transforms.versions import dating, layouts, pointers, target_intrinsics
from kernelpass.transforms.versions.convert import (
    convert,
    copy_of,
    load_from_llvm,
    original_target_of,
    text_for_llvm,
)


def link_modules(
    module: ir.Module, others: Sequence[ir.Module], only_needed: bool, internalize: bool
) -> None:
    """Link `others` into `module`. The `others` stay as they are."""
    for linked in (module, *others):
        if error := find_verifier_error(linked.current_source, linked.dialect):
            raise error
    check_targets([module, *others])
    copies = list(map(copy_of, others))
    if only_needed:
        keep_needed(module, copies)
    check_symbols([module, *copies])
    added = {name for copy in copies for name in definitions(copy)} - definitions(module).keys()
    target = original_target_of(module)
    # The linked module has the first one's layout, which would hide a type that moves.
    for copy in copies:
        layouts.convert_layout(copy, dating.input_version(copy), target.version)
    try:
        text = llvm.link(_texts([module, *copies]), MAX_INPUT_BYTES)
    except llvm.LLVMError as refusal:
        stage, _, number = refusal.stage.partition(" ")
        path = others[int(number) - 1].source.path if stage == "link" else "the files"
        # The first lines may be warnings of what the checks have found harmless.
        last = refusal.message.strip().splitlines()[-1]
        reason = re.sub(r" (?:from|in) '?<string>'?(?: and '<string>')?", "", last)
        raise KernelpassError(f"cannot link {path} into {module.source.path}: {reason}") from None
    # The target version is assumed to read each intrinsic of a file that is not newer than it.
    older = (other for other in others if original_target_of(other).version <= target.version)
    declared = [intrinsic for other in older for intrinsic in target_intrinsics.declared_in(other)]
    target = target._replace(intrinsics=(*target.intrinsics, *declared))
    load_from_llvm(module, text, target)
    if any(map(ir.calls_of, filter(is_kernel_of_any_target, module.functions))):
        # llvmlite cannot verify the call of a kernel, so convert the module back at once.
        convert(module, target)
        module.original_target = None
    if internalize:
        # A library goes on calling its own `malloc` if it cannot see the replacement.
        visibility.internalize(
            module, lambda value: value.name not in added or replaces_library_symbol(value)
        )


def _texts(modules: Sequence[ir.Module]) -> list[str]:
    """Convert the modules to text that llvmlite can link."""
    # The first module's `!llvm.ident` alone must tell the version of the output.
    for other in modules[1:]:
        other.metadata.erase_named("llvm.ident")
    texts = [text_for_llvm(module, keeps_kernel_calls=True) for module in modules]
    if any(map(ir.spelling_out.has_target_types, texts)):
        paths = (module.source.path for module in modules)
        return list(map(_with_handle_types, texts, paths))
    return texts


def _with_handle_types(text: str, path: str) -> str:
    """Give images and samplers the target types that a newer file has, in place of pointers."""
    if ir.spelling_out.has_target_types(text):
        return text
    module = ir.Module(llvm.link([text], MAX_INPUT_BYTES), path, is_generated=True)
    module.state_version(ir.OWN_VERSION)
    pointers.type_handles(module)
    return str(module)

"""Hand the modules to LLVM's linker, spelled alike, and take the result."""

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
    """`others` stay as they are."""
    for each in (module, *others):
        if fault := find_verifier_error(each.current_source, each.dialect):
            raise fault
    check_targets([module, *others])
    copies = list(map(copy_of, others))
    if only_needed:
        keep_needed(module, copies)
    check_symbols([module, *copies])
    own = definitions(module).keys()
    added = {name for each in copies for name in definitions(each)} - own
    home = original_target_of(module)
    # The linked module has the first one's layout, which would hide a type that moves.
    for copy in copies:
        layouts.convert_layout(copy, dating.own_version(copy), home.version)
    try:
        text = llvm.link(_texts([module, *copies]), MAX_INPUT_BYTES)
    except llvm.LLVMError as refusal:
        stage, _, number = refusal.stage.partition(" ")
        which = others[int(number) - 1].source.path if stage == "link" else "the files"
        # The first lines may be warnings of what the checks have found harmless.
        last = refusal.message.strip().splitlines()[-1]
        reason = re.sub(r" (?:from|in) '?<string>'?(?: and '<string>')?", "", last)
        raise KernelpassError(f"cannot link {which} into {module.source.path}: {reason}") from None
    # Older files vouch for their back ends' intrinsics as the first one does.
    elders = (each for each in others if original_target_of(each).version <= home.version)
    known = [pair for each in elders for pair in target_intrinsics.declared_in(each)]
    home = home._replace(intrinsics=(*home.intrinsics, *known))
    load_from_llvm(module, text, home)
    if any(map(ir.calls_of, filter(is_kernel_of_any_target, module.functions))):
        convert(module, home)  # our LLVM could not verify it as it is
        module.original_target = None
    if internalize:
        # A library goes on calling its own `malloc` if it cannot see the replacement.
        visibility.internalize(
            module, lambda value: value.name not in added or replaces_library_symbol(value)
        )


def _texts(modules: Sequence[ir.Module]) -> list[str]:
    for other in modules[1:]:  # the output's version is told by the first one's
        other.metadata.erase_named("llvm.ident")
    texts = [text_for_llvm(each, keeps_kernel_calls=True) for each in modules]
    if any(map(ir.spelling_out.has_target_types, texts)):
        paths = (each.source.path for each in modules)
        return list(map(_with_handle_types, texts, paths))
    return texts


def _with_handle_types(text: str, path: str) -> str:
    """Up to LLVM 16, an image is a pointer, which a newer file's functions would not take."""
    if ir.spelling_out.has_target_types(text):
        return text
    module = ir.Module(llvm.link([text], MAX_INPUT_BYTES), path, is_generated=True)
    module.state_version(ir.OWN_VERSION)
    pointers.type_handles(module)
    return str(module)

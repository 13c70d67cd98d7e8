"""Convert a module to another LLVM version, by the table in `ir/versions`."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from kernelpass.errors import KernelpassError
from kernelpass.ir import CHANGES, OWN_VERSION, Change, Module, Target, respell, spelling_out
from kernelpass.transforms.versions import (
    debug_info,
    operations,
    pointers,
    target_intrinsics,
    whole_module,
)

_FIRST_WITH_IMPLIED_NAMES = 18  # intrinsics with no declaration, and gaps in numbering

# Each gets the module, the version, and the rows that name it and are found in the module.
_EDITS: dict[str, Callable[[Module, int, Sequence[Change]], None]] = {
    "wide integers": whole_module.check_wide_integers,
    "expressions": operations.unfold_expressions,
    "kernel calls": whole_module.separate_called_kernels,
    "atomics": operations.expand_atomics,
    "intrinsics": operations.expand_intrinsics,
    "masked accesses": operations.pass_alignments,
    "module flags": whole_module.lower_module_flags,
    "retained nodes": debug_info.move_local_declarations,
    "debug expressions": debug_info.drop_bit_extractions,
}


def convert(module: Module, target: Target, keeps_kernel_calls: bool = False) -> None:
    """Objects taken from `module` before are no longer part of it, if any text had to change."""
    version = target.version
    unread = [each for each in CHANGES if not each.is_read_by(version)]
    if keeps_kernel_calls:
        unread = [each for each in unread if each.edit != "kernel calls"]
    if not module.dialect.may_be_newer_than_ours:
        unread = [each for each in unread if each.first <= OWN_VERSION or each.edit]
    hinted = module.dialect.hinted(str(module), unread)
    found = [each for each in hinted if each.edit and any(each.matches(str(module)))]
    revision, home = module.revision, module.home
    declared = home.intrinsics if home and home.version <= version else ()
    if target_intrinsics.of(module) and version < _version_of(module):
        target_intrinsics.lower(module, version, declared)
    for name, edit in _EDITS.items():
        if rows := [each for each in found if each.edit == name]:
            edit(module, version, rows)
    has_handles = any(each.edit == "handles" for each in found)
    is_typed = pointers.must_become_typed(module, target, has_handles)
    if is_typed:
        pointers.type_handles(module)
        pointers.drop_invariant_markers(module)
    if module.revision != revision:
        hinted = module.dialect.hinted(str(module), unread)
    hinted = [
        each for each in hinted if not each.is_reinterpreted or each.is_read_by(_version_of(module))
    ]
    try:
        text = respell.respelled(str(module), hinted, version)
    except respell.UnspellableError as refusal:
        raise _refusal(module, refusal, version) from None
    if is_typed:
        pointers.load_typed(module, text, version, declared)
    elif text is not str(module):
        module.load(text, is_generated=True)
    module.state_version(version)
    if version < _FIRST_WITH_IMPLIED_NAMES or "@llvm.dbg." in text:
        spelling_out.declare_intrinsics(module)
    if version < _FIRST_WITH_IMPLIED_NAMES and not is_typed:
        spelling_out.number_consecutively(module)


def _version_of(module: Module) -> int:
    dialect = module.dialect
    return OWN_VERSION if module.home else dialect.stated_version or dialect.target.version


def home_of(module: Module) -> Target:
    """What to convert back to, once our LLVM has printed the module."""
    return module.home or module.dialect.target._replace(
        intrinsics=target_intrinsics.declared_in(module)
    )


def copy_of(module: Module) -> Module:
    source = module.current_source
    copy = Module(source.text, source.path, is_generated=source.is_generated)
    copy.home = module.home
    return copy


def text_for_llvm(module: Module, keeps_kernel_calls: bool = False) -> str:
    """Text that our LLVM reads and that computes what `module` does. `module` stays as it is.

    LLVM's parser and linker take the call of a kernel, and only its verifier refuses it.
    """
    copy = copy_of(module)
    convert(copy, Target(OWN_VERSION), keeps_kernel_calls)
    copy.spell_out_data_layout()
    return respell.with_bytes_escaped(str(copy))


def load_from_llvm(module: Module, text: str, home: Target) -> None:
    """Take what our LLVM printed, to be converted back to `home` in the end."""
    module.load(text, is_generated=True)
    module.state_version(OWN_VERSION)
    module.home = home


def _refusal(module: Module, refusal: respell.UnspellableError, version: int) -> KernelpassError:
    in_source = next(refusal.change.matches(module.source.text), None)
    return module.source.error(
        KernelpassError,
        f"LLVM {version} has no such '{refusal.spelling.strip(', (').split()[0]}'",
        in_source.start() if in_source else None,
    )

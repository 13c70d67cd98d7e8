"""Convert a module to another LLVM version.

The table in `ir/versions` respells what changed. The generated lists then decide what the version
is known to read; anything else is expanded, dropped or refused.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from kernelpass import ir
from kernelpass.errors import KernelpassError
from kernelpass.transforms.versions import (
    attachments,
    dating,
    debug_fields,
    debug_info,
    intrinsic_calls,
    keywords,
    layouts,
    module_flags,
    nvvm_annotations,
    operations,
    pointers,
    string_attributes,
    target_intrinsics,
    whole_module,
)
from kernelpass.transforms.versions.lists import TargetVersion
from kernelpass.transforms.versions.searching import code_of, error_at

_FIRST_WITH_IMPLIED_NAMES = 18  # It reads undeclared intrinsics, and gaps in local numbers.
_FIRST_WITH_GAPS_AMONG_GLOBALS = 19

# An edit gets the module, the version, and those of its rows that match in the module.
_EDITS: dict[str, Callable[[ir.Module, int, Sequence[ir.Change]], None]] = {
    "scalable structs": whole_module.check_scalable_structs,
    "expressions": operations.unfold_expressions,
    "kernel calls": whole_module.separate_called_kernels,
    "atomics": operations.expand_atomics,
    "masked accesses": operations.pass_alignments,
    "nvvm annotations": nvvm_annotations.annotate_functions,
    "annotations": attachments.flatten_annotations,
    "unknown profiles": attachments.drop_unknown_profiles,
    "retained nodes": debug_info.move_local_declarations,
}


def convert(
    module: ir.Module,
    target: ir.Target,
    keeps_kernel_calls: bool = False,
    is_round_trip: bool = False,
) -> None:
    """Convert `module` in place. If its text changes, objects taken from it before become stale.

    In a round trip, the module goes only to LLVM's passes or linker, and is converted back.
    """
    version = target.version
    input_version = dating.input_version(module)
    text_version = ir.OWN_VERSION if module.original_target else input_version
    reader = TargetVersion(version, is_downgrade=version < text_version)
    declared = target.intrinsics
    if module.original_target and input_version <= version:
        # LLVM adds only listed intrinsics, so an unlisted one must have come from the input.
        candidates = (*module.original_target.intrinsics, *target_intrinsics.declared_in(module))
        declared += tuple(filter(target_intrinsics.is_unlisted, candidates))
    unread = _unread_rows(module, version, text_version, keeps_kernel_calls)
    hinted = module.dialect.hinted(str(module), unread)
    matching = [row for row in hinted if row.edit and any(row.matches(str(module)))]
    revision = module.revision

    string_attributes.check(module, input_version, version)
    module_flags.convert_module_flags(module, input_version, version, is_round_trip)
    keywords.check_bundles(str(module), reader, module.source)
    # Passes work with the layout that the module states. Only a compiler imposes its own.
    if not (is_round_trip and module.data_layout.is_known and input_version <= version):
        layouts.convert_layout(module, input_version, version)
    for name, edit in _EDITS.items():
        if rows := [row for row in matching if row.edit == name]:
            edit(module, version, rows)
    intrinsic_calls.lower_intrinsics(module, reader, declared)
    debug_info.drop_unread_expressions(module, reader)
    has_handles = any(row.edit == "handles" for row in matching)
    is_typed = pointers.must_become_typed(module, target, has_handles)
    if is_typed:
        pointers.type_handles(module)
        pointers.drop_invariant_markers(module)
        pointers.check_typeable(module, version, declared)

    if module.revision != revision:
        hinted = module.dialect.hinted(str(module), unread)
    text = _respelled(module, hinted, reader)
    if is_typed:
        pointers.load_typed(module, text, version, declared)
    elif text is not str(module):
        module.load(text, is_generated=True)
    module.state_version(version)
    if version < _FIRST_WITH_IMPLIED_NAMES or "@llvm.dbg." in text:
        ir.spelling_out.declare_intrinsics(module)
    if version < _FIRST_WITH_IMPLIED_NAMES and not is_typed:
        ir.spelling_out.number_consecutively(module)
    if version < _FIRST_WITH_GAPS_AMONG_GLOBALS:
        ir.spelling_out.number_globals_consecutively(module)


def _unread_rows(
    module: ir.Module, version: int, text_version: int, keeps_kernel_calls: bool
) -> list[ir.Change]:
    """Select the rows whose spelling the text may have and `version` does not read."""
    rows = []
    for row in ir.CHANGES:
        if row.is_read_by(version) or (keeps_kernel_calls and row.edit == "kernel calls"):
            continue
        if row.is_reinterpreted and not row.is_read_by(text_version):
            continue
        if row.first <= ir.OWN_VERSION or row.edit or module.dialect.may_be_newer_than_ours:
            rows.append(row)
    return rows


def _respelled(module: ir.Module, rows: Sequence[ir.Change], reader: TargetVersion) -> str:
    """Apply the rows to the module's text, and check the result against the lists."""
    try:
        text = ir.respell.respelled(str(module), rows, reader.version)
    except ir.respell.UnspellableError as refusal:
        raise _refusal(module, refusal, reader.version) from None
    code = code_of(text)
    keywords.check_keywords(code, reader, module.source)
    return debug_fields.with_readable_debug_nodes(text, code, reader, module.source)


def original_target_of(module: ir.Module) -> ir.Target:
    """Return the target to convert back to, once llvmlite has printed the module."""
    if module.original_target:
        return module.original_target
    version = dating.input_version(module)
    typed_pointers = module.dialect.target.typed_pointers
    return ir.Target(version, typed_pointers, target_intrinsics.declared_in(module))


def copy_of(module: ir.Module) -> ir.Module:
    source = module.current_source
    copy = ir.Module(source.text, source.path, is_generated=source.is_generated)
    copy.original_target = module.original_target
    return copy


def text_for_llvm(
    module: ir.Module, keeps_kernel_calls: bool = False, is_round_trip: bool = True
) -> str:
    """Return equivalent text that llvmlite reads. `module` stays as it is.

    LLVM's parser and linker take the call of a kernel, and only its verifier refuses it.
    """
    copy = copy_of(module)
    original_target = original_target_of(module)
    # LLVM treats an intrinsic that it no longer has as an ordinary function, and keeps its calls.
    declared = original_target.intrinsics if original_target.version <= ir.OWN_VERSION else ()
    convert(copy, ir.Target(ir.OWN_VERSION, intrinsics=declared), keeps_kernel_calls, is_round_trip)
    copy.spell_out_data_layout()
    return ir.respell.with_bytes_escaped(str(copy))


def load_from_llvm(module: ir.Module, text: str, original_target: ir.Target) -> None:
    """Load the text that llvmlite printed, and record the target to convert it back to."""
    module.load(text, is_generated=True)
    module.state_version(ir.OWN_VERSION)
    module.original_target = original_target


def _refusal(
    module: ir.Module, refusal: ir.respell.UnspellableError, version: int
) -> KernelpassError:
    row = refusal.change
    description = row.description or f"such '{row.hint}'"
    return error_at(module.source, row.spelling, f"LLVM {version} has no {description}")

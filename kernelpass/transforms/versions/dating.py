"""Determine which version a module is from, where its text does not name one."""

from __future__ import annotations

from kernelpass import ir
from kernelpass.transforms.versions import debug_fields, debug_info, intrinsic_calls, keywords
from kernelpass.transforms.versions.lists import TargetVersion
from kernelpass.transforms.versions.searching import code_of


def input_version(module: ir.Module) -> int:
    """Return the version of the user's input, even after llvmlite has reprinted the text."""
    if module.original_target:
        return module.original_target.version
    dialect = module.dialect
    if dialect.stated_version:
        return dialect.stated_version
    # The dialect knows the table of versions, but not the lists.
    oldest = dialect.target.version
    if oldest == dialect.clang_version:
        return oldest
    text = module.source.text
    unedited = module if str(module) is text else ir.Module(text)
    code = code_of(text)
    for version in range(oldest, ir.NEWEST_VERSION + 1):
        reader = TargetVersion(version, is_downgrade=False)
        if (
            not keywords.unread_keywords(code, reader)
            and not debug_info.unread_operations(code, reader)
            and debug_fields.reads_debug_nodes(code, reader)
            and intrinsic_calls.reads_intrinsics(unedited, version)
        ):
            return version
    return oldest

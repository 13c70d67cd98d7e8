"""Conversions of debug info that take more than a new spelling."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

from kernelpass import ir
from kernelpass.transforms.versions import lists
from kernelpass.transforms.versions.searching import error_at, whole_word

_OPERATION = re.compile(r"DW_OP_(?<![-\w$.%@!#]DW_OP_)\w+")
_ALWAYS_RETAINED = ("DILocalVariable", "DILabel")
_FIRST_TO_RETAIN_IMPORTS = 17
_FIRST_TO_RETAIN_ALL = 23
_UNIT_LISTS = {"DIImportedEntity": "imports", "DIGlobalVariableExpression": "globals"}

# This maps a node and one of its lists to the entries that the list gains.
_Additions = dict[tuple[ir.MDNode, str], list[ir.MDNode]]


def move_local_declarations(module: ir.Module, version: int, _: Sequence[ir.Change]) -> None:
    """Move the debug nodes of local types, imports and static variables to where they belong.

    LLVM 23 lists them in their function's `retainedNodes`, and older versions in the compile unit.
    """
    additions: _Additions = defaultdict(list)
    if version >= _FIRST_TO_RETAIN_ALL:
        _take_from_units(module, additions)
    elif module.dialect.may_be_newer_than_ours or version < _FIRST_TO_RETAIN_IMPORTS:
        _take_from_functions(module, version, additions)
    for (owner, field), added in additions.items():
        entries = dict.fromkeys([*_entries(owner, field), *added])
        owner.set_fields(**{field: module.metadata.tuple(entries)})


def _take_from_units(module: ir.Module, additions: _Additions) -> None:
    for unit in module.metadata.of_kind("DICompileUnit"):
        for field in ("enums", *_UNIT_LISTS.values()):
            functions = {entry: _function_of(entry) for entry in _entries(unit, field)}
            _keep(unit, field, [entry for entry, function in functions.items() if not function])
            for entry, function in functions.items():
                if function:
                    additions[function, "retainedNodes"].append(entry)


def _take_from_functions(module: ir.Module, version: int, additions: _Additions) -> None:
    allowed = set(_ALWAYS_RETAINED)
    if version >= _FIRST_TO_RETAIN_IMPORTS:
        allowed.add("DIImportedEntity")
    for function in module.metadata.of_kind("DISubprogram"):
        retained = _entries(function, "retainedNodes")
        _keep(function, "retainedNodes", [entry for entry in retained if entry.kind in allowed])
        for entry in retained:
            if entry.kind not in allowed and (unit := function.node("unit")):
                additions[unit, _unit_list(entry)].append(entry)


def _unit_list(node: ir.MDNode) -> str:
    """Return the name of the compile unit's field that lists nodes of the same kind as `node`."""
    is_enumeration = node.fields.get("tag") == ir.MDWord("DW_TAG_enumeration_type")
    return _UNIT_LISTS.get(node.kind, "enums" if is_enumeration else "retainedTypes")


def _entries(node: ir.MDNode, field: str) -> list[ir.MDNode]:
    entries = node.node(field)
    return [entry for entry in entries.operands if isinstance(entry, ir.MDNode)] if entries else []


def _keep(node: ir.MDNode, field: str, kept: list[ir.MDNode]) -> None:
    if kept != _entries(node, field):
        node.set_fields(**{field: node.module.metadata.tuple(kept)})


def _function_of(node: ir.MDNode) -> ir.MDNode | None:
    """Return the subprogram that a declaration is local to, if there is one."""
    scope = (node.node("var") or node).node("scope")
    seen = set()
    while scope and scope.kind.startswith("DILexicalBlock") and scope not in seen:
        seen.add(scope)
        scope = scope.node("scope")
    return scope if scope and scope.kind == "DISubprogram" else None


def unread_operations(text: str, reader: lists.TargetVersion) -> list[str]:
    """Find the operations of debug expressions that a version's verifier refuses."""
    unread = []
    for word in sorted(set(_OPERATION.findall(text))):
        is_lacking = reader.lacks(lists.readers("debug_enumerators").get(word))
        if is_lacking and ir.scan.has_token(text, word):  # The word may stand in a string.
            unread.append(word)
    return unread


def drop_unread_expressions(module: ir.Module, reader: lists.TargetVersion) -> None:
    """Erase the locations of variables that take an operation which the version lacks."""
    unread = unread_operations(str(module), reader)
    if not unread:
        return
    for function in module.functions:
        if function.may_contain(*unread):
            for statement in [inner for block in function.blocks for inner in block.statements]:
                if statement.is_debug and unread_operations(str(statement), reader):
                    statement.erase()
    for operation in unread_operations(str(module), reader):
        message = f"LLVM {reader.version} has no {operation}; strip-debug removes debug info"
        raise error_at(module.source, whole_word(operation), message)

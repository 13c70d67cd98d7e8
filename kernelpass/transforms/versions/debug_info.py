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
_FIRST_TO_RETAIN_IMPORTS, _FIRST_TO_RETAIN_ALL = 17, 23
_UNIT_LISTS = {"DIImportedEntity": "imports", "DIGlobalVariableExpression": "globals"}


def move_local_declarations(module: ir.Module, version: int, _: Sequence[ir.Change]) -> None:
    """A function's types, imports and static variables were once listed by its compile unit."""
    additions: dict[tuple[ir.MDNode, str], list[ir.MDNode]] = defaultdict(list)
    if version >= _FIRST_TO_RETAIN_ALL:
        for unit in module.metadata.of_kind("DICompileUnit"):
            for field in ("enums", *_UNIT_LISTS.values()):
                owners = {each: _function_of(each) for each in _listed(unit, field)}
                _keep(unit, field, [each for each, owner in owners.items() if not owner])
                for each, owner in owners.items():
                    if owner:
                        additions[owner, "retainedNodes"].append(each)
    elif module.dialect.may_be_newer_than_ours or version < _FIRST_TO_RETAIN_IMPORTS:
        allowed = _ALWAYS_RETAINED + ("DIImportedEntity",) * (version >= _FIRST_TO_RETAIN_IMPORTS)
        for function in module.metadata.of_kind("DISubprogram"):
            retained = _listed(function, "retainedNodes")
            _keep(function, "retainedNodes", [each for each in retained if each.kind in allowed])
            for each in retained:
                if each.kind not in allowed and (home := function.node("unit")):
                    additions[home, _unit_list(each)].append(each)
    for (node, field), added in additions.items():
        listed = dict.fromkeys([*_listed(node, field), *added])
        node.set_fields(**{field: module.metadata.tuple(listed)})


def _unit_list(node: ir.MDNode) -> str:
    is_enumeration = node.fields.get("tag") == ir.MDWord("DW_TAG_enumeration_type")
    return _UNIT_LISTS.get(node.kind, "enums" if is_enumeration else "retainedTypes")


def _listed(node: ir.MDNode, field: str) -> list[ir.MDNode]:
    listed = node.node(field)
    return [each for each in listed.operands if isinstance(each, ir.MDNode)] if listed else []


def _keep(node: ir.MDNode, field: str, kept: list[ir.MDNode]) -> None:
    if kept != _listed(node, field):
        node.set_fields(**{field: node.module.metadata.tuple(kept)})


def _function_of(node: ir.MDNode) -> ir.MDNode | None:
    scope = (node.node("var") or node).node("scope")
    seen = set()
    while scope and scope.kind.startswith("DILexicalBlock") and scope not in seen:
        seen.add(scope)
        scope = scope.node("scope")
    return scope if scope and scope.kind == "DISubprogram" else None


def unread_operations(text: str, reader: lists.Reader) -> list[str]:
    """Find the operations of debug expressions that a version's verifier refuses."""
    unread = []
    for word in sorted(set(_OPERATION.findall(text))):
        is_lacking = reader.lacks(lists.readers("debug_enumerators").get(word))
        if is_lacking and ir.scan.has_token(text, word):  # The word may stand in a string.
            unread.append(word)
    return unread


def drop_unread_expressions(module: ir.Module, reader: lists.Reader) -> None:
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

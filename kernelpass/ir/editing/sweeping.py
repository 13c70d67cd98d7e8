"""Take out the metadata, types, comdats and attribute groups that nothing leads to."""

from __future__ import annotations

from kernelpass.ir.code.entity import Verbatim
from kernelpass.ir.module.module import Module
from kernelpass.ir.module.reach import live_labels
from kernelpass.ir.syntax.lexer import NAME, canonical, pattern, spell_name

# It takes in strings and comments, which keeps too much at worst.
_TYPE_OR_GROUP = pattern(rf"(?=([%#]{NAME}))")
_DECLARATIONS = ("type", "attributes", "comdat")


def erase_unused_metadata(module: Module) -> None:
    table = module.metadata
    table._drop(table._runs.keys() - live_labels(module, module.globals))


def erase_unused_declarations(module: Module) -> None:
    """Types, comdats and attribute groups."""
    declared: dict[str, list[Verbatim]] = {}
    for entity in module._entities:
        if isinstance(entity, Verbatim) and entity._kind in _DECLARATIONS:
            declared.setdefault(entity.label, []).append(entity)
    for value in module.globals:
        declared.pop(spell_name("$", value.comdat), None)
    module._advance_revision()  # so that the text is cut into sections
    pending = [
        text
        for section in module.sections()
        if section.kind not in _DECLARATIONS
        for text in (section.text, section.body or "")
    ]
    while pending:
        for token in set(_TYPE_OR_GROUP.findall(pending.pop())):
            pending += (each.text for each in declared.pop(canonical(token), ()))
    for label, entities in declared.items():
        module._symbols.forget_declaration(label)
        module._groups.forget(label)
        for entity in entities:
            module._entities.erase(entity)

"""Erase the metadata, named types, comdats and attribute groups that are unused."""

from __future__ import annotations

from kernelpass.ir.code.entity import Verbatim
from kernelpass.ir.module.module import Module
from kernelpass.ir.module.reach import live_labels
from kernelpass.ir.syntax.lexer import NAME, canonical, pattern, spell_name

# The pattern also matches in strings and comments, which at worst keeps an unused declaration.
_TYPE_OR_GROUP = pattern(rf"(?=([%#]{NAME}))")
_DECLARATIONS = ("type", "attributes", "comdat")


def erase_unused_metadata(module: Module) -> None:
    """Erase the numbered nodes that neither a global nor named metadata can reach."""
    table = module.metadata
    table._drop(table._runs.keys() - live_labels(module, module.globals))


def erase_unused_declarations(module: Module) -> None:
    """Erase the named types, comdats and attribute groups that nothing in the module uses."""
    # All declarations start out as unused, and each use that is found removes one.
    unused: dict[str, list[Verbatim]] = {}
    for entity in module._entities:
        if isinstance(entity, Verbatim) and entity._kind in _DECLARATIONS:
            unused.setdefault(entity.label, []).append(entity)
    for value in module.globals:
        unused.pop(spell_name("$", value.comdat), None)
    module._advance_revision()  # An unedited module may otherwise be a single section.
    pending = [
        text
        for section in module.sections()
        if section.kind not in _DECLARATIONS
        for text in (section.text, section.body or "")
    ]
    while pending:
        for token in set(_TYPE_OR_GROUP.findall(pending.pop())):
            pending += (entity.text for entity in unused.pop(canonical(token), ()))
    for label, entities in unused.items():
        module._symbols.forget_declaration(label)
        module._groups.forget(label)
        for entity in entities:
            module._entities.erase(entity)

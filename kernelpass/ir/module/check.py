"""Assert the invariants of a module's objects. The tests call `check` after edits.

The invariants hold after every edit, whether or not the IR is valid.

1. A header, a body or a run of nodes is unread, read or changed. While unread it has no objects,
   except for the head of a header. While read, its objects print to the same tokens as its text.
2. Chains are doubly linked. A block points to its body, and an instruction points to its block.
3. The `_uses` of a definition are exactly the users that have it as an operand, directly or inside
   a constant. Users in unread text are not listed; `Mentions` finds that text.
4. `Symbols` maps the canonical reference of each global in the module to that global. Its only
   other entries are undeclared intrinsics. It has every global that an operand or unread text
   names, unless the source left that global undefined.
5. No two values of a body have the same name, or the same number unless the numbers are stale.
6. The text that is cached for the current revision equals what printing would produce again.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from kernelpass.ir.code.body import Body
from kernelpass.ir.code.entity import READ, UNREAD
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.globals import GlobalValue
from kernelpass.ir.code.node_run import NodeRun
from kernelpass.ir.module.module import Module
from kernelpass.ir.printing import entities as printing
from kernelpass.ir.printing.bodies import body_text
from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.chain import Chain
from kernelpass.ir.syntax.lexer import canonical, is_numbered, tokens_of
from kernelpass.ir.values import Composite, Definition, User, definitions_in


def check(module: Module) -> None:
    """Assert the invariants, without parsing or changing anything."""
    _check_chain(module._entities)
    placed_globals = [entity for entity in module._entities if isinstance(entity, GlobalValue)]
    symbols = module._symbols.by_reference.values()
    assert all(entity._is_placed and entity._module is module for entity in module._entities)
    assert all(map(module._symbols.holds, placed_globals))
    assert all(value.name.startswith("llvm.") for value in set(symbols) - set(placed_globals))
    for value in symbols:
        _check_global(value)
    for user in _users(module):
        _check_operands(user, module)
    revision, sections = module._sections
    if revision == module.revision and len(sections) > 1:
        assert sections == printing.sections_of(module), "an edit did not advance the revision"


def _check_chain(chain: Chain[Any]) -> None:
    nodes = [None, *chain, None]
    assert (chain.first, chain.last) == (nodes[1], nodes[-2])
    assert all(right._previous is left for left, right in pairwise(nodes) if right)


def _check_global(value: GlobalValue) -> None:
    _check_uses(value)
    assert value._header.owner is value
    if value._header.state is UNREAD:
        assert not value._operands and not value._attached
    mentions = value.module._mentions
    if "candidates" in vars(mentions):  # The index is built on first use.
        for part in value._parts():
            for reference in scan.globals_in(part.unread_text):
                assert part in mentions.candidates.get(reference, ()), f"{reference} is not indexed"
    if isinstance(value, Function):
        assert value._body.function is value
        assert all(argument._function is value for argument in value._arguments)
        _check_body(value._body)


def _check_body(body: Body) -> None:
    """Assert that the links, use lists and names of a function body are consistent."""
    if body.state is UNREAD:
        assert body.blocks.first is None
        assert not any(argument._uses for argument in body.function._arguments)
        return
    _check_chain(body.blocks)
    for block in body.blocks:
        assert block._body is body
        _check_chain(block._statements)
        for statement in block._statements:
            assert statement._block is block and not statement._is_erased
    if body.is_empty:
        return
    values = list(body.locals())
    for value in values:
        _check_uses(value)
    named_values = [value for value in values if not is_numbered(value._reference)]
    assert body._names in (None, {canonical(value._reference): value for value in named_values})
    unique_values = named_values if body.numbers_are_stale else values
    references = [canonical(value._reference) for value in unique_values]
    assert len(set(references)) == len(references)
    if body.state is READ:
        assert _canonical_tokens(body_text(body, checks=True)) == _canonical_tokens(body.text)


def _canonical_tokens(text: str) -> list[str]:
    """Return the tokens with canonical names, and without labels, whose spelling may vary."""
    tokens = (token for token in tokens_of(text) if token[-1] != ":")
    return [canonical(token) if token[0] in "%@!" and token[1:] else token for token in tokens]


def _users(module: Module) -> Iterator[User]:
    for entity in module._entities:
        if isinstance(entity, NodeRun):
            yield from entity.nodes.values()
        elif isinstance(entity, GlobalValue):
            yield entity
        if isinstance(entity, Function):
            for block in entity._body.blocks:
                yield from block._statements


def _check_operands(user: User, module: Module) -> None:
    for value in definitions_in(user._operands):
        assert user in value._uses, f"{value._reference} does not know of a user"
        assert not isinstance(value, GlobalValue) or module._symbols.holds(value)


def _check_uses(value: Definition) -> None:
    for user, is_nested in value._uses.items():
        composites = (operand for operand in user._operands if isinstance(operand, Composite))
        assert is_nested == (value in definitions_in(composites))
        assert is_nested or value in user._operands, f"{value._reference} has a stale user"

"""The invariants of a module's objects, and `check`, which asserts them for the tests.

They hold after every edit, whether or not the IR is valid.

1. A header, a body and a run of nodes are each unread, read or changed. An unread one has no
   objects but a header's head. A read one prints the same from its objects as its text says.
2. Chains are doubly linked. A block knows its body, and an instruction its block.
3. A definition's `_uses` are exactly the users that have it among their operands, be it inside a
   constant. Users in unread text are missing, and `Mentions` leads to that text.
4. `Symbols` has each global of the module under its canonical reference, and no other but
   undeclared intrinsics. Every global that an operand or an unread text names is among them,
   unless the source left it undefined.
5. No two values of a body have one name. Nor one number, unless its numbers are stale.
6. What was printed at the present revision is what printing would give again.
"""

from __future__ import annotations

from collections import Counter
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
    """Parses nothing and changes nothing."""
    _check_chain(module._entities)
    placed = [each for each in module._entities if isinstance(each, GlobalValue)]
    known = module._symbols.by_reference
    assert all(each._is_placed and each._module is module for each in module._entities)
    assert all(map(module._symbols.holds, placed))
    assert all(each.name.startswith("llvm.") for each in set(known.values()) - set(placed))
    for value in known.values():
        _check_global(value)
    for user in _users(module):
        _check_operands(user, module)
    revision, sections = module._sections
    if revision == module.revision and len(sections) > 1:
        assert sections == printing.sections_of(module), "an edit did not count as one"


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
    for part in value._parts() if "candidates" in vars(mentions) else ():
        for reference in scan.globals_in(part.unread_text):
            assert part in mentions.candidates.get(reference, ()), f"{reference} is not indexed"
    if isinstance(value, Function):
        assert value._body.function is value
        assert all(each._function is value for each in value._arguments)
        _check_body(value._body)


def _check_body(body: Body) -> None:
    if body.state is UNREAD:
        assert body.blocks.first is None and not any(
            each._uses for each in body.function._arguments
        )
        return
    _check_chain(body.blocks)
    for block in body.blocks:
        assert block._body is body
        _check_chain(block._statements)
        assert all(each._block is block and not each._is_erased for each in block._statements)
    if body.is_empty:
        return
    values = list(body.locals())
    for value in values:
        _check_uses(value)
    named = {
        canonical(each._reference): each for each in values if not is_numbered(each._reference)
    }
    assert body._names in (None, named)
    settled = (
        each for each in values if not (body.numbers_are_stale and is_numbered(each._reference))
    )
    assert set(Counter(canonical(each._reference) for each in settled).values()) <= {1}
    if body.state is READ:
        assert _meaning(body_text(body, checks=True)) == _meaning(body.text)


def _meaning(text: str) -> list[str]:
    """The tokens, but for labels, whose spelling may vary."""
    tokens = (each for each in tokens_of(text) if each[-1] != ":")
    return [canonical(each) if each[0] in "%@!" and each[1:] else each for each in tokens]


def _users(module: Module) -> Iterator[User]:
    for entity in module._entities:
        if isinstance(entity, NodeRun):
            yield from entity.nodes.values()
        elif isinstance(entity, GlobalValue):
            yield entity
        if isinstance(entity, Function):
            yield from (each for block in entity._body.blocks for each in block._statements)


def _check_operands(user: User, module: Module) -> None:
    for value in definitions_in(user._operands):
        assert user in value._uses, f"{value._reference} does not know of a user"
        assert not isinstance(value, GlobalValue) or module._symbols.holds(value)


def _check_uses(value: Definition) -> None:
    for user, is_nested in value._uses.items():
        composites = (each for each in user._operands if isinstance(each, Composite))
        assert is_nested == (value in definitions_in(composites))
        assert is_nested or value in user._operands, f"{value._reference} has a stale user"

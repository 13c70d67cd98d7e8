"""A function's body: its blocks, and the names and numbers of its values."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from kernelpass.errors import EditError
from kernelpass.ir.code.argument import Argument
from kernelpass.ir.code.block import Block
from kernelpass.ir.code.entity import CHANGED, LAZY_SLOTS, READ, UNREAD, Entity, Lazy
from kernelpass.ir.syntax.chain import Chain
from kernelpass.ir.syntax.lexer import canonical, is_numbered, name_of, spell_name
from kernelpass.ir.types import VOID
from kernelpass.ir.values import Local

if TYPE_CHECKING:
    from kernelpass.ir.code.function import Function


class Body(Lazy):
    """The blocks of a function and its table of local names.

    `text` is the source text between the braces. A declaration has a body without blocks.
    """

    __slots__ = (
        *LAZY_SLOTS,
        "_last_suffix",
        "_names",
        "blocks",
        "ending",
        "function",
        "numbers_are_stale",
    )

    def __init__(
        self, function: Function, text: str | None = None, offset: int | None = None
    ) -> None:
        self.function = function
        self.state = READ if text is None else UNREAD
        self.text = text or ""
        self.offset = offset
        self.blocks: Chain[Block] = Chain()
        self.ending = ""  # This is the white space and comments before the closing brace.
        self.numbers_are_stale = False
        self._names: dict[str, Local] | None = None  # The index is built on first use.
        self._last_suffix = 0

    @property
    def entity(self) -> Entity:
        return self.function

    @property
    def is_empty(self) -> bool:
        """Whether there are no blocks, which makes the function a declaration."""
        return self.state is not UNREAD and self.blocks.first is None

    def renumber_if_stale(self) -> None:
        if self.numbers_are_stale:
            self.renumber()

    def read(self) -> None:
        if self.state is UNREAD:
            self.module._reader.read_body(self)

    def touch(self) -> None:
        self.function._module._advance_revision()
        if self.state is not CHANGED:
            self.function._check_not_erased()
            self.read()
            self.state = CHANGED
            self.text = ""

    def locals(self) -> Iterator[Local]:
        """Yield the arguments, blocks and non-void instructions, in LLVM's numbering order."""
        yield from self.function.arguments
        for block in self.blocks:
            yield block
            for statement in block._statements:
                if statement._shape.type is not VOID:
                    yield statement

    def insert_block(self, block: Block, before: Block | None) -> None:
        """Insert or move `block` in front of `before`, or to the end if `before` is None."""
        self.read()
        if before is not None and before._body is not self:
            raise EditError(f"block {before.reference} is not in {self.function.reference}")
        if block._body is None or block._body.module is not self.module:
            for statement in block._statements:
                statement._prepare_for(self.module)
        if block._body:
            block._body.remove_block(block)
        if self.is_empty:
            self.function._header.touch()  # The keyword `declare` becomes `define`.
        for local in (block, *block._statements):
            self.register(local)
        self.blocks.insert(block, before)
        block._body = self
        newline = self.module.dialect.newline
        # Spell out an implicit label if its block now follows a different one.
        for affected in (block, before):
            if affected is not None and affected._previous and not affected._has_label:
                affected._has_label = True
                affected._lead = newline * 2
        block._lead = block._lead or newline * (2 if block._previous else 1)

    def reorder(self, blocks: list[Block]) -> None:
        """Put the blocks in the order of `blocks`, which must list every one of them."""
        self.touch()
        self.blocks = Chain()
        self.numbers_are_stale = True
        for block in blocks:
            self.blocks.insert(block)

    def remove_block(self, block: Block) -> None:
        """Unlink `block`, leaving its instructions and its users as they are."""
        for local in (block, *block._statements):
            self.release(local)
        self.blocks.remove(block)
        block._body = None
        if self.is_empty:
            self.function._header.touch()

    def register(self, local: Local) -> None:
        """Enter the name of a value that is being inserted, adding a suffix if it is in use."""
        self.touch()
        if is_numbered(local._reference):
            if local.type is not VOID:
                self.numbers_are_stale = True
            return
        if self._names is None:
            self._names = self._index_names()
        requested = local._reference
        while self._names.setdefault(canonical(local._reference), local) is not local:
            self._last_suffix += 1
            local._reference = spell_name("%", f"{name_of(requested)}.{self._last_suffix}")

    def release(self, local: Local) -> None:
        """Free the name or number of a value that is being removed."""
        self.touch()
        if is_numbered(local._reference):
            if local.type is not VOID:
                self.numbers_are_stale = True
        elif self._names is not None:
            self._names.pop(canonical(local._reference), None)

    def rename(self, local: Local, reference: str) -> None:
        """Give `local` a new reference, adding a suffix if the name is in use."""
        self.read()
        if self._names is None:
            self._names = self._index_names()
        self.release(local)
        local._reference = reference
        self.register(local)
        self._touch_outside_mentions(local)

    def _index_names(self) -> dict[str, Local]:
        """Map the canonical reference of each named value to the value."""
        named = (local for local in self.locals() if not is_numbered(local._reference))
        return {canonical(local._reference): local for local in named}

    def renumber(self) -> None:
        """Number the unnamed values from 0 without gaps, as LLVM 14 to 17 require."""
        self.numbers_are_stale = False
        numbered = [local for local in self.locals() if is_numbered(local._reference)]
        for number, local in enumerate(numbered):
            if local._reference != (reference := f"%{number}"):
                local._reference = reference
                self._touch_outside_mentions(local)

    def _touch_outside_mentions(self, local: Local) -> None:
        """Mark any text outside the body that spells the reference of `local` as changed.

        The header spells the arguments, and a `blockaddress` anywhere may spell a block.
        """
        if isinstance(local, Argument):
            self.function._header.touch()
        elif isinstance(local, Block):
            for user, is_address in local._uses.items():
                if is_address:
                    user._touch()

    def drop_all_blocks(self) -> None:
        """Erase all blocks and instructions, and remove them from the use lists of other values."""
        for block in self.blocks:
            for statement in block._statements:
                statement._set_operands(())
                statement._block = None
                statement._is_erased = True
            block._body = None
            block._statements = Chain()
        self.blocks = Chain()
        self._names = None
        self.numbers_are_stale = False

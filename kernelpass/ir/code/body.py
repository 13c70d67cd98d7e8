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
    """`text` is what stands between the braces. A declaration's body is read, and has no blocks."""

    __slots__ = (
        *LAZY_SLOTS,
        *("_last_suffix", "_names", "blocks", "ending", "function", "numbers_are_stale"),
    )

    def __init__(
        self, function: Function, text: str | None = None, offset: int | None = None
    ) -> None:
        self.function = function
        self.state = READ if text is None else UNREAD
        self.text, self.offset = text or "", offset
        self.blocks: Chain[Block] = Chain()
        self.ending = ""  # the trivia before the closing brace
        self.numbers_are_stale = False
        self._names: dict[str, Local] | None = None  # made when a name is first asked for
        self._last_suffix = 0

    @property
    def entity(self) -> Entity:
        return self.function

    @property
    def is_empty(self) -> bool:
        return self.state is not UNREAD and self.blocks.first is None

    def settle_numbers(self) -> None:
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
            self.state, self.text = CHANGED, ""

    def locals(self) -> Iterator[Local]:
        """The values that have a name or a number, in order."""
        yield from self.function.arguments
        for block in self.blocks:
            yield block
            for statement in block._statements:
                if statement._shape.type is not VOID:
                    yield statement

    def insert_block(self, block: Block, before: Block | None) -> None:
        """Put `block` at the end or `before` another, taking it from where it was."""
        self.read()
        if before is not None and before._body is not self:
            raise EditError(f"block {before.reference} is not in {self.function.reference}")
        if block._body is None or block._body.module is not self.module:
            for statement in block._statements:
                statement._enter(self.module)
        if block._body:
            block._body.remove_block(block)
        if self.is_empty:
            self.function._header.touch()  # `declare` becomes `define`
        for local in (block, *block._statements):
            self.admit(local)
        self.blocks.insert(block, before)
        block._body = self
        newline = self.module.dialect.newline
        for each in filter(None, (block, before)):
            if each._previous and not each._has_label:
                each._has_label, each._lead = True, newline * 2
        block._lead = block._lead or newline * (2 if block._previous else 1)

    def reorder(self, blocks: list[Block]) -> None:
        self.touch()
        self.blocks, self.numbers_are_stale = Chain(), True
        for block in blocks:
            self.blocks.insert(block)

    def remove_block(self, block: Block) -> None:
        for local in (block, *block._statements):
            self.release(local)
        self.blocks.remove(block)
        block._body = None
        if self.is_empty:
            self.function._header.touch()

    def admit(self, local: Local) -> None:
        """Make room for `local`, which is about to join. A name that is taken gets a suffix."""
        self.touch()
        if is_numbered(local._reference):
            self.numbers_are_stale |= local.type is not VOID
            return
        if self._names is None:
            self._names = self._index_names()
        wanted = local._reference
        while self._names.setdefault(canonical(local._reference), local) is not local:
            self._last_suffix += 1
            local._reference = spell_name("%", f"{name_of(wanted)}.{self._last_suffix}")

    def release(self, local: Local) -> None:
        """Give up the name or number of `local`, which is about to leave."""
        self.touch()
        if is_numbered(local._reference):
            self.numbers_are_stale |= local.type is not VOID
        elif self._names is not None:
            self._names.pop(canonical(local._reference), None)

    def rename(self, local: Local, reference: str) -> None:
        self.read()
        if self._names is None:
            self._names = self._index_names()
        self.release(local)
        local._reference = reference
        self.admit(local)
        self._note_new_reference(local)

    def _index_names(self) -> dict[str, Local]:
        named = (each for each in self.locals() if not is_numbered(each._reference))
        return {canonical(each._reference): each for each in named}

    def renumber(self) -> None:
        """Number the unnamed values from 0 without gaps, as LLVM 14 to 17 insist."""
        self.numbers_are_stale = False
        numbered = [each for each in self.locals() if is_numbered(each._reference)]
        for number, local in enumerate(numbered):
            if local._reference != (reference := f"%{number}"):
                local._reference = reference
                self._note_new_reference(local)

    def _note_new_reference(self, local: Local) -> None:
        """Text outside the body may spell it too."""
        if isinstance(local, Argument):
            self.function._header.touch()
        elif isinstance(local, Block):
            for user, is_address in local._uses.items():
                if is_address:
                    user._touch()

    def forget_objects(self) -> None:
        """Erase all that was parsed or built, leaving no block and no trace in any other value."""
        for block in self.blocks:
            for statement in block._statements:
                statement._set_operands(())
                statement._block, statement._is_erased = None, True
            block._body, block._statements = None, Chain()
        self.blocks, self._names, self.numbers_are_stale = Chain(), None, False

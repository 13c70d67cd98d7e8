"""Functions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from kernelpass.errors import EditError
from kernelpass.ir.argument import Argument
from kernelpass.ir.attributes import NO_ATTRIBUTES, Attributes
from kernelpass.ir.block import Block
from kernelpass.ir.chain import Chain
from kernelpass.ir.globals import GlobalValue
from kernelpass.ir.instruction import Instruction
from kernelpass.ir.text import printing
from kernelpass.ir.text.lexer import quote, unquote
from kernelpass.ir.types import VOID, FunctionType, Type
from kernelpass.ir.values import Local, Value
from kernelpass.ir.views import Phi

if TYPE_CHECKING:
    from kernelpass.ir.module import Module

_TYPICAL_LINE = 50


class Function(GlobalValue):
    """A function. The parts of its header, and its body, are each parsed when first needed."""

    # Source text. A part that has changed is None, and is printed from what was parsed.
    _head: str | None = None  # between `define` and the name
    _tail: str | None = None  # after the parameters
    _body_span: tuple[str, int, int] | None = None  # between the braces, so as not to copy it
    _old_head = _old_tail = ""
    _name_gap = _list_end = ""
    _brace_gap = " "
    _body_end = ""
    _name_start = 0
    _body_offset: int | None = None

    _head_is_read = _header_is_read = _body_is_read = True
    _header_is_stale = False
    _was_declared = False  # whether the source text is that of a declaration
    _numbers_are_stale = False
    _return_type: Type = VOID
    _return_attributes = NO_ATTRIBUTES
    _variadic = False
    _arguments: tuple[Argument, ...] = ()
    _operand_slots: tuple[str, ...] = ()  # `prefix`, `prologue` or `personality` for each operand
    _numbered: Sequence[Local] = ()

    def __init__(self, module: Module, token: str, text: str) -> None:
        super().__init__(module, "function", token, text)
        self._blocks: Chain[Block] = Chain()
        self._locals: dict[str, Local] = {}
        self._last_suffix = 0

    @property
    def _body(self) -> str | None:
        span = self._body_span
        return span and span[0][span[1] : span[2]]

    @property
    def is_declaration(self) -> bool:
        return self._body_span is None and self._blocks.first is None

    @property
    def calling_convention(self) -> str:
        """Such as `spir_kernel`; empty for C's."""
        return self._clause("calling_convention")

    @calling_convention.setter
    def calling_convention(self, convention: str) -> None:
        self._set_clause("calling_convention", convention)

    @property
    def address_space(self) -> int:
        if self._clause("addrspace", late=True):
            return super().address_space
        return self.module.data_layout.program_address_space

    @property
    def unnamed_addr(self) -> str:
        return self._clause("unnamed_addr", late=True)

    @unnamed_addr.setter
    def unnamed_addr(self, word: str) -> None:
        self._set_keyword("unnamed_addr", word)

    @property
    def garbage_collector(self) -> str:
        return unquote(self._clause("gc", late=True).removeprefix("gc "))

    @garbage_collector.setter
    def garbage_collector(self, name: str) -> None:
        self._set_clause("gc", f"gc {quote(name)}" if name else "")

    @property
    def arguments(self) -> tuple[Argument, ...]:
        if not self._header_is_read:
            self._read_properties()
        return self._arguments

    @property
    def return_type(self) -> Type:
        self._read_header()
        return self._return_type

    @property
    def function_type(self) -> FunctionType:
        self._read_properties()
        if "_value_type" not in self.__dict__:
            types = [argument._type for argument in self._arguments]
            self._value_type = FunctionType(self._return_type, types, self._variadic)
        assert isinstance(self._value_type, FunctionType)
        return self._value_type

    @property
    def value_type(self) -> Type:
        return self.function_type

    @property
    def attributes(self) -> Attributes:
        """The function attributes. Setting them makes a new group."""
        self._read_properties()
        return self.module._groups.resolve(self._written_attributes)

    @attributes.setter
    def attributes(self, attributes: Attributes) -> None:
        if attributes != self.attributes:
            self._written_attributes = self.module._groups.refer_to(attributes)
            self._touch_clause("attributes")

    @property
    def return_attributes(self) -> Attributes:
        self._read_header()
        return self._return_attributes

    @return_attributes.setter
    def return_attributes(self, attributes: Attributes) -> None:
        self._touch_clause("return_attributes")
        self._return_attributes = attributes

    @property
    def personality(self) -> Value | None:
        return dict(self._slotted_operands()).get("personality")

    @personality.setter
    def personality(self, personality: Value | None) -> None:
        slotted = [pair for pair in self._slotted_operands() if pair[0] != "personality"]
        if personality is not None:
            slotted.append(("personality", personality))
        self._operand_slots = tuple(slot for slot, _ in slotted)
        self._set_operands([operand for _, operand in slotted])
        self._touch()

    @property
    def blocks(self) -> list[Block]:
        self._read()
        return list(self._blocks)

    @property
    def entry(self) -> Block:
        self._read()
        if self._blocks.first is None:
            raise EditError(f"{self.reference} is only declared and has no entry block")
        return self._blocks.first

    @property
    def instructions(self) -> list[Instruction]:
        """The instructions of all blocks, in order."""
        return [instruction for block in self.blocks for instruction in block.instructions]

    @property
    def has_address_taken_blocks(self) -> bool:
        """Whether a `blockaddress` names one of its blocks. Mostly parses nothing."""
        may_have = self.is_used and self.module.dialect.has_block_addresses
        return may_have and any(block.address_is_taken for block in self.blocks)

    @property
    def text_size(self) -> int:
        """Roughly how many characters the body prints as. Parses nothing."""
        if self._body_span:
            return self._body_span[2] - self._body_span[1]
        return _TYPICAL_LINE * sum(len(block.statements) for block in self._blocks)

    def may_contain(self, *words: str) -> bool:
        """False if the body surely holds none of the keywords `words`. Parses nothing."""
        if (body := self._body) is None:
            return not self.is_declaration
        return any(word in body for word in words)

    def add_block(self, name: str = "", before: Block | None = None) -> Block:
        block = Block()
        block._set_name(name)
        self._insert_block(block, before)
        return block

    def erase_blocks(self, blocks: Iterable[Block]) -> None:
        """Erase blocks together, so they may use each other. Phis lose their entries for them."""
        doomed = dict.fromkeys(blocks)
        statements = [statement for block in doomed for statement in block._statements]
        phis: dict[Instruction, None] = {}
        for value in (*doomed, *statements):
            for user in value._uses:
                if isinstance(user, Instruction) and (user._block in doomed or user.is_debug):
                    continue
                phi = Phi.of(user)
                if not phi or any(each is value and by not in doomed for each, by in phi.incoming):
                    raise EditError(f"cannot erase {value.reference}: '{user}' still uses it")
                phis[phi.instruction] = None
        for phi in map(Phi, phis):
            phi.incoming = [pair for pair in phi.incoming if pair[1] not in doomed]
        for statement in statements:
            statement._set_operands(())
        for statement in statements:
            statement._discard()
        for block in doomed:
            self._remove_block(block)

    def _set_type(self, type_: FunctionType) -> None:
        self._return_type, self._variadic = type_.result, type_.variadic
        self._arguments = tuple(Argument(self, *each) for each in enumerate(type_.parameters))
        if self._arguments:
            self._arguments[0]._lead = ""

    def _insert_block(self, block: Block, before: Block | None) -> None:
        self._read()
        if self.is_declaration:
            self._touch_header()
        if previous_owner := block._function:
            previous_owner._remove_block(block)
        self._blocks.insert(block, before)
        block._function = self
        newline = self.module.dialect.newline
        if not block._lead or not block._has_label:
            block._lead = newline * 2 if block._previous else newline
        for local in (block, *block._statements):
            self._claim_name(local)

    def _remove_block(self, block: Block) -> None:
        for local in (block, *block._statements):
            self._release_name(local)
        self._blocks.remove(block)
        block._function = None
        if self.is_declaration:
            self._touch_header()

    def _claim_name(self, local: Local) -> None:
        if name := local._name:
            while self._locals.setdefault(local._name, local) is not local:
                self._last_suffix += 1
                local._set_name(f"{name}.{self._last_suffix}")
        self._note_local(local)

    def _release_name(self, local: Local) -> None:
        if self._locals.get(local._name) is local:
            del self._locals[local._name]
        self._note_local(local)

    def _note_local(self, local: Local) -> None:
        self._touch_body()
        if not local._name and local._type is not VOID:
            self._numbers_are_stale = True
        if isinstance(local, Argument):
            self._touch_header()

    def _all_locals(self) -> Iterator[Local]:
        yield from self._arguments
        for block in self._blocks:
            yield block
            yield from (each for each in block._statements if each._type is not VOID)

    def _check_operands(self) -> None:
        """A stray value would print a number that now belongs to another, and might even verify."""
        for block in self._blocks:
            for statement in block._statements:
                for operand in statement._operands:
                    if isinstance(operand, Local) and operand._owner() is not self:
                        raise EditError(
                            f"in {self.reference}, '{statement}' uses a value that was erased,"
                            " never inserted, or is another function's"
                        )

    def _renumber(self) -> None:
        """Number the unnamed values from 0, unless they are still the ones that the source had."""
        self._numbers_are_stale = False
        numbered = [local for local in self._all_locals() if not local._name]
        if numbered == self._numbered and all(each._reference != "%?" for each in numbered):
            return
        self._numbered = numbered
        for number, local in enumerate(numbered):
            if local._reference != f"%{number}":
                local._reference = f"%{number}"
                if isinstance(local, Argument):
                    self._touch_header()
                elif isinstance(local, Block) and self.module.dialect.has_block_addresses:
                    local._touch_users()

    def _slotted_operands(self) -> list[tuple[str, Value]]:
        operands = self.operands
        return list(zip(self._operand_slots, operands, strict=True))

    def _read_header(self) -> None:
        if not self._head_is_read:
            self.module._reader.read_head(self)

    def _read_properties(self) -> None:
        if not self._header_is_read:
            self.module._reader.read_signature(self)

    def _read(self) -> None:
        self._read_properties()
        if not self._body_is_read:
            self.module._reader.read_body(self)

    def _unread_texts(self) -> tuple[str, ...]:
        body = "" if self._body_is_read else self._body or ""
        if self._header_is_read:
            return (body,)
        return self._text[self._name_start + len(self._reference) :], body

    def _drop_uses(self) -> None:
        super()._drop_uses()
        self._drop_body_uses()

    def _drop_body_uses(self) -> None:
        for block in self._blocks:
            for statement in block._statements:
                statement._set_operands(())

    def _touch_body(self) -> None:
        self._body_span, self._is_changed = None, True
        self.module.revision += 1

    def _touch_header(self) -> None:
        if not self._header_is_read:
            self._read_properties()
        self._header_is_stale = self._is_changed = True
        self.module.revision += 1

    def _touch_clause(self, slot: str) -> None:
        self._touch_header()
        if slot in printing.HEAD_SLOTS or (slot == "metadata" and self._was_declared):
            self._head = None
        elif slot != "name":
            self._tail = None

    def _touch(self) -> None:
        self._touch_clause("operands")
        if self._was_declared:
            self._head = None

    def _render(self) -> list[str]:
        return printing.function_pieces(self)

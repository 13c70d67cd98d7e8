"""Functions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from kernelpass.errors import EditError, KernelpassError
from kernelpass.ir.attributes import Attributes, AttributesLike, as_attributes
from kernelpass.ir.code.argument import Argument, Parameter
from kernelpass.ir.code.block import Block
from kernelpass.ir.code.body import Body
from kernelpass.ir.code.entity import CHANGED, UNREAD, Lazy
from kernelpass.ir.code.globals import GlobalValue
from kernelpass.ir.code.header import FUNCTION_HEAD, NEW_PART, Parameters
from kernelpass.ir.code.instruction import Instruction
from kernelpass.ir.code.locations import offset_in_source
from kernelpass.ir.code.metadata import drop_from_debug_info
from kernelpass.ir.code.views import Phi
from kernelpass.ir.syntax import comments
from kernelpass.ir.syntax.lexer import check_convention, quote, unquote
from kernelpass.ir.types import FunctionType, Type
from kernelpass.ir.values import Definition, Value, definitions_in, spell_local

if TYPE_CHECKING:
    from kernelpass.ir.module.module import Module


class Function(GlobalValue):
    """A header and a body, each of which is parsed when first needed."""

    __slots__ = ("_arguments", "_body", "_function_type")
    _HEAD_CLAUSES = FUNCTION_HEAD

    def __init__(
        self, module: Module, reference: str, body: str | None = None, offset: int | None = None
    ) -> None:
        super().__init__(module, "function", reference)
        self._arguments: tuple[Argument, ...] = ()
        self._function_type: FunctionType | None = None  # worked out from the header
        self._body = Body(self, body, offset)

    @property
    def is_declaration(self) -> bool:
        return self._body.is_empty

    @property
    def calling_convention(self) -> str:
        """Such as `spir_kernel`; empty for C's."""
        return self._clause("calling_convention")

    @calling_convention.setter
    def calling_convention(self, convention: str) -> None:
        self._set_clause("calling_convention", check_convention(convention))

    @property
    def address_space(self) -> int:
        if self._clause("addrspace"):
            return super().address_space
        return self._module.data_layout.program_address_space

    @property
    def garbage_collector(self) -> str:
        return unquote(self._clause("gc").removeprefix("gc "))

    @garbage_collector.setter
    def garbage_collector(self, name: str) -> None:
        self._set_clause("gc", f"gc {quote(name)}" if name else "")

    @property
    def arguments(self) -> tuple[Argument, ...]:
        if self._header.state is UNREAD:
            self._header.read()
        return self._arguments

    @property
    def return_type(self) -> Type:
        return self._header.read_head().type

    @property
    def function_type(self) -> FunctionType:
        if self._function_type is None:
            types = [argument.type for argument in self.arguments]
            is_variadic = self._header.parameters.is_variadic
            self._function_type = FunctionType(self.return_type, types, is_variadic)
        return self._function_type

    @property
    def value_type(self) -> Type:
        return self.function_type

    @property
    def attributes(self) -> Attributes:
        """The function attributes. Setting them makes a new group."""
        self._header.read()
        return self._module._groups.resolve(self._header.tail.attributes)

    @attributes.setter
    def attributes(self, attributes: AttributesLike) -> None:
        if attributes == self.attributes:
            return
        old, new = self.attributes, as_attributes(attributes, self._module)
        self._header.change_tail(attributes=self._module._groups.refer_to(new))
        self._lead = comments.with_function_attributes(self._lead, _keywords(old), _keywords(new))

    @property
    def return_attributes(self) -> Attributes:
        return self._header.read_head().attributes

    @return_attributes.setter
    def return_attributes(self, attributes: AttributesLike) -> None:
        self._header.change_head(attributes=as_attributes(attributes, self._module))

    @property
    def personality(self) -> Value | None:
        return self._named_operands().get("personality")

    @personality.setter
    def personality(self, personality: Value | None) -> None:
        named = {**self._named_operands(), "personality": personality}
        kept = {name: operand for name, operand in named.items() if operand is not None}
        self._edit_operands(list(kept.values()))
        self._header.change_tail(operand_names=tuple(kept))

    @property
    def blocks(self) -> list[Block]:
        self._body.read()
        return list(self._body.blocks)

    @property
    def entry(self) -> Block:
        self._body.read()
        if self._body.blocks.first is None:
            raise EditError(f"{self.reference} is only declared and has no entry block")
        return self._body.blocks.first

    @property
    def instructions(self) -> list[Instruction]:
        """The instructions of all blocks, in order."""
        return [instruction for block in self.blocks for instruction in block.instructions]

    @property
    def has_address_taken_blocks(self) -> bool:
        """Whether a `blockaddress` names one of its blocks. Mostly parses nothing."""
        may_have = (
            self._module._mentions.is_named(self) and self._module.dialect.has_block_addresses
        )
        return may_have and any(block.address_is_taken for block in self.blocks)

    def error(self, message: str, at: Instruction | None = None) -> KernelpassError:
        """An error that points at this function, or `at` an instruction of it or of its copy."""
        if at is None:
            return super().error(message)
        place = f" (from {at.location})" if at.location else ""
        offset = offset_in_source(self, at)
        is_shown = offset != self._header.offset and not self._module.source.is_generated
        message = f"in {self.reference}{place}: {message}" + f": '{at}'" * (not is_shown)
        return self._module.source.error(KernelpassError, message, offset)

    def may_contain(self, *words: str) -> bool:
        """False if the body surely holds none of the keywords `words`. Parses nothing."""
        body = self._body
        if body.state is CHANGED:
            return not body.is_empty
        return any(word in body.text for word in words)

    def clone(self, name: str) -> Function:
        """A copy with debug info of its own. A recursive call still goes to the original."""
        from kernelpass.ir.code.cloning import clone_function

        return clone_function(self, name)

    def erase_body(self) -> None:
        """Leave a declaration."""
        if self.has_address_taken_blocks:
            raise EditError(f"cannot erase the body of {self.reference}: a blockaddress names it")
        self.metadata.clear()
        self._edit_operands(())
        self._header.change_tail(operand_names=())
        self.linkage, self.comdat = "external", ""
        self._body.touch()
        self._body.forget_objects()

    def add_block(self, name: str = "", before: Block | None = None) -> Block:
        block = Block(spell_local(name))
        self._body.insert_block(block, before)
        return block

    def reorder_blocks(self, first: Sequence[Block]) -> None:
        """Put these blocks first, in this order. The entry block must stay the first."""
        body, entry = self._body, self.entry
        if any(each._body is not body for each in first) or entry not in first[:1]:
            raise EditError(f"expected blocks of {self.reference}, starting with its entry")
        body.reorder(list(dict.fromkeys([*first, *body.blocks])))

    def erase_blocks(self, blocks: Iterable[Block]) -> None:
        """Erase blocks together, so they may use each other. Phis lose their entries for them."""
        doomed = dict.fromkeys(blocks)
        if stray := next((block for block in doomed if block._body is not self._body), None):
            raise EditError(f"block {stray.reference} is not in {self.reference}")
        statements = [statement for block in doomed for statement in block._statements]
        phis: dict[Instruction, set[Definition]] = {}  # with the values that each one keeps
        for value in (*doomed, *statements):
            for user in value._uses:
                if isinstance(user, Instruction) and (user._block in doomed or user.is_debug):
                    continue
                phi = Phi.of(user)
                if phi and phi.instruction not in phis:
                    kept = (each for each, block in phi.incoming if block not in doomed)
                    phis[phi.instruction] = set(definitions_in(kept))
                if not phi or value in phis[phi.instruction]:
                    raise EditError(f"cannot erase {value.reference}: '{user}' still uses it")
        for phi in map(Phi, phis):
            phi.incoming = [pair for pair in phi.incoming if pair[1] not in doomed]
        for statement in statements:
            statement._set_operands(())
        for statement in statements:
            statement._discard()
        for block in doomed:
            drop_from_debug_info(block)
            self._body.remove_block(block)

    def _set_type(self, type_: FunctionType) -> None:
        """Give a new function its result and its arguments."""
        self._header.head = NEW_PART._replace(type=type_.result)
        self._header.parameters = Parameters(is_variadic=type_.variadic)
        self._function_type = type_
        self._arguments = tuple(
            Argument(self, index, Parameter(each, lead=" " if index else ""), f"%{index}")
            for index, each in enumerate(type_.parameters)
        )

    def _take_after(self, model: Function) -> None:
        """Give a new function, which has a copy of the header of `model`, what that stands for."""
        self._attached = model._attached
        self._set_operands(model._operands)
        self._arguments = tuple(
            Argument(self, each.index, each._parameter, each.reference) for each in model.arguments
        )

    def _named_operands(self) -> dict[str, Value]:
        operands = self.operands
        return dict(zip(self._header.tail.operand_names, operands, strict=True))

    def _parts(self) -> Sequence[Lazy]:
        return self._header, self._body

    def _touch(self) -> None:
        """An operand changes, or its spelling. A node that is written in place may be anywhere."""
        self._header.change_tail()
        if self._header.was_declared:
            self._header.change_head()


def _keywords(attributes: Attributes) -> list[str]:
    return [str(attribute) for attribute in attributes if not attribute.is_string]

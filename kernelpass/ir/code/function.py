"""Functions: the properties of their headers, and the edits that add and erase blocks."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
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
    """A function definition or declaration. Its header and body are parsed when first needed."""

    __slots__ = ("_arguments", "_body", "_function_type")
    _HEAD_CLAUSES = FUNCTION_HEAD

    def __init__(
        self, module: Module, reference: str, body: str | None = None, offset: int | None = None
    ) -> None:
        super().__init__(module, "function", reference)
        self._arguments: tuple[Argument, ...] = ()
        self._function_type: FunctionType | None = None  # The type is computed on first use.
        self._body = Body(self, body, offset)

    @property
    def is_declaration(self) -> bool:
        """Whether the function has no body."""
        return self._body.is_empty

    @property
    def calling_convention(self) -> str:
        """The calling convention, such as `spir_kernel`, or "" for the default."""
        return self._clause("calling_convention")

    @calling_convention.setter
    def calling_convention(self, convention: str) -> None:
        self._set_clause("calling_convention", check_convention(convention))

    @property
    def address_space(self) -> int:
        """The address space of the code, which defaults to the data layout's program space."""
        if self._clause("addrspace"):
            return super().address_space
        return self._module.data_layout.program_address_space

    @property
    def garbage_collector(self) -> str:
        """The name of the garbage collection strategy in `gc "name"`, or "" if there is none."""
        return unquote(self._clause("gc").removeprefix("gc "))

    @garbage_collector.setter
    def garbage_collector(self, name: str) -> None:
        self._set_clause("gc", f"gc {quote(name)}" if name else "")

    @property
    def arguments(self) -> tuple[Argument, ...]:
        """The formal arguments, in order."""
        if self._header.state is UNREAD:
            self._header.read()
        return self._arguments

    @property
    def return_type(self) -> Type:
        """The type of the result."""
        return self._header.read_head().type

    @property
    def function_type(self) -> FunctionType:
        """The signature, as a `FunctionType`."""
        if self._function_type is None:
            types = [argument.type for argument in self.arguments]
            is_variadic = self._header.parameters.is_variadic
            self._function_type = FunctionType(self.return_type, types, is_variadic)
        return self._function_type

    @property
    def value_type(self) -> Type:
        """The same type as `function_type`."""
        return self.function_type

    @property
    def attributes(self) -> Attributes:
        """The function attributes, with groups expanded. Assigning never edits a shared group."""
        self._header.read()
        return self._module._groups.resolve(self._header.tail.attributes)

    @attributes.setter
    def attributes(self, attributes: AttributesLike) -> None:
        if attributes == self.attributes:
            return
        old = self.attributes
        new = as_attributes(attributes, self._module)
        self._header.change_tail(attributes=self._module._groups.refer_to(new))
        self._lead = comments.with_function_attributes(self._lead, _keywords(old), _keywords(new))

    @property
    def return_attributes(self) -> Attributes:
        """The attributes of the result, such as `noundef` or `signext`."""
        return self._header.read_head().attributes

    @return_attributes.setter
    def return_attributes(self, attributes: AttributesLike) -> None:
        self._header.change_head(attributes=as_attributes(attributes, self._module))

    @property
    def personality(self) -> Value | None:
        """The personality function for exception handling, or None."""
        return self._named_operands().get("personality")

    @personality.setter
    def personality(self, personality: Value | None) -> None:
        operands = self._named_operands()
        if personality is None:
            operands.pop("personality", None)
        else:
            operands["personality"] = personality
        self._edit_operands(list(operands.values()))
        self._header.change_tail(operand_names=tuple(operands))

    @property
    def blocks(self) -> list[Block]:
        """The basic blocks, in the order of the text. A declaration has none."""
        self._body.read()
        return list(self._body.blocks)

    @property
    def entry(self) -> Block:
        """The entry block. Reading it raises an error for a declaration."""
        self._body.read()
        if self._body.blocks.first is None:
            raise EditError(f"{self.reference} is only declared and has no entry block")
        return self._body.blocks.first

    @property
    def instructions(self) -> list[Instruction]:
        """The instructions of all blocks in order, without debug records."""
        return [instruction for block in self.blocks for instruction in block.instructions]

    @property
    def has_address_taken_blocks(self) -> bool:
        """Whether a `blockaddress` refers to one of the blocks. This rarely needs any parsing."""
        if not self._module._mentions.is_named(self):
            return False
        if not self._module.dialect.has_block_addresses:
            return False
        return any(block.address_is_taken for block in self.blocks)

    def error(self, message: str, at: Instruction | None = None) -> KernelpassError:
        """Create an error that points at this function in the input, or at the instruction `at`.

        `at` may belong to this function or to a clone of it.
        """
        if at is None:
            return super().error(message)
        origin = f" (from {at.location})" if at.location else ""
        offset = offset_in_source(self, at)
        message = f"in {self.reference}{origin}: {message}"
        # Quote the instruction if the error cannot show its line in the input.
        if offset == self._header.offset or self._module.source.is_generated:
            message += f": '{at}'"
        return self._module.source.error(KernelpassError, message, offset)

    def may_contain(self, *words: str) -> bool:
        """Return whether the body may contain one of the keywords `words`, without parsing it.

        Conservative: it may report false positives.
        """
        body = self._body
        if body.state is CHANGED:
            return not body.is_empty
        return any(word in body.text for word in words)

    def clone(self, name: str) -> Function:
        """Add a copy of this function called `name` to the module, and return the copy.

        The copy gets its own debug info. A recursive call in it still calls the original.
        """
        from kernelpass.ir.code.cloning import clone_function

        return clone_function(self, name)

    def erase_body(self) -> None:
        """Erase the body, turning this function into an external declaration."""
        if self.has_address_taken_blocks:
            raise EditError(f"cannot erase the body of {self.reference}: a blockaddress names it")
        self.metadata.clear()
        self._edit_operands(())
        self._header.change_tail(operand_names=())
        self.linkage = "external"
        self.comdat = ""
        self._body.touch()
        self._body.drop_all_blocks()

    def add_block(self, name: str = "", before: Block | None = None) -> Block:
        """Add an empty block in front of `before`, or by default at the end, and return it."""
        block = Block(spell_local(name))
        self._body.insert_block(block, before)
        return block

    def reorder_blocks(self, first: Sequence[Block]) -> None:
        """Move the blocks `first` to the front, in that order. They must start with the entry."""
        body = self._body
        entry = self.entry
        if any(block._body is not body for block in first) or not first or first[0] != entry:
            raise EditError(f"expected blocks of {self.reference}, starting with its entry")
        body.reorder(list(dict.fromkeys([*first, *body.blocks])))

    def erase_blocks(self, blocks: Iterable[Block]) -> None:
        """Erase `blocks` and their entries in phis. The blocks may use each other's values.

        Raise, and change nothing, if other code still uses one of the blocks or their values.
        """
        dead_blocks = dict.fromkeys(blocks)
        for block in dead_blocks:
            if block._body is not self._body:
                raise EditError(f"block {block.reference} is not in {self.reference}")
        statements = [statement for block in dead_blocks for statement in block._statements]
        for phi in _phis_to_update(dead_blocks, statements):
            phi.incoming = [
                (value, block) for value, block in phi.incoming if block not in dead_blocks
            ]
        # Drop all operands first, so that the statements no longer use each other.
        for statement in statements:
            statement._set_operands(())
        for statement in statements:
            statement._discard()
        for block in dead_blocks:
            drop_from_debug_info(block)
            self._body.remove_block(block)

    def _set_type(self, type_: FunctionType) -> None:
        """Give a newly created function its result type and unnamed arguments."""
        self._header.head = NEW_PART._replace(type=type_.result)
        self._header.parameters = Parameters(is_variadic=type_.variadic)
        self._function_type = type_
        self._arguments = tuple(
            Argument(self, index, Parameter(parameter_type, lead=" " if index else ""), f"%{index}")
            for index, parameter_type in enumerate(type_.parameters)
        )

    def _copy_contents_of(self, original: Function) -> None:
        """Copy the arguments, operands and attachments of `original`, whose header was copied."""
        self._attached = original._attached
        self._set_operands(original._operands)
        self._arguments = tuple(
            Argument(self, argument.index, argument._parameter, argument.reference)
            for argument in original.arguments
        )

    def _named_operands(self) -> dict[str, Value]:
        """Map `prefix`, `prologue` and `personality` to their operands, where present."""
        operands = self.operands
        return dict(zip(self._header.tail.operand_names, operands, strict=True))

    def _parts(self) -> Sequence[Lazy]:
        return self._header, self._body

    def _touch(self) -> None:
        """Mark the header as changed before an operand, or the spelling of one, changes.

        The operand may be a metadata node that is written inline in an attachment. A declaration
        has its attachments before its name, so that part of its header must be reprinted too.
        """
        self._header.change_tail()
        if self._header.was_declared:
            self._header.change_head()


def _phis_to_update(dead_blocks: Collection[Block], statements: list[Instruction]) -> list[Phi]:
    """Return the live phis that have entries for `dead_blocks`, which hold `statements`.

    Raise if a dead block or statement has any other live use, apart from debug info.
    """
    surviving_values_by_phi: dict[Instruction, set[Definition]] = {}
    for value in (*dead_blocks, *statements):
        for user in value._uses:
            if isinstance(user, Instruction) and (user._block in dead_blocks or user.is_debug):
                continue
            phi = Phi.of(user)
            if phi and phi.instruction not in surviving_values_by_phi:
                kept = (incoming for incoming, block in phi.incoming if block not in dead_blocks)
                surviving_values_by_phi[phi.instruction] = set(definitions_in(kept))
            if not phi or value in surviving_values_by_phi[phi.instruction]:
                raise EditError(f"cannot erase {value.reference}: '{user}' still uses it")
    return [Phi(instruction) for instruction in surviving_values_by_phi]


def _keywords(attributes: Attributes) -> list[str]:
    """Return the text of each attribute that a `; Function Attrs:` comment lists."""
    return [str(attribute) for attribute in attributes if not attribute.is_string]

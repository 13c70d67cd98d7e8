"""Build the blocks and instructions of a function body from forms, which `forms.py` defines.

A first pass creates every value, and a second sets the operands, so forward references need no
special handling. Throughout, `first_hole` is the index of a statement's first hole among the holes
of the whole body.
"""

from __future__ import annotations

from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, NoReturn

from kernelpass.errors import ParseError
from kernelpass.ir.code.block import Block
from kernelpass.ir.code.entity import READ, UNREAD
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.instruction import Instruction
from kernelpass.ir.reading.forms import (
    HOLE,
    BlockName,
    Chunk,
    Form,
    FormCache,
    Hole,
    blank,
    unblank,
)
from kernelpass.ir.reading.statements import StatementReader
from kernelpass.ir.syntax.lexer import UNNUMBERED, canonical, is_numbered
from kernelpass.ir.types import UNKNOWN, VOID
from kernelpass.ir.values import Composite, Local, Value, definitions_in

if TYPE_CHECKING:
    from kernelpass.ir.code.body import Body


class _Scope(dict[str, Any]):
    """A map from the text of a hole to the value that it names, filled on demand."""

    def __init__(self, reader: BodyReader) -> None:
        self._reader = reader

    def __missing__(self, token: str) -> Value | None:
        value = self[token] = self._reader.look_up(token)
        return value


class BodyReader:
    """The parser of one function body."""

    def __init__(self, body: Body, cache: FormCache) -> None:
        self._body = body
        self._module = body.module
        self._cache = cache
        self._locals: dict[str, Local] = {
            argument._reference: argument for argument in body.function.arguments
        }
        self._chunks, self._holes = blank(body.text)
        # An entry has a statement, its form and its first hole.
        self._statements: list[tuple[Instruction, Form, int]] = []
        # Every undefined local resolves to this dummy, so one test of its uses finds them all.
        self._undefined_local = Block(UNNUMBERED)
        self._undeclared_intrinsics: list[Function] = []
        self._has_unknown_opcodes = False

    def read(self) -> None:
        """Parse the body. After an error, the body is left unread."""
        body = self._body
        try:
            self._define_values()
            body.state = READ  # Resolving a `blockaddress` may ask for this body again.
            self._bind_uses()
        except BaseException:
            body.drop_all_blocks()
            body.state = UNREAD
            for intrinsic in self._undeclared_intrinsics:
                self._module._symbols.forget(intrinsic)
            raise
        finally:
            self._statements = []

    def find_local(self, token: str) -> Local | None:
        """Return the local that `token` names, even if its definition spells it differently."""
        local = self._locals.get(token) or self._locals.get(canonical(token))
        return local or self._locals_by_canonical_name.get(canonical(token))

    @cached_property
    def _locals_by_canonical_name(self) -> dict[str, Local]:
        """Index the locals whose definitions have quotes or a leading zero."""
        return {
            canonical(token): local for token, local in self._locals.items() if token[1] in '"0'
        }

    def _define_values(self) -> None:
        """Create all blocks and instructions, still without operands."""
        # The inner loop runs for every instruction of a module. So it keeps attributes in local
        # variables, and inlines `_define` and the linking of an instruction into its block.
        holes = self._holes
        locals_ = self._locals
        cached_forms = self._cache.plain
        record_statement = self._statements.append
        block: Block | None = None
        previous: Instruction | None = None
        first_hole = 0
        for chunk_index, chunk in enumerate(self._chunks):
            for form in cached_forms.get(chunk) or self._forms_of(chunk_index, first_hole):
                shape = form.shape
                if shape is None or block is None:
                    # A label starts a block, and so does a statement that follows a terminator.
                    block = self._add_block(form, first_hole)
                    previous = None
                    if shape is None:
                        first_hole += form.hole_count
                        continue
                if form.name_hole >= 0:
                    token = holes[first_hole + form.name_hole]
                    statement = Instruction(shape, token, form.lead)
                    if locals_.setdefault(token, statement) is not statement:
                        self._fail(f"'{token}' is defined twice", first_hole + form.name_hole)
                else:
                    statement = Instruction(shape, UNNUMBERED, form.lead)
                    if shape.type is not VOID:
                        self._define(statement, self._next_number(first_hole), first_hole)
                if form.comments:
                    self._add_comments(statement, form, first_hole)
                if previous is None:
                    block._statements.first = statement
                else:
                    previous._next = statement
                    statement._previous = previous
                statement._block = block
                previous = block._statements.last = statement
                if shape.is_terminator:
                    block = None
                record_statement((statement, form, first_hole))
                first_hole += form.hole_count
        if self._body.blocks.first is None:
            self._fail("a function's body needs at least one block", first_hole)
        if block is not None and block.terminator is None:
            self._fail("expected an instruction that ends the block", first_hole)

    def _forms_of(self, chunk_index: int, first_hole: int) -> tuple[Form, ...]:
        """Return the forms of a chunk that is not in the plain cache, parsing it if necessary.

        A chunk that does not parse alone may be part of a statement that spans several lines, so
        it is merged with all later chunks and parsed again.
        """
        chunks = self._chunks
        chunk = self._cache.find_variant(chunks[chunk_index], self._holes, first_hole)
        is_last = chunk_index + 1 == len(chunks)
        try:
            if chunk is None:
                chunk = self._parse(chunks[chunk_index], first_hole, is_last)
        except ParseError:
            if is_last:
                raise
        if chunk is None:
            chunks[chunk_index:] = ["".join(chunks[chunk_index:])]
            return self._forms_of(chunk_index, first_hole)
        if is_last:
            self._body.ending = chunk.ending
        elif chunk.ending:
            return self._move_ending_to_next_chunk(chunk, chunk_index, first_hole)
        return chunk.forms

    def _move_ending_to_next_chunk(
        self, chunk: Chunk, chunk_index: int, first_hole: int
    ) -> tuple[Form, ...]:
        """Give the text after a chunk's last statement to the next one, and return the forms."""
        chunks = self._chunks
        if not chunk.ending.isspace():
            # The ending has comments, which are holes, so parse the rest of the body as one chunk.
            chunks[chunk_index:] = ["".join(chunks[chunk_index:])]
            return self._forms_of(chunk_index, first_hole)
        ending = chunks[chunk_index][-len(chunk.ending) :]
        chunks[chunk_index + 1] = ending + chunks[chunk_index + 1]
        return chunk.forms

    def _parse(self, blanked: str, first_hole: int, is_last: bool) -> Chunk:
        """Parse a chunk, and cache it if possible."""
        body = self._body
        parts = unblank(blanked, self._holes, first_hole)
        # Only an error in the last chunk reaches the user, so only that chunk needs an offset.
        offset = None
        if is_last and body.offset is not None:
            offset = body.offset + len(body.text) - sum(map(len, parts))
        reader = StatementReader(body, parts, offset)
        chunk = reader.read()
        if reader.is_shareable:
            self._cache.add(blanked, tuple(parts[1::2]), sorted(reader.key_holes), chunk)
        else:
            self._has_unknown_opcodes = True
        return chunk

    def _add_block(self, form: Form, first_hole: int) -> Block:
        """Append the block that `form` starts, as its label or as its first statement."""
        block = Block(UNNUMBERED)
        if form.shape:
            block._has_label = False
            self._define(block, self._next_number(first_hole), first_hole)
        else:
            name = (form.label or self._holes[first_hole + form.name_hole])[
                1:-1
            ]  # Strip "\n" and ":".
            needs_quotes = name[0].isdigit() and not name.isdigit()
            self._define(block, f'%"{name}"' if needs_quotes else f"%{name}", first_hole)
            block._lead = form.lead
            if form.comments:
                self._add_comments(block, form, first_hole)
        block._body = self._body
        self._body.blocks.insert(block)
        return block

    def _add_comments(self, node: Block | Instruction, form: Form, first_hole: int) -> None:
        assert form.comments
        pick_above, trailing_gap = form.comments
        holes = self._holes[first_hole : first_hole + form.hole_count]
        node._lead = form.lead % pick_above(holes)
        if trailing_gap is not None:
            node._trail = trailing_gap + holes[-1]

    def _define(self, local: Local, token: str, hole: int) -> None:
        local._reference = token
        if self._locals.setdefault(token, local) is not local:
            self._fail(f"'{token}' is defined twice", hole)

    def _next_number(self, hole: int) -> str:
        """Return the reference, such as `%5`, for a value that the text does not name or number."""
        last = next(filter(is_numbered, reversed(self._locals)), "%-1")
        if len(last) > 11:
            self._fail(f"'{last[:40]}' is not a valid name", hole)
        return f"%{int(last[1:]) + 1}"

    def look_up(self, token: str) -> Value | None:
        """Return the value that a hole names, or None for a label, comment or string."""
        if token[0] == "%":
            # The token may name a type, so it is an error only if an instruction uses the dummy.
            return self.find_local(token) or self._undefined_local
        if token[0] == "!":
            node = self._module.metadata._find(token)
            if node is None:
                self._fail_at(token, f"use of undefined metadata '{token}'")
            return node
        if token[0] != "@":
            return None
        symbols = self._module._symbols
        value = symbols.by_reference.get(canonical(token))
        if value is None:
            if not canonical(token).startswith("@llvm."):
                self._fail_at(token, f"use of undefined value '{token}'")
            value = symbols.add_undeclared_intrinsic(token)
            self._undeclared_intrinsics.append(value)
        return value

    def _bind_uses(self) -> None:
        """Set the operands and attachments of all statements, and fill the use lists."""
        scope = _Scope(self)
        scope.update(self._locals)
        values = tuple(map(scope.__getitem__, self._holes))
        for statement, form, first_hole in self._statements:
            # `Form.set_operands` describes the layout of this tuple.
            inputs = values[first_hole : first_hole + form.hole_count] + form.constants
            if form.composites:
                composites = [
                    self._resolve_placeholders(composite, inputs, first_hole)
                    for composite in form.composites
                ]
                inputs += tuple(composites)
                statement._set_operands(form.pick_operands(inputs))
            else:
                # This is `_set_operands`, inlined for speed. False marks a direct operand.
                statement._operands = form.pick_operands(inputs)
                for index in form.used_holes:
                    inputs[index]._uses[statement] = False
            if form.attachment_kinds:
                nodes = form.pick_attachments(inputs)
                statement._attached = tuple(zip(form.attachment_kinds, nodes))  # noqa: B905
        if self._undefined_local._uses:
            self._fail_for_undefined_local(values)
        for intrinsic in self._undeclared_intrinsics:
            self._take_type_from_call(intrinsic)
        if self._has_unknown_opcodes:
            self._take_types_from_uses()

    def _resolve_placeholders(
        self, template: Value, hole_values: tuple[Value, ...], first_hole: int
    ) -> Value:
        """Return `template` with each placeholder in it replaced by the value of its hole."""
        if isinstance(template, Composite):
            operands = [
                self._resolve_placeholders(operand, hole_values, first_hole)
                for operand in template._operands
            ]
            return template._copy_with(operands)
        if isinstance(template, BlockName):
            token = template._reference
            block = self._module._reader.find_block(template.function, token)
            if block is None:
                self._fail(f"'{token}' is not a block of a function", first_hole + template.index)
            return block
        return hole_values[template.index] if isinstance(template, Hole) else template

    def _take_type_from_call(self, intrinsic: Function) -> None:
        """Give an undeclared intrinsic the function type of its first call."""
        for user in intrinsic._uses:
            signature = user._shape.signature if isinstance(user, Instruction) else None
            if signature and user._operands[0] is intrinsic:
                intrinsic._set_type(signature.function_type)
                return
        self._fail_at(intrinsic._reference, f"use of undefined value '{intrinsic._reference}'")

    def _take_types_from_uses(self) -> None:
        """Give each instruction with an unknown opcode the type that its uses state."""
        for statement, form, _ in self._statements:
            for template, value in zip(form.operands, statement._operands, strict=True):
                if isinstance(value, Instruction) and value.type is UNKNOWN:
                    value._shape = value._shape.replace(type=template.type)

    def _fail_for_undefined_local(self, values: tuple[Value, ...]) -> NoReturn:
        hole = next(
            first_hole + operand.index
            for _, form, first_hole in self._statements
            for operand in definitions_in(form.operands)
            if type(operand) is Hole and values[first_hole + operand.index] is self._undefined_local
        )
        self._fail(f"use of undefined value '{self._holes[hole]}'", hole)

    def _fail_at(self, token: str, message: str) -> NoReturn:
        self._fail(message, self._holes.index(token))

    def _fail(self, message: str, hole: int) -> NoReturn:
        """Raise a `ParseError` at a hole, or at the end of the body if `hole` is past the last."""
        text = self._body.text
        offset = self._body.offset
        if offset is not None:
            match = next(islice(HOLE.finditer(text), hole, None), None)
            if match is None:
                offset += len(text)
            elif match[0].startswith("\n"):  # The hole of a label includes the newline before it.
                offset += match.start() + 1
            else:
                offset += match.start()
        raise self._module.source.error(ParseError, message, offset)

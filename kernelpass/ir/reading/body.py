"""Make a body's blocks and instructions from forms: first define each value, then bind the uses."""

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
    """What the text of each hole names. It starts with the locals, and learns the rest."""

    def __init__(self, reader: BodyReader) -> None:
        self._reader = reader

    def __missing__(self, token: str) -> Value | None:
        value = self[token] = self._reader.look_up(token)
        return value


class BodyReader:
    def __init__(self, body: Body, cache: FormCache) -> None:
        self._body, self._module, self._cache = body, body.module, cache
        self._locals: dict[str, Local] = {each._reference: each for each in body.function.arguments}
        self._chunks, self._holes = blank(body.text)
        self._statements: list[tuple[Instruction, Form, int]] = []  # each with its first hole
        self._undefined = Block(UNNUMBERED)  # takes the uses of every name that has no value
        self._undeclared: list[Function] = []
        self._has_unknown_opcodes = False

    def read(self) -> None:
        body = self._body
        try:
            self._define_values()
            body.state = READ  # a `blockaddress` may lead back here
            self._bind_uses()
        except BaseException:
            body.forget_objects()
            body.state = UNREAD
            for intrinsic in self._undeclared:
                self._module._symbols.forget(intrinsic)
            raise
        finally:
            self._statements = []

    def find_local(self, token: str) -> Local | None:
        found = self._locals.get(token) or self._locals.get(canonical(token))
        return found or self._oddly_spelled.get(canonical(token))

    @cached_property
    def _oddly_spelled(self) -> dict[str, Local]:
        return {canonical(token): each for token, each in self._locals.items() if token[1] in '"0'}

    def _define_values(self) -> None:
        # The inner loop runs for every instruction of a module, so it spells out what it needs.
        holes, locals_, known = self._holes, self._locals, self._cache.plain
        note = self._statements.append
        block: Block | None = None
        last: Instruction | None = None
        first = 0
        for number, chunk in enumerate(self._chunks):
            for form in known.get(chunk) or self._forms_of(number, first):
                shape = form.shape
                if shape is None or block is None:
                    block, last = self._add_block(form, first), None
                    if shape is None:
                        first += form.size
                        continue
                if form.name >= 0:
                    token = holes[first + form.name]
                    statement = Instruction(shape, token, form.lead)
                    if locals_.setdefault(token, statement) is not statement:
                        self._fail(f"'{token}' is defined twice", first + form.name)
                else:
                    statement = Instruction(shape, UNNUMBERED, form.lead)
                    if shape.type is not VOID:
                        self._define(statement, self._next_number(first), first)
                if form.comments:
                    self._add_comments(statement, form, first)
                if last is None:
                    block._statements.first = statement
                else:
                    last._next, statement._previous = statement, last
                statement._block = block
                last = block._statements.last = statement
                if shape.is_terminator:
                    block = None
                note((statement, form, first))
                first += form.size
        if self._body.blocks.first is None:
            self._fail("a function's body needs at least one block", first)
        if block is not None and block.terminator is None:
            self._fail("expected an instruction that ends the block", first)

    def _forms_of(self, number: int, first: int) -> tuple[Form, ...]:
        """Those of chunk `number`. If it fails alone, it takes in all later ones."""
        chunks = self._chunks
        chunk = self._cache.find(chunks[number], self._holes, first)
        is_last = number + 1 == len(chunks)
        try:
            chunk = chunk or self._parse(chunks[number], first, is_rest=is_last)
        except ParseError:
            if is_last:
                raise
        if chunk is None:
            chunks[number:] = ["".join(chunks[number:])]
            return self._forms_of(number, first)
        if is_last:
            self._body.ending = chunk.ending
        elif chunk.ending:
            return self._pass_on(chunk, number, first)
        return chunk.forms

    def _pass_on(self, chunk: Chunk, number: int, first: int) -> tuple[Form, ...]:
        """White space at the end of a line belongs to the next statement."""
        chunks, size = self._chunks, len(chunk.ending)
        if not chunk.ending.isspace():
            chunks[number:] = ["".join(chunks[number:])]
            return self._forms_of(number, first)
        chunks[number + 1] = chunks[number][-size:] + chunks[number + 1]
        return chunk.forms

    def _parse(self, blanked: str, first: int, is_rest: bool) -> Chunk:
        body, parts = self._body, unblank(blanked, self._holes, first)
        offset = None
        if is_rest and body.offset is not None:
            offset = body.offset + len(body.text) - sum(map(len, parts))
        reader = StatementReader(body, parts, offset)
        chunk = reader.read()
        if reader.is_shareable:
            self._cache.add(blanked, tuple(parts[1::2]), sorted(reader.unclaimed), chunk)
        else:
            self._has_unknown_opcodes = True
        return chunk

    def _add_block(self, form: Form, first: int) -> Block:
        block = Block(UNNUMBERED)
        if form.shape:
            block._has_label = False
            self._define(block, self._next_number(first), first)
        else:
            name = (form.label or self._holes[first + form.name])[1:-1]
            needs_quotes = name[0].isdigit() and not name.isdigit()
            self._define(block, f'%"{name}"' if needs_quotes else f"%{name}", first)
            block._lead = form.lead
            if form.comments:
                self._add_comments(block, form, first)
        block._body = self._body
        self._body.blocks.insert(block)
        return block

    def _add_comments(self, node: Block | Instruction, form: Form, first: int) -> None:
        assert form.comments
        above, gap = form.comments
        holes = self._holes[first : first + form.size]
        node._lead = form.lead % above(holes)
        if gap is not None:
            node._trail = gap + holes[-1]

    def _define(self, local: Local, token: str, hole: int) -> None:
        local._reference = token
        if self._locals.setdefault(token, local) is not local:
            self._fail(f"'{token}' is defined twice", hole)

    def _next_number(self, hole: int) -> str:
        last = next(filter(is_numbered, reversed(self._locals)), "%-1")
        if len(last) > 11:
            self._fail(f"'{last[:40]}' is no valid name", hole)
        return f"%{int(last[1:]) + 1}"

    def look_up(self, token: str) -> Value | None:
        if token[0] == "%":
            return self.find_local(token) or self._undefined  # it may be a type
        if token[0] == "!":
            node = self._module.metadata._find(token)
            return node or self._fail_at(token, f"use of undefined metadata '{token}'")
        if token[0] != "@":
            return None
        symbols = self._module._symbols
        found = symbols.by_reference.get(canonical(token))
        if found is None and canonical(token).startswith("@llvm."):
            self._undeclared.append(symbols.add_undeclared_intrinsic(token))
            return self._undeclared[-1]
        return found or self._fail_at(token, f"use of undefined value '{token}'")

    def _bind_uses(self) -> None:
        scope = _Scope(self)
        scope.update(self._locals)
        values = tuple(map(scope.__getitem__, self._holes))
        for statement, form, first in self._statements:
            own = values[first : first + form.size] + form.constants
            if form.nested:
                own += tuple([self._filled(each, own, first) for each in form.nested])
                statement._set_operands(form.pick(own))
            else:
                statement._operands = form.pick(own)
                for index in form.used:
                    own[index]._uses[statement] = False
            if form.kinds:
                statement._attached = tuple(zip(form.kinds, form.pick_attached(own)))  # noqa: B905
        if self._undefined._uses:
            self._fail_for_undefined_local(values)
        for intrinsic in self._undeclared:
            self._take_type_from_call(intrinsic)
        if self._has_unknown_opcodes:
            self._take_types_from_uses()

    def _filled(self, template: Value, own: tuple[Value, ...], first: int) -> Value:
        if isinstance(template, Composite):
            return template._copy_with(
                [self._filled(each, own, first) for each in template._operands]
            )
        if isinstance(template, BlockName):
            token = template._reference
            block = self._module._reader.find_block(template.function, token)
            return block or self._fail(
                f"'{token}' is no block of a function", first + template.index
            )
        return own[template.index] if isinstance(template, Hole) else template

    def _take_type_from_call(self, intrinsic: Function) -> None:
        for user in intrinsic._uses:
            signature = user._shape.signature if isinstance(user, Instruction) else None
            if signature and user._operands[0] is intrinsic:
                intrinsic._set_type(signature.function_type)
                return
        self._fail_at(intrinsic._reference, f"use of undefined value '{intrinsic._reference}'")

    def _take_types_from_uses(self) -> None:
        """Only its uses tell the type of what an opcode of a later LLVM gives."""
        for statement, form, _ in self._statements:
            for written, value in zip(form.operands, statement._operands, strict=True):
                if isinstance(value, Instruction) and value.type is UNKNOWN:
                    value._shape = value._shape.replace(type=written.type)

    def _fail_for_undefined_local(self, values: tuple[Value, ...]) -> NoReturn:
        hole = next(
            first + each.index
            for _, form, first in self._statements
            for each in definitions_in(form.operands)
            if type(each) is Hole and values[first + each.index] is self._undefined
        )
        self._fail(f"use of undefined value '{self._holes[hole]}'", hole)

    def _fail_at(self, token: str, message: str) -> NoReturn:
        self._fail(message, self._holes.index(token))

    def _fail(self, message: str, hole: int) -> NoReturn:
        text, offset = self._body.text, self._body.offset
        if offset is not None:
            found = next(islice(HOLE.finditer(text), hole, None), None)
            offset += found.start() + found[0].startswith("\n") if found else len(text)
        raise self._module.source.error(ParseError, message, offset)

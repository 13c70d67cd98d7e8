"""Cut a module's text into top-level entities, looking into them as little as possible."""

from __future__ import annotations

from typing import TYPE_CHECKING, NoReturn

from kernelpass.errors import ParseError
from kernelpass.ir.entity import Entity
from kernelpass.ir.function import Function
from kernelpass.ir.globals import GlobalValue
from kernelpass.ir.metadata import MDNode
from kernelpass.ir.reading.body import TRAILING_COMMENT
from kernelpass.ir.text import scan
from kernelpass.ir.text.lexer import NAME, STRING, TOKEN, TRIVIA, WORD_END, canonical, pattern
from kernelpass.ir.variables import GlobalAlias, GlobalVariable

if TYPE_CHECKING:
    from kernelpass.ir.module import Module

_SYMBOL = rf"[@%$^]{NAME}|![-\w$.\\]++"
_KEYWORD = "define|declare|attributes|source_filename|module|uselistorder_bb|uselistorder"
_START = rf"(?:{_SYMBOL}){TRIVIA}=|(?:{_KEYWORD}){WORD_END}|target{TRIVIA}(?:triple|datalayout)|\Z"
_OPENING = pattern(
    rf"(?P<symbol>{_SYMBOL}){TRIVIA}=|(?P<keyword>{_KEYWORD}){WORD_END}"
    rf"|target{TRIVIA}(?P<target>triple|datalayout){TRIVIA}={TRIVIA}{STRING}"
)
_TRIVIA = pattern(TRIVIA)
_NEXT_STARTS = pattern(rf"{TRIVIA}(?:{_START})")
_REST = pattern(rf"(?>{TRIVIA}(?!{_START})(?:{TOKEN}))*+")
# Most nodes hold no brackets of their own kind, so the first closing one ends them.
_FLAT_NODE = pattern(
    rf' (?:distinct )?!(?:\{{(?>[^{{}}";/]++|{STRING})*+\}}|\w++\((?>[^()";/]++|{STRING})*+\))'
)
_IS_ALIAS = pattern(rf"(?>{TRIVIA}(?!global|constant|alias|ifunc)(?:{TOKEN}))*+{TRIVIA}[ai]")
_GLOBAL_NAME = pattern(f"@{NAME}")
_GROUP_LABEL = pattern(rf"{TRIVIA}(#\d{{1,10}}){TRIVIA}=")
_TRAILING_COMMENT = pattern(TRAILING_COMMENT)
_SYMBOL_KINDS = {"%": "type", "$": "comdat", "^": "summary"}


class TopLevelReader:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._text = module.source.text

    def read(self) -> str:
        """Fill the module's tables, and return the trivia that ends the file."""
        module, text = self._module, self._text
        if (nul := text.find("\0")) >= 0:
            self._fail("NUL byte in the text, which LLVM would take for its end", nul)
        position = 0
        while (start := scan.end_of(_TRIVIA, text, position)) < len(text):
            entity, end = self._entity(start)
            entity._lead, entity._offset = text[position:start], start
            position = scan.end_of(_TRAILING_COMMENT, text, end)
            if position > end:
                entity._trail = text[end:position]
            module._entities.insert(entity)
            module._entities.last_of_kind[entity._kind] = entity
        return text[position:]

    def _entity(self, start: int) -> tuple[Entity, int]:
        text, module = self._text, self._module
        opening = _OPENING.match(text, start) or self._fail("expected a top-level entity", start)
        symbol, keyword, target = opening.groups()
        end = opening.end()
        if target:
            return Entity(module, target, text[start:end]), end
        if keyword in ("define", "declare"):
            return self._function(start, is_definition=keyword == "define")
        is_node = symbol is not None and symbol[0] == "!"
        end = ((is_node and _FLAT_NODE.match(text, end)) or _REST.match(text, end) or opening).end()
        content = text[start:end]
        if is_node:
            return self._node(symbol, content, start), end
        if keyword:
            entity = Entity(module, keyword.removesuffix("_bb"), content)
            if keyword == "attributes":
                label = _GROUP_LABEL.match(text, opening.end())
                label = label or self._fail("expected '#number ='", opening.end())
                module._groups.definitions.setdefault(canonical(label[1]), []).append(entity)
        elif symbol[0] == "@":
            entity = self._variable(symbol, content, start, opening.end())
        else:
            entity = Entity(module, _SYMBOL_KINDS[symbol[0]], content)
            if symbol[0] == "%":
                module._type_definitions[canonical(symbol)] = entity
        return entity, end

    def _node(self, label: str, content: str, start: int) -> MDNode:
        if len(label) > 11 and label[1:].isdigit():
            self._fail("this number is too large", start)
        node = MDNode(self._module, canonical(label), content)
        node._is_read = False
        self._module.metadata._nodes.setdefault(node._label, node)
        return node

    def _variable(self, token: str, content: str, start: int, after_name: int) -> Entity:
        variable: GlobalAlias | GlobalVariable
        if _IS_ALIAS.match(content, after_name - start):
            variable = GlobalAlias(self._module, "alias", token, content)
        else:
            variable = GlobalVariable(self._module, "variable", token, content)
        variable._header_is_read = variable._is_read = False
        self._register(variable, start)
        return variable

    def _function(self, start: int, is_definition: bool) -> tuple[Entity, int]:
        text = self._text
        name = _GLOBAL_NAME.match(text, max(start, scan.find(text, "@", start)))
        name = name or self._fail("expected a function name after this", start)
        function = Function(self._module, name[0], "")
        function._head_is_read = function._header_is_read = False
        function._was_declared, function._name_start = not is_definition, name.start() - start
        self._register(function, name.start())
        if not is_definition:
            end = scan.end_of(_REST, text, name.end())
            function._text = text[start:end]
            return function, end
        opening, closing = self._body_braces(name.end(), name[0])
        function._text = text[start:opening].rstrip(" \t")
        function._brace_gap = text[start + len(function._text) : opening]
        function._body_span, function._body_offset = (text, opening + 1, closing), opening + 1
        function._body_is_read = False
        return function, closing + 1

    def _body_braces(self, position: int, name: str) -> tuple[int, int]:
        """A header may hold braces too, but only a body is followed by an entity."""
        text, after_name = self._text, position
        while (opening := scan.find(text, "{", position)) >= 0:
            closing = scan.closing(text, opening)
            if closing < 0:
                self._fail(f"the body of {name} is never closed", opening)
            if _NEXT_STARTS.match(text, closing + 1):
                return opening, closing
            position = closing + 1
            if self._is_body(after_name, opening):
                self._fail("expected a top-level entity", scan.end_of(_TRIVIA, text, position))
        return self._fail(f"expected the body of {name}", after_name)

    def _is_body(self, after_name: int, opening: int) -> bool:
        """Whether the brace at `opening` can be nothing but that of a body."""
        text = self._text
        parameters = scan.find(text, "(", after_name, opening)
        closed = scan.closing(text, parameters) if parameters >= 0 else opening
        constants = ("prefix", "prologue", "personality", "!{")
        return closed < opening and all(
            scan.find(text, each, closed, opening + 1) < 0 for each in constants
        )

    def _register(self, value: GlobalValue, position: int) -> None:
        known = self._module._symbols.by_reference
        if known.setdefault(canonical(value._reference), value) is not value:
            self._fail(f"redefinition of global '{value._reference}'", position)

    def _fail(self, message: str, offset: int) -> NoReturn:
        raise self._module.source.error(ParseError, message, offset)

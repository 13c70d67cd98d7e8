"""Cut a module's text into top-level entities, looking into them as little as possible."""

from __future__ import annotations

from typing import TYPE_CHECKING, NoReturn

from kernelpass.errors import ParseError
from kernelpass.ir.code.entity import Entity, Verbatim
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.globals import GlobalValue
from kernelpass.ir.code.header import Header
from kernelpass.ir.code.node_run import NodeRun
from kernelpass.ir.code.variables import GlobalAlias, GlobalVariable
from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.lexer import (
    NAME,
    STRING,
    TOKEN,
    TRAILING_COMMENT,
    TRIVIA,
    WORD_END,
    canonical,
    pattern,
)

if TYPE_CHECKING:
    from kernelpass.ir.module.module import Module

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
# Lines that each hold one whole node, which names no global.
_LABEL = r"!(?:0|[1-9]\d{0,8}) = "
_PLAIN_TEXT = r'[^\r\n"@;/=]*+'
_PLAIN_NODE = rf'{_LABEL}{_PLAIN_TEXT}(?>"[^"\n]*+"{_PLAIN_TEXT})*+(?<=[)}}])(?=\n{_LABEL})'
_PLAIN_NODES = pattern(rf"{_PLAIN_NODE}(?>\n{_PLAIN_NODE})++")
_LATER_LABEL = pattern(r"\n(!\d++)")
_USE_LIST_ORDER = pattern(rf"uselistorder(?<![-\w$.%@!#]uselistorder){WORD_END}")
_IS_ALIAS = pattern(rf"(?>{TRIVIA}(?!global|constant|alias|ifunc)(?:{TOKEN}))*+{TRIVIA}[ai]")
_GLOBAL_NAME = pattern(f"@{NAME}")
_GROUP_LABEL = pattern(rf"{TRIVIA}(#\d{{1,10}}){TRIVIA}=")
_TRAILING_COMMENT = pattern(TRAILING_COMMENT)


class TopLevelReader:
    """It leaves out summaries and use-list orders, which any edit may make false."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._text = module.source.text
        self.left_something_out = False

    def read(self) -> None:
        """Fill the module's tables."""
        entities, text = self._module._entities, self._text
        if (nul := text.find("\0")) >= 0:
            self._fail("NUL byte in the text, which LLVM would take for its end", nul)
        position = 0
        while (start := scan.end_of(_TRIVIA, text, position)) < len(text):
            lead, (entity, end) = text[position:start], self._entity(start)
            position = scan.end_of(_TRAILING_COMMENT, text, end)
            if entity:
                entity._lead, entity._trail = lead, text[end:position]
                entities.append(entity)
            else:
                self.left_something_out = True
        entities.ending = text[position:]

    def _entity(self, start: int) -> tuple[Entity | None, int]:
        text, module = self._text, self._module
        if plain := _PLAIN_NODES.match(text, start):
            labels = [
                text[start : text.find(" ", start)],
                *_LATER_LABEL.findall(text, *plain.span()),
            ]
            return self._nodes(labels, plain[0], start), plain.end()
        opening = _OPENING.match(text, start) or self._fail("expected a top-level entity", start)
        symbol, keyword, target = opening.groups()
        end = opening.end()
        if target:
            return Verbatim(module, target, text[start:end], "", start), end
        if keyword in ("define", "declare"):
            return self._function(start, is_definition=keyword == "define")
        is_node = symbol is not None and symbol[0] == "!"
        end = ((is_node and _FLAT_NODE.match(text, end)) or _REST.match(text, end) or opening).end()
        content = text[start:end]
        if keyword:
            return self._by_keyword(keyword, content, start), end
        if symbol[0] == "@":
            return self._variable(symbol, content, start, opening.end()), end
        if len(symbol) > 11 and symbol[1:].isdigit() and is_node:
            self._fail("this number is too large", start)
        return self._by_label(canonical(symbol), content, start), end

    def _by_keyword(self, keyword: str, content: str, start: int) -> Entity | None:
        if keyword.startswith("uselistorder"):
            return None
        entity = Verbatim(self._module, keyword, content, "", start)
        if keyword == "attributes":
            label = _GROUP_LABEL.match(content, len(keyword))
            label = label or self._fail("expected '#number ='", start + len(keyword))
            entity.label = canonical(label[1])
            self._module._groups.definitions.setdefault(entity.label, []).append(entity)
        return entity

    def _by_label(self, label: str, content: str, start: int) -> Entity | None:
        module = self._module
        if label[0] == "!":
            return self._nodes([label], content, start)
        if label[0] == "%":
            module._symbols.types[label] = Verbatim(module, "type", content, label, start)
            return module._symbols.types[label]
        if label[0] == "$":
            module._symbols.comdats[label] = Verbatim(module, "comdat", content, label, start)
            return module._symbols.comdats[label]
        return None

    def _nodes(self, labels: list[str], content: str, start: int) -> NodeRun:
        run, known = NodeRun(self._module, labels, content, start), self._module.metadata._runs
        if len(labels) == 1:
            known.setdefault(labels[0], run)  # named metadata may come in several parts
        else:
            known.update(dict.fromkeys(labels, run))
        return run

    def _variable(self, token: str, content: str, start: int, after_name: int) -> Entity:
        variable: GlobalAlias | GlobalVariable
        if _IS_ALIAS.match(content, after_name - start):
            variable = GlobalAlias(self._module, "alias", token)
        else:
            variable = GlobalVariable(self._module, "variable", token)
        variable._header = Header(variable, content, start, (0, len(token)))
        self._register(variable, start)
        return variable

    def _function(self, start: int, is_definition: bool) -> tuple[Entity, int]:
        text = self._text
        name = _GLOBAL_NAME.match(text, max(start, scan.find(text, "@", start)))
        name = name or self._fail("expected a function name after this", start)
        name_span = (name.start() - start, name.end() - start)
        if is_definition:
            opening, closing = self._body_braces(name.end(), name[0])
            function = Function(self._module, name[0], self._body(opening, closing), opening + 1)
            header, end = text[start:opening].rstrip(" \t"), closing + 1
            function._header = Header(function, header, start, name_span)
            function._header.brace_gap = text[start + len(header) : opening]
        else:
            function, end = Function(self._module, name[0]), scan.end_of(_REST, text, name.end())
            function._header = Header(function, text[start:end], start, name_span)
        self._register(function, name.start())
        return function, end

    def _body(self, opening: int, closing: int) -> str:
        body = self._text[opening + 1 : closing]
        # The first test is much the quicker.
        directive = "{" in body and next(scan.matches(_USE_LIST_ORDER, body), None)
        self.left_something_out |= bool(directive)
        return body[: directive.start()].rstrip(" \t") if directive else body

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

"""Split a module's text into top-level entities, parsing as little of them as possible."""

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
    SPACE_OR_COMMENT,
    STRING,
    TOKEN,
    TRAILING_COMMENT,
    WORD_END,
    canonical,
    pattern,
)

if TYPE_CHECKING:
    from kernelpass.ir.module.module import Module

_SYMBOL = rf"[@%$^]{NAME}|![-\w$.\\]++"
_KEYWORD = "define|declare|attributes|source_filename|module|uselistorder_bb|uselistorder"
_ENTITY_START = (
    rf"(?:{_SYMBOL}){SPACE_OR_COMMENT}=|(?:{_KEYWORD}){WORD_END}"
    rf"|target{SPACE_OR_COMMENT}(?:triple|datalayout)|\Z"
)
_ENTITY_OPENING = pattern(
    rf"(?P<symbol>{_SYMBOL}){SPACE_OR_COMMENT}=|(?P<keyword>{_KEYWORD}){WORD_END}"
    rf"|target{SPACE_OR_COMMENT}(?P<target>triple|datalayout){SPACE_OR_COMMENT}={SPACE_OR_COMMENT}{STRING}"
)
_SPACE_AND_COMMENTS = pattern(SPACE_OR_COMMENT)
_BEFORE_ENTITY_OR_END = pattern(rf"{SPACE_OR_COMMENT}(?:{_ENTITY_START})")
_REST_OF_ENTITY = pattern(rf"(?>{SPACE_OR_COMMENT}(?!{_ENTITY_START})(?:{TOKEN}))*+")
# Most metadata nodes have no nested brackets, so the first closing bracket ends them.
_FLAT_NODE = pattern(
    rf' (?:distinct )?!(?:\{{(?>[^{{}}";/]++|{STRING})*+\}}|\w++\((?>[^()";/]++|{STRING})*+\))'
)
# A plain node is a metadata node that fills one line and names no global. `_PLAIN_NODES` matches a
# run of them at once, which is much faster than one entity per node.
_LABEL = r"!(?:0|[1-9]\d{0,8}) = "
_PLAIN_TEXT = r'[^\r\n"@;/=]*+'
_PLAIN_NODE = rf'{_LABEL}{_PLAIN_TEXT}(?>"[^"\n]*+"{_PLAIN_TEXT})*+(?<=[)}}])(?=\n{_LABEL})'
_PLAIN_NODES = pattern(rf"{_PLAIN_NODE}(?>\n{_PLAIN_NODE})++")
_LATER_LABEL = pattern(r"\n(!\d++)")
_USE_LIST_ORDER = pattern(rf"uselistorder(?<![-\w$.%@!#]uselistorder){WORD_END}")
_IS_ALIAS = pattern(
    rf"(?>{SPACE_OR_COMMENT}(?!global|constant|alias|ifunc)(?:{TOKEN}))*+{SPACE_OR_COMMENT}[ai]"
)
_GLOBAL_NAME = pattern(f"@{NAME}")
_GROUP_LABEL = pattern(rf"{SPACE_OR_COMMENT}(#\d{{1,10}}){SPACE_OR_COMMENT}=")
_TRAILING_COMMENT = pattern(TRAILING_COMMENT)


class TopLevelReader:
    """The reader that creates a module's entities.

    It drops summaries and `uselistorder` directives, because any edit may invalidate them.
    """

    def __init__(self, module: Module) -> None:
        self._module = module
        self._text = module.source.text
        self.has_dropped_text = False

    def read(self) -> None:
        """Fill the module's entity list and symbol tables."""
        entities = self._module._entities
        text = self._text
        if (nul := text.find("\0")) >= 0:
            self._fail("NUL byte in the text, which LLVM would take for its end", nul)
        position = 0
        while (start := scan.end_of(_SPACE_AND_COMMENTS, text, position)) < len(text):
            lead = text[position:start]
            entity, end = self._entity(start)
            position = scan.end_of(_TRAILING_COMMENT, text, end)
            if entity:
                entity._lead = lead
                entity._trail = text[end:position]
                entities.append(entity)
            else:
                self.has_dropped_text = True
        entities.ending = text[position:]

    def _entity(self, start: int) -> tuple[Entity | None, int]:
        """Return the entity at offset `start`, or None if it is dropped, and its end offset."""
        text = self._text
        if plain := _PLAIN_NODES.match(text, start):
            labels = [
                text[start : text.find(" ", start)],
                *_LATER_LABEL.findall(text, *plain.span()),
            ]
            return self._nodes(labels, plain[0], start), plain.end()
        opening = _ENTITY_OPENING.match(text, start)
        if opening is None:
            self._fail("expected a top-level entity", start)
        symbol, keyword, target = opening.groups()
        end = opening.end()
        if target:
            return Verbatim(self._module, target, text[start:end], "", start), end
        if keyword in ("define", "declare"):
            return self._function(start, is_definition=keyword == "define")
        is_node = symbol is not None and symbol[0] == "!"
        if is_node and (node := _FLAT_NODE.match(text, end)):
            end = node.end()
        elif rest := _REST_OF_ENTITY.match(text, end):
            end = rest.end()
        content = text[start:end]
        if keyword:
            return self._keyword_entity(keyword, content, start), end
        if symbol[0] == "@":
            return self._variable(symbol, content, start, opening.end()), end
        if len(symbol) > 11 and symbol[1:].isdigit() and is_node:
            self._fail("this number is too large", start)
        return self._labeled_entity(canonical(symbol), content, start), end

    def _keyword_entity(self, keyword: str, content: str, start: int) -> Entity | None:
        if keyword.startswith("uselistorder"):
            return None
        entity = Verbatim(self._module, keyword, content, "", start)
        if keyword == "attributes":
            label = _GROUP_LABEL.match(content, len(keyword))
            if label is None:
                self._fail("expected '#number ='", start + len(keyword))
            entity.label = canonical(label[1])
            self._module._groups.definitions.setdefault(entity.label, []).append(entity)
        return entity

    def _labeled_entity(self, label: str, content: str, start: int) -> Entity | None:
        """Create a metadata node, named type or comdat. Return None for a summary entry (`^0`)."""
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
        run = NodeRun(self._module, labels, content, start)
        run_of_label = self._module.metadata._runs
        if len(labels) == 1:
            run_of_label.setdefault(labels[0], run)  # Named metadata may have several definitions.
        else:
            run_of_label.update(dict.fromkeys(labels, run))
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
        """Return the function at offset `start`, and its end offset."""
        text = self._text
        name = _GLOBAL_NAME.match(text, max(start, scan.find(text, "@", start)))
        if name is None:
            self._fail("expected a function name after this", start)
        name_span = (name.start() - start, name.end() - start)
        if is_definition:
            opening, closing = self._body_braces(name.end(), name[0])
            function = Function(self._module, name[0], self._body(opening, closing), opening + 1)
            header = text[start:opening].rstrip(" \t")
            end = closing + 1
            function._header = Header(function, header, start, name_span)
            function._header.brace_gap = text[start + len(header) : opening]
        else:
            function = Function(self._module, name[0])
            end = scan.end_of(_REST_OF_ENTITY, text, name.end())
            function._header = Header(function, text[start:end], start, name_span)
        self._register(function, name.start())
        return function, end

    def _body(self, opening: int, closing: int) -> str:
        """Return the text between a body's braces, without `uselistorder` directives."""
        body = self._text[opening + 1 : closing]
        # A directive has braces, and looking for a brace is much faster than the pattern.
        if "{" in body and (directive := next(scan.matches(_USE_LIST_ORDER, body), None)):
            self.has_dropped_text = True
            return body[: directive.start()].rstrip(" \t")
        return body

    def _body_braces(self, after_name: int, name: str) -> tuple[int, int]:
        """Return the offsets of the braces around the body of the function `name`.

        A header may have braces too, but only a body is followed by an entity or the end of file.
        """
        text = self._text
        position = after_name
        while (opening := scan.find(text, "{", position)) >= 0:
            closing = scan.closing(text, opening)
            if closing < 0:
                self._fail(f"the body of {name} is never closed", opening)
            if _BEFORE_ENTITY_OR_END.match(text, closing + 1):
                return opening, closing
            position = closing + 1
            if self._must_open_body(after_name, opening):
                self._fail(
                    "expected a top-level entity", scan.end_of(_SPACE_AND_COMMENTS, text, position)
                )
        return self._fail(f"expected the body of {name}", after_name)

    def _must_open_body(self, after_name: int, opening: int) -> bool:
        """Return whether the brace at `opening` cannot belong to the function's header."""
        text = self._text
        parameters_start = scan.find(text, "(", after_name, opening)
        parameters_end = scan.closing(text, parameters_start) if parameters_start >= 0 else opening
        clauses_with_braces = ("prefix", "prologue", "personality", "!{")
        return parameters_end < opening and all(
            scan.find(text, clause, parameters_end, opening + 1) < 0
            for clause in clauses_with_braces
        )

    def _register(self, value: GlobalValue, position: int) -> None:
        symbols = self._module._symbols.by_reference
        if symbols.setdefault(canonical(value._reference), value) is not value:
            self._fail(f"redefinition of global '{value._reference}'", position)

    def _fail(self, message: str, offset: int) -> NoReturn:
        raise self._module.source.error(ParseError, message, offset)

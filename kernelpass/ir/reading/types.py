"""Read types and attributes."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from kernelpass.ir.attributes import NO_ATTRIBUTES, Attribute, Attributes
from kernelpass.ir.reading.tokens import Tokens
from kernelpass.ir.syntax.lexer import canonical, unquote
from kernelpass.ir.syntax.scan import MAX_NESTING, TOO_DEEP
from kernelpass.ir.types import (
    KEYWORD_TYPES,
    ArrayType,
    ByteType,
    FunctionType,
    IntType,
    PointerType,
    StructType,
    TargetType,
    Type,
    VectorType,
)

_MAX_INTEGER_BITS = 1 << 23
_OPAQUE_POINTER = PointerType()
_TYPE_ATTRIBUTES = ("byval", "byref", "sret", "inalloca", "preallocated", "elementtype")
_NUMBERED_CONVENTIONS = {"cc0": "", "ccc": "", "cc75": "spir_func", "cc76": "spir_kernel"}
_CONVENTION_PREFIXES = (
    *("spir_", "ptx_", "amdgpu_", "x86_", "arm_", "aarch64_", "riscv_", "avr_", "msp430_"),
    *("m68k_", "hhvm"),
)


def is_word(token: str) -> bool:
    """Whether `token` is a keyword, and not a label, name, number or mark."""
    return token.isidentifier()


def starts_type(token: str) -> bool:
    if token in KEYWORD_TYPES or token in ("ptr", "target"):
        return True
    return token[:1] in ("%", "{", "[", "<") or (token[:1] in ("i", "b") and token[1:].isdigit())


class TypeReader(Tokens):
    def type(self) -> Type:
        token = self.tokens[self.position]
        result = KEYWORD_TYPES.get(token)
        if result is not None:
            self.position += 1
        elif token == "ptr":
            self.position += 1
            space = self.address_space()
            result = PointerType(None, space) if space else _OPAQUE_POINTER
        else:
            result = self.nested(self._compound_type)
        if self.tokens[self.position] in ("*", "(", "addrspace"):
            return self._with_suffixes(result)
        return result

    def address_space(self) -> int | None:
        if self.tokens[self.position] != "addrspace":
            return None
        self.position += 1
        self.expect("(")
        layout = self.module.data_layout
        if self.accept('"A"'):
            space = layout.alloca_address_space
        elif self.accept('"G"'):
            space = layout.globals_address_space
        else:
            space = layout.program_address_space if self.accept('"P"') else self.number()
        self.expect(")")
        return space

    def _with_suffixes(self, result: Type) -> Type:
        for _ in range(MAX_NESTING):
            if self.accept("("):
                result = self.nested(partial(self._function_type, result))
            elif self.peek() in ("*", "addrspace"):
                space = self.address_space() or 0
                self.expect("*")
                result = self.module.dialect.pointer_type(result, space)
            else:
                return result
        return self.fail(TOO_DEEP)

    def _function_type(self, result: Type) -> Type:
        parameters, variadic = [], False
        for _ in self.items(")"):
            if self.accept("..."):
                variadic = True
            else:
                parameters.append(self.type())
        return FunctionType(result, parameters, variadic)

    def _compound_type(self) -> Type:
        token = self.peek()
        if not starts_type(token) or token == "%":
            self.fail_expecting("a type")
        self.position += 1
        if token[0] == "%":
            named = self.module._reader.named_type(canonical(token))
            return named or self.fail(f"use of undefined type '{token}'", self.position - 1)
        if token == "{":
            return StructType([self.type() for _ in self.items("}")])
        if token == "<" and self.accept("{"):
            fields = [self.type() for _ in self.items("}")]
            self.expect(">")
            return StructType(fields, packed=True)
        if token == "target":
            return self._target_type()
        if token in ("[", "<"):
            return self._sequence_type(is_vector=token == "<")
        if len(token) > 8 or not 0 < int(token[1:]) <= _MAX_INTEGER_BITS:
            self.fail("the width of this integer type is out of range", self.position - 1)
        return (IntType if token[0] == "i" else ByteType)(int(token[1:]))

    def _sequence_type(self, is_vector: bool) -> Type:
        scalable = self.accept("vscale")
        if scalable:
            self.expect("x")
        count = self.number()
        self.expect("x")
        element = self.type()
        self.expect(">" if is_vector else "]")
        return VectorType(element, count, scalable) if is_vector else ArrayType(element, count)

    def _target_type(self) -> Type:
        self.expect("(")
        name = unquote(self.string())
        parameters: list[Type | int] = []
        while self.accept(","):
            parameters.append(self.number() if self.peek().isdigit() else self.type())
        self.expect(")")
        return TargetType(name, parameters)

    def expression_flags(self) -> None:
        while is_word(self.peek()) and not starts_type(self.peek()):
            if self.take() == "inrange" and self.peek() == "(":
                self.bracketed()

    def calling_convention(self) -> str | None:
        """The convention that comes next, if one does. C's is the empty string."""
        token = self.peek()
        is_numbered = token[:2] == "cc" and token[2:].isdigit()
        is_named = token.endswith("cc") or token.startswith(_CONVENTION_PREFIXES)
        if not (is_numbered or is_named) or not is_word(token) or starts_type(token):
            return None
        self.position += 1
        if token == "cc":
            token += str(self.number())
        elif self.peek() == "(":
            token += f"({''.join(self.bracketed())})"
        return _NUMBERED_CONVENTIONS.get(token, token)

    def attributes(self, ends_list: Callable[[str], bool]) -> Attributes:
        """Attributes, known or not, up to a word that `ends_list` accepts."""
        found = []
        while True:
            token = self.tokens[self.position]
            if is_word(token) and not ends_list(token):
                found.append(self._keyword_attribute())
            elif token[:1] == '"' and token[-1] != ":":
                key = unquote(self.string())
                value = unquote(self.string()) if self.accept("=") else None
                found.append(Attribute(key, value, is_string=True))
            elif token[:1] == "#" and token[1:].isdigit():
                found.append(Attribute(canonical(self.take())))
            else:
                return Attributes(found) if found else NO_ATTRIBUTES

    def _keyword_attribute(self) -> Attribute:
        name = self.take()
        if self.accept("=") or (name == "align" and self.peek() != "("):
            return Attribute(name, str(self.number()))
        if self.peek() != "(":
            return Attribute(name)
        if name in _TYPE_ATTRIBUTES or name == "align":
            self.position += 1
            value = str(self.number()) if name == "align" else self.type()
            self.expect(")")
            return Attribute(name, value)
        text = " ".join(self.bracketed())
        for mark, tight in ((" ,", ","), ("( ", "("), (" )", ")"), (" :", ":")):
            text = text.replace(mark, tight)
        return Attribute(name, text)

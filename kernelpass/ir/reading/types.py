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
    "spir_",
    "ptx_",
    "amdgpu_",
    "x86_",
    "arm_",
    "aarch64_",
    "riscv_",
    "avr_",
    "msp430_",
    "m68k_",
    "hhvm",
)


def is_word(token: str) -> bool:
    """Return whether `token` is a keyword, as opposed to a label, name, number or punctuation."""
    return token.isidentifier()


def starts_type(token: str) -> bool:
    if token in KEYWORD_TYPES or token in ("ptr", "target"):
        return True
    return token[:1] in ("%", "{", "[", "<") or (token[:1] in ("i", "b") and token[1:].isdigit())


class TypeReader(Tokens):
    """A parser for types, attributes and calling conventions."""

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
        """Read `addrspace(N)` if it comes next, and return the number."""
        if self.tokens[self.position] != "addrspace":
            return None
        self.position += 1
        self.expect("(")
        layout = self.module.data_layout
        if self.accept('"A"'):
            space = layout.alloca_address_space
        elif self.accept('"G"'):
            space = layout.globals_address_space
        elif self.accept('"P"'):
            space = layout.program_address_space
        else:
            space = self.number()
        self.expect(")")
        return space

    def _with_suffixes(self, result: Type) -> Type:
        """Apply the parameter lists and `*` suffixes that follow a type."""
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
        parameters = []
        variadic = False
        for _ in self.items(")"):
            if self.accept("..."):
                variadic = True
            else:
                parameters.append(self.type())
        return FunctionType(result, parameters, variadic)

    def _compound_type(self) -> Type:
        """Read a type that is neither `ptr` nor in `KEYWORD_TYPES`, without its suffixes."""
        token = self.peek()
        if not starts_type(token) or token == "%":
            self.fail_expecting("a type")
        self.position += 1
        if token[0] == "%":
            named = self.module._reader.named_type(canonical(token))
            if named is None:
                self.fail(f"use of undefined type '{token}'", self.position - 1)
            return named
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
        bits = int(token[1:])
        return IntType(bits) if token[0] == "i" else ByteType(bits)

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
        """Skip the flags of a constant expression, such as `inbounds` or `inrange(0, 8)`."""
        while is_word(self.peek()) and not starts_type(self.peek()):
            if self.take() == "inrange" and self.peek() == "(":
                self.bracketed()

    def calling_convention(self) -> str | None:
        """Read a calling convention if one comes next. The C convention is the empty string."""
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
        """Read attributes, including unknown ones, up to a keyword that `ends_list` accepts."""
        attributes = []
        while True:
            token = self.tokens[self.position]
            if is_word(token) and not ends_list(token):
                attributes.append(self._keyword_attribute())
            elif token[:1] == '"' and token[-1] != ":":
                key = unquote(self.string())
                value = unquote(self.string()) if self.accept("=") else None
                attributes.append(Attribute(key, value, is_string=True))
            elif token[:1] == "#" and token[1:].isdigit():
                attributes.append(Attribute(canonical(self.take())))
            else:
                return Attributes(attributes) if attributes else NO_ATTRIBUTES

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
        # Normalize the spacing of arguments such as those of `memory(argmem: read)`.
        text = " ".join(self.bracketed())
        for spaced, tight in ((" ,", ","), ("( ", "("), (" )", ")"), (" :", ":")):
            text = text.replace(spaced, tight)
        return Attribute(name, text)

"""Types: small immutable values, equal when they are spelled alike."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property


class Type:
    """Any type. `void`, `label`, `token` and `metadata` need no more than this."""

    def __init__(self, spelling: str) -> None:
        self.spelling = spelling

    def __str__(self) -> str:
        return self.spelling

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.spelling}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Type) and self.spelling == other.spelling

    def __hash__(self) -> int:
        return hash(self.spelling)

    @property
    def scalar(self) -> Type:
        """The element of a vector, or else the type itself."""
        return self

    def with_scalar(self, scalar: Type) -> Type:
        """`scalar`, in as many lanes as this type has."""
        return scalar


class IntType(Type):
    def __init__(self, bits: int) -> None:
        super().__init__(f"i{bits}")
        self.bits = bits


class FloatType(Type):
    def __init__(self, spelling: str, bits: int, precision: int) -> None:
        super().__init__(spelling)
        self.bits = bits
        self.precision = precision  # bits of the significand, with the hidden one


class PointerType(Type):
    """`pointee` is None for an opaque pointer. Passes get these from `module.pointer_type`."""

    def __init__(self, pointee: Type | None = None, address_space: int = 0) -> None:
        space = f" addrspace({address_space})" if address_space else ""
        super().__init__(f"ptr{space}" if pointee is None else f"{pointee}{space}*")
        self.pointee = pointee
        self.address_space = address_space

    def pointing_to(self, pointee: Type) -> PointerType:
        """A pointer to `pointee` in the same address space and dialect."""
        return self if self.pointee is None else PointerType(pointee, self.address_space)


class ArrayType(Type):
    def __init__(self, element: Type, count: int) -> None:
        super().__init__(f"[{count} x {element}]")
        self.element = element
        self.count = count


class VectorType(Type):
    def __init__(self, element: Type, count: int, scalable: bool = False) -> None:
        super().__init__(f"<{'vscale x ' if scalable else ''}{count} x {element}>")
        self.element = element
        self.count = count
        self.scalable = scalable

    @property
    def scalar(self) -> Type:
        return self.element

    def with_scalar(self, scalar: Type) -> Type:
        return VectorType(scalar, self.count, self.scalable)


class StructType(Type):
    """A literal struct, and the base of named ones."""

    name = ""

    def __init__(self, fields: Iterable[Type], packed: bool = False) -> None:
        self._fields = tuple(fields)
        self._packed = packed
        braced = f"{{ {', '.join(map(str, self._fields))} }}" if self._fields else "{}"
        super().__init__(f"<{braced}>" if packed else braced)

    @property
    def fields(self) -> tuple[Type, ...]:
        return self._fields

    @property
    def packed(self) -> bool:
        return self._packed

    @property
    def opaque(self) -> bool:
        return False


class NamedStructType(StructType):
    """`%name`. Its body is read when first asked for, so that it may refer to itself."""

    def __init__(self, spelling: str, name: str, body: Callable[[], StructType | None]) -> None:
        self.spelling = spelling
        self.name = name
        self._read_body = body

    @cached_property
    def _body(self) -> StructType | None:
        return self._read_body()

    @property
    def fields(self) -> tuple[Type, ...]:
        return self._body.fields if self._body else ()

    @property
    def packed(self) -> bool:
        return self._body.packed if self._body else False

    @property
    def opaque(self) -> bool:
        return self._body is None


class FunctionType(Type):
    def __init__(self, result: Type, parameters: Iterable[Type], variadic: bool = False) -> None:
        self.result = result
        self.parameters = tuple(parameters)
        self.variadic = variadic
        listed = [parameter.spelling for parameter in self.parameters] + ["..."] * variadic
        super().__init__(f"{result} ({', '.join(listed)})")


class TargetType(Type):
    """`target("spirv.Image", ...)`."""

    def __init__(self, spelling: str, name: str, parameters: Iterable[Type | int]) -> None:
        super().__init__(spelling)
        self.name = name
        self.parameters = tuple(parameters)


VOID = Type("void")
LABEL = Type("label")
TOKEN = Type("token")
METADATA = Type("metadata")
UNKNOWN = Type("<unknown>")  # the result of an opcode from a later LLVM
I1, I8, I16, I32, I64 = (IntType(bits) for bits in (1, 8, 16, 32, 64))
HALF = FloatType("half", 16, 11)
BFLOAT = FloatType("bfloat", 16, 8)
FLOAT = FloatType("float", 32, 24)
DOUBLE = FloatType("double", 64, 53)

KEYWORD_TYPES: dict[str, Type] = {
    type_.spelling: type_
    for type_ in (
        *(VOID, LABEL, TOKEN, METADATA, I1, I8, I16, I32, I64, HALF, BFLOAT, FLOAT, DOUBLE),
        FloatType("x86_fp80", 80, 64),
        FloatType("fp128", 128, 113),
        FloatType("ppc_fp128", 128, 106),
        Type("x86_mmx"),
        Type("x86_amx"),
    )
}


def member_type(aggregate: Type, index: int | None) -> Type | None:
    """The type at `index` (None: not a constant) of an aggregate, or None if there is none."""
    if isinstance(aggregate, ArrayType | VectorType):
        return aggregate.element
    if isinstance(aggregate, StructType) and index is not None:
        return aggregate.fields[index] if 0 <= index < len(aggregate.fields) else None
    return None

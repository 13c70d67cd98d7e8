"""Types: small immutable values, equal when they are spelled alike."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from kernelpass.errors import EditError
from kernelpass.ir.syntax.lexer import quote
from kernelpass.ir.syntax.slots import Frozen

if TYPE_CHECKING:
    from kernelpass.ir.module.module import Module


class Type(Frozen):
    """Any type. `void`, `label`, `token` and `metadata` need no more than this."""

    __slots__ = ("module", "spelling")
    spelling: str
    module: Module | None  # whose named structs it holds; None if it fits any module

    def __init__(self, spelling: str) -> None:
        self._fix(spelling=spelling, module=None)

    def __str__(self) -> str:
        return self.spelling

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.spelling}>"

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Type) and self.spelling == other.spelling)

    def __hash__(self) -> int:
        return hash(self.spelling)

    @property
    def scalar(self) -> Type:
        """The element of a vector, or else the type itself."""
        return self

    def with_scalar(self, scalar: Type) -> Type:
        """`scalar`, in as many lanes as this type has."""
        return scalar


def check_type(type_: Type, module: Module | None) -> None:
    """Raise unless `type_` means the same in `module`, where its name may be another type's."""
    if not isinstance(type_, Type):
        raise EditError(f"expected a type, not {type_!r}")
    if module is not None and type_.module is not None and type_.module is not module:
        raise EditError(f"the type {type_} belongs to another module")


def _module_of(*members: Type) -> Module | None:
    module = None
    for member in members:
        check_type(member, module)
        module = module or member.module
    return module


def _checked(what: str, number: int, least: int = 0) -> int:
    if not hasattr(number, "__index__") or number < least:
        raise EditError(f"{number!r} cannot be {what}")
    return int(number)


class IntType(Type):
    __slots__ = ("bits",)
    bits: int

    def __init__(self, bits: int) -> None:
        bits = _checked("the width of an integer", bits, least=1)
        self._fix(spelling=f"i{bits}", module=None, bits=bits)


class ByteType(IntType):
    """LLVM 23's raw memory, `b32`. It has the layout of an integer, and no arithmetic."""

    __slots__ = ()

    def __init__(self, bits: int) -> None:
        self._fix(spelling=f"b{bits}", module=None, bits=bits)


class FloatType(Type):
    __slots__ = ("bits", "precision")
    bits: int
    precision: int  # bits of the significand, with the hidden one

    def __init__(self, spelling: str, bits: int, precision: int) -> None:
        self._fix(spelling=spelling, module=None, bits=bits, precision=precision)


class PointerType(Type):
    """`pointee` is None for an opaque pointer. Passes get these from `module.pointer_type`."""

    __slots__ = ("address_space", "pointee")
    pointee: Type | None
    address_space: int

    def __init__(self, pointee: Type | None = None, address_space: int = 0) -> None:
        address_space = _checked("an address space", address_space)
        space = f" addrspace({address_space})" if address_space else ""
        self._fix(
            spelling=f"ptr{space}" if pointee is None else f"{pointee}{space}*",
            module=None if pointee is None else _module_of(pointee),
            pointee=pointee,
            address_space=address_space,
        )

    def pointing_to(self, pointee: Type) -> PointerType:
        """A pointer to `pointee` in the same address space and dialect."""
        return self if self.pointee is None else PointerType(pointee, self.address_space)


class ArrayType(Type):
    __slots__ = ("count", "element")
    element: Type
    count: int

    def __init__(self, element: Type, count: int) -> None:
        count = _checked("the length of an array", count)
        spelling = f"[{count} x {element}]"
        self._fix(spelling=spelling, module=_module_of(element), element=element, count=count)


class VectorType(Type):
    __slots__ = ("count", "element", "scalable")
    element: Type
    count: int
    scalable: bool

    def __init__(self, element: Type, count: int, scalable: bool = False) -> None:
        count = _checked("the length of a vector", count)
        self._fix(
            spelling=f"<{'vscale x ' if scalable else ''}{count} x {element}>",
            module=_module_of(element),
            element=element,
            count=count,
            scalable=scalable,
        )

    @property
    def scalar(self) -> Type:
        return self.element

    def with_scalar(self, scalar: Type) -> Type:
        return VectorType(scalar, self.count, self.scalable)


class StructType(Type):
    """A literal struct, and the base of named ones."""

    __slots__ = ("_fields", "_packed", "name")
    _fields: tuple[Type, ...]
    _packed: bool
    name: str

    def __init__(self, fields: Iterable[Type], packed: bool = False) -> None:
        fields = tuple(fields)
        braced = f"{{ {', '.join(map(str, fields))} }}" if fields else "{}"
        self._fix(
            spelling=f"<{braced}>" if packed else braced,
            module=_module_of(*fields),
            name="",
            _fields=fields,
            _packed=packed,
        )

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
    """`%name`. `body` is called when it is asked for, so that it may refer to itself."""

    __slots__ = ("_body",)
    _body: Callable[[], StructType | None]

    def __init__(
        self, module: Module, spelling: str, name: str, body: Callable[[], StructType | None]
    ) -> None:
        self._fix(spelling=spelling, module=module, name=name, _body=body)

    @property
    def fields(self) -> tuple[Type, ...]:
        return body.fields if (body := self._body()) else ()

    @property
    def packed(self) -> bool:
        return body.packed if (body := self._body()) else False

    @property
    def opaque(self) -> bool:
        return self._body() is None


class FunctionType(Type):
    __slots__ = ("parameters", "result", "variadic")
    result: Type
    parameters: tuple[Type, ...]
    variadic: bool

    def __init__(self, result: Type, parameters: Iterable[Type], variadic: bool = False) -> None:
        parameters = tuple(parameters)
        module = _module_of(result, *parameters)
        listed = [parameter.spelling for parameter in parameters] + ["..."] * variadic
        self._fix(
            spelling=f"{result} ({', '.join(listed)})",
            module=module,
            result=result,
            parameters=parameters,
            variadic=variadic,
        )


class TargetType(Type):
    """`target("spirv.Image", ...)`."""

    __slots__ = ("name", "parameters")
    name: str
    parameters: tuple[Type | int, ...]

    def __init__(self, name: str, parameters: Iterable[Type | int] = ()) -> None:
        parameters = tuple(parameters)
        self._fix(
            spelling=f"target({', '.join([quote(name), *map(str, parameters)])})",
            module=_module_of(*(each for each in parameters if not isinstance(each, int))),
            name=name,
            parameters=parameters,
        )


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
X86_FP80 = FloatType("x86_fp80", 80, 64)
FP128 = FloatType("fp128", 128, 113)

KEYWORD_TYPES: dict[str, Type] = {
    type_.spelling: type_
    for type_ in (
        *(VOID, LABEL, TOKEN, METADATA, I1, I8, I16, I32, I64, HALF, BFLOAT, FLOAT, DOUBLE),
        *(X86_FP80, FP128),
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


def indexed_type(aggregate: Type, indices: Iterable[int | None]) -> Type:
    """The type that `indices` reach inside `aggregate`."""
    for index in indices:
        member = member_type(aggregate, index)
        if member is None:
            raise EditError(f"{aggregate} has no member at index {index}")
        aggregate = member
    return aggregate


def member_types(type_: Type) -> Sequence[Type]:
    if isinstance(type_, StructType):
        return type_.fields
    return [type_.element] * type_.count if isinstance(type_, ArrayType | VectorType) else ()

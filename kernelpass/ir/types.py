"""LLVM's types, as immutable objects that are equal when they are spelled alike."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from kernelpass.errors import EditError
from kernelpass.ir.syntax.lexer import quote
from kernelpass.ir.syntax.slots import Frozen

if TYPE_CHECKING:
    from kernelpass.ir.module.module import Module


class Type(Frozen):
    """The base class of all types. `void`, `label`, `token` and `metadata` are plain instances.

    `spelling` is the type as IR text. `module` is the module whose named structs the type contains,
    or None if it contains none and is therefore valid in any module.
    """

    __slots__ = ("module", "spelling")
    spelling: str
    module: Module | None

    def __init__(self, spelling: str) -> None:
        self._init_fields(spelling=spelling, module=None)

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
        """The element type of a vector, or the type itself for any other type."""
        return self

    def with_scalar(self, scalar: Type) -> Type:
        """Return a vector of `scalar` with this vector's length, or `scalar` for a non-vector."""
        return scalar


def check_type(type_: Type, module: Module | None) -> None:
    """Raise unless `type_` is a type that is valid in `module`.

    A named struct of another module is refused, because its name may mean another type here.
    """
    if not isinstance(type_, Type):
        raise EditError(f"expected a type, not {type_!r}")
    if module is not None and type_.module is not None and type_.module is not module:
        raise EditError(f"the type {type_} belongs to another module")


def _module_of(*members: Type) -> Module | None:
    """Return the module that the member types belong to, if any. Raise if there are several."""
    module = None
    for member in members:
        check_type(member, module)
        module = module or member.module
    return module


def _check_integer(what: str, number: int, minimum: int = 0) -> int:
    """Return `number` as an `int`, or raise if it is not an integer of at least `minimum`."""
    if not hasattr(number, "__index__") or number < minimum:
        raise EditError(f"{number!r} cannot be {what}")
    return int(number)


class IntType(Type):
    """An integer type such as `i32`, whose width is `bits`."""

    __slots__ = ("bits",)
    bits: int

    def __init__(self, bits: int) -> None:
        bits = _check_integer("the width of an integer", bits, minimum=1)
        self._init_fields(spelling=f"i{bits}", module=None, bits=bits)


class ByteType(IntType):
    """A byte type of LLVM 23, such as `b32`. It has an integer's layout, but no arithmetic."""

    __slots__ = ()

    def __init__(self, bits: int) -> None:
        self._init_fields(spelling=f"b{bits}", module=None, bits=bits)


class FloatType(Type):
    """A floating-point type such as `float`.

    `bits` is its width, and `precision` is the width of its significand with the implicit bit.
    """

    __slots__ = ("bits", "precision")
    bits: int
    precision: int

    def __init__(self, spelling: str, bits: int, precision: int) -> None:
        self._init_fields(spelling=spelling, module=None, bits=bits, precision=precision)


class PointerType(Type):
    """A pointer into `address_space`. `pointee` is the type pointed to, or None if opaque.

    Call `module.pointer_type` to get a typed or opaque pointer to match a module.
    """

    __slots__ = ("address_space", "pointee")
    pointee: Type | None
    address_space: int

    def __init__(self, pointee: Type | None = None, address_space: int = 0) -> None:
        address_space = _check_integer("an address space", address_space)
        space = f" addrspace({address_space})" if address_space else ""
        self._init_fields(
            spelling=f"ptr{space}" if pointee is None else f"{pointee}{space}*",
            module=None if pointee is None else _module_of(pointee),
            pointee=pointee,
            address_space=address_space,
        )

    def pointing_to(self, pointee: Type) -> PointerType:
        """Return a pointer to `pointee` in this address space. An opaque pointer stays opaque."""
        return self if self.pointee is None else PointerType(pointee, self.address_space)


class ArrayType(Type):
    """An array of `count` values of type `element`, such as `[4 x i32]`."""

    __slots__ = ("count", "element")
    element: Type
    count: int

    def __init__(self, element: Type, count: int) -> None:
        count = _check_integer("the length of an array", count)
        spelling = f"[{count} x {element}]"
        self._init_fields(
            spelling=spelling, module=_module_of(element), element=element, count=count
        )


class VectorType(Type):
    """A vector of `count` values of type `element`, or `vscale` times as many if `scalable`."""

    __slots__ = ("count", "element", "scalable")
    element: Type
    count: int
    scalable: bool

    def __init__(self, element: Type, count: int, scalable: bool = False) -> None:
        count = _check_integer("the length of a vector", count)
        self._init_fields(
            spelling=f"<{'vscale x ' if scalable else ''}{count} x {element}>",
            module=_module_of(element),
            element=element,
            count=count,
            scalable=scalable,
        )

    @property
    def scalar(self) -> Type:
        """The element type."""
        return self.element

    def with_scalar(self, scalar: Type) -> Type:
        """Return a vector of `scalar` with this vector's length."""
        return VectorType(scalar, self.count, self.scalable)


class StructType(Type):
    """A literal struct such as `{ i32, float }`, and the base class of named structs.

    `name` is the name without the `%`. It is empty for a literal struct.
    """

    __slots__ = ("_fields", "_packed", "name")
    _fields: tuple[Type, ...]
    _packed: bool
    name: str

    def __init__(self, fields: Iterable[Type], packed: bool = False) -> None:
        fields = tuple(fields)
        braced = f"{{ {', '.join(map(str, fields))} }}" if fields else "{}"
        self._init_fields(
            spelling=f"<{braced}>" if packed else braced,
            module=_module_of(*fields),
            name="",
            _fields=fields,
            _packed=packed,
        )

    @property
    def fields(self) -> tuple[Type, ...]:
        """The types of the fields, in order. An opaque struct has none."""
        return self._fields

    @property
    def packed(self) -> bool:
        """Whether the struct is laid out without padding, as in `<{ i8, i32 }>`."""
        return self._packed

    @property
    def opaque(self) -> bool:
        """Whether this is a named struct without a body."""
        return False


class NamedStructType(StructType):
    """An identified struct, `%name`. Its body is fetched on demand, so it may be recursive."""

    __slots__ = ("_body",)
    _body: Callable[[], StructType | None]

    def __init__(
        self, module: Module, spelling: str, name: str, body: Callable[[], StructType | None]
    ) -> None:
        self._init_fields(spelling=spelling, module=module, name=name, _body=body)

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
    """The type of a function: its `result`, its `parameters`, and whether it is `variadic`."""

    __slots__ = ("parameters", "result", "variadic")
    result: Type
    parameters: tuple[Type, ...]
    variadic: bool

    def __init__(self, result: Type, parameters: Iterable[Type], variadic: bool = False) -> None:
        parameters = tuple(parameters)
        module = _module_of(result, *parameters)
        spellings = [parameter.spelling for parameter in parameters]
        if variadic:
            spellings.append("...")
        self._init_fields(
            spelling=f"{result} ({', '.join(spellings)})",
            module=module,
            result=result,
            parameters=parameters,
            variadic=variadic,
        )


class TargetType(Type):
    """A target extension type, such as `target("spirv.Image", void, 1)`.

    `name` is the string, and `parameters` holds the types and integers that follow it.
    """

    __slots__ = ("name", "parameters")
    name: str
    parameters: tuple[Type | int, ...]

    def __init__(self, name: str, parameters: Iterable[Type | int] = ()) -> None:
        parameters = tuple(parameters)
        types = [parameter for parameter in parameters if not isinstance(parameter, int)]
        self._init_fields(
            spelling=f"target({', '.join([quote(name), *map(str, parameters)])})",
            module=_module_of(*types),
            name=name,
            parameters=parameters,
        )


VOID = Type("void")
LABEL = Type("label")
TOKEN = Type("token")
METADATA = Type("metadata")
UNKNOWN = Type("<unknown>")  # This is the result type of an opcode that kernelpass does not know.
I1 = IntType(1)
I8 = IntType(8)
I16 = IntType(16)
I32 = IntType(32)
I64 = IntType(64)
HALF = FloatType("half", 16, 11)
BFLOAT = FloatType("bfloat", 16, 8)
FLOAT = FloatType("float", 32, 24)
DOUBLE = FloatType("double", 64, 53)
X86_FP80 = FloatType("x86_fp80", 80, 64)
FP128 = FloatType("fp128", 128, 113)

KEYWORD_TYPES: dict[str, Type] = {
    type_.spelling: type_
    for type_ in (
        VOID,
        LABEL,
        TOKEN,
        METADATA,
        I1,
        I8,
        I16,
        I32,
        I64,
        HALF,
        BFLOAT,
        FLOAT,
        DOUBLE,
        X86_FP80,
        FP128,
        FloatType("ppc_fp128", 128, 106),
        Type("x86_mmx"),
        Type("x86_amx"),
    )
}


def member_type(aggregate: Type, index: int | None) -> Type | None:
    """Return the type of the member at `index`, or None if `aggregate` has no such member.

    An index of None stands for one that is not constant, which cannot select a struct's field.
    """
    if isinstance(aggregate, ArrayType | VectorType):
        return aggregate.element
    if isinstance(aggregate, StructType) and index is not None:
        return aggregate.fields[index] if 0 <= index < len(aggregate.fields) else None
    return None


def indexed_type(aggregate: Type, indices: Iterable[int | None]) -> Type:
    """Return the type of the nested member of `aggregate` that `indices` select.

    An index into an array or vector may be None, which stands for one that is not constant.
    """
    for index in indices:
        member = member_type(aggregate, index)
        if member is None:
            raise EditError(f"{aggregate} has no member at index {index}")
        aggregate = member
    return aggregate


def member_types(type_: Type) -> Sequence[Type]:
    """Return the type of each member of a struct, array or vector. Other types have none."""
    if isinstance(type_, StructType):
        return type_.fields
    return [type_.element] * type_.count if isinstance(type_, ArrayType | VectorType) else ()

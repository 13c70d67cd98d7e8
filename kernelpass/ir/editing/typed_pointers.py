"""Convert a module from opaque pointers to the typed pointers that LLVM 14 needs.

First `with_byte_pointers` respells every `ptr` as `i8*`. Then `add_pointer_casts` casts each
operand to the pointer type that its user requires.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence

from kernelpass.errors import EditError
from kernelpass.ir import opcodes
from kernelpass.ir.attributes import Attributes
from kernelpass.ir.code.call import Call
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.instruction import Instruction
from kernelpass.ir.code.metadata import MDNode, MetadataValue
from kernelpass.ir.code.views import Phi
from kernelpass.ir.constants.composites import (
    Aggregate,
    ConstantExpression,
    aggregate,
    pointer_cast,
)
from kernelpass.ir.constants.literals import InlineAsm, Literal
from kernelpass.ir.editing.builder import Builder
from kernelpass.ir.module.module import Module
from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.lexer import SPACE_OR_COMMENT, keyword, pattern
from kernelpass.ir.types import I8, VOID, ArrayType, FunctionType, PointerType, StructType, Type
from kernelpass.ir.values import Composite, Local, Value

_OPAQUE_POINTER = pattern(
    keyword("ptr", rf"(?![-\w$.:])(?:{SPACE_OR_COMMENT}addrspace *\( *([^)]*?) *\))?")
)
_INTRINSIC = pattern(r"@llvm\.[.\w]*?[.\d]p\d[.\w]*")
_POINTER_SUFFIX = pattern(r"(?<=[.\d])p\d++(?=\.|$)")
_POINTEE_ATTRIBUTES = ("byval", "byref", "sret", "inalloca", "preallocated", "elementtype")
_STRUCTOR_LISTS = ("llvm.global_ctors", "llvm.global_dtors")


def with_byte_pointers(text: str) -> str:
    """Respell every `ptr` as `i8*`, in intrinsic names too.

    The result is not valid IR until `add_pointer_casts` has run on it.
    """

    def byte_pointer(match: re.Match[str]) -> str:
        return "i8*" if match[1] in (None, "0") else f"i8 addrspace({match[1]})*"

    text = scan.substitute(_OPAQUE_POINTER, byte_pointer, text)
    return scan.substitute(_INTRINSIC, lambda name: _POINTER_SUFFIX.sub(r"\g<0>i8", name[0]), text)


def add_pointer_casts(
    module: Module,
    handle_types: Collection[Type],
    pointees_of: Callable[[Function], Sequence[Type | None]],
) -> None:
    """Give parameters their pointee types, and cast every pointer operand as its user requires.

    `handle_types` are the pointer types that stand for images, samplers and the like, which are
    already final. `pointees_of` returns a pointee for each parameter of a function, or None to
    leave the parameter as it is.
    """
    _CastInserter(handle_types).run(module, pointees_of)


def _with_pointee(type_: Type, pointee: Type | None) -> Type:
    """Return a pointer type, or a vector of them, with `pointee`. Return other types unchanged."""
    scalar = type_.scalar
    if pointee is None or not isinstance(scalar, PointerType):
        return type_
    return type_.with_scalar(scalar.pointing_to(pointee))


def _pointee_from_attributes(attributes: Attributes) -> Type | None:
    """Return the type in an attribute such as `byval(T)`, if there is one."""
    for name in _POINTEE_ATTRIBUTES:
        if pointee := attributes.type_of(name):
            return pointee
    return None


def _replace_trailing_type(text: str, old: Type, new: Type) -> str:
    """Replace the type `old` at the end of `text` with `new`."""
    head = text.rstrip()
    if not head.endswith(old.spelling):
        raise EditError(f"cannot give the pointer after '{text.strip()}' a type")
    return head.removesuffix(old.spelling) + new.spelling + text[len(head) :]


class _CastInserter:
    """The state of one run of `add_pointer_casts`."""

    def __init__(self, handle_types: Collection[Type]) -> None:
        self._handle_types = handle_types
        self._original_types: dict[Function, FunctionType] = {}

    def run(self, module: Module, pointees_of: Callable[[Function], Sequence[Type | None]]) -> None:
        functions = module.functions
        # Parse all bodies and all metadata that uses a global before any type changes.
        statements = [
            statement
            for function in functions
            for block in function.blocks
            for statement in block.statements
        ]
        values = [*functions, *module.global_variables, *module.aliases]
        nodes = {
            user: None
            for value in values
            for user in value._all_users()
            if isinstance(user, MDNode)
        }
        for function in functions:
            self._type_parameters(function, pointees_of(function))
        for name in _STRUCTOR_LISTS:
            self._type_structor_list(module, name)
        for variable in module.global_variables:
            old = variable.initializer
            if old is not None and variable.name not in _STRUCTOR_LISTS:
                new = self._cast_constant(old, variable.value_type)
                if new != old:
                    variable._edit_operands([new])
        for alias in module.aliases:
            is_ifunc = alias._clause("kind") == "ifunc"
            pointee = FunctionType(alias.type, []) if is_ifunc else alias.value_type
            alias._edit_operands(
                [self._cast_constant(alias.aliasee, _with_pointee(alias.type, pointee))]
            )
        users: list[MDNode | Function] = list(nodes)
        users += [function for function in functions if function.operands]
        for user in users:
            user._edit_operands(list(map(self._with_inner_casts, user.operands)))
        for statement in statements:
            self._cast_operands(statement)

    def _type_parameters(self, function: Function, pointees: Sequence[Type | None]) -> None:
        """Give pointer parameters their pointees. A type in an attribute takes precedence."""
        self._original_types[function] = function.function_type
        for argument, pointee in zip(function.arguments, pointees, strict=True):
            type_ = _with_pointee(
                argument.type, _pointee_from_attributes(argument.attributes) or pointee
            )
            if type_ != argument.type and argument.type not in self._handle_types:
                argument._declare(type_, argument.attributes)

    def _type_structor_list(self, module: Module, name: str) -> None:
        """Give the function pointers in `llvm.global_ctors` or `_dtors` the type `void ()*`."""
        variable = module.get(name)
        if variable is None or not variable.operands:
            return
        initializer = variable.operands[0]
        if not isinstance(initializer.type, ArrayType):
            return
        entry_type = initializer.type.element
        assert isinstance(entry_type, StructType)
        fields = list(entry_type.fields)
        fields[1] = _with_pointee(fields[1], FunctionType(VOID, []))
        type_ = ArrayType(StructType(fields), initializer.type.count)
        entries = []
        if isinstance(initializer, Aggregate):
            entries = [
                aggregate(type_.element, list(map(self._cast_constant, entry.operands, fields)))
                for entry in initializer.operands
                if isinstance(entry, Aggregate)
            ]
        variable._edit_operands(
            [aggregate(type_, entries) if entries else Literal(type_, "zeroinitializer")]
        )
        variable._header.change_head(type=type_)

    def _type_in_text(self, value: Value) -> Type:
        """Return the type that the respelled text states for `value` where it is used."""
        return value.type if value.type in self._handle_types else _with_pointee(value.type, I8)

    def _with_inner_casts(self, value: Value) -> Value:
        """Cast the operands inside a constant or metadata wrapper, but not `value` itself."""
        if not isinstance(value, Composite):
            return value
        if isinstance(value, MetadataValue):
            return value.with_values(list(map(self._with_inner_casts, value.operands)))
        opcode = value.opcode if isinstance(value, ConstantExpression) else ""
        if opcode in ("blockaddress", "dso_local_equivalent", "no_cfi"):
            return value
        required_types = list(map(self._type_in_text, value.operands))
        layout = value._layout
        if isinstance(value, ConstantExpression) and opcode == "getelementptr":
            old_type = required_types[0]
            required_types[0] = _with_pointee(old_type, value.source_type)
            layout = (_replace_trailing_type(layout[0], old_type, required_types[0]), *layout[1:])
        copy = value._copy_with(map(self._cast_constant, value.operands, required_types))
        copy._layout = layout
        return copy

    def _cast_constant(self, value: Value, type_: Type) -> Value:
        if isinstance(value, Literal) and value.type != type_:
            return type(value)(type_, value.text)
        value = self._with_inner_casts(value)
        return value if value.type == type_ else pointer_cast(value, type_)

    def _cast(self, value: Value, type_: Type, before: Instruction) -> Value:
        """Return `value` as a `type_`, for use as an operand of the instruction `before`."""
        if not isinstance(value, Local):
            return self._cast_constant(value, type_)
        if value.type == type_:
            return value
        if before.opcode not in opcodes.EXCEPTION_PADS:
            return Builder.before(before).cast("bitcast", value, type_)
        # No instruction may precede an exception pad, so cast where the value is defined. That is
        # possible because the result of a terminator always points to `i8` and needs no cast.
        if isinstance(value, Instruction):
            return Builder.after(value).cast("bitcast", value, type_)
        return Builder.at_start(before.function.entry).cast("bitcast", value, type_)

    def _cast_operands(self, instruction: Instruction) -> None:
        """Cast each pointer operand to the typed pointer that `instruction` requires."""
        operands = instruction.operands
        if not any(
            isinstance(operand, Composite) or isinstance(operand.type.scalar, PointerType)
            for operand in operands
        ):
            return
        if phi := Phi.of(instruction):
            # A predecessor may be listed twice, and must then have the same value both times.
            casts = {
                (value, block): self._cast(value, instruction.type, block.terminator or instruction)
                for value, block in dict.fromkeys(phi.incoming)
            }
            phi.incoming = [(casts[value, block], block) for value, block in phi.incoming]
            return
        required_types = list(map(self._type_in_text, operands))
        call = Call.of(instruction)
        if call:
            function_type = self._type_of_call(call)
            required_types[0] = _with_pointee(required_types[0], function_type)
            for index, attributes in enumerate(call.argument_attributes, 1):
                required_types[index] = _with_pointee(
                    required_types[index], _pointee_from_attributes(attributes)
                )
            required_types[1 : 1 + len(function_type.parameters)] = function_type.parameters
        elif access := _address_operand(instruction, required_types):
            index, pointee = access
            old_type = required_types[index]
            required_types[index] = _with_pointee(old_type, pointee)
            layout = list(instruction._shape.layout)
            layout[index] = _replace_trailing_type(layout[index], old_type, required_types[index])
            instruction._reshape(layout=tuple(layout))
        instruction._edit_operands(
            [
                self._cast(operand, type_, instruction)
                for operand, type_ in zip(operands, required_types, strict=True)
            ]
        )
        if call:
            call._rewrite(call._signature._replace(function_type=function_type))

    def _type_of_call(self, call: Call) -> FunctionType:
        """Return the function type that a call must have now that parameters are typed."""
        callee = call.callee
        old_type = call.function_type
        if isinstance(callee, Function) and self._original_types[callee] == old_type:
            return callee.function_type
        if isinstance(callee, InlineAsm) or any(call.argument_attributes):
            pointees = map(_pointee_from_attributes, call.argument_attributes)
            parameters = list(map(_with_pointee, old_type.parameters, pointees))
            return FunctionType(old_type.result, parameters, old_type.variadic)
        return old_type


def _address_operand(instruction: Instruction, types: Sequence[Type]) -> tuple[int, Type] | None:
    """Return the index of the instruction's address operand and the pointee that it needs."""
    match instruction.opcode:
        case "load":
            return 0, instruction.type
        case "store":
            return 1, types[0]
        case "atomicrmw" | "cmpxchg":
            return 0, types[1]
        case "getelementptr":
            return 0, instruction._shape.element_type
    return None

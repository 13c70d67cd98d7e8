"""Give a module with `ptr` the pointee types that LLVM 14 needs.

Every `ptr` is first spelled `i8*`. Then each operand is cast to the type that its place asks for.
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
from kernelpass.ir.syntax.lexer import TRIVIA, keyword, pattern
from kernelpass.ir.types import I8, VOID, ArrayType, FunctionType, PointerType, StructType, Type
from kernelpass.ir.values import Composite, Local, Value

_OPAQUE_POINTER = pattern(keyword("ptr", rf"(?![-\w$.:])(?:{TRIVIA}addrspace *\( *([^)]*?) *\))?"))
_INTRINSIC = pattern(r"@llvm\.[.\w]*?[.\d]p\d[.\w]*")
_POINTER_SUFFIX = pattern(r"(?<=[.\d])p\d++(?=\.|$)")
_POINTEE_ATTRIBUTES = ("byval", "byref", "sret", "inalloca", "preallocated", "elementtype")
_LISTS_OF_FUNCTIONS = ("llvm.global_ctors", "llvm.global_dtors")


def with_byte_pointers(text: str) -> str:
    """The first step. The result is no valid module until `add_pointer_casts` has run on it."""

    def spelled(found: re.Match[str]) -> str:
        return "i8*" if found[1] in (None, "0") else f"i8 addrspace({found[1]})*"

    text = scan.substitute(_OPAQUE_POINTER, spelled, text)
    return scan.substitute(_INTRINSIC, lambda name: _POINTER_SUFFIX.sub(r"\g<0>i8", name[0]), text)


def add_pointer_casts(
    module: Module,
    handles: Collection[Type],
    pointees_of: Callable[[Function], Sequence[Type | None]],
) -> None:
    """`handles` already have their type. `pointees_of` may give parameters theirs."""
    _Caster(handles).run(module, pointees_of)


def _pointing(type_: Type, pointee: Type | None) -> Type:
    scalar = type_.scalar
    if pointee is None or not isinstance(scalar, PointerType):
        return type_
    return type_.with_scalar(scalar.pointing_to(pointee))


def _stated_pointee(attributes: Attributes) -> Type | None:
    return next(filter(None, map(attributes.type_of, _POINTEE_ATTRIBUTES)), None)


def _respelled(text: str, old: Type, new: Type) -> str:
    """`text`, which ends with the type `old`."""
    head = text.rstrip()
    if not head.endswith(old.spelling):
        raise EditError(f"cannot give the pointer after '{text.strip()}' a type")
    return head.removesuffix(old.spelling) + new.spelling + text[len(head) :]


class _Caster:
    def __init__(self, handles: Collection[Type]) -> None:
        self._handles = handles
        self._written_types: dict[Function, FunctionType] = {}

    def run(self, module: Module, pointees_of: Callable[[Function], Sequence[Type | None]]) -> None:
        functions = module.functions
        # All is read before any type changes.
        statements = [each for f in functions for block in f.blocks for each in block.statements]
        values = [*functions, *module.global_variables, *module.aliases]
        nodes = {
            user: None for each in values for user in each._all_users() if isinstance(user, MDNode)
        }
        for function in functions:
            self._type_parameters(function, pointees_of(function))
        for name in _LISTS_OF_FUNCTIONS:
            self._type_list_of_functions(module, name)
        for variable in module.global_variables:
            old = variable.initializer
            if old is not None and variable.name not in _LISTS_OF_FUNCTIONS:
                new = self._constant(old, variable.value_type)
                if new != old:
                    variable._edit_operands([new])
        for alias in module.aliases:
            is_ifunc = alias._clause("kind") == "ifunc"
            pointee = FunctionType(alias.type, []) if is_ifunc else alias.value_type
            alias._edit_operands([self._constant(alias.aliasee, _pointing(alias.type, pointee))])
        users: list[MDNode | Function] = [*nodes, *(each for each in functions if each.operands)]
        for user in users:
            user._edit_operands(list(map(self._in_own_type, user.operands)))
        for statement in statements:
            self._cast_operands(statement)

    def _type_parameters(self, function: Function, pointees: Sequence[Type | None]) -> None:
        self._written_types[function] = function.function_type
        for argument, pointee in zip(function.arguments, pointees, strict=True):
            type_ = _pointing(argument.type, _stated_pointee(argument.attributes) or pointee)
            if type_ != argument.type and argument.type not in self._handles:
                argument._declare(type_, argument.attributes)

    def _type_list_of_functions(self, module: Module, name: str) -> None:
        variable = module.get(name)
        listed = variable.operands[0] if variable and variable.operands else None
        if variable is None or listed is None or not isinstance(listed.type, ArrayType):
            return
        entry = listed.type.element
        assert isinstance(entry, StructType)
        fields = list(entry.fields)
        fields[1] = _pointing(fields[1], FunctionType(VOID, []))
        type_ = ArrayType(StructType(fields), listed.type.count)
        rows = [
            aggregate(type_.element, list(map(self._constant, row.operands, fields)))
            for row in (listed.operands if isinstance(listed, Aggregate) else ())
            if isinstance(row, Aggregate)
        ]
        variable._edit_operands(
            [aggregate(type_, rows) if rows else Literal(type_, "zeroinitializer")]
        )
        variable._header.change_head(type=type_)

    def _written(self, value: Value) -> Type:
        """The type that the text gives `value` where it is used."""
        return value.type if value.type in self._handles else _pointing(value.type, I8)

    def _in_own_type(self, value: Value) -> Value:
        """`value`, with casts inside it only."""
        if not isinstance(value, Composite):
            return value
        if isinstance(value, MetadataValue):
            return value.with_values(list(map(self._in_own_type, value.operands)))
        opcode = value.opcode if isinstance(value, ConstantExpression) else ""
        if opcode in ("blockaddress", "dso_local_equivalent", "no_cfi"):
            return value
        wanted = list(map(self._written, value.operands))
        layout = value._layout
        if isinstance(value, ConstantExpression) and opcode == "getelementptr":
            written, wanted[0] = wanted[0], _pointing(wanted[0], value.source_type)
            layout = (_respelled(layout[0], written, wanted[0]), *layout[1:])
        copy = value._copy_with(map(self._constant, value.operands, wanted))
        copy._layout = layout
        return copy

    def _constant(self, value: Value, type_: Type) -> Value:
        if isinstance(value, Literal) and value.type != type_:
            return type(value)(type_, value.text)
        value = self._in_own_type(value)
        return value if value.type == type_ else pointer_cast(value, type_)

    def _cast(self, value: Value, type_: Type, before: Instruction) -> Value:
        if not isinstance(value, Local):
            return self._constant(value, type_)
        if value.type == type_:
            return value
        if before.opcode not in opcodes.EXCEPTION_PADS:
            return Builder.before(before).cast("bitcast", value, type_)
        # Nothing may stand before a pad. Only an argument or an instruction that is no terminator
        # has a pointee other than `i8`, so there is room where the value is defined.
        if isinstance(value, Instruction):
            return Builder.after(value).cast("bitcast", value, type_)
        return Builder.at_start(before.function.entry).cast("bitcast", value, type_)

    def _cast_operands(self, instruction: Instruction) -> None:
        operands = instruction.operands
        if not any(
            isinstance(each, Composite) or isinstance(each.type.scalar, PointerType)
            for each in operands
        ):
            return
        if phi := Phi.of(instruction):
            cast = {
                (value, block): self._cast(value, instruction.type, block.terminator or instruction)
                for value, block in dict.fromkeys(phi.incoming)
            }
            phi.incoming = [(cast[pair], pair[1]) for pair in phi.incoming]
            return
        wanted = list(map(self._written, operands))
        call = Call.of(instruction)
        if call:
            function_type = self._type_of_call(call)
            wanted[0] = _pointing(wanted[0], function_type)
            for index, attributes in enumerate(call.argument_attributes, 1):
                wanted[index] = _pointing(wanted[index], _stated_pointee(attributes))
            wanted[1 : 1 + len(function_type.parameters)] = function_type.parameters
        elif access := _access(instruction, wanted):
            index, pointee = access
            written, wanted[index] = wanted[index], _pointing(wanted[index], pointee)
            layout = list(instruction._shape.layout)
            layout[index] = _respelled(layout[index], written, wanted[index])
            instruction._reshape(layout=tuple(layout))
        instruction._edit_operands(
            [
                self._cast(each, type_, instruction)
                for each, type_ in zip(operands, wanted, strict=True)
            ]
        )
        if call:
            call._rewrite(call._signature._replace(function_type=function_type))

    def _type_of_call(self, call: Call) -> FunctionType:
        callee, written = call.callee, call.function_type
        if isinstance(callee, Function) and self._written_types[callee] == written:
            return callee.function_type
        if isinstance(callee, InlineAsm) or any(call.argument_attributes):
            pointees = map(_stated_pointee, call.argument_attributes)
            parameters = list(map(_pointing, written.parameters, pointees))
            return FunctionType(written.result, parameters, written.variadic)
        return written


def _access(instruction: Instruction, types: Sequence[Type]) -> tuple[int, Type] | None:
    """Which operand is an address, and of what."""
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

"""Add new globals and named types to a module. The methods of `Module` document the arguments."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, count
from typing import TYPE_CHECKING

from kernelpass.errors import EditError
from kernelpass.ir.attributes import AttributesLike
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.globals import GlobalValue
from kernelpass.ir.code.header import NEW_PART, Header
from kernelpass.ir.code.variables import GlobalAlias, GlobalVariable
from kernelpass.ir.syntax import scan
from kernelpass.ir.syntax.lexer import spell_name
from kernelpass.ir.types import FunctionType, PointerType, StructType, Type, check_type
from kernelpass.ir.values import Value, check_value

if TYPE_CHECKING:
    from kernelpass.ir.module.module import Module


def add_function(
    module: Module,
    name: str,
    type_: FunctionType,
    linkage: str,
    calling_convention: str,
    attributes: AttributesLike,
    argument_names: Sequence[str],
    after: GlobalValue | None,
) -> Function:
    """Add a function without a body to `module`, and return it."""
    if not isinstance(type_, FunctionType):
        raise EditError(f"expected a FunctionType, not {type_!r}")
    check_type(type_, module)
    if after is not None:
        after._check_usable_in(module)
    function = Function(module, module._symbols.claim(name))
    function._header = Header(function)
    function._set_type(type_)
    with function._being_added(after):
        for argument, argument_name in zip(function.arguments, argument_names, strict=False):
            argument.name = argument_name
        function.linkage = linkage
        function.calling_convention = calling_convention
        function.attributes = attributes
    return function


def add_variable(
    module: Module,
    name: str,
    content: Value | Type,
    linkage: str,
    constant: bool,
    address_space: int | None,
    align: int | None,
) -> GlobalVariable:
    """Add a global variable. `content` is its initializer, or its type if it has none."""
    type_ = content if isinstance(content, Type) else check_value(content).type
    check_type(type_, module)
    if address_space is None:
        address_space = module.data_layout.globals_address_space
    space = PointerType(None, address_space).address_space  # This validates the number.
    variable = GlobalVariable(module, "variable", module._symbols.claim(name))
    variable._header = Header(variable)
    clauses = {"addrspace": f"addrspace({space})" if space else ""}
    variable._header.head = NEW_PART._replace(clauses=clauses, type=type_)
    with variable._being_added():
        variable._edit_operands([content] if isinstance(content, Value) else ())
        variable.linkage = linkage
        variable.is_constant = constant
        variable.align = align
    return variable


def add_alias(module: Module, name: str, aliasee: GlobalValue, linkage: str) -> GlobalAlias:
    if not isinstance(aliasee, GlobalValue) or aliasee.is_declaration:
        raise EditError(f"an alias stands for a defined global, not for {aliasee!r}")
    alias = GlobalAlias(module, "alias", module._symbols.claim(name))
    alias._header = Header(alias)
    alias._header.head = NEW_PART._replace(clauses={"kind": "alias"}, type=aliasee.value_type)
    with alias._being_added():
        alias._edit_operands([aliasee])
        alias.linkage = linkage
    return alias


def add_struct_type(module: Module, name: str, body: StructType) -> StructType:
    if not isinstance(body, StructType):
        raise EditError(f"expected a StructType, not {body!r}")
    body = StructType(body.fields, body.packed)
    check_type(body, module)
    for candidate in chain([name], (f"{name}.{suffix}" for suffix in count(1))):
        spelling = spell_name("%", candidate)
        # Skip a name that the source uses without defining it, so the verifier still sees that.
        if not module.get_type(candidate) and not scan.has_token(module.source.text, spelling):
            module._symbols.add_type(spelling, body.spelling)
        struct = module.get_type(candidate)
        if isinstance(struct, StructType) and StructType(struct.fields, struct.packed) == body:
            return struct
    raise AssertionError  # The candidates never run out.

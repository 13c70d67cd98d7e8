"""An editable LLVM module that prints unchanged text back byte for byte.

Read the package in this order. A part imports only earlier parts, except for type annotations.

1. `opcodes.py`, `syntax/`: the tokens of the text, and searches in unparsed text.
2. `types.py`, `datalayout.py`, `attributes.py`: types, their sizes, and attributes, all immutable.
3. `values.py`, `constants/`: values, use lists and constants.
4. `versions/`: what each LLVM version spells differently, and which version a text is from.
5. `code/`: metadata, instructions, blocks, functions and variables.
6. `printing/`, `reading/`: the printer and the parser.
7. `module/`: the module, with its tables of entities, symbols and metadata.
8. `editing/`: the builder, and edits that involve many objects.

docs/api.md describes the names in `__all__`. The names imported as `X as X` are internal, and are
exported only for the other layers of kernelpass.
"""

from kernelpass.ir import opcodes
from kernelpass.ir.attributes import (
    NO_ATTRIBUTES,
    Attribute,
    Attributes,
    AttributesLike as AttributesLike,
)
from kernelpass.ir.code.argument import Argument
from kernelpass.ir.code.block import Block
from kernelpass.ir.code.call import Call, calls_of
from kernelpass.ir.code.edges import split_edges as split_edges
from kernelpass.ir.code.function import Function
from kernelpass.ir.code.globals import GlobalValue
from kernelpass.ir.code.instruction import Instruction, Operand as Operand
from kernelpass.ir.code.locations import Location
from kernelpass.ir.code.metadata import MDNode, MDString, MDWord, MetadataValue
from kernelpass.ir.code.variables import (
    GlobalAlias,
    GlobalVariable,
    function_behind,
    replaceable_alias as replaceable_alias,
)
from kernelpass.ir.code.views import (
    Alloca,
    Atomic,
    Cast,
    GetElementPtr,
    LandingPad,
    Load,
    Phi,
    Store,
    Terminator,
    after_static_allocas as after_static_allocas,
)
from kernelpass.ir.constants import floats as floats
from kernelpass.ir.constants.composites import (
    Aggregate,
    ConstantExpression,
    aggregate,
    constant_cast,
    constant_offset,
    elements,
    integer_value,
    pointer_cast,
    strip_casts,
)
from kernelpass.ir.constants.literals import InlineAsm, Literal, byte_string, poison, undef, zero
from kernelpass.ir.constants.numbers import constant, splat
from kernelpass.ir.constants.numerals import parse_constant
from kernelpass.ir.datalayout import DataLayout, architecture as architecture
from kernelpass.ir.editing import (
    debug_values as debug_values,
    intrinsics,
    signatures as signatures,
    spelling_out as spelling_out,
    sweeping as sweeping,
    typed_pointers as typed_pointers,
)
from kernelpass.ir.editing.accesses import set_access_pointer
from kernelpass.ir.editing.builder import Builder
from kernelpass.ir.editing.lossless_casts import (
    Origin as Origin,
    has_default_float_mode as has_default_float_mode,
    lossless_cast,
    lossless_origin as lossless_origin,
    origins as origins,
)
from kernelpass.ir.editing.new_calls import abi_attributes as abi_attributes
from kernelpass.ir.editing.retype import retype as retype
from kernelpass.ir.editing.splice import (
    move_blocks as move_blocks,
    move_body as move_body,
)
from kernelpass.ir.editing.unfolding import (
    holds_expression as holds_expression,
    unfold_operands as unfold_operands,
    unfold_uses as unfold_uses,
)
from kernelpass.ir.module import special_lists as special_lists
from kernelpass.ir.module.call_attributes import calls_with_attribute as calls_with_attribute
from kernelpass.ir.module.module import Module
from kernelpass.ir.module.reach import (
    UNIT_LISTS as UNIT_LISTS,
    Reach as Reach,
    has_keyword as has_keyword,
    named_in_module_assembly as named_in_module_assembly,
)
from kernelpass.ir.module.special_lists import Structor
from kernelpass.ir.syntax import scan as scan, sections as sections
from kernelpass.ir.syntax.lexer import decode as decode, encode as encode
from kernelpass.ir.syntax.sections import Section as Section
from kernelpass.ir.syntax.source import Source as Source
from kernelpass.ir.types import (
    BFLOAT,
    DOUBLE,
    FLOAT,
    FP128,
    HALF,
    I1,
    I8,
    I16,
    I32,
    I64,
    LABEL,
    METADATA,
    TOKEN,
    VOID,
    X86_FP80,
    ArrayType,
    FloatType,
    FunctionType,
    IntType,
    PointerType,
    StructType,
    TargetType,
    Type,
    VectorType,
    indexed_type,
    member_types,
)
from kernelpass.ir.values import (
    Composite,
    Constant,
    Definition,
    User,
    Value,
    definitions_in,
    replace_uses,
)
from kernelpass.ir.versions import respell as respell
from kernelpass.ir.versions.change import (
    NEWEST_VERSION as NEWEST_VERSION,
    OLDEST_VERSION as OLDEST_VERSION,
    OWN_VERSION as OWN_VERSION,
    Change as Change,
)
from kernelpass.ir.versions.dialect import (
    CONVERSION_MARK as CONVERSION_MARK,
    Dialect as Dialect,
    Target as Target,
    intrinsic_name as intrinsic_name,
)
from kernelpass.ir.versions.table import CHANGES as CHANGES

__all__ = [
    "BFLOAT",
    "DOUBLE",
    "FLOAT",
    "FP128",
    "HALF",
    "I1",
    "I8",
    "I16",
    "I32",
    "I64",
    "LABEL",
    "METADATA",
    "NO_ATTRIBUTES",
    "TOKEN",
    "VOID",
    "X86_FP80",
    "Aggregate",
    "Alloca",
    "Argument",
    "ArrayType",
    "Atomic",
    "Attribute",
    "Attributes",
    "Block",
    "Builder",
    "Call",
    "Cast",
    "Composite",
    "Constant",
    "ConstantExpression",
    "DataLayout",
    "Definition",
    "FloatType",
    "Function",
    "FunctionType",
    "GetElementPtr",
    "GlobalAlias",
    "GlobalValue",
    "GlobalVariable",
    "InlineAsm",
    "Instruction",
    "IntType",
    "LandingPad",
    "Literal",
    "Load",
    "Location",
    "MDNode",
    "MDString",
    "MDWord",
    "MetadataValue",
    "Module",
    "Phi",
    "PointerType",
    "Store",
    "StructType",
    "Structor",
    "TargetType",
    "Terminator",
    "Type",
    "User",
    "Value",
    "VectorType",
    "aggregate",
    "byte_string",
    "calls_of",
    "constant",
    "constant_cast",
    "constant_offset",
    "definitions_in",
    "elements",
    "function_behind",
    "indexed_type",
    "integer_value",
    "intrinsics",
    "lossless_cast",
    "member_types",
    "opcodes",
    "parse_constant",
    "pointer_cast",
    "poison",
    "replace_uses",
    "set_access_pointer",
    "splat",
    "strip_casts",
    "undef",
    "zero",
]

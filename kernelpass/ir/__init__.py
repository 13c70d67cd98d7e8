"""The editable, lossless LLVM module. docs/writing-a-pass.md is its manual."""

from kernelpass.ir import opcodes
from kernelpass.ir.argument import Argument
from kernelpass.ir.attributes import NO_ATTRIBUTES, Attribute, Attributes, AttributesLike
from kernelpass.ir.block import Block
from kernelpass.ir.call import Call, calls_of
from kernelpass.ir.call_attributes import calls_with_attribute
from kernelpass.ir.constants import (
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
from kernelpass.ir.datalayout import DataLayout, architecture
from kernelpass.ir.editing import intrinsics, spelling_out, typed_pointers
from kernelpass.ir.editing.builder import Builder, abi_attributes
from kernelpass.ir.editing.retype import retype
from kernelpass.ir.editing.splice import move_blocks, move_body, supersede
from kernelpass.ir.editing.unfolding import holds_expression, unfold_operands
from kernelpass.ir.function import Function
from kernelpass.ir.globals import GlobalValue
from kernelpass.ir.instruction import Instruction
from kernelpass.ir.literals import InlineAsm, Literal, byte_string, poison, undef, zero
from kernelpass.ir.locations import Location
from kernelpass.ir.metadata import MDNode, MDString, MDWord, MetadataValue
from kernelpass.ir.module import Module
from kernelpass.ir.numbers import floats
from kernelpass.ir.numbers.casts import (
    Origin,
    has_default_float_mode,
    lossless_cast,
    lossless_origin,
    origins,
)
from kernelpass.ir.numbers.constant import constant, splat
from kernelpass.ir.numbers.numerals import parse_constant
from kernelpass.ir.text import scan, sections
from kernelpass.ir.text.dialect import CONVERSION_MARK, Dialect, Target
from kernelpass.ir.text.lexer import encode
from kernelpass.ir.text.sections import Section
from kernelpass.ir.text.source import Source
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
from kernelpass.ir.variables import GlobalAlias, GlobalVariable, function_behind, replaceable_alias
from kernelpass.ir.versions import respell
from kernelpass.ir.versions.change import NEWEST_VERSION, OLDEST_VERSION, OWN_VERSION, Change
from kernelpass.ir.versions.table import CHANGES
from kernelpass.ir.views import (
    Alloca,
    Atomic,
    Cast,
    GetElementPtr,
    LandingPad,
    Load,
    Phi,
    Store,
    Terminator,
)

__all__ = [
    "BFLOAT",
    "CHANGES",
    "CONVERSION_MARK",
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
    "NEWEST_VERSION",
    "NO_ATTRIBUTES",
    "OLDEST_VERSION",
    "OWN_VERSION",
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
    "AttributesLike",
    "Block",
    "Builder",
    "Call",
    "Cast",
    "Change",
    "Composite",
    "Constant",
    "ConstantExpression",
    "DataLayout",
    "Definition",
    "Dialect",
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
    "Origin",
    "Phi",
    "PointerType",
    "Section",
    "Source",
    "Store",
    "StructType",
    "Target",
    "TargetType",
    "Terminator",
    "Type",
    "User",
    "Value",
    "VectorType",
    "abi_attributes",
    "aggregate",
    "architecture",
    "byte_string",
    "calls_of",
    "calls_with_attribute",
    "constant",
    "constant_cast",
    "constant_offset",
    "definitions_in",
    "elements",
    "encode",
    "floats",
    "function_behind",
    "has_default_float_mode",
    "holds_expression",
    "indexed_type",
    "integer_value",
    "intrinsics",
    "lossless_cast",
    "lossless_origin",
    "member_types",
    "move_blocks",
    "move_body",
    "opcodes",
    "origins",
    "parse_constant",
    "pointer_cast",
    "poison",
    "replace_uses",
    "replaceable_alias",
    "respell",
    "retype",
    "scan",
    "sections",
    "spelling_out",
    "splat",
    "strip_casts",
    "supersede",
    "typed_pointers",
    "undef",
    "unfold_operands",
    "zero",
]

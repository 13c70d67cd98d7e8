"""The editable, lossless LLVM module. docs/writing-a-pass.md is its manual."""

from kernelpass.ir import opcodes
from kernelpass.ir.argument import Argument
from kernelpass.ir.attributes import NO_ATTRIBUTES, Attribute, Attributes
from kernelpass.ir.block import Block
from kernelpass.ir.call import Call, calls_of
from kernelpass.ir.constants import (
    Aggregate,
    Constant,
    ConstantExpression,
    InlineAsm,
    Literal,
    aggregate,
    byte_string,
    constant_cast,
    elements,
    integer_value,
    member_types,
    pointer_cast,
    poison,
    strip_casts,
    undef,
    zero,
)
from kernelpass.ir.datalayout import DataLayout
from kernelpass.ir.editing import intrinsics
from kernelpass.ir.editing.builder import Builder, abi_attributes
from kernelpass.ir.editing.splice import move_body, supersede
from kernelpass.ir.function import Function
from kernelpass.ir.globals import GlobalValue
from kernelpass.ir.instruction import Instruction
from kernelpass.ir.metadata import MDNode, MDString, MDWord, MetadataValue
from kernelpass.ir.module import Module
from kernelpass.ir.numbers.casts import lossless_cast
from kernelpass.ir.numbers.constant import constant, splat
from kernelpass.ir.numbers.numerals import parse_constant
from kernelpass.ir.text import respell
from kernelpass.ir.types import (
    BFLOAT,
    DOUBLE,
    FLOAT,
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
    ArrayType,
    FloatType,
    FunctionType,
    IntType,
    PointerType,
    StructType,
    TargetType,
    Type,
    VectorType,
)
from kernelpass.ir.values import Definition, User, Value, replace_uses
from kernelpass.ir.variables import GlobalAlias, GlobalVariable
from kernelpass.ir.views import (
    Alloca,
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
    "DOUBLE",
    "FLOAT",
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
    "Aggregate",
    "Alloca",
    "Argument",
    "ArrayType",
    "Attribute",
    "Attributes",
    "Block",
    "Builder",
    "Call",
    "Cast",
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
    "MDNode",
    "MDString",
    "MDWord",
    "MetadataValue",
    "Module",
    "Phi",
    "PointerType",
    "Store",
    "StructType",
    "TargetType",
    "Terminator",
    "Type",
    "User",
    "Value",
    "VectorType",
    "abi_attributes",
    "aggregate",
    "byte_string",
    "calls_of",
    "constant",
    "constant_cast",
    "elements",
    "integer_value",
    "intrinsics",
    "lossless_cast",
    "member_types",
    "move_body",
    "opcodes",
    "parse_constant",
    "pointer_cast",
    "poison",
    "replace_uses",
    "respell",
    "splat",
    "strip_casts",
    "supersede",
    "undef",
    "zero",
]

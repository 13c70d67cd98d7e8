"""A row is a piece of code with a reference for its results.

The code finds its operands in `a`, `b`, `c` and `d`, and leaves its results in `r` and `s`. Each
operand also lies in global memory that only this work-item and this row use, at `pa`, `pb` and so
on. In LLVM IR these names start with `%`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from tests.emit.values.number_types import DOUBLE, HALF, Type

OPERAND_NAMES = "abcd"
RESULT_NAMES = "rs"
GENERIC = "__opencl_c_generic_address_space"
SUB_GROUPS = "__opencl_c_subgroups"
FEATURES_OF_TYPES = {HALF: "cl_khr_fp16", DOUBLE: "cl_khr_fp64"}


@dataclass(frozen=True, eq=False)
class Row:
    name: str
    language: str
    code: str
    results: Sequence[Type]
    operands: Sequence[Type]
    # With two results, the reference returns a pair.
    reference: Callable
    # A device must have all of these features to run the row.
    needs: frozenset[str]
    # These are the values of each operand. Where they are None or left out, it takes edge values.
    values: Sequence[Sequence | None] = ()
    # The reference takes one lane at a time if this is true, and otherwise whole vectors.
    by_lane: bool = True
    ulps: float = 0
    # Rows share equal declarations. In OpenCL C, they stand at the top of the kernel.
    declarations: Sequence[str] = ()
    # This maps further parameters of an OpenCL C kernel, such as images, to their arguments.
    arguments: Mapping[str, object] = field(default_factory=dict)


def _row(language, label, code, results, operands, reference, needs=(), **options):
    if isinstance(results, Type):
        results = [results]
    features = set(needs)
    for type_ in (*results, *operands):
        if type_.scalar in FEATURES_OF_TYPES:
            features.add(FEATURES_OF_TYPES[type_.scalar])
    spelled = [type_.llvm if language == "llvm" else type_.opencl for type_ in operands]
    name = f"{label}({', '.join(spelled)})"
    return Row(name, language, code, results, operands, reference, frozenset(features), **options)


def llvm(label, code, results, operands, reference, **options):
    return _row("llvm", label, code, results, operands, reference, **options)


def opencl(label, code, results, operands, reference, **options):
    return _row("opencl", label, code, results, operands, reference, **options)


def binary(opcode, type_, reference, result=None, **options):
    """Make the row of a binary operator, or with `result`, of a comparison."""
    code = f"%r = {opcode} {type_.llvm} %a, %b"
    return llvm(opcode, code, result or type_, [type_, type_], reference, **options)


def intrinsic(name, results, operands, reference, overloads=None, immediate=None, **options):
    """Make the row of a call. By default, the intrinsic is overloaded on its first operand."""
    callee = ".".join(["llvm", name, *(type_.suffix for type_ in overloads or operands[:1])])
    arguments = [f"{type_.llvm} %{letter}" for letter, type_ in operand_names(operands)]
    parameters = [type_.llvm for type_ in operands]
    label = callee
    if immediate:
        arguments.append(immediate)
        parameters.append(immediate.split()[0])
        label += f" with {immediate}"
    call = f"@{callee}({', '.join(arguments)})"
    if isinstance(results, Type):
        returned = results.llvm
        code = f"%r = call {returned} {call}"
    else:
        returned = f"{{{results[0].llvm}, {results[1].llvm}}}"
        code = f"""%pair = call {returned} {call}
            %r = extractvalue {returned} %pair, 0
            %s = extractvalue {returned} %pair, 1"""
    declaration = f"declare {returned} @{callee}({', '.join(parameters)})"
    return llvm(label, code, results, operands, reference, declarations=[declaration], **options)


def builtin(name, result, operands, reference, **options):
    arguments = ", ".join(OPERAND_NAMES[: len(operands)])
    return opencl(name, f"r = {name}({arguments});", result, operands, reference, **options)


def spirv(name, result, operands, reference, constants=(), **options):
    """Make the row of a `__spirv_*` function, whose last arguments are these constant `int`s."""
    parameters = [type_.opencl for type_ in operands] + ["int"] * len(constants)
    arguments = [*OPERAND_NAMES[: len(operands)], *map(str, constants)]
    declaration = spirv_declaration(result.opencl, name, *parameters)
    code = f"r = __spirv_{name}({', '.join(arguments)});"
    label = f"__spirv_{name}"
    return opencl(label, code, result, operands, reference, declarations=[declaration], **options)


def spirv_declaration(result, name, *parameters):
    listed = ", ".join(parameters) or "void"
    return f"__attribute__((overloadable)) {result} __spirv_{name}({listed});"


def operand_names(operands):
    return zip(OPERAND_NAMES[: len(operands)], operands, strict=True)


def result_names(results):
    return zip(RESULT_NAMES[: len(results)], results, strict=True)

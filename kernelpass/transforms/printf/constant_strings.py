"""Give `printf` the strings that OpenCL requires, where it has them in another address space.

OpenCL takes only literals in constant memory, but HIP passes generic pointers:

    printf(generic "%s: %lld\\n", generic "sum", n)   =>   printf(constant "sum: %ld\\n", n)

If a string is chosen at run time, there is a call for each literal that it may be. Any other
string is printed one character at a time.
"""

from __future__ import annotations

from itertools import product
from math import prod
from typing import NamedTuple

from kernelpass import ir
from kernelpass.analysis.opencl.address_spaces import CONSTANT_SPACE
from kernelpass.analysis.opencl.pinned_variables import is_printf, printed_strings
from kernelpass.transforms.legalizing.emitting import Context, Emitter
from kernelpass.transforms.printf.formats import Conversion, Piece, parse_format, printf_calls
from kernelpass.transforms.printf.literals import (
    StringLiteral,
    branch_on_strings,
    find_sources,
    possible_formats,
    split_by_format,
    string_literal,
)
from kernelpass.transforms.printf.strings import as_value, load_character, repeat, string_length
from kernelpass.transforms.refusal import RefusalError

# A call gets at most so many copies for each call of the function that it is in.
_MAX_COMBINATIONS = 64
_SCALAR_LENGTHS = {8: "hh", 16: "h", 32: "", 64: "l"}
_VECTOR_LENGTHS = {8: "hh", 16: "h", 32: "hl", 64: "l"}
_SPIRV_PRINTF = "_Z18__spirv_ocl_printfPU3AS2Kcz"


class _Plan(NamedTuple):
    call: ir.Call
    formats: list[StringLiteral]


def make_strings_constant(module: ir.Module) -> int:
    """Return how many calls were rewritten. If one is refused, the module stays as it was."""
    plans = [_plan(call) for call in printf_calls(module) if _needs_rewrite(call)]
    if not plans:
        return 0
    old_strings = printed_strings(module)
    old_callees = {plan.call.target: None for plan in plans if plan.call.target}
    printer = _Printer(module)
    for plan in plans:
        for call in split_by_format(plan.call, plan.formats):
            for copy in (*branch_on_strings(call, _string_cases(call)), call):
                printer.replace(copy)
    module.erase(callee for callee in old_callees if not callee.is_used)
    module.erase(
        variable
        for variable in module.global_variables
        if variable in old_strings and variable.is_local and not variable.is_used
    )
    return len(plans)


def _is_outside_constant_memory(value: ir.Value) -> bool:
    return isinstance(value.type, ir.PointerType) and value.type.address_space != CONSTANT_SPACE


def _takes_other_format(function: ir.Function) -> bool:
    return is_printf(function) and any(map(_is_outside_constant_memory, function.arguments[:1]))


def _needs_rewrite(call: ir.Call) -> bool:
    format_, *arguments = call.arguments
    if _is_outside_constant_memory(format_):
        return True
    pointers = list(filter(_is_outside_constant_memory, arguments))
    if not pointers or not string_literal(format_):
        return False
    try:
        conversions = _conversions(parse_format(call))
    except RefusalError:
        return False  # The driver may know more conversions.
    addresses = [conversion.value for conversion in conversions if conversion.specifier != "s"]
    return len(pointers) > sum(map(_is_outside_constant_memory, addresses))


def _conversions(pieces: list[Piece]) -> list[Conversion]:
    return [piece for piece in pieces if isinstance(piece, Conversion)]


def _plan(call: ir.Call) -> _Plan:
    formats = possible_formats(call)
    for format_ in formats:
        for conversion in _conversions(parse_format(call, format_.text)):
            if conversion.starred and conversion.specifier != "s":
                message = "OpenCL's printf takes no width or precision of a number at run time"
                raise RefusalError(message, call.instruction)
    return _Plan(call, formats)


def _string_cases(call: ir.Call) -> list[dict[int, StringLiteral]]:
    """List the combinations of literals that the `%s` of a call are likely to get.

    The function behind `assert` gets several strings from each caller, so callers are kept apart.
    """
    strings = [
        conversion.value
        for conversion in _conversions(parse_format(call))
        if conversion.specifier == "s" and not conversion.starred
    ]
    positions = [index for index, value in enumerate(call.arguments) if index and value in strings]
    if not positions:
        return []
    cases = {}
    callers: list[ir.Call | None] = [*ir.calls_of(call.instruction.function)]
    for caller in callers or [None]:
        choices = {}
        for position in positions:
            if literals := find_sources(call.arguments[position], caller=caller).literals:
                choices[position] = literals
        if choices and prod(map(len, choices.values())) <= _MAX_COMBINATIONS:
            for combination in product(*choices.values()):
                case = dict(zip(choices, combination, strict=True))
                cases[tuple(case.items())] = case
    # A case that fixes more strings comes first, since another may apply as well.
    return sorted(cases.values(), key=len, reverse=True)


class _Printer:
    """Emits calls of a `printf` whose format is in constant memory."""

    def __init__(self, module: ir.Module) -> None:
        self._module = module
        self._context = Context(module)
        self._format_type = module.pointer_type(ir.I8, CONSTANT_SPACE)
        self._printf = self._declare_printf()
        self._formats: dict[str, ir.GlobalVariable] = {}

    def _declare_printf(self) -> ir.Function:
        module = self._module
        type_ = ir.FunctionType(ir.I32, [self._format_type], variadic=True)
        old = module.get("printf")
        if isinstance(old, ir.Function) and _takes_other_format(old):
            old.name = module.fresh_name("printf.generic")
        for name in ("printf", _SPIRV_PRINTF):
            found = module.get(name)
            if found is None:
                return module.add_function(name, type_, calling_convention="spir_func")
            if isinstance(found, ir.Function) and is_printf(found) and found.value_type == type_:
                return found
        raise RefusalError("it has a name that OpenCL's printf needs", found)

    def replace(self, call: ir.Call) -> None:
        """Replace a call whose format is a constant."""
        emit = Emitter(ir.Builder.before(call.instruction), self._context)
        results: list[ir.Value] = []
        format_ = ""
        arguments: list[ir.Value] = []
        for piece in parse_format(call):
            if isinstance(piece, str):
                format_ += piece.replace("%", "%%")
            elif piece.specifier != "s":
                format_ += _spelled(piece)
                arguments.append(_argument_of(emit, piece))
            else:
                if format_:
                    results.append(self._print(emit, format_, arguments))
                format_, arguments = "", []
                self._print_string(emit, piece)
        if format_:
            results.append(self._print(emit, format_, arguments))
        if call.instruction.is_used:
            # Each result is 0 or -1.
            call.instruction.replace_uses_with(emit.combine("or", [as_value(0), *results]))
        call.instruction.erase()

    def _print(self, emit: Emitter, format_: str, arguments: list[ir.Value]) -> ir.Value:
        if format_ not in self._formats:
            self._formats[format_] = self._module.add_string(
                format_, name="printf.format", address_space=CONSTANT_SPACE
            )
        pointer = ir.constant_offset(self._formats[format_], 0, self._format_type)
        return emit.call(self._printf, [pointer, *arguments])

    def _print_string(self, emit: Emitter, conversion: Conversion) -> None:
        width = as_value(conversion.width)
        if "-" in conversion.flags:
            width = emit.negate_if(emit.icmp("sgt", width, 0), width)
        length = string_length(emit, conversion.value, conversion.precision)
        arguments = [conversion.value, length, width]
        emit.call_helper("print_string", ir.VOID, arguments, self._write_string_printer)

    def _write_string_printer(
        self, emit: Emitter, string: ir.Value, length: ir.Value, width: ir.Value
    ) -> None:
        """A negative width asks for padding on the right."""
        with repeat(emit, emit.op("sub", width, length)):
            self._print(emit, " ", [])
        with repeat(emit, length) as index:
            self._print(emit, "%c", [emit.resize(load_character(emit, string, index), 32)])
        with repeat(emit, emit.op("sub", emit.op("sub", 0, width), length)):
            self._print(emit, " ", [])
        emit.ret()


def _spelled(conversion: Conversion) -> str:
    """Spell a conversion as OpenCL C does, which lacks `ll`, `z` and some other modifiers."""
    flags, width, precision, specifier, value, bits = conversion
    length = ""
    if conversion.lanes > 1:
        length = f"v{conversion.lanes}{_VECTOR_LENGTHS[bits]}"
    elif specifier not in "cp" and not isinstance(value.type, ir.FloatType):
        length = _SCALAR_LENGTHS[bits]
    spelled_precision = "" if precision == -1 else f".{precision}"
    return f"%{flags}{width or ''}{spelled_precision}{length}{specifier}"


def _argument_of(emit: Emitter, conversion: Conversion) -> ir.Value:
    """Convert an integer or an address to the type that `_spelled` announces."""
    value = conversion.value
    if conversion.specifier == "p" or isinstance(value.type.scalar, ir.FloatType):
        return value
    bits = conversion.bits if conversion.lanes > 1 else max(conversion.bits, 32)
    if isinstance(value.type, ir.PointerType):
        return emit.cast("ptrtoint", value, ir.IntType(bits))
    return emit.resize(value, bits)

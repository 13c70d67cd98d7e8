"""Turn what LLVM refuses into an error that points into the user's file."""

from __future__ import annotations

import re

from kernelpass import ir, llvm
from kernelpass.checking.verification import refusal_of
from kernelpass.errors import KernelpassError, ParseError, printable

_MOST_QUOTED_LINES, _MOST_QUOTED_COLUMNS = 8, 240
# The message may quote a name that holds a line break. An excerpt follows, and mostly a caret.
_PARSE_ERROR = re.compile(r"<string>:(\d+):(\d+): error: ((?s:.*?))(?:\n.*(?:\n *\^)?)?\n*\Z")
_UNKNOWN_WORD_ERRORS = ("expected", "unterminated attribute", "invalid field", "invalid DWARF")
_UNVERIFIABLE = ("callbr", "llvm.coro.")
_OLDER_HINT = (
    f"; LLVM {ir.OWN_VERSION} cannot check older asm goto or coroutines: try -disable-verify"
)
_NEWER_HINT = f"; the input may be newer than LLVM {ir.NEWEST_VERSION}: try -disable-verify"


def find_verifier_error(
    source: ir.Source, dialect: ir.Dialect, is_input: bool = True
) -> KernelpassError | None:
    """What LLVM refuses in `source`, which came from input of that `dialect`."""
    try:
        module = ir.Module(source.text, source.path, is_generated=source.is_generated)
        refusal = refusal_of(source.text, dialect)
    except llvm.LLVMError as crash:
        return explain_crash(crash, source)
    except ParseError as error:
        return error
    if refusal is None:
        return None
    if refusal.stage == "parse":
        fault = _parse_fault(module, refusal)
    else:
        fault = _verifier_fault(module, refusal, dialect)
    if hint := is_input and _version_hint(module, fault):
        first, *rest = fault.message.split("\n")
        fault.message = "\n".join([first + hint, *rest])
    return fault


def _version_hint(module: ir.Module, fault: KernelpassError) -> str:
    if any(word in fault.message for word in _UNVERIFIABLE) and module.dialect.is_older_than_ours:
        return _OLDER_HINT
    return _NEWER_HINT if _may_be_newer(module, fault) else ""


def _may_be_newer(module: ir.Module, fault: KernelpassError) -> bool:
    if (module.dialect.clang_version or 0) > ir.NEWEST_VERSION:
        return True
    at_a_word = fault.source_line[fault.column - 1 :].lstrip("!")[:1].isalpha()
    is_unknown = at_a_word and fault.message.startswith(_UNKNOWN_WORD_ERRORS)
    return is_unknown and not module.dialect.is_older_than_ours


def explain_crash(crash: llvm.LLVMError, source: ir.Source) -> KernelpassError:
    """LLVM's parser has no limit on nesting, and overflows its stack."""
    if (offset := ir.scan.find_too_deep(source.text)) is not None:
        return source.error(ParseError, ir.scan.TOO_DEEP, offset)
    hint = _OLDER_HINT if "@llvm.coro." in source.text else ""
    return KernelpassError(f"cannot verify the module: {crash.message}{hint}", source.path)


def _parse_fault(module: ir.Module, refusal: llvm.LLVMError) -> KernelpassError:
    found = _PARSE_ERROR.search(refusal.message)
    if not found:
        return ParseError(_quoted(refusal.message), module.source.path)
    number, byte_column = int(found[1]), int(found[2])
    line = [*module.source.text.split("\n", number), ""][number - 1].rstrip("\r")
    before = line.encode(errors="replace")[: byte_column - 1].decode(errors="ignore")
    number *= not module.source.is_generated  # the line is still worth quoting
    message = _quoted(printable(found[3]))
    return ParseError(message, module.source.path, number, len(before) + 1, line)


def _verifier_fault(
    module: ir.Module, refusal: llvm.LLVMError, dialect: ir.Dialect
) -> KernelpassError:
    """LLVM does not name the function at fault, so leave out bodies until that shows."""
    defined = [each for each in module.functions if not each.is_declaration]
    # A body that a `blockaddress` names cannot be left out.
    pinned = [each for each in defined if each.has_address_taken_blocks]

    def refusal_with(functions: list[ir.Function]) -> llvm.LLVMError | None:
        bodies = {each.reference for each in (*pinned, *functions)}
        return refusal_of("".join(ir.sections.text_parts(module.sections(), bodies)), dialect)

    if elsewhere := refusal_with([]):
        refusal = elsewhere
        quoted = [each for each in module.functions if f" {each.reference}\n" in refusal.message]
        suspects = quoted[:1] or (pinned if len(pinned) == 1 and "%" in refusal.message else [])
    else:
        suspects = defined
        while len(suspects) > 1:
            first, second = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
            suspects = first if refusal_with(first) else second
        alone = refusal_with(suspects)
        refusal, suspects = (alone, suspects) if alone else (refusal, [])
    if not suspects:
        return KernelpassError(f"invalid module: {_quoted(refusal.message)}", module.source.path)
    return suspects[0].error(f"in function {suspects[0].reference}: {_quoted(refusal.message)}")


def _quoted(message: str) -> str:
    lines = message.strip().splitlines()[:_MOST_QUOTED_LINES]
    cut = _MOST_QUOTED_COLUMNS
    return "\n".join(line if len(line) <= cut else f"{line[:cut]}..." for line in lines)

"""Turn an error of LLVM's parser or verifier into an error that points into the user's file."""

from __future__ import annotations

import re

from kernelpass import ir, llvm
from kernelpass.checking.verification import verify_text
from kernelpass.errors import KernelpassError, ParseError, printable

_MAX_QUOTED_LINES = 8
_MAX_QUOTED_COLUMNS = 240
# This captures the line, the column and the message, which may quote a name with a newline in it.
# LLVM then prints the source line, and usually a caret.
_PARSE_ERROR = re.compile(r"<string>:(\d+):(\d+): error: ((?s:.*?))(?:\n.*(?:\n *\^)?)?\n*\Z")
# LLVM's message starts with one of these when its parser meets a keyword that it does not know.
_UNKNOWN_KEYWORD_ERRORS = ("expected", "unterminated attribute", "invalid field", "invalid DWARF")
# The LLVM in llvmlite rejects the older forms of these constructs, and they cannot be respelled.
_UNVERIFIABLE = ("callbr", "llvm.coro.")
_OLDER_HINT = (
    f"; LLVM {ir.OWN_VERSION} cannot check older asm goto or coroutines: try -disable-verify"
)
_NEWER_HINT = f"; the input may be newer than LLVM {ir.NEWEST_VERSION}: try -disable-verify"


def find_verifier_error(
    source: ir.Source, dialect: ir.Dialect, is_input: bool = True
) -> KernelpassError | None:
    """Verify `source`, and return the error that LLVM finds, or None if the text is valid.

    `dialect` is the dialect of the user's input. If `source` is that input, and not the output of a
    pass, the message may suggest that its LLVM version is the cause.
    """
    try:
        module = ir.Module(source.text, source.path, is_generated=source.is_generated)
        llvm_error = verify_text(source.text, dialect)
    except llvm.LLVMError as crash:
        return explain_crash(crash, source)
    except ParseError as parse_error:
        return parse_error
    if llvm_error is None:
        return None
    if llvm_error.stage == "parse":
        error = _locate_parse_error(module, llvm_error)
    else:
        error = _locate_verifier_error(module, llvm_error, dialect)
    if is_input:
        first_line, *other_lines = error.message.split("\n")
        error.message = "\n".join([first_line + _version_hint(module, error), *other_lines])
    return error


def _version_hint(module: ir.Module, error: KernelpassError) -> str:
    """Return a suffix for the message if the input's LLVM version may be the cause, or else ""."""
    if any(word in error.message for word in _UNVERIFIABLE) and module.dialect.is_older_than_ours:
        return _OLDER_HINT
    return _NEWER_HINT if _may_be_newer(module, error) else ""


def _may_be_newer(module: ir.Module, error: KernelpassError) -> bool:
    """Return whether the module seems to come from an LLVM that is newer than any supported one."""
    if (module.dialect.clang_version or 0) > ir.NEWEST_VERSION:
        return True
    points_at_word = error.source_line[error.column - 1 :].lstrip("!")[:1].isalpha()
    is_unknown_keyword = points_at_word and error.message.startswith(_UNKNOWN_KEYWORD_ERRORS)
    return is_unknown_keyword and not module.dialect.is_older_than_ours


def explain_crash(crash: llvm.LLVMError, source: ir.Source) -> KernelpassError:
    """Return the error to report when LLVM has crashed on `source`."""
    # LLVM's parser has no limit on nesting, so deeply nested text overflows its stack.
    if (offset := ir.scan.find_too_deep(source.text)) is not None:
        return source.error(ParseError, ir.scan.TOO_DEEP, offset)
    hint = _OLDER_HINT if "@llvm.coro." in source.text else ""
    return KernelpassError(f"cannot verify the module: {crash.message}{hint}", source.path)


def _locate_parse_error(module: ir.Module, llvm_error: llvm.LLVMError) -> KernelpassError:
    """Return a `ParseError` at the position that LLVM's message gives, quoting the user's line."""
    source = module.source
    match = _PARSE_ERROR.search(llvm_error.message)
    if not match:
        return ParseError(_truncate(llvm_error.message), source.path)
    line_number = int(match[1])
    # LLVM may report an error on the line after the last one.
    lines = [*source.text.split("\n", line_number), ""]
    line = lines[line_number - 1].rstrip("\r")
    # LLVM counts columns in bytes, and `ParseError` counts them in characters.
    byte_column = int(match[2])
    text_before = line.encode(errors="replace")[: byte_column - 1].decode(errors="ignore")
    if source.is_generated:
        line_number = 0  # The user never saw this text, so quote the line without its number.
    message = _truncate(printable(match[3]))
    return ParseError(message, source.path, line_number, len(text_before) + 1, line)


def _locate_verifier_error(
    module: ir.Module, llvm_error: llvm.LLVMError, dialect: ir.Dialect
) -> KernelpassError:
    """Return an error that names the invalid function, if there is one.

    LLVM's message does not name the function, so this bisects the module: it verifies copies in
    which some of the bodies are replaced with `unreachable`.
    """
    definitions = [function for function in module.functions if not function.is_declaration]
    # A body that a `blockaddress` refers to cannot be left out.
    always_kept = [function for function in definitions if function.has_address_taken_blocks]

    def verify_with_bodies(functions: list[ir.Function]) -> llvm.LLVMError | None:
        bodies = {function.reference for function in (*always_kept, *functions)}
        return verify_text("".join(ir.sections.text_parts(module.sections(), bodies)), dialect)

    if error_without_bodies := verify_with_bodies([]):
        llvm_error = error_without_bodies
        suspects = _functions_in_message(module, llvm_error.message, always_kept)
    else:
        suspects = definitions
        while len(suspects) > 1:
            half = len(suspects) // 2
            suspects = suspects[:half] if verify_with_bodies(suspects[:half]) else suspects[half:]
        if error_in_suspect := verify_with_bodies(suspects):
            llvm_error = error_in_suspect
        else:
            suspects = []  # The error shows only when several bodies are present.
    message = _truncate(llvm_error.message)
    if not suspects:
        return KernelpassError(f"invalid module: {message}", module.source.path)
    return suspects[0].error(f"in function {suspects[0].reference}: {message}")


def _functions_in_message(
    module: ir.Module, message: str, kept: list[ir.Function]
) -> list[ir.Function]:
    """Return the functions that `message` refers to, given that only `kept` had their bodies."""
    named = [function for function in module.functions if f" {function.reference}\n" in message]
    if named:
        return named
    # If the message quotes a local value and there was only one body, the error is in that body.
    return kept if len(kept) == 1 and "%" in message else []


def _truncate(message: str) -> str:
    """Limit the number and the length of the lines of a message from LLVM."""
    lines = message.strip().splitlines()[:_MAX_QUOTED_LINES]
    width = _MAX_QUOTED_COLUMNS
    return "\n".join(line if len(line) <= width else f"{line[:width]}..." for line in lines)

"""One version's libLLVM, called through ctypes.

A process can hold only one version, and LLVM crashes on some probes. `worker.py` deals with both.
"""

from __future__ import annotations

import ctypes
import re
import subprocess
from collections.abc import Iterable, Sequence
from ctypes import POINTER, byref, c_char_p, c_int, c_size_t, c_uint, c_void_p
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

_RETURN_STATUS = 2  # This is LLVMReturnStatusAction.
_ERROR_TOKEN = 1  # This is lltok::Error.
_OBJECT_BYTES = 4096  # This is more than an LLLexer, a SourceMgr or an SMDiagnostic takes.
_MOST_BUNDLE_TAGS = 256


class _StringRef(ctypes.Structure):
    _fields_ = (("data", c_char_p), ("size", c_size_t))

    def __str__(self) -> str:
        return str(self.data[: self.size].decode())


class _SmallVector(ctypes.Structure):
    _fields_ = (("data", POINTER(_StringRef)), ("size", c_uint), ("capacity", c_uint))


# The C API has no way to ask these questions.
_LEXER = "_ZN4llvm7LLLexerC1ENS_9StringRefERNS_9SourceMgrERNS_12SMDiagnosticERNS_11LLVMContextE"
_LEX_TOKEN = "_ZN4llvm7LLLexer8LexTokenEv"
_INTRINSIC_NAME = "_ZN4llvm9Intrinsic11getBaseNameEj"
_BUNDLE_TAGS = "_ZNK4llvm11LLVMContext20getOperandBundleTagsERNS_15SmallVectorImplINS_9StringRefEEE"
_ARCHITECTURE_NAME = "_ZN4llvm6Triple15getArchTypeNameENS0_8ArchTypeE"

# Each function has its result type, and then its parameter types.
_PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "LLVMContextCreate": (c_void_p,),
    "LLVMCreateMemoryBufferWithMemoryRangeCopy": (c_void_p, c_char_p, c_size_t, c_char_p),
    "LLVMDisposeMessage": (None, c_void_p),
    "LLVMDisposeModule": (None, c_void_p),
    "LLVMDoubleTypeInContext": (c_void_p, c_void_p),
    "LLVMGetFirstFunction": (c_void_p, c_void_p),
    "LLVMGetFirstUse": (c_void_p, c_void_p),
    "LLVMGetIntrinsicID": (c_uint, c_void_p),
    "LLVMGetNextFunction": (c_void_p, c_void_p),
    "LLVMGetValueName": (c_char_p, c_void_p),
    "LLVMIntTypeInContext": (c_void_p, c_void_p, c_uint),
    "LLVMIntrinsicGetType": (c_void_p, c_void_p, c_uint, c_void_p, c_size_t),
    "LLVMIntrinsicIsOverloaded": (c_int, c_uint),
    "LLVMLookupIntrinsicID": (c_uint, c_char_p, c_size_t),
    "LLVMParseCommandLineOptions": (None, c_int, c_void_p, c_char_p),
    "LLVMParseIRInContext": (c_int, c_void_p, c_void_p, c_void_p, c_void_p),
    "LLVMPrintModuleToString": (c_void_p, c_void_p),
    "LLVMPrintTypeToString": (c_void_p, c_void_p),
    "LLVMVectorType": (c_void_p, c_void_p, c_uint),
    "LLVMVerifyModule": (c_int, c_void_p, c_int, c_void_p),
    _ARCHITECTURE_NAME: (_StringRef, c_int),
    _BUNDLE_TAGS: (None, c_void_p, c_void_p),
    _INTRINSIC_NAME: (_StringRef, c_uint),
    _LEX_TOKEN: (c_int, c_void_p),
    _LEXER: (None, c_void_p, _StringRef, c_void_p, c_void_p, c_void_p),
}


class Verdict(NamedTuple):
    """What LLVM makes of a module."""

    error: str = ""  # This is the first line of the parser's or the verifier's message.
    is_parsed: bool = True
    calls_unknown_intrinsic: bool = False


@cache
def path_of(version: int, library: str = "libLLVM") -> Path:
    """Find a library that `clang-N` is linked with."""
    about = subprocess.check_output([f"clang-{version}", "--version"], text=True)
    (folder,) = re.findall(r"InstalledDir: (.*)", about)
    linked = subprocess.check_output(["ldd", f"{folder}/clang-{version}"], text=True)
    return Path(*re.findall(rf"{library}\S* => (\S+)", linked))


def strings_in(path: Path, spelling: str) -> set[str]:
    """Find the text in a library that matches a pattern."""
    return {text.decode() for text in set(re.findall(spelling.encode(), path.read_bytes()))}


class Library:
    """The questions that the lists need answered by one libLLVM."""

    def __init__(self, path: Path, options: Sequence[str]) -> None:
        library = ctypes.CDLL(str(path))
        self._api: dict[str, Any] = {}
        for name, (result, *parameters) in _PROTOTYPES.items():
            function = self._api[name] = library[name]
            function.restype, function.argtypes = result, parameters
        words = [b"llvm", *map(str.encode, options)]
        self._api["LLVMParseCommandLineOptions"](len(words), (c_char_p * len(words))(*words), b"")
        self._context = self._api["LLVMContextCreate"]()

    def keywords_among(self, words: Iterable[str]) -> list[str]:
        lexer, sources, error = (ctypes.create_string_buffer(_OBJECT_BYTES) for _ in range(3))
        keywords = []
        for word in words:
            text = _StringRef(word.encode(), len(word))
            self._api[_LEXER](lexer, text, sources, error, self._context)
            if self._api[_LEX_TOKEN](lexer) != _ERROR_TOKEN:
                keywords.append(word)
        return keywords

    def judge(self, text: str) -> Verdict:
        """Parse and verify a module."""
        module, error = self._parse(text)
        if not module:
            return Verdict(error, is_parsed=False)
        message = c_void_p()
        self._api["LLVMVerifyModule"](module, _RETURN_STATUS, byref(message))
        error = self._take(message).partition("\n")[0]
        verdict = Verdict(error, True, self._calls_unknown_intrinsic(module))
        self._api["LLVMDisposeModule"](module)
        return verdict

    def reprint(self, text: str) -> str:
        """Print a module as LLVM has read it. The result is empty if the parser refuses it."""
        module, _ = self._parse(text)
        if not module:
            return ""
        printed = self._take(self._api["LLVMPrintModuleToString"](module))
        self._api["LLVMDisposeModule"](module)
        return printed

    def without_error(self, template: str, words: Iterable[str], error: str) -> list[str]:
        """Select the words that do not cause `error` when they stand in place of `WORD`."""
        selected = []
        for word in words:
            if error not in self.judge(template.replace("WORD", word)).error:
                selected.append(word)
        return selected

    def intrinsics(self, candidates: Iterable[str]) -> dict[str, bool]:
        """Map each intrinsic's name to whether it is overloaded."""
        intrinsics = {}
        for number in set(map(self._intrinsic_id, candidates)) - {0}:
            name = str(self._api[_INTRINSIC_NAME](number))
            intrinsics[name] = bool(self._api["LLVMIntrinsicIsOverloaded"](number))
        return intrinsics

    def intrinsic_type(self, name: str, overloads: Sequence[tuple[int, int]]) -> str:
        """Spell an intrinsic's type for vectors of (lanes, bits), where 0 bits is `double`."""
        types = []
        for lanes, bits in overloads:
            if bits:
                element = self._api["LLVMIntTypeInContext"](self._context, bits)
            else:
                element = self._api["LLVMDoubleTypeInContext"](self._context)
            types.append(self._api["LLVMVectorType"](element, lanes))
        type_ = self._api["LLVMIntrinsicGetType"](
            self._context, self._intrinsic_id(name), (c_void_p * len(types))(*types), len(types)
        )
        return self._take(self._api["LLVMPrintTypeToString"](type_))

    def bundle_tags(self) -> list[str]:
        tags = _SmallVector((_StringRef * _MOST_BUNDLE_TAGS)(), 0, _MOST_BUNDLE_TAGS)
        self._api[_BUNDLE_TAGS](self._api["LLVMContextCreate"](), byref(tags))
        return [str(tag) for tag in tags.data[: tags.size]]

    def architectures(self) -> list[str]:
        """Name the members of `Triple::ArchType`, whose last one is `ve`."""
        names: list[str] = []
        while "ve" not in names:
            names.append(str(self._api[_ARCHITECTURE_NAME](len(names) + 1)))
        return names

    def _intrinsic_id(self, name: str) -> int:
        return int(self._api["LLVMLookupIntrinsicID"](name.encode(), len(name)))

    def _parse(self, text: str) -> tuple[c_void_p, str]:
        buffer = self._api["LLVMCreateMemoryBufferWithMemoryRangeCopy"](
            text.encode(), len(text), b""
        )
        module, message = c_void_p(), c_void_p()
        self._api["LLVMParseIRInContext"](self._context, buffer, byref(module), byref(message))
        if module:
            return module, ""
        return module, self._take(message).partition("error: ")[2].partition("\n")[0]

    def _calls_unknown_intrinsic(self, module: c_void_p) -> bool:
        function = self._api["LLVMGetFirstFunction"](module)
        while function:
            is_reserved = self._api["LLVMGetValueName"](function).startswith(b"llvm.")
            is_known = self._api["LLVMGetIntrinsicID"](function)
            if is_reserved and not is_known and self._api["LLVMGetFirstUse"](function):
                return True
            function = self._api["LLVMGetNextFunction"](function)
        return False

    def _take(self, message: c_void_p) -> str:
        text = ctypes.string_at(message).decode(errors="replace")
        self._api["LLVMDisposeMessage"](message)
        return text

"""As much of the Itanium C++ mangling as tells which parameters are plain named types."""

from __future__ import annotations

_BUILTIN_TYPES = "vwbcahstijlmxynofdegz"
_STANDARD_NAMES = "absiod"


def parameter_names(symbol: str) -> list[str] | None:
    """For each parameter, its type's name (such as `ocl_sampler`) or an empty string.

    None if `symbol` is not mangled, or is mangled with more than is understood here.
    """
    if not symbol.startswith("_Z"):
        return None
    try:
        return _Demangler(symbol.partition(".")[0]).function()
    except (IndexError, ValueError, RecursionError):
        return None


class _Demangler:
    def __init__(self, symbol: str) -> None:
        self._text, self._position = symbol, 2
        self._substitutions: list[str] = []
        self._template_arguments: list[str] = []

    def function(self) -> list[str]:
        self._accept("L")
        is_template = self._name()
        self._substitutions.pop()  # a function's own name cannot be referred back to
        types = []
        while self._position < len(self._text):
            types.append(self._type())
        return types[is_template:]  # a template's result type comes first

    def _accept(self, prefix: str) -> bool:
        found = self._text.startswith(prefix, self._position)
        self._position += len(prefix) * found
        return found

    def _until(self, end: str) -> str:
        start, self._position = self._position, self._text.index(end, self._position) + 1
        return self._text[start : self._position - 1]

    def _source_name(self) -> str:
        start = self._position
        while self._text[self._position].isdigit():
            self._position += 1
        length = int(self._text[start : self._position])
        self._position += length
        return self._text[self._position - length : self._position]

    def _name(self) -> bool:
        """Read a plain or nested name, and say whether it ends in template arguments."""
        nested = self._accept("N")
        while nested and self._accept("K"):
            pass
        if nested and self._text[self._position] == "U":
            self._position += 1
            self._source_name()
        while True:
            self._accept("St")
            if self._accept("S"):
                self._substitution()
            else:
                self._accept("L")
                self._substitutions.append(self._source_name())
            is_template = self._arguments()
            if not nested or self._accept("E"):
                return is_template

    def _arguments(self) -> bool:
        if not self._accept("I"):
            return False
        arguments = []
        while not self._accept("E"):
            if self._accept("L"):
                self._until("E")
                arguments.append("")
            else:
                arguments.append(self._type())
        self._template_arguments = self._template_arguments or arguments
        self._substitutions.append("")
        return True

    def _substitution(self) -> str:
        if self._text[self._position] in _STANDARD_NAMES:
            self._position += 1
            return ""
        index = self._until("_")
        return self._substitutions[int(index, 36) + 1 if index else 0]

    def _type(self) -> str:
        letter = self._text[self._position]
        if letter in _BUILTIN_TYPES:
            self._position += 1
            return ""
        if self._accept("Dh") or self._accept("DF16_"):
            return ""
        if letter.isdigit() or letter == "N" or self._text.startswith("St", self._position):
            self._name()
            return self._substitutions[-1]
        if self._accept("S"):
            name = self._substitution()
            return "" if self._arguments() else name
        self._substitutions.append(self._compound_type())
        return self._substitutions[-1]

    def _compound_type(self) -> str:
        if self._accept("T"):
            index = self._until("_")
            return self._template_arguments[int(index) + 1 if index else 0]
        if self._text[self._position] in "UrVK":
            while self._accept("U"):
                self._source_name()
            for qualifier in "rVK":
                self._accept(qualifier)
            return self._type()
        if self._accept("Dv") or self._accept("A"):
            self._until("_")
        elif not (self._accept("P") or self._accept("R") or self._accept("O")):
            raise ValueError(self._text)
        # SPIR-V's own names for OpenCL's handles are mangled as pointers.
        name = self._type()
        return name if name.startswith("__spirv_") else ""

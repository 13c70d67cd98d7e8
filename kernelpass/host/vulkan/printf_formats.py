"""Format the values of a `printf` record as C does. Python's `%` differs in many details."""

from __future__ import annotations

import math
import struct

from kernelpass import ir
from kernelpass.host.device import Json

_WORD_SIZE = 4
_FROM_RECORD = -2
_FLOAT_CODES = {16: "<e", 32: "<f", 64: "<d"}
_FRACTION_DIGITS = 13  # The fraction of a `double` has so many hexadecimal digits.


class RecordReader:
    """Reads the records of a printf buffer in order."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._position = 0

    @property
    def is_at_end(self) -> bool:
        return self._position >= len(self._data)

    def read_bytes(self, size: int) -> bytes:
        """Read `size` bytes, and skip the rest of the last word."""
        start = self._position
        self._position += size + -size % _WORD_SIZE
        if self._position > len(self._data):
            raise IndexError("the record is cut off")
        return self._data[start : start + size]

    def read_integer(self, bits: int = 32, signed: bool = False) -> int:
        return int.from_bytes(self.read_bytes(bits // 8), "little", signed=signed)


def format_record(pieces: list[Json], reader: RecordReader) -> bytes:
    """Read the values of one record, and return what `printf` prints for them."""
    output = b""
    for piece in pieces:
        flags, width, precision = piece["flags"], piece["width"], piece["precision"]
        if width == _FROM_RECORD:
            width = reader.read_integer(signed=True)
            if width < 0:
                flags, width = f"{flags}-", -width
        if precision == _FROM_RECORD:
            precision = reader.read_integer(signed=True)
        lanes = [_lane(piece, reader, flags, width, precision) for _ in range(piece["lanes"])]
        output += ir.encode(piece["text"]) + b",".join(lanes)
    return output


def _lane(piece: Json, reader: RecordReader, flags: str, width: int, precision: int) -> bytes:
    specifier, bits = piece["specifier"], piece["bits"]
    if specifier in "cs":
        data = reader.read_bytes(1 if specifier == "c" else reader.read_integer())
        return data.ljust(width) if "-" in flags else data.rjust(width)
    if specifier in "douxX":
        integer = reader.read_integer(bits, signed=specifier == "d")
        prefix, digits = _integer(integer, specifier, flags, precision)
        allows_zeros = precision < 0
    else:
        (real,) = struct.unpack(_FLOAT_CODES[bits], reader.read_bytes(bits // 8))
        prefix, digits = _float(real, specifier.lower(), flags, precision)
        allows_zeros = math.isfinite(real)
    if "-" in flags:
        text = (prefix + digits).ljust(width)
    elif "0" in flags and allows_zeros:
        text = prefix + digits.rjust(width - len(prefix), "0")
    else:
        text = (prefix + digits).rjust(width)
    return (text.upper() if specifier.isupper() else text).encode()


def _sign(is_negative: bool, flags: str) -> str:
    if is_negative:
        return "-"
    if "+" in flags:
        return "+"
    return " " if " " in flags else ""


def _integer(value: int, specifier: str, flags: str, precision: int) -> tuple[str, str]:
    """Return what precedes the zeros of the padding, and what follows them."""
    digits = format(abs(value), "d" if specifier == "u" else specifier).zfill(precision)
    if value == 0 and precision == 0:
        digits = ""
    if specifier == "d":
        return _sign(value < 0, flags), digits
    if "#" in flags and specifier == "o" and not digits.startswith("0"):
        return "", f"0{digits}"
    if "#" in flags and specifier in "xX" and value:
        return "0x", digits
    return "", digits


def _float(value: float, specifier: str, flags: str, precision: int) -> tuple[str, str]:
    """Return what precedes the zeros of the padding, and what follows them."""
    sign = _sign(math.copysign(1, value) < 0, flags)
    if specifier == "a" and math.isfinite(value):
        return f"{sign}0x", _hexadecimal(abs(value), precision, "#" in flags)
    if not math.isfinite(value):
        return sign, str(abs(value))
    alternate = "#" if "#" in flags else ""
    return sign, f"%{alternate}.*{specifier}" % (6 if precision < 0 else precision, abs(value))


def _hexadecimal(value: float, precision: int, keeps_point: bool) -> str:
    significand, _, exponent = value.hex().removeprefix("0x").partition("p")
    leading, _, fraction = significand.partition(".")
    if precision < 0:
        fraction = fraction.rstrip("0")
    elif precision < _FRACTION_DIGITS:
        whole = int(leading + fraction.ljust(_FRACTION_DIGITS, "0"), 16)
        # The division is exact, and `round` takes a tie to the even neighbour.
        rounded = f"{round(whole / 16 ** (_FRACTION_DIGITS - precision)):0{precision + 1}x}"
        leading, fraction = rounded[0], rounded[1:]
    fraction = fraction.ljust(precision, "0")
    point = "." if fraction or keeps_point else ""
    return f"{leading}{point}{fraction}p{exponent}"

"""Work out an intrinsic's signature from the types that LLVM gives for unusual overloads.

Each overload is a vector whose lanes and bits have a prime factor of their own. So any type in the
answer shows which overload it was derived from, and how.
"""

from __future__ import annotations

import re
from fractions import Fraction
from itertools import chain

from kernelpass.ir import scan
from kernelpass.transforms.versions.signatures import Signature
from tools.version_lists.library import Library
from tools.version_lists.worker import Worker

DIVISIBLE_LANES = 840  # Every number up to 8 divides it.
_PRIMES = (211, 223, 227, 229, 233, 239, 241, 251, 257, 263)
_LANES = [DIVISIBLE_LANES * prime for prime in _PRIMES]
_BITS = [16 * prime for prime in _PRIMES]
_VECTOR = re.compile(r"<(\d+) x (.+)>")
_POINTER = re.compile(r"(.+?)( addrspace\(\d+\))?\*")


def signature_of(worker: Worker, name: str, is_overloaded: bool) -> Signature:
    """Derive a signature without immediates and classes. Typed pointers keep their pointees."""
    integers = list(zip(_LANES, _BITS, strict=True)) if is_overloaded else []
    results, parameters = _split(worker.ask(Library.intrinsic_type, name, integers))
    terms = list(map(_term, (*results, *parameters)))
    if is_overloaded:
        # Only with floats does `integers(T0)` differ from `T0`.
        floats = [(lanes, 0) for lanes in _LANES]
        others = chain(*_split(worker.ask(Library.intrinsic_type, name, floats)))
        for index, other in enumerate(others):
            if re.fullmatch(r"T\d", terms[index]) and "double" not in other:
                terms[index] = f"integers({terms[index]})"
    count = len({term for term in terms if re.fullmatch(r"T\d", term)})
    return Signature(tuple(terms[: len(results)]), tuple(terms[len(results) :]), (), ((),) * count)


def split_pointer(term: str) -> tuple[str, str]:
    """Split a typed pointer into its opaque spelling and its pointee; other terms have none."""
    if pointer := _POINTER.fullmatch(term):
        return f"ptr{pointer[2] or ''}", pointer[1]
    return term, ""


def _split(function_type: str) -> tuple[list[str], list[str]]:
    opening = function_type.index(" (")
    result = function_type[:opening]
    results = scan.split_list(result, 1)[0] if result.startswith("{ ") else [result]
    parameters = scan.split_list(function_type, opening + 2)[0]
    return [text.strip() for text in results], [text.strip() for text in parameters if text]


def _overload_with(number: int) -> int | None:
    return next((index for index, prime in enumerate(_PRIMES) if number % prime == 0), None)


def _term(type_: str) -> str:
    if pointer := _POINTER.fullmatch(type_):
        return f"{_term(pointer[1])}{pointer[2] or ''}*"
    if re.fullmatch(r"i\d+", type_) and (index := _overload_with(int(type_[1:]))) is not None:
        assert int(type_[1:]) == _BITS[index], type_
        return f"element(T{index})"
    vector = _VECTOR.fullmatch(type_)
    if not vector or (index := _overload_with(int(vector[1]))) is None:
        return type_
    lanes, element = Fraction(int(vector[1]), _LANES[index]), vector[2]
    if not re.fullmatch(r"i\d+", element) or _overload_with(int(element[1:])) != index:
        assert lanes == 1, type_
        return f"lanes(T{index} {_term(element)})"
    bits = Fraction(int(element[1:]), _BITS[index])
    if lanes < 1:
        return f"fraction(T{index} {1 / lanes})"
    if lanes > 1:
        return f"subdivide(T{index} {lanes})"
    if bits == 1:
        return f"T{index}"
    return f"extend(T{index})" if bits > 1 else f"truncate(T{index})"

"""The buffer_t overload of a C++ symbol, against what clang calls it."""

import pytest

import kernelpass
from kernelpass.analysis.halide.mangling import demangle, qualified_name, with_legacy_buffers
from tests.support import clang

TYPES = """
struct halide_buffer_t; struct buffer_t; class Plain; enum Mode { one };
namespace ns { struct State; struct halide_buffer_t; namespace in { union Deep; } }
namespace std { class mutex; }
"""
MANY = ", ".join(f"int {'*' * depth}" for depth in range(1, 41))
FUNCTIONS = [
    ("plain", "B *"),
    ("ns::blur", "B *, int, B *"),
    ("ns::in::deep", "ns::in::Deep *, B *, ns::State *, const ns::State *, B *, ns::in::Deep *"),
    ("context", "const void *, B *, void *, B *, const void *"),
    ("constant", "const B *, B *, const B *, const volatile char *const *"),
    ("scalars", "bool, signed char, unsigned char, short, unsigned short, int, unsigned, B *"),
    ("wide", "long, unsigned long, long long, unsigned long long, float, double, char, B *"),
    ("handles", "Plain *, Plain &, Mode *, std::mutex *, B *, std::mutex **, Plain &&"),
    ("many", f"{MANY}, B *, B *"),
]
# Here a change of name alone would leave wrong back-references.
CLASHES = [
    ("other::halide_buffer_t", "B *, B *"),
    ("has_both", "::buffer_t *, B *, void *, void *, B *"),
    ("lookalike", "ns::halide_buffer_t *, B *"),
]


def symbols(functions, buffer, triple):
    source = f"{TYPES} using B = {buffer};"
    for name, parameters in functions:
        scope, _, last = name.rpartition("::")
        definition = f"int {last}({parameters}) {{ return 0; }}"
        source += f"namespace {scope} {{ {definition} }}" if scope else definition
    text = clang(22, source, "-target", triple, language="c++")
    return [each.name for each in kernelpass.parse(text).functions]


@pytest.mark.parametrize("triple", ["x86_64-linux", "x86_64-windows-msvc", "i686-windows-msvc"])
def test_overloads_equal_those_of_clang(triple):
    functions = FUNCTIONS + CLASHES * ("linux" in triple)
    new = symbols(functions, "halide_buffer_t", triple)
    assert [with_legacy_buffers(each) for each in new] == symbols(functions, "buffer_t", triple)
    assert [qualified_name(each) for each in new] == [name for name, _ in functions]
    assert demangle(new[3]).kinds == ["handle", "buffer", "handle", "buffer", "handle"]
    assert ":".join(demangle(new[5]).kinds) == "bool:int8:uint8:int16:uint16:int32:uint32:buffer"


def test_a_microsoft_symbol_whose_names_clash_gets_no_overload():
    clashing = symbols(CLASHES, "halide_buffer_t", "x86_64-windows-msvc")
    assert [with_legacy_buffers(each) for each in clashing] == [None] * 3


@pytest.mark.parametrize(
    "symbol", ["blur", "_Z", "_Z4blu", "_Z1fS0_", "_Z1fIiEvT_", "_Z1f" + "P" * 5000, "?f@@YAH9@Z"]
)
def test_other_symbols_are_not_guessed_at(symbol):
    assert (demangle(symbol), qualified_name(symbol)) == (None, symbol)

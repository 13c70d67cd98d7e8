"""What a pass asks for either works, or raises an `EditError` that names the mistake."""

import pickle
import re

import pytest

import kernelpass
from kernelpass import EditError, ir
from kernelpass.ir.module.check import check

TEXT = """target datalayout = "e-p:64:64"
%S = type { i32, i32 }
@g = global i32 0
define i32 @f(i32 %x, ptr %p) {
  %v = load i32, ptr @g, !range !0
  %q = getelementptr %S, ptr %p, i32 0, i32 1
  %w = add i32 %x, 1
  ret i32 %v
}
!0 = !{i32 0, i32 9}
"""


def after(code):
    """The verified text. In `code`, the names that end in 2 are those of another module."""
    names = {"ir": ir}
    for suffix in ("2", ""):
        m = kernelpass.parse(TEXT)
        f = m.get("f")
        (x, p), (v, q, w, ret) = f.arguments, f.instructions
        own = {"m": m, "f": f, "g": m.get("g"), "x": x, "p": p, "v": v, "q": q, "w": w}
        own |= {"b": ir.Builder.before(ret), "S": m.get_type("S"), "node": v.metadata["range"]}
        names |= {name + suffix: value for name, value in own.items()}
    try:
        exec(code, names)
    finally:
        check(m)
    kernelpass.run(m, "verify")
    return str(m)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("m.data_layout = ir.DataLayout('e-p:32:32')", 'datalayout = "e-p:32:32"'),
        ("m.source_filename = 'a\".c'", 'source_filename = "a\\22.c"'),
        ("g.thread_local = True", "@g = thread_local global"),
        ("v.volatile = True", "load volatile i32"),
        ("b.store(5, g)", "store i32 5, ptr @g"),
        ("b.atomic_rmw('add', g, 1, 'monotonic')", "atomicrmw add ptr @g, i32 1 monotonic"),
        ("b.binary('add', x, 1, flags='nsw')", "add nsw i32 %x, 1"),
        ("f.attributes = ['cold']", "attributes #0 = { cold }"),
        ("f.comdat = 'f'", "$f = comdat any"),
        ("b.gep(ir.I8, p, [3_000_000_000])", "i64 3000000000"),
        ("b.gep(ir.I8, p, [-1])", "i32 -1"),
        ("b.insert(w2.clone({x2: x}))", "%w.1 = add i32 %x, 1"),
    ],
)
def test_it_works(code, expected):
    assert expected in after(code)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("f.linkge = 'internal'", "did you mean 'linkage'"),
        ("f.return_type = ir.I8", "cannot change the return_type"),
        ("ir.I32.bits = 8", "cannot change the bits"),
        ("m.functions = []", "cannot change the functions"),
        ("w.volatile = True", "cannot be volatile"),
        ("v.align = 3", "power of two"),
        ("b.load(ir.I32, g2)", "@g belongs to another module"),
        ("v.set_operand(0, g2)", "@g belongs to another module"),
        ("g.initializer = ir.constant_cast('ptrtoint', g2, ir.I32)", "another module"),
        ("b.alloca(ir.ArrayType(S2, 2))", "belongs to another module"),
        ("b.insert(q2.clone({p2: p}))", "belong to another module"),
        ("v.metadata['range'] = node2", "!0 belongs to another module"),
        ("m.metadata.tuple([node2])", "!0 belongs to another module"),
        ("m.add_function('h', ir.FunctionType(S2, []))", "belongs to another module"),
        ("m.erase([f2])", "belongs to another module"),
        (
            "h = m.add_function('h', f.function_type); h.add_block(); ir.move_body(f2, h, h.arguments)",
            "another module",
        ),
        ("b.freeze(x2)", "is another function's"),
        ("b.gep(ir.I8, p, [1 << 63])", "cannot be an index"),
        ("b.store(5, p)", "use constant(type, number)"),
        ("b.load('i32', p)", "expected a type"),
        ("b.branch(x)", "expected a block"),
        ("b.binary('add', x, 1, flags=['n s w'])", "is not a valid flag"),
        ("b.extract_value(ir.zero(S), 0)", "expected a list of indices"),
        ("ir.Builder.at_end(f.entry).freeze(x)", "stands after the terminator"),
        ("m.add_function('h', f.function_type, linkage='static')", "is not a linkage"),
    ],
)
def test_it_names_the_mistake(code, message):
    with pytest.raises(EditError, match=re.escape(message)):
        after(code)


@pytest.mark.parametrize("name", ["v", "x", "f.entry", "node", "b"])
def test_a_misspelt_assignment_raises(name):
    with pytest.raises(AttributeError, match="nmae"):
        after(f"{name}.nmae = 'y'")


def test_a_mistake_of_a_pass_gets_no_advice_to_stop_verifying():
    with pytest.raises(kernelpass.KernelpassError) as raised:
        after("w.flags = 'bogus'")
    assert "disable-verify" not in str(raised.value)
    assert not raised.value.line


def test_types_and_constants_can_go_to_another_process():
    value = ir.constant(ir.VectorType(ir.I32, 2), [1, 2])
    assert pickle.loads(pickle.dumps(value)) == value

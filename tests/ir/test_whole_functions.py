"""Clones, signatures, edges, special lists, and the rest of what passes do beyond instructions."""

import json

import pytest

import kernelpass
from kernelpass import EditError, KernelpassError, emit, ir
from kernelpass.ir import Instruction, Literal
from tests.support import ALL_VERSIONS, SAMPLES, assemble, clang, data, parse, printed_by, rewrite

versions = pytest.mark.parametrize("version", [14, 16, 22, 23])


@versions
@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize(("name", "language"), [("inlining.c", "c"), ("inlining.cpp", "c++")])
def test_clones_can_take_the_originals_place(version, level, name, language, tmp_path):
    def swap(module):
        for function in module.functions:
            if not function.is_declaration and function.name not in ("main", "jump"):
                clone = function.clone(f"{function.name}.clone")
                assert clone.metadata.get("dbg", 0) is not function.metadata.get("dbg")
                function.replace_uses_with(clone, where=ir.Call.of)

    text = clang(version, data(name), "-g", level, language=language)
    assert printed_by(version, rewrite(text, swap), tmp_path) == printed_by(version, text, tmp_path)


@versions
def test_a_clone_has_its_own_labels(version, tmp_path):
    source = """int printf(const char *, ...);
    int f(int n) { void *to = n ? &&one : &&two; goto *to; one: return 1; two: return 2; }
    int main() { printf("%d%d", f(1), f(0)); }"""

    def swap(module):
        function = module.get("f")
        function.replace_uses_with(function.clone("g"), where=ir.Call.of)

    assert (
        printed_by(version, rewrite(clang(version, source, language="c"), swap), tmp_path) == "12"
    )


SIGNATURES = """extern "C" { int printf(const char *, ...);
__attribute__((used, noinline)) int f(int unused, int n, int base, ...) { if (n > 9) throw n; return n ? f(0, n - 1, base, 1.5) + 1 : base; }
int g(int, int, int, ...) __attribute__((alias("f"))); }
int main(int n, char **) { int r = 7; try { if (n) r = g(n, n + 2, 10 * n); } catch (...) {} printf("%d", r); }"""


@versions
def test_changing_a_signature(version, tmp_path):
    def change(module):
        function = module.get("f")
        _, n, base = function.arguments
        (bonus,) = kernelpass.change_arguments(function, [base, ir.I64, n], lambda *_: [100])
        kernelpass.change_result(
            function,
            ir.I64,
            lambda builder, old: builder.binary("add", builder.cast("sext", old, ir.I64), bonus),
            lambda builder, new: builder.cast("trunc", new, ir.I32),
        )

    text = clang(version, SIGNATURES, "-g", "-Xclang", "-disable-O0-optnone", language="c++")
    assert printed_by(version, rewrite(text, ["mem2reg", change]), tmp_path) == "413"


def test_a_kernels_descriptions_follow_its_arguments():
    def change(module):
        y, x, a = (kernel := module.get("saxpy")).arguments
        kernelpass.change_arguments(kernel, [a, ir.VectorType(ir.FLOAT, 2), x, y])

    text = rewrite((SAMPLES / "saxpy.ll").read_text(), ["physical-pointer-args", change])
    abi = emit.render(parse(text), "abi-json")
    described = json.loads(abi)["kernels"][0]["arguments"]
    assert [(each["kind"], each["type"], each["qualifiers"]) for each in described] == [
        ("scalar", "float", []),
        ("scalar", "float2", []),
        ("address", "float*", ["const"]),
        ("address", "float*", []),
    ]


@pytest.mark.parametrize(
    "user",
    [
        "@p = global ptr @f",
        "@a = weak alias void (ptr), ptr @f",
        "define void @g() {\n  call void @f(ptr @f)\n  ret void\n}",
        "define void @g() {\n  call void @f()\n  ret void\n}",
        "define void @g(ptr %p) {\n  musttail call void @f(ptr %p)\n  ret void\n}",
    ],
)
def test_a_signature_that_others_rely_on_stays(user):
    module = parse(text := "define void @f(ptr %p) {\n  ret void\n}\n" + user)
    with pytest.raises(EditError, match="relies on it"):
        kernelpass.change_arguments(module.get("f"), [])
    assert str(module) == text


def test_splitting_an_edge():
    module = parse("""
    define i8 @f(i8 %x) personality ptr @f {
    a: switch i8 %x, label %b [i8 0, label %c i8 1, label %c]
    b: invoke i8 @f(i8 0) to label %c unwind label %pad
    c: %r = phi i8 [1, %a], [1, %a], [2, %b]
       ret i8 %r
    pad: landingpad i8 cleanup
       unreachable
    }""")
    a, b, c, pad = module.get("f").blocks
    assert str(a.split_edge(c, "between")) == "between:\n  br label %c"
    assert len(ir.Phi(c.phis[0]).incoming) == 2
    for source, target in ((b, pad), (c, a)):
        with pytest.raises(EditError):
            source.split_edge(target)
    kernelpass.run(module, [])


@pytest.mark.parametrize("version", ALL_VERSIONS)
def test_a_program_from_nothing(version, tmp_path):
    module = ir.Module.empty(version, "x86_64-pc-linux-gnu")
    puts = module.declare("puts", ir.FunctionType(ir.I32, [module.pointer_type()]))

    def printing(name, result=ir.VOID):
        function = module.add_function(name, ir.FunctionType(result, []))
        builder = ir.Builder.at_end(function.add_block())
        ir.intrinsics.lifetime_start(builder, builder.alloca(ir.I32))
        builder.call(puts, [module.add_string(name)])
        builder.ret(None if result == ir.VOID else 0)
        return function

    module.add_constructor(printing("second"))
    module.add_constructor(printing("first"), 101)
    module.add_destructor(last := printing("last"))
    module.add_alias("main", printing("middle", ir.I32))
    module.add_used(last)
    module.add_used(puts, compiler_only=True)
    last.comdat = "group"
    module.set_comdat("group", "nodeduplicate")
    kernelpass.write(module, tmp_path / "out.ll")
    text = (tmp_path / "out.ll").read_text()
    assert printed_by(version, text, tmp_path).split() == ["first", "second", "middle", "last"]
    assert ("ptr" in text) == (version > 14)

    again = parse(text)
    assert [(each.function.name, each.priority) for each in again.constructors] == [
        ("second", 65535),
        ("first", 101),
    ]
    assert (again.used, dict(again.comdats)) == ((again.get("last"),), {"group": "nodeduplicate"})
    again.unlist([again.get("first"), again.get("last")])
    assert printed_by(version, str(again), tmp_path).split() == ["second", "middle"]


def test_writing(tmp_path):
    module = kernelpass.parse(assemble(15, (SAMPLES / "saxpy.ll").read_text()))
    kernel = module.get("saxpy")
    for name in ("out.ll", "out.spv"):
        kernelpass.write(module, tmp_path / name)
    assemble(15, (tmp_path / "out.ll").read_text())
    assert (tmp_path / "out.spv").read_bytes()[:4] == bytes([3, 2, 35, 7])
    kernel.entry.terminator.erase()
    with pytest.raises(KernelpassError):
        kernelpass.write(module, tmp_path / "broken.ll")
    assert sorted(each.name for each in tmp_path.iterdir()) == ["out.ll", "out.spv"]


def test_rules_match_operands_and_fire_until_none_does():
    def simplify(builder, instruction):
        match instruction:
            case Instruction("add", [x, Literal(signed=0)]):
                return x
            case Instruction("llvm.bswap", [Instruction("llvm.bswap", [x])]):
                return x

    module = parse("""
    define i16 @f(i16 %x) {
      %a = call i16 @llvm.bswap.i16(i16 %x)
      %b = add i16 %a, 0
      %c = call i16 @llvm.bswap.i16(i16 %b)
      ret i16 %c
    }""")
    assert kernelpass.rewrite(module.get("f"), simplify) == 2
    assert str(module.get("f").instructions[-1]) == "ret i16 %x"


def test_a_function_is_a_pass():
    seen = []

    def my_pass(module, report, *, depth=1, label: str, only: tuple[str, ...] = ()):
        seen.append((depth, label, only))
        report.count("runs")

    report = kernelpass.run(parse(""), "my-pass<label=x;only=a;depth=3>", plugins=my_pass)
    assert (seen, report.statistics["my-pass", "runs"]) == ([(3, "x", ("a",))], 1)
    with pytest.raises(KernelpassError, match="must take a module"):
        kernelpass.run(parse(""), lambda: None)


def test_nothing_prints_as_an_address():
    module = kernelpass.read(SAMPLES / "saxpy.ll")
    kernel = module.get("saxpy")
    call = ir.Call(kernel.instructions[0])
    assert "saxpy.ll', LLVM 15: 1 defined and 2 declared" in repr(module)
    assert repr(call) == f"<Call {call.instruction}>"
    assert "i64:64" in repr(module.data_layout) and "!kernel_arg_type !" in repr(kernel.metadata)
    others = (
        module.metadata,
        ir.Builder.at_end(kernel.entry),
        kernelpass.analysis.dominators(kernel),
    )
    assert [each for each in others if " at 0x" in repr(each)] == []


def test_a_function_with_a_table_of_labels_is_not_cloned():
    source = (
        "int f(int n) { static void *to[] = {&&a, &&b}; goto *to[n]; a: return 1; b: return 2; }"
    )
    with pytest.raises(EditError, match="in a table"):
        parse(clang(22, source, language="c")).get("f").clone("g")


def test_a_new_pointer_ends_old_promises(tmp_path):
    def through_memory(module):
        function, slots = module.get("square"), []

        def passed(builder, call):
            slots.append(builder.alloca(ir.I32))
            return slots[-1:]

        (out,) = kernelpass.change_arguments(
            function, [*function.arguments, module.pointer_type()], passed
        )
        kernelpass.change_result(
            function,
            ir.VOID,
            lambda builder, old: builder.store(old, out) and None,
            lambda builder, new: builder.load(ir.I32, new.inputs[-1]),
        )

    source = """int printf(const char *, ...); __attribute__((noinline)) int square(int n) { return n * n; }
    int main(int n, char **v) { printf("%d", square(n + 4)); }"""
    text = rewrite(clang(22, source, "-O2", language="c"), [through_memory, "default<O2>"])
    assert printed_by(22, text, tmp_path) == "25"


def test_rules_mistakes():
    with pytest.raises(EditError, match="did you mean 'mul'"):
        kernelpass.on("mull")
    module = parse("define void @f(ptr %p) {\n  store i8 1, ptr %p\n  ret void\n}")
    with pytest.raises(KernelpassError):
        kernelpass.rewrite(module.get("f"), lambda builder, instruction: 0)

"""`link` and `kernelpass.link`, against llvm-link."""

import pytest

import kernelpass
from kernelpass import KernelpassError, emit
from tests import pocl7
from tests.support import assemble, clang, cli, parse, printed_by, rewrite, run_tool

MAIN = """int printf(const char *, ...);
struct item { int a; }; static struct item own = {5};
static const char *name(void) { return "main"; }
int helper(int); const char *other_name(void);
__attribute__((weak)) int choice(void) { return 1; }
int main() { printf("%s %s %d %d", name(), other_name(), helper(own.a), choice()); }"""
LIBRARY = """struct item { double x, y; }; static struct item own = {2, 3};
static const char *name(void) { return "library"; }
__attribute__((constructor)) static void start(void) { own.x = 10; }
const char *other_name(void) { return name(); }
int helper(int n) { return n * own.x + own.y; }
int choice(void) { return 2; }
int spare(void) { extern int nowhere(void); return 7; }"""


def files(directory, **texts):
    for name, text in texts.items():
        (directory / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return [directory / name for name in texts]


@pytest.mark.parametrize("version", [14, 16, 22])
@pytest.mark.parametrize("options", [(), ("only-needed",), ("only-needed", "internalize")])
def test_it_agrees_with_llvm_link(version, options, tmp_path):
    main, library = (clang(version, each, "-g", language="c") for each in (MAIN, LIBRARY))
    paths = files(tmp_path, main=main, library=library)
    theirs = run_tool(
        f"llvm-link-{version}", "-S", *paths, *(f"--{each}" for each in options)
    ).decode()
    ours = rewrite(main, f"link<{';'.join([str(paths[1]), *options])}>")
    assert printed_by(version, ours, tmp_path) == printed_by(version, theirs, tmp_path)
    assert len(ours) < 1.2 * len(theirs)
    linkages = [
        {each.name: each.linkage for each in parse(text).functions if "." not in each.name}
        for text in (ours, theirs)
    ]
    assert linkages[0] == linkages[1]


@pytest.mark.parametrize(("first", "second"), [(14, 23), (23, 14), (15, 19), (22, 15)])
def test_the_output_has_the_first_files_version(first, second, tmp_path):
    library = clang(second, LIBRARY, "-g", "-O2", language="c")
    (path,) = files(tmp_path, library=library if second == 23 else assemble(second, library))
    text = rewrite(clang(first, MAIN, "-g", language="c"), f"link<{path}>")
    assert printed_by(first, text, tmp_path) == "main library 53 2"
    assert parse(text).dialect.target.version == first


@pytest.mark.parametrize(("first", "second"), [(15, 22), (22, 15), (16, 19), (23, 16)])
def test_images_cross_versions(first, second):
    helper = (
        "float4 look(read_only image2d_t i, sampler_t s) { return read_imagef(i, s, (int2)(1)); }"
    )
    kernel = """float4 look(read_only image2d_t, sampler_t);
    kernel void k(global float4 *p, read_only image2d_t i, sampler_t s) { *p = look(i, s) + read_imagef(i, s, (int2)(0)); }"""
    module, other = parse(clang(first, kernel)), parse(clang(second, helper, "-O0"))
    text = str(other)
    kernelpass.link(module, other)
    assert str(other) == text
    assemble(first, rewrite(str(module)))
    binary = emit.render(module, "spirv")
    pocl7.validate(binary)
    assert "Import" not in pocl7.disassemble(binary).replace("ExtInstImport", "")


def test_a_declared_kernel_gets_its_definition():
    module = parse(clang(15, "kernel void b(global int *); kernel void a(global int *p) { b(p); }"))
    kernelpass.link(module, parse(clang(19, "kernel void b(global int *p) { *p = 1; }")))
    assemble(15, rewrite(str(module)))
    assert not module.get("b").is_declaration


def test_needs_are_met_in_any_order_and_only_once(tmp_path):
    texts = {
        "low": "int low(void) { return 4; } int unused(void) { return 0; } int mine(void) { return 0; }",
        "high": "int low(void), mine(void); int high(void) { return low() + mine(); } int unused(void) { return 1; }",
    }
    paths = files(tmp_path, **{name: clang(22, each, language="c") for name, each in texts.items()})
    main = 'int printf(const char *, ...), high(void); int mine(void) { return 30; } int main() { printf("%d", high()); }'
    module = parse(clang(22, main, language="c"))
    kernelpass.link(module, *paths, only_needed=True)
    assert printed_by(22, str(module), tmp_path) == "34"
    assert module.get("unused") is None


ONE = "define i32 @f() {\n  ret i32 1\n}\n"


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        (ONE, "\n" + ONE, "b.ll:2:1: error: link: @f is defined both in a.ll and in b.ll"),
        (ONE, "define i32 @g() {\n  ret void\n}", "b.ll:2:7: error: link: value doesn't match"),
        (
            'target triple = "spir64"',
            'target triple = "spir"',
            "a.ll is for spir64, and b.ll is for spir",
        ),
        (
            '!llvm.module.flags = !{!0}\n!0 = !{i32 1, !"wchar_size", i32 4}',
            '!llvm.module.flags = !{!0}\n!0 = !{i32 1, !"wchar_size", i32 2}',
            "b.ll into a.ll: linking module flags 'wchar_size'",
        ),
        (
            "declare spir_func i32 @f(i32)\n@p = global ptr @f",
            ONE,
            "@f is declared as i32 (i32) in a.ll, and defined as i32 () in b.ll",
        ),
    ],
)
def test_a_clash_names_both_files(first, second, message, tmp_path):
    files(tmp_path, **{"a.ll": first, "b.ll": second})
    done = cli("a.ll", "-passes=link<b.ll>", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, b"")
    assert message in done.stderr


def test_a_failure_leaves_the_module_as_it_was():
    module = parse(ONE)
    with pytest.raises(KernelpassError, match="defined both"):
        kernelpass.link(module, parse(ONE))
    assert str(module) == ONE


def test_a_struct_that_the_first_files_version_would_move_is_refused():
    shared = "struct wide { char c; __int128 n; };"
    module = parse(clang(14, "int main() {}", language="c"))
    other = parse(clang(22, shared + "long get(struct wide *w) { return w->n; }", language="c"))
    with pytest.raises(KernelpassError, match="aligns i128 otherwise"):
        kernelpass.link(module, other)
    other = parse(clang(22, "int x;", "-target", "x86_64-linux-gnux32", language="c"))
    with pytest.raises(KernelpassError, match="differ in their target datalayout"):
        kernelpass.link(module, other)


def test_constants_that_are_set_at_start_go_back_to_typed_pointers(tmp_path):
    main = 'extern "C" int printf(const char *, ...); int g(); const int k = g(); int main() { printf("%d", k); }'
    module = parse(clang(14, main, "-O2", language="c++"))
    kernelpass.link(module, parse(clang(14, "int g() { return 6; }", language="c++")))
    assemble(14, str(module))
    assert printed_by(14, str(module), tmp_path) == "6"


def test_an_unneeded_twin_may_have_a_table_of_labels(tmp_path):
    twin = "int f(int n) { static void *to[] = {&&a, &&b}; goto *to[n]; a: return 1; b: return 2; } int g() { return f(0); }"
    main = 'int printf(const char *, ...), g(); int f(int n) { return 9; } int main() { printf("%d", g()); }'
    module = parse(clang(19, main, language="c"))
    kernelpass.link(module, parse(clang(19, twin, language="c")), only_needed=True)
    assert printed_by(19, str(module), tmp_path) == "9"


@pytest.mark.parametrize("internalize", [False, True])
def test_a_replaced_operator_new_comes_along_and_stays_visible(internalize, tmp_path):
    library = """#include <cstdlib>
    static int calls;
    void *operator new(std::size_t size) { calls++; return std::malloc(size); }
    int allocations() { return calls; }"""
    main = """#include <cstdio>
    #include <stdexcept>
    int allocations();
    int main() { std::runtime_error error("copied to the heap"); std::printf("%d", allocations()); }"""
    module, other = (parse(clang(22, source, language="c++")) for source in (main, library))
    kernelpass.link(module, other, only_needed=True, internalize=internalize)
    assert printed_by(22, str(module), tmp_path) == "1"


def test_a_file_that_gives_nothing_gives_no_replacement_or_constructor():
    library = """int puts(const char *); void free(void *p) {}
    __attribute__((constructor)) void greet(void) { puts("hello"); }"""
    module = parse(clang(22, "int main() {}", language="c"))
    kernelpass.link(module, parse(clang(22, library, language="c")), only_needed=True)
    assert [value.name for value in module.globals] == ["main"]


def test_the_needs_of_a_whole_comdat_are_met():
    pair = """$pair = comdat any
    @first = global i8 0, comdat($pair)
    @second = global ptr @far, comdat($pair)
    @far = external global i8"""
    module = parse("@first = external global i8\n@user = global ptr @first")
    kernelpass.link(module, parse(pair), parse("@far = global i8 1"), only_needed=True)
    assert not module.get("far").is_declaration

"""`extract` keeps what a program uses without naming it."""

import pytest

from tests.support import clang, parse, printed_by, rewrite

DRIVER = 'int printf(const char *, ...), total(int); int main() { printf("%d", total(5)); }'
ROOT = "define void @root() {\n  ret void\n}\n"


def extracted_total(source, directory, *flags, version=22, language="c"):
    """Return what `total(5)` prints after extraction, which must be what it printed before."""
    whole = clang(version, source, *flags, language=language)
    driver = clang(version, DRIVER, language="c")
    printed = printed_by(version, rewrite(whole, "extract<total>"), directory, driver)
    assert printed == printed_by(version, whole, directory, driver)
    return printed


def kept_names(text):
    return {value.name for value in parse(rewrite(text, "extract<root>")).globals}


@pytest.mark.parametrize(("version", "level"), [(14, "-O2"), (22, "-O0"), (23, "-O2")])
def test_operator_new_that_only_the_library_calls(version, level, tmp_path):
    source = """#include <cstdlib>
    #include <stdexcept>
    static int calls;
    void *operator new(std::size_t size) { calls++; return std::malloc(size); }
    extern "C" int total(int n) { std::runtime_error error("copied to the heap"); return n + calls; }"""
    assert extracted_total(source, tmp_path, level, version=version, language="c++") == "6"


def test_malloc_that_only_the_library_calls(tmp_path):
    source = """char *strdup(const char *); void *__libc_malloc(unsigned long);
    static volatile int last;
    void *malloc(unsigned long size) { last = size; return __libc_malloc(size); }
    int total(int n) { return strdup("seven..")[0] ? n + last : 0; }"""
    assert extracted_total(source, tmp_path) == "13"


@pytest.mark.parametrize(
    "source",
    [
        "double fmod(double a, double b) { return 42; } int total(int n) { return __builtin_fmod(n, 2); }",
        "__int128 __divti3(__int128 a, __int128 b) { return 42; } int total(int n) { return (__int128)n / (n - 2); }",
    ],
)
def test_functions_that_only_the_back_end_calls(source, tmp_path):
    assert extracted_total(source, tmp_path, "-fno-math-errno") == "42"


LINUX, AMD = "x86_64-linux-gnu", "amdgcn-amd-amdhsa"


@pytest.mark.parametrize(
    ("triple", "linkage", "name", "stays"),
    [
        (LINUX, "", "write", True),
        (LINUX, "weak", "free_sized", True),
        (LINUX, "", "strlcpy", True),
        (LINUX, "", r"\01free", True),
        (LINUX, "", "__asan_default_options", True),
        (LINUX, "linkonce_odr", "_Znwm", True),
        (LINUX, "", "_ZnamSt11align_val_t", True),
        (LINUX, "", "_ZdlPvm", True),
        (LINUX, "", "_ZdaPv", True),
        (LINUX, "", "_ZSt20__throw_length_errorPKc", True),
        (LINUX, "", "_ZNKSt9exception4whatEv", True),
        (LINUX, "", "_ZNSo5flushEv", True),
        (LINUX, "", "_ZN9__gnu_cxx27__verbose_terminate_handlerEv", True),
        ("x86_64-pc-windows-msvc", "", "??2@YAPEAX_K@Z", True),
        ("x86_64-pc-windows-msvc", "", "??3@YAXPEAX@Z", True),
        ("x86_64-pc-windows-msvc", "", "??_U@YAPEAX_K@Z", True),
        ("x86_64-pc-windows-msvc", "", "??_V@YAXPEAX@Z", True),
        (AMD, "", "malloc", True),
        (LINUX, "", "main", False),
        (LINUX, "", "helper", False),
        (LINUX, "", "_Z6helperv", False),
        (LINUX, "", "_ZN4poolnwEm", False),
        (LINUX, "internal", "write", False),
        (LINUX, "available_externally", "atoi", False),
        (LINUX, "linkonce_odr", "_ZNSt6vectorIiSaIiEE5clearEv", False),
        (LINUX, "", "__clang_ocl_kern_imp_k", False),
        (AMD, "", "__ocml_sin_f32", False),
        ("spir64", "", "index", False),
    ],
)
def test_which_functions_replace_a_librarys(triple, linkage, name, stays):
    text = f'target triple = "{triple}"\n{ROOT}define {linkage} void @"{name}"() {{\n ret void\n}}'
    assert len(kept_names(text)) == (2 if stays else 1)


@pytest.mark.parametrize(
    ("triple", "name"),
    [(LINUX, "opterr"), (LINUX, "__stack_chk_guard"), (AMD, "__oclc_ABI_version")],
)
def test_variables_that_only_a_library_reads(triple, name):
    assert name in kept_names(f'target triple = "{triple}"\n{ROOT}@{name} = weak_odr global i32 0')


@pytest.mark.parametrize("version", [14, 22])
@pytest.mark.parametrize(
    "setup",
    [
        "fesetround(FE_UPWARD);",
        "__builtin_ia32_ldmxcsr(0x5F80);",
        'unsigned mode = 0x5F80; __asm__("ldmxcsr %0" :: "m"(mode));',
        "static int (*set)(int) = fesetround; set(FE_UPWARD);",
    ],
)
def test_a_constructor_that_sets_the_rounding_mode(version, setup, tmp_path):
    source = f"""#include <fenv.h>
    __attribute__((constructor)) static void setup(void) {{ {setup} }}
    int total(int n) {{ return (float)(0x1000000 + n) - 0x1000000; }}"""
    assert extracted_total(source, tmp_path, "-frounding-math", version=version) == "6"


def test_structors_that_print(tmp_path):
    source = """#include <cstdio>
    static struct banner { banner() { std::printf("<"); } ~banner() { std::printf(">"); } } shown;
    __attribute__((destructor)) static void last() { std::printf("."); }
    extern "C" int total(int n) { return n; }"""
    assert extracted_total(source, tmp_path, language="c++") == "<5>."


def test_a_constructor_that_writes_through_the_result_of_a_const_function(tmp_path):
    source = """int *__errno_location(void) __attribute__((const));
    __attribute__((constructor)) static void setup(void) { *__errno_location() = 37; }
    int total(int n) { return n + *__errno_location(); }"""
    assert extracted_total(source, tmp_path, "-O2") == "42"


def with_constructor(body, others="", parameters="", listed="@setup", data="null"):
    entry = f"{{ i32, ptr, ptr }} {{ i32 1, ptr {listed}, ptr {data} }}"
    return f"""@llvm.global_ctors = appending global [1 x {{ i32, ptr, ptr }}] [{entry}]
@own = global i32 0
@shared = global i32 0
@table = constant i32 0
@root = constant [2 x ptr] [ptr @shared, ptr @table]
define internal void @setup({parameters}) {{
  {body}
  ret void
}}
{others}"""


@pytest.mark.parametrize(
    ("body", "others", "stays"),
    [
        ("store i32 1, ptr @own", "", False),
        ("%volatile = load i32, ptr @table ; asm", "", False),
        ("call void @g(ptr @own)", "declare void @g(ptr) memory(read, argmem: write)", True),
        ("call void @g(ptr @own)", "declare void @g(ptr) argmemonly", True),
        ("call void @g(ptr @own)", "declare void @g(ptr) argmemonly readonly", False),
        ("call double @g()", "declare double @g() memory(read)", False),
        ("call ptr @g()", "declare ptr @g() memory(none)", True),
        ("call [2 x i64] @g()", "declare [2 x i64] @g() memory(none)", True),
        ("call i64 @g()", "declare i64 @g() memory(none)", True),
        (
            "call ptr @llvm.thread.pointer.p0()",
            "declare ptr @llvm.thread.pointer.p0() memory(none)",
            True,
        ),
        (
            "call void @llvm.memset.p0.i64(ptr @own, i8 1, i64 4, i1 false)",
            "declare void @llvm.memset.p0.i64(ptr, i8, i64, i1) memory(argmem: write)",
            False,
        ),
        ("store i32 1, ptr @shared", "", True),
        ("store i32 1, ptr @other", "@other = alias i32, ptr @shared", True),
        ("store i32 1, ptr @other", "@other = external global i32", True),
        ("store i32 1, ptr @other", "@other = weak global i32 0", True),
        ("store i32 1, ptr @other", "@other = linkonce_odr global i32 0", True),
        ("store volatile i32 1, ptr @own", "", True),
        ("store i32 1, ptr inttoptr (i64 4096 to ptr)", "", True),
        ("load ptr, ptr @port", "@port = constant ptr inttoptr (i64 4096 to ptr)", True),
        ('call void asm "nop", ""()', "", True),
        ("call void @g()", "declare void @g()", True),
        ("call void @g()", "declare void @g() memory(inaccessiblemem: write)", True),
        ("call void @g()", "declare void @g() memory(errnomem: write)", True),
        ("call void @g()", "define weak void @g() {\n  ret void\n}", True),
    ],
)
def test_which_constructors_stay(body, others, stays):
    assert ("setup" in kept_names(with_constructor(body, others))) == stays


def test_a_constructor_may_write_through_its_arguments():
    text = with_constructor("store ptr null, ptr %argv", parameters="i32 %argc, ptr %argv")
    assert "setup" in kept_names(text)


def test_a_constructor_may_be_listed_by_an_alias():
    alias = "@second = internal alias void (), ptr @setup"
    text = with_constructor("store i32 1, ptr @shared", alias, listed="@second")
    assert {"second", "llvm.global_ctors"} <= kept_names(text)


def test_a_constructor_and_its_data_stay_together():
    assert "setup" in kept_names(with_constructor("", data="@shared"))
    assert "own" in kept_names(with_constructor("store i32 1, ptr @shared", data="@own"))


@pytest.mark.parametrize(
    "section",
    [
        ".preinit_array",
        ".init_array.101",
        ".fini_array",
        ".ctors",
        ".dtors",
        ".CRT$XCU",
        "__DATA,__mod_init_func",
        "__DATA,__mod_term_func",
    ],
)
def test_a_section_may_list_a_structor(section):
    text = f'{ROOT}declare void @g()\n@a = global ptr @g, section "{section}"\n@b = global ptr @g, section ".data.b"'
    assert kept_names(text) == {"root", "a", "g"}


@pytest.mark.parametrize("bound", ["__start_hot_code", "__stop_hot_code"])
def test_a_bound_of_a_section_keeps_its_contents(bound):
    text = f"""@{bound} = external global i8
@root = global ptr @{bound}
@other = global i8 0, section "code"
define void @g() section "hot_code" {{
  ret void
}}"""
    assert kept_names(text) == {"root", bound, "g"}


def test_another_file_may_read_a_section(tmp_path):
    source = """__attribute__((used, section("parts"))) static int part = 30;
    int first_part(void); int total(int n) { return n + first_part(); }"""
    reader = "extern int __start_parts[]; int first_part(void) { return __start_parts[0]; }"
    text = rewrite(clang(22, source, language="c"), "extract<total>")
    assert printed_by(22, text, tmp_path, clang(22, reader + DRIVER, language="c")) == "35"


@pytest.mark.parametrize("version", [14, 22])
@pytest.mark.parametrize(
    "source",
    [
        'int bonus = 7; int total(int n) { __asm__ volatile("addl bonus(%%rip), %0" : "+r"(n)); return n; }',
        """int add_seven(int n) { return n + 7; } int detour(int);
        __asm__(".text\\ndetour:\\tjmp\\tadd_seven"); int total(int n) { return detour(n); }""",
    ],
)
def test_what_assembly_names(version, source, tmp_path):
    assert extracted_total(source, tmp_path, version=version) == "12"


def test_assembly_for_mach_o_adds_an_underscore():
    assert "g" in kept_names(f'module asm ".quad _g"\n@g = global i8 0\n{ROOT}')

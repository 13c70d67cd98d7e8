"""`link` refuses modules that disagree about an address space."""

import pytest

import kernelpass
from kernelpass import KernelpassError
from tests.support import assemble, clang, parse

BODY = "{\n  unreachable\n}"


def linked(first, second, **options):
    module = parse(first)
    kernelpass.link(module, parse(second), **options)
    return str(module)


@pytest.mark.parametrize(("first", "second"), [(14, 22), (22, 14), (23, 23)])
@pytest.mark.parametrize("parameter", ["int *p", "struct span p"])
def test_a_private_pointer_is_no_generic_pointer(first, second, parameter):
    head = f"struct span {{ int *start; long size; }}; void use({parameter})"
    caller = clang(first, f"{head}; kernel void k() {{ {parameter} = {{0}}; use(p); }}")
    assemble(first, linked(caller, clang(second, head + " {}")))
    with pytest.raises(KernelpassError, match="has address space 0 where the other has 4"):
        linked(caller, clang(second, head + " {}", "-cl-std=CL2.0"))


@pytest.mark.parametrize("only_needed", [False, True])
@pytest.mark.parametrize(
    ("used", "other"),
    [
        ("@s = external global i32", "@s = addrspace(3) global i32 0"),
        ("@s = external global i32", "@s = weak addrspace(3) global i32 0"),
        ("@s = external global ptr", "@s = global ptr addrspace(3) null"),
        ("@s = external global [0 x { ptr }]", "@s = global [1 x { ptr addrspace(3) }] poison"),
        (
            "@s = external global i8",
            "@v = addrspace(3) global i8 0\n@s = alias i8, ptr addrspace(3) @v",
        ),
        ("declare void @s()", f"define void @s() addrspace(3) {BODY}"),
        ("declare ptr @s()", f"define ptr addrspace(3) @s() {BODY}"),
        ("declare void @s(ptr)", f"define linkonce_odr void @s(ptr addrspace(3) %p) {BODY}"),
        ("declare void @s(<2 x ptr>)", f"define void @s(<2 x ptr addrspace(3)> %p) {BODY}"),
        ("declare void @s(ptr sret(ptr))", f"define void @s(ptr sret(ptr addrspace(3)) %p) {BODY}"),
        (
            "declare void @s(ptr byref(ptr))",
            f"define void @s(ptr byref(ptr addrspace(3)) %p) {BODY}",
        ),
    ],
)
def test_mismatches(used, other, only_needed):
    with pytest.raises(KernelpassError, match=r"@s is declared .* space 0 where the other has 3"):
        linked(f"{used}\n@user = global ptr @s", other, only_needed=only_needed)


@pytest.mark.parametrize("linkage", ["weak", "linkonce", "available_externally"])
def test_a_definition_that_is_replaced_counts_as_a_use(linkage):
    with pytest.raises(KernelpassError, match="address space 0 where the other has 3"):
        linked(
            f"@s = {linkage} global i8 0\n@user = global ptr @s", "@s = addrspace(3) global i8 0"
        )


def test_two_declarations_must_agree():
    first = "@s = external global i8\n@a = global ptr @s"
    second = "@s = external addrspace(3) global i8\n@b = global ptr addrspace(3) @s"
    with pytest.raises(KernelpassError, match="address space 3 where the other has 0"):
        linked(first, second)


def test_a_declaration_that_nothing_uses_may_differ():
    assert "addrspace(3)" in linked("@s = external global i8", "@s = addrspace(3) global i8 0")


def test_a_union_may_be_initialized_through_any_member():
    union = "union either { global int *far; constant int *near; };"
    user = union + "extern constant union either e; kernel void k(global int *p) { *p = *e.near; }"
    owner = union + "constant int one = 1; constant union either e = {.near = &one};"
    assemble(22, linked(clang(22, user), clang(22, owner)))


def test_a_weak_definition_must_have_the_declared_signature():
    user = "declare spir_func void @s(i64)\n@user = global ptr @s"
    with pytest.raises(KernelpassError, match=r"declared as void \(i64\)"):
        linked(user, f"define weak spir_func void @s(i32 %n) {BODY}")

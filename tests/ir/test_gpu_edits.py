"""The edits and queries that everyday GPU passes need."""

import pytest

import kernelpass
from kernelpass import EditError, analysis, ir
from tests.support import assemble, parse

ACCESSES = """
@a = global i32 0
@b = addrspace(1) global i32 0
define void @f(ptr addrspace(1) %p) {
  %g = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  %v = load atomic volatile i32, ptr addrspace(4) %g syncscope("x") acquire, align 4, !range !0
  store ptr addrspace(4) %g, ptr addrspace(4) %g, align 8
  %r = atomicrmw add ptr addrspace(4) %g, i32 1 monotonic
  %c = cmpxchg weak ptr addrspace(4) %g, i32 1, i32 2 seq_cst monotonic, align 4
  %n = add i64 ptrtoint (ptr @a to i64), 1
  ret void
}
!0 = !{i32 0, i32 9}
"""


def test_an_access_changes_only_its_pointer():
    module = parse(ACCESSES)
    function = module.get("f")
    for access in function.instructions[1:5]:
        expected = "ptr addrspace(1) %p".join(str(access).rsplit("ptr addrspace(4) %g", 1))
        ir.set_access_pointer(access, function.arguments[0])
        assert str(access) == expected
    kernelpass.run(module, "verify")


def test_a_typed_pointer_is_cast_to_the_accessed_type():
    module = parse("""
    define i32 @f(i32* %p, i8 addrspace(1)* %q) {
      %v = load i32, i32* %p
      ret i32 %v
    }""")
    function = module.get("f")
    ir.set_access_pointer(function.instructions[0], function.arguments[1])
    assert "load i32, i32 addrspace(1)* " in str(module)
    assemble(14, str(module))


def test_a_wrong_type_is_refused_and_changes_nothing():
    module = parse(ACCESSES)
    text = str(module)
    (pointer,) = module.get("f").arguments
    generic, load, *_, add, _ = module.get("f").instructions
    for edit, message in [
        (lambda: load.set_operand(0, pointer), "use ir.set_access_pointer"),
        (lambda: load.clone({generic: pointer}), "cannot stand for"),
        (lambda: load.map_operands({generic: pointer}), "cannot stand for"),
        (lambda: add.map_operands({module.get("a"): module.get("b")}), "cannot stand for"),
        (lambda: ir.set_access_pointer(add, pointer), "expected a load"),
        (lambda: ir.set_access_pointer(load, add), "is not a pointer"),
        (lambda: ir.Builder.before(add).if_then(load), "needs an i1"),
    ]:
        with pytest.raises(EditError, match=message):
            edit()
    assert str(module) == text
    assert not pointer.has_more_users_than(1)


def test_if_then_updates_phis_and_keeps_allocas_static():
    module = parse("""
    define i32 @f(i1 %c, ptr %p) {
    entry:
      %first = alloca i32
      %v = load i32, ptr %p
      %second = alloca i32
      br label %end
    end:
      %r = phi i32 [ %v, %entry ]
      ret i32 %r
    }""")
    function = module.get("f")
    condition, pointer = function.arguments
    first, load, second, *_ = function.instructions
    builder = ir.Builder.at_start(function.entry)
    inside = builder.if_then(condition, "then").store(ir.constant(ir.I32, 1), pointer)
    after = builder.store(ir.constant(ir.I32, 2), pointer)
    assert function.entry.instructions[:2] == [first, second]
    assert function.entry.successors == [inside.block, builder.block]
    assert (inside.block.name, inside.block.successors) == ("then", [builder.block])
    assert after.next is load
    kernelpass.run(module, "verify")

    built = module.add_function("built", ir.FunctionType(ir.VOID, [ir.I1]))
    builder = ir.Builder.at_end(built.add_block())
    builder.if_then(built.arguments[0]).if_then(built.arguments[0])
    builder.ret()
    assert len(built.blocks) == 5
    kernelpass.run(module, "verify")


def test_the_underlying_object():
    module = parse("""
    @g = addrspace(3) global [4 x i32] undef
    @a = alias i32, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @g, i32 4)
    @w = weak alias i32, ptr addrspace(3) @g
    define void @f(i32 %i, ptr %p) {
      %in_g = getelementptr i32, ptr addrspacecast (ptr addrspace(3) @a to ptr), i32 %i
      %in_w = addrspacecast ptr addrspace(3) @w to ptr
      %loaded = load ptr, ptr %p
      %in_loaded = getelementptr i8, ptr %loaded, i32 1
      ret void
    dead:
      %self = getelementptr i8, ptr %self, i32 1
      ret void
    }""")
    pointers = [value for value in module.get("f").instructions if value.name]
    names = [analysis.underlying_object(pointer).name for pointer in pointers]
    assert names == ["g", "w", "loaded", "loaded", "self"]


def test_kernels_of_each_target():
    module = parse("""
    declare spir_kernel void @spir()
    declare amdgpu_kernel void @amd()
    declare ptx_kernel void @ptx()
    declare void @annotated()
    declare spir_func void @helper()
    !nvvm.annotations = !{!0, !1}
    !0 = !{ptr @annotated, !"maxntidx", i32 8, !"kernel", i32 1}
    !1 = !{ptr @helper, !"maxnreg", i32 1}
    """)
    assert list(map(analysis.is_kernel, module.functions)) == [True] * 4 + [False]

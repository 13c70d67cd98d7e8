"""The editing API: each edit leaves a module that the oldest llvm-as reads, and that runs."""

import ctypes

import pytest

import kernelpass
from kernelpass import KernelpassError, ir
from kernelpass.ir import I8, I32, I64, Builder
from tests.jit import Jit
from tests.support import assemble, clang, data, parse

LOOP = data("loop.ll")


@pytest.fixture
def module():
    return parse(LOOP)


def find(module, opcode, function="power"):
    return next(each for each in module.get(function).instructions if each.opcode == opcode)


def result(module, argument=5, name="f", version=14):
    kernelpass.run(module, "verify")
    assemble(version, str(module))
    return Jit(str(module)).function(name, ctypes.c_int32, ctypes.c_int32)(argument)


def test_walking(module):
    entry, loop, end = module.get("power").blocks
    multiply = find(module, "mul")
    assert (loop.successors, set(loop.predecessors)) == ([end, loop], {entry, loop})
    assert (multiply.type, multiply.flags, multiply.operands[1].signed) == (I32, ("nsw",), 2)
    assert {user.opcode for user in multiply.users} == {"phi", "ret"}
    assert ir.Phi(loop.phis[0]).incoming == [(find(module, "load"), entry), (multiply, loop)]
    assert ir.Load.of(multiply) is None
    assert module.get("start").users == [find(module, "load")]
    assert module.get("f").references == [module.get("power")]


def test_inserting_renumbers_and_keeps_comments(module):
    multiply = find(module, "mul")
    more = Builder.after(multiply).binary("add", multiply, 1)
    multiply.replace_uses_with(more, where=lambda user: user is not more)
    assert result(module) == 63
    assert "; double it\n  %6 = mul nsw i32 %4, 2\n  %7 = add i32 %6, 1\n" in str(module)
    assert "@start ; the first factor\n" in str(module)


def test_erasing_a_used_value_raises(module):
    for used in (
        find(module, "mul"),
        module.get("power"),
        module.get("start"),
        module.get("power").blocks[2],
    ):
        with pytest.raises(KernelpassError, match="cannot erase"):
            used.erase()
    assert str(module) == str(parse(LOOP))
    find(module, "load").replace_with(ir.constant(I32, 3))
    module.get("start").erase()
    assert result(module) == 96


def test_a_replacement_must_have_the_type(module):
    with pytest.raises(KernelpassError, match="has type i64"):
        find(module, "mul").replace_uses_with(ir.constant(I64, 1))


def test_moving_and_splitting(module):
    multiply = find(module, "mul")
    multiply.move_after(find(module, "icmp"))
    rest = multiply.block.split(multiply)
    assert multiply.block is rest
    assert result(module) == 32
    assert "; preds = %8\n" in str(module)


def test_erasing_a_block_updates_phis():
    module = parse("""
        define i32 @f(i32 %n) {
        entry: br label %end
        dead: %twice = add i32 %n, %n br label %end
        end: %r = phi i32 [ %n, %entry ], [ %twice, %dead ] ret i32 %r }""")
    module.get("f").blocks[1].erase()
    assert result(module) == 5


def test_renaming(module):
    module.get("start").name = 'the "start"\n'
    module.get("power").name = "2"
    for instruction in module.get("2").instructions:
        instruction.name = "x y" if instruction.type != ir.VOID else ""
    module.get("2").arguments[0].name = "x y"
    with pytest.raises(KernelpassError, match="already has a global named @f"):
        module.get("2").name = "f"
    assert result(module) == 32
    assert "; not @start" in str(module)
    assert kernelpass.parse(str(module)).get('the "start"\n')


def test_attributes_and_metadata_are_not_shared_after_an_edit(module):
    function, call = module.get("f"), ir.Call(find(module, "call", "f"))
    function.attributes = function.attributes.adding(
        "cold", ir.Attribute('k"', "v", is_string=True), ir.Attribute("alignstack", "16")
    )
    function.arguments[0].attributes = ir.Attributes(["noundef"])
    call.attributes, call.tail_marker = ir.Attributes(["noinline"]), "tail"
    node = module.metadata.tuple(['a "b"', ir.constant(I32, 1), None, function])
    function.metadata["my kind"] = call.instruction.metadata["note"] = node
    module.metadata.append_named("mine", node)
    assert result(module) == 32
    again = kernelpass.parse(str(module))
    assert again.get("f").attributes == function.attributes
    assert str(again.get("power").attributes) == "nounwind"
    assert again.get("f").metadata["my kind"].operands[0].text == 'a "b"'


@pytest.mark.parametrize(
    ("version", "text"), [(14, ""), (14, "; only a comment"), (16, "@p = global ptr null\n")]
)
def test_building_a_module_in_either_dialect(version, text):
    module = kernelpass.parse(text)
    pair = module.add_struct_type("pair", ir.StructType([I8, I32]))
    table = module.add_global_variable(
        "table", ir.aggregate(ir.ArrayType(I32, 2), [ir.constant(I32, n) for n in (10, 20)])
    )
    word = module.add_string("A")
    function = module.add_function("f", ir.FunctionType(I32, [I32]), argument_names=["n"])
    (n,) = function.arguments
    entry, odd, end = function.add_block(), function.add_block("odd"), function.add_block()
    build = Builder.at_end(entry)
    slot = build.alloca(pair, align=4)
    ir.intrinsics.memset(build, slot, 0, 8)
    field = build.gep(pair, slot, [0, 1])
    build.store(build.load(I32, build.gep(I32, table, [1])), field)
    build.atomic_rmw("add", field, n, "seq_cst")
    exchanged = build.cmpxchg(field, ir.constant(I32, 0), n, "seq_cst", "monotonic")
    build.fence("seq_cst")
    seen = build.extract_value(build.insert_value(exchanged, True, [1]), [0])
    build.switch(build.binary("and", n, 1), end, [(1, odd)])
    build.move_to_end(odd)
    lanes = build.insert_element(
        ir.zero(ir.VectorType(I32, 2)), build.cast("zext", build.load(I8, word), I32), 1
    )
    lanes = build.shuffle_vector(
        lanes, lanes, ir.aggregate(ir.VectorType(I32, 1), [ir.constant(I32, 1)])
    )
    total = build.binary(
        "add", seen, build.select(build.icmp("sgt", n, 0), build.extract_element(lanes, 0), 0)
    )
    build.branch(end)
    build.move_to_end(end)
    build.ret(build.phi(I32, [(seen, entry), (total, odd)]))
    assert (result(module, 4, version=version), result(module, 5, version=version)) == (24, 90)
    assert str(module).startswith(text.partition("@")[0])


def test_a_call_must_fit_its_callee(module):
    with pytest.raises(KernelpassError, match=r"cannot be called with \(i64\)"):
        Builder.before(find(module, "ret", "f")).call(module.get("power"), [ir.constant(I64, 1)])


def test_new_lines_follow_the_file():
    module = kernelpass.parse(str(parse(LOOP)).replace("\n", "\r\n"))
    multiply = find(module, "mul")
    multiply.block.split(multiply, "rest")
    module.add_function("g", ir.FunctionType(I32, []), attributes=ir.Attributes(["cold"]))
    assert result(module) == 32
    assert str(module).count("\n") == str(module).count("\r\n")


def test_debug_info_does_not_keep_a_value_alive():
    module = parse("""
        declare void @llvm.dbg.value(metadata, metadata, metadata)
        define void @f(i32 %n) {
          %dead = add i32 %n, 1
          call void @llvm.dbg.value(metadata !DIArgList(i32 %n, i32 %dead), metadata !0, metadata !DIExpression())
            #dbg_value(i32 %dead, !0, !DIExpression(), !0)
          ret void
        }
        !0 = !{}""")
    dead, call, _ = module.get("f").instructions
    assert dead.users == []
    dead.erase()
    assert "!DIArgList(i32 %n, i32 undef)" in str(call)
    assert str(call.next).startswith("#dbg_value(i32 undef,")


@pytest.mark.parametrize("stray", ["never inserted", "erased", "foreign"])
def test_a_stray_operand_is_an_error_and_never_another_value(module, stray):
    value = find(module, "call", "f") if stray == "foreign" else find(module, "mul").clone()
    if stray == "erased":
        Builder.before(find(module, "mul")).insert(value).erase()
    find(module, "ret").set_operand(0, value)
    with pytest.raises(KernelpassError, match="erased, never inserted, or is another function's"):
        str(module)


def test_an_object_from_before_llvms_passes_refuses_edits(module):
    multiply = find(module, "mul")
    kernelpass.run(module, "dce")
    with pytest.raises(KernelpassError, match="look it up anew"):
        multiply.set_operand(1, 3)


def test_numbers_flags_and_alignment(module):
    multiply, load = find(module, "mul"), find(module, "load")
    multiply.set_operand(1, 3)
    multiply.flags = "nuw nsw"
    load.align = 1
    load.align = 2
    assert str(load) == "%2 = load i32, i32* @start, align 2"
    assert result(module) == 243
    with pytest.raises(KernelpassError, match="not a predicate of icmp"):
        Builder.before(multiply).icmp("lt", load, 1)
    with pytest.raises(AttributeError):
        multiply.opcode = "shl"


def test_a_new_call_gets_the_location_that_debug_info_demands():
    module = kernelpass.parse(
        clang(
            14,
            "int n; void count(void) { n++; } int f(int a) { return a + n; }",
            "-g",
            language="c",
        )
    )
    Builder.at_start(module.get("f").entry).call(module.get("count"))
    assert result(module) == 6


def test_a_long_chain_of_aliases_has_the_address_space_of_its_end():
    chain = [f"@a{n} = alias i8, ptr addrspace(1) @a{n + 1}" for n in range(3000)]
    ends = ["@a3000 = addrspace(1) global i8 0", "@other = addrspace(3) global i8 0"]
    module = parse("\n".join([*chain, *ends]))
    assert module.get("a0").address_space == 1
    module.get("a2999").retarget(module.get("other"))
    assert module.get("a0").address_space == 3

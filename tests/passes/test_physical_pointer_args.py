"""Each situation that the rewrite must get right, in small modules that also run."""

import ctypes

import pytest

import kernelpass
from kernelpass import KernelpassError, ir
from kernelpass.analysis.opencl.metadata import address_arguments, argument_info
from tests.jit import Jit
from tests.support import assemble, data, parse, rewrite, run_tool

TYPED = data("typed_kernel.ll")

CALLING = data("calling_kernels.ll")

DECLARED = data("declared_kernel.ll")


def converted(text, version, pipeline="physical-pointer-args"):
    """The output as a module, once that version's llvm-as read it and a second run kept it."""
    output = rewrite(text, pipeline)
    assemble(version, output)
    assert rewrite(output.lstrip("\n"), pipeline) == output.lstrip("\n")
    return kernelpass.parse(output)


def types_of(module, name):
    return [str(argument.type) for argument in module.get(name).arguments]


def launch(module, name, *scalars, buffers=1, optimize=False):
    """What a kernel leaves in its leading buffers. The host passes pointers and addresses alike."""
    arrays = [(ctypes.c_int32 * 4)(5, 6, 7, 8) for _ in range(buffers)]
    types = [ctypes.c_void_p] * buffers + [ctypes.c_int64] * len(scalars)
    Jit(str(module), optimize=optimize).function(name, None, *types)(*arrays, *scalars)
    return [list(array) for array in arrays]


def assert_same_results(text, module, name, *scalars, **options):
    before = launch(text, name, *scalars, **options)
    assert launch(module, name, *scalars, **options) == before
    assert before[0] != [5, 6, 7, 8]


def test_only_global_and_constant_pointers_are_converted_used_or_not():
    text = """
        %pair = type { ptr addrspace(1), i32 }
        define spir_kernel void @k(ptr addrspace(1) %a, ptr addrspace(2) %idle, ptr addrspace(3) %l, ptr addrspace(4) %g, %pair %s, ptr addrspace(1) byval(%pair) %v, ptr addrspace(2) byref(%pair) %r) {
          store i32 1, ptr addrspace(1) %a
          ret void
        }"""
    module = converted(text, 22)
    kernel = module.get("k")
    assert types_of(module, "k") == ["i64", "i64", *types_of(parse(text), "k")[2:]]
    assert [function.name for function in module.functions] == ["k"]
    for address, space in zip(kernel.arguments, (1, 2), strict=False):
        (cast,) = address.users
        assert (cast.opcode, cast.type.address_space) == ("inttoptr", space)
        assert cast.metadata["clspv.pointer_from_pod"].operands == ()
    assert [record.address_space for record in address_arguments(kernel).values()] == [1, 2]


def test_addresses_are_64_bits_on_a_32_bit_target():
    text = 'target triple = "spir"\ndefine spir_kernel void @k(i8 addrspace(1)*) { ret void }'
    assert types_of(converted(text, 14), "k") == ["i64"]


@pytest.mark.parametrize("allocated", ["i8, align 1", "{ i8, i8 }", "i8, i32 4"])
def test_typed_pointers_keep_their_numbers_and_allocas_stay_first(allocated):
    text = TYPED.replace("ALLOCATED", allocated)
    module = converted(text, 14)
    opcodes = [each.opcode for each in module.get("count").entry.instructions]
    assert opcodes[:3] == ["alloca", "alloca", "inttoptr"]
    assert types_of(module, "look") == ["%opencl.image2d_ro_t addrspace(1)*"]
    assert "; writes %0" in str(module)
    assert_same_results(text, module, "count", 50)


def test_the_body_moves_without_being_parsed():
    module = parse(TYPED.replace("ALLOCATED", "i8, align 1").replace("add i32", "add !?"))
    kernelpass.run(module, verify=False)
    assert types_of(module, "count") == ["i64", "i64"]


def test_a_name_may_be_both_a_type_and_a_value():
    text = """
        %0 = type { i32 }
        %p = type { i32, i32 }
        define spir_kernel void @k(ptr addrspace(1) %0, ptr addrspace(1) %p) {
          %a = getelementptr %0, ptr addrspace(1) %0, i64 1
          %p.ptr = getelementptr %p, ptr addrspace(1) %p, i64 1
          store i32 1, ptr addrspace(1) %a
          store i32 2, ptr addrspace(1) %p.ptr
          ret void
        }"""
    assert_same_results(text, converted(text, 16), "k", buffers=2)


def test_layout_is_free_and_strings_are_not_code():
    text = """
        @text = constant [28 x i8] c"} define spin_kernel @k(%0;@"
          define /* { */
          spir_kernel void @"a kernel" ( ; (
            ptr addrspace( 1 ) %"\\6Fut", i64) { call void asm "# %out }", ""() store i32 3,
          ptr addrspace(1) %out ret void } define cc 76 void @b(ptr addrspace(1) %0){store i32 4,ptr addrspace(1) %00 ret void}"""
    module = converted(text, 22)
    assert (types_of(module, "a kernel"), types_of(module, "b")) == (["i64", "i64"], ["i64"])
    for kept in ('c"} define spin_kernel @k(%0;@"', '"# %out }"', "/* { */", "; ("):
        assert kept in str(module)
    assert_same_results(text.replace("cc 76", ""), str(module).replace("cc 76", ""), "a kernel", 0)


def test_pointer_attributes_go_and_the_others_stay():
    text = """
        define spir_kernel void @k(ptr addrspace(1) noundef writeonly align 4 captures(none) initializes((0, 4), (8, 12)) dead_on_return %p, ptr addrspace(1) inreg writable dead_on_unwind dereferenceable(8) "a"="b" %q, i8 signext %n) {
          ret void
        }"""
    arguments = converted(text, 22).get("k").arguments
    assert [str(each.attributes) for each in arguments] == ["noundef", 'inreg "a"="b"', "signext"]


@pytest.mark.parametrize(
    ("version", "restriction"),
    [
        (15, "argmemonly"),
        (15, "inaccessiblemem_or_argmemonly"),
        (19, "memory(argmem: write)"),
        (22, "memory(read, argmem: readwrite, inaccessiblemem: none)"),
    ],
)
def test_argument_memory_is_widened_in_a_new_group(version, restriction):
    text = f"""
        define spir_func void @helper(ptr addrspace(1) %p) #0 {{ ret void }}
        define spir_kernel void @mark(ptr addrspace(1) %p) #0 {{
          store i32 42, ptr addrspace(1) %p
          ret void
        }}
        attributes #0 = {{ noinline nounwind willreturn {restriction} }}"""
    module = converted(text, version)
    assert module.get("helper").attributes == parse(text).get("helper").attributes
    assert module.get("mark").attributes.memory_effects()["other"].endswith("write")
    host = """
        define i32 @host(ptr %p) {
          store i32 0, ptr %p
          %address = ptrtoint ptr %p to i64
          call void @mark(i64 %address)
          %seen = load i32, ptr %p
          ret i32 %seen
        }"""
    run = Jit(str(module) + host, optimize=True).function("host", ctypes.c_int32, ctypes.c_void_p)
    assert run((ctypes.c_int32 * 1)()) == 42


@pytest.mark.parametrize("pipeline", ["physical-pointer-args", "physical-pointer-args<no-inline>"])
def test_calls_of_a_kernel_go_to_its_inner_function(pipeline):
    module = converted(CALLING, 19, pipeline)
    inner = module.get("leaf.inner.1")
    assert (inner.linkage, inner.calling_convention) == ("internal", "spir_func")
    assert not ir.calls_of(module.get("leaf"))
    assert module.get("other_name").value_type == module.get("leaf").function_type
    assert (module.get("root.inner") is not None) == ("no-inline" in pipeline)
    assert_same_results(CALLING, module, "root", optimize=True)
    assert_same_results(CALLING, module, "leaf", 2)


def test_the_inner_function_loses_what_only_the_kernel_should_have():
    text = """
        $k = comdat any
        define weak_odr protected spir_kernel void @k(ptr addrspace(1) %p) addrspace(4) noinline optnone section "s" comdat align 8 !reqd_work_group_size !0 {
          ret void
        }
        !0 = !{i32 1, i32 1, i32 1}"""
    module = converted(text, 19, "physical-pointer-args<no-inline>")
    kernel, inner = module.functions
    assert (kernel.linkage, kernel.visibility, kernel.comdat) == ("weak_odr", "protected", "k")
    assert (kernel.section, kernel.align, kernel.address_space) == ("s", 8, 4)
    assert (inner.visibility, inner.comdat, list(inner.metadata)) == ("", "", [])
    assert "reqd_work_group_size" in kernel.metadata
    assert "call spir_func addrspace(4) void @k.inner" in str(kernel)
    assert len(converted(text, 19).functions) == 1


def test_a_declared_kernel_stays_declared_and_rewritten_modules_link():
    caller = """
        declare spir_kernel void @far(ptr addrspace(1) nocapture) argmemonly
        define spir_kernel void @near(ptr addrspace(1) %p) {
          call spir_kernel void @far(ptr addrspace(1) noundef nonnull align 4 %p) argmemonly
          ret void
        }"""
    callee = "define spir_kernel void @far(ptr addrspace(1) %p) { store i32 9, ptr addrspace(1) %p ret void }"
    module = converted(caller, 15)
    assert str(module.get("far")) == "declare spir_kernel void @far(i64)"
    (call,) = ir.calls_of(module.get("far"))
    assert (call.arguments[0].opcode, str(call.argument_attributes[0])) == ("ptrtoint", "noundef")
    assert "argmemonly" not in call.attributes
    buffer = (ctypes.c_int32 * 1)()
    Jit(str(module), rewrite(callee), optimize=True).function("near", None, ctypes.c_void_p)(buffer)
    assert buffer[0] == 9


@pytest.mark.parametrize(
    ("version", "pointer"), [(14, "i32 addrspace(1)*"), (22, "ptr addrspace(1)")]
)
def test_other_uses_follow_the_kernels_name(version, pointer):
    kernel = f"void ({pointer})* @k" if version == 14 else "ptr @k"
    erased = f"i8* bitcast ({kernel} to i8*)" if version == 14 else kernel
    byte_pointer = erased.split()[0]
    text = f"""
        @llvm.used = appending global [1 x {byte_pointer}] [{erased}], section "llvm.metadata"
        @slot = global {kernel}
        define spir_kernel void @k({pointer} %p) {{ ret void }}
        define {byte_pointer} @address() {{ ret {erased} }}
        !opencl.kernels = !{{!0}}
        !0 = !{{{kernel}}}"""
    module = converted(text, version, "physical-pointer-args<no-inline>")
    assert len(module.get("k").users) == 4
    assert len(module.get("k.inner").users) == 1
    assert module.metadata.named("opencl.kernels").operands[0].operands == (module.get("k"),)
    assert "bitcast (void (i32 addrspace(1)*)* bitcast" not in str(module)


@pytest.mark.parametrize("is_called", [False, True])
def test_block_addresses_follow_the_body(is_called):
    text = """
        @targets = constant [1 x ptr] [ptr blockaddress(@k, %3)]
        define spir_kernel void @k(ptr addrspace(1) %0) {
          %2 = load volatile ptr, ptr @targets
          indirectbr ptr %2, [label %3]
        3:
          store i32 1, ptr addrspace(1) %0
          ret void
        }"""
    if is_called:
        text += "define void @f(ptr addrspace(1) %p) { call spir_kernel void @k(ptr addrspace(1) %p) ret void }"
    assert_same_results(text, converted(text, 16), "k")


def test_numbered_kernels_and_globals_stay_consecutive():
    text = """
        @0 = private addrspace(2) constant i32 1
        @1 = private addrspace(2) constant i32 2
        define spir_kernel void @2(ptr addrspace(1) %p) { ret void }
        define spir_kernel void @k(ptr addrspace(1) %p) {
          %v = load i32, ptr addrspace(2) @1
          store i32 %v, ptr addrspace(1) %p
          ret void
        }"""
    module = converted(text, 15)
    assert [each.reference for each in (*module.global_variables, *module.functions)] == [
        "@0",
        "@1",
        "@k",
    ]
    assert_same_results(text, module, "k")


def test_an_old_constant_expression_comes_out_as_it_went_in():
    expression = "zext (i1 icmp eq (i64 and (i64 ptrtoint (i8 addrspace(3)* @tile to i64), i64 15), i64 0) to i32)"
    text = f"""
        @tile = internal addrspace(3) global i8 undef, align 1
        define spir_kernel void @k(i32 addrspace(1)* %out) {{
          store i32 {expression}, i32 addrspace(1)* %out
          ret void
        }}"""
    assert expression in str(converted(text, 14))


def test_use_list_orders_do_not_outlive_the_uses():
    text = """
        define spir_kernel void @k(ptr addrspace(1) %p) {
          store i32 1, ptr addrspace(1) %p
          store i32 2, ptr addrspace(1) %p
          ret void
          uselistorder ptr addrspace(1) %p, { 1, 0 }
        }"""
    assert_same_results(text, converted(text, 19), "k")


DESCRIBED = """
    define spir_kernel void @k(ptr addrspace(1) %picture, ptr addrspace(2) %sampler, ptr addrspace(1) %pipe, ptr addrspace(1) %out, ptr addrspace(1) %events) !kernel_arg_addr_space !0 !kernel_arg_type !1 !kernel_arg_base_type !2 !kernel_arg_type_qual !3 {
      ret void
    }
    define spir_func void @twin(ptr addrspace(1) %a) !kernel_arg_type !1 { ret void }
    !0 = !{i32 1, i32 0, i32 1, i32 1, i32 1}
    !1 = !{!"photo", !"sampler_t", !"int", !"real*", !"clk_event_t*"}
    !2 = !{!"image2d_t", !"sampler_t", !"int", !"float*", !"clk_event_t*"}
    !3 = !{!"", !"", !"pipe", !"volatile", !""}"""


def test_metadata_tells_handles_from_buffers_and_is_updated():
    module = converted(DESCRIBED, 16)
    kernel = module.get("k")
    assert [each == "i64" for each in types_of(module, "k")] == [False, False, False, True, True]
    out = kernel.arguments[3]
    assert [argument_info(out, kind) for kind in ("type", "base_type", "type_qual")] == [
        "ulong",
        "ulong",
        "",
    ]
    spaces = kernel.metadata["kernel_arg_addr_space"].operands
    assert [ir.integer_value(each) for each in spaces] == [1, 0, 1, 0, 0]
    assert address_arguments(kernel)[3] == (3, 1, "real*", "float*", "volatile")
    assert str(module.get("twin")) == str(parse(DESCRIBED).get("twin"))
    assert module.get("twin").metadata["kernel_arg_type"].operands[3].text == "real*"


def test_keep_arg_info_leaves_the_metadata():
    kernel = converted(DESCRIBED, 16, "physical-pointer-args<keep-arg-info>").get("k")
    assert argument_info(kernel.arguments[3], "type") == "real*"


def test_the_record_survives_optimisation():
    optimised = run_tool("opt-22", "-O2", "-S", input=rewrite(DESCRIBED))
    assert list(address_arguments(kernelpass.parse(optimised).get("k"))) == [3, 4]


def test_skip_and_convert_override():
    module = converted(DESCRIBED, 16, "physical-pointer-args<skip=k:3;convert=k:0;convert=k:2>")
    assert [each == "i64" for each in types_of(module, "k")] == [True, False, True, False, True]
    later = kernelpass.parse(rewrite(str(module)))
    assert list(address_arguments(later.get("k"))) == [0, 2, 3, 4]


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ("skip=kk:0", "no kernel 'kk'; did you mean 'k'"),
        ("skip=twin:0", "no kernel 'twin'"),
        ("skip=k:5", "has 5 arguments"),
        ("skip=k", "expected KERNEL:INDEX"),
        ("skip=k:1;convert=k:1", "both skip= and convert="),
    ],
)
def test_bad_overrides(parameters, message):
    with pytest.raises(KernelpassError, match=message):
        rewrite(DESCRIBED, f"physical-pointer-args<{parameters}>")


def test_a_scalar_cannot_be_converted():
    with pytest.raises(KernelpassError, match="the argument is 'float'"):
        rewrite(
            "define spir_kernel void @k(float %x) { ret void }",
            "physical-pointer-args<convert=k:0>",
        )


def test_without_metadata_handles_are_found_by_their_uses():
    text = """
        declare void @_Z4copy14ocl_image2d_roPU3AS1fS_(ptr addrspace(1), ptr addrspace(1), ptr addrspace(1))
        declare void @_Z3use11ocl_sampler(ptr addrspace(2))
        declare i32 @__read_pipe_2(ptr addrspace(1), ptr addrspace(4), i32, i32)
        define void @helper(ptr addrspace(2) %s) {
          call void @_Z3use11ocl_sampler(ptr addrspace(2) %s)
          ret void
        }
        define spir_kernel void @k(ptr addrspace(1) %a, ptr addrspace(1) %buffer, ptr addrspace(1) %b, ptr addrspace(2) %s, ptr addrspace(1) %pipe, ptr addrspace(1) %packet, ptr addrspace(1) %idle) {
          %slot = alloca ptr addrspace(1)
          store ptr addrspace(1) %a, ptr %slot
          %again = load ptr addrspace(1), ptr %slot
          call void @_Z4copy14ocl_image2d_roPU3AS1fS_(ptr addrspace(1) %again, ptr addrspace(1) %buffer, ptr addrspace(1) %b)
          call void @helper(ptr addrspace(2) %s)
          %generic = addrspacecast ptr addrspace(1) %packet to ptr addrspace(4)
          %status = call i32 @__read_pipe_2(ptr addrspace(1) %pipe, ptr addrspace(4) %generic, i32 4, i32 4)
          ret void
        }"""
    assert list(address_arguments(converted(text, 16).get("k"))) == [1, 5, 6]


def test_a_declared_kernel_goes_by_its_callers():
    module = converted(DECLARED.replace("SECOND", "%image"), 16)
    assert types_of(module, "far") == ["ptr addrspace(1)", "i64"]


def test_callers_that_disagree_need_an_override():
    text = DECLARED.replace("SECOND", "%buffer")
    with pytest.raises(KernelpassError, match=r"callers disagree.*skip=far:0.*convert=far:0"):
        rewrite(text)
    assert types_of(converted(text, 16, "physical-pointer-args<convert=far:0>"), "far") == [
        "i64",
        "i64",
    ]


def test_a_module_with_nothing_to_convert_is_unchanged():
    text = "; top\r\n@unused = private addrspace(2) constant i8 0\r\ndefine spir_kernel void @k(i32) { ret void } ; end"
    assert rewrite(text) == text


SHARING = """
    declare void @_Z4read14ocl_image2d_ro(ptr addrspace(1))
    declare void @_Z17__spirv_ImageReadPU3AS133__spirv_Image__void_1_0_0_0_0_0_0(ptr addrspace(1))
    define ptr addrspace(1) @same(ptr addrspace(1) %p) { ret ptr addrspace(1) %p }
    define spir_kernel void @k(ptr addrspace(1) %image, ptr addrspace(1) %buffer, ptr addrspace(1) %spirv) {
      %both = alloca { ptr addrspace(1), [2 x ptr addrspace(1)] }
      %second = getelementptr { ptr addrspace(1), [2 x ptr addrspace(1)] }, ptr %both, i32 0, i32 1, i32 1
      %a = call ptr addrspace(1) @same(ptr addrspace(1) %image)
      %b = call ptr addrspace(1) @same(ptr addrspace(1) %buffer)
      store ptr addrspace(1) %a, ptr %second
      store ptr addrspace(1) %b, ptr %both
      %c = load ptr addrspace(1), ptr %second
      %d = load ptr addrspace(1), ptr %both
      call void @_Z4read14ocl_image2d_ro(ptr addrspace(1) %c)
      call void @_Z17__spirv_ImageReadPU3AS133__spirv_Image__void_1_0_0_0_0_0_0(ptr addrspace(1) %spirv)
      store i32 1, ptr addrspace(1) %d
      ret void
    }"""


def test_an_image_and_a_buffer_may_share_a_helper_and_a_struct():
    assert list(address_arguments(converted(SHARING, 16).get("k"))) == [1]


def test_an_argument_that_is_used_as_both_needs_an_override():
    with pytest.raises(KernelpassError, match=r"both as memory and as.*skip=k:0"):
        rewrite(SHARING.replace("i32 1, ptr addrspace(1) %d", "i32 1, ptr addrspace(1) %c"))


def test_spir_1_2_metadata_is_updated_too():
    text = """
        define spir_kernel void @k(i32 %n, i32 addrspace(1)* %p) { ret void }
        !opencl.kernels = !{!0}
        !0 = !{void (i32, i32 addrspace(1)*)* @k, !1}
        !1 = !{!"kernel_arg_type", !"int", !"int*"}"""
    (entry,) = converted(text, 14).metadata.named("opencl.kernels").operands
    assert [each.text for each in entry.operands[1].operands] == ["kernel_arg_type", "int", "ulong"]


def test_kernels_of_other_targets_get_a_warning():
    module = parse("define amdgpu_kernel void @k(ptr addrspace(1) %p) { ret void }")
    assert "not amdgpu_kernel" in kernelpass.run(module).messages[0]


def test_a_keyword_may_follow_a_number_without_a_space():
    text = "define spir_kernel void @k(ptr addrspace(1) %0) { store i32 1, ptr addrspace(1) %0ret void }"
    assert_same_results(text, converted(text, 22), "k")

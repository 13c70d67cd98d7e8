"""An example for each row of the table of versions.

In a text, `[[new=>old]]` marks what converting across the boundary must replace. A text with no
mark is changed by an edit, which has a test of its own for what the result computes.
"""

import re
from typing import NamedTuple

MARK = re.compile(r"\[\[(.*?)=>(.*?)\]\]", re.DOTALL)


class Example(NamedTuple):
    reader: int  # This version reads the text, and its neighbour `other` does not.
    other: int
    marked: str
    refusal: str = ""
    is_misread: bool = False  # The other version assembles the text, but takes another meaning.

    @property
    def text(self):
        return MARK.sub(r"\1", self.marked)

    @property
    def expected(self):
        return MARK.sub(r"\2", self.marked) if MARK.search(self.marked) else None


def since(version, marked, **options):
    return Example(version, version - 1, marked + "\n", **options)


def until(version, marked, **options):
    return Example(version, version + 1, marked + "\n", **options)


def body(*lines, arguments="ptr %p, i32 %x, float %f, <4 x i32> %v, <4 x i1> %m"):
    return f"define void @f({arguments}) {{\n  " + "\n  ".join(lines) + "\n  ret void\n}\n"


def typed_body(*lines):
    return body(*lines, arguments="float* %p, float %f, i8** %q")


def assumption(bundles):
    return body(f"call void @llvm.assume(i1 true) [ {bundles} ]") + "declare void @llvm.assume(i1)"


def function_attribute(marked):
    return "declare void @f() cold" + marked


def parameter_attribute(marked):
    return f"declare void @f(ptr{marked})"


def node(marked):
    return f'!named = !{{!0}}\n!0 = {marked}\n!1 = !DIFile(filename: "a.c", directory: "")'


def unit(language):
    return with_debug_info().replace("language: DW_LANG_C99", language)


def with_debug_info(*lines, retained="", imports="", nodes=""):
    """Make a function whose lines may use the variable `!5` and the location `!6`."""
    statements = "".join(f"  {line}\n" for line in lines)
    return f"""define void @f(i32 %x) !dbg !3 {{
{statements}  ret void
}}
!llvm.dbg.cu = !{{!0}}
!llvm.module.flags = !{{!2}}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug{imports})
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{{i32 2, !"Debug Info Version", i32 3}}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0{retained})
!4 = !DISubroutineType(types: !{{}})
!5 = !DILocalVariable(name: "x", scope: !3, file: !1)
!6 = !DILocation(line: 1, scope: !3)
{nodes}"""


def atomic(version, operation, operand):
    return since(version, body(f"%r = atomicrmw {operation} ptr %p, {operand} monotonic"))


# Each is a constant that LLVM cannot fold.
INTEGER = "i64 ptrtoint (i8* @g to i64)"
NARROW = "i32 ptrtoint (i8* @g to i32)"
REAL = f"double bitcast ({INTEGER} to double)"
SHORT = f"float bitcast ({NARROW} to float)"
CONDITION = "i1 ptrtoint (i8* @g to i1)"
PAIR = f"{{ i64 }} select ({CONDITION}, {{ i64 }} zeroinitializer, {{ i64 }} {{ i64 1 }})"
EXPRESSIONS = [
    *((14, f"i64 {opcode} ({INTEGER}, i64 7)") for opcode in ("udiv", "sdiv", "urem", "srem")),
    *((14, f"double f{name} ({REAL}, double 7.0)") for name in ("add", "sub", "mul", "div", "rem")),
    (14, f"i64 extractvalue ({PAIR}, 0)"),
    (14, f"{{ i64 }} insertvalue ({{ i64 }} undef, {INTEGER}, 0)"),
    (15, f"double fneg ({REAL})"),
    (16, f"i64 select ({CONDITION}, i64 3, i64 7)"),
    *((17, f"i64 {opcode} ({INTEGER}, i64 7)") for opcode in ("and", "or", "lshr", "ashr")),
    *((17, f"i64 {opcode} ({NARROW} to i64)") for opcode in ("zext", "sext")),
    (17, f"float fptrunc ({REAL} to float)"),
    (17, f"double fpext ({SHORT} to double)"),
    *((17, f"i64 {opcode} ({REAL} to i64)") for opcode in ("fptoui", "fptosi")),
    *((17, f"double {opcode} ({INTEGER} to double)") for opcode in ("uitofp", "sitofp")),
    (18, f"i1 icmp ult ({INTEGER}, i64 7)"),
    (18, f"i1 fcmp olt ({REAL}, double 7.0)"),
    (18, f"i64 shl ({INTEGER}, i64 7)"),
    (20, f"i64 mul ({INTEGER}, i64 7)"),
]


def returning(constant):
    type_ = re.match(r"\{ i64 \}|\w+", constant)[0]
    return f"@g = external global i8\ndefine {type_} @f() {{\n  ret {constant}\n}}"


KERNEL = "define spir_kernel void @k() {\n  ret void\n}\n"
INVOKING = """declare i32 @personality(...)
define void @f() personality ptr @personality {
  invoke spir_kernel void @k() to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup
  br label %done
done:
  ret void
}"""
TWO_FLOATS = "{ float, float }"
IMPORT = "!7 = !{!8}\n!8 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !3, entity: !0)"
STATIC_VARIABLE = """!7 = !{!8}
!8 = !DIGlobalVariableExpression(var: !9, expr: !DIExpression())
!9 = distinct !DIGlobalVariable(name: "s", scope: !3, type: !DIBasicType())"""
AVX512 = 'declare void @f() "target-features"="+avx512f[[=>,+evex512]]"'

EXAMPLES = [
    # 23
    since(23, "@g = global float [[f0x3DCCCCCD=>0x3FB99999A0000000]]"),
    since(23, "@g = global float [[+inf=>0x7FF0000000000000]]"),
    since(23, "@g = global float [[-qnan=>0xFFF8000000000000]]"),
    since(23, "@g = global float [[0x1.8p1=>3.000000e+00]]"),
    since(23, "@g = global float [[1.000000e-01=>0x3FB99999A0000000]]"),
    since(23, body("%b = load [[b64=>i64]], ptr %p", "%q = [[bitcast b64=>inttoptr i64]] %b to ptr")),
    since(23, body("%b = [[bitcast=>ptrtoint]] ptr %p to [[b64=>i64]]")),
    since(23, function_attribute(' [[denormal_fpenv(preservesign|ieee)=>"denormal-fp-math"="preserve-sign,ieee"]]')),
    since(23, parameter_attribute("[[ dead_on_return(4)=>]]")),
    since(23, "define void @f()[[ prefalign(16)=>]] {\n  ret void\n}"),
    since(23, function_attribute(" memory([[target_mem=>inaccessiblemem]]: read)")),
    *(since(23, function_attribute(f' [[{word}=>"kernelpass-{word}"]]')) for word in ("noipa", "flatten", "nooutline")),
    since(23, body("%r = sitofp[[ nsz=>]] i32 %x to float")),
    since(23, body("%r = uitofp[[ nsz nneg=>]] i32 %x to float")),
    since(23, function_attribute(' "uniform-work-group-size"[[=>="true"]]'), is_misread=True),
    since(23, with_debug_info(retained=", retainedNodes: !7", nodes=STATIC_VARIABLE)),
    atomic(23, "fmaximumnum", "float %f"),
    atomic(23, "fminimumnum", "float %f"),
    since(23, '[[module asm(target_features: "+sse", target_cpu: "x86-64")\n  "a:"\n  "b:"=>module asm "a:"\nmodule asm "b:"]]'),
    since(23, 'module asm[[\n  "a:"\n  "b:"=> "a:"\nmodule asm "b:"]]'),
    since(23, node('!DIBasicType(name: "file:",[[ file: !1, line: 1, scope: !1,=>]] size: 32)')),
    since(23, node("!DIFixedPointType([[file: !1, line: 1, =>]]encoding: DW_ATE_signed_fixed, kind: Binary)")),
    since(23, unit("language: DW_LANG_C99[[, dialect: DW_LLVM_LANG_DIALECT_simt=>]]")),
    since(23, unit("sourceLanguageName: DW_LNAME_[[HIP=>C_plus_plus]]")),
    since(23, assumption('"[[dereferenceable_or_null=>ignore]]"(ptr %p, i32 %x)')),
    # 22
    since(22, 'declare ptx_kernel void @f(ptr byval(i32) "nvvm.grid_constant")', is_misread=True),
    since(22, function_attribute("[[ nocreateundeforpoison=>]]")),
    since(22, body("%r = [[ptrtoaddr=>ptrtoint]] ptr %p to i64")),
    since(22, function_attribute(" memory([[target_mem0=>inaccessiblemem]]: write)")),
    since(22, body("%a = alloca i8", "call void @llvm.lifetime.start.p0([[=>i64 -1, ]]ptr %a)") + "declare void @llvm.lifetime.start.p0([[=>i64 immarg, ]]ptr)"),
    since(22, body("call void @llvm.masked.store.v4i32.p0(<4 x i32> %v, ptr align 4 %p, <4 x i1> %m)")),
    since(22, body("%r = load atomic <2 x i32>, ptr %p monotonic, align 8"), refusal="atomic access of a vector"),
    since(22, function_attribute(' "frame-pointer"="non-leaf[[-no-reserve=>]]"')),
    since(22, unit("[[sourceLanguageName: DW_LNAME_=>language: DW_LANG_]]C_plus_plus")),
    since(22, unit("[[sourceLanguageName: DW_LNAME_Zig=>language: DW_LANG_C]]")),
    since(22, AVX512, is_misread=True),
    since(22, '!llvm.module.flags = !{!0}\n!0 = !{i32 7, !"frame-pointer", i32 [[4=>1]]}', is_misread=True),
    since(22, 'define void @f()[[ !prof !0=>]] {\n  ret void\n}\n!0 = !{!"unknown", !"pass"}'),
    # 21
    since(21, function_attribute(' "nvvm.maxntid"="128"'), is_misread=True),
    since(21, assumption('"[[dereferenceable=>ignore]]"(ptr %p, i32 %x), "dereferenceable"(ptr %p, i32 4)')),
    since(21, parameter_attribute("[[ dead_on_return=>]]")),
    since(21, function_attribute(" memory([[errnomem: write=>write, argmem: none, inaccessiblemem: none]])")),
    since(21, node("!DISubroutineType(cc: [[DW_CC_LLVM_DeviceKernel=>DW_CC_LLVM_OpenCLKernel]], types: null)")),
    since(21, "declare alignstack(4) i32 @f()", refusal="'alignstack' on a result"),
    atomic(21, "fmaximum", "float %f"),
    atomic(21, "fminimum", "float %f"),
    # 20
    since(20, "declare void @f(ptr [[captures(none)=>nocapture]], ptr[[ captures(address)=>]])"),
    since(20, "declare[[ nofpclass(nan)=>]] " + TWO_FLOATS + " @f()"),
    since(20, "declare void @f(" + TWO_FLOATS + " noundef[[ nofpclass(inf)=>]])"),
    since(20, body("%r = icmp[[ samesign=>]] ult i32 %x, 1")),
    since(20, "declare void @f(i32[[ noext=>]])"),
    since(20, function_attribute("[[ nodivergencesource=>]]")),
    since(20, function_attribute("[[ coro_elide_safe=>]]")),
    since(20, body("%r = fpext[[ nnan=>]] float %f to double")),
    since(20, body("%r = fptrunc[[ fast=>]] float %f to half")),
    since(20, body("%r = call[[ nnan=>]] " + TWO_FLOATS + " %p()")),
    since(20, body("br label %next", "next:", "%r = phi[[ nnan=>]] " + TWO_FLOATS + " [ undef, %0 ]")),
    since(20, body("%r = select[[ nnan=>]] i1 true, " + f"{TWO_FLOATS} undef, {TWO_FLOATS} undef")),
    since(20, "[[/* one\ntwo */=>; one\n;two \n]]declare void @f()"),
    since(20, body('%a = alloca target("riscv.vector.tuple", <vscale x 8 x i8>, 2)'), refusal="tuple of vectors"),
    atomic(20, "usub_cond", "i32 %x"),
    atomic(20, "usub_sat", "i32 %x"),
    # 19
    since(19, "declare void @f(i8[[ range(i8 -1, 2)=>]])"),
    since(19, parameter_attribute("[[ initializes((0, 4))=>]]")),
    since(19, "@g = global ptr getelementptr[[ inrange(0, 8)=>]] (i8, ptr @g, i64 8)"),
    since(19, body("%r = uitofp[[ nneg=>]] i32 %x to float")),
    since(19, body("%r = trunc[[ nuw nsw=>]] i32 %x to i8")),
    since(19, body("%r = getelementptr inbounds[[ nuw=>]] i8, ptr %p, i64 1", "%s = getelementptr[[ nusw=>]] i8, ptr %p, i64 1")),
    since(19, with_debug_info("#dbg_value(i32 %x, !5, !DIExpression(), !6)")),
    since(19, body("br i1 true, label %a, label %a, !prof !0", "a:") + '!0 = !{!"branch_weights"[[, !"expected"=>]], i32 1, i32 9}'),
    since(19, function_attribute(' "frame-pointer"="[[reserved=>all]]"')),
    atomic(19, "fadd", "<2 x float> zeroinitializer"),
    since(19, function_attribute(' "branch-target-enforcement"[[=>="true"]]')),
    since(19, node("!DIDerivedType(tag: DW_TAG_[[template_alias=>typedef]], baseType: null)")),
    since(19, node("!DISubrange([[=>count: -1]])")),
    since(19, node("!DISubrange([[=>count: -1, ]]lowerBound: 1)")),
    # 18
    since(18, parameter_attribute("[[ writable=>]]")),
    since(18, parameter_attribute("[[ dead_on_unwind=>]]")),
    since(18, function_attribute("[[ optdebug=>]]")),
    since(18, function_attribute("[[ coro_only_destroy_when_complete=>]]")),
    since(18, body("%r = or[[ disjoint=>]] i32 %x, 1")),
    since(18, body("%r = zext[[ nneg=>]] i32 %x to i64")),
    since(18, "@g = global <2 x i32> [[splat (i32 1)=><i32 1, i32 1>]]"),
    since(18, node("!DIDerivedType(tag: DW_TAG_[[variable=>member]], baseType: null, flags: DIFlagStaticMember)")),
    since(18, "declare [2 x <vscale x 2 x i64>] @f()", refusal="array of scalable vectors"),
    # 17
    since(17, "declare void @f(float[[ nofpclass(nan)=>]])"),
    since(17, body("%r = load <4 x i32>, ptr %p[[, !range !0=>]]", "%s = tail call <4 x i32> %p()[[, !range !0=>]]") + "!0 = !{i32 0, i32 2}"),
    since(17, body('%a = alloca target("aarch64.svcount")'), refusal="aarch64.svcount"),
    since(17, body("%a = alloca i8, !annotation ![[0=>2]]") + '!0 = !{!"a", !1}\n!1 = !{!"b", !"c"}[[=>\n!2 = !{!"a", !"b", !"c"}]]'),
    since(17, "%pair = type { <vscale x 2 x i64>, <vscale x 2 x i64> }\n" + body("%a = alloca %pair"), refusal="cannot hold %pair in memory"),
    # 16
    since(16, "define available_externally void @f() { ret void }\n@a = available_externally dso_local alias void (), ptr @f", refusal="available_externally alias"),
    since(16, function_attribute(" [[memory(argmem: read)=>argmemonly readonly]]")),
    since(16, body("%r = load i8, ptr %p[[, !range !0=>]]") + "!0 = !{i8 0, i8 2}", is_misread=True),
    since(16, body("%r = load ptr, ptr %p[[, !nonnull !0=>]]") + "!0 = !{}", is_misread=True),
    since(16, body("%r = load ptr, ptr %p[[, !align !0=>]]") + "!0 = !{i64 8}", is_misread=True),
    since(16, 'declare void @f(ptr addrspace("A"))', refusal="symbolic address space"),
    since(16, function_attribute(" [[skipprofile=>noprofile]]")),
    since(16, 'target triple = "spir64"\ndeclare void @f(target("spirv.Sampler"))'),
    since(16, body("%a = alloca i8[[, !DIAssignID !0=>]]") + "!0 = distinct [[!DIAssignID()=>!{}]]"),
    since(16, body('call void @llvm.assume(i1 true) [ "[[separate_storage=>ignore]]"(ptr %p, ptr null) ]') + "declare void @llvm.assume(i1)"),
    atomic(16, "uinc_wrap", "i32 %x"),
    atomic(16, "udec_wrap", "i32 %x"),
    # 15
    since(15, "declare void @f([[ptr=>i8*]])"),
    since(15, typed_body('callbr void asm "", "!i"() to label %a [label %b]', "a:", "br label %b", "b:"), refusal="'callbr' with a label constraint"),
    since(15, function_attribute('[[ allockind("free")=>]]')),
    since(15, function_attribute(" uwtable[[(sync)=>]]")),
    since(15, "declare void @f(i8*[[ allocptr=>]])"),
    since(15, "declare void @f(i64[[ allocalign=>]])"),
    since(15, function_attribute("[[ nosanitize_bounds=>]]")),
    since(15, "@g = global i8 0[[, no_sanitize_address, no_sanitize_hwaddress, sanitize_address_dyninit=>]]"),
    since(15, "@g = global i8 0, sanitize_memtag", refusal="'sanitize_memtag' on a variable"),
    since(15, 'target datalayout = "e"\n' + typed_body("%r = atomicrmw xchg i8** %q, i8* null monotonic")),
    since(15, node('distinct !DIGlobalVariable([[=>name: ".str", ]]type: !DIBasicType())')),
    since(15, '!llvm.module.flags = !{!0}\n!0 = !{i32 [[8=>7]], !"PIC Level", i32 2}'),
    since(15, typed_body("%r = atomicrmw fmax float* %p, float %f monotonic")),
    since(15, typed_body("%r = atomicrmw fmin float* %p, float %f monotonic")),
    # These were dropped.
    *(until(last, returning(constant)) for last, constant in EXPRESSIONS),
    until(14, "define void @f() {\n" + '  callbr void asm "", "i"(i8* blockaddress(@f, %b)) to label %a [label %b]\na:\n  ret void\nb:\n  ret void\n}', refusal="'callbr' with a blockaddress"),
    until(17, AVX512, is_misread=True),
    until(18, "@g = global ptr getelementptr ({ [2 x ptr] }, ptr @g, i32 0,[[ inrange=>]] i32 0, i32 1)"),
    until(19, "declare void @f([[x86_mmx=><1 x i64>]])"),
    until(20, node("!DISubroutineType(cc: [[DW_CC_LLVM_OpenCLKernel=>DW_CC_LLVM_DeviceKernel]], types: null)")),
    until(20, KERNEL + body("call spir_kernel void @k()")),
    until(20, KERNEL + INVOKING),
    until(22, function_attribute(' [["kernelpass-noipa"=>noipa]]'), is_misread=True),
    until(22, function_attribute(' [["denormal-fp-math"="preserve-sign,ieee"=>denormal_fpenv(preservesign|ieee)]]'), is_misread=True),
    until(22, function_attribute(' "uniform-work-group-size"[[="true"=>]]'), is_misread=True),
    until(22, with_debug_info(imports=", imports: !7", nodes=IMPORT)),
]  # fmt: skip

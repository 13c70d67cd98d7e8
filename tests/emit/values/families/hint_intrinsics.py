"""These rows run the intrinsics that speak only to an optimizer, and must change no value."""

from tests.emit.values.number_types import BOOL, FLOAT, INT, LONG
from tests.emit.values.rows import intrinsic, llvm

GLOBAL = "ptr addrspace(1)"
# An annotation has a text, a file name and a line, and all but `llvm.annotation` have arguments.
ANNOTATION = ["ptr null", "ptr null", "i32 1"]


def call(returned, name, arguments):
    """Return the text of a call, and the declaration that it needs."""
    parameters = ", ".join(argument.rpartition(" ")[0] for argument in arguments)
    declaration = f"declare {returned} @llvm.{name}({parameters})"
    return f"call {returned} @llvm.{name}({', '.join(arguments)})", declaration


def value_hint(name, arguments, result, reference):
    text, declaration = call(result.llvm, name, arguments)
    code = f"%r = {text}"
    return llvm(f"llvm.{name}", code, result, [INT, INT], reference, declarations=[declaration])


def pointer_hint(name, *arguments):
    text, declaration = call(GLOBAL, name, [f"{GLOBAL} %pa", *arguments])
    code = f"%same = {text} \n %r = load i32, {GLOBAL} %same"
    return llvm(f"llvm.{name}", code, INT, [INT], lambda a: a, declarations=[declaration])


def without_result(name, *arguments):
    text, declaration = call("void", name, arguments)
    code = f"{text} \n %r = load i32, {GLOBAL} %pa"
    return llvm(f"llvm.{name}", code, INT, [INT], lambda a: a, declarations=[declaration])


def object_size(is_minimum, reference):
    """The size is unknown, since the pointer comes from a kernel's parameter."""
    arguments = [f"{GLOBAL} %pa", f"i1 {is_minimum}", "i1 true", "i1 false"]
    text, declaration = call("i64", "objectsize.i64.p1", arguments)
    label = f"llvm.objectsize with {is_minimum}"
    return llvm(label, f"%r = {text}", LONG, [INT], reference, declarations=[declaration])


LIFETIME = """
    %slot = alloca i32
    call void @llvm.lifetime.start.p0(ptr %slot)
    store i32 %a, ptr %slot
    %token = call ptr @llvm.invariant.start.p0(i64 4, ptr %slot)
    %r = load i32, ptr %slot
    call void @llvm.invariant.end.p0(ptr %token, i64 4, ptr %slot)
    call void @llvm.lifetime.end.p0(ptr %slot)
"""
LIFETIME_DECLARATIONS = [
    "declare void @llvm.lifetime.start.p0(ptr)",
    "declare void @llvm.lifetime.end.p0(ptr)",
    "declare ptr @llvm.invariant.start.p0(i64, ptr)",
    "declare void @llvm.invariant.end.p0(ptr, i64, ptr)",
]
POINTER_MASK = f"""
    %inside = getelementptr i8, {GLOBAL} %pa, i32 %b
    %aligned = call {GLOBAL} @llvm.ptrmask.p1.i64({GLOBAL} %inside, i64 -4)
    %r = load i32, {GLOBAL} %aligned
"""
SCOPES = """
!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
"""
SCOPE_DECLARATION = f"""
    call void @llvm.experimental.noalias.scope.decl(metadata !0)
    %r = load i32, {GLOBAL} %pa, !alias.scope !0
"""

ROWS = [
    value_hint("expect.i32", ["i32 %a", "i32 7"], INT, lambda a, b: a),
    value_hint(
        "expect.with.probability.i32", ["i32 %a", "i32 7", "double 0.5"], INT, lambda a, b: a
    ),
    value_hint("annotation.i32.p0", ["i32 %a", *ANNOTATION], INT, lambda a, b: a),
    value_hint("ssa.copy.i32", ["i32 %b"], INT, lambda a, b: b),
    value_hint("is.constant.i32", ["i32 %a"], BOOL, lambda a, b: False),
    intrinsic("arithmetic.fence", FLOAT, [FLOAT], lambda a: a),
    pointer_hint("launder.invariant.group.p1"),
    pointer_hint("strip.invariant.group.p1"),
    pointer_hint("ptr.annotation.p1.p0", *ANNOTATION, "ptr null"),
    without_result("assume", "i1 true"),
    without_result("donothing"),
    without_result("sideeffect"),
    without_result("prefetch.p1", f"{GLOBAL} %pa", "i32 0", "i32 3", "i32 1"),
    without_result("var.annotation.p1.p0", f"{GLOBAL} %pa", *ANNOTATION, "ptr null"),
    without_result("pseudoprobe", "i64 1", "i64 2", "i32 0", "i64 -1"),
    llvm(
        "llvm.fake.use",
        "call void (...) @llvm.fake.use(i32 %a) \n %r = add i32 %a, 1",
        INT,
        [INT],
        lambda a: a + 1,
        declarations=["declare void @llvm.fake.use(...)"],
    ),
    llvm(
        "llvm.experimental.convergence.anchor",
        "%token = call token @llvm.experimental.convergence.anchor() \n %r = add i32 %a, 1",
        INT,
        [INT],
        lambda a: a + 1,
        declarations=["declare token @llvm.experimental.convergence.anchor()"],
    ),
    object_size("true", lambda a: 0),
    object_size("false", lambda a: -1),
    llvm(
        "llvm.lifetime, llvm.invariant",
        LIFETIME,
        INT,
        [INT],
        lambda a: a,
        declarations=LIFETIME_DECLARATIONS,
    ),
    llvm(
        "llvm.experimental.noalias.scope.decl",
        SCOPE_DECLARATION,
        INT,
        [INT],
        lambda a: a,
        declarations=["declare void @llvm.experimental.noalias.scope.decl(metadata)", SCOPES],
    ),
    llvm(
        "llvm.ptrmask",
        POINTER_MASK,
        INT,
        [INT.vector(4), INT],
        lambda a, b: a[b // 4],
        values=[[(1, 2, 3, 4)], range(16)],
        by_lane=False,
        declarations=[f"declare {GLOBAL} @llvm.ptrmask.p1.i64({GLOBAL}, i64)"],
    ),
]

"""The inliner on IR that is written for one case each."""

import textwrap
from ctypes import addressof, c_int, c_void_p

import pytest

import kernelpass
from kernelpass import KernelpassError, ir
from kernelpass.analysis.calls import call_graph, calls_in
from tests.jit import Jit
from tests.support import assemble, cli, parse, rewrite


def inlined(text, pipeline="inline-calls", version=19):
    output = rewrite(text, pipeline)
    assemble(version, output)
    return kernelpass.parse(output)


def callees(module, name):
    return [call.callee.reference[1:] for call in calls_in(module.get(name))]


def results(text, inputs, optimize=False):
    function = Jit(textwrap.dedent(str(text)), optimize=optimize).function("main", c_int, c_int)
    return [function(each) for each in inputs]


def test_several_returns_none_and_phis():
    text = """
        declare void @abort()
        define internal i32 @stop() { call void @abort() unreachable }
        define internal i32 @same(i32 %x) { ret i32 %x }
        define internal i32 @steps(i32 %n) {
        entry: %none = icmp sle i32 %n, 0  br i1 %none, label %early, label %loop
        done: ret i32 %sum
        loop:
          %i = phi i32 [ 0, %entry ], [ %next, %loop ]  %old = phi i32 [ 1, %entry ], [ %sum, %loop ]
          %sum = add i32 %old, %i  %next = add i32 %i, 1  %more = icmp slt i32 %next, %n
          br i1 %more, label %loop, label %done
        early: ret i32 -1
        }
        define i32 @main(i32 %x) {
        entry: %a = call i32 @steps(i32 %x)  %late = alloca i32  store i32 %a, ptr %late
          %b = call i32 @same(i32 %a)  %c = call i32 @same(i32 %b)
          switch i32 %x, label %end [ i32 99, label %bad  i32 1, label %end ]
        bad: %d = call i32 @stop()  br label %end
        end: %r = phi i32 [ %c, %entry ], [ %c, %entry ], [ %d, %bad ]
          %l = load i32, ptr %late  %s = add i32 %r, %l  ret i32 %s
        dead: %loop = call i32 @same(i32 %loop)  ret i32 %loop
        }"""
    module = inlined(text)
    assert results(module, [0, 1, 5]) == results(text, [0, 1, 5]) == [-2, 2, 22]
    assert [each.name for each in module.functions] == ["abort", "main"]
    allocas = filter(None, map(ir.Alloca.of, module.get("main").instructions))
    assert [each.is_static for each in allocas] == [True]


def test_a_straight_callee_splits_no_block_and_repeats_are_merged():
    text = """
        define i32 @square(i32 %x) { %y = mul i32 %x, %x  ret i32 %y }
        define i32 @main(i32) { %2 = call i32 @square(i32 %0)  %3 = call i32 @square(i32 %0)  %4 = add i32 %2, %3  ret i32 %4 }"""
    module = inlined(text, version=14)
    assert [each.opcode for each in module.get("main").instructions] == ["mul", "add", "ret"]
    assert results(module, [3]) == [18]
    assert str(module.get("square")) == str(parse(text).get("square"))


@pytest.mark.parametrize("layout", ["", 'target datalayout = "e-i64:64"'])
def test_byval_is_a_copy_with_the_promised_alignment(layout):
    text = f"""
        {layout}
        define internal i32 @bump(ptr byval([3 x i32]) align 64 %p) {{
          %at = getelementptr i32, ptr %p, i64 2  %old = load i32, ptr %at
          %new = add i32 %old, 1  store i32 %new, ptr %at  ret i32 %new
        }}
        define i32 @main(i32 %x) {{
          %s = alloca [3 x i32], align 64  %at = getelementptr i32, ptr %s, i64 2  store i32 %x, ptr %at
          %a = call i32 @bump(ptr byval([3 x i32]) align 64 %s)
          %b = call i32 @bump(ptr byval([3 x i32]) align 64 %s)
          %r = add i32 %a, %b  ret i32 %r
        }}"""
    module = inlined(text)
    assert results(module, [4]) == results(module, [4], optimize=True) == [10]
    allocas = [each for each in module.get("main").instructions if each.opcode == "alloca"]
    assert [each.align for each in allocas] == [64] * 3


@pytest.mark.parametrize(
    ("site", "inner", "expected"),
    [
        ("", "tail", ""),
        ("tail", "tail", "tail"),
        ("", "musttail", ""),
        ("tail", "musttail", "tail"),
        ("musttail", "musttail", "musttail"),
        ("musttail", "", ""),
        ("tail", "notail", "notail"),
    ],
)
def test_tail_markers(site, inner, expected):
    text = f"""
        define i32 @far(i32 %x) noinline {{ %r = add i32 %x, 1  ret i32 %r }}
        define i32 @near(i32 %x) {{
          %zero = icmp eq i32 %x, 0  br i1 %zero, label %early, label %on
        early: ret i32 7
        on: %r = {inner} call i32 @far(i32 %x)  ret i32 %r
        }}
        define i32 @main(i32 %x) {{ %r = {site} call i32 @near(i32 %x)  ret i32 %r }}"""
    module = inlined(text)
    assert [call.tail_marker for call in calls_in(module.get("main"))] == [expected]
    assert results(module, [0, 1]) == [7, 2]


def test_invokes_that_share_a_handler_with_phis():
    text = """
        declare i32 @__gxx_personality_v0(...)
        declare void @risk()
        define internal i32 @safe(i32 %x) { ret i32 %x }
        define internal i32 @risky(i32 %x) { call void @risk()  call void @risk()  ret i32 %x }
        define i32 @main(i32 %x) personality ptr @__gxx_personality_v0 {
        a: %p = invoke i32 @safe(i32 %x) to label %b unwind label %pad
        b: %q = invoke i32 @risky(i32 %p) to label %c unwind label %pad
        c: %n = phi i32 [ %q, %b ]  invoke void @risk() to label %d unwind label %pad
        d: %r = invoke i32 @safe(i32 %n) to label %e unwind label %only
        e: ret i32 %r
        pad: %where = phi i32 [ 1, %a ], [ %p, %b ], [ 3, %c ]
          %l = landingpad { ptr, i32 } catch ptr null  ret i32 %where
        only: %v = phi i32 [ 4, %d ]  %m = landingpad { ptr, i32 } cleanup  ret i32 %v
        }"""
    main = inlined(text).get("main")
    assert [call.instruction.opcode for call in calls_in(main)] == ["invoke"] * 3
    (handler,) = (block for block in main.blocks if block.name == "handler")
    assert ir.Phi(handler.phis[0]).incoming[1][0] is main.arguments[0]
    assert "only" not in [block.name for block in main.blocks]


def test_attributes_of_the_caller_stay_true():
    text = """
        declare void @barrier() convergent
        define void @f() convergent null_pointer_is_valid sspstrong "min-legal-vector-width"="256" "no-builtin-memcpy" gc "shadow-stack" {
          call void @barrier() convergent  ret void
        }
        define void @main() mustprogress nounwind ssp "no-nans-fp-math"="true" "min-legal-vector-width"="0" { call void @f()  ret void }"""
    main = inlined(text).get("main")
    assert {each.name for each in main.attributes} == {
        *("nounwind", "convergent", "null_pointer_is_valid", "sspstrong"),
        *("min-legal-vector-width", "no-builtin-memcpy"),
    }
    assert main.attributes.get("min-legal-vector-width").value == "256"
    assert main.garbage_collector == "shadow-stack"
    assert "convergent" in calls_in(main)[0].attributes


def test_convergence_tokens():
    text = """
        declare token @llvm.experimental.convergence.entry()
        declare void @barrier() convergent
        define internal void @f() convergent {
          %t = call token @llvm.experimental.convergence.entry()
          call void @barrier() [ "convergencectrl"(token %t) ]  ret void
        }
        define void @main() convergent {
          %outer = call token @llvm.experimental.convergence.entry()
          call void @f() [ "convergencectrl"(token %outer) ]  ret void
        }"""
    entry, barrier = calls_in(inlined(text).get("main"))
    assert barrier.bundles == [("convergencectrl", (entry.instruction,))]


EXCHANGE = """
    define void @move(ptr noalias %to, ptr noalias %from) {
      %v = load i32, ptr %from  %w = add i32 %v, 1  store i32 %w, ptr %to  ret void
    }
    define void @once(ptr %a, ptr %b) { call void @move(ptr %a, ptr %b)  ret void }
    define void @main(ptr %a, ptr %b, ptr %c, ptr %d) {
      call void @once(ptr %a, ptr %b)  call void @once(ptr %c, ptr %d)
      call void @once(ptr %a, ptr %b)  ret void
    }"""


@pytest.mark.parametrize("pipeline", ["inline-calls", "inline-calls<caller=main>"])
def test_scopes_are_fresh_for_each_copy(pipeline):
    module = inlined(EXCHANGE, pipeline)
    stores = [each for each in module.get("main").instructions if each.opcode == "store"]
    assert len({each.metadata["alias.scope"].operands[0].operands[1] for each in stores}) == 3
    assert callees(module, "main") == [ir.intrinsics.SCOPE_DECLARATION] * 6
    x, y = c_int(0), c_int(10)
    main = Jit(str(module), optimize=True).function("main", None, *[c_void_p] * 4)
    main(*map(addressof, (x, y, y, x)))
    assert (x.value, y.value) == (13, 12)


def test_loops_and_access_groups_are_fresh_for_each_copy():
    text = """
        define void @f(ptr %p) {
        entry: br label %loop
        loop: %v = load volatile i1, ptr %p, !llvm.access.group !0  br i1 %v, label %loop, label %end, !llvm.loop !1
        end: ret void
        }
        define void @main(ptr %p) { call void @f(ptr %p)  call void @f(ptr %p)  ret void }
        !0 = distinct !{}
        !1 = distinct !{!1, !2}
        !2 = !{!"llvm.loop.parallel_accesses", !0}"""
    instructions = inlined(text).get("main").instructions
    groups, loops = (
        [each.metadata[kind] for each in instructions if kind in each.metadata]
        for kind in ("llvm.access.group", "llvm.loop")
    )
    assert len(set(groups)) == len(set(loops)) == 2
    assert [loop.operands[1].operands[1] for loop in loops] == groups
    assert [loop.operands[0] for loop in loops] == loops


DEBUG_HEADER = """
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
"""


def subprogram(number, name):
    return (
        f'!{number} = distinct !DISubprogram(name: "{name}", file: !1, type: !3, unit: !0,'
        " spFlags: DISPFlagDefinition)\n"
    )


def inlining_stack(instruction):
    location, stack = instruction.metadata.get("dbg"), []
    while location:
        stack.append((location.node("scope").fields["name"].string, location.fields["line"].text))
        location = location.node("inlinedAt")
    return stack


@pytest.mark.parametrize(
    ("main", "site", "expected"),
    [
        ("!dbg !5", ", !dbg !DILocation(line: 9, scope: !5)", [("leaf", "2"), ("main", "9")]),
        ("!dbg !5", "", [("leaf", "2"), ("main", "0")]),
        ("", "", []),
    ],
)
def test_debug_info_through_a_function_without_any(main, site, expected):
    text = f"""
define internal i32 @leaf(i32 %x) !dbg !4 {{
    #dbg_value(i32 %x, !6, !DIExpression(), !7)
  %y = add i32 %x, 1, !dbg !7
  ret i32 %y, !dbg !7
}}
define internal i32 @bare(i32 %x) {{ %y = call i32 @leaf(i32 %x)  ret i32 %y }}
define i32 @main(i32 %x) {main} {{ %y = call i32 @bare(i32 %x){site}  ret i32 %y }}
{DEBUG_HEADER}{subprogram(4, "leaf")}{subprogram(5, "main")}
!6 = !DILocalVariable(name: "x", arg: 1, scope: !4)
!7 = !DILocation(line: 2, scope: !4)"""
    block = inlined(text).get("main").entry
    assert inlining_stack(block.instructions[0]) == expected
    assert sum(each.is_debug for each in block.statements) == bool(expected)


def chain(depth, calls=1, debug=False):
    """`main` calls `f1`, which calls `f2`, and so on. Each adds 1 to what its calls return."""
    lines = []
    for level in range(depth + 1):
        header = f"internal i32 @f{level}" if level else "i32 @main"
        at = f", !dbg !DILocation(line: 1, scope: !{level + 4})" * debug
        count = calls if level < depth else 0
        body = [f"%v{n + 1} = call i32 @f{level + 1}(i32 %v{n}){at}" for n in range(count)]
        lines += [f"define {header}(i32 %v0) {f'!dbg !{level + 4}' * debug} {{", *body]
        lines += [f"%sum = add i32 %v{count}, 1{at}", "ret i32 %sum }"]
    described = [subprogram(level + 4, f"f{level}") for level in range(depth + 1)]
    return "\n".join([*lines, *[DEBUG_HEADER, *described] * debug])


@pytest.mark.parametrize(("depth", "debug"), [(5000, False), (1500, True)])
def test_a_deep_chain_stays_small(depth, debug):
    text = chain(depth, debug=debug)
    module = inlined(text)
    assert results(module, [1]) == [depth + 2]
    assert len(module.functions) == 1
    assert max(len(each.name) for each in module.get("main").instructions) < 12
    assert len(str(module)) < 2 * len(text)
    assert len(inlining_stack(module.get("main").instructions[0])) == (depth + 1) * debug


def test_growth_is_refused_before_any_change():
    module = kernelpass.parse(chain(40, calls=2))
    with pytest.raises(KernelpassError, match=r"limit of 1,000,000 instructions.*@main"):
        kernelpass.run(module, "inline-calls")
    with pytest.raises(KernelpassError, match="limit of 10 "):
        rewrite(chain(4, calls=2), "inline-calls<max-growth=10>")
    assert results(inlined(chain(4, calls=2), "inline-calls<max-growth=100>"), [0]) == [31]


CALL = "define void @main() { call void @f()  ret void }"
EMPTY = "define void @f() { ret void }"
IMPOSSIBLE = {
    "not defined": f"declare void @f() {CALL}",
    r"recursive \(@f -> @f\)": f"define void @f() {{ call void @f()  ret void }} {CALL}",
    r"recursive \(@f -> @g -> @f\)": "define void @f() { call void @g()  ret void }"
    f"define void @g() {{ call void @f()  ret void }} {CALL}",
    "variadic": "define void @f(...) { ret void } define void @main() { call void (...) @f()  ret void }",
    "replaceable at link time": f"define weak void @f() {{ ret void }} {CALL}",
    "alias @a is replaceable": f"@a = weak alias void (), ptr @f {EMPTY} {CALL.replace('@f', '@a')}",
    "semantic-interposition": f'{EMPTY} {CALL} !llvm.module.flags = !{{!0}} !0 = !{{i32 1, !"SemanticInterposition", i32 1}}',
    "block %b is taken": f"@t = global ptr blockaddress(@f, %b) define void @f() {{ br label %b b: ret void }} {CALL}",
    "it is returns_twice": f"define void @f() returns_twice {{ ret void }} {CALL}",
    "@setjmp, which is returns_twice": "declare void @setjmp() returns_twice "
    f"define void @f() {{ call void @setjmp()  ret void }} {CALL}",
    "another personality": "declare i32 @p(...) declare i32 @q(...) define void @f() personality ptr @p { ret void }"
    + CALL.replace("() {", "() personality ptr @q {"),
    "another garbage collector": 'define void @f() gc "erlang" { ret void }'
    + CALL.replace("() {", '() gc "ocaml" {'),
    "is strictfp": f"define void @f() strictfp {{ ret void }} {CALL}",
    r"lacks \(\+avx2\)": f'define void @f() "target-features"="+avx2" {{ ret void }} {CALL}',
    "bundle 'deopt'": EMPTY + CALL.replace("@f()", '@f() [ "deopt"() ]'),
    "called as": EMPTY + CALL.replace("@f()", "@f(i32 1)"),
    "calling convention": EMPTY + CALL.replace("call", "call fastcc"),
    "naked": f"define void @f() naked {{ unreachable }} {CALL}",
}


@pytest.mark.parametrize("reason", IMPOSSIBLE)
def test_an_impossible_call_is_an_error_by_name_and_otherwise_left(reason):
    module = kernelpass.parse(IMPOSSIBLE[reason])
    with pytest.raises(KernelpassError, match=f"cannot inline @f.*{reason}"):
        kernelpass.run(module, "inline-calls<callee=f>")
    assert kernelpass.run(module, "inline-calls").messages == []
    assert str(module) == IMPOSSIBLE[reason]


def test_personalities_that_meet_in_a_caller_without_one():
    text = """
        declare i32 @p(...) declare i32 @q(...)
        define internal void @f() personality ptr @p { ret void }
        define internal void @g() personality ptr @q { ret void }
        define internal void @via() { call void @g()  ret void }
        define void @main() { call void @f()  call void @via()  ret void }"""
    module = inlined(text)
    assert (callees(module, "main"), callees(module, "via")) == (["via"], [])


SELECTION = """
    @table = global ptr @taken
    define internal void @leaf() { ret void }
    define internal void @taken() { call void @leaf()  ret void }
    define internal void @never() noinline section "cold" align 16 { call void @leaf()  ret void }
    define linkonce_odr void @always() alwaysinline { call void @taken()  ret void }
    define void @a() { call void @always()  call void @never()  call void @leaf() noinline  ret void }
    define void @b() { call void @never() alwaysinline  call void @always() noinline  ret void }
    define spir_kernel void @k() { call void @a()  call void @b()  ret void }"""


@pytest.mark.parametrize(
    ("pipeline", "expected"),
    [
        ("inline-calls", "a>never a>leaf b>never b>always k>never k>leaf k>always"),
        ("inline-calls<callee=leaf>", "always>taken a>always a>never b>never b>always k>a k>b"),
        (
            "inline-calls<callee=never;callee=leaf;caller=b>",
            "taken>leaf never>leaf always>taken a>always a>never a>leaf b>always k>a k>b",
        ),
        (
            "inline-calls<caller=a>",
            "taken>leaf never>leaf always>taken a>never a>leaf b>never b>always k>a k>b",
        ),
        (
            "always-inline",
            "taken>leaf never>leaf always>taken a>taken a>never a>leaf b>leaf b>always k>a k>b",
        ),
        (
            "inline-entry-points",
            "taken>leaf never>leaf always>taken a>always a>never a>leaf b>never b>always",
        ),
    ],
)
def test_which_calls_each_pass_takes(pipeline, expected):
    module = inlined(SELECTION, pipeline)
    edges = {f"{caller.name}>{callee.name}" for caller, callee in call_graph(module).edges}
    assert edges == set(expected.split())
    assert bool(module.get("leaf")) == ("leaf" in expected)


def test_a_function_that_is_also_an_argument_stays_and_is_rewritten():
    text = """
        @seen = global ptr null
        define internal void @leaf() { ret void }
        define internal void @f(ptr %p) { store ptr %p, ptr @seen  call void @leaf()  ret void }
        define void @main() { call void @f(ptr @f)  ret void }"""
    module = inlined(text)
    assert [each.name for each in module.functions] == ["f", "main"]


def test_warnings_and_errors_on_the_command_line():
    done = cli("-passes=inline-calls<callee=never;callee=k>", input=SELECTION)
    assert done.returncode == 0
    for words in ('section "cold"', "align 16", "noinline", "no direct call of @k"):
        assert any("warning" in line and words in line for line in done.stderr.splitlines())
    done = cli("-passes=inline-calls<callee=nevre>", input=SELECTION)
    assert (done.returncode, done.stdout) == (1, b"")
    assert "did you mean 'never'" in done.stderr


def test_only_the_bodies_that_matter_are_parsed():
    broken = "define void @broken() { what is this }"
    for pipeline in ("always-inline", "inline-entry-points", "inline-calls<callee=leaf>"):
        module = parse(SELECTION + broken)
        kernelpass.run(module, pipeline, verify=False)
        assert broken in str(module)


def test_always_inline_takes_weak_callees_and_those_that_ignore_extra_arguments():
    text = """
        declare void @llvm.va_start(ptr)
        define weak i32 @weak(i32 %x) alwaysinline { %y = add i32 %x, 1  ret i32 %y }
        define linkonce i32 @once(i32 %x) alwaysinline { %y = mul i32 %x, 3  ret i32 %y }
        define internal i32 @ignores(i32 %x, ...) alwaysinline { %y = sub i32 0, %x  ret i32 %y }
        define internal i32 @reads(i32 %x, ...) alwaysinline {
          %list = alloca [4 x i64]  call void @llvm.va_start(ptr %list)
          %y = va_arg ptr %list, i32  ret i32 %y
        }
        define internal i32 @thunk(i32 %x, ...) alwaysinline {
          %y = musttail call i32 (i32, ...) @reads(i32 %x, ...)  ret i32 %y
        }
        define i32 @main(i32 %x) {
          %a = call i32 @weak(i32 %x)  %b = call i32 @once(i32 %a)
          %c = call i32 (i32, ...) @ignores(i32 %b, i32 9)
          %d = call i32 (i32, ...) @reads(i32 0, i32 %c)
          %e = call i32 (i32, ...) @thunk(i32 0, i32 %d)  ret i32 %e
        }"""
    module = inlined(text, "always-inline")
    assert callees(module, "main") == ["reads", "thunk"]
    assert [each.name for each in module.functions][1:] == ["weak", "reads", "thunk", "main"]
    assert results(module, [4]) == results(text, [4]) == [-15]
    assert len(callees(inlined(text), "main")) == 5


@pytest.mark.parametrize(
    ("linkage", "calls", "left"),
    [("internal", 1, ["sync"]), ("internal", 2, ["via"] * 2), ("", 1, ["via"])],
)
def test_a_noduplicate_call_is_moved_and_not_copied(linkage, calls, left):
    text = f"""
        declare void @sync() noduplicate
        define internal void @leaf() {{ call void @sync()  ret void }}
        define {linkage} void @via() {{ call void @leaf()  ret void }}
        define void @main() {{ {"call void @via() " * calls} ret void }}"""
    module = inlined(text)
    assert (callees(module, "main"), module.get("leaf")) == (left, None)
    assert str(module).count("call void @sync") == 1


@pytest.mark.parametrize("type_", ["<8 x float>", "{ i8, [2 x <8 x float>] }"])
@pytest.mark.parametrize("features", ["", '"target-features"="+sse2"'])
@pytest.mark.parametrize(("triple", "left"), [("x86_64-linux", "f"), ("amdgcn-amd-amdhsa", "far")])
def test_vectors_are_passed_as_before(type_, features, triple, left):
    text = f"""
        target triple = "{triple}"
        declare void @far({type_})
        define void @f() {features} {{ call void @far({type_} zeroinitializer)  ret void }}
        define void @main() "target-features"="+sse2,+avx" {{ call void @f()  ret void }}"""
    assert callees(inlined(text), "main") == [left]


def test_a_call_that_becomes_an_invoke_loses_its_tbaa_tag():
    text = """
        declare i32 @p(...) declare void @risk()
        define internal void @f() { call void @risk(), !tbaa !2  ret void }
        define void @main() personality ptr @p {
          invoke void @f() to label %done unwind label %pad
        done: ret void
        pad: %l = landingpad { ptr, i32 } catch ptr null  ret void
        }
        !0 = !{!"root"}
        !1 = !{!"int", !0, i64 0}
        !2 = !{!1, !1, i64 0}"""
    assert [call.instruction.opcode for call in calls_in(inlined(text).get("main"))] == ["invoke"]

import json

from kernelpass import emit
from kernelpass.ir.syntax.lexer import quote
from tests.support import SAMPLES, halide_module, package, parse, rewrite, run_tool


def drawn(text):
    """As Graphviz sees it: each node's class by the text that it shows, and the edges."""
    graph = json.loads(run_tool("dot", "-Tjson", input=emit.render(parse(text), "callgraph-dot")))
    nodes = graph.get("objects", [])
    names = ["".join(each.get("text", "") for each in node["_ldraw_"]) for node in nodes]
    classes = {name: node.get("class", "") for name, node in zip(names, nodes, strict=True)}
    edges = {
        (names[e["tail"]], names[e["head"]], e.get("label", "")) for e in graph.get("edges", [])
    }
    return classes, edges


def test_calls_of_every_sort():
    classes, edges = drawn("""
    @alias = alias void (), ptr @0
    declare void @llvm.trap()
    declare void @outside()
    define void @0() {
      call void @0()
      call void @outside()
      call void @outside()
      call void @llvm.trap()
      call void asm "", ""()
      ret void
    }
    define spir_kernel void @k(ptr %f) {
      call void @alias()
      call void %f()
      ret void
    }""")
    assert classes == {"outside": "declaration", "@0": "", "k": "kernel", "indirect call": ""}
    assert edges == {
        ("@0", "@0", ""),
        ("@0", "outside", "2"),
        ("k", "@0", ""),
        ("k", "indirect call", ""),
    }


def test_any_names():
    names = ['a"b', "end\\", "\\N", "&amp;", "node", "a -> b", "x\ny", "\udcff", "@0", "@indirect"]
    text = "".join(f"define void @{quote(name)}() {{ ret void }}\n" for name in names)
    classes, _ = drawn(text + "define void @0() { ret void }")
    shown = (quote(name)[1:-1].replace("&", "\\26").replace("@", "\\40") for name in names)
    assert list(classes) == [*shown, "@0"]


def test_a_very_long_name():
    dot = emit.render(parse(f"declare void @{'n' * 20_000}()"), "callgraph-dot")
    assert b"n" * 20_000 in run_tool("nop", input=dot).replace(b"\\\n", b"")


def test_kernel_wrappers():
    text = (SAMPLES / "saxpy.ll").read_text()
    assert drawn(rewrite(text))[0]["saxpy"] == "kernel"
    classes, edges = drawn(rewrite(text, "physical-pointer-args<no-inline>"))
    assert (classes["saxpy"], classes["saxpy.inner"]) == ("kernel wrapper", "")
    assert ("saxpy", "saxpy.inner", "") in edges


def test_functions_that_only_forward_are_wrappers():
    bodies = {
        "swaps": "%r = call i32 @f(i32 %b, i32 %a)\nret i32 %r",
        "drops": "%r = call i32 @f(i32 %a, i32 %b)\nret i32 %a",
        "adds": "%r = call i32 @f(i32 %a, i32 %b)\n%s = add i32 %r, 1\nret i32 %s",
        "loops": "%r = call i32 @loops(i32 %a, i32 %b)\nret i32 %r",
        "least": "%r = call i32 @llvm.smin.i32(i32 %a, i32 %b)\nret i32 %r",
    }
    text = "declare i32 @f(i32, i32)\ndeclare i32 @llvm.smin.i32(i32, i32)\n" + "".join(
        f"define i32 @{name}(i32 %a, i32 %b) {{\n{body}\n}}\n" for name, body in bodies.items()
    )
    classes, _ = drawn(rewrite(text, "wrap-calls<f=everywhere;adds:f=custom>"))
    assert {name for name in classes if classes[name] == "wrapper"} == {"everywhere", "custom"}


def test_a_kernel_stays_a_wrapper_when_its_inner_function_is_wrapped():
    passes = "physical-pointer-args<no-inline>,wrap-calls<saxpy.inner=between>"
    classes, _ = drawn(rewrite((SAMPLES / "saxpy.ll").read_text(), passes))
    assert (classes["saxpy"], classes["between"]) == ("kernel wrapper", "wrapper")


def test_halide_wrappers(tmp_path):
    text = halide_module(tmp_path, "scale", package("halide").TargetFeature.NoRuntime)
    text += """
    declare i32 @stage(ptr)
    define i32 @user(ptr %buffer) {
      %status = call i32 @stage(ptr %buffer)
      ret i32 %status
    }"""
    classes, edges = drawn(
        rewrite(text, "add-legacy-wrapper,wrap-legacy-extern-stages<stage=buffer>")
    )
    wrappers = {name for name, marks in classes.items() if marks == "wrapper"}
    assert wrappers == {"scale_old_buffer_t", "stage.legacy_wrapper"}
    assert {("scale_old_buffer_t", "scale", ""), ("stage.legacy_wrapper", "stage", "")} <= edges

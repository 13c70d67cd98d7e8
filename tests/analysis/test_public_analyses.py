"""What `kernelpass.analysis` exports, and the uses that the manual shows."""

import json
import subprocess

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import kernelpass
from kernelpass import analysis, emit
from tests.support import SAMPLES, clang, run_tool

GRAPHS = st.lists(st.tuples(st.integers(1, 7), st.integers(1, 7)), min_size=7, max_size=7)


@given(GRAPHS)
def test_loops_and_dominators_meet_their_definitions(edges):
    blocks = [f"n{n}: br i1 %c, label %n{a}, label %n{b}" for n, (a, b) in enumerate(edges)]
    text = "define void @f(i1 %c) {\n" + "\n".join(blocks) + "\nn7: ret void\n}"
    function = kernelpass.parse(text).get("f")
    reached = analysis.reverse_postorder(function)
    graph = networkx.DiGraph((block, each) for block in reached for each in block.successors)
    tree, found = analysis.dominators(function), analysis.loops(function)
    headers = {}
    for block in reached:
        rest = graph.subgraph(set(graph) - {block})
        entry = function.entry
        around = set() if block is entry else {entry, *networkx.descendants(rest, entry)}
        assert {each for each in reached if tree.dominates(block, each)} == set(graph) - around
        if latches := set(graph.pred[block]) - around:
            inside = (networkx.ancestors(rest, each) for each in latches - {block})
            headers[block] = latches, {block}.union(latches, *inside)
    assert {each.header: (set(each.latches), set(each.blocks)) for each in found} == headers
    for loop in found:
        assert loop.depth == sum(loop.header in each for each in found)
        assert set(loop.exits) == networkx.node_boundary(graph, loop.blocks)


@pytest.mark.parametrize("version", [14, 23])
def test_the_hoister(version, tmp_path):
    source = """int printf(const char *, ...);
    int main(int n, char **v) { int s = 0;
      for (int i = 0; i < 5; i++) for (int j = 0; j < i; j++) s += (n * 7 + i) ^ j;
      printf("%d", s); }"""
    text = clang(version, source, "-g", "-Xclang", "-disable-O0-optnone", language="c")
    module = kernelpass.parse(text)
    report = kernelpass.run(module, "sroa,hoist", plugins=[SAMPLES / "passes/hoist.py"])
    assert report.statistics["hoist", "instructions moved"] == 3
    for name, each in (("before", text), ("after", str(module))):
        run_tool(f"clang-{version}", "-w", "-x", "ir", "-", "-o", tmp_path / name, input=each)
    printed = {subprocess.check_output([tmp_path / name]) for name in ("before", "after")}
    assert printed == {b"%d" % sum((7 + i) ^ j for i in range(5) for j in range(i))}


def test_the_control_flow_graph_keeps_users_text_as_text():
    name = '"a\\22 &lt; \\5CN"'
    text = f"define void @f() {{\n  br label %{name}\n{name}:\n  br label %{name}\n}}"
    drawn = json.loads(
        run_tool("dot", "-Tjson", input=emit.render(kernelpass.parse(text), "cfg-dot"))
    )
    shown = [each["text"] for each in drawn["objects"][-1]["_ldraw_"] if "text" in each]
    assert shown == [f"%{name}:", f"  br label %{name}"]
    assert [each.get("style") for each in drawn["edges"]] == [None, "dashed"]


def test_rules_fire_until_none_does():
    def drop_zero(builder, instruction):
        is_needless = (
            instruction.opcode == "add"
            and kernelpass.ir.integer_value(instruction.operands[1]) == 0
        )
        return instruction.operands[0] if is_needless else None

    text = "define i8 @f(i8 %x) {\n  %a = add i8 %x, 0\n  %b = add i8 %a, 0\n  ret i8 %b\n}"
    module = kernelpass.parse(text)
    assert kernelpass.rewrite(module.get("f"), drop_zero) == 2
    assert list(map(str, module.get("f").instructions)) == ["ret i8 %x"]

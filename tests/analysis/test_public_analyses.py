"""What `kernelpass.analysis` exports, and the uses that the manual shows."""

import json

import networkx
from hypothesis import given, strategies as st

import kernelpass
from kernelpass import analysis, emit
from tests.support import run_tool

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


def test_the_control_flow_graph_keeps_users_text_as_text():
    name = '"a\\22 &lt; \\5CN"'
    text = f"define void @f() {{\n  br label %{name}\n{name}:\n  br label %{name}\n}}"
    drawn = json.loads(
        run_tool("dot", "-Tjson", input=emit.render(kernelpass.parse(text), "cfg-dot"))
    )
    shown = [each["text"] for each in drawn["objects"][-1]["_ldraw_"] if "text" in each]
    assert shown == [f"%{name}:", f"  br label %{name}"]
    assert [each.get("style") for each in drawn["edges"]] == [None, "dashed"]

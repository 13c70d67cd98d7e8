"""Dominators, against those of networkx."""

import networkx
from hypothesis import given, settings, strategies as st

import kernelpass
from kernelpass.analysis.control_flow import reverse_postorder
from kernelpass.analysis.dominance import immediate_dominators


@settings(max_examples=300)
@given(st.integers(2, 25), st.randoms(use_true_random=True))
def test_any_graph(size, random):
    edges = {
        n: random.choices(range(1, size), k=random.choice([0, 1, 2, 2, 3])) for n in range(size)
    }
    blocks = (
        f"b{n}: indirectbr ptr %p, [{', '.join(f'label %b{each}' for each in edges[n])}]\n"
        for n in edges
    )
    function = kernelpass.parse(f"define void @f(ptr %p) {{ {''.join(blocks)} }}").get("f")
    numbers = {block: n for n, block in enumerate(function.blocks)}
    found = {numbers[block]: numbers[by] for block, by in immediate_dominators(function).items()}
    expected = networkx.immediate_dominators(networkx.DiGraph(edges), 0)
    assert found == {n: by for n, by in expected.items() if n}
    order = [numbers[block] for block in reverse_postorder(function)]
    assert sorted(order) == sorted([0, *found])
    assert all(order.index(by) < order.index(n) for n, by in found.items())

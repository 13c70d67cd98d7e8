"""Resolve the rules of `wrap-calls`, by which wrappers may be wrapped too. Only names are used."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from kernelpass.analysis.cycles import spell_path
from kernelpass.analysis.reachability import reachable
from kernelpass.errors import KernelpassError


class Rule(NamedTuple):
    """Calls from `caller` to `callee` go to `wrapper`. A `caller` of None stands for all."""

    caller: str | None
    callee: str
    wrapper: str

    def __str__(self) -> str:
        scope = "" if self.caller is None else f"{self.caller}:"
        return f"{scope}{self.callee}={self.wrapper}"


class WrapperRules:
    """A set of rules that has neither conflicts nor cycles.

    Attributes:
        rules: The rules in order, without duplicates.
        names: The names of all callees and wrappers. A wrapper comes after what it wraps.
    """

    def __init__(self, rules: Iterable[Rule]) -> None:
        import networkx

        self._by_call: dict[tuple[str | None, str], Rule] = {}
        # This graph has an edge from each callee to each of its wrappers.
        self._wrappers: networkx.DiGraph[str] = networkx.DiGraph()
        for rule in rules:
            if rule.caller == rule.callee:
                raise KernelpassError(f"{rule}: a function's calls of itself cannot be wrapped")
            if rule.caller == rule.wrapper:
                raise KernelpassError(f"{rule}: a cycle, since the wrapper would call itself")
            earlier = self._by_call.setdefault((rule.caller, rule.callee), rule)
            if earlier != rule:
                callers = "all callers" if rule.caller is None else f"'{rule.caller}'"
                raise KernelpassError(f"{earlier} and {rule} give {callers} two wrappers")
            self._wrappers.add_edge(rule.callee, rule.wrapper)
        if not networkx.is_directed_acyclic_graph(self._wrappers):
            cycle = [edge[0] for edge in networkx.find_cycle(self._wrappers)]
            raise KernelpassError(f"the wrappers form a cycle: {spell_path([*cycle, cycle[0]])}")
        self.names: list[str] = list(networkx.topological_sort(self._wrappers))
        self.rules = list(self._by_call.values())

    def wrapped_by(self, wrapper: str) -> list[str]:
        """Return the names of the functions that `wrapper` wraps directly."""
        return list(self._wrappers.predecessors(wrapper))

    def with_wrappers(self, name: str) -> set[str]:
        """Return `name` and all of its direct and indirect wrappers."""
        return set(reachable([name], self._wrappers.successors))

    def chain(self, caller: str, callee: str) -> list[Rule]:
        """Return the rules that apply to a call in turn. The last one names the new callee."""
        chain = []
        while rule := self._rule_for(caller, callee):
            chain.append(rule)
            callee = rule.wrapper
        return chain

    def _rule_for(self, caller: str, callee: str) -> Rule | None:
        if specific_rule := self._by_call.get((caller, callee)):
            return specific_rule
        # A rule for all callers applies neither to recursion nor to the callee's own wrappers.
        if caller == callee or self._wrappers.has_edge(callee, caller):
            return None
        return self._by_call.get((None, callee))

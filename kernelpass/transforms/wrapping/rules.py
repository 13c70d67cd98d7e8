"""The rules of `wrap-calls`, by name alone: where a call ends up when wrappers are wrapped too."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from kernelpass.analysis.cycles import spell_path
from kernelpass.errors import KernelpassError


class Rule(NamedTuple):
    caller: str | None  # None for all callers
    callee: str
    wrapper: str

    def __str__(self) -> str:
        scope = "" if self.caller is None else f"{self.caller}:"
        return f"{scope}{self.callee}={self.wrapper}"


class WrapperRules:
    def __init__(self, rules: Iterable[Rule]) -> None:
        import networkx

        self._by_call: dict[tuple[str | None, str], Rule] = {}
        self._wrappers: networkx.DiGraph[str] = networkx.DiGraph()
        for rule in rules:
            if rule.caller == rule.callee:
                raise KernelpassError(f"{rule}: a function's calls of itself cannot be wrapped")
            if rule.caller == rule.wrapper:
                raise KernelpassError(f"{rule}: a cycle, since the wrapper would call itself")
            known = self._by_call.setdefault((rule.caller, rule.callee), rule)
            if known != rule:
                whom = "all callers" if rule.caller is None else f"'{rule.caller}'"
                raise KernelpassError(f"{known} and {rule} give {whom} two wrappers")
            self._wrappers.add_edge(rule.callee, rule.wrapper)
        if not networkx.is_directed_acyclic_graph(self._wrappers):
            cycle = [edge[0] for edge in networkx.find_cycle(self._wrappers)]
            raise KernelpassError(f"the wrappers form a cycle: {spell_path([*cycle, cycle[0]])}")
        self.names: list[str] = list(networkx.topological_sort(self._wrappers))  # wrapped first
        self.rules = list(self._by_call.values())

    def wrapped_by(self, wrapper: str) -> list[str]:
        return list(self._wrappers.predecessors(wrapper))

    def with_wrappers(self, name: str) -> set[str]:
        """`name`, its wrappers, theirs, and so on."""
        import networkx

        return {name, *networkx.descendants(self._wrappers, name)}

    def chain(self, caller: str, callee: str) -> list[Rule]:
        """The rules that apply, one after the other, to a call. The last names its new callee."""
        applied = []
        while rule := self._rule_for(caller, callee):
            applied.append(rule)
            callee = rule.wrapper
        return applied

    def _rule_for(self, caller: str, callee: str) -> Rule | None:
        if custom := self._by_call.get((caller, callee)):
            return custom
        keeps_original = caller == callee or self._wrappers.has_edge(callee, caller)
        return None if keeps_original else self._by_call.get((None, callee))

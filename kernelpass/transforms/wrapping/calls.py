"""Check the rules of `wrap-calls` against a module, and apply them."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from kernelpass import ir
from kernelpass.analysis.calls import call_graph, calls_in, definitions_reachable_from
from kernelpass.analysis.cycles import nodes_on_cycles, spell_path
from kernelpass.analysis.targets import Machine
from kernelpass.errors import KernelpassError
from kernelpass.transforms.wrapping.forwarding import add_forwarder, forwarding_obstacle, redirect
from kernelpass.transforms.wrapping.inferred_attributes import (
    StaleAttributes,
    drop_stale_attributes,
    stale_attributes,
)
from kernelpass.transforms.wrapping.rules import Rule, WrapperRules

if TYPE_CHECKING:
    import networkx

_Edge = tuple[str, str]  # An edge is the name of a caller and the name of its callee.


class Wrapping:
    """The plan for applying rules to one module, which only `apply` changes.

    `missing` maps each wrapper that the module lacks to the function that it will forward to.
    """

    def __init__(self, module: ir.Module, rules: WrapperRules) -> None:
        self._module = module
        self._rules = rules
        self._calls: dict[_Edge, list[ir.Call]] = defaultdict(list)
        # This maps each name to its function. A missing wrapper maps to a function that it wraps,
        # whose signature it will have.
        self._prototypes: dict[str, ir.Function] = {}
        self._find_calls()
        # This maps each edge that is redirected to the rules that apply to it in turn.
        self._chains: dict[_Edge, list[Rule]] = {}
        self.missing: dict[str, str] = {}
        self._find_chains()
        self._callers = self._find_callers()

    def _find_calls(self) -> None:
        """Fill in `_prototypes` and `_calls` for all callees and wrappers."""
        for name in self._rules.names:
            if function := self._module.get_function(name):
                self._prototypes[name] = function
                for call in ir.calls_of(function):
                    # The linker may bind an interposable alias to another function.
                    if not ir.replaceable_alias(call.callee):
                        self._calls[_name_of(call.instruction.function), name].append(call)
                continue
            for callee in self._rules.wrapped_by(name):
                if callee in self._prototypes:
                    self._prototypes[name] = self._prototypes[callee]
                    break

    def _find_chains(self) -> None:
        """Fill in `_chains` and `missing`."""
        edges = list(self._calls)
        for edge in edges:  # The list grows by the call in each missing wrapper.
            chain = self._rules.chain(*edge)
            if chain:
                self._chains[edge] = chain
            for rule in chain:
                if self._module.get(rule.wrapper):
                    continue
                if rule.wrapper not in self.missing:
                    edges.append((rule.wrapper, rule.callee))
                target = self.missing.setdefault(rule.wrapper, rule.callee)
                if target != rule.callee:
                    raise KernelpassError(
                        f"{rule}: '{rule.wrapper}' cannot forward to '{target}' as well"
                    )

    def _find_callers(self) -> dict[str, dict[ir.Function, None]]:
        """Map each wrapper to the functions that will call it, directly or through forwarders."""
        callers: dict[str, dict[ir.Function, None]] = defaultdict(dict)
        for edge, chain in self._chains.items():
            for call in self._calls.get(edge, ()):
                callers[chain[-1].wrapper][call.instruction.function] = None
        for name in reversed(self._rules.names):  # A wrapper comes before what it wraps.
            if target := self.missing.get(name):
                callers[self._new_callee(name, target)] |= callers[name]
        return callers

    def _new_callee(self, caller: str, callee: str) -> str:
        """Return the function that the calls on this edge will call once the rules are applied."""
        chain = self._chains.get((caller, callee))
        return chain[-1].wrapper if chain else callee

    def validate(self) -> None:
        """Raise an error if the rules cannot be applied to the module."""
        used_rules = {rule for chain in self._chains.values() for rule in chain}
        for rule in self._rules.rules:
            if rule.callee in self._prototypes:
                self._check_wrapper(rule, rule in used_rules)
            if rule.caller is not None and rule not in used_rules:
                self._check_unused_rule(rule, rule.caller)
        for edge, chain in self._chains.items():
            convention = self._prototypes[chain[-1].wrapper].calling_convention
            for call in self._calls.get(edge, ()):
                if call.tail_marker == "musttail" and call.calling_convention != convention:
                    raise call.instruction.function.error(
                        f"{chain[-1]}: a musttail call cannot change its calling convention"
                    )
        self._check_for_endless_recursion()

    def apply(self) -> int:
        """Add the missing wrappers and redirect the calls. Return the number of those calls."""
        # The calls in the new wrappers do not count.
        count = sum(len(self._calls.get(edge, ())) for edge in self._chains)
        functions = self._add_missing_wrappers()
        pure_forwarders = self._find_pure_forwarders()
        callers_by_stale: dict[StaleAttributes, list[ir.Function]] = defaultdict(list)
        for edge, chain in self._chains.items():
            wrapper = functions[chain[-1].wrapper]
            only_forwards = all(rule.wrapper in pure_forwarders for rule in chain)
            for call in self._calls[edge]:
                redirect(call, wrapper, only_forwards)
            caller = self._calls[edge][0].instruction.function
            for rule in chain:
                stale = stale_attributes(functions[rule.wrapper], functions[rule.callee])
                callers_by_stale[stale].append(caller)
        for stale, callers in callers_by_stale.items():
            drop_stale_attributes(stale, callers)
        return count

    def _add_missing_wrappers(self) -> dict[str, ir.Function]:
        """Add a forwarder for each missing wrapper, and map all names to their functions."""
        functions = dict(self._prototypes)
        for name in self._rules.names:
            if target := self.missing.get(name):
                call = add_forwarder(name, functions[target], list(self._callers[name]))
                functions[name] = call.instruction.function
                self._calls[name, target] = [call]
        return functions

    def _find_pure_forwarders(self) -> set[str]:
        """Return the new wrappers that reach an existing function with no call being redirected."""
        forwarders: set[str] = set()
        for name in self._rules.names:
            target = self.missing.get(name)
            if not target or (name, target) in self._chains:
                continue
            if target in forwarders or target not in self.missing:
                forwarders.add(name)
        return forwarders

    def _check_wrapper(self, rule: Rule, is_used: bool) -> None:
        """Check that the rule's wrapper can replace its callee, or that a forwarder can be made."""
        callee = self._prototypes[rule.callee]
        wrapper = self._module.get_function(rule.wrapper)
        if wrapper and _signature(wrapper) != _signature(callee):
            raise wrapper.error(
                f"{rule}: the wrapper is '{_signature(wrapper)}',"
                f" and must match '{_signature(callee)}'"
            )
        if is_used and "returns_twice" in callee.attributes:
            raise callee.error(f"{rule}: cannot wrap {callee.reference}: it is returns_twice")
        callers = list(self._callers[rule.wrapper])
        if wrapper and not wrapper.is_declaration:
            _check_vector_passing(rule, wrapper, callers)
        if is_used and not wrapper and (reason := forwarding_obstacle(callee, callers)):
            raise callee.error(
                f"{rule}: cannot make a function that forwards to {callee.reference}: {reason};"
                f" declare or define '{rule.wrapper}' in the module"
            )

    def _check_unused_rule(self, rule: Rule, caller_name: str) -> None:
        """Refuse a rule that matches no call, although the caller that it names exists."""
        if caller := self._module.get_function(caller_name):
            callees = [_name_of(call.target) for call in calls_in(caller) if call.target]
        elif caller_name in self.missing:
            callees = [self.missing[caller_name]]
        else:
            return
        if not self._rules.with_wrappers(rule.wrapper).isdisjoint(callees):
            return  # An earlier run has already applied the rule.
        names = ", ".join(f"'{callee}'" for callee in dict.fromkeys(callees)) or "nothing"
        message = (
            f"{rule}: '{caller_name}' does not call '{rule.callee}' directly; it calls {names}"
        )
        raise caller.error(message) if caller else KernelpassError(message)

    def _check_for_endless_recursion(self) -> None:
        """Refuse a wrapper that leads back to a wrapped call without going through its callee.

        If a wrapper calls its callee through a helper, wrapping the helper's call would make the
        two call each other forever.
        """
        import networkx

        wrappers = (self._module.get_function(rule.wrapper) for rule in self._rules.rules)
        definitions = definitions_reachable_from(wrapper for wrapper in wrappers if wrapper)
        if not definitions:
            return
        graph = self._redirected_call_graph(definitions)
        recursive = nodes_on_cycles(graph)
        for (caller, callee), chain in self._chains.items():
            wrapper = chain[-1].wrapper
            if caller not in recursive or wrapper not in recursive:
                continue
            without_callee = networkx.restricted_view(graph, [callee], [])
            if networkx.has_path(without_callee, wrapper, caller):
                cycle = [*networkx.shortest_path(without_callee, wrapper, caller), wrapper]
                raise KernelpassError(
                    f"{chain[-1]}: a cycle, in which the wrapper never reaches '{callee}':"
                    f" {spell_path(cycle)}"
                )

    def _redirected_call_graph(self, definitions: list[ir.Function]) -> networkx.DiGraph[str]:
        """Return the call graph around `definitions`, as it will be once the rules are applied."""
        import networkx

        referenced = {
            symbol
            for function in definitions
            for symbol in function.references
            if isinstance(symbol, ir.Function)
        }
        calls = call_graph(self._module, [*definitions, *referenced]).edges
        edges = [(_name_of(caller), _name_of(callee)) for caller, callee in calls]
        graph: networkx.DiGraph[str] = networkx.DiGraph()
        for caller, callee in (*edges, *self._chains, *self.missing.items()):
            graph.add_edge(caller, self._new_callee(caller, callee))
        return graph


def _check_vector_passing(rule: Rule, wrapper: ir.Function, callers: list[ir.Function]) -> None:
    machine = Machine.of(wrapper)
    types = (wrapper.return_type, *wrapper.function_type.parameters)
    for caller in callers:
        if not machine.passes_like(Machine.of(caller), types):
            raise wrapper.error(
                f"{rule}: the wrapper and {caller.reference} have other target features,"
                " and so pass vectors differently"
            )


def _name_of(function: ir.Function) -> str:
    """Return the function's name, or a reference such as `@0` if it has none."""
    return function.name or function.reference


def _signature(function: ir.Function) -> str:
    """Spell the function's type, with the attributes that change how values are passed."""
    parameters = [
        f"{argument.type} {_spell_abi_attributes(argument.attributes)}".strip()
        for argument in function.arguments
    ]
    if function.function_type.variadic:
        parameters.append("...")
    result = f"{_spell_abi_attributes(function.return_attributes)} {function.return_type}".strip()
    return f"{result} ({', '.join(parameters)})"


def _spell_abi_attributes(attributes: ir.Attributes) -> str:
    return " ".join(sorted(map(str, ir.abi_attributes(attributes))))

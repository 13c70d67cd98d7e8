"""Apply the rules of `wrap-calls` to a module, once they are known to fit it."""

from __future__ import annotations

from collections import defaultdict

from kernelpass import ir
from kernelpass.analysis.calls import call_graph, calls_in, definitions_named_from
from kernelpass.analysis.cycles import nodes_on_cycles, spell_path
from kernelpass.analysis.targets import Machine
from kernelpass.errors import KernelpassError
from kernelpass.transforms.wrapping.forwarding import add_forwarder, forwarding_obstacle, redirect
from kernelpass.transforms.wrapping.promises import Promises, broken_by, withdraw
from kernelpass.transforms.wrapping.rules import Rule, WrapperRules

_Edge = tuple[str, str]  # the names of a caller and a callee


class Wrapping:
    def __init__(self, module: ir.Module, rules: WrapperRules) -> None:
        self._module, self._rules = module, rules
        self._calls: dict[_Edge, list[ir.Call]] = defaultdict(list)
        # Each name's function; for a wrapper that the module lacks, the one that it is shaped like.
        self._models: dict[str, ir.Function] = {}
        for name in rules.names:
            if function := module.get_function(name):
                self._models[name] = function
                for call in ir.calls_of(function):
                    if not ir.replaceable_alias(call.callee):  # which may become another function
                        self._calls[_key(call.instruction.function), name].append(call)
            elif wrapped := [each for each in rules.wrapped_by(name) if each in self._models]:
                self._models[name] = self._models[wrapped[0]]
        self._routes: dict[_Edge, list[Rule]] = {}
        self.missing: dict[str, str] = {}  # the wrappers to make, and what each one wraps
        self._find_routes()
        self._callers = self._find_callers()

    def _find_routes(self) -> None:
        edges = list(self._calls)
        for edge in edges:  # grows by the call in each wrapper that has to be made
            if chain := self._rules.chain(*edge):
                self._routes[edge] = chain
            for rule in chain:
                if self._module.get(rule.wrapper):
                    continue
                if rule.wrapper not in self.missing:
                    edges.append((rule.wrapper, rule.callee))
                other = self.missing.setdefault(rule.wrapper, rule.callee)
                if other != rule.callee:
                    raise KernelpassError(
                        f"{rule}: '{rule.wrapper}' cannot forward to '{other}' as well"
                    )

    def _find_callers(self) -> dict[str, dict[ir.Function, None]]:
        """For each wrapper, the functions of the module whose calls will lead to it."""
        found: dict[str, dict[ir.Function, None]] = defaultdict(dict)
        for edge, chain in self._routes.items():
            for call in self._calls.get(edge, ()):
                found[chain[-1].wrapper][call.instruction.function] = None
        for name in reversed(self._rules.names):  # each wrapper before what it wraps
            if wrapped := self.missing.get(name):
                onward = self._routes.get((name, wrapped))
                found[onward[-1].wrapper if onward else wrapped] |= found[name]
        return found

    def validate(self) -> None:
        used = {rule for chain in self._routes.values() for rule in chain}
        for rule in self._rules.rules:
            if rule.callee in self._models:
                self._check_signature(rule, rule in used)
            if rule.caller is not None and rule not in used:
                self._refuse_if_present(rule, rule.caller)
        for edge, chain in self._routes.items():
            convention = self._models[chain[-1].wrapper].calling_convention
            for call in self._calls.get(edge, ()):
                if call.tail_marker == "musttail" and call.calling_convention != convention:
                    raise call.instruction.function.error(
                        f"{chain[-1]}: a musttail call cannot change its calling convention"
                    )
        self._check_for_endless_loops()

    def apply(self) -> int:
        """Returns the number of calls that were redirected."""
        count = sum(len(self._calls.get(edge, ())) for edge in self._routes)
        functions = dict(self._models)
        forwards_only: set[str] = set()
        for name in filter(self.missing.__contains__, self._rules.names):
            call = add_forwarder(name, functions[self.missing[name]], list(self._callers[name]))
            functions[name] = call.instruction.function
            self._calls[name, self.missing[name]] = [call]
        for name in self._rules.names:
            wrapped = self.missing.get(name)
            is_plain = wrapped in forwards_only or wrapped not in self.missing
            if wrapped and is_plain and (name, wrapped) not in self._routes:
                forwards_only.add(name)

        broken: dict[Promises, list[ir.Function]] = defaultdict(list)
        for edge, chain in self._routes.items():
            wrapper, alike = (
                functions[chain[-1].wrapper],
                {r.wrapper for r in chain} <= forwards_only,
            )
            for call in self._calls[edge]:
                redirect(call, wrapper, behaves_alike=alike)
            caller = self._calls[edge][0].instruction.function
            for rule in chain:
                broken[broken_by(functions[rule.wrapper], functions[rule.callee])].append(caller)
        for promises, callers in broken.items():
            withdraw(promises, callers)
        return count

    def _check_signature(self, rule: Rule, is_used: bool) -> None:
        callee, wrapper = self._models[rule.callee], self._module.get_function(rule.wrapper)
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

    def _refuse_if_present(self, rule: Rule, name: str) -> None:
        """A rule for one caller, which never applied, is an error if that caller exists."""
        if caller := self._module.get_function(name):
            callees = [_key(call.target) for call in calls_in(caller) if call.target]
        elif name in self.missing:
            callees = [self.missing[name]]
        else:
            return
        if not self._rules.with_wrappers(rule.wrapper).isdisjoint(callees):
            return  # an earlier run's work
        listed = ", ".join(f"'{each}'" for each in dict.fromkeys(callees)) or "nothing"
        message = f"{rule}: '{name}' does not call '{rule.callee}' directly; it calls {listed}"
        raise caller.error(message) if caller else KernelpassError(message)

    def _check_for_endless_loops(self) -> None:
        """A wrapper that reaches its callee through a helper must not have that call wrapped."""
        import networkx

        wrappers = filter(None, (self._module.get_function(r.wrapper) for r in self._rules.rules))
        inner = definitions_named_from(wrappers)
        if not inner:
            return
        called = {each for f in inner for each in f.references if isinstance(each, ir.Function)}
        edges = [(_key(a), _key(b)) for a, b in call_graph(self._module, [*inner, *called]).edges]
        graph: networkx.DiGraph[str] = networkx.DiGraph()
        for edge in (*edges, *self._routes, *self.missing.items()):
            chain = self._routes.get(edge)
            graph.add_edge(edge[0], chain[-1].wrapper if chain else edge[1])
        looping = nodes_on_cycles(graph)
        for (caller, callee), chain in self._routes.items():
            wrapper = chain[-1].wrapper
            if caller not in looping or wrapper not in looping:
                continue
            around = networkx.restricted_view(graph, [callee], [])
            if networkx.has_path(around, wrapper, caller):
                path = spell_path([*networkx.shortest_path(around, wrapper, caller), wrapper])
                raise KernelpassError(
                    f"{chain[-1]}: a cycle, in which the wrapper never reaches '{callee}': {path}"
                )


def _check_vector_passing(rule: Rule, wrapper: ir.Function, callers: list[ir.Function]) -> None:
    machine, types = Machine.of(wrapper), (wrapper.return_type, *wrapper.function_type.parameters)
    for caller in callers:
        if not machine.passes_like(Machine.of(caller), types):
            raise wrapper.error(
                f"{rule}: the wrapper and {caller.reference} have other target features,"
                " and so pass vectors differently"
            )


def _key(function: ir.Function) -> str:
    return function.name or function.reference


def _signature(function: ir.Function) -> str:
    """The type, with the attributes that change how values are passed."""
    parameters = [
        f"{each.type} {_sorted_abi(each.attributes)}".strip() for each in function.arguments
    ]
    parameters += ["..."] * function.function_type.variadic
    result = f"{_sorted_abi(function.return_attributes)} {function.return_type}".strip()
    return f"{result} ({', '.join(parameters)})"


def _sorted_abi(attributes: ir.Attributes) -> str:
    return " ".join(sorted(map(str, ir.abi_attributes(attributes))))

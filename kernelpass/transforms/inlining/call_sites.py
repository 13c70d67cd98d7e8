"""Replace calls with copies of their callees' bodies. obstacles.py says when that is valid."""

from __future__ import annotations

from collections.abc import Mapping

from kernelpass import ir
from kernelpass.transforms.blocks import rename_predecessors, split_after
from kernelpass.transforms.inlining.attributes import merge_function_properties
from kernelpass.transforms.inlining.callee import Callee
from kernelpass.transforms.inlining.metadata import CopiedMetadata
from kernelpass.transforms.inlining.obstacles import CONVERGENCE_BUNDLE
from kernelpass.transforms.inlining.stack import Frame
from kernelpass.transforms.inlining.unwind import Unwinding


def inline_call(call: ir.Call, callee: ir.Function) -> None:
    """Replace `call` with a copy of the body of `callee`, which must not be the caller itself."""
    inline_calls_in(call.instruction.function, {call.instruction: Callee(callee)})


def inline_calls_in(
    caller: ir.Function, sites: Mapping[ir.Instruction, Callee]
) -> list[tuple[ir.Instruction, ir.Instruction]]:
    """Inline the calls in `sites`, which must be in the order that they have in `caller`.

    Return every call in the inlined bodies, as a pair of the original and its copy. The sites are
    inlined together, so that a block, phi or landing pad that they share is edited only once.
    """
    continuations = _make_continuations(sites)
    unwinding = Unwinding()
    results: dict[ir.Definition, ir.Value] = {}
    copied_calls = []
    for site, callee in sites.items():
        body = _InlinedBody(ir.Call(site), callee, continuations.get(site))
        if site.type is not ir.VOID:
            results[site] = body.result
        if site.opcode == "invoke":
            body.reroute_exceptions(unwinding)
        copied_calls += body.calls
    _resolve_chains(results)
    ir.replace_uses(results)
    for site in sites:
        site.erase()
    unwinding.finish()
    merge_function_properties(caller, dict.fromkeys(sites.values()))
    return copied_calls


def _make_continuations(sites: Mapping[ir.Instruction, Callee]) -> dict[ir.Instruction, ir.Block]:
    """Map each site that needs one to a new block, to which the inlined body branches to return."""
    names = {
        site: f"{callee.function.name}.exit"
        for site, callee in sites.items()
        if _needs_continuation(site, callee)
    }
    blocks = split_after({site: name for site, name in names.items() if site.opcode == "call"})
    invokes = [site for site in names if site.opcode == "invoke"]
    for site in invokes:
        blocks[site] = site.function.add_block(names[site], site.block.next)
        ir.Builder.at_end(blocks[site]).branch(ir.Call(site).destinations[0])
    rename_predecessors({site.block: blocks[site] for site in invokes})
    return blocks


def _needs_continuation(site: ir.Instruction, callee: Callee) -> bool:
    """Return false if the body can simply be inserted before the call, in the same block."""
    if site.opcode == "invoke" or not callee.is_straight_line:
        return True
    # A `musttail` call that stays one keeps its `ret`, which ends the block.
    return callee.has_musttail and ir.Call(site).tail_marker == "musttail"


def _resolve_chains(results: dict[ir.Definition, ir.Value]) -> None:
    """Where the result of a call is another inlined call, replace it with the final value.

    This happens for `f(g(x))` if `f` returns its argument.
    """
    for site, value in results.items():
        chain = {site: None}
        while isinstance(value, ir.Instruction) and value in results:
            if value in chain:  # Only unreachable code can form a cycle.
                value = ir.poison(value.type)
                break
            chain[value] = None
            value = results[value]
        for call in chain:
            results[call] = value


class _InlinedBody:
    """The copy of a callee's body at one call site. Constructing it does the copying.

    The code of the entry block goes before the call. The call itself stays, and is to be replaced
    with `result` afterwards.
    """

    def __init__(self, call: ir.Call, callee: Callee, continuation: ir.Block | None) -> None:
        self._call = call
        self._site = call.instruction
        self._callee = callee
        self._continuation = continuation
        self._metadata = CopiedMetadata(self._site, callee)
        self._frame = Frame(self._site.function)
        self._value_map: dict[ir.Value, ir.Value] = {}
        self._copies: dict[ir.Instruction, ir.Instruction] = {}
        # These are the callee's `ret` instructions, each with the copy of its block.
        self._returns: list[tuple[ir.Instruction, ir.Block]] = []

        prologue = self._builder(self._site.block, self._site)
        self._pass_arguments(prologue)
        # Some of the prologue is known only after the copying, and goes before this placeholder.
        placeholder = prologue.unreachable()
        prologue.position = placeholder
        self._copy_blocks()
        for alloca in callee.allocas_needing_markers:
            self._frame.begin_lifetime(prologue, self._value_map[alloca])
        if callee.has_dynamic_allocas:
            self._frame.save_stack(prologue)
        self._metadata.declare_scopes(prologue)
        placeholder.erase()

        if continuation:
            epilogue = self._builder(continuation, continuation.first)
        else:
            epilogue = self._builder(self._site.block, self._site)
        self.result = self._merge_results(epilogue)
        self._frame.release(epilogue)

    @property
    def calls(self) -> list[tuple[ir.Instruction, ir.Instruction]]:
        """The callee's calls that were copied, each paired with its copy."""
        originals = (call.instruction for call in self._callee.calls)
        return [(call, self._copies[call]) for call in originals if call in self._copies]

    def reroute_exceptions(self, unwinding: Unwinding) -> None:
        """Send the body's exceptions to the handler of the call site, which is an `invoke`."""
        assert self._continuation
        if builder := unwinding.add(self._call, list(self._copies.values()), self._continuation):
            self._frame.release(builder)

    def _builder(self, block: ir.Block, position: ir.Instruction | None) -> ir.Builder:
        """Return a builder whose instructions get the debug location of the call."""
        builder = ir.Builder(block, position)
        builder.debug_location = self._metadata.locations.site
        return builder

    def _pass_arguments(self, builder: ir.Builder) -> None:
        parameters = self._callee.function.arguments
        # A variadic callee is inlined only if it never reads its extra arguments.
        for parameter, argument in zip(parameters, self._call.arguments, strict=False):
            self._value_map[parameter] = self._frame.pass_argument(builder, parameter, argument)
        for token in dict(self._call.bundles).get(CONVERGENCE_BUNDLE, ()):
            self._value_map.update(dict.fromkeys(self._callee.entry_tokens, token))

    def _copy_blocks(self) -> None:
        entry, *other_blocks = self._callee.blocks
        caller = self._site.function
        block_map = {entry: self._site.block}
        for original in other_blocks:
            block_map[original] = caller.add_block(_stem(original.name), self._continuation)
        self._value_map.update(block_map.items())
        for original, block in block_map.items():
            self._copy_block(original, block, self._site if original is entry else None)
        # These statements were cloned before some of their operands had copies.
        for user in self._callee.forward_users:
            if user in self._copies:
                self._copies[user].map_operands(self._value_map)

    def _copy_block(
        self, original: ir.Block, block: ir.Block, position: ir.Instruction | None
    ) -> None:
        """Copy the statements of `original` into `block`, before `position` or at the end."""
        callee = self._callee
        locations = self._metadata.locations
        follows_musttail = False
        for statement in callee.blocks[original]:
            if statement in self._value_map:  # The call's convergence token replaces this one.
                continue
            if not locations.are_kept and statement in callee.debug_statements:
                continue
            # After a `musttail` call, a `ret` is copied as it is, and returns from the caller.
            if statement.opcode == "ret" and not follows_musttail:
                self._returns.append((statement, block))
                if self._continuation:
                    builder = ir.Builder(block, position)
                    builder.debug_location = locations.for_copy(statement.metadata.get("dbg"))
                    builder.branch(self._continuation)
                continue
            if statement in callee.with_metadata_operands:
                self._value_map.update(self._metadata.operands_for(statement))
            copy = statement.clone(self._value_map)
            self._value_map[statement] = self._copies[statement] = copy
            if "." in copy.name:
                copy.name = _stem(copy.name)
            if statement in callee.static_allocas:
                self._frame.add_static_alloca(copy)
            else:
                block.insert(copy, position)
            self._metadata.update_attachments(copy, statement)
            if copy.opcode == "call" and self._adjust_tail_marker(ir.Call(copy)) == "musttail":
                follows_musttail = True

    def _adjust_tail_marker(self, call: ir.Call) -> str:
        """Weaken the tail marker of a copied call to that of the call site, and return it.

        `tail` says that a call uses no stack slot of the function that contains it. That function
        is now the caller, whose slots include the copies of `byval` arguments.
        """
        if call.tail_marker in ("tail", "musttail"):
            site_marker = "" if self._callee.has_byval else self._call.tail_marker
            if site_marker not in ("tail", "musttail"):
                call.tail_marker = ""
            elif site_marker == "tail":
                call.tail_marker = "tail"
        return call.tail_marker

    def _merge_results(self, builder: ir.Builder) -> ir.Value:
        """Return the value that replaces the call, which is a phi if there are several returns."""
        incoming = [
            (self._value_map.get(value, value), block)
            for ret, block in self._returns
            for value in ret.operands
        ]
        if len(incoming) > 1:
            return builder.phi(self._site.type, incoming, "result")
        return incoming[0][0] if incoming else ir.poison(self._site.type)


def _stem(name: str) -> str:
    """Strip a suffix such as `.3`, so that names do not grow with the depth of inlining."""
    stem, _, suffix = name.rpartition(".")
    return stem if stem and suffix.isdigit() else name

"""Put a callee's body in the place of a call. `obstacles` says where that works."""

from __future__ import annotations

from collections.abc import Mapping

from kernelpass import ir
from kernelpass.transforms.blocks import rename_predecessors, split_after
from kernelpass.transforms.inlining.attributes import adopt_properties
from kernelpass.transforms.inlining.callee import Callee
from kernelpass.transforms.inlining.metadata import CopiedMetadata
from kernelpass.transforms.inlining.obstacles import CONVERGENCE_BUNDLE
from kernelpass.transforms.inlining.stack import Frame
from kernelpass.transforms.inlining.unwind import Unwinding


def inline_call(call: ir.Call, callee: ir.Function) -> None:
    """Replace `call` with a copy of the body of `callee`, which is not the caller itself."""
    copy_bodies_into(call.instruction.function, {call.instruction: Callee(callee)})


def copy_bodies_into(
    caller: ir.Function, sites: Mapping[ir.Instruction, Callee]
) -> list[tuple[ir.Instruction, ir.Instruction]]:
    """Inline calls of `caller`, given in order. Returns each call in the bodies, and its copy.

    They are taken together, so that a block, phi or handler that they share is edited only once.
    """
    continuations = _make_continuations(sites)
    unwinding = Unwinding()
    results: dict[ir.Definition, ir.Value] = {}
    new_calls = []
    for site, body in sites.items():
        copy = _Copy(ir.Call(site), body, continuations.get(site))
        if site.type is not ir.VOID:
            results[site] = copy.result
        if site.opcode == "invoke":
            copy.unwind_through(unwinding)
        new_calls += copy.calls
    ir.replace_uses(_resolved(results))
    for site in sites:
        site.erase()
    unwinding.finish()
    adopt_properties(caller, dict.fromkeys(sites.values()))
    return new_calls


def _make_continuations(sites: Mapping[ir.Instruction, Callee]) -> dict[ir.Instruction, ir.Block]:
    """The block that each body returns to. A straight body at a plain call needs none."""
    names = {
        site: f"{body.function.name}.exit"
        for site, body in sites.items()
        if site.opcode == "invoke" or not body.is_straight or _keeps_musttail(ir.Call(site), body)
    }
    blocks = split_after({site: name for site, name in names.items() if site.opcode == "call"})
    invokes = [site for site in names if site.opcode == "invoke"]
    for site in invokes:
        blocks[site] = site.function.add_block(names[site], site.block.next)
        ir.Builder.at_end(blocks[site]).branch(ir.Call(site).destinations[0])
    rename_predecessors({site.block: blocks[site] for site in invokes})
    return blocks


def _keeps_musttail(call: ir.Call, body: Callee) -> bool:
    return body.has_musttail and call.tail_marker == "musttail"


def _resolved(results: dict[ir.Definition, ir.Value]) -> dict[ir.Definition, ir.Value]:
    """Follow each result that is another inlined call, as when a callee returns its argument."""
    for site, value in results.items():
        path = {site: None}
        while isinstance(value, ir.Instruction) and value in results:
            if value in path:  # only in unreachable code
                value = ir.poison(value.type)
                break
            path[value] = None
            value = results[value]
        for each in path:
            results[each] = value
    return results


class _Copy:
    """One copy of a body. Its entry block goes before the call, which stays to be erased."""

    def __init__(self, call: ir.Call, body: Callee, after: ir.Block | None) -> None:
        self._call, self._site, self._body, self._after = call, call.instruction, body, after
        self._metadata = CopiedMetadata(self._site, body)
        self._frame = Frame(self._site.function)
        self._mapping: dict[ir.Value, ir.Value] = {}
        self._copies: dict[ir.Instruction, ir.Instruction] = {}
        self._returns: list[tuple[ir.Instruction, ir.Block]] = []

        prologue = self._builder(self._site.block, self._site)
        self._pass_arguments(prologue)
        # Some of the prologue is known only after the copying, and goes before this placeholder.
        start = prologue.position = prologue.unreachable()
        self._copy_blocks()
        for slot in body.unmarked_objects:
            self._frame.begin_lifetime(prologue, self._mapping[slot])
        if body.has_dynamic_allocas:
            self._frame.save_stack(prologue)
        self._metadata.declare_scopes(prologue)
        start.erase()

        epilogue = self._builder(after, after.first) if after else self._builder_at_site()
        self.result = self._merge_results(epilogue)
        self._frame.leave(epilogue)

    @property
    def calls(self) -> list[tuple[ir.Instruction, ir.Instruction]]:
        originals = (call.instruction for call in self._body.calls)
        return [(each, self._copies[each]) for each in originals if each in self._copies]

    def unwind_through(self, unwinding: Unwinding) -> None:
        assert self._after
        if builder := unwinding.add(self._call, list(self._copies.values()), self._after):
            self._frame.leave(builder)

    def _builder(self, block: ir.Block, position: ir.Instruction | None) -> ir.Builder:
        builder = ir.Builder(block, position)
        builder.debug_location = self._metadata.locations.site
        return builder

    def _builder_at_site(self) -> ir.Builder:
        return self._builder(self._site.block, self._site)

    def _pass_arguments(self, builder: ir.Builder) -> None:
        parameters = self._body.function.arguments
        # What a variadic call passes beyond these, the body never reads.
        for parameter, argument in zip(parameters, self._call.arguments, strict=False):
            self._mapping[parameter] = self._frame.copy_argument(builder, parameter, argument)
        for token in dict(self._call.bundles).get(CONVERGENCE_BUNDLE, ()):
            self._mapping.update(dict.fromkeys(self._body.entry_tokens, token))

    def _copy_blocks(self) -> None:
        entry, *others = self._body.blocks
        caller = self._site.function
        blocks = {entry: self._site.block}
        blocks.update((each, caller.add_block(_stem(each.name), self._after)) for each in others)
        self._mapping.update(blocks.items())
        for original, block in blocks.items():
            self._copy_block(original, block, self._site if original is entry else None)
        for user in self._body.forward_users:
            if user in self._copies:
                self._copies[user].map_operands(self._mapping)

    def _copy_block(
        self, original: ir.Block, block: ir.Block, position: ir.Instruction | None
    ) -> None:
        body, locations = self._body, self._metadata.locations
        leaves_caller = False
        for statement in body.blocks[original]:
            if statement in self._mapping or (
                not locations.are_kept and statement in body.debug_statements
            ):
                continue
            if statement.opcode == "ret" and not leaves_caller:
                self._returns.append((statement, block))
                if self._after:
                    builder = ir.Builder(block, position)
                    builder.debug_location = locations.for_copy(statement.metadata.get("dbg"))
                    builder.branch(self._after)
                continue
            if statement in body.with_metadata_operands:
                self._mapping.update(self._metadata.operands_for(statement))
            copy = statement.clone(self._mapping)
            self._mapping[statement] = self._copies[statement] = copy
            if "." in copy.name:
                copy.name = _stem(copy.name)
            if statement in body.static_allocas:
                self._frame.add_slot(copy)
            else:
                block.insert(copy, position)
            self._metadata.update(copy, statement)
            if copy.opcode == "call":
                leaves_caller |= self._adjust_tail_marker(ir.Call(copy)) == "musttail"

    def _adjust_tail_marker(self, call: ir.Call) -> str:
        """`tail` says that the function's stack is not used, and now the caller's counts too."""
        if call.tail_marker in ("tail", "musttail"):
            outer = "" if self._body.copies_arguments else self._call.tail_marker
            if outer not in ("tail", "musttail"):
                call.tail_marker = ""
            elif outer == "tail":
                call.tail_marker = "tail"
        return call.tail_marker

    def _merge_results(self, builder: ir.Builder) -> ir.Value:
        incoming = [
            (self._mapping.get(value, value), block)
            for ret, block in self._returns
            for value in ret.operands
        ]
        if len(incoming) > 1:
            return builder.phi(self._site.type, incoming, "result")
        return incoming[0][0] if incoming else ir.poison(self._site.type)


def _stem(name: str) -> str:
    """`name` without the suffix that an earlier copy got, so that names do not grow with depth."""
    stem, _, suffix = name.rpartition(".")
    return stem if stem and suffix.isdigit() else name

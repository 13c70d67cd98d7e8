"""Debug locations for a body that is copied into a caller."""

from __future__ import annotations

from kernelpass import ir


def location_of(call: ir.Instruction) -> ir.MDNode | None:
    """Where `call` is; line 0 if only its function says. None in a function without debug info."""
    function = call.function
    if (subprogram := function.metadata.get("dbg")) is None:
        return None
    known = call.metadata.get("dbg")
    return known or function.module.metadata.node("DILocation", line=0, scope=subprogram)


class InlinedLocations:
    """Marks each location of one inlined copy as `inlinedAt` its call."""

    def __init__(self, call: ir.Instruction, callee: ir.Function) -> None:
        self.site = location_of(call)
        self.are_kept = self.site is not None and "dbg" in callee.metadata
        self._inlined_at: ir.MDNode | None = None
        self._mapped: dict[ir.MDNode, ir.MDNode] = {}

    def for_copy(self, location: ir.MDNode | None) -> ir.MDNode | None:
        """The location of the copy of an instruction that is at `location`."""
        if not self.are_kept:
            return self.site
        return self.inlined(location) if location else None

    def inlined(self, location: ir.MDNode) -> ir.MDNode:
        unmapped: dict[ir.MDNode, None] = {}
        link: ir.MDNode | None = location
        while link and link not in self._mapped and link not in unmapped:
            unmapped[link] = None
            link = link.node("inlinedAt")
        outer = self._mapped[link] if link in self._mapped else self._call_site()
        for each in reversed(unmapped):
            outer = self._mapped[each] = each.copy(inlinedAt=outer)
        return outer

    def _call_site(self) -> ir.MDNode:
        assert self.site
        # Distinct, so that two calls on one line stay two inlined copies.
        self._inlined_at = self._inlined_at or self.site.copy(distinct=True)
        return self._inlined_at

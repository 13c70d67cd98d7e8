"""Compute the debug locations for a body that is inlined into a caller."""

from __future__ import annotations

from kernelpass import ir


def location_of(call: ir.Instruction) -> ir.MDNode | None:
    """Return the location of `call`, or None if its function has no debug info.

    A call without a location gets line 0 in the function's subprogram.
    """
    function = call.function
    subprogram = function.metadata.get("dbg")
    if subprogram is None:
        return None
    location = call.metadata.get("dbg")
    return location or function.module.metadata.node("DILocation", line=0, scope=subprogram)


class InlinedLocations:
    """Maps the callee's locations to locations that are `inlinedAt` one call.

    Attributes:
        site: The location of the call, or None if the caller has no debug info.
        are_kept: Whether the callee's locations survive, which takes debug info in both functions.
            Otherwise the inlined code gets the location `site`.
    """

    def __init__(self, call: ir.Instruction, callee: ir.Function) -> None:
        self.site = location_of(call)
        self.are_kept = self.site is not None and "dbg" in callee.metadata
        self._distinct_site: ir.MDNode | None = None
        self._mapped: dict[ir.MDNode, ir.MDNode] = {}

    def for_copy(self, location: ir.MDNode | None) -> ir.MDNode | None:
        """Return the location for the copy of an instruction that is at `location`."""
        if not self.are_kept:
            return self.site
        return self.inlined(location) if location else None

    def inlined(self, location: ir.MDNode) -> ir.MDNode:
        """Copy `location` and its `inlinedAt` chain, with the call site appended to the chain."""
        unmapped: dict[ir.MDNode, None] = {}
        link: ir.MDNode | None = location
        while link and link not in self._mapped and link not in unmapped:
            unmapped[link] = None
            link = link.node("inlinedAt")
        chain = self._mapped[link] if link in self._mapped else self._call_site()
        for original in reversed(unmapped):
            chain = self._mapped[original] = original.copy(inlinedAt=chain)
        return chain

    def _call_site(self) -> ir.MDNode:
        assert self.site
        # The node is distinct, so that a debugger can tell apart two calls at the same location.
        self._distinct_site = self._distinct_site or self.site.copy(distinct=True)
        return self._distinct_site

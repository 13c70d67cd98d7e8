"""Metadata attachments of instructions and globals, such as `!dbg !7`."""

from __future__ import annotations

from collections.abc import Iterator, MutableMapping

from kernelpass.errors import EditError
from kernelpass.ir.code.metadata import MDNode
from kernelpass.ir.syntax.lexer import spell_metadata_name
from kernelpass.ir.syntax.slots import NO_SLOTS
from kernelpass.ir.values import User

# Attachments are stored as pairs of a kind and a node. A global may repeat a kind.
Attached = tuple[tuple[str, MDNode], ...]


class Annotated(User):
    """An instruction or global, to which metadata can be attached."""

    __slots__ = NO_SLOTS
    _attached: Attached

    @property
    def metadata(self) -> Attachments:
        """The metadata attachments as a mutable mapping by kind, as in `metadata["dbg"]`."""
        return Attachments(self)

    def _attach(self, attached: Attached) -> None:
        """Replace all attachments, and mark the text as changed."""
        raise NotImplementedError


class Attachments(MutableMapping[str, MDNode]):
    """A live view of the attachments of an instruction or global, which maps kinds to nodes."""

    __slots__ = ("_owner",)

    def __init__(self, owner: Annotated) -> None:
        self._owner = owner

    def __repr__(self) -> str:
        return f"<Attachments{spell_attachments(self._owner._attached, ' ')}>"

    def __iter__(self) -> Iterator[str]:
        return iter(dict(self._owner._attached))

    def __len__(self) -> int:
        return len(dict(self._owner._attached))

    def __getitem__(self, kind: str) -> MDNode:
        if (node := self.get(kind)) is None:
            raise KeyError(kind)
        return node

    def __contains__(self, kind: object) -> bool:
        return self.get(str(kind)) is not None

    def get(self, kind: str, default: MDNode | None = None) -> MDNode | None:  # type: ignore[override]
        # This is faster than `Mapping.get`, which raises and catches a `KeyError`.
        for key, node in self._owner._attached:
            if key == kind:
                return node
        return default

    def __setitem__(self, kind: str, node: MDNode) -> None:
        spell_metadata_name(kind)  # This raises if the kind is invalid.
        if not isinstance(node, MDNode):
            raise EditError(f"only a metadata node can be attached, not {node!r}")
        if text := self._owner._containing_text():
            node._check_usable_in(text.module)
        attached = list(self._owner._attached)
        for position, (key, _) in enumerate(attached):
            if key == kind:
                attached[position] = (kind, node)
                break
        else:
            attached.append((kind, node))
        self._owner._attach(tuple(attached))

    def __delitem__(self, kind: str) -> None:
        if kind not in self:
            raise KeyError(kind)
        self._owner._attach(tuple(pair for pair in self._owner._attached if pair[0] != kind))

    def clear(self) -> None:
        self._owner._attach(())


def spell_attachments(attached: Attached, separator: str) -> str:
    """Spell the attachments as `!kind !7`, with `separator` before every one."""
    return "".join(
        f"{separator}{spell_metadata_name(kind)} {node.reference}" for kind, node in attached
    )

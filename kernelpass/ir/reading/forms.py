"""Cache parsed statements, so that statements that differ only in names are parsed once.

Most lines of a compiler's output repeat an earlier line except for names and comments. The parser
of function bodies uses these terms:

- A *statement* is an instruction or a debug record.
- A *hole* is a piece of text that may differ between such lines: `%x`, `@x`, `!7`, a label, a
  comment or a string.
- To *blank* text is to replace each hole with a *marker*, a control character for its kind of hole.
- A *chunk* is a piece of a blanked body, usually one line. It is the key of the cache.
- A *form* is the result of parsing one statement or label of a chunk. It has the instruction's
  shape, and says which hole supplies which operand.

So `%a = add i32 %b, 1` and `%c = add i32 %d, 1` have two holes each, and share one form.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from kernelpass.ir.code.shape import Shape
from kernelpass.ir.syntax.lexer import COMMENT, NAME, STRING, pattern
from kernelpass.ir.types import LABEL, METADATA, Type
from kernelpass.ir.values import Composite, Definition, Value, definitions_in

if TYPE_CHECKING:
    from kernelpass.ir.code.function import Function

# A string is a hole, so that its contents are not mistaken for holes. A control character in the
# input is a hole too, so that it is not mistaken for a marker.
HOLE = pattern(rf"(%{NAME}|@{NAME}|!\d++(?![-\w$.\\])|\n[-\w$.]++:|{COMMENT}|{STRING}|[\x01-\x07])")
# The markers are \1 for a local, \2 for a global, \3 for a metadata node, \4 for a label, \5 and \6
# for comments, and \7 for any other hole.
_MARKER_OF_FIRST_CHARACTER = str.maketrans('%@!\n;/"\1\2\3\4\5\6', "\1\2\3\4\5\6" + "\7" * 7)
_MARKER = pattern(r"[\x01-\x07]")
_GAP = r"[ \t\r\n\x05\x06]*+"  # This matches white space and comments.
_REST_OF_LINE = r"[^\r\n\x04]"
_STATEMENT_START = r"\x01 = |#dbg_|(?:store|call|tail|br|ret|switch|invoke|unreachable|resume)\b"
# A chunk ends before the next line that certainly starts a statement, or before the next label.
_CHUNK = pattern(
    rf"(?!\Z){_GAP}\x04?{_REST_OF_LINE}*+(?>{_GAP}(?!{_STATEMENT_START}){_REST_OF_LINE}++)*+"
)

# A picker selects the items at fixed indices from a tuple.
Picker = Callable[[Any], tuple[Any, ...]]


def blank(text: str) -> tuple[list[str], tuple[str, ...]]:
    """Blank `text`, and return its chunks and the original text of its holes."""
    parts = HOLE.split(text)
    holes = tuple(parts[1::2])
    parts[1::2] = "".join(map(itemgetter(0), holes)).translate(_MARKER_OF_FIRST_CHARACTER)
    return _CHUNK.findall("".join(parts)), holes


def unblank(chunk: str, holes: Sequence[str], first_hole: int) -> list[str]:
    """Restore the text of a chunk, as a list that has the holes at its odd indices."""
    between = _MARKER.split(chunk)
    parts = [""] * (2 * len(between) - 1)
    parts[::2] = between
    parts[1::2] = holes[first_hole : first_hole + len(between) - 1]
    return parts


def picker(indices: Sequence[int]) -> Picker:
    """Return an `itemgetter` that yields a tuple even for one index or none."""
    if len(indices) > 1:
        return itemgetter(*indices)
    return itemgetter(slice(indices[0], indices[0] + 1) if indices else slice(0))


class Hole(Definition):
    """A placeholder, in a form, for the value that hole number `index` of a statement names."""

    __slots__ = ("_type", "index")

    def __init__(self, type_: Type, token: str, index: int) -> None:
        self._type = type_
        self._reference = token
        self.index = index

    @property
    def type(self) -> Type:
        return self._type


class BlockName(Hole):
    """A placeholder for the label in a `blockaddress`, resolved once all blocks exist."""

    __slots__ = ("function",)

    def __init__(self, function: Function, token: str, index: int) -> None:
        super().__init__(LABEL, token, index)
        self.function = function


class Comments(NamedTuple):
    """The positions of a statement's comments among its holes."""

    # This picks the comments above the statement, to be formatted into the form's `lead`.
    above: Picker
    # This is the white space before the trailing comment, which is the last hole, if there is one.
    trailing_gap: str | None


class Form:
    """A parsed statement with placeholders for its holes, or a label if `shape` is None."""

    __slots__ = (
        "attachment_kinds",
        "comments",
        "composites",
        "constants",
        "hole_count",
        "label",
        "lead",
        "name_hole",
        "operands",
        "pick_attachments",
        "pick_operands",
        "shape",
        "used_holes",
    )

    def __init__(self, lead: str, pick_comments: Picker | None) -> None:
        self.lead = lead  # This is the text before the statement, with `%s` for each comment.
        self.comments = Comments(pick_comments, None) if pick_comments else None
        self.shape: Shape | None = None
        self.hole_count = 0
        self.name_hole = -1  # This hole has the result's name or the label; -1 means none.
        self.label = ""  # This is set for a label that is not a hole, such as a quoted one.

    def set_operands(
        self, operands: Sequence[Value], attachments: Sequence[tuple[str, Value]]
    ) -> None:
        """Build the pickers that select a statement's operands and attached nodes.

        The pickers apply to a tuple of the values of the statement's holes, then `constants`, then
        `composites` with their placeholders resolved.
        """
        self.operands = tuple(operands)
        values = [*operands, *(node for _, node in attachments)]
        constant_positions = []
        composite_positions = []
        indices = [0] * len(values)
        for position, value in enumerate(values):
            if isinstance(value, Hole):
                indices[position] = value.index
            elif isinstance(value, Composite) and any(definitions_in(value.operands)):
                composite_positions.append(position)
            else:
                constant_positions.append(position)
        other_positions = [*constant_positions, *composite_positions]
        for index, position in enumerate(other_positions, self.hole_count):
            indices[position] = index
        self.constants = tuple([values[position] for position in constant_positions])
        self.composites = tuple([values[position] for position in composite_positions])
        self.pick_operands = picker(indices[: len(operands)])
        self.pick_attachments = picker(indices[len(operands) :])
        self.attachment_kinds = tuple([kind for kind, _ in attachments])
        # The values of these holes have use lists. Metadata nodes have none.
        self.used_holes = tuple(
            [
                operand.index
                for operand in operands
                if isinstance(operand, Hole) and operand.type is not METADATA
            ]
        )


class Chunk(NamedTuple):
    """The result of parsing a chunk."""

    forms: tuple[Form, ...]
    ending: str = ""  # This has the white space and comments after the last form.


class Variants(NamedTuple):
    """The parses of one chunk whose forms depend on the text of some holes, such as type names."""

    hole_count: int
    pick_key: Picker  # This picks those holes, whose text is the key of `chunks`.
    chunks: dict[tuple[str, ...], Chunk]


class FormCache:
    """The chunks that have been parsed in one module, by their blanked text.

    `plain` has the common case, which `BodyReader` looks up directly. `varying` has the chunks that
    depend on the text of a hole or that have an `ending`.
    """

    __slots__ = ("plain", "varying")

    def __init__(self) -> None:
        self.plain: dict[str, tuple[Form, ...]] = {}
        self.varying: dict[str, Variants] = {}

    def find_variant(self, blanked: str, holes: tuple[str, ...], first_hole: int) -> Chunk | None:
        variants = self.varying.get(blanked)
        if variants is None:
            return None
        key = variants.pick_key(holes[first_hole : first_hole + variants.hole_count])
        return variants.chunks.get(key)

    def add(
        self, blanked: str, holes: tuple[str, ...], key_holes: Sequence[int], chunk: Chunk
    ) -> None:
        """Cache a chunk. `key_holes` are the indices of the holes that its forms depend on."""
        if key_holes or chunk.ending:
            variants = self.varying.setdefault(blanked, Variants(len(holes), picker(key_holes), {}))
            variants.chunks[variants.pick_key(holes)] = chunk
        else:
            self.plain[blanked] = chunk.forms

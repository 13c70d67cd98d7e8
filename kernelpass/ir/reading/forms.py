"""Forms: what is read from a statement's text once its names and comments are blanked.

Most lines of a compiler's output repeat an earlier one but for those, and are then not parsed.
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

# A string is a hole so that nothing inside it is taken for one, and so is a stray mark.
HOLE = pattern(rf"(%{NAME}|@{NAME}|!\d++(?![-\w$.\\])|\n[-\w$.]++:|{COMMENT}|{STRING}|[\x01-\x07])")
_MARKS = str.maketrans('%@!\n;/"\1\2\3\4\5\6', "\1\2\3\4\5\6" + "\7" * 7)
_MARK = pattern(r"[\x01-\x07]")
# A chunk runs to the next line that surely starts a statement, so it mostly holds one.
_GAP = r"[ \t\r\n\x05\x06]*+"
_REST_OF_LINE = r"[^\r\n\x04]"
_START = r"\x01 = |#dbg_|(?:store|call|tail|br|ret|switch|invoke|unreachable|resume)\b"
_CHUNK = pattern(rf"(?!\Z){_GAP}\x04?{_REST_OF_LINE}*+(?>{_GAP}(?!{_START}){_REST_OF_LINE}++)*+")

Picker = Callable[[Any], tuple[Any, ...]]


def blank(text: str) -> tuple[list[str], tuple[str, ...]]:
    """The chunks of `text`, with a mark for the kind of each hole, and what the holes held."""
    parts = HOLE.split(text)
    holes = tuple(parts[1::2])
    parts[1::2] = "".join(map(itemgetter(0), holes)).translate(_MARKS)
    return _CHUNK.findall("".join(parts)), holes


def unblank(chunk: str, holes: Sequence[str], first: int) -> list[str]:
    """The text between the holes of `chunk`, and theirs, by turns."""
    between = _MARK.split(chunk)
    parts = [""] * (2 * len(between) - 1)
    parts[::2], parts[1::2] = between, holes[first : first + len(between) - 1]
    return parts


def picker(indices: Sequence[int]) -> Picker:
    """Like `itemgetter`, but the result is a tuple however few `indices` there are."""
    if len(indices) > 1:
        return itemgetter(*indices)
    return itemgetter(slice(indices[0], indices[0] + 1) if indices else slice(0))


class Hole(Definition):
    """Stands for whatever hole number `index` of a statement names."""

    __slots__ = ("_type", "index")

    def __init__(self, type_: Type, token: str, index: int) -> None:
        self._type, self._reference, self.index = type_, token, index

    @property
    def type(self) -> Type:
        return self._type


class BlockName(Hole):
    """The label in a `blockaddress`, which can be looked up only once all blocks are known."""

    __slots__ = ("function",)

    def __init__(self, function: Function, token: str, index: int) -> None:
        super().__init__(LABEL, token, index)
        self.function = function


class Comments(NamedTuple):
    """Where the comments around a statement are among its holes."""

    above: Picker  # for the operator `%` to put into the form's `lead`
    gap: str | None  # before the one that ends the line, which is the last hole


class Form:
    """A statement, or with no `shape`, a label."""

    __slots__ = (
        *("comments", "constants", "kinds", "label", "lead", "name", "nested"),
        *("operands", "pick", "pick_attached", "shape", "size", "used"),
    )

    def __init__(self, lead: str, comments: Picker | None) -> None:
        self.lead = lead
        self.comments = comments and Comments(comments, None)
        self.shape: Shape | None = None
        self.size = 0  # its number of holes
        self.name = -1  # the hole that has its name or label, if one does
        self.label = ""  # otherwise

    def set_operands(
        self, operands: Sequence[Value], attached: Sequence[tuple[str, Value]]
    ) -> None:
        """Arrange to pick them from the holes' values, `constants` and filled-in `nested` ones."""
        self.operands = tuple(operands)
        wanted = [*operands, *(node for _, node in attached)]
        constants, nested, indices = [], [], [0] * len(wanted)
        for position, value in enumerate(wanted):
            if isinstance(value, Hole):
                indices[position] = value.index
            elif isinstance(value, Composite) and any(definitions_in(value.operands)):
                nested.append(position)
            else:
                constants.append(position)
        for index, position in enumerate([*constants, *nested], self.size):
            indices[position] = index
        self.constants = tuple([wanted[position] for position in constants])
        self.nested = tuple([wanted[position] for position in nested])
        self.pick = picker(indices[: len(operands)])
        self.pick_attached = picker(indices[len(operands) :])
        self.kinds = tuple([kind for kind, _ in attached])
        holes = (each for each in operands if isinstance(each, Hole) and each.type is not METADATA)
        self.used = tuple([hole.index for hole in holes])


class Chunk(NamedTuple):
    forms: tuple[Form, ...]
    ending: str = ""  # the trivia after the last of them


class Variants(NamedTuple):
    """A chunk with holes that its forms depend on, such as the name of a type."""

    size: int
    pick: Picker
    chunks: dict[tuple[str, ...], Chunk]


class FormCache:
    __slots__ = ("plain", "varying")

    def __init__(self) -> None:
        self.plain: dict[str, tuple[Form, ...]] = {}
        self.varying: dict[str, Variants] = {}

    def find(self, blanked: str, holes: tuple[str, ...], first: int) -> Chunk | None:
        variants = self.varying.get(blanked)
        if variants is None:
            return None
        return variants.chunks.get(variants.pick(holes[first : first + variants.size]))

    def add(self, blanked: str, holes: tuple[str, ...], fixed: Sequence[int], chunk: Chunk) -> None:
        """`fixed` are those of the chunk's `holes` whose text went into its forms."""
        if fixed or chunk.ending:
            variants = self.varying.setdefault(blanked, Variants(len(holes), picker(fixed), {}))
            variants.chunks[variants.pick(holes)] = chunk
        else:
            self.plain[blanked] = chunk.forms

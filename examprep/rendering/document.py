"""A document as data. Build one from these pieces, and `formats.render_document` writes it in any format.

Every string in it is only ever text: no format reads it as markup.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, TypeAlias

MOST_ROWS = 50
FIRST_ROWS, LAST_ROWS = 10, 5  # of a table that has more


@dataclass(slots=True)
class Maths:
    """`text` is for the terminal, and for wherever `latex` cannot be converted."""

    text: str
    latex: str
    kind: ClassVar = "maths"

    def __add__(self, other: Maths) -> Maths:
        return Maths(self.text + other.text, self.latex + other.latex)


@dataclass(slots=True)
class Styled:
    kind: Literal["strong", "emphasis", "muted", "code"]
    content: Text


Text: TypeAlias = str | Maths | Styled | Sequence["Text"]  # a newline in a string breaks the line


@dataclass(slots=True)
class Heading:
    text: Text
    level: int = 1  # 1 is a question, 2 a part, 3 a stage of the working
    margin: str = ""  # such as "3 marks"
    kind: ClassVar = "heading"


@dataclass(slots=True)
class Paragraph:
    text: Text
    margin: str = ""
    lead_in: bool = False  # keep it on the same page as what follows
    kind: ClassVar = "paragraph"


@dataclass(slots=True)
class Equation:
    """A line of display maths, broken at its signs if it is too long. A `label` marks a general formula."""

    maths: Maths
    label: Text = ""
    kind: ClassVar = "equation"


@dataclass(slots=True)
class Table:
    header: Sequence[Text]  # may be empty
    rows: Sequence[Sequence[Text]]
    kind: ClassVar = "table"


@dataclass(slots=True)
class Bullets:
    items: Sequence[Text]
    kind: ClassVar = "bullets"


@dataclass(slots=True)
class Figure:
    """`svg` is trusted markup, drawn in `currentColor`. Formats without pictures show `fallback`."""

    svg: str
    caption: str = ""
    fallback: Sequence[Block] = ()
    kind: ClassVar = "figure"


@dataclass(slots=True)
class Panel:
    """Blocks that belong together and stand out from the page."""

    style: Literal["answer", "problem", "given", "quote"]
    title: str
    blocks: Sequence[Block]
    kind: ClassVar = "panel"


@dataclass(slots=True)
class Together:
    """Blocks that no page or column break may part."""

    blocks: Sequence[Block]
    kind: ClassVar = "together"


@dataclass(slots=True)
class Room:
    """Ruled room to write in."""

    lines: int
    kind: ClassVar = "room"


@dataclass(slots=True)
class PageBreak:
    kind: ClassVar = "break"


Block: TypeAlias = Heading | Paragraph | Equation | Table | Bullets | Figure | Panel | Together | Room | PageBreak


@dataclass(slots=True)
class Document:
    title: str
    blocks: Sequence[Block]
    subtitle: str = ""
    columns: int = 1
    compact: bool = False  # small type and narrow margins, as for a revision sheet


def joined(items: Iterable[Text], separator: str = ", ") -> list[Text]:
    return [piece for item in items for piece in (separator, item)][1:]


def spans(text: Text) -> Iterator[str | Maths | Styled]:
    """A text's pieces in order, however its lists are nested."""
    if isinstance(text, str | Maths | Styled):
        yield text
    else:
        for piece in text:
            yield from spans(piece)


def shortened_table(
    header: Sequence[Text], rows: Sequence[Any], full: bool, cells: Callable[[Any], Sequence[Text]] = list
) -> list[Block]:
    """The table, or only its first and last rows if it is long. `cells` writes out each row that is shown."""
    if full or len(rows) <= MOST_ROWS:
        return [Table(header, list(map(cells, rows)))]
    first, last = list(map(cells, rows[:FIRST_ROWS])), list(map(cells, rows[-LAST_ROWS:]))
    table = Table(header, [*first, ["⋮"] * len(first[0]), *last])
    return [table, left_out(len(rows) - FIRST_ROWS - LAST_ROWS, "rows")]


def left_out(count: int, things: str) -> Paragraph:
    return Paragraph(Styled("muted", [f"{count:,} {things} are left out. ", Styled("code", "--full"), " shows them."]))

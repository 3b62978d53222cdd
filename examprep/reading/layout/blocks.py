"""What layout finds: sections, nested, made of paragraphs, tables and figures."""

from dataclasses import dataclass, field
from fractions import Fraction

from examprep.reading.documents.text import Text


@dataclass(frozen=True)
class Paragraph:
    """Wrapped lines are joined by a space. A line break that means something stays."""

    text: Text


@dataclass(frozen=True)
class Table:
    """Rectangular, header rows included. A blank cell is an empty text."""

    rows: list[list[Text]]


@dataclass(frozen=True)
class Figure:
    """An image or a drawing, which cannot be read."""

    caption: Text


Block = Paragraph | Table | Figure


@dataclass(frozen=True)
class Option:
    """One answer of a multiple choice. Its label is empty if it has only a box to tick."""

    label: str
    text: Text


@dataclass(frozen=True)
class Section:
    """A question, or a part of one. `start` and `end` are offsets in the document's source text."""

    label: str
    title: Text = field(default_factory=Text)
    blocks: list[Block] = field(default_factory=list)
    marks: Fraction | None = None
    options: list[Option] = field(default_factory=list)
    children: list["Section"] = field(default_factory=list)
    start: int = 0
    end: int = 0

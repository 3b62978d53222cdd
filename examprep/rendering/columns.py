"""Tables that a text sets out with spaces or tabs, as those from a PDF are."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from examprep.notation.columns import Span, column_numbers

LONGEST_CELL = 30  # characters; anything longer is prose
MOST_COLUMNS = 40
_ROWS = re.compile(r"(?:^(?=.*(?:\S  +\S|\t))(?![ \t]*\|).*(?:\n|\Z)){2,}", re.M)
_CELL = re.compile(r"\S+(?: \S+)*")


class AlignedTable(NamedTuple):
    start: int
    end: int
    rows: list[list[Span]]  # each cell's place in the text; a blank has no length


def aligned_tables(text: str) -> Iterator[AlignedTable]:
    for found in _ROWS.finditer(text):
        lines = [line.span() for line in re.compile(".+").finditer(text, *found.span())]
        rows = _at_tabs(text, lines) if "\t" in found[0] else _by_position(text, lines)
        if rows and all(end - start <= LONGEST_CELL for row in rows for start, end in row):
            yield AlignedTable(*found.span(), rows)


def _at_tabs(text: str, lines: list[Span]) -> list[list[Span]]:
    rows = [[cell.span(1) for cell in re.compile(r"([^\t]*)\t?").finditer(text, *line)][:-1] for line in lines]
    return rows if len(set(map(len, rows))) == 1 and len(rows[0]) > 1 else []


def _by_position(text: str, lines: list[Span]) -> list[list[Span]]:
    """The fullest row shows where the columns are."""
    rows = [[cell.span() for cell in _CELL.finditer(text[start:end])] for start, end in lines]
    columns = max(rows, key=len)
    numbers = column_numbers(rows, columns) if len(columns) <= MOST_COLUMNS else []
    filled = (
        {at: (margin + start, margin + end) for at, (start, end) in zip(found, row, strict=True)}
        for found, row, (margin, _) in zip(numbers, rows, lines, strict=False)
    )
    return [[cells.get(at, (0, 0)) for at in range(len(columns))] for cells in filled]

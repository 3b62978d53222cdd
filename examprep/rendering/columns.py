"""Tables that a text sets out with spaces or tabs, as those from a PDF are."""

import re
from collections.abc import Iterator
from typing import NamedTuple

Span = tuple[int, int]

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
    """Nothing, unless each cell stands under just one cell of the fullest row."""
    found = [[cell.span() for cell in _CELL.finditer(text, *line)] for line in lines]
    fullest, (margin, _) = max(zip(found, lines, strict=True), key=lambda each: len(each[0]))
    if len(fullest) > MOST_COLUMNS:
        return []
    columns = [(start - margin, end - margin) for start, end in fullest]
    rows = []
    for cells, (margin, _) in zip(found, lines, strict=True):
        row = [(0, 0)] * len(columns)
        for start, end in cells:
            under = [at for at, (left, right) in enumerate(columns) if start - margin <= right and end - margin >= left]
            if len(under) != 1 or row[under[0]] != (0, 0):
                return []
            row[under[0]] = (start, end)
        rows.append(row)
    return rows

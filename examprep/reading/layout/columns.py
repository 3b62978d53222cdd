"""Putting cells into columns by where they stand on their lines."""

import re
from itertools import pairwise
from typing import NamedTuple

from examprep.notation.columns import Span, column_numbers
from examprep.reading.documents.text import Text

Rows = list[list[Text]]

_NUMBER = re.compile(r"[-+]?[$€£]?(?:\d[\d.,/]*+(?<![.,])|\.\d+) ?%?")


class Cell(NamedTuple):
    text: Text
    left: int  # counted in the source, where repairs have moved nothing
    right: int


def is_number(chars: str) -> bool:
    return bool(_NUMBER.fullmatch(chars))


def grid(rows: list[list[Cell]]) -> Rows:
    """The rows made rectangular, or nothing if the column of some cell is in doubt."""
    if len(rows) < 2 or max(map(len, rows)) < 2:
        return []
    width = max(map(len, rows))
    header, *body = texts = [[cell.text for cell in row] for row in rows]
    columns = _columns(rows)
    placed = _by_place(rows, columns) if width <= len(columns) <= width + 1 else []
    cornerless = bool(placed) and not placed[0][0]
    if all(len(row) == width for row in rows):
        return placed if cornerless and rows[0][0].left >= rows[1][1].left - 1 else texts
    if len(header) == width - 1 and all(len(row) == width for row in body):
        last_unnamed = placed and not cornerless and rows[0][0].left == rows[1][0].left and is_number(body[0][0].chars)
        return placed if last_unnamed else [[Text(), *header], *body]
    short = [row for row in rows if 2 < len(row) < width]
    if short and all(after.left - before.right <= 1 for row in short for before, after in pairwise(row[1:])):
        return []  # packed with single spaces, they have lost their blanks
    if placed and (len(columns) == width or cornerless):
        return placed
    return _by_place(rows, [(cell.left, cell.right) for cell in max(rows, key=len)])


def halves(rows: list[list[Cell]]) -> list[list[list[Cell]]]:
    """Two tables side by side, shown by a header that repeats or by a gutter much wider than any other gap."""
    columns = _columns(rows)
    header = [cell.text.chars for cell in rows[0]]
    half = len(header) // 2
    gaps = sorted((after[0] - before[1], after[0]) for before, after in pairwise(columns))
    if half > 1 and header[:half] == header[half:] and len(set(header)) == half and not any(map(is_number, header)):
        cut = max(right for left, right in columns if left <= rows[0][half - 1].right)
    elif len(gaps) > 2 and gaps[-1][0] >= max(8, 2.5 * gaps[-2][0]) and columns[1][0] < gaps[-1][1] < columns[-1][0]:
        cut = gaps[-1][1]
    else:
        return []
    sides = ([[cell for cell in row if (cell.left < cut) == is_left] for row in rows] for is_left in (True, False))
    return [[row for row in side if row] for side in sides]


def _columns(rows: list[list[Cell]]) -> list[Span]:
    columns: list[Span] = []
    for left, right in sorted({(cell.left, cell.right) for row in rows for cell in row}):
        if columns and left < columns[-1][1]:
            columns[-1] = columns[-1][0], max(right, columns[-1][1])
        else:
            columns.append((left, right))
    return columns


def _by_place(rows: list[list[Cell]], columns: list[Span]) -> Rows:
    numbers = column_numbers([[(cell.left, cell.right) for cell in row] for row in rows], columns)
    filled = (dict(zip(found, row, strict=True)) for found, row in zip(numbers, rows, strict=False))
    return [[cells[at].text if at in cells else Text() for at in range(len(columns))] for cells in filled]

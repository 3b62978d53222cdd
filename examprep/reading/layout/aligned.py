"""Tables that only spaces hold together. A blank cell shows by the columns of its neighbours."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from examprep.reading.documents.signs import CODE, FRESH
from examprep.reading.documents.text import Text

Rows = list[list[Text]]

_NUMBER = re.compile(r"[-+]?[$€£]?(?:\d[\d.,/]*(?<![.,])|\.\d+) ?%?")
_WORD = re.compile(rf"(?:[(\[][^()\[\]\n]{{0,30}}[)\]]| %| \((?=[a-z]'?[,)])|[^\s|{CODE}{FRESH}])++")
_MAX_COLUMNS = 400


def is_number(chars: str) -> bool:
    return bool(_NUMBER.fullmatch(chars))


@dataclass(frozen=True)
class _Cell:
    text: Text
    left: int  # columns of the source, which repairs have not moved
    right: int


@dataclass(frozen=True)
class _Line:
    text: Text
    cells: list[_Cell]  # split at wide gaps, and between numbers
    words: list[_Cell]  # split at every space
    gapped: bool


def aligned_tables(lines: list[Text], source: str) -> Iterator[Text | Rows]:
    """The same lines, with each run that makes a table replaced by its rows."""
    parsed = [_line(line, source) for line in lines]
    index = 0
    while index < len(parsed):
        end = _gapped_run(parsed, index)
        written = [line for line in parsed[index:end] if line.cells]
        if tables := _gapped_tables(written):
            yield from tables
        else:
            tight_end, rows = _tight_table(parsed, index)
            # A title may stand above the header; beyond that, trying every start would be quadratic.
            end = tight_end if rows else index + 1 if end - index < 60 else end
            yield from [rows] if rows else lines[index:end]
        index = end


def _line(line: Text, source: str) -> _Line:
    chars = line.chars
    spans = [match.span() for match in _WORD.finditer(chars)]
    margin = source.rfind("\n", max(line.place() - 2000, 0), line.place(spans[0][0])) + 1 if spans else 0
    merged: list[tuple[int, int]] = []
    for group in _between_gaps(spans):
        words = [chars[start:end] for start, end in group]
        label = next((index for index in range(len(words), 0, -1) if not is_number(words[index - 1])), 0)
        if len(words) - label >= 2:  # "Reward from a1 1 0 1"
            merged += [(group[0][0], group[label - 1][1])] * (label > 0) + group[label:]
        elif len(words) > 2 and all(len(word) <= 2 and word.isalnum() for word in words):
            merged += group
        else:
            merged.append((group[0][0], group[-1][1]))

    def cells(spans: list[tuple[int, int]]) -> list[_Cell]:
        return [
            _Cell(line[start:end], line.places[start] - margin, line.places[end - 1] + 1 - margin)
            for start, end in spans
        ]

    return _Line(line, cells(merged), cells(spans), any(right[0] - left[1] > 1 for left, right in pairwise(spans)))


def _between_gaps(spans: list[tuple[int, int]]) -> list[list[tuple[int, int]]]:
    groups: list[list[tuple[int, int]]] = []
    for span in spans:
        if groups and span[0] - groups[-1][-1][1] <= 1:
            groups[-1].append(span)
        else:
            groups.append([span])
    return groups


def _is_row(line: _Line) -> bool:
    cells = [cell.text.chars for cell in line.cells]
    wordy = any(len(cell.split()) > 5 or re.search(r"[a-z]{2}[.?:]$|^[=→←#]|[=→←,]$", cell) for cell in cells[1:])
    return (
        1 < len(cells) <= _MAX_COLUMNS
        and not wordy
        and len(cells[0].split()) <= 6
        and not re.search("[=→←,]$", cells[0])
    )


def _gapped_run(lines: list[_Line], start: int) -> int:
    if not (
        _is_row(lines[start]) and (lines[start].gapped or lines[start].cells[0].left > 1 or len(lines[start].cells) > 2)
    ):
        return start + 1
    end = start + 1
    spaced = False  # whether blank lines stand between all the rows
    for index in range(start + 1, len(lines)):
        line = lines[index]
        if not line.cells:
            continue
        apart = index > end
        spaced = spaced or (apart and end == start + 1)
        label_only = (
            len(line.cells) == 1
            and len(line.words) == 1
            and end > start + 1
            and abs(line.cells[0].left - lines[end - 1].cells[0].left) <= 1
            and not apart
        )
        if (apart and not spaced) or not (_is_row(line) or label_only):
            break
        end = index + 1
    return end


def _gapped_tables(lines: list[_Line]) -> list[Rows]:
    if len(lines) < 2 or not any(line.gapped for line in lines):
        return []
    cells = [line.cells for line in lines]
    body = [cell.text.chars for row in cells[1:] for cell in row]
    if sum(bool(re.search("[=→←]|^[(<].*,.*[)>]$", cell)) for cell in body) >= len(body) / 2:
        return []
    if not any(map(is_number, body)) and max(map(len, cells)) < 3 and len(cells) < 3:
        return []
    halves = [_grid(half) for half in _halves(cells)]
    if len(halves) == 2 and all(halves):
        left, right = halves
        same_header = [cell.chars for cell in left[0]] == [cell.chars for cell in right[0]]
        return [left + right[1:]] if same_header and not _has_row_names(left, right) else halves
    words = [line.words for line in lines]
    even = len({len(row) for row in words}) == 1 and len({len(row) for row in cells}) > 1
    rows = _grid(words if even else cells)
    return [_one_header(rows)] if rows else []


def _one_header(rows: Rows) -> Rows:
    """Copying may leave a header's cells on two lines."""
    pairs = list(zip(rows[0], rows[1], strict=True))
    if all(bool(above) != bool(below) and not is_number(above.chars + below.chars) for above, below in pairs):
        return [[above or below for above, below in pairs], *rows[2:]]
    return rows


def _has_row_names(left: Rows, right: Rows) -> bool:
    return not left[0][0] and not right[0][0]


def _halves(rows: list[list[_Cell]]) -> list[list[list[_Cell]]]:
    """Two tables side by side: a header that repeats, or a gutter much wider than the gaps between columns."""
    columns = _columns(rows)
    header = [cell.text.chars for cell in rows[0]]
    half = len(header) // 2
    if half > 1 and header[:half] == header[half:] and len(set(header)) == half and not any(map(is_number, header)):
        cut = rows[0][half - 1].right + 1
        cut = max((right for left, right in columns if left < cut), default=cut)
    elif len(columns) >= 4:
        gaps = sorted(
            (after[0] - before[1], after[0], index) for index, (before, after) in enumerate(pairwise(columns))
        )
        width, cut, index = gaps[-1]
        if width < 2.5 * gaps[-2][0] or width < 8 or not 1 <= index < len(columns) - 2:
            return []
    else:
        return []
    sides = [[[cell for cell in row if (cell.left < cut) == is_left] for row in rows] for is_left in (True, False)]
    return [[row for row in side if row] for side in sides]


def _columns(rows: list[list[_Cell]]) -> list[tuple[int, int]]:
    columns: list[tuple[int, int]] = []
    for left, right in sorted({(cell.left, cell.right) for row in rows for cell in row}):
        if columns and left < columns[-1][1]:
            columns[-1] = columns[-1][0], max(right, columns[-1][1])
        else:
            columns.append((left, right))
    return columns


def _grid(rows: list[list[_Cell]]) -> Rows:
    """The rows made rectangular, or nothing if the column of some cell is in doubt."""
    if len(rows) < 2:
        return []
    width = max(map(len, rows))
    texts = [[cell.text for cell in row] for row in rows]
    columns = _columns(rows)
    by_place = _by_place(rows, columns) if width <= len(columns) <= width + 1 else []
    if all(len(row) == width for row in rows):
        cornerless = (
            by_place
            and not by_place[0][0]
            and all(row[0] for row in by_place[1:])
            and rows[0][0].left >= rows[1][1].left - 1
        )
        return by_place if cornerless else texts
    if (
        len(rows[0]) == width - 1
        and all(len(row) == width for row in rows[1:])
        and not (by_place and by_place[0][0] and rows[0][0].left == rows[1][0].left and is_number(texts[1][0].chars))
    ):
        return [[Text(), *texts[0]], *texts[1:]]
    # Short rows packed to the left with single spaces have lost their blanks.
    short = [row for row in rows if 2 < len(row) < width]
    if short and all(after.left - before.right <= 1 for row in short for before, after in pairwise(row[1:])):
        return []
    if by_place and (len(columns) == width or not by_place[0][0]):
        return by_place
    return _by_place(rows, [(cell.left, cell.right) for cell in max(rows, key=len)])


def _by_place(rows: list[list[_Cell]], columns: list[tuple[int, int]]) -> Rows:
    column_at: dict[tuple[int, int], int | None] = {}
    grid = []
    for row in rows:
        texts = [Text()] * len(columns)
        for cell in row:
            span = cell.left, cell.right
            if span not in column_at:
                column_at[span] = _nearest(span, columns)
            index = column_at[span]
            if index is None or texts[index]:
                return []
            texts[index] = cell.text
        grid.append(texts)
    return grid


def _nearest(span: tuple[int, int], columns: list[tuple[int, int]]) -> int | None:
    """The column that a cell overlaps, or is clearly nearest to."""
    distances = sorted(
        (max(left - span[1] + 1, span[0] - right + 1, 0), index) for index, (left, right) in enumerate(columns)
    )
    return distances[0][1] if len(distances) == 1 or distances[1][0] > 2 * distances[0][0] else None


def _tight_table(lines: list[_Line], start: int) -> tuple[int, Rows]:
    """A table with single spaces: short words, the same number on each line, and numbers in the same columns."""
    header = lines[start].words
    if not 2 <= len(header) <= _MAX_COLUMNS or start + 1 >= len(lines) or not _is_terse(header):
        return start, []
    first = lines[start + 1].words
    shape = [is_number(word.text.chars) for word in first]
    cornerless = len(first) == len(header) + 1 and not shape[0] and all(shape[1:])
    if not any(shape) or not (cornerless or len(first) == len(header)):
        return start, []
    end = start + 1
    while (
        end < len(lines)
        and _is_terse(lines[end].words)
        and [is_number(word.text.chars) for word in lines[end].words] == shape
    ):
        end += 1
    header_shape = [is_number(word.text.chars) for word in header]
    named = not any(header_shape) and (end - start > 2 or sum(shape) >= 2)
    series = all(header_shape[1:]) and len(header) > 3 and not header_shape[0] and (all(shape[1:]) or end - start > 2)
    ragged = (
        end < len(lines)
        and len(lines[end].words) > 1
        and _are_numbers(lines[end].words[1:])
    )
    if end == start + 1 or ragged or not (named or series):
        return start, []
    rows = [[word.text for word in line.words] for line in lines[start:end]]
    return end, [[Text()] * cornerless + rows[0], *rows[1:]]


def _are_numbers(words: list[_Cell]) -> bool:
    return all(is_number(word.text.chars) for word in words)


def _is_terse(words: list[_Cell]) -> bool:
    return not any(re.search(r"[=→←]|[,:;.?]$", word.text.chars) for word in words)

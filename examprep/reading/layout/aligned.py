"""Tables that only spaces hold together. A blank cell shows by the columns of its neighbours."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile
from operator import not_

from examprep.notation.columns import Span
from examprep.reading.documents.signs import CODE, FRESH
from examprep.reading.documents.text import Text
from examprep.reading.layout.columns import Cell, Rows, grid, halves, is_number
from examprep.reading.layout.packed import headed_rows

MAX_COLUMNS = 400
_LONGEST_NOUN = len("episode")  # that numbers a row
_RETRIES = 60  # in a longer run that is no table, trying each line as the header would be quadratic
_HEADER = re.compile(r"#|(?:→ )?[^\W\d][\w']*(?: [a-z]+){0,2}[.?]?")  # "prob.", "signed up?", "→ rain"
_ABRIDGED = ("prob.", "Prob.", "no.", "No.", "→")
_WORD = re.compile(rf"(?>(?:[(\[][^()\[\]\n]{{0,30}}[)\]]| %| \((?=[a-z]'?[,)])|[^\s|{CODE}{FRESH}])+)")


@dataclass(frozen=True)
class _Line:
    cells: list[Cell]  # cut at wide gaps, and between numbers
    words: list[Cell]  # cut at every space
    phrases: list[Cell]  # cut at wide gaps only

    @property
    def gapped(self) -> bool:
        return len(self.phrases) > 1


def aligned_tables(lines: list[Text], source: str) -> Iterator[Text | Rows]:
    """The same lines, with each run that makes a table replaced by its rows."""
    parsed = [_line(line, source) for line in lines]
    start = 0
    while start < len(parsed):
        end = _gapped_run(parsed, start)
        tables = _gapped_tables([line for line in parsed[start:end] if line.cells])
        if not tables:
            longest, end = end, _tight_run(parsed, start)
            tables = _tight_tables(parsed[start:end], parsed[end : end + 1])
            if not tables:
                end = start + 1 if max(longest, end) - start < _RETRIES else max(longest, end)
        yield from tables or lines[start:end]
        start = end


def _line(line: Text, source: str) -> _Line:
    words = [match.span() for match in _WORD.finditer(line.chars)]
    if not words or len(words) > MAX_COLUMNS:
        return _Line([], [], [])
    first = line.places[words[0][0]]
    margin = source.rfind("\n", max(first - 2000, 0), first) + 1

    def cells(spans: list[Span]) -> list[Cell]:
        return [Cell(line[a:b], line.places[a] - margin, line.places[b - 1] + 1 - margin) for a, b in spans]

    groups = _between_gaps(words)
    series = [span for group in groups for span in _cells_in(group, line.chars)]
    return _Line(cells(series), cells(words), cells([(group[0][0], group[-1][1]) for group in groups]))


def _between_gaps(words: list[Span]) -> list[list[Span]]:
    groups: list[list[Span]] = []
    for word in words:
        if groups and word[0] - groups[-1][-1][1] <= 1:
            groups[-1].append(word)
        else:
            groups.append([word])
    return groups


def _cells_in(group: list[Span], chars: str) -> list[Span]:
    """Words with single spaces between them are one cell, unless they are a series: `Reward from a1 1 0 1`."""
    words = [chars[start:end] for start, end in group]
    name = next((count for count in range(len(words), 0, -1) if not is_number(words[count - 1])), 0)
    if len(words) - name >= 2:
        return [(group[0][0], group[name - 1][1]), *group[name:]] if name else group
    if len(words) > 2 and all(len(word) <= 2 and word.isalnum() for word in words):
        return group
    return [(group[0][0], group[-1][1])]


def _is_row(line: _Line) -> bool:
    if len(line.cells) < 2:
        return False
    first, *others = (cell.text.chars for cell in line.cells)
    if len(others) > 1 and all(_HEADER.fullmatch(cell) for cell in (first, *others)):
        return True
    wordy = any(
        cell.count(" ") > 4 or re.search(r"[a-z]{2}[.:]$| [a-z]{2,}\?$|^[=→←#]|[=→←,]$", cell) for cell in others
    )
    return not wordy and first.count(" ") < 6 and first[-1] not in "=→←,"


def _gapped_run(lines: list[_Line], start: int) -> int:
    header = lines[start]
    end = start + 1
    if not (_is_row(header) and (header.gapped or header.cells[0].left > 1 or len(header.cells) > 2)):
        return end
    spaced = False  # whether blank lines stand between the rows
    for index in range(start + 1, len(lines)):
        line, apart = lines[index], index > end
        if not line.cells:
            continue
        spaced = spaced or (apart and end == start + 1)
        under_names = end > start + 1 and abs(line.cells[0].left - lines[end - 1].cells[0].left) <= 1
        name_alone = len(line.words) == 1 and under_names and not apart and line.words[0].text.chars[-1].isalnum()
        step_alone = not apart and _holds_steps(line) and _holds_steps(lines[end - 1])
        if (apart and not spaced) or not (_is_row(line) or name_alone or step_alone):
            break
        end = index + 1
    return end


def _holds_steps(line: _Line) -> bool:
    return all(re.fullmatch(r"[(<].*,.*[)>]", phrase.text.chars) for phrase in line.phrases)


def _gapped_tables(lines: list[_Line]) -> list[Rows]:
    if len(lines) < 2 or not any(line.gapped for line in lines):
        return []
    width = max(len(line.cells) for line in lines[1:])
    cells = [lines[0].cells, *(_parted(line) if len(line.cells) == width - 1 else line.cells for line in lines[1:])]
    body = [cell.text.chars for row in cells[1:] for cell in row]
    statements = sum(bool(re.search("[=→←]|^[(<].*,.*[)>]$", cell)) for cell in body) >= len(body) / 2
    if all(re.fullmatch(r"[A-Z][a-z]+ \d", cell.text.chars) for cell in cells[0]) and all(map(_holds_steps, lines[1:])):
        return [rows] if (rows := grid([line.phrases for line in lines])) else []  # episodes side by side
    if statements or not (any(map(is_number, body)) or len(cells) > 2 or len(cells[0]) > 2):
        return []
    sides = [grid(half) for half in halves(cells)]
    if sides and all(sides):
        left, right = sides
        same_header = all(left[0]) and [cell.chars for cell in left[0]] == [cell.chars for cell in right[0]]
        return [left + right[1:]] if same_header else sides
    cuts = [cells, [line.words for line in lines]]
    if lines[0].phrases == lines[0].cells:
        cuts.insert(1, [line.phrases for line in lines])
    rows = grid(next((cut for cut in cuts if len(set(map(len, cut))) == 1), cells))
    return [_one_header(rows)] if rows and not _are_settings(rows) else []


def _parted(line: _Line) -> list[Cell]:
    """A row whose name is so long that only one space is left before its first number: `sample mean 0.50`."""
    first, *others = line.cells
    name, _, number = first.text.chars.rpartition(" ")
    if not (is_number(number) and len(name) > _LONGEST_NOUN):
        return line.cells
    cut = len(name)
    head = Cell(first.text[:cut], first.left, first.right - len(number) - 1)
    return [head, Cell(first.text[cut + 1 :], first.right - len(number), first.right), *others]


def _are_settings(rows: Rows) -> bool:
    """Lines such as `discount   0.9` or `rewards:  1  2` say what they mean without a header."""
    if all(len(row) == 2 and row[0].chars.endswith(":") and row[1] for row in rows):
        return True
    if not all(map(all, rows)) or not all(is_number(cell.chars) for cell in rows[0][1:]):
        return False
    return all(row[0].chars.endswith(":") or (len(row) == 2 and len(row[0]) > 3) for row in rows)


def _one_header(rows: Rows) -> Rows:
    """Copying may leave a header's cells on two lines."""
    pairs = list(zip(rows[0], rows[1], strict=True))
    if all(bool(above) != bool(below) and not is_number(above.chars + below.chars) for above, below in pairs):
        return [[above or below for above, below in pairs], *rows[2:]]
    return rows


def _numeric(line: _Line) -> list[bool]:
    """Which of the line's words are numbers; nothing if it has the punctuation of a sentence or a formula."""
    words = [word.text.chars for word in line.words]
    is_punctuated = any(re.search(r"[=→←]|[,:;.?]$", word) and word not in _ABRIDGED for word in words)
    return [] if is_punctuated or ("→" in words and any(map(is_number, words))) else [is_number(word) for word in words]


def _tight_run(lines: list[_Line], start: int) -> int:
    """Past the header, and the lines below it that have their numbers in the same columns."""
    end = start + 1
    shape = _numeric(lines[end]) if end < len(lines) else []
    while any(shape) and end < len(lines) and _after_name(_numeric(lines[end])) == _after_name(shape):
        end += 1
    return end


def _after_name(shape: list[bool]) -> list[bool]:
    return list(dropwhile(not_, shape))


def _tight_tables(lines: list[_Line], following: list[_Line]) -> list[Rows]:
    """A table with single spaces, under a header of names or of rounds."""
    if len(lines) < 2:
        return []
    if any(len(shape := _numeric(line)) > 1 and all(shape[1:]) for line in following):
        return []  # rows of unequal length have lost their blanks
    header, body = _numeric(lines[0]), _numeric(lines[1])
    first, *rows = ([word.text for word in line.words] for line in lines)
    if len(header) > 1 and not any(header) and (len(lines) > 2 or sum(body) >= 2):
        return [table] if (table := headed_rows(first, rows)) else []
    cornerless = len(body) == len(header) + 1 and not body[0] and all(body[1:])
    rounds = len(header) > 3 and not header[0] and all(header[1:]) and (all(body[1:]) or len(lines) > 2)
    fits = all(len(row) == len(header) + cornerless for row in rows)
    return [[[Text()] * cornerless + first, *rows]] if rounds and fits else []

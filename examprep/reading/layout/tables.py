"""Taking the tables out of a text, and reading those whose cells are set apart by pipes, tabs or commas."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise

from examprep.reading.documents.signs import BULLET, CELL, CODE, FIGURE, FRESH, HEADING, ROW, RULE, TABLE
from examprep.reading.documents.text import Text, join, placed
from examprep.reading.layout.aligned import aligned_tables
from examprep.reading.layout.blocks import Table
from examprep.reading.layout.columns import Rows, is_number
from examprep.reading.layout.packed import unrolled
from examprep.reading.layout.paragraphs import Tables, tidy

MAX_BLANKS = 100_000  # that pad the short rows of one table
MAX_HEADER = 60  # characters, if it is all words

_BORDER = re.compile(rf"[\s{CODE}]*+(?:{RULE}|[|+:\s]*+[-=─-╿][-=|+:\s─-╿]{{2,}}+)$")
_WORD = r"(?:[-+]?\d*\.?\d+(?:/\d+|%)?|[^\W\d][\w'^*]*(?:\([\w' ,|]+\))?)"
_LONE_CELL = re.compile(
    r" *(?:[-+]?[\d.,/]*\d ?%?|[-#]|\w+\.(?<!\d\.)|(?:→ )?[^\W\d][\w'^*(){}|+-]*(?: [^\W\d]\S*(?<![.,:?])){0,4}) *"
)
_ONE_LINE = re.compile(rf" *(?=.* -?\d){_WORD}(?>(?: {_WORD}){{5,}}) *")
_SUBHEADING = r"[1-9](?:\.\d){1,2}  +[A-Z][\w-]+(?: [\w(-]+\)?)+$"
_LABEL = r"(?:Part |\()?(?:\d\d?|[a-zA-Z]|[ivx]+)[.)]\s"
_NO_ROW = re.compile(rf"[\s{FRESH}]*+(?:[{BULLET}{HEADING}{FIGURE}{TABLE}○□☐]|{_LABEL}|{_SUBHEADING})")


def take_tables(text: Text, source: str) -> tuple[Text, Tables]:
    """The text with a sign in the place of each table, and the tables."""
    tables: Tables = {}

    def sign(rows: Rows) -> Text:
        width = max(map(len, rows))
        place = next((cell.place() for row in rows for cell in row if cell), 0)
        tables[place] = Table(
            [[tidy(cell).sub(r"^[.·]$", "") for cell in row] + [Text()] * (width - len(row)) for row in rows]
        )
        return placed(TABLE, place)

    lines = [piece if isinstance(piece, Text) else sign(piece) for piece in _delimited(list(text.split("\n")))]
    lines = [piece if isinstance(piece, Text) else sign(piece) for piece in _aligned(lines, source)]
    lines = [piece if isinstance(piece, Text) else sign(piece) for piece in _packed(lines)]
    return join(lines, "\n"), tables


def _packed(lines: list[Text]) -> Iterator[Text | Rows]:
    for are_cells, group in groupby(lines, _may_be_cell):
        run = list(group)
        if are_cells:
            yield from [rows] if len(run) > 5 and (rows := unrolled([line.strip() for line in run])) else run
        else:
            yield from (_from_one_line(line) or line for line in run)


def _may_be_cell(line: Text) -> bool:
    return bool(_LONE_CELL.fullmatch(line.chars))


def _from_one_line(line: Text) -> Rows:
    return unrolled(list(line.strip().split(" "))) if _ONE_LINE.fullmatch(line.chars) else []


def _aligned(lines: list[Text], source: str) -> Iterator[Text | Rows]:
    start = 0
    while start < len(lines):
        end = _run(lines, start, _may_be_aligned, blanks=2) if _may_be_aligned(lines[start].chars) else start + 1
        pieces = list(aligned_tables(_unbordered(lines[start:end]), source)) if end > start + 1 else []
        yield from pieces if any(isinstance(piece, list) for piece in pieces) else lines[start:end]
        start = end


def _may_be_aligned(line: str) -> bool:
    bare = line.strip(f" \t{CODE}{FRESH}")
    if not bare or _NO_ROW.match(line) or _BORDER.match(line):
        return False
    is_terse = len(bare) < MAX_HEADER or len(re.findall("[a-z]{2} [a-z]{2}", bare)) < 4
    return "  " in bare or "|" in bare or (bare[-1] not in ".?:," and is_terse)


def _unbordered(lines: list[Text]) -> list[Text]:
    return [line for line in lines if not _BORDER.match(line.chars)]


def _run(lines: list[Text], start: int, belongs: Callable[[str], bool], blanks: int = 0) -> int:
    """Where the lines that belong together end. Borders, and so many blank lines, may stand between them."""
    end = start + 1
    gap = 0
    for index in range(start + 1, len(lines)):
        line = lines[index].chars
        if not line.strip():
            gap += 1
        elif _BORDER.match(line) and not gap:
            end = end if RULE in line else index + 1
        elif belongs(line):
            end, gap = index + 1, 0
        else:
            break
        if gap > blanks:
            break
    return end


def _delimited(lines: list[Text]) -> Iterator[Text | Rows]:
    start = 0
    while start < len(lines):
        delimiter = _delimiter(lines[start].chars)
        end = _run(lines, start, _continuation(lines[start].chars, delimiter)) if delimiter else start + 1
        rows = _rows(lines[start:end], delimiter) if delimiter else []
        yield from [rows] if rows else lines[start:end]
        start = end


def _delimiter(line: str) -> str:
    if line.startswith(ROW):
        return ROW
    if not line or _NO_ROW.match(line):
        return ""
    if "|" in line and _pipes(line):
        return "|"
    if "\t" in line.lstrip():
        return "\t"
    return next((comma for comma in ";," if comma in line[:40] and _is_header(line, comma)), "")


def _pipes(line: str) -> list[int]:
    """Where the pipes are that stand outside brackets, unlike that of P(s' | s)."""
    found = re.finditer(r"\([^()]{0,60}\)|\[[^\[\]]{0,60}\]|\{[^{}]{0,60}\}|\|", line)
    return [match.start() for match in found if match[0] == "|"]


def _is_header(line: str, comma: str) -> bool:
    """Values between commas are a table only under a line of names, or of rounds that count up."""
    corner, *names = (name.strip(f' "{CODE}') for name in line.rstrip(comma).split(comma))
    named = all(re.fullmatch(r"[^\W\d][\w'^*]*(?:[ -]\w+){0,2}(?: ?\([\w' ]*\))?", name) for name in names)
    counted = any(names == [str(first + step) for step in range(max(len(names), 3))] for first in (0, 1))
    return (named or (counted and not is_number(corner))) and bool(re.fullmatch(r"[\w'#/\\ ]{0,20}", corner))


def _continuation(first: str, delimiter: str) -> Callable[[str], bool]:
    if delimiter == "|" and not first.lstrip().startswith("|"):
        most = len(_pipes(first)) + 1
        return lambda line: 0 < len(_pipes(line)) <= most and not line.endswith((".", "?"))
    if delimiter not in ",;":
        return lambda line: _delimiter(line) == delimiter
    width = len(_fields(first, delimiter))
    return lambda line: (
        len(_fields(line, delimiter)) in (width, width + 1) and len(line) < 40 * width and line[-1] not in ".?"
    )


def _fields(line: str, comma: str) -> list[re.Match[str]]:
    return list(re.finditer(rf' *+(?:"([^"]*+)" *+|([^{comma}]*+)){comma}', line + comma))


def _cells(line: Text, delimiter: str) -> list[Text]:
    if delimiter in ",;":
        return [line.group(field, field.lastindex or 0).strip() for field in _fields(line.chars, delimiter)]
    if delimiter != "|":
        return [cell.strip() for cell in line.strip(ROW).split(CELL if delimiter == ROW else "\t")]
    line = line.strip()
    cells = [line[left + 1 : right].strip() for left, right in pairwise([-1, *_pipes(line.chars), len(line)])]
    return cells[1 : -1 if line.chars.endswith("|") else None] if line.chars.startswith("|") else cells


def _rows(lines: list[Text], delimiter: str) -> Rows:
    """The table that these lines make, if they make one."""
    written = _unbordered(lines)
    rows = [_cells(line.strip(CODE + FRESH), delimiter) for line in written]
    if not any(map(any, rows)) or len(rows) * max(map(len, rows)) - sum(map(len, rows)) > MAX_BLANKS:
        return []
    drawn = len(written) < len(lines) and written[0].chars.count("|") > 1
    if not (delimiter == ROW or drawn or _is_table(rows, delimiter)):
        return []
    if len(rows) > 1 and len(rows[0]) == len(rows[1]) - 1 and any(rows[0][:1]) and not is_number(rows[1][0].chars):
        rows[0].insert(0, Text())
    while len(rows[0]) > 1 and delimiter != "|" and not any(any(row[len(rows[0]) - 1 :]) for row in rows):
        rows = [row[: len(rows[0]) - 1] for row in rows]
    return _stacked(rows)


def _is_table(rows: Rows, delimiter: str) -> bool:
    if len(rows) < 2 or max(map(len, rows)) < 2:
        return False
    header, body = [cell.chars for cell in rows[0]], [cell.chars for row in rows[1:] for cell in row]
    if delimiter in ",;":
        even = len({len(row) for row in rows[1:]}) == 1
        return even and any(map(is_number, body)) and not any(re.search(r"[=→:()]", cell) for cell in body)
    if delimiter == "|" and all(len(row) == 2 for row in rows) and " " in header[1] and " " in body[1]:
        return any(len(word) >= 8 for row in rows for word in row[1].chars.split())  # else spaces align the rest
    if delimiter == "|" and len({len(row) for row in rows}) > 1 and any(" " in cell for cell in body):
        return False
    return not all("=" in cell for cell in (*header[1:], *body[1 : len(header)]))


def _stacked(rows: Rows) -> Rows:
    """A long table may be set in two halves, side by side under the same header."""
    header = [cell.chars for cell in rows[0]]
    half = len(header) // 2
    left = header[:half]
    if half < 2 or left != header[-half:] or len(set(left) - {""}) < half or any(map(is_number, left)):
        return rows
    halves = [row[:half] for row in rows] + [row[len(header) - half :] for row in rows[1:]]
    return [row for row in halves if any(row)]

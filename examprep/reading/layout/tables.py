"""Tables whose cells are set apart by signs, pipes, tabs, commas or semicolons."""

import re
from collections.abc import Callable

from examprep.reading.documents.signs import BULLET, CELL, CODE, FIGURE, FRESH, HEADING, ROW, RULE, TABLE
from examprep.reading.documents.text import Text, join, placed
from examprep.reading.layout.aligned import aligned_tables, is_number
from examprep.reading.layout.blocks import Table
from examprep.reading.layout.paragraphs import Tables, tidy

Rows = list[list[Text]]

MAX_CELLS = 2_000_000  # of one table, once its short rows are padded
_BORDER = re.compile(rf"[\s{CODE}]*+(?:{RULE}|[|+:\s]*+[-=─-╿][-=|+:\s─-╿]{{2,}}+)$")
_LISTED = re.compile(rf"[\s{FRESH}]*+(?:[{BULLET}{HEADING}{FIGURE}○□☐]|\(?(?:\d\d?|[a-zA-Z]|[ivx]+)[.)]\s)")


def take_tables(text: Text, source: str) -> tuple[Text, Tables]:
    """The text with a sign in the place of each table, and the tables."""
    lines = list(text.split("\n"))
    tables: Tables = {}
    kept: list[Text] = []
    index = plain_until = 0
    while index < len(lines):
        end, found = _delimited(lines, index) if index >= plain_until else (index, [])
        plain_until = max(plain_until, end)
        if not found and _may_be_row(lines[index].chars):
            end = _run(lines, index, _may_be_row, blanks=2)
            end = next(
                (
                    at
                    for at in range(index + 1, end)
                    if at >= plain_until and _delimiter(lines[at].chars) in (ROW, "|") and _opens_table(lines, at)
                ),
                end,
            )
            for piece in aligned_tables([line for line in lines[index:end] if not _BORDER.match(line.chars)], source):
                kept.append(piece if isinstance(piece, Text) else _sign(piece, tables))
        elif found:
            kept += [_sign(rows, tables) for rows in found]
        else:
            kept.append(lines[index])
            end = index + 1
        index = end
    return join(kept, "\n"), tables


def _opens_table(lines: list[Text], index: int) -> bool:
    return lines[index].chars.lstrip().startswith((ROW, "|"))


def _sign(rows: Rows, tables: Tables) -> Text:
    width = max(map(len, rows))
    place = next((cell.place() for row in rows for cell in row if cell), 0)
    tables[place] = Table([[tidy(cell) for cell in row] + [Text()] * (width - len(row)) for row in rows])
    return placed(TABLE, place)


def _may_be_row(line: str) -> bool:
    bare = line.strip(f" \t{CODE}{FRESH}")
    if not bare or line.startswith(ROW) or _LISTED.match(line):
        return False
    return "  " in bare or "|" in bare or (len(bare) < 200 and bare[-1] not in ".?:," and " " in bare) or len(bare) < 12


def _run(lines: list[Text], start: int, belongs: Callable[[str], object], blanks: int = 0) -> int:
    """Where the lines that belong together end. Borders, and so many blank lines, may stand between them."""
    end = index = start + 1
    gap = 0
    while index < len(lines) and gap <= blanks:
        line = lines[index].chars
        index += 1
        if not line.strip():
            gap += 1
        elif _BORDER.match(line):
            end = end if RULE in line or gap else index
        elif belongs(line):
            end, gap = index, 0
        else:
            break
    return end


def _delimiter(line: str) -> str:
    if line.startswith(ROW):
        return ROW
    if _LISTED.match(line):
        return ""
    if "|" in line and _pipes(line):
        return "|"
    if "\t" in line.lstrip() or (line.lstrip(CODE).startswith("\t") and len(line) < 12):
        return "\t"
    return ";" if ";" in line else "," if "," in line else ""


def _pipes(line: str) -> list[int]:
    """Where the pipes are that stand outside brackets, unlike that of P(s' | s)."""
    return [
        match.start()
        for match in re.finditer(r"\([^()]{0,60}\)|\[[^\[\]]{0,60}\]|\{[^{}]{0,60}\}|\|", line)
        if match[0] == "|"
    ]


def _delimited(lines: list[Text], start: int) -> tuple[int, list[Rows]]:
    """Where the lines with this one's delimiter end, and the tables that they make."""
    delimiter = _delimiter(lines[start].chars)
    if not delimiter:
        return start, []
    if delimiter in ",;" and not _is_header(lines[start].chars, delimiter):
        return start, []
    end = _run(lines, start, lambda line: _continues(line, lines[start].chars, delimiter))
    written = [line.strip(CODE + FRESH) for line in lines[start:end] if not _BORDER.match(line.chars)]
    rows = [_cells(line, delimiter) for line in written]
    if not any(cell for row in rows for cell in row) or len(rows) * max(map(len, rows)) > MAX_CELLS:
        return end, []
    ruled = len(written) < end - start
    if not (delimiter == ROW or (delimiter == "|" and ruled and len(rows[0]) > 2) or _is_table(rows, delimiter)):
        return end, []
    if len(rows) > 1 and len(rows[0]) == len(rows[1]) - 1 and rows[0][0] and not is_number(rows[1][0].chars):
        rows[0].insert(0, Text())
    return end, _side_by_side(rows)


def _continues(line: str, first: str, delimiter: str) -> bool:
    if delimiter in ",;":
        return (
            len(re.findall(_field(delimiter), line + delimiter))
            == len(re.findall(_field(delimiter), first + delimiter))
            and len(line) < 40 * (first.count(delimiter) + 1)
            and not line.endswith((".", "?"))
        )
    return _delimiter(line) == delimiter or (delimiter == "\t" and bool(re.fullmatch(r"\w{1,12}\t+", line)))


def _field(delimiter: str) -> str:
    return rf' *+(?:"([^"]*+)" *+|([^{delimiter}]*+))(?:{delimiter}|\Z)'


def _is_header(line: str, delimiter: str) -> bool:
    names = [name.strip(f' "{CODE}\r') for name in line.split(delimiter)]
    named = all(re.fullmatch(r"[^\W\d][\w'^*]*(?:[ -]\w+){0,2}(?: ?\([\w' ]*\))?", name) for name in names[1:])
    counted = (
        names[1:] in ([str(n) for n in range(first, first + len(names) - 1)] for first in (0, 1)) and len(names) > 3
    )
    return (named or counted) and bool(re.fullmatch(r"[\w'#/\\ ]{0,20}", names[0]))


def _cells(line: Text, delimiter: str) -> list[Text]:
    if delimiter == ROW:
        return [cell.strip() for cell in line[1:].split(CELL)]
    if delimiter == "\t":
        return [cell.strip() for cell in line.split("\t")]
    if delimiter == "|":
        line = line.strip()
        cuts = [-1, *_pipes(line.chars), len(line)]
        cells = [line[left + 1 : right].strip() for left, right in zip(cuts, cuts[1:], strict=False)]
        return cells[
            line.chars.startswith("|") : -1 if line.chars.endswith("|") and line.chars.startswith("|") else None
        ]
    fields = list(re.finditer(_field(delimiter), line.chars + delimiter))[:-1]
    return [line.group(field, field.lastindex or 0).strip() for field in fields]


def _is_table(rows: Rows, delimiter: str) -> bool:
    body = [cell.chars for row in rows[1:] for cell in row]
    if len(rows) < 2 or max(map(len, rows)) < 2:
        return False
    if delimiter in ",;":
        return any(map(is_number, body)) and not any(re.search(r"[=→:()]", cell) for cell in body)
    if (
        delimiter == "|"
        and all(len(row) == 2 for row in rows)
        and all(len(row[1].chars.split()) > 1 for row in rows[:2])
    ):
        return not all(len(word) < 8 for row in rows for word in row[1].chars.split())  # one rule, then aligned columns
    return (
        sum("=" in cell for cell in body) <= len(body) / 2
        or len(rows[0]) > 0
        and not any("=" in cell.chars for cell in rows[0])
    )


def _side_by_side(rows: Rows) -> list[Rows]:
    """A long table may be set in two halves, each under the same header."""
    header = [cell.chars for cell in rows[0]]
    half = len(header) // 2
    if (
        half > 1
        and header[:half] == header[-half:]
        and len(set(header[:half])) == half
        and all(header[:half])
        and not any(map(is_number, header))
    ):
        right = [row[len(header) - half :] for row in rows[1:]]
        return [[row[:half] for row in rows if any(row[:half])] + [row for row in right if any(row)]]
    return [rows]

"""Spreadsheets as rows of text, in and out."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import median_high

from examprep.errors import InputError
from examprep.files import decode, read_bytes

MAX_BYTES = 50_000_000
MAX_ROWS = 100_000
TITLE_ROWS = 30  # that may stand above the header
SAMPLE = 200_000  # characters that show the separator
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")

Row = tuple[int, list[str]]  # its number, as a spreadsheet shows it, and its cells
IsHeader = Callable[[list[str]], bool]


@dataclass
class Table:
    source: str
    header: list[str]
    rows: list[Row]  # below the header, without the empty ones


def heading_key(text: str) -> str:
    """One spelling for `Student ID`, `student_id` and `StudentID`."""
    return re.sub(r"[\W_]+", "", text.casefold())


def read_table(path: Path, is_header: IsHeader, advice: str, may_be_header: IsHeader | None = None) -> Table:
    """The first table with a row that `is_header`, or else whose first full row `may_be_header`.

    `advice` says what to do if there is none.
    """
    first_row: list[str] = []
    for rows in _readings(path):
        top = list(islice(rows, TITLE_ROWS))
        header = next((row for row in (*_full(top), *top) if is_header(row[1])), None)
        if not header and may_be_header and not first_row:
            header = next((row for row in _full(top)[:1] if may_be_header(row[1])), None)
        if header:
            body = top[top.index(header) + 1 :] + list(islice(rows, MAX_ROWS + 1))
            if len(body) > MAX_ROWS:
                raise InputError(f"{path}: it has more than {MAX_ROWS:,} rows. Split it into smaller files.")
            return Table(str(path), header[1], body)
        first_row = max([first_row, *(cells for _, cells in top[:1])], key=len)
    if not first_row:
        raise InputError(f"{path}: it is empty.")
    raise InputError(f"{path}: no header row was found; it begins {', '.join(first_row)[:150]!r}. {advice}")


def _full(rows: list[Row]) -> list[Row]:
    """Those that fill as many cells as most do, which a title does not."""
    filled = [sum(map(bool, cells)) for _, cells in rows]
    return [row for row, count in zip(rows, filled, strict=True) if count >= median_high(filled)]


def keeps_zeros(table: Table, places: Set[int]) -> bool:
    """Whether a 1.50 in these columns shows that no spreadsheet has stored them as numbers. A workbook may mix both."""
    cells = (cells[place] for _, cells in table.rows for place in places if place < len(cells))
    is_a_workbook = table.source.lower().endswith(WORKBOOKS)
    return not is_a_workbook and any(re.fullmatch(r"-?\d*[.,]\d*0", cell) for cell in cells)


def csv_text(rows: Iterable[Sequence[str]]) -> str:
    """Text that a spreadsheet would run as a formula gets the apostrophe that keeps it text."""
    out = io.StringIO()
    csv.writer(out).writerows([_guarded(cell) for cell in row] for row in rows)
    return out.getvalue()


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def _guarded(cell: str) -> str:
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@")) and not re.fullmatch(r"-[\d.]+", cell)
    return f"'{cell}" if is_formula else cell


def _readings(path: Path) -> Iterator[Iterator[Row]]:
    """Each way to see the file as a table: a workbook's sheets, or text cut at each separator, likeliest first."""
    data = read_bytes(path, MAX_BYTES)
    if path.suffix.lower() in WORKBOOKS:
        from examprep.marking.classes.workbooks import sheets_of

        yield from map(_numbered, sheets_of(data, path))
        return
    text = decode(_unzipped(data, path) if data.startswith(b"PK\x03\x04") else data, str(path))
    if "\0" in text:
        raise InputError(f"{path}: this is not a table in UTF-8 text. Export the responses as CSV or XLSX.")
    csv.field_size_limit(MAX_BYTES)
    for separator in sorted(",;\t|", key=lambda separator: _regularity(text, separator), reverse=True):
        yield _numbered(_records(text, separator, path))


def _regularity(text: str, separator: str) -> tuple[int, int]:
    """How many of the first rows this separator cuts into equally many cells, and into how many."""
    rows = csv.reader(io.StringIO(text[:SAMPLE], newline=""), delimiter=separator, skipinitialspace=True)
    widths = Counter(len(cells) for cells in islice(rows, 2 * TITLE_ROWS) if len(cells) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _numbered(records: Iterable[list[str]]) -> Iterator[Row]:
    rows = ((number, [cell.strip() for cell in cells]) for number, cells in enumerate(records, 1))
    return (row for row in rows if any(row[1]) and not re.fullmatch(r"```\w*", "".join(row[1])))


def _records(text: str, separator: str, path: Path) -> Iterator[list[str]]:
    ending = "\0"  # a row of our own, which a quotation mark left open would swallow
    reader = csv.reader(io.StringIO(f"{text}\n{ending}", newline=""), delimiter=separator, skipinitialspace=True)
    for number, cells in enumerate(reader, 1):
        if cells == [ending]:
            return
        if cells and cells[-1].endswith(ending) and (len(cells) > 1 or separator == ","):
            raise InputError(f"{path}, row {number}: a quotation mark is opened and never closed. Close or remove it.")
        yield cells


def _unzipped(data: bytes, path: Path) -> bytes:
    """Google Forms hands its CSV over in a ZIP."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            tables = [entry for entry in archive.infolist() if entry.filename.lower().endswith(".csv")]
            if len(tables) == 1 and tables[0].file_size <= MAX_BYTES:
                return archive.read(tables[0])
    except (zipfile.BadZipFile, RuntimeError):
        pass
    raise InputError(f"{path}: this archive does not hold just one CSV file. Unpack it, and give the file or folder.")

"""A workbook's sheets as rows of text. A cell whose value is lost says so, and does not pass for a blank."""

import io
import re
import zipfile
from collections.abc import Iterator
from datetime import date, time, timedelta
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, CellError

from examprep.errors import InputError
from examprep.marking.typed.cleaning import UNCOMPUTED

Formulas = dict[tuple[int, int], str]  # by row and column, counted from 0


def sheets_of(data: bytes, path: Path) -> Iterator[list[list[str]]]:
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        formulas = _formulas(data)
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            cells = sheet.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)
            yield _with_formulas([list(row) for row in cells], formulas.get(name, {}))
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"{path}: this workbook cannot be opened ({error}). Save it again as XLSX or CSV.") from None


def _with_formulas(rows: list[list[object]], formulas: Formulas) -> list[list[str]]:
    """A program that writes formulas without working them out stores nothing for their values, or else 0."""
    used = {at for at, row in enumerate(rows) if any(row)}  # formulas are often filled down past the last student
    for (row, column), formula in formulas.items():
        if row in used:
            rows[row] += [None] * (column + 1 - len(rows[row]))
            if rows[row][column] in (None, 0):
                rows[row][column] = f"{UNCOMPUTED} {formula}"
    return [list(map(_cell_text, row)) for row in rows]


def _formulas(data: bytes) -> dict[str, Formulas]:
    """By sheet. The library that shows formulas is slow, so it is spared a workbook that has none."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if not any(re.search(rb"[/:]f>", archive.read(name)) for name in archive.namelist() if "worksheets/" in name):
            return {}
    from openpyxl import load_workbook

    found = {}
    for sheet in load_workbook(io.BytesIO(data), read_only=True).worksheets:
        sheet.reset_dimensions()  # some programs state them wrongly
        cells = (cell for row in sheet.iter_rows() for cell in row if cell.data_type == "f")
        found[sheet.title] = {(x.row - 1, x.column - 1): getattr(x.value, "text", x.value) for x in cells}
    return found


def _cell_text(cell: object) -> str:
    match cell:
        case None:
            return ""
        case CellError():
            return cell.value
        case float():
            return f"{cell:.15g}"  # the digits that a spreadsheet keeps
        case date() | time() | timedelta():
            return str(cell).removesuffix(" 00:00:00")
    return str(cell)

"""A workbook's sheets as rows of text. A cell whose value is lost says so, and does not pass for a blank."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from datetime import date, time, timedelta
from pathlib import Path
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, CellError

from examprep.errors import InputError
from examprep.marking.typed.cleaning import UNCOMPUTED


def sheets_of(data: bytes, path: Path) -> Iterator[list[list[str]]]:
    try:
        workbook = CalamineWorkbook.from_filelike(_with_formulas_shown(data))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            cells = sheet.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)
            yield list(map(_row_text, cells))
    except (CalamineError, zipfile.BadZipFile, ElementTree.ParseError) as error:
        raise InputError(f"{path}: this workbook cannot be opened ({error}). Save it again as XLSX or CSV.") from None


def _with_formulas_shown(data: bytes) -> io.BytesIO:
    """A program that writes formulas without working them out stores nothing for their values, or else 0.

    Calamine reads only values, so each such formula becomes its own cell's value.
    """
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return io.BytesIO(data)
    shown = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(shown, "w") as copy:
        for name in archive.namelist():
            content = archive.read(name)
            has_formulas = "worksheets/" in name and re.search(rb"[/:]f>", content)
            copy.writestr(name, _formulas_as_values(content) if has_formulas else content)
    shown.seek(0)
    return shown


def _formulas_as_values(sheet: bytes) -> bytes:
    root = ElementTree.fromstring(sheet)
    for cell in root.iterfind(".//{*}c[{*}f]"):
        stored = cell.findtext("{*}v")
        if stored is None or (stored in ("", "0") and cell.get("t", "n") == "n"):
            formula = cell.findtext("{*}f")
            del cell[:]
            cell.set("t", "str")
            ElementTree.SubElement(cell, f"{cell.tag[:-1]}v").text = f"{UNCOMPUTED} ={formula}"
    return bytes(ElementTree.tostring(root))


def _row_text(row: Sequence[object]) -> list[str]:
    """Formulas are often filled down past the last student."""
    texts = list(map(_cell_text, row))
    return texts if any(text and not text.startswith(UNCOMPUTED) for text in texts) else []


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

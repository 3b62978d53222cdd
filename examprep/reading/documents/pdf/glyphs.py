"""Asking pdfium for a page's glyphs, rules and drawings."""

import ctypes
import math
import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from examprep.reading.documents.pdf.shapes import Box, Glyph, Page

MAX_OBJECTS = 20_000  # looked at on one page
_THIN = 2.5

# Old TeX fonts do not say which character a glyph is, and its code then reads as another.
_TEX_FONTS = {
    "CMSY|CMBSY|txsy|pxsy": dict(
        zip("016p\x00\x01\x02\x03\x14\x15\x18\x19!2fghij", "'∞\u0338√-·×*≤≥~≈→∈{}<>|", strict=True)
    ),
    "CMEX|txex|pxex|LMMathExtension": {
        **dict.fromkeys("\x00\x10\x12 \uf8eb\uf8ec\uf8ed", "("),
        **dict.fromkeys("\x01\x11\x13!\uf8f6\uf8f7\uf8f8", ")"),
        **dict.fromkeys('\x02\x14"h\uf8ee\uf8ef\uf8f0', "["),
        **dict.fromkeys("\x03\x15#i\uf8f9\uf8fa\uf8fb", "]"),
        **dict.fromkeys("\x08\x1a(n\uf8f1\uf8f2\uf8f3\uf8f4", "{"),
        **dict.fromkeys("\t\x1b)o\uf8fc\uf8fd\uf8fe", "}"),
        **dict.fromkeys("pqrst", "√"),
        **dict.fromkeys("uvz{|}", ""),
        **dict(zip("PXQYRZ\x0cbcef", "ΣΣΠΠ∫∫|ˆˆ˜˜", strict=True)),
    },
    "CMMI": {"~": ""},
    "wasy": {"#": "○", "2": "□"},
    "MSAM": {"\x03": "□", "\x04": "■"},
}
_PIECES = {
    piece: whole
    for whole, pieces in {"(": "⎛⎜⎝", ")": "⎞⎟⎠", "[": "⎡⎢⎣", "]": "⎤⎥⎦", "{": "⎧⎨⎩⎪", "Σ": "∑", "Π": "∏"}.items()
    for piece in pieces
}


class _Font(NamedTuple):
    size: float
    bold: bool
    upright: bool
    meanings: dict[str, str]


def read_page(page: pypdfium2.PdfPage) -> Page:
    found = Page(list(_glyphs(page)), [], [], [], [])
    for item, matrix in islice(_objects(page), MAX_OBJECTS):
        box = Box(*matrix.on_rect(*item.get_bounds()))
        if item.type == raw.FPDF_PAGEOBJ_PATH and min(box.width, box.height) > _THIN:
            _add_path(found, item, item.get_matrix().multiply(matrix), box)
        elif min(box.width, box.height) <= _THIN:
            (found.bars if box.width > box.height else found.walls).append(box)
        else:
            found.images.append(box)
    return found


def _objects(page: pypdfium2.PdfPage) -> Iterator[tuple[Any, Any]]:
    """Each path and image, with the matrix from its form's space to the page's."""
    matrices = {0: pypdfium2.PdfMatrix()}
    for item in page.get_objects(max_depth=6):
        if item.type == raw.FPDF_PAGEOBJ_FORM:
            matrices[item.level + 1] = item.get_matrix().multiply(matrices[item.level])
        elif item.type in (raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE):
            yield item, matrices[item.level]


def _add_path(page: Page, path: Any, matrix: Any, box: Box) -> None:
    """A path of level and upright lines is a frame or a grid. Any other is part of a drawing."""
    x, y = ctypes.c_float(), ctypes.c_float()
    points = []
    for index in range(min(raw.FPDFPath_CountSegments(path), 400)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        points.append((raw.FPDFPathSegment_GetType(segment), *matrix.on_point(x.value, y.value)))
    lines = [
        Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
        for (_, x0, y0), (kind, x1, y1) in pairwise(points)
        if kind != raw.FPDF_SEGMENT_MOVETO
    ]
    if any(min(line.width, line.height) > 0.5 for line in lines):
        page.strokes.append(box)
    else:
        page.walls += [line for line in lines if line.height > line.width]


def _glyphs(page: pypdfium2.PdfPage) -> Iterator[Glyph]:
    text_page = page.get_textpage()
    handle = text_page.raw
    x, y, left, right, bottom, top = (ctypes.c_double() for _ in range(6))
    loose = raw.FS_RECTF()
    fonts: dict[int, _Font] = {}
    high = 0
    for index in range(text_page.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        owner = raw.FPDFText_GetTextObject(handle, index)
        if not owner or code > 0x10FFFF or (code in (10, 13, 32) and raw.FPDFText_IsGenerated(handle, index)):
            continue
        if 0xD800 <= code < 0xDC00:
            high = code
            continue
        if 0xDC00 <= code < 0xE000:
            code = 0x10000 + (high % 0x400 << 10) + code % 0x400
        address = ctypes.addressof(owner.contents)
        font = fonts.get(address) or fonts.setdefault(address, _font(handle, index))
        char = font.meanings.get(chr(code), "-" if code == 2 else _PIECES.get(chr(code), chr(code)))
        if not font.upright or not char.strip():
            continue
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        raw.FPDFText_GetCharBox(handle, index, left, right, bottom, top)
        raw.FPDFText_GetLooseCharBox(handle, index, loose)
        if char < " ":
            char = "\ufffd"
        start, end = (x.value, loose.right) if loose.right - x.value > 0.1 * font.size else (left.value, right.value)
        yield Glyph(start, bottom.value, end, top.value, char, y.value, font.size, font.bold)
    text_page.close()


def _font(handle: Any, index: int) -> _Font:
    matrix, buffer = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    raw.FPDFText_GetMatrix(handle, index, matrix)
    raw.FPDFText_GetFontInfo(handle, index, buffer, len(buffer), None)
    name = buffer.value.decode("latin-1")
    size = raw.FPDFText_GetFontSize(handle, index) * math.hypot(matrix.a, matrix.b)
    meanings = next((table for names, table in _TEX_FONTS.items() if re.search(names, name)), {})
    bold = bool(re.search(r"(?i)bold|bx|-medi|black", name))
    return _Font(max(size, 1), bold, abs(matrix.b) < 0.05 * matrix.a, meanings)

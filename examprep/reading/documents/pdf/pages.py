"""A page as plain text: its columns in order, headings and figures in Markdown, tables aligned by spaces."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from examprep.reading.documents.pdf.formulas import with_formulas
from examprep.reading.documents.pdf.lines import Line, cells_of, flat, lines_of, written
from examprep.reading.documents.pdf.shapes import Box, Glyph, Page, around

_FIGURE = "![]()"
_COLUMN = 0.45  # the width of a character of the output, as a share of the font's size
_MAX_INDENT = 400
_MAX_STROKES = 1000


class _Row(NamedTuple):
    line: Line
    cells: list[list[Glyph]]


def page_text(page: Page) -> str:
    if not page.glyphs:
        return _FIGURE if page.images or page.strokes else ""
    size = Counter(round(glyph.size) for glyph in page.glyphs).most_common(1)[0][0]
    glyphs = with_formulas(replace(page, glyphs=_without_figures(page, size)), size)
    return "\n".join(
        _column_text(column, page.walls[:_MAX_STROKES], size) for column in _columns(glyphs, size) if column
    )


def _without_figures(page: Page, size: float) -> list[Glyph]:
    """The labels of a drawing mean nothing without it, so one glyph stands for both."""
    glyphs = page.glyphs
    drawings = [box for box, count in _clusters(page.strokes[:_MAX_STROKES], size) if count > 2]
    for figure in [box for box in (*drawings, *page.images) if min(box.width, box.height) > 2.5 * size][:20]:
        level = [glyph for glyph in glyphs if figure.bottom - 2 * size < glyph.y < figure.top + 2 * size]
        cells = [cell for line in lines_of(level) for cell in cells_of(line, [])]
        if any(_words(cell) > 3 and figure.touches(around(cell), -size / 2) for cell in cells):
            continue  # a frame, a highlight or a background
        labels = [around(cell) for cell in cells if _is_label(cell, figure, size)]
        glyphs = [glyph for glyph in glyphs if not any(label.touches(glyph, 0) for label in labels[:200])]
        glyphs.append(Glyph(figure.left, figure.y, figure.left + 1, figure.y, _FIGURE, figure.y, size))
    return glyphs


def _is_label(cell: list[Glyph], figure: Box, size: float) -> bool:
    """Within the drawing, or a letter or number just outside it, as on an axis."""
    margin = size if len(cell) < 5 and cell[-1].text.isalnum() else -size / 2
    return len(cell) < 25 and figure.touches(around(cell), margin)


def _words(glyphs: list[Glyph]) -> int:
    return len(re.findall(r"[a-z]{3,}", flat(glyphs)))


def _clusters(boxes: list[Box], margin: float) -> list[tuple[Box, int]]:
    clusters: list[tuple[Box, int]] = []
    for box in boxes:
        near = [cluster for cluster in clusters if cluster[0].touches(box, margin)]
        clusters = [cluster for cluster in clusters if cluster not in near]
        clusters.append((around([box, *(cluster[0] for cluster in near)]), 1 + sum(cluster[1] for cluster in near)))
    return clusters


def _columns(glyphs: list[Glyph], size: float) -> list[list[Glyph]]:
    """The whole page or, if it has two columns of prose, what is above them, each of them, and what is below."""
    page = around(glyphs)

    def crossing(x: float) -> list[float]:
        return [glyph.y for glyph in glyphs if glyph.left - size / 2 < x < glyph.right + size / 2]

    gutter = min((page.x + step * size / 2 for step in sorted(range(-8, 9), key=abs)), key=lambda x: len(crossing(x)))
    heights = sorted([page.bottom - 2 * size, *crossing(gutter), page.top + 2 * size])
    low, high = max(pairwise(heights), key=lambda gap: gap[1] - gap[0])
    body = [glyph for glyph in glyphs if low + size < glyph.y < high - size]
    right, left = [glyph for glyph in body if glyph.x >= gutter], [glyph for glyph in body if glyph.x < gutter]
    if not all(sum(_words(line.glyphs) > 3 for line in lines_of(side)) > 2 for side in (right, left)):
        return [glyphs]
    above = [glyph for glyph in glyphs if glyph.y >= high - size]
    return [above, left, right, [glyph for glyph in glyphs if glyph.y <= low + size]]


def _column_text(glyphs: list[Glyph], walls: list[Box], size: float) -> str:
    margin = min(glyph.left for glyph in glyphs)
    rows = [_Row(line, cells_of(line, walls)) for line in lines_of(glyphs)]
    drops = [above.line.baseline - row.line.baseline for above, row in pairwise(rows)]
    pitch = min((drop for drop in drops if drop > size), default=size)
    blocks = [[row] for row in rows[:1]]  # the rows of a table, or else one line
    gaps = [""]
    for row, drop in zip(rows[1:], drops, strict=True):
        if len(row.cells) > 1 and len(blocks[-1][-1].cells) > 1 and drop < 2.8 * size:
            blocks[-1].append(row)
        else:
            blocks.append([row])
            gaps.append("\n\n" if drop > 1.4 * pitch else "\n")
    return "".join(gap + _block_text(block, margin, size) for gap, block in zip(gaps, blocks, strict=True))


def _heading(line: Line, size: float) -> str:
    large = line.size > 1.15 * size
    if not (large or line.glyphs[0].bold):
        return ""
    text = written(line.glyphs, line)
    number = re.match(r"\d+((?:\.\d+)*) [A-Z(][A-Za-z]", text)
    if number and line.glyphs[len(number[0]) - 2].bold:
        return "#" * (1 + number[1].count(".")) + " " + text
    return f"# {text}" if large and re.match(r"(?i)(?:part|section) \w{1,4}\b", text) else ""


def _column_starts(rows: list[list[Box]]) -> list[float]:
    """A header that spans two cells of the fullest row does not make them one column."""
    fullest = max(rows, key=len)
    single = (
        box
        for row in rows
        for box in row
        if sum(box.left < other.right and other.left < box.right for other in fullest) < 2
    )
    starts: list[float] = []
    edge = float("-inf")
    for box in sorted(single, key=lambda box: box.left):
        starts += [box.left] * (box.left > edge)
        edge = max(edge, box.right)
    return starts or [fullest[0].left]


def _block_text(rows: list[_Row], margin: float, size: float) -> str:
    """Cells that overlap on the page begin in the same column of the text."""
    starts = _column_starts([[around(cell) for cell in row.cells] for row in rows])
    columns: list[list[tuple[int, str]]] = [[] for _ in starts]
    for index, row in enumerate(rows):
        for cell in row.cells:
            columns[max(bisect_right(starts, cell[0].left) - 1, 0)].append((index, written(cell, row.line)))
    texts = [""] * len(rows)
    for start, column in zip(starts, columns, strict=True):
        indent = max(round((start - margin) / (_COLUMN * size)), *(len(text) + 2 * bool(text) for text in texts))
        for index, cell_text in column:
            texts[index] = (texts[index] + "  " * bool(texts[index])).ljust(min(indent, _MAX_INDENT)) + cell_text
    lines = (_heading(row.line, size) or text for row, text in zip(rows, texts, strict=True))
    return "\n".join(line.replace(_FIGURE, "").rstrip() + f"\n{_FIGURE}" if _FIGURE in line else line for line in lines)

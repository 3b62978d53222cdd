"""A page as plain text: its columns in order, headings and figures in Markdown, tables aligned by spaces."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from examprep.reading.documents.pdf.formulas import with_formulas
from examprep.reading.documents.pdf.lines import Line, cells_of, flat, lines_of, written
from examprep.reading.documents.pdf.shapes import Box, Glyph, Page, around

_FIGURE = "![]()"
_COLUMN = 0.45  # the width of a character of the output, as a share of the font's size
_MAX_INDENT = 400
_MAX_STROKES = 1000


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
        if any(_words(cell) > 5 and figure.touches(around(cell), -size / 2) for cell in cells):
            continue  # a frame, a highlight or a background
        labels = [around(cell) for cell in cells if _is_label(cell, figure, size)]
        glyphs = [glyph for glyph in glyphs if not any(label.touches(glyph, 0) for label in labels[:200])]
        glyphs.append(Glyph(figure.left, figure.y, figure.left + 1, figure.y, _FIGURE, figure.y, size))
    return glyphs


def _is_label(cell: list[Glyph], figure: Box, size: float) -> bool:
    """Within the drawing, or a letter or number just outside it, as on an axis."""
    return figure.touches(around(cell), size if len(cell) < 5 and cell[-1].text.isalnum() else -size / 2)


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
    lines = lines_of(glyphs)
    rows = [cells_of(line, walls) for line in lines]
    drops = [above.baseline - line.baseline for above, line in pairwise(lines)]
    pitch = min((drop for drop in drops if drop > size), default=size)
    texts = []
    for index, (line, cells) in enumerate(zip(lines, rows, strict=True)):
        tabular = index and len(cells) > 1 and len(rows[index - 1]) > 1
        if index and drops[index - 1] > (2.8 * size if tabular else 1.4 * pitch):
            texts.append("")
        texts.append(_heading(line, size) or _row_text(cells, line, margin, _COLUMN * size))
    return "\n".join(texts)


def _heading(line: Line, size: float) -> str:
    large = line.size > 1.15 * size
    if not (large or line.glyphs[0].bold):
        return ""
    text = written(line.glyphs, line)
    number = re.match(r"\d+((?:\.\d+)*) [A-Z(][A-Za-z]", text)
    if number and line.glyphs[len(number[0]) - 2].bold:
        return "#" * (1 + number[1].count(".")) + " " + text
    return f"# {text}" if large and re.match(r"(?i)(?:part|section) \w{1,4}\b", text) else ""


def _row_text(cells: list[list[Glyph]], line: Line, margin: float, unit: float) -> str:
    row = ""
    for cell in cells:
        text, box = written(cell, line), around(cell)
        column = (box.x - margin) / unit - len(text) / 2 if row else (box.left - margin) / unit
        row = row.ljust(max(min(round(column), _MAX_INDENT), len(row) + 2 if row else 0)) + text
    return row.replace(_FIGURE, "").rstrip() + f"\n{_FIGURE}" if _FIGURE in row else row

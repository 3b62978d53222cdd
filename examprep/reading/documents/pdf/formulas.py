"""Maths that is set in two dimensions. Each fraction, root and matrix becomes one glyph that spells it out."""

from bisect import bisect_left
from dataclasses import replace
from itertools import pairwise

from examprep.reading.documents import maths
from examprep.reading.documents.pdf.lines import cells_of, flat, lines_of
from examprep.reading.documents.pdf.shapes import Box, Glyph, Page, around
from examprep.reading.documents.text import Text

MAX_BARS = 500  # looked at on one page
_AXIS = 0.25  # the height of a fraction's bar above the baseline, as a share of the font's size
_CLOSING = {"(": ")", "[": "]", "{": "}"}


def with_formulas(page: Page, size: float) -> list[Glyph]:
    sheet = _Sheet([_centred(glyph) for glyph in _stretched(_whole_brackets(page.glyphs))])
    for bar in sorted(page.bars, key=lambda bar: bar.width)[:MAX_BARS]:
        if bar.width < 40 * size and not any(bar.touches(wall, 0.5) for wall in page.walls[:MAX_BARS]):
            _read_bar(sheet, bar, size, page.bars)
    tall = [glyph for glyph in sheet.glyphs() if glyph.text in "()[]{}" and glyph.height > 1.7 * glyph.size]
    for opening in sorted(tall[:MAX_BARS], key=lambda glyph: -glyph.left):
        if opening.text in _CLOSING:
            _read_rows(sheet, opening, tall)
    return sheet.glyphs()


class _Sheet:
    """The glyphs in their order, which can be looked up by height and replaced."""

    def __init__(self, glyphs: list[Glyph]) -> None:
        self.slots: list[Glyph | None] = list(glyphs)
        self.by_height = sorted((glyph.y, index) for index, glyph in enumerate(glyphs))

    def glyphs(self) -> list[Glyph]:
        return [glyph for glyph in self.slots if glyph]

    def between(self, bottom: float, top: float) -> dict[int, Glyph]:
        near = self.by_height[bisect_left(self.by_height, (bottom - 20,)) : bisect_left(self.by_height, (top + 20,))]
        found = ((index, self.slots[index]) for index in sorted(index for _, index in near))
        return {index: glyph for index, glyph in found if glyph and bottom < glyph.y < top}

    def merge(self, parts: dict[int, Glyph], text: str, baseline: float, size: float, bar: Box) -> None:
        box = around([*parts.values(), bar])
        for index in parts:
            self.slots[index] = None
        self.slots[min(parts)] = Glyph(box.left, box.bottom, box.right, box.top, text, baseline, size)


def _whole_brackets(glyphs: list[Glyph]) -> list[Glyph]:
    """A very tall bracket is drawn in pieces, one above the other."""
    whole: list[Glyph] = []
    for glyph in glyphs:
        last = whole[-1] if whole else None
        if (
            last
            and glyph.text == last.text
            and glyph.text in "()[]{}"
            and abs(glyph.left - last.left) < 0.5
            and glyph.touches(last, 1)
        ):
            whole[-1] = replace(last, bottom=min(last.bottom, glyph.bottom), top=max(last.top, glyph.top))
        else:
            whole.append(glyph)
    return whole


def _stretched(glyphs: list[Glyph]) -> list[Glyph]:
    """Where only a bracket's lowest piece has text, it reaches as high as what is drawn between it and its mate."""
    pieces = [
        index
        for index, glyph in enumerate(glyphs)
        if glyph.text in "()[]" and glyph.height > 1.3 * glyph.size and abs(glyph.bottom - glyph.baseline) < 0.5
    ]
    for first, last in pairwise(pieces):
        inside = glyphs[first + 1 : last]
        if inside and _CLOSING.get(glyphs[first].text) == glyphs[last].text:
            top = max(glyph.top for glyph in inside) + glyphs[first].size / 3
            glyphs[first], glyphs[last] = replace(glyphs[first], top=top), replace(glyphs[last], top=top)
    return glyphs


def _centred(glyph: Glyph) -> Glyph:
    """Large operators and brackets hang from their origin, but are centred on their line's axis."""
    if glyph.text in "ΣΠ∫()[]{}|√" and (glyph.height > 1.15 * glyph.size or glyph.y < glyph.baseline):
        return replace(glyph, baseline=glyph.y - _AXIS * glyph.size)
    return glyph


def _read_bar(sheet: _Sheet, bar: Box, size: float, bars: list[Box]) -> None:
    near = sheet.between(bar.y - 3 * size, bar.y + 3 * size)
    spanned = {index: glyph for index, glyph in near.items() if bar.left < glyph.x < bar.right}
    for index, sign in near.items():
        if sign.text == "√" and abs(sign.right - bar.left) < 2 and abs(sign.top - bar.y) < 2:
            body = {at: glyph for at, glyph in spanned.items() if sign.bottom < glyph.y < bar.y and at != index}
            if body:
                main = max(body.values(), key=lambda glyph: glyph.size)
                sheet.merge({index: sign, **body}, f"√({flat(list(body.values()))})", main.baseline, main.size, bar)
            return
    above = _stacked({at: glyph for at, glyph in spanned.items() if glyph.y > bar.y}, bar)
    below = _stacked({at: glyph for at, glyph in spanned.items() if glyph.y < bar.y}, bar)
    if not below:
        return
    top, bottom = list(above.values()), list(below.values())
    if above and _is_fraction(top, bottom, bar) and not _runs_on(below | above, near, bar, bars):
        text = maths.fraction(Text.of(flat(top)), Text.of(flat(bottom))).chars
        beside = [glyph for at, glyph in near.items() if at not in spanned and abs(glyph.y - bar.y) < size / 2]
        if any(glyph.text[-1].isalnum() and -1 < bar.left - glyph.right < 0.25 * size for glyph in beside) or any(
            (glyph.text[0].isalnum() or glyph.text[0] in "(√") and -1 < glyph.left - bar.right < 0.25 * size
            for glyph in beside
        ):
            text = f"({text})"
        sheet.merge(above | below, text, bar.y - _AXIS * size, size, bar)
    elif (
        len(bottom) == 1
        and bottom[0].text.isalpha()
        and bar.width < 1.3 * bottom[0].width
        and bar.y - bottom[0].top < 0.25 * size
    ):
        sheet.merge(below, bottom[0].text + "\u0304", bottom[0].baseline, bottom[0].size, bar)


def _stacked(side: dict[int, Glyph], bar: Box) -> dict[int, Glyph]:
    """The row of glyphs next to the bar on one side, with its scripts."""

    def distance(glyph: Glyph) -> float:
        return max(glyph.bottom - bar.y, bar.y - glyph.top)

    close = [glyph for glyph in side.values() if distance(glyph) < 0.62 * glyph.size]
    if not close:
        return {}
    row = around(close)
    return {
        index: glyph for index, glyph in side.items() if glyph.bottom < row.top - 0.5 and glyph.top > row.bottom + 0.5
    }


def _is_fraction(top: list[Glyph], bottom: list[Glyph], bar: Box) -> bool:
    """Both rows are centred on the bar, and the longer fills it."""
    rows = around(top), around(bottom)
    return all(abs(row.x - bar.x) < 1.5 for row in rows) and abs(max(row.width for row in rows) - bar.width) < 3.5


def _runs_on(parts: dict[int, Glyph], near: dict[int, Glyph], bar: Box, bars: list[Box]) -> bool:
    """Whether a row goes on beyond the bar, as the line of an underlined word does."""
    baselines = {
        round(glyph.baseline) for glyph in parts.values() if glyph.size >= max(part.size for part in parts.values())
    }
    level = [other for other in bars if abs(other.y - bar.y) < 0.5]
    return any(
        round(glyph.baseline) in baselines
        and max(bar.left - glyph.right, glyph.left - bar.right) < 0.5 * glyph.size
        and glyph.text.isalpha()
        and not any(other.left < glyph.x < other.right for other in level)
        and abs(glyph.y - bar.y) > 0.2 * glyph.size
        for index, glyph in near.items()
        if index not in parts
    )


def _read_rows(sheet: _Sheet, opening: Glyph, tall: list[Glyph]) -> None:
    """A matrix between two tall brackets, or cases after a tall brace."""
    level = [
        glyph
        for glyph in tall
        if glyph.left > opening.left and abs(glyph.y - opening.y) < 2 and abs(glyph.height - opening.height) < 2
    ]
    closing = min(
        (glyph for glyph in level if glyph.text == _CLOSING[opening.text]), key=lambda glyph: glyph.left, default=None
    )
    if not closing and (opening.text != "{" or sum(abs(glyph.y - opening.y) < 2 for glyph in tall) > 1):
        return
    end = closing.right if closing else float("inf")
    parts = {
        index: glyph
        for index, glyph in sheet.between(opening.bottom, opening.top).items()
        if opening.left < glyph.x < end
    }
    lines = lines_of([glyph for glyph in parts.values() if glyph is not opening and glyph is not closing])
    if len(lines) < 2:
        return
    rows = [[Text.of(flat(cell)) for cell in cells_of(replace(line, size=0.45 * line.size), [])] for line in lines]
    if closing and len({len(row) for row in rows}) == 1:
        sheet.merge(parts, maths.matrix(rows).chars, opening.baseline, opening.size, opening)
    elif not closing:
        sheet.merge(parts, "; ".join(flat(line.glyphs) for line in lines), opening.baseline, opening.size, opening)

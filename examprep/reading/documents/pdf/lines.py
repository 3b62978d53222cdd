"""Glyphs to lines, with their subscripts, superscripts and accents."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from examprep.reading.documents.characters import script
from examprep.reading.documents.pdf.shapes import Box, Glyph, around
from examprep.reading.documents.text import Text

# Distances, as shares of the font's size.
_SPACE = 0.16
_COLUMN_GAP = 0.9
_SMALLER = 0.87
_ACCENTS = {
    "ˆ": "\u0302",
    "^": "\u0302",
    "¯": "\u0304",
    "ˉ": "\u0304",
    "˜": "\u0303",
    "˙": "\u0307",
    "¨": "\u0308",
    "´": "\u0301",
}
_ACCENTS |= {mark: mark for mark in (*_ACCENTS.values(), "\u0305", "\u0338")}


@dataclass
class Line:
    baseline: float
    size: float
    glyphs: list[Glyph] = field(default_factory=list)

    def rise(self, glyph: Glyph) -> float:
        return (glyph.baseline - self.baseline) / self.size

    def is_script(self, glyph: Glyph) -> bool:
        return glyph.size < _SMALLER * self.size and abs(self.rise(glyph)) > 0.07


def lines_of(glyphs: list[Glyph]) -> list[Line]:
    """From the top down. Large type founds the lines, and small type joins the one that it hangs on."""
    bands: dict[int, list[Line]] = {}
    for run in sorted(
        _runs(_accented(glyphs)), key=lambda run: (-round(run[0].size), run[0].height > run[0].size, run[0].left)
    ):
        band = int(run[0].baseline // 20)
        near = [line for index in (band - 1, band, band + 1) for line in bands.get(index, [])]
        if not _join(run, sorted(near, key=lambda line: abs(line.baseline + 0.1 * line.size - run[0].baseline))[:4]):
            bands.setdefault(band, []).append(Line(run[0].baseline, run[0].size, run))
    lines = sorted((line for band in bands.values() for line in band), key=lambda line: -line.baseline)
    for line in lines:
        line.glyphs.sort(key=lambda glyph: glyph.left)
        line.size = sorted(glyph.size for glyph in line.glyphs)[len(line.glyphs) * 9 // 10]
    return lines


def _accented(glyphs: list[Glyph]) -> list[Glyph]:
    """An accent is drawn just before or after its letter, and over it."""
    kept = list(glyphs)
    for index, accent in enumerate(glyphs):
        if accent.text not in _ACCENTS:
            continue
        beside = [at for at in (index - 1, index + 1) if 0 <= at < len(glyphs) and glyphs[at].text not in _ACCENTS]
        at = min(beside, key=lambda at: abs(glyphs[at].x - accent.x), default=None)
        if at is not None and abs(glyphs[at].x - accent.x) < 0.35 * accent.size:
            kept[at] = replace(kept[at], text=(kept[at].text + _ACCENTS[accent.text]).replace("=\u0338", "≠"))
            kept[index] = replace(accent, text="")
    return [glyph for glyph in kept if glyph.text]


def _runs(glyphs: list[Glyph]) -> Iterator[list[Glyph]]:
    run: list[Glyph] = []
    for glyph in glyphs:
        if run and not (
            abs(glyph.baseline - run[0].baseline) < 0.3
            and abs(glyph.size - run[0].size) < 0.3
            and -glyph.size < glyph.left - run[-1].right < glyph.size / 2
        ):
            yield run
            run = []
        run.append(glyph)
    if run:
        yield run


def _join(run: list[Glyph], near: list[Line]) -> bool:
    first, box = run[0], around(run)
    larger = [line for line in near if first.size < _SMALLER * line.size]
    for line in larger:
        if -0.5 < line.rise(first) < 0.75 and _follows(box, line):
            line.glyphs += run
            return True
    for line in larger:
        if (edge := _operator_end(box, line, line.rise(first))) is not None:
            line.glyphs += [replace(glyph, left=edge - 1 + glyph.left / 1e4, right=edge) for glyph in run]
            return True
    for line in near:
        if abs(line.rise(first)) < (0.07 if first.size < _SMALLER * line.size else 0.3):
            line.glyphs += run
            return True
    return False


def _follows(box: Box, line: Line) -> bool:
    """Whether the box begins where a glyph ends, and does not stand below a letter, as a limit does."""
    near = [glyph for glyph in line.glyphs[-400:] if glyph.touches(box, line.size)]
    if any(
        glyph.left < box.x < glyph.right and box.top < line.baseline and not line.is_script(glyph) for glyph in near
    ):
        return False
    return any(abs(box.left - glyph.right) < 0.6 * line.size for glyph in near)


def _operator_end(box: Box, line: Line, rise: float) -> float | None:
    """The right edge of the Σ or the max that has this limit above or below it."""
    over = [glyph for glyph in line.glyphs[-400:] if abs(glyph.x - box.x) < line.size and not line.is_script(glyph)]
    for glyph in over:
        if glyph.text in ("Σ", "Π") and abs(rise) < 1.6:
            return glyph.right
    word = "".join(glyph.text for glyph in over)
    if -1 < rise < 0 and any(part in word for part in ("ma", "ax", "min", "lim")):
        ends = [
            glyph.right for glyph in line.glyphs[-400:] if glyph.text in "xn" and 0 < glyph.x - box.x < 2 * line.size
        ]
        return min(ends, default=None)
    return None


def cells_of(line: Line, walls: list[Box]) -> list[list[Glyph]]:
    """The line cut at its wide gaps and at vertical rules."""
    crossing = [wall.x for wall in walls if wall.bottom < line.baseline + line.size / 4 < wall.top]
    cells: list[list[Glyph]] = []
    edge = 0.0
    for glyph in line.glyphs:
        gap = glyph.left - edge
        if not cells or gap > _COLUMN_GAP * line.size or (gap > 1 and any(edge < x < glyph.left for x in crossing)):
            cells.append([])
            edge = glyph.right
        cells[-1].append(glyph)
        edge = max(edge, glyph.right)
    return cells


def written(glyphs: list[Glyph], line: Line) -> str:
    """The glyphs of one line, from left to right, as text."""
    pieces: list[str] = []
    scripts: list[Glyph] = []
    edge = glyphs[0].left
    for glyph in glyphs:
        if line.is_script(glyph) and (scripts or pieces):
            scripts.append(glyph)
        else:
            pieces.append(_scripts(scripts, line))
            glued = pieces[-1][-1:].isalnum() and glyph.text[0].isalnum()
            if glyph.left - edge > _SPACE * line.size or glued:
                pieces.append(" ")
            pieces.append(glyph.text)
            scripts = []
        edge = max(edge, glyph.right)
    return "".join(pieces) + _scripts(scripts, line)


def _scripts(glyphs: list[Glyph], line: Line) -> str:
    if not glyphs:
        return ""
    largest = max(glyph.size for glyph in glyphs)
    sides: dict[str, list[Glyph]] = {"_": [], "^": []}
    sign = "^"
    for glyph in glyphs:
        if glyph.size > _SMALLER * largest:  # a smaller one is a script of the script before it
            sign = "^" if glyph.baseline > line.baseline else "_"
        sides[sign].append(glyph)
    texts = {sign: flat(side).replace("′", "'").replace("∗", "*") for sign, side in sides.items() if side}
    return "".join(script(sign, Text.of(text)).chars for sign, text in texts.items())


def flat(glyphs: list[Glyph]) -> str:
    """Glyphs that belong on one line, such as a numerator, as text."""
    main = max(glyphs, key=lambda glyph: glyph.size)
    return written(sorted(_accented(glyphs), key=lambda glyph: glyph.left), Line(main.baseline, main.size))

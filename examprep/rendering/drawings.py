"""Beta posteriors, mean-plus-bonus bars and gridworlds. What is too large or is in symbols is not drawn."""

import math
from collections.abc import Iterable

import sympy

from examprep.notation.printing import decimal, number_text
from examprep.rendering.diagram import state_diagram
from examprep.rendering.document import Block, Figure, Table
from examprep.rendering.svg import Canvas, text_width
from examprep.solving.solution import Bars, Densities, Drawing, GridPicture

DASHES = ("", "7 4", "1.5 3", "9 3 2 3", "14 4", "4 4")  # one for each curve, so that no colour is needed
MOST_BARS = 12
MOST_TERMINAL_COLUMNS = 8
MOVES = {"up": (-1j, "↑"), "down": (1j, "↓"), "left": (-1, "←"), "right": (1, "→")}


def drawing_blocks(drawing: Drawing) -> list[Block]:
    match drawing:
        case Densities():
            return _densities(drawing)
        case Bars():
            return _bars(drawing)
        case GridPicture():
            return _grid(drawing)
    return state_diagram(drawing)


def _drawable(values: Iterable[sympy.Expr]) -> bool:
    return all(value.is_number and value.is_finite and abs(value) < 1e12 for value in values)


def _densities(drawing: Densities) -> list[Block]:
    posteriors = drawing.posteriors
    if not 0 < len(posteriors) <= len(DASHES) or not _drawable(x for pair in posteriors.values() for x in pair):
        return []
    curves = [_beta_curve(float(a), float(b)) for a, b in posteriors.values()]
    # A density that is endless at an edge is cut off
    top = max(
        y for curve in curves for x, y in curve if 0.02 < x < 0.98 or y == max(curve, key=lambda p: p[1])[1] < 1e6
    )
    width, height, canvas = 320, 130, Canvas()
    canvas.line(-height * 1j, 0, width)
    for tick in range(6):
        canvas.line(tick * width / 5, tick * width / 5 + 4j)
        canvas.text(tick * width / 5 + 13j, f"{tick / 5:g}", size=11)
    canvas.text(width / 2 + 29j, "mean reward", size=12)
    for place, ((arm, (a, b)), curve, dash) in enumerate(zip(posteriors.items(), curves, DASHES, strict=False)):
        canvas.line(*(x * width - min(y / top, 1) * height * 1j for x, y in curve), dash=dash, width=1.6)
        key = width + 16 + (place * 19 - height + 8) * 1j
        canvas.line(key, key + 30, dash=dash, width=1.6)
        canvas.text(key + 36, f"{arm[:20]}: Beta({number_text(a)}, {number_text(b)})", "start")
    caption = "The posterior density of each arm's mean."
    return [Figure(canvas.svg(caption), caption)]


def _beta_curve(a: float, b: float) -> list[tuple[float, float]]:
    mean = a / (a + b)
    spread = math.sqrt(mean * (1 - mean) / (a + b + 1))
    near_peak = (mean + spread * step / 6 for step in range(-24, 25))  # a narrow peak would fall between even steps
    xs = sorted({0.003, 0.997, *(step / 60 for step in range(1, 60)), *(x for x in near_peak if 0.003 < x < 0.997)})
    scale = math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b)
    return [(x, max(1e-9, math.exp(scale + (a - 1) * math.log(x) + (b - 1) * math.log(1 - x)))) for x in xs]


def _bars(drawing: Bars) -> list[Block]:
    arms = drawing.means_and_bonuses
    if not 1 < len(arms) <= MOST_BARS or not _drawable(x for pair in arms.values() for x in pair):
        return []
    ends = [0, *(float(x) for mean, bonus in arms.values() for x in (mean, mean + bonus))]
    scale, canvas = 320 / (max(ends) - min(ends) or 1), Canvas()
    for place, (arm, (mean, bonus)) in enumerate(arms.items()):
        y = place * 27j
        canvas.text(min(ends) * scale - 8 + y + 9j, arm[:20], "end")
        canvas.box(y, float(mean) * scale + 18j, fill=0.35)
        canvas.box(y + float(mean) * scale + 3j, float(bonus) * scale + 12j, dash="3 2")
        canvas.text(y + max(0, float(mean + bonus)) * scale + 6 + 9j, decimal(mean + bonus, 3), "start")
    canvas.line(-5j, len(arms) * 27j - 4j)
    caption = "Each index is the mean (shaded) plus the bonus (dashed)."
    return [Figure(canvas.svg(caption), caption)]


def _grid(drawing: GridPicture) -> list[Block]:
    values = {cell: decimal(x, 2) if _drawable([x]) else number_text(x) for cell, x in drawing.values.items()}
    columns = max(map(len, drawing.cells))
    side = max([58 if columns < 11 else 44, *(text_width(value, 12) + 20 for value in values.values())])
    canvas = Canvas()
    for y, row in enumerate(drawing.cells):
        for x, cell in enumerate(row):
            corner = complex(x, y) * side
            canvas.box(corner, side + side * 1j, fill=0.55 if cell is None else 0)
            if cell is not None:
                _draw_cell(canvas, drawing, cell, values.get(cell, ""), corner + (side + side * 1j) / 2, side / 2)
    shown = ["values to two decimals"] * bool(values) + ["best moves"] * bool(drawing.moves)
    caption = f"The grid, with its {' and '.join(shown)}." if shown else "The grid."
    rows = [[_cell_text(drawing, cell, values) for cell in row] for row in drawing.cells]
    return [
        Figure(canvas.svg(caption), caption, [Table([], rows)] if shown and columns <= MOST_TERMINAL_COLUMNS else [])
    ]


def _draw_cell(canvas: Canvas, drawing: GridPicture, cell: str, value: str, centre: complex, half: float) -> None:
    if cell in drawing.terminal:
        canvas.box(centre - (half - 3) * (1 + 1j), 2 * (half - 3) * (1 + 1j), fill=0.07)
    if not cell.startswith("("):
        canvas.text(centre - (half - 6) - (half - 11) * 1j, cell[:7], "start", size=10)
    canvas.text(centre, value, size=12)
    for move in drawing.moves.get(cell, ()):
        if move in MOVES:
            way = MOVES[move][0]
            canvas.arrow(centre + way * (half - 10 if value else 0), centre + way * (half - 2.5), head=6)


def _cell_text(drawing: GridPicture, cell: str | None, values: dict[str, str]) -> str:
    if cell is None:
        return "#"
    arrows = "".join(MOVES[move][1] for move in drawing.moves.get(cell, ()) if move in MOVES)
    return f"{values.get(cell, '')} {arrows}".strip() or "."

"""Just enough SVG to draw with. Everything is in the text's colour, so it suits light, dark and print alike."""

import math
import re
from html import escape
from itertools import pairwise

from examprep.notation.names import printable

Point = complex  # x + yj, with y pointing down

FONT_SIZE = 13


class Canvas:
    """It grows to fit what is drawn on it."""

    def __init__(self) -> None:
        self._shapes: list[str] = []
        self._corners: list[Point] = []
        self._lines: list[tuple[Point, ...]] = []
        self._labels: list[tuple[Point, Point]] = []  # the top left and the bottom right of each text

    def line(self, *points: Point, dash: str = "", width: float = 1, fill: float = 0) -> None:
        self._corners += points
        self._lines.append(points)
        dashes = f' stroke-dasharray="{dash}"' if dash else ""
        self._add(f'<polyline points="{_listed(*points)}" stroke-width="{width}"{dashes}', fill)

    def box(self, corner: Point, size: Point, fill: float = 0, dash: str = "") -> None:
        corners = (corner, corner + size.real, corner + size, corner + size.imag * 1j, corner)
        self.line(*corners, fill=fill, dash=dash)

    def oval(self, centre: Point, radii: Point) -> None:
        self._corners += [centre - radii, centre + radii]
        place = f'cx="{centre.real:.1f}" cy="{centre.imag:.1f}" rx="{radii.real:.1f}" ry="{radii.imag:.1f}"'
        self._add(f'<ellipse {place} stroke-width="1.2"', 0.05)

    def arrow(self, *points: Point, head: float = 8) -> None:
        self.line(*points)
        back = (points[-2] - points[-1]) / abs(points[-2] - points[-1]) * head
        self.line(points[-1], points[-1] + back * (1 + 0.35j), points[-1] + back * (1 - 0.35j), fill=1, width=0.5)

    def text(self, at: Point, words: str, anchor: str = "middle", size: float = FONT_SIZE) -> None:
        """Words centred vertically on `at`. `anchor` is `start`, `middle` or `end`."""
        length = text_width(words, size)
        left = at - length * {"start": 0, "middle": 0.5, "end": 1}[anchor]
        self._corners += [left - size * 0.6j, left + length + size * 0.6j]
        self._labels += [(left - size * 0.4j, left + length + size * 0.4j)] if words else []
        shown = escape(re.sub(r"(?<!\w)-(?=\d)", "−", printable(words)))
        self._shapes.append(
            f'<text x="{at.real:.1f}" y="{at.imag + size * 0.33:.1f}" font-size="{size}" text-anchor="{anchor}" '
            f'stroke="none">{shown}</text>'
        )

    def is_cluttered(self) -> bool:
        """Whether any text is crossed by a line or by another text."""
        along = [a + (b - a) * step / 4 for line in self._lines for a, b in pairwise(line) for step in range(4)]
        others = [(point, point) for point in along]
        for label in self._labels:
            if any(_overlap(label, other) for other in others):
                return True
            others.append(label)
        return False

    def svg(self, description: str) -> str:
        xs, ys = [point.real for point in self._corners], [point.imag for point in self._corners]
        left, top = math.floor(min(xs)) - 4, math.floor(min(ys)) - 4
        width, height = math.ceil(max(xs)) + 4 - left, math.ceil(max(ys)) + 4 - top
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}" width="{width}" '
            f'height="{height}" role="img" aria-label="{escape(description)}" fill="currentColor" '
            f'stroke="currentColor" stroke-linejoin="round">{"".join(self._shapes)}</svg>'
        )

    def _add(self, opening: str, fill: float) -> None:
        self._shapes.append(f'{opening} fill-opacity="{fill}"/>')


def text_width(words: str, size: float = FONT_SIZE) -> float:
    return 0.54 * size * len(words)


def _overlap(a: tuple[Point, Point], b: tuple[Point, Point]) -> bool:
    return all(gap.real > 0 and gap.imag > 0 for gap in (a[1] - b[0], b[1] - a[0]))


def _listed(*points: Point) -> str:
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)

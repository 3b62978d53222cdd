"""What stands on a page. Lengths are in points, and y grows upwards."""

from dataclasses import dataclass


@dataclass(slots=True)
class Box:
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.bottom + self.top) / 2

    def touches(self, other: "Box", margin: float) -> bool:
        across = self.left - margin <= other.right and other.left - margin <= self.right
        return across and self.bottom - margin <= other.top and other.bottom - margin <= self.top


@dataclass(slots=True)
class Glyph(Box):
    """A character, or a whole fraction or matrix once it has been read."""

    text: str
    baseline: float
    size: float
    bold: bool = False


@dataclass
class Page:
    glyphs: list[Glyph]
    bars: list[Box]  # horizontal rules
    walls: list[Box]  # vertical rules
    strokes: list[Box]  # curves and slanted lines
    images: list[Box]


def around(boxes: list[Glyph] | list[Box]) -> Box:
    return Box(
        min(box.left for box in boxes),
        min(box.bottom for box in boxes),
        max(box.right for box in boxes),
        max(box.top for box in boxes),
    )

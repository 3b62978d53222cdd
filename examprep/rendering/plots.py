"""Experiments' plots, through matplotlib. Lines differ in dash as well as colour, so they survive a plain printer."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import cycle
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes

COLOURS = ("#1f5fa8", "#c8551b", "#2a7f4f", "#222222", "#8a4fa3")
DASHES = ("-", "--", "-.", ":")
UNDATED: dict[str, dict[str, None]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
Cell = tuple[int, int]


@dataclass(frozen=True)
class Chart:
    title: str
    x_label: str
    y_label: str
    x: Iterable[Any]
    curves: Mapping[str, Iterable[Any]]
    floor: float | None = None  # where to cut off a steep start

    def draw(self, axes: "Axes") -> None:
        from matplotlib.ticker import MaxNLocator

        for (name, curve), colour, dash in zip(self.curves.items(), cycle(COLOURS), cycle(DASHES), strict=False):
            axes.plot(list(self.x), list(curve), label=name, color=colour, linestyle=dash, linewidth=1.6)
        axes.set(xlabel=self.x_label, ylabel=self.y_label, ylim=None if self.floor is None else (self.floor, 0))
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=isinstance(self.x, range), steps=[1, 2, 5, 10]))
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(frameon=False)


@dataclass(frozen=True)
class Paths:
    title: str
    rows: int
    columns: int
    cliff: Sequence[Cell]
    paths: Mapping[str, Sequence[Cell]]

    def draw(self, axes: "Axes") -> None:
        shade = [[(row, column) in self.cliff for column in range(self.columns)] for row in range(self.rows)]
        axes.pcolormesh(shade, cmap="Greys", vmax=3, edgecolors="#bbbbbb", linewidth=0.5)
        axes.text(self.columns / 2, self.rows - 0.5, "the cliff", ha="center", va="center")
        for at, (name, path) in enumerate(self.paths.items()):
            inset = 0.42 + 0.16 * at  # so that shared stretches show both lines
            xs, ys = [column + inset for _, column in path], [row + inset for row, _ in path]
            axes.plot(xs, ys, label=name, color=COLOURS[at], linestyle=DASHES[at], linewidth=2)
        axes.set(aspect="equal", xticks=[0.5, self.columns - 0.5], xticklabels=["start", "goal"], yticks=[])
        axes.invert_yaxis()
        axes.legend(frameon=False, ncols=2, loc="upper center", bbox_to_anchor=(0.5, -0.02))


def plot(charts: Sequence[Chart | Paths], format: str) -> bytes:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    heights = [3.6 if isinstance(chart, Chart) else 2.8 for chart in charts]
    figure = Figure(figsize=(6.4, sum(heights)), layout="constrained")
    for chart, [axes] in zip(charts, figure.subplots(len(charts), squeeze=False, height_ratios=heights), strict=True):
        axes.set_title(chart.title, loc="left")
        chart.draw(axes)
    file = BytesIO()
    with rc_context({"svg.hashsalt": "examprep"}):
        figure.savefig(file, format=format, dpi=150, metadata=UNDATED[format])
    return file.getvalue()

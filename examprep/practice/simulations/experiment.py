"""What the experiments have in common: settings to vary, and a result to plot."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from examprep.errors import InputError
from examprep.notation.grammar import parse_expression
from examprep.rendering.plots import Chart, Paths, plot

Array = NDArray[Any]
MOST_LISTED = 10


@dataclass(frozen=True)
class Setting:
    """Its default shows its type: a whole number, a number, or a list of numbers."""

    key: str
    title: str
    default: int | float | tuple[float, ...]
    low: float
    high: float

    @property
    def text(self) -> str:
        return ", ".join(f"{x:g}" for x in np.atleast_1d(self.default))

    def read(self, value: object) -> Any:
        is_list, is_whole = isinstance(self.default, tuple), isinstance(self.default, int)
        words = str(value).strip("[]()").replace(";", " ").replace(",", " ").split() if is_list else [str(value)]
        numbers = [parse_expression(word) for word in words]
        valid = all(
            x.is_number and x.is_real and self.low <= x <= self.high and (x.is_Integer or not is_whole) for x in numbers
        )
        if not valid or not 0 < len(numbers) <= MOST_LISTED:
            kind = f"up to {MOST_LISTED} numbers" if is_list else "a whole number" if is_whole else "a number"
            raise InputError(f"{self.key}={value} cannot be used: give {kind} from {self.low:g} to {self.high:g}.")
        return tuple(map(float, numbers)) if is_list else int(numbers[0]) if is_whole else float(numbers[0])


@dataclass(frozen=True)
class Result:
    charts: list[Chart | Paths]
    notice: str  # one line on what this run shows
    figures: dict[str, Any]  # its headline numbers, by name

    def plot(self, format: Literal["svg", "png", "pdf"] = "svg") -> bytes:
        return plot(self.charts, format)

    def _repr_svg_(self) -> str:
        return self.plot().decode()


@dataclass(frozen=True)
class Experiment:
    title: str
    settings: tuple[Setting, ...]
    compute: Callable[..., Result]  # takes a random generator and the settings by name

    def run(self, values: Mapping[str, object], seed: int) -> Result:
        settings = {setting.key: setting for setting in self.settings}
        if unknown := [key for key in values if key not in settings]:
            raise InputError(f"This experiment has no setting {unknown[0]!r}. It has {', '.join(settings)}.")
        chosen = {key: each.read(values[key]) if key in values else each.default for key, each in settings.items()}
        return self.compute(np.random.default_rng(seed), **chosen)


def least(figures: Mapping[str, float], digits: int) -> list[str]:
    """Every name whose figure is the smallest, as far as it is printed."""
    rounded = {name: round(figure, digits) for name, figure in figures.items()}
    return [name for name, figure in rounded.items() if figure == min(rounded.values())]


def any_best(rng: np.random.Generator, values: Array) -> Array:
    """The place of each row's largest value, with ties broken at random."""
    is_best = values == values.max(axis=1, keepdims=True)
    best: Array = (is_best * rng.random(values.shape)).argmax(axis=1)
    return best


def epsilon_greedy(rng: np.random.Generator, values: Array, epsilon: float) -> Array:
    explores = rng.random(len(values)) < epsilon
    return any_best(rng, np.where(explores[:, None], 0, values))  # an exploring row is one big tie

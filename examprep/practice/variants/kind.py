"""A kind of variant, and the dice with which its numbers are drawn."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from sympy import Integer, Rational

from examprep.problem.fields import Number
from examprep.problem.question import Part, Question


class Dice(Random):
    """Numbers that are easy to work with by hand."""

    def whole(self, low: int, high: int) -> Number:
        """Never 0, which hides slips."""
        return self.wholes(1, low, high)[0]

    def wholes(self, count: int, low: int, high: int) -> list[Number]:
        """All different, and none 0."""
        return [Integer(n) for n in self.sample([n for n in range(low, high + 1) if n], count)]

    def percent(self, *choices: int) -> Number:
        return Rational(self.choice(choices), 100)

    def alpha(self) -> Number:
        return self.percent(10, 20, 30, 40)  # at 0.5, the old value and the target could be swapped unseen

    def gamma(self) -> Number:
        return self.percent(50, 60, 70, 80, 90)

    def chance(self) -> Number:
        return self.percent(10, 20, 30, 40, 60, 70, 80, 90)

    def states(self) -> tuple[str, ...]:
        return self.choice([("A", "B", "C"), ("X", "Y", "Z"), ("s1", "s2", "s3")])

    def actions(self) -> list[str]:
        return list(self.choice([("left", "right"), ("up", "down"), ("stay", "move")]))


Draw = Callable[[Dice], Question]


@dataclass(frozen=True)
class Kind:
    """Its wording is the template practice/variants/NAME.md."""

    name: str
    title: str
    topic: str
    draw: Draw
    slips: tuple[str, ...]  # the main slips, which every variant tells apart; of two that always coincide, one


def kind(name: str, title: str, topic: str, slips: str = "") -> Callable[[Draw], Kind]:
    return lambda draw: Kind(name, title, topic, draw, tuple(slips.split()))


def parts(*asks: str) -> list[Part]:
    return [Part(ask=ask) for ask in asks]

"""What would make a reader stop at a variant, unless the question that it comes from has the same."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import msgspec
import sympy

from examprep.marking.reruns import placed_answers
from examprep.problem.bandit import Arm
from examprep.problem.question import Question
from examprep.problem.sharing import without_shared_data
from examprep.solving.solution import Solution

MOST_DEVIATIONS = 2.5  # standard deviations, between an arm's successes and what its true mean leads one to expect

_COUNTED = "time|pull|play|round|step|sweep|episode|visit|click|win|loss|success|failure|point|unit|coin|dollar|euro"
_MISCOUNT = re.compile(rf"(?<![\w.,])(?:1 (?:{_COUNTED})e?s|(?!1 )\d+ (?:{_COUNTED}))\b", re.I)

Oddity = tuple[str, object]  # what is odd, and where


def _odd_data(question: Question) -> set[Oddity]:
    """What shows without solving it."""
    found: set[Oddity] = {("a count does not fit its noun", x.split()[1]) for x in _MISCOUNT.findall(question.text)}
    for part in without_shared_data(question).parts:
        arms = part.bandit or {}
        found |= {("an arm's rewards belie its true mean", name) for name, arm in arms.items() if _is_unlikely(arm)}
        counts = [arm.pulls if arm.rewards is None else sympy.S(len(arm.rewards)) for arm in arms.values()]
        if part.t is not None and counts and None not in counts and (ahead := part.t - sympy.Add(*counts)).is_number:
            found.add(("its t does not move with its pulls", max(-1, min(ahead, 2))))
        means = {name: arm.mean for name, arm in arms.items() if arm.mean is not None}
        found |= {("two arms have the same mean", (x, y)) for x, y in combinations(means, 2) if means[x] == means[y]}
    return found


def oddities(solution: Solution) -> set[Oddity]:
    found = _odd_data(solution.question)
    givens = [set(_numbers(part.setups)) for part in solution.parts]
    for place, answer in placed_answers(solution):
        if answer.asked and isinstance(answer.value, sympy.Expr):
            if answer.value == 0:
                found.add(("an answer is 0", place))
            if answer.value in givens[place[0]]:
                found.add(("an answer is a number that is given", place))
    return found


def _is_unlikely(arm: Arm) -> bool:
    pulls, wins = (sympy.S(len(arm.rewards)), sympy.Add(*arm.rewards)) if arm.rewards else (arm.pulls, arm.total)
    if pulls is None and wins is not None and arm.failures is not None:
        pulls = wins + arm.failures
    if wins is None and pulls is not None and arm.estimate is not None:
        wins = pulls * arm.estimate
    if arm.mean is None or pulls is None or wins is None or not all(x.is_Rational for x in (arm.mean, pulls, wins)):
        return False
    variance = pulls * arm.mean * (1 - arm.mean)  # the most that rewards between 0 and 1 can have
    return bool(variance > 0 and (wins - pulls * arm.mean) ** 2 > MOST_DEVIATIONS**2 * variance)


def _numbers(data: Any) -> Iterator[sympy.Expr]:
    if isinstance(data, sympy.Expr):
        yield data
    elif isinstance(data, msgspec.Struct):
        yield from _numbers(msgspec.structs.astuple(data))
    elif isinstance(data, dict | list | tuple):
        for member in data.values() if isinstance(data, dict) else data:
            yield from _numbers(member)

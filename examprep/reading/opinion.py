"""A second opinion on what a part asks for, from a linear model over its words. It can only stop an answer.

`python -m training.opinion` fits the weights to the labelled questions of the tests.
"""

import json
import math
import re
from collections.abc import Collection
from functools import cache
from itertools import pairwise
from pathlib import Path

from examprep.reading.paper import Piece, Sentence
from examprep.reading.tokens import stem

WEIGHTS = Path(__file__).with_name("opinion.json")
ALWAYS = ""  # the feature that every part has
OPENING = 7  # words of a request, which most often name what is wanted
LEAST_CHANCE = 0.02
UNMISTAKABLE = frozenset({"P", "steps", "solution"})  # the rules find these only on firmer evidence than its own
SAME_QUANTITY = {"policy": "choice", "R": "mean"}

_WORD = re.compile(r"\d[\d.]*|[^\W\d_]+|[(=%]")


def doubts(piece: Piece, answered: Collection[str]) -> list[str]:
    """Objects if it is unlikely that any of the quantities answered is asked for. It knows only the usual ones."""
    if not UNMISTAKABLE.isdisjoint(answered):
        return []
    chances = chances_of(features(piece))
    quantities = {SAME_QUANTITY.get(quantity, quantity) for quantity in answered}
    if not quantities <= chances.keys() or sum(chances[quantity] for quantity in quantities) >= LEAST_CHANCE:
        return []
    return ["The words of the request suggest that something else is asked for."]


def features(piece: Piece) -> set[str]:
    found = {ALWAYS} | {f"in {word}" for passage in piece.scope for line in passage.lines for word in _words(line)}
    found |= {f"own {word}" for line in piece.own.sentences for word in _words(line)}
    found |= {f"lead {word}" for outer in piece.scope[:-1] for line in outer.sentences[-1:] for word in _words(line)}
    for request in piece.requests:
        words = _words(request)
        found |= {f"asks {word}" for word in words} | {f"opens {word}" for word in words[:OPENING]}
        found |= {f"asks {first} {second}" for first, second in pairwise(["^", *words, "$"])}
    return found


def chances_of(present: set[str], path: Path = WEIGHTS) -> dict[str, float]:
    """Each quantity's chance of being asked for: a softmax of the summed weights."""
    weights = _weights(path)
    scores = dict.fromkeys(weights[ALWAYS], 0.0)
    for feature in present & weights.keys():
        for quantity, weight in weights[feature].items():
            scores[quantity] += weight
    highest = max(scores.values())
    odds = {quantity: math.exp(score - highest) for quantity, score in scores.items()}
    total = sum(odds.values())
    return {quantity: each / total for quantity, each in odds.items()}


def _words(line: Sentence) -> list[str]:
    return ["#" if word[0].isdigit() else stem(word) for word in _WORD.findall(line.text)]


@cache
def _weights(path: Path) -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(path.read_text(encoding="utf-8"))
    return weights

"""A second opinion on what a part asks for, from a linear model over its words. It can only stop an answer."""

import re
from collections.abc import Collection
from itertools import pairwise
from pathlib import Path

from examprep.reading.linear import chances_of
from examprep.reading.sentences.paper import Piece, Sentence
from examprep.reading.sentences.tokens import stem

WEIGHTS = Path(__file__).with_name("opinion.json")
OPENING = 7  # words of a request, which most often name what is wanted
LEAST_CHANCE = 0.02
WORDS = "words"  # what an essay part asks for
UNMISTAKABLE = frozenset({"P", "steps", "solution"})  # the rules find these only on firmer evidence than its own
SAME_QUANTITY = {"policy": "choice", "R": "mean"}

_WORD = re.compile(r"\d[\d.]*|[^\W\d_]+|[(=%]")


def doubts(piece: Piece, answered: Collection[str]) -> list[str]:
    """Objects if it is unlikely that any of the quantities answered is asked for. It knows only the usual ones."""
    if not UNMISTAKABLE.isdisjoint(answered):
        return []
    chances = chances_of(features(piece), WEIGHTS)
    quantities = {SAME_QUANTITY.get(quantity, quantity) for quantity in answered}
    if not quantities <= chances.keys() or sum(chances[quantity] for quantity in quantities) >= LEAST_CHANCE:
        return []
    return ["The words of the request suggest that something else is asked for."]


def features(piece: Piece) -> set[str]:
    found = {f"in {word}" for passage in piece.scope for line in passage.lines for word in _words(line)}
    found |= {f"own {word}" for line in piece.own.sentences for word in _words(line)}
    found |= {f"lead {word}" for outer in piece.scope[:-1] for line in outer.sentences[-1:] for word in _words(line)}
    for request in piece.requests:
        words = _words(request)
        found |= {f"asks {word}" for word in words} | {f"opens {word}" for word in words[:OPENING]}
        found |= {f"asks {first} {second}" for first, second in pairwise(["^", *words, "$"])}
    return found


def _words(line: Sentence) -> list[str]:
    return ["#" if word[0].isdigit() else stem(word) for word in _WORD.findall(line.text)]

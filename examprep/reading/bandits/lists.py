"""The words of lists.toml, which matter in one place only. They carry no tag, and so stay free to be names."""

import re
import tomllib
from functools import cache
from pathlib import Path

from examprep.reading.sentences.tokens import Token, stem


@cache
def entries(name: str) -> frozenset[str]:
    """As stems, with a hyphen between the words of a phrase."""
    return frozenset(_stems(entry.split("-")) for entry in _lists()[name].split())


def is_in(name: str, *words: Token) -> bool:
    """Whether the list holds the first of these words, or a phrase that they begin with."""
    spelt = [piece for word in words for piece in word.text.split()]
    shortest = len(words[0].text.split())
    return any(_stems(spelt[:size]) in entries(name) for size in range(shortest, len(spelt) + 1))


def is_recalled(formula: Token) -> bool:
    return re.sub(r"\s|_\{.*?\}|_\w", "", formula.text) in _lists()["recalled"].split()


def _stems(words: list[str]) -> str:
    return "-".join(map(stem, words))


@cache
def _lists() -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_name("lists.toml").read_text(encoding="utf-8"))

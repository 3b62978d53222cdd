"""What the form of a token says, and making it another kind of token."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise

import sympy

from examprep.reading.sentences.spots import is_whole as is_whole_number
from examprep.reading.sentences.tokens import Token

HARMLESS = {"arm", "numbered", "data", "unit", "currency", "reference", "length", "cycle", "delay", "payer", "vague"}
HARMLESS |= {"period", "football", "step", "ending", "outcome-verb", "irregular", "heading", "tie-rule", "datum"}


def tags_of(tokens: Iterable[Token]) -> set[str]:
    return {tag for token in tokens for tag in token.tags}


is_whole = partial(is_whole_number, kinds=("number", "label"))  # the 3 of "round 3" counts too


def is_counting(tokens: Sequence[Token]) -> bool:
    """Whether they are 1, 2, 3, ... or the same from another start."""
    values = [token.value for token in tokens if is_whole(token)]
    return len(values) == len(tokens) > 1 and all(b - a == 1 for a, b in pairwise(values))


def is_unknown(token: Token) -> bool:
    return token.kind == "word" and not token.tags and not token.symbol


def is_story(token: Token) -> bool:
    """A word that means nothing to us where it stands alone, so that the story is free to use it."""
    return token.kind == "word" and token.tags <= HARMLESS and not token.symbol


def is_plural(token: Token) -> bool:
    text = token.text
    ends_so = len(text) > 2 and text.endswith("s") and not text.endswith(("ss", "'s", "us"))
    return token.kind == "word" and (ends_so or text == "people")


def is_past(token: Token) -> bool:
    return token.text.endswith("ed") or token.has("irregular")


def as_number(token: Token, value: int, *tags: str) -> None:
    token.kind, token.value, token.tags = "number", sympy.Integer(value), frozenset(tags)


def as_word(token: Token, *tags: str) -> None:
    token.kind, token.tags = "word", frozenset(tags)


def as_label(token: Token, *tags: str) -> None:
    token.kind, token.tags = "label", frozenset(tags)

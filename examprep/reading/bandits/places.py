"""The clauses of a sentence, the spots in it that are worth a look, and the forms of its words."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from itertools import accumulate, pairwise

import sympy

from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import EDGE, Spot, spots
from examprep.reading.sentences.spots import is_whole as is_whole_number
from examprep.reading.sentences.tokens import Token

STOPS = f",:;{EDGE.text}"
HARMLESS = {"arm", "numbered", "data", "unit", "currency", "reference", "length", "cycle", "delay", "payer", "vague"}
HARMLESS |= {"period", "football", "step", "ending", "outcome-verb", "irregular", "heading", "tie-rule", "datum"}


class Clauses:
    """Tokens divided into clauses, each with the joint that opens it."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens

    @cached_property
    def numbers(self) -> list[int]:
        """For each token, the number of its clause."""
        return list(accumulate(int(_divides(self.tokens, at)) for at in range(len(self.tokens))))

    @cached_property
    def by_number(self) -> dict[int, list[Token]]:
        found: dict[int, list[Token]] = {}
        for number, token in zip(self.numbers, self.tokens, strict=True):
            found.setdefault(number, []).append(token)
        return found


def clause_at(here: Spot) -> list[Token]:
    """The one of them that holds this spot."""
    start = next((at for at in range(here.at, 0, -1) if _divides(here.tokens, at)), 0)
    end = next((at for at in range(here.at + 1, len(here.tokens)) if _divides(here.tokens, at)), None)
    return list(here.tokens[start:end])


def _divides(tokens: Sequence[Token], at: int) -> bool:
    """The commas and the "and" inside a list of names divide nothing."""
    token = tokens[at]
    if token.text != "," and "and" not in token.tags and "boundary" not in token.tags:
        return token.text == ";"
    before, after = Spot(tokens, at).previous, Spot(tokens, at).following
    return not (before.kind == after.kind == "label" or (_is_letter(before) and _is_letter(after)))


def tagged_spots(tokens: Sequence[Token], *tags: str) -> list[Spot]:
    return [Spot(tokens, at) for at, token in enumerate(tokens) if not token.tags.isdisjoint(tags)]


def kind_spots(tokens: Sequence[Token], *kinds: str) -> list[Spot]:
    return [Spot(tokens, at) for at, token in enumerate(tokens) if token.kind in kinds]


def spots_in(lines: Iterable[Sentence], *tags: str) -> list[Spot]:
    """The spots of all these lines, or only those with one of the tags."""
    return [here for line in lines for here in (tagged_spots(line.tokens, *tags) if tags else spots(line.tokens))]


def numbers_in(lines: Iterable[Sentence]) -> list[Spot]:
    return [here for line in lines for here in kind_spots(line.tokens, "number", "label")]


def _is_letter(token: Token) -> bool:
    return token.kind == "word" and len(token.base) == 1 and token.text != "a" and token.subject is None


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


def spelt(word: Token) -> list[Token]:
    """A token for each of its characters."""
    return [Token("word", letter, at, at + 1, base=letter) for at, letter in enumerate(word.text, word.start)]


def as_number(token: Token, value: int, *tags: str) -> None:
    token.kind, token.value, token.tags = "number", sympy.Integer(value), frozenset(tags)


def as_word(token: Token, *tags: str) -> None:
    token.kind, token.tags = "word", frozenset(tags)


def as_label(token: Token, *tags: str) -> None:
    token.kind, token.tags = "label", frozenset(tags)

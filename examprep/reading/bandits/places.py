"""The clauses of a sentence, and the spots in it that are worth a look."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate

from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import EDGE, Spot, spots
from examprep.reading.sentences.tokens import Token

STOPS = f",:;{EDGE.text}"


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

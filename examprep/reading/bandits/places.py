"""Looking around a token: at its neighbours, and at its clause."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import sympy

from examprep.reading.clauses import token_at
from examprep.reading.tokens import Token


class Line:
    """Tokens divided into clauses. The commas and the "and" inside a list of names divide nothing."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens

    def __iter__(self) -> Iterator["Place"]:
        return (Place(self, at) for at in range(len(self.tokens)))

    @cached_property
    def numbers(self) -> list[int]:
        """For each token, the number of its clause."""
        numbers, number = [], 0
        for here in self:
            is_listing = here[-1].kind == here[1].kind == "label" or (_is_letter(here[-1]) and _is_letter(here[1]))
            is_joint = here[0].is_mark(",") or here[0].has("boundary", "and")
            number += here[0].is_mark(";") or (is_joint and not is_listing)
            numbers.append(number)
        return numbers

    @cached_property
    def clauses(self) -> dict[int, list[Token]]:
        found: dict[int, list[Token]] = {}
        for number, token in zip(self.numbers, self.tokens, strict=True):
            found.setdefault(number, []).append(token)
        return found


@dataclass(frozen=True)
class Place:
    """`here[0]` is the token, and `here[-1]` and `here[1]` are its neighbours. Beyond the ends are full stops."""

    line: Line
    at: int

    def __getitem__(self, offset: int) -> Token:
        return token_at(self.line.tokens, self.at + offset)

    def before(self, count: int) -> Sequence[Token]:
        return self.line.tokens[max(self.at - count, 0) : self.at]

    def after(self, count: int) -> Sequence[Token]:
        return self.line.tokens[self.at + 1 : self.at + 1 + count]

    @property
    def number(self) -> int:
        """That of its clause."""
        return self.line.numbers[self.at]

    @property
    def clause(self) -> list[Token]:
        return self.line.clauses[self.number]


def _is_letter(token: Token) -> bool:
    return token.kind == "word" and len(token.base) == 1 and token.text != "a" and token.subject is None


def tags_of(tokens: Iterable[Token]) -> set[str]:
    return {tag for token in tokens for tag in token.tags}


def is_whole(token: Token) -> bool:
    """Whether it is written as a count is: 12, not 12.0, +12 or 100%."""
    is_plain = token.kind in ("number", "label") and "." not in token.text
    return is_plain and bool(token.value.is_Integer) and not token.has("signed", "percent", "money", "fraction")


def is_counting(tokens: Sequence[Token]) -> bool:
    """Whether they are 1, 2, 3, ... or the same from another start."""
    values = [token.value for token in tokens if is_whole(token)]
    return len(values) == len(tokens) > 1 and all(b - a == 1 for a, b in pairwise(values))


def is_unknown(token: Token) -> bool:
    return token.kind == "word" and not token.tags and not token.symbol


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

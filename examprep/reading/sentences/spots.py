"""A token in its sentence, and short tests on the words around it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat

from examprep.reading.sentences.tokens import Token

EDGE = Token("mark", "\0", 0, 0)  # what lies beyond either end of a sentence
MAX_CLAUSE = 30  # tokens on either side


class Spot:
    __slots__ = ("at", "token", "tokens")

    def __init__(self, tokens: Sequence[Token], at: int) -> None:
        self.tokens, self.at = tokens, at
        self.token = tokens[at] if 0 <= at < len(tokens) else EDGE

    @property
    def previous(self) -> Token:
        return self.tokens[self.at - 1] if 0 < self.at <= len(self.tokens) else EDGE

    @property
    def following(self) -> Token:
        return self.tokens[self.at + 1] if -1 <= self.at < len(self.tokens) - 1 else EDGE

    @property
    def lead(self) -> list[Token]:
        """The words before it in its clause."""
        return until(reversed(self.before(MAX_CLAUSE)))[::-1]

    @property
    def tail(self) -> list[Token]:
        return until(self.after(MAX_CLAUSE))

    @property
    def clause(self) -> list[Token]:
        return [*self.lead, self.token, *self.tail]

    def near(self, offset: int) -> Token:
        at = self.at + offset
        return self.tokens[at] if 0 <= at < len(self.tokens) else EDGE

    def before(self, count: int) -> list[Token]:
        return list(self.tokens[max(self.at - count, 0) : self.at])

    def after(self, count: int) -> list[Token]:
        return list(self.tokens[self.at + 1 : self.at + 1 + count])


def spots(tokens: Sequence[Token]) -> Iterator[Spot]:
    return map(Spot, repeat(tokens), range(len(tokens)))


def until(tokens: Iterable[Token]) -> list[Token]:
    """The tokens up to the end of a clause."""
    kept = []
    for token in tokens:
        if token.text in (",", ";") or ("boundary" in token.tags and token.text != "then"):
            break
        kept.append(token)
    return kept


def first(tokens: Iterable[Token]) -> Token:
    return next(iter(tokens), EDGE)


def has(tokens: Iterable[Token], *tags: str) -> bool:
    for token in tokens:  # noqa: SIM110 (twice as fast as any)
        if token.tags and not token.tags.isdisjoint(tags):
            return True
    return False


def has_mark(tokens: Iterable[Token], marks: str) -> bool:
    return any(token.text in marks for token in tokens if token.kind == "mark")


def says(tokens: Token | Iterable[Token], *words: str) -> bool:
    """Whether one is exactly such a word: for function words, where the vocabulary's loose endings would mislead."""
    if isinstance(tokens, Token):
        return tokens.text.casefold() in words
    for token in tokens:  # noqa: SIM110
        if token.text.casefold() in words:
            return True
    return False


def is_plural(token: Token) -> bool:
    return token.kind == "word" and len(token.text) > 2 and token.text.endswith("s")


def is_strange(token: Token) -> bool:
    """A word that we neither know nor have used."""
    return token.kind == "word" and not token.tags and token.use is None and len(token.base) > 2


def is_whole(token: Token, kinds: tuple[str, ...] = ("number",)) -> bool:
    """Whether it is written as a count is: 12, not 12.0, +12 or 100%."""
    is_plain = token.kind in kinds and "." not in token.text
    return is_plain and bool(token.value.is_Integer) and not token.has("signed", "percent", "money", "fraction")

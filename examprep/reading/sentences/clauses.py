"""Running text: sentences as one list of tokens, in which clauses are found by marks and conjunctions."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from examprep.reading.facts.candidates import vector
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.tokens import Token, joined

Tokens = Sequence[Token]
COMMA, AND, SEMICOLON, STOP = 2, 3, 4, 5  # how firmly each divides
_MARKS = dict.fromkeys(".?!\n", STOP) | {";": SEMICOLON, ",": COMMA}
_CONJUNCTIONS = frozenset({"boundary", "and", "except"})
LONGEST_CLAUSE = 120  # tokens on either side, which keeps reading linear


def mark(text: str, place: int = 0) -> Token:
    return Token("mark", text, place, place)


_BEYOND = mark(".")


def running(sentences: Iterable[Sentence]) -> list[Token]:
    """The sentences' tokens with their closing marks, and with bracketed lists of numbers opened up."""
    tokens: list[Token] = []
    for sentence in sentences:
        for token in sentence.tokens:
            inside = [each for item in token.items for each in item]
            is_list = token.kind == "group" and (vector(token) or (inside[1:] and inside[-1].is_mark("…")))
            tokens += opened(token) if is_list and token.use is None else [token]
        tokens.append(mark(sentence.end or ".", tokens[-1].end if tokens else 0))
    return tokens


def opened(group: Token) -> list[Token]:
    """A group as its brackets, commas and entries."""
    first = group.items[0][0]
    first.subject = first.subject or group.subject
    inside = [token for item in group.items for token in (mark(",", item[0].start), *item)]
    return [mark("(", group.start), *inside[1:], mark(")", group.end)]


def token_at(tokens: Tokens, at: int) -> Token:
    """The token there, or a full stop beyond either end."""
    return tokens[at] if 0 <= at < len(tokens) else _BEYOND


def word_at(tokens: Tokens, at: int) -> str:
    return tokens[at].text.casefold() if 0 <= at < len(tokens) else "."


def preceding(tokens: Tokens, at: int, count: int) -> Tokens:
    return tokens[max(at - count, 0) : max(at, 0)]


def following(tokens: Tokens, at: int, count: int) -> Tokens:
    return tokens[at + 1 : at + 1 + count]


def tagged(tokens: Iterable[Token], *tags: str) -> list[Token]:
    return [token for token in tokens if not token.tags.isdisjoint(tags)]


def quoted(tokens: Tokens) -> str:
    return "“" + joined(list(tokens), "word").text.replace("\n", " ").strip(".,; ") + "”"


def strength(token: Token) -> int:
    """How firmly a token divides what is before it from what is after it."""
    if token.kind == "mark":
        return _MARKS.get(token.text, 0)
    return 0 if _CONJUNCTIONS.isdisjoint(token.tags) or token.text in ("if", "If") else AND


def is_divided(tokens: Tokens, first: int, second: int, firmness: int = COMMA) -> bool:
    return any(strength(tokens[at]) >= firmness for at in range(min(first, second), max(first, second)))


def clause(tokens: Tokens, at: int, firmness: int = COMMA) -> range:
    """The places around `at` up to the nearest divisions that are at least so firm."""
    low, high = max(at - LONGEST_CLAUSE, 0), min(at + LONGEST_CLAUSE, len(tokens))
    start, stop = at, min(at + 1, high)
    while start > low and strength(tokens[start - 1]) < firmness:
        start -= 1
    while stop < high and strength(tokens[stop]) < firmness:
        stop += 1
    return range(start, stop)


def around(tokens: Tokens, at: int, firmness: int = COMMA) -> Tokens:
    """The words of that clause."""
    places = clause(tokens, at, firmness)
    return tokens[places.start : places.stop]


def shares(tokens: Tokens, spans: Sequence[tuple[int, int]]) -> list[range]:
    """The words that belong to each span. Between two spans, the cut falls at the firmest division."""
    cuts = [0]
    for (_, last), (first, _) in pairwise(spans):
        firmest = max(range(last + 1, first), key=lambda at: _firmness(tokens, at), default=first)
        cuts.append(firmest if _firmness(tokens, firmest) else first)
    return [range(start, stop) for start, stop in zip(cuts, [*cuts[1:], len(tokens)], strict=True)][: len(spans)]


def _firmness(tokens: Tokens, at: int) -> int:
    """A clause such as "and it is the fourth" goes on about what stands before it. One in brackets is apart."""
    start = at + 1 + (word_at(tokens, at + 1) == "and")
    word, verb = word_at(tokens, start), word_at(tokens, start + 1)
    goes_on = word in ("arriving", "its") or (word in ("it", "which") and verb in ("is", "arrives", "comes"))
    if tokens[at].text == "(" and word in ("all", "every", "the"):
        return COMMA - 1
    firmness = strength(tokens[at])
    return 0 if goes_on and firmness < SEMICOLON else firmness


def is_listed(tokens: Tokens, first: int, second: int) -> bool:
    """Whether only a comma, "and" or "or" stands between two places."""
    between = tokens[first + 1 : min(second, first + 5)]
    return len(between) < 4 and all(token.is_mark(",/") or token.text in ("and", "or", "the") for token in between)

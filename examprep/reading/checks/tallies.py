"""A count that only says how long a list is: the "four" of "visits A, B, A, C on four consecutive steps"."""

from collections.abc import Iterator

from examprep.reading.sentences.paper import Passage, Sentence
from examprep.reading.sentences.spots import Spot, first, is_plural, is_whole, says, spots
from examprep.reading.sentences.tokens import Token
from examprep.reading.sentences.vocabulary import is_listed

NOUN_REACH = 3  # words from a count to its noun


def agreeing_counts(passage: Passage) -> Iterator[Token]:
    """The unread counts, each with its "first", that agree with a list or a table which was read beside them."""
    for line in passage.sentences:
        for spot in filter(_is_count, spots(line.tokens)):
            if line.is_request and _counts_answers(spot):
                yield spot.token
            elif not (line.is_request or line.has("recurs")) and spot.token.value in _lengths(line, passage):
                yield spot.token
                if says(spot.previous, "first") and not says(spot.before(3), "after", "only", "just", "than", "for"):
                    yield spot.previous


def _is_count(spot: Spot) -> bool:
    token = spot.token
    if (
        token.use
        or not is_whole(token)
        or token.subject
        or token.has("times")
        or is_listed(spot.previous.text, "before-span")
    ):
        return False
    nouns = [word for word in spot.after(NOUN_REACH) if is_plural(word) or word.kind != "word"]
    return (token.has("spelt") or token.value > 2) and bool(nouns) and is_plural(nouns[0])


def _counts_answers(spot: Spot) -> bool:
    """As in "Write down the three new values"."""
    words = [word for word in spot.after(NOUN_REACH) if not word.has("plain") and not says(word, "non terminal")]
    is_definite = says(spot.previous, "the", "all") and spot.token.has("spelt")
    return is_definite and is_listed(first(words).text, "answers") and not says(spot.near(-2), "after", "from", "given")


def _lengths(line: Sentence, passage: Passage) -> set[int]:
    following = [other for other in passage.sentences if other.previous is line and line.end == "\n"]
    lengths = {length for each in (line, *following) for length in _list_lengths(each.tokens)}
    if line.tokens[-1].is_mark(":"):
        below = [other for other in passage.sentences if other.heading is line]
        lengths.add(sum(other.end == "\n" and any(token.use for token in other.tokens) for other in below))
    for sheet in passage.sheets:
        if any(token.use for row in sheet.rows for cell in row for token in cell.tokens):
            lengths.add(max(len(sheet.rows), len(sheet.rows[0])) - 1 if sheet.previous is line else 0)
            lengths.add(len(sheet.rows[0]) if all(_is_numbered(cell) for cell in sheet.rows[0]) else 0)
    return lengths - {0, 1}


def _is_numbered(header: Sentence) -> bool:
    return any(token.kind == "label" for token in header.tokens)


def _list_lengths(tokens: list[Token]) -> Iterator[int]:
    """Of each run of things that were read, with commas, "and" or arrows between them."""
    length, is_open = 0, False
    for token in tokens:
        if token.is_mark(",→") or token.has("and"):
            is_open = True
        elif token.use and (is_open or not length):
            length, is_open = length + 1, False
        elif not (token.is_mark("=") or token.subject):
            yield length
            length, is_open = int(bool(token.use)), False
    yield length

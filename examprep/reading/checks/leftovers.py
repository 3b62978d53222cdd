"""A learned check on the words that a reading passed over. It can only stop an answer.

No list holds all the ways to change a question: "though not in that order", "already discounted", "until it wins". So
a linear model weighs each sentence by which of its words were left unread, and where.
"""

import math
import re
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from examprep.problem.question import Part
from examprep.reading.layout.blocks import Paragraph
from examprep.reading.linear import chances_of
from examprep.reading.sentences.paper import Piece
from examprep.reading.sentences.tokens import stem

WEIGHTS = Path(__file__).with_name("leftovers.json")
TWIST, HARMLESS = "twist", "harmless"
GREATEST_ODDS = 2.0  # that a sentence changes the question
USUAL_SENTENCES = 4  # in a longer question, each is that much less likely to be the one that does
LONGEST_RUN = 14  # unread words in a row; more are no further sign
REACH = 4  # unread words after one, with each of which it is paired
MAX_QUOTED = 160  # characters

_SENTENCE = re.compile(r"(?>(?:[^.!?\n]|\.(?=\S))+)[.!?]?")
_WORD = re.compile(r"\d[\d.]*|[^\W\d_]+(?:'[a-z]+)?|[,;:()?]")


class Word(NamedTuple):
    form: str  # its stem, or # for any number
    use: str  # how the reading's account of it opens; empty if it was passed over
    place: int


class Line(NamedTuple):
    """A sentence as it was written, with the asides that the readers never see."""

    text: str
    words: list[Word]
    is_request: bool


def doubts(piece: Piece, part: Part) -> list[str]:
    found = lines(piece)
    limit = GREATEST_ODDS * max(len(found) / USUAL_SENTENCES, 1)
    suspect = next((line.text for line in found if _odds(line, part) > limit), None)
    if suspect is None:
        return []
    quote = suspect if len(suspect) <= MAX_QUOTED else suspect[:MAX_QUOTED] + "…"
    return [f"Not all of “{quote}” was understood, and it may change the answer."]


def _odds(line: Line, part: Part) -> float:
    chances = chances_of(features(line, part), WEIGHTS)
    return chances[TWIST] / chances[HARMLESS] if chances[HARMLESS] else math.inf


def lines(piece: Piece) -> list[Line]:
    """The part's sentences that have unread words."""
    taken = (token for passage in piece.scope for token in passage.tokens if token.use)
    uses = {at: " ".join(str(token.use).split()[:2]) for token in taken for at in range(token.start, token.end)}
    asking = {token.start for request in piece.requests for token in request.tokens}
    found = []
    blocks = (block for passage in piece.scope for block in passage.section.blocks)
    for text in (block.text for block in blocks if isinstance(block, Paragraph)):
        for sentence in _SENTENCE.finditer(text.chars):
            spelt = ((match[0], text.place(match.start())) for match in _WORD.finditer(text.chars, *sentence.span()))
            words = [Word("#" if word[0].isdigit() else stem(word), uses.get(at, ""), at) for word, at in spelt]
            found.append(Line(sentence[0].strip(" ."), words, any(word.place in asking for word in words)))
    return [line for line in found if any(map(is_unread, line.words))]


def is_unread(word: Word) -> bool:
    return not word.use and word.form[0].isalpha()


def features(line: Line, part: Part) -> set[str]:
    words = line.words
    kind = "request" if line.is_request else "data" if any(word.use for word in words) else "story"
    unread = [word.form for word in words if is_unread(word)]
    forms = ["^", *(word.form for word in words), "$"]
    outline = ["^", *(f"<{word.use}>" if word.use else word.form for word in words)]
    runs = [sum(map(is_unread, run)) for _, run in groupby(words, lambda word: bool(word.use))]
    contexts = {"unread", kind, *(ask.quantity for ask in part.asks)}
    return {
        kind,
        *(f"{context} {form}" for form in unread for context in contexts),
        *(f"{form} … {later}" for at, form in enumerate(unread, 1) for later in unread[at : at + REACH]),
        *(f"pair {first} {second}" for each in (forms, outline) for first, second in pairwise(each)),
        *(" ".join(forms[at : at + 3]) for at in range(len(words))),
        *(f"{kind} run of {length + 1}" for length in range(min(max(runs), LONGEST_RUN))),
        *(f"{kind} tail of {length + 1}" for length in range(min(runs[-1], LONGEST_RUN))),
    }

"""Whether a request is put in the manner of an essay question, by a linear model over its words.

Such requests come in too many wordings to list. Most bring in words that the question has not used and we do not know.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from examprep.reading.linear import chances_of
from examprep.reading.sentences.tokens import Token, stem

if TYPE_CHECKING:
    from examprep.reading.sentences.paper import Piece, Sentence

WEIGHTS = Path(__file__).with_name("manner.json")
WORDS, RESULT = "words", "result"
SURELY, PERHAPS = 0.9, 0.4  # chances of an essay
FEWEST_WORDS = 3  # fewer only complete a request that stands above them
OPENING = 4  # words
MOST_COUNTED = 10  # new words; more are no further sign
NEW, TOLD = "<new>", "<told>"


def essay_chance(piece: Piece) -> float:
    """That every request of a labelled part wants words. Where nothing could be computed, there is no need to know."""
    if not piece.label or sum(len(request.tokens) for request in piece.posed) < FEWEST_WORDS:
        return 0
    lines = (line for passage in piece.passages_so_far for line in passage.lines)
    if not any(token.kind in ("number", "group") for line in lines for token in line.tokens):
        return 0
    return min(chances_of(features(request, piece.story_words), WEIGHTS)[WORDS] for request in piece.posed)


def features(request: Sentence, told: set[str]) -> set[str]:
    words = [(form, token) for token in request.tokens for form in _forms(token)]
    forms = [form for form, _ in words]
    new = [form for form, token in words if token.kind == "word" and form not in told]
    outline = [form if token.tags or token.kind != "word" else TOLD if form in told else NEW for form, token in words]
    return {
        *forms,
        *(f"opens {form}" for form in forms[:OPENING]),
        *(f"{first} {second}" for first, second in pairwise(["^", *forms, "$"])),
        *(f"new {form}" for form in new),
        *(f"{count + 1} new words" for count in range(min(len(new), MOST_COUNTED))),
        *(f"{count + 1} strange words" for count in range(min(outline.count(NEW), MOST_COUNTED))),
        *(f"outline {' '.join(outline[at : at + length])}" for length in (2, 3) for at in range(len(outline) - 1)),
    }


def _forms(token: Token) -> Iterator[str]:
    if token.kind in ("word", "mark"):
        yield from map(stem, token.text.split())
    else:
        yield f"<{token.base if token.kind == 'call' else token.kind}>"

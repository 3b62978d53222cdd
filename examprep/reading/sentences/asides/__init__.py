"""What surrounds a question and is no part of it: headings, rules of the exam, a student's own answer.

They are blanked out once, before any family reads the text, so they neither become data nor stop an answer.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from examprep.reading.documents.text import Text
from examprep.reading.sentences.asides.claims import claims
from examprep.reading.sentences.asides.headings import is_numeral, numbering
from examprep.reading.sentences.asides.remarks import contrast, idle_phrases, is_lemma, is_remark
from examprep.reading.sentences.asking import asks
from examprep.reading.sentences.numbers import gather
from examprep.reading.sentences.spots import has, says
from examprep.reading.sentences.structures import sentence_spans, structured
from examprep.reading.sentences.tokens import Token, lex
from examprep.reading.sentences.vocabulary import vocabulary

HEADING_LINES = 5
LOOK_AHEAD = 500  # tokens
# Asides without a word of their own: "#14", "7 Learning to trade", "in 2019", ", not the other"
_UNWORDED = re.compile(r"(?m)[#§]|^\d\S* +[A-Z(]|\b(?:19|20)\d\d\b|[,(:] ?not ")


def without_asides(paragraphs: list[Text], is_stem: bool) -> list[Text]:
    """A passage's paragraphs, with spaces in place of their asides."""
    whole = _blanked("\n".join(paragraph.chars for paragraph in paragraphs if paragraph), is_stem)
    kept, start = [], 0
    for paragraph in paragraphs:
        kept.append(Text(whole[start : start + len(paragraph)], paragraph.places))
        start += len(paragraph) + 1 if paragraph else 0
    return kept


@lru_cache(maxsize=100)  # each family asks in turn
def _blanked(chars: str, is_stem: bool) -> str:
    tokens = vocabulary("sentences/asides").tag(lex(Text.of(chars)))
    if not (has(tokens, "aside") or _UNWORDED.search(chars)):
        return chars
    letters = list(chars)
    for token in _asides(structured(gather(tokens)), is_stem):
        letters[token.start : token.end] = " " * (token.end - token.start)
    return "".join(letters)


def _asides(tokens: list[Token], is_stem: bool) -> Iterator[Token]:
    is_opening, follows_request = is_stem, False
    for count, (start, stop, end) in enumerate(sentence_spans(tokens)):
        words = tokens[start:stop]
        is_request = asks(words, end)
        dropped = {
            *(numbering(words, end, tokens[stop : stop + LOOK_AHEAD]) if is_opening and count < HEADING_LINES else ()),
            *(contrast(words) if is_request else ()),
            *claims(words, follows_request),
            *idle_phrases(words, is_request or follows_request),
        }
        kept = [token for token in words if token not in dropped]
        if is_remark(kept, end) or is_lemma(kept) or (dropped and _are_remnants(kept)):
            yield from (token for token in tokens[start : stop + 1] if token.text != "\n")
        else:
            yield from dropped
            is_opening = is_opening and not any(map(is_numeral, kept))
            follows_request = is_request and not _awaits_data(words)


def _are_remnants(tokens: list[Token]) -> bool:
    return all(token.kind == "mark" or token.has("remnant", "peer") for token in tokens)


def _awaits_data(request: list[Token]) -> bool:
    """After "What if I pull again?", "I get 9" tells of a reward."""
    return says(request, "if", "when", "after") and says(request, "i", "we", "more", "next", "another")

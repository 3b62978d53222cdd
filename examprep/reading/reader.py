"""The way in: a document's questions, each with its text and the place of every value."""

import re
from collections.abc import Callable, Iterator

from examprep.problem.fields import changed
from examprep.problem.question import Part, Question
from examprep.reading.assembly import assemble
from examprep.reading.documents import Document, open_document
from examprep.reading.layout import questions
from examprep.reading.layout.blocks import Section

MAX_QUESTION = 50_000  # characters

_OPENING = re.compile(r"(?:\$+|\\[(\[]|\*\*)$")
_CLOSING = re.compile(r"(?:[$}*]|\\[)\]])+")


def read(
    content: str | bytes, name: str, skips: Callable[[str, str], bool] = lambda number, title: False
) -> list[Question]:
    """A question that `skips` picks out keeps its number, title and text, and has no parts."""
    document = open_document(content, name)
    return list(_each(document, skips))


def _each(document: Document, skips: Callable[[str, str], bool]) -> Iterator[Question]:
    for section in questions(document):
        question = Question() if skips(section.label, section.title.chars) else _question(section)
        start = min([section.start, *(each.start for each in question.evidence)])
        end = max([section.end, *(each.end for each in question.evidence)])
        start, end = _with_delimiters(document.source_text, start, end)
        yield changed(
            question,
            title=section.title.chars,
            number=section.label,
            source=document.name,
            text=document.source_text[start:end],
            evidence=[changed(each, start=each.start - start, end=each.end - start) for each in question.evidence],
        )


def _with_delimiters(text: str, start: int, end: int) -> tuple[int, int]:
    """Repair drops the $ and } of a formula, so one at either end lies just outside the span."""
    opening, closing = _OPENING.search(text, max(start - 2, 0), start), _CLOSING.match(text, end)
    return opening.start() if opening else start, closing.end() if closing else end


def _question(section: Section) -> Question:
    if section.end - section.start > MAX_QUESTION:
        return Question(parts=[Part(doubts=["This question is longer than the limit of 50 KB. Split it up."])])
    return assemble(section)

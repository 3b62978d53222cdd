"""The way in: a document's questions, each with its text and the place of every value."""

import re
from collections.abc import Callable

from examprep.problem.fields import changed
from examprep.problem.question import Part, Question
from examprep.reading.assembly import assemble
from examprep.reading.documents import Document, open_document
from examprep.reading.layout import questions
from examprep.reading.layout.blocks import Section

MAX_QUESTION = 50_000  # characters
MANY_QUESTIONS = 500  # fewer are read sooner than other processes start
CHUNK = 50  # questions handed to a process at once

_OPENING = re.compile(r"(?:\$+|\\[(\[]|\*\*)$")
_CLOSING = re.compile(r"(?:[$}*]|\\[)\]])+")


def read(
    content: str | bytes,
    name: str,
    skips: Callable[[str, str], bool] = lambda number, title: False,
    *,
    all_cores: bool = False,
) -> list[Question]:
    """A question that `skips` picks out keeps its number, title and text, and has no parts."""
    document = open_document(content, name)
    sections = questions(document)
    wanted = [None if skips(section.label, section.title.chars) else section for section in sections]
    if all_cores and sum(section is not None for section in wanted) >= MANY_QUESTIONS:
        from concurrent.futures import ProcessPoolExecutor

        with ProcessPoolExecutor() as pool:
            found = list(pool.map(_question, wanted, chunksize=CHUNK))
    else:
        found = list(map(_question, wanted))
    return [_placed(question, section, document) for question, section in zip(found, sections, strict=True)]


def _placed(question: Question, section: Section, document: Document) -> Question:
    """With its heading and its own text, from whose start the evidence now counts."""
    start = min([section.start, *(each.start for each in question.evidence)])
    end = max([section.end, *(each.end for each in question.evidence)])
    start, end = _with_delimiters(document.source_text, start, end)
    return changed(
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


def _question(section: Section | None) -> Question:
    if section is None:
        return Question()
    if section.end - section.start > MAX_QUESTION:
        return Question(parts=[Part(doubts=["This question is longer than the limit of 50 KB. Split it up."])])
    return assemble(section)

"""The way in: a document's questions, each with its text and the place of every value."""

from collections.abc import Iterator

from examprep.problem.fields import changed
from examprep.problem.question import Part, Question
from examprep.reading.assembly import assemble
from examprep.reading.documents import Document, open_document
from examprep.reading.layout import questions
from examprep.reading.layout.blocks import Section

MAX_QUESTION = 50_000  # characters


def read(content: str | bytes, name: str) -> list[Question]:
    document = open_document(content, name)
    return list(_each(document))


def _each(document: Document) -> Iterator[Question]:
    for section in questions(document):
        question = _question(section)
        start = min([section.start, *(each.start for each in question.evidence)])
        end = max([section.end, *(each.end for each in question.evidence)])
        yield changed(
            question,
            title=section.title.chars,
            number=section.label,
            source=document.name,
            text=document.source_text[start:end],
            evidence=[changed(each, start=each.start - start, end=each.end - start) for each in question.evidence],
        )


def _question(section: Section) -> Question:
    if section.end - section.start > MAX_QUESTION:
        return Question(parts=[Part(doubts=["This question is longer than the limit of 50 KB. Split it up."])])
    return assemble(section)

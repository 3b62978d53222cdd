"""From a repaired text to its questions: stems, parts, marks, tables and options, without furniture or solutions."""

from dataclasses import replace

from examprep.reading.documents import Document
from examprep.reading.layout.blocks import Section
from examprep.reading.layout.furniture import without_furniture
from examprep.reading.layout.parts import section
from examprep.reading.layout.solutions import without_solutions
from examprep.reading.layout.splitting import split, with_cited_floats
from examprep.reading.layout.tables import take_tables


def questions(document: Document) -> list[Section]:
    """One section for each question, in the document's order."""
    text, tables = take_tables(without_furniture(document.text), document.source_text)
    found = []
    for piece in with_cited_floats(split(text)):
        question = section(piece.label, without_solutions(piece.text), tables, headed=piece.headed)
        if question.blocks or question.children:
            found.append(replace(question, start=piece.start, end=max(question.end, piece.start)))
    return found

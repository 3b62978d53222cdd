"""The way in: a document's questions, each with its text and the place of every value."""

import os
import re
import signal
from collections.abc import Callable

from examprep.errors import our_fault
from examprep.problem.fields import changed
from examprep.problem.question import Evidence, Part, Question
from examprep.reading.assembly import assemble
from examprep.reading.documents import Document, open_document
from examprep.reading.layout import questions
from examprep.reading.layout.blocks import Section

MAX_QUESTION = 50_000  # characters
REACH = 1000  # characters on either side of a borrowed value, within which its paragraph is looked for
MANY_QUESTIONS = 500  # fewer are read sooner than other processes start
MOST_PROCESSES = 4  # each has its own copy of sympy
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
    is_long = sum(section is not None for section in wanted) >= MANY_QUESTIONS
    found = _in_processes(wanted) if all_cores and is_long else map(_question, wanted)
    return [_placed(question, section, document) for question, section in zip(found, sections, strict=True)]


def _in_processes(sections: list[Section | None]) -> list[Question]:
    from concurrent.futures import ProcessPoolExecutor

    workers = min(os.cpu_count() or 1, MOST_PROCESSES)
    # Ctrl-C is for this process alone to answer
    with ProcessPoolExecutor(workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)) as pool:
        return list(pool.map(_question, sections, chunksize=CHUNK))


def _placed(question: Question, section: Section, document: Document) -> Question:
    """With its heading and its text, from whose start the evidence now counts."""
    source, text, evidence = document.source_text, "", []
    for start, end in _stretches(source, section, question.evidence):
        text += "\n\n" if text else ""
        shift = len(text) - start
        inside = (each for each in question.evidence if start <= each.start < end)
        evidence += [changed(each, start=each.start + shift, end=each.end + shift) for each in inside]
        text += source[start:end]
    title = section.title.chars
    return changed(question, title=title, number=section.label, source=document.name, text=text, evidence=evidence)


def _stretches(source: str, section: Section, evidence: list[Evidence]) -> list[tuple[int, int]]:
    """Its own span, and the paragraphs elsewhere that gave it values, without the questions that lie between."""
    spans = [_with_delimiters(source, section.start, section.end)]
    for each in evidence:
        if section.start <= each.start < section.end:
            spans.append(_with_delimiters(source, each.start, each.end))
        else:
            above = source.rfind("\n\n", max(each.start - REACH, 0), each.start)
            below = source.find("\n\n", each.end, each.end + REACH)
            start = above + 2 if above >= 0 else max(each.start - REACH, 0)
            spans.append((start, below if below >= 0 else each.end))
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(merged[-1][1], end)
        else:
            merged.append((start, end))
    return merged


def _with_delimiters(text: str, start: int, end: int) -> tuple[int, int]:
    """Repair drops the $ and } of a formula, so one at either end lies just outside the span."""
    opening, closing = _OPENING.search(text, max(start - 2, 0), start), _CLOSING.match(text, end)
    return opening.start() if opening else start, closing.end() if closing else end


def _question(section: Section | None) -> Question:
    if section is None:
        return Question()
    if section.end - section.start > MAX_QUESTION:
        return Question(parts=[Part(doubts=["This question is longer than the limit of 50 KB. Split it up."])])
    try:
        return assemble(section)
    except Exception as error:
        return Question(parts=[Part(doubts=[str(our_fault("This question", error))])])

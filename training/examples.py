"""What each of the reader's models learns from: the labelled questions of the tests, and edits to them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import examprep
from examprep.practice.variants import KINDS
from examprep.problem.fields import changed
from examprep.problem.question import Question
from examprep.reading import routing
from examprep.reading.assembly import Reading, readings
from examprep.reading.checks import leftovers, opinion
from examprep.reading.documents import open_document
from examprep.reading.kinds import FAMILIES
from examprep.reading.layout import questions
from examprep.reading.layout.blocks import Section
from examprep.reading.sentences import manner
from examprep.reading.sentences.paper import Piece, paper
from examprep.reading.sentences.vocabulary import vocabulary
from examprep.solving.solution import Solution
from tests.reading.edits import Edit, edits
from tests.reading.followups import followups
from tests.reading.verdicts import cases, is_held_out, json_parts, same_label, verdict
from training.fitting import Example

FAMILY = {"bandit": "bandits", "update": "learning", "bellman": "planning"}
VARIANTS = 10  # of each kind; our own papers must read back

Case = dict[str, Any]


def families() -> list[Example]:
    return [(routing.features(section), FAMILY[case["topic"]]) for case in cases() for section in _sections(case)]


def requests() -> list[Example]:
    return [
        (opinion.features(piece), quantity)
        for case in cases()
        for piece in _pieces(case)
        for quantity in sorted(_asked(case, piece.label))
    ]


def manners() -> Iterator[Example]:
    for case in cases():
        for piece in _pieces(case):
            asked = _asked(case, piece.label)
            is_essay = asked == {opinion.WORDS}
            yield from _manner(piece, is_essay) if asked and (piece.label or not is_essay) else ()
    for case, _, is_essay in followups():
        yield from () if is_held_out(case) else _manner(_pieces(case)[-1], is_essay)


def _manner(piece: Piece, is_essay: bool) -> list[Example]:
    """Each request of an essay part wants words. Of a computation's, only the first surely does not."""
    requests, name = (piece.posed, manner.WORDS) if is_essay else (piece.posed[:1], manner.RESULT)
    return [(manner.features(request, piece.story_words), name) for request in requests]


def sentences() -> Iterator[Example]:
    """The sentences of questions that are read right are harmless. An edit's label says what its own sentence is."""
    variants = [{"text": each.text} for kind in KINDS for each in examprep.generate(kind, VARIANTS, seed=0)]
    for case in cases() + variants:
        answered = [reading for reading in _readings(case) if reading.trial.answers]
        if "expect" not in case or not _is_misread(case, answered):
            by_text = {line.text: (line, each.part) for each in answered for line in leftovers.lines(each.piece)}
            yield from ((leftovers.features(*each), leftovers.HARMLESS) for each in by_text.values())
    for edit in edits():
        yield from () if is_held_out(edit.case) else _edited_sentence(edit)


def _is_misread(case: Case, answered: list[Reading]) -> bool:
    """By the rules alone, so that what is learned does not depend on the weights of the last fit."""
    parts = [replace(each.trial, part=changed(each.part, label=each.piece.label)) for each in answered]
    return bool(parts) and verdict(case, json_parts(Solution(Question(), parts))) == "wrong"


def _edited_sentence(edit: Edit) -> Iterator[Example]:
    """The one with the most new words unread, unless the reading may have taken the edit in."""
    found = [
        (sum(leftovers.is_unread(word) and word.place in edit.new_words for word in line.words), line, reading)
        for reading in _readings(edit.case | {"text": edit.text})
        for line in leftovers.lines(reading.piece)
        if reading.part.asks
    ]
    unread, line, reading = max(found, key=lambda each: each[0], default=(0, None, None))
    if line and reading and unread and not (edit.changes and _gives_new_answers(reading, edit.case)):
        yield leftovers.features(line, reading.part), leftovers.TWIST if edit.changes else leftovers.HARMLESS


def _gives_new_answers(reading: Reading, case: Case) -> bool:
    return bool(_values(reading)) and _values(reading) not in map(_values, _readings(case))


def _values(reading: Reading) -> list[object]:
    return [answer.value for answer in reading.trial.answers]


def _sections(case: Case) -> list[Section]:
    return questions(open_document(case["text"], "question" + case.get("suffix", ".txt")))


def _pieces(case: Case) -> list[Piece]:
    words = vocabulary(FAMILY[case["topic"]])
    return [piece for section in _sections(case) for piece in paper(section, words).pieces]


def _readings(case: Case) -> list[Reading]:
    tried = [FAMILY[case["topic"]]] if "topic" in case else FAMILIES
    return [reading for section in _sections(case) for family in tried for reading in readings(section, family)]


def _asked(case: Case, label: str) -> set[str]:
    """A part without expected values asks for words, unless it is a computation that lacks its data."""
    quantities = {each["quantity"] for each in case["expect"] if same_label(each["part"], label)}
    is_essay = not quantities and (not case["unanswerable"] or case.get("note") == "essay")
    return {opinion.WORDS} if is_essay else {opinion.SAME_QUANTITY.get(each, each) for each in quantities}

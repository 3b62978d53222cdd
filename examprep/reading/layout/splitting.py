"""Cutting a document into the texts of its questions, each with what it needs of the text above it."""

import re
from dataclasses import dataclass, replace

from examprep.reading.documents.signs import FRESH, HEADING, RULE
from examprep.reading.documents.text import Text, join
from examprep.reading.layout.cues import asks, has_data, leans_back, stands_alone
from examprep.reading.layout.cuts import SHORT, cuts_in_paper, cuts_in_prose
from examprep.reading.layout.headings import DIFFICULTY, Heading, headings_in
from examprep.reading.layout.parts import take_title
from examprep.reading.layout.preambles import gives_data, is_question, shared_by_all, without_dates


@dataclass(frozen=True)
class Piece:
    """The text of one question. If it is `headed`, its first line is what followed the heading's number."""

    label: str
    text: Text
    headed: bool
    start: int


def split(text: Text) -> list[Piece]:
    headings = headings_in(text.chars)
    if cuts := cuts_in_prose(text.chars, headings):
        return [piece for piece in _cut(text, cuts) if asks(piece.text.chars)]
    if not (cuts := cuts_in_paper(text.chars, headings)):
        return _cut(text, [heading for heading in headings[:1] if not text.chars[: heading.start].strip()])
    preamble = text[: cuts[0].start]
    questions = _before_answer_key(_cut(text, cuts)[-len(cuts) :])
    if (
        len(questions) == 1
        and len(preamble) < SHORT
        and not (is_question(preamble.chars) and stands_alone(questions[0].text.chars))
    ):
        return [with_preface(questions[0], without_dates(preamble))]
    if len(text) < SHORT and _are_parts(preamble.chars, questions):
        return [Piece("", join((preamble, *map(_as_part, questions)), "\n"), False, text.place())]
    first = [Piece("", preamble, False, text.place())] if is_question(preamble.chars) else []
    return first + _with_shared(questions, shared_by_all(preamble))


def with_preface(piece: Piece, preface: Text) -> Piece:
    """The piece with other text set before its stem, but after its title."""
    preface = preface.sub(rf"(?m)^{HEADING}.*\d.*|{RULE}", "")
    if not preface.chars.strip():
        return piece
    title, rest = take_title(piece.text) if piece.headed else (Text(), piece.text)
    return replace(piece, text=join((title, preface, rest), "\n\n"))


def _cut(text: Text, cuts: list[Heading]) -> list[Piece]:
    ends = [cut.start for cut in cuts] + [len(text)]
    pieces = [Piece("", text[: ends[0]], False, text.place())] if text.chars[: ends[0]].strip() else []
    for cut, end in zip(cuts, ends[1:], strict=True):
        body = text[cut.end : end].keep(rf"\A(.{{0,150}}?\S){DIFFICULTY}", after=" ")
        pieces.append(Piece(cut.label, body, True, text.place(cut.start)))
    return pieces


def _before_answer_key(pieces: list[Piece]) -> list[Piece]:
    """A sheet may end with its solutions, under the questions' numbers again."""
    for index, piece in enumerate(pieces[1:], 1):
        heading = r"(?i)(?:^|\n)\W*(?:\w+ )?(?:solutions|answers|answer key|mark\w* scheme)\W*$"
        if piece.label == pieces[0].label != "" and re.search(heading, pieces[index - 1].text.chars[-100:]):
            return pieces[:index]
    return pieces


def _are_parts(preamble: str, questions: list[Piece]) -> bool:
    """Whether what are called questions share the data above them, or those of the first."""
    if not all(piece.label for piece in questions) or is_question(preamble):
        return False
    first, *others = (piece.text.chars for piece in questions)
    follow_ups = [text for text in others if leans_back(text) or not has_data(text)]
    follow_up = len(follow_ups) == len(others) and any(
        leans_back(text) or re.search(r"\d|\w\(", text) for text in others
    )
    return gives_data(preamble) or (follow_up and has_data(first) and not any("\n" in text.strip() for text in others))


def _as_part(piece: Piece) -> Text:
    label = f"{piece.label} " if "." in piece.label else f"Part {piece.label.lstrip('0123456789') or piece.label}."
    return join((FRESH, label, " ", piece.text.strip()))


def _with_shared(pieces: list[Piece], general: Text) -> list[Piece]:
    """A heading such as "Part II" is no question, but the data below it serve the questions that follow."""
    numbered = bool(pieces[0].label)
    kept = []
    shared = Text()
    for piece in pieces:
        if piece.label or not numbered or is_question(piece.text.chars):
            kept.append(with_preface(with_preface(piece, shared), general))
        else:
            shared = shared_by_all(take_title(piece.text)[1])
    return kept

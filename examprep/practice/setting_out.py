"""A question as it stands on a paper: its own words, cut into a stem and parts, with the marks taken to the margin."""

import re
from dataclasses import dataclass, replace

import sympy

from examprep.notation.names import Name
from examprep.practice.wording import MARKS, own_words, part_starts
from examprep.problem.asks import Ask
from examprep.problem.fields import Number
from examprep.problem.question import Part, Question
from examprep.problem.setup import Setup, given
from examprep.rendering.document import Block, Bullets, Panel, Paragraph, Text, joined
from examprep.rendering.given import given_blocks
from examprep.rendering.prose import prose_blocks, prose_text
from examprep.rendering.solutions import marks_label
from examprep.rendering.values import name_maths

_WANTED = {
    "ucb": "the UCB index",
    "thompson": "the posteriors and the likeliest arm",
    "td_error": "the TD error",
    "choice": "the arm played next",
    "exploratory": "the steps that must have explored",
    "trace": "the eligibility traces at the end",
    "weight": "the weights afterwards",
    "possibly-exploratory": "the steps that may have explored",
    "hoeffding": "Hoeffding's bound",
    "robbins-monro": "whether the Robbins-Monro conditions hold",
}


@dataclass
class Passage:
    """A part, which is to be answered."""

    blocks: list[Block]
    marks: Number | None = None


def set_out(question: Question) -> tuple[list[Block], list[Passage]]:
    """The stem and the parts. Where the parts cannot be told apart in the text, the whole of it is one part."""
    if not (text := own_words(question)):
        return _given(question), [_from_data(each, place) for place, each in enumerate(question.parts)]
    if starts := part_starts(text, question.parts):
        pieces = [text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=True)]
        return prose_blocks(text[: starts[0]]), [
            _passage(x, part.marks) for x, part in zip(pieces, question.parts, strict=True)
        ]
    if all(part.text and part.text.strip()[:20] not in text for part in question.parts):  # a problem file's own wording
        return prose_blocks(text), [_from_data(each, place) for place, each in enumerate(question.parts)]
    return [], [_passage(text, total_marks(question), at_end=True)]


def total_marks(question: Question) -> Number | None:
    marks = [part.marks for part in question.parts if part.marks is not None]
    return sympy.Add(*marks) if marks else None


def question_blocks(question: Question) -> list[Block]:
    stem, parts = set_out(question)
    return stem + [block for part in parts for block in part.blocks]


def _passage(text: str, marks: Number | None, at_end: bool = False) -> Passage:
    is_moved = marks is not None and len(MARKS.findall(text)) == 1
    return _with_margin(prose_blocks(MARKS.sub("", text) if is_moved else text), marks, at_end)


def _with_margin(blocks: list[Block], marks: Number | None, at_end: bool = False) -> Passage:
    paragraphs = [(place, block) for place, block in enumerate(blocks) if isinstance(block, Paragraph)]
    if paragraphs:
        place, paragraph = paragraphs[-1 if at_end else 0]
        blocks[place] = replace(paragraph, margin=marks_label(marks))
    return Passage(blocks, marks)


def _from_data(part: Part, place: int) -> Passage:
    """A part of a problem file, which may have no words of its own."""
    request = prose_text(part.text) if part.text else ["Find ", _all_asked(part.asks), "."]
    carries_on = "Continue from the part before, with its settings. " if part.continues and not part.text else ""
    blocks: list[Block] = [Paragraph([f"({part.label or place + 1}) ", carries_on, request])]
    blocks += _given(part)
    for ask in (ask for ask in part.asks if given(ask) and not part.text):
        blocks += [Paragraph(["For ", _asked(ask), ":"], lead_in=True), *_given(ask)]
    if part.options:
        blocks.append(Bullets([[f"({label}) ", prose_text(text)] for label, text in part.options.items()]))
    return _with_margin(blocks, part.marks)


def _given(setup: Setup) -> list[Block]:
    return [Panel("given", "Given", given_blocks(given(setup), True))] if given(setup) else []


def _all_asked(asks: list[Ask]) -> Text:
    wanted = [_asked(ask) for ask in asks]
    return [joined(wanted[:-1]), " and " * (len(wanted) > 1), wanted[-1:]]


def _asked(ask: Ask) -> Text:
    names = ", ".join(ask.of)
    if len(ask.quantity) == 1:
        return name_maths(Name(ask.quantity, ask.of))
    if ask.quantity == "solution":
        return f"the break-even value of {names or 'the symbol'}"
    link = " at t = " if ask.quantity in ("return", "td_error") and names.isdecimal() else " of "
    return _WANTED.get(ask.quantity, f"the {re.sub('[-_]', ' ', ask.quantity)}") + f"{link}{names}" * bool(names)

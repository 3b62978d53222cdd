"""Marking every script of a class, one student at a time."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from examprep.marking.answers import PartAnswer
from examprep.marking.classes.decisions import Decisions
from examprep.marking.classes.papers import Papers
from examprep.marking.classes.responses import Script
from examprep.marking.classes.zeros import doubt_lost_zeros
from examprep.marking.keys import shown
from examprep.marking.marks import ZERO, Marks, PartMarks, marks_text, share_text
from examprep.marking.quiz import Quiz
from examprep.marking.scheme import PartScheme
from examprep.marking.typed.cleaning import is_blank

AttemptRule = Literal["last", "first", "best"]
Status = Literal["marked", "pending", "no id", "unfinished"]

DECIDED = "It can now be marked unaided, but your decision stands until you clear it."


@dataclass(slots=True)
class Result:
    """One line of marks.csv."""

    script: Script
    status: Status
    out_of: Fraction
    score: Fraction | None = None  # none until every part is marked
    parts: dict[str, str] = field(default_factory=dict)
    comment: str = ""
    page: str = ""

    @property
    def id(self) -> str:
        return self.script.id

    @property
    def score_text(self) -> str:
        return "" if self.score is None else marks_text(self.score)


class Grader:
    def __init__(self, papers: Papers, decisions: Decisions, attempt: AttemptRule, reveal: bool) -> None:
        self.papers, self.decisions, self.attempt, self.reveal = papers, decisions, attempt, reveal

    def student(self, attempts: list[Script]) -> tuple[Result, Marks | None]:
        finished = [script for script in attempts if not script.left_out]
        if not finished:
            return Result(attempts[-1], "unfinished", self.papers.quiz("").out_of), None
        rivals = {"last": finished[-1:], "first": finished[:1], "best": finished}[self.attempt]
        marked = [(script, *self._marks(script)) for script in reversed(rivals)]
        script, marks, doubts = max(marked, key=lambda each: _at_most(each[1])) if marked[1:] else marked[0]
        for other in finished:
            other.left_out = "" if other is script else f"the {self.attempt} attempt counts, which is {script.where}"
        self.decisions.override(script, marks)
        parts = self.papers.quiz(script.variant).parts
        for part, why, so_far in doubts:
            self.decisions.record(script, part, why, so_far, _key(parts[part.id]) if part.id else "")
        return _result(script, marks), marks

    def _marks(self, script: Script) -> tuple[Marks, list[tuple[PartMarks, str, Fraction]]]:
        """The marks with the teacher's decisions applied, and each part that needed one, with why and its own score."""
        quiz = self.papers.quiz(script.variant)
        if script.held:
            whole = PartMarks("", "", str(script.answers), [], ZERO, quiz.out_of)
            why = f"{script.where}: {script.held}"
            self.decisions.settle(script, whole, why)
            return Marks(quiz.title, [whole], quiz.schemes[0].precision), [(whole, why, ZERO)]
        assert not isinstance(script.answers, str)
        marks = self._mark(quiz, script, script.answers)
        whys = [
            _why(script, part, got) or (DECIDED if self.decisions.has_decided(script, got) else "")
            for part, got in zip(quiz.parts.values(), marks.parts, strict=True)
        ]
        sources = [got.rests_on for got in marks.parts]
        doubtful = [got for got, why in zip(marks.parts, whys, strict=True) if why]
        if retyped := {got.id: text for got in doubtful if (text := self.decisions.retyped(script, got))}:
            as_typed, marks = marks, self._mark(quiz, script, {**script.answers, **retyped})
            for got, original in zip(marks.parts, as_typed.parts, strict=True):
                got.typed = original.typed
        doubts = []
        for part, got, why, source in zip(quiz.parts.values(), marks.parts, whys, sources, strict=True):
            if part.by_hand:
                got.out_of += part.by_hand
                got.model_reason = part.model_reason if self.reveal else ""
                if not part.items and is_blank(got.typed):
                    got.note = "No answer."
            if why or got.rests_on:  # which may be new, if an earlier part was retyped
                why = why or _why(script, part, got)
                doubts.append((got, why, got.score))
                why_still, got.rests_on = _why(script, part, got), source or got.rests_on  # its group stays
                self.decisions.settle(script, got, why_still, _key(part))
        return marks, doubts

    def _mark(self, quiz: Quiz, script: Script, answers: Mapping[str, PartAnswer]) -> Marks:
        marks = quiz.mark(answers, reveal=self.reveal)
        if script.may_lack_zeros:
            doubt_lost_zeros(quiz, answers, marks)
        return marks


def _why(script: Script, part: PartScheme, marks: PartMarks) -> str:
    """Why a person must look at this part, if one must."""
    if marks.id in script.without_a_column:
        return "No column answers this part. A mark here goes to every student; overrides.csv takes each one's own."
    notes = {item.note for item in marks.items if item.verdict == "unreadable" and item.out_of}
    unread = [f"{names}: {remark}" for names, remark in marks.remarks if remark in notes]
    if marks.rests_on and not unread:
        return f"It is wrong, but may follow from the earlier “{marks.rests_on[:200]}”. A `read_as` there settles both."
    if unread or not part.by_hand or is_blank(marks.typed):
        return " ".join(unread[:3])
    return f"A written answer. {f'A model reason: {part.model_reason}' if part.model_reason else ''}".strip()


@lru_cache(maxsize=1024)
def _key(part: PartScheme) -> str:
    return "; ".join(f"{item.prompt} = {shown(item.answer.value, item.answer.quantity)}" for item in part.items)[:500]


def _at_most(marks: Marks) -> Fraction:
    """So that an attempt is not passed over only because a part of it is pending."""
    return sum((part.out_of if part.pending else part.score for part in marks.parts), ZERO)


def _result(script: Script, marks: Marks) -> Result:
    parts = {
        part.id: "pending" if part.pending else marks_text(part.score)
        for part in marks.parts
        if part.id and part.out_of
    }
    whole_first = sorted(marks.parts, key=lambda part: bool(part.id))
    comment = " ".join(filter(None, (_comment(part) for part in whole_first if part.out_of or not part.id)))
    if marks.pending:
        return Result(script, "pending", marks.out_of, None, parts, comment)
    return Result(script, "no id" if script.is_unidentified else "marked", marks.out_of, marks.score, parts, comment)


def _comment(part: PartMarks) -> str:
    if not part.id:
        return part.note
    slips = f" Consistent with {' or '.join(slip.name for slip in part.slips)}." if part.slips else ""
    slips += " That slip has already cost marks." * any(item.is_repeat for item in part.items)
    return f"{part.heading}: {share_text(part.score, part.out_of)}.{slips} {part.note}".strip()

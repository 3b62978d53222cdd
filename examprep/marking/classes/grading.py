"""Marking every script of a class, one student at a time."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction
from typing import Literal

from examprep.marking.classes.decisions import Decisions
from examprep.marking.classes.papers import Papers
from examprep.marking.classes.responses import Script
from examprep.marking.marker import mark
from examprep.marking.marks import ZERO, Marks, PartMarks, marks_text
from examprep.marking.scheme import PartScheme
from examprep.marking.typed.cleaning import is_blank

AttemptRule = Literal["last", "first", "best"]
Status = Literal["marked", "pending", "no id", "unfinished"]

DECIDED = "It can now be marked unaided, but your decision stands until you clear it."

# The letters that Unicode does not take apart, and apostrophes
_PLAIN_LETTERS = str.maketrans("øłđðħı", "olddhi", "'’`") | str.maketrans({"æ": "ae", "œ": "oe", "þ": "th"})
_ZONE = re.compile(r" (?:[A-Z]{3,5}(?:[-+][\d:]+)?|[-+]\d{4})$")
_TIME_FORMS = [
    f"{day} {clock}"
    for day in ("%d %B %Y", "%B %d %Y", "%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y")
    for clock in ("%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p")
]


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


def by_student(scripts: Iterable[Script], ids_are_names: bool) -> list[list[Script]]:
    """Each student's attempts, oldest first. Rows that share an id but may be two people are held apart."""
    groups: dict[str, list[Script]] = {}
    for script in scripts:
        if script.left_out != "not a student":
            groups.setdefault(script.id.casefold() if "@" in script.id else script.id, []).append(script)
    students = []
    for id, attempts in groups.items():
        names = {_name_key(script.name) for script in attempts} - {""}
        if id and len(names) < 2 and not (ids_are_names and len(attempts) > 1):
            students.append(sorted(_by_time(attempts), key=lambda script: script.attempt))
            continue
        for script in attempts:
            script.id = f"{script.id} ({script.where})".strip()
            script.is_unidentified = True
            students.append([script])
    return students


def _by_time(attempts: list[Script]) -> list[Script]:
    """A table may be sorted by anything. Its own order stands only where the times do not settle another."""
    if len(attempts) < 2 or not all(script.time for script in attempts):
        return attempts
    times = [" ".join(_ZONE.sub("", script.time).replace(",", " ").split()) for script in attempts]
    orders = []
    for form in _TIME_FORMS:
        with suppress(ValueError):
            moments = [datetime.strptime(time, form) for time in times]
            orders.append(sorted(range(len(attempts)), key=moments.__getitem__))
    return [attempts[at] for at in orders[0]] if orders and orders.count(orders[0]) == len(orders) else attempts


def _name_key(name: str) -> str:
    """The same whatever the accents, letter case, punctuation and order of the words."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN_LETTERS)
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(sorted(re.sub(r"[-,.]", " ", bare).split()))


class Grader:
    def __init__(self, papers: Papers, decisions: Decisions, attempt: AttemptRule, reveal: bool) -> None:
        self.papers, self.decisions, self.attempt, self.reveal = papers, decisions, attempt, reveal

    def student(self, attempts: list[Script]) -> tuple[Result, Marks | None]:
        finished = [script for script in attempts if not script.left_out]
        if not finished:
            return Result(attempts[-1], "unfinished", self.papers.out_of("")), None
        rivals = {"last": finished[-1:], "first": finished[:1], "best": finished}[self.attempt]
        marked = [(script, *self._marks(script)) for script in reversed(rivals)]
        script, marks, doubts = max(marked, key=lambda each: _at_most(each[1])) if marked[1:] else marked[0]
        for other in finished:
            other.left_out = "" if other is script else f"the {self.attempt} attempt counts, which is {script.where}"
        self.decisions.override(script, marks)
        for part, why, so_far in doubts:
            self.decisions.record(script, part, why, so_far)
        return _result(script, marks), marks

    def _marks(self, script: Script) -> tuple[Marks, list[tuple[PartMarks, str, Fraction]]]:
        """The marks with the teacher's decisions applied, and each part that needed one, with why and its own score."""
        scheme = self.papers.scheme(script.variant)
        if script.held:
            whole = PartMarks("", "", str(script.answers), [], ZERO, self.papers.out_of(script.variant))
            why = f"{script.where}: {script.held}"
            self.decisions.settle(script, whole, why)
            return Marks(scheme.title, [whole], scheme.precision), [(whole, why, ZERO)]
        marks = mark(scheme, script.answers, reveal=self.reveal)
        whys = [
            _why(part, got) or (DECIDED if self.decisions.has_decided(script, got) else "")
            for part, got in zip(scheme.parts, marks.parts, strict=True)
        ]
        doubtful = [got for got, why in zip(marks.parts, whys, strict=True) if why]
        if retyped := {got.id: text for got in doubtful if (text := self.decisions.retyped(script, got))}:
            assert not isinstance(script.answers, str)
            as_typed, marks = marks, mark(scheme, {**script.answers, **retyped}, reveal=self.reveal)
            for got, original in zip(marks.parts, as_typed.parts, strict=True):
                got.typed = original.typed
        doubts = []
        for part, got, why in zip(scheme.parts, marks.parts, whys, strict=True):
            if part.by_hand:
                got.out_of += part.by_hand
                got.model_reason = part.model_reason if self.reveal else ""
            if why:
                doubts.append((got, why, got.score))
                self.decisions.settle(script, got, _why(part, got))
        return marks, doubts


def _why(part: PartScheme, marks: PartMarks) -> str:
    """Why a person must look at this part, if one must."""
    notes = {item.note for item in marks.items if item.verdict == "unreadable" and item.out_of}
    unread = [f"{names}: {remark}" for names, remark in marks.remarks if remark in notes]
    if unread or not part.by_hand or is_blank(marks.typed):
        return " ".join(unread[:3])
    return f"A written answer. {f'A model reason: {part.model_reason}' if part.model_reason else ''}".strip()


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
    return f"{part.heading}: {marks_text(part.score)} of {marks_text(part.out_of)}.{slips} {part.note}".strip()

"""The marks for one script. Nothing here gives the right answer away unless it was asked to."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

from examprep.marking.comparing import Reading
from examprep.marking.precision import Precision
from examprep.marking.slips.slip import Slip
from examprep.notation.rounding import decimal_text

ItemVerdict = Literal["right", "wrong", "follow-through", "coarse", "blank", "unreadable"]
VERDICT_WORDS: dict[ItemVerdict, str] = {
    "right": "right", "wrong": "wrong", "follow-through": "follows through", "coarse": "rounded too far",
    "blank": "not given", "unreadable": "unreadable",
}  # fmt: skip
ZERO = Fraction(0)


@dataclass(slots=True)
class ItemMarks:
    name: str
    quantity: str
    of: tuple[str, ...]
    verdict: ItemVerdict
    out_of: Fraction
    score: Fraction = ZERO
    typed: str = ""
    read_as: str = ""
    note: str = ""  # the rule that was applied
    slips: tuple[Slip, ...] = ()
    right_answer: str = ""
    reading: Reading | None = field(default=None, repr=False)
    is_repeat: bool = False  # wrong by a slip that has already cost marks
    is_in_doubt: bool = False  # it counts as unreadable, though the doubt is not about its text

    def leave_to_a_person(self, why: str) -> None:
        self.verdict, self.note, self.slips, self.is_in_doubt = "unreadable", why, (), True

    @property
    def outcome(self) -> str:
        if self.is_in_doubt:
            return "in doubt"
        return "same slip again" if self.is_repeat else VERDICT_WORDS[self.verdict]

    @property
    def standing(self) -> str:
        if self.verdict == "unreadable" and self.out_of:
            return f"? of {marks_text(self.out_of)}"
        return share_text(self.score, self.out_of) if self.out_of else "not asked"

    def to_data(self) -> dict[str, Any]:
        return {
            "quantity": self.quantity,
            "of": list(self.of[-1:] if self.quantity == "probability" else self.of),
            "name": self.name,
            "verdict": self.verdict,
            "slips": [slip.id for slip in self.slips],
            "explanations": list(map(explanation, self.slips)),
            "score": _plain(self.score),
            "out_of": _plain(self.out_of),
            "typed": self.typed,
            "read_as": self.read_as,
            "note": self.note,
        } | ({"right_answer": self.right_answer} if self.right_answer else {})


@dataclass(slots=True)
class PartMarks:
    id: str
    label: str
    typed: str
    items: list[ItemMarks]
    score: Fraction
    out_of: Fraction
    note: str = ""  # why it is not marked, or what a person decided
    first_wrong_line: str = ""
    model_reason: str = ""
    hints: list[str] = field(default_factory=list)
    pending: bool = False  # waits for a person
    by_teacher: bool = False  # a person's mark stands in place of those of its values
    rests_on: str = ""  # the earlier answers that could not be read, and from which a wrong value here may follow

    @property
    def table(self) -> dict[str, list[str]]:
        """What there is to say of each value, by column."""
        columns = {
            "Value": [item.name for item in self.items],
            "Read as": [item.read_as for item in self.items],
            "Verdict": [item.outcome for item in self.items],
            "Marks": [] if self.by_teacher else [item.standing for item in self.items],
            "Right answer": [item.right_answer for item in self.items if item.right_answer],
        }
        return {heading: cells for heading, cells in columns.items() if cells}

    @property
    def right(self) -> bool:
        return all(item.verdict == "right" for item in self.items if item.out_of)

    @property
    def slips(self) -> list[Slip]:
        return list(dict.fromkeys(slip for item in self.items for slip in item.slips))

    @property
    def heading(self) -> str:
        return f"Part {self.id}" if self.id else "The whole script"

    @property
    def remarks(self) -> list[tuple[str, str]]:
        """Each thing to say once, after the names of the values that it is about."""
        about: dict[str, list[str]] = {}
        for item in self.items:
            for remark in (*map(explanation, item.slips), item.note):
                about.setdefault(remark, []).append(item.name)
        first = [("First wrong line", self.first_wrong_line)] if self.first_wrong_line else []
        return first + [(", ".join(names), remark) for remark, names in about.items() if remark]

    def to_data(self) -> dict[str, Any]:
        extras = {name: getattr(self, name) for name in ("note", "first_wrong_line", "model_reason", "hints")}
        return {
            "label": self.label,
            "score": _plain(self.score),
            "out_of": _plain(self.out_of),
            "items": [item.to_data() for item in self.items],
        } | {name: extra for name, extra in extras.items() if extra}


@dataclass(slots=True, repr=False)
class Marks:
    """It shows as feedback when printed, and in a notebook."""

    title: str
    parts: list[PartMarks]
    precision: Precision
    read_by: str = ""

    @property
    def score(self) -> Fraction:
        return total(part.score for part in self.parts)

    @property
    def out_of(self) -> Fraction:
        return total(part.out_of for part in self.parts)

    @property
    def pending(self) -> bool:
        return any(part.pending for part in self.parts)

    @property
    def caution(self) -> str:
        return f"{self.read_by} read this question. Check its data against the paper." if self.read_by else ""

    def to_data(self) -> dict[str, Any]:
        parts = [part.to_data() for part in self.parts]
        return {"title": self.title, "score": _plain(self.score), "out_of": _plain(self.out_of), "parts": parts}

    def __repr__(self) -> str:
        from examprep.marking.feedback import render_marks

        return str(render_marks(self))

    def _repr_html_(self) -> str:
        from examprep.marking.feedback import marks_html

        return marks_html(self)


def explanation(slip: Slip) -> str:
    return f"This is consistent with {slip.name}. {slip.why}"


def total(marks: Iterable[Fraction]) -> Fraction:
    top, bottom = 0, 1  # adding fractions one by one reduces each sum, which a large class would feel
    for each in marks:
        scale = 1 if each.denominator == bottom else each.denominator
        top, bottom = top * scale + each.numerator * (bottom * scale // each.denominator), bottom * scale
    return Fraction(top, bottom)


def marks_text(marks: Fraction) -> str:
    """To two decimals, halves up, as gradebooks keep them."""
    return decimal_text(*marks.as_integer_ratio(), places=2)


def share_text(score: Fraction, out_of: Fraction) -> str:
    return f"{marks_text(score)} of {marks_text(out_of)}"


def _plain(marks: Fraction) -> int | float:
    return marks.numerator if marks.denominator == 1 else float(marks)

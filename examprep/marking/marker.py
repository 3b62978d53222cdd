"""Marking one script: the key first, then what a fair marker accepts, then follow-through, then the slips."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from math import isclose

from examprep.marking.answers import (
    Answers,
    PartAnswer,
    answers_by_part,
    as_text,
    place_answer,
    placer_of,
)
from examprep.marking.comparing import Key, Reading, describe, judge, matching
from examprep.marking.following import follows_from, is_zero
from examprep.marking.given import Given
from examprep.marking.hints import hints_for
from examprep.marking.keys import fraction, shown
from examprep.marking.marks import ItemMarks, Marks, PartMarks, total
from examprep.marking.placed import Placed, is_right
from examprep.marking.placing import UNCLEAR
from examprep.marking.pointing import first_wrong_line, known_steps
from examprep.marking.precision import USUAL_PRECISION
from examprep.marking.reruns import Rerun
from examprep.marking.scheme import Item, PartScheme, Scheme
from examprep.marking.slips.slip import Slip
from examprep.marking.typed.cleaning import SEVERAL

_RATE = re.compile(r"(?i)\D*[\d.,]+ (?:per|each|every|a) (?:round|step|pull|play|trial)\W*")


def mark(scheme: Scheme, answers: Answers, *, reveal: bool = False, hints: int = 0) -> Marks:
    """Mark a whole answer sheet, or answers by part id. `hints` is how many to give for each part that is not right."""
    by_part = answers_by_part(scheme, answers)
    script = _Script(scheme, reveal, hints)
    parts = [script.part(part, by_part.get(part.id, "")) for part in scheme.parts]
    return Marks(scheme.title, parts, scheme.precision, scheme.question.read_by)


class _Script:
    def __init__(self, scheme: Scheme, reveal: bool, hints: int) -> None:
        self.scheme = scheme
        self.reruns = scheme.reruns
        self.reveal = reveal
        self.hints = hints
        self.stated: dict[Item, Reading] = {}  # what later values may have been worked out from
        self.lost: set[Item] = set()
        self.charged: set[Slip] = set()
        self.unread: dict[Item, str] = {}  # with the answer to its part

    def part(self, part: PartScheme, answer: PartAnswer) -> PartMarks:
        placed = place_answer(part, answer)
        shown_items = [*part.items, *(item for item in part.extras if item in placed.given)]
        charged_before = set(self.charged)
        items = {item: self.item(part, item, placed) for item in shown_items}
        _halve_repeats([items[item] for item in part.items if item.key.kind != "choice"], charged_before)
        _halve_lucky_choice(part, items)
        score = total(marks.score for marks in items.values())
        marks = PartMarks(part.id, part.label, as_text(answer), list(items.values()), score, part.out_of, part.caveat)
        marks.rests_on = self.unread_sources(items)
        self.unread |= {item: marks.typed for item in part.items if items[item].verdict == "unreadable"}
        if score and isinstance(answer, str):  # a box for each value asks for each
            _doubt_omissions(items)
        all_right = marks.right
        if not all_right and len(placed.lines) + len(placed.working) > 1:
            marks.first_wrong_line = first_wrong_line(self.scheme, part, placed, items)
        if self.reveal or (all_right and placed.has_reason):
            marks.model_reason = part.model_reason
        if self.hints and not all_right:
            known = known_steps(self.scheme, part, placed, items)
            marks.hints = hints_for(part, known, solved=self.stated.keys() - self.lost)[: self.hints]
        return marks

    def unread_sources(self, items: Mapping[Item, ItemMarks]) -> str:
        lost = [item for item, marks in items.items() if marks.verdict == "wrong" and marks.score < marks.out_of]
        sources = (
            typed
            for source, typed in self.unread.items()
            if self.scheme.rules.follow_through and any(self.reruns.reaches(source.answer, x.place) for x in lost)
        )
        return " | ".join(dict.fromkeys(sources))

    def item(self, part: PartScheme, item: Item, placed: Placed) -> ItemMarks:
        given = placed.given.get(item) or Given("")
        marks = ItemMarks(item.prompt, item.answer.quantity, item.answer.of, "blank", item.out_of, typed=given.typed)
        if self.reveal:
            marks.right_answer = shown(item.answer.value, item.answer.quantity)
        if reading := given.reading or given.result:
            self.judge(part, item, reading, placed, marks)
        if given.reason and (marks.verdict != "wrong" or marks.score):  # no marks rest on faulty arithmetic
            note = f"Not read: {given.reason}."
            return replace(marks, verdict="unreadable", score=Fraction(0), note=note, slips=(), is_repeat=False)
        if marks.score and _is_given_as_a_rate(item, "\n".join(placed.lines) or given.typed):
            marks.score = Fraction(0)
            marks.leave_to_a_person("It is given for each round, where the total is asked for.")
        if given.reason:
            marks.note = f"Check the arithmetic: {given.reason}."
        if reading:
            marks.read_as, marks.reading = describe(reading, item.key), reading
            if item in part.items and marks.verdict != "unreadable":
                self.stated[item] = reading
                self.lost.update([item] if marks.verdict != "right" else [])
        return marks

    def judge(self, part: PartScheme, item: Item, reading: Reading, placed: Placed, marks: ItemMarks) -> None:
        marks.verdict = judge(item.key, reading, self.scheme.precision)
        if (note := self.acceptance(part, item, reading, placed)) is not None:
            marks.verdict, marks.score, marks.note = "right", item.out_of, note
        elif sources := follows_from(self.scheme, part, item, reading, self.stated):
            marks.verdict = "follow-through" if self.lost.intersection(sources) else "right"
            marks.score = item.out_of if self.scheme.rules.follow_through or marks.verdict == "right" else Fraction(0)
            marks.note = f"It follows from your {', '.join(source.prompt for source in sources[:4])}."
        elif len(reading.names) > 1:
            marks.verdict, marks.note = "unreadable", f"Not read: {SEVERAL}."
        elif reading.names and not part.solution.part.options and _may_mean_an_option(reading.names[0], item):
            marks.verdict, marks.note = "unreadable", f"Not read: {reading.names[0]} is not one of the choices."
        else:
            slips = self.slips(item, reading, placed)
            is_wrong = marks.verdict == "wrong" or bool(slips)
            if placed.overlooks(item) or (is_wrong and self.is_misplaced(part, item, reading, placed, slips)):
                marks.verdict, marks.note = "unreadable", f"Not read: {UNCLEAR}."
                return
            marks.slips = slips
            self.charge(item, reading, marks)
            if not slips and (other := self.swapped_with(item, reading, placed)):
                marks.note = f"This and your {other.prompt} are the wrong way round."

    def acceptance(self, part: PartScheme, item: Item, reading: Reading, placed: Placed) -> str | None:
        """What to say of a value that is the key, or that a fair marker takes for it. None for any other."""
        verdict = judge(item.key, reading, self.scheme.precision)
        if verdict == "right":
            return ""
        for rerun in self.matching(self.reruns.accepted_at(item.place), reading):
            # Rounding along the way excuses a drift in the last digit, but not too few digits
            if not (verdict == "coarse" and rerun.rounded) and not self.mixes_conventions(rerun, placed):
                return f"Accepted. {rerun.note}"
        if self.is_the_remainder(part, item, reading, placed):
            return "Accepted. It is what your other chances, as rounded, leave of 1."
        return None

    def mixes_conventions(self, rerun: Rerun, placed: Placed) -> bool:
        """Whether another of the part's values is right only under the convention that this rerun gives up."""
        return rerun.other_convention and any(
            is_right(other.key, given) and not is_right(rerun.keys.get(other.place, other.key), given)
            for other, given in placed.given.items()
            if given.values
        )

    def is_the_remainder(self, part: PartScheme, item: Item, reading: Reading, placed: Placed) -> bool:
        if (
            item.answer.quantity != "probability"
            or item not in part.items
            or not reading.values
            or reading.finals[0].symbols
        ):
            return False
        others = [other for other in part.items if other is not item and other.answer.quantity == "probability"]
        if not others or not isclose(sum(each.key.rough for each in (item, *others)), 1):
            return False
        left = 1.0
        for other in others:
            own = placed.given.get(other, Given("")).reading
            if own is None or judge(other.key, own, self.scheme.precision) != "right":
                return False
            left -= float(own.finals[0].number)
        is_close = abs(left - item.key.rough) < min(0.01, item.key.rough / 10)
        return is_close and abs(Fraction(reading.finals[0].number) - Fraction(left)) < 1e-12

    def is_misplaced(
        self, part: PartScheme, item: Item, reading: Reading, placed: Placed, slips: tuple[Slip, ...]
    ) -> bool:
        """Whether a wrong number may be an aside, a line of working, or the answer to another value."""
        if placed.counts_from_zero(part):
            return True
        if item not in placed.by_order:
            return False
        if placed.amid_working and (
            not slips or any(matching(placer_of(part).interim_values, reading, USUAL_PRECISION))
        ):
            return True
        for other in placed.by_order - {item}:
            own = placed.given[other].reading
            if other.key.kind != item.key.kind or (own and self.acceptance(part, other, own, placed) is not None):
                continue
            is_swapped = own and not slips and self.slips(other, reading, placed) and self.slips(item, own, placed)
            is_theirs = self.acceptance(part, other, reading, placed) is not None
            if is_swapped or is_theirs or judge(other.key, reading) == "coarse":
                return True
        return False

    def charge(self, item: Item, reading: Reading, marks: ItemMarks) -> None:
        rules = self.scheme.rules
        if marks.verdict == "coarse" and not marks.slips:
            marks.score = item.out_of * (fraction(rules.coarse_credit) if rules.coarse_credit else 0)
            marks.note = f"A value must be {self.scheme.precision}."
            return
        marks.verdict = "wrong"
        if not marks.slips:
            marks.note = "" if reading.names else "No known slip gives this."
        elif rules.follow_through and self.charged.intersection(marks.slips) and not is_zero(reading):
            marks.score, marks.is_repeat = item.out_of, True
            marks.note = "The value is wrong, but this slip has already cost marks, so it costs no more."
        elif shares := [fraction(rules.slip_credit[slip.id]) for slip in marks.slips if slip.id in rules.slip_credit]:
            marks.score, marks.note = item.out_of * max(shares), "This slip earns part of the marks."
        if item.out_of and not is_zero(reading):
            self.charged.update(marks.slips)

    def matching(self, candidates: list[tuple[Key, Rerun]], reading: Reading) -> list[Rerun]:
        matches = matching((key for key, _ in candidates), reading, self.scheme.precision)
        return [rerun for (_, rerun), is_match in zip(candidates, matches, strict=True) if is_match]

    def slips(self, item: Item, reading: Reading, placed: Placed) -> tuple[Slip, ...]:
        """Every slip that gives this value, or only those that explain the part's other numbers too, if any do."""
        numbers = [(other.place, given.reading) for other, given in placed.given.items() if given.values]

        def explains_all(rerun: Rerun) -> bool:
            if not numbers:  # a bare choice fits too many slips to point at any of them
                return rerun.slip is not None and set(rerun.slip.quantities) <= {"choice", "policy"}
            return all(
                place in rerun.keys and stated and judge(rerun.keys[place], stated, self.scheme.precision) == "right"
                for place, stated in numbers
            )

        found = self.matching(self.reruns.slips_at(item.place), reading)
        whole = list(filter(explains_all, found))
        return tuple(dict.fromkeys(each.slip for each in (whole if whole or reading.names else found) if each.slip))

    def swapped_with(self, item: Item, reading: Reading, placed: Placed) -> Item | None:
        for other, given in placed.given.items():
            if other.key.kind == item.key.kind != "choice" and given.reading:
                pairs = ((other.key, reading), (item.key, given.reading))
                if all(judge(key, stated, self.scheme.precision) == "right" for key, stated in pairs):
                    return other
        return None


def _may_mean_an_option(name: str, item: Item) -> bool:
    """An initial, a synonym or an arm counted from zero may. A third arm of two is plainly wrong."""
    is_one_too_many = name[-1] in "123456789" and any(option[-1].isdigit() for option in item.options)
    return bool(item.options) and name not in item.options and not is_one_too_many


def _is_given_as_a_rate(item: Item, text: str) -> bool:
    """As in "6.3 per round". Beside another number, the rate may be that one."""
    is_a_total = item.answer.quantity == "regret" and "/" not in item.name.symbol
    return is_a_total and bool(_RATE.fullmatch(text))


def _doubt_omissions(items: Mapping[Item, ItemMarks]) -> None:
    for item, marks in items.items():
        if marks.verdict == "blank" and not item.is_plainly_owed:
            marks.leave_to_a_person("It is not given, but the question may not ask for it.")


def _halve_lucky_choice(part: PartScheme, items: Mapping[Item, ItemMarks]) -> None:
    """Indices that are not asked for need not be given, but the right arm from wrong ones is not full marks."""
    marked = {item.name for item in (*part.items, *part.elsewhere)}
    own = [items[item] for item in items if item.answer.quantity == "ucb" and item.name not in marked]
    if any(marks.verdict == "wrong" for marks in own):
        for marks in (marks for marks in items.values() if marks.quantity == "choice" and marks.score):
            marks.score, marks.note = marks.score / 2, "It rests on a wrong index, so it earns half."


def _halve_repeats(numbers: list[ItemMarks], charged_before: set[Slip]) -> None:
    """A slip that spoils every number of a part would otherwise leave it with nearly full marks."""
    if all(marks.verdict == "wrong" for marks in numbers):
        for marks in numbers:
            if marks.is_repeat and not charged_before.intersection(marks.slips):
                marks.score /= 2
                marks.note = "No number in this part is right, so a repeat of the slip earns half, for the method."

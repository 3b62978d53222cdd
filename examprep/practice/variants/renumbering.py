"""New numbers for a given question, written into its own text.

Nothing here knows what a number means. Each change is tried, and kept if the text still reads as the same question.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import combinations, islice
from pathlib import PurePath
from typing import Any

import msgspec
import sympy

from examprep.errors import InputError
from examprep.marking.slips import all_slips
from examprep.marking.slips.slip import Slip
from examprep.practice.variants.kind import Dice
from examprep.practice.variants.oddities import oddities
from examprep.practice.variants.vetting import Values, asked_values, differ, slipped, untidy_steps
from examprep.practice.wording import own_words
from examprep.problem.fields import changed
from examprep.problem.file import dump, load
from examprep.problem.question import Question
from examprep.problem.setting import set_value
from examprep.problem.sharing import without_shared_data
from examprep.reading.reader import read
from examprep.solving.engine import rerun
from examprep.solving.learning.actions import is_whole
from examprep.solving.solution import Solution

MOST_NUMBERS = 80  # that are tried
MOST_PAIRS = 200
PROBES = 12
# These say what is asked, or by which rule, so they keep their values
FIXED = ("marks", "c", "bonus", "prior", "hint", "marking")
POLICIES = ("policy", "behaviour")
WORDS = ("text", "title", "number", "source", "evidence")
TITLE_DROPPED = "The title is left out, since it quotes a number that changes."
WORDS_DROPPED = (
    "The question's words are left out, and the variants give its data alone: "
    "read by themselves, the words do not give the same data, so new numbers cannot be written into them."
)

_NUMBER = re.compile(r"(?<![\w.^/{])(?<!\d,)(?P<whole>\d{1,6})(?:(?P<point>[.,])(?P<places>\d{1,4}))?(?![\w/^]|\.\d)")


@dataclass(frozen=True)
class Numeral:
    """A number in the text, without its sign."""

    start: int
    end: int
    value: Decimal
    point: str

    @property
    def unit(self) -> Decimal:
        """The step by which it changes and stays about as round."""
        if self.value != self.value.to_integral():
            return Decimal("0.1") if self.value % Decimal("0.1") == 0 else Decimal("0.05")
        return Decimal(next((step for step in (500, 50, 5) if self.value >= 4 * step and self.value % step == 0), 1))

    def can_be(self, value: Decimal) -> bool:
        return 0 < value < 1 if 0 < self.value < 1 else value > 0

    def written(self, value: Decimal) -> str:
        return str(value).replace(".", self.point)


Change = dict[Numeral, Decimal]
Move = list[Change]  # the ways to change one number, or a few that depend on each other


class Renumbering:
    """The `kept` values, by their keys, stay as they are. `notes` say what the variants will lack."""

    def __init__(self, question: Question, kept: Mapping[str, str] | None = None) -> None:
        file = PurePath(question.source)
        self.name = re.sub(r"[^\w-]+", "-", file.stem) if file.suffix else "variant"
        self._original, self._kept = question, kept or {}
        _check_fit(question)
        self._text, self._reader, numerals = _source(question, self._kept)
        self._base = self._reader(self._text)
        self._moves = list(self._find_moves(numerals[:MOST_NUMBERS]))
        if not self._moves:
            raise InputError(
                "No number of this question can be changed. Write its data in digits, or as a problem file."
            )
        solved = rerun(self._base)
        self.may_be_untidy = {step.id for step in untidy_steps(solved)}
        self._may_be_odd = oddities(solved)
        self.slips = self._main_slips()
        moving = {numeral.value for move in self._moves for numeral in move[0]}
        is_stale = any(numeral.value in moving for numeral in _numerals(question.title))
        self.title = "" if is_stale else question.title
        has_words = question.text.strip() or any(part.text or part.options for part in question.parts)
        self.notes = [TITLE_DROPPED] * is_stale + [WORDS_DROPPED] * bool(has_words and not self._base.text)

    def oddity(self, solution: Solution) -> str:
        return min((what for what, _ in oddities(solution) - self._may_be_odd), default="")

    def draw(self, dice: Dice, cautious: bool = False) -> tuple[str, Callable[[], Question | None]]:
        """A cautious draw moves fewer numbers, and only in ways that are sound by themselves."""
        offered, share = (self._sound_moves, 1 / 3) if cautious and self._sound_moves else (self._moves, 2 / 3)
        moves = [move for move in offered if dice.random() < share] or [dice.choice(offered)]
        change: Change = {}
        for way in map(dice.choice, moves):
            change |= {} if way.keys() & change.keys() else way
        text = self._written(change)
        return text, lambda: self._read(text)

    def printed(self, text: str, solution: Solution) -> Question:
        """It was read from its text in the first place. Marks may have stood in the heading, or been set by hand."""
        question, original = solution.question, self._original
        parts = [changed(part, marks=old.marks) for part, old in zip(question.parts, original.parts, strict=True)]
        return changed(question, parts=parts, marking=original.marking)

    def _find_moves(self, numerals: list[Numeral]) -> Iterator[Move]:
        outcomes = _has_only_wins_and_losses(self._base)
        bound = []
        for numeral in numerals:
            if outcomes and numeral.value in (0, 1):
                move = [{numeral: 1 - numeral.value}]
            else:
                move = _shifts({numeral: 1}) if numeral.value else []  # a 0 is usually part of the setting
            if self._works(move):
                yield move
            elif move:
                bound.append(numeral)
        for value in dict.fromkeys(numeral.value for numeral in bound):  # a value that is said more than once
            group = [numeral for numeral in bound if numeral.value == value]
            if len(group) > 1 and self._works(move := _shifts(dict.fromkeys(group, 1))):
                yield move
        pairs = sorted(combinations(bound, 2), key=lambda pair: pair[1].start - pair[0].start)
        used: set[Numeral] = set()
        for one, other in islice(pairs, MOST_PAIRS):  # two that have a fixed sum, or a count and its total
            for sign in (-1, 1):
                if not {one, other} & used and self._works(move := _shifts({one: 1, other: sign})):
                    used |= {one, other}
                    yield move

    def _works(self, move: Move) -> bool:
        """Its smallest changes give a question that can be solved, and that has other data."""
        tried = (self._read(self._written(way)) for way in move[:2])
        return any(each and _shape(each, True) != _shape(self._base, True) and rerun(each).complete for each in tried)

    @cached_property
    def _sound_moves(self) -> list[Move]:
        """With only the changes that, each by itself, leave the question tidy and sensible."""

        def is_sound(change: Change) -> bool:
            question = self._read(self._written(change))
            if question is None or not (solved := rerun(question)).complete:
                return False
            return not self.oddity(solved) and all(step.id in self.may_be_untidy for step in untidy_steps(solved))

        return [ways for move in self._moves if (ways := list(filter(is_sound, move)))]

    def _written(self, change: Mapping[Numeral, Decimal]) -> str:
        text = self._text
        for numeral in sorted(change, key=lambda numeral: -numeral.start):
            text = text[: numeral.start] + numeral.written(change[numeral]) + text[numeral.end :]
        return text

    def _read(self, text: str) -> Question | None:
        try:
            question = self._reader(text)
        except InputError:
            return None
        return question if _shape(question) == _shape(self._base) and _holds(question, self._kept) else None

    def _main_slips(self) -> list[Slip]:
        """Those that show in a few trial draws, and only one of those that always coincide."""
        dice = Dice(0)
        drawn = filter(None, (self.draw(dice)[1]() for _ in range(4 * PROBES)))
        probes = list(islice((each for each in map(rerun, drawn) if each.complete), PROBES))
        keys = [asked_values(probe) for probe in probes]
        kept: dict[Slip, list[Values]] = {}
        for slip in (slip for slip in all_slips() if slip.main):
            wrong = [slipped(probe, key, slip) for probe, key in zip(probes, keys, strict=True)]
            if all(any(map(differ, wrong, other)) for other in (keys, *kept.values())):
                kept[slip] = wrong
        return list(kept)


def _check_fit(question: Question) -> None:
    solution = rerun(question)
    if not solution.complete or not any(part.answers for part in solution.parts):
        raise InputError(f"New numbers need a question that can be solved in full. {solution.reason}".strip())
    if any(_numerals(option) for part in question.parts for option in part.options.values()):
        raise InputError("New numbers would leave this question's options behind. Remove them, and try again.")
    for part in question.parts:
        if part.kind == "essay" and any(numeral.value not in (0, 1) for numeral in _numerals(part.text)):
            raise InputError(f"Part {part.label} quotes a number that new ones could make untrue. Reword or remove it.")


def _holds(question: Question, values: Mapping[str, str]) -> bool:
    """Whether setting the values would change nothing."""
    if not values:
        return True
    after = question
    try:
        for key, value in values.items():
            after = set_value(after, key, value)
    except InputError:
        return False
    return without_shared_data(after).parts == without_shared_data(question).parts


def _source(question: Question, kept: Mapping[str, str]) -> tuple[str, Callable[[str], Question], list[Numeral]]:
    """The text to change, how to read it, and its numbers: the question's own words if they say what it holds."""

    def from_words(text: str) -> Question:
        return (read(text, question.source) or [Question()])[0]

    def from_file(text: str) -> Question:
        return load(text)[0]

    key = asked_values(rerun(question))
    for worded in map(from_words, filter(str.strip, (own_words(question), question.text))):
        if len(worded.parts) == len(question.parts) and _holds(worded, kept) and asked_values(rerun(worded)) == key:
            spans = [(each.start, each.end) for each in worded.evidence]
            found = [
                x for x in _numerals(worded.text) if any(start <= x.start and x.end <= end for start, end in spans)
            ]
            return worded.text, from_words, found
    text = dump([changed(question, text="", parts=[changed(part, text="", options={}) for part in question.parts])])
    return text, from_file, _numerals(text)


def _numerals(text: str) -> list[Numeral]:
    return [
        Numeral(*found.span(), Decimal(found[0].replace(",", ".")), found["point"] or ".")
        for found in _NUMBER.finditer(text)
    ]


def _shifts(signs: Mapping[Numeral, int]) -> Move:
    """The numbers moved together by up to four steps, the nearest first."""
    unit = min(numeral.unit for numeral in signs)
    steps = (1, -1, 2, -2, 3, -3, 4, -4)
    ways = ({numeral: numeral.value + sign * step * unit for numeral, sign in signs.items()} for step in steps)
    return [way for way in ways if all(numeral.can_be(value) for numeral, value in way.items())]


def _has_only_wins_and_losses(question: Question) -> bool:
    rewards = [reward for arm in (question.bandit or {}).values() for reward in arm.rewards or ()]
    rewards += [pull.reward for pull in question.history or ()]
    return bool(rewards) and set(rewards) <= {0, 1}


def _shape(x: Any, with_numbers: bool = False) -> Any:
    """A question without its words, and without the numbers that may change."""
    if isinstance(x, msgspec.Struct):
        fields = msgspec.structs.asdict(x).items()
        shape = {
            key: value if key in FIXED else _shape(value, with_numbers) for key, value in fields if key not in WORDS
        }
        return shape, [_whole_rows(value) for key, value in fields if key in POLICIES and isinstance(value, dict)]
    if isinstance(x, dict):
        return {key: _shape(value, with_numbers) for key, value in x.items()}
    if isinstance(x, list | tuple):
        return [_shape(each, with_numbers) for each in x]
    return "number" if isinstance(x, sympy.Expr) and x.is_Rational and not with_numbers else x


def _whole_rows(policy: dict[str, Any]) -> list[str]:
    """The states whose chances sum to 1. The solver would take a smaller sum for a row that leaves actions out."""
    return [state for state, row in policy.items() if isinstance(row, dict) and is_whole(row)]

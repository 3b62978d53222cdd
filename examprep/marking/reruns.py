"""The question solved again: under other conventions, rounding on the way, by slips, from a student's values."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product

import sympy

from examprep.errors import ExamprepError
from examprep.marking.comparing import Key
from examprep.marking.keys import key_of
from examprep.marking.slips import all_slips
from examprep.marking.slips.slip import Slip
from examprep.notation.names import Name
from examprep.problem.question import Question
from examprep.solving.engine import only_parts, rerun
from examprep.solving.solution import Answer, Choice, PartSolution, Solution, Step, Value
from examprep.solving.work import Replay

Place = tuple[int, str, tuple[str, ...], int, int]  # the part, the quantity, what it is of, the run, and which repeat
ROUNDINGS = (2, 3, 4)
SHORT_WORKING = 150  # lines, up to which slips and rounding are also tried under each other convention
KEPT_FOLLOW_THROUGHS = 20_000
MISWRITTEN = {"target-without-gamma": str.maketrans("γ", " "), "alpha-gamma-swapped": str.maketrans("αγ", "γα")}


def places(index: int, part: PartSolution) -> Iterator[tuple[Place, Answer]]:
    """Each answer with a place that is the same in every rerun."""
    seen: Counter[tuple[str, tuple[str, ...], int]] = Counter()
    for answer in _with_whole_rules(part.answers):
        what = (answer.quantity, answer.of, answer.run)
        yield (index, *what, seen[what]), answer
        seen[what] += 1


def placed_answers(solution: Solution) -> Iterator[tuple[Place, Answer]]:
    return (pair for index, part in enumerate(solution.parts) for pair in places(index, part))


def replayed(question: Question, replay: Replay) -> Solution | None:
    """The rerun, or None where a wrong method or value makes later steps senseless."""
    try:
        return rerun(question, replay)
    except (ExamprepError, ArithmeticError, TypeError, ValueError):
        return None


def _with_whole_rules(answers: list[Answer]) -> list[Answer]:
    """A method's formulas come as an answer each, but a student may write them in one line."""
    lines = tuple(answer.value[0] for answer in answers if answer.quantity == "rule")
    whole = [Answer("rule", Name("rule"), lines, None, asked=True)] if lines else []
    return whole + [answer for answer in answers if answer.quantity != "rule"]


@dataclass(eq=False)
class Rerun:
    solution: Solution
    note: str = ""  # how it differs, for one that is accepted
    slip: Slip | None = None
    rounded: bool = False
    other_convention: bool = False
    _step_keys: dict[tuple[int, Name], list[Key]] = field(default_factory=dict)

    @cached_property
    def keys(self) -> dict[Place, Key]:
        return {place: key_of(answer.value, answer.quantity) for place, answer in placed_answers(self.solution)}

    def step_keys(self, part: int, name: Name) -> list[Key]:
        """Every value that this name takes in a part's working."""
        if (part, name) not in self._step_keys:
            steps = (x for x in self.solution.parts[part].working if isinstance(x, Step) and x.name == name)
            self._step_keys[part, name] = [key_of(step.value) for step in steps]
        return self._step_keys[part, name]


class Reruns:
    """Each rerun is made when it is first needed, and once for the question."""

    def __init__(self, solution: Solution) -> None:
        self.right = Rerun(solution)
        self._is_chained = any(part.continues for part in solution.question.parts)
        self._made: dict[tuple[int, Slip | None], list[Rerun]] = {}
        self._by_place: dict[tuple[Place, bool], list[tuple[Key, Rerun]]] = {}
        self._reach: dict[str, set[Place]] = {}
        self._followed: dict[object, Key | None] = {}

    def accepted(self, part: int) -> list[Rerun]:
        """The part under each other convention, and with its working rounded."""
        return self._reruns(part, None)

    def accepted_at(self, place: Place) -> list[tuple[Key, Rerun]]:
        """The other keys that a fair marker accepts here."""
        if (place, False) not in self._by_place:
            self._by_place[place, False] = self._differing(place, self.accepted(place[0]))
        return self._by_place[place, False]

    def slips_at(self, place: Place) -> list[tuple[Key, Rerun]]:
        """What each wrong method gives here, where that is not the right answer."""
        if (place, True) not in self._by_place:
            quantities = {"V", "Q", "ucb"} if place[1] == "rule" else {place[1]}
            slips = [slip for slip in all_slips() if quantities.intersection(slip.quantities)]
            reruns = [each for slip in slips for each in self._reruns(place[0], slip)]
            reruns += self._miswritten(place[0]) if place[1] == "rule" else []
            self._by_place[place, True] = self._differing(place, reruns)
        return self._by_place[place, True]

    def reaches(self, answer: Answer, place: Place) -> bool:
        """Whether the answer at `place` is worked out from this earlier one."""
        if answer.step is None:
            return False
        if answer.step not in self._reach:
            nudged = self._run(Replay(pins=self._with_twins({answer.step: _nudged(answer, self.right.solution)})))
            before, after = _sources(self.right.solution), _sources(nudged) if nudged else {}
            self._reach[answer.step] = {at for at in before if before[at] != after.get(at)}
        return place in self._reach[answer.step]

    def followed(self, pins: Mapping[str, Value], place: Place) -> Key | None:
        """The answer at `place` that follows from the student's own values."""
        memo = (place, *pins.items())
        if memo not in self._followed:
            if len(self._followed) > KEPT_FOLLOW_THROUGHS:
                self._followed.clear()
            parts = {place[0], *(int(id.partition(".")[0]) for id in pins)}
            solution = self._run(Replay(pins=self._with_twins(pins)), parts)
            answer = dict(places(place[0], solution.parts[place[0]])).get(place) if solution else None
            self._followed[memo] = key_of(answer.value, answer.quantity) if answer else None
        return self._followed[memo]

    def _with_twins(self, pins: Mapping[str, Value]) -> dict[str, Value]:
        return {twin: value for id, value in pins.items() for twin in self._twins.get(id, ())} | dict(pins)

    @cached_property
    def _twins(self) -> dict[str, list[str]]:
        """For each answer's step, those in later parts that do the same sum again, where a student would reuse it."""
        first: dict[object, tuple[int, str]] = {}
        twins: dict[str, list[str]] = {}
        for index, part in enumerate(self.right.solution.parts):
            answers = {answer.step for answer in part.answers}
            for step in (line for line in part.working if isinstance(line, Step)):
                the_sum = (step.name.symbol[:1], step.name.of, step.value, *step.inputs.values())
                if the_sum in first and first[the_sum][0] < index:
                    twins.setdefault(first[the_sum][1], []).append(step.id)
                elif step.id in answers:
                    first.setdefault(the_sum, (index, step.id))
        return twins

    def _reruns(self, part: int, slip: Slip | None) -> list[Rerun]:
        memo = (0 if self._is_chained else part, slip)
        if memo not in self._made:
            found = self._made[memo] = []
            for replay, note in self._replays(part, slip):
                solution = self._run(replay, {part})
                if solution:
                    found.append(Rerun(solution, note, slip, replay.places is not None, bool(replay.conventions)))
                if slip and len(found) == 1 and found[0].keys.items() <= self.right.keys.items():
                    break  # the slip has no place in this question, whatever the conventions
        return self._made[memo]

    def _miswritten(self, index: int) -> list[Rerun]:
        """Slips that replay as a change to the numbers, which a rule in symbols does not have."""
        found = []
        for slip in (slip for slip in all_slips() if slip.id in MISWRITTEN):
            parts = list(self.right.solution.parts)
            rules = [answer for answer in parts[index].answers if answer.quantity == "rule"]
            written = [replace(rule, value=(rule.value[0].translate(MISWRITTEN[slip.id]),)) for rule in rules]
            parts[index] = replace(parts[index], answers=written)
            found.append(Rerun(Solution(self.right.solution.question, parts), slip=slip))
        return found

    def _replays(self, part: int, slip: Slip | None) -> Iterator[tuple[Replay, str]]:
        parts = self.right.solution.parts if self._is_chained else [self.right.solution.parts[part]]
        is_short = sum(len(each.working) for each in parts) <= SHORT_WORKING
        others = [
            ({convention.key: option}, sentence)
            for convention, taken in {rule: taken for each in parts for rule, taken in each.assumed.items()}.items()
            for option, sentence in convention.options.items()
            if option != taken
        ]
        settings = [({}, ""), *(others if is_short else [])]
        if slip:
            for chosen, _ in settings:
                yield replace(slip.replay, conventions={**chosen, **slip.replay.conventions}), ""
            if is_short:
                yield replace(slip.replay, places=ROUNDINGS[0]), ""
            return
        yield from ((Replay(conventions=chosen), sentence) for chosen, sentence in others)
        for (chosen, sentence), digits in product(settings, ROUNDINGS):
            yield Replay(conventions=chosen, places=digits), f"{sentence} Working rounded to {digits} decimals.".strip()

    def _differing(self, place: Place, reruns: list[Rerun]) -> list[tuple[Key, Rerun]]:
        """Each distinct key once for a slip. A rounded run counts only where it stays near an unrounded one."""
        right = self.right.keys[place]
        found: dict[tuple[Key, Slip | None], Rerun] = {}
        plain: dict[Slip | None, Key | None] = {}  # a slip's first run, which its rounded one repeats
        for each in reruns:
            key = each.keys.get(place)
            if each.slip and plain.setdefault(each.slip, key) == right and each.rounded:
                continue
            unrounded = [other for other, slip in found if slip is each.slip] + ([] if each.slip else [right])
            if key and key != right and (not each.rounded or any(_is_near(key, other) for other in unrounded)):
                found.setdefault((key, each.slip), each)
        return [(key, each) for (key, _), each in found.items()]

    def _run(self, replay: Replay, parts: set[int] | None = None) -> Solution | None:
        question = self.right.solution.question
        return replayed(only_parts(question, parts) if parts else question, replay)


def _is_near(rounded: Key, exact: Key) -> bool:
    if rounded.kind != "value" or exact.kind != "value" or rounded.symbols:
        return False
    return math.isclose(rounded.rough, exact.rough, rel_tol=0.02)


def _nudged(answer: Answer, solution: Solution) -> Value:
    if not isinstance(answer.value, tuple):
        return answer.value * sympy.Rational(89, 97) + sympy.Rational(1, 101)
    lines = (line for part in solution.parts for line in part.working)
    if choice := next((line for line in lines if isinstance(line, Choice) and line.id == answer.step), None):
        return tuple(name for name in choice.among if name not in choice.value)[:1] or choice.value[-1:]
    return tuple(each + 1 for each in answer.value)


def _sources(solution: Solution) -> dict[Place, object]:
    """Each answer with what it was computed from, which shows a dependence even where the answer stays the same."""
    lines = (line for part in solution.parts for line in part.working if isinstance(line, Step | Choice))
    inputs = {line.id: line.inputs if isinstance(line, Step) else line.among for line in lines}
    return {place: (answer.value, inputs.get(answer.step or "")) for place, answer in placed_answers(solution)}

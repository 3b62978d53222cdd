"""The marking scheme of a question: which values carry marks, and how many."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

import sympy

from examprep.errors import InputError
from examprep.marking.asked import marked_answers
from examprep.marking.comparing import Key
from examprep.marking.keys import fraction, key_of
from examprep.marking.owed import is_plainly_owed
from examprep.marking.precision import USUAL_PRECISION, Precision
from examprep.marking.reruns import Place, Reruns, places
from examprep.marking.slips import all_slips
from examprep.marking.typed.yes_no import YES_OR_NO
from examprep.notation.names import GREEK, Name
from examprep.notation.printing import number_text
from examprep.problem.marking import MarkingRules
from examprep.problem.question import Question
from examprep.problem.setup import Setup
from examprep.solving.engine import rerun
from examprep.solving.solution import Answer, Choice, PartSolution, Remark, Step

SETTINGS = {"gamma": "γ", "alpha": "α", "epsilon": "ε", "lam": "λ", "c": "c", "n": "n", "temperature": "τ"}


@dataclass(eq=False)
class Item:
    """One value that a student can give."""

    place: Place
    answer: Answer
    key: Key
    prompt: str  # what to call it: "UCB(a1)"
    method: str = ""  # or the setting that tells it from its twin: "γ = 0.5"
    options: tuple[str, ...] = ()  # of a choice
    out_of: Fraction = Fraction(0)
    is_plainly_owed: bool = True  # or else the part's words may not ask for it

    @property
    def name(self) -> Name:
        return self.answer.name

    @property
    def is_a_bound(self) -> bool:
        return self.answer.quantity == "bound" and self.name.symbol not in ("b", "u", "n")  # not a bonus, nor a least n


@dataclass(eq=False)
class PartScheme:
    id: str  # its label, or its place where it has none
    solution: PartSolution
    items: list[Item]  # those that carry marks
    extras: list[Item]  # those that were not asked for
    by_hand: Fraction = Fraction(0)  # marks that only a person can give
    names: tuple[str, ...] = ()  # of every arm, state and action
    elsewhere: list[Item] = field(default_factory=list, repr=False)  # the other parts' items

    @property
    def label(self) -> str:
        return self.solution.label

    @cached_property
    def out_of(self) -> Fraction:
        return sum((item.out_of for item in self.items), Fraction(0))

    @cached_property
    def caveat(self) -> str:
        """What of this part is not marked, and why."""
        if self.items and self.solution.status == "solved":
            return ""
        return f"{'Partly' if self.items else 'Not'} marked. {self.solution.reason or 'A person must read this.'}"

    @cached_property
    def steps(self) -> list[Step]:
        return [line for line in self.solution.working if isinstance(line, Step)]

    @cached_property
    def model_reason(self) -> str:
        working = self.solution.working
        return " ".join(line.text for line in working if isinstance(line, Remark) and line.kind == "reason")


class Scheme:
    """Build one for a question, and mark any number of scripts with it: every rerun is kept."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.rules = question.marking or MarkingRules()
        self.precision = _precision(self.rules)
        self.solution = rerun(question)
        self.reruns = Reruns(self.solution)
        labels = Counter(part.label for part in question.parts)
        self.parts: list[PartScheme] = []
        for index, part in enumerate(self.solution.parts):
            id = part.label if part.label and labels[part.label] == 1 else str(index + 1)
            self.parts.append(self._part(index, part, id))
        for each in self.parts:
            each.elsewhere = [item for other in self.parts if other is not each for item in other.items]
        self._check_rules()

    @property
    def title(self) -> str:
        return self.question.heading

    def _part(self, index: int, solved: PartSolution, id: str) -> PartScheme:
        found = [_item(place, answer, solved) for place, answer in places(index, solved)]
        found = [item for item in found if item.key != Key("rule") and not _is_a_sentence(item)]
        items = self._marked(found, solved, id)
        repeats = _repeats(items, solved)
        found, items = ([item for item in listed if item not in repeats] for listed in (found, items))
        for prompt, count in Counter(item.prompt for item in items).items():
            if count > 1:
                _tell_apart([item for item in items if item.prompt == prompt], solved)
        stated = _marks(solved.part.marks, f"the marks of part {id}") if solved.part.marks is not None else None
        points = [_marks(each, f"marking.points.{id}") for each in self.rules.points.get(id, [])]
        if points and len(points) != len(items):
            raise InputError(
                f"marking.points.{id} lists {len(points)} marks, but the part has {len(items)} values: "
                f"{', '.join(item.prompt for item in items)}."
            )
        answers = [item.answer for item in items]
        for number, item in enumerate(items):
            item.out_of = points[number] if points else (Fraction(1) if stated is None else stated) / len(items)
            item.is_plainly_owed = bool(points) or is_plainly_owed(item.answer, answers, self._words(solved))
        by_hand = Fraction(0) if items else stated or Fraction(0)
        if id in self.rules.reasons:
            by_hand = _marks(self.rules.reasons[id], f"marking.reasons.{id}")
        names = [name for item in found for name in (*item.name.of, *item.options)]
        names += [name for setup in solved.setups for name in _names(setup)]
        extras = [item for item in found if item not in items]
        return PartScheme(id, solved, items, extras, by_hand, tuple(dict.fromkeys(names)))

    def _marked(self, found: list[Item], solved: PartSolution, id: str) -> list[Item]:
        """Those that the words ask for, unless the teacher gives points to all that the `ask` gives."""
        answers = [item.answer for item in found]
        earlier = [item.answer for part in self.parts for item in part.items]
        marked = marked_answers(answers, solved, "", [])
        if len(self.rules.points.get(id, ())) != len(marked):
            marked = marked_answers(answers, solved, self._words(solved), earlier)
        return [item for item in found if any(item.answer is answer for answer in marked)]

    def _words(self, solved: PartSolution) -> str:
        return solved.part.text or (self.question.text if len(self.question.parts) == 1 else "")

    def _check_rules(self) -> None:
        ids = [part.id for part in self.parts]
        for id in (*self.rules.points, *self.rules.reasons):
            if id not in ids:
                raise InputError(f"marking: there is no part {id}. The parts are {', '.join(ids)}.")
        for id, share in self.rules.slip_credit.items():
            if id not in {slip.id for slip in all_slips()}:
                raise InputError(f"marking.slip_credit: there is no slip `{id}`. The class report shows the ids.")
            _marks(share, f"marking.slip_credit.{id}", most=1)
        if self.rules.coarse_credit is not None:
            _marks(self.rules.coarse_credit, "marking.coarse_credit", most=1)


def _precision(rules: MarkingRules) -> Precision:
    tolerance = None if rules.tolerance is None else _marks(rules.tolerance, "marking.tolerance")
    if rules.decimals is None and rules.figures is None:
        return Precision(USUAL_PRECISION.decimals, USUAL_PRECISION.figures, tolerance)
    return Precision(rules.decimals, rules.figures, tolerance)


def _marks(number: sympy.Expr, what: str, most: int = 10**6) -> Fraction:
    if not (number.is_Rational and 0 <= number <= most):
        raise InputError(f"{number} will not do for {what}: give a number from 0 to {most}.")
    return fraction(number)


def _item(place: Place, answer: Answer, solved: PartSolution) -> Item:
    source = next((x for x in solved.working if isinstance(x, Step | Choice) and x.id == answer.step), None)
    key = key_of(answer.value, answer.quantity)
    options = tuple(source.among) if isinstance(source, Choice) else ()
    if key.kind == "choice" and not options and key.names[0] in YES_OR_NO:
        options = YES_OR_NO
    return Item(place, answer, key, _prompt(answer), solved.setups[answer.run].method or "", options)


def _tell_apart(twins: list[Item], solved: PartSolution) -> None:
    """Add to each one's prompt its method, or else the setting in which they differ, or else its place."""
    if len({twin.method for twin in twins}) == len(twins):
        for number, twin in enumerate(twins, 1):
            twin.prompt += f" by {twin.method}" if twin.method else f" [{number}]"
        return
    for setting, symbol in SETTINGS.items():
        values = [getattr(solved.setups[twin.answer.run], setting) for twin in twins]
        if None not in values and len(set(values)) == len(twins):
            for twin, value in zip(twins, map(sympy.S, values), strict=True):
                twin.method = "" if value.is_Symbol else f"{symbol} = {number_text(value)}"
                twin.prompt += f" with {twin.method}" if twin.method else f" in terms of {number_text(value)}"
            return
    for number, twin in enumerate(twins, 1):
        twin.prompt += f" [{number}]"


def _repeats(items: list[Item], solved: PartSolution) -> set[Item]:
    """Values that two asks reach by the very same step, which are marked once unless they compare two methods."""
    first: dict[tuple[Name, str | None], Item] = {}
    repeats = set()
    for item in items:
        twin = first.setdefault((item.name, item.answer.step), item)
        methods = {solved.setups[each.answer.run].method for each in (item, twin)} - {None}
        if twin is not item and item.answer.step and len(methods) < 2:
            repeats.add(item)
    return repeats


def _is_a_sentence(item: Item) -> bool:
    return item.answer.quantity == "robbins-monro" and not item.options


def _prompt(answer: Answer) -> str:
    if answer.quantity == "solution":
        return GREEK.get(answer.of[0], answer.of[0])
    if answer.quantity == "posterior":
        return f"posterior({', '.join(answer.of)})" if answer.of else "posterior"
    return answer.quantity if answer.quantity in ("choice", "regret") and not answer.of else str(answer.name)


def _names(setup: Setup) -> Iterator[str]:
    for table in (setup.bandit, setup.V, setup.Q, setup.states, setup.actions, *(setup.Q or {}).values()):
        yield from table or ()
    for row in (*(setup.model or ()), *(step for episode in setup.episodes or () for step in episode)):
        yield from filter(None, (row.state, row.action, row.next))

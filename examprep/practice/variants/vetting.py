"""Whether a question is fit to set: tidy, with no near-tie, one choice under every convention, and telling slips."""

import math
from collections.abc import Collection, Iterator, Sequence

import sympy

from examprep.marking.keys import key_of
from examprep.marking.reruns import Place, placed_answers, replayed
from examprep.marking.slips.slip import Slip
from examprep.notation.formula import as_float
from examprep.problem.fields import changed
from examprep.solving.engine import only_parts, rerun
from examprep.solving.solution import Choice, Densities, PartSolution, Solution, Step, Value
from examprep.solving.work import Replay

MOST_DECIMALS = 4
CLEAR_LEAD = 0.05  # of the best option over the next: more than working to two decimals can undo
APART = 0.015  # values closer than this can be written alike to two decimals
FRACTIONS = ("P", "E[θ]")  # Thompson sampling's chances and posterior means are naturally left as fractions

Rough = tuple[float | str, ...]
Values = dict[Place, Rough]


def flaw(solution: Solution, slips: Sequence[Slip], may_be_untidy: Collection[str] = ()) -> str:
    """Why the question will not do, or nothing if it will."""
    if not solution.complete:
        return "it cannot be solved"
    if any(step.id not in may_be_untidy for step in untidy_steps(solution)):
        return f"its working has more than {MOST_DECIMALS} decimals"
    if any(_is_close(line) for part in solution.parts for line in part.working if isinstance(line, Choice)):
        return "its best choice is a tie, or nearly one"
    if any(map(_needs_an_integral, solution.parts)):
        return "Thompson sampling's likeliest arm cannot be told by hand"
    right = asked_values(solution)
    earlier = [right]
    for slip in slips:
        wrong = slipped(solution, right, slip)
        if not all(differ(wrong, other) for other in earlier):
            return "a common slip gives the same answer as the key, or as another slip"
        earlier.append(wrong)
    return "" if _choices_hold(solution) else "another convention changes its choice"


def untidy_steps(solution: Solution) -> Iterator[Step]:
    for part in solution.parts:
        for line in part.working:
            if isinstance(line, Step) and line.name.symbol not in FRACTIONS:
                numbers = line.value if isinstance(line.value, tuple) else (line.value,)
                if any(each.is_Rational and 10**MOST_DECIMALS % each.q for each in numbers):
                    yield line


def asked_values(solution: Solution) -> Values:
    """Every value that carries marks."""
    found = placed_answers(solution)
    return {place: _rough(answer.value) for place, answer in found if answer.asked or answer.quantity == "ucb"}


def slipped(solution: Solution, right: Values, slip: Slip) -> Values:
    """The answers of a student who makes this slip and no other."""
    touched = [place for place in right if place[1] in slip.quantities]
    # Many methods end in a choice, but a slip reaches one through the values that it spoils
    reached = {place[0] for place in touched if place[1] != "choice"} or {place[0] for place in touched}
    solved = replayed(only_parts(solution.question, reached), slip.replay)
    wrong = asked_values(solved) if solved else {}
    return {place: wrong.get(place, value) if place[1] in slip.quantities else value for place, value in right.items()}


def differ(one: Values, other: Values) -> bool:
    """Whether a marker can tell these answers apart: plainly somewhere, and nowhere by a mere hair."""
    gaps = [_gap(one[place], other[place]) for place in one]
    return any(gap >= APART for gap in gaps) and not any(0 < gap < APART for gap in gaps)


def _gap(one: Rough, other: Rough) -> float:
    if len(one) != len(other):
        return 1
    pairs = zip(one, other, strict=True)
    return max((abs(x - y) if isinstance(x, float) and isinstance(y, float) else x != y for x, y in pairs), default=0)


def _rough(value: Value) -> Rough:
    return tuple(
        each if isinstance(each, str) else _float(each) for each in (value if isinstance(value, tuple) else (value,))
    )


def _float(number: sympy.Expr) -> float:
    """One in symbols is taken at the point at which marking tries it."""
    rough = as_float(sympy.S(number))
    return float(key_of(number).values[0].number) if math.isnan(rough) else rough


def _is_close(choice: Choice) -> bool:
    ranked = sorted(map(_float, choice.among.values()), reverse=True)
    ranked = ranked if _float(choice.among[choice.value[0]]) == ranked[0] else ranked[::-1]  # costs: the least is best
    return len(ranked) > 1 and abs(ranked[0] - ranked[1]) < CLEAR_LEAD


def _needs_an_integral(part: PartSolution) -> bool:
    """By hand, the likeliest arm is argued from the posterior means, so it must lead in those too."""
    chosen = [answer.value[0] for answer in part.answers if answer.quantity == "choice" and answer.asked]
    for drawn in (line for line in part.working if isinstance(line, Densities)):
        means = {name: _float(a / (a + b)) for name, (a, b) in drawn.posteriors.items()}
        if any(means[arm] - mean < CLEAR_LEAD for arm in chosen for name, mean in means.items() if name != arm):
            return True
    return False


def _choices_hold(solution: Solution) -> bool:
    """Even a convention that the text states is tried the other way, as a student may have been taught that one."""
    chosen = _choices(solution)
    if not chosen:
        return True
    question = only_parts(solution.question, {place[0] for place in chosen})

    def under(conventions: dict[str, str]) -> Solution:
        return rerun(question, Replay(edit=lambda setup: changed(setup, conventions=conventions)))

    unstated = under({})
    assumed = {convention: taken for part in unstated.parts for convention, taken in part.assumed.items()}
    others = (under({each.key: way}) for each, taken in assumed.items() for way in each.options if way != taken)
    return _choices(unstated) == chosen and all(_choices(other) == chosen for other in others)


def _choices(solution: Solution) -> Values:
    return {place: value for place, value in asked_values(solution).items() if place[1] in ("choice", "policy")}

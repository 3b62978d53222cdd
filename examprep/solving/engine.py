"""From a question to its solution: each part's data is gathered, and each ask goes to its family of methods."""

from collections.abc import Callable, Collection
from difflib import get_close_matches
from importlib import import_module
from itertools import combinations
from typing import Any

from examprep.errors import Diverges, Missing, Unsolvable
from examprep.problem.asks import QUANTITIES, Ask
from examprep.problem.fields import changed
from examprep.problem.question import Part, Question
from examprep.problem.setup import Setup, given, overlaid
from examprep.solving.algebra import with_symbols_set
from examprep.solving.checks import check_ranges
from examprep.solving.options import matching_option
from examprep.solving.pacing import leave_to_later_parts
from examprep.solving.solution import PartSolution, Solution
from examprep.solving.work import Replay, Work

# In the order in which they are tried. Each has `takes(ask, setup)` and `answer(ask, work)`.
FAMILIES = ("theory", "bandits", "learning", "planning")
RERUN_LIMIT = 2000  # lines of working, past which other conventions are not tried
AS_STATED = Replay()
NOT_SOLVED = "This part continues from the one before, which is not solved."
NOTHING_TO_COMPUTE = {
    "essay": "This is a question about ideas, not a computation.",
    "figure": "The data is in a figure, which cannot be read. Type it into the question or a problem file.",
    "other": "This is not a reinforcement-learning computation.",
    None: "Nothing is asked.",
}


def solve(question: Question) -> Solution:
    """The right working, with a note of each convention that would change an answer."""
    solution = rerun(question)
    if sum(len(part.working) for part in solution.parts) <= RERUN_LIMIT:
        _try_other_conventions(solution)
    leave_to_later_parts(solution.parts)
    for part in solution.parts:
        part.option = matching_option(part) if part.part.options else None
    return solution


def rerun(question: Question, replay: Replay = AS_STATED) -> Solution:
    """The bare working, under a replay's changes."""
    if not _has_blanks(question):
        return _worked(question, replay)
    from examprep.solving.blanks import stopped_at_blanks

    return stopped_at_blanks(question, lambda each: _worked(each, replay))


def _has_blanks(question: Question) -> bool:
    return bool(question.blanks) or any(part.blanks for part in question.parts)


def _worked(question: Question, replay: Replay) -> Solution:
    parts: list[PartSolution] = []
    earlier: dict[Any, Any] = {}
    ended: Setup | str = NOT_SOLVED
    for number, part in enumerate(question.parts):
        result = PartSolution(part, problems=part.doubts + part.unread)
        parts.append(result)
        start = ended if part.continues and number else question
        if part.kind or not part.asks:
            result.problems = result.problems or [NOTHING_TO_COMPUTE[part.kind]]
        elif isinstance(start, str):
            result.problems.append(start)
        elif part.doubts:
            ended = NOT_SOLVED
        else:
            ended = _solve_part(result, overlaid(start, given(part)), str(number), replay, earlier)
    return Solution(question, parts)


def only_parts(question: Question, kept: Collection[int]) -> Question:
    """The question with its other parts emptied, to spare a rerun, unless one part builds on another."""
    if _has_blanks(question) or any(part.continues for part in question.parts):
        return question
    return changed(question, parts=[part if index in kept else Part() for index, part in enumerate(question.parts)])


def _solve_part(
    result: PartSolution, setup: Setup, number: str, replay: Replay, earlier: dict[Any, Any]
) -> Setup | str:
    """Work through the asks. Return the setup that they leave behind, or why no part can continue from it."""
    runs: list[Work] = []
    stated: list[Setup] = []  # two runs stay two, even where a replay's edit makes them alike
    for ask in result.part.asks:
        try:
            data = with_symbols_set(overlaid(setup, given(ask)))
            edited = replay.edit(data) if replay.edit else data
            if data not in stated:
                runs.append(Work(edited, result, f"{number}.{len(runs)}", replay, earlier))
                stated.append(data)
                result.setups.append(edited)
            check_ranges(edited)
            _family(ask, edited)(ask, runs[stated.index(data)])
        except Unsolvable as error:
            result.problems.append(str(error))
            result.missing += [error] if isinstance(error, Missing) else []
            result.divergences += [str(error)] if isinstance(error, Diverges) else []
    if len(result.problems) > len(result.part.unread):
        return NOT_SOLVED
    if any(_disagree(*pair) for pair in combinations(runs, 2)):
        return "This part continues from one whose methods end with different values. Give each method its own parts."
    return changed(setup, **{key: value for work in runs for key, value in work.leaves.items()})


def _disagree(one: Work, other: Work) -> bool:
    """Whether two methods, run side by side, have learned different things."""
    are_rivals = one.setup.method and other.setup.method and one.setup.method != other.setup.method
    shared = one.leaves.keys() & other.leaves.keys() & {"V", "Q", "weights", "bandit"}
    return bool(are_rivals) and any(one.leaves[key] != other.leaves[key] for key in shared)


def _family(ask: Ask, setup: Setup) -> Callable[[Ask, Work], None]:
    if ask.quantity not in QUANTITIES:
        close = get_close_matches(ask.quantity, QUANTITIES, 3, 0.5) or QUANTITIES
        raise Unsolvable(f"`{ask.quantity}` cannot be asked for. Try one of: {', '.join(close)}.")
    families = (import_module(f"examprep.solving.{name}") for name in FAMILIES)
    return next(family for family in families if family.takes(ask, setup)).answer  # type: ignore[no-any-return]


def _try_other_conventions(solution: Solution) -> None:
    assumed = {convention: value for part in solution.parts for convention, value in part.assumed.items()}
    for convention, taken in assumed.items():
        touched = [index for index, part in enumerate(solution.parts) if convention in part.assumed]
        for option, sentence in convention.options.items():
            if option == taken:
                continue
            other = rerun(only_parts(solution.question, touched), Replay(conventions={convention.key: option}))
            for part, other_part in zip(solution.parts, other.parts, strict=True):
                ours = [(answer.name, answer.value) for answer in part.answers]
                if differing := [answer for answer in other_part.answers if (answer.name, answer.value) not in ours]:
                    part.otherwise.append((sentence, differing))

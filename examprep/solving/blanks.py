"""A value that is left blank stops each part that a default would otherwise answer in its place."""

from collections.abc import Callable, Iterator
from typing import Any

from examprep.errors import Missing
from examprep.problem.fields import changed
from examprep.problem.question import Question
from examprep.problem.setting import bare_key, with_number
from examprep.problem.sharing import has_its_own
from examprep.solving.solution import Choice, PartSolution, Solution, Step

STAND_IN = "0.37"  # a valid rate or chance, and nobody's default
MOST_TRIALS = 30  # past these, a blank is taken to matter


def stopped_at_blanks(question: Question, solve: Callable[[Question], Solution]) -> Solution:
    """A blank matters to a part if filling it in changes what was worked out without it.

    Where that cannot be tried, as with a name or a table, it matters unless the solver itself asks for it.
    """
    solution = solve(question)
    asked_for = {missing.key for part in solution.parts for missing in part.missing}
    stops: dict[int, list[str]] = {}
    for number, (key, reached, filled) in enumerate(_blanks(question)):
        is_tried = number < MOST_TRIALS
        trial = solve(filled) if filled and is_tried else None
        for index in reached:
            without = solution.parts[index]
            if trial and _went_as_far(trial.parts[index], without):
                matters = _differs(trial.parts[index], without)
            else:
                matters = key not in asked_for or not is_tried
            if matters and without.setups:
                stops.setdefault(index, []).append(key)
    for index, part in enumerate(solution.parts):
        if part.part.continues and index - 1 in stops:
            stops.setdefault(index, stops[index - 1])
        if index in stops:
            solution.parts[index] = _stopped(part, stops[index])
    return solution


def _blanks(question: Question) -> Iterator[tuple[str, list[int], Question | None]]:
    """Each blank's key, the parts that it reaches, and the question with a number in its place, if it takes one."""
    parts = question.parts
    for key in question.blanks:
        reached = [index for index, part in enumerate(parts) if not has_its_own(part, key)]
        yield key, reached, with_number(question, key, STAND_IN)
    for index, part in enumerate(parts):
        end = next((at for at in range(index + 1, len(parts)) if not parts[at].continues), len(parts))
        for key in part.blanks:
            filled = with_number(part, key, STAND_IN)
            trial = changed(question, parts=[*parts[:index], filled, *parts[index + 1 :]]) if filled else None
            yield bare_key(key), list(range(index, end)), trial


def _went_as_far(trial: PartSolution, without: PartSolution) -> bool:
    """Whether the stand-in raised no objection, as it does in the place of a count."""
    return set(trial.problems) <= {*without.problems, *map(str, trial.missing)}


def _differs(trial: PartSolution, without: PartSolution) -> bool:
    """The trial may work out more, but an answer that stood alone must not turn out to have rivals."""
    chosen = {line.name for line in trial.working if isinstance(line, Choice)}
    chosen -= {line.name for line in without.working if isinstance(line, Choice)}
    return not _worked(without) <= _worked(trial) or any(answer.name in chosen for answer in without.answers)


def _worked(part: PartSolution) -> set[Any]:
    steps = {(line.name, line.rule, *line.inputs.values()) for line in part.working if isinstance(line, Step)}
    choices = {(line.name, *line.among.items()) for line in part.working if isinstance(line, Choice)}
    return steps | choices | {(answer.name, answer.value) for answer in part.answers}


def _stopped(part: PartSolution, keys: list[str]) -> PartSolution:
    missing = {key: Missing(key, f"the value of `{key}`, which is left blank,") for key in keys}
    missing |= {each.key: each for each in part.missing}
    problems = part.part.unread + list(map(str, missing.values()))
    return PartSolution(part.part, part.setups, problems=problems, missing=list(missing.values()))

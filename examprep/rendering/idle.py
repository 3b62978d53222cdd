"""Data that was read but plays no part in the answers, found by solving without it."""

from dataclasses import replace
from typing import Any

from examprep.problem.fields import changed
from examprep.solving.engine import only_parts, rerun
from examprep.solving.solution import PartSolution, Solution, Step

# What a question's opening tends to hand to all of its parts, whether they need it or not
MAY_BE_IDLE = ("gamma", "alpha", "epsilon", "lam", "policy", "behaviour", "V", "Q", "first_time")
MOST_LINES = 200  # of working that is done again


def without_idle_data(solution: Solution) -> Solution:
    """The same solution, whose solved parts no longer list what they did not use."""
    question, parts = solution.question, solution.parts
    if question.read_by:  # all that a language model read is to be checked
        return solution
    if sum(len(part.working) for part in parts) > MOST_LINES or any(part.part.continues for part in parts):
        return solution
    counted = {at for at, part in enumerate(parts) if part.status != "essay"}
    idle = {key: _idle_in(solution, key) for key in MAY_BE_IDLE}
    shown = [
        replace(part, part=changed(part.part, **{key: None for key in idle if at in idle[key]}))
        for at, part in enumerate(parts)
    ]
    return Solution(changed(question, **{key: None for key in idle if counted and idle[key] == counted}), shown)


def _idle_in(solution: Solution, key: str) -> set[int]:
    """The parts that are solved in just the same way without this field."""
    question = solution.question
    suspects = [at for at, part in enumerate(solution.parts) if part.status == "solved" and _may_be_idle(part, key)]
    if not suspects:
        return set()
    bare = changed(question, parts=[changed(part, **{key: None}) for part in question.parts], **{key: None})
    ours, others = (rerun(only_parts(each, suspects)).parts for each in (question, bare))
    return {at for at in suspects if _outcome(ours[at]) == _outcome(others[at])}


def _may_be_idle(part: PartSolution, key: str) -> bool:
    """A value that a step takes in stays, even where the solver would have assumed it."""
    if all(isinstance(getattr(setup, key), str | None) for setup in part.setups):  # absent, or a policy's name
        return False
    steps = [line for line in part.working if isinstance(line, Step)]
    if key in ("V", "Q"):
        return not any(line.name.symbol.startswith(key) for line in steps) and not any(
            key in str(line.rule.symbols) for line in steps
        )
    return bool(steps) and not any(key in line.inputs for line in steps)


def _outcome(part: PartSolution) -> tuple[Any, ...]:
    steps = [(line.rule, line.value) for line in part.working if isinstance(line, Step)]
    return steps, [(answer.name, answer.value) for answer in part.answers], part.assumed, part.problems

"""Doubts that show only once a reading is solved: nobody would set a question with such answers."""

from collections.abc import Iterator
from itertools import islice, pairwise

from examprep.problem.question import Part
from examprep.reading.checks import opinion
from examprep.reading.facts.parameters import WORDS
from examprep.reading.sentences.paper import Piece
from examprep.reading.sentences.spots import says
from examprep.solving.options import is_near_none
from examprep.solving.solution import PartSolution, Step

SUPPOSING = ("if", "had", "instead", "would", "suppose")


def doubts(piece: Piece, trial: PartSolution, earlier: list[PartSolution]) -> list[str]:
    """The first reason, if any, to distrust these answers. `earlier` has the trials of the parts before."""
    return list(islice(_reasons(piece, trial, earlier), 1)) if trial.answers else []


def _reasons(piece: Piece, trial: PartSolution, earlier: list[PartSolution]) -> Iterator[str]:
    explained = {*map(str, trial.missing), *trial.divergences, *trial.part.unread}
    yield from (problem for problem in trial.problems if problem not in explained)  # the data contradict each other
    options = [option.text.chars for option in piece.own.section.options]
    if all(is_near_none(answer.value, options) for answer in trial.answers):
        yield "The answer would be none of the options."
    for parameter in ("alpha", "epsilon"):
        if any(answer.quantity in ("V", "Q") for answer in trial.answers) and _is_idle(parameter, piece, trial):
            yield f"The {WORDS[parameter]} would play no part in the answer."
    if says(piece.own.tokens, *SUPPOSING) and any(_repeats(trial, other) for other in earlier):
        yield "What this part supposes would change nothing, so it may have been missed."
    yield from _unused_states(piece, trial.part)
    if _is_choice_of_one(trial):
        yield "The value of only one action is known, so there is nothing to choose between."
    yield from opinion.doubts(piece, {answer.quantity for answer in trial.answers})


def _is_idle(parameter: str, piece: Piece, trial: PartSolution) -> bool:
    """Whether the part itself states it, and no step of the working uses it."""
    is_stated = getattr(trial.part, parameter) is not None and any(
        token.use and token.has(parameter) for token in piece.own.tokens
    )
    steps = (line for line in trial.working if isinstance(line, Step))
    return is_stated and not any(parameter in step.inputs for step in steps)


def _unused_states(piece: Piece, part: Part) -> Iterator[str]:
    """A path such as "s0 s1 s2" or "s0 → s1" was not read as it stands, if one of its states is in no step."""
    steps = [step for episode in part.episodes or [] for step in episode]
    visited = {name for step in steps for name in (step.state, step.next)}
    visited |= {name for row in part.model or [] for name in (row.state, row.next)}
    for line in piece.scope[0].sentences if visited else []:
        for first, second in pairwise(token for token in line.tokens if not token.is_mark("→")):
            is_path = first.sub.isdecimal() and first.base == second.base
            if is_path and second.name in visited and first.name not in visited:
                yield f"It is not clear where {first.text} comes in."


def _is_choice_of_one(trial: PartSolution) -> bool:
    rows = (trial.part.Q or {}).values()
    is_asked = any(ask.quantity == "policy" for ask in trial.part.asks) and trial.part.initial is None
    actions = {answer.of for answer in trial.answers if answer.quantity == "Q"}
    return is_asked and bool(rows) and all(len(row) == 1 for row in rows) and len(actions) == len(rows)


def _repeats(trial: PartSolution, other: PartSolution) -> bool:
    """Two methods may well choose the same arm."""
    methods = [{setup.method for setup in each.setups} for each in (trial, other)]
    are_choices = all(answer.quantity == "choice" for answer in trial.answers if answer.asked)
    return _asked(trial) == _asked(other) and not (are_choices and methods[0] != methods[1])


def _asked(trial: PartSolution) -> list[tuple[object, ...]]:
    return [(answer.quantity, answer.of, answer.value) for answer in trial.answers if answer.asked]

"""What each unsolved part needs next, and the question once that is supplied. The terminal and the page share it."""

import json
from dataclasses import dataclass
from typing import Literal

from examprep.errors import InputError, Missing
from examprep.problem.fields import changed
from examprep.problem.question import Part, Question
from examprep.problem.setting import set_value
from examprep.problem.setup import Setup, given, overlaid
from examprep.problem.sharing import without_shared_data
from examprep.reading.guided.shorthand import SHORTHANDS, Shorthand, rows_of
from examprep.reading.guided.tasks import Task
from examprep.reading.parameters import FIELDS
from examprep.solving.engine import rerun

NUMBERS = {
    "alpha": "the step size α",
    "lambda": "the trace decay λ",
    "n": "the number of steps n",
    "sweeps": "the number of sweeps",
}
UNCHECKED = "This data was read for another request, so check that it is the right data for this one."
TASK_KEYS = ("bandit", "history", "episodes", "returns", "ratios", "rewards", "model", "plans", "Q", "policy", *NUMBERS)


@dataclass(frozen=True)
class Need:
    """`task`: choose from the menu. `value`: supply `key`. `check`: correct the reading, or accept it."""

    kind: Literal["task", "value", "check"]
    part: int
    reasons: list[str]
    key: str = ""
    what: str = ""
    example: str = ""  # of a table typed on one line; empty for a single value

    @property
    def takes_a_number(self) -> bool:
        return not self.example and not self.key.endswith(("action", "arm", "next", "start"))


def needs(question: Question) -> list[Need]:
    """The next need of each part that is not solved, essays aside."""
    trial = rerun(accepted(question))
    found = []
    for index, (part, tried) in enumerate(zip(question.parts, trial.parts, strict=True)):
        if part.kind == "essay":
            continue
        if not part.asks or any(missing.key == "method" for missing in tried.missing):
            found.append(Need("task", index, part.doubts))
        elif missing := [_wanted(key) for key in TASK_KEYS if str(_wanted(key)) in part.doubts] or tried.missing:
            shorthand = _shorthand(missing[0].key, question, index)
            what, example = (shorthand.what, shorthand.example) if shorthand else (missing[0].what.rstrip(","), "")
            found.append(Need("value", index, [], missing[0].key, what, example))
        elif reasons := part.doubts + [problem for problem in tried.problems if problem not in part.unread]:
            found.append(Need("check", index, reasons))
    return found


def with_task(question: Question, index: int, task: Task) -> Question:
    """The part asks this instead. Its data, or else that of the part before, is kept if it suits, to be checked."""
    question = without_shared_data(question)
    part = question.parts[index]
    data = given(part)
    suited = (each for each in (data, given(question.parts[max(index - 1, 0)])) if task.keys[0] in each)
    kept = next(suited, {}) | {name: data[name] for name in FIELDS.values() if name in data} | {"method": task.method}
    doubts = [str(_wanted(key)) for key in task.keys if FIELDS.get(key, key) not in kept]
    doubts += [UNCHECKED] if task.keys[0] in kept else []
    fresh = Part(label=part.label, text=part.text, marks=part.marks, options=part.options, ask=task.ask, doubts=doubts)
    return _with_part(question, index, changed(fresh, **kept))


def with_value(question: Question, index: int, key: str, typed: str) -> Question:
    """Supply or correct one value in this part, and in every other that is waiting for the same one."""
    shorthand = _shorthand(key, question, index) if typed.strip()[:1] not in "[{" else None
    if shorthand and not rows_of(typed):
        raise InputError(f"Nothing was typed for {key}.")
    values = (
        {name: json.dumps(data) for name, data in shorthand.read(rows_of(typed)).items()} if shorthand else {key: typed}
    )
    waiting = {need.part for need in needs(question) if need.key == key}
    for at in sorted({index} | (waiting if index in waiting else set())):
        question = _set_in_part(question, at, values)
    return question


def accepted(question: Question, index: int | None = None) -> Question:
    """The student has checked the reading of this part, or of all, so its doubts no longer hold."""
    parts = [
        changed(part, doubts=[], kind=None) if part.asks and index in (at, None) else part
        for at, part in enumerate(question.parts)
    ]
    return changed(question, parts=parts)


def data_of(question: Question, index: int) -> Setup:
    return overlaid(question, given(question.parts[index]))


def _set_in_part(question: Question, index: int, values: dict[str, str]) -> Question:
    question = without_shared_data(question)
    part, before = question.parts[index], given(data_of(question, index))
    alone = Question(**before)
    for key, value in values.items():
        alone = set_value(alone, key, value)
    changes = {name: value for name, value in given(alone).items() if before.get(name) != value}
    settled = [str(_wanted(key)) for key in values]
    doubts = [doubt for doubt in part.doubts if doubt not in settled]
    return _with_part(question, index, changed(part, doubts=doubts, **changes))


def _with_part(question: Question, index: int, part: Part) -> Question:
    return changed(question, parts=[*question.parts[:index], part, *question.parts[index + 1 :]])


def _wanted(key: str) -> Missing:
    """What a task stands on, such as the n of an n-step return. It is a doubt of the part until it is supplied."""
    return Missing(key, NUMBERS.get(key, f"`{key}`"))


def _shorthand(key: str, question: Question, index: int) -> Shorthand | None:
    method = data_of(question, index).method or ""
    asks_of_actions = any(ask.quantity in ("Q", "policy", "P", "R") for ask in question.parts[index].asks)
    has_actions = key == "episodes" and (asks_of_actions or "sarsa" in method or "q" in method.split("-"))
    return SHORTHANDS.get("episodes with actions" if has_actions else key)

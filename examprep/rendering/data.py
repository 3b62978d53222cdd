"""Solutions as JSON."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import Any

import msgspec

from examprep.errors import InputError
from examprep.notation.printing import TEXT, exact_text
from examprep.problem.fields import Number
from examprep.problem.model import HERE
from examprep.problem.question import Question
from examprep.solving.solution import Answer, Choice, PartSolution, Remark, Solution, Step, Value

VERSION = 1
MOST_STEPS = 200  # of a part, unless every step is asked for


def solutions_json(solutions: Sequence[Solution], errors: Sequence[tuple[str, InputError]], full: bool) -> str:
    questions = [solution_data(each, full) for each in solutions] + [_error_data(*each) for each in errors]
    compact = json.dumps({"examprep": VERSION, "questions": questions})  # its own indenting is five times slower
    return msgspec.json.format(compact, indent=1) + "\n"


def solution_data(solution: Solution, full: bool = False) -> dict[str, Any]:
    question = solution.question
    data = {"source": question.source, "title": question.title, "number": question.number}
    by_model = _model_data(question) if question.read_by else {}
    return data | by_model | {"parts": [_part_data(part, full) for part in solution.parts]}


def answer_data(answer: Answer, unnamed: Sequence[str] = ()) -> dict[str, Any]:
    quantity = "return" if answer.quantity == "target" else answer.quantity  # a target is a one-step or n-step return
    of = answer.of[-1:] if answer.quantity == "probability" else answer.of  # π(state, action) is the action's chance
    state = {"state": answer.of[0]} if of != answer.of else {}
    if not {HERE, *unnamed}.isdisjoint(of[:2]):  # `of` holds only names that the question prints
        named = zip(("state", "action"), answer.of, strict=False)
        of, state = (), {role: name for role, name in named if name != HERE and name not in unnamed}
    return {"quantity": quantity, "of": list(of), **state, **value_data(answer.value), "asked": answer.asked}


def value_data(value: Value) -> dict[str, Any]:
    """`value` is a number where one can be, and `exact` is in sympy's syntax."""
    if isinstance(value, tuple):
        members = [value_data(member) for member in value]
        return {key: [member[key] for member in members] for key in ("value", "exact")}
    if isinstance(value, str | int):
        return {"value": value, "exact": str(value)}
    number, exact = _number_and_text(value)
    return {"value": number, "exact": exact}


@lru_cache(maxsize=1000, typed=True)  # an answer is also a step, and printing a root is slow
def _number_and_text(value: Number) -> tuple[float | str, str]:
    exact = exact_text(value)
    if value.free_symbols or not math.isfinite(number := float(value)):
        return exact, exact
    return int(value) if value.is_Integer else number, exact


def _model_data(question: Question) -> dict[str, Any]:
    from examprep.problem.file import to_data

    return {"read_by": question.read_by, "unverified": question.unverified, "reading": to_data(question)}


def _error_data(source: str, error: InputError) -> dict[str, Any]:
    part = {"label": "", "status": "unsolved", "reason": str(error), "answers": []}
    return {"source": source, "title": "", "number": "", "error": str(error), "parts": [part]}


def _part_data(part: PartSolution, full: bool) -> dict[str, Any]:
    steps = [line for line in part.working if isinstance(line, Step | Choice) and not line.recalled]
    shown = steps if full else steps[:MOST_STEPS]
    where_present = {
        "reason": part.reason,
        "diverges": bool(part.divergences),
        "option": part.option,
        "model_answer": part.model_answer and asdict(part.model_answer),
        "missing": [{"key": key, "what": what} for key, what in {each.key: each.what for each in part.missing}.items()],
        "assumed": {convention.key: value for convention, value in part.assumed.items()},
        "otherwise": [{"if": text, "answers": list(map(answer_data, answers))} for text, answers in part.otherwise],
        "remarks": [line.text for line in part.working if isinstance(line, Remark) and line.kind != "heading"],
        "steps": [_step_data(step) for step in shown],
        "steps_left_out": len(steps) - len(shown),
    }
    answers = [answer_data(answer, part.part.unnamed) for answer in part.answers]
    if any(list(setup.bandit or ()) == ["1"] for setup in part.setups):  # a lone arm without a name needs no number
        answers = [answer | {"of": []} for answer in answers]
    always = {"label": part.label, "status": part.status, "answers": answers}
    return always | {key: value for key, value in where_present.items() if value}


def _step_data(step: Step | Choice) -> dict[str, Any]:
    data = {"id": step.id, "name": str(step.name)}
    if isinstance(step, Step):
        data |= {"rule": step.rule.title, "working": TEXT.write(step.with_numbers)}
    return data | value_data(step.value)

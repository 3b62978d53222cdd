"""Moving data between a question and its parts, which changes no answer."""

from typing import Any

import msgspec

from examprep.problem.bandit import Arm
from examprep.problem.fields import changed
from examprep.problem.question import Part, Question
from examprep.problem.setup import given, overlaid


def with_shared_data(question: Question) -> Question:
    """What all parts have in common goes up to the question, as a person would write it."""
    fresh = [given(part) for part in question.parts if part.asks and not part.continues]
    shared = _common(fresh)
    tables = [each.get("bandit") or {} for each in fresh]
    if "bandit" not in shared and tables and tables[0] and all(list(table) == list(tables[0]) for table in tables):
        facts = {name: [msgspec.structs.asdict(table[name]) for table in tables] for name in tables[0]}
        shared["bandit"] = {name: Arm(**_common(each)) for name, each in facts.items()}
    return changed(
        question, parts=[part if part.continues else _less(part, shared) for part in question.parts], **shared
    )


def without_shared_data(question: Question) -> Question:
    """Each part gets its own copy of the data."""
    parts = [
        part if part.continues else changed(part, **given(overlaid(question, given(part)))) for part in question.parts
    ]
    parts = [
        changed(part, blanks=part.blanks + [key for key in question.blanks if not has_its_own(old, key)])
        for part, old in zip(parts, question.parts, strict=True)
    ]
    return changed(question, parts=parts, blanks=[], **dict.fromkeys(given(question)))


def has_its_own(part: Part, key: str) -> bool:
    """Whether the part overrides the question's value at this key."""
    own: Any = part
    for name in key.split("."):
        own = own.get(name) if isinstance(own, dict) else getattr(own, "lam" if name == "lambda" else name, None)
        if isinstance(own, list | str):  # it replaces the question's whole
            return True
    return own is not None


def _common(records: list[dict[str, Any]]) -> dict[str, Any]:
    return {
        key: value
        for first in records[:1]
        for key, value in first.items()
        if all(each.get(key) == value for each in records)
    }


def _less(part: Part, shared: dict[str, Any]) -> Part:
    own: dict[str, Any] = dict.fromkeys(shared)
    if part.asks and part.bandit and part.bandit != shared.get("bandit", part.bandit):
        own["bandit"] = {name: _arm_less(arm, shared["bandit"][name]) for name, arm in part.bandit.items()}
    return changed(part, **own)


def _arm_less(arm: Arm, shared: Arm) -> Arm:
    return changed(arm, **{key: None for key, value in msgspec.structs.asdict(shared).items() if value is not None})

"""Setting values by their keys, where a misspelt name must not add a state or an action."""

from collections.abc import Mapping

from examprep.api.reports import lacking
from examprep.errors import InputError
from examprep.problem.fields import changed
from examprep.problem.naming import added_by_key, misspelling, new_misspelling, no_such
from examprep.problem.question import Part, Question
from examprep.problem.setting import dotted, set_value


def supplied(question: Question, values: Mapping[str, str]) -> Question:
    stages = [question]
    for key, value in values.items():
        stages.append(set_value(stages[-1], key, value))
        if slip := _new_name(stages, dotted(key)):
            raise InputError(f"{key}={value} cannot be set: {slip}")
    if slip := new_misspelling(question, stages[-1]):
        raise InputError(f"{', '.join(values)} cannot be set: {slip}")
    return _without_mended_doubt(question, stages[-1])


def _without_mended_doubt(before: Question, after: Question) -> Question:
    if not (slip := misspelling(before)) or misspelling(after):
        return after
    parts = [changed(part, doubts=[doubt for doubt in part.doubts if slip not in doubt]) for part in after.parts]
    return changed(after, parts=parts)


def _new_name(stages: list[Question], key: str) -> str:
    """Why the key that gave the last stage names something that is not there, if it does."""
    *earlier, after = stages
    for sort, name, known in added_by_key(earlier[-1], after, key):
        if not any(_is_wanted(each, sort, name, f".{key}.") for each in earlier):
            return f"{no_such(sort, name, known)} To add one, set the whole table."
    return ""


def _is_wanted(question: Question, sort: str, name: str, path: str) -> bool:
    """Whether the name is a grid's, or that of a value which is blank or missing, or an action in such a row."""
    holders: list[Question | Part] = [question, *question.parts]
    if any(holder.grid for holder in holders) and (name.startswith("(") or name in ("up", "down", "left", "right")):
        return True  # the solver knows which cells there are
    wanted = [*(key for holder in holders for key in holder.blanks), *lacking(question)]
    rows = [key.removesuffix(".best") for key in wanted if "." in key or sort == "action"]
    return any(f".{name}." in f".{key}." for key in wanted) or (
        sort == "action" and any(f".{x}." in path for x in rows)
    )

"""What each unsolved part needs next, and the question once that is supplied. The terminal and the page share it."""

import json
import re
from dataclasses import dataclass
from typing import Literal

from examprep.errors import InputError, Missing
from examprep.problem.fields import changed
from examprep.problem.naming import added_by_key, new_misspelling, no_such
from examprep.problem.question import Part, Question
from examprep.problem.setting import dotted, set_value, without_blank
from examprep.problem.setup import CONVENTIONS, Setup, given, overlaid
from examprep.problem.sharing import without_shared_data
from examprep.reading.facts.parameters import FIELDS
from examprep.reading.guided.rows import rows_of, words_of
from examprep.reading.guided.shorthand import SHORTHANDS, Shorthand
from examprep.reading.guided.tasks import TASKS, Task
from examprep.solving.checks import out_of_range
from examprep.solving.engine import rerun, solve

NUMBERS = {
    "gamma": "the discount factor γ",
    "alpha": "the step size α",
    "epsilon": "the exploration rate ε",
    "lambda": "the trace decay λ",
    "n": "the number of steps n",
    "sweeps": "the number of sweeps",
    "horizon": "the number of rounds",
    "find": "what to find, such as R(A, go), P(A, go, B)",
    "c": "the c of the bonus",
    "threshold": "the known value",
}
MEANINGS = {
    "choice": "the arm to play next",
    "policy": "the best action",
    "mean": "the true expected reward",
    "probability": "of being chosen",
    "td_error": "before the step's update",
    "R": "the expected reward",
}
UNCHECKED = "Only what is shown will be used, so check that it allows for every twist in the question's words."
CARRIED = "What you typed for an earlier part is used here too, so check that it holds."
NO_REQUEST = "It is not clear what is asked for."
ACTION_METHODS = {"sarsa", "q", "off"}  # words of the methods whose steps have actions
PARAMETERS = (*FIELDS.values(), "sweeps")
TASK_KEYS = sorted({key for task in TASKS for key in task.keys})


@dataclass(frozen=True)
class Need:
    """`task`: choose from the menu. `value`: supply `key`. `check`: correct the reading, or accept it."""

    kind: Literal["task", "value", "check"]
    part: int
    reasons: list[str]
    key: str = ""
    what: str = ""
    example: str = ""  # of a table typed on one line; empty for a single value
    is_solvable: bool = True  # so that a check can be passed

    @property
    def takes_a_number(self) -> bool:
        is_name = self.key.endswith(("action", "arm", "next", "start", "method", "find"))
        return not (self.example or is_name or _is_list(self.key))


def needs(question: Question) -> list[Need]:
    """The next need of each part that is not solved, essays aside."""
    trial = rerun(accepted(question))
    found = []
    for index, (part, tried) in enumerate(zip(question.parts, trial.parts, strict=True)):
        if part.kind == "essay":
            continue
        wanted = _awaited(part)
        doubts = [doubt for doubt in part.doubts if doubt not in map(str, wanted)]
        data, unclear = data_of(question, index), [doubt for doubt in doubts if doubt != UNCHECKED]
        if not part.asks or (not wanted and any(_hides_method(each, part, data) for each in tried.missing)):
            found.append(Need("task", index, unclear))
        elif missing := wanted or tried.missing:
            # One entry of Q would pass for the best of its state, so the table is asked for whole
            table = missing[0].key.partition(".")[0]
            key = table if table in ("Q", "Q2") and table not in given(data) else missing[0].key
            shorthand = _shorthand(key, question, index)
            what, example = (shorthand.what, shorthand.example) if shorthand else (missing[0].what.rstrip(","), "")
            found.append(Need("value", index, unclear, key, what, example))
        elif invalid := out_of_range(data):
            key, why = next(iter(invalid.items()))
            found.append(Need("value", index, [*unclear, why], key, NUMBERS[key]))
        elif reasons := doubts + [problem for problem in tried.problems if problem not in part.unread]:
            is_solvable = len(reasons) == len(doubts)
            reasons = [each for each in dict.fromkeys(reasons) if each != UNCHECKED] + [UNCHECKED] * is_solvable
            found.append(Need("check", index, reasons, is_solvable=is_solvable))
        elif part.unread:
            found.append(Need("task", index, part.unread))
    return found


def _hides_method(missing: Missing, part: Part, data: Setup) -> bool:
    """A bare V or Q is all that is left of a failed reading. A model typed for it would answer another question."""
    is_bare = not (data.method or data.model or data.episodes or any(ask.method for ask in part.asks))
    return missing.key == "method" or (missing.key in ("model", "episodes") and is_bare)


def with_task(question: Question, index: int, task: Task) -> Question:
    """The part asks this instead. Its data, or else that of the part before, is kept if it suits, to be checked."""
    question = without_shared_data(question)
    part = question.parts[index]
    if part.unread and Need("task", index, part.unread) in needs(question):
        return with_further_task(_with_part(question, index, changed(part, unread=[])), index, task)
    own, before = given(part), given(question.parts[max(index - 1, 0)])
    suited = next((each for each in (own, before) if _field(task.keys[0]) in each), {})
    kept = suited | {name: own[name] for name in PARAMETERS if name in own}
    for name in ("method", *task.excludes):
        kept.pop(name, None)
    doubts = [str(_wanted(key)) for key in task.keys if _field(key).partition(".")[0] not in kept]
    doubts += [each for each in part.doubts if each not in (NO_REQUEST, UNCHECKED, *map(str, _awaited(part)))]
    doubts.append(UNCHECKED)
    stated = {"conventions": kept.get("conventions", {}) | task.conventions} if task.conventions else {}
    fresh = changed(_bare(part), ask=task.ask, method=task.method, doubts=doubts)
    return _with_part(question, index, changed(fresh, **kept | stated))


def with_further_task(question: Question, index: int, task: Task) -> Question:
    """The part asks this as well, in a part of the same label that follows it."""
    part = question.parts[index]
    parts = [*question.parts[: index + 1], Part(label=part.label, text=part.text), *question.parts[index + 1 :]]
    return with_task(changed(question, parts=parts), index + 1, task)


def with_value(question: Question, index: int, key: str, typed: str) -> Question:
    """Supply or correct one value in this part, in every other that awaits it, and in later ones that read alike."""
    if key == "find":
        part = question.parts[index]
        doubts = [doubt for doubt in part.doubts if doubt != str(_wanted(key))]
        return _with_part(question, index, changed(part, ask=typed, unread=[], doubts=doubts))
    key = f"conventions.{key}" if key in CONVENTIONS and key not in Setup.__struct_fields__ else dotted(key)
    values = _values(key, typed, _shorthand(key, question, index))
    if key != "start" and data_of(question, index).start:
        values.pop("start", None)  # the shorthand's is only a stand-in
    question = without_shared_data(question)
    unsolved = {need.part: need.key for need in needs(question)}
    field = _field(key.partition(".")[0])
    old = given(question.parts[index]).get(field)
    try:
        before, question = question, _set_in_part(question, index, values)
    except InputError:
        if unclear := re.search(r'"([-\d]+),(\d+)"', "".join(values.values())):
            one, other = unclear.groups()
            raise InputError(
                f"“{one},{other}” may be one number or two. Type {one}.{other}, or {one} {other}."
            ) from None
        raise
    if why := out_of_range(data_of(question, index)).get(key):
        raise InputError(why)
    is_asked = unsolved.get(index) in (key, key.partition(".")[0])
    added = [] if is_asked else [no_such(*each) for each in added_by_key(before, question, key)]
    if slip := next(iter(added), "") or new_misspelling(before, question):
        question = _with_doubt(question, index, f"Check what you typed: {slip}")
    for at, part in enumerate(question.parts):
        is_alike = at > index and part.asks and not part.continues and given(part).get(field) == old
        if at != index and unsolved.get(at) == unsolved.get(index) == key:
            question = _set_in_part(question, at, values)
        elif is_alike and (old is not None or at in unsolved):
            question = _set_in_part(_with_doubt(question, at, CARRIED), at, values)
    if question.evidence:  # a reading that missed one value may have misplaced another
        for at in unsolved:
            question = _with_doubt(question, at, UNCHECKED)
    return question


def cleared(question: Question, index: int) -> Question:
    """The part with nothing read or asked. Later unsolved parts lose the same data, and keep what sets them apart."""
    question = without_shared_data(question)
    wrong = given(question.parts[index])
    for at in (need.part for need in needs(question) if need.part > index):
        part = question.parts[at]
        apart = {name: value for name, value in given(part).items() if wrong.get(name) != value}
        if apart.keys() <= {*PARAMETERS, "horizon", "method"}:
            question = _with_part(question, at, changed(_bare(part), doubts=part.doubts, **apart))
    return _with_part(question, index, _bare(question.parts[index]))


def without_value(question: Question, index: int, key: str) -> Question:
    question = without_shared_data(question)
    part, field = question.parts[index], _field(key)
    if part.bandit and key in part.bandit:
        arms = {name: arm for name, arm in part.bandit.items() if name != key}
        return _with_part(question, index, changed(part, bandit=arms))
    if field not in given(part):
        raise InputError(f"This part has no {key}. It has: {', '.join(keys_of(question, index)) or 'nothing'}.")
    return _with_part(question, index, changed(part, **{field: None}))


def alternatives(question: Question, index: int) -> list[str]:
    """Each convention that the part would assume and that changes an answer, with the replies that set it otherwise."""
    part = solve(accepted(question)).parts[index]
    telling = {sentence for sentence, _ in part.otherwise}
    lines = []
    for convention, taken in part.assumed.items():
        if others := {option: words for option, words in convention.options.items() if words in telling}:
            key = f"conventions.{convention.key}" if convention.key in Setup.__struct_fields__ else convention.key
            lines.append(f"Assumed: {convention.options[taken]}")
            lines += [f"  Or type {key}={option}: {words}" for option, words in others.items()]
    data = data_of(question, index)
    if data.minimise is None and any(answer.quantity in ("choice", "policy") for answer in part.answers):
        lines.append("Assumed: the largest value is best. For costs, type minimise=yes")
    if data.sweeps and data.model and not data.states and (data.conventions or {}).get("sweep") != "synchronous":
        backwards = " ".join(reversed(dict.fromkeys(row.state for row in data.model)))
        lines.append(f"For a sweep in place in another order than the rows', type sweep=in-place, states={backwards}")
    return lines


def sought(part: Part) -> str:
    return ", ".join(
        ask.find + (f" ({MEANINGS[ask.quantity]})" if ask.quantity in MEANINGS else "") for ask in part.asks
    )


def keys_of(question: Question, index: int) -> list[str]:
    """What the part's data is called at a prompt."""
    return ["lambda" if name == "lam" else name for name in given(data_of(question, index))]


def need_of(question: Question, index: int, key: str) -> Need:
    """The prompt for typing one piece of data afresh."""
    shorthand = _shorthand(key, question, index)
    what, example = (shorthand.what, shorthand.example) if shorthand else (NUMBERS.get(key, "its value"), "")
    return Need("value", index, [], key, what, example)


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
        alone, part = set_value(alone, key, value), without_blank(part, key)
    changes = {name: value for name, value in given(alone).items() if before.get(name) != value}
    settled = [str(wanted) for wanted in _awaited(part) if any(_supplies(key, wanted) for key in values)]
    doubts = [doubt for doubt in part.doubts if doubt not in settled]
    if len(changes.get("bandit", ())) == 1 and len(part.asks) > 1:
        part = changed(part, ask=[ask for ask in part.asks if ask.find != "choice"])
    return _with_part(question, index, changed(part, doubts=doubts, **changes))


def _supplies(key: str, wanted: Missing) -> bool:
    field = _field(wanted.key)
    return field in (_field(key), key.partition(".")[0]) or (key == "initial" and field in ("V", "Q"))


def _values(key: str, typed: str, shorthand: Shorthand | None) -> dict[str, str]:
    """What was typed, as values of the problem file."""
    if typed.strip()[:1] in ("[", "{"):
        return {shorthand.fills if shorthand else key: typed}
    if not (rows := rows_of(typed)):
        raise InputError(f"Nothing was typed for {key}.")
    if shorthand:
        return {name: json.dumps(data) for name, data in shorthand.read(rows).items()}
    return {key: json.dumps(words_of(rows)) if _is_list(key) else typed}


def _is_list(key: str) -> bool:
    return key.startswith("features.") or key.endswith(("prior", "posterior", ".rewards", "forever"))


def _bare(part: Part) -> Part:
    return Part(label=part.label, text=part.text, marks=part.marks, options=part.options)


def _field(key: str) -> str:
    return SHORTHANDS[key].fills if key in SHORTHANDS else FIELDS.get(key, key)


def _awaited(part: Part) -> list[Missing]:
    """What the part's task still stands on, in the task's order."""
    wanted = {str(missing): missing for missing in map(_wanted, TASK_KEYS)}
    return [wanted[doubt] for doubt in part.doubts if doubt in wanted]


def _with_part(question: Question, index: int, part: Part) -> Question:
    return changed(question, parts=[*question.parts[:index], part, *question.parts[index + 1 :]])


def _with_doubt(question: Question, index: int, doubt: str) -> Question:
    part = question.parts[index]
    return _with_part(question, index, changed(part, doubts=list(dict.fromkeys([*part.doubts, doubt]))))


def _wanted(key: str) -> Missing:
    """What a task stands on, such as the n of an n-step return. It is a doubt of the part until it is supplied."""
    return Missing(key, NUMBERS.get(key, f"`{key}`"))


def _shorthand(key: str, question: Question, index: int) -> Shorthand | None:
    method = data_of(question, index).method or ""
    asks_of_actions = any(ask.quantity in ("Q", "policy", "P", "R") for ask in question.parts[index].asks)
    has_actions = key == "episodes" and (asks_of_actions or not ACTION_METHODS.isdisjoint(method.split("-")))
    if key == "episodes" and method in ("q-learning", "double-q"):
        return SHORTHANDS["episodes without the next action"]
    return SHORTHANDS.get("episodes with actions" if has_actions else key)

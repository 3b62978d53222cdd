"""The names that a question uses, and the signs that one of them is misspelt."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches

from examprep.problem.asks import Ask, split_at_commas
from examprep.problem.question import Question
from examprep.problem.setup import Setup, given, overlaid

ANY_STATE = "*"
OUR_ACTIONS = ("best", "exit")  # a row of Q that gives only its largest value; the way out of an exit cell
ASKED_OF = {
    "V": ("state",), "policy": ("state",), "Q": ("state", "action"), "trace": ("state", "action"),
    "P": ("state", "action", "state"), "R": ("state", "action", "state"),
}  # fmt: skip
MOST_LISTED = 20
_STAND_IN = re.compile(r"a|s\d*'*")  # what the reader calls an action or a state that the words do not name

Names = dict[str, dict[str, None]]  # an ordered set of each sort: state, action or arm


def names_of(question: Question) -> Names:
    return _sorted_out(*(name for setup, asks in _setups(question) for name in _used(setup, asks)))


def misspelling(question: Question) -> str:
    """Why a name must be a slip, which would otherwise be solved as a state or an action of its own."""
    for setup, asks in _setups(question):
        names = _sorted_out(*(x for x in _used(setup, asks) if not (question.text and _STAND_IN.fullmatch(x[1] or ""))))
        if found := _case_clash(names) or _stray_action(setup, names) or _stray_state(setup):
            return found
    return ""


def no_such(sort: str, name: str, known: Collection[str]) -> str:
    by_lower_case = {each.lower(): each for each in known}
    close = get_close_matches(name.lower(), by_lower_case, 1)
    listed = ", ".join(list(known)[:MOST_LISTED]) + ", ..." * (len(known) > MOST_LISTED)
    advice = f" Did you mean `{by_lower_case[close[0]]}`?" if close else ""
    return f"there is no {sort} `{name}`. The {sort}s are {listed}.{advice}"


def _case_clash(names: Names) -> str:
    for sort, each_name in names.items():
        first: dict[str, str] = {}
        for name in (name for name in each_name if len(name.rstrip("'′")) > 1):  # a and A may well be two things
            if (other := first.setdefault(name.lower(), name)) != name:
                return (
                    f"the {sort}s `{name}` and `{other}` differ only in letter case. Spell them alike, or rename one."
                )
    return ""


def _stray_action(setup: Setup, names: Names) -> str:
    for name in names["action"] if setup.actions else ():
        if name not in (*(setup.actions or ()), *OUR_ACTIONS) and not name.isdigit():  # a bare list is numbered
            return f"{no_such('action', name, setup.actions or ())} If it is one, add it to `actions`."
    return ""


def _stray_state(setup: Setup) -> str:
    """A table names a state that the model lacks, while a default would stand in for one that the table lacks."""
    modelled = dict.fromkeys(state for row in setup.model or () for state in (row.state, row.next) if state)
    known = modelled | dict.fromkeys([*(setup.states or ()), *(setup.terminal or ())])
    policy = setup.policy if isinstance(setup.policy, dict) else {}
    has_initial = setup.initial is not None
    for table, has_default in ((setup.V, has_initial), (setup.Q, has_initial), (policy, ANY_STATE in policy)):
        if table and has_default and modelled.keys() - {*table, *(setup.terminal or ())}:
            for name in (name for name in table if name not in known and name != ANY_STATE):
                return f"{no_such('state', name, known)} If it is one, list it in `states`."
    return ""


def _setups(question: Question) -> Iterator[tuple[Setup, list[Ask]]]:
    """The data as each part and each ask has it, with what is asked of it."""
    yield question, []
    setup: Setup = question
    for part in question.parts:
        setup = overlaid(setup if part.continues else question, given(part))
        asks = part.asks
        yield setup, [ask for ask in asks if not given(ask)]
        yield from ((overlaid(setup, given(ask)), [ask]) for ask in asks if given(ask))


def _sorted_out(*used: tuple[str, str | None]) -> Names:
    names: Names = {"state": {}, "action": {}, "arm": {}}
    for sort, name in used:
        if name and name != ANY_STATE:
            names[sort][name] = None
    return names


def _used(setup: Setup, asks: list[Ask]) -> Iterator[tuple[str, str | None]]:
    """Each name with its sort."""
    steps = [step for episode in setup.episodes or () for step in episode]
    cells = [mark for row in setup.grid.marks for mark in row if mark[0].isalpha()] if setup.grid else []
    for states in (setup.states, cells, setup.terminal, setup.V, setup.state_rewards, [setup.start]):
        yield from (("state", state) for state in states or ())
    for actions in (setup.actions, setup.plans, [setup.start_action], [step.next_action for step in steps]):
        yield from (("action", action) for action in actions or ())
    for row in (*(setup.model or ()), *(setup.grid.jumps if setup.grid else ()), *steps):
        yield from (("state", row.state), ("action", row.action), ("state", row.next))
    for table in (setup.Q, setup.Q2, setup.policy, setup.behaviour):
        for state, entry in table.items() if isinstance(table, dict) else ():
            yield "state", state
            yield from (("action", action) for action in ([entry] if isinstance(entry, str) else entry))
    for entries in (setup.visits, setup.traces, setup.features, *(step.traces for step in steps)):
        for entry in entries or ():
            yield from zip(("state", "action"), split_at_commas(entry), strict=False)
    for ask in asks:
        yield from zip(ASKED_OF.get(ask.quantity, ()), ask.of, strict=False)
    yield from (("arm", arm) for arm in setup.bandit or ())
    for pull in setup.history or ():
        yield from (("arm", arm) for arm in (pull.arm, *(pull.draws or ())))

"""The names that a question uses, and the signs that one of them is misspelt."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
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
MOST_LISTED = 12
LONGEST_COMPARED = 40  # characters of a name
_STAND_IN = re.compile(r"a|s\d*'*")  # what the reader calls an action or a state that the words do not name

Names = dict[str, dict[str, None]]  # an ordered set of each sort: state, action or arm


def names_of(question: Question) -> Names:
    return _sorted_out(*(name for setup, asks in _setups(question) for name in _used(setup, asks)))


def misspelling(question: Question) -> str:
    """Why a name must be a slip, which would otherwise be solved as a state or an action of its own."""
    words = set(re.findall(r"\w+", " ".join([question.text, *(part.text for part in question.parts)])))
    for setup, asks in _setups(question):
        used = [x for x in _used(setup, asks) if not (question.text and _STAND_IN.fullmatch(x[1] or ""))]
        names = _sorted_out(*used)
        found = _clash(names) or _transposed(setup) or _stray_action(setup, names) or _stray_state(setup)
        if found := found or _look_alike(setup, names, Counter(used), words):
            return found
    return ""


def new_misspelling(before: Question, after: Question) -> str:
    """One that a change has brought in. A question that had one already has been confirmed, or will be."""
    return "" if misspelling(before) else misspelling(after)


def added_by_key(before: Question, after: Question, key: str) -> Iterator[tuple[str, str, Collection[str]]]:
    """Each name that setting `key` has brought into the question, with its sort and the others of that sort."""
    known = names_of(before)
    for sort, names in names_of(after).items():
        for name in (name for name in names if known[sort] and name not in known[sort]):
            if any(f"{ahead}{name}{behind}" in f".{key}." for ahead in ". ," for behind in ".,"):
                yield sort, name, known[sort]


def no_such(sort: str, name: str, known: Collection[str]) -> str:
    by_lower_case = {each.lower(): each for each in known}
    close = get_close_matches(name.lower(), by_lower_case, 1)
    advice = f" Did you mean `{by_lower_case[close[0]]}`?" if close else ""
    return f"there is no {sort} `{name}`. The {sort}s are {listed(known)}.{advice}"


def listed(names: Iterable[str]) -> str:
    names = list(names)
    return ", ".join(names[:MOST_LISTED]) + ", ..." * (len(names) > MOST_LISTED)


def _clash(names: Names) -> str:
    for sort, each_name in names.items():
        first: dict[str, str] = {}
        for name in (name for name in each_name if len(name.rstrip("'′")) > 1):  # a and A may well be two things
            if (other := first.setdefault(_plain(name), name)) != name:
                how = "letter case" if name.lower() == other.lower() else "spaces or underscores"
                return f"the {sort}s `{name}` and `{other}` differ only in {how}. Spell them alike, or rename one."
    return ""


def _plain(name: str) -> str:
    return re.sub(r"(?<!\d)[\s_]+|[\s_]+(?!\d)", "", name.lower())  # but 1_12 is not 11_2


def _look_alike(setup: Setup, names: Names, uses: Counter[tuple[str, str | None]], words: Collection[str]) -> str:
    """A name is used once and is a keystroke from another, and no list or wording shows that both are meant."""
    lists: dict[str, list[Collection[str] | None]] = {
        "state": [setup.states, setup.terminal, setup.V, setup.Q, setup.state_rewards, _cells(setup)],
        "action": [setup.actions, setup.plans, *(setup.Q or {}).values()],
    }
    for sort, lists_of in lists.items():
        for pair in (*_near_pairs(names[sort]), *_extra_digits(names[sort])):
            name, other = sorted(pair, key=lambda each: (uses[sort, each], any(each in x for x in lists_of if x)))
            if name.lower() == other.lower() and not any(other in each for each in lists_of if each):
                continue  # a and A may well be two things, unless a list has only one of them
            if uses[sort, name] == 1 and not any(name in each and other in each for each in (*lists_of, words) if each):
                return (
                    f"the {sort} `{name}` is used only once, and looks like `{other}`. "
                    f"Spell them alike or, if both are meant, list all the {sort}s in `{sort}s`."
                )
    return ""


def _near_pairs(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Those that differ by one letter: added, swapped with the next, or changed inside the word.

    Digits, primes and the letter at either end tell real names apart, as in s1 and s2, or roomA and roomB.
    """
    plain = {name: _plain(name) for name in names if len(name) <= LONGEST_COMPARED}
    spelt: dict[str, str] = {}
    for name, word in plain.items():
        masked = (f"{word[:at]}\0{word[at + 1 :]}" for at in range(1, len(word) - 1) if word[at - 1 : at + 2].isalpha())
        yield from ((name, other) for form in (word, *masked) if (other := spelt.setdefault(form, name)) != name)
    for name, word in plain.items():
        for at in (at for at, letter in enumerate(word) if letter.isalpha()):
            before, after = word[:at], word[at + 1 :]
            swapped = before + after[:1] + word[at] + after[1:] if word[2:] else word
            yield from ((name, spelt[form]) for form in (before + after, swapped) if form != word and form in spelt)


def _extra_digits(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """A name far past the end of a run of numbered names, with one that a digit less would make it: s1, s2, s22."""
    runs: dict[str, dict[int, str]] = {}
    for name in names:
        if numbered := re.fullmatch(r"([^\W\d]*)(\d{1,6})", _plain(name)):
            runs.setdefault(numbered[1], {})[int(numbered[2])] = name
    for run in runs.values():
        *others, last = sorted(run)
        if others and others[-1] - others[0] < len(others) and last > others[-1] + 2:
            digits = str(last)
            shorter = [int(digits[:at] + digits[at + 1 :]) for at in range(len(digits)) if digits[1:]]
            yield from ((run[last], run[number]) for number in shorter if number in run)


def _transposed(setup: Setup) -> str:
    """Q's rows are named after the actions that are taken, and its columns after the states."""
    moves = [*(setup.model or ()), *(step for episode in setup.episodes or () for step in episode)]
    states = {state for move in moves for state in (move.state, move.next)}
    actions = {move.action for move in moves}
    table = setup.Q or {}
    for name, row in table.items() if states.isdisjoint(table) else ():
        if name in actions and not states.isdisjoint(row):
            return f"the action `{name}` stands where Q has its states. Write Q as {{state: {{action: value}}}}."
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


def _cells(setup: Setup) -> list[str]:
    return [mark for row in setup.grid.marks for mark in row if mark[0].isalpha()] if setup.grid else []


def _used(setup: Setup, asks: list[Ask]) -> Iterator[tuple[str, str | None]]:
    """Each name with its sort."""
    steps = [step for episode in setup.episodes or () for step in episode]
    for states in (setup.states, _cells(setup), setup.terminal, setup.V, setup.state_rewards, [setup.start]):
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
        named = zip(ASKED_OF.get(ask.quantity, ()), ask.of, strict=False)
        # A model finds a cell such as (1, 2) however it is spaced, and refuses one that it lacks
        yield from (each for each in named if not (each[1].startswith("(") and (setup.model or setup.grid)))
    yield from (("arm", arm) for arm in setup.bandit or ())
    for pull in setup.history or ():
        yield from (("arm", arm) for arm in (pull.arm, *(pull.draws or ())))

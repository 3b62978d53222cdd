"""Facts in symbols: V(s) = 3, P(s'|s, a) = 0.2, R(s, a) = 1, π(s) = left, and matrices with their vectors."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise
from operator import methodcaller

import sympy

from examprep.reading.facts.candidates import vector
from examprep.reading.planning.facts import ANY, Facts, Row
from examprep.reading.planning.names import Names
from examprep.reading.planning.syntax import ACTION, STATE
from examprep.reading.sentences.paper import Doubt, Passage, Sentence
from examprep.reading.sentences.spots import says
from examprep.reading.sentences.tokens import Token, descend, take

LETTERS = {
    "q-value": "Q",
    "worth": "V",
    "policy": "π",
    "return": "G",
    "prize": "R",
    "transition": "P",
    "chance": "P",
    "expected": "E",
}
USES = {"Q": "an action value", "V": "a state's value", "π": "the policy", "R": "a reward", "P": "a probability"}


@dataclass
class Entry:
    """What a call such as Q(s, a) points to."""

    letter: str
    state: str | None = None
    action: str | None = None
    next: str | None = None
    reward: sympy.Expr = None


def letter_of(token: Token) -> str | None:
    found = _letter(token.tags, token.symbol)
    return None if found == "E" and (token.kind != "call" or token.has("expected")) else found


@lru_cache(maxsize=10_000)
def _letter(tags: frozenset[str], symbol: frozenset[str]) -> str | None:
    return next((letter for tag, letter in LETTERS.items() if tag in tags or tag in symbol), None)


def sweep_of(token: Token) -> int | None:
    """The k of V_k or V^(k)."""
    sub = token.sub.removeprefix("k+")  # counted from the V_k that is given
    index = sub if sub.isdecimal() else token.sup.strip("()")
    return int(index) if index.isdecimal() and len(index) < 5 else None


def add_certain_names(sentences: list[Sentence], names: Names) -> None:
    """From the calls whose arguments' kinds are plain before any other name is known."""
    tokens = [token for sentence in sentences for token in sentence.tokens]
    tokens += [item[0] for token in tokens if token.kind == "group" for item in token.items]
    for call in (token for token in tokens if token.kind == "call" and not token.use):
        letter, count = letter_of(call), len(call.items)
        if letter == "V" or (letter in ("P", "R") and count > 2) or (letter in ("Q", "π") and count == 2):
            entry(call, names)


def entry(call: Token, names: Names, skips: Callable[[list[Token]], bool] = lambda item: False) -> Entry:
    """Read a call's arguments, which become names. A dot stands for all."""
    letter = letter_of(call) or ""
    items = [item[-1:] if says(item, "=", "to") else item for item in call.items]
    items = [part for item in items for part in _beside_arrow(item)]
    given = call.text.partition("|")[0].count(",") + 1 if "|" in call.text else 0
    found = Entry(letter)
    if letter == "P" and len(call.items[0]) == 3 and call.items[0][0].means("prize") and items[0][0].is_value:
        found.reward, items, given = items[0][0].take("a reward"), items[1:], 0  # P(r = 5)
    if letter == "P" and given == 2 and items[1][0].is_value:
        found.reward = items[1][0].take("a reward")
    if letter == "P" and given == 2:
        items, given = [items[0], *items[2:]], 1
    items = items[given:] + items[:given]
    if letter == "V" and len(items) == 2 and all(item[0].is_value for item in items):
        found.state = names.add(STATE, f"({','.join(call.names)})")
        take(descend([call]), "a state")
        return found
    for role, item in zip(_roles(letter, items, names), items, strict=False):
        if (not item[0].is_mark("·.*:…_") or item[1:]) and not skips(item):
            setattr(found, role, names.add(ACTION if role == "action" else STATE, item))
    return found


def _beside_arrow(item: list[Token]) -> list[list[Token]]:
    parts = groupby(item, methodcaller("is_mark", "→"))
    return [list(part) for is_arrow, part in parts if not is_arrow] or [item]


def _roles(letter: str, items: list[list[Token]], names: Names) -> tuple[str, ...]:
    kind = names.kind(items[-1][-1]) if items else None
    if len(items) == 1 and letter != "V":
        is_action = kind == ACTION or (letter == "Q" and kind is None)
        return ("action",) if is_action else ("next",) if letter == "P" else ("state",)
    if len(items) == 2 and (letter == "P" or (letter == "R" and kind == STATE)):
        if letter == "P" and kind == ACTION:
            return ("state", "action")
        return ("action", "next") if names.kind(items[0][-1]) == ACTION else ("state", "next")
    is_reversed = letter == "Q" and [item[-1].text == "s" for item in items] == [False, True]
    return ("action", "state") if is_reversed else ("state", "action", "next")


def read_symbols(passage: Passage, names: Names, facts: Facts) -> None:
    words = [token for line in passage.lines for token in line.tokens]
    nexts = [word for word in words if word.subject and word.subject.names in (["s'"], ["next"])]  # each its move's
    for line in passage.lines:
        sums = {token for token, sign in pairwise(line.tokens) if sign.is_mark("+·×")}  # only the start of a formula
        stated = [token for token in line.tokens if token.subject and token.use is None and token not in sums]
        for value in (value for value in stated if value not in nexts or not nexts[1:]):
            for subject in value.subjects:
                _state_fact(subject, value, line, words, names, facts)
    _read_matrices(passage, names, facts)


def _state_fact(
    subject: Token, value: Token, line: Sentence, passage_tokens: list[Token], names: Names, facts: Facts
) -> None:
    letter = letter_of(subject)
    if subject.kind == "word" and letter in ("V", "Q") and value.kind == "number" and _is_start(subject, value, line):
        facts.initial, facts.sweep = value.take("the starting value"), 0
        subject.take("the starting value")
    if subject.kind != "call" or letter not in USES:
        return
    if letter == "π" and len(subject.items) == 1 and value.kind == "number" and 0 < value.value < 1:
        names.add(ACTION, subject.items[0])
    found = entry(subject, names)
    is_general = subject.names[0] in ("s", "·", ".") and (
        line.has("every", "all") or _is_any_state(subject, passage_tokens, names, facts)
    )
    if letter == "π" and value.kind == "word":
        facts.set_conduct(ANY if is_general else found.state or ANY, names.add(ACTION, [value]))
    elif letter == "Q" and found.action is None and (values := vector(value)):
        for action, each in zip(names.numbered(ACTION, len(values)), values, strict=True):
            facts.set_action_value((found.state, action), each.take(USES[letter]))
    elif letter == "π" and found.action is None and (values := vector(value)):
        shares = take(values, USES[letter])
        facts.set_conduct(found.state or ANY, dict(zip(names.numbered(ACTION, len(shares)), shares, strict=True)))
    elif value.value is None:
        return
    elif letter == "Q" and found.state and not found.action and not is_general:
        subject.take(USES[letter])  # its list of values is read with the sentences
        return
    elif letter in "VQ" and (is_general or not (found.state or found.action)):
        facts.initial = value.value
    elif is_general:
        record(Entry(letter, ANY, None if found.action == "a" else found.action), value.value, facts)
    else:
        record(found, value.value, facts)
    facts.sweep = (sweep_of(subject) or 0) if letter == "V" else facts.sweep
    take([subject, value], USES[letter])


def _is_any_state(call: Token, words: list[Token], names: Names, facts: Facts) -> bool:
    """The s of R(s) or V_0(s) stands for every state, where the states have other names."""
    is_reward = letter_of(call) == "R" and not any(word.text == "s" for word in words)
    is_first = letter_of(call) == "V" and sweep_of(call) == 0 and names.are_tabled and "s" not in facts.sources
    return (is_reward or is_first) and len(call.items) == 1 and not set(names.states) <= {"s", "s'"}


def _is_start(subject: Token, value: Token, line: Sentence) -> bool:
    is_symbol = len(subject.base) == 1
    return is_symbol and (sweep_of(subject) == 0 or (line.has("initial") and not subject.sup and value.value == 0))


def record(found: Entry, value: sympy.Expr, facts: Facts) -> None:
    if found.letter == "V" and found.state:
        facts.set_value(found.state, value)
    elif found.letter == "Q" and found.action:
        facts.set_action_value((found.state, found.action), value)
    elif found.letter in "πP" and found.action and not found.next:
        facts.set_conduct(found.state or ANY, {found.action: value})
    elif found.letter == "P":
        facts.rows.append(Row(found.state, found.action, found.next, value, found.reward))
    elif found.letter == "R":
        facts.rows.append(Row(found.state, found.action, found.next, reward=value))
    else:
        raise Doubt(f"It is not clear what {found.letter} = {value} belongs to.")


def _matrix(token: Token) -> list[list[Token]]:
    rows = [vector(item[0]) if len(item) == 1 else [] for item in token.items] if token.kind == "group" else []
    return rows if rows and all(len(row) == len(rows) for row in rows) else []


def _read_matrices(passage: Passage, names: Names, facts: Facts) -> None:
    """A square P or R, and vectors r and V, whose order is that in which the states are listed."""
    for line in passage.sentences:
        for at, group in enumerate(line.tokens):
            if group.kind != "group" or group.use or (group.text[0] == "{" and not group.subject):
                continue
            head = group.subject or next((t for t in reversed(line.tokens[:at]) if letter_of(t)), None)
            rows, values = _matrix(group), vector(group)
            letter = letter_of(head) if head else "P" if rows else None
            action = _scripted_action(head, names) if head and letter in ("P", "R") else None
            if rows and letter in ("P", "R"):
                states = names.numbered(STATE, len(rows))
                for state, row in zip(states, rows, strict=True):
                    for landing, value in zip(states, row, strict=True):
                        if value.value != 0 or letter == "R":
                            record(Entry(letter, state, action, landing), value.value, facts)
            elif values and letter == "V" and any("][" in token.text for token in passage.tokens):
                for index, value in enumerate(values):  # a list in code is numbered from 0
                    record(Entry(letter, names.add(STATE, str(index))), value.value, facts)
            elif values and head and _is_by_state(letter, len(values), passage, names):
                for state, value in zip(names.numbered(STATE, len(values)), values, strict=True):
                    record(Entry(letter or "", state, action), value.value, facts)
                facts.sweep = sweep_of(head) or 0 if letter == "V" else facts.sweep
            else:
                continue
            take(descend([group, *filter(None, [head])]), USES[letter or ""])


def _scripted_action(head: Token, names: Names) -> str | None:
    """The action of P_left, R^a or T(left)."""
    script = head.names[0] if len(head.items) == 1 else head.sub or head.sup.strip("()")
    return None if script in ("", "π", "0", "ss'", "s", "ij") else names.add(ACTION, script)


def _is_by_state(letter: str | None, count: int, passage: Passage, names: Names) -> bool:
    has_matrix = any(len(_matrix(token)) == count for token in passage.tokens)
    is_tabled = letter == "V" and names.are_tabled and len(set(names.states) - {"s", "s'"}) == count
    return letter in ("V", "R") and (has_matrix or is_tabled or (count > 1 and len(names.declared) == count))


def read_lets(passage: Passage, known: Facts, facts: Facts) -> None:
    """Values for letters that stand in the data: "now let p = 0.3"."""
    numbers = [x for row in known.rows for x in (row.chance, row.reward) if x is not None]
    numbers += [x for plan in known.plans.values() for x in plan.rewards + plan.forever]
    tokens = [token for token in passage.tokens if token.value is not None]
    numbers += [token.value for token in tokens if token.kind == "formula"]
    symbols = {symbol.name for number in numbers for symbol in number.free_symbols}
    for token in tokens:
        if token.kind == "number" and token.use is None and token.subject and token.subject.text in symbols:
            facts.let[token.subject.text] = token.take(f"the value of {token.subject.text}")

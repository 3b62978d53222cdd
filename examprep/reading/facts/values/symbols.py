"""Numbers given by symbol: Q(s, a) = 2, V(A) = V(B) = 0, Q(s, ·) = [1, 2], π(a|s) = 0.3, and code's literals."""

from collections.abc import Iterator

from examprep.reading.facts.candidates import mentions, vector
from examprep.reading.facts.values import entries
from examprep.reading.facts.values.entries import BEST, CHANCES, EVERY, THERE, Entry, entry, is_for_actions
from examprep.reading.facts.values.names import SORTS, WILDCARDS, Names, is_name, name_of
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import EDGE, Spot, first, says, spots
from examprep.reading.sentences.tokens import Token, descend, take

Key = tuple[str, str | None]
STATE_LETTERS, ACTION_LETTERS = ("s", "S", "x", "st"), ("a", "a'")


def key_of(call: Token, names: Names) -> Key | None:
    """The state and action in a call's brackets, which become known names. A dot stands for every one."""
    words = _arguments(call)
    if entries.kind_of([call]) in CHANCES and words and (len(words) == 1 or names.knows("action", words[0])):
        if len(words) > 1 or not names.knows("state", words[0]):
            words = [words[1] if words[1:] else EVERY, words[0]]
    elif "|" in call.text:
        words.reverse()
    if not 0 < len(words) < 3:
        return None
    state, *action = (w if w == EVERY else names.add(sort, w) for sort, w in zip(SORTS, words, strict=False))
    return state, action[0] if action else None


def model_key(call: Token, names: Names) -> tuple[str, ...]:
    """The names in T(s, a, t), P(t | s, a) or R(s, a); none where they are only the letters of a definition."""
    words = [name_of(item) for item in call.items]
    if len(words) == 2 and "|" in call.text:  # a process without actions
        return () if words == ["s'", "s"] else tuple(names.add("state", word) for word in reversed(words))
    state, action, *landing = [*words[1:], words[0]] if "|" in call.text else words
    if state in STATE_LETTERS and action in ("a", "at") and all(name in ("s'", "s0", "st+1") for name in landing):
        return ()
    landing = [names.add("state", name) for name in landing if name not in WILDCARDS]
    return names.add("state", state), names.add("action", action), *landing


def _arguments(call: Token) -> list[str]:
    items = call.items
    if len(items) == 1 and items[0][0].kind == "group" and is_for_actions(call):
        items = items if is_name(items[0][0]) and call.text.endswith(")") else items[0][0].items  # Q[(s, a)]
    if any(token.kind in ("call", "formula") for item in items for token in item):
        return []
    words = [EVERY if item[0].text in WILDCARDS and len(item) == 1 else name_of(item) for item in items]
    is_cell = all(map(str.isdecimal, words[:2])) and len(words) == 2 + is_for_actions(call)  # V(2, 3)
    return [f"({words[0]},{words[1]})", *words[2:]] if is_cell and entries.kind_of([call]) not in CHANCES else words


def stated_entries(line: Sentence, names: Names) -> Iterator[Entry]:
    lists = {mention.values[0]: mention.values for mention in mentions(line)}
    places = {spot.token: spot for spot in spots(line.tokens)}
    places |= {value: Spot([value], 0) for token in line.tokens for value in vector(token) if value.subject}
    for token, spot in places.items():
        for subject in token.subjects if token.use is None and not is_relative(token, spot.following) else ():
            if found := list(_stated(places.get(subject, Spot([subject], 0)), spot, lists.get(token, [token]), names)):
                subject.take("given")
                yield from found


def is_relative(number: Token, following: Token) -> bool:
    """As in "half of V(A)" and "3 higher", which give no value outright."""
    is_share = number.has("spelt", "fraction", "percent") and says(following, "of", "that", "the") and number.value != 0
    return number.kind == "number" and (is_share or following.has("relative"))


def _stated(subject: Spot, value: Spot, values: list[Token], names: Names) -> Iterator[Entry]:
    symbol = next((token for token in descend([subject.token]) if token.kind == "call"), subject.token)
    kind = entries.kind_of([symbol])
    if kind is None or symbol.sub == "new" or (subject.token.kind == "formula" and not _is_max(subject)):
        return
    if len(symbol.items) == 1 and is_for_actions(symbol) and (place := _opening_place(subject, names)):
        pair = place, names.add("action", symbol.names[0])
        yield from _assigned(kind, pair, values, symbol, names)
    elif symbol.kind == "call" and (key := key_of(symbol, names)):
        yield from _assigned(kind, _widened(key, subject, value), values, symbol, names)
    elif _is_literal(value.token) and (value.token.text[0] != "(" or ":" in value.token.text):
        yield from _literal(kind, (THERE,) if "next" in symbol.text else (), value.token, symbol, names)


def _opening_place(symbol: Spot, names: Names) -> str | None:
    """The state of "In B, Q(left) = 3 and Q(right) = 5" and of "in the next state, Q(left) = 3"."""
    one, two, *_ = *(token for token in symbol.tokens[:4] if not says(token, "the", "state")), EDGE, EDGE
    if moves := [word for word in symbol.before(30) if word.has("to", "next-state")]:
        is_action = not any(item[0].means("state", "next-state", "present") for item in symbol.token.items)
        return THERE if moves == [two] and two.has("next-state") and one.has("at") and is_action else None
    is_place = says(one, "in", "on", "at") and two.kind == "word" and not two.has("data", "determiner", "unit")
    return names.add("state", two.name) if is_place else None


def _is_max(subject: Spot) -> bool:
    """As in "max_a Q(s', a)"."""
    word = first(t for t in reversed(subject.before(3)) if not says(t, *ACTION_LETTERS, "of", "over", "_", "the", "is"))
    return subject.token.text.startswith("max") or word.has("best") or word.base == "max"


def _widened(key: Key, subject: Spot, value: Spot) -> Key:
    """In "Q(s, a) = 0 for all s" the names are only variables."""
    state, action = key
    if _is_max(subject):
        return state, BEST
    rest = [token for token in value.after(6) if not says(token, ",", "(", "for", "in", "at", "initially")]
    is_of_others = says(value.after(2), ",") and says(first(rest), "all") and len(first(rest[1:]).base) > 1
    is_for_all = (first(rest).has("every") and not is_of_others) or says(first(rest), "∀")
    is_for_actions_alone = first(rest[1:]).has("action") or says(first(rest[1:]), *ACTION_LETTERS)
    is_general = subject.previous.has("every") or says(value.before(3), "initialised", "initialized")
    if state in STATE_LETTERS and (is_general or (is_for_all and not is_for_actions_alone)):
        return EVERY, EVERY if action in (*ACTION_LETTERS, "at") else action
    return (state, EVERY) if is_for_all and action in ACTION_LETTERS and not first(rest[1:]).has("state") else key


def _assigned(kind: str, key: Key, values: list[Token], symbol: Token, names: Names) -> Iterator[Entry]:
    (state, action), value = key, values[0]
    is_row = action in (None, EVERY, *ACTION_LETTERS) and (is_for_actions(symbol) or kind != "value")
    if value.kind == "group" and is_row:
        yield from _literal(kind, (state,), value, symbol, names)
    elif len(values) > 1 and is_row and (action in (None, EVERY) or state.endswith("'")):
        yield from (entry(kind, state, entries.position(at), each, symbol) for at, each in enumerate(values))
    elif value.kind == "number" or (value.value is not None and kind in CHANCES):
        yield entry(kind, state, action, value, symbol)


def _is_literal(token: Token) -> bool:
    """A dictionary or a matrix. A plain list is left to the prose around it, which says whose its numbers are."""
    return token.kind == "group" and bool(token.items) and not vector(token)


def _literal(kind: str, outer: tuple[str, ...], group: Token, symbol: Token, names: Names) -> Iterator[Entry]:
    for at, item in enumerate(group.items):
        *label, value = [token for token in item if not token.is_mark(":=→")] or item
        path = (*outer, *(_label_names(label, value, symbol) or [entries.position(at)]))
        if first(label).kind == "call" or len(path) > 2:
            return
        if value.kind == "group" and len(path) == 1:
            yield from _literal(kind, path, value, symbol, names)
            take(label, "a name")
        elif value.kind == "number":
            path = (EVERY, *path) if kind in CHANCES and len(path) == 1 else path
            state, *action = (
                name if name[0] == "#" or name in (EVERY, THERE) else names.add(sort, name)
                for sort, name in zip(SORTS, path, strict=False)
            )
            yield entry(kind, state, action[0] if action else None, value, symbol)
            take(label, "a name")


def _label_names(label: list[Token], value: Token, symbol: Token) -> list[str]:
    """A dictionary's key: one name, or a state and an action."""
    key = first(label)
    is_cell = is_name(key) and (value.kind == "group" or not is_for_actions(symbol))
    return [name_of(item) for item in (key.items if key.kind == "group" and not is_cell else [label]) if item]

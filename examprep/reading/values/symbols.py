"""Numbers given by symbol: Q(s, a) = 2, V(A) = V(B) = 0, Q(s, ·) = [1, 2], π(a|s) = 0.3, and code's literals."""

from collections.abc import Iterator

import sympy

from examprep.reading.candidates import mentions, vector
from examprep.reading.paper import Passage, Sentence
from examprep.reading.tokens import Token, descend
from examprep.reading.values.entries import BEST, EVERY, THERE, Entry, entry, is_for_actions, kind_of, position
from examprep.reading.values.names import WILDCARDS, Names, is_name, looks_like, name_of

Key = tuple[str, str | None]


def key_of(call: Token, names: Names) -> Key | None:
    """The state and action in a call's brackets, which become known names. A dot stands for every one."""
    items = call.items
    if call.kind == "group" and is_name(call):
        return names.add("state", call.name), None
    if len(items) == 1 and len(items[0]) == 1 and items[0][0].kind == "group" and is_for_actions(call):
        items = items if is_name(items[0][0]) and call.text.endswith(")") else items[0][0].items  # Q[(s, a)]
    words = [EVERY if item[0].text in WILDCARDS and len(item) == 1 else name_of(item) for item in items]
    if any(token.kind in ("call", "formula") for item in items for token in item) or not 0 < len(words) < 4:
        return None
    is_policy = kind_of([call]) in ("policy", "behaviour")
    if all(map(str.isdecimal, words[:2])) and len(words) == 2 + is_for_actions(call) and call.kind == "call":
        words = words if is_policy else [f"({words[0]},{words[1]})", *words[2:]]  # V(2,3)
    if is_policy and len(words) == 1 and not names.knows("state", words[0]):
        words = [EVERY, *words]
    elif len(words) == 2 and ("|" in call.text or (is_policy and names.knows("action", words[0]))):
        words.reverse()
    if len(words) > 2:
        return None
    state = words[0] if words[0] == EVERY else names.add("state", words[0])
    return state, None if len(words) == 1 else EVERY if words[1] == EVERY else names.add("action", words[1])


def stated_entries(passage: Passage, names: Names) -> list[Entry]:
    return [each for line in passage.lines for each in _in_sentence(line, names)]


def _in_sentence(line: Sentence, names: Names) -> Iterator[Entry]:
    tokens = line.tokens
    lists = {mention.values[0]: mention.values for mention in mentions(line)}
    places = {token: at for at, token in enumerate(tokens)}
    for at, token in enumerate(tokens):
        if token.text[0] == "{" and token.use is None and _is_literal(token) and not any(map(kind_of, ([s] for s in token.subjects))):
            yield from _announced(tokens[:at], token, names)
        for subject in token.subjects if token.use is None else ():
            before = tokens[max(places.get(subject, 0) - 3, 0) : places.get(subject, 0)]
            symbol = next((each for each in descend([subject]) if each.kind == "call"), subject)
            kind = kind_of([symbol])
            if kind is None or symbol.sub == "new" or (subject.kind == "formula" and not _is_max([subject])):
                continue
            if symbol.kind == "call" and (key := key_of(symbol, names)):
                if _is_max([*before, subject]):
                    key = key[0], BEST
                elif _is_for_all(key, tokens[at + 1 : at + 7], before):
                    key = EVERY, key[1] and EVERY
                elif _is_for_all((key[1] or "", None), tokens[at + 1 : at + 7], []):
                    key = key[0], EVERY
                found = list(_assigned(kind, key, lists.get(token, [token]), symbol, names))
            else:
                found = list(_literal(kind, (), token, symbol, names)) if _is_literal(token) else []
            if found:
                subject.take("given")
                yield from found


def _announced(before: list[Token], group: Token, names: Names) -> Iterator[Entry]:
    """A dictionary after words such as "the Q-values for s4 are"."""
    symbol = next((token for token in reversed(before) if token.has("value")), None)
    if symbol is not None:
        words = before[before.index(symbol) :]
        owners = [name for token in words if (name := names.state(token) or (looks_like(token) == "state" and token.name))]
        outer = (names.add("state", owners[-1]),) if owners else (THERE,) if any(t.has("next-state") for t in before) else ()
        yield from _literal("value", outer, group, symbol, names)


def _is_max(tokens: list[Token]) -> bool:
    """Whether the last of them is a maximum, as in "max_a Q(s', a)"."""
    *before, last = tokens
    words = [token for token in before if token.text not in ("a", "a'", "of", "over", "_", "the", "is")]
    return (last.kind == "formula" and last.text.startswith("max")) or (
        bool(words) and (words[-1].has("best") or words[-1].base == "max")
    )


def _is_for_all(key: Key, after: list[Token], before: list[Token]) -> bool:
    """In "Q(s, a) = 0 for all s" the names are only variables."""
    if key[0] not in ("s", "S", "x", "a", "a'", "st"):
        return False
    rest = [token for token in after if not token.is_mark(",(") and token.text not in ("for", "in", "at", "initially")]
    is_for_all = bool(rest) and (rest[0].has("every") or rest[0].text == "∀")
    only_actions = len(rest) > 1 and (rest[1].has("action") or rest[1].text in ("a", "a'")) and key[0][0] != "a"
    return (is_for_all and not only_actions) or any(token.has("every") for token in before[-1:])


def _assigned(kind: str, key: Key, values: list[Token], symbol: Token, names: Names) -> Iterator[Entry]:
    (state, action), first = key, values[0]
    is_row = action in (None, EVERY, "a", "a'") and (is_for_actions(symbol) or kind != "value")
    if first.kind == "group" and is_row:
        yield from _literal(kind, (state,), first, symbol, names)
    elif len(values) > 1 and is_row and (action in (None, EVERY) or state.endswith("'")):
        yield from (entry(kind, state, position(at), value, symbol) for at, value in enumerate(values))
    elif first.kind == "number" or (first.value is not None and kind != "value"):
        yield entry(kind, state, action, first, symbol)
    elif kind in ("policy", "behaviour") and first.kind == "word" and len(symbol.items) == 1:
        state = names.add("state", name_of(symbol.items[0]))
        first.take(f"action in {state}")
        yield Entry(kind, state, names.add("action", first.name), sympy.S.One, symbol)


def _is_literal(token: Token) -> bool:
    """A dictionary or a matrix. A plain list is left to the prose around it, which says whose its numbers are."""
    return token.kind == "group" and bool(token.items) and not vector(token)


def _literal(kind: str, outer: tuple[str, ...], group: Token, symbol: Token, names: Names) -> Iterator[Entry]:
    if not outer and "next" in symbol.text:
        outer = (THERE,)
    for at, item in enumerate(group.items):
        *label, value = [token for token in item if not token.is_mark(":=→")] or [group]
        keys = label[0].items if len(label) == 1 and label[0].kind == "group" else [label] if label else []
        if len(keys) == 2 and is_name(label[0]) and (value.kind == "group" or not is_for_actions(symbol)):
            keys = [label]  # coordinates
        if label and label[0].kind == "call":
            return
        path = (*outer, *(map(name_of, keys) if keys else [position(at)]))
        if value.kind == "group" and len(path) == 1 and value is not group:
            yield from _literal(kind, path, value, symbol, names)
        elif value.is_value and len(path) <= 2:
            if kind in ("policy", "behaviour") and len(path) == 1:
                path = (EVERY, *path)
            state, *action = (
                name if name[0] == "#" or name in (EVERY, THERE) else names.add(sort, name)
                for sort, name in zip(("state", "action"), path, strict=False)
            )
            yield entry(kind, state, action[0] if action else None, value, symbol)
        else:
            continue
        for token in label:
            token.take("a name")

"""Whose a number in a sentence is: "the Kitchen at 12", "9 for wait", "the best entry there is 7", "all start at 0"."""

from collections.abc import Iterator
from itertools import pairwise

from examprep.reading.candidates import Mention, name_runs
from examprep.reading.tokens import Token, take
from examprep.reading.values.entries import (
    BEST,
    EVERY,
    HERE,
    NEXT_TAKEN,
    TAKEN,
    THERE,
    Entry,
    entry,
    is_for_actions,
    kind_of,
    position,
)
from examprep.reading.values.names import Names, is_name
from examprep.reading.values.symbols import Key, key_of


def told_entries(kind: str, mention: Mention, names: Names, context: str | None) -> list[Entry]:
    """The entries of a mention that is known to be of this kind. `context` is the state last spoken of."""
    values, words = mention.values, own_words(mention, names)
    symbol = next((token for token in words if kind_of([token]) == kind), None)
    stated = {subject for token in mention.sentence.tokens for subject in token.subjects}
    calls = [token for token in words if token.kind == "call" and kind_of([token]) == kind and token not in stated]
    pairs = [key for token in words if (is_pair(token) or token in calls) and (key := key_of(token, names))]
    if pairs and _has(words, "best") and pairs[-1][1] in (None, EVERY, "a", "a'"):
        pairs = [(pairs[-1][0], BEST)]
    elif len(pairs) == 1 and len(values) > 1:
        context, pairs = pairs[0][0], []
    take(calls if not mention.sentence.is_request or len(values) > 1 else [], "given")
    states = _named(mention, words, names, "state")
    actions = _named(mention, words, names, "action")
    if len(values) > 1:
        keys = _listed_keys(kind, mention, words, pairs, states, actions, context)
        take((token for token in words if token.kind == "label"), "a name")
        return [entry(kind, *key, value, symbol) for key, value in zip(keys, values, strict=False)]
    keys = (pairs if _has(words, "all") else pairs[-1:]) or list(_single_keys(kind, words, states, actions, context))
    take((token for token in words if keys and (token.kind == "label" or is_pair(token))), "a name")
    return [entry(kind, *key, values[0], symbol) for key in keys]


def is_pair(token: Token) -> bool:
    """A state and an action in brackets."""
    return (
        token.kind == "group"
        and token.text[0] == "("
        and len(token.items) == 2
        and not is_name(token)
        and all(len(item) <= 2 and all(map(is_name, item)) for item in token.items)
    )


def own_words(mention: Mention, names: Names) -> list[Token]:
    """The words that say whose it is: those before it in its clause, and a phrase such as "for wait" after it."""
    lead, tail = _lead(mention, names), mention.tail
    lead = mention.before[-len(lead) - 1 :] if lead and lead[0].text == "a" and mention.before[-len(lead) - 1 :][0].text == "then" else lead
    if tail[:1] and (
        (tail[0].has("owner", "every", "onward", "initial") and tail[0].text != "with")
        or tail[0].is_mark("(∀")
        or tail[0].text in ("if", "when", "as")
    ):
        end = next((at for at, token in enumerate(tail) if token.is_mark(")") or token.has("wh")), len(tail))
        has_own_number = len(tail) == len(mention.after) and tail[-1].end < mention.sentence.tokens[-1].start
        return lead + ([] if has_own_number and end == len(tail) and tail[0].has("onward") else tail[:end])
    return lead


def _lead(mention: Mention, names: Names) -> list[Token]:
    """Its clause, which goes on across the commas and the "and" of a list of names."""
    before = mention.before
    start = len(before) - len(mention.lead)
    while (
        1 < start < len(before)
        and _is_named(before[start - 2], names)
        and any(_is_named(token, names) for token in before[start : start + 2])
    ):
        if start - 2 <= 2 and mention.sentence.tokens[0] is not before[0] and before[0].has("owner"):
            break  # that name belongs to the number before: "9 for wait, cruise 16"
        if not (len(mention.values) > 1 or any(token.has("all") or token.text == "are" for token in before[start:] + mention.tail[:1])):
            break
        start = max(
            (at + 1 for at in range(start - 1) if before[at].is_mark(",;") or before[at].has("boundary")), default=0
        )
    return before[start:]


def _is_named(token: Token, names: Names) -> bool:
    return bool(names.state(token) or names.action(token)) or is_pair(token) or (token.kind == "call" and not token.use)


def _named(mention: Mention, words: list[Token], names: Names, sort: str) -> list[str]:
    """The names among the words. For a list, as many names listed together anywhere in the sentence will do."""
    find = names.state if sort == "state" else names.action
    if len(mention.values) > 1:
        runs = [run for run in name_runs(mention.sentence.tokens, find) if len(run) == len(mention.values)]
        if runs:
            run = min(
                runs,
                key=lambda run: (
                    abs(run[0].start - mention.values[0].start) + 40 * (run[0].start > mention.values[0].start)
                ),
            )
            take(run, "a name")
            return [find(token) or "" for token in run]
    found = [name for token in words if (name := find(token))]
    if sort == "action" and not found:
        verbs = [token for token in words if token.text.endswith("ing") and token.kind == "word"]
        found = [name for token in verbs if (name := names.inflected_action(token))]
    is_listed = any(len(run) == len(found) > 1 for run in name_runs(words, find))
    after = [token for token in words if token.start > mention.values[-1].start and find(token)]
    return found if is_listed else [find(after[0]) or ""] if after else found[-1:]


def pieces(token: Token) -> list[str]:
    """The words of a name from code, such as next_q_max."""
    return token.text.casefold().split("_") if "_" in token.text and token.kind == "word" else []


def _has(words: list[Token], *tags: str) -> bool:
    return any(token.has(*tags) for token in words)


def _is_onward(words: list[Token]) -> bool:
    primed = any(token.sup == "'" or "+1" in token.sub or {"next", "prime"} & set(pieces(token)) for token in words)
    primed |= any((verb.has("to") or verb.text == "then") and not verb.has("equals") and noun.text == "a" for verb, noun in pairwise(words))
    primed |= any(verb.has("does") and sign.text in ("to", "into") for verb, sign in pairwise(words))
    return (
        primed
        or _has(words, "next-state", "next-action")
        or any(
            token.has("onward") and token.text.casefold() not in ("then", "where", "there", "whose") for token in words
        )
    )


def _place(words: list[Token], states: list[str], context: str | None, default: str) -> str:
    if states:
        return states[-1]
    if _is_onward(words):
        return THERE
    is_present = any(token.has("present") and token.text.casefold() not in ("now", "currently") for token in words)
    return HERE if is_present and default == HERE else context or default


def _listed_keys(
    kind: str,
    mention: Mention,
    words: list[Token],
    pairs: list[Key],
    states: list[str],
    actions: list[str],
    context: str | None,
) -> list[Key]:
    count = len(mention.values)
    if len(pairs) == count:
        return pairs
    if len(states) == count:
        return [(state, actions[0] if len(actions) == 1 else None) for state in states]
    if len(states) > 1 or (len(actions) > 1 and len(actions) != count):
        return []
    if (
        kind in ("value", "trace")
        and not any(map(is_for_actions, words))
        and any(t.base in ("V", "v", "e") for t in words)
    ):
        return [(position(at), None) for at in range(count)]
    state = _place(words, states, context if kind == "value" else None, THERE if kind == "value" else EVERY)
    return [(state, actions[at] if len(actions) == count else position(at)) for at in range(count)]


def _single_keys(
    kind: str, words: list[Token], states: list[str], actions: list[str], context: str | None
) -> Iterator[Key]:
    is_general = _has(words, "every", "other") or any(token.text.casefold() == "both" for token in words)
    if kind in ("policy", "behaviour"):
        state = states[-1] if states else EVERY
        yield from (
            (state, action)
            for action in actions or [BEST if _has(words, "best", "greedy") else EVERY if is_general else TAKEN]
        )
    elif _has(words, "best", "greedy", "best-action") or any({"max", "best"} & set(pieces(token)) for token in words):
        yield _place(words, states, None if _is_onward(words) else context, THERE), BEST
    elif len(states) > 1 or len(actions) > 1:
        yield from ((s, a) for s in states or [_place(words, [], context, HERE)] for a in actions or [None])  # type: ignore[list-item]
    elif actions:
        yield EVERY if is_general and not states else _place(words, states, context, HERE), actions[0]
    elif is_general or (not states and _is_start(words)):
        is_local = states or _is_onward(words) or any(token.text in ("there", "whose") for token in words)
        yield (
            (_place(words, states, context, THERE), EVERY)
            if (is_local and not _has(words, "initial")) or states
            else (EVERY, None)
        )
    elif _has(words, "next-action") or (_has(words, "action") and _has(words, "does") and not states and context == THERE):
        yield THERE, NEXT_TAKEN
    else:
        yield _place(words, states, context, HERE), None


def _is_start(words: list[Token]) -> bool:
    """Whether it is where the whole table starts: "the values are initialised to", "a table of", "Q starts at"."""
    is_whole = any(
        (kind_of([token]) and token.text.endswith(("s", "table", "function"))) or token.text in ("Q", "V")
        for token in words
    )
    is_table = any(token.text.endswith("table") for token in words)
    is_initialised = any(token.text.casefold().startswith("init") for token in words)
    return not _is_onward(words) and (
        (is_whole and (is_table or _has(words, "initial"))) or (is_initialised and not any(kind_of([t]) for t in words))
    )

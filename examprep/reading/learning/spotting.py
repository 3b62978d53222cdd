"""Finding the names that only the prose gives: "states A and B", "from the Hall", "takes action charge"."""

from collections import Counter

from examprep.reading.candidates import mentions
from examprep.reading.paper import Sentence
from examprep.reading.tokens import Token, take
from examprep.reading.values.names import Names, Sort, is_name, looks_like, name_of
from examprep.reading.values.prose import is_pair
from examprep.reading.values.symbols import key_of

FUNCTION_WORDS = ("plain", "equals", "link", "owner", "boundary", "and", "determiner", "wh", "every", "data", "method", "unit", "to", "at")


def could_name(token: Token, names: Names) -> bool:
    """Whether a word is free to be a name: it is no word of ours, or is a lone letter, or a usual action."""
    if not is_name(token) or token.use is not None or names.is_article(token) or token.is_mark("→←"):
        return False
    if token.text in ("i", "u") or " " in token.text and token.kind == "word" and token.tags or (token.text.endswith("ly") and len(token.text) > 5):
        return False
    if token.kind != "word" or len(token.base) == 1:
        return not (token.base == "G" and (token.sub or token.sup)) and not token.has("gamma", "alpha", "epsilon", "lambda", "td-error", "ratio", "policy")
    if token.text.istitle() and names.is_placed(token) and not token.has("method", "reference", "data", "unit"):
        return True
    return token.has("likely-action") or not token.has(*FUNCTION_WORDS, "earns", "onward", "from", "present", "other")


def _stands_out(token: Token) -> bool:
    """A name by its form: a capital, an index or coordinates."""
    return token.kind in ("group", "label") or (token.kind == "word" and (token.text[0].isupper() or token.sub.isdecimal()))


def spot_declared(line: Sentence, names: Names) -> None:
    """Lists after a plural noun or a set's symbol: "two actions, stay and go", "S = {A, B}"."""
    tokens = line.tokens
    for at, noun in enumerate(tokens):
        if noun.has("state", "not-terminal") and noun.text.endswith("state") and any(t.text in ("one", "single", "only", "sole") for t in tokens[max(at - 2, 0) : at]):
            named = [t for t in tokens[at + 1 : at + 4] if could_name(t, names) and (len(t.base) == 1 or _stands_out(t))]
            names.listed["state"] = [names.add("state", named[0].name if named else "s")]
        is_set = noun.text in ("S", "A") and tokens[at + 2 : at + 3] and tokens[at + 2].text.startswith("{")
        if not (is_set or (noun.has("state", "action", "not-terminal") and noun.text.endswith("s") and noun.kind == "word")):
            continue
        sort: Sort = "state" if noun.means("state", "not-terminal") else "action"
        listed = _listed(tokens[at + 1 :], names)
        if len(listed) > 1 and not (at and tokens[at - 1].has("terminal")):
            found = [names.add(sort, name_of(item)) for item in listed]
            is_sequence = len(set(found)) < len(found) or (sort == "action" and any(t.has("reward") and t.text.endswith("s") for t in tokens) and line.has("episode"))
            if not is_sequence:
                names.listed[sort] = names.listed[sort] or found
            if (sort == "action" and not is_sequence) or not line.has("visit", "episode", "value"):
                take((token for item in listed for token in item), f"one of the {sort}s")


def _listed(tokens: list[Token], names: Names) -> list[list[Token]]:
    start = next((at for at, t in enumerate(tokens[:4]) if not (t.is_mark(",:(=-") or (t.text in ("are", "namely", "called", "named", "available", "A", "S") and tokens[at + 1 : at + 2] and not tokens[at + 1].is_mark(",") and not tokens[at + 1].has("and")))), 0)
    rest = tokens[start:]
    if rest and rest[0].kind == "group" and not is_name(rest[0]):
        return rest[0].items if all(len(item) <= 2 and is_name(item[-1]) for item in rest[0].items) else []
    found: list[list[Token]] = []
    is_last = False
    for at, token in enumerate(rest):
        if (token.is_mark(",/") or token.has("and")) and found:
            is_last |= token.has("and")
        elif (not found or not is_name(rest[at - 1]) or rest[at - 1].has("and")) and (could_name(token, names) or names.action(token) or names.state(token)) and token.kind != "number":
            found.append([token])
            if is_last:
                break
        else:
            break
    return found


def spot_names(line: Sentence, names: Names, uses_actions: bool) -> None:
    tokens, routes = line.tokens, _routes(line)
    for at, token in enumerate(tokens):
        if token.use is None and is_pair(token) and uses_actions and not any(item[0].has("data") for item in token.items) and not all(item[0].has("state", "action", "reward") for item in token.items):
            key_of(token, names)
        if not could_name(token, names) or names.state(token) or names.action(token):
            continue
        before = [each for each in tokens[max(at - 4, 0) : at] if not each.is_mark("'\"") and each.text not in ("the", "a", "an")]
        is_end = any(each.is_mark("→") for each in tokens[max(at - 1, 0) : at + 2]) and not line.is_request and token.kind != "number"
        sort = "state" if is_end or token in routes else _sort(token, before, tokens[at + 1 : at + 4], names)
        if sort == "state" or (sort == "action" and uses_actions):
            names.add(sort, name_of([token]))
    _spot_owners(line, names, "action" if uses_actions else "state")


def spot_plain_states(lines: list[Sentence], names: Names) -> None:
    """Where too few states have been found, plain words will do: "while cool", "at the airport"."""
    if len(names.all("state")) > 1:
        return
    often = Counter(token.text.casefold() for line in lines for token in line.tokens)
    for line in lines:
        tokens = [token for token in line.tokens if token.text != "the"]
        for before, token, after in zip(tokens, tokens[1:], [*tokens[2:], None], strict=False):
            is_alone = token.kind == "word" and not token.tags and not token.use and not names.action(token) and not (after and after.kind == "word" and not after.tags and not names.action(after))
            is_place = before.has("from", "at", "to") and before.text not in ("to", "on", "through", "via")
            is_told = line.has("does", "earns", "reward", "cost") and not line.is_request
            if is_alone and len(token.base) > 1 and not token.text.endswith(("ing", "ly")) and ((is_place and (is_told or often[token.text.casefold()] > 1)) or (before.text in ("to", "of", "for") and line.has("value") and often[token.text.casefold()] > 1)):
                names.add("state", token.name)


def _sort(token: Token, before: list[Token], after: list[Token], names: Names) -> Sort | None:
    if token.kind == "label":
        return looks_like(token)
    subject = token.subject
    if subject and subject.kind == "word" and (subject.means("state", "next-state") != subject.means("action", "next-action")):
        is_index = token.kind == "number" and (not before[-1].is_mark("=:,") or subject.sub.isdecimal() or (subject.text in ("A", "S", "a") and not token.value.is_Integer))
        return None if is_index or (names.knows("state", subject.name) and len(subject.text) == 1 and subject.text not in "sS") else "state" if subject.means("state", "next-state") else "action"
    if not before or token.kind == "number":
        return looks_like(token) if token.kind != "number" and not token.has("likely-action") and token.kind != "group" else None
    last = before[-1]
    noun = before[-2] if len(before) > 1 and (last.is_mark(":") or last.text in ("is", "was", "called", "being")) else last
    is_clear = not after or after[0].kind != "word" or bool(after[0].tags) or _stands_out(token)
    if len(before) > 1 and before[-2].has("every") and last.has("state", "action"):
        return None
    if noun.has("state", "next-state") and noun.kind == "word" and not noun.text.endswith("s") and not token.has("terminal", "not-terminal"):
        return "state" if _stands_out(token) or len(token.text) == 1 or (not token.text.endswith(("ed", "ing", "s")) and noun.has("next-state") | (noun.text.casefold() == "state") and not token.has("does", "ask", "outcome", "loop")) else None
    if noun.has("action", "next-action") and noun.kind == "word" and (noun.text.casefold() == "action" or noun.has("next-action")):
        return "action" if token.has("likely-action") or not (token.text.endswith(("ed", "s")) or token.has("does", "greedy")) else None
    if token.has("likely-action") and (last.text == "between" or (last.has("and") and len(before) > 1 and names.action(before[-2]))):
        return "action"
    if token.has("likely-action") or token.is_mark("↑↓"):
        return "action" if last.has("does", "action") or any(t.text in ("from", "in", "to", "into", "(", "with") for t in after[:1]) and (last.is_mark(",;") or last.has("and")) else None
    if last.has("does") and not last.has("to") and not token.tags and is_clear and not token.text.endswith(("ly", "s", "ing")) and not last.text.endswith(("steps", "moves", "samples")):
        return looks_like(token) or "action"
    if last.has("from", "to", "at") and not token.has("reference"):
        is_arrival = last.has("to") and last.text not in ("to", "through", "via") and not token.tags and is_clear
        return "state" if (_stands_out(token) and token.text not in ("Q", "V")) or is_arrival else None
    return looks_like(token) if token.kind != "group" else None


def _routes(line: Sentence) -> set[Token]:
    """The two ends of each "from X to Y", whatever stands in brackets between them."""
    words, depth = [], 0
    for token in line.tokens:
        depth += token.is_mark("(")
        words += [token] if depth <= 0 and token.text not in ("the", "state") else []
        depth -= token.is_mark(")")
    found: set[Token] = set()
    for start, source, sign, end in zip(words, words[1:], words[2:], words[3:], strict=False):
        is_change = source.kind == "number" and any(t.has("gamma", "alpha", "epsilon", "lambda", "value", "reward", "time") for t in words[: words.index(start)][-3:])
        if start.text.casefold() in ("from", "out of") and sign.text in ("to", "into") and not is_change and not end.has("terminal"):
            found |= {source, end}
        elif start.text.casefold() == "from" and sign.text in ("to", "into") and not is_change:
            found.add(source)
    return found


def _spot_owners(line: Sentence, names: Names, default: Sort) -> None:
    """In "9 for wait, 16 for cruise" or "forward 1.4, turn 0.6", the words in the same place are names of one sort."""
    if not any(each and (each.has("value", "trace", "chance") or any(t.text in "VQ" for t in each.tokens)) for each in (line, line.heading)):
        return
    found = mentions(line)
    singles = [mention for mention in found if len(mention.values) == 1]
    after = [[t for t in m.after[1:4] if t.text != "the"][:1] for m in singles if m.after and (m.after[0].text in ("for", "in", "at") or m.after[0].is_mark("("))]
    before = [[t for t in m.before[-3:] if not (t.has("equals") or t.is_mark(":=→("))][-1:] for m in singles]
    lists = [_run_before(mention.before, len(mention.values), names) or _run_before(mention.after[: 2 * len(mention.values) + 2], len(mention.values), names) for mention in found if len(mention.values) > 1]
    for words in ([t for each in after for t in each], [t for each in before for t in each], *lists):
        words = [t for t in words if t.kind != "number" and (could_name(t, names) or names.state(t) or names.action(t)) and not (t.base and t.base in "VQrRtnNGew" and not names.state(t))]
        sorts: set[Sort] = {sort for sort in ("state", "action") for t in words if names.knows(sort, name_of([t]))}
        if len(words) > 1 and len(sorts) < 2:
            for word in words:
                names.add(next(iter(sorts), default), name_of([word]))


def _run_before(tokens: list[Token], length: int, names: Names) -> list[Token]:
    """So many names listed together among the tokens."""
    runs: list[list[Token]] = [[]]
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.kind == "group" and len(token.items) == length and all(len(item) == 1 for item in token.items):
            return [item[0] for item in token.items]
        if could_name(token, names) or names.state(token) or names.action(token):
            is_joined = before is not None and (before.is_mark(",/") or before.has("and"))
            runs += [] if is_joined else [[]]
            runs[-1].append(token)
        elif not (token.is_mark(",/") or token.has("and")):
            runs.append([])
    return next((run for run in reversed(runs) if len(run) == length), [])

"""Finding the runs of a line: names, numbers and tuples with nothing but commas, arrows and brackets between them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from examprep.reading.facts.candidates import vector
from examprep.reading.facts.values.entries import CHANCES
from examprep.reading.facts.values.names import WILDCARDS, Names, is_name
from examprep.reading.learning.notation.layouts import Atom, Run, slot_of
from examprep.reading.sentences.asking import is_inflected
from examprep.reading.sentences.spots import EDGE, Spot, has_mark, is_plural, is_strange, says
from examprep.reading.sentences.tokens import Token

SEPARATORS = ",→:/|-()>…"
SYMBOLS = ("value", "trace", "policy", "behaviour", "method", "model", "weight", "feature")  # whose calls are no steps


@dataclass
class Found:
    run: Run
    start: int  # among the line's tokens
    end: int
    terminal: list[tuple[Atom, Token]]  # each "(terminal)", and the name before it


def runs_in(tokens: list[Token], start: int, names: Names) -> Iterator[Found]:
    while start < len(tokens):
        if _is_idle_word(Spot(tokens, start)):
            start += 1
            continue
        found = _run_from(tokens, start, names)
        yield from [found] if len(found.run) > 1 else []
        start = max(found.end, start + 1)


def _is_idle_word(spot: Spot) -> bool:
    """A word before another word opens no run, so that most of the prose is passed over at once."""
    following = spot.following
    if spot.token.is_value and spot.previous.has("earns") and spot.near(3).is_mark("→"):
        return True  # nor does the reward of "A → B pays 1, B → C"
    return spot.token.kind == following.kind == "word" and not following.has("and")


def _run_from(tokens: list[Token], start: int, names: Names) -> Found:
    found = Found([], start, start, [])
    run, at, depth, is_separated = found.run, start, 0, True
    is_bracketed = Spot(tokens, start).previous.is_mark("(")  # as in (A, r = 1) → (B, r = 2)
    while at < len(tokens):
        spot = Spot(tokens, at)
        if run and spot.token.is_mark("(") and spot.following.has("terminal") and spot.near(2).is_mark(")"):
            found.terminal.append((run[-1], spot.following))
            at = found.end = at + 3
        elif run and _opens_remark(spot, names):
            break
        elif run and _separates(spot, run[-1], names):
            depth += spot.token.is_mark("(") - spot.token.is_mark(")")
            if depth < 0 and not (is_bracketed and spot.following.is_mark("→")):
                break
            at, depth, is_separated = at + 1, 0 if is_bracketed else depth, True
        else:
            atoms, length = _atoms(spot, names)
            adjoins = atoms and not is_separated and _adjoins(run[-1], atoms[0], names)
            goes_on = adjoins or (is_separated and _stands_alone(spot, length, names))
            if len(run) == 1 and atoms and atoms[0].opens and not is_separated:
                break  # the word before a tuple
            if not atoms or (run and not goes_on):
                break
            is_lone_tuple = bool(run) and run[-1].closes and run[-1].token.is_value  # the last of (A, 1) → (B)
            for atom in atoms:
                atom.on_arrow |= depth > 0 and not is_lone_tuple
            run += atoms
            at, is_separated = at + length, False
            found.end = at
    return found


def _opens_remark(spot: Spot, names: Names) -> bool:
    """A bracket after a name that holds neither a reward nor an action: "S3 (S3 is terminal)"."""
    word = spot.following
    is_data = (word.is_value and not word.has("times")) or word.means("reward", "action")
    is_data |= names.knows("action", word.name) or spot.near(3).is_mark("→")
    return spot.token.is_mark("(") and spot.previous.kind != "mark" and not is_data


def _separates(spot: Spot, last: Atom, names: Names) -> bool:
    """A comma, an arrow, or a "then" between two tuples or two names."""
    token, following = spot.token, spot.following
    if token.is_mark("|/") and spot.near(-2).is_mark(","):  # between two lists
        return False
    if token.is_mark(";"):  # s0; a1, r1, s1; a2, ...
        return spot.tokens[1].is_mark(";")
    if token.is_mark(":"):
        return has_mark(spot.before(8), "→")
    is_alike = (following.kind == "group") == last.closes or following.has("terminal")
    opens_clause = _is_prose(following, names) and spot.near(2).is_value  # "and spends 3"
    is_joiner = token.has("and") and token.text != "or" and not (following.is_value or opens_clause)
    return token.is_mark(SEPARATORS) or (is_joiner and is_alike)


def _is_prose(token: Token, names: Names) -> bool:
    is_plain = token.kind == "word" and len(token.base) > 1 and token.text.islower()
    return is_plain and not names.is_known(token) and not token.has("terminal", "likely-action")


def _adjoins(last: Atom, atom: Atom, names: Names) -> bool:
    """Without a separator, only tuples follow one another, or names and numbers by turns."""
    by_turns = atom.token.is_value != last.token.is_value and not _is_prose(atom.token, names)
    return atom.opens or ((last.closes or by_turns) and not atom.token.has("spelt"))


def _stands_alone(spot: Spot, length: int, names: Names) -> bool:
    """A word after a comma is no entry of the list if it opens a clause, nor is a number that counts."""
    token, following = spot.token, spot.near(length)
    if token.kind == "group" or spot.previous.is_mark("→") or following is EDGE or token.has("terminal"):
        return True
    counts = following.has("unit") and is_plural(following) if token.text != "one" else following.kind == "word"
    if following.is_mark("=") or (token.is_value and counts):
        return False
    is_third = spot.near(-3).is_mark(",") and is_strange(token) and is_strange(spot.near(-2))
    is_last_name = is_third and says(following, "on", "in", "and") and not is_inflected(token)  # "hall, den, loft on"
    return is_last_name or following.kind == "mark" or following.is_value or not _is_prose(token, names)


def _atoms(spot: Spot, names: Names) -> tuple[Run, int]:
    """The atoms that the tokens here make, and how many tokens they are."""
    token, subject = spot.token, spot.token.subject or EDGE
    subjects = [each.subject or EDGE for item in token.items[:1] for each in item]  # (V(A), V(B)) = (1, 2)
    is_given = subject.means("ratio", "return") or any(each.means(*SYMBOLS) for each in (subject, *subjects))
    has_label = spot.previous.is_mark(":") and (subject.sub.isdecimal() or subject.means(*CHANCES))  # E1: (A, x, 2)
    is_label = has_label and not vector(token)
    if token.use is not None or (token.kind == "group" and is_given and not is_label):
        return [], 0
    if token.kind == "group" and not is_name(token):
        is_set = token.text[0] == "{" and all(len(item) == 1 and item[0].kind != "group" for item in token.items)
        if spot.previous.is_mark("→") and spot.following.kind in ("word", "group") and not spot.following.has("and"):
            return [replace(each, opens=False, closes=False, on_arrow=True) for each in _tuple(token)], 1  # →(up, 3) B
        return [] if is_set else _tuple(token), 1
    if token.kind == "formula" and token.items:  # the a/0 on an arrow
        terms = [term for item in token.items for term in item if not term.is_mark("/-")]
        parts_lists = spot.previous.is_mark(",") and terms[0].is_value
        is_label = "/" in token.text and all(term.kind in ("word", "number") for term in terms) and not parts_lists
        return [Atom([term], whole=token) for term in terms if is_label], 1
    if token.kind == "call":
        is_symbol = (subject.symbol and not is_label) or token.means(*SYMBOLS) or spot.following.is_mark("=")
        return [] if is_symbol else _call(token), 1
    if labelled := _labelled(spot):
        return [labelled], len(labelled.tokens)
    return [Atom([token])] if _can_stand(spot, names) else [], 1


def _call(call: Token) -> Run:
    """A state with its reward in brackets: A(+1)."""
    head = replace(call, kind="word", text=re.split(r"[(\[]", call.text)[0], items=[], symbol=frozenset())
    run = [Atom([head], whole=call), *(Atom(item, on_arrow=True) for item in call.items)]
    return run if len(run) < 4 and not any(token.has("precision") for item in call.items for token in item) else []


def _labelled(spot: Spot) -> Atom | None:
    """As in "r = 2", "reward 2" and "state 3"."""
    label = spot.token
    is_name_itself = label.sub.isdecimal() and label.base not in ("r", "R")
    slot = slot_of([label]) if label.kind == "word" and not is_name_itself and not is_plural(label) else None
    has_sign = spot.following.is_mark("=") or (spot.following.is_mark(":") and bool(label.tags))
    value = spot.near(1 + has_sign)
    if slot is None or slot not in "sarnb" or value is EDGE or value.use is not None:
        return None
    if has_sign or value.kind == "label" or (slot == "r" and label.tags and value.is_value):
        return Atom([label, *spot.after(1 + has_sign)], "" if value.kind == "label" else slot)
    return None


def _can_stand(spot: Spot, names: Names) -> bool:
    """Beside an arrow nearly any word is a name; elsewhere, only one that is not ours."""
    token = spot.token
    if spot.following.is_mark("=") or names.is_article(token) or token.is_mark("→←"):
        return False
    if says(token.subject or EDGE, "t"):
        return False
    if token.kind != "word" or len(token.base) == 1 or token.has("terminal", "likely-action") or names.is_known(token):
        return token.is_value or is_name(token)
    is_by_arrow = has_mark([spot.previous, spot.following], "→>")
    is_ours = token.has("data", "method", "boundary", "wh", "equals")
    is_capital = token.text.istitle() and spot.at > 0 and spot.following.is_mark(",") and spot.near(2).is_value
    return not (is_ours if is_by_arrow or is_capital or _is_entry(spot) else token.tags)


def _is_entry(word: Spot) -> bool:
    """Whether it stands alone in a list of single words, as `item` does in "home, search, item, cart"."""
    before, after = (word.near(side).is_mark(",") for side in (-1, 1))
    has_earlier, has_later = (word.near(side).is_mark(",") for side in (-3, 3))
    is_row = all(token.is_mark(",") for token in word.tokens[1::2])
    if is_row and len(word.tokens) > 4:
        return not word.token.has("and")
    if " " in word.token.text or word.token.has("link", "opener", "again", "pronoun", "and", "owner", "determiner"):
        return False
    if not before:
        return after and has_later and word.previous.has("visit", "passes", "does")
    is_last = word.following is EDGE and has_earlier and not word.token.has("plain")
    return is_last or (after and (has_earlier or has_later))


def _tuple(group: Token) -> Run:
    run: Run = []
    is_open = bool(group.items) and len(group.items[-1]) == 1 and says(group.items[-1], *WILDCARDS, "?")  # (s, a, ·)
    for item in group.items[: len(group.items) - is_open]:
        is_labelled = len(item) == 3 and says(item[1], "=", ":")
        if len(item) == 1 and item[0].kind == "group" and not is_name(item[0]):
            run += _tuple(item[0])
            is_episode = item[0].text[0] == "[" and all(inner[0].kind == "group" for inner in item[0].items)
            if run and len(group.items) > 1 and is_episode:
                run[-1].ends = True
        elif any(token.kind == "call" for token in item) or (len(item) > 2 and not is_labelled):
            return []
        else:
            run.append(Atom(item, (slot_of(item[:1]) or "") if is_labelled else ""))
    if run and not any(atom.opens for atom in run):
        run[0].opens = run[-1].closes = True
        run[0].whole = group
    return run

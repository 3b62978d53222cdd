"""A linear model's weights and features: w1 = 1, w = [1, -1], f1(s, a) = 2, x(s) = [2, 1], or a table of them."""

import re

from examprep.reading.facts.candidates import cell_value, vector
from examprep.reading.facts.values.entries import HERE, THERE, Entry
from examprep.reading.facts.values.names import Names, name_of
from examprep.reading.facts.values.symbols import Key, key_of
from examprep.reading.learning.facts import Facts
from examprep.reading.learning.notation.formulas import mathematics
from examprep.reading.sentences.paper import Passage, Sheet
from examprep.reading.sentences.spots import EDGE, Spot, first, spots
from examprep.reading.sentences.tokens import Token, take

FEATURE = "feature "  # followed by its index, the kind of a feature's entry
_TERM = re.compile(r"[wθ](\w+?)[*·]?[fxφϕ]\1")
_PRODUCT = re.compile(r"[wθ](\^?[T⊤]|[*·])*[fxφϕ]|Σi?[wθ]i[*·]?[fxφϕ]i")


def read_linear(passage: Passage, facts: Facts, names: Names) -> None:
    for spot in (spot for line in passage.sentences for spot in spots(line.tokens)):
        token, subject = spot.token, spot.token.subject or first(vector(spot.token)).subject or EDGE
        if token.is_mark("=") and spot.previous.means("value"):
            _take_definition(spot)
        elif token.use or not (token.kind == "number" or vector(token)):
            continue
        elif subject.means("weight") and subject.kind == "word":
            facts.weights |= {index: value.take("weight") for index, value in _indexed(subject, token).items()}
        elif (subject.means("feature") or spot.previous.has("feature")) and (key := _owner(subject, spot, names)):
            facts.entries += [_feature(index, key, value) for index, value in _indexed(subject, token).items()]
    for sheet in passage.sheets:
        facts.entries += _table(sheet, names) or _table(sheet.transposed, names)


def _feature(index: str, key: Key, value: Token) -> Entry:
    return Entry(FEATURE + index, *key, value.take("feature"))


def _indexed(symbol: Token, token: Token) -> dict[str, Token]:
    return {str(index): value for index, value in enumerate(vector(token), 1)} or {symbol.sub: token}


def _owner(symbol: Token, value: Spot, names: Names) -> Key | None:
    if symbol.kind == "call":
        return key_of(symbol, names)
    cue = first(word for word in reversed(value.before(30)) if word.has("from", "to", "next-state") or word.sup == "'")
    is_next = "'" in (symbol.sup, cue.sup) or symbol.sub in ("t+1", "next") or cue.has("to", "next-state")
    return THERE if is_next else HERE, None


def _take_definition(sign: Spot) -> None:
    """As in Q(s, a) = w1 f1(s, a) + w2 f2(s, a), or v(s) = w·x(s)."""
    right = mathematics(sign.after(60))
    text = re.sub(r"\([^()]*\)|[ _{}]", "", "".join(token.text for token in right))
    if text and (_PRODUCT.fullmatch(text) or all(map(_TERM.fullmatch, text.split("+")))):
        take([sign.previous, *right], "a linear model")


def _table(sheet: Sheet, names: Names) -> list[Entry]:
    header, *rows = sheet.rows
    symbols = [word for cell in header if (word := first(cell.tokens)).means("feature") and word.sub]
    start = len(header) - len(symbols)
    if not symbols or start not in (1, 2) or not all(cell_value(cell) for row in rows for cell in row[start:]):
        return []
    found = []
    for row in rows:
        state, *action = map(name_of, first(row[0].tokens).items or [cell.tokens for cell in row[:start]])
        key = names.add("state", state), names.add("action", action[0]) if action else None
        take((token for cell in row[:start] for token in cell.tokens), "a name")
        values = [cell_value(cell) or EDGE for cell in row[start:]]
        found += [_feature(symbol.sub, key, value) for symbol, value in zip(symbols, values, strict=True)]
    return found

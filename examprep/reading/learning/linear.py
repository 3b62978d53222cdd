"""A linear model's weights and features: w1 = 1, w = [1, -1], f1(s, a) = 2, x(s) = [2, 1], or a table of them."""

import re

from examprep.reading.candidates import cell_value, vector
from examprep.reading.learning.facts import Facts
from examprep.reading.paper import Passage, Sentence, Sheet
from examprep.reading.tokens import Token, take
from examprep.reading.values.entries import HERE, THERE, Entry
from examprep.reading.values.names import Names, name_of
from examprep.reading.values.symbols import Key, key_of

_TERM = re.compile(r"[wθ](\w+?)[*·]?[fxφϕ]\1")
_PRODUCTS = re.compile(r"[wθ](\^?[T⊤]|[*·])*[fxφϕ]|Σi?[wθ]i[*·]?[fxφϕ]i")


def read_linear(passage: Passage, facts: Facts, names: Names) -> None:
    """Each feature is an entry of the kind `feature 1`, `feature 2`..., and each weight is kept by the same index."""
    for line in passage.sentences:
        _take_definition(line)
        for token in line.tokens:
            subject = token.subject
            if subject is None or token.use or not (token.kind == "number" or vector(token)):
                continue
            if subject.means("weight") and subject.kind == "word":
                numbered = _numbered(subject, token)
                facts.weights |= {index: value.take("weight") for index, value in numbered.items()}
            elif subject.means("feature") and (key := _owner(subject, names)):
                numbered = _numbered(subject, token)
                facts.entries += [Entry(f"feature {index}", *key, value.take("feature")) for index, value in numbered.items()]
    for sheet in passage.sheets:
        _read_table(sheet, facts, names)


def _numbered(symbol: Token, token: Token) -> dict[str, Token]:
    if values := vector(token):
        return {str(index): value for index, value in enumerate(values, 1)}
    return {symbol.sub or "1": token}


def _owner(symbol: Token, names: Names) -> Key | None:
    if symbol.kind == "call":
        return key_of(symbol, names)
    return (THERE if symbol.sup == "'" or symbol.sub in ("t+1", "next") else HERE), None


def _take_definition(line: Sentence) -> None:
    """As in Q(s, a) = w1 f1(s, a) + w2 f2(s, a), or v(s) = w·x(s)."""
    for at, sign in enumerate(line.tokens[1:], 1):
        if sign.is_mark("=") and line.tokens[at - 1].means("value"):
            rest = line.tokens[at + 1 :]
            right = rest[: next((n for n, t in enumerate(rest) if t.is_mark(",;") or (len(t.base) > 1 and t.kind == "word" and t.base.isascii())), len(rest))]
            text = re.sub(r"\([^()]*\)|[ _{}]", "", "".join(token.text for token in right))
            if text and (_PRODUCTS.fullmatch(text) or all(map(_TERM.fullmatch, text.split("+")))):
                take(line.tokens[at - 1 : at + 1 + len(right)], "a linear model")


def _read_table(sheet: Sheet, facts: Facts, names: Names) -> None:
    for header, *rows in (sheet.rows, sheet.transposed.rows):
        symbols = [cell.tokens[0] for cell in header if cell.tokens and cell.tokens[0].means("feature") and cell.tokens[0].sub]
        first = len(header) - len(symbols)
        if not symbols or first not in (1, 2) or not all(cell_value(cell) for row in rows for cell in row[first:]):
            continue
        for row in rows:
            label = row[0].tokens[0].items if first == 1 and row[0].tokens and row[0].tokens[0].items else [cell.tokens for cell in row[:first]]
            state, *action = map(name_of, label)
            key = names.add("state", state), names.add("action", action[0]) if action else None
            take((token for cell in row[:first] for token in cell.tokens), "a name")
            for symbol, cell in zip(symbols, row[first:], strict=True):
                facts.entries += [Entry(f"feature {symbol.sub}", *key, value.take("feature")) for value in cell.tokens if value.is_value]
        return

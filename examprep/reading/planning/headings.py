"""What the cells of a table are: headings with a role, names, numbers or blanks."""

import sympy

from examprep.reading.planning.symbols import letter_of
from examprep.reading.planning.syntax import is_content
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import says
from examprep.reading.sentences.tokens import Token

_BY_WORD = {"q-value": "Q", "chance": "P", "cost": "cost", "pay": "R", "worth": "V", "policy": "π", "how-often": "P"}


def heading_role(cell: Sentence) -> str | None:
    """What a column holds: `state`, `action`, `next`, `time`, `cost`, or the letter of a quantity."""
    tokens = cell.tokens
    if not tokens or _is_name(tokens):
        return None
    if letter := next((letter_of(token) for token in tokens if token.kind == "call"), None):
        return letter
    if letter_of(tokens[0]) in ("V", "Q", "P") and len(tokens[0].text) < 4 and says(tokens[1:2], "of", "("):
        return letter_of(tokens[0])
    if role := next((role for tag, role in _BY_WORD.items() if cell.has(tag)), None):
        return "π" if role == "P" and cell.has("policy", "choose") else role
    if len(tokens) == 1 and tokens[0].has("currency"):
        return "R"
    if len(tokens) == 2 and (tokens[0].has("guess") or says(tokens[0], "old")) and letter_of(tokens[-1]) == "V":
        return "V"
    is_primed = any(token.base in ("s", "S") and (token.sup or token.sub in ("t+1", "next", "0")) for token in tokens)
    is_primed |= tokens[0].has("ending") and tokens[-1].text in ("at", "in")
    if is_primed or cell.has("sequel-column") or (cell.has("arrives", "moves") and not cell.has("step", "action-noun")):
        return "next"
    if cell.has("state-noun", "leaves") or cell.text in ("s", "s_t", "S_t"):
        return "state"
    if cell.has("action-noun", "way-noun") or cell.text in ("a", "a_t", "A_t"):
        return "π" if says(tokens[0], "current") else "action"
    if cell.has("step") or tokens[0].text in ("t", "k"):
        return "time"
    return letter_of(tokens[0]) if all(token.has("function") for token in tokens[1:]) else None


def _is_name(tokens: list[Token]) -> bool:
    """As "state 1" and "to Rain" are."""
    is_landing = says(tokens[0], "to", "→") and (is_content(tokens[-1]) or tokens[-1].text.isdecimal())
    return len(tokens) == 2 and (tokens[1].kind == "label" or is_landing)


def number_in(cell: Sentence) -> Token | None:
    if cell.text in ("p", "q", "x"):
        cell.tokens[0].value = sympy.Symbol(cell.text)
    values = [token for token in cell.tokens if token.value is not None and token.kind != "label"]
    return values[0] if len(values) == 1 and len(cell.tokens) < 3 else None


def is_blank(cell: Sentence) -> bool:
    return all(token.is_mark('-—".·') or token.text.casefold() in ("n/a", "na") for token in cell.tokens)


def is_to_fill(cell: Sentence) -> bool:
    return all(token.is_mark("?_") for token in cell.tokens) or is_blank(cell)


def unprefixed(cell: Sentence) -> list[Token]:
    """The name in "to B" or "from A"."""
    tokens = cell.tokens
    return tokens[1:] if tokens[1:] and says(tokens[0], "to", "from", "→") else tokens

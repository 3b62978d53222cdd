"""Signs that a reading passed over, though they change a datum or what is asked: "±1", "1, 2, …, 9", "|δ|"."""

from examprep.reading.documents.signs import HOLE
from examprep.reading.sentences.paper import Piece
from examprep.reading.sentences.spots import EDGE, Spot, spots
from examprep.reading.sentences.tokens import Token, descend
from examprep.reading.sentences.vocabulary import is_listed

ITERATED = frozenset("VvQqJUμπ")  # V^2 is a second iterate, and no square


def doubts(piece: Piece) -> list[str]:
    lines = [line.tokens for passage in piece.scope for line in passage.lines]
    marks = [spot for line in lines for spot in spots(list(descend(line))) if spot.token.kind == "mark"]
    if any(mark.token.text == HOLE or _leaves_entries_out(mark) for mark in marks):
        return ["A value is left blank in the text."]
    found = [mark.token for mark in marks if not mark.token.use and _leaves_open(mark)]
    found += [token for line in lines for token in line if token.kind == "call" and _is_unrun(token)]
    found += [spot.token for request in piece.requests for spot in spots(request.tokens) if _is_operated_on(spot)]
    return [f"It is not clear what “{token.text}” stands for here." for token in found[:1]]


def _leaves_entries_out(mark: Spot) -> bool:
    """As in "2, , 4" and the rewards "1, 2, …, 9". Arms and rounds may be numbered so."""
    if not (mark.token.is_mark(",…") and mark.previous.is_mark(",")):
        return False
    before, after = mark.near(-2), mark.near(1 + mark.following.is_mark(","))
    are_data = all(token.kind == "number" and token.use for token in (before, after))
    return are_data and (mark.token.is_mark(",") or "reward" in str(before.use))


def _leaves_open(mark: Spot) -> bool:
    before, after = mark.previous, mark.following
    is_joined = before.kind == "number" and not mark.token.spaced
    match mark.token.text:
        case "±" | "↔":
            return bool(after.use)
        case "<" | "≤" | "≥":  # a cell "<0.3"
            return before is EDGE and after.kind == "number" and bool(after.use) and len(mark.tokens) == 2
        case "+":  # "10+"
            return is_joined and after.spaced and not after.is_value
        case "-":  # a cell "5-6", or "= -(4, 2)"
            is_range = is_joined and after.kind == "number" and bool(after.use) and len(mark.tokens) == 3
            return is_range or (before.is_mark("=") and (after.kind == "group" or after.is_mark("(")))
    return False


def _is_unrun(call: Token) -> bool:
    """Code such as range(1, 4), whose arguments were taken for data."""
    return is_listed(call.base, "list-makers") and any(token.use for token in descend([call]))


def _is_operated_on(asked: Spot) -> bool:
    """As in "δ²", "E[2R]", "|δ|" and "G_0 - G_1"."""
    token = asked.token
    if token.use != "what is asked":
        return False
    if token.kind == "call" and token.base == "E":
        return any(each.kind == "formula" or _is_power(each) for each in descend([token]))
    is_absolute = asked.previous.is_mark("|") and asked.following.is_mark("|")
    is_term = asked.following.is_mark("+-/*") and _is_symbol(token) and _is_symbol(asked.near(2))
    return _is_power(token) or is_absolute or is_term


def _is_power(token: Token) -> bool:
    return token.sup.isdecimal() and token.base not in ITERATED and token.base != "Σ"


def _is_symbol(token: Token) -> bool:
    return token.kind == "call" or bool(token.sub)

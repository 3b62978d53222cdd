"""Numbers that name an episode, a step or a state although no known noun stands beside them."""

from collections import defaultdict

import sympy

from examprep.reading.sentences.paper import MAX_LIST, Paper, Sentence
from examprep.reading.sentences.spots import EDGE, Spot, has, has_mark, is_plural, is_strange, is_whole, says, spots
from examprep.reading.sentences.tokens import Token, stem


def mend_labels(paper: Paper) -> None:
    lines = [line for passage in paper.passages for line in passage.sentences]
    for spot in (spot for line in lines for spot in spots(line.tokens) if spot.token.text == "both"):
        if says(spot.previous, "after") and spot.following.has("episode"):
            spot.token.kind, spot.token.value, spot.token.tags = "number", sympy.Integer(2), frozenset({"spelt"})
    if any(line.has("return", "lambda-return") for line in lines):
        told = [line for line in lines if not line.is_request]
        _mark_steps_ahead([line for line in told if any(token.means("value") for token in line.tokens)])
    nouns = _listing_nouns(lines)
    for spot in (spot for line in lines for spot in spots(line.tokens) if spot.token.value is not None):
        token = spot.token
        if token.kind == "label" and not token.has("ahead") and _names_nothing(spot):
            token.kind, token.tags = "number", frozenset()
        elif is_whole(token) and (unit := nouns.get(stem(spot.previous.text))):
            token.kind, token.tags = "label", frozenset({unit, "unit"})
        elif says(token, "one") and is_plural(spot.following) and not spot.following.has("equals"):  # "one applies"
            token.kind, token.value, token.tags = "word", None, frozenset({"pronoun"})
        elif _is_marks(spot):
            token.take("marks")
        elif is_whole(token) and _names_state(spot):
            token.kind, token.tags = "label", frozenset({"state"})


def heading_of(line: Sentence) -> Sentence | None:
    """The sentence before a list of lines such as "left: 3, 9", whether or not it ends with a colon."""
    above: Sentence | None = line
    for _ in range(MAX_LIST):
        if above is None or not has_mark(above.tokens[:3], ":") or above.has("reward", "return", "value"):
            break
        above = above.previous
    return line.heading or (None if above is line else above)


def _mark_steps_ahead(lines: list[Sentence]) -> None:
    """The numbers that say which state a value is of: "4 after one step, 10 after the second, 2 after week three"."""
    for spot in (spot for line in lines for spot in spots(line.tokens) if spot.token.value is not None):
        is_place = spot.token.kind in ("ordinal", "label") or (spot.token.has("spelt") and is_whole(spot.token))
        lead = [token for token in spot.before(3) if not says(token, "the")][-2:]
        is_after = any(token.text.casefold().endswith("after") for token in lead) and not lead[-1].value
        nouns = [word for word in (spot.following, *lead) if not word.has("step-or-episode")]
        if is_place and is_after and not has(nouns, "episode", "update", "visit", "return"):
            spot.token.kind, spot.token.tags = "label", frozenset({"ahead"})


def _listing_nouns(lines: list[Sentence]) -> dict[str, str]:
    """The noun of "Drive 1: ..." and "Drive 2: ...", and whether each such line holds an episode or a step."""
    items = defaultdict(list)
    for line in lines:
        noun, number, colon, *_ = *line.tokens[:3], EDGE, EDGE
        if colon.is_mark(":→") and is_whole(number) and len(noun.base) > 1 and not noun.has("data", "state", "action"):
            items[stem(noun.text)].append(line.tokens[3:])
    return {noun: "episode" if any(map(_is_long, rows)) else "step" for noun, rows in items.items() if len(rows) > 1}


def _is_long(tokens: list[Token]) -> bool:
    return sum(token.is_value for token in tokens) > 1 or any(token.means("return") for token in tokens)


def _names_nothing(label: Spot) -> bool:
    """The numbers of "is handed 3" and "sees this transition 3 times" only look like that of "episode 3"."""
    is_counted = (is_plural(label.following) and label.following.has("unit")) or label.following.has("currency")
    is_counted |= label.token.has("next-state") and has(label.lead, "best") and not label.tail  # "next state 20"
    is_counted |= says(label.following, ",", "and") and is_strange(label.near(2)) and label.near(3).kind == "number"
    is_after_verb = label.previous.text.endswith(("ed", "ing")) or label.previous.hyphenated
    return (is_counted or is_after_verb) and not label.token.has("reference")


def _is_marks(number: Spot) -> bool:
    """A heading's "(30 points)" is no reward."""
    is_closing = number.following.text == "points" and number.near(2).is_mark(")") and number.near(3) is EDGE
    return is_closing and not any(t.has("to", "does", "earns", "reward") and not t.has("step") for t in number.tokens)


def _names_state(number: Spot) -> bool:
    """As in "S0 = 1, A0 = up, R1 = 5" and "in which state 4 is terminal"."""
    is_timed = _is_timed(number.token, "S") and any(_is_timed(other, "R", "A") for other in number.tokens[:200])
    return is_timed or (says(number.previous, "state") and says(number.following, "is"))


def _is_timed(value: Token, *letters: str) -> bool:
    symbol = value.subject or EDGE
    return symbol.kind == "word" and symbol.base.upper() in letters and symbol.sub.isdecimal()

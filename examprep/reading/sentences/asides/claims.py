"""The answers that a student, a friend or a book came up with: "I keep getting 45, but the key says 27.1"."""

from collections.abc import Iterator

from examprep.reading.sentences.spots import EDGE, Spot, has, says, spots
from examprep.reading.sentences.tokens import Token

MAX_LINK = 4  # words between "my answer" and its number
MAX_TAIL = 15  # words from there to "marked wrong"


def claims(tokens: list[Token], follows_request: bool) -> Iterator[Token]:
    """As "I got 45" may tell of a reward, it must come straight after the request, or beside a plainer claim."""
    if not has(tokens, "answered", "got", "tried"):
        return
    yield from (token for token in tokens if token.has("verdict") and has(tokens, "answered"))
    is_dispute = has(tokens, "answered", "misgiving")
    for spot in spots(tokens):
        is_reply = is_dispute or (follows_request and spot.at < 2)
        is_working = spot.token.has("tried") and bool(spot.following.items)  # "I tried 3" may name an arm
        if spot.token.has("answered") or (spot.token.has("got") and is_reply) or is_working:
            yield from _claim(spot)


def _claim(verb: Spot) -> list[Token]:
    """The verb and its number or sum, if nothing after that says what else it is."""
    length = 1
    while length <= MAX_LINK and verb.near(length).has("equals", "link", "hedge"):
        length += 1
    while verb.near(length).kind == "number" and says(verb.near(length + 1), "=", "≈", "or"):
        length += 2
    number = Spot(verb.tokens, verb.at + length)
    following = number.following
    ends = following is EDGE or following.is_mark(",;()-—") or following.has("after-answer")
    ends |= says(following, "for", "as") and (has(number.after(MAX_TAIL), "verdict") or "keep" in verb.token.text)
    goes_on = any(token.is_value or token.text.endswith("then") for token in number.after(2))
    return [verb.token, *verb.after(length)] if number.token.kind == "number" and ends and not goes_on else []

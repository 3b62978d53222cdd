"""The answers that a student, a friend or a book came up with: "I keep getting 45, but the key says 27.1"."""

from collections.abc import Iterator

from examprep.reading.sentences.spots import EDGE, Spot, has, says, spots
from examprep.reading.sentences.tokens import Token
from examprep.reading.sentences.vocabulary import holds_listed

MAX_LINK = 4  # words between "my answer" and its number


def claims(tokens: list[Token], follows_request: bool) -> Iterator[Token]:
    """As "I got 45" may tell of a reward, it must come straight after the request, or beside a plainer claim."""
    if not has(tokens, "answered", "got", "peer"):
        return
    is_dispute = has(tokens, "misgiving") or any(map(_is_plain, spots(tokens)))
    yield from (token for token in tokens if token.has("verdict") and is_dispute)
    for verb in spots(tokens):
        is_reply = is_dispute or (follows_request and verb.at < 3)
        is_found = verb.token.has("got") or (verb.token.has("finds") and verb.previous.has("peer"))
        if _is_plain(verb) or (is_found and is_reply):
            yield from _claim(verb)
        elif says(verb.token, "i get") and verb.following.kind == "number" and _is_for_answer(verb.after(MAX_LINK + 2)):
            yield from (verb.token, verb.following)


def _is_plain(verb: Spot) -> bool:
    """Whether only an answer can follow."""
    return verb.token.has("answered") or (verb.token.has("holds") and verb.previous.has("peer"))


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
    is_for_answer = says(following, "for", "as") and verb.token.has("answered")
    goes_on = any(token.is_value or token.text.endswith("then") for token in number.after(2))
    is_claim = number.token.kind == "number" and (ends or is_for_answer) and not goes_on
    return [verb.token, *verb.after(length)] if is_claim else []


def _is_for_answer(words: list[Token]) -> bool:
    """As in "I get 2.15 for the updated Q(s, a)", unlike "I get 5 for the third return"."""
    is_named = words[-1].kind == "call" or holds_listed(words[-1:], "answers")
    return says(words[1:2], "for") and is_named and not any(word.value for word in words[1:])

"""Small talk, the rules of the exam, and what is said about the form of the answer."""

import re
from collections.abc import Iterator

from examprep.reading.sentences.asides.headings import is_numeral, is_year
from examprep.reading.sentences.asking import asks
from examprep.reading.sentences.spots import Spot, has, has_mark, is_plural, is_whole, says, spots
from examprep.reading.sentences.tokens import Token, stem

MAX_CONTRAST = 6  # words
_VAGUE = ("a", "an", "any", "one", "all", "every", "each", "other", "some")


def is_remark(tokens: list[Token], end: str) -> bool:
    """Whether a sentence says nothing about the problem. Only one about marks may have figures."""
    if has(tokens, "grading"):
        return not has(tokens, "ours", "wh") and not has_mark(tokens, "=→")
    if not has(tokens, "chat", "plea", "rubric", "date") or not all(map(_is_prose, spots(tokens))):
        return False
    if has(tokens, "rubric"):
        return not has(tokens, "ours", "wh", "twist")
    if has(tokens, "plea"):
        nouns = [token for token in tokens if not says(token, "answer", "answers", "numbers", "steps")]
        return not has(nouns, "ours", "twist", "danger") and not any(token.sub for token in nouns)
    if has(tokens, "chat"):
        return all(token.kind == "mark" or token.has("chat", "chat-filler") for token in tokens)
    has_noun = any(token.has("datum") and not token.text.endswith("ed") for token in tokens)
    return not has_noun and not asks(tokens, end)  # it tells what happened long ago


def is_lemma(tokens: list[Token]) -> bool:
    """Whether it only recalls a fact of mathematics: "Hint: 1 + x + x^2 + … = 1/(1 - x) for |x| < 1"."""
    if not has(tokens[:3], "hint") or has(tokens, "ours", "twist"):
        return False
    text = " ".join(token.text for token in tokens)
    return bool(re.search(r"[Σ…∫]|\bx\^|series|density", text)) and not re.search(r"\d\.\d|\b[VQGUR][_\d(t]", text)


def _is_prose(spot: Spot) -> bool:
    token = spot.token
    if token.kind == "mark":
        return not token.is_mark("=→")
    return token.kind == "word" or spot.following.has("date")


def idle_phrases(tokens: list[Token], has_asked: bool) -> Iterator[Token]:
    """The likes of "do not round", "to the nearest 0.01", "my exam is in 2 days" and "its 2022 trial"."""
    for spot in spots(tokens):
        token, number = spot.token, spot.following
        if token.has("format") or _is_date(spot):
            yield token
        elif (
            token.has("tolerance")
            and (has_asked or spot.previous.is_mark("("))
            and number.kind == "number"
            and 0 < number.value < 1
        ):
            yield from () if has(tokens, "converging") else (token, number)
        elif token.has("serial-noun") and number.is_value and spot.previous.text + spot.near(2).text == "()":
            yield from (spot.previous, token, *spot.after(2))
        elif token.has("serial") and number.kind == "number":
            yield from (token, *spot.after(2 if token.text.endswith(" in") else 1))
        elif is_whole(token) and _counts_digits(spot):
            yield from _precision(spot)


def _is_date(spot: Spot) -> bool:
    """Unlike the count of "in 2000 rounds", and years that label data."""
    if not (is_year(spot.token) and spot.previous.has("before-year") and spot.token.value % 100):
        return False
    return sum(map(is_numeral, spot.tokens)) == 1 and not any(map(is_plural, spot.after(2)))


def _counts_digits(count: Spot) -> bool:
    is_rounded = count.previous.text.casefold().startswith(("round", "correct"))
    return count.following.has("digits") or (count.following.has("places") and is_rounded)


def _precision(count: Spot) -> list[Token]:
    """All of "(correct to 2 d.p.)"."""
    start, end = count.at, count.at + 2
    while start and count.tokens[start - 1].has("before-digits"):
        start -= 1
    is_enclosed = Spot(count.tokens, start).previous.text + Spot(count.tokens, end).token.text in ("()", "[]", ",,")
    return list(count.tokens[start - 1 : end + 1] if is_enclosed else count.tokens[start:end])


def _names_another(token: Token) -> bool:
    return says(token, "the", "for", "its") or (token.base == "G" and bool(token.sub))


def _sets_off(negation: Spot) -> bool:
    return negation.previous.is_mark(",(:") or negation.previous.base == "G"


def contrast(request: list[Token]) -> list[Token]:
    """The close of "Find V for that policy, not for the greedy one", which only says what is not wanted."""
    for spot in spots(request):
        if says(spot.token, "not") and _sets_off(spot) and _names_another(spot.following):
            tail = request[spot.at + 1 :]
            is_short = len(tail) <= MAX_CONTRAST and all(
                token.kind == "word" or says(token, ")", "one") for token in tail
            )
            return (
                request[spot.at - spot.previous.is_mark(",(:") :]
                if is_short and _is_redundant(tail, request[: spot.at])
                else []
            )
    return []


def _is_redundant(unwanted: list[Token], wanted: list[Token]) -> bool:
    """Unlike the tail of "the return, not the discounted one", which alone says which return is meant."""
    if unwanted[0].base == "G":
        return any(token.base == "G" and token.sub for token in wanted)
    if says(wanted, *_VAGUE) or has(unwanted, "data"):
        return False
    if says(unwanted[0], "for"):
        return says(wanted, "for")
    nouns = {stem(token.text) for token in unwanted[1:]}
    return says(wanted, "per") or nouns.isdisjoint(["one", *(stem(token.text) for token in wanted)])

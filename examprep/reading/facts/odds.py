"""Whole numbers that are no reward: those that tell a chance between them, and counts of steps."""

import sympy

from examprep.reading.sentences.clauses import Tokens, preceding, tagged, token_at, word_at
from examprep.reading.sentences.spots import is_whole, says
from examprep.reading.sentences.tokens import Token

Odds = list[tuple[sympy.Expr, list[Token]]]  # each chance, with the tokens that tell it


def odds_at(tokens: Tokens, at: int) -> Odds:
    return _proportions(tokens, at) or _odds(tokens, at) if is_whole(tokens[at]) else []


def _proportions(tokens: Tokens, at: int) -> Odds:
    """The chances of "in the ratio 3 : 1 : 4"."""
    if not says(preceding(tokens, at, 2), "ratio", "ratios", "proportion", "proportions"):
        return []
    end = at
    while word_at(tokens, end + 1) == ":" and is_whole(token_at(tokens, end + 2)):
        end += 2
    terms = tokens[at : end + 1 : 2]
    if not (terms[1:] and is_whole(terms[0]) and (total := sum(each.value for each in terms))):
        return []
    return [(each.value / total, [each]) for each in terms]


def _odds(tokens: Tokens, at: int) -> Odds:
    """Chances told by two whole numbers: "one time in four", "3 out of 10", "70/30"."""
    first, sign, second = tokens[at], token_at(tokens, at + 1), token_at(tokens, at + 2)
    if not is_whole(first):
        return []
    if sign.is_mark("/-:") and is_whole(second) and first.value + second.value == 100:
        return [(each.value / 100, [each]) for each in (first, second)]
    is_counted = sign.has("step", "chance", "pull") or (
        first.has("spelt") and token_at(tokens, at + 3).has("spelt") and sign.kind == "word"
    )
    end = at + 1 + is_counted
    link = word_at(tokens, end)
    while word_at(tokens, end) in ("in", "out", "of", "out of", "every"):
        end += 1
    whole, noun = token_at(tokens, end), token_at(tokens, end + 1)
    is_worded = link == "of" and first.has("spelt") and whole.has("spelt") and end == at + 3
    if (
        (link not in ("in", "out", "out of") and not is_worded)
        or not is_whole(whole)
        or not 0 < first.value < whole.value
    ):
        return []
    is_marked = first.has("spelt") or first.value == 1 or sign.has("step", "chance") or noun.has("chance")
    if link == "in" and (not is_marked or (noun.has("step") and noun.text != "times")):
        return []  # "pays 2 in 3 steps"
    return [(first.value / whole.value, list(tokens[at : end + 1]))]


def is_count(tokens: Tokens, at: int) -> bool:
    """As in "four steps", "3 more moves", "twice", "the first five" and "each of 12 panels"."""
    token, after = tokens[at], token_at(tokens, at + 1)
    if not is_whole(token) or token.value < 1:
        return False
    is_several = token.value > 1
    lead = [each.text.casefold() for each in preceding(tokens, at, 3) if each.text != "the"]
    is_picked = word_at(tokens, at - 1) in ("first", "next", "last", "remaining")
    if after.has("ratio"):
        return False
    if token.has("times") or (is_picked and is_several and (token.has("spelt") or after.has("step", "prize"))):
        return True
    if is_several and (lead[-2:] == ["each", "of"] or is_leading_count(tokens, at)):
        return True
    if after.has("prize") and after.text.endswith("s") and is_several and not tagged(preceding(tokens, at, 2), "pay"):
        return True
    if after.has("step"):
        return after.text.endswith("s") or token.has("spelt") or not token_at(tokens, at - 1).has("pay", "cost")
    is_adjective = (after.kind == "word" or after.text == "first") and not after.has(
        "every", "owner", "determiner", "currency", "boundary", "and"
    )
    noun = token_at(tokens, at + 2)
    return is_adjective and noun.has("step") and (noun.text.endswith("s") if is_several else token.has("spelt"))


def is_leading_count(tokens: Tokens, at: int) -> bool:
    """As in "the seven before it" and "the six moves before it"."""
    link = word_at(tokens, at + 1 + token_at(tokens, at + 1).has("step", "prize"))
    return tokens[at].has("spelt") and word_at(tokens, at - 1) == "the" and link.startswith("before")

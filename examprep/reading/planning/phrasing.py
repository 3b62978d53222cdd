"""Wordings that are made plain before anything is read: remarks that go without saying, notation and conditions."""

from dataclasses import replace
from itertools import takewhile

import sympy

from examprep.reading.sentences.clauses import STOP, Tokens, around, mark, strength, tagged, token_at, word_at
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import says
from examprep.reading.sentences.tokens import Token, joined, take

_SILENT = frozenset({"function", "grammar"})
TO_GO = frozenset({"to-go", "sweep", "unit", "term"})
_LINKS = ("prize", "step", "equals", "comes", "link")


def simplify(sentence: Sentence) -> None:
    tokens = sentence.tokens
    for at in reversed(range(len(tokens))):
        if token_at(tokens, at).tags:
            _plain_word(tokens, at)
        _plain_notation(tokens, at)
    if sentence.has("chance"):
        _plain_conditions(tokens)
    is_blank = tokens[-1].is_mark("=") and token_at(tokens, len(tokens) - 2).kind == "call"
    is_purpose = says(tokens, "use") and sentence.has("wanted", "computes")  # "use these to find"
    sentence.is_request |= is_blank or is_purpose or sentence.has("sought") or says(tokens[-1:], "please", "pls")


def _plain_word(tokens: list[Token], at: int) -> None:
    token = tokens[at]
    if token.has("step") and token_at(tokens, at - 1).is_value and (length := _length_of_to_go(tokens, at + 1)):
        tokens[at : at + 1 + length] = [replace(joined(tokens[at : at + 1 + length], "word"), tags=TO_GO)]
    elif token.text.casefold() == "each other" and token_at(tokens, at + 1).has("unit", "prize"):
        token.tags = frozenset({"general", "every", "others", "remaining", "term"})
    elif token.has("stays") and word_at(tokens, at + 2) == "for" and token_at(tokens, at + 4).has("step"):
        token.tags = tokens[at + 1].tags = _SILENT  # "stays upright for 7 steps" tells of a length, not of a move
    elif token.has("barrier") and tagged(tokens[at : at + 9], "stays"):
        token.tags = _SILENT  # a wall is no state, if the mover stays
    elif token.has("next-return") and token_at(tokens, at + 2).is_value:
        token.tags, token.symbol, token.sub = frozenset(), frozenset({"return"}), "t+1"
        tokens[at + 2].subject = token
    elif token.text == "a" and token_at(tokens, at + 1).has("step") and word_at(tokens, at + 2) == "later":
        token.kind, token.value, token.tags = "number", sympy.S.One, frozenset({"spelt"})  # "a year later"
    elif token.text.casefold() == "costs" and _are_action_costs(tokens, at):
        token.tags = frozenset({"q-value", "worth", "lower-is-better", "minimise", "danger", "term", "data"})


def _length_of_to_go(tokens: Tokens, at: int) -> int:
    """How many words close "3 years to go" or "with three steps left", which are as many sweeps from zero."""
    if word_at(tokens, at) + word_at(tokens, at + 1) == "togo":
        return 2
    return word_at(tokens, at).startswith(("left", "remain")) and word_at(tokens, at - 3) in ("with", "when")


def _plain_notation(tokens: list[Token], at: int) -> None:
    token = token_at(tokens, at)
    if token.text in ("first", "First"):
        _drop_first_discount(tokens, at)
    elif token.text in ("through", "thru", "to") and tokens[at - 1].base == token_at(tokens, at + 1).base == "G":
        tokens[at : at + 1] = [mark(each, token.start) for each in ",…,"]
    elif token.text == "t" and [word_at(tokens, at + step) for step in (1, 3, 4, 5)] == ["=", ",", "…", ","]:
        first, last = tokens[at + 2], token_at(tokens, at + 6)
        first.subject = None
        tokens[at : at + 7] = [first, mark("≤", token.start), token, mark("≤", token.end), last]
    elif token.text == "t" and word_at(tokens, at + 1) == "=" and says(tokens[at + 5 : at + 9], "…"):
        for time in takewhile(lambda each: each.text.isdecimal() or each.text == ",", tokens[at + 2 :]):
            time.subject = token if time.is_value else None  # all of "t = 1, 2, 3, …" are times
    elif token.is_value and token_at(tokens, at + 1).has("sweep"):
        _keep_last_count(tokens, at)
    elif token.text == ";" and _parts_numbers(tokens, at):
        token.text = ","


def _keep_last_count(tokens: list[Token], at: int) -> None:
    """The working of "the first two sweeps" or of "0, 1 and 2 sweeps" is that of two."""
    earlier = list(takewhile(lambda each: each.is_value or says(each, ",", "and", "first"), reversed(tokens[:at])))
    counts = [each for each in earlier if each.value is not None and not each.subject]
    if all(each.text == "first" or each.value == tokens[at].value - back for back, each in enumerate(counts, 1)):
        take(counts, "an earlier sweep")


def _drop_first_discount(tokens: list[Token], at: int) -> None:
    """That "the first reward is not discounted", or that the return is "from the first step", goes without saying."""
    lead, noun = tokens[max(at - 2, 0) : at], token_at(tokens, at + 1)
    if says(lead, "from", "before") or noun.has("state-noun") or (noun.has("step") and says(lead, "at", "on", "with")):
        is_whole = tagged(around(tokens, at, STOP), "return") and not tagged(around(tokens, at), "pay", "cost")
        take(tokens[at : at + 1] if is_whole else [], "the start")
    end = at + 1
    while not _counts_in_full(tokens, end) and (token_at(tokens, end).has(*_LINKS) or word_at(tokens, end) == "one"):
        end += 1
    if _counts_in_full(tokens, end):
        tokens[at : end + 1] = [mark(",", tokens[at].start)]


def _parts_numbers(tokens: Tokens, at: int) -> bool:
    """As the semicolons of "4 ; 0 ; -2" do, and not those of "1, 2; 3, 4"."""
    last, number = token_at(tokens, at - 1), token_at(tokens, at + 1)
    is_closed = strength(token_at(tokens, at + 2)) or word_at(tokens, at + 2) == "("
    is_list = last.is_value and number.is_value and is_closed and not tagged(last.subjects, "gamma")
    return bool(is_list) and not (word_at(tokens, at - 2) == "," and token_at(tokens, at - 3).is_value)


def _are_action_costs(tokens: Tokens, at: int) -> bool:
    """As in "the action values are costs" and "the Q-values here are expected costs"."""
    return says(tokens[max(at - 3, 0) : at], "are") and any(word.means("q-value") for word in tokens[:at])


def _counts_in_full(tokens: Tokens, at: int) -> bool:
    is_now = token_at(tokens, at).has("at-once") and strength(token_at(tokens, at + 1)) == STOP
    return is_now or token_at(tokens, at).has("undiscounted", "in-full")


def _plain_conditions(tokens: list[Token]) -> None:
    """In "9 if it is dry, which has probability p, and -4 if it rains" only the chance of each condition matters."""
    starts = [at for at, word in enumerate(tokens) if word.text in ("if", "when") and at and tokens[at - 1].is_value]
    chances = [at for at, token in enumerate(tokens) if token.has("chance")]
    if len(starts) != 2 or len(chances) != 1 or chances[0] < starts[0] or tagged(tokens, "rest"):
        return
    stops = [_end_of_phrase(tokens, at + 1) for at in starts]
    words = [token for start, stop in zip(starts, stops, strict=True) for token in tokens[start:stop]]
    is_second = chances[0] > starts[1]
    if any(not word.text.islower() or word.has("worth", "prize", "stays") for word in words):
        return
    if 0 < chances[0] - stops[is_second] < 5:
        for word in words:
            word.tags = _SILENT
        tokens[starts[not is_second]].tags |= {"rest"}


def _end_of_phrase(tokens: Tokens, at: int) -> int:
    while token_at(tokens, at).kind == "word" and not strength(tokens[at]):
        at += 1
    return at

"""Unread words beside a number that make it something else: "a median reward of 4", "2, 4, 9 and so on"."""

from collections.abc import Iterator
from itertools import takewhile

from examprep.reading.bandits.context import Context
from examprep.reading.bandits.cues import CUES
from examprep.reading.bandits.facts import MEANS, OPEN, TALLIES, Fact
from examprep.reading.sentences.spots import Spot, first, has, says
from examprep.reading.sentences.tokens import Token
from examprep.reading.sentences.vocabulary import holds_listed

AMOUNTS = (*MEANS, *OPEN, "rewards", "total", "pays")


def surroundings(context: Context) -> Iterator[str]:
    tests = (_is_other_measure, _has_strange_noun, _is_inexact, _is_part, _is_avoided, _is_open_list, _is_scaled)
    told = [(fact, here) for fact in context.facts if (here := context.spot(fact))]
    for fact, here in told:
        if any(test(fact, here) for test in tests):
            yield f"It is not clear what {fact.quoted} is for."


def _own_words(here: Spot) -> list[Token]:
    """Those before it in its clause, back to the last number."""
    words = takewhile(lambda word: word.kind != "number", reversed(here.lead))
    return [word for word in words if not word.has("name")][::-1]


def _is_other_measure(fact: Fact, here: Spot) -> bool:
    """As in "a standard error of 0.2" and "a median reward of 4"."""
    return fact.role in AMOUNTS and holds_listed(_own_words(here)[-5:], "other-measures")


def _has_strange_noun(fact: Fact, here: Spot) -> bool:
    """As in "has a risk of 0.6", where no word of ours says what the number is."""
    noun = Spot(here.tokens, here.at - 1 - says(here.previous, "of"))
    is_named = says(noun.previous, "has", "have", "a", "an") and " " not in noun.token.text
    is_ours = noun.token.has("name", "link", "owner", "arm", *CUES) or here.token.has("spelt")
    return fact.role == "level" and is_named and not is_ours


def _is_inexact(fact: Fact, here: Spot) -> bool:
    """As in "it needs 6 wins", "over 6 wins", "the same plus 1" and "some of its rewards were"."""
    is_bound = says(here.previous, "up to", "needs", "requires", "same")
    is_over = says(here.previous, "over", "under") and here.following.has("success")
    return fact.role in ("rewards", *TALLIES) and (is_bound or is_over or holds_listed(_own_words(here), "inexact"))


def _is_part(fact: Fact, here: Spot) -> bool:
    """As in "0.8 of the old estimate" and, for a count, "5 stars"."""
    if fact.role in ("total", "failures"):
        return says(here.following, "star", "stars") and not has(here.clause, "sum")
    return fact.role in AMOUNTS and says(here.following, "of") and says(here.after(3), "old", "previous")


def _is_avoided(fact: Fact, here: Spot) -> bool:
    """As in "it was avoided 70 times"."""
    is_excepted = fact.role == "pulls" and (says(here.previous, "all but") or here.previous.has("exception"))
    return is_excepted or (fact.role in ("pulls", "chance") and holds_listed(_own_words(here)[-3:], "passing-over"))


def _is_open_list(fact: Fact, here: Spot) -> bool:
    """As in "2, 4 or 9", "between 2 and 9", "2, 4, 9, …" and "2, 4, x and 9"."""
    if fact.role != "rewards" or len(fact.tokens) < 2:
        return False
    last = Spot(here.tokens, max(at for at, token in enumerate(here.tokens) if token in fact.tokens))
    are_choices = says(here.previous, "between", "either") or says(last.previous, "or")
    is_blank = last.following.is_mark(",") and says(last.near(2), "x", "y", "z", "?")
    return are_choices or is_blank or holds_listed(last.after(4), "and-so-on")


def _is_scaled(fact: Fact, here: Spot) -> bool:
    """As in "8 and 5 per thousand", and the 10 of "10 and 30 thousand times"."""
    after = first(word for word in here.after(12) if not (word.is_value or says(word, ",", "and", "per")))
    return says(after, "hundred", "thousand", "million")

"""A discount that is told without its name: "tomorrow is worth 80% of today", "whatever comes later counts half"."""

from examprep.reading.sentences.spots import Spot, has, says
from examprep.reading.sentences.tokens import Token, take
from examprep.reading.sentences.vocabulary import holds_listed, is_listed

REACH = 3  # words from the verb to its number


def name_discount(tokens: list[Token]) -> None:
    """Make such a number the value of a γ, as if one stood before it."""
    for spot in (Spot(tokens, at) for at, token in enumerate(tokens) if _is_share(token)):
        if _is_discount(spot):
            share = spot.token
            take((word for word in spot.clause if word.has("twist") or is_listed(word.text, "future")), "discounting")
            share.use, share.tags = None, frozenset()
            share.subject = Token("word", "γ", share.start, share.start, tags=frozenset({"gamma"}))


def _is_share(token: Token) -> bool:
    return (
        token.kind == "number" and not token.subject and token.value.is_Rational and 0 < token.value.p < token.value.q
    )


def _is_discount(share: Spot) -> bool:
    lead, tail = share.lead, share.tail
    if not holds_listed(lead, "future") or any(word.is_value and word.text != "one" for word in [*lead, *tail]):
        return False
    if says(lead[0], "only", "just"):
        return False
    if has(lead, "gamma"):  # "discounts the future by 0.8"; by 10% may mean γ = 0.9
        return says(share.previous, "by", "at") and not share.token.has("percent")
    if holds_listed(share.before(2), "scaling"):
        return True
    verbs = [word for word in share.before(REACH) if word in lead]
    is_compared = holds_listed(tail, "present") and says(share.following, "of", "as", "as much")
    return says(verbs, "count", "counts", "count for", "counts for") or (says(verbs, "worth") and is_compared)

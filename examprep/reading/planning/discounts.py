"""A discount told in words: "discount the future by 0.5", "each year of waiting counts 0.9 as much"."""

from examprep.reading.clauses import around, following, preceding, says, tagged
from examprep.reading.paper import Sentence
from examprep.reading.tokens import Token, take


def name_discount(sentence: Sentence) -> None:
    """Make such a number the value of γ, for `Parameters` to find."""
    tokens = sentence.tokens
    valued = {subject for token in tokens for subject in token.subjects}
    for at, token in enumerate(tokens):
        if token.kind != "number" or token.subject or token.has("signed") or not (0 < token.value < 1):
            continue
        words, lead = around(tokens, at), preceding(tokens, at, 7)
        if tagged(words, "chance", "of-the-time"):
            continue
        names = [word for word in tagged(lead, "gamma") if word in words and word not in valued]
        is_repeated = tagged(words, "every", "later", "delay") and tagged(words, "step", "delay", "later")
        is_scaled = (says(lead[-1:], "by") and says(lead, "multiplies", "multiplied")) or tagged(
            following(tokens, at, 1), "share-of"
        )
        if (
            token.has("percent")
            and is_repeated
            and tagged(words, "loses-worth")
            and tagged(words, "worth")
            and not sentence.has("gamma")
        ):
            take(tagged(words, "delay", "loses-worth"), "discounting")
            token.value, token.tags = 1 - token.value, frozenset()  # "loses 10% of its worth with each step"
            token.subject = _gamma(token)
        elif tagged(words, "cost") or (token.has("percent") and token.value < 0.5):
            continue
        elif names and says(lead[-1:], "by", "at", "of", "is", "with"):
            token.subject = names[-1]
        elif is_repeated and is_scaled and not sentence.has("gamma", "prize"):
            take(tagged(words, "delay", "shrinks", "previous"), "discounting")
            token.subject = _gamma(token)


def _gamma(number: Token) -> Token:
    return Token("word", "γ", number.start, number.start, tags=frozenset({"gamma"}))

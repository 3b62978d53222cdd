"""A discount told in words: "discount the future by 0.5", "each year of waiting counts 0.9 as much"."""

from examprep.reading.clauses import around, following, preceding, says, tagged
from examprep.reading.paper import Sentence
from examprep.reading.tokens import Token, take


def name_discount(sentence: Sentence) -> None:
    """Make such a number the value of γ, for `Parameters` to find."""
    tokens = sentence.tokens
    valued = {subject for token in tokens for subject in token.subjects}
    for at, token in enumerate(tokens):
        if (
            token.kind != "number"
            or token.subject
            or token.has("signed")
            or not (token.has("percent") / 2 < token.value < 1)
        ):
            continue
        words, lead = around(tokens, at), preceding(tokens, at, 7)
        if tagged(words, "chance", "of-the-time", "cost"):
            continue
        names = [word for word in tagged(lead, "gamma") if word in words and word not in valued]
        is_repeated = tagged(words, "every", "later", "delay") and tagged(words, "step", "delay", "later")
        is_scaled = (says(lead[-1:], "by") and says(lead, "multiplies", "multiplied")) or tagged(
            following(tokens, at, 1), "share-of"
        )
        if names and says(lead[-1:], "by", "at", "of", "is", "with"):
            token.subject = names[-1]
        elif is_repeated and is_scaled and not sentence.has("gamma", "prize"):
            take(tagged(words, "delay", "shrinks", "previous"), "discounting")
            token.subject = Token("word", "γ", token.start, token.start, tags=frozenset({"gamma"}))

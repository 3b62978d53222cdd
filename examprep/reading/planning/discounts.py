"""Discounts that `Parameters` alone would miss: told in words, left as a symbol, or carried over from a part."""

from itertools import pairwise

import sympy

from examprep.reading.facts.parameters import Parameters
from examprep.reading.sentences.clauses import Tokens, around, following, preceding, tagged
from examprep.reading.sentences.paper import Piece, Sentence
from examprep.reading.sentences.spots import says
from examprep.reading.sentences.tokens import Token, take

GAMMA = sympy.Symbol("gamma")


def name_discount(sentence: Sentence) -> None:
    """Make the number of "discount the future by 0.5" the value of γ, for `Parameters` to find."""
    tokens = sentence.tokens
    valued = {subject for token in tokens for subject in token.subjects}
    for at, token in enumerate(tokens):
        if not is_free_fraction(token) or tagged(words := around(tokens, at), "chance", "of-the-time"):
            continue
        names = [word for word in tagged(preceding(tokens, at, 7), "gamma") if word in words and word not in valued]
        is_rate = token.has("percent") and token.value < sympy.S.Half  # "discounted by 10%" may mean γ = 0.9
        if names and not is_rate and says(preceding(tokens, at, 1), "by", "at", "of", "is", "with"):
            token.subject = names[-1]
        elif not tagged(words, "gamma") and (kept := _share_kept(tokens, at)):
            take(tagged(words, "delay", "fading"), "discounting")
            token.value, token.tags = kept, frozenset()
            token.subject = Token("word", "γ", token.start, token.start, tags=frozenset({"gamma"}))


def is_free_fraction(token: Token) -> bool:
    is_free = token.kind == "number" and not (token.subject or token.use or token.has("signed"))
    return is_free and bool(0 < token.value < 1)


def _share_kept(tokens: Tokens, at: int) -> sympy.Expr | None:
    """From "each step of delay counts 0.9 as much" or "loses 10% of its worth with each step"."""
    token, words = tokens[at], around(tokens, at)
    if not (tagged(words, "every", "later", "delay") and tagged(words, "step", "later", "delay")):
        return None
    if token.has("percent") and tagged(words, "loses-worth") and tagged(words, "worth", "of-its-worth"):
        return 1 - token.value
    is_scaled = tagged(following(tokens, at, 1), "share-of")
    return token.value if is_scaled and not tagged(words, "cost", "prize") else None


def unstated_discount(piece: Piece, parameters: Parameters, is_redone: bool) -> sympy.Expr | None:
    """A symbol for "in closed form", or the discount of a part that is being redone."""
    own, before = piece.own, piece.earlier[-1] if piece.earlier else None
    pairs = (pair for request in piece.requests for pair in pairwise(request.tokens) if pair[1].has("gamma"))
    is_left_open = any(says(word, "in", "through", "using") and not name.use for word, name in pairs)
    names = tagged(own.tokens, "gamma") if any(request.has("in-symbols") for request in piece.requests) else []
    if is_left_open or (names and not any(name.use for name in names)):
        return GAMMA
    if parameters.values("gamma", piece):
        return None
    above = [line for passage in piece.scope[-2:-1] for line in passage.sentences[-1:]]
    is_general = own.has("in-symbols") or any(line.has("in-symbols") for line in above)
    if is_general and piece.has("gamma"):
        return GAMMA
    return next(iter(parameters.values("gamma", before)), None) if before and is_redone else None

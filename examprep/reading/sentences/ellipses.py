"""A noun that a part leaves out, as the part before has it: "(a) after the first sweep, (b) after the second"."""

from dataclasses import replace

from examprep.reading.sentences.spots import EDGE, Spot, is_whole, says, spots
from examprep.reading.sentences.tokens import Token


def restore_noun(tokens: list[Token], earlier: list[Token]) -> None:
    """Put the noun back after an ordinal or a count that closes its clause."""
    bare = [spot for spot in spots(tokens) if _kind(spot) and _closes(spot.following)]
    if len(bare) != 1:
        return
    [gap] = bare
    nouns = [spot.following for spot in spots(earlier) if _kind(spot) == _kind(gap) and _is_noun(spot.following)]
    if len(nouns) == 1:
        tokens.insert(gap.at + 1, replace(nouns[0], start=gap.token.end, end=gap.token.end, use=None))


def _kind(spot: Spot) -> str | None:
    if (spot.token.kind == "ordinal" or says(spot.token, "last")) and says(spot.previous, "the", "a"):
        return "ordinal"
    return "count" if is_whole(spot.token) and says(spot.previous, "after") else None


def _closes(token: Token) -> bool:
    return token is EDGE or token.is_mark(",;")


def _is_noun(token: Token) -> bool:
    return token.kind == "word" and token.text.islower() and not token.has("plain", "and", "owner", "equals")

"""Requests for words, which no computation answers."""

from examprep.reading.paper import Piece, Sentence
from examprep.reading.spots import says
from examprep.reading.vocabulary import holds_listed


def is_essay(request: Sentence) -> bool:
    """Whether it opens by asking for words. "Find V(s) and explain why" still asks for a number."""
    opening = next((token for token in request.tokens if token.has("explain", "wh", "ask")), None)
    following = request.tokens[request.tokens.index(opening) + 1 :][:2] if opening else []
    return opening is not None and any(
        token.has("explain") and not token.text.endswith("es") for token in [opening, *following]
    )


def is_conceptual(piece: Piece) -> bool:
    """A part that surely wants no number: "What is meant by coverage?", "Could UCB1 do that? Explain"."""
    if not piece.label or not piece.requests or _has_figures(piece):
        return False
    first = piece.requests[0]
    is_argued = says(first.tokens[0], "can", "could") and not says(first.tokens[1:2], "you")
    return holds_listed(first.tokens, "concept") or (is_argued and any(map(is_essay, piece.requests)))


def is_wordy(piece: Piece) -> bool:
    """Whether a part that no family could answer seems to want words."""
    if piece.requests and all(map(is_essay, piece.requests)):
        return True
    if not piece.requests or _has_figures(piece):
        return False
    first = piece.requests[0]
    is_argued = says(first.tokens[0], "is", "are", "would", "does") and any(map(is_essay, piece.requests))
    return is_argued or holds_listed(first.tokens, "maybe-concept") or is_conceptual(piece)


def _has_figures(piece: Piece) -> bool:
    tokens = piece.own.tokens
    return any(token.kind == "call" or (token.is_value and not token.has("spelt")) for token in tokens)

"""Pointers from one part to another: "the table from (a)", "as in part 2"."""

from examprep.reading.sentences.paper import Piece
from examprep.reading.sentences.spots import Spot, has_mark, says, spots
from examprep.reading.sentences.tokens import Token
from examprep.reading.sentences.vocabulary import is_listed


def cited(piece: Piece) -> dict[Token, Piece]:
    """Each label in a part's own words that names an earlier part, and that part."""
    by_label = {other.label.rpartition(".")[2].casefold(): other for other in piece.earlier}
    words = (spot for sentence in piece.own.sentences if by_label for spot in spots(sentence.tokens))
    return {
        word.token: by_label[word.token.text.casefold()]
        for word in words
        if word.token.text.casefold() in by_label and _is_pointed_at(word)
    }


def _is_pointed_at(label: Spot) -> bool:
    is_opened = label.previous.is_mark("(")
    is_closed = label.following.is_mark(")") and (is_opened or not has_mark(label.before(30), "("))
    pointer = label.near(-2) if is_opened else label.previous
    return says(pointer, "part", "question", "item", "point") or (is_closed and is_listed(pointer.text, "before-label"))

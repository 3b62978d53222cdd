"""Pointers from one part to another: "the table from (a)", "as in part 2"."""

from examprep.reading.sentences.paper import Piece
from examprep.reading.sentences.spots import Spot, has_mark, says, spots

NOUNS = ("part", "question", "item")
POINTERS = (*NOUNS, "in", "from", "of", "to", "as", "like", "redo", "repeat", "after", "point", "with", "for")


def referred(piece: Piece) -> Piece | None:
    """The earlier part that this one names."""
    by_label = {other.label.rpartition(".")[2].casefold(): other for other in piece.earlier}
    found = None
    for spot in (spot for sentence in piece.own.sentences for spot in spots(sentence.tokens)):
        if spot.token.text.casefold() in by_label and spot.token.use is None and _is_pointed_at(spot):
            spot.token.take("an earlier part")
            found = by_label[spot.token.text.casefold()]
    return found


def _is_pointed_at(spot: Spot) -> bool:
    is_opened = spot.previous.is_mark("(")
    is_label = spot.following.is_mark(")") and (is_opened or not has_mark(spot.before(30), "("))
    return says(spot.previous, *NOUNS) or (is_label and says(spot.near(-1 - is_opened), *POINTERS))

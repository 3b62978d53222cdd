"""Numbers and letters that point at the paper itself: "the table from (a)", "as in part 2", "(30 points)"."""

from examprep.reading.paper import Piece, Sentence
from examprep.reading.tokens import Token

POINTERS = ("in", "from", "of", "part", "to", "as", "like", "redo", "repeat", "after", "question", "item", "point", "with", "for")


def referred(piece: Piece) -> Piece | None:
    """The earlier part that this one names."""
    by_label = {other.label.rpartition(".")[2].casefold(): other for other in piece.earlier}
    found = None
    for tokens in (sentence.tokens for sentence in piece.own.sentences):
        for at, token in enumerate(tokens):
            if token.text.casefold() in by_label and token.use is None and _is_pointed_at(tokens, at):
                token.take("an earlier part")
                found = by_label[token.text.casefold()]
    return found


def _is_pointed_at(tokens: list[Token], at: int) -> bool:
    before = [token.text.casefold() for token in tokens[max(at - 2, 0) : at]]
    is_closed = any(token.is_mark(")") for token in tokens[at + 1 : at + 2])
    words = [word for word in before if word != "("]
    is_bracketed = is_closed and bool(words) and words[-1] in POINTERS and ("(" in before or not any(t.is_mark("(") for t in tokens[:at]))
    return is_bracketed or before[-1:] in (["part"], ["question"], ["item"])


def take_marks(line: Sentence) -> None:
    """A heading's "(30 points)" is no reward."""
    tokens = line.tokens[-4:]
    is_marks = [token.text for token in tokens[::3]] == ["(", ")"] and tokens[2].text in ("points", "point")
    if is_marks and line.end == "\n" and not line.has("to", "does", "earns", "reward"):
        tokens[1].take("marks")

"""Some books use our letters otherwise: "γ = 0.1 is the learning rate". The letter must not decide then."""

from collections.abc import Iterable

from examprep.reading.facts.parameters import FIELDS, WORDS
from examprep.reading.sentences.paper import Piece, Sentence
from examprep.reading.sentences.spots import first, says, spots
from examprep.reading.sentences.tokens import Token

LETTERS = {"γ": "gamma", "α": "alpha", "ε": "epsilon", "λ": "lambda"}
LINKS = (
    "=",
    "(",
    "is",
    "as",
    "by",
    "for",
    "the",
    "a",
    "our",
    "be",
    "denotes",
    "denote",
    "denoted",
    "called",
    "written",
)
REACH = 6  # tokens between a name and its letter


def doubts(piece: Piece) -> list[str]:
    return [doubt for passage in piece.scope for line in passage.sentences for doubt in _clashes(line)][:1]


def _clashes(line: Sentence) -> Iterable[str]:
    stated = {subject for token in line.tokens for subject in token.subjects}
    for name in (spot for spot in spots(line.tokens) if _is_name(spot.token) and spot.token not in stated):
        beside = [_linked(reversed(name.before(REACH))), _linked(name.after(REACH))]
        letters = [token.base for token in beside if token.base in LETTERS]
        if letters and not name.token.has(*(LETTERS[letter] for letter in letters)):
            yield f"Here {letters[0]} seems to be the {name.token.text}, and not the {WORDS[LETTERS[letters[0]]]}."


def _is_name(token: Token) -> bool:
    return token.has(*FIELDS) and token.base not in LETTERS and not token.text.endswith(("ed", "ing"))


def _linked(tokens: Iterable[Token]) -> Token:
    return first(token for token in tokens if not (token.is_value or says(token, *LINKS)))

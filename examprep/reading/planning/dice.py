"""The faces of an ordinary die, as chances."""

from itertools import takewhile

import sympy

from examprep.reading.sentences.clauses import tagged, token_at, word_at
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.tokens import Token, joined, take

SIDES = 6


def weigh_faces(sentences: list[Sentence]) -> None:
    """Make a chance of the numbers in "on a 4 or 5" and "a 6 pays"."""
    words = [token for sentence in sentences for token in sentence.tokens]
    dice = [token for token in tagged(words, "die") if token.text == "die"]
    sides = [words[at - 1] for at, word in enumerate(words) if word.text == "sided"]
    if not dice or tagged(words, "odd-die") or any(count.value != SIDES for count in sides):
        return
    for tokens in (sentence.tokens for sentence in sentences):
        for at in reversed([at for at, token in enumerate(tokens) if _is_face(token)]):
            faces = list(takewhile(lambda token: _is_face(token) or token.text in (",", "or", "a"), tokens[at:]))
            faces = faces[: max(place for place, face in enumerate(faces) if _is_face(face)) + 1]
            is_led = word_at(tokens, at - 2) in (".", ",", "on", "at", "for", "and", "rolls", "shows")
            if word_at(tokens, at - 1) == "a" and is_led and not token_at(tokens, at + len(faces)).has("prize"):
                tokens[at : at + len(faces)] = [_chance(faces)]
                take(dice + sides, "an ordinary die")


def _is_face(token: Token) -> bool:
    return token.kind == "number" and token.value in range(1, SIDES + 1) and not token.has("signed", "money")


def _chance(faces: list[Token]) -> Token:
    chance = joined(faces, "number")
    chance.value = sympy.Rational(len({face.value for face in faces if _is_face(face)}), SIDES)
    chance.tags = frozenset({"percent"})
    return chance

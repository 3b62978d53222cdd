"""Equations that a question quotes. Those that say what the solver does anyway are accounted for; others stop it."""

import re
from itertools import takewhile

from examprep.reading.paper import Sentence
from examprep.reading.planning.symbols import letter_of
from examprep.reading.tokens import Token, descend, take

# Each quantity by its letter alone, with no arguments, brackets or signs of multiplication
_USUAL = re.compile(
    r"""[VQG]=(
        (max|Σπ|E)?Σ*P?R\+γΣ?P?(max|Σπ)?[VQG]  # a Bellman equation, or the return's recursion
        | R\+γR\+(γ\^2R\+)?(γ\^3R\+)?… | Σγ\^[kti]R  # the return's definition
        | maxQ | ΣπQ
    )""",
    re.VERBOSE,
)
_SILENT = "()[]{}·×*"


def take_equations(sentence: Sentence) -> None:
    tokens = sentence.tokens
    for at, sign in enumerate(tokens[1:], 1):
        if sign.is_mark("=←") and letter_of(tokens[at - 1]) in ("V", "Q", "G"):
            terms = [tokens[at - 1], *takewhile(_is_term, tokens[at + 1 :])]
            starts_late = all(token.sub != "t" for token in descend(terms) if letter_of(token) == "R")
            if _USUAL.fullmatch(f"{_skeleton(terms[:1])}={_skeleton(terms[1:])}") and (
                starts_late or terms[0].base != "G"
            ):
                take(descend(terms), "the usual equation")


def _is_term(token: Token) -> bool:
    if token.kind == "word":
        return len(token.base) <= 1 or not token.base.isascii() or token.base in ("max", "sum", "PV", "Pv")
    return not token.is_mark(",;:")


def _skeleton(tokens: list[Token]) -> str:
    return "".join(map(_letters, tokens))


def _letters(token: Token) -> str:
    if token.kind in ("formula", "group"):
        return "".join(map(_skeleton, token.items))
    if token.kind == "mark":
        return "" if token.text in _SILENT else token.text.replace("∑", "Σ")
    if token.base.startswith("γ") and token.sup:
        return f"γ^{token.sup}"
    base = token.base.replace("sum", "Σ") or token.text
    return base if base == "max" else letter_of(token) or base.translate(str.maketrans("rpv", "RPV"))

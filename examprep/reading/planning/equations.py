"""Equations in a question: those that say what the solver does anyway, and those that are themselves the model."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

import sympy

from examprep.errors import InputError
from examprep.notation.grammar import parse_expression
from examprep.reading.planning.facts import END, Facts, Row
from examprep.reading.planning.names import Names
from examprep.reading.planning.symbols import entry, letter_of, sweep_of
from examprep.reading.sentences.clauses import mark, token_at, word_at
from examprep.reading.sentences.paper import Passage, Sentence
from examprep.reading.sentences.tokens import Token, descend, joined, take

# Each quantity by its letter alone, with no arguments, brackets or signs of multiplication
_USUAL = re.compile(
    r"""[VQG]=(
        (max|Σπ|E)?Σ*P?R\+γ(max)?Σ?P?(max|Σπ)?[VQG]  # a Bellman equation, or the return's recursion
        | R\+γR\+(γ\^2R\+)?(γ\^3R\+)?… | Σγ\^[kti]R  # the return's definition
        | maxQ | ΣπQ | I-?γP\^-[I1]R
    )""",
    re.VERBOSE,
)
_STATE = re.compile(r"(?![THKN]$)[A-Z][a-z]*")
_SILENT = "()[]{}·×*"


def take_equations(sentence: Sentence) -> None:
    tokens = sentence.tokens
    for at in reversed([at for at, verb in enumerate(tokens[:-1]) if verb.has("computes")]):
        if _letters(tokens[at + 1]).startswith("Σ"):  # "Evaluate Σ γ^k R" asks for the return
            place = tokens[at + 1].start
            name = Token("word", "G", place, place, base="G", symbol=frozenset({"return"}))
            is_return = _USUAL.fullmatch(f"G={_skeleton(list(takewhile(_is_term, tokens[at + 1 :])))}")
            tokens[at + 1 : at + 1] = [name, mark("=", place)] if is_return else []
    for at in reversed([at for at, sign in enumerate(tokens) if at and sign.text in ("=", "←")]):
        if letter_of(tokens[at - 1]) in ("V", "Q", "G"):
            terms = [tokens[at - 1], *takewhile(_is_term, tokens[at + 1 :])]
            starts_late = all(token.sub != "t" for token in descend(terms) if letter_of(token) == "R")
            is_plain = terms[0].base != "G" or (starts_late and _sums_from_start(terms))
            if is_plain and _USUAL.fullmatch(f"{_skeleton(terms[:1])}={_skeleton(terms[1:])}"):
                take(descend(terms), "the usual equation")
                _keep_rest(tokens, at, terms)


def _sums_from_start(terms: list[Token]) -> bool:
    """Whether a return's sum begins at 0 and, if it stops at a number, is that of the whole episode."""
    return all(
        (not sign.sub or sign.sub.endswith(("=0", "≥0")) or sign.sub.isalpha())
        and (terms[0].sub in ("", "0", "t") or not sign.sup.isdecimal())
        for sign in _sums(terms)
    )


def _sums(terms: list[Token]) -> list[Token]:
    return [token for token in descend(terms) if token.kind == "word" and _letters(token) == "Σ"]


def _keep_rest(tokens: list[Token], sign: int, terms: list[Token]) -> None:
    """A usual equation may also say how many rewards count, and in "Evaluate G = ..." what is asked for."""
    kept = terms[1:]
    if token_at(tokens, sign - 2).has("computes"):
        terms[0].use, kept = None, []
    for limit in _sums(terms):
        if terms[0].base == "G" and limit.sup.isdecimal():
            steps = sympy.Integer(int(limit.sup) + 1)
            length = Token("number", str(steps), limit.start, limit.end, value=steps)
            length.subject = Token("word", "T", limit.start, limit.start)
            kept = [*kept, mark(",", limit.end), length]
    tokens[sign + (terms[0].use is not None) : sign + len(terms)] = kept


def call_subscripted(sentence: Sentence) -> None:
    """Read V_Home as V(Home)."""
    for token in descend(sentence.tokens):
        if token.kind == "word" and token.base in ("V", "v") and _STATE.fullmatch(token.sub):
            token.items = [[Token("word", token.sub, token.start, token.end, base=token.sub)]]
            token.kind, token.sub = "call", ""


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
    if token.text in ("I", "1"):
        return "I"
    base = token.base.replace("sum", "Σ") or token.text
    return base if base == "max" else letter_of(token) or base.translate(str.maketrans("rpv", "RPV"))


def read_equations(passage: Passage, names: Names, facts: Facts) -> None:
    """Bellman equations with their numbers in, as in V(x) = 3 + 0.6 V(y), give the process that they belong to."""
    found = dict(filter(None, (_equation(tokens, at, names) for tokens, at in _signs(passage))))
    weights = {
        state: {s: right.coeff(symbol) for s, symbol in _unknowns(right).items()} for state, right in found.items()
    }
    totals = {sum(each.values()) for each in weights.values()} - {0}
    if not totals:
        return
    facts.gamma = totals.pop() if len(totals) == 1 else sympy.S.One
    for state, right in found.items():
        reward = right.xreplace(dict.fromkeys(_unknowns(right).values(), sympy.S.Zero))
        chances = {landing: sympy.cancel(weight / facts.gamma) for landing, weight in weights[state].items()}
        for landing, chance in (chances | {END: 1 - sum(chances.values())}).items():
            facts.rows += [Row(state, None, landing, sympy.S(chance), reward)] if chance != 0 else []


def _signs(passage: Passage) -> Iterator[tuple[list[Token], int]]:
    for tokens in (sentence.tokens for sentence in passage.sentences):
        for at, (left, sign) in enumerate(pairwise(tokens), 1):
            if sign.is_mark("=") and _is_value(left) and not left.use and sweep_of(left) is None:
                yield tokens, at


def _is_value(token: Token) -> bool:
    return token.kind == "call" and letter_of(token) == "V" and len(token.items) == 1


def _unknowns(right: sympy.Expr) -> dict[str, sympy.Symbol]:
    return {symbol.name[2:]: symbol for symbol in sorted(right.free_symbols, key=str) if symbol.name.startswith("V:")}


def _equation(tokens: list[Token], sign: int, names: Names) -> tuple[str, sympy.Expr] | None:
    """A state and the right side of its equation, if that is linear in the values."""
    terms = list(takewhile(lambda token: token.kind != "word" or token.has("gamma"), tokens[sign + 1 :]))
    terms = list(takewhile(lambda token: not token.is_mark(",;:="), terms))
    if word_at(tokens, sign + len(terms) + 1) == "=":
        return None  # V(A) = V(B) = 0
    values = list(dict.fromkeys(token.text for token in descend(terms) if _is_value(token)))
    text = joined(terms, "formula").text if values else ""
    for number, value in enumerate(values):
        text = text.replace(value, f"(v{number})")
    try:
        right = parse_expression(text.replace("[", "(").replace("]", ")"))
    except InputError:
        return None
    calls = {token.text: token for token in descend(terms) if _is_value(token)}
    unknowns = {sympy.Symbol(f"v{n}"): sympy.Symbol(f"V:{entry(calls[v], names).state}") for n, v in enumerate(values)}
    right = sympy.expand(right.xreplace(unknowns))
    if not right.is_polynomial(*unknowns.values()) or sympy.Poly(right, *unknowns.values()).total_degree() != 1:
        return None
    take(descend([tokens[sign - 1], *terms]), "a Bellman equation")
    return str(entry(tokens[sign - 1], names).state), right

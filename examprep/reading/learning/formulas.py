"""A rule that the question writes out is checked against the textbook's. It may name the method, γ or α."""

import re
from collections.abc import Iterator

import sympy

from examprep.errors import InputError
from examprep.notation.grammar import parse_expression
from examprep.reading.paper import Sentence
from examprep.reading.tokens import Token, take

ALPHA, GAMMA, LAMBDA = sympy.symbols("alpha gamma lambda")
# One letter for each thing that a rule speaks of
OLD, REWARD, RETURN, ERROR, TRACE, BUMP = sympy.symbols("o r G d z u")
AHEAD = {"td": sympy.Symbol("v"), "sarsa": sympy.Symbol("q"), "q-learning": sympy.Symbol("m"), "expected-sarsa": sympy.Symbol("x")}
SAMPLING = ("ΣρG", "Σρ", "ΣρG/n", "1/nΣρG", "ΣρG/Σρ", "ρG", "π/b", "π/μ")  # importance sampling, scripts apart


def read_formulas(sentence: Sentence) -> Iterator[tuple[str, str]]:
    """Takes each rule that agrees with ours, and gives its method and any parameter that it holds as a number."""
    tokens = sentence.tokens
    for token in tokens:
        if token.kind == "formula" and re.sub(r"_\{.*?\}|[_^]\w|[ ()·*]", "", token.text) in SAMPLING:
            token.take("the usual rule")
    for at, sign in enumerate(tokens[1:-1], 1):
        left = tokens[at - 1]
        if not (sign.is_mark("=←") or sign.text == "+=") or sign.use or not left.means("value", "td-error", "trace", "target"):
            continue
        length = next((n for n, token in enumerate(tokens[at + 1 :]) if not _is_maths(token, tokens[at + 1 : at + 1 + n])), len(tokens))
        right = tokens[at + 1 : at + 1 + length]
        if not any(token.kind in ("formula", "call") for token in right) or (len(right) == 1 and right[0].kind == "call"):
            continue
        try:
            rule = sympy.expand(parse_expression(" ".join(_words(right, left))) + (OLD if sign.text == "+=" else 0))
        except InputError:
            continue
        if (found := _matched(rule, left)) is not None:
            take([left, sign, *right], "the usual rule")
            yield from found


def _is_maths(token: Token, before: list[Token]) -> bool:
    is_inside = sum(each.is_mark("([") - each.is_mark(")]") for each in before) > 0
    if token.kind == "mark":
        return token.is_mark("+-*/·×^([") or is_inside
    is_symbol = len(token.base) == 1 and (not before or before[-1].kind == "mark" or not token.spaced or not token.base.isascii() or before[-1].base == "max")
    return token.kind != "word" or is_inside or is_symbol or token.base in ("max", "γλ", "αδ", "αγ") or token.has("alpha", "gamma", "reward")


def _flat(tokens: list[Token]) -> Iterator[Token | str]:
    for token in tokens:
        if token.kind == "formula" or (token.kind == "number" and token.items):
            yield from _flat(token.items[0] if token.items else [])
        elif token.kind == "group" or (token.kind == "call" and token.has("alpha", "gamma")):
            yield from ["alpha" if token.has("alpha") else "gamma"] if token.kind == "call" else []
            yield from ["(", *_flat([each for item in token.items for each in item]), ")"]
        else:
            yield token


def _words(tokens: list[Token], left: Token) -> Iterator[str]:
    """The rule in our letters. A max or a sum before a Q makes it another letter."""
    operator = ""
    flat = list(_flat(tokens))
    for at, token in enumerate(flat):
        if isinstance(token, str) or token.kind in ("mark", "number"):
            text = token if isinstance(token, str) else token.text
            if text in ("Σ", "∑"):
                operator = "x"
            elif text == "(" and at and isinstance(flat[at - 1], Token) and flat[at - 1].text == "1" and any(isinstance(t, Token) and t.is_mark("=") for t in flat[at:]):  # type: ignore[union-attr]
                yield "u"
                return
            elif not (operator and text in "_*·"):
                yield {"[": "(", "]": ")"}.get(text, text)
        elif token.base in ("max", "Σ"):
            operator = "m" if token.base == "max" else "x"
        elif token.means("value") and (token.kind == "call" or len(token.base) == 1):
            is_old = token.names == left.names or not ("'" in token.text or "+1" in token.text or "next" in token.text or operator)
            yield "o" if is_old and not operator else operator or ("q" if token.base in "Qq" else "v")
            operator = ""
        elif not (operator and token.means("policy", "action")):
            letters = {"reward": "r", "return": "G", "td-error": "d", "trace": "z", "alpha": "alpha", "gamma": "gamma"}
            yield next((letter for tag, letter in letters.items() if token.means(tag)), " ".join(token.base) or "?")


def _matched(rule: sympy.Expr, left: Token) -> list[tuple[str, str]] | None:
    if left.means("trace"):
        decay = GAMMA * LAMBDA * TRACE
        return [("traces", "accumulating")] if rule - decay in (BUMP, 1) else [] if rule == decay else None
    if left.means("value") and rule in (sympy.expand(OLD + ALPHA * ERROR), sympy.expand(OLD + ALPHA * ERROR * TRACE)):
        return []
    method = next((method for method, symbol in AHEAD.items() if rule.has(symbol)), "mc")
    sample = RETURN if method == "mc" else REWARD
    alpha = rule.coeff(sample)
    if alpha == 0 or not (alpha == ALPHA or alpha.is_number):
        return None
    gamma = GAMMA if method == "mc" else sympy.cancel(rule.coeff(AHEAD[method]) / alpha)
    target = RETURN if method == "mc" else REWARD + gamma * AHEAD[method]
    usual = OLD + alpha * (target - OLD) if left.means("value") else target - OLD * left.means("td-error")
    if sympy.expand(rule - usual) != 0 or not (gamma == GAMMA or gamma.is_number):
        return None
    numbers = {"gamma": gamma} | ({"alpha": alpha} if left.means("value") else {})
    return [("method", method), *((name, str(value)) for name, value in numbers.items() if value.is_number)]

"""Distributions that a sentence names: Beta beliefs, and the true distributions of the arms' rewards."""

from collections.abc import Iterator

import sympy

from examprep.reading.amounts import token_at
from examprep.reading.candidates import vector
from examprep.reading.paper import Sentence
from examprep.reading.tokens import Token, take

Beta = tuple[sympy.Expr, sympy.Expr]
NORMAL = ("N", "𝒩", "Normal", "normal", "Gaussian", "Norm")
UNIFORM = ("U", "Uniform", "uniform", "Unif", "𝒰")
BERNOULLI = ("Bernoulli", "Bern", "Ber", "Be", "bernoulli")


def _arguments(token: Token) -> list[Token]:
    values = [item[-1] for item in token.items]
    return values if all(value.is_value and value.value is not None for value in values) else []


def beta_of(token: Token) -> Beta | None:
    values = _arguments(token) if token.kind == "call" and token.base in ("β", "B", "Be") else []
    return (values[0].value, values[1].value) if len(values) == 2 else None


def as_values(sentence: Sentence, has_beliefs: bool) -> Iterator[tuple[Token, str, object]]:
    """Each distribution with its role and value: Beta(2, 3), "α = 2, β = 3", N(5, 1), "uniform on [1, 5]"."""
    tokens = sentence.tokens
    for at, token in enumerate(tokens):
        before = tokens[max(at - 5, 0) : at]
        values = _arguments(token) if token.kind == "call" else vector(token)
        if token.use:
            continue
        if beta := beta_of(token):
            yield token, _kind(sentence, at), beta
        elif token.kind == "call" and token.base in NORMAL and len(token.items) == 2 and token.items[0][-1].kind == "number":
            yield token, "mean", token.items[0][-1].value
        elif token.kind == "call" and token.base in BERNOULLI and len(values) == 1:
            yield token, "mean", values[0].value
        elif len(values) == 2 and (token.base in UNIFORM or (token.kind == "group" and any(t.text.startswith("uniform") for t in before[-3:]) and not sentence.has("prior", "flat"))):
            yield token, "mean", (values[0].value + values[1].value) / 2
        elif len(values) == 2 and has_beliefs and token.kind == "group" and _names_shapes(token, values, before):
            yield token, _kind(sentence, at), (values[0].value, values[1].value)
        elif token.kind == "number" and token.subject and token.subject.base == "α":
            other = next((t for t in tokens[at + 1 : at + 6] if t.kind == "number"), None)
            if other and other.subject and other.subject.base == "β" and other.subject.sub == token.subject.sub:
                take([other, other.subject, token.subject], "Beta parameters")
                yield token, _kind(sentence, at), (token.value, other.value)
        elif token.kind == "number" and [subject.base for subject in token.subjects] == ["α", "β"]:
            take(token.subjects, "Beta parameters")
            yield token, _kind(sentence, at), (token.value, token.value)


def _names_shapes(group: Token, values: list[Token], before: list[Token]) -> bool:
    subjects = [value.subject.base for value in values if value.subject]
    return subjects == ["α", "β"] or any(token.has("prior", "posterior") or token.base == "β" for token in before[-3:])


def _kind(sentence: Sentence, at: int) -> str:
    """Prior or posterior, by the nearest word that says; `beta` where none does."""
    tokens = sentence.tokens
    heading = sentence.heading.tokens if sentence.heading else []
    after = [token_at(tokens, at + 1)] if token_at(tokens, at + 2).kind != "call" else []
    for word in [*after, *reversed(tokens[:at]), *reversed(heading)]:
        if word.has("prior", "start", "flat"):
            word.take("the prior")
            return "prior"
        if word.has("posterior"):
            if not any(token.has("wh", "ask") for token in tokens[max(tokens.index(word) - 4, 0) : tokens.index(word)]) if word in tokens else True:
                word.take("a posterior")
                return "beta" if word.text.casefold().startswith(("belief", "beta")) else "posterior"
            break
    return "beta"

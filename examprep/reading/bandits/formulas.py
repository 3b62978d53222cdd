"""Formulas that a question states: each is a bonus to use, a rounded hint, or a rule to check against ours."""

from collections.abc import Iterator

import sympy

from examprep.errors import InputError
from examprep.notation.grammar import parse_expression
from examprep.reading.amounts import token_at
from examprep.reading.bandits.facts import Fact
from examprep.reading.paper import Doubt, Passage, Sentence
from examprep.reading.tokens import Token, descend, take

Q, N, T, R, ALPHA, C, EPSILON, ARMS = sympy.symbols("Q n t R x c z k")
LETTERS = {"estimate": "Q", "average": "Q", "pulls": "n", "time": "t", "reward": "R", "c": "c", "arms": "k"}
FUNCTIONS = ("ln", "log", "sqrt", "exp")
MOST_TERMS = 80


def stated_formulas(passage: Passage) -> Iterator[Fact]:
    for line in passage.lines:
        yield from _hints(line, passage)
        for at, token in enumerate(line.tokens):
            if token.use is None and token.kind in ("formula", "group", "call"):
                for formula in [token] if token.kind == "formula" else [t for t in descend([token]) if t.kind == "formula"][:1]:
                    yield from _formula(formula, line, at, passage)


def _hints(line: Sentence, passage: Passage) -> Iterator[Fact]:
    """ "√(2 ln 8/5) ≈ 0.91" and "ln 20 ≈ 3.0" tell which t the paper means."""
    for token in line.tokens:
        exact = token.subject
        if token.kind != "number" or exact is None or exact.kind != "number" or not exact.items or exact.value.is_Rational:
            continue
        places = len(token.text.replace(",", ".").partition(".")[2])
        if abs(float(exact.value - token.value)) > 1.01 * 10**-places:
            raise Doubt(f"The hint says that {exact.text} is {token.text}, but it is {float(exact.value):.4f}.")
        terms = list(descend(exact.items[0]))
        logs = [at for at, term in enumerate(terms) if term.base in ("ln", "log")]
        numbers = [t for t in terms[logs[0] :] if t.kind == "number" and not t.items and t.value.is_Integer] if logs else []
        take([token, exact], "a rounded value")
        if numbers:
            yield Fact("log-time", numbers[0].value, [exact], passage)
        if len(numbers) == 2 and any(term.text in ("√", "sqrt") for term in terms):
            yield Fact("hint", (numbers[1].value, token.value, exact.value), [token], passage)


def _formula(token: Token, line: Sentence, at: int, passage: Passage) -> Iterator[Fact]:
    if any(subject.has("alpha", "epsilon") for subject in token.subjects):
        return
    terms = list(descend(token.items[0])) if token.items else []
    expression = _expression(terms and token.items[0])
    before = line.tokens[max(at - 6, 0) : at]
    if _is_definition(token, terms, line):
        token.take("the usual definition")
    elif expression is None:
        return
    elif any(_same(expression, Q + step * (R - Q)) for step in (ALPHA, 1 / N, 1 / (N + 1), 1 / T, 1 / ARMS)):
        token.take("the usual update")
    elif expression.free_symbols == {Q, R} and _same(expression, Q + expression.diff(R) * (R - Q)):
        yield Fact("alpha", expression.diff(R), [token], passage)
    elif any(_same(expression, known) for known in (1 - EPSILON, EPSILON / ARMS, 1 - EPSILON + EPSILON / ARMS)):
        token.take("ε-greedy's chances")
    elif expression.has(N) and (expression.has(Q, sympy.log) or any(word.has("bonus", "ucb") for word in before)):
        bonus = expression - Q if expression.has(Q) else expression
        if not bonus.has(Q, R):
            take([each for each in line.tokens[at + 1 : at + 2] if each.has("bonus")], "the bonus")
            take([each for each in before if each.has("bonus")], "the bonus")
            yield Fact("bonus", bonus, [token], passage)
            line.tokens[at].tags |= {"ucb", "index" if expression.has(Q) else "bonus"}
            token_at(line.tokens, at).take("bonus formula")


def _is_definition(token: Token, terms: list[Token], line: Sentence) -> bool:
    """Regret, a gap or a softmax written out as everyone writes it, with no number of its own."""
    if any(term.kind == "number" and not term.items and term.value != 1 for term in terms):
        return False
    text = token.text.replace(" ", "")
    if "exp" in text or "e^" in text:
        is_times_beta = "β" in text and "/β" not in text
        return ("Q" in text or "H" in text or "q" in text) and not is_times_beta and "-" not in text
    speaks_of_best = "*" in text or "Δ" in text
    return speaks_of_best and not any(term.base in FUNCTIONS or term.text in "√/^" for term in terms) and "^2" not in text


def _expression(terms: list[Token]) -> sympy.Expr | None:
    """In our own letters: Q for any estimate, n for any count, and t for whatever stands under the logarithm."""
    terms = terms[1:] if terms and terms[0].base in ("argmax", "max") else terms
    if not terms or sum(1 for _ in descend(terms)) > MOST_TERMS:
        return None
    try:
        found = parse_expression(" ".join(map(_written, terms)))
    except InputError:
        return None
    return found.replace(sympy.log, lambda inner: sympy.log(inner.xreplace({N: T})))


def _written(term: Token) -> str:
    if term.kind == "group":
        return f"({', '.join(' '.join(map(_written, item)) for item in term.items)})"
    if term.kind == "formula" and term.items:
        return " ".join(map(_written, term.items[0]))
    if term.kind not in ("word", "call"):
        return f"({term.text})" if term.has("fraction") else term.text
    if term.base in FUNCTIONS:
        return term.base if not term.sub else "?"
    power = f"^{term.sup}" if term.sup.isdecimal() else ""
    if term.has("alpha", "epsilon"):
        return ("x" if term.has("alpha") else "z") + power
    letter = next((letter for tag, letter in LETTERS.items() if tag in term.symbol), None)
    letter = letter or ("Q" if term.has("average", "estimate") else "n" if term.has("count", "pull") else None)
    return (letter or ("d" if term.base == "δ" else "?")) + power


def _same(one: sympy.Expr, other: sympy.Expr) -> bool:
    return bool(one.free_symbols == other.free_symbols and one.is_rational_function() and sympy.cancel(one - other) == 0)

"""A rule that the question writes out is checked against the textbook's. It may name the method, γ or α."""

import re
from collections.abc import Iterator

import sympy

from examprep.errors import InputError
from examprep.notation.grammar import parse_expression
from examprep.reading.sentences.paper import Sentence
from examprep.reading.sentences.spots import Spot
from examprep.reading.sentences.tokens import Token, descend, take

RULE = "the usual rule"
MAX_TERMS = 60
TERM_WORDS = ("max", "rt", "reward", "sample", "target")
ALPHA, GAMMA, LAMBDA = sympy.symbols("alpha gamma lambda")
OLD, REWARD, RETURN, ERROR, TRACE, BUMP, TARGET, RATIO = sympy.symbols("o r g d z u y p")
AHEAD = dict(zip(("td", "sarsa", "q-learning", "expected-sarsa"), sympy.symbols("v q m x"), strict=True))
SAMPLING = ("ΣρG", "Σρ", "ΣρG/n", "1/nΣρG", "ΣρG/Σρ", "ρG", "π/b", "π/μ")  # importance sampling, scripts apart

# The definitions of the n-step return, the full return and the λ-return, without spaces, braces and script signs
_RETURNS = re.compile(
    r"(?i)rt\+1(\+γrt\+2)?(\+γ2rt\+3)?\+…(\+γ(n|t-t)-1rt(\+n)?)?(\+γn[vq][\w+-]*\(st\+n(,at\+n)?\))?"
    r"|\(1-λ\)Σ[^λ]*λn-1g(t:t\+n|t\(n\)|\(n\)t?)(\+λt-t-1gt)?|Σ[^γ]*γkrt\+k\+1"
)
_SCRIPTS = r"(?:[_^](?:\{[^{}]*\}|new|old|\w)|[\u0302π]|t(?:-1)?)*"
_ARGUMENTS = r"(?:\([^()]*\)|\[[^\[\]]*\](?:\[[^\[\]]*\])?)"
_NEXT = r"[(\[](?=[^(),\[\]]*(?:'|\+1|next|s0|s2|new))[^()\[\]]*[)\]](?:\[[^\[\]]*\])?"
_OVER = r"(?:_?\{[^{}]*\}|_?[ab]['0]?)?\*?"
# Each thing that a rule speaks of, and its letter above. The first that fits wins.
_TERMS = {
    "m": rf"max{_OVER}(?:[Qq]{_SCRIPTS}{_NEXT}|\([Qq]{_SCRIPTS}{_NEXT}\))",
    "x": rf"[Σ∑]{_OVER}π{_ARGUMENTS}\*?[Qq]{_SCRIPTS}{_NEXT}",
    "q": rf"[Qq]{_SCRIPTS}{_NEXT}",
    "v": rf"[VvU]{_SCRIPTS}{_NEXT}",
    "o": rf"[QqVvU]{_SCRIPTS}{_ARGUMENTS}?",
    "y": "sample|target",
    "p": f"ρ{_SCRIPTS}",
    "r": rf"reward|[Rr]{_SCRIPTS}(?:\+1(?=[+γ]))?(?:\((?:[^()+]|\(s\))*(?:\+1)?\))?",
    "g": rf"G{_SCRIPTS}",
    "d": rf"(?:δ|delta){_SCRIPTS}",
    "u": r"[1I][({\[][^()]*=[^()]*[)}\]]",
    "z": rf"[eEz]{_SCRIPTS}{_ARGUMENTS}?",
    "alpha": rf"(?:α|alpha|η|lr){_SCRIPTS}",
    "gamma": "γ|gamma",
    "lambda": "λ|lambda",
}
_PLAIN = str.maketrans("[]", "()", "_")
_TERM = re.compile("|".join(f"(?P<_{letter}>{pattern})" for letter, pattern in _TERMS.items()))


def read_formulas(sentence: Sentence) -> Iterator[tuple[str, str]]:
    """Takes each rule that agrees with ours, and gives its method and any parameter that it holds as a number."""
    tokens = sentence.tokens
    for at, token in enumerate(tokens):
        if token.kind == "formula" and re.sub(r"_\{.*?\}|[_^]\w|[ ()·*]", "", token.text) in SAMPLING:
            token.take(RULE)
        if token.is_mark("=") and at and tokens[at - 1].base == "G":
            right = mathematics(tokens[at + 1 : at + MAX_TERMS])
            is_usual = _RETURNS.fullmatch(re.sub(r"[ _^{}]", "", "".join(each.text for each in right)))
            take([tokens[at - 1], *right] if is_usual else [], RULE)
        if at and token.text in ("=", "←", "+=") and token.use is None:
            left = tokens[max(at - 2, 0) : at] if tokens[at - 1].kind == "group" else tokens[at - 1 : at]
            if left[0].means("value", "td-error", "trace", "target") or left[0].text == "sample":
                yield from _read_rule([*left, token], tokens[at + 1 : at + MAX_TERMS])
            if left[0].use == RULE and left[0].has("td-error") and Spot(tokens, at - 1).previous.has("ask"):
                left[0].use = tokens[at + 1].subject = None  # "find δ = r + γV(s') - V(s)" asks for it


def _read_rule(left: list[Token], rest: list[Token]) -> list[tuple[str, str]]:
    right = mathematics(rest)
    text = "".join(token.text for token in right).replace(" ", "").replace("·", "*").replace("×", "*")
    if not re.search(r".[-+*]", text):
        return []
    try:
        rule = parse_expression(_TERM.sub(lambda found: f" {found.lastgroup} ", text).translate(_PLAIN))
    except InputError:
        return []
    found = _matched(sympy.expand(rule + OLD if left[-1].text == "+=" else rule), left[0])
    take([] if found is None else descend(left + right), RULE)
    return found or []


def mathematics(tokens: list[Token]) -> list[Token]:
    """The tokens up to the first word or stop outside brackets."""
    depth = 0
    for at, token in enumerate(tokens):
        depth += token.is_mark("([") - token.is_mark(")]")
        is_word = token.kind == "word" and len(token.base) > 1 and token.base.isascii() and token.base not in TERM_WORDS
        if depth < 0 or (depth == 0 and (is_word or token.is_mark(",;:="))):
            return tokens[:at]
    return tokens


def _matched(rule: sympy.Expr, left: Token) -> list[tuple[str, str]] | None:
    if left.means("trace"):
        decay = GAMMA * LAMBDA * TRACE
        return [("traces", "accumulating")] if rule - decay in (BUMP, 1) else [] if rule == decay else None
    changes = (ERROR, ERROR * TRACE, TARGET - OLD)
    if left.means("value") and any(rule == sympy.expand(OLD + ALPHA * change) for change in changes):
        return []
    if rule.has(RATIO):
        target = REWARD + GAMMA * AHEAD["td"]
        forms = {"error": RATIO * (target - OLD), "target": RATIO * target - OLD}
        where = [name for name, change in forms.items() if sympy.expand(OLD + ALPHA * change - rule) == 0]
        return [("method", "td"), ("ratio-on", where[0])] if where else None
    method = next((method for method, symbol in AHEAD.items() if rule.has(symbol)), "mc")
    alpha = rule.coeff(RETURN if method == "mc" else REWARD)
    if alpha == 0 or not (alpha == ALPHA or alpha.is_number):
        return None
    gamma = GAMMA if method == "mc" else sympy.cancel(rule.coeff(AHEAD[method]) / alpha)
    target = RETURN if method == "mc" else REWARD + gamma * AHEAD[method]
    usual = OLD + alpha * (target - OLD) if left.means("value") else target - OLD if left.means("td-error") else target
    if sympy.expand(rule - usual) != 0 or not (gamma == GAMMA or gamma.is_number):
        return None
    numbers = {"gamma": gamma} | ({"alpha": alpha} if left.means("value") else {})
    return [("method", method), *((name, str(value)) for name, value in numbers.items() if value.is_number)]

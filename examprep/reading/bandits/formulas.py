"""Formulas that a question states: a bonus to use, a rounded hint, a rule to check against ours, or Hoeffding's."""

import re
from collections.abc import Iterator

import sympy

from examprep.errors import InputError
from examprep.notation.grammar import parse_expression
from examprep.reading.bandits.facts import Fact
from examprep.reading.bandits.places import numbers_in, spots_in
from examprep.reading.sentences.clauses import tagged
from examprep.reading.sentences.paper import Doubt, Passage, Sentence
from examprep.reading.sentences.spots import Spot, has, says
from examprep.reading.sentences.tokens import Token, descend, take

# Our own letters for a formula's symbols
Q, N, T, R, C, ARMS, ALPHA, EPSILON, RISK = sympy.symbols("Q n t R c k x z d")
LETTERS = {"estimate": Q, "average": Q, "pulls": N, "time": T, "reward": R, "c": C, "arms": ARMS, "risk": RISK}
WORDS = {"alpha": ALPHA, "epsilon": EPSILON, "average": Q, "estimate": Q, "count": N, "pull": N, "prize": R}
FUNCTIONS = ("ln", "log", "sqrt", "exp")
LOGARITHM = re.compile(r"(ln|log) ?\(?\d+\)?")
MOST_TERMS = 80
# What a paper recalls and we use anyway, without spaces or subscripts
RECALLED = (
    "α/(α+β)", "(α-1)/(α+β-2)", "αβ/((α+β)^2(α+β+1))", "α+1", "β+1", "α+r", "β+1-r", "β+(1-r)", "α+s", "β+f", "α+S",
    "β+F", "α+k", "β+n-k", "n-1", "t-1", "k-1", "1-ε+ε", "1-ε+ε/|A|", "ε/|A|", "1/|A|",
)  # fmt: skip


def stated_formulas(passage: Passage) -> Iterator[Fact]:
    for power in (word for line in passage.sentences for word in line.tokens if word.base == "e" and "Q" in word.sup):
        power.kind, power.items = "formula", [[Token("word", power.text, power.start, power.end)]]
    for here in (here for here in spots_in(passage.lines) if here.token.kind in ("number", "formula", "group", "call")):
        token = here.token
        is_used = says(here.previous, "using", "use", "with") and not here.following.is_mark("=≈≃")
        if token.kind == "number" and token.subject and token.subject.kind == "number" and token.subject.items:
            yield from _hint(token, token.subject, passage)
        elif token.text.replace(" ", "") == "1-δ" and has(here.before(2), "chance"):
            take([token, *tagged([here.previous], "danger")], "how sure a bound is")
        elif is_used and LOGARITHM.fullmatch(token.text):
            yield Fact("t", sympy.exp(token.value), [token], passage)  # "using ln 10"
        elif token.use is None and not has(token.subjects, "alpha", "epsilon"):
            formula = next((each for each in descend([token]) if each.kind == "formula" and each.items), None)
            yield from _formula(formula, here, passage) if formula and token.kind != "number" else []


def mark_index_letters(lines: list[Sentence]) -> None:
    """After "U_i = Q + ...", a request for U_1 asks for an index."""
    formulas = [token for line in lines for token in line.tokens if token.use == "bonus formula" and token.has("index")]
    subjects = [token.subject for token in formulas if token.subject and "max" not in token.text]
    letters = {subject.base for subject in subjects if not subject.means(*LETTERS)}
    take([token.subject for token in formulas if token.subject and token.subject.base in letters], "the index")
    for word in (word for line in lines if line.is_request for word in line.tokens):
        if word.base in letters and len(word.base) == 1 and (word.sub or word.base not in "AaI"):
            word.tags, word.symbol = frozenset({"index", "askable"}), frozenset({"index"})


def mark_temperature_letters(lines: list[Sentence]) -> None:
    """The stated softmax says what its letter is, wherever the value is given: e^(Q/β) or e^(βQ)."""
    tokens = [token for line in lines for token in line.tokens]
    formulas = [token for token in descend(tokens) if token.use == "the softmax"]
    if any(line.has("softmax") for line in lines) and not any(line.has("regret", "horizon") for line in lines):
        for word in (word for word in tokens if word.text == "T"):
            word.tags |= {"temperature"}
    for letter in "βτT":
        scales = {_softmax_scale(formula) for formula in formulas if letter in formula.text}
        for word in (word for word in tokens if word.text == letter and len(scales) == 1):
            word.tags |= {"temperature", "inverse"} if scales == {"times"} else {"temperature"}


def _hint(rounded: Token, exact: Token, passage: Passage) -> Iterator[Fact]:
    """ "√(2 ln 8/5) ≈ 0.91" and "ln 20 ≈ 3.0" also tell which t the paper means."""
    places = len(rounded.text.replace(",", ".").partition(".")[2])
    if abs(float(exact.value - rounded.value)) > 1.01 * 10**-places:
        raise Doubt(f"The hint says that {exact.text} is {rounded.text}, but it is {float(exact.value):.4f}.")
    take([rounded, exact], "a rounded value")
    terms = list(descend(exact.items[0]))
    log = next((at for at, term in enumerate(terms) if term.base in ("ln", "log")), len(terms))
    numbers = [term.value for term in terms[log:] if term.kind == "number" and not term.items and term.value.is_Integer]
    if numbers:
        yield Fact("log-time", numbers[0], [exact], passage)
    if len(numbers) == 2 and says(terms, "√", "sqrt"):
        yield Fact("rounded", (numbers[1], rounded.value), [rounded], passage)


def _formula(token: Token, here: Spot, passage: Passage) -> Iterator[Fact]:
    closing = next((at for at, word in enumerate(here.after(5), 1) if word.is_mark(")")), 0)
    is_cut = here.following.is_mark("(") and here.near(2).kind != "number" and token.items[0][-1].kind == "number"
    tokens = [token, *here.after(closing if is_cut else 0)]  # with the bracket of "Q + 0.5 (R - Q)"
    expression = _expression(token.items[0] + tokens[1:])
    if expression is not None and here.previous.text == "+=":
        expression += Q
    if _is_regret(token) or (_is_recalled(token) and not token.has("epsilon")):
        token.take("the usual definition")
        token.tags |= {"regret"} if "Σ" in token.text and "*" in token.text else set()
    elif (scale := _softmax_scale(token)) is not None:
        token.take("the softmax")
        token.tags |= {"softmax", "inverse"} if scale == "times" else {"softmax"}
        yield from [Fact("temperature", sympy.S.One, [token], passage)] if scale == "none" else []
    elif expression is None:
        return
    elif any(_same(expression, Q + step * (R - Q)) for step in (ALPHA, 1 / N, 1 / (N + 1), 1 / T, 1 / ARMS)):
        take(tokens, "the usual update")
    elif expression.free_symbols == {Q, R} and _same(expression, Q + expression.diff(R) * (R - Q)):
        yield Fact("alpha", expression.diff(R), tokens, passage)
    elif any(_same(expression, known) for known in (1 - EPSILON, EPSILON / ARMS, 1 - EPSILON + EPSILON / ARMS)):
        token.take("ε-greedy's chances")
    elif expression.has(N) and (expression.has(Q, sympy.log) or has(here.before(6), "bonus", "ucb")):
        bonus = expression - Q if expression.has(Q) else expression
        is_added = all(term.has(N) for term in sympy.Add.make_args(bonus)) and not here.previous.is_mark("-")
        if is_added and not bonus.has(Q, R):
            take(tagged([*here.before(6), here.following], "bonus"), "the bonus")
            take([here.previous] if says(here.previous, "at most") else [], "the bound")
            here.token.tags |= {"ucb", "index" if expression.has(Q) else "bonus"}
            yield Fact("bonus", bonus, [token, here.token], passage)


def _is_recalled(formula: Token) -> bool:
    return re.sub(r"\s|_\{.*?\}|_\w", "", formula.text) in RECALLED


def _has_own_number(token: Token) -> bool:
    return any(term.kind == "number" and not term.items and term.value != 1 for term in descend(token.items[0]))


def _is_regret(token: Token) -> bool:
    """Regret or a gap as everyone writes it: sums, products and differences of μ*, Δ and the like."""
    is_linear = not any(sign in token.text for sign in (*FUNCTIONS, "√", "/", "^2"))
    is_starred = any(sign in token.text for sign in ("^*", "_*", "*-", "* -", "Δ"))
    return is_starred and is_linear and not _has_own_number(token)


def _softmax_scale(token: Token) -> str | None:
    """Whether a softmax has its values `over` a temperature, `times` an inverse one, or `none`."""
    text = token.text.replace(" ", "")
    power = text.replace("e^", "exp").partition("exp")[2].partition("/exp")[0].partition("/(Σ")[0].partition("/Σ")[0]
    if not any(letter in power for letter in "QqH") or "-" in text or _has_own_number(token):
        return None
    return "over" if "/" in power else "times" if any(letter in power for letter in "βτη") else "none"


def _expression(terms: list[Token]) -> sympy.Expr | None:
    """In our own letters, with t for whatever count stands under the logarithm."""
    terms = terms[1:] if terms[0].base in ("argmax", "max") else terms
    if sum(1 for _ in descend(terms)) > MOST_TERMS:
        return None
    try:
        found = parse_expression(_written(terms))
    except InputError:
        return None
    return found.replace(sympy.log, lambda inner: sympy.log(inner.xreplace({N: T})))


def _written(terms: list[Token]) -> str:
    return " ".join(map(_term, terms))


def _term(term: Token) -> str:
    if term.kind in ("group", "formula") and term.items:
        inside = ", ".join(map(_written, term.items))
        return f"({inside})" if term.kind == "group" else inside
    if term.kind not in ("word", "call"):
        return f"({term.value})" if term.has("fraction", "signed") or "," in term.text[1:] else term.text
    if term.base in FUNCTIONS:
        return "?" if term.sub else term.base
    if term.base in ("w", "W", "S"):
        return f"({Q} * {N})"  # the wins, or the sum of the rewards
    letters = [letter for tag, letter in LETTERS.items() if tag in term.symbol]
    letters += [letter for tag, letter in WORDS.items() if term.has(tag)]
    power = f"^{term.sup}" if term.sup.isdecimal() else ""
    return f"{letters[0]}{power}" if letters else "?"


def _same(one: sympy.Expr, other: sympy.Expr) -> bool:
    is_small = all(power.exp.is_Integer and abs(power.exp) < 3 for power in one.atoms(sympy.Pow))
    return bool(is_small and one.free_symbols == other.free_symbols and sympy.cancel(one - other) == 0)


def deviations(passage: Passage) -> Iterator[Fact]:
    for here in numbers_in(passage.sentences):
        token, near = here.token, here.before(3)
        if token.kind != "number" or token.use or not 0 < token.value < 1:
            continue
        is_chance = has(near, "chance") or any("risk" in word.symbol for word in near)
        if has([*near, here.following], "confidence") or (is_chance and token.value > 0.5):
            yield Fact("risk", 1 - token.value, [token, *tagged(near, "danger")], passage)
        elif is_chance or has(near, "margin"):
            role = "risk" if is_chance else "margin"
            yield Fact(role, token.value, [token, *tagged(near, "danger", "margin")], passage)


def sides(sentences: list[Sentence]) -> str:
    words = [word for line in sentences for word in line.tokens]
    found = [side for side in ("one-sided", "two-sided") if has(words, side)]
    found = [side for side in found if any(word.has(side) and "sided" in word.text for word in words)] or found
    if len(found) != 1 or (any("|" in word.text for word in words) and found != ["two-sided"]):
        raise Doubt("It is not clear whether the bound is one-sided or two-sided.")
    take(tagged(words, *found), f"a {found[0]} bound")
    return found[0]

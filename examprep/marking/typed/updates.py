"""A typed update rule. Each term, however it is spelt, becomes one plain symbol, and the rest is algebra."""

import re
import unicodedata

from examprep.marking.typed.cleaning import Unreadable, split_outside_brackets
from examprep.marking.typed.values import Value, value_of

TERMS = {
    "Qold": "Q(s, a)", "Qnext": "Q(s′, a′)", "Qsame": "Q(s′, a)", "Qother": "Q(s, a′)", "Qmax": "max Q(s′, ·)",
    "Qmaxhere": "max Q(s, ·)", "Qmean": "Σ π Q(s′, ·)", "Vold": "V(s)", "Vnext": "V(s′)", "xbar": "x̄", "alpha": "α",
    "gamma": "γ", "lambda": "λ", "rho": "ρ", "trace": "e", "r": "r", "G": "G", "n": "n", "t": "t", "c": "c",
}  # fmt: skip
_INDEX = r"(?:_?\{[^{}]*\}|_\([^()]*\)|_[^\W_]+(?:\+1)?)"
_TABLE = re.compile(
    rf"""(?: (?P<max>\\?max\s*(?:{_INDEX}'?|over\ a'?|\(a'?\)|a'?(?=[\sQ]))?)
           | (?P<mean>(?:Σ|∑|\\?sum)\s*(?:{_INDEX}'?|a'?)?\s*\\?(?:π|pi)\s*\([^()]*\)\s*[*·]?) )?
         \s*(?P<open>(?(max)[(\[{{]?))\s*
         (?:(?<![A-Za-z])|(?<=max)|(?<=_a)|(?<=gamma)|(?<=alpha))(?P<table>[QV]|[qv](?=[(\[]))
         (?:[_^]?\{{?(?:old|new|\\?pi|π|[tk](?:\+1)?)\}}?)?
         (?:\s?[(\[](?P<arguments>(?:[^()\[\]]|\]\[|\([^()]*\))*)[)\]]|(?P<prime>'|_next)?(?![A-Za-z]))""",
    re.VERBOSE,
)
_MEAN = r"x\u0304|μ\u0302|\\(?:bar|hat|overline)\s*\{?\\?(?:x|X|mu|Q)\}?|x_?bar|mu_?hat|\bmean\b"
_GAMMA = re.compile(r"(?<![\w\\])(?:[gy]|discount)(?=[\s*·]*(?:[QV]|\\?max))")  # by its place, before the next value
_SPELLINGS = [
    (rf"(?:{_MEAN}){_INDEX}?(?:\(\w\))?", "xbar"),
    (rf"(?<![A-Za-z\\])(?:[nN]{_INDEX}?|T{_INDEX})(?:\(\w\))?(?![A-Za-z])", "n"),
    (rf"(?<![A-Za-z\\])(?:[rR]|reward)(?:{_INDEX}|t(?:\+1)?|')?(?:\([sSaA][\w', ]*\))?(?![A-Za-z])", "r"),
    (rf"(?<![A-Za-z\\])(?:G|v(?=_)){_INDEX}?(?:\^(?:\{{[^{{}}]*\}}|\(+n\)+|λ))?(?![A-Za-z])", "G"),
    (rf"(?<![A-Za-z\\])[eEz]{_INDEX}?(?:\([sS][\w, ]*\))?(?![A-Za-z])", "trace"),
    (rf"(?:δ|\\?delta){_INDEX}?", "delta"),
    (rf"(?:α|\\?alpha){_INDEX}?|(?<![\w\\])(?:a|lr|η|learning_rate)(?![\w'])", "alpha"),
    (rf"(?<![A-Za-z\\])b{_INDEX}", "b"),
]  # fmt: skip


def read_update(text: str) -> Value:
    """The right-hand side of the rule, with any δ or target that the text defines put in."""
    definitions: dict[str, str] = {}
    rules = []
    text = unicodedata.normalize("NFKC", text.replace("′", "'")).replace("^\\prime", "'").replace("^{\\prime}", "'")
    for line in split_outside_brackets(text, r"[\n;,]|\b(?:where|with|and)\b"):
        *left, right = split_outside_brackets(re.sub(r"^[\w -]+:(?!=)", "", line).rstrip(". "), r":=|←|(?<!\+)=")
        target, _, change = right.partition("+=")
        left, right = ([target], f"{target} + ({change})") if change else (left, right)
        name = _plain(left[0]).strip() if left else ""
        if re.fullmatch(r"delta|target|y|b|(?:td )?error", name, re.IGNORECASE):
            definitions[name] = _plain(right)
        elif name in ("Qnext", "Vnext", "Qsame"):
            raise Unreadable("it updates the next state's value")
        elif name not in ("xbar", "G", "trace") and not name.startswith("V ") and re.search(r"[-+]", right):
            rules.append(_plain(right))
    if len(rules) != 1:
        raise Unreadable("it offers more than one rule" if rules else "it holds no rule")
    maths = rules[0]
    for name, meaning in [*definitions.items()] * 2:
        maths = re.sub(rf"(?i)\b{name}\b", lambda _, meaning=meaning: f"({meaning})", maths)  # type: ignore[misc]
    value = value_of(" ".join(maths.split()))
    if strangers := value.symbols - TERMS.keys():
        raise Unreadable(f"it does not say what {', '.join(sorted(strangers))} stands for")
    return value._replace(text=re.sub(r"\\?([A-Za-z]+)", lambda word: TERMS.get(word[1], word[0]), value.text))


def _plain(maths: str) -> str:
    maths = re.sub(r"\b(?:np|numpy)\.", "", _GAMMA.sub(" gamma ", maths))
    plain = _TABLE.sub(lambda term: f" {term['open']} {_term(term)} ", maths)
    for spelling, name in _SPELLINGS:
        plain = re.sub(spelling, f" {name} ", plain)
    return plain


def _term(term: re.Match[str]) -> str:
    arguments = re.split(r",|\]\[", term["arguments"]) if term["arguments"] else [term["prime"] or ""] * 2
    if not re.match(r"\s*(?:[sSaAx'_]|next|new|$)", arguments[0]):
        raise Unreadable(f"{term[0].strip()} is not a term of an update rule")
    is_next = [bool(re.search(r"'|\+\s*1|next|new|prime", argument)) for argument in arguments]
    if term["table"] in "Vv":
        return "Vnext" if is_next[0] else "Vold"
    if term["arguments"] and re.fullmatch(r"\s*[aA]\w*\s*", term["arguments"]):
        return "xbar"  # a bandit's Q(a)
    if term["max"]:
        return "Qmax" if is_next[0] else "Qmaxhere"
    if term["mean"] and is_next[0]:
        return "Qmean"
    return {(0, 0): "Qold", (1, 1): "Qnext", (1, 0): "Qsame", (0, 1): "Qother"}[is_next[0], is_next[-1]]

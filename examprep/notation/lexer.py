"""Typed maths as tokens. Plain text, Unicode and simple LaTeX all come out the same."""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from examprep.errors import InputError
from examprep.notation.names import GREEK

# Each letter's name, with the look-alikes that keyboards give and the letters that we read but never print
LETTER_NAMES = {letter: name for name, letter in GREEK.items()} | {
    "ɣ": "gamma", "ɤ": "gamma", "ℽ": "gamma", "ϵ": "epsilon", "ɛ": "epsilon", "µ": "mu",
    "ν": "nu", "φ": "phi", "ϕ": "phi", "ω": "omega", "Δ": "Delta",
}  # fmt: skip
FUNCTIONS = frozenset({"sqrt", "ln", "log", "exp", "max", "min", "abs"})
MINUS_SIGNS = "−–—‐‑‒－﹣"
SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉ₜᵢₙₐₖ₊₋", "0123456789tinak+-")
MAX_DECIMAL_EXPONENT = 1000

_OPERATORS = {
    **dict.fromkeys(MINUS_SIGNS, "-"),
    **dict.fromkeys([*"×·⋅∙•∗＊", r"\cdot", r"\times", r"\ast"], "*"),
    **dict.fromkeys([*"÷⁄∕／", r"\div"], "/"),
    **dict.fromkeys(["**", "ˆ"], "^"),
    **dict.fromkeys([r"\frac", r"\dfrac", r"\tfrac", r"\cfrac", r"\nicefrac"], "frac"),
    **dict.fromkeys([r"\%", "％"], "%"),
    r"\{": "{",
    r"\}": "}",
    "（": "(",
    "）": ")",
    "＋": "+",
    **{sign: sign for sign in "+-*/^%()[]{},;_"},
}
_SPELLINGS = {"varepsilon": "epsilon", "eps": "epsilon", "Gamma": "gamma", "√": "sqrt", **LETTER_NAMES}
_GREEK_LETTER = f"[{''.join(LETTER_NAMES)}]"
_FONT = r"\\(?:mathrm|mathit|mathbf|text|textbf|operatorname)"
_TOKEN = rf"""
    (?P<skip>\s+|\$|\\[()\[\],;:!\ ]|\\(?:left|right|[bB]igg?[lr]?|q?quad|displaystyle|boxed)(?![a-zA-Z]))
  | (?P<number>(?:\d+(?:POINT\d+|\.(?!\.))?|\.\d+)(?:[eE][-+−]?\d+)?)
  | (?P<vulgar>[¼-¾⅐-⅞])
  | (?P<raised>[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)
  | (?P<based>\\?log(?:10|2)(?=\s*\()|\\?log[₀-₉]+)
  | (?P<function>√|\\?(?i:sqrt|ln|log|exp|max|min|abs)(?![a-zA-Z])|{_FONT}\{{(?:ln|log|exp|max|min)\}})
  | (?P<font>{_FONT})
  | (?P<operator>\*\*|\\(?:[dtc]?frac|nicefrac|cdot|times|div|ast)(?![a-zA-Z])|\\[%{{}}])
  | (?P<name>(?:{_GREEK_LETTER}|\\?[a-zA-Z]+\d*)(?:_[a-zA-Z0-9]+|_\{{[\w+\-]+\}}|[₀-₉ₜᵢₙₐₖ₊₋]+)?['′]*)
  | (?P<other>.)
"""
_POINTS = {False: r"\.", True: r"(?:[.,]|\{,\})"}


class NotationError(InputError):
    """The text is not maths that we can read. `reason` is the cause alone, without the quotation."""

    def __init__(self, text: str, position: int, reason: str) -> None:
        shown = text if len(text) <= 60 else f"{text[:57]}..."
        super().__init__(f"Cannot read {shown!r} at character {position + 1}: {reason}.")
        self.position = position
        self.reason = reason


class Token(NamedTuple):
    kind: str  # "number", "vulgar", "name", "function", "end", or the operator itself
    text: str
    position: int


def decimal_value(text: str) -> Fraction:
    digits, _, exponent = text.partition("e")
    whole, _, decimals = digits.partition(".")
    shift = int(exponent or 0) - len(decimals)
    return Fraction(int(whole + decimals) * 10 ** max(shift, 0), 10 ** max(-shift, 0))


def tokenize(text: str, decimal_comma: bool = False) -> list[Token]:
    pattern = _TOKEN.replace("POINT", _POINTS[decimal_comma])
    tokens = [token for match in re.finditer(pattern, text, re.VERBOSE) for token in _tokens(match)]
    return [*tokens, Token("end", "", len(text))]


def _tokens(match: re.Match[str]) -> Iterator[Token]:
    found, at = match[0], match.start()
    match match.lastgroup:
        case "number":
            digits = found.replace("{,}", ".").replace(",", ".").replace("−", "-").lower()
            if abs(int(digits.partition("e")[2] or 0)) > MAX_DECIMAL_EXPONENT:
                raise NotationError(match.string, at, "the power is too large")
            yield Token("number", digits, at)
        case "vulgar":
            yield Token("vulgar", unicodedata.normalize("NFKC", found).replace("⁄", "/"), at)
        case "raised":
            power = found.translate(SUPERSCRIPTS)
            yield Token("^", "^", at)
            if power[0] in "+-":
                yield Token(power[0], power[0], at)
            yield Token("number", power.lstrip("+-"), at)
        case "based":
            base = found.translate(SUBSCRIPTS).lstrip("\\log")
            yield from (Token("function", "log", at), Token("_", "_", at), Token("number", base, at))
        case "function":
            name = found.rpartition("{")[2].strip("\\}").lower()
            yield Token("function", _SPELLINGS.get(name, name), at)
        case "name":
            yield Token("name", _symbol_name(match), at)
        case "operator" | "other":
            if found not in _OPERATORS:
                raise NotationError(match.string, at, f"{found!r} has no meaning here")
            yield Token(_OPERATORS[found], found, at)


def _symbol_name(match: re.Match[str]) -> str:
    plain = re.sub("(?=[₀-₉ₜᵢₙₐₖ])", "_", match[0], count=1).translate(SUBSCRIPTS).replace("′", "'")
    stem, bar, subscript = plain.lstrip("\\").partition("_")
    stem = _SPELLINGS.get(stem, stem)
    if plain[0] == "\\" and stem.rstrip("0123456789'") not in LETTER_NAMES.values():
        raise NotationError(match.string, match.start(), f"the command \\{stem} is not known")
    return stem + bar + subscript.replace("{", "").replace("}", "")

"""LaTeX as MathML, and the places at which a long line of it may break."""

import re
from functools import cache, lru_cache
from typing import Any

from examprep.notation.names import printable

LONG_PIECE = 40  # characters that are printed, about a line on a phone

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.S)
_TALL = re.compile(r"frac|binom|\\(?:sum|prod|int|begin|middle)")
_RELATIONS = {"=", r"\approx", r"\leftarrow"}
_SIGNS = {"+", "-"}
_OPERATORS = {*_SIGNS, r"\times"}


@lru_cache(maxsize=4096)
def mathml(latex: str, display: bool = False) -> str | None:
    """An inline <math> element, or None if this is not LaTeX that can be converted."""
    from math_core import LatexError

    source = printable(latex if _TALL.search(latex) else _with_plain_brackets(latex))
    try:
        markup: str = _converter().convert_with_local_state(source, displaystyle=False)
    except LatexError:
        return None
    if re.search(r"<(?:a|merror)\b", markup):
        return None
    return markup.replace("<math>", '<math displaystyle="true">', 1) if display else markup


def pieces(latex: str) -> list[str]:
    """The formula cut before each relation, and a long stretch before each operator too. Each piece stands alone."""
    if r"\begin" in latex or r"\\" in latex:
        return [latex]
    found = []
    for stretch in _cut(latex, _RELATIONS):
        terms = _cut(stretch, _SIGNS) if _is_long(stretch) else [stretch]
        for term in terms:
            found += _cut(_with_plain_brackets(term), _OPERATORS, after=",") if _is_long(term) else [term]
    # The empty group keeps a leading sign spaced as an operator
    return [found[0], *("{}" + piece for piece in found[1:])]


@cache
def _converter() -> Any:
    from math_core import LatexToMathML

    return LatexToMathML(fancy_error=False)


def _is_long(latex: str) -> bool:
    return (
        len(re.sub(r"\\(?:left|right|t?frac|text|operatorname)|\\[A-Za-z]+(?=[A-Za-z])|[{}^_]", "", latex)) > LONG_PIECE
    )


def _cut(latex: str, before: set[str], after: str = "") -> list[str]:
    parts, depth, previous = [""], 0, ""
    for token in _TOKEN.findall(latex):
        is_sign = token == "-" and previous in _RELATIONS | _OPERATORS | {"(", ","}
        if depth == 0 and token in before and not is_sign and parts[-1].strip(" {}"):
            parts.append("")
        parts[-1] += token
        if depth == 0 and token == after:
            parts[-1:] = [parts[-1] + r"\,", ""]
        depth += (token in ("{", r"\left")) - (token in ("}", r"\right"))
        previous = token.strip() or previous
    return parts


def _with_plain_brackets(latex: str) -> str:
    """Brackets that stretch cannot be broken across lines, and look loose round anything low."""
    return re.sub(r"\\(?:left|right)(?:\.|(?![A-Za-z]))", "", latex)

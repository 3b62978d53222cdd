"""A sympy expression in the order that a person writes it: (5 - 6γ)/(1 - γ), not (6*gamma - 5)/(gamma - 1)."""

import re
from functools import lru_cache

import sympy

from examprep.notation.formula import Formula, leaf
from examprep.notation.names import GREEK
from examprep.notation.rounding import decimal_text

_FUNCTIONS = {"log": "ln", "Max": "max", "Min": "min", "Abs": "abs"}
_LONGEST_DECIMAL = 15  # places
_UNPRINTABLE = 10**1000


@lru_cache(maxsize=4096)  # a value is written as text and as LaTeX, and again in each line that uses it
def as_formula(value: sympy.Expr) -> Formula:
    """The exact value, with no number rounded."""
    if value.is_Rational:
        return Formula("numeral", (exact_numeral(value),)) if abs(value.p) + value.q < _UNPRINTABLE else leaf(value)
    if value.is_Symbol or value in (sympy.pi, sympy.E):
        return Formula("symbol", (_symbol("e" if value is sympy.E else str(value)),))
    if value.is_Add:
        terms = _rising(value)
        terms.insert(0, terms.pop(next((i for i, term in enumerate(terms) if not _is_negative(term)), 0)))
        return Formula("terms", tuple(map(as_formula, terms)))
    if value.is_Mul or (value.is_Pow and _is_negative(value.exp)):
        return _quotient(value)
    if value.is_Pow:
        base = as_formula(value.base)
        return Formula("sqrt", (base,)) if value.exp is sympy.S.Half else base ** as_formula(value.exp)
    if not value.args:
        return leaf(value)
    name = type(value).__name__
    return Formula(_FUNCTIONS.get(name, name), tuple(map(as_formula, value.args)))


def exact_numeral(value: sympy.Rational) -> str:
    """A decimal where one is exact and not too long, and otherwise a fraction."""
    if 10**_LONGEST_DECIMAL % value.q:
        return f"{value.p}/{value.q}"
    return decimal_text(value.p, value.q, _LONGEST_DECIMAL)


def _symbol(name: str) -> str:
    found = re.fullmatch(r"([A-Za-z]+)(?:_(\w+)|(\d*))", name)
    if not found:
        return name
    index = found[2] or found[3]
    return GREEK.get(found[1], found[1]) + (f"_{{{index}}}" if index else "")


def _is_negative(term: sympy.Expr) -> bool:
    return bool(term.as_coeff_Mul()[0] < 0)


def _rising(total: sympy.Expr) -> list[sympy.Expr]:
    """A sum's terms, constants first and then by degree."""

    def degree(term: sympy.Expr) -> float:
        powers = [factor.as_base_exp() for factor in sympy.Mul.make_args(term) if factor.free_symbols]
        return sum(float(exponent) if exponent.is_number else 1e6 for _, exponent in powers)

    return sorted(total.args, key=lambda term: (degree(term), not term.is_Rational, str(term.as_coeff_Mul()[1])))


def _quotient(value: sympy.Expr) -> Formula:
    coefficient, rest = value.as_coeff_Mul()
    above, below = [], []
    for factor in sorted(sympy.Mul.make_args(rest), key=lambda each: (each.as_base_exp()[0].is_Add, str(each))):
        base, exponent = factor.args if factor.is_Pow else (factor, sympy.S.One)
        if base.is_Add and exponent.is_Integer and _is_negative(_rising(base)[0]):
            base, coefficient = -base, coefficient * (-1) ** exponent
        if _is_negative(exponent):
            below.append(base**-exponent)
        else:
            above.append(base**exponent)
    if coefficient < 0 and above and above[-1].is_Add and any(map(_is_negative, above[-1].args)):
        above[-1], coefficient = -above[-1], -coefficient
    size = abs(coefficient)
    if size.is_Rational and (100 % size.q or not value.free_symbols):
        size, below = sympy.Integer(size.p), [sympy.Integer(size.q), *below]
    quotient = _product([size, *above])
    if any(factor != 1 for factor in below):
        quotient /= _product(below)
    return -quotient if coefficient < 0 else quotient


def _product(factors: list[sympy.Expr]) -> Formula:
    written = [as_formula(factor) for factor in factors if factor != 1] or [leaf(1)]
    return Formula("factors", tuple(written)) if len(written) > 1 else written[0]

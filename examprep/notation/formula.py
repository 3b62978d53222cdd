"""Arithmetic that remembers how it was written.

A rule is an ordinary function. Given numbers it computes; given `Formula` leaves it builds the tree that we print,
in the rule's own order. So the working and the answer come from the same line of code.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import add, mul
from typing import Any

import sympy

from examprep.errors import Unsolvable

LARGEST_EXPONENT = 1000  # of exp, either way
Operand = Any  # a sympy number or expression, a float, a numpy array or a Formula; never mixed in one run


def _operator(op: str, reflected: bool = False) -> Callable[[Formula, Operand], Formula]:
    def apply(self: Formula, other: Operand) -> Formula:
        return Formula(op, (leaf(other), self) if reflected else (self, leaf(other)))

    return apply


@dataclass(frozen=True, slots=True)
class Formula:
    """`op` is an operator, a function's name, or a leaf: `number`, `symbol`, or `each` for an indexed symbol."""

    op: str
    args: tuple[Any, ...]

    __add__, __radd__ = _operator("+"), _operator("+", reflected=True)
    __sub__, __rsub__ = _operator("-"), _operator("-", reflected=True)
    __mul__, __rmul__ = _operator("*"), _operator("*", reflected=True)
    __truediv__, __rtruediv__ = _operator("/"), _operator("/", reflected=True)
    __pow__, __rpow__ = _operator("^"), _operator("^", reflected=True)

    def __neg__(self) -> Formula:
        return Formula("neg", (self,))

    @property
    def is_indexed(self) -> bool:
        """Whether this stands for a whole family of terms, such as Δ_i n_i, that no Σ or max has gathered yet."""
        gathered = self.op in ("Σ", "Π", "max each", "min each")
        return self.op == "each" or (not gathered and any(isinstance(a, Formula) and a.is_indexed for a in self.args))


def leaf(value: Operand) -> Formula:
    return value if isinstance(value, Formula) else Formula("number", (sympy.S(value),))


def _function(name: str, library_name: str) -> Callable[[Operand], Operand]:
    def apply(x: Operand) -> Operand:
        if isinstance(x, Formula):
            return Formula(name, (x,))
        if isinstance(x, sympy.Expr | int):
            return getattr(sympy, library_name)(x)
        import numpy

        return getattr(numpy, library_name)(x)

    return apply


sqrt, ln, exp = _function("sqrt", "sqrt"), _function("ln", "log"), _function("exp", "exp")


def _stands_for_many(terms: list[Operand]) -> bool:
    return len(terms) == 1 and isinstance(terms[0], Formula) and terms[0].is_indexed


def _gathering(
    sign: str, op: str, combine: Callable[[Operand, Operand], Operand], of_nothing: sympy.Expr
) -> Callable[[Iterable[Operand]], Operand]:
    def apply(terms: Iterable[Operand]) -> Operand:
        terms = list(terms)
        if _stands_for_many(terms):
            return Formula(sign, (terms[0],))
        if any(isinstance(term, Formula) for term in terms):
            return Formula(op, tuple(map(leaf, terms))) if len(terms) > 1 else terms[0]
        return reduce(combine, terms) if terms else of_nothing

    return apply


total, product = _gathering("Σ", "+", add, sympy.S.Zero), _gathering("Π", "*", mul, sympy.S.One)


@lru_cache(maxsize=4096)
def as_float(number: sympy.Expr) -> float:
    """NaN for anything but a real number. It is remembered, as reruns meet the same roots again and again."""
    try:
        return float(number) if number.is_Rational or not number.free_symbols else math.nan
    except (TypeError, OverflowError):
        return math.nan


def compare(a: sympy.Expr, b: sympy.Expr) -> int:
    """-1, 0 or 1. Roots and logarithms count as equal when they agree to 40 digits."""
    if not (isinstance(a, int | sympy.Rational) and isinstance(b, int | sympy.Rational)):
        x, y = as_float(sympy.S(a)), as_float(sympy.S(b))
        if abs(x - y) > 1e-9 * max(abs(x), abs(y), 1):
            return 1 if x > y else -1
    difference = a - b
    if difference.is_Rational:
        return int(difference.p > 0) - int(difference.p < 0)
    if difference.is_infinite or difference is sympy.nan:
        return 0 if a == b else 1 if difference is sympy.oo else -1
    if difference.free_symbols:
        difference = sympy.cancel(difference)
    if difference.free_symbols:
        names = ", ".join(sorted(symbol.name for symbol in difference.free_symbols))
        raise Unsolvable(f"Which value is larger depends on {names}. Give it a value, or ask where the choice changes.")
    rounded = difference.evalf(15, maxn=50)
    return 0 if abs(rounded) < 1e-40 else 1 if rounded > 0 else -1


def _extreme(name: str, sign: int) -> Callable[[Iterable[Operand]], Operand]:
    def apply(values: Iterable[Operand]) -> Operand:
        values = list(values)
        if _stands_for_many(values):
            return Formula(f"{name} each", (values[0],))
        if any(isinstance(value, Formula) for value in values):
            return Formula(name, tuple(map(leaf, values))) if len(values) > 1 else values[0]
        if isinstance(values[0], sympy.Expr):
            return reduce(lambda best, value: value if compare(value, best) == sign else best, values)
        import numpy

        return reduce(numpy.maximum if sign > 0 else numpy.minimum, values)

    return apply


largest, smallest = _extreme("max", 1), _extreme("min", -1)


def best_names(values: Mapping[str, sympy.Expr], minimise: bool | None = False) -> tuple[str, ...]:
    """Every name that ties for the largest value, or for the smallest."""
    top = (smallest if minimise else largest)(values.values())
    return tuple(name for name, value in values.items() if value is top or compare(value, top) == 0)


def beta(a: Operand, b: Operand) -> Operand:
    """A Beta distribution: as a value, the pair of its parameters."""
    return Formula("Beta", (a, leaf(b))) if isinstance(a, Formula) else (a, b)

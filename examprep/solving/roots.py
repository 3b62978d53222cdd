"""The exact roots and poles of a ratio of polynomials in one symbol."""

from functools import lru_cache

import sympy

from examprep.errors import Unsolvable
from examprep.notation.printing import number_text
from examprep.solving.algebra import lowest_terms

Span = tuple[sympy.Expr, sympy.Expr]

HIGHEST_DEGREE = 60
LARGEST_COEFFICIENT = 10**100
DIGITS = 25  # to which roots are told apart


def roots(expression: sympy.Expr, symbol: sympy.Symbol, span: Span) -> list[sympy.Expr]:
    """Where a ratio of polynomials is zero, strictly inside the span."""
    return _zeros(top_and_bottom(expression, symbol)[0], symbol, span)


def poles(expression: sympy.Expr, symbol: sympy.Symbol, span: Span) -> list[sympy.Expr]:
    """Where it divides by zero, and so may change sign without being zero."""
    return _zeros(top_and_bottom(expression, symbol)[1], symbol, span)


def top_and_bottom(expression: sympy.Expr, symbol: sympy.Symbol) -> tuple[sympy.Poly, sympy.Poly]:
    if expression.free_symbols == {symbol} and (ratio := lowest_terms(expression)):
        return ratio
    if not expression.is_rational_function(symbol):
        raise too_hard(symbol)
    top, bottom = sympy.fraction(sympy.cancel(expression))
    return sympy.Poly(top, symbol), sympy.Poly(bottom, symbol)


@lru_cache(maxsize=1024)
def _zeros(polynomial: sympy.Poly, symbol: sympy.Symbol, span: Span) -> list[sympy.Expr]:
    if polynomial.degree() > 1 and any(abs(x) > LARGEST_COEFFICIENT for x in polynomial.coeffs() if x.is_Rational):
        raise too_hard(symbol)
    if polynomial.domain.is_QQ and 1 < polynomial.degree() <= HIGHEST_DEGREE and all(end.is_finite for end in span):
        low, high = map(position, span)
        if all(a == b in (low, high) for (a, b), _ in polynomial.intervals(inf=low, sup=high)):
            return []  # seen far sooner than all its roots are found
    found = _real_roots(polynomial, symbol)
    return [root for root in found if root.free_symbols or position(span[0]) < position(root) < position(span[1])]


@lru_cache(maxsize=1024)
def _real_roots(polynomial: sympy.Poly, symbol: sympy.Symbol) -> tuple[sympy.Expr, ...]:
    if polynomial.degree() < 1:
        return ()
    if polynomial.degree() == 1:
        return (-polynomial.nth(0) / polynomial.nth(1),)
    if (polynomial.domain.is_ZZ or polynomial.domain.is_QQ) and polynomial.degree() <= HIGHEST_DEGREE:
        return tuple(dict.fromkeys(polynomial.real_roots()))
    raise too_hard(symbol)


@lru_cache(maxsize=4096)
def position(value: sympy.Expr) -> sympy.Expr:
    """A fraction by which to put a root in order, as sympy is slow to compare roots."""
    if value.is_Rational or value.is_infinite:
        return value
    rough = {root: root.eval_approx(DIGITS + 5) for root in value.atoms(sympy.CRootOf)}  # `evalf` would bisect
    return sympy.Rational(value.xreplace(rough).evalf(DIGITS))


def too_hard(symbol: sympy.Symbol) -> Unsolvable:
    return Unsolvable(f"The equation for {number_text(symbol)} cannot be solved exactly. Try values for it with `let`.")

"""Values in symbols, given their numbers or brought to one plain form."""

from functools import lru_cache
from typing import Any

import msgspec
import sympy
from sympy.polys.rings import PolyElement, PolyRing

from examprep.errors import Unsolvable
from examprep.notation.printing import number_text
from examprep.problem.setup import Setup

MOST_FACTORED = 4  # the degree of a denominator; past it, factors take long to find and do not help the eye
LARGEST_FACTORED = 10**30  # likewise, of a coefficient


def with_symbols_set(setup: Setup) -> Setup:
    if not setup.let:
        return setup
    values = {sympy.Symbol(name): value for name, value in setup.let.items()}

    def visit(x: Any) -> Any:
        if isinstance(x, msgspec.Struct):
            return type(x)(**visit(msgspec.structs.asdict(x)))
        if isinstance(x, dict):
            return {key: visit(value) for key, value in x.items()}
        if isinstance(x, list | tuple):
            return type(x)(map(visit, x))
        if not isinstance(x, sympy.Expr):
            return x
        if (value := x.xreplace(values)).has(sympy.zoo, sympy.nan, sympy.I):
            raise Unsolvable(f"{number_text(x)} is undefined for the values given to its symbols.")
        return value

    return visit(setup)  # type: ignore[no-any-return]


@lru_cache(maxsize=4096)
def lowest_terms(value: sympy.Expr) -> tuple[sympy.Poly, sympy.Poly] | None:
    """Top and bottom of a ratio of polynomials in one symbol, or None. This is much faster than `sympy.cancel`."""
    if len(symbols := value.free_symbols) != 1:
        return None
    try:
        top, bottom = _as_ratio(value, sympy.QQ[tuple(symbols)].ring)
    except (ValueError, ZeroDivisionError):
        return None
    top, bottom = (sympy.Poly.from_dict(dict(side), *symbols, domain=sympy.QQ) for side in top.cancel(bottom))
    return top, bottom


@lru_cache(maxsize=4096)
def _as_ratio(value: sympy.Expr, ring: PolyRing) -> tuple[PolyElement, PolyElement]:
    """Top and bottom, uncancelled. The bottom is monic, so that like denominators are added without multiplying."""
    if value.is_Rational or value.is_Symbol:
        return ring(value), ring.one
    if value.is_Pow and value.exp.is_Integer:
        top, bottom = (side ** abs(int(value.exp)) for side in _as_ratio(value.base, ring))
        return (top, bottom) if value.exp > 0 else (bottom.quo_ground(top.LC), top.monic())
    if not (value.is_Add or value.is_Mul):
        raise ValueError("a root, a function, a decimal or a constant such as π")
    (top, bottom), *rest = (_as_ratio(each, ring) for each in value.args)
    for above, below in rest:
        if value.is_Mul:
            top, bottom = top * above, bottom * below
        else:
            top, bottom = (top + above, bottom) if below == bottom else (top * below + above * bottom, bottom * below)
    return top, bottom


@lru_cache(maxsize=4096)
def tidied(value: sympy.Expr) -> sympy.Expr:
    """A polynomial multiplied out, and a fraction in lowest terms."""
    if value.is_polynomial():
        return sympy.expand(value)
    if (ratio := lowest_terms(value)) and ratio[1].degree() > MOST_FACTORED:
        return ratio[0].as_expr() / ratio[1].as_expr()
    if not sympy.denom(sympy.together(value)).free_symbols:
        return sympy.expand(value)
    is_small = all(abs(number) < LARGEST_FACTORED for number in value.atoms(sympy.Rational))
    return sympy.factor(value) if is_small else sympy.cancel(value)

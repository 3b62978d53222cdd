"""Values in symbols, given their numbers or brought to one plain form."""

from functools import lru_cache
from typing import Any

import msgspec
import sympy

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
        return x.xreplace(values) if isinstance(x, sympy.Expr) else x

    return visit(setup)  # type: ignore[no-any-return]


@lru_cache(maxsize=4096)
def lowest_terms(value: sympy.Expr) -> tuple[sympy.Poly, sympy.Poly] | None:
    """Top and bottom of a ratio of polynomials in one symbol, or None. This is much faster than `sympy.cancel`."""
    symbols = value.free_symbols
    has_roots = any(not power.exp.is_Integer for power in value.atoms(sympy.Pow))
    if len(symbols) != 1 or has_roots or value.has(sympy.Float, sympy.Function):
        return None
    try:
        top, bottom = map(sympy.ZZ[tuple(symbols)].from_sympy, value.as_numer_denom())
    except ValueError:  # it holds a constant such as π or ∞
        return None
    if not bottom:
        return None
    top, bottom = (sympy.Poly.from_dict(dict(side), *symbols, domain=sympy.QQ) for side in top.cancel(bottom))
    return top, bottom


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

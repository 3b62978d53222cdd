import operator
import random

import pytest
import sympy

from examprep.solving.algebra import lowest_terms

x = sympy.Symbol("x")


def ratio(rng, depth):
    if not depth:
        return x * rng.randint(1, 3) + sympy.Rational(rng.randint(-4, 4), rng.randint(1, 5))
    combine = rng.choice([operator.add, operator.add, operator.mul, operator.truediv])
    return combine(ratio(rng, depth - 1), ratio(rng, depth - 1) ** rng.choice([1, 1, 2, -1]))


@pytest.mark.parametrize("seed", range(20))
def test_lowest_terms_keep_the_value_and_share_no_factor(seed):
    value, point = ratio(random.Random(seed), 3), sympy.Rational(101, 37)
    top, bottom = lowest_terms(value)
    assert top.eval(point) / bottom.eval(point) == value.subs(x, point)
    assert top.gcd(bottom).degree() == 0


@pytest.mark.parametrize("value", ["sqrt(x)", "pi*x", "0.5*x", "log(x)", "x*y", "1/((x + 1)**2 - x**2 - 2*x - 1)"])
def test_anything_else_has_no_lowest_terms(value):
    assert lowest_terms(sympy.S(value)) is None

import random

import pytest
import sympy

from examprep.errors import Unsolvable
from examprep.solving.linear import fixed_point


@pytest.mark.parametrize("gamma", [sympy.Rational(9, 10), sympy.Symbol("gamma"), 1 / sympy.sqrt(2)])
@pytest.mark.parametrize("seed", range(3))
def test_the_solution_satisfies_its_equations(gamma, seed):
    rng, names = random.Random(seed), list("abcd")
    constants = {name: sympy.Rational(rng.randint(-9, 9), 7) for name in names}
    weights = {name: dict.fromkeys(rng.sample(names, 2), gamma / 2) for name in names}
    x = fixed_point(constants, weights)
    for name in names:
        error = constants[name] + sum(w * x[other] for other, w in weights[name].items()) - x[name]
        assert abs(error.subs(dict.fromkeys(error.free_symbols, 0.3))) < 1e-12


def test_an_undiscounted_loop_has_no_solution():
    one = sympy.S.One
    with pytest.raises(Unsolvable, match="diverge"):
        fixed_point({"a": one, "b": one}, {"a": {"b": one}, "b": {"a": one}})

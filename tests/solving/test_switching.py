import sympy

from examprep.solving.switching import ANY_VALUE, chance_span, stretches

x = sympy.Symbol("x")
UNIT = (sympy.S.Zero, sympy.S.One)


def sides(span, minimise=False, **options):
    options = {name: sympy.S(value) for name, value in options.items()}
    return [(each.low, each.high, *each.best) for each in stretches(x, span, lambda _: [options], minimise)]


def test_a_crossing_of_two_losers_is_no_switch():
    assert sides(UNIT, a=x, b=1 - x, c=2) == [(0, 1, "c")]


def test_touching_is_no_switch():
    assert sides(UNIT, a=(2 * x - 1) ** 2, b=0) == [(0, 1, "a")]


def test_an_option_can_be_best_twice():
    assert sides(ANY_VALUE, a=x**2, b=4) == [(-sympy.oo, -2, "a"), (-2, 2, "b"), (2, sympy.oo, "a")]


def test_costs_and_lasting_ties():
    half = sympy.S.Half
    assert sides(UNIT, minimise=True, a=x, b=x, c=half) == [(0, half, "a", "b"), (half, 1, "c")]


def test_chances_bound_the_symbol():
    assert chance_span(x, [x, x, 1 - 2 * x]) == (0, sympy.S.Half)

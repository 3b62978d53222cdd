import pytest
import sympy

import examprep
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


def test_the_best_option_changes_at_a_pole():
    assert sides(ANY_VALUE, a=1 / (x - 3), b=2) == [
        (-sympy.oo, 3, "b"),
        (3, sympy.S("7/2"), "a"),
        (sympy.S("7/2"), sympy.oo, "b"),
    ]


def test_a_pole_at_the_first_point_tried():
    assert sides(ANY_VALUE, a=1 / (x - 1), b=1) == [(-sympy.oo, 1, "b"), (1, 2, "a"), (2, sympy.oo, "b")]


@pytest.mark.parametrize(
    ("arm", "rival", "ties"),
    [("{estimate: 1/x}", 2, ["1/2"]), ("{total: 1, pulls: x}", 1.25, ["4/5"]), ("{estimate: 1/x}", 0, [])],
)
def test_only_a_tie_is_a_solution(arm, rival, ties):
    text = f"examprep: 1\nmethod: greedy\nbandit: {{a: {arm}, b: {{estimate: {rival}}}}}\nparts: [{{ask: solution(x)}}]"
    (part,) = examprep.solve(text).parts
    assert [str(answer.value) for answer in part.answers] == ties
    assert "never changes" not in part.reason

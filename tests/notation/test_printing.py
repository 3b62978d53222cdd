import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Rational, cancel, log, sqrt, symbols

from examprep.notation.grammar import parse_expression
from examprep.notation.names import Name
from examprep.notation.printing import number_text, numeral_latex, round_half_up
from examprep.rendering.values import result_maths

gamma, p = symbols("gamma p")


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Rational(3, 4), "0.75"),
        (Rational(-1, 3), "-1/3"),
        (Rational(4119, 5840), "0.7053"),
        (Rational(1, 3001), "0.000333"),
        (Rational(10**30, 3), "3.3333e+29"),
        (sqrt(2), "1.4142"),
        ((6 * gamma - 5) / (gamma - 1), "(5 - 6γ)/(1 - γ)"),
        (-1 / (gamma - 1), "1/(1 - γ)"),
        (p / 3 - 1, "p/3 - 1"),
    ],
)
def test_numbers_are_written_as_people_write_them(value, text):
    assert number_text(value) == text


def test_latex_and_names():
    assert numeral_latex("-1/3") == r"-\frac{1}{3}"
    assert (str(Name("V", ("(1,2)",))), str(Name("G^{(2)}"))) == ("V(1,2)", "G^(2)")
    assert round_half_up(Rational(-125, 1000), 2) == Rational(-13, 100)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Rational(3, 2), " = 3/2 = 1.5"),
        (Rational(37, 42), " = 37/42 ≈ 0.881"),
        (Rational(4119, 5840), " = 4119/5840 ≈ 0.7053"),
        (Rational(9, 10) ** 20, " ≈ 0.1216"),
        (Rational(4, 5) + sqrt(2 * log(8) / 5), " ≈ 1.712"),
        (("a", "b"), " = a or b"),
    ],
)
def test_an_equals_sign_is_exact(value, text):
    assert result_maths(value, final=True).text == text


ATOMS = st.sampled_from([gamma, p, 1 - gamma, p - 2, Rational(1, 3), Rational(-9, 10), Rational(2), sqrt(2)])
OPERATIONS = st.sampled_from([lambda a, b: a + b, lambda a, b: a - b, lambda a, b: a * b, lambda a, b: a / (b or 1)])


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.recursive(ATOMS, lambda inner: st.builds(lambda f, a, b: f(a, b), OPERATIONS, inner, inner), max_leaves=6))
def test_a_printed_expression_reads_back_as_itself(value):
    if value.free_symbols:
        assert cancel(parse_expression(number_text(value)) - value) == 0

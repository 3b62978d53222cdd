from fractions import Fraction

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy import Rational, log, sqrt

from examprep.errors import InputError
from examprep.notation.grammar import parse_expression

gamma, lam, p, n_i = sympy.symbols("gamma lambda p n_i")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.1", Rational(1, 10)),
        ("-0.5", Rational(-1, 2)),
        ("−.25", Rational(-1, 4)),
        ("12.5%", Rational(1, 8)),
        ("2.5e-3", Rational(1, 400)),
        ("2 1/4", Rational(9, 4)),
        ("-1½", Rational(-3, 2)),
        ("-2^2", -4),
        ("2**3**2", 512),
        ("2^-1", Rational(1, 2)),
        ("8/2/2", 2),
        ("1 - 2 - 3", -4),
        ("2ln8/5", 2 * log(8) / 5),
        ("√2/2", sqrt(2) / 2),
        ("log2(8) + log_10 100", 5),
        ("e^-1", sympy.exp(-1)),
        ("max(1, 3) - min(2; 5)", 1),
        (r"\sqrt[3]{8} \cdot \frac12", 1),
        (r"\frac{\gamma}{1-\gamma^{2}}", gamma / (1 - gamma**2)),
        ("γλ(1 + p)", gamma * lam * (1 + p)),
        ("3γ² / n_i", 3 * gamma**2 / n_i),
        ("S*Q*E*N*I*beta", sympy.prod(sympy.symbols("S Q E N I beta"))),
    ],
)
def test_reads_exactly(text, value):
    assert parse_expression(text) == value


def test_a_comma_is_a_decimal_mark_only_on_request():
    assert parse_expression("1,5", decimal_comma=True) == Rational(3, 2)
    with pytest.raises(InputError, match=r"character 2.*point"):
        parse_expression("1,5")


@pytest.mark.parametrize(
    "text",
    ["", "1/0", "0/0", "ln(0)", "sqrt(-1)", "1/(p - p)", "9^9^9", "2^(p - p + 10^9)", "((1+p)^999)^999", "1e9999",
     "96^-61^-61", "2 3", "(1", "1)", "__import__('os')", r"\input{x}", "(" * 30 + "1" + ")" * 30,
     "1+" * 300 + "1", r"\frac" * 99],
)  # fmt: skip
def test_refuses(text):
    with pytest.raises(InputError, match="at character"):
        parse_expression(text)


sums = st.recursive(
    st.integers(0, 999).map(lambda n: (f"{n / 100}", Fraction(n, 100))),
    lambda inner: st.tuples(inner, inner).flatmap(
        lambda pair: st.sampled_from(
            [
                (f"{pair[0][0]} + {pair[1][0]}", pair[0][1] + pair[1][1]),
                (f"{pair[0][0]} − ({pair[1][0]})", pair[0][1] - pair[1][1]),
                (f"({pair[0][0]})[{pair[1][0]}]", pair[0][1] * pair[1][1]),
            ]
        )
    ),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=80, deadline=None)
@given(sums)
def test_agrees_with_fractions(case):
    assert parse_expression(case[0]) == Rational(case[1])

"""The chance that each of several Beta variables is the largest: ∫ f_i(x) Π F_j(x) dx over the others j."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from math import comb, factorial
from operator import mul
from typing import Any

NODES = 12  # of each Gauss-Legendre panel
PANELS = 24  # on each side of each density's mode


def exact_chances(betas: Sequence[tuple[int, int]]) -> list[Fraction]:
    """For whole parameters, in integers throughout.

    With n = a + b - 1, the distribution function is F(x) = Σ C(n, m) x^(n-m) (1-x)^m over m < b. A product of such
    sums has the same form with the coefficients convolved, and each of its terms integrates to a Beta function.
    """
    sums = [[comb(a + b - 1, m) for m in range(b)] for a, b in betas]
    everyone, degree = reduce(_convolved, sums), sum(a + b - 1 for a, b in betas)
    chances = {
        (a, b): _integral(a, b, _deconvolved(everyone, own), degree - (a + b - 1))
        for (a, b), own in dict(zip(betas, sums, strict=True)).items()
    }
    return [chances[each] for each in betas]


def _convolved(left: list[int], right: list[int]) -> list[int]:
    backwards, last = right[::-1], len(right) - 1
    return [
        sum(map(mul, left[max(0, m - last) : m + 1], backwards[max(0, last - m) :])) for m in range(len(left) + last)
    ]


def _deconvolved(whole: list[int], factor: list[int]) -> list[int]:
    """The other factor, by long division. Every factor begins with 1."""
    rest: list[int] = []
    for coefficient in whole[: len(whole) - len(factor) + 1]:
        rest.append(coefficient - sum(map(mul, factor[1:], reversed(rest))))
    return rest


def _integral(a: int, b: int, coefficients: list[int], degree: int) -> Fraction:
    """Σ c_m B(a + degree - m, b + m) / B(a, b), by Horner's scheme."""
    numerator, rising = 0, 1
    for m, coefficient in enumerate(coefficients):
        numerator = numerator * (a + degree - m) + coefficient * rising
        rising *= b + m
    numerator *= factorial(a + degree - len(coefficients)) * factorial(a + b - 1)
    return Fraction(numerator, factorial(a - 1) * factorial(a + b + degree - 1))


def numerical_chances(betas: Sequence[tuple[float, float]]) -> list[float]:
    """For any parameters. In z = ln(x / (1 - x)) every density is smooth, so Gauss-Legendre panels suit it."""
    import numpy as np
    from numpy.polynomial import legendre

    nodes, weights = legendre.leggauss(NODES)
    # Row i integrates, from the panel's start to node i, the polynomial through the values at the nodes
    up_to_node = legendre.legval(nodes, legendre.legint(np.linalg.inv(legendre.legvander(nodes, NODES - 1)), lbnd=-1)).T
    edges = np.unique(np.concatenate([_panel_edges(a, b) for a, b in betas]))
    half = np.diff(edges)[:, None] / 2
    z = edges[:-1, None] + half * (nodes + 1)

    def density_and_cdf(a: float, b: float) -> tuple[Any, Any]:
        density = np.exp(_log_density(a, b, z) if a <= b else _log_density(b, a, -z)) * half
        masses = density @ weights
        cdf = (np.cumsum(masses) - masses)[:, None] + density @ up_to_node.T
        return density / masses.sum(), np.maximum(cdf / masses.sum(), 1e-100)

    all_below = reduce(mul, (density_and_cdf(a, b)[1] for a, b in betas))
    curves = (density_and_cdf(a, b) for a, b in betas)
    return [float((density * all_below / cdf @ weights).sum()) for density, cdf in curves]


def _panel_edges(a: float, b: float) -> Any:
    """Narrow panels at the mode, widening into the exponential tails."""
    import numpy as np

    spread = np.sqrt(1 / a + 1 / b)
    unit = min(spread, 1.0)
    left, right = (np.arcsinh((9 * spread + 40 / rate) / unit) for rate in (a, b))
    return np.log(a / b) + unit * np.sinh(np.linspace(-left, right, 2 * PANELS + 1))


def _log_density(a: float, b: float, z: Any) -> Any:
    """Up to a constant, for a ≤ b. It is measured from the mode, so that large parameters lose no digits."""
    import numpy as np

    d, p = z - np.log(a / b), a / (a + b)
    near, far = np.log1p(p * np.expm1(np.minimum(d, 30))), np.logaddexp(np.log1p(-p), np.log(p) + d)
    return a * d - (a + b) * np.where(d < 30, near, far)

"""Thompson's exact chances for three arms and 1,000 pulls, beside integrating sympy's polynomials."""

from collections.abc import Callable
from time import process_time
from typing import Any

import sympy

from examprep.solving.bandits.integrals import exact_chances

POSTERIORS = [(241, 161), (166, 136), (151, 151)]


def by_polynomials(betas: list[tuple[int, int]]) -> list[sympy.Rational]:
    x = sympy.Poly(sympy.Symbol("x"))
    densities = [a * sympy.binomial(a + b - 1, a) * x ** (a - 1) * (1 - x) ** (b - 1) for a, b in betas]
    cdfs = [density.integrate() for density in densities]
    return [sympy.prod(cdfs[:i] + cdfs[i + 1 :], density).integrate().eval(1) for i, density in enumerate(densities)]


def fastest(compute: Callable[[list[tuple[int, int]]], list[Any]]) -> tuple[float, list[Any]]:
    times = []
    for _ in range(3):
        start = process_time()
        chances = compute(POSTERIORS)
        times.append(process_time() - start)
    return min(times), chances


def measure() -> list[tuple[str, str, float, float]]:
    (ours, chances), (theirs, expected) = fastest(exact_chances), fastest(by_polynomials)
    assert list(map(sympy.Rational, chances)) == expected
    return [("Thompson's exact chances, 3 arms and 1,000 pulls", "sympy Poly integration", ours, theirs)]

"""Whether step sizes meet the Robbins-Monro conditions: Σ α = ∞, and Σ α² < ∞."""

from functools import cmp_to_key
from typing import NamedTuple

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.notation.formula import compare, product, total
from examprep.notation.names import Name
from examprep.notation.printing import number_text
from examprep.solving.updating import COUNTERS, N
from examprep.solving.work import Work

ZERO, ONE = sympy.S.Zero, sympy.S.One
VERDICT = Name("Robbins-Monro")


class Growth(NamedTuple):
    """For large n, close to scale × e^(rate n) × n^power × (ln n)^logs."""

    scale: sympy.Expr
    rate: sympy.Expr = ZERO
    power: sympy.Expr = ZERO
    logs: sympy.Expr = ZERO

    def raised(self, exponent: sympy.Expr) -> "Growth":
        return Growth(self.scale**exponent, *(each * exponent for each in self[1:]))


def faster(one: Growth, other: Growth) -> int:
    """-1, 0 or 1."""
    return next(filter(None, map(compare, one[1:], other[1:])), 0)


def has_finite_sum(terms: Growth) -> bool:
    """Σ 1/(n ln n) is the last of these sums that diverges (Bertrand's series)."""
    return faster(terms, Growth(ONE, ZERO, -ONE, -ONE)) < 0


def answer(work: Work) -> None:
    alpha = work.setup.alpha
    if alpha is None:
        raise Missing("alpha", "the step-size schedule α")
    counters = alpha.free_symbols & set(COUNTERS)
    if len(counters) > 1 or not (counters or alpha.is_number or alpha.is_Symbol):
        raise Unsolvable(f"Write the schedule {number_text(alpha)} in just one of n, t and k.")
    n = counters.pop() if counters else N
    size = growth(sympy.together(alpha), n)
    if size.scale.is_number and not size.scale.is_positive:
        raise Unsolvable(f"Step sizes must be positive, and {number_text(alpha)} is not.")
    work.reason(
        "The conditions are Σ α = ∞, so that the steps can make up for any start, and Σ α² < ∞, so the noise dies.",
        leads=True,
    )
    if others := size.scale.free_symbols:
        work.note(f"{', '.join(sorted(map(number_text, others)))}: taken to be positive and constant.")
    if n.name == "t":
        work.note("The conditions must hold for each estimate over its own updates, not only over all steps t.")
    verdict = _for_which_power(work, size, n) if size.power.free_symbols else _verdict(work, size, n)
    work.answer("robbins-monro", VERDICT, (verdict,))


def _verdict(work: Work, size: Growth, n: sympy.Symbol) -> str:
    squares = size.raised(sympy.Integer(2))
    meets = [not has_finite_sum(size), has_finite_sum(squares)]
    work.table(
        ["Sum", f"Terms for large {n}, up to a factor", "The sum is", "Condition met"],
        [
            (label, _shape(terms, n), "finite" if has_finite_sum(terms) else "infinite", "yes" if is_met else "no")
            for label, terms, is_met in zip(("Σ α", "Σ α²"), (size, squares), meets, strict=True)
        ],
    )
    work.reason(f"Σ 1/{n}^p is finite exactly when p > 1, and a geometric sum when its ratio is below 1.")
    return "yes" if all(meets) else "no"


def _for_which_power(work: Work, size: Growth, n: sympy.Symbol) -> str:
    if size.rate != 0 or size.logs != 0:
        raise _too_hard()
    p = number_text(-size.power)
    terms = number_text(_shape(size, n))
    work.reason(f"With terms like {terms}, Σ α is infinite when {p} ≤ 1, and Σ α² is finite when {p} > 1/2.")
    return f"if 1/2 < {p} ≤ 1"


def _shape(terms: Growth, n: sympy.Symbol) -> sympy.Expr:
    return sympy.exp(terms.rate) ** n * n**terms.power * sympy.log(n) ** terms.logs


def growth(formula: sympy.Expr, n: sympy.Symbol) -> Growth:
    if not formula.has(n):
        return Growth(formula)
    if formula == n:
        return Growth(ONE, power=ONE)
    if formula.is_Mul:
        scales, *orders = zip(*(growth(factor, n) for factor in formula.args), strict=True)
        return Growth(product(scales), *map(total, orders))
    if formula.is_Add:
        terms = [growth(term, n) for term in formula.args]
        top = max(terms, key=cmp_to_key(faster))
        if (scale := total(term.scale for term in terms if faster(term, top) == 0)) != 0:
            return top._replace(scale=scale)
    elif formula.func is sympy.log:
        inner = growth(formula.args[0], n)
        if inner.rate != 0:
            return Growth(inner.rate, power=ONE)
        if inner.power != 0:
            return Growth(inner.power, logs=ONE)
    elif formula.is_Pow or formula.func is sympy.exp:
        base, exponent = formula.as_base_exp()
        if not exponent.has(n):
            return growth(base, n).raised(exponent)
        if not base.has(n) and base.is_positive is not False and not (slope := exponent.diff(n)).has(n):
            return Growth(base ** exponent.xreplace({n: 0}), rate=slope * sympy.log(base))
    raise _too_hard()


def _too_hard() -> Unsolvable:
    return Unsolvable("This schedule cannot be tested. It must behave like a product of powers of n, ln n and e^n.")

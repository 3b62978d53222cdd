"""Whether the numbers that a question gives can be true."""

from collections.abc import Sequence
from itertools import count

import sympy

from examprep.errors import Unsolvable
from examprep.notation.formula import compare, total
from examprep.notation.printing import is_short_decimal, number_text
from examprep.problem.setup import Setup

SHARES = {"gamma": "γ", "epsilon": "ε", "lambda": "λ", "alpha": "α"}  # the keys that lie between 0 and 1
# Keys that are easily taken for something else: the data without which each means nothing, and what to write instead
BELONGS_WITH = {
    "t": (("bandit", "history"), "is the t of UCB's ln t. For a time, write `return(2)`, `td_error(2)` or `sweeps`"),
    "horizon": (("bandit", "history"), "is for bandits. List only the steps that count"),
    "n": (("episodes",), "is for n-step methods on `episodes`. For rounds of iteration, write `sweeps`"),
    "repeat": (("episodes",), "repeats `episodes`. Write `sweeps` for a model, or `forever` for endless rewards"),
    "state_rewards": (("model", "grid"), "is for a `model` or a `grid`. Give each step its own `reward`"),
}


def can_be_share(value: sympy.Expr) -> bool:
    """Whether it lies between 0 and 1, as a rate or a chance must, or is in symbols and so may."""
    return not value.is_number or bool(value.is_real and 0 <= value <= 1)


def out_of_range(setup: Setup) -> dict[str, str]:
    """By key, why its value cannot stand."""
    values = {key: getattr(setup, "lam" if key == "lambda" else key) for key in SHARES}
    return {
        key: f"{SHARES[key]} = {number_text(value)} is not valid: it must lie between 0 and 1."
        for key, value in values.items()
        if value is not None and not can_be_share(value)
    }


def check_ranges(setup: Setup) -> None:
    for why in out_of_range(setup).values():
        raise Unsolvable(why)
    if setup.gamma is not None and not setup.gamma.is_rational_function():
        raise Unsolvable(f"γ = {setup.gamma} cannot be worked with. Write it as a number or a plain symbol.")


def refuse_strays(setup: Setup, *keys: str) -> None:
    """These keys play no part in the answer. Unless they serve another part's data, they were meant to."""
    for key in keys:
        owners, advice = BELONGS_WITH[key]
        if getattr(setup, key) is not None and not any(getattr(setup, owner) for owner in owners):
            raise Unsolvable(f"`{key}` {advice}.")


def check_chances(chances: Sequence[sympy.Expr], what: str) -> None:
    for chance in chances:
        if not (0 <= chance.p <= chance.q if chance.is_Rational else chance.free_symbols or 0 <= chance <= 1):
            raise Unsolvable(f"The chances of {what} include {number_text(chance)}, which is not between 0 and 1.")
    if (whole := total(chances)) != 1 and sympy.cancel(whole) != 1:
        is_near = whole.is_number and abs(whole - 1) <= sympy.Rational(1, 50)
        hint = " If they are rounded, as thirds often are, write fractions such as 1/3." if is_near else ""
        raise Unsolvable(f"The chances of {what} sum to {number_text(whole)}, not 1.{hint}")


def differ(one: sympy.Expr, other: sympy.Expr) -> bool:
    return bool(sympy.cancel(one - other).free_symbols) or compare(one, other) != 0


def is_rounding_of(written: sympy.Expr, exact: sympy.Expr) -> bool:
    """Whether `written` is less than a unit of its last decimal away, with at least one decimal assumed."""
    if not (is_short_decimal(written) and exact.is_number):
        return not differ(written, exact)
    places = next(places for places in count(1) if 10**places % written.q == 0)
    return compare(abs(written - exact), sympy.Rational(1, 10**places)) < 0

"""The exploration bonus of UCB: UCB1's, one with a constant, or a formula that the question states."""

from functools import lru_cache

import sympy

from examprep.errors import Unsolvable
from examprep.notation.formula import Formula, Operand, exp, leaf, ln, product, sqrt, total
from examprep.notation.printing import number_text
from examprep.problem.setup import Setup
from examprep.solving.rules import Rule, rule


@rule("UCB1 bonus", "b_i", t="t", n="n_i")
def ucb1_bonus(t: Operand, n: Operand) -> Operand:
    return sqrt(2 * ln(t) / n)


@rule("UCB bonus", "b_i", c="c", t="t", n="n_i")
def scaled_bonus(c: Operand, t: Operand, n: Operand) -> Operand:
    return c * sqrt(ln(t) / n)


def is_ucb1(setup: Setup) -> bool:
    return setup.c is None and setup.bonus is None


def bonus_rule(setup: Setup) -> tuple[Rule, dict[str, sympy.Expr]]:
    """The rule, and its inputs other than t and n."""
    constants = {} if setup.c is None else {"c": setup.c}
    if setup.c is not None and setup.c.is_negative:
        raise Unsolvable(f"c = {number_text(setup.c)} is not valid: a bonus cannot be negative.")
    if setup.bonus is None:
        return scaled_bonus if constants else ucb1_bonus, constants
    names = {symbol.name for symbol in setup.bonus.free_symbols}
    if constants and "c" not in names:
        raise Unsolvable(f"c = {number_text(setup.c)} is given, but the bonus {number_text(setup.bonus)} has no c.")
    if "n" not in names:
        raise Unsolvable(f"The bonus {number_text(setup.bonus)} does not use n. Call an arm's pulls n, and the time t.")
    return _stated_rule(setup.bonus, tuple(sorted(names & {"t", "n", *constants}))), constants


@lru_cache(maxsize=64)
def _stated_rule(formula: sympy.Expr, inputs: tuple[str, ...]) -> Rule:
    symbols = {name: "n_i" if name == "n" else name for name in inputs}
    return Rule(lambda **values: _applied(formula, values), "Stated bonus", "b_i", symbols, assigns=False)


def _applied(formula: sympy.Expr, values: dict[str, Operand]) -> Operand:
    """`formula` done in ordinary arithmetic on `values`, so that it prints with its numbers in like any rule."""
    if formula.is_Atom or formula.is_number:
        constant = leaf(formula) if isinstance(values["n"], Formula) else formula
        return values.get(formula.name, constant) if formula.is_Symbol else constant
    top, bottom = sympy.fraction(formula, exact=True)
    if bottom != 1:
        return _applied(top, values) / _applied(bottom, values)
    parts = [_applied(part, values) for part in formula.args]
    if formula.is_Pow:
        return sqrt(parts[0]) if formula.exp == sympy.S.Half else parts[0] ** parts[1]
    if formula.is_Add or formula.is_Mul:
        return total(parts[::-1]) if formula.is_Add else product(parts)
    if formula.func not in (sympy.log, sympy.exp):
        raise Unsolvable("A bonus may use only arithmetic, powers, roots, ln and exp.")
    return ln(parts[0]) if formula.func is sympy.log else exp(parts[0])

"""When one number is right for another: exactly, or rounded to enough digits."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from examprep.marking.typed.values import Value, same
from examprep.notation.names import counted
from examprep.notation.rounding import rounded_units
from examprep.notation.tree import Real

Verdict = Literal["right", "wrong", "coarse", "blank", "unreadable"]


@dataclass(frozen=True)
class Precision:
    """When a rounded decimal is right: it has this many decimals (and is not zero), or this many significant figures.

    With a `tolerance`, any number that close to the key is right as well.
    """

    decimals: int | None = 2
    figures: int | None = 3
    tolerance: Fraction | None = None

    def __str__(self) -> str:
        rules = [
            counted(count, what)
            for count, what in ((self.decimals, "decimal"), (self.figures, "significant figure"))
            if count is not None
        ]
        rounded = f", or rounded to at least {' or '.join(rules)}" if rules else ""
        return f"exact{rounded}" + (f", or within {float(self.tolerance):g}" if self.tolerance else "")


USUAL_PRECISION = Precision()


def judge_value(truth: Value, typed: Value, precision: Precision) -> Verdict:
    if same(truth, typed):
        return "right"
    if truth.symbols or typed.symbols:
        return "wrong"
    exact, given = truth.number, typed.number
    if precision.tolerance is not None and abs(Fraction(exact) - Fraction(given)) <= precision.tolerance:
        return "right"
    if "," in typed.text and re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", typed.text) and given * 1000 == exact:  # 1,500
        return "right"
    if typed.unit is None:
        return "right" if _from_rounded_inputs(Fraction(exact), typed, precision) else "wrong"
    return _judge_decimal(exact, given, _last_figure(typed.unit, given, Fraction(exact), precision), precision)


def _last_figure(unit: Fraction, given: Real, exact: Fraction, precision: Precision) -> Fraction:
    """In 1230 for 1234.5 the zero only holds a place. A whole key, such as a count, is never rounded."""
    if unit == 1 and exact.denominator > 1 and precision.figures:
        while given % (10 * unit) == 0 and abs(given) >= unit * 10**precision.figures:
            unit *= 10
    return unit


def _judge_decimal(exact: Real, given: Real, unit: Fraction, precision: Precision) -> Verdict:
    """Count in halves of the last digit, so that rounding and truncating are whole-number arithmetic."""
    true_halves, digits = _count(exact, unit, 2), _count(given, unit)
    if digits >= 10**14 and abs(2 * digits - true_halves) * 10**14 <= true_halves and (given > 0) == (exact > 0):
        return "right"  # a calculator's residue
    if digits not in (true_halves // 2, (true_halves + 1) // 2) or (digits and (given > 0) != (exact > 0)):
        return "wrong"
    enough_decimals = precision.decimals is not None and unit.denominator >= unit.numerator * 10**precision.decimals
    enough_figures = precision.figures is not None and digits >= 10 ** (precision.figures - 1)
    if digits and (enough_decimals or enough_figures):
        return "right"
    is_cut_short = digits != (true_halves + 1) // 2 and (unit >= 1 or digits < 10)  # 1 is no rounding of 1.9
    return "wrong" if is_cut_short or (unit >= 1 and not digits) else "coarse"


def _count(value: Real, unit: Fraction, shares: int = 1) -> int:
    top, bottom = value.as_integer_ratio()
    return abs(top) * shares * unit.denominator // (bottom * unit.numerator)


def _from_rounded_inputs(exact: Fraction, typed: Value, precision: Precision) -> bool:
    """Whether arithmetic left undone, as in 0.8 + 0.912, is as good as the decimals in it."""
    places = max(map(len, re.findall(r"[.,](\d+)", typed.text)), default=0)
    if places < 2 or (exact * 10 ** (places + 2)).denominator == 1:  # a short key needs no rounding
        return False
    unit = Fraction(1, 10**places)
    rounded = rounded_units(*typed.number.as_integer_ratio(), places) * unit
    return _judge_decimal(exact, rounded, unit, precision) == "right"

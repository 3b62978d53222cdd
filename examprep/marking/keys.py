"""A solver's values as keys, so that marking needs no sympy arithmetic."""

from fractions import Fraction

import sympy

from examprep.marking.comparing import ENDLESS, Key
from examprep.marking.typed.cleaning import Unreadable
from examprep.marking.typed.updates import read_update
from examprep.marking.typed.values import PROBES, Value, probe
from examprep.notation.printing import decimal, is_short, is_short_decimal, number_text
from examprep.notation.tree import Real
from examprep.solving import solution


def key_of(value: solution.Value, quantity: str = "") -> Key:
    if quantity == "rule":
        try:
            return Key("rule", (read_update("\n".join(value)),))
        except Unreadable:  # sums and integrals are for a person to mark
            return Key("rule")
    if not isinstance(value, tuple):
        if value.is_infinite:
            return Key("choice", names=ENDLESS if value > 0 else tuple(f"-{word}" for word in ENDLESS))
        return Key("value", (_value(value),))
    if not value:
        return Key("choice", names=("none", "{}", "∅"))
    if isinstance(value[0], str):
        return Key("choice", names=value)
    return Key("steps" if quantity == "steps" else "beta", tuple(_value(sympy.S(each)) for each in value))


def shown(value: solution.Value, quantity: str = "") -> str:
    """The right answer as a student would write it."""
    if quantity == "rule":
        return "; ".join(value)
    if not isinstance(value, tuple):
        if not is_short(value):
            return f"≈ {decimal(value)}"
        is_fraction = value.is_Rational and not is_short_decimal(value)
        return number_text(value) + (f" ≈ {decimal(value)}" if is_fraction else "")
    if not value or isinstance(value[0], str):
        return " or ".join(value) or "none"
    listed = ", ".join(number_text(sympy.S(each)) for each in value)
    return listed if quantity == "steps" else f"Beta({listed})"


def fraction(number: sympy.Expr) -> Fraction:
    return Fraction(_real(number))


def _value(expression: sympy.Expr) -> Value:
    symbols = expression.free_symbols
    if not symbols:
        return Value((_real(expression),))
    points = ({symbol: sympy.S(probe(symbol.name, index)) for symbol in symbols} for index in range(PROBES))
    return Value(tuple(_real(expression.xreplace(point)) for point in points), frozenset(map(str, symbols)))


def _real(number: sympy.Expr) -> Real:
    if number.is_Rational:
        return Fraction(number.p, number.q)
    approximate = number.evalf(17)
    return Fraction(0) if not approximate.is_Float else float(approximate)

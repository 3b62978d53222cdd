"""A parsed expression, and its value without sympy: a fraction where that is exact, else a float."""

import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

MAX_BITS = 13_000  # just under the 4,300 digits that Python will print

# What is worked out alike on fractions, floats and sympy's expressions
ARITHMETIC: dict[str, Callable[..., Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "neg": operator.neg, "abs": abs,
}  # fmt: skip


class Apply(NamedTuple):
    operation: str  # + - * / ^ neg, or a function's name
    operands: tuple["Tree", ...]


Tree: TypeAlias = Fraction | str | Apply  # a number, a symbol's name, or an operation
Real: TypeAlias = Fraction | float


class Undefined(ArithmeticError):
    """The expression has no real value, or none of a sensible size."""


def symbols_of(tree: Tree) -> set[str]:
    if isinstance(tree, Apply):
        return set().union(*map(symbols_of, tree.operands))
    return {tree} if isinstance(tree, str) else set()


def evaluate(tree: Tree, symbols: Mapping[str, Real] | None = None) -> Real:
    try:
        return _evaluate(tree, symbols or {})
    except ZeroDivisionError:
        raise Undefined("it divides by zero") from None
    except OverflowError:
        raise Undefined("the power is too large") from None
    except ValueError:
        raise Undefined("it has no real value") from None


def _evaluate(tree: Tree, symbols: Mapping[str, Real]) -> Real:
    if isinstance(tree, str):
        return symbols[tree]
    if not isinstance(tree, Apply):
        return tree
    value = _OPERATIONS[tree.operation](*[_evaluate(operand, symbols) for operand in tree.operands])
    if not math.isfinite(value) if isinstance(value, float) else _bits(value) > MAX_BITS:
        raise OverflowError
    return value


def _logarithm(x: Real, base: Real | None = None) -> float:
    return math.log(x) if base is None else math.log(x) / math.log(base)


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _power(base: Real, exponent: Real) -> Real:
    if isinstance(base, float) or isinstance(exponent, float) or exponent.denominator != 1:
        return math.pow(base, exponent)
    if (_bits(base) - 1) * abs(exponent) > MAX_BITS:
        raise OverflowError
    return base**exponent.numerator


def _square_root(x: Real) -> Real:
    if isinstance(x, Fraction):
        root = Fraction(math.isqrt(x.numerator), math.isqrt(x.denominator))
        if root * root == x:
            return root
    return math.sqrt(x)


_OPERATIONS: dict[str, Callable[..., Real]] = ARITHMETIC | {
    "^": _power,
    "sqrt": _square_root,
    "exp": math.exp,
    "log": _logarithm,
    "max": lambda *values: max(values),
    "min": lambda *values: min(values),
}

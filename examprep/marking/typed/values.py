"""A typed number or expression: its value, and how precisely it was written."""

import math
import re
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from examprep.marking.typed.claims import Chain, claims, maths_of
from examprep.marking.typed.cleaning import SEVERAL, Unreadable
from examprep.marking.typed.spelling import (
    plain_maths,
)
from examprep.notation.grammar import parse_tree
from examprep.notation.lexer import NotationError
from examprep.notation.tree import Apply, Real, Tree, Undefined, evaluate, symbols_of

PROBES = 5
UNSOLVED = "it is an equation that has yet to be solved"
_COUNT = re.compile(r"[tnkTNK](?:_\w+)?")
_DECIMAL = re.compile(
    r"[-+]?\s*(?=[.,]?\d)(?P<whole>\d*)(?:[.,](?P<decimals>\d*))?"
    r"(?:(?:[eE]|\s*(?:[*×·]|\\times|\\cdot)\s*10\s*(?:\^|\*\*)\s*[({]?)(?P<exponent>[-+]?\d+)[)}]?)?\s*(?P<percent>%)?"
)
_DATE = re.compile(
    r"(?:\d{4}-\d\d-\d\d|\d\d?([/.])\d\d?\1(?:\d\d|\d{4})|\d\d?[-. ]+[A-Z][a-zä]{2}\.?)(?:[ T]\d[\d:]+)?"
)
_UNSOLVED = re.compile(r"(?:-|[\d.]+)[RVQGx]|[RVQGx]\s*[-+/]\s*\d+|[Rx]\^2")  # the left of 2R = 3


class Value(NamedTuple):
    """A number, or a formula known by its values at a few fixed points."""

    points: tuple[Real, ...]
    symbols: frozenset[str] = frozenset()
    text: str = ""
    unit: Fraction | None = None  # the worth of the last digit, if it is written as a decimal

    @property
    def number(self) -> Real:
        return self.points[0]


class Miscalculated(Unreadable):
    """Arithmetic that does not come to the result written after it."""

    def __init__(self, earlier: Value, later: Value, result: Value) -> None:
        super().__init__(f"{earlier.text} does not equal {later.text}")
        self.result = result


def probe(symbol: str, index: int) -> Fraction:
    """A symbol's value at one point. The points spread over (0, 1), where discounts and chances live, or past 2."""
    band = (index + crc32(symbol.encode())) % PROBES
    share = Fraction(2000 * band + crc32(f"{symbol}{index}".encode()) % 1999 + 1, 10007)
    return 2 + 7 * share if _COUNT.fullmatch(symbol) else share


def value_of(maths: str) -> Value:
    """The value of bare maths, with no words around it."""
    try:
        tree = _parse(maths)
        symbols = frozenset(symbols_of(tree))
        points = [{name: probe(name, index) for name in symbols} for index in range(PROBES if symbols else 1)]
        return Value(tuple(evaluate(tree, point) for point in points), symbols, maths, _unit(maths))
    except NotationError as error:
        raise Unreadable(f"in {maths}, {error.reason}") from None
    except Undefined as error:
        raise Unreadable(str(error)) from None


def read_value(text: str, symbols: frozenset[str] = frozenset()) -> list[Value]:
    """Every form in which cleaned text states its one answer, the final form last. It may use these symbols."""
    if _DECIMAL.fullmatch(text):
        return [value_of(text)]
    if _DATE.fullmatch(text):
        raise Unreadable("it looks like a date, which a spreadsheet may have made from a fraction")
    if re.search(r"(?<![\d.,])\d+!(?!=)", text):
        raise Unreadable('the "!" after a whole number may be a factorial')
    if re.fullmatch(r"\d+ ?: ?\d+", text):
        raise Unreadable("it may be a ratio, a division or a time of day")
    if re.search(r"\s[-+]=[^=≈]*$", text):
        raise Unreadable("it gives the change, not the value")
    text = plain_maths(text, symbols)
    stated = [_sides(chain, symbols) for chain in claims(text)]
    for earlier, later in pairwise(stated):
        two_decimals = earlier[-1].unit and later[-1].unit and re.search(r"\bor\b", text)
        if not (same if two_decimals else agree)(earlier[-1], later[-1]):
            raise Unreadable(SEVERAL)
    return [value for sides in stated for value in sides]


def same(a: Value, b: Value) -> bool:
    """Equal exactly or, where a root or a logarithm is involved, to twelve digits."""
    if len(a.points) == len(b.points) == 1:
        return _equal(a.points[0], b.points[0])
    count = max(len(a.points), len(b.points))
    return all(_equal(a.points[i % len(a.points)], b.points[i % len(b.points)]) for i in range(count))


def _equal(a: Real, b: Real) -> bool:
    if not isinstance(a, float) and not isinstance(b, float):
        return a == b
    try:
        return math.isclose(a, b, rel_tol=1e-12)
    except OverflowError:
        return False


def _parse(maths: str) -> Tree:
    if re.search(r"(?:max|min)\s*[({\[]", maths) and ";" not in maths:  # there a comma separates
        return parse_tree(maths)
    return parse_tree(maths, decimal_comma=True)


def _unit(maths: str) -> Fraction | None:
    written = _DECIMAL.fullmatch(re.sub(r"^\((.*)\)$", r"\1", maths))
    if not written:
        return None
    places = len(written["decimals"] or "") - int(written["exponent"] or 0) + (2 if written["percent"] else 0)
    return Fraction(1, 10**places) if places > 0 else Fraction(10**-places)


def _sides(chain: Chain, symbols: frozenset[str]) -> list[Value]:
    """The values along a chain. Labels and formulas in other symbols are passed over, but its end must be read."""
    sides = [side for side in chain.sides if any(piece.kind == "maths" for piece in side)]
    if len(sides) > 1 and _is_label(maths_of(sides[-1]), symbols):  # "1.5 = R"
        sides.pop()
    if len(sides) > 1 and _UNSOLVED.fullmatch(maths_of(sides[0]) or ""):
        raise Unreadable(UNSOLVED)
    last = maths_of(sides[-1])
    if last is None:
        raise Unreadable("the words around the value may change it")
    values = [value for side in sides[:-1] for value in _working(maths_of(side), symbols)] + _restated(last)
    if strangers := values[-1].symbols - symbols:
        if "Beta" in strangers:
            raise Unreadable("it is a distribution, where a number is asked for")
        raise Unreadable(f"it depends on {', '.join(sorted(strangers))}")
    for earlier, later in pairwise(values):
        if bool(earlier.symbols) == bool(later.symbols) and not agree(earlier, later):
            if not _runs_on(earlier, later):
                raise Miscalculated(earlier, later, values[-1])
            values = values[values.index(later) :]
    return values


def _is_label(maths: str | None, symbols: frozenset[str]) -> bool:
    name = re.fullmatch(r"([A-Z][a-zA-Z]*)(?:_\w+|\*)?(?:\([\w, ']+\))?", maths or "")
    return name is not None and name[0] not in symbols


def _working(maths: str | None, symbols: frozenset[str]) -> list[Value]:
    try:
        value = value_of(maths) if maths else None
    except Unreadable:
        return []
    return [value] if value and value.symbols <= symbols else []


def _restated(maths: str) -> list[Value]:
    """ "1.5 (3/2)" says one value twice, while "0.5 (3)" is a product."""
    if twice := re.fullmatch(r"(.*[\d%])\s+\(([^()]*)\)", maths):
        both = _working(twice[1], frozenset()) + _working(twice[2], frozenset())
        if len(both) == 2 and twice[1] != twice[2] and agree(*both):
            return both
    return [value_of(maths)]


def agree(a: Value, b: Value) -> bool:
    """Whether one could be the other after rounding."""
    if a.symbols or b.symbols or same(a, b):
        return same(a, b)
    x, y = Fraction(a.number), Fraction(b.number)
    if a.unit and b.unit:  # 1.712 ≈ 1.71, but neither "1.71 or 1.72" nor "1 or 1.5"
        coarser = max(a.unit, b.unit)
        return a.unit != b.unit and abs(x - y) < coarser < 1
    rounded_inputs = any(value.unit is None and re.search(r"[.,]\d\d", value.text) for value in (a, b))
    unit = a.unit or b.unit or 0
    return abs(x - y) < (unit if unit < 1 or abs(x) >= 100 else 0) + (abs(x) / 200 if rounded_inputs else 0)


def _runs_on(earlier: Value, later: Value) -> bool:
    """Whether "=" means "and then", as in 0.9*2 = 1.8 + 1 = 2.8."""
    first = _parse(later.text)
    while isinstance(first, Apply):
        first = first.operands[0]
    return later.unit is None and earlier.unit is None and first == earlier.number

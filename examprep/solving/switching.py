"""Where the best of some expressions changes as a symbol varies, and which is best on each side."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

import sympy

from examprep.errors import Unsolvable
from examprep.notation.formula import best_names, compare, largest, smallest
from examprep.notation.names import Name
from examprep.notation.printing import number_text
from examprep.solving.roots import Span, poles, position, roots, too_hard, top_and_bottom
from examprep.solving.work import Work

Options = Mapping[str, sympy.Expr]
ANY_VALUE: Span = (-sympy.oo, sympy.oo)
MOST_PIECES = 60


@dataclass(frozen=True)
class Stretch:
    """Between `low` and `high`, the same options are best."""

    low: sympy.Expr
    high: sympy.Expr
    best: tuple[str, ...]


def answer_switch(work: Work, symbol: sympy.Symbol, options: Options, span: Span = ANY_VALUE) -> None:
    """Answer `solution(symbol)` for options whose values are already on the board."""
    if len(options) < 2:
        raise Unsolvable("There is only one option, so the choice cannot change.")
    if any(value.free_symbols - {symbol} for value in options.values()):
        _answer_in_other_symbols(work, symbol, options)
    else:
        answer_stretches(work, symbol, span, lambda _: [options])


def answer_stretches(
    work: Work, symbol: sympy.Symbol, span: Span, choices_near: Callable[[sympy.Expr], Sequence[Options]]
) -> None:
    """The same, for values that rest on later choices: `choices_near(x)` lists ours and then those, as at x."""
    found = stretches(symbol, span, choices_near, bool(work.setup.minimise))
    letter = number_text(symbol)
    points = []
    for left, right in pairwise(found):
        options = choices_near(_just_below(left.high, left.low))[0]
        first = next((name for name in left.best if name not in right.best), left.best[0])
        second = next(name for name in (*right.best, *left.best) if name != first)
        if left.high not in poles(options[first] - options[second], symbol, span):
            _show_equation(work, options, first, second)
            points.append(left.high)
    header = [f"Range of {letter}", "Lowest" if work.setup.minimise else "Highest"]
    work.table(header, [(describe(symbol, each), " or ".join(each.best)) for each in found])
    if found[1:] and not points:
        raise Unsolvable(
            f"The choice changes only where a value is undefined, at {letter} = {number_text(found[0].high)}."
        )
    points = points or _ties_at_ends(symbol, found[0], choices_near)
    if not points:
        best = " or ".join(found[0].best)
        if work.setup.threshold is not None:
            side = "lower" if work.setup.minimise else "higher"
            raise Unsolvable(f"The threshold is never met: {best} is {side} for {describe(symbol, found[0])}.")
        raise Unsolvable(f"The choice never changes: {best} is best for {describe(symbol, found[0])}.")
    work.reason(f"They are equal at {letter} = {' and at '.join(map(number_text, points))}.", leads=True)
    give_solutions(work, symbol, points)


def give_solutions(work: Work, symbol: sympy.Symbol, points: Sequence[sympy.Expr]) -> None:
    for number, point in enumerate(points, 1):
        work.answer("solution", Name(f"solution_{number}" if points[1:] else "solution", (symbol.name,)), point)


def stretches(
    symbol: sympy.Symbol, span: Span, choices_near: Callable[[sympy.Expr], Sequence[Options]], minimise: bool = False
) -> list[Stretch]:
    """At a sample point, the choices hold up to the nearest tie or pole. Cover the span so, and join like pieces."""
    pieces: list[Stretch] = []
    pending = [span]
    while pending:
        if len(pieces) + len(pending) > MOST_PIECES:
            raise too_hard(symbol)
        low, high = pending.pop()
        point = between(low, high)
        choices = choices_near(point)
        winners = [best_at(options, symbol, point, minimise) for options in choices]
        leads = {options[best[0]] - x for options, best in zip(choices, winners, strict=True) for x in options.values()}
        cuts = [cut for lead in leads for find in (roots, poles) for cut in find(lead, symbol, (low, high))]
        left = max([low, *(cut for cut in cuts if position(cut) <= point)], key=position)
        right = min([high, *(cut for cut in cuts if position(cut) >= point)], key=position)
        pieces += [Stretch(left, right, winners[0])] * (left != right)
        pending += [(a, b) for a, b in ((low, left), (right, high)) if a != b]
    pieces.sort(key=lambda piece: position(piece.low))
    runs = (list(run) for _, run in groupby(pieces, key=lambda piece: piece.best))
    return [replace(run[0], high=run[-1].high) for run in runs]


def best_at(options: Options, symbol: sympy.Symbol, point: sympy.Expr, minimise: bool) -> tuple[str, ...]:
    return best_names({name: value.xreplace({symbol: point}) for name, value in options.items()}, minimise)


def chance_span(symbol: sympy.Symbol, chances: Iterable[sympy.Expr]) -> Span:
    """The values of the symbol that keep between 0 and 1 every chance that is linear in it."""
    lows, highs = [-sympy.oo], [sympy.oo]
    for chance in set(chances):
        if chance.free_symbols == {symbol} and (line := chance.as_poly(symbol)) is not None and line.degree() == 1:
            ends = [(end - line.nth(0)) / line.nth(1) for end in (0, 1)]
            lows.append(smallest(ends))
            highs.append(largest(ends))
    if compare(largest(lows), smallest(highs)) >= 0:
        raise Unsolvable(f"There is no range of {number_text(symbol)} in which every chance lies between 0 and 1.")
    return largest(lows), smallest(highs)


def between(low: sympy.Expr, high: sympy.Expr) -> sympy.Rational:
    low, high = position(low), position(high)
    if low.is_infinite or high.is_infinite:
        return sympy.floor(low) + 2 if not low.is_infinite else sympy.floor(high) - 1 if high.is_finite else sympy.S.One
    middle = (low + high) / 2
    return middle.limit_denominator(int(10 / (high - low)) + 10)  # a short fraction keeps the arithmetic small


def _just_below(high: sympy.Expr, low: sympy.Expr) -> sympy.Rational:
    return between(position(high) - (position(high) - between(low, high)) / 10**6, high)


def _ties_at_ends(
    symbol: sympy.Symbol, only: Stretch, choices_near: Callable[[sympy.Expr], Sequence[Options]]
) -> list[sympy.Expr]:
    options = choices_near(between(only.low, only.high))[0]
    leads = [
        top_and_bottom(options[only.best[0]] - x, symbol)[0] for name, x in options.items() if name not in only.best
    ]
    return [end for end in (only.low, only.high) if end.is_finite and any(lead.eval(end) == 0 for lead in leads)]


def _answer_in_other_symbols(work: Work, symbol: sympy.Symbol, options: Options) -> None:
    if len(options) > 2:
        raise Unsolvable(f"With more than two options, every symbol but {number_text(symbol)} needs a value.")
    first, second = options
    _show_equation(work, options, first, second)
    points = roots(options[first] - options[second], symbol, ANY_VALUE)
    if not points:
        raise Unsolvable(f"No value of {number_text(symbol)} makes {first} and {second} equal.")
    give_solutions(work, symbol, [sympy.expand(point) if point.is_polynomial() else point for point in points])


def _show_equation(work: Work, options: Options, first: str, second: str) -> None:
    equation = f"{number_text(options[first])} = {number_text(options[second])}"
    work.reason(f"Set {first} and {second} equal, and solve: {equation}.", leads=True)


def describe(symbol: sympy.Symbol, stretch: Stretch) -> str:
    letter, low, high = map(number_text, (symbol, stretch.low, stretch.high))
    if stretch.low.is_infinite:
        return f"every {letter}" if stretch.high.is_infinite else f"{letter} < {high}"
    return f"{letter} > {low}" if stretch.high.is_infinite else f"{low} < {letter} < {high}"

"""Follow-through: whether a value is right, given the student's own earlier values."""

from collections.abc import Mapping
from fractions import Fraction

import sympy

from examprep.marking.comparing import Key, Reading, judge
from examprep.marking.keys import key_of
from examprep.marking.scheme import Item, PartScheme, Scheme
from examprep.marking.typed.values import same
from examprep.notation.grammar import parse_expression
from examprep.solving.solution import Choice, Value


def follows_from(
    scheme: Scheme, part: PartScheme, item: Item, reading: Reading, earlier: Mapping[Item, Reading]
) -> list[Item]:
    """The earlier values from which this one follows. There are none if they make it trivial."""
    sources = {
        source: stated
        for source, stated in earlier.items()
        if not _is_exact(source.key, stated) and scheme.reruns.reaches(source.answer, item.place)
    }
    if not sources or not all(map(_can_be_pinned, sources, sources.values())):
        return []
    key = _best_of_own_values(part, item, sources) or scheme.reruns.followed(
        {source.answer.step or "": _pin(source, stated) for source, stated in sources.items()}, item.place
    )
    if key is None or judge(key, reading, scheme.precision) != "right":
        return []
    if key.kind == "choice":
        is_trivial = len(key.names) == len(item.options)  # every option ties
    else:
        is_trivial = is_zero(reading) or any(map(is_zero, sources.values()))
    return [] if is_trivial else list(sources)


def is_zero(reading: Reading) -> bool:
    return len(reading.values) == 1 and not any(reading.finals[0].points)


def _is_exact(key: Key, reading: Reading) -> bool:
    return tuple(reading.names) == key.names and all(map(same, key.values, reading.finals))


def _can_be_pinned(item: Item, reading: Reading) -> bool:
    return set(reading.names) <= set(item.options) and len(reading.values) == len(item.key.values)


def _pin(item: Item, reading: Reading) -> Value:
    """The student's value as the solver takes it."""
    if item.key.kind == "choice":
        return tuple(reading.names)
    exact = tuple(
        parse_expression(value.text, decimal_comma=True) if value.symbols else sympy.Rational(Fraction(value.number))
        for value in reading.finals
    )
    return exact[0] if item.key.kind == "value" else exact


def _best_of_own_values(part: PartScheme, item: Item, sources: Mapping[Item, Reading]) -> Key | None:
    """A choice among values that the student gave needs no rerun: it is the best of them."""
    choice = next((x for x in part.solution.working if isinstance(x, Choice) and x.id == item.answer.step), None)
    own = {}
    for source, stated in sources.items():
        name = source.name.of[-1] if source.name.of else ""
        if choice is None or choice.among.get(name) != source.answer.value or source.key.symbols or not stated.values:
            return None
        own[name] = stated.finals[0].number
    keys = {name: key_of(value) for name, value in choice.among.items() if name not in own} if choice else {}
    if any(key.kind != "value" for key in keys.values()):
        return None
    values = own | {name: key.values[0].number for name, key in keys.items()}
    best = (min if part.solution.setups[0].minimise else max)(values.values())
    return Key("choice", names=tuple(name for name, value in values.items() if value == best))

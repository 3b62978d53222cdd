"""Nothing is converted, so the numbers that were read must not be in two units of one measure."""

from collections.abc import Iterator

from examprep.reading.sentences.paper import Piece
from examprep.reading.sentences.spots import Spot, spots
from examprep.reading.sentences.tokens import stem
from examprep.reading.sentences.vocabulary import is_listed

MEASURES = ("money-units", "time-units", "length-units", "weight-units", "scales")  # each is one of the `[lists]`
SIGNS = {"$": "dollars", "€": "euros", "£": "pounds", "¥": "yen"}
SPELLINGS = {"pence": "penny", "km": "kilometre", "meter": "metre", "kg": "kilo", "g": "gram"}
LARGE = 100  # beside "2 thousand", a bare number of this size is not in thousands


def doubts(piece: Piece) -> list[str]:
    lines = (line for passage in piece.scope for line in passage.lines)
    numbers = [spot for line in lines for spot in spots(line.tokens) if spot.token.kind == "number" and spot.token.use]
    units = {stem(SPELLINGS.get(unit, unit)): unit for number in numbers for unit in _units(number)}
    for measure in MEASURES:
        used = [unit for unit in units.values() if is_listed(unit, measure)]
        if used and measure == "scales":
            used += [number.token.text for number in numbers if _is_large_and_bare(number)]
        if len(used) > 1:
            return [f"Both “{used[0]}” and “{used[1]}” are used. State everything in one unit."]
    return []


def _units(number: Spot) -> Iterator[str]:
    yield from (name for sign, name in SIGNS.items() if sign in number.token.text)
    if number.following.kind == "word":
        yield number.following.text.casefold()


def _is_large_and_bare(number: Spot) -> bool:
    return abs(number.token.value) >= LARGE and not is_listed(number.following.text, "scales")

"""A small model's diagram: in columns by distance from the start or, where labels would collide, in a bare ring."""

import cmath
from itertools import combinations

from examprep.notation.printing import number_text
from examprep.rendering.document import Block, Figure
from examprep.rendering.svg import Canvas, Point, text_width
from examprep.solving.solution import Diagram

LONGEST_NAME = 24
SPREADS = (1, 1.4, 1.8)
LABEL_SIZE, LINE_HEIGHT = 11, 13

Labels = dict[tuple[str, str], list[str]]  # all the arrows from one state to another are drawn as one
Layout = tuple[dict[str, Point], dict[str, Point]]  # each state's place, and the side on which its loop goes


def state_diagram(diagram: Diagram) -> list[Block]:
    labels: Labels = {}
    for state, action, landing, chance, reward in diagram.arrows:
        facts = [f"p={number_text(chance)}"] if chance is not None and chance != 1 else []
        facts += [f"r={number_text(reward)}"] if reward is not None else []
        labels.setdefault((state, landing), []).append(": ".join(filter(None, [action, ", ".join(facts)])))
    columns = _columns(labels)
    states = [state for column in columns for state in column]
    if len(states) < 2 or max(map(len, states)) > LONGEST_NAME:
        return []
    radii = {state: complex(max(19, text_width(state) / 2 + 10), 19) for state in states}
    # Between two states of a column, a label could belong to either of two opposite arrows
    is_ambiguous = any((a, b) in labels and (b, a) in labels for column in columns for a, b in combinations(column, 2))
    caption = "The model: each arrow's action, chance p and reward r."
    for spread in () if is_ambiguous else SPREADS:
        canvas = _drawn(_in_columns(columns, _gap(labels, radii), spread), radii, labels, diagram.terminal)
        if not canvas.is_cluttered():
            return [Figure(canvas.svg(caption), caption)]
    bare: Labels = {pair: [] for pair in labels}
    caption = "The moves that the model allows."
    return [Figure(_drawn(_in_ring(states, _gap(bare, radii)), radii, bare, diagram.terminal).svg(caption), caption)]


def _gap(labels: Labels, radii: dict[str, Point]) -> float:
    """The distance between neighbours that leaves room for any label."""
    widest = max((text_width(line, LABEL_SIZE) for lines in labels.values() for line in lines), default=0)
    return max(60, widest + 24) + 2 * max(radius.real for radius in radii.values())


def _in_columns(columns: list[list[str]], gap: float, spread: float) -> Layout:
    places = {
        state: spread * complex(x * gap, (y - (len(column) - 1) / 2) * (110 if len(column) < 3 else 75))
        for x, column in enumerate(columns)
        for y, state in enumerate(column)
    }
    return places, {state: _free_side(state, places, spread * gap) for state in places}


def _in_ring(states: list[str], gap: float) -> Layout:
    outward = {state: -cmath.rect(1, 2 * cmath.pi * k / len(states)) for k, state in enumerate(states)}
    radius = gap / abs(outward[states[1]] - outward[states[0]])
    return {state: radius * side for state, side in outward.items()}, outward


def _drawn(layout: Layout, radii: dict[str, Point], labels: Labels, terminal: tuple[str, ...]) -> Canvas:
    places, loop_sides = layout
    canvas = Canvas()
    for state, place in places.items():
        canvas.oval(place, radii[state])
        if state in terminal:
            canvas.oval(place, radii[state] - 3 - 3j)
        canvas.text(place, state)
    for (state, landing), lines in labels.items():
        if state == landing:
            _loop(canvas, places[state], radii[state], loop_sides[state], lines)
        else:
            bend = _bend(places[state], places[landing], list(places.values()), (landing, state) in labels)
            _edge(canvas, (places[state], radii[state]), (places[landing], radii[landing]), bend, lines)
    return canvas


def _columns(labels: Labels) -> list[list[str]]:
    depths: dict[str, int] = {}
    for first, _ in labels:
        queue = [] if first in depths else [first]
        depths.setdefault(first, 0)
        for state in queue:
            for landing in (to for source, to in labels if source == state and to not in depths):
                depths[landing] = depths[state] + 1
                queue.append(landing)
    return [[state for state in depths if depths[state] == depth] for depth in sorted(set(depths.values()))]


def _bend(start: Point, end: Point, places: list[Point], returns: bool) -> float:
    """How far an arrow bows to its left: a little to clear the arrow back, and more to clear a state in its way."""
    for place in places:
        along = (place - start) / (end - start)
        if 0.05 < along.real < 0.95 and abs(along.imag * (end - start)) < 30:
            return 0.2 * abs(end - start) + 20
    return 14 if returns else 0


def _free_side(state: str, places: dict[str, Point], across: float) -> Point:
    place, xs = places[state], [each.real for each in places.values()]
    column = [each.imag for each in places.values() if abs(each.real - place.real) < across / 2]
    if place.real == max(xs):
        return 1
    if place.real == min(xs):
        return -1
    return -1j if place.imag == min(column) else 1j if place.imag == max(column) else 1


def _edge(canvas: Canvas, start: tuple[Point, Point], end: tuple[Point, Point], bend: float, lines: list[str]) -> None:
    left = (end[0] - start[0]) / abs(end[0] - start[0]) * -1j
    control = (start[0] + end[0]) / 2 + 2 * bend * left
    a, b = _rim(*start, control - start[0]), _rim(*end, control - end[0])
    points = [(1 - t) ** 2 * a + 2 * t * (1 - t) * control + t**2 * b for t in (step / 12 for step in range(13))]
    canvas.arrow(*points)
    # A straight arrow is labelled on its outer side, away from its neighbours in a fan
    outward = -left if not bend and left.imag * (a + b).imag < 0 else left
    _label(canvas, points[6], outward, lines)


def _loop(canvas: Canvas, centre: Point, radii: Point, side: Point, lines: list[str]) -> None:
    a, b = _rim(centre, radii, side * (1 - 0.5j)), _rim(centre, radii, side * (1 + 0.5j))
    c, d = a + side * (40 - 20j), b + side * (40 + 20j)
    steps = (step / 16 for step in range(17))
    points = [(1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * c + t * d) + t**3 * b for t in steps]
    canvas.arrow(*points)
    _label(canvas, points[8], side, lines)


def _rim(centre: Point, radii: Point, direction: Point) -> Point:
    return centre + direction / abs(complex(direction.real / radii.real, direction.imag / radii.imag))


def _label(canvas: Canvas, at: Point, side: Point, lines: list[str]) -> None:
    anchor = "start" if side.real > 0.1 else "end" if side.real < -0.1 else "middle"
    lift = 0 if abs(side.imag) < 0.3 else (1j if side.imag > 0 else -1j) * len(lines) * LINE_HEIGHT / 2
    for place, line in enumerate(lines):
        canvas.text(at + 4 * side + lift + (place - (len(lines) - 1) / 2) * LINE_HEIGHT * 1j, line, anchor, LABEL_SIZE)

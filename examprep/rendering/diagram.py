"""The state diagram of a small model, laid out from left to right by distance from the first state."""

from itertools import combinations

from examprep.notation.printing import number_text
from examprep.rendering.document import Block, Figure
from examprep.rendering.svg import Canvas, Point, text_width
from examprep.solving.solution import Diagram

MOST_STATES, MOST_ARROWS, LONGEST_NAME = 8, 16, 24
LABEL_SIZE, LINE_HEIGHT = 11, 13

Labels = dict[tuple[str, str], list[str]]  # all the arrows from one state to another are drawn as one


def state_diagram(diagram: Diagram) -> list[Block]:
    labels: Labels = {}
    for state, action, landing, chance, reward in diagram.arrows:
        facts = [f"p={number_text(chance)}"] if chance is not None and chance != 1 else []
        facts += [f"r={number_text(reward)}"] if reward is not None else []
        labels.setdefault((state, landing), []).append(": ".join(filter(None, [action, ", ".join(facts)])))
    columns = _columns(labels)
    states = [state for column in columns for state in column]
    if not 1 < len(states) <= MOST_STATES or len(diagram.arrows) > MOST_ARROWS or max(map(len, states)) > LONGEST_NAME:
        return []
    if any((a, b) in labels and (b, a) in labels for column in columns for a, b in combinations(column, 2)):
        return []  # the labels between them could belong to either arrow
    for spread in (1, 1.4, 1.8):
        canvas = _drawn(columns, labels, diagram.terminal, spread)
        if not canvas.is_cluttered():
            caption = "The model: each arrow's action, chance p and reward r."
            return [Figure(canvas.svg(caption), caption)]
    return []  # the model's table says it better than a tangle


def _drawn(columns: list[list[str]], labels: Labels, terminal: tuple[str, ...], spread: float) -> Canvas:
    states = [state for column in columns for state in column]
    radii = {state: complex(max(19, text_width(state) / 2 + 10), 19) for state in states}
    widest = max(text_width(line, LABEL_SIZE) for lines in labels.values() for line in lines)
    across = max(60, widest + 24) + 2 * max(radius.real for radius in radii.values())
    across *= spread
    places = {
        state: complex(x * across, (y - (len(column) - 1) / 2) * spread * (110 if len(column) < 3 else 75))
        for x, column in enumerate(columns)
        for y, state in enumerate(column)
    }
    canvas = Canvas()
    for state, place in places.items():
        canvas.oval(place, radii[state])
        if state in terminal:
            canvas.oval(place, radii[state] - 3 - 3j)
        canvas.text(place, state)
    for (state, landing), lines in labels.items():
        if state == landing:
            _loop(canvas, places[state], radii[state], _free_side(state, places, across), lines)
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

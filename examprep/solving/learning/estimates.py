"""What is being learned: a table of V or Q, or the weights of a linear model."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.notation.formula import Operand, total
from examprep.notation.names import Name
from examprep.notation.printing import number_text
from examprep.problem.asks import split_at_commas
from examprep.problem.naming import listed
from examprep.problem.setup import Setup
from examprep.solving.learning.moves import Entry, terminal_states
from examprep.solving.rules import rule
from examprep.solving.work import Work


class Table:
    """Values by entry. An update that cannot be made leaves its error in the cell, to be raised if that is read."""

    def __init__(self, work: Work, kind: str, field: str | None = None, symbol: str | None = None) -> None:
        self.work, self.kind = work, kind
        self.field, self.symbol = field or kind, symbol or kind
        self.terminal = terminal_states(work.setup)
        self.cells: dict[Entry, sympy.Expr | Unsolvable] = {}
        self.rows: dict[str, dict[str, None]] = {}  # the actions with a value, in order, by state
        self.reset()

    def reset(self) -> None:
        """Back to the values that the question gives."""
        self.cells.clear()
        for name, value in (getattr(self.work.setup, self.field) or {}).items():
            cells = {(name, a): q for a, q in value.items()} if isinstance(value, dict) else {(name,): value}
            for key, cell in cells.items():
                self.write(key, cell)

    def name(self, key: Entry) -> Name:
        return Name(self.symbol, key)

    def cell(self, key: Entry) -> sympy.Expr:
        value = self.cells.get(key, self.work.setup.initial)
        if value is None:
            raise Missing(".".join((self.field, *key)), f"the value {self.name(key)}")
        if isinstance(value, Unsolvable):
            raise value.with_traceback(None)
        if key[0] not in self.rows and self._unlisted:
            self.work.note(self._unlisted)
        return value

    def write(self, key: Entry, value: sympy.Expr | Unsolvable) -> None:
        self.cells[key] = value
        self._list(key)

    def value(self, entry: Entry) -> sympy.Expr:
        return self.cell(entry)

    def has(self, entry: Entry) -> bool:
        return entry in self.cells or self.work.setup.initial is not None

    def gradient(self, entry: Entry) -> dict[Entry, sympy.Expr]:
        """The cells that make up an entry's value, each with its share."""
        return {entry: sympy.S.One}

    def cells_behind(self, entry: Entry) -> Iterable[Entry]:
        return [entry]

    def as_field(self) -> dict[str, object]:
        """The cells as the problem file would give them."""
        if self.field in ("V", "weights"):
            return {key[0]: value for key, value in self.cells.items()}
        return {s: {a: self.cells[s, a] for a in row if (s, a) in self.cells} for s, row in self.rows.items()}

    @cached_property
    def _unlisted(self) -> str:
        """A note on the states that `initial` stands in for, where one may be misspelt or meant to end the episode."""
        setup = self.work.setup
        steps = [step for episode in setup.episodes or () for step in episode]
        known = {*(getattr(setup, self.field) or ()), *self.terminal}
        states = list(dict.fromkeys(s for step in steps for s in (step.state, step.next) if s and s not in known))
        left = {step.state for step in steps if step.reward is not None}
        ends = [state for state in states if state not in left and setup.initial != 0]
        if setup.initial is None or not (ends or (states and (setup.V or setup.Q))):
            return ""
        start = f"No {self.symbol} is given for {listed(states)}, so it starts at {number_text(setup.initial)}."
        return f"{start} Nothing says that an episode ends in {listed(ends)}." if ends else start

    def _list(self, entry: Entry) -> None:
        self.rows.setdefault(entry[0], {}).update(dict.fromkeys(entry[1:]))


@rule("Linear value", "v̂", weights=["w_i"], features=["x_i"])
def linear_value(weights: Sequence[Operand], features: Sequence[Operand]) -> Operand:
    return total(w * x for w, x in zip(weights, features, strict=True))


class Linear(Table):
    """The cells are weights, and a value is their sum weighted by the entry's features."""

    def __init__(self, work: Work, kind: str) -> None:
        self._writes = 0
        self._values: dict[Entry, sympy.Expr] = {}
        super().__init__(work, kind, "weights", "w")
        self.features = {tuple(split_at_commas(key)): x for key, x in (work.setup.features or {}).items()}
        for entry, vector in self.features.items():
            if len(vector) != len(self.cells) or not entry:
                raise Unsolvable(
                    f"`{', '.join(entry)}` has {len(vector)} features, but there are {len(self.cells)} weights."
                )
            self._list(entry)
        rows = (work.setup.Q or {}).items()
        self._maxima: dict[Entry, sympy.Expr] = {(state, "best"): row["best"] for state, row in rows if "best" in row}
        for entry in self._maxima:
            self._list(entry)

    def write(self, key: Entry, value: sympy.Expr | Unsolvable) -> None:
        self.cells[key] = value
        self._writes += 1
        self._values.clear()

    def value(self, entry: Entry) -> sympy.Expr:
        if entry in self._maxima and self._writes == len(self.cells):  # a stated max holds until the weights change
            return self._maxima[entry]
        if entry not in self._values:
            features = self._vector(entry)
            self._values[entry] = self.work.step(
                f"value{self._writes}/{','.join(entry)}",
                Name(self.kind, entry),
                linear_value,
                weights=[self.cell(key) for key in self.cells],
                features=features,
            )
        return self._values[entry]

    def has(self, entry: Entry) -> bool:
        return entry in self.features

    def gradient(self, entry: Entry) -> dict[Entry, sympy.Expr]:
        return dict(zip(self.cells, self._vector(entry), strict=True))

    def cells_behind(self, entry: Entry) -> Iterable[Entry]:
        return list(self.cells)

    def _vector(self, entry: Entry) -> list[sympy.Expr]:
        if entry not in self.features:
            raise Missing(f"features.{', '.join(entry)}", f"the feature vector of {', '.join(entry)}")
        return self.features[entry]


def estimates_of(work: Work, kind: str) -> Table:
    setup = work.setup
    if setup.weights:
        return Linear(work, kind)
    if setup.features:
        raise Missing("weights", "the weight of each feature")
    return Table(work, kind, symbol="Q_1" if setup.method == "double-q" else None)


def named_states(setup: Setup) -> dict[str, dict[str, None]]:
    """Every state that the question names, with the actions that it names there, all in order."""
    tables = [*(setup.Q or {}).items(), *(setup.Q2 or {}).items()]
    keys = [*(setup.features or {}), *(setup.traces or {})]
    entries: list[Sequence[str | None]] = [(state,) for state in (*(setup.states or ()), *(setup.V or {}))]
    entries += [(state, action) for state, row in tables for action in row]
    for step in (step for episode in setup.episodes or [] for step in episode):
        entries += [*map(split_at_commas, step.traces or ()), (step.state, step.action), (step.next, step.next_action)]
    for policy in (setup.policy, setup.behaviour):
        for state, row in policy.items() if isinstance(policy, dict) else ():
            entries += [(state, action) for action in ([row] if isinstance(row, str) else row) if state != "*"]
    entries += [*map(split_at_commas, keys), (setup.start, setup.start_action), *zip(setup.terminal or ())]
    states: dict[str, dict[str, None]] = {}
    for entry in entries:
        if entry and entry[0]:
            states.setdefault(entry[0], {}).update(dict.fromkeys(filter(None, entry[1:])))
    return states

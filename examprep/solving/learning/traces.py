"""Eligibility traces: every trace fades by γλ at each step, and the one just visited is bumped."""

from collections.abc import Iterator

import sympy

from examprep.errors import Unsolvable
from examprep.notation.formula import Operand
from examprep.notation.names import Name
from examprep.solving.learning.estimates import Linear
from examprep.solving.learning.learner import Learner
from examprep.solving.learning.moves import Entry, Episode, Move, keyed, require_unbroken
from examprep.solving.rules import Convention, rule

TRACES = Convention(
    "traces",
    {
        "accumulating": "Traces accumulate: a visit adds 1.",
        "replacing": "Traces are replacing: a visit sets the trace to 1.",
    },
)


@rule("Fading trace", "e", assigns=True, gamma="γ", lam="λ", trace="e")
def faded(gamma: Operand, lam: Operand, trace: Operand) -> Operand:
    return gamma * lam * trace


@rule("Accumulating trace", "e", assigns=True, gamma="γ", lam="λ", trace="e")
def accumulated(gamma: Operand, lam: Operand, trace: Operand) -> Operand:
    return gamma * lam * trace + 1


@rule("Replacing trace", "e", assigns=True)
def replaced() -> Operand:
    return 1


@rule("Trace of a weight", "e_i", assigns=True, gamma="γ", lam="λ", trace="e_i", feature="x_i")
def feature_trace(gamma: Operand, lam: Operand, trace: Operand, feature: Operand) -> Operand:
    return gamma * lam * trace + feature


def between_episodes(traces: dict[Entry, sympy.Expr]) -> dict[Entry, sympy.Expr]:
    """Every episode starts without traces."""
    return {}


class Traces:
    def __init__(self, learner: Learner) -> None:
        self.learner = learner
        self.values = self._stated(learner.setup.traces)
        size = sum(len(episode) * len({move.entry(learner.kind) for move in episode}) for episode in learner.episodes)
        learner.allow(4 * size)  # each has a trace and an update

    def along(self, episode: Episode) -> Iterator[Move]:
        """Each move, once `values` holds the traces with which its TD error is applied."""
        require_unbroken(episode, "A trace")
        if episode is not self.learner.episodes[0]:
            self.values = self.learner.work.use(between_episodes)(self.values)
        for move in episode:
            self.learner.begin(move)
            self.values = self._stated(move.given.traces) if move.given.traces else self._after(move)
            yield move

    def left_over(self) -> dict[str, sympy.Expr] | None:
        """For a part that continues."""
        moves = self.learner.moves
        kept = self.learner.work.use(between_episodes)(self.values) if moves and moves[-1].ends else self.values
        return {", ".join(key): trace for key, trace in kept.items()} or None

    def _after(self, move: Move) -> dict[Entry, sympy.Expr]:
        visited = self.learner.table.gradient(move.entry(self.learner.kind))
        return {key: self._next(move, key, visited.get(key)) for key in self.values | visited}

    def _next(self, move: Move, key: Entry, bump: sympy.Expr | None) -> sympy.Expr:
        learner, old = self.learner, self.values.get(key, sympy.S.Zero)
        id, name = f"trace/{','.join(key)}", Name("e", key)
        is_linear = isinstance(learner.table, Linear)
        if bump and old != 0 and learner.work.convention(TRACES) == "replacing":
            if is_linear and bump != 1:
                raise Unsolvable(f"Replacing traces need features of 0 or 1, but {move} has {bump}.")
            return learner.step(move, id, name, replaced)
        inputs = {"gamma": learner.gamma, "lam": learner.lam, "trace": old}
        if is_linear:
            return learner.step(move, id, name, feature_trace, feature=bump, **inputs)
        return learner.step(move, id, name, accumulated if bump else faded, **inputs)

    def _stated(self, given: dict[str, sympy.Expr] | None) -> dict[Entry, sympy.Expr]:
        traces, table = keyed(given), self.learner.table
        for key in traces:
            if isinstance(table, Linear):
                if key not in table.cells:
                    raise Unsolvable(f"With `weights`, a trace belongs to a weight, and `{', '.join(key)}` is none.")
            elif len(key) != (1 if table.kind == "V" else 2):
                owner = "a state" if table.kind == "V" else "a state and an action"
                raise Unsolvable(f"The trace `{', '.join(key)}` must name {owner}.")
        return traces

"""One run of a method: the estimates, the step size, and the update that all methods end in."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.notation.formula import Operand, total
from examprep.notation.names import Name
from examprep.notation.printing import number_text
from examprep.notation.tree import MAX_BITS
from examprep.solving.checks import can_be_share
from examprep.solving.learning.estimates import Linear, Table, estimates_of, named_states
from examprep.solving.learning.moves import Entry, Episode, Move, episodes_of, keyed
from examprep.solving.rules import Convention, Rule, rule
from examprep.solving.updating import COUNTERS, DIGITS, EXACT_UPDATES
from examprep.solving.work import Work

MAX_TERMS = 100_000  # in all the steps of a run
MAX_OPERATIONS = 250  # in one symbolic value
MAX_SYMBOLIC_MOVES = 100


UPDATES = Convention(
    "updates",
    {
        "online": "Each update is made at once, so later steps see it.",
        "offline": "Values stay frozen during an episode, and the changes are added at its end.",
    },
)


@rule("TD error", "δ", target="target", old="old")
def td_error(target: Operand, old: Operand) -> Operand:
    return target - old


@rule("Update", "new", assigns=True, old="old", alpha="α", error="δ")
def corrected(old: Operand, alpha: Operand, error: Operand) -> Operand:
    return old + alpha * error


@rule("Update with α = 1, which keeps nothing of the old value", "new", assigns=True, alpha="α", target="target")
def overwritten(alpha: Operand, target: Operand) -> Operand:
    return alpha * target


@rule("Update along a trace", "new", assigns=True, old="old", alpha="α", error="δ", share="e")
def corrected_by_trace(old: Operand, alpha: Operand, error: Operand, share: Operand) -> Operand:
    return old + alpha * error * share


@rule("Weight update", "w_i", assigns=True, old="w_i", alpha="α", error="δ", share="x_i")
def corrected_by_feature(old: Operand, alpha: Operand, error: Operand, share: Operand) -> Operand:
    return old + alpha * error * share


@rule("Change", "Δ", alpha="α", error="δ")
def increment(alpha: Operand, error: Operand) -> Operand:
    return alpha * error


@rule("Change along a trace or feature", "Δ", alpha="α", error="δ", share="e")
def shared_increment(alpha: Operand, error: Operand, share: Operand) -> Operand:
    return alpha * error * share


@rule("Offline update", "new", assigns=True, old="old", changes=["Δ_t"])
def with_changes(old: Operand, changes: Sequence[Operand]) -> Operand:
    return old + total(changes)


class Learner:
    def __init__(
        self, work: Work, kind: str, episodes: list[Episode] | None = None, table: Table | None = None
    ) -> None:
        self.work, self.setup, self.kind = work, work.setup, kind
        self.episodes = work.once(episodes_of) if episodes is None else episodes
        self.moves = [move for episode in self.episodes for move in episode]
        self.table = table or estimates_of(work, kind)
        self.twin: Learner | None = None  # double Q-learning's second table
        self.states = named_states(work.setup)
        named = (action for row in self.states.values() for action in row if action != "best")
        self.actions = self.setup.actions or list(dict.fromkeys(named))
        self.visits: Counter[Entry] = Counter(keyed(self.setup.visits))
        self.found: dict[tuple[str, Move], tuple[Name, sympy.Expr]] = {}  # targets and errors
        self.failures: dict[Move, Unsolvable] = {}
        self.leaves: dict[str, Any] = {}  # beside the values, for a part that continues
        self.can_continue = True
        self.offline = False
        self.in_decimals = len(self.moves) > EXACT_UPDATES
        self._pending: dict[Entry, list[sympy.Expr | Unsolvable]] = {}
        for entry, count in keyed(self.setup.visits).items():
            if count.is_number and not (count.is_Integer and count >= 0):
                raise Unsolvable(f"The visits to {', '.join(entry)} must be a whole number, not {count}.")

    @property
    def gamma(self) -> sympy.Expr:
        return self._parameter(self.setup.gamma, "gamma", "the discount factor γ")

    @property
    def lam(self) -> sympy.Expr:
        return self._parameter(self.setup.lam, "lambda", "the trace decay λ")

    def step_size(self, move: Move, entry: Entry) -> sympy.Expr:
        """α for this update, which it also counts."""
        self.visits[entry] += 1
        alpha = self.setup.alpha if move.given.alpha is None else move.given.alpha
        if alpha is not None and alpha.free_symbols & set(COUNTERS):
            self.work.note(
                f"The step size is {number_text(alpha)}, where n counts the updates of the entry, t the steps "
                "and k the episodes, each from 1."
            )
            counts = (self.visits[entry], move.number + 1, move.episode)
            alpha = alpha.xreplace(dict(zip(COUNTERS, map(sympy.S, counts), strict=True)))
        if alpha is not None and not can_be_share(alpha):
            raise Unsolvable(f"At {move} the step size is {alpha}, but it must lie between 0 and 1.")
        return self._parameter(alpha, "alpha", "the step size α")

    def _parameter(self, value: sympy.Expr | None, key: str, what: str) -> sympy.Expr:
        if value is None:
            raise Missing(key, what)
        if not value.is_number and len(self.moves) > MAX_SYMBOLIC_MOVES:
            raise TooLong(f"With {what} in symbols, the working is too long: the limit is {MAX_SYMBOLIC_MOVES} steps.")
        return self._rounded(value) if self.in_decimals and value.is_number else value

    def _rounded(self, value: sympy.Expr) -> sympy.Expr:
        self.work.note(f"The exact values would be too long, so they are worked out to {DIGITS} digits.")
        return value.evalf(DIGITS) if value != 0 and value != 1 else value

    def allow(self, terms: int) -> None:
        """Refuse work past the limit before it starts."""
        if terms > MAX_TERMS:
            raise TooLong(f"The working would have about {terms:,} terms, and the limit is {MAX_TERMS:,}.")

    def step(self, move: Move, id: str, name: Name, rule: Rule, /, **inputs: Any) -> sympy.Expr:
        """Record a step, and keep the values that follow from it to a size that can be worked with."""
        value: sympy.Expr = self.work.step(f"{move.id}/{id}", name, rule, **inputs)
        if value.is_Rational:
            return self._rounded(value) if value.q.bit_length() > MAX_BITS else value
        if value.is_number:  # roots and exponentials would nest deeper with every update
            return self._rounded(value) if not value.is_Float and len(self.moves) > 1 else value
        if sympy.count_ops(value) > MAX_OPERATIONS:
            raise TooLong(f"In symbols, the working is too long by {name}. Give the symbols values with `let`.")
        return value

    def named(self, symbol: str, move: Move) -> Name:
        """δ, or where there are several steps, δ(2)."""
        return Name(symbol, (str(self.time_of(move)),) if len(self.moves) > 1 else ())

    def time_of(self, move: Move) -> int:
        """Counting on from one episode into the next."""
        return (self.setup.first_time or 0) + move.number

    def begin(self, move: Move) -> None:
        episode = f"Episode {move.episode}, " if len(self.episodes) > 1 else ""
        self.work.row = f"{episode}t = {self.time_of(move)}: {move}" if len(self.moves) > 1 else ""

    def each_episode(self, updates: Convention | None = None) -> Iterator[Episode]:
        """The episodes in turn, with offline changes added after each.

        Without a convention the method is online by definition, unless the question says otherwise.
        """
        is_stated = UPDATES.key in (self.setup.conventions or {})
        if (updates or is_stated) and any(len(episode) > 1 for episode in self.episodes):
            self.offline = self.work.convention(updates or UPDATES) == "offline"
        for episode in self.episodes:
            if episode is not self.episodes[0]:
                self.work.use(carry_over)(self)
            yield episode
            self._add_pending(episode[-1])
        self.work.row = ""

    @contextmanager
    def updating(self, move: Move, keys: Iterable[Entry] | None = None) -> Iterator[None]:
        """Work on one move. If that fails, only the cells that it would have changed become unknown."""
        self.begin(move)
        keys = list(self.table.cells_behind(move.entry(self.kind)) if keys is None else keys)
        try:
            yield
        except TooLong:
            raise
        except Unsolvable as error:
            self.failures[move] = error
            for key in keys:
                if self.offline:
                    self._pending.setdefault(key, []).append(error)
                else:
                    self.table.write(key, error)

    def keep(self, what: str, move: Move, name: Name, value: sympy.Expr) -> sympy.Expr:
        self.found[what, move] = (name, value)
        return value

    def change(self, move: Move, key: Entry, rule: Rule, **factors: sympy.Expr) -> None:
        """Add the product of the factors to a cell, now or at the end of the episode."""
        id, name = f"{self.table.symbol}/{','.join(key)}", self.table.name(key)
        if self.offline:
            pending = Name("Δ" + name.symbol, key)
            change = self.step(
                move, f"change/{id}", pending, increment if rule is corrected else shared_increment, **factors
            )
            self._pending.setdefault(key, []).append(change)
        else:
            self.table.write(key, self.step(move, id, name, rule, old=self.table.cell(key), **factors))

    def _add_pending(self, last: Move) -> None:
        self.work.row = f"End of episode {last.episode}"
        for key, changes in self._pending.items():
            try:
                for failure in (change for change in changes if isinstance(change, Unsolvable)):
                    raise failure
                id, old = f"end/{self.table.symbol}/{','.join(key)}", self.table.cell(key)
                self.table.write(key, self.step(last, id, self.table.name(key), with_changes, old=old, changes=changes))
            except Unsolvable as error:
                self.table.write(key, error)
        self._pending.clear()


class TooLong(Unsolvable):
    """Past a limit, so that the whole run stops."""


def carry_over(learner: Learner) -> None:
    """What happens to the values between episodes: nothing."""


def error_of(learner: Learner, move: Move, target: sympy.Expr) -> sympy.Expr:
    """δ: how far the target is from the move's current value."""
    old, name = learner.table.value(move.entry(learner.kind)), learner.named("δ", move)
    return learner.keep("td_error", move, name, learner.step(move, "error", name, td_error, target=target, old=old))


def update(learner: Learner, move: Move, error: sympy.Expr, traces: Mapping[Entry, sympy.Expr] | None = None) -> None:
    """Move the value of the step by αδ, or every value by αδ times its trace."""
    entry = move.entry(learner.kind)
    alpha = learner.step_size(move, entry)
    if traces is None and not isinstance(learner.table, Linear):
        learner.change(move, entry, corrected, alpha=alpha, error=error)
        return
    rule = corrected_by_feature if traces is None else corrected_by_trace
    for key, share in (learner.table.gradient(entry) if traces is None else traces).items():
        learner.change(move, key, rule, alpha=alpha, error=error, share=share)


def move_to_target(learner: Learner, move: Move, target: sympy.Expr) -> None:
    entry, table = move.entry(learner.kind), learner.table
    is_full_step = learner.setup.alpha == 1 and move.given.alpha is None and not learner.offline
    if is_full_step and not table.has(entry) and not isinstance(table, Linear):  # the old value cannot matter
        name = table.name(entry)
        learner.failures[move] = Missing(".".join((table.field, *entry)), f"the value {name}")  # for its TD error
        id, alpha = f"{table.symbol}/{','.join(entry)}", learner.step_size(move, entry)
        table.write(entry, learner.step(move, id, name, overwritten, alpha=alpha, target=target))
        return
    error = learner.work.use(error_of)(learner, move, target)
    learner.work.use(update)(learner, move, error)

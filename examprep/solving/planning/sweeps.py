"""Sweeps of value iteration or of policy evaluation."""

from collections.abc import Callable

import sympy

from examprep.errors import Missing
from examprep.problem.setup import Policy
from examprep.solving.planning.judge import Judge
from examprep.solving.planning.lookahead import Lookahead
from examprep.solving.rules import Convention
from examprep.solving.work import Work

MOST_SWEEPS = 1000
MOST_LOOKAHEADS = 20_000
MOST_LOOKAHEADS_IN_SYMBOLS = 200
WIDEST_TABLE = 12
LONGEST_TABLE = 20

SWEEP = Convention(
    "sweep",
    {
        "synchronous": "A sweep reads only the values of the sweep before.",
        "in-place": "A sweep uses each new value at once, taking the states in order.",
    },
)
TERMINAL_START = Convention(
    "terminal-start",
    {
        "initial": "A terminal state starts like any other, and takes its reward as its value in the first sweep.",
        "reward": "A terminal state has its reward as its value from the start.",
    },
)
SWEEP_POLICY = Convention(
    "sweep-policy",
    {
        "greedy": "The policy after the sweeps looks one step ahead on the last values.",
        "last-sweep": "The policy after the sweeps takes the actions that gave the last values.",
    },
)


class Sweeps:
    """`done[k]` is the lookahead that gives V_k; `done[0]` gives V_0 where that comes from a table of Q."""

    def __init__(self, work: Work, judge: Judge, policy: Policy | None) -> None:
        self.work, self.judge, self.world, self.policy = work, judge, judge.world, policy
        self.states = [state for state in self.world.states if state in self.world.moves]
        if not self.states:
            raise Missing("model", "the model to sweep over")
        self.done = [Lookahead(work, judge, policy, self._given, self.mark(0), self.world.table)]

    def number(self, k: int) -> int:
        """What the question calls our sweep k."""
        return (self.work.setup.swept or 0) + k

    def mark(self, k: int) -> str:
        return f"_{{{self.number(k)}}}"

    def sweep(self, is_all_needed: bool = True) -> None:
        """One more. Unless all of it is needed, a synchronous sweep waits to be asked for each value."""
        k = len(self.done)
        in_place = len(self.states) > 1 and self.work.convention(SWEEP) == "in-place"
        before = self.values_after(k - 1)

        def worth(state: str) -> sympy.Expr:
            return new.values[state] if in_place and state in new.values else before(state)

        new = Lookahead(self.work, self.judge, self.policy, worth, self.mark(k))
        self.done.append(new)
        for state in self.states if is_all_needed or in_place else ():
            self.work.row = f"sweep {self.number(k)}, {state}"
            new.v(state)
        self.work.row = ""

    def has_room(self, sweeps: int) -> bool:
        """Whether that many more sweeps stay within the limits."""
        numbers = {self.world.gamma, self.work.setup.initial, *(self.work.setup.V or {}).values()}
        numbers |= {x for each in self.world.all_landings() for x in (each.chance, each.stated_reward)}
        in_symbols = any(x is not None and not x.is_Rational for x in numbers)
        sweeps += len(self.done) - 1
        lookaheads = sweeps * sum(len(self.world.moves[state]) for state in self.states)
        return sweeps <= MOST_SWEEPS and lookaheads <= (MOST_LOOKAHEADS_IN_SYMBOLS if in_symbols else MOST_LOOKAHEADS)

    def values_after(self, k: int) -> Callable[[str], sympy.Expr]:
        def value(state: str) -> sympy.Expr:
            if state in self.world.terminal:
                return self._terminal_value(state, k)
            if k == 0:
                return self.done[0].v(state) if self._starts_from_q(state) else self._given(state)
            return self.done[k].v(state)

        return value

    def ahead(self) -> Lookahead:
        """The lookahead from which the policy after these sweeps is read."""
        k = len(self.done) - 1
        if k and (self.work.setup.Q or self.work.convention(SWEEP_POLICY) == "last-sweep"):
            return self.done[k]
        return Lookahead(self.work, self.judge, self.policy, self.values_after(k), self.mark(k + 1))

    def show_table(self) -> None:
        if len(self.states) <= WIDEST_TABLE and self.done[2:]:
            shown = self.done[1:][-LONGEST_TABLE:]
            rows = [(each.name("V"), *(each.values[state] for state in self.states)) for each in shown]
            self.work.table(["Sweep", *self.states], rows)

    def _starts_from_q(self, state: str) -> bool:
        return state in self.done[0].table and state not in (self.work.setup.V or {})

    def _given(self, state: str) -> sympy.Expr:
        value = (self.work.setup.V or {}).get(state, self.work.setup.initial)
        if value is None:
            key = f"V.{state}" if self.work.setup.V else "initial"
            raise Missing(key, f"the starting value of {state if self.work.setup.V else 'the states'}")
        return value

    def _terminal_value(self, state: str, k: int) -> sympy.Expr:
        given, reward = self.work.setup.V or {}, self.world.terminal[state]
        if reward == 0:
            return given.get(state, reward)
        if k or (state not in given and self.work.convention(TERMINAL_START) == "reward"):
            return reward
        return self._given(state)

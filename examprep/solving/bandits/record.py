"""What has been seen of each arm at some moment of play."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import sympy

from examprep.errors import Missing
from examprep.notation.formula import Operand, total
from examprep.notation.names import Name
from examprep.problem.bandit import Arm
from examprep.solving.rules import Convention, Rule, rule
from examprep.solving.solution import Value
from examprep.solving.work import Work

PRIOR = Convention("prior", {"uniform": "The prior is uniform, Beta(1, 1)."})
LONGEST_SUM = 12  # terms written out


@dataclass(frozen=True, eq=False)
class Seen:
    """One arm: what `bandit` gives, and then the (round, reward) of each of its pulls in `history`."""

    name: str
    given: Arm
    later: tuple[tuple[int, sympy.Expr | None], ...] = ()

    @property
    def later_rewards(self) -> list[sympy.Expr]:
        for index, reward in self.later:
            if reward is None:
                raise Missing(f"history.{index}.reward", f"the reward of pull {index + 1}")
        return [reward for _, reward in self.later]

    @property
    def count(self) -> sympy.Expr | None:
        """Its pulls, where they are given as such."""
        return None if self.given.pulls is None else self.given.pulls + len(self.later)

    def missing(self, field: str, what: str) -> Missing:
        return Missing(f"bandit.{self.name}.{field}", f"{what} of arm {self.name}")

    def step(self, work: Work, symbol: str, rule: Rule, /, **inputs: Any) -> Value:
        """Record `symbol(arm)`, unless this run has just done so."""
        frozen = tuple((key, tuple(x) if isinstance(x, list) else x) for key, x in inputs.items())
        return work.once(_step, f"{symbol}/{self.name}/{len(self.later)}", Name(symbol, (self.name,)), rule, frozen)


def _step(work: Work, id: str, name: Name, rule: Rule, inputs: tuple[tuple[str, Any], ...]) -> Value:
    return work.step(id, name, rule, **dict(inputs))


@dataclass(frozen=True, eq=False)
class Arms:
    """All the arms after `rounds` pulls of `history`. Draws and hints serve the first choice that the method makes."""

    by_name: Mapping[str, Seen]
    rounds: int = 0
    has_chosen: bool = False

    @property
    def all(self) -> list[Seen]:
        return list(self.by_name.values())

    def after(self, pulls: list[tuple[str, sympy.Expr | None]]) -> "Arms":
        added: dict[str, list[tuple[int, sympy.Expr | None]]] = {}
        for index, (name, reward) in enumerate(pulls, self.rounds):
            added.setdefault(name, []).append((index, reward))
        moved = {name: replace(self.by_name[name], later=(*self.by_name[name].later, *added[name])) for name in added}
        return replace(self, by_name={**self.by_name, **moved}, rounds=self.rounds + len(pulls))


def by_arm(work: Work, arms: Iterable[Seen], value_of: Callable[[Work, Seen], Value]) -> dict[str, Value]:
    """A value for each arm, with each arm's steps as one row of the working."""
    outer, values = work.row, {}
    for arm in arms:
        work.row = f"{outer}, {arm.name}" if outer else arm.name
        try:
            values[arm.name] = value_of(work, arm)
        finally:
            work.row = outer
    return values


@rule("Pulls, from the posterior", "n_i", a="α_i", b="β_i", a0="α_0", b0="β_0")
def recovered_pulls(a: Operand, b: Operand, a0: Operand, b0: Operand) -> Operand:
    return (a - a0) + (b - b0)


@rule("Sum of rewards", "S_i", rewards=["R_j"])
def reward_sum(rewards: Operand) -> Operand:
    return total(rewards)


@rule("Sum of rewards, from the old average", "S_i", pulls="n_{old}", average="x̄_{old}", new="R_{new}")
def sum_from_average(pulls: Operand, average: Operand, new: Operand) -> Operand:
    return pulls * average + new


@rule("Rounds played", "t", pulls=["n_i"])
def rounds_played(pulls: Operand) -> Operand:
    return total(pulls)


def prior(work: Work, arm: Seen) -> tuple[sympy.Expr, sympy.Expr]:
    if arm.given.prior:
        return arm.given.prior
    work.convention(PRIOR)
    return sympy.S.One, sympy.S.One


def pulls(work: Work, arm: Seen) -> sympy.Expr:
    if arm.count is not None:
        return arm.count
    if not arm.given.posterior:
        raise arm.missing("pulls", "the number of pulls")
    (a, b), (a0, b0) = arm.given.posterior, prior(work, arm)
    if (a - a0).is_negative or (b - b0).is_negative:
        raise arm.missing("prior", "a prior that fits the posterior")
    symbol = "n_{old}" if arm.later else "n"
    return Seen(arm.name, arm.given).step(work, symbol, recovered_pulls, a=a, b=b, a0=a0, b0=b0) + len(arm.later)


def earned(work: Work, arm: Seen) -> sympy.Expr:
    """The sum of its rewards."""
    given, later = arm.given, arm.later_rewards
    if given.total is not None:
        terms = [*(given.rewards or ([given.total] if given.pulls != 0 else [])), *later]
        if 1 < len(terms) <= LONGEST_SUM:
            return arm.step(work, "S", reward_sum, rewards=terms)
        return given.total + total(later)
    if given.posterior:
        return given.posterior[0] - prior(work, arm)[0] + total(later)
    if given.estimate is None or work.setup.alpha is not None:
        raise arm.missing("total", "the total reward")
    if not later:
        return pulls(work, arm) * given.estimate
    before = pulls(work, arm) - len(later)
    return arm.step(work, "S", sum_from_average, pulls=before, average=given.estimate, new=total(later))


def rounds(work: Work, arms: Arms, symbol: str = "T") -> sympy.Expr:
    """How many rounds have been played in all."""
    counts = tuple(pulls(work, arm) for arm in arms.all)
    if len(counts) == 1:
        return counts[0]
    return work.once(_step, f"{symbol}/{arms.rounds}", Name(symbol), rounds_played, (("pulls", counts),))

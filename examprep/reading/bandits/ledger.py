"""The bandit of one part: what is known of each arm at first, and the pulls that come after."""

from dataclasses import dataclass, field
from typing import Any

import sympy

from examprep.problem.bandit import Arm, Payout, Pull
from examprep.reading.bandits.facts import TALLIES, Fact


def expectation(payouts: list[Payout]) -> sympy.Expr:
    return sympy.Add(*(each.reward * each.chance for each in payouts))


@dataclass
class Ledger:
    arms: dict[str, dict[str, Any]]  # by name, then role
    history: list[Pull] = field(default_factory=list)
    places: list[int] = field(default_factory=list)  # where in the text each pull of `history` is told
    totals: list[Fact] = field(default_factory=list)  # counts of all the rounds
    is_ordered: bool = True  # whether `history` is in the order played

    def has(self, *roles: str) -> bool:
        return any(role in arm for arm in self.arms.values() for role in roles)

    @property
    def has_rewards(self) -> bool:
        return self.has("rewards", "total", "failures") or any(pull.reward is not None for pull in self.history)

    @property
    def has_truth(self) -> bool:
        return self.has("mean", "pays", "gap")

    @property
    def has_counts(self) -> bool:
        return bool(self.history) or any(self.count(name) is not None for name in self.arms)

    def count(self, name: str) -> sympy.Expr | None:
        """An arm's pulls before `history`, if they are known."""
        arm = self.arms[name]
        if "pulls" in arm or "rewards" in arm:
            return arm["pulls"] if "pulls" in arm else sympy.Integer(len(arm["rewards"]))
        if "total" in arm and "failures" in arm:
            return arm["total"] + arm["failures"]
        is_whole_record = self.history and not self.has(*TALLIES, "rewards", "estimate", "posterior")
        return sympy.S.Zero if is_whole_record else None

    @property
    def before(self) -> sympy.Expr | None:
        """The rounds played before `history`."""
        counts = [self.count(name) for name in self.arms]
        return None if None in counts else sympy.Add(*counts)

    @property
    def played(self) -> sympy.Expr | None:
        before = self.before
        return None if before is None else before + len(self.history)

    def add(self, pulls: list[Pull], fact: Fact) -> None:
        self.history += pulls
        self.places += [fact.start] * len(pulls)

    def spell_out(self) -> None:
        """Move a lone arm's rewards into `history`, where they can be cut short."""
        (name, arm), *others = self.arms.items()
        if not others and "rewards" in arm and self.count(name) == len(arm["rewards"]):
            arm.pop("pulls", None)
            self.places[:0] = [0] * len(arm["rewards"])
            self.history[:0] = [Pull(arm=name, reward=reward) for reward in arm.pop("rewards")]

    def bandit(self) -> dict[str, Arm]:
        fields = {*Arm.__struct_fields__} - ({"greedy"} if self.has_rewards or self.has("estimate") else set())
        return {name: Arm(**{key: arm[key] for key in fields if key in arm}) for name, arm in self.arms.items()}

"""What one statement says about a bandit."""

from dataclasses import dataclass
from typing import Any

from examprep.reading.paper import Passage
from examprep.reading.tokens import Token, take

EVERY, REST, BEST, GREEDY = "every arm", "the other arms", "the best arm", "the greedy arm"
WORSE = "the worse arm"
GROUPS = (EVERY, REST, BEST, GREEDY, WORSE)

# Each role in a student's words. An `average` is a mean that the text calls neither true nor observed.
OF_AN_ARM = {
    "mean": "true mean",
    "average": "mean",
    "estimate": "estimate",
    "gap": "gap",
    "pays": "reward distribution",
    "pulls": "pulls",
    "total": "total reward or successes",
    "failures": "failures",
    "rewards": "rewards",
    "beta": "Beta parameters",
    "prior": "prior",
    "posterior": "posterior",
    "draw": "Thompson sample",
    "chance": "chance of being played",
    "preference": "preference",
    "hint": "rounded bonus",
    "start": "starting estimate",
    "count": "count",  # of something that the words leave open
    "level": "value",
    "remainder": "the remaining rounds",
    "payoff": "reward",  # one number, which may be a total or a mean
}
OF_THE_BANDIT = {
    "pull": "a pull and its reward",
    "horizon": "number of rounds",
    "round": "the round",
    "t": "time t",
    "arms": "number of arms",
    "c": "exploration constant",
    "bonus": "bonus formula",
    "temperature": "temperature",
    "epsilon": "exploration rate",
    "alpha": "step size",
    "baseline": "baseline",
    "margin": "deviation",
    "risk": "failure probability",
    "log-time": "the t of ln t",
    "window": "the rounds that count",
    "symbol": "value of a symbol",
}


@dataclass(eq=False)
class Fact:
    role: str
    value: Any
    tokens: list[Token]
    passage: Passage
    arm: str | None = None  # a name as printed, or one of GROUPS
    is_later: bool = False  # told as coming on top of the statistics so far
    is_loose: bool = False  # a count that may be its arm's or the whole run's

    def __post_init__(self) -> None:
        self.start = self.tokens[0].start  # facts are kept in this order
        what = (OF_AN_ARM | OF_THE_BANDIT)[self.role]
        take(self.tokens, f"{what} of {self.arm}" if self.arm and self.role in OF_AN_ARM else what)


"""What one statement says about a bandit."""

from dataclasses import dataclass
from typing import Any

from examprep.reading.sentences.paper import Doubt, Passage
from examprep.reading.sentences.tokens import Token, take

# Each role, in a student's words
OF_AN_ARM = {
    "mean": "true mean",
    "estimate": "estimate",
    "average": "mean",  # which the text calls neither true nor observed
    "start": "starting estimate",
    "gap": "gap",
    "pays": "reward distribution",
    "pulls": "pulls",
    "total": "total reward or successes",
    "failures": "failures",
    "rewards": "rewards",
    "greedy": "the greedy arm",
    "remainder": "the remaining rounds",
    "prior": "prior",
    "posterior": "posterior",
    "beta": "Beta parameters",  # which may be either
    "draw": "Thompson sample",
    "chance": "chance of being played",
    "preference": "preference",
    "hint": "rounded bonus",
    # The words leave these open, and what the arm lacks decides
    "count": "count",
    "level": "value",
    "payoff": "reward",
}
OF_THE_BANDIT = {
    "pull": "a pull and its reward",
    "horizon": "number of rounds",
    "round": "the round",
    "left": "the remaining rounds",
    "window": "the rounds that count",
    "t": "time t",
    "k": "the episode",
    "arms": "number of arms",
    "tied": "number of greedy arms",
    "c": "exploration constant",
    "bonus": "bonus formula",
    "rounded": "rounded bonus",
    "log-time": "the t of ln t",
    "temperature": "temperature",
    "epsilon": "exploration rate",
    "alpha": "step size",
    "baseline": "baseline",
    "margin": "deviation",
    "risk": "failure probability",
}
WORDS = OF_AN_ARM | OF_THE_BANDIT
OUTCOMES = ("success", "failure")
OPEN = ("count", "level", "payoff")
MEANS = ("mean", "average", "estimate")
TALLIES = ("pulls", "total", "failures")
SUMMARIES = ("estimate", "average", "total", "failures", "posterior")
BELIEFS = ("prior", "posterior", "beta")


@dataclass(eq=False)
class Fact:
    """Making one takes its tokens."""

    role: str
    value: Any
    tokens: list[Token]
    passage: Passage
    arm: str | None = None  # a name, or one of GROUPS
    is_later: bool = False  # told as coming on top of the statistics so far
    is_loose: bool = False  # a count that may be its arm's or the whole run's
    start: int = -1  # facts are kept in this order, which is that of the text unless given

    def __post_init__(self) -> None:
        self.start = self.tokens[0].start if self.start < 0 else self.start
        take(self.tokens, f"{WORDS[self.role]} of {self.arm}" if self.arm else WORDS[self.role])

    @property
    def quoted(self) -> str:
        return f"“{self.tokens[0].text}”"

    def release(self) -> None:
        """Leave it to the audit, which knows whether a number can be passed over."""
        for token in self.tokens:
            token.use = None

    def without_owner(self) -> Doubt:
        return Doubt(f"It is not clear which arm {self.quoted} belongs to.")


Firsts = dict[tuple[str | None, str], Fact]  # the first statement of each arm and role

"""Returns and known models. This is the family of last resort, so it also says what data is lacking."""

from examprep.problem.asks import Ask
from examprep.problem.setup import Setup
from examprep.solving.work import Work

METHODS = {
    "backup": "one-step lookahead", "evaluation": "policy evaluation", "optimal": "optimal play",
    "value-iteration": "value iteration", "improvement": "policy improvement", "policy-iteration": "policy iteration",
}  # fmt: skip


def takes(ask: Ask, setup: Setup) -> bool:
    return True


def answer(ask: Ask, work: Work) -> None:
    from examprep.solving.planning import asks

    asks.answer(ask, work)

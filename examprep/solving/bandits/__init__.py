"""Multi-armed bandits."""

from examprep.problem.asks import Ask
from examprep.problem.setup import Setup
from examprep.solving.work import Work

METHODS = {
    "ucb": "UCB", "thompson": "Thompson sampling", "greedy": "greedy", "epsilon-greedy": "ε-greedy",
    "softmax": "softmax", "gradient": "gradient bandit", "optimal": "optimal play", "uniform": "uniform",
    "posterior-mean": "highest posterior mean",
}  # fmt: skip
OURS_ALONE = {
    "regret", "realised-regret", "gap", "estimate", "pulls", "bonus", "ucb", "posterior", "posterior-mean",
    "posterior-mode", "posterior-variance", "thompson", "preference", "baseline", "exploratory",
    "possibly-exploratory", "regret-bound", "pulls-bound", "hoeffding", "regret-per-round", "expected-total",
}  # fmt: skip
OURS_WITH_ARMS = {"mean", "expected-reward", "choice", "probability", "solution"}


def takes(ask: Ask, setup: Setup) -> bool:
    return ask.quantity in OURS_ALONE or (ask.quantity in OURS_WITH_ARMS and bool(setup.bandit or setup.history))


def answer(ask: Ask, work: Work) -> None:
    from examprep.solving.bandits import answers

    answers.answer(ask, work)

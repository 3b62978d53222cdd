"""Learning from experience: Monte Carlo, temporal differences, traces, importance sampling, estimated models."""

from examprep.problem.asks import Ask
from examprep.problem.setup import Setup
from examprep.solving.learning.methods import METHODS
from examprep.solving.work import Work


def takes(ask: Ask, setup: Setup) -> bool:
    if setup.method in METHODS:
        is_bare_return = ask.quantity == "return" and setup.rewards is not None and not setup.episodes
        return not is_bare_return and bool(setup.episodes or not (setup.model or setup.grid))
    if ask.quantity in ("target", "td_error", "trace", "ratio", "weight"):
        return True
    if setup.model or setup.grid or setup.plans:
        return ask.quantity == "return" and bool(setup.episodes)
    return any((setup.episodes, setup.returns, setup.n_step_returns, setup.weights))


def answer(ask: Ask, work: Work) -> None:
    from examprep.solving.learning import asks

    asks.answer(ask, work)

"""Learning from experience: Monte Carlo, temporal differences, traces, importance sampling, estimated models."""

from examprep.problem.asks import Ask
from examprep.problem.setup import Setup
from examprep.solving import planning
from examprep.solving.work import Work


def takes(ask: Ask, setup: Setup) -> bool:
    if _is_ours(setup.method):
        is_bare_return = ask.quantity == "return" and setup.rewards is not None and not setup.episodes
        return not is_bare_return and bool(setup.episodes or not (setup.model or setup.grid))
    if ask.quantity in ("target", "td_error", "trace", "ratio", "weight"):
        return True
    if setup.model or setup.grid or setup.plans:
        return ask.quantity == "return" and bool(setup.episodes)
    return any((setup.episodes, setup.returns, setup.n_step_returns, setup.weights))


def _is_ours(method: str | None) -> bool:
    if method is None or method in planning.METHODS:  # without loading ours
        return False
    from examprep.solving.learning.methods import METHODS

    return method in METHODS


def answer(ask: Ask, work: Work) -> None:
    from examprep.solving.learning import asks

    asks.answer(ask, work)

"""The course's experiments. Each runs many seeded learners at once on arrays, with the solver's own rules."""

from collections.abc import Mapping

from examprep.errors import InputError
from examprep.practice.simulations import bandit, cliff, walk
from examprep.practice.simulations.experiment import Experiment, Result

EXPERIMENTS: dict[str, Experiment] = {
    "walk": walk.MC_AGAINST_TD,
    "lambda": walk.LAMBDA_DIAL,
    "bandit": bandit.REGRET,
    "cliff": cliff.SARSA_AGAINST_Q_LEARNING,
}


def simulate(name: str, values: Mapping[str, object] | None = None, seed: int = 0) -> Result:
    """Run one of `walk`, `lambda`, `bandit` and `cliff`. `values` changes its settings: `{"alpha": 0.4}`."""
    if name not in EXPERIMENTS:
        raise InputError(f"There is no experiment called {name!r}. Choose one of {', '.join(EXPERIMENTS)}.")
    if seed < 0:
        raise InputError(f"The seed must be 0 or more, not {seed}.")
    return EXPERIMENTS[name].run(values or {}, seed)

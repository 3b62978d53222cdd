"""The methods that learn from experience. Those of one step come from `targets`; each other one has a line here."""

from typing import NamedTuple

from examprep.solving.learning.targets import ONE_STEP


class Method(NamedTuple):
    title: str
    module: str  # which carries it out, in `learn(learner)` unless it plans in a model
    learns: str  # V, Q, or either
    takes: tuple[str, ...] = ()  # of the data that changes what an update means
    off_policy: bool = False  # it needs no importance-sampling ratios to learn from another policy


_SAMPLED = ("returns", "rewards", "weights")
METHODS = {
    "mc": Method("Monte Carlo", "monte_carlo", "VQ", _SAMPLED),
    "first-visit-mc": Method("first-visit Monte Carlo", "monte_carlo", "VQ", _SAMPLED),
    "every-visit-mc": Method("every-visit Monte Carlo", "monte_carlo", "VQ", _SAMPLED),
    "ordinary-is": Method("ordinary importance sampling", "monte_carlo", "VQ", (*_SAMPLED, "ratios")),
    "weighted-is": Method("weighted importance sampling", "monte_carlo", "VQ", ("returns", "rewards", "ratios")),
    **{
        name: Method(each.title, "temporal_difference", each.learns, (*each.takes, "weights"), each.off_policy)
        for name, each in ONE_STEP.items()
    },
    "off-policy-td": Method("off-policy TD", "importance", "V", ("ratios", "weights")),
    "off-policy-sarsa": Method("off-policy SARSA", "importance", "Q", ("ratios", "weights")),
    "double-q": Method("double Q-learning", "double_q", "Q", off_policy=True),
    "lambda-return": Method("λ-return algorithm", "forward_view", "VQ", ("lambda", "weights")),
    "batch-td": Method("batch TD(0)", "estimated_model", "V"),
    "model-based": Method("model-based learning", "estimated_model", "VQ", off_policy=True),
}

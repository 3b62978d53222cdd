"""The methods that learn from experience. To add one, write its `learn` and give it a line here."""

from typing import NamedTuple


class Method(NamedTuple):
    title: str
    module: str  # which carries it out, in `learn(learner)` unless it plans in a model
    learns: str  # V, Q, or either
    takes: tuple[str, ...] = ()  # of the data that changes what an update means


_SAMPLED = ("returns", "rewards", "weights")
METHODS = {
    "mc": Method("Monte Carlo", "monte_carlo", "VQ", _SAMPLED),
    "first-visit-mc": Method("first-visit Monte Carlo", "monte_carlo", "VQ", _SAMPLED),
    "every-visit-mc": Method("every-visit Monte Carlo", "monte_carlo", "VQ", _SAMPLED),
    "ordinary-is": Method("ordinary importance sampling", "monte_carlo", "VQ", (*_SAMPLED, "ratios")),
    "weighted-is": Method("weighted importance sampling", "monte_carlo", "VQ", ("returns", "rewards", "ratios")),
    "td": Method("temporal differences", "temporal_difference", "V", ("n", "lambda", "weights")),
    "sarsa": Method("SARSA", "temporal_difference", "Q", ("n", "lambda", "weights")),
    "expected-sarsa": Method("expected SARSA", "temporal_difference", "Q", ("n", "weights")),
    "q-learning": Method("Q-learning", "temporal_difference", "Q", ("weights",)),
    "off-policy-td": Method("off-policy TD", "importance", "V", ("ratios", "weights")),
    "off-policy-sarsa": Method("off-policy SARSA", "importance", "Q", ("ratios", "weights")),
    "double-q": Method("double Q-learning", "double_q", "Q", ("Q2",)),
    "lambda-return": Method("the λ-return algorithm", "forward_view", "VQ", ("lambda", "weights")),
    "batch-td": Method("batch TD(0)", "estimated_model", "V"),
    "model-based": Method("model-based learning", "estimated_model", "VQ"),
}

"""Each method's rules, in the order in which a student writes them."""

from examprep.solving.learning import double_q, estimated_model, forward_view, importance, monte_carlo, targets, traces
from examprep.solving.learning.learner import corrected, corrected_by_trace, td_error
from examprep.solving.planning.formulas import lookahead
from examprep.solving.returns import discounted_return
from examprep.solving.rules import Rule
from examprep.solving.updating import move_towards

_MONTE_CARLO = (discounted_return, monte_carlo.average, move_towards)
_UPDATE = (td_error, corrected)
RULES: dict[str, tuple[Rule, ...]] = {
    "mc": _MONTE_CARLO,
    "first-visit-mc": _MONTE_CARLO,
    "every-visit-mc": _MONTE_CARLO,
    **{name: (each.target, *_UPDATE) for name, each in targets.ONE_STEP.items()},
    "double-q": (double_q.double_q_target, *_UPDATE),
    "lambda-return": (forward_view.n_step_return, forward_view.lambda_return, move_towards),
    "ordinary-is": (importance.importance_ratio, monte_carlo.ordinary_average),
    "weighted-is": (importance.importance_ratio, monte_carlo.weighted_average),
    "off-policy-td": (targets.td_target, importance.weighted, *_UPDATE),
    "off-policy-sarsa": (importance.weighted_bootstrap, *_UPDATE),
    "batch-td": (estimated_model.frequency, estimated_model.mean_reward, lookahead),
    "model-based": (estimated_model.frequency, estimated_model.mean_reward),
    "n-step-td": (forward_view.n_step_return, move_towards),
    "n-step-sarsa": (forward_view.n_step_action_return, move_towards),
    "td-lambda": (traces.accumulated, traces.faded, targets.td_target, td_error, corrected_by_trace),
    "sarsa-lambda": (traces.accumulated, traces.faded, targets.sarsa_target, td_error, corrected_by_trace),
}

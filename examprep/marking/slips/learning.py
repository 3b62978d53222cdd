"""Wrong ways to form a one-step target, and to move an estimate towards it."""

from collections.abc import Callable, Mapping
from typing import Any

import sympy

from examprep.marking.slips.slip import Slip
from examprep.notation.formula import Operand, total
from examprep.problem.fields import changed
from examprep.problem.setup import Setup
from examprep.solving.learning import targets, temporal_difference
from examprep.solving.learning.learner import Learner, carry_over, corrected, error_of, td_error, update
from examprep.solving.learning.methods import METHODS
from examprep.solving.learning.moves import Move
from examprep.solving.learning.running import left_behind
from examprep.solving.updating import move_towards
from examprep.solving.work import Replay

VALUES = ("V", "Q", "weight", "policy")
UPDATES = (*VALUES, "mean")
ERRORS = (*VALUES, "td_error")
TARGETS = (*ERRORS, "target")


def _other_method(instead: Mapping[str, str]) -> Replay:
    return Replay(edit=lambda setup: changed(setup, method=instead.get(setup.method or "", setup.method)))


def _in_td(edit: Callable[[Setup], Setup]) -> Replay:
    """An edit of the data, made only where a method bootstraps from episodes."""

    def guarded(setup: Setup) -> Setup:
        method = METHODS.get(setup.method or "td")
        bootstraps = method and method.module not in ("monte_carlo", "estimated_model")
        return edit(setup) if bootstraps and setup.episodes and setup.gamma is not None else setup

    return Replay(edit=guarded)


def _scaled_rewards(setup: Setup, factor: sympy.Expr) -> Setup:
    episodes = [
        [step if step.reward is None else changed(step, reward=factor * step.reward) for step in episode]
        for episode in setup.episodes or []
    ]
    return changed(setup, episodes=episodes)


def _wrong_update(new: Callable[[Operand, Operand, Operand], Operand]) -> Replay:
    """`new(old, α, target)` in place of old + α(target − old), in both of the forms that it is written in."""
    return Replay({move_towards: new, corrected: lambda old, alpha, error: new(old, alpha, old + error)})


def _swapped_alpha_and_gamma(setup: Setup) -> Setup:
    is_learning = setup.method in METHODS and setup.alpha is not None and setup.gamma is not None
    return changed(setup, alpha=setup.gamma, gamma=setup.alpha) if is_learning else setup


def _frozen_values(setup: Setup) -> Setup:
    """Offline updates, where the method or the question rules them out."""
    conventions = setup.conventions or {}
    is_control = setup.method in targets.ONE_STEP and targets.ONE_STEP[setup.method].learns == "Q"
    is_online = conventions.get("updates") == "online" or is_control
    return changed(setup, conventions={**conventions, "updates": "offline"}) if is_online else setup


def _old_value_discounted(learner: Learner, move: Move, target: sympy.Expr) -> sympy.Expr:
    return error_of(learner, move, target + (1 - learner.gamma) * learner.table.value(move.entry(learner.kind)))


def _alpha_on_reward_only(learner: Learner, move: Move, error: sympy.Expr, *traces: Any) -> None:
    alpha = learner.setup.alpha if move.given.alpha is None else move.given.alpha
    is_constant = alpha is not None and alpha.is_positive
    update(learner, move, move.reward + (error - move.reward) / alpha if is_constant else error, *traces)


def _mean_of_next(reward: Operand, gamma: Operand, values: Operand, chances: Operand = None) -> Operand:
    return reward + gamma * total(values) / len(values)


def _values_forgotten(learner: Learner) -> dict[str, Any]:
    return {field: x for field, x in left_behind(learner).items() if field not in ("V", "Q", "Q2", "weights")}


SLIPS: list[Slip] = [
    Slip(
        "action-taken-for-max", "using the action taken next, as SARSA does",
        "Q-learning looks at the best next action and expected SARSA at all of them, whichever is taken.",
        TARGETS, _other_method({"q-learning": "sarsa", "expected-sarsa": "sarsa"}), main=True,
    ),
    Slip(
        "max-in-sarsa", "using the best next action, as Q-learning does",
        "SARSA learns about the policy that it follows, so its target has no max.",
        TARGETS, _other_method({"sarsa": "q-learning", "expected-sarsa": "q-learning"}), main=True,
    ),
    Slip(
        "alpha-gamma-swapped", "swapping α and γ",
        "α is how far the estimate moves; γ is how much the future counts.",
        TARGETS, Replay(edit=_swapped_alpha_and_gamma), main=True,
    ),
    Slip(
        "target-without-gamma", "leaving γ out of the target",
        "The next value lies a step ahead, so it is discounted.",
        TARGETS, _in_td(lambda setup: changed(setup, gamma=sympy.S.One)), main=True,
    ),
    Slip(
        "old-value-not-subtracted", "adding α times the target, without subtracting the old value",
        "α multiplies the gap between the target and the old value.",
        UPDATES, _wrong_update(lambda old, alpha, target: old + alpha * target), main=True,
    ),
    Slip(
        "target-as-new-value", "giving the target as the new value",
        "The estimate moves only a fraction α of the way to the target.",
        UPDATES, _wrong_update(lambda old, alpha, target: target),
    ),
    Slip(
        "error-as-new-value", "giving the error δ as the new value",
        "δ is the gap to the target. A fraction of it is added to the old value.",
        UPDATES, _wrong_update(lambda old, alpha, target: target - old),
    ),
    Slip(
        "change-as-new-value", "giving the change αδ as the new value",
        "The change still has to be added to the old value.",
        UPDATES, _wrong_update(lambda old, alpha, target: alpha * (target - old)),
    ),
    Slip(
        "change-subtracted", "subtracting αδ",
        "That moves the estimate away from the target.",
        UPDATES, _wrong_update(lambda old, alpha, target: old - alpha * (target - old)),
    ),
    Slip(
        "target-subtracted", "computing (1 − α)·old − α·target",
        "The new value is a weighted average of the old value and the target, so the two are added.",
        UPDATES, _wrong_update(lambda old, alpha, target: (1 - alpha) * old - alpha * target),
    ),
    Slip(
        "old-value-subtracted-twice", "computing (1 − α)·old + αδ",
        "That mixes the two forms of the update: δ has the old value taken off already.",
        UPDATES, _wrong_update(lambda old, alpha, target: (1 - alpha) * old + alpha * (target - old)),
    ),
    Slip(
        "alpha-on-old-value", "giving the weight α to the old value and 1 − α to the target",
        "α is the weight of the new information.",
        UPDATES, _wrong_update(lambda old, alpha, target: alpha * old + (1 - alpha) * target),
    ),
    Slip(
        "target-reward-discounted", "discounting the reward in the target too",
        "The reward comes at once. Only the next value is discounted.",
        TARGETS, _in_td(lambda setup: _scaled_rewards(setup, setup.gamma)),
    ),
    Slip(
        "old-value-discounted", "discounting the old value inside δ",
        "γ multiplies the next value alone.",
        ERRORS, Replay({error_of: _old_value_discounted}),
    ),
    Slip(
        "error-sign-reversed", "subtracting the target from the old value",
        "δ is the target minus the old value, so it is positive when the step went better than expected.",
        ("td_error",), Replay({td_error: lambda target, old: old - target}),
    ),
    Slip(
        "target-as-error", "giving the target as the error δ",
        "δ is the gap between the target and the old value, so the old value is still to be subtracted.",
        ("td_error",), Replay({td_error: lambda target, old: target}),
    ),
    Slip(
        "alpha-on-reward-only", "multiplying only the reward by α",
        "α multiplies the whole TD error.",
        VALUES, Replay({update: _alpha_on_reward_only}),
    ),
    Slip(
        "lookahead-in-same-state", "taking the next value from the state just left",
        "The target uses the values of the state that the step lands in.",
        TARGETS, Replay({targets.next_state: lambda move: move.state}),
    ),
    Slip(
        "mean-of-next-values", "taking the plain mean of the next action values",
        "Q-learning takes the best of them, and expected SARSA weights them by the policy.",
        TARGETS,
        Replay(
            dict.fromkeys(
                (targets.q_learning_target, targets.cheapest_target, targets.expected_sarsa_target), _mean_of_next
            )
        ),
    ),
    Slip(
        "no-bootstrap", "using the reward alone as the target",
        "The target also holds the discounted value of what comes next.",
        TARGETS, _in_td(lambda setup: changed(setup, gamma=sympy.S.Zero)),
    ),
    Slip(
        "target-without-reward", "leaving the reward out of the target",
        "The target starts with the reward of the step.",
        TARGETS, _in_td(lambda setup: _scaled_rewards(setup, sympy.S.Zero)),
    ),
    Slip(
        "terminal-value-used", "using a terminal state's entry in the table",
        "Nothing follows a terminal state, so it is worth 0 whatever the table holds.",
        TARGETS, Replay({targets.ends_episode: lambda move: move.ends and move.next is None}),
    ),
    Slip(
        "monte-carlo-for-td", "moving towards the full return, as Monte Carlo does",
        "TD looks one step ahead and uses the current estimate for the rest.",
        VALUES, _other_method({"td": "every-visit-mc", "sarsa": "every-visit-mc"}),
    ),
    Slip(
        "updates-in-reverse", "updating the last step first",
        "TD updates each step as it happens, before the later ones are known.",
        ERRORS, Replay({temporal_difference.in_order: lambda episode: episode[::-1]}),
    ),
    Slip(
        "stale-values", "using the starting values at every step",
        "The updates are online: each one must use the values that the earlier ones left.",
        TARGETS, Replay(edit=_frozen_values),
    ),
    Slip(
        "values-reset-each-episode", "starting each episode from the initial values again",
        "What one episode teaches is kept for the next.",
        TARGETS, Replay({carry_over: lambda learner: learner.table.reset(), left_behind: _values_forgotten}),
    ),
]  # fmt: skip

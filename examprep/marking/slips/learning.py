"""Wrong ways to learn from experience."""

from collections.abc import Callable, Mapping
from typing import Any

import sympy

from examprep.marking.slips.slip import Slip
from examprep.notation.formula import Operand, product, total
from examprep.problem.fields import changed
from examprep.problem.setup import Setup
from examprep.solving.learning import forward_view, importance, monte_carlo, targets, temporal_difference, traces
from examprep.solving.learning.learner import Learner, carry_over, corrected, error_of, update
from examprep.solving.learning.methods import METHODS
from examprep.solving.learning.moves import Episode, Move
from examprep.solving.learning.running import left_behind
from examprep.solving.returns import discounted
from examprep.solving.updating import move_towards
from examprep.solving.work import Replay

VALUES = ("V", "Q", "weight", "policy")
ERRORS = (*VALUES, "td_error")
TARGETS = (*ERRORS, "target")
RETURNS = (*TARGETS, "return")
TRACES = (*VALUES, "trace")
RATIOS = (*VALUES, "ratio")
MONTE_CARLO = ("mc", "first-visit-mc", "every-visit-mc")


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


def _wrong_n_step(tail: Callable[[Operand, Operand, Operand], Operand]) -> Replay:
    def wrong(rewards: Operand, gamma: Operand, n: Operand, value: Operand) -> Operand:
        return total(discounted(rewards, gamma)) + tail(gamma, n, value)

    return Replay({forward_view.n_step_return: wrong, forward_view.n_step_action_return: wrong})


def _wrong_weights(scale: Callable[[Operand], Operand]) -> Replay:
    """Every return, the last one too, has the weight scale(λ) λ^(n−1)."""

    def wrong(lam: Operand, ns: Operand, returns: Operand, last: Operand, full: Operand) -> Operand:
        return scale(lam) * total(lam ** (n - 1) * g for n, g in zip((*ns, last), (*returns, full), strict=True))

    return Replay({forward_view.lambda_return: wrong})


def _wrong_decay(decay: Callable[[Operand, Operand], Operand]) -> Replay:
    return Replay(
        {
            traces.faded: lambda gamma, lam, trace: decay(gamma, lam) * trace,
            traces.accumulated: lambda gamma, lam, trace: decay(gamma, lam) * trace + 1,
        }
    )


def _wrong_ratio(combine: Callable[[list[Operand]], Operand]) -> Replay:
    def wrong(targets: Operand, behaviours: Operand) -> Operand:
        return combine([target / behaviour for target, behaviour in zip(targets, behaviours, strict=True)])

    return Replay({importance.importance_ratio: wrong})


def _other_convention(key: str, stated: str, instead: str, methods: Mapping[str, str] | None = None) -> Replay:
    """Where the question fixes a convention, by stating it or by its method, the other one is a slip."""

    def edit(setup: Setup) -> Setup:
        if (setup.conventions or {}).get(key) == stated:
            setup = changed(setup, conventions={**(setup.conventions or {}), key: instead})
        return changed(setup, method=(methods or {}).get(setup.method or "", setup.method))

    return Replay(edit=edit)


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


def _last_visits(episode: Episode, kind: str) -> list[Move]:
    return monte_carlo.first_visits(episode[::-1], kind)[::-1]


def _unweighted(ratios: Operand, returns: Operand, count: Operand = None) -> Operand:
    return total(returns) / len(returns)


SLIPS: list[Slip] = [
    Slip(
        "action-taken-for-max",
        "using the action taken next, as SARSA does",
        "Q-learning looks at the best next action and expected SARSA at all of them, whichever is taken.",
        TARGETS,
        _other_method({"q-learning": "sarsa", "expected-sarsa": "sarsa"}),
        main=True,
    ),
    Slip(
        "max-in-sarsa",
        "using the best next action, as Q-learning does",
        "SARSA learns about the policy that it follows, so its target has no max.",
        TARGETS,
        _other_method({"sarsa": "q-learning", "expected-sarsa": "q-learning"}),
        main=True,
    ),
    Slip(
        "alpha-gamma-swapped",
        "swapping α and γ",
        "α is how far the estimate moves; γ is how much the future counts.",
        TARGETS,
        Replay(edit=_swapped_alpha_and_gamma),
        main=True,
    ),
    Slip(
        "target-without-gamma",
        "leaving γ out of the target",
        "The next value lies a step ahead, so it is discounted.",
        TARGETS,
        _in_td(lambda setup: changed(setup, gamma=sympy.S.One)),
        main=True,
    ),
    Slip(
        "old-value-not-subtracted",
        "adding α times the target, without subtracting the old value",
        "α multiplies the gap between the target and the old value.",
        (*VALUES, "mean"),
        _wrong_update(lambda old, alpha, target: old + alpha * target),
        main=True,
    ),
    Slip(
        "target-as-new-value",
        "giving the target as the new value",
        "The estimate moves only a fraction α of the way to the target.",
        (*VALUES, "mean"),
        _wrong_update(lambda old, alpha, target: target),
    ),
    Slip(
        "error-as-new-value",
        "giving the error δ as the new value",
        "δ is the gap to the target. A fraction of it is added to the old value.",
        (*VALUES, "mean"),
        _wrong_update(lambda old, alpha, target: target - old),
    ),
    Slip(
        "change-as-new-value",
        "giving the change αδ as the new value",
        "The change still has to be added to the old value.",
        (*VALUES, "mean"),
        _wrong_update(lambda old, alpha, target: alpha * (target - old)),
    ),
    Slip(
        "change-subtracted",
        "subtracting αδ",
        "That moves the estimate away from the target.",
        (*VALUES, "mean"),
        _wrong_update(lambda old, alpha, target: old - alpha * (target - old)),
    ),
    Slip(
        "target-subtracted",
        "computing (1 − α)·old − α·target",
        "The new value is a weighted average of the old value and the target, so the two are added.",
        (*VALUES, "mean"),
        _wrong_update(lambda old, alpha, target: (1 - alpha) * old - alpha * target),
    ),
    Slip(
        "old-value-subtracted-twice",
        "computing (1 − α)·old + αδ",
        "That mixes the two forms of the update: δ has the old value taken off already.",
        (*VALUES, "mean"),
        _wrong_update(lambda old, alpha, target: (1 - alpha) * old + alpha * (target - old)),
    ),
    Slip(
        "alpha-on-old-value",
        "giving the weight α to the old value and 1 − α to the target",
        "α is the weight of the new information.",
        (*VALUES, "mean"),
        _wrong_update(lambda old, alpha, target: alpha * old + (1 - alpha) * target),
    ),
    Slip(
        "target-reward-discounted",
        "discounting the reward in the target too",
        "The reward comes at once. Only the next value is discounted.",
        TARGETS,
        _in_td(lambda setup: _scaled_rewards(setup, setup.gamma)),
    ),
    Slip(
        "old-value-discounted",
        "discounting the old value inside δ",
        "γ multiplies the next value alone.",
        ERRORS,
        Replay({error_of: _old_value_discounted}),
    ),
    Slip(
        "alpha-on-reward-only",
        "multiplying only the reward by α",
        "α multiplies the whole TD error.",
        VALUES,
        Replay({update: _alpha_on_reward_only}),
    ),
    Slip(
        "lookahead-in-same-state",
        "taking the next value from the state just left",
        "The target uses the values of the state that the step lands in.",
        TARGETS,
        Replay({targets.next_state: lambda move: move.state}),
    ),
    Slip(
        "mean-of-next-values",
        "taking the plain mean of the next action values",
        "Q-learning takes the best of them, and expected SARSA weights them by the policy.",
        TARGETS,
        Replay(
            dict.fromkeys(
                (targets.q_learning_target, targets.cheapest_target, targets.expected_sarsa_target), _mean_of_next
            )
        ),
    ),
    Slip(
        "no-bootstrap",
        "using the reward alone as the target",
        "The target also holds the discounted value of what comes next.",
        TARGETS,
        _in_td(lambda setup: changed(setup, gamma=sympy.S.Zero)),
    ),
    Slip(
        "target-without-reward",
        "leaving the reward out of the target",
        "The target starts with the reward of the step.",
        TARGETS,
        _in_td(lambda setup: _scaled_rewards(setup, sympy.S.Zero)),
    ),
    Slip(
        "terminal-value-used",
        "using a terminal state's entry in the table",
        "Nothing follows a terminal state, so it is worth 0 whatever the table holds.",
        TARGETS,
        Replay({targets.ends_episode: lambda move: move.ends and move.next is None}),
    ),
    Slip(
        "monte-carlo-for-td",
        "moving towards the full return, as Monte Carlo does",
        "TD looks one step ahead and uses the current estimate for the rest.",
        VALUES,
        _other_method({"td": "every-visit-mc", "sarsa": "every-visit-mc"}),
    ),
    Slip(
        "updates-in-reverse",
        "updating the last step first",
        "TD updates each step as it happens, before the later ones are known.",
        ERRORS,
        Replay({temporal_difference.in_order: lambda episode: episode[::-1]}),
    ),
    Slip(
        "stale-values",
        "using the starting values at every step",
        "The updates are online: each one must use the values that the earlier ones left.",
        TARGETS,
        Replay(edit=_frozen_values),
    ),
    Slip(
        "values-reset-each-episode",
        "starting each episode from the initial values again",
        "What one episode teaches is kept for the next.",
        TARGETS,
        Replay({carry_over: lambda learner: learner.table.reset(), left_behind: _values_forgotten}),
    ),
    Slip(
        "average-for-constant-step",
        "averaging the returns although a step size is given",
        "With a constant α, each return moves the estimate that fraction of the way.",
        VALUES,
        Replay(edit=lambda setup: changed(setup, alpha=None) if setup.method in MONTE_CARLO else setup),
    ),
    Slip(
        "every-visit-for-first",
        "counting every visit",
        "First-visit Monte Carlo takes one return for a state from each episode.",
        VALUES,
        _other_convention("visits", "first", "every", {"first-visit-mc": "every-visit-mc"}),
        main=True,
    ),
    Slip(
        "first-visit-for-every",
        "counting first visits only",
        "Every-visit Monte Carlo takes a return from each visit.",
        VALUES,
        _other_convention("visits", "every", "first", {"every-visit-mc": "first-visit-mc"}),
        main=True,
    ),
    Slip(
        "last-visit-for-first",
        "taking the return from the last visit",
        "The first visit is the earliest in time, also when the returns are worked out backwards.",
        VALUES,
        Replay({monte_carlo.first_visits: _last_visits}),
    ),
    Slip(
        "n-step-value-discounted-too-little",
        "discounting the last value by γ^(n−1)",
        "That value lies one step beyond the last reward.",
        RETURNS,
        _wrong_n_step(lambda gamma, n, value: gamma ** (n - 1) * value),
        main=True,
    ),
    Slip(
        "n-step-without-value",
        "stopping the n-step return after its rewards",
        "The estimate of the state reached stands in for the rest of the episode.",
        RETURNS,
        _wrong_n_step(lambda gamma, n, value: 0),
    ),
    Slip(
        "lambda-tail-weight-lost",
        "multiplying the full return by 1 − λ too",
        "The full return takes all the remaining weight, so that the weights sum to 1.",
        RETURNS,
        _wrong_weights(lambda lam: 1 - lam),
        main=True,
    ),
    Slip(
        "lambda-weights-not-scaled",
        "leaving out the factor 1 − λ",
        "Without it the weights do not sum to 1.",
        RETURNS,
        _wrong_weights(lambda lam: 1),
    ),
    Slip(
        "trace-decays-by-lambda",
        "decaying the traces by λ alone",
        "A trace fades by γ as well as by λ.",
        TRACES,
        _wrong_decay(lambda gamma, lam: lam),
        main=True,
    ),
    Slip(
        "trace-decays-by-gamma",
        "decaying the traces by γ alone",
        "A trace fades by λ as well as by γ.",
        TRACES,
        _wrong_decay(lambda gamma, lam: gamma),
    ),
    Slip(
        "replacing-for-accumulating",
        "setting a revisited trace back to 1",
        "An accumulating trace keeps what is left of the earlier visits.",
        TRACES,
        _other_convention("traces", "accumulating", "replacing"),
    ),
    Slip(
        "accumulating-for-replacing",
        "adding 1 to a revisited trace",
        "A replacing trace forgets the earlier visits.",
        TRACES,
        _other_convention("traces", "replacing", "accumulating"),
    ),
    Slip(
        "trace-decayed-after-bump",
        "decaying the trace after the bump",
        "The traces fade first, and the one just visited is bumped afterwards.",
        TRACES,
        Replay({traces.accumulated: lambda gamma, lam, trace: gamma * lam * (trace + 1)}),
    ),
    Slip(
        "traces-kept-between-episodes",
        "keeping the traces into the next episode",
        "Steps of an earlier episode earn no credit for a later one, so the traces start again from 0.",
        TRACES,
        Replay({traces.between_episodes: lambda values: values}),
    ),
    Slip(
        "no-importance-weighting",
        "using the returns without their ratios",
        "Unweighted, they estimate the value of the behaviour policy.",
        VALUES,
        Replay(
            {
                monte_carlo.ordinary_average: _unweighted,
                monte_carlo.weighted_average: _unweighted,
                importance.weighted: lambda ratio, value: value,
                importance.weighted_bootstrap: lambda reward, gamma, ratio, value: reward + gamma * value,
            }
        ),
        main=True,
    ),
    Slip(
        "first-ratio-only",
        "using the first step's ratio alone",
        "The return depends on every later action, so each one's ratio counts.",
        RATIOS,
        _wrong_ratio(lambda ratios: ratios[0]),
        main=True,
    ),
    Slip(
        "ratio-upside-down",
        "dividing the behaviour policy's chance by the target policy's",
        "The target policy goes on top: actions that it favours must count for more.",
        RATIOS,
        _wrong_ratio(lambda ratios: 1 / product(ratios)),
    ),
    Slip(
        "ratios-added",
        "adding the steps' ratios",
        "The chance of a trajectory is a product, and so is its ratio.",
        RATIOS,
        _wrong_ratio(total),
    ),
    Slip(
        "first-ratio-kept-for-q",
        "weighting the first action when estimating Q",
        "Q takes its own action as given, so the product starts one step later.",
        ("Q", "policy"),
        Replay({monte_carlo.weighted_steps: lambda move, kind: monte_carlo.weighted_steps(move, "V")}),
    ),
]

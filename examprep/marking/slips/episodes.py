"""Wrong ways to learn from more than one step: Monte Carlo, n-step and λ-returns, traces, importance sampling."""

from collections.abc import Callable, Mapping

from examprep.marking.slips.learning import TARGETS, VALUES
from examprep.marking.slips.slip import Slip
from examprep.notation.formula import Operand, product, total
from examprep.problem.fields import changed
from examprep.problem.setup import Setup
from examprep.solving.learning import forward_view, importance, monte_carlo, traces
from examprep.solving.learning.moves import Episode, Move
from examprep.solving.returns import discounted
from examprep.solving.work import Replay

RETURNS = (*TARGETS, "return")
TRACES = (*VALUES, "trace")
RATIOS = (*VALUES, "ratio")
MONTE_CARLO = ("mc", "first-visit-mc", "every-visit-mc")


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


def _last_visits(episode: Episode, kind: str) -> list[Move]:
    return monte_carlo.first_visits(episode[::-1], kind)[::-1]


def _unweighted(ratios: Operand, returns: Operand, count: Operand = None) -> Operand:
    return total(returns) / len(returns)


def _weighted_sum(ratios: Operand, returns: Operand, count: Operand = None) -> Operand:
    return total(ratio * g for ratio, g in zip(ratios, returns, strict=True))


SLIPS: list[Slip] = [
    Slip(
        "average-for-constant-step", "averaging the returns although a step size is given",
        "With a constant α, each return moves the estimate that fraction of the way.",
        VALUES, Replay(edit=lambda setup: changed(setup, alpha=None) if setup.method in MONTE_CARLO else setup),
    ),
    Slip(
        "returns-summed", "adding the returns up without averaging them",
        "A value is an expected return, so the sum is divided by the number of returns.",
        VALUES,
        Replay(
            {
                monte_carlo.average: lambda returns, count: total(returns),
                monte_carlo.extended_average: lambda visits, old, returns, count: visits * old + total(returns),
                monte_carlo.ordinary_average: _weighted_sum,
                monte_carlo.weighted_average: _weighted_sum,
            }
        ),
    ),
    Slip(
        "every-visit-for-first", "counting every visit",
        "First-visit Monte Carlo takes one return for a state from each episode.",
        VALUES, _other_convention("visits", "first", "every", {"first-visit-mc": "every-visit-mc"}), main=True,
    ),
    Slip(
        "first-visit-for-every", "counting first visits only",
        "Every-visit Monte Carlo takes a return from each visit.",
        VALUES, _other_convention("visits", "every", "first", {"every-visit-mc": "first-visit-mc"}), main=True,
    ),
    Slip(
        "last-visit-for-first", "taking the return from the last visit",
        "The first visit is the earliest in time, also when the returns are worked out backwards.",
        VALUES, Replay({monte_carlo.first_visits: _last_visits}),
    ),
    Slip(
        "n-step-value-discounted-too-little", "discounting the last value by γ^(n−1)",
        "That value lies one step beyond the last reward.",
        RETURNS, _wrong_n_step(lambda gamma, n, value: gamma ** (n - 1) * value), main=True,
    ),
    Slip(
        "n-step-without-value", "stopping the n-step return after its rewards",
        "The estimate of the state reached stands in for the rest of the episode.",
        RETURNS, _wrong_n_step(lambda gamma, n, value: 0),
    ),
    Slip(
        "lambda-tail-weight-lost", "multiplying the full return by 1 − λ too",
        "The full return takes all the remaining weight, so that the weights sum to 1.",
        RETURNS, _wrong_weights(lambda lam: 1 - lam), main=True,
    ),
    Slip(
        "lambda-weights-not-scaled", "leaving out the factor 1 − λ",
        "Without it the weights do not sum to 1.",
        RETURNS, _wrong_weights(lambda lam: 1),
    ),
    Slip(
        "trace-decays-by-lambda", "decaying the traces by λ alone",
        "A trace fades by γ as well as by λ.",
        TRACES, _wrong_decay(lambda gamma, lam: lam), main=True,
    ),
    Slip(
        "trace-decays-by-gamma", "decaying the traces by γ alone",
        "A trace fades by λ as well as by γ.",
        TRACES, _wrong_decay(lambda gamma, lam: gamma),
    ),
    Slip(
        "replacing-for-accumulating", "setting a revisited trace back to 1",
        "An accumulating trace keeps what is left of the earlier visits.",
        TRACES, _other_convention("traces", "accumulating", "replacing"),
    ),
    Slip(
        "accumulating-for-replacing", "adding 1 to a revisited trace",
        "A replacing trace forgets the earlier visits.",
        TRACES, _other_convention("traces", "replacing", "accumulating"),
    ),
    Slip(
        "trace-decayed-after-bump", "decaying the trace after the bump",
        "The traces fade first, and the one just visited is bumped afterwards.",
        TRACES, Replay({traces.accumulated: lambda gamma, lam, trace: gamma * lam * (trace + 1)}),
    ),
    Slip(
        "traces-kept-between-episodes", "keeping the traces into the next episode",
        "Steps of an earlier episode earn no credit for a later one, so the traces start again from 0.",
        TRACES, Replay({traces.between_episodes: lambda values: values}),
    ),
    Slip(
        "no-importance-weighting", "using the returns without their ratios",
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
        "first-ratio-only", "using the first step's ratio alone",
        "The return depends on every later action, so each one's ratio counts.",
        RATIOS, _wrong_ratio(lambda ratios: ratios[0]), main=True,
    ),
    Slip(
        "ratio-upside-down", "dividing the behaviour policy's chance by the target policy's",
        "The target policy goes on top: actions that it favours must count for more.",
        RATIOS, _wrong_ratio(lambda ratios: 1 / product(ratios)),
    ),
    Slip(
        "ratios-added", "adding the steps' ratios",
        "The chance of a trajectory is a product, and so is its ratio.",
        RATIOS, _wrong_ratio(total),
    ),
    Slip(
        "first-ratio-kept-for-q", "weighting the first action when estimating Q",
        "Q takes its own action as given, so the product starts one step later.",
        ("Q", "policy"), Replay({monte_carlo.weighted_steps: lambda move, kind: monte_carlo.weighted_steps(move, "V")}),
    ),
]  # fmt: skip

"""Wrong methods in bandit questions."""

from collections.abc import Callable, Mapping
from typing import Any

import sympy

from examprep.marking.slips.slip import Slip
from examprep.notation.formula import Operand, best_names, beta, ln, sqrt, total
from examprep.solving import exploration
from examprep.solving.bandits import posteriors, regret, thompson, ucb
from examprep.solving.bandits.bonuses import scaled_bonus, ucb1_bonus
from examprep.solving.bandits.estimates import estimate, sample_mean
from examprep.solving.bandits.play import played
from examprep.solving.bandits.posteriors import Beta, beta_mean, beta_mode, beta_update
from examprep.solving.bandits.record import Arms, Seen, earned, rounds
from examprep.solving.bandits.regret import gap_to_best, pseudo_regret
from examprep.solving.work import Replay, Work

Swaps = Mapping[Callable[..., Any], Callable[..., Any]]
REGRET, INDEX, BONUS = ("regret",), ("ucb", "choice"), ("ucb", "bound", "choice")
POSTERIOR = ("posterior", "mean", "posterior-mode", "posterior-variance", "probability", "choice")
EXPLORING = ("probability", "mean", "regret", "V", "Q", "target", "td_error")


def _slip(id: str, name: str, why: str, quantities: tuple[str, ...], swaps: Swaps, main: bool = False) -> Slip:
    return Slip(id, name, why, quantities, Replay(swaps), main)


def _root(wrong: Callable[[Operand, Operand, Operand], Operand]) -> Swaps:
    """Both bonuses with `wrong(m, t, n)` in place of √(m ln t / n)."""
    return {ucb1_bonus: lambda t, n: wrong(2, t, n), scaled_bonus: lambda c, t, n: c * wrong(1, t, n)}


def _unplayed_as_failures(work: Work, arm: Seen) -> Beta:
    successes, _ = posteriors.outcomes(work, arm)
    return successes, rounds(work, work.once(played)) - successes


def _best_mean_is_certain(work: Work, betas: Mapping[str, Beta]) -> dict[str, sympy.Expr]:
    means = {name: beta_mean(*each) for name, each in betas.items()}
    best = best_names(means)
    return {name: sympy.Rational(int(name in best), len(best)) for name in means}


def _share_of_means(work: Work, betas: Mapping[str, Beta]) -> dict[str, sympy.Expr]:
    means = {name: beta_mean(*each) for name, each in betas.items()}
    return {name: mean / total(means.values()) for name, mean in means.items()}


def _mean_over_all_rounds(work: Work, arms: Arms, arm: Seen) -> sympy.Expr:
    return earned(work, arm) / work.once(ucb.time, arms)


SLIPS: list[Slip] = [
    _slip(
        "regret-counts-best-arm", "counting the best arm's pulls as regret",
        "The best arm's gap is 0, so its pulls lose nothing.",
        REGRET, {gap_to_best: lambda best, mean: best if mean == best else best - mean}, main=True,
    ),
    _slip(
        "regret-without-best-total", "leaving out what the best arm would have earned",
        "Regret is Tμ* less the expected reward earned, and is never negative.",
        REGRET, {gap_to_best: lambda best, mean: -mean}, main=True,
    ),
    _slip(
        "reward-for-regret", "giving the expected reward in place of the regret",
        "Regret is what was lost against the best arm, not what was earned.",
        REGRET, {gap_to_best: lambda best, mean: mean},
    ),
    _slip(
        "realised-for-pseudo-regret", "using the rewards received in the regret",
        "Pseudo-regret uses the true means of the arms pulled, so luck plays no part in it.",
        REGRET, {regret.regret_of: lambda work, arms, counts: regret.realised(work, arms)}, main=True,
    ),
    _slip(
        "gaps-from-sample-means", "taking the gaps from the sample means",
        "Gaps come from the true means, which the sample means only estimate.",
        ("regret", "gap"), {regret.stated_mean: estimate},
    ),
    _slip(
        "gaps-without-pulls", "adding the gaps without their pulls",
        "An arm's gap is lost again at each of its pulls.",
        REGRET, {pseudo_regret: lambda gaps, pulls: total(gaps)},
    ),
    _slip(
        "regret-per-round", "dividing the regret by the number of rounds",
        "Regret is a total over all the rounds, not an average.",
        REGRET, {pseudo_regret: lambda gaps, pulls: pseudo_regret(gaps, pulls) / total(pulls)},
    ),
    _slip(
        "best-mean-is-one", "measuring the gaps from 1",
        "The benchmark is the best arm's mean, not the largest possible reward.",
        ("regret", "gap"), {regret.best_mean: lambda means: sympy.S.One},
    ),
    _slip(
        "worse-means-for-gaps", "multiplying the worse arms' pulls by their means",
        "A pull loses the arm's gap to the best mean, not the arm's own mean.",
        REGRET, {gap_to_best: lambda best, mean: 0 if mean == best else mean},
    ),
    _slip(
        "worse-pulls-counted", "counting the pulls of the worse arms",
        "Each such pull loses the arm's gap, not a whole unit.",
        REGRET, {pseudo_regret: lambda gaps, pulls: total(n for gap, n in zip(gaps, pulls, strict=True) if gap != 0)},
    ),
    _slip(
        "ucb-true-means", "using the true means in UCB1",
        "The learner does not know the true means: the index starts from the sample mean.",
        INDEX, {ucb.mean_in_index: regret.true_mean}, main=True,
    ),
    _slip(
        "ucb-log-10", "taking the logarithm to base 10",
        "The bonus uses the natural logarithm: the ln key, not the log key.",
        BONUS, _root(lambda m, t, n: sqrt(m * ln(t) / ln(10) / n)), main=True,
    ),
    _slip(
        "ucb-log-2", "taking the logarithm to base 2",
        "The bonus uses the natural logarithm.",
        BONUS, _root(lambda m, t, n: sqrt(m * ln(t) / ln(2) / n)),
    ),
    _slip(
        "ucb-no-2", "leaving the 2 out of the bonus",
        "UCB1 has 2 ln t under the root.",
        BONUS, {ucb1_bonus: lambda t, n: sqrt(ln(t) / n)}, main=True,
    ),
    _slip(
        "ucb-2-outside-root", "putting the 2 outside the root, or applying √2 twice",
        "The 2 of UCB1 stands once, under the root. A constant c in front takes its place.",
        BONUS, _root(lambda m, t, n: sqrt(2 * m * ln(t) / n)),
    ),
    _slip(
        "ucb-no-root", "leaving out the square root",
        "The uncertainty of a mean shrinks like 1/√n, so the bonus is a root.",
        BONUS, _root(lambda m, t, n: m * ln(t) / n),
    ),
    _slip(
        "ucb-n-outside-root", "dividing by n outside the root",
        "The arm's pulls stand under the root too.",
        BONUS, _root(lambda m, t, n: sqrt(m * ln(t)) / n),
    ),
    _slip(
        "ucb-t-and-n-swapped", "swapping t and n in the bonus",
        "The logarithm is of all the rounds, and the divisor is this arm's pulls.",
        BONUS, _root(lambda m, t, n: sqrt(m * ln(n) / t)),
    ),
    _slip(
        "ucb-sum-for-mean", "using the sum of the rewards in place of their mean",
        "The index starts from the average: divide by the arm's pulls.",
        INDEX, {ucb.mean_in_index: lambda work, arms, arm: earned(work, arm)},
    ),
    _slip(
        "ucb-mean-over-all-rounds", "averaging an arm's rewards over all the rounds",
        "A round in which the arm was not played is not a reward of 0.",
        INDEX, {ucb.mean_in_index: _mean_over_all_rounds},
    ),
    _slip(
        "ucb-bonus-alone", "giving the bonus without the mean",
        "The index is the sample mean plus the bonus.",
        INDEX, {ucb.ucb_index: lambda mean, bonus: bonus},
    ),
    _slip(
        "ucb-bonus-subtracted", "subtracting the bonus",
        "UCB is optimistic: it takes the upper end of the confidence interval.",
        INDEX, {ucb.ucb_index: lambda mean, bonus: mean - bonus},
    ),
    _slip(
        "ucb-successes-for-pulls", "dividing by the successes in the bonus",
        "n counts every pull of the arm, whatever it paid.",
        BONUS, {ucb.count_in_bonus: earned},
    ),
    _slip(
        "ucb-posterior-mean", "using the posterior mean in UCB1",
        "UCB1 has no prior: it uses the plain sample mean.",
        INDEX, {ucb.mean_in_index: lambda work, arms, arm: posteriors.posterior_mean(work, arm)},
    ),
    _slip(
        "beta-no-prior", "leaving out the prior",
        "The successes and failures are added to the prior's parameters.",
        POSTERIOR, {beta_update: lambda a, b, successes, failures: beta(successes, failures)}, main=True,
    ),
    _slip(
        "beta-swapped", "swapping the two Beta parameters",
        "Successes go to the first parameter, and failures to the second.",
        POSTERIOR, {beta_update: lambda a, b, successes, failures: beta_update(b, a, failures, successes)}, main=True,
    ),
    _slip(
        "beta-pulls-as-failures", "adding all the pulls to the second parameter",
        "Only the failures go to the second parameter.",
        POSTERIOR, {beta_update: lambda a, b, successes, failures: beta(a + successes, b + successes + failures)},
        main=True,
    ),
    _slip(
        "beta-unplayed-as-failures", "counting the rounds of other arms as failures",
        "An arm's posterior changes only when that arm is played.",
        POSTERIOR, {posteriors.outcomes: _unplayed_as_failures},
    ),
    _slip(
        "beta-prior-on-first-only", "adding the prior to the first parameter only",
        "Both parameters start from the prior.",
        POSTERIOR, {beta_update: lambda a, b, successes, failures: beta(a + successes, failures)},
    ),
    _slip(
        "beta-mode-for-mean", "giving the posterior's mode as its mean",
        "The mean of Beta(α, β) is α/(α + β), with nothing taken off.",
        ("mean",), {beta_mean: beta_mode},
    ),
    _slip(
        "thompson-certain", "taking the arm with the highest posterior mean as certain",
        "Thompson sampling plays the largest random draw, so every arm has some chance.",
        ("probability", "choice"), {thompson.integrated: _best_mean_is_certain},
    ),
    _slip(
        "thompson-share-of-means", "making the chances proportional to the posterior means",
        "An arm's chance is that of its draw being the largest, which depends on the posteriors' widths too.",
        ("probability", "choice"), {thompson.integrated: _share_of_means},
    ),
    _slip(
        "greedy-chance-without-exploring", "giving the greedy action only 1 − ε",
        "A random pick can land on the greedy action too.",
        EXPLORING,
        {
            exploration.greedy_chance: lambda epsilon, actions: 1 - epsilon,
            exploration.tied_greedy_chance: lambda epsilon, actions, tied: (1 - epsilon) / tied,
        },
        main=True,
    ),
    _slip(
        "epsilon-for-each-action", "giving each other action the whole of ε",
        "ε is the chance of exploring at all, and the actions share it.",
        EXPLORING,
        dict.fromkeys((exploration.exploring_chance, exploration.others_chance), lambda epsilon, **_: epsilon),
        main=True,
    ),
    _slip(
        "average-counts-the-start", "averaging with the step 1/(n + 1), as if the starting 0 were a reward",
        "The n-th reward gets the step 1/n, so the first one replaces the starting value.",
        ("mean", *INDEX), {sample_mean: lambda total, pulls: total / (pulls + 1)},
    ),
]  # fmt: skip

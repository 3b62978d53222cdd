"""True means, gaps and regret."""

from collections.abc import Mapping

import sympy

from examprep.errors import Unsolvable
from examprep.notation.formula import Operand, largest, total
from examprep.notation.names import Name
from examprep.notation.printing import number_text
from examprep.solving.bandits.facts import agreed
from examprep.solving.bandits.record import Arms, Seen, by_arm, earned, pulls, rounds
from examprep.solving.planning.formulas import expected_reward
from examprep.solving.rules import rule
from examprep.solving.work import Work


@rule("Best mean", "μ^*", means=["μ_i"])
def best_mean(means: Operand) -> Operand:
    return largest(means)


@rule("Gap", "Δ_i", best="μ^*", mean="μ_i")
def gap_to_best(best: Operand, mean: Operand) -> Operand:
    return best - mean


@rule("Mean, from the gap", "μ_i", best="μ^*", gap="Δ_i")
def mean_from_gap(best: Operand, gap: Operand) -> Operand:
    return best - gap


@rule("Pseudo-regret", "R_T", gaps=["Δ_i"], pulls=["n_i"])
def pseudo_regret(gaps: Operand, pulls: Operand) -> Operand:
    return total(gap * n for gap, n in zip(gaps, pulls, strict=True))


@rule("Regret per round", "R_T/T", regret="R_T", rounds="T")
def regret_per_round(regret: Operand, rounds: Operand) -> Operand:
    return regret / rounds


@rule("Expected total reward", "E[S]", means=["μ_i"], pulls=["n_i"])
def total_reward(means: Operand, pulls: Operand) -> Operand:
    return total(mean * n for mean, n in zip(means, pulls, strict=True))


@rule("Realised regret", "R_T", rounds="T", best="μ^*", totals=["S_i"])
def realised_regret(rounds: Operand, best: Operand, totals: Operand) -> Operand:
    return rounds * best - total(totals)


def has_mean(arm: Seen) -> bool:
    return arm.given.mean is not None or arm.given.pays is not None


def stated_mean(work: Work, arm: Seen) -> sympy.Expr:
    if pays := arm.given.pays:
        chances, rewards = [payout.chance for payout in pays], [payout.reward for payout in pays]
        agreed(f"The mean of {arm.name}", arm.given.mean, expected_reward(chances, rewards), "its rewards' chances")
        return Seen(arm.name, arm.given).step(work, "μ", expected_reward, chances=chances, rewards=rewards)
    if arm.given.mean is None:
        raise arm.missing("mean", "the true mean")
    return arm.given.mean


def true_mean(work: Work, arms: Arms, arm: Seen) -> sympy.Expr:
    if has_mean(arm) or arm.given.gap is None:
        return stated_mean(work, arm)
    return arm.step(work, "μ", mean_from_gap, best=work.once(best, arms), gap=arm.given.gap)


def best(work: Work, arms: Arms) -> sympy.Expr:
    """μ*, the best true mean."""
    for arm in arms.all:
        if has_mean(arm) and arm.given.gap is not None:
            return stated_mean(work, arm) + arm.given.gap
    rivals = [arm for arm in arms.all if not arm.given.gap] or arms.all
    means = by_arm(work, rivals, work.use(stated_mean))
    return work.step("best-mean", Name("μ^*"), best_mean, means=list(means.values()))


def gap(work: Work, arms: Arms, arm: Seen) -> sympy.Expr:
    value = arm.given.gap
    if value is None or has_mean(arm):
        top, mean = work.once(best, arms), work.use(stated_mean)(work, arm)
        agreed(f"The gap of {arm.name}", value, top - mean, "the means")
        is_negative = (top - mean).is_negative
        value = arm.step(work, "Δ", gap_to_best, best=top, mean=mean)
    else:
        is_negative = value.is_negative
    if is_negative:
        raise Unsolvable(f"The gap of {arm.name} would be {number_text(value)}, but no arm is better than the best.")
    return value


def gaps(work: Work, arms: Arms) -> dict[str, sympy.Expr]:
    if any(arm.given.gap is None or has_mean(arm) for arm in arms.all):
        work.once(best, arms)  # first, so that it stands outside the arms' rows
    return by_arm(work, arms.all, lambda work, arm: gap(work, arms, arm))


def regret_of(work: Work, arms: Arms, counts: Mapping[str, sympy.Expr] | None = None) -> sympy.Expr:
    """Gaps times pulls: those made, or the expected `counts`. A best arm's pulls need not be known."""
    if len(arms.all) == 1 and arms.all[0].given.gap is None:
        raise arms.all[0].missing("gap", "the gap to the best mean")
    lost = gaps(work, arms)
    needed = [arm for arm in arms.all if lost[arm.name] != 0 or arm.count is not None]
    counts = counts or by_arm(work, needed, pulls)
    work.table(
        ["Arm", Name("Δ"), Name("n"), Name("Δ n")],
        [(name, lost[name], n, lost[name] * n) for name, n in counts.items()],
    )
    inputs = {"gaps": [lost[name] for name in counts], "pulls": list(counts.values())}
    regret = work.step("regret", Name("R_T"), pseudo_regret, **inputs)
    work.reason("Each pull of an arm loses its gap in expectation, so pulls of a best arm add nothing.")
    return regret


def realised(work: Work, arms: Arms) -> sympy.Expr:
    top, totals = work.once(best, arms), list(by_arm(work, arms.all, earned).values())
    inputs = {"rounds": rounds(work, arms), "best": top, "totals": totals}
    regret = work.step("realised-regret", Name("R_{realised}"), realised_regret, **inputs)
    work.reason("Realised regret counts the rewards actually received, so luck is part of it and it can be negative.")
    return regret

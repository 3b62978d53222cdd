"""Beta posteriors of arms that pay 0 or 1."""

import sympy

from examprep.errors import Unsolvable
from examprep.notation.formula import Operand, beta
from examprep.notation.printing import number_text, round_half_up
from examprep.solving.bandits.record import Seen, prior, pulls
from examprep.solving.checks import differ, is_rounding_of
from examprep.solving.rules import rule
from examprep.solving.work import Work

Beta = tuple[sympy.Expr, sympy.Expr]


@rule("Beta posterior", "θ_i", a="α_0", b="β_0", successes="s_i", failures="f_i")
def beta_update(a: Operand, b: Operand, successes: Operand, failures: Operand) -> Operand:
    return beta(a + successes, b + failures)


@rule("Posterior mean", "E[θ_i]", a="α_i", b="β_i")
def beta_mean(a: Operand, b: Operand) -> Operand:
    return a / (a + b)


@rule("Posterior mode", "mode_i", a="α_i", b="β_i")
def beta_mode(a: Operand, b: Operand) -> Operand:
    return (a - 1) / (a + b - 2)


@rule("Posterior variance", "Var[θ_i]", a="α_i", b="β_i")
def beta_variance(a: Operand, b: Operand) -> Operand:
    return a * b / ((a + b) ** 2 * (a + b + 1))


def outcomes(work: Work, arm: Seen) -> Beta:
    """The successes and failures that its prior, or its given posterior, has yet to take in."""
    later = _binary(arm, arm.later_rewards)
    successes, failures = (0, 0) if arm.given.posterior else _given_outcomes(work, arm)
    return sympy.S(successes + later.count(1)), sympy.S(failures + later.count(0))


def posterior(work: Work, arm: Seen) -> Beta:
    given = arm.given.posterior
    if given:
        _check_posterior(work, arm, given)
    if given and not arm.later:
        return given
    (a, b), (successes, failures) = given or prior(work, arm), work.use(outcomes)(work, arm)
    value: Beta = arm.step(work, "θ", beta_update, a=a, b=b, successes=successes, failures=failures)
    return value


def posterior_mean(work: Work, arm: Seen) -> sympy.Expr:
    a, b = posterior(work, arm)
    return arm.step(work, "E[θ]", beta_mean, a=a, b=b)


def posterior_variance(work: Work, arm: Seen) -> sympy.Expr:
    a, b = posterior(work, arm)
    return arm.step(work, "Var[θ]", beta_variance, a=a, b=b)


def posterior_mode(work: Work, arm: Seen) -> sympy.Expr:
    a, b = posterior(work, arm)
    if (a - 1).is_nonpositive and (b - 1).is_nonpositive and (a == b or 1 not in (a, b)):
        raise Unsolvable(f"{beta_text((a, b))}, the posterior of {arm.name}, has no single mode.")
    if (a - 1).is_negative or (b - 1).is_negative:
        end = sympy.S.Zero if (a - 1).is_negative else sympy.S.One
        work.reason(f"The density of {beta_text((a, b))} grows without bound towards {end}, so that is its mode.")
        return end
    return arm.step(work, "mode", beta_mode, a=a, b=b)


def beta_text(parameters: Beta) -> str:
    return f"Beta({', '.join(map(number_text, parameters))})"


def _binary(arm: Seen, rewards: list[sympy.Expr]) -> list[sympy.Expr]:
    for reward in rewards:
        if reward not in (0, 1):
            raise Unsolvable(f"A Beta posterior needs rewards of 0 or 1, but {arm.name} paid {number_text(reward)}.")
    return rewards


def _given_outcomes(work: Work, arm: Seen) -> Beta:
    given = arm.given
    _binary(arm, given.rewards or [])
    has_own_prior = (work.setup.bandit or {}).get(arm.name, given).prior
    if has_own_prior and all(fact is None for fact in (given.pulls, given.total, given.failures, given.estimate)):
        work.note("An arm with no pulls given keeps its prior.")
        return sympy.S.Zero, sympy.S.Zero
    count, successes = pulls(work, arm) - len(arm.later), given.total
    if successes is None:
        if given.estimate is None or work.setup.alpha is not None:
            raise arm.missing("total", "the number of successes")
        successes = _successes_behind(given.estimate, count)
    for number in (successes, count - successes):
        if number.is_number and not (number.is_integer and number >= 0):
            raise Unsolvable(
                f"A Beta posterior needs rewards of 0 or 1, but {arm.name} has a total of {number_text(successes)} "
                f"from {number_text(count)} pulls."
            )
    return successes, count - successes


def _successes_behind(average: sympy.Expr, count: sympy.Expr) -> sympy.Expr:
    """An average of 0.67 from 3 pulls is 2 successes, as long as no other number of them rounds to it."""
    successes = average * count
    if not successes.is_number or successes.is_integer:
        return successes
    nearest = round_half_up(successes, 0)
    fits = [whole for whole in (nearest - 1, nearest, nearest + 1) if is_rounding_of(average, whole / count)]
    return fits[0] if len(fits) == 1 else successes


def _check_posterior(work: Work, arm: Seen, given: Beta) -> None:
    if arm.given.pulls is None:
        return
    a, b = prior(work, arm)
    successes = given[0] - a if arm.given.total is None else arm.given.total
    if any(map(differ, given, beta_update(a, b, successes, arm.given.pulls - successes))):
        raise Unsolvable(
            f"The posterior of {arm.name} is given as {beta_text(given)}, which does not follow from the prior "
            f"{beta_text((a, b))} and {number_text(successes)} successes in {number_text(arm.given.pulls)} pulls."
        )

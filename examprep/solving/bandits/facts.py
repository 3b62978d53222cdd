"""What the question says about the arms: checked, and completed where one count follows from the others."""

from collections.abc import Iterable

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.notation.formula import total
from examprep.notation.printing import is_short, number_text
from examprep.problem.bandit import Arm
from examprep.problem.fields import changed
from examprep.problem.setup import Setup
from examprep.solving.checks import check_chances, differ

MOST_ARMS, MOST_LISTED, MOST_PULLS, MOST_TRACED = 100, 10_000, 10**9, 5_000


def given_arms(setup: Setup) -> dict[str, Arm]:
    """Every arm as it stands before `history`."""
    history = setup.history or []
    played = {pull.arm: Arm() for pull in history if pull.arm is not None}
    arms = setup.bandit or dict.fromkeys(setup.actions or [], Arm()) or played
    if not arms:
        raise Missing("bandit", "the list of arms")
    check_names(played, arms)
    _check_limit("arms", len(arms), MOST_ARMS)
    _check_limit("listed pulls", len(history) + sum(len(arm.rewards or []) for arm in arms.values()), MOST_LISTED)
    arms = {name: _completed(name, changed(arm, prior=arm.prior or setup.prior)) for name, arm in arms.items()}
    for name, arm in arms.items() if setup.alpha is None else ():
        _check_average(name, arm)
    uncounted = [name for name, arm in arms.items() if arm.pulls is None]
    if history and len(uncounted) == len(arms):  # then the history is the whole record
        unplayed = {"pulls": sympy.S.Zero, "total": sympy.S.Zero}
        return {name: changed(arm, **unplayed) if _is_new(arm) else arm for name, arm in arms.items()}
    if setup.horizon is not None and len(uncounted) == 1 < len(arms) and not arms[uncounted[0]].posterior:
        name, rest = uncounted[0], setup.horizon - total(arm.pulls for arm in arms.values() if arm.pulls is not None)
        if not rest.is_negative:
            arms[name] = _completed(name, changed(arms[name], pulls=rest))
    return arms


def check_names(names: Iterable[str], arms: Iterable[str]) -> None:
    for name in names:
        if name not in arms:
            raise Unsolvable(f"There is no arm `{name}`. The arms are {', '.join(arms)}.")


def check_traced(rounds: int, arms: int) -> None:
    _check_limit("rounds × arms to follow one by one", rounds * arms, MOST_TRACED)


def agreed(what: str, given: sympy.Expr | None, derived: sympy.Expr, source: str) -> sympy.Expr:
    if given is not None and differ(given, derived):
        raise Unsolvable(f"{what} is given as {number_text(given)}, but {source} make it {number_text(derived)}.")
    return derived


def _check_average(name: str, arm: Arm) -> None:
    """A stated sample mean may be rounded, but no more than that."""
    if arm.estimate is not None and arm.total is not None and arm.pulls:
        average = arm.total / arm.pulls
        if (average - arm.estimate).is_number and abs(average - arm.estimate) > max(1, abs(average)) / sympy.S(20):
            agreed(f"The sample mean of {name}", arm.estimate, average, "its total and its pulls")


def _is_new(arm: Arm) -> bool:
    return all(fact is None for fact in (arm.estimate, arm.total, arm.failures, arm.posterior))


def _check_limit(what: str, size: int, limit: int) -> None:
    if size > limit:
        raise Unsolvable(f"There are {size:,} {what}, and the limit is {limit:,}.")


def _completed(name: str, arm: Arm) -> Arm:
    pulls, reward_sum, failures = arm.pulls, arm.total, arm.failures
    if arm.rewards is not None:
        pulls = agreed(f"The number of pulls of {name}", pulls, sympy.Integer(len(arm.rewards)), "its listed rewards")
        reward_sum = agreed(f"The total reward of {name}", reward_sum, total(arm.rewards), "its listed rewards")
    if failures is not None and reward_sum is not None:
        counts = f"{number_text(reward_sum)} successes and {number_text(failures)} failures"
        pulls = agreed(f"The number of pulls of {name}", pulls, reward_sum + failures, counts)
    elif failures is not None and pulls is not None:
        reward_sum = pulls - failures
    if pulls == 0:
        reward_sum = agreed(f"The total reward of {name}", reward_sum, sympy.S.Zero, "no pulls")
    counted = {"pulls": pulls} if failures is None else {"pulls": pulls, "failures": failures, "successes": reward_sum}
    for what, number in counted.items():
        if number is not None and number.is_number and not 0 <= number <= MOST_PULLS:
            raise Unsolvable(f"{name} has {number_text(number)} {what}, but a count lies between 0 and {MOST_PULLS:,}.")
        if number is not None and not is_short(number):  # an expected count need not be whole
            raise Unsolvable(f"{name} has about {number_text(number)} {what}, which is not a count.")
    for parameter in (*(arm.prior or ()), *(arm.posterior or ())):
        if parameter.is_positive is False:
            raise Unsolvable(f"A Beta parameter must be above 0, but {name} has {number_text(parameter)}.")
    if arm.pays is not None:
        check_chances([payout.chance for payout in arm.pays], f"the rewards of {name}")
    return changed(arm, pulls=pulls, total=reward_sum)

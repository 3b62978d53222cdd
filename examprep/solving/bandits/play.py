"""Going through `history`, and what it leaves for a part that continues."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.notation.formula import total
from examprep.notation.printing import number_text
from examprep.problem.bandit import Arm, Pull
from examprep.problem.fields import changed
from examprep.solving.bandits import gradient, policies, thompson, ucb
from examprep.solving.bandits.estimates import estimate, has_step_size
from examprep.solving.bandits.facts import check_traced, given_arms
from examprep.solving.bandits.posteriors import posterior
from examprep.solving.bandits.record import Arms, Seen
from examprep.solving.work import Work


def played(work: Work) -> Arms:
    """The arms after `history`."""
    arms = Arms({name: Seen(name, arm) for name, arm in given_arms(work.setup).items()})
    history = work.setup.history or []
    check_traced(sum(pull.arm is None or pull.draws is not None for pull in history), len(arms.all))
    pending: list[tuple[str, sympy.Expr | None]] = []
    for pull in history:
        name = pull.arm
        if name is None or pull.draws is not None:
            arms, pending = arms.after(pending), []
            name = _chosen(work, arms, pull)
            arms = replace(arms, has_chosen=True)
        pending.append((name, pull.reward))
    return arms.after(pending)


def _chosen(work: Work, arms: Arms, pull: Pull) -> str:
    number, method = arms.rounds + 1, "thompson" if pull.draws else policies.method(work)
    missing = Missing(f"history.{arms.rounds}.arm", f"the arm of pull {number}, which is left to chance,")
    if method != "thompson" and method not in policies.DETERMINISTIC:
        raise missing
    work.row = f"Pull {number}"
    try:
        if method == "thompson":
            tied = thompson.by_draws(work, arms, pull.draws or thompson.given_draws(arms))
        else:
            tied = policies.decided(work, arms, method)
    finally:
        work.row = ""
    if pull.arm is None and len(tied) > 1:
        raise Missing(missing.key, f"the arm of pull {number}, for which {' and '.join(tied)} tie,")
    if pull.arm is not None and pull.arm not in tied:
        raise Unsolvable(f"Pull {number} is given as {pull.arm}, but {tied[0]} has the largest draw.")
    return pull.arm or tied[0]


def check_horizon(work: Work, arms: Arms) -> None:
    """`horizon` counts the pulls of every arm, with or without those of `history`."""
    horizon, counts = work.setup.horizon, [arm.count for arm in arms.all]
    if horizon is None:
        return
    made = sympy.S(total(count for count in counts if count is not None))
    is_complete = len(counts) > 1 and None not in counts and made != 0
    spare = [horizon - made, horizon - made + arms.rounds]
    if spare[1].is_negative or (is_complete and all(each.is_number and each != 0 for each in spare)):
        raise Unsolvable(f"The pulls add up to {number_text(made)}, but the horizon is {number_text(horizon)}.")


def carry_on(work: Work, arms: Arms) -> None:
    """Leave the statistics as a continuing part needs them: with `history` folded into the arms."""
    setup, scrap = work.setup, work.aside(same_run=True)
    with suppress(Unsolvable):
        work.leaves |= _time_left(scrap, arms)
    if not arms.rounds and not (has_step_size(work) and any(arm.given.rewards for arm in arms.all)):
        return
    # Draws and hints are for the round after `history` only if that is the whole record
    is_spent = arms.has_chosen or (arms.rounds > 0 and any(arm.given.pulls != 0 for arm in arms.all))
    bandit = {arm.name: _folded(scrap, arm, is_spent) for arm in arms.all}
    work.leaves |= {"bandit": bandit, "history": None, "horizon": None}
    if "gradient" in policies.implied_methods(setup):
        work.leaves |= _gradient_left(scrap, arms, bandit)


def _time_left(work: Work, arms: Arms) -> dict[str, Any]:
    t, counts = ucb.stated_time(work, arms), [arm.count for arm in arms.all]
    if t is None:
        return {}
    if len(counts) == 1 or None in counts or t - total(counts) not in (0, 1):
        return {"t": t}
    reading = {ucb.TIME.key: "pulls" if t == total(counts) else "round"}
    return {"t": None, "conventions": (work.setup.conventions or {}) | reading}


def _folded(work: Work, arm: Seen, is_spent: bool) -> Arm:
    given = changed(arm.given, draw=None, hint=None) if is_spent else arm.given
    if not arm.later and not (given.rewards and has_step_size(work)):
        return given
    facts = dict.fromkeys(("rewards", "total", "failures", "estimate", "posterior"))
    with suppress(Unsolvable):
        if given.posterior:
            facts["posterior"] = posterior(work, arm)
        if has_step_size(work) or given.total is None:
            facts["estimate"] = estimate(work, arm)
        elif given.rewards is not None or given.pulls == 0:
            facts["rewards"] = [*(given.rewards or []), *arm.later_rewards]
        else:
            facts["total"] = given.total + total(arm.later_rewards)
    return changed(given, pulls=arm.count, **facts)


def _gradient_left(work: Work, arms: Arms, bandit: Mapping[str, Arm]) -> dict[str, Any]:
    try:
        now = gradient.learned(work, arms)
    except Unsolvable:
        return {"bandit": {name: changed(arm, preference=None) for name, arm in bandit.items()}, "initial": None}
    moved = {name: changed(arm, rewards=None, preference=now.preferences[name]) for name, arm in bandit.items()}
    return {"bandit": moved, "baseline": now.baseline}

"""An arm's estimated value: the sample average, or with a step size the running estimate."""

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.notation.formula import Operand, total
from examprep.notation.names import Name
from examprep.notation.printing import number_text
from examprep.solving.bandits.facts import given_arms
from examprep.solving.bandits.record import Seen, earned, pulls
from examprep.solving.checks import can_be_share, is_rounding_of
from examprep.solving.rules import rule
from examprep.solving.updating import DIGITS, EXACT_UPDATES, K, N, T, move_towards
from examprep.solving.work import Work

SYMBOLIC_UPDATES = 50


@rule("Sample mean", "x̄_i", total="S_i", pulls="n_i")
def sample_mean(total: Operand, pulls: Operand) -> Operand:
    return total / pulls


def has_step_size(work: Work) -> bool:
    """A gradient bandit's α moves its preferences, not its estimates."""
    return work.setup.alpha is not None and work.setup.method != "gradient"


def estimate_symbol(work: Work) -> str:
    return "Q" if has_step_size(work) else "x̄"


def estimate(work: Work, arm: Seen) -> sympy.Expr:
    return _running_estimate(work, arm) if has_step_size(work) else _average(work, arm)


def step_size(work: Work, n: sympy.Expr | None, t: sympy.Expr | None) -> sympy.Expr:
    """α for an arm's n-th reward, in round t. Either may be unknown."""
    alpha = work.setup.alpha
    if alpha is None:
        raise Missing("alpha", "the step size α")
    if alpha.has(K):
        raise Unsolvable("A bandit has no episodes k. Write α in n (the arm's rewards so far) or t (the round).")
    for symbol, value in ((N, n), (T, t)):
        if value is None and alpha.has(symbol):
            raise Unsolvable(f"α depends on {symbol}, which the pulls given do not fix. List them under `history`.")
    size = alpha.xreplace({N: n, T: t})
    if not can_be_share(size):
        raise Unsolvable(f"α = {number_text(alpha)} does not stay between 0 and 1.")
    return size


def _starting_value(work: Work, arm: Seen) -> sympy.Expr:
    if arm.given.estimate is not None and not arm.given.rewards:
        return arm.given.estimate
    if not arm.given.rewards and (arm.given.pulls or arm.given.total):
        raise arm.missing("estimate", "the current estimate")
    if work.setup.initial is None:
        raise Missing("initial", f"the starting estimate of arm {arm.name}")
    return work.setup.initial


def _average(work: Work, arm: Seen) -> sympy.Expr:
    given = arm.given
    if given.estimate is not None and given.total is not None and given.pulls:
        _check_estimate(arm, given.total / given.pulls)
    elif not arm.later and given.estimate is not None:
        return given.estimate
    if not arm.later and all(fact is None for fact in (given.total, given.failures, given.posterior)):
        if given.pulls is None and work.setup.initial is not None:
            return work.setup.initial
        raise arm.missing("estimate", "the estimated value")
    if (count := pulls(work, arm)) == 0:
        return _starting_value(work, arm)
    return arm.step(work, "x̄", sample_mean, total=earned(work, arm), pulls=count)


def _check_estimate(arm: Seen, derived: sympy.Expr) -> None:
    if arm.given.estimate is not None and not is_rounding_of(arm.given.estimate, derived):
        raise Unsolvable(
            f"The estimate of {arm.name} is given as {number_text(arm.given.estimate)}, but its rewards make it "
            f"{number_text(derived)}. A starting value belongs under `initial`."
        )


def _trail(work: Work, name: str) -> list[sympy.Expr]:
    """An arm's estimate after each of its rewards so far, kept so that no update is made twice."""
    return []


def _running_estimate(work: Work, arm: Seen) -> sympy.Expr:
    listed = arm.given.rewards or []
    rewards, trail = [*listed, *arm.later_rewards], work.once(_trail, arm.name)
    if not trail:
        trail.append(_starting_value(work, arm))
    outer = work.row
    for index in range(len(trail) - 1, len(rewards)):
        work.row = f"Reward {index + 1} from {arm.name}"
        alpha = step_size(work, *_n_and_t(work, arm, index))
        inputs = {"old": _kept_short(work, trail[-1], index), "alpha": alpha, "target": rewards[index]}
        trail.append(work.step(f"update/{arm.name}/{index}", Name("Q", (arm.name,)), move_towards, **inputs))
    work.row = outer
    if listed:
        _check_estimate(arm, trail[len(listed)])
    return trail[len(rewards)]


def _n_and_t(work: Work, arm: Seen, index: int) -> tuple[sympy.Expr | None, sympy.Expr | None]:
    listed, others = len(arm.given.rewards or []), (work.setup.bandit or {}).values()
    n = None if arm.given.pulls is None else arm.given.pulls - listed + index + 1
    if len(others) == 1:
        return n, n
    if index < listed or not work.setup.alpha.has(T):  # type: ignore[union-attr]
        return n, None
    before = work.once(rounds_before)
    return n, None if before is None else before + arm.later[index - listed][0] + 1


def rounds_before(work: Work) -> sympy.Expr | None:
    """The rounds played before `history`, if they are known."""
    counts = [arm.pulls for arm in given_arms(work.setup).values()]
    return None if None in counts else total(counts)


def _kept_short(work: Work, value: sympy.Expr, updates: int) -> sympy.Expr:
    if value.free_symbols and updates >= SYMBOLIC_UPDATES:
        raise Unsolvable(f"An estimate in symbols is followed for at most {SYMBOLIC_UPDATES} rewards.")
    if updates == EXACT_UPDATES or (value.is_number and not value.is_Number and updates >= 3):
        work.note(f"The exact estimate grows too long, so it is carried as a decimal of {DIGITS} digits.")
        return value.evalf(DIGITS)
    return value

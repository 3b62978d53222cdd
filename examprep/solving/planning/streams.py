"""The return of a stream of rewards, from any time."""

import sympy

from examprep.errors import Diverges, Missing, Unsolvable
from examprep.notation.formula import compare, total
from examprep.notation.names import Name
from examprep.problem.model import Plan
from examprep.solving.planning.formulas import sure_reward
from examprep.solving.returns import MOST_REWARDS, cyclic_return, discounted_return, endless_return, joined_return
from examprep.solving.work import Work


def stream_return(work: Work, name: Name, plan: Plan, gamma: sympy.Expr | None, time: int = 0) -> sympy.Expr:
    """The return once `time` rewards have gone by."""
    if (count := len(plan.rewards) + len(plan.forever)) > MOST_REWARDS:
        raise Unsolvable(f"{count} rewards are too many for one return: the limit is {MOST_REWARDS}.")
    first, cycle = _from_time(plan, time)
    if not cycle and not any(reward != 0 for reward in first[1:]):
        if not first:
            work.reason("No reward is left to collect, so the return is 0.")
        return work.step(str(name), name, sure_reward, reward=total(first[:1]))
    if gamma is None:
        raise Missing("gamma", "the discount factor γ")
    work.reason("The first reward counts in full, and each later one is discounted once more.")
    if not cycle:
        return work.step(str(name), name, discounted_return, rewards=first, gamma=gamma)
    if not first:
        return _endless(work, name, cycle, gamma)
    head = first[0]
    if first[1:]:
        head = work.step(f"{name}/first", Name("G_{first}", name.of), discounted_return, rewards=first, gamma=gamma)
    rest = _endless(work, Name("G_{rest}", name.of), cycle, gamma)
    return work.step(str(name), name, joined_return, first=head, gamma=gamma, delay=sympy.S(len(first)), rest=rest)


def _from_time(plan: Plan, time: int) -> tuple[list[sympy.Expr], list[sympy.Expr]]:
    """The rewards that remain, and the cycle that follows them, unless it pays nothing."""
    late = max(0, time - len(plan.rewards))
    if late and not plan.forever:
        raise Unsolvable(f"The episode ends after {len(plan.rewards)} rewards, so it has no return after {time}.")
    turn = late % len(plan.forever) if late else 0
    cycle = plan.forever[turn:] + plan.forever[:turn]
    return plan.rewards[time:], cycle if any(reward != 0 for reward in cycle) else []


def _endless(work: Work, name: Name, cycle: list[sympy.Expr], gamma: sympy.Expr) -> sympy.Expr:
    if gamma.is_number and compare(gamma, sympy.S.One) == 0:
        raise Diverges("The return diverges: with γ = 1, rewards that never end have no sum.")
    work.reason("The endless rewards form a geometric series, which has a sum because γ < 1.")
    if len(cycle) == 1:
        return work.step(str(name), name, endless_return, reward=cycle[0], gamma=gamma)
    once = work.step(f"{name}/cycle", Name("G_{cycle}", name.of), discounted_return, rewards=cycle, gamma=gamma)
    return work.step(str(name), name, cyclic_return, cycle=once, gamma=gamma, length=sympy.S(len(cycle)))

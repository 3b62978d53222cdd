"""Play followed round by round: which steps explored, and what may happen before any reward is seen."""

from collections import defaultdict
from collections.abc import Mapping

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.notation.formula import Operand, total
from examprep.notation.names import Name
from examprep.notation.printing import number_text
from examprep.problem.fields import changed
from examprep.solving.bandits import policies
from examprep.solving.bandits.facts import check_traced
from examprep.solving.bandits.record import Arms, Seen
from examprep.solving.exploration import EXPLORATION
from examprep.solving.rules import rule
from examprep.solving.work import Work

MOST_RECORDS = 200  # the different records that a forecast may pass through
Tally = tuple[tuple[int, sympy.Expr], ...]  # each arm's pulls and total


@rule("Total probability", "P(a)", records=["P(h)"], shares=["π(a|h)"])
def total_probability(records: Operand, shares: Operand) -> Operand:
    return total(record * share for record, share in zip(records, shares, strict=True))


def greedy_at_each_step(work: Work, arms: Arms) -> list[tuple[str, tuple[str, ...]]]:
    """For each pull of `history`, the arm played and the arms that were greedy just before."""
    if not arms.rounds:
        raise Missing("history", "the order of the pulls")
    if not work.setup.bandit and not work.setup.actions:
        raise Missing("bandit", "the list of all the arms, played or not,")
    check_traced(arms.rounds, len(arms.all))
    pulls = sorted((index, arm.name, reward) for arm in arms.all for index, reward in arm.later)
    now, scrap = Arms({arm.name: Seen(arm.name, arm.given) for arm in arms.all}), work.aside()
    steps, rows = [], []
    for index, name, reward in pulls:
        values = policies.estimates(scrap, now)
        greedy = scrap.best(f"greedy/{index}", Name("A"), values)
        steps.append((name, greedy))
        verdict = "greedy or random" if name in greedy else "random"
        rows.append((str(index + 1), *values.values(), ", ".join(greedy), name, reward, verdict))
        now = now.after([(name, reward)])
    work.table(["Step", *(Name("Q", (name,)) for name in arms.by_name), "Greedy", "Played", "Reward", "So"], rows)
    return steps


def exploratory(work: Work, arms: Arms) -> tuple[int, ...]:
    steps = work.once(greedy_at_each_step, arms)
    work.reason("A step must have been exploratory when the arm played was not among those with the best estimate.")
    return tuple(number for number, (name, greedy) in enumerate(steps, 1) if name not in greedy)


def possibly_exploratory(work: Work, arms: Arms) -> tuple[int, ...]:
    steps = work.once(greedy_at_each_step, arms)
    if work.convention(EXPLORATION) == "others":
        work.reason("A random pick avoids the greedy choice, so it is ruled out where the only greedy arm was played.")
        return tuple(number for number, (name, greedy) in enumerate(steps, 1) if greedy != (name,))
    work.reason("A random pick can land on the greedy arm too, so any step may have been exploratory.")
    return tuple(range(1, len(steps) + 1))


def is_forecast(work: Work, arms: Arms) -> bool:
    """Whether the question is about rounds whose rewards are not yet known."""
    unplayed = all(arm.given.pays and not arm.count and arm.given.estimate is None for arm in arms.all)
    return unplayed and work.setup.horizon is not None and policies.method(work) in ("ucb", "greedy")


def forecast(work: Work, arms: Arms) -> dict[str, sympy.Expr]:
    """Each arm's chance in the round after `horizon` more, over every way in which those can go."""
    horizon, scrap = work.setup.horizon, work.aside()
    if (
        not (horizon is not None and horizon.is_Integer and horizon >= 0)
        or work.setup.t
        or work.setup.alpha is not None
    ):
        raise Unsolvable("A forecast needs a whole number of rounds as `horizon`, sample averages, and no `t`.")
    records: Mapping[Tally, sympy.Expr] = {((0, sympy.S.Zero),) * len(arms.all): sympy.S.One}
    passed = 0
    for _ in range(int(horizon)):
        records = _one_round_on(scrap, arms, records)
        if (passed := passed + len(records)) > MOST_RECORDS:
            raise Unsolvable(f"These rounds can go in more than {MOST_RECORDS} ways, which is the limit.")
    choices = {tally: _choices(scrap, arms, tally) for tally in records}
    work.table(
        [*(f"{name}: total / pulls" for name in arms.by_name), "Chance", "Played next"],
        [
            (*(f"{number_text(s)} / {n}" for n, s in tally), p, " or ".join(choices[tally]))
            for tally, p in records.items()
        ],
    )
    work.reason("Weigh each possible record by its chance, and split a tie evenly.")
    found = {}
    for name in arms.by_name:
        shares = {tally: sympy.Rational(1, len(tied)) for tally, tied in choices.items() if name in tied}
        inputs = {"records": [records[tally] for tally in shares], "shares": list(shares.values())}
        found[name] = work.step(f"forecast/{name}", Name("π", (name,)), total_probability, **inputs)
    return found


def _choices(work: Work, arms: Arms, tally: Tally) -> tuple[str, ...]:
    seen = {
        arm.name: Seen(arm.name, changed(arm.given, pulls=sympy.Integer(n), total=s, hint=None))
        for arm, (n, s) in zip(arms.all, tally, strict=True)
    }
    return policies.decided(work, Arms(seen), policies.method(work))


def _one_round_on(work: Work, arms: Arms, records: Mapping[Tally, sympy.Expr]) -> dict[Tally, sympy.Expr]:
    following: dict[Tally, sympy.Expr] = defaultdict(int)
    for tally, chance in records.items():
        tied = _choices(work, arms, tally)
        for place, arm in enumerate(arms.all):
            for payout in (arm.given.pays or []) if arm.name in tied else []:
                moved = (tally[place][0] + 1, tally[place][1] + payout.reward)
                following[(*tally[:place], moved, *tally[place + 1 :])] += chance * payout.chance / len(tied)
    return {tally: sympy.expand(chance) for tally, chance in following.items()}

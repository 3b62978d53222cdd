"""Upper confidence bounds: play the arm whose mean plus bonus is largest."""

from collections.abc import Mapping
from dataclasses import dataclass

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.notation.formula import Operand, best_names, total
from examprep.notation.names import Name
from examprep.notation.printing import number_text
from examprep.solving.bandits.bonuses import bonus_rule, is_ucb1
from examprep.solving.bandits.estimates import estimate, estimate_symbol
from examprep.solving.bandits.record import Arms, Seen, by_arm, pulls, rounds, rounds_played
from examprep.solving.checks import is_rounding_of
from examprep.solving.rules import Convention, rule
from examprep.solving.solution import Bars
from examprep.solving.updating import DIGITS
from examprep.solving.work import Work

CHOICE = Name("A_{UCB}")
EXACT_ROUNDS = 50  # of play; after them the bonuses on the way are decimals, as exact roots are slow to build
TIME = Convention(
    "ucb-time", {"pulls": "The t of ln t is the number of pulls so far.", "round": "The t of ln t is the coming round."}
)
HINTS = Convention("hints", {"exact": "The bonuses are exact.", "rounded": "The bonuses are the paper's rounded ones."})


@rule("The coming round", "t", pulls=["n_i"])
def coming_round(pulls: Operand) -> Operand:
    return total(pulls) + 1


@rule("UCB index", "UCB_i", mean="x̄_i", bonus="b_i")
def ucb_index(mean: Operand, bonus: Operand) -> Operand:
    return mean + bonus


def mean_in_index(work: Work, arms: Arms, arm: Seen) -> sympy.Expr:
    return estimate(work, arm)


def count_in_bonus(work: Work, arm: Seen) -> sympy.Expr:
    return pulls(work, arm)


def stated_time(work: Work, arms: Arms) -> sympy.Expr | None:
    """A stated t goes up with each pull: from before `history` if it fits there, else from the first choice."""
    t, history = work.setup.t, work.setup.history or []
    if t is None:
        return None
    start = next((index for index, pull in enumerate(history) if pull.arm is None), len(history))
    before = total(arm.given.pulls or 0 for arm in arms.all)
    if before and t - before in (0, 1) and t - before < start:
        start = 0
    t += arms.rounds - start
    if (t - before - arms.rounds).is_negative or (t - 1).is_negative:
        made = number_text(sympy.S(before + arms.rounds))
        raise Unsolvable(
            f"t = {number_text(t)} does not fit the {made} pulls made: it is at least that, and at least 1."
        )
    return t


def time(work: Work, arms: Arms) -> sympy.Expr:
    """The t of ln t."""
    if (stated := stated_time(work, arms)) is not None:
        counts = [arm.count for arm in arms.all]
        if len(counts) > 1 and None not in counts and (stated - total(counts) - 1).is_positive:
            work.note(f"t = {number_text(stated)} is as stated, though the pulls add up to {total(counts)}.")
        return stated
    if len(arms.all) > 1 and all(arm.count is not None or arm.given.posterior for arm in arms.all):
        counts = [pulls(work, arm) for arm in arms.all]
    elif work.setup.horizon is not None and not work.setup.history:
        counts = [work.setup.horizon]
    elif len(arms.all) > 1:
        return rounds(work, arms)  # names the count that is missing
    else:
        raise Missing("t", "the number of rounds t")
    is_coming = _hints_use_coming_round(work, arms, total(counts)) or work.convention(TIME) == "round"
    return work.step(f"t/{arms.rounds}", Name("t"), coming_round if is_coming else rounds_played, pulls=counts)


def is_untried(work: Work, arm: Seen) -> bool:
    """Whether it has no pulls, and so an infinite bonus."""
    if (arm.count is None and not arm.given.posterior) or pulls(work, arm) != 0:
        return False
    return not _exact_bonus(work, sympy.Integer(2), sympy.S.Zero).is_finite


def bonus(work: Work, arms: Arms, arm: Seen) -> sympy.Expr:
    hint = _hint(arms, arm)
    if hint is not None and arm.count is None and not arm.given.posterior:
        return hint
    if is_untried(work, arm):
        return sympy.oo
    formula, constants = bonus_rule(work.setup)
    inputs = {"n": work.use(count_in_bonus)(work, arm), **constants}
    if "t" in formula.symbols:
        t, is_on_the_way = work.once(time, arms), EXACT_ROUNDS < arms.rounds < len(work.setup.history or [])
        inputs["t"] = t.evalf(DIGITS) if is_on_the_way and work.setup.bonus is None else t
    exact = work.step(f"bonus/{arm.name}/{arms.rounds}", Name("b", (arm.name,)), formula, **inputs)
    if hint is None:
        return exact
    _check_hint(work, arm, hint, inputs.get("t", sympy.S.One))
    return hint if work.convention(HINTS) == "rounded" else exact


@dataclass(frozen=True)
class Index:
    mean: sympy.Expr | None  # None for an untried arm
    bonus: sympy.Expr
    value: sympy.Expr


def index(work: Work, arms: Arms, arm: Seen) -> Index:
    if is_untried(work, arm):
        return Index(None, sympy.oo, sympy.oo)
    mean, extra = work.use(mean_in_index)(work, arms, arm), work.once(bonus, arms, arm)
    if mean.is_number and not 0 <= mean <= 1 and is_ucb1(work.setup):
        work.note("UCB1's guarantee assumes rewards between 0 and 1, and these are not. The index is as asked.")
    id, name = f"index/{arm.name}/{arms.rounds}", Name("UCB", (arm.name,))
    return Index(mean, extra, work.step(id, name, ucb_index, mean=mean, bonus=extra))


def indices(work: Work, arms: Arms, wanted: list[Seen]) -> dict[str, Index]:
    if "t" in bonus_rule(work.setup)[0].symbols and any(arm.count for arm in wanted):
        work.once(time, arms)  # first, so that it stands outside the arms' rows
    return by_arm(work, wanted, lambda work, arm: work.once(index, arms, arm))


def choose(work: Work, arms: Arms) -> tuple[tuple[str, ...], Mapping[str, sympy.Expr]]:
    """The arms that may be played next, and the indices that decide it."""
    id = f"ucb/{arms.rounds}"
    if untried := {arm.name: sympy.oo for arm in arms.all if is_untried(work, arm)}:
        chosen = work.best(id, CHOICE, untried)
        work.reason("An arm that has never been pulled has an infinite bonus, so it is played before any other.")
        return chosen, {}
    found = indices(work, arms, arms.all)
    values = {name: each.value for name, each in found.items()}
    is_last = arms.rounds == len(work.setup.history or [])
    if is_last:
        _show_indices(work, arms, found)
    chosen = work.best(id, CHOICE, values)
    if is_last:
        _explain(work, arms, found, chosen)
    return chosen, values


def _show_indices(work: Work, arms: Arms, found: Mapping[str, Index]) -> None:
    header = ["Arm", Name("n"), Name(estimate_symbol(work)), "Bonus", "Index"]
    rows = [[name, arms.by_name[name].count, x.mean, x.bonus, x.value] for name, x in found.items()]
    if hinted := _hinted_indices(arms, found):
        header += ["Paper's bonus", "Index with it"]
        rows = [[*row, _hint(arms, arm), hinted[arm.name].evalf()] for row, arm in zip(rows, arms.all, strict=True)]
    work.table(header, rows)
    if all(each.value.is_number for each in found.values()):
        work.show(Bars({name: (each.mean, each.bonus) for name, each in found.items()}))


def _explain(work: Work, arms: Arms, found: Mapping[str, Index], chosen: tuple[str, ...]) -> None:
    reason = f"UCB plays the arm with the largest mean plus bonus: {' or '.join(chosen)}."
    means = {name: each.mean for name, each in found.items()}
    if all(each.value.is_number for each in found.values()):
        if set(chosen).isdisjoint(best_names(means)):
            reason += " Its mean is not the best, but its bonus more than makes up for that."
        elif len(chosen) == 1:
            reason += " Its mean is the best, and no other arm's bonus closes the gap."
    work.reason(reason)
    if hinted := _hinted_indices(arms, found):
        _note_other_choice(work, "the paper's rounded bonuses", hinted, chosen)
    counts = [arm.count for arm in arms.all]
    uses_time = "t" in bonus_rule(work.setup)[0].symbols
    if uses_time and work.setup.t is None and all(n is not None and n.is_number for n in counts):
        played = total(counts)
        t = played + 1 if work.once(time, arms) == played else played
        other = {name: means[name] + _exact_bonus(work, t, n) for name, n in zip(means, counts, strict=True)}
        if all(value.is_number and value.is_real for value in other.values()):
            _note_other_choice(work, f"t = {number_text(t)}", other, chosen)


def _note_other_choice(work: Work, what: str, values: Mapping[str, sympy.Expr], chosen: tuple[str, ...]) -> None:
    other = best_names(values)
    work.note(f"With {what}, the choice {'is the same' if other == chosen else 'changes to ' + ' or '.join(other)}.")


def _exact_bonus(work: Work, t: sympy.Expr, n: sympy.Expr) -> sympy.Expr:
    formula, constants = bonus_rule(work.setup)
    return formula(n=n, **constants, **({"t": t} if "t" in formula.symbols else {}))


def _hint(arms: Arms, arm: Seen) -> sympy.Expr | None:
    return None if arms.has_chosen else arm.given.hint


def _hinted_indices(arms: Arms, found: Mapping[str, Index]) -> dict[str, sympy.Expr]:
    """The indices with the paper's bonuses, if it hands over any that are not the ones in use."""
    bonuses = {arm.name: _hint(arms, arm) or found[arm.name].bonus for arm in arms.all}
    if all(bonuses[name] == each.bonus for name, each in found.items()):
        return {}
    return {name: each.mean + bonuses[name] for name, each in found.items()}


def _hints_use_coming_round(work: Work, arms: Arms, played: sympy.Expr) -> bool:
    def fit(t: sympy.Expr) -> bool:
        return all(is_rounding_of(arm.given.hint, _exact_bonus(work, t, arm.count)) for arm in hinted)

    hinted = [arm for arm in arms.all if _hint(arms, arm) is not None and arm.count]
    if TIME.key in (work.setup.conventions or {}) or fit(played) or not fit(played + 1):
        return False
    work.note("The paper's rounded bonuses fit t as the coming round, so that t is used.")
    return True


def _check_hint(work: Work, arm: Seen, hint: sympy.Expr, t: sympy.Expr) -> None:
    """A hint that fits neither reading of t shows that the paper has other counts, or another bonus."""
    n = pulls(work, arm)
    nearby = [_exact_bonus(work, each, n) for each in (t, t + 1, t - 1)]
    if not any(exact.is_real is not False and is_rounding_of(hint, exact) for exact in nearby):
        raise Unsolvable(
            f"The paper's bonus for {arm.name} is {number_text(hint)}, but t = {number_text(t)} and "
            f"n = {number_text(n)} give {number_text(nearby[0])}. Check the counts, or state `c` or `bonus`."
        )

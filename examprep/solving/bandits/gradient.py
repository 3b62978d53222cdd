"""The gradient bandit: a softmax over preferences, which move with the reward less a baseline."""

from collections.abc import Mapping
from dataclasses import dataclass

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.notation.formula import Operand, exp, total
from examprep.notation.names import Name
from examprep.solving.bandits.estimates import step_size
from examprep.solving.bandits.facts import check_traced
from examprep.solving.bandits.record import Arms
from examprep.solving.exploration import check_exponents
from examprep.solving.rules import Convention, rule
from examprep.solving.updating import DIGITS
from examprep.solving.work import Work

BASELINE = Convention(
    "baseline",
    {
        "before": "The baseline is the average of the rewards before the current one.",
        "including": "The baseline is the average of the rewards including the current one.",
        "fixed": "The baseline stays as given.",
    },
)
SYMBOLIC_ROUNDS = 2
UPDATE = {"h": "H(a)", "alpha": "α", "reward": "R", "baseline": "R̄", "chance": "π(a)"}


@rule("Softmax of the preferences", "π(a)", h="H(a)", preferences=["H(b)"])
def preference_chance(h: Operand, preferences: Operand) -> Operand:
    return exp(h) / total(exp(other) for other in preferences)


@rule("Preference of the arm played", "H(a)", True, **UPDATE)
def played_preference(h: Operand, alpha: Operand, reward: Operand, baseline: Operand, chance: Operand) -> Operand:
    return h + alpha * (reward - baseline) * (1 - chance)


@rule("Preference of another arm", "H(a)", True, **UPDATE)
def other_preference(h: Operand, alpha: Operand, reward: Operand, baseline: Operand, chance: Operand) -> Operand:
    return h - alpha * (reward - baseline) * chance


@rule("Baseline", "R̄", assigns=True, baseline="R̄", reward="R", t="t")
def running_baseline(baseline: Operand, reward: Operand, t: Operand) -> Operand:
    return baseline + (reward - baseline) / t


@dataclass(frozen=True)
class Learned:
    preferences: Mapping[str, sympy.Expr]
    baseline: sympy.Expr | None  # None when the rounds behind it are not known


def learned(work: Work, arms: Arms) -> Learned:
    """The preferences and the baseline after `history`."""
    if any(arm.given.rewards for arm in arms.all):
        raise Unsolvable("A gradient bandit needs the order of all the pulls. List them under `history`.")
    check_traced(arms.rounds, len(arms.all))
    now, before = Learned(_starting_preferences(work, arms), work.setup.baseline), _rounds_before(work, arms)
    played = {
        index: (arm.name, r) for arm in arms.all for (index, _), r in zip(arm.later, arm.later_rewards, strict=True)
    }
    for index in range(arms.rounds):
        work.row = f"Round {index + 1}"
        now = _updated(work, now, index, None if before is None else before + index + 1, *played[index])
    work.row = ""
    if arms.rounds:
        work.reason("A reward above the baseline makes the arm played likelier, and one below it less likely.")
    return now


def chances(work: Work, arms: Arms) -> dict[str, sympy.Expr]:
    return _softmax(work, work.once(learned, arms).preferences, arms.rounds)


def baseline(work: Work, arms: Arms) -> sympy.Expr:
    return _known(work, work.once(learned, arms).baseline)


def _starting_preferences(work: Work, arms: Arms) -> dict[str, sympy.Expr]:
    for arm in arms.all:
        if arm.given.preference is None and work.setup.initial is None:
            raise arm.missing("preference", "the starting preference")
    return {arm.name: work.setup.initial if arm.given.preference is None else arm.given.preference for arm in arms.all}


def _rounds_before(work: Work, arms: Arms) -> sympy.Expr | None:
    """A baseline other than 0 is an average of earlier rewards, which only the arms' `pulls` can count."""
    if work.setup.baseline and all(arm.pulls is None for arm in (work.setup.bandit or {}).values()):
        return None
    counts = [arm.given.pulls for arm in arms.all]
    return None if None in counts else total(counts)


def _known(work: Work, value: sympy.Expr | None) -> sympy.Expr:
    if work.setup.baseline is None and value is None:
        raise Missing("baseline", "the reward baseline")
    if value is None:
        raise Unsolvable("Updating the baseline needs the number of rounds behind it. Give each arm's `pulls`.")
    return value


def _softmax(work: Work, preferences: Mapping[str, sympy.Expr], index: int) -> dict[str, sympy.Expr]:
    values = [_carried(h, index) for h in preferences.values()]
    check_exponents(values)
    return {
        name: work.step(f"softmax/{name}/{index}", Name("π", (name,)), preference_chance, h=h, preferences=values)
        for name, h in zip(preferences, values, strict=True)
    }


def _carried(value: sympy.Expr, rounds: int) -> sympy.Expr:
    """Exact exponentials would nest one level deeper with every round."""
    if value.free_symbols and rounds >= SYMBOLIC_ROUNDS and value.has(sympy.exp):
        raise Unsolvable(f"A gradient bandit in symbols is followed for at most {SYMBOLIC_ROUNDS} rounds.")
    return value.evalf(DIGITS) if value.is_number and not value.is_Number else value


def _updated(work: Work, now: Learned, index: int, t: sympy.Expr | None, played: str, reward: sympy.Expr) -> Learned:
    chance, when = _softmax(work, now.preferences, index), work.convention(BASELINE)
    after = now.baseline if when == "fixed" else None
    if when != "fixed" and t is not None and (now.baseline is not None or t == 1):
        inputs = {"baseline": now.baseline or sympy.S.Zero, "reward": reward, "t": t}
        after = work.step(f"baseline/{index}", Name("R̄"), running_baseline, **inputs)
    used = _known(work, after if when == "including" else now.baseline)
    shared = {"alpha": step_size(work, None, t), "reward": reward, "baseline": used}
    preferences = {
        name: work.step(
            f"preference/{name}/{index}",
            Name("H", (name,)),
            played_preference if name == played else other_preference,
            h=_carried(h, index),
            chance=chance[name],
            **shared,
        )
        for name, h in now.preferences.items()
    }
    return Learned(preferences, after)

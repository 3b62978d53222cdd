"""Wrong ways to add up a return, to look ahead, and to get V from Q."""

from collections.abc import Callable
from typing import Any

import sympy

from examprep.marking.slips.slip import Slip
from examprep.notation.formula import Operand, largest, total
from examprep.problem.fields import changed
from examprep.problem.setup import Setup
from examprep.solving.planning.formulas import best_value, lookahead, policy_average, sure_lookahead
from examprep.solving.planning.lookahead import as_they_stand
from examprep.solving.returns import discounted, discounted_return, endless_return, joined_return
from examprep.solving.work import Replay

WORTHS = ("V", "Q", "policy", "choice", "solution")
RETURNS = ("return", *WORTHS)
Numbers = list[sympy.Expr]


def _summing(wrong: Callable[[Any, Operand], Operand]) -> Replay:
    """`wrong(rewards, γ)` in place of the discounted return."""
    return Replay(swaps={discounted_return: wrong})


def _each_outcome(wrong: Callable[[Operand, Operand, Operand, Operand], Operand], gather: Any = total) -> Replay:
    """`wrong(p, r, γ, V)` in place of each outcome's term of the lookahead."""

    def uncertain(chances: Any, rewards: Any, gamma: Operand, values: Any) -> Operand:
        return gather(wrong(p, r, gamma, v) for p, r, v in zip(chances, rewards, values, strict=True))

    def sure(reward: Operand, gamma: Operand, value: Operand) -> Operand:
        return wrong(1, reward, gamma, value)

    return Replay(swaps={lookahead: uncertain, sure_lookahead: sure})


def _misreading_chances(misread: Callable[[Numbers], Numbers]) -> Replay:
    """The chances of each action's outcomes, and of each arm's payouts, read wrongly."""

    def reread(rows: list[Any]) -> list[Any]:
        chances = [row.chance for row in rows]
        if any(chance is None for chance in chances):
            return rows
        return [changed(row, chance=chance) for row, chance in zip(rows, misread(chances), strict=True)]

    def edit(setup: Setup) -> Setup:
        groups: dict[tuple[str, str | None], list[Any]] = {}
        for row in setup.model or []:
            groups.setdefault((row.state, row.action), []).append(row)
        arms = {name: changed(arm, pays=arm.pays and reread(arm.pays)) for name, arm in (setup.bandit or {}).items()}
        model = [row for rows in groups.values() for row in reread(rows)]
        return changed(setup, model=model or setup.model, bandit=arms or setup.bandit)

    return Replay(edit=edit)


def _discounted_once_more(values: Numbers, gamma: sympy.Expr | None) -> Numbers:
    return values if gamma is None else [gamma * value for value in values]


SLIPS = [
    Slip(
        "return-first-discounted", "discounting the first reward too",
        "The first reward has weight 1. The discount begins with the second.",
        RETURNS,
        Replay(
            swaps={
                discounted_return: lambda rewards, gamma: gamma * discounted_return(rewards, gamma),
                endless_return: lambda reward, gamma: gamma * endless_return(reward, gamma),
                # A longer head has been through the swapped return already
                joined_return: lambda first, gamma, delay, rest: joined_return(
                    gamma * first if delay == 1 else first, gamma, delay, rest
                ),
            }
        ),
        main=True,
    ),
    Slip(
        "return-undiscounted", "adding the rewards without discounting them",
        "A reward that comes k steps later counts γ^k times as much.",
        RETURNS, _summing(lambda rewards, gamma: total(rewards)), main=True,
    ),
    Slip(
        "return-reversed", "discounting the rewards in reverse order",
        "The earliest reward counts in full, and the latest is discounted most.",
        RETURNS, _summing(lambda rewards, gamma: discounted_return(rewards[::-1], gamma)),
    ),
    Slip(
        "return-one-gamma", "using a single γ for all later rewards",
        "The discount compounds: each further step multiplies by γ again.",
        RETURNS, _summing(lambda rewards, gamma: total(rewards[:1]) + gamma * total(rewards[1:])),
    ),
    Slip(
        "return-step-miscounted", "discounting the last reward one step too few",
        "The power of γ is the number of rewards that come before it.",
        RETURNS,
        _summing(
            lambda rewards, gamma: (
                total(discounted(rewards[:-1], gamma)) + gamma ** max(len(rewards) - 2, 0) * total(rewards[-1:])
            )
        ),
    ),
    Slip(
        "endless-over-gamma", "dividing an endless reward by γ",
        "The geometric series 1 + γ + γ² + ... has the sum 1/(1 − γ).",
        RETURNS, Replay(swaps={endless_return: lambda reward, gamma: reward / gamma}),
    ),
    Slip(
        "endless-tail-undiscounted", "adding the endless tail without discounting it",
        "The tail starts later, so its whole sum is discounted once for each reward before it.",
        RETURNS, Replay(swaps={joined_return: lambda first, gamma, delay, rest: first + rest}), main=True,
    ),
    Slip(
        "backup-max-over-landings", "taking the best landing in place of the average",
        "The agent chooses the action, but chance chooses the landing.",
        WORTHS, _each_outcome(lambda p, r, gamma, v: r + gamma * v, largest), main=True,
    ),
    Slip(
        "backup-no-discount", "leaving γ out of the lookahead",
        "The landing's value lies one step ahead, so it is multiplied by γ.",
        WORTHS, _each_outcome(lambda p, r, gamma, v: p * (r + v)), main=True,
    ),
    Slip(
        "backup-reward-discounted", "discounting the reward as well as the landing's value",
        "The reward of this move comes now, so γ multiplies only the value of the landing.",
        WORTHS, _each_outcome(lambda p, r, gamma, v: p * gamma * (r + v)), main=True,
    ),
    Slip(
        "backup-no-probabilities", "adding the outcomes without their probabilities",
        "Only one outcome happens, so each is weighed by its chance.",
        WORTHS, _each_outcome(lambda p, r, gamma, v: r + gamma * v),
    ),
    Slip(
        "backup-reward-unweighted", "adding the reward in full for each landing",
        "An outcome's chance weighs its reward as well as its landing's value.",
        WORTHS, _each_outcome(lambda p, r, gamma, v: r + p * gamma * v),
    ),
    Slip(
        "backup-no-reward", "leaving out the reward of the move",
        "A move is worth its reward plus the discounted value of where it lands.",
        WORTHS, _each_outcome(lambda p, r, gamma, v: p * gamma * v),
    ),
    Slip(
        "backup-reward-alone", "counting the immediate reward alone",
        "A value also counts the future: the discounted value of where the move lands.",
        WORTHS, _each_outcome(lambda p, r, gamma, v: p * r),
    ),
    Slip(
        "value-discounted-again", "discounting again on the way from Q to V",
        "No time passes between a state and its action, and Q already holds the discount.",
        ("V",), Replay(swaps={as_they_stand: _discounted_once_more}), main=True,
    ),
    Slip(
        "value-max-for-policy", "taking the best action in place of the policy's average",
        "A policy's value weighs each action by the chance that the policy takes it.",
        WORTHS, Replay(swaps={policy_average: lambda chances, values: largest(values)}), main=True,
    ),
    Slip(
        "value-mean-for-optimal", "averaging the actions in place of taking the best",
        "The optimal value belongs to an agent that always takes its best action.",
        WORTHS, Replay(swaps={best_value: lambda values: total(values) / len(values)}), main=True,
    ),
    Slip(
        "outcomes-equal-weights", "weighing all outcomes equally",
        "An expectation weighs each outcome by its own chance.",
        ("mean", "R", *WORTHS),
        _misreading_chances(lambda chances: [sympy.Rational(1, len(chances))] * len(chances)),
        main=True,
    ),
    Slip(
        "outcomes-chances-reversed", "giving each of two outcomes the other's chance",
        "Check which outcome has the stated chance, and which has the rest.",
        ("mean", "R", *WORTHS), _misreading_chances(lambda chances: chances[::-1] if len(chances) == 2 else chances),
    ),
]  # fmt: skip

"""What each method plays next, and with what chance."""

from collections.abc import Mapping

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.notation.formula import Operand, total
from examprep.notation.names import Name
from examprep.problem.setup import Setup
from examprep.solving import exploration
from examprep.solving.bandits import METHODS, gradient, regret, thompson, ucb
from examprep.solving.bandits.estimates import estimate
from examprep.solving.bandits.posteriors import posterior_mean
from examprep.solving.bandits.record import Arms, by_arm
from examprep.solving.checks import check_chances
from examprep.solving.rules import rule
from examprep.solving.work import Work

DETERMINISTIC = ("ucb", "greedy", "optimal", "posterior-mean")
FIXED = "fixed"  # the policy that the arms' `chance` gives


@rule("Equal chances among m arms", "π(a)", among="m")
def equal_chance(among: Operand) -> Operand:
    return 1 / among


@rule("Chance of any non-greedy arm", "P", others="m", chance="π(a)")
def any_other_chance(others: Operand, chance: Operand) -> Operand:
    return others * chance


@rule("Expected reward of a round", "E[R]", chances=["π_i"], means=["μ_i"])
def round_reward(chances: Operand, means: Operand) -> Operand:
    return total(chance * mean for chance, mean in zip(chances, means, strict=True))


@rule("Expected pulls", "n_i", rounds="T", chance="π_i")
def expected_pulls(rounds: Operand, chance: Operand) -> Operand:
    return rounds * chance


def implied_methods(setup: Setup) -> list[str]:
    """The method that is named, or else those that the data belong to."""
    if named := setup.method or setup.policy:
        if not isinstance(named, str) or named not in METHODS:
            shown = f"`{named}`" if isinstance(named, str) else "A policy over states"
            raise Unsolvable(f"{shown} is not a bandit method that can be solved. These are: {', '.join(METHODS)}.")
        return [named]
    arms, history = (setup.bandit or {}).values(), setup.history or []
    signs = {
        FIXED: [arm.chance for arm in arms],
        "ucb": [setup.c, setup.bonus],
        "thompson": [*(arm.draw for arm in arms), *(pull.draws for pull in history)],
        "epsilon-greedy": [setup.epsilon],
        "softmax": [setup.temperature],
        "gradient": [setup.baseline, *(arm.preference for arm in arms)],
    }
    return [name for name, facts in signs.items() if any(fact is not None for fact in facts)]


def method(work: Work) -> str:
    methods = implied_methods(work.setup)
    if len(methods) != 1:
        raise Missing("method", "the method that chooses the arm")
    return methods[0]


def true_means(work: Work, arms: Arms) -> dict[str, sympy.Expr]:
    return by_arm(work, arms.all, lambda work, arm: regret.true_mean(work, arms, arm))


def estimates(work: Work, arms: Arms) -> dict[str, sympy.Expr]:
    return by_arm(work, arms.all, estimate)


def marked_greedy(arms: Arms) -> tuple[str, ...]:
    """The arms that the question calls greedy, where it gives no estimates."""
    marked = tuple(arm.name for arm in arms.all if arm.given.greedy)
    if marked and has_estimates(arms):
        raise Unsolvable(f"{marked[0]} is marked `greedy`, but estimates or rewards are given too. Give only one.")
    return marked


def has_estimates(arms: Arms) -> bool:
    return bool(arms.rounds) or any(arm.given.estimate is not None or arm.given.total is not None for arm in arms.all)


def greedy(work: Work, arms: Arms) -> tuple[str, ...]:
    if marked := marked_greedy(arms):
        return marked
    chosen = work.best(f"greedy/{arms.rounds}", Name("A"), estimates(work, arms))
    work.reason("The greedy arm is the one whose estimate is best now, which does not prove it the best arm.")
    return chosen


def optimal(work: Work, arms: Arms) -> tuple[str, ...]:
    if any(map(regret.has_mean, arms.all)) or 0 not in (gaps := regret.gaps(work, arms)).values():
        chosen = work.best("optimal", Name("a^*"), true_means(work, arms))
    else:
        chosen = work.best("optimal", Name("a^*"), {name: -gap for name, gap in gaps.items()})
    work.reason("The optimal arm has the best true mean. In the long run, UCB1 and Thompson sampling settle on it.")
    return chosen


def decided(work: Work, arms: Arms, name: str) -> tuple[str, ...]:
    """The tied choices of a method that leaves nothing else to chance."""
    if name == "posterior-mean":
        return work.best(f"believed/{arms.rounds}", Name("A"), by_arm(work, arms.all, posterior_mean))
    return work.once(ucb.choose, arms)[0] if name == "ucb" else work.once(greedy if name == "greedy" else optimal, arms)


def chances(work: Work, arms: Arms, name: str) -> Mapping[str, sympy.Expr]:
    """Each arm's chance of being played next by the method `name`."""
    if name == "thompson":
        return work.once(thompson.chances, arms)
    if name == "gradient":
        return gradient.chances(work, arms)
    if name == "epsilon-greedy":
        found = _epsilon_greedy(work, arms)
        work.reason("With chance 1 − ε the agent takes a greedy arm, and with chance ε it picks at random.")
        return found
    if name == "softmax":
        return exploration.softmax(work, "softmax", estimates(work, arms))
    if name == FIXED:
        return _fixed_chances(arms)
    sharing = tuple(arms.by_name) if name == "uniform" else decided(work, arms, name)
    if len(sharing) > 1:
        share = work.step("share", Name("π"), equal_chance, among=sympy.Integer(len(sharing)))
    return {arm: sympy.S.Zero if arm not in sharing else share if sharing[1:] else sympy.S.One for arm in arms.by_name}


def _epsilon_greedy(work: Work, arms: Arms) -> dict[str, sympy.Expr]:
    if not (marked := marked_greedy(arms)):
        return exploration.epsilon_greedy(work, "epsilon", estimates(work, arms))
    return {
        name: exploration.epsilon_chance(
            work, f"epsilon/{name}", Name("π", (name,)), name in marked, len(arms.all), len(marked)
        )
        for name in arms.by_name
    }


def _fixed_chances(arms: Arms) -> dict[str, sympy.Expr]:
    stated = {arm.name: arm.given.chance for arm in arms.all if arm.given.chance is not None}
    unstated = [arm for arm in arms.all if arm.name not in stated]
    if unstated and total(stated.values()) != 1:
        raise unstated[0].missing("chance", "the policy's chance")
    check_chances(list(stated.values()), "the arms")
    return {name: stated.get(name, sympy.S.Zero) for name in arms.by_name}


def expected_reward(work: Work, arms: Arms) -> sympy.Expr:
    played = {name: chance for name, chance in work.once(chances, arms, method(work)).items() if chance != 0}
    means = [regret.true_mean(work, arms, arms.by_name[name]) for name in played]
    value = work.step("round-reward", Name("E[R]"), round_reward, chances=list(played.values()), means=means)
    work.reason("Each arm's true mean counts as much as its chance of being played.")
    return value


def expected_counts(work: Work, arms: Arms, default: sympy.Expr | None = None) -> dict[str, sympy.Expr] | None:
    """The expected pulls of a policy that is followed for `horizon` rounds, if that is what the question gives."""
    if any(arm.count is not None or arm.given.posterior for arm in arms.all):
        return None
    methods = implied_methods(work.setup)
    if len(methods) != 1 or methods[0] in ("ucb", "thompson", "gradient"):
        return None
    horizon = default if work.setup.horizon is None else work.setup.horizon
    if horizon is None:
        raise Missing("horizon", "the number of rounds")
    if methods[0] in ("greedy", "epsilon-greedy", "softmax"):
        for arm in arms.all:
            if arm.given.estimate is None and not marked_greedy(
                arms
            ):  # `initial` will not do: a learner's estimates move
                raise arm.missing("pulls", "the number of pulls")
        work.note("The estimates are taken to stay as given in every round.")
    found = work.once(chances, arms, methods[0])
    return by_arm(
        work,
        arms.all,
        lambda work, arm: arm.step(work, "n", expected_pulls, rounds=horizon, chance=found[arm.name]),
    )

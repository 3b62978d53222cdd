"""Fresh bandit questions."""

from math import log, sqrt

from sympy import Integer, Rational

from examprep.practice.variants.kind import Dice, kind, parts
from examprep.practice.variants.vetting import CLEAR_LEAD
from examprep.problem.bandit import Arm, Pull
from examprep.problem.question import Part, Question

TIDY_PULLS = (4, 5, 8, 10, 16, 20, 25, 40)  # a mean over any of these has at most four decimals
REGRET_SLIPS = "regret-counts-best-arm regret-without-best-total realised-for-pseudo-regret"
UCB_SLIPS = "ucb-true-means ucb-log-10 ucb-no-2"
THOMPSON_SLIPS = "beta-no-prior beta-swapped beta-pulls-as-failures"
PULLS_SO_FAR = {"ucb-time": "pulls"}


def played(dice: Dice, count: int, pulls: tuple[int, ...] = TIDY_PULLS) -> dict[str, Arm]:
    """Arms whose successes lie near their true means, and on which UCB1 does not play greedily."""
    while True:
        means, counts = dice.sample(range(20, 90, 5), count), dice.sample(pulls, count)
        wins = [round(dice.gauss(n * mean / 100, sqrt(n) / 2)) for n, mean in zip(counts, means, strict=True)]
        arms = list(zip(means, counts, wins, strict=True))
        is_telling = all(0 < won < n != 2 * won and abs(won / n - mean / 100) > 0.02 for mean, n, won in arms)
        if is_telling and _explores(counts, wins):
            return {
                f"a{number}": Arm(mean=Rational(mean, 100), pulls=Integer(n), total=Integer(won))
                for number, (mean, n, won) in enumerate(arms, 1)
            }


def _explores(counts: list[int], wins: list[int]) -> bool:
    """A rough screen in floats, which spares the exact solver most of the draws that it would refuse."""
    averages = [won / n for won, n in zip(wins, counts, strict=True)]
    *_, second, first = sorted((x + sqrt(2 * log(sum(counts)) / n), x) for x, n in zip(averages, counts, strict=True))
    *_, runner_up, leader = sorted((won + 1) / (n + 2) for won, n in zip(wins, counts, strict=True))
    return min(first[0] - second[0], leader - runner_up) > CLEAR_LEAD and first[1] < max(averages)


def estimated(dice: Dice, count: int) -> dict[str, Arm]:
    return {f"a{number}": Arm(estimate=value / 2) for number, value in enumerate(dice.wholes(count, 1, 7), 1)}


@kind("bandit", "Regret, UCB1 and Thompson sampling", "bandits", f"{REGRET_SLIPS} {UCB_SLIPS} {THOMPSON_SLIPS}")
def three_parts(dice: Dice) -> Question:
    asks = parts("regret", "ucb", "thompson")
    return Question(bandit=played(dice, dice.choice([2, 2, 3])), conventions=PULLS_SO_FAR, parts=asks)


@kind("regret", "Pseudo-regret", "bandits", REGRET_SLIPS)
def regret(dice: Dice) -> Question:
    return Question(bandit=played(dice, dice.choice([3, 4]), tuple(range(3, 31))), parts=parts("regret"))


@kind("ucb", "UCB1", "bandits", UCB_SLIPS)
def ucb(dice: Dice) -> Question:
    return Question(bandit=played(dice, dice.choice([2, 3, 3])), conventions=PULLS_SO_FAR, parts=parts("ucb"))


@kind("thompson", "Thompson sampling", "bandits", THOMPSON_SLIPS)
def thompson(dice: Dice) -> Question:
    wins, losses = dice.wholes(2, 1, 9), dice.wholes(2, 1, 9)
    arms = {f"a{i + 1}": Arm(total=wins[i], failures=losses[i]) for i in range(2)}
    prior = dice.choice([(1, 1), (1, 1), (2, 2), (2, 3), (3, 1)])
    return Question(bandit=arms, prior=(Integer(prior[0]), Integer(prior[1])), parts=parts("thompson"))


@kind("epsilon-greedy", "ε-greedy choice", "bandits", "greedy-chance-without-exploring epsilon-for-each-action")
def epsilon_greedy(dice: Dice) -> Question:
    return Question(
        method="epsilon-greedy",
        epsilon=dice.percent(10, 15, 20, 24, 30, 40, 60),
        bandit=estimated(dice, dice.choice([3, 4, 5])),
        conventions={"exploration": "all"},
        parts=parts("probability"),
    )


@kind("estimate", "A constant step size", "bandits", "old-value-not-subtracted")
def estimate(dice: Dice) -> Question:
    start, *rewards = dice.wholes(4, -3, 12)
    return Question(bandit={"a1": Arm(rewards=rewards)}, initial=start, alpha=dice.alpha(), parts=parts("estimate(a1)"))


@kind("softmax", "Softmax choice", "bandits")
def softmax(dice: Dice) -> Question:
    temperature = dice.percent(50, 200, 250)
    return Question(method="softmax", temperature=temperature, bandit=estimated(dice, 3), parts=parts("probability"))


@kind("gradient", "A gradient bandit", "bandits")
def gradient(dice: Dice) -> Question:
    start = Integer(dice.randint(0, 2))
    arms = {f"a{number}": Arm(preference=start) for number in range(1, dice.choice([2, 4]) + 1)}
    baseline, reward = dice.wholes(2, 1, 9)
    return Question(
        method="gradient",
        bandit=arms,
        alpha=dice.alpha(),
        baseline=baseline,
        conventions={"baseline": "fixed"},
        history=[Pull(arm=dice.choice(list(arms)), reward=reward)],
        parts=[Part(ask="preference")],
    )

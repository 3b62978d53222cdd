"""The solver against independent computations."""

import math
import random

import pytest
import sympy
from scipy import integrate, stats

from examprep.solving.bandits.integrals import exact_chances, numerical_chances
from tests.solving.bandits.solved import part, values

SEEDS = range(8)


def by_quadrature(betas):
    def chance(i):
        def beats_all(u):
            x = stats.beta.ppf(u, *betas[i])
            return math.prod(stats.beta.cdf(x, *other) for j, other in enumerate(betas) if j != i)

        return integrate.quad(beats_all, 0, 1, epsabs=1e-9)[0]

    return [chance(i) for i in range(len(betas))]


def history_of(pulls):
    return "history: [" + ", ".join(f"{{arm: {arm}, reward: {reward}}}" for arm, reward in pulls) + "]"


@pytest.mark.parametrize("seed", range(30))
def test_exact_chances_sum_to_one_and_match_the_numerical_ones(seed):
    rng = random.Random(seed)
    size = rng.choice([3, 20, 150])
    betas = [(rng.randint(1, size), rng.randint(1, size)) for _ in range(rng.randint(2, 6))]
    exact = exact_chances(betas)
    assert sum(exact) == 1
    assert numerical_chances(betas) == pytest.approx([float(each) for each in exact], abs=1e-10)


@pytest.mark.parametrize(
    "betas",
    [[(12, 10), (11, 10), (1, 1)], [(0.5, 0.5), (14.5, 6.5)], [(5000, 4000), (5050, 4000)], [(0.3, 2), (0.1, 1)]],
)
def test_chances_match_scipy(betas):
    data = "bandit: {" + ", ".join(f"{i}: {{posterior: {list(each)}}}" for i, each in enumerate(betas)) + "}"
    found = values(data, "probability, method: thompson")
    assert [float(each) for each in found] == pytest.approx(by_quadrature(betas), abs=1e-7)


def test_a_billion_pulls_follow_the_normal_limit():
    spread = math.sqrt(2 * 0.25 / 1e9)
    chances = numerical_chances([(5e8 + 2e4, 5e8 - 2e4), (5e8, 5e8)])
    assert chances[0] == pytest.approx(stats.norm.cdf(2e-5 / spread), abs=1e-7)


def test_beating_a_uniform_draw_is_the_mean_even_for_extreme_parameters():
    for a, b in [(0.001, 0.002), (1e9, 0.001), (1, 1e9), (0.01, 50)]:
        assert numerical_chances([(a, b), (1, 1)]) == pytest.approx([a / (a + b), b / (a + b)], abs=1e-9)


@pytest.mark.parametrize("seed", SEEDS)
def test_gaps_times_pulls_is_the_best_total_less_the_expected_total(seed):
    rng = random.Random(seed)
    arms = [(sympy.Rational(rng.randint(-20, 20), 10), rng.randint(0, 50)) for _ in range(rng.randint(2, 8))]
    data = "bandit: {" + ", ".join(f"{i}: {{mean: {mean}, pulls: {n}}}" for i, (mean, n) in enumerate(arms)) + "}"
    assert values(data, "regret") == [sum(n for _, n in arms) * max(arms)[0] - sum(mean * n for mean, n in arms)]


@pytest.mark.parametrize("seed", SEEDS)
def test_ucb_plays_as_a_float_loop_does(seed):
    rng = random.Random(seed)
    seen = [[rng.randint(1, 999) / 1000] for _ in range(3)]
    data = "bandit: {" + ", ".join(f"{i}: {{rewards: {each}}}" for i, each in enumerate(seen)) + "}\nmethod: ucb\n"
    rewards = [rng.randint(1, 999) / 1000 for _ in range(10)]
    for t, reward in enumerate(rewards, 3):
        max(seen, key=lambda r: sum(r) / len(r) + math.sqrt(2 * math.log(t) / len(r))).append(reward)
    data += "history: [" + ", ".join(f"{{reward: {reward}}}" for reward in rewards) + "]"
    assert [float(each) for each in values(data, "estimate")] == pytest.approx([sum(r) / len(r) for r in seen])


@pytest.mark.parametrize("seed", SEEDS)
def test_gradient_preferences_match_a_float_loop(seed):
    rng = random.Random(seed)
    pulls = [(rng.randrange(3), rng.randint(-3, 3)) for _ in range(12)]
    h, baseline = [0.0] * 3, 0.0
    for t, (arm, reward) in enumerate(pulls, 1):
        whole = sum(map(math.exp, h))
        h = [x + 0.3 * (reward - baseline) * ((i == arm) - math.exp(x) / whole) for i, x in enumerate(h)]
        baseline += (reward - baseline) / t
    data = "bandit: {0: {}, 1: {}, 2: {}}\nalpha: 0.3\ninitial: 0\nbaseline: 0\n" + history_of(pulls)
    assert [float(each) for each in values(data, "preference")] == pytest.approx(h)


def test_a_long_running_estimate_turns_to_decimals_and_matches_a_float_loop():
    rng = random.Random(0)
    rewards, q = [rng.randint(0, 9) for _ in range(1200)], 5.0
    for reward in rewards:
        q += 0.1 * (reward - q)
    (answer,) = part(f"bandit: {{a: {{rewards: {rewards}}}}}\nalpha: 0.1\ninitial: 5", "estimate").answers
    assert answer.value.is_Float
    assert float(answer.value) == pytest.approx(q)

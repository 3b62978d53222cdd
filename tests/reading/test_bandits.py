"""Bandit questions as people write them. Every expected value is worked out here, by hand or by formula."""

import random
from math import exp, log, sqrt

import pytest

from tests.reading.verdicts import solved_parts

pytestmark = pytest.mark.usefixtures("rules_only")

PAST_PAPER = """2031-01-q82031Q08Multi-armed bandits — UCB1 & Thompson Samplingmedium4 pts

A MAB with binary rewards has the arms $\\{a_1, a_2\\}$ and runs for a horizon $T = 8$. Here is the reward $R_t$ of \
each round (only the played arm's reward is revealed): TABLE 1. With the expected rewards $\\mu_1 = 0.75$ and \
$\\mu_2 = 0.25$, find the expected regret over $T$. 2. Which arm does UCB1 choose in round $t = 9$? Use \
$\\sqrt{\\frac{2\\ln 8}{5}} \\simeq 0.91$ and $\\sqrt{\\frac{2\\ln 8}{3}} \\simeq 1.18$. Explain. 3. Which arm is \
Thompson Sampling (uniform Beta prior at $t=0$) more likely to choose at $t = 9$? Write the two posterior distributions.
"""
FLATTENED = "``` t 1 2 3 4 5 6 7 8 Reward from a1 1 1 0 1 1 Reward from a2 0 1 0 ```"
INTACT = """

| t | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 |
|---|---|---|---|---|---|---|---|---|
| Reward from a1 | 1 | | 1 | 0 | | 1 | | 1 |
| Reward from a2 | | 0 | | | 1 | | 0 | |

"""


def values(text):
    """Each part's answers, which must all be there."""
    parts = solved_parts(text, ".md")
    assert [part.get("reason") for part in parts if part["status"] != "solved"] == []
    return [[answer["value"] for answer in part["answers"]] for part in parts]


def close(*numbers):
    return [pytest.approx(number) if isinstance(number, int | float) else number for number in numbers]


def ucb(mean, pulls, t):
    return mean + sqrt(2 * log(t) / pulls)


@pytest.mark.parametrize("table", [FLATTENED, INTACT], ids=["flattened", "intact"])
def test_three_part_past_paper(table):
    assert values(PAST_PAPER.replace("TABLE ", table + " " * (table is FLATTENED))) == [
        [1.5],
        close(ucb(4 / 5, 5, 8), ucb(1 / 3, 3, 8), ["a1"]),
        close([5, 2], [2, 3], 37 / 42, 5 / 42, ["a1"]),
    ]


def test_ten_arm_past_paper():
    text = (
        r"A stochastic MAB has 10 arms with real expected rewards $\mu = (0.5, 0.2, 0.1, 0.0, 0.2, 0.4, 0.6, 0.1, 0.1, "
        r"0.3)$. 1. To which arm does Thompson Sampling converge as $T \to \infty$? 2. If the arms were pulled $T_1 = 5"
        r", T_2 = 50, T_3 = 10, T_4 = 5, T_5 = 10, T_6 = 10, T_7 = 5, T_8 = 10, T_9 = 2, T_{10} = 10$ times, find the "
        "pseudo-regret so far."
    )
    assert values(text) == [[["7"]], [43.5]]


@pytest.mark.parametrize("seed", range(8))
def test_flattened_table_with_any_arms_and_rewards(seed):
    draw = random.Random(seed)
    rows = [[draw.randint(0, 1) for _ in range(draw.randint(2, 6))] for _ in range(draw.randint(2, 5))]
    means = [draw.randint(1, 19) / 20 for _ in rows]
    rounds = sum(map(len, rows))
    table = " ".join(f"Reward from a{arm} {' '.join(map(str, row))}" for arm, row in enumerate(rows, 1))
    truth = ", ".join(rf"$\mu_{arm} = {mean}$" for arm, mean in enumerate(means, 1))
    text = (
        f"A MAB with binary rewards runs for $T = {rounds}$. ``` t {' '.join(map(str, range(1, rounds + 1)))} {table} "
        f"``` 1. With the expected rewards {truth}, find the regret. 2. Compute the UCB1 indices."
    )
    regret, indices = values(text)
    assert regret == close(sum((max(means) - mean) * len(row) for mean, row in zip(means, rows, strict=True)))
    assert indices[:-1] == close(*(ucb(sum(row) / len(row), len(row), rounds) for row in rows))


SOLVED = [
    ("True means 2, 5 and 9 for A, B and C. The greedy arm is B, and ε = 0.3. Expected reward per step?", [5.1]),
    ("Two of 5 arms are tied for the best estimate, and ε = 0.1. Chance of a given one of the tied arms?", [0.47]),
    ("Prior Beta(1, 1). Of 30 bulbs, 22 flowered. Posterior?", [[23, 9]]),
    ("Prior Beta(1, 1). She bakes 20 loaves and 12 collapse. Posterior of the success rate?", [[9, 13]]),
    ("Prior Beta(2, 2). A coin is flipped 12 times and did not land heads on 9 of them. Posterior?", [[5, 11]]),
    ("Means 1, 3 and 5. What is the regret of always pulling arm 2 for 50 steps?", [100]),
    ("An arm's sample mean is 6.5. Its 10th reward is 9. What is the new mean?", [6.75]),
    ("Q_1 = 4 and Q_{n+1} = Q_n + 0.5 (R_n - Q_n) for an arm. R_1 = 0 and R_2 = 6. Find Q_3.", [4]),
    ("Three arms have true means μ = (0.6, 0.2, 0.5) and were pulled T = (10, 4, 6) times. Pseudo-regret?", [2.2]),
    ("Means 0.9, 0.6 and 0.3. Every arm was pulled 10 times, except the third, pulled 4 times. Regret?", [5.4]),
    ("The true means are 0.8 for A and 0.5 for B. We played B, A, B, B, A. Regret of the last two rounds?", [0.3]),
    ("Means 2, 4 and 9. A player picks an arm uniformly at random. Find the expected regret over 30 rounds.", [120]),
    ("Mean costs are 12 for Ring and 9 for Quay, and lower is better. Ring was taken 6 times. Find the regret.", [18]),
    ("Arm A: 7/10 wins. Arm B: 3/5 wins. Give the posteriors under uniform priors.", [[8, 4], [4, 3]]),
    ("My belief about a coin is Beta(4, 6). I toss it five more times and see four heads. Revise it.", [[8, 7]]),
    ("With Jeffreys' prior, an arm has 3 successes and 1 failure. What is the posterior?", [[3.5, 1.5]]),
    (
        "An arm's estimate is 5. With step size 0.2 it pays 10 and then 0. Give the estimate after each reward.",
        [6, 4.8],
    ),
    ("The mean of the first 9 rewards is 3, and the 10th reward is 8. What is the new mean?", [3.5]),
    ("An arm pays 10 with probability 0.3 and -1 otherwise. What is its expected reward?", [2.3]),
    ("With ε = 0.2 and five arms, what is the probability that ε-greedy does not take the greedy arm?", [0.16]),
    ("Q = (1, 3, 2), ε = 0.3, and exploration picks among the non-greedy arms only. P(arm 3)?", [0.15]),
    ("Softmax at temperature 0.5, with Q(L) = 1 and Q(R) = 2. How likely is R?", [1 / (1 + exp(-2))]),
    ("At t = 40 an arm has mean 0.4 from 9 pulls. Find its UCB index with the bonus 3/(n + 1).", [0.7]),
    ("Over 200 rounds A (mean 0.65) was pulled 150 times and B (mean 0.45) 50 times. Regret per round?", [0.05]),
    ("The true means are 4 and 1, and the arms were pulled 3 and 2 times. Find the expected total reward.", [14]),
    ("A has Beta(3, 1) and B has Beta(8, 2). Which arm has the highest posterior mean?", [0.75, 0.8, ["B"]]),
    ("Does the step size α_n = 1/√n satisfy the Robbins-Monro conditions?", [["no"]]),
    ("Means 0.2, 0.5 and 0.8. Each player gets 30 pulls and spreads them evenly. What is the regret?", [9]),
    ("Means 0.3, 0.5, 0.9. We pull the first 2 times, the second 3 times and the third 5 times. Regret?", [2.4]),
    ("The estimate is 8 and the step size 0.5. The arm pays 2 three times. New estimate?", [2.75]),
    ("The estimate is 8 and the step size 0.5. It gets a reward of 2 twice. New estimate?", [3.5]),
    ("An arm's mean is 4 after 5 pulls. Two more pulls give 11 each. New mean?", [6]),
    ("Arm A paid 2 three times and 5 once. Arm B paid 4 twice. Sample means?", [2.75, 4]),
    ("An arm won 4 of 10 plays. With a uniform prior, what is the probability that the next play pays?", [5 / 12]),
    ("A coin is tossed 20 times and all but 6 tosses are heads. Prior Beta(2, 2). Posterior?", [[16, 8]]),
    ("Means 0.2, 0.45 and 0.7. Pulls: 12 / 18 / 30. Regret?", [10.5]),
    ("Give the softmax probabilities for values 0 and 2 at temperature 2.", [1 / (1 + exp(1)), 1 / (1 + exp(-1))]),
    ("An arm starts from Beta(1, 1) and has 3 successes and 1 failure. What are α and β now?", [[4, 2]]),
    ("An arm's estimate starts at 0. It pays 4 and 8. What is the estimate now? Hint: one of the gaps is large.", [6]),
    ("An arm's estimate starts at 0. It moves a quarter of the way to each reward. It pays 4 and 8. Estimate?", [2.75]),
    ("With step size 0.5, an estimate starts at 8. The arm pays 0 three times in a row. What is the estimate?", [1]),
    ("Means 0.5 and 0.2, pulled 10 and 5 times. Which of the following is the regret?\na) 1\nb) 1.5\nc) 2", [1.5]),
    ("Arms A and B have true means 0.5 and 0.2, pulled 10 and 5 times. What is the regret over the 15 parcels?", [1.5]),
    (
        "A softmax has exp(τQ(a))/Σ_b exp(τQ(b)). Q(a) = 0 and Q(b) = 1. Take τ = 2. What is the probability of b?",
        [1 / (1 + exp(-2))],
    ),
    (r"The means are μ1=0.5\mu_1=0.5 and μ2=0.2\mu_2=0.2, with n1=10n_1=10 and n2=5n_2=5 pulls. Regret?", [1.5]),
    ("Softmax at temperature 1. Estimates: left 1, right 1. Convert the estimates to probabilities.", [0.5, 0.5]),
    ("The best arm has mean 0.8. In 100 rounds my expected total reward was 70. Regret?", [10]),
    ("Prior Beta(1, 1). The keeper caught 7 balls and missed 2. Posterior?", [[8, 3]]),
    ("Prior Beta(1, 1). 3 of 10 attempts miss. Posterior?", [[8, 4]]),
    ("Prior Beta(2, 2) on the chance that a loaf is edible. Of 9 loaves, 6 are edible. Posterior?", [[8, 5]]),
    ("Log: A: 1, B: 0, A: 0, B: 0, A: 1. Sample averages?", [2 / 3, 0]),
    ("8 arms, ε-greedy with ε = 0.4. Chance of one particular arm that isnt the greedy one?", [0.05]),
    ("An arm has 3 wins in 4 pulls, at t = 9. Treating a win as reward 1, give its UCB1 index.", [ucb(0.75, 4, 9)]),
    (
        "Three arms have true means 1, 2 and 4. Each is tried 5 times, and then the agent commits to the best for the "
        "remaining 85 rounds. Regret?",
        [25],
    ),
    ("Arm 2 has mean 0.8 and arm 1 has mean 0.5. They were pulled 10 and 30 times respectively. Regret?", [9]),
    ("An arm has mean 0.5 from 6 pulls. Compute its UCB1 index, using ln 12.", [ucb(0.5, 6, 12)]),
    ("Q starts at 10, with step size 0.25. The machine dealt 2, 6 and 1. What is Q now?", [5.875]),
    ("The fifth reward of an arm is 8. The mean of the previous four was 3. New mean?", [4]),
    ("An arm has averaged 30 clicks over 3 pulls. The fourth pull gets 50. New average?", [35]),
    ("Prior Beta(4, 6). In a trial, 13 patients are cured and 7 are not. Posterior?", [[17, 13]]),
    ("Action values are 1, 2 and 3. Give the ε-greedy policy for ε = 0.3.", [0.1, 0.1, 0.8]),
    ("Arm A won 6 times out of 8 and arm B once out of 2. Give the sample means.", [0.75, 0.5]),
    ("An arm has mean 3 after 4 pulls. The fifth pull pays nothing. New mean?", [2.4]),
    ("Arms L and R start at Beta(1, 1). Log: L win, R loss, L loss, L win, R loss. Posteriors?", [[3, 2], [1, 3]]),
    ("Arm A won 3 of 5, and arm B half of its 4. Sample means?", [0.6, 0.5]),
    ("Prior Beta(2, 3). Successes: 6. Trials: 10. Posterior?", [[8, 7]]),
    ("An arm's estimate is 6 and the step size 0.25. It is pulled twice and pays 4 both times. Estimate?", [5.125]),
    ("A player puts probabilities 0.5, 0.3, 0.2 on arms whose means are 4, 10, 1. Expected reward of a play?", [5.2]),
    ("Means 2, 3 and 5, horizon T = 90. Each arm is pulled 4 times. Regret in the exploration phase?", [20]),
]


@pytest.mark.parametrize(("text", "expected"), SOLVED)
def test_everyday_question(text, expected):
    assert values(text) == [close(*expected)]


def test_arms_keep_their_story_names_and_an_untried_one_comes_first():
    text = "UCB1 has shown jazz 3 times (mean 0.7) and rock 4 times (mean 0.8). It has never shown folk."
    assert values(f"{text} Which is shown next?")[0][-1] == ["folk"]


def test_a_request_comes_before_the_pull_that_is_told_after_it():
    text = (
        "Thompson sampling holds Beta(3, 2) for arm 1 and Beta(2, 2) for arm 2, and draws 0.4 and 0.7. "
        "Which arm is played? It pays 1. What is the posterior of arm 2 now?"
    )
    assert values(text) == [[["2"], [3, 2]]]


def test_only_the_played_arms_reward_counts_where_all_are_shown():
    text = """| round | played | A | B |
|---|---|---|---|
| 1 | A | 1 | 0 |
| 2 | B | 1 | 0 |
| 3 | A | 0 | 1 |

Compute the sample mean of each arm."""
    assert values(text) == [[0.5, 0]]


@pytest.mark.parametrize("method", ["SARSA", "Q-learning", "TD(0)", "UCB1"])
def test_update_rule_is_written_out(method):
    [rules] = values(f"Write the update rule for {method}.")
    assert {"SARSA": "Q(S', A')", "Q-learning": "max", "TD(0)": "V(S')", "UCB1": "ln"}[method] in str(rules).replace(
        "′", "'"
    )


def test_a_name_of_two_words_is_kept_whole():
    text = "Main Street averages 0.5 over 10 pulls and Park Lane averages 0.6 over 4. Which does UCB1 choose?"
    assert values(text)[0][-1] == ["Park Lane"]


REFUSED = [
    "I get 3 with probability 0.2, else I lose 1. What's the value of this arm?",
    "An estimate starts at 0, with step size 0.5. The rewards, latest back to earliest, were 16, 4, 8. Estimate?",
    "The prior is Beta(4, 4). Nine jobs come out clean and three are smudged. What is the posterior mean?",
    "Here ε = 0.8 is the probability of exploiting. There are four arms. How likely is the greedy arm?",
    "An arm's estimate starts at 0. It pays 4 and 8. We are a third of the way through the term. Give the estimate.",
    r"The means are μ1=0.5\mu_1=0.5 and μ2=0.2\mu_2=0.2. The arms were pulled 1010 and 55 times. Find the regret.",
    "The first entry was a mistake, so drop it. An arm paid 2, 4, 6. What is the sample mean?",
    "The means are 0.2 and 0.5, with 10 and 5 pulls. Give the regret as a percentage of the maximum.",
    "The means are 0.2 and 0.5, with 10 and 5 pulls. What is the regret relative to a uniform policy?",
    "Means 0.2, 0.5, 0.8, pulls 10, 5, 3 each day for a week. What is the regret?",
    "An arm paid 2, 4, 6. The first reward is void. What is the sample mean?",
    "Arm A: mean 0.7, 20 pulls. Arm B: mean 0.5, 3 pulls. Which arm has the lower UCB1 index?",
    "Arm A: mean 0.7, 20 pulls. Arm B: mean 0.5, 3 pulls. Which arm does UCB1 avoid?",
    "Q = (1, 3, 2), ε-greedy with ε = 0.3. How many times in 100 steps do we expect arm 1?",
    "Prior Beta(1, 1). In 10 pulls the arm won 3 times in a row. Posterior?",
    "Arm A has sample mean 0.6 from 30 pulls and arm B 0.4 from 10. What is the pseudo-regret?",
    "In 50 rounds arm 1 (mean 0.7) was pulled 30 times and arm 2 (mean 0.5) 25 times. Find the regret.",
    "An advert was shown 10 times and clicked 12 times. Give its posterior from a uniform prior.",
    "Arm 1 paid 1, 0, 1. Arm 2 paid 0, 1. Compute the KL-UCB indices.",
    "An arm paid 2, 0, 3. Give its Beta posterior from a uniform prior.",
    "An arm pays 4 with probability 0.5 and 1 with probability 0.4. What is its expected reward?",
    "Use UCB with exploration constant c. Arm 1 has mean 0.5 from 10 pulls, arm 2 0.4 from 3. Which is next?",
    "With a constant step size, an arm that starts at 0 pays 1, 2 and 3. What is its estimate?",
    "Using last week's prior, an arm has 3 successes and 4 failures. Give the posterior.",
    "Q = (1, 3, 2) and ε = 0.3. Given that the agent explores, what is the probability of arm 1?",
    "Q = (1, 3, 2) and ε = 0.3. What is the probability of picking arm 1 or arm 3?",
    "Q = (2, 2, 1), ε = 0.3, and ties go to the lowest index. What is the probability of arm 1?",
    "Arm A: mean 0.7, 20 pulls. Arm B: mean 0.5, 3 pulls. Arm B is closed today. Which arm does UCB1 pull?",
    "Q(a) = 1, Q(b) = 2 and Q(c) = . With ε = 0.3, what is the probability of b?",
    "The means are 0.9, 0.6 and 0.3. Every arm was pulled 10 times except arm 3. What is the regret?",
    "An arm's rewards were 3, 7, 2 and 8. What is their geometric mean?",
    "Means 1, 3 and 5. The arms are played in turn for 31 rounds. What is the regret?",
    "An arm's estimate is 6 and the step size 0.25. The next reward is 8 below the estimate. New estimate?",
    "The true means are 1, 2 and 6, but the learner's estimates are wrong. With ε = 0.3, what is its expected reward?",
    "An arm's rewards were 3, 7, 2 and 8. What is the sample mean? Use only the last two.",
    "A uniform prior, 3 successes and 2 failures. What is the probability that the success rate is above 0.5?",
    "| round | A | B |\n|---|---|---|\n| 1 | 1 | 0 |\n| 2 | 0 | 1 |\n\nCompute the UCB1 indices.",
    "Prior Beta(1, 1). He made 7 throws and missed 2. Posterior?",
    "Prior Beta(2, 2) on the chance that a part fails. Of 10 parts, 3 fail. Posterior?",
    "UCB1: A has mean 0.5 from 4 pulls, B has mean 0.4 from 2. Which assumption does UCB1 make?",
    "Arm 1 is at Beta(5, 3), arm 2 at Beta(2, 2). Thompson sampling drew two values. Which arm did it pull?",
    "Prior Beta(1, 9), then 4 clicks in 10 impressions. Give the mean of the prior.",
    "An arm paid 4, 2, 9, but the first three pulls were faulty. What is its sample average?",
    "The posterior of an arm is Beta(4, 3). It has been pulled 5 times with 3 successes. What is the posterior mean?",
    "Two Bernoulli arms have means 0.4 and 1.2. They were pulled 5 and 9 times. What is the regret?",
    "Arm A wins with probability 1.5 and arm B with probability 0.5. Each is pulled 4 times. What is the regret?",
    "Prior Beta(1, 1). He plays 12 games and his opponent wins 5. What is the posterior?",
    "Prior Beta(1, 1). He takes 12 shots and the goalie saves 5 of them. What is the posterior?",
    "Prior Beta(1, 1). His rival wins 5 of their 12 games. What is the posterior?",
    "Prior Beta(1, 1). He takes 12 shots and 5 are saved. What is the posterior for scoring?",
    "Arm A was pulled 6 times and arm B 4 times. Compute the UCB1 index of each arm, using 2.3.",
    "Arms A, B and C. B has true mean 0.8, C has 0.2 and A has 0.5. The pull counts are 10, 30 and 5. Regret?",
    "Means 0.5 and 0.8. Arm 2 was pulled 10 times, and arm 1 20 more times than that. Regret?",
    "Means 0.9 and 0.5. Arm 2 is pulled 10 times, arm 1 20 times, arm 2 10 times. Regret?",
    "Q(A) = 2, Q(B) = 5 and ε = 0.3. How much more likely is B than A?",
    "Q = (2, 2, 1) and ε = 0.3. What is the probability of the greedy action?",
    "Q(A) = 1, Q(B) = 3, step size 0.5. It pulls A rather than B and receives 5. New estimates?",
    "After a reward of 8 the estimate is 6. The step size is 0.5, and the next reward is 2. New estimate?",
    "The posterior is Beta(8, 7) after 6 successes and 4 failures. One more success is seen. New posterior?",
    "Prior Beta(6, 2). The striker then scores, misses, scores, scores and misses. Posterior?",
    "An arm paid 8, and before that 4. The step size is 0.5, starting from 0. Estimate?",
    "An arm with average 2 pays 8, making 4 pulls in all. New average?",
    "Means 0.3, 0.5, 0.9. We play 1, 1, 3, 2, 1, 3, ... Regret?",
    "| arm | mean | rank |\n|---|---|---|\n| A | 0.3 | 1 |\n| B | 0.2 | 2 |\n\nCompute the UCB1 indices.",
    "Means 0.2, 0.5 and 0.9. Arm 3 was pulled 5 times and the others 10 times in total. Regret?",
    "Arm A has Beta(3, 2). Arm B has Beta(2, 5). The chosen arm pays 1. Give both posteriors.",
    "| arm | success probability | reward |\n|---|---|---|\n| A | 0.25 | 8 |\n| B | 0.75 | 4 |\n\nExpected reward?",
    "Uniform prior. 8 customers walked past and 3 bought. Posterior?",
    "UCB1: A has mean 0.4 from 10 pulls, B has mean 0.6 from 5. Which arm has been played most?",
    "The agent's table holds 18, 15 and 11. The true means are 14, 20 and 11, and ε = 0.15. Expected reward per step?",
    "The true means are 14, 20 and 11, but the agent has no idea of them. ε = 0.15. Expected reward of ε-greedy?",
    "ε-greedy with ε = 0.2. Besides the greedy arm there are 4 arms. Probability of the greedy arm?",
    "Means 0.9 and 0.5. We play 1, 2, 2, 1, 2 and then repeat that sequence. Regret?",
    "Means 0.9 and 0.5. We play 2, 1, 2, 2. What is the regret in round 4?",
    "Arms A and B have mean prices 3 and 5. A buyer uses A 5 times and B 10 times. Regret?",
    "An arm's estimate is 3, n = 5 (counting the new reward), R = 8. New estimate?",
    "α = 0.5, initial estimate 0. The rewards are 4, 8, 2. What is the estimate before the third reward?",
    "| arm | B | A |\n|---|---|---|\n| mean | 0.2 | 0.6 |\n\nThe pulls are 10 and 30. Regret?",
]


@pytest.mark.parametrize("text", REFUSED)
def test_what_cannot_be_known_is_not_answered(text):
    [part] = solved_parts(text, ".md")
    assert (part["answers"], bool(part["reason"])) == ([], True)


@pytest.mark.parametrize(("second", "expected"), [("the next pull is", [3, 4]), ("the pull after that is", [4, 4])])
def test_a_supposed_pull_counts_later_only_if_the_text_goes_on_from_it(second, expected):
    text = (
        "An arm has posterior Beta(3, 3).\n(a) What is the posterior if the next pull is a success?\n"
        f"(b) What is the posterior if {second} a failure?"
    )
    assert values(text) == [[[4, 3]], [expected]]


def test_a_part_may_ask_the_same_of_another_arm():
    text = "ε-greedy, ε = 0.2, estimates oak = 1, elm = 3.\n(a) What is the chance of oak?\n(b) Do likewise for elm."
    assert values(text) == [close(0.1), close(0.9)]


def test_a_supposed_reward_replaces_the_one_that_was_told():
    text = (
        "An arm has average 4 after 3 pulls. The next pull pays 8.\n(a) New average?\n"
        "(b) What would it have been had that pull paid 0?"
    )
    assert values(text) == [[5], [3]]


def test_all_of_a_count_in_a_request_is_pulls_and_no_mean():
    text = (
        "| bait | true rate | pulls |\n|---|---|---|\n| Worm | 0.8 | 30 |\n| Fly | 0.5 | 10 |\n\n"
        "(a) What is the expected regret?\n(b) What would the expected regret have been had all 40 hooks been Fly?"
    )
    assert values(text) == [close(3), close(12)]


def test_a_list_of_all_the_arms_does_not_repeat_the_request():
    text = (
        "UCB1: oak has mean 0.5 from 4 pulls, elm has mean 0.4 from 2.\n"
        "(a) What is the index of elm?\n(b) The next hint is: oak / elm"
    )
    assert solved_parts(text, ".md")[1]["answers"][-1]["value"] == ["elm"]


def test_the_same_probability_is_that_of_the_part_before():
    text = "Softmax, Q(A) = 2, Q(B) = 5.\n(a) Probability of A at τ = 3?\n(b) The same probability at τ = 1."
    assert values(text)[1][0] == pytest.approx(1 / (1 + exp(3)))


def test_a_reward_supposed_instead_is_that_of_the_same_arm():
    text = (
        "UCB1: A has mean 0.6 from 10 pulls, B has mean 0.5 from 2.\n"
        "(a) A is pulled and pays 1. Index of A?\n(b) Suppose it had paid 0. Index of A?"
    )
    assert values(text) == [close(ucb(7 / 11, 11, 13)), close(ucb(6 / 11, 11, 13))]


@pytest.mark.parametrize("again", ["What if the reward is 0?", "Repeat with reward 0.", "Redo the update for R = 0."])
def test_an_update_that_is_done_again_starts_from_the_same_estimate(again):
    assert values(f"An arm has Q = 4, step size 0.5 and reward 8.\n(a) New estimate?\n(b) {again}") == [[6], [2]]


def test_a_verb_and_a_linking_word_name_no_arms():
    text = (
        "Two arms have means 0.3 and 0.8. One pulls 100 times, whereof 20 with the worse arm. "
        "What is the expected regret?"
    )
    (part,) = solved_parts(text, ".md")
    assert part["status"] != "solved" or part["answers"][-1]["value"] == pytest.approx(10)


def test_the_arm_that_the_draws_chose_is_not_the_likeliest_after_its_reward():
    text = (
        "Thompson sampling: oak is Beta(8, 2) and elm is Beta(3, 3). The samples are 0.55 for oak and 0.7 for elm. "
        "The chosen arm gives reward 1.\n(a) Which arm is chosen?\n(b) Give its new posterior."
    )
    choice, update = solved_parts(text, ".md")
    assert choice["status"] != "solved" or choice["answers"][-1]["value"] == ["elm"]
    assert update["status"] != "solved" or update["answers"][-1]["value"] == [4, 3]

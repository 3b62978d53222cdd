"""Bandit questions that a word or two turn into another one, and their neighbours that must still be answered."""

from math import exp, log, sqrt

import pytest

from tests.reading.verdicts import solved_parts

pytestmark = pytest.mark.usefixtures("rules_only")

REWARDS = "Arm A gave rewards 2, 0, 4, 0, 9. "
RECORDS = "A has mean 0.5 from 10 pulls, B 0.6 from 30. "
PLAYED = "Three arms have means 0.9, 0.6 and 0.4 and were pulled 0, 30 and 10 times. "
EXPLORER = "An ε-greedy agent with ε = 0.2 has 4 arms. "
BELIEF = "With a Beta(1,1) prior, "


def answers(text):
    return [answer["value"] for part in solved_parts(text, ".md") for answer in part["answers"]]


@pytest.mark.parametrize(
    "text",
    [
        REWARDS + "What is the average of its nonzero rewards?",
        REWARDS + "What is the trimmed mean reward?",
        REWARDS + "What is the mean squared reward?",
        RECORDS + "Which arm is less attractive to a greedy agent?",
        RECORDS + "Which arm does UCB1 neglect?",
        RECORDS + "What is the average UCB1 index?",
        RECORDS + "What is A's UCB1 index after one more pull of B?",
        PLAYED + "Find the regret against the best arm that was tried.",
        PLAYED + "What is the regret per suboptimal pull?",
        EXPLORER + "What is the probability that the greedy arm is picked by accident?",
        EXPLORER + "What is the probability that it deviates from the greedy arm?",
        "A bet pays 10 with probability 0.3 and -2 otherwise. What is the expected reward when it wins?",
        "Thompson sampling draws 0.6 for A and 0.3 for B. A sale of A earns 10, one of B 25. Which is offered?",
        "Q(A) = 2, Q(B) = 3, α = 0.5. A pays 6, whereas B would have paid 9. What are the estimates now?",
        "Arms have means 0.8 and 0.5. In 100 rounds the worse arm was avoided 70 times. What is the regret?",
        "Arms A, B, C have true means 1, 2, 9. With probability ε = 0.2 it plays A, else the best. Expected reward?",
        "An arm pays either 2 or 10. What is its sample average?",
    ],
)
def test_a_narrowed_question_is_not_answered_as_the_plain_one(text):
    assert answers(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (PLAYED + "How much regret has the grower run up?", [14]),
        (BELIEF + "a seed is planted 20 times and refuses to sprout 6 times. What is the posterior?", [[15, 7]]),
        (BELIEF + "a coin tossed 20 times lands tails 6 times. What is the posterior?", [[15, 7]]),
        (BELIEF + "there are 6 successes and 2 failures. What is the posterior after a further success?", [[8, 3]]),
        ("Means are 4 and 9. The first arm is played on 12 of 30 days, the second on the rest. Find the regret.", [60]),
        ("A policy puts 0.6 on arm 1 and 0.4 on arm 2. The means are 1 and 5. What is the expected reward?", [2.6]),
        ("Q_n = 2, n = 4 and R_n = 6. Find the new sample average.", [3]),
        ("Estimates are a = 3, b = 7, c = 1, and ε = 0.3. What is the probability of choosing b?", [0.8]),
        (BELIEF + "an ad that cost 90 euros is shown 20 times and clicked 5 times. Give the posterior.", [[6, 16]]),
        ("An arm is at Beta(3, 2) and fails twice in a row. What is it now?", [[3, 4]]),
        ("Q_n is the sample average after n − 1 rewards. If Q_5 = 3 and R_5 = 8, what is Q_6?", [4]),
        ("With step size 1/n and Q1 = 0, compute the estimates Q2, Q3 and Q4 for the rewards 4, 2, 9.", [4, 3, 5]),
        ("Q starts at 8 and α = 0.5. The arm pays 4 every time. What is the estimate after 2 pulls?", [5]),
        ("Arm A: 1, 0, 1, 1 Arm B: 0, 1 Arm C: 0, 0 Find the sample means.", [0.75, 0.5, 0]),
        ("The actions and rewards are a, 1, b, 0, a, 3, b, 2. What are the sample averages?", [2, 1]),
        (
            "An agent gets stuck on an arm with mean 0.4 while the best has mean 0.7. Find its regret after 50 rounds.",
            [15],
        ),
        ("The arms have means 0.3, 0.6 and 0.5. In 200 rounds a learner collects 95 in total. Find its regret.", [25]),
        (
            "True values are 1 and 9. An ε-greedy agent has ε = 0.2. Find the expected reward of the optimal policy.",
            [9],
        ),
        (
            "Q(A) = 1, Q(B) = 2. Give the softmax probability of B for τ = 1 and for τ = 2.",
            [1 / (1 + exp(-1)), 1 / (1 + exp(-0.5))],
        ),
        (
            "Thompson sampling has L at Beta(3, 5) and R at Beta(4, 2). It draws 0.6 for L and 0.4 for R, and the arm "
            "that gets played pays 1. Write both posteriors.",
            [[4, 5], [4, 2]],
        ),
    ],
)
def test_its_neighbour_is_answered(text, expected):
    assert answers(text) == [pytest.approx(value) for value in expected]


def test_a_time_told_after_a_chosen_pull_holds_that_pull():
    text = (
        "UCB1 got 0.8 from arm 1 and 0.3 from arm 2.\n(a) Which arm is played at t = 3?\n"
        "(b) That pull returns 0.2. Compute both indices at t = 4."
    )
    assert answers(text)[3:5] == pytest.approx([0.5 + sqrt(log(4)), 0.3 + sqrt(2 * log(4))])

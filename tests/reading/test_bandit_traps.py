"""Bandit questions in which a number, or the request, is not what it first seems. None may be answered."""

import pytest

from tests.reading.verdicts import solved_parts

pytestmark = pytest.mark.usefixtures("rules_only")

PLAYED = " A is pulled 10 times and B 20 times. What is the regret?"
MEANS = "Arms have means 0.8 and 0.5 and are pulled 30 and 10 times. "
AVERAGE = " What is its sample average?"
STEP = "Q = 4, α = 0.5, reward 8. "
EXPLORER = "Q(A) = 1, Q(B) = 2, ε = 0.2. "
FLAT = "With a uniform prior, "

OTHER_NUMBERS = [
    "Arm A has variance 0.9 and arm B has variance 0.6." + PLAYED,
    "Arm A has a risk of 0.6 and arm B a risk of 0.4." + PLAYED,
    "Arm A has a regret of 0.3 per pull and arm B of 0.1 per pull." + PLAYED,
    "Arms A and B have expected losses 0.3 and 0.6." + PLAYED,
    "Arm A pays 2 dollars on average and arm B pays 50 cents on average." + PLAYED,
    "Ads A and B have click rates of 8 and 5 per thousand." + PLAYED,
    "Arm A is optimal. The means are 0.4 for A and 0.7 for B." + PLAYED,
    "Arm A has median reward 0.6 over 10 pulls and arm B median reward 0.4 over 5 pulls. Give the UCB1 indices.",
    "Arm A's highest reward was 9 and arm B's was 7. Which arm has the higher sample average?",
    "Arms have means 0.9, 0.6, 0.4 and were pulled 10, 20, 30 thousand times. What is the regret?",
    "Arms have means 0.8 and 0.5. Arm 1 was available 30 times and arm 2 10 times. What is the regret?",
    "Route A took 30, 34 and 32 minutes. Route B took 25 and 27 minutes. Which route does a greedy commuter choose?",
    "Mean commute: bus 30, train 22. She took the bus 10 times and the train 5 times. What is the regret?",
    "An arm can pay 2, 4 or 9." + AVERAGE,
    "An arm gave rewards 2, 4, 9 and so on." + AVERAGE,
    "An arm's rewards are 2, 4, x and 9." + AVERAGE,
    "An arm gave rewards 2, 4, 9 with frequencies 1, 2, 3." + AVERAGE,
    "An arm gave 2 kg, 500 grams and 1 kg." + AVERAGE,
    "An arm returned 6, 40 and 5. The 40 was a slip for 4." + AVERAGE,
    "An arm was pulled 8 times. Three pulls paid 5, 3 and 8; the others paid nothing." + AVERAGE,
    "An arm has averaged 3 over 5 days, today included. Today it paid 9." + AVERAGE,
    "Arm A has mean 4 after 5 pulls.\nArm B has mean 3 after 2 pulls.\nA reward of 9 arrives. Give the new averages.",
    "The prediction errors are 2, 4, 1. With α = 0.5 and Q1 = 0, what is the final estimate?",
    "The new estimate is 6, the reward was 8 and α = 0.5. Find the estimate it started from.",
    "After 5 pulls the average is 4. The fifth reward was 8. What was the average after 4 pulls?",
    FLAT + "an arm needs 6 successes in 10 pulls to be kept. What is the posterior?",
    FLAT + "an arm has over 6 successes in 10 pulls. What is the posterior?",
    "After 2 wins and 3 losses an arm is at Beta(6, 5). What is its posterior mean?",
    "Rewards lie in [0, 1]. An arm has a total reward of 9 from 6 pulls. Give its UCB1 index at t = 20.",
    "Thompson sampling drew 0.5 from Beta(2, 3) for A and 1.3 from Beta(2, 2) for B. Which arm is pulled?",
    "Tea has estimate 2, coffee 3, and juice a high one. With ε = 0.3, how likely is coffee?",
    "Oak has mean 0.5 after 10 pulls, Elm 0.6 after 5 pulls, and Ash is waiting. Which does UCB1 pick?",
    "Q(A) = 1, Q(B) = 2, Q(C) = high. With ε = 0.3 what is the probability of B?",
    "Arms A, B have means 0.8 and 0.5. A is pulled 3 times each day and B 2 times each day. What is the regret?",
    "A has mean 0.5 from 10 pulls, B 0.6 from 30. A blue arm has not been tried yet. Which does UCB1 pick?",
    "Oak has mean 0.5 from 10 pulls, elm 0.6 from 30. The owner overrules UCB1 today. Which arm is played?",
    FLAT + "there are 13 heads and 5 tails, where heads = failure. What is the posterior?",
    "A red box holds 8 gems 25% of the time, else 1. A blue box always holds 3. What is each worth on average?",
    MEANS + "Another 40 rounds are played uniformly. What is the regret?",
]
OTHER_REQUESTS = [
    "A gamble pays 10 with probability 0.3 and -2 otherwise. What is the expected reward of a winning ticket?",
    "A taxi trip pays 20 with probability 0.5 and 10 otherwise. What is the expected reward per passenger?",
    "Arm A gave rewards 4, 6, 8 on three days. What is the average reward per week?",
    "Sample averages: oak paid 2 and 6, elm paid 3, 3 and 9. What is the sample average of ash?",
    "A has mean 0.5 from 10 pulls, B 0.6 from 30. Which arm has the higher true mean?",
    "A has Beta(3, 2) and B has Beta(2, 5). About which arm do we know more?",
    "Arms have means 0.8 and 0.5. The arms played are 1, 2, 2, 1. For each round, give the regret.",
    "Q(A) = 1, Q(B) = 2, τ = 1. What are the odds of B to A under softmax?",
    "Q(A) = 1, Q(B) = 2. Give the probability of A for ε = 0.1, and that of B for ε = 0.2.",
    MEANS + "What is the regret on the next pull?",
    MEANS + "What is the regret per mistake?",
    MEANS + "What is the regret of an agent that knows the means?",
    MEANS + "Only the odd rounds are audited. What is the regret?",
    "If A has mean 0.8 and B has mean 0.3, what is the regret after 10 rounds?",
    "A has mean 0.5 from 10 pulls, B 0.6 from 30. The true means are unknown. What is the regret?",
    STEP + "What was the estimate before?",
    "Q_old = 4, α = 0.5, reward 8. Find Q_new - Q_old.",
    "The pulls are (A, 1), (B, 0), (A, 0), (A, 1). Give the sample average of A in only the rounds of even number.",
    STEP + "What is the distance between the new estimate and the reward?",
    STEP + "What is the estimate in the long run?",
    EXPLORER + "This step is an exploratory one. What is the probability of B?",
    EXPLORER + "From now on it only exploits. What is the probability of B?",
    EXPLORER + "What is the probability that two agents both pick B?",
    EXPLORER + "Under the ε-polite rule, what is the probability of B?",
    EXPLORER + "Here ε is the probability of acting greedily. What is the probability of B?",
]
SOFTMAX = "The preferences are H1 = 0 and H2 = 1. Find the softmax probabilities"
PRIZES = "| Machine | Prize | Probability |\n|---|---|---|\n| A | 10 | 0.3 |\n| B | 4 | 0.5 |\n\n"
EXPECTED = " Find the expected reward of each machine."
OTHER_SETTINGS = [
    "Two arms have means Δ = (0, 0.3) and are pulled 30 and 10 times. What is the regret?",
    "An arm has n = 9 and a total reward Q = 3 at t = 50. Find its UCB1 index.",
    "Two arms have miss probabilities μ = (0.2, 0.4) and are pulled 30 and 10 times. What is the regret?",
    "An arm has mean 0.4 from 9 pulls, and t = 50. Find its UCB1 index after its next pull.",
    "Arms pay 3 and 5 euros on average and are pulled 30 and 10 times. What is the regret in dollars?",
    "Q(tea) = 1, Q(milk) = 2, Q(soup) = 0, ε = 0.3. Find P(tea or soup).",
    SOFTMAX + " at temperature 2.",
    MEANS + "The strongest is omitted. What is the regret?",
    MEANS + "Warm-up goes are exempt. What is the regret?",
    "The belief is Beta(4, 3), which already covers today. Today brings 2 wins and 1 loss. Find the posterior.",
    EXPLORER + "It has been decaying. What is the probability of B?",
    EXPLORER + "Exploration is not uniform. What is the probability of B?",
    PRIZES + EXPECTED,
    PRIZES + "Each pays almost nothing otherwise." + EXPECTED,
    PRIZES + "Machine A pays nothing otherwise." + EXPECTED,
]


def answers(text):
    return [answer["value"] for part in solved_parts(text, ".md") for answer in part["answers"]]


@pytest.mark.parametrize("text", OTHER_NUMBERS + OTHER_REQUESTS + OTHER_SETTINGS)
def test_it_is_not_answered_as_the_plain_question(text):
    assert answers(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ε = 0.2, and four actions with Q values 2, 5, 5, 0. How likely is the second action?", 0.4 + 0.05),
        (MEANS + "What is the regret per go?", 0.3 * 10 / 40),
        ("The failure probabilities are p1 = 0.1 and p2 = 0.4. They are pulled 30 and 10 times. Regret?", 0.3 * 10),
        ("(A, 1), (B, 1), (A, 0). If the true means are 0.3 for A and 0.8 for B, find the regret of all 3 rounds.", 1),
        ("A trip pays 20 with probability 0.5 and 10 otherwise. What is the expected reward per trip?", 15),
        ("Q = (7, 9, 4). One run in five it explores; on the remaining runs it is greedy. Chance of arm 1?", 1 / 15),
    ],
)
def test_its_plain_neighbour_is_answered(text, expected):
    assert answers(text) == [pytest.approx(expected)]


@pytest.mark.parametrize("rest", ["Each pays nothing otherwise.", "Otherwise they pay 0."])
@pytest.mark.parametrize(
    "arms", [PRIZES, "Machine A pays 10 with probability 0.3. Machine B pays 4 with probability 0.5. "]
)
def test_what_all_arms_pay_otherwise_is_said_once(arms, rest):
    assert answers(arms + rest + EXPECTED) == [3, 2]


def test_an_inverse_temp_is_no_temperature():
    assert answers("Softmax with Q = [0, 1], inverse temp 2. Probability of arm 2?") == [pytest.approx(0.8808, 1e-4)]

"""Questions that differ in a few words from ones that we answer. To pass over those words would be to guess."""

import pytest

from tests.reading.verdicts import solved_parts

pytestmark = pytest.mark.usefixtures("rules_only")

STREAM = "The rewards are 1, 2, 4 and γ = 0.5. "
GAME = "A game pays 10 with probability 0.3 and 0 otherwise. "
SHOP = "In s, wait pays 1 and stays, and sell pays 5 and ends. γ = 0.9. "
SWING = "A pays 1 and moves to B. B pays 2 and moves to A. γ = 0.5. "
FORK = "In s, left pays 9 and leads to A with value 4; right pays 1 and leads to B with value 10. γ = 0.5. "
RETURN = " γ = 0.5. Find the return."


def is_refused(text):
    return not solved_parts(text, ".md")[-1]["answers"]


@pytest.mark.parametrize(
    "text",
    [
        STREAM + "What is the truncated return?",
        STREAM + "What is the return at the terminal state?",
        GAME + "What is the expected reward for the casino?",
        GAME + "What is the expected reward in a week?",
        GAME + "What is the expected reward per kilometre?",
        GAME + "It has several punters. What is the expected reward per punter?",
        GAME + "What is the expected shortfall?",
        GAME + "It is played every day. What is the expected weekly reward?",
        SHOP + "Which action is best in the short run?",
        SHOP + "Which action ends the episode?",
        SHOP + "Which action is risky?",
        SHOP + "What is the optimal value of s on the final day?",
        SWING + "V(A) = 4, V(B) = 2. What is the initial value of A?",
        SWING + "What is the return of one lap from A?",
        FORK + "The agent takes left. What is its optimal value from then on?",
        FORK + "Which action leads to the state with the higher value?",
        "Q(s, a) = 5, Q(s, b) = 3. The policy takes a with chance 0.2, else b. Which action does the policy prefer?",
        "In s, go pays 2 and leads to A. Q(A, x) = 4, Q(A, y) = 8. γ = 0.5. Find Q*(s, go) if x is taken next.",
        "Q^π(s, a) = 3 and Q^π(s, b) = 5. What is V*(s)?",
        "V^π(A) = 4. In s, go pays 1 and leads to A. γ = 0.5. Find Q*(s, go).",
    ],
)
def test_something_else_is_asked_for(text):
    assert is_refused(text)


@pytest.mark.parametrize(
    "text",
    [
        "The temperatures on three days were 20, 22, 19." + RETURN,
        "The returns of three episodes were 4, 6, 8." + RETURN,
        "The discounted rewards are 1, 2, 4." + RETURN,
        "The maximum rewards are 1, 2, 4." + RETURN,
        "The log-rewards are 1, 2, 4." + RETURN,
        "The reward increments are 1, 2, 4." + RETURN,
        "The last three rewards are 1, 2, 4." + RETURN,
        "The possible rewards are 1, 2, 4." + RETURN,
        "The rewards of the three actions are 1, 2 and 4." + RETURN,
        "The reward is between 1 and 4 on every step for ever." + RETURN,
        "A robot receives a reward at 2, 4 and 6 seconds." + RETURN,
        "| episode | reward |\n|---|---|\n| 1 | 2 |\n| 2 | 5 |\n| 3 | 6 |\n\n" + RETURN,
        "| reward | count |\n|---|---|\n| 0 | 6 |\n| 5 | 3 |\n\nWhat is the expected reward?",
        "| reward | tickets |\n|---|---|\n| 0 | 6 |\n| 5 | 3 |\n\nWhat is the expected reward?",
        "Route A takes 10 minutes and route B takes 15 minutes. Which action is best?",
        "A route gives a travel time of 10 with probability 0.3 and 20 otherwise. What is the expected reward?",
    ],
)
def test_the_numbers_are_not_the_rewards(text):
    assert is_refused(text)


@pytest.mark.parametrize(
    "text",
    [
        "The agent gets 2 a day for 3 weeks." + RETURN,
        "A stall earns 3 euros, then 40 cents, and closes." + RETURN,
        "The agent earns 3, then waits, then earns 8." + RETURN,
        "Plan A pays 5 now. Plan B pays 1 for ever from the next step. For which γ are they equal?",
        STREAM + "\n(a) Find the return.\n(b) The episode continues with 8, 16. Find the return.",
        "The agent earns 12 over three steps." + RETURN,
        "An episode has three rewards that add up to 12." + RETURN,
        "The agent gets 12 on even steps for ever." + RETURN,
        "The agent gets 1, then a large reward, then 4." + RETURN,
        "The agent gets 5, then drops 2, then gets 4." + RETURN,
        "The reward at step k is k squared, for k = 1, 2, 3." + RETURN,
        "In s, go pays 2 and may lead to A. V(A) = 4 and γ = 0.5. Find Q(s, go).",
        "In s, go pays 2 and leads to A. V(A) = 4 and γ = 0.5. Find Q(t, go).",
        "Q(s, a) = 8, Q(s, b) = 2. In t, the policy takes a with probability 0.2 and b otherwise. Find V(s).",
        "Q(s, a) = 8, Q(s, b) = 2, Q(s, c) = 5. The policy is uniform over all but the best action. Find V(s).",
        "V*(s) = 5, Q*(s, a) = 8 and Q*(s, b) = 5. From r, go pays 1 and leads to s. γ = 0.5. Find V*(r).",
        "A miller pays 9 for tools at the first step, and from then on collects 2 for ever." + RETURN,
        "Q(s, nap) = 3 and Q(s, hop) = 6. The policy is to swim with probability 0.5 and nap otherwise. Find V(s).",
        "A walk goes porch, hall, exit (terminal). Leaving the porch pays 1 and leaving the hall pays 8. γ = 0.5. "
        "What is each room worth?",
        "Cells 1, 2 lie in a row, followed by a terminal gate. She steps towards the gate, at reward -2 per step. "
        "γ = 0.5. Find V(1).",
        FORK + "Left is broken today. What is V*(s)?",
    ],
)
def test_the_data_are_not_what_they_seem(text):
    assert is_refused(text)


@pytest.mark.parametrize(
    "text",
    [
        "Ann gets rewards 1, 2, 3. With γ = 0.5, what is Bob's return?",
        "The rewards begin 1, 2, 4." + RETURN,
        "The agent gets 5, then is promised 2, then gets 4." + RETURN,
        SWING + "From V = 0, do two sweeps, with A held fixed.",
    ],
)
def test_what_the_story_has_not_told_is_not_answered(text):
    assert is_refused(text)

"""Questions that are a word away from an ordinary one, and must not get its answer."""

import pytest

from tests.reading.test_learning import answers, refusal

pytestmark = pytest.mark.usefixtures("rules_only")

RATES = "α = 0.5, γ = 0.5."
V = f"V(A) = 2, V(B) = 6, V(C) = 10, {RATES}"
Q = f"Q(A,x) = 2, Q(A,y) = 4, Q(B,x) = 6, Q(B,y) = 10, {RATES}"
STEP = "The agent moves from A to B with reward 1."
CHOICE = "The agent takes x in A, gets 1 and reaches B"
EPISODES = "γ = 1.\n\nEpisode 1: A, 1, B, 2, A, 3, end\n\nEpisode 2: B, 4, A, 8, end\n\n"
CHANCES = "The target policy takes the actions with probabilities 0.5 and 0.8, the behaviour policy with 0.25 and 0.4."


@pytest.mark.parametrize(
    "text",
    [
        f"All values start at 0. {RATES} Transitions: (s2, 4, s1), (s1, 1, s22). Find V(s1) after TD(0).",
        "γ = 1.\n\nEpisode 1: s1, 1, s2, 2, end\n\nEpisode 2: s1, 3, s22, 6, end\n\nFind V(s2) by Monte Carlo.",
        "γ = 1.\n\nEpisode 1: Home, 1, Shop, 2, end\n\nEpisode 2: Shpo, 6, end\n\nFind V(Shop) by Monte Carlo.",
        f"Q starts at 0, {RATES} Steps: (A, right, 2, B), (A, rihgt, 1, B). Find Q(A, right) after Q-learning.",
    ],
)
def test_a_mistyped_name_is_not_a_name_of_its_own(text):
    assert "look like one name" in refusal(text)


def test_large_numbers_are_no_slip_among_others():
    text = f"All values start at 0. {RATES} Transitions: (s11, 4, s10), (s1, 1, s11). Find V(s1) after TD(0)."
    assert answers(text, "V") == [0.5 * (1 + 0.5 * 2)]


def test_a_step_that_is_marked_as_the_last_does_not_bootstrap():
    assert answers(f"{V} Transition (A, 1, B), terminated. Find V(A) after TD(0).", "V") == [1.5]
    assert refusal(f"{V} Step: A → B, r = 1, done = True. Find V(A) after TD(0).")


@pytest.mark.parametrize("words", ["the agent is in A again", "the agent is back in A", "it enters A"])
def test_a_later_visit_is_no_step_away(words):
    assert refusal(f"γ = λ = 0.5. The accumulating trace of A is 2. One step later {words}. What is the trace of A?")


def test_a_state_that_is_not_listed_gets_no_starting_value():
    text = f"The states are A, B and C. All values start at 0. {RATES} Transitions: (B, 4, C), (A, 1, N)."
    assert "N is not one of the states" in refusal(f"{text} Find V(A) after TD(0).")


@pytest.mark.parametrize(
    "words",
    [
        "and gets there at 3",
        "and gets 3 minutes of rest",
        "and sees 3 doors",
        "and hopes for a reward of 1",
        "and misses a reward of 1",
        "and its opponent gets a reward of 1",
        "with a reward of up to 7",
        "with a reward above 1",
        "with a reward of 1 per passenger",
        "with a reward of 1 for each coin it holds",
        "and pays out 1",
        "and gives 1 to the guard",
        "and incurs 1",
    ],
)
def test_a_number_that_may_not_be_the_reward(words):
    assert refusal(f"{V} The agent moves from A to B {words}. Find V(A) after TD(0).")


@pytest.mark.parametrize(
    "words",
    ["The value of B is below 6", "V(B) > 6", "The discounted value of B is 6", "The error in V(B) is 6"],
)
def test_a_number_that_may_not_be_the_value(words):
    assert refusal(f"V(A) = 2, {RATES} {words}. {STEP} Find V(A) after TD(0).")


@pytest.mark.parametrize("words", ["lie between 4 and 8", "include 4 and 8", "are 4, 8 and so on", "are 4 or 8"])
def test_numbers_that_may_not_be_all_the_returns(words):
    assert refusal(f"The returns from A {words}. Find the Monte Carlo estimate of V(A).")


@pytest.mark.parametrize("words", ["rejects y", "refuses to take x", "takes anything but x", "has x available"])
def test_an_action_that_is_not_taken_next(words):
    assert refusal(f"{Q} {CHOICE}, where it {words}. Find Q(A,x) after SARSA.")


@pytest.mark.parametrize("words", ["one action is worth 6", "the random action is worth 6", "the Q-values total 6"])
def test_a_next_value_that_need_not_be_the_best(words):
    assert refusal(f"Q(A,x) = 2, {RATES} {CHOICE}, where {words}. Find Q(A,x) after Q-learning.")


@pytest.mark.parametrize(
    "words", ["Ties are broken at random", "The start state is chosen at random", "The policy is uniform in A"]
)
def test_not_all_that_is_random_is_the_policy(words):
    assert refusal(f"{Q} {CHOICE}. {words}. Find Q(A,x) after Expected SARSA.")


@pytest.mark.parametrize(
    "text",
    [
        f"{V} {STEP} After TD(0), what is twice V(A)?",
        f"{V} {STEP} After TD(0), what is V(A) plus V(B)?",
        f"{V} {STEP} After TD(0), what is V(A) over V(B)?",
        f"{V} {STEP} After TD(0), what is the average of V(A) and V(B)?",
        f"{V} {STEP} What is the TD error times the step size?",
        f"{V} {STEP} What is the TD error next time?",
        f"{V} {STEP} What is the error that remains after the TD(0) update?",
        f"{V} {STEP} What does V(A) gain under TD(0)?",
        f"{V} {STEP} With TD(0), what is V(A) after several updates?",
        f"{Q} {CHOICE}. After Q-learning, what is max_a Q(A,a)?",
        f"{Q} {CHOICE}. Under Q-learning, what is its optimal value from then on?",
        f"{EPISODES}Find the first-visit Monte Carlo estimate of V(A) per passenger.",
        f"{EPISODES}Find the first-visit Monte Carlo estimate of V(A) for odd episodes.",
        f"{EPISODES}Find the first-visit Monte Carlo estimate of the number of steps from A.",
        f"{EPISODES}Find the first-visit Monte Carlo estimate of the reward in A.",
        f"{EPISODES}Find the return from A to B in episode 1.",
        f"{V} Episode: A, 1, B, 2, C, 4, end. Find the return collected before C.",
        f"{CHANCES} What is the importance ratio per action?",
        f"{CHANCES} What is the log importance ratio?",
    ],
)
def test_a_request_for_something_else(text):
    assert refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        f"V(B) = 6, {RATES} {STEP} The updated value of A is 2. Find the TD error.",
        f"V(s) = 3, V(t) = 6 and V(s) = 9, all just before the step s → t with reward 1. {RATES} Find the TD error.",
        f"V(A) = 2, V(B) = 5, {RATES} {CHOICE}. Find Q(A,x) after Q-learning.",
        f"{V} Each step is given as (state, duration, next state): (A, 3, B). Find V(A) after TD(0).",
        "The rewards in states A, B and C are 1, 2 and 4. The agent visits C, B, A. γ = 0.5. Find V(C) by Monte Carlo.",
        "Monte Carlo, step sizes 0.5 for the first return and 0.25 for the second. V(A) = 4; returns 12 and 0. V(A)?",
        f"Q(s,a) = 3, r = 1, and V(s') = 5 under the current policy. {RATES} Give the Q-learning update.",
        "The first-visit returns from A were 4, 10 and 7. Give the every-visit estimate of V(A).",
        f"{Q} {CHOICE}, and takes the greedy action, x. Find Q(A,x) after SARSA.",
        f"{Q} {CHOICE}, and takes x. Update Q(A,x) with whichever of SARSA or Q-learning we used.",
        f"{V} {STEP} Learning is switched off. What is V(A) under TD(0)?",
        f"{V} {STEP} After TD(0) has updated V(A), what TD error would the same transition give?",
        f"{Q} There are three actions in every state. {CHOICE}. Find Q(A,x) after Q-learning.",
        f"{V} The agent moves from A to a neighbour of B with reward 1. Find V(A) after TD(0).",
        f"Q(s,a) = 2, r = 1, {RATES} The next state's values are 3, 7, ... Give the Q-learning update.",
        f"Q(s,a) = 2, r = 1, {RATES} The next state's values are 8 for lift and 3 for rest. Update by Q-learning.",
        "The every-visit returns from A were 4, 6 and 8. Find the first-visit estimate of V(A).",
        "The returns under the behaviour policy were 4 and 8. Find the target policy's value by Monte Carlo.",
        f"{Q} {CHOICE}. It mostly acts greedily. Find Q(A,x) after SARSA.",
        f"{V} The agent moves from A to B. The largest possible reward is 7. Find V(A) after TD(0).",
        "The returns are 4 and 10, with inverse ratios 2 and 0.5. Find the ordinary importance sampling estimate.",
        f"Q(A,x) = 4, {RATES} {CHOICE}, where jump is worth 8 and rest 2. Give the SARSA update.",
        "An episode passes A twice, with returns 11 and 2. Give the first-visit estimate of V(A).",
        "From A it has collected 2, 0 and 5, with more rewards to come. γ = 0.9. Find the Monte Carlo return from A.",
        "Action x was tried in A a number of times, and led to B on 9 of them. Estimate P(B | A, x).",
        "The states are L, M, M. γ = λ = 0.5. Give the accumulating trace of M after its second visit.",
        f"{V} Episode 1 is A → B (reward 2), B → end (reward 0). Find V(A) under TD(0) after episode 2.",
    ],
)
def test_data_that_do_not_fit_the_request(text):
    assert refusal(text)

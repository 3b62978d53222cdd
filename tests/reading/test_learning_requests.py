"""Qualified requests, and ways of giving experience that are easily misread. Expected values are worked out by hand."""

import pytest

from tests.reading.test_learning import answers, refusal

pytestmark = pytest.mark.usefixtures("rules_only")

STEP = "V(A) = 2, V(B) = 6, α = 0.5, γ = 0.5. The agent goes from A to B with reward 1."
TWO = "γ = 1.\n\nEpisode 1: A, 1, B, 2, end\n\nEpisode 2: B, 6, end\n\n"
NEXT = "Q(s,a) = 2, r = 1, α = 0.5, γ = 1."


@pytest.mark.parametrize(
    "text",
    [
        f"{STEP} What is the TD target without the reward?",
        f"{STEP} What is the TD error of the step from B to A?",
        f"{STEP} Compute the TD error using the updated estimates.",
        f"{STEP} After TD(0), what is the difference between V(B) and V(A)?",
        f"{STEP} What is V(A) under TD(0) if the roles are switched?",
        f"{TWO}Give the first-visit MC estimate of V(B) from episodes that start in A.",
        f"{TWO}Give the first-visit MC estimate of V(B) using the longer episode.",
        f"{TWO}Give the first-visit MC estimate of V(B) from the last episode.",
        "γ = 1.\n\nE1: A, 5, end\n\nE2: A, 1, end\n\nE3: A, 9, end\n\nGive the MC estimate of V(A) from E1 and E2.",
        "One episode passes through A three times, with returns 7, 4 and 2. Give the first-visit estimate of V(A).",
        f"{TWO}Episode 2 occurred twice. Give the first-visit MC estimate of V(B).",
        f"{NEXT} The mean Q-value in the next state is 6. Give the Q-learning update.",
        "The target's chances are 0.5, 0.8 and the behaviour policy's 0.25, 0.4. What is the inverse of the ratio ρ?",
        "Q(A,x) = 3, Q(A,y) = 5, Q(A,z) = 9, α = 0.5. Taking x in A pays 1 and ends the episode. "
        "After the Q-learning update, what is the greedy action in A among x and y?",
        "γ = 1. Episode 1: S0 = p, S1 = q, R1 = 0, R2 = 4. Episode 2: S0 = q, S1 = p, R1 = 2, R2 = 6. "
        "Give the MC estimate of V(p).",
    ],
)
def test_what_is_not_understood_is_not_passed_over(text):
    refusal(text)


@pytest.mark.parametrize(
    ("text", "quantity", "values"),
    [
        ("TD(0), α = 1, γ = 0.5, V(B) = 4. The agent moves from A to B with reward 3. New V(A)?", "V", [5]),
        (f"{NEXT} In the next state Q(left) = 3 and Q(right) = 9. Give the Q-learning update.", "Q", [6]),
        (f"{NEXT} Q(s',up) = 3, Q(s',down) = 9, but down is not allowed in s'. Q-learning update?", "Q", [3]),
        (
            f"{NEXT} The next state has values 10 and 0. The behaviour is ε-greedy with ε = 0.4 and the target policy "
            "is uniform. Give the Expected SARSA update.",
            "Q",
            [4],
        ),
        ("Of 10 episodes from A, 6 had return 1 and 4 had return 0. Monte Carlo estimate of V(A)?", "V", [0.6]),
        ("Each of the four rewards is -1, V(S_{t+4}) = 16 and γ = 0.5. Calculate G_{t:t+4}.", "return", [-0.875]),
        ("γ = 1. The episode is X + 2 → Y − 3 → X + 4 → end. Give the first-visit MC estimate of V(Y).", "V", [1]),
        ("Action go was taken 8 times in A; it reached B 6 times. Estimate P(B | A, go).", "P", [0.75]),
        (f"{TWO}Estimate V(s) for every state by first-visit Monte Carlo.", "V", [3, 4]),
        ("Accumulating traces, with γλ = 0.5. The states visited are A, B, A. Give e(A).", "trace", [1.25]),
        (
            "Every episode is A → B → end, with rewards 0 and 4. All values start at 0. Run TD(0) with α = 0.5 and "
            "γ = 1 for two episodes. What is V(A)?",
            "V",
            [1],
        ),
        ("Actions a and b, all Q = 0, α = 0.5, γ = 1. Q-learning on (L, b, 4, R), (R, b, 2, L). Q(L,a)?", "Q", [0]),
        ("Q(A,min) = 2, Q(B,min) = 1, Q(B,max) = 6, α = 0.5, γ = 1. Q-learning on (A, min, 4, B)?", "Q", [6]),
        ("V(S) = 10, V(B) = 3, all other values 0, α = 0.5, γ = 1. TD(0) on A → B with reward 4. V(A)?", "V", [3.5]),
        (
            "Sarsa(λ), α = 0.1. After incrementing, e(A,x) = 0.5 and e(B,y) = 1. All Q-values are 2. The step from "
            "(B, y) has TD error 5. Give the new Q-values.",
            "Q",
            [2.25, 2.5],
        ),
        (f"{TWO}Give the maximum-likelihood estimate of P(B | A).", "P", [1]),
        (
            "Replacing traces, γ = 1, λ = 0.5. State u is visited at t = 0 and t = 1, and not at t = 2. Find e_3(u).",
            "trace",
            [0.25],
        ),
    ],
)
def test_other_ways_to_give_the_data(text, quantity, values):
    assert answers(text, quantity) == pytest.approx(values)


def test_a_supposed_reward_replaces_the_one_before():
    stem = "Q(A,x) = 1, α = 0.5. The agent takes x in A, gets 5, and the episode ends."
    parts = "(a) Give the Q-learning update.\n\n(b) Suppose the reward had been 9. Give Q(A,x)."
    assert answers(f"{stem}\n\n{parts}", "Q") == [3, 5]


def test_a_linear_value_is_asked_for_before_the_weights_change():
    text = (
        "Linear TD(0) with w = (1, 2), x(S) = (1, 0) and x(S') = (0, 1). The agent moves from S to S' and receives "
        "R = 3. γ = 0.5, α = 0.1.\n\n(a) Evaluate v(S).\n\n(b) Compute the new weights."
    )
    assert answers(text, "V") == [1]
    assert answers(text, "weight") == pytest.approx([1.3, 2])


def test_a_stated_maximum_serves_beside_weights():
    text = (
        "Approximate Q-learning, w_1 = 2 and w_2 = -1. In state s the agent takes action climb, for which f_1 = 1 and "
        "f_2 = 0.5. It receives reward 3 and arrives in s', where max_a Q(s', a) = 4. γ = 0.5. What is the TD error?"
    )
    assert answers(text, "td_error") == pytest.approx([3 + 0.5 * 4 - 1.5])


def test_a_full_step_still_needs_the_old_value_for_its_error():
    assert "V(A)" in refusal("α = 1, γ = 0.5, V(B) = 4. The agent moves from A to B with reward 3. TD error?")

"""Whose a number is, in which order steps come, and at which moment a request looks: each needs evidence."""

import pytest

from tests.reading.test_learning import Q, V, answers, refusal
from tests.reading.verdicts import solved_parts

pytestmark = pytest.mark.usefixtures("rules_only")

STEP = f"{V} The agent moves from A to B with reward 3."
CHOICE = f"{Q} The agent takes x in A, gets 5, and reaches B"
AHEAD = "γ = 0.5. The state then reached is worth 8. Find the 2-step return."


@pytest.mark.parametrize(
    "text",
    [
        f"{V} A is reached after B, with reward 3. What is the TD error?",
        f"{V} The agent is in A. It was in B one step earlier, and the reward was 3. Update by TD(0).",
        f"The agent receives 4 after receiving 2. {AHEAD}",
        f"The second reward is 4. The first reward is 2. {AHEAD}",
        f"{V} Use TD(0).\n\nStep 2: B → A, reward 4\n\nStep 1: A → B, reward 2\n\nFind V(B).",
    ],
)
def test_steps_that_are_told_backwards_are_not_read_forwards(text):
    refusal(text)


@pytest.mark.parametrize("remark", [", where it avoids x", ", where x is best"])
def test_a_mention_is_no_next_action(remark):
    refusal(f"{CHOICE}{remark}. Update Q(A,x) by SARSA.")


def test_a_planned_action_is_not_the_one_taken():
    text = f"{CHOICE}. It was going to x again but takes y. Update Q(A,x) by SARSA."
    assert answers(text, "Q") == [pytest.approx(2 + 0.1 * (5 + 0.9 * 3 - 2))]


@pytest.mark.parametrize("remark", ["It stops for a rest.", "The episode ends when the battery is flat."])
def test_a_mention_of_an_end_does_not_end_the_episode(remark):
    refusal(f"{STEP} {remark} Update V(A) by TD(0).")


@pytest.mark.parametrize(
    "returns",
    [
        "Returns 4 and 6 were seen from A, and 10 from B.",
        "The returns were 4 from A, 10 from B and 6 from A.",
    ],
)
def test_returns_go_with_the_name_after_them(returns):
    assert answers(f"{returns} What is the Monte Carlo estimate of V(A)?", "V") == [5]


def test_lists_of_returns_need_no_colon_above_them():
    text = (
        "These returns were seen in state F.\n\nleft: 3, 9\n\nright: 1, 4, 7\n\nFind Q(F, left) and Q(F, right) by MC."
    )
    assert answers(text, "Q") == [6, 4]


def test_n_step_returns_go_by_their_n():
    text = "The full return is 1, the 2-step return is 7 and the 1-step return is 4. λ = 0.6. Find the λ-return."
    assert answers(text, "return") == [pytest.approx(0.4 * 4 + 0.4 * 0.6 * 7 + 0.36 * 1)]
    refusal(text.replace("2-step", "3-step"))


@pytest.mark.parametrize("later", ["Next time, the same move pays 7.", "It happens again, now with reward 7."])
def test_a_later_reward_does_not_replace_the_earlier_one(later):
    parts = solved_parts(f"{STEP}\n\n(a) Update V(A) by TD(0).\n\n(b) {later} Update V(A).", ".md")
    assert [part["status"] for part in parts] == ["solved", "unsolved"]


def test_the_greedy_action_before_learning():
    table = "Q(A,x) = 2, Q(A,y) = 3, Q(B,x) = 8, Q(B,y) = 4. α = γ = 0.5. A Q-learner takes x in A, gets 1, reaches B."
    parts = "(a) Which action is greedy in A before learning?\n\n(b) Update Q(A,x).\n\n(c) Which is greedy in A now?"
    assert answers(f"{table}\n\n{parts}", "policy") == [["y"], ["x"]]
    refusal(f"{table} Give the greedy action in A before and after learning.")


def test_an_error_on_entering_is_that_of_the_step_before():
    text = f"{V} The episode is A, 2, B, 4, C, 6, end. What is the TD error on entering B?"
    assert answers(text, "td_error") == [2 + 0.5 * 4 - 2]


def test_a_row_of_names_and_numbers():
    text = "Q(A,x) = 6. It takes x in A, gets 3 and ends up in B. B has grab = 14, flee = 2. α = γ = 0.5. Q-learning?"
    assert answers(text, "Q") == [6 + 0.5 * (3 + 7 - 6)]


def test_a_step_without_an_action_does_not_repeat_the_last():
    text = (
        "Q(A,x) = 5 and Q(A,y) = 4. It takes x in A, gets -6 and stays in A. Q-learning, α = 0.5, γ = 0.8.\n\n"
        "(a) Find Q(A,x).\n\n(b) It then takes the best action, gets 1 and stays in A. Update that entry."
    )
    assert [part["status"] for part in solved_parts(text, ".md")] == ["solved", "unsolved"]


def test_a_reward_with_names_goes_to_no_other_step():
    text = f"{Q} R(A,x) = 5 and R(A,y) = 9. The agent takes x in A and reaches B. Update Q(A,x) by Q-learning."
    assert "which step earns 9" in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        f"{V} TD(0). Episode 1: A, 2, B, 4, end. Episode 2: A, 6, end.\n\n(a) V(A) after episode 1?\n\n(b) And V(B)?",
        f"{Q}\n\n(a) Apply SARSA to (A, x, 2, B, y).\n\n(b) Next comes (B, y, 0, A, x). Update Q(B,y) by Q-learning.",
    ],
)
def test_a_part_that_leaves_its_moment_open_or_changes_method_midway_is_refused(text):
    assert [part["status"] for part in solved_parts(text, ".md")] == ["solved", "unsolved"]


@pytest.mark.parametrize(
    ("remark", "best"),
    [("exploring over all actions", 0.9), ("exploring among the other actions", 0.8), ("and takes y", 0.9)],
)
def test_how_the_exploration_is_spread(remark, best):
    text = f"{CHOICE}. There it is ε-greedy with ε = 0.2, {remark}. Update Q(A,x) by Expected SARSA."
    assert answers(text, "Q") == [pytest.approx(2 + 0.1 * (5 + 0.9 * (best * 7 + (1 - best) * 3) - 2))]


@pytest.mark.parametrize(
    "step",
    [
        "V(S_t) = 6, V(S_{t-1}) = 4, R_t = 2.",
        "V(A) = 4, V(B) = 6. state = B, last_state = A, reward = 2.",
        "V(A) = 4, V(B) = 6.\n\n| state | previous state | reward |\n|---|---|---|\n| B | A | 2 |\n\n",
    ],
)
def test_beside_a_previous_state_the_plain_one_is_the_next(step):
    assert answers(f"{step} γ = 0.5. What is the TD error?", "td_error") == [2 + 0.5 * 6 - 4]


def test_a_chance_in_words_needs_its_direction():
    log = "We see (A, go, 2, B), (A, go, 4, C), (B, go, 6, A), (A, go, 0, B). Estimate the probability"
    assert answers(f"{log} of B after go in A.", "P") == [pytest.approx(2 / 3)]
    refusal(f"{log} that B follows A under go.")


def test_the_best_value_needs_every_action_that_the_start_has():
    table = "Q(A,x) = 2, Q(A,y) = 5, Q(B,x) = 8. α = γ = 0.5."
    refusal(f"{table} The agent takes x in A, gets 1, and reaches B. Update Q(A,x) by Q-learning.")


def test_a_request_may_spell_out_the_error():
    text = "Find δ = r + γV(s') - V(s) for r = 1, V(s) = 3, V(s') = 8 and γ = 0.5."
    assert answers(text, "td_error") == [2]

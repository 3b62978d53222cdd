"""Questions on learning in which a guess would give a wrong answer."""

import pytest

from tests.reading.test_learning import Q_LEARNING, Q, V, answers, refusal
from tests.reading.verdicts import solved_parts

pytestmark = pytest.mark.usefixtures("rules_only")


def test_a_repeat_is_not_repeated_again_by_the_request():
    text = "The step from A to the end, with reward 8, happens three times. V(A) = 0, TD(0), α = 0.5."
    assert answers(f"{text} What is V(A) after the third time?", "V") == [7]


@pytest.mark.parametrize(
    "episodes",
    [
        "The episodes are (A, 1, B, 2) and (A, 5, B, 0).",
        "Episodes: A,1,B,2 | A,5,B,0.",
        "episodes = [[(A, 1), (B, 2)], [(A, 5), (B, 0)]]\n\n",
        "\n\nDrive 1: A, 1, B, 2\n\nDrive 2: A, 5, B, 0\n\n",
    ],
)
def test_episodes_do_not_run_into_one(episodes):
    assert answers(f"γ = 1. {episodes} Find V(A) by first-visit Monte Carlo.", "V") == [4]


def test_a_state_may_be_called_like_a_cost():
    text = "V(lost) = 2, V(found) = 4, γ = 1. It moves from lost to found (r = 3). What is the TD error?"
    assert answers(text, "td_error") == [5]


def test_a_record_that_is_not_done_does_not_end():
    record = "state: A\n\naction: x\n\nreward: 5\n\nnext_state: B\n\ndone: false\n\n"
    assert answers(f"{Q}\n\n{record}Find Q(A,x) after Q-learning.", "Q") == [pytest.approx(Q_LEARNING)]


def test_a_barred_action_is_not_passed_over():
    text = f"{Q} It takes y in A, gets 5 and reaches B, where x is not allowed. Find Q(A,y) after Q-learning."
    assert answers(text, "Q") == [pytest.approx(1 + 0.1 * (5 + 0.9 * 3 - 1))]


def test_actions_told_by_their_verbs():
    story = (
        "A bee values flying in the hive at 4. It flies, earns 1 and reaches the meadow, where it values "
        "feeding at 9 and hiding at 3. It runs Q-learning with α = 0.5 and γ = 1."
    )
    assert answers(f"{story} What is its new value for flying in the hive?", "Q") == [7]


def test_a_request_may_look_after_some_of_the_returns():
    text = "V(S) = 0. The returns from S are 8, 4 and 0. Use Monte Carlo with α = 0.5."
    assert answers(f"{text} What is V(S) after the second episode?", "V") == [4]


def test_a_part_in_words_inherits_no_computation():
    text = f"{V} A → B with reward 1.\n\n(a) Find V(A) by TD(0).\n\n(b) Where does the name TD come from?"
    assert [len(part["answers"]) for part in solved_parts(text, ".md")] == [1, 0]


@pytest.mark.parametrize(
    "text",
    [
        f"{V} A → B with reward 1, B → C with reward 3. Using TD(0), what is V(B) at first?",
        "V(A) = 0, TD(0), α = 0.5, γ = 1. Three visitors go from A to the terminal state with reward 8. Find V(A).",
        "A fifth episode gives a return of 15 from A. Update the Monte Carlo average V(A).",
        "The 1-step and 2-step returns are 4 and 7. Find the λ-return for λ = 0.5.",
    ],
)
def test_what_is_not_told_is_not_assumed(text):
    assert refusal(text)


def test_actions_are_known_by_their_worth():
    story = (
        "A crane in state loaded performs swing (current value 5), earns 1, and enters state aligned. There hoist is "
        "worth 9 and sway is worth -3, and it picks sway. With α = 0.2 and γ = 1, give the new Q(loaded, swing)"
    )
    assert answers(f"{story} by Q-learning.", "Q") == [6]
    assert answers(f"{story} by SARSA.", "Q") == [pytest.approx(3.6)]


def test_the_destination_may_be_named_first():
    text = "The state B is reached from the state A with reward 4. V(A) = 2, V(B) = 4, α = γ = 0.5. Update by TD(0)."
    assert answers(text, "V")[0] == 2 + 0.5 * (4 + 0.5 * 4 - 2)


def test_a_reward_for_arriving_elsewhere_is_not_that_of_the_step():
    refusal(f"Entering C gives a reward of 7. The agent has moved from A to B. {V} Find V(A) after TD(0).")


def test_a_section_that_lists_its_steps_needs_no_background():
    text = (
        "# 1 A shop\n\nA customer buys with probability p_ij, and otherwise does not. The shop has 3 shelves, "
        "and a failed offer has a negative reward r = -1.\n\n## 1.1 Learning\n\nWe observe these samples.\n\n"
        "| s | a | s' | r |\n|---|---|---|---|\n| A | x | B | 10 |\n| B | y | A | -2 |\n\nα = 0.5 and γ = 0.5.\n\n"
        "### 1.1.1 Q-learning\n\nAll Q-values start at 0. Find Q(B, y) after Q-learning.\n\n"
        "### 1.1.2 A model\n\nEstimate T(A, x, B).\n"
    )
    assert answers(text, "Q") == [0.5 * (-2 + 0.5 * 5)]


def test_a_word_that_describes_a_named_state_is_no_state():
    text = "An episode has three visits to the single non-terminal state s, with rewards 4, 0, 8. γ = 0.5."
    assert answers(f"{text} Find V(s) by first-visit Monte Carlo.", "V") == [6]


def test_the_tail_of_a_chain_is_not_read_without_its_head():
    chain = "Run: deck -draw-> (reward 1) hand -carry-> (reward 6) finish."
    text = f"SARSA, α = 0.5, γ = 1, all entries 2.\n{chain}\nEntries for (deck, draw) and (hand, carry)?"
    assert "first steps" in str(refusal(text))


TD, MOVE, TAKES = "Find V(A) after TD(0).", f"{V} The agent moves from A to B", f"{Q} It takes x in A"
RUN = "Episode 1: A, 1, B, 2, end\n\n"


@pytest.mark.parametrize(
    "text",
    [
        f"{MOVE}. The next reward is 1, for leaving B. {TD}",
        f"{MOVE}. The episode's reward is 7 in total. {TD}",
        f"{MOVE}. The goal pays 7. {TD}",
        f"{MOVE}. Yesterday it got a reward of 7. {TD}",
        f"{MOVE} with reward 1 thousand. {TD}",
        f"{MOVE} with reward 1. Last week V(D) was 6. {TD}",
        f"V(A) = 2, α = γ = 0.5. It moves from A to B with reward 1. Another learner values B at 6. {TD}",
        f"All values start at 0. The first step goes from A, whose value is 5, to B with reward 2. α = γ = 0.5. {TD}",
        "The returns from A are 4, 8 and 12 minutes long. Find V(A) by Monte Carlo.",
        "The returns were 4 and 8, and both episodes later passed through A. Find V(A) by Monte Carlo.",
        "The target policy gives the action 0.6. The behaviour policy gives the other action 0.3. Find the ratio.",
        f"{TAKES}, gets 1 and reaches B, where costs-to-go are irrelevant. Find Q(A,x) after Q-learning.",
        f"{TAKES}, gets 1 and reaches B. Using Q-learning, what is Q*(A,x)?",
        f"γ = 1.\n\n{RUN}What is the first-visit Monte Carlo count for A?",
        f"{MOVE} with reward 1. With TD(0), what is V(A) after the next step?",
        f"{MOVE} with reward 1. What value of V(A) makes the TD error vanish?",
        "The target policy gives the action 0.6, and the behaviour policy 0.3. What is the expected importance ratio?",
        "γ = λ = 0.5, accumulating traces. The agent visits A, B, A. What is the trace of A in the next episode?",
        f"γ = 1. Each state is followed by the time of the visit.\n\n{RUN}Find V(A) by Monte Carlo.",
        f"{MOVE} with reward 1. V(B) is then changed. {TD}",
        f"{MOVE} with reward 1. It updates at the end of the episode, which has not come yet. {TD}",
        f"{MOVE} with reward 1. The next step is not recorded. Find V(B) after TD(0) has processed it.",
        f"{V} The agent leaves A with reward 1 and sees B in the distance. {TD}",
        f"{V} The agent tries to move from A to B, hits a wall and gets 1. {TD}",
        f"{TAKES}, gets 1 and reaches B, where it can take x, y or z. Find Q(A,x) after Q-learning.",
        f"{TAKES} and reaches B. R(A, y) = 5. Find Q(A,x) after Q-learning.",
    ],
)
def test_what_the_experience_does_not_tell_is_refused(text):
    refusal(text)


def test_a_reward_may_be_given_by_the_names_of_its_step():
    text = f"{TAKES} and reaches B. R(A, x) = 5. Find Q(A,x) after Q-learning."
    assert answers(text, "Q") == [pytest.approx(Q_LEARNING)]

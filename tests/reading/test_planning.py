"""Returns and known models as people write them. Every expected value is worked out here, by hand or by formula."""

import pytest
import sympy

from tests.reading.verdicts import solved_parts

pytestmark = pytest.mark.usefixtures("rules_only")

KILN = """A kiln is either Warm or Cold, and γ = 0.5.

| state | action | reward | next state |
|---|---|---|---|
| Warm | fire | 6 | Warm (0.5), Cold (0.5) |
| Warm | idle | 1 | Warm |
| Cold | fire | 2 | Cold |
| Cold | stoke | -1 | Warm |

"""
FORK = (
    "In state Gate, action climb reaches Top with probability 0.8 for a reward of 5, and otherwise reaches Ditch for "
    "a reward of -5. Action stroll reaches Yard for a reward of 1. V*(Top) = 10, V*(Ditch) = 0, V*(Yard) = 8 and "
    "γ = 0.5. "
)


def values(text):
    """Each part's answers, which must all be there."""
    parts = solved_parts(text, ".md")
    assert [part.get("reason") for part in parts if part["status"] != "solved"] == []
    return [[answer["value"] for answer in part["answers"]] for part in parts]


def discounted(rewards, gamma):
    return sum(reward * gamma**time for time, reward in enumerate(rewards))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The rewards are 4, -2, 0 and 8, and γ = 0.5. Find the return.", discounted([4, -2, 0, 8], 0.5)),
        ("R1 = 1, R2 = 3, R3 = 5, and then the episode ends. With gamma 0.9, what is G1?", 3 + 0.9 * 5),
        ("Each of three moves costs 2, and the fourth pays 30. γ = 0.8. Return?", discounted([-2, -2, -2, 30], 0.8)),
        ("I get 6 on every step for ever, with a discount of 0.7. What is the return?", 6 / 0.3),
        ("The first reward is 10, and then it is 1 on every step forever. γ = 0.9. Find the return.", 10 + 0.9 / 0.1),
        ("She gets 5 now and 10 a year later. γ = 0.5. Find the return.", 5 + 0.5 * 10),
        ("The rewards 3, 0 repeat forever. With γ = 0.5, find the return.", 3 / (1 - 0.25)),
        ("The rewards are 2, 2 and 7. Find the undiscounted return.", 11),
        ("| t | 1 | 2 |\n|---|---|---|\n| R_t | 5 | 8 |\n\nIt terminates at t = 2 and γ = 0.5. Find G_0.", 9),
    ],
)
def test_return(text, expected):
    assert values(text) == [[pytest.approx(expected)]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A raffle pays 20 one time in four, and otherwise costs 4. What is the expected reward?", 5 - 3),
        (FORK + "Find Q*(Gate, climb).", 0.8 * (5 + 5) + 0.2 * -5),
        (FORK + "Find V*(Gate).", 7),
        (
            "From A one moves to B with reward 2 under action go, and to C with reward 1 under action hop. "
            "V(B) = 2, V(C) = 10 and γ = 0.5. Find Q(A, go).",
            2 + 0.5 * 2,
        ),
        ("A dive finds gold one time in four (reward 40), else nothing (reward -4). Find the expected reward.", 10 - 3),
        ("Q(s, dig) = 8 and Q(s, nap) = 2. The policy picks dig with probability 0.25. Find V(s).", 2 + 1.5),
        ("3 actions, a uniform random policy, and action values 1, 2 and 9. What is the value of the state?", 4),
        ("Q(s, go) = 1 and Q(s, stay) = 5. The policy picks go with 75% and stay with 25%. Find V(s).", 2),
        ("An arrow pays 3 and leads to a spot worth 10. The fade is 0.9. What is the arrow worth?", 12),
    ],
)
def test_one_step(text, expected):
    assert values(text) == [[pytest.approx(expected)]]


def test_best_action():
    assert values(FORK + "\n\n(a) Q*(Gate, stroll)\n(b) The better action") == [[5], [["climb"], 7, 5]]


@pytest.mark.parametrize(
    "text",
    [
        "Ebb pays 2 and leads to Flood. Flood pays 8 and leads to Ebb. γ = 0.5. Find V(Ebb) and V(Flood).",
        "An MRP has states 1 and 2, P = [[0, 1], [1, 0]], R = [2, 8] and γ = 0.5. Solve for V.",
        "V(x) = 2 + 0.5 V(y) and V(y) = 8 + 0.5 V(x). Find V(x) and V(y).",
        "| from | to | reward |\n|---|---|---|\n| A | B | 2 |\n| B | A | 8 |\n\nγ = 0.5. Find V(A) and V(B).",
    ],
)
def test_one_process_in_any_notation(text):
    assert values(text) == [[(2 + 0.5 * 8) / 0.75, (8 + 0.5 * 2) / 0.75]]


def test_sweeps_and_exact_values():
    parts = (
        "(a) Starting from V_0 = 0, do one sweep of value iteration.\n(b) Do one more sweep.\n"
        "(c) Evaluate exactly the policy that always fires."
    )
    assert values(KILN + parts) == [[6, 2], [6 + 0.5 * 4, 2 + 0.5 * 2], [pytest.approx(7 / 0.75), 4]]


def test_value_in_terms_of_gamma():
    [[value]] = values("A state pays 3 on every step forever. Write its value in terms of γ.")
    assert sympy.sympify(value.replace("gamma", "g")).equals(3 / (1 - sympy.Symbol("g")))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Action sell pays 8 and ends. Action rent pays 2 per step forever. For which γ are they equally good?", 0.75),
        (
            "Action fold pays 3. Action call pays 10 with probability p and 0 otherwise. At what p are they tied?",
            0.3,
        ),
    ],
)
def test_where_the_choice_changes(text, expected):
    assert values(text) == [[pytest.approx(expected)]]


def test_a_later_part_may_change_the_discount():
    text = "The rewards are 1, 2 and 4.\n\n(a) Find the return for γ = 0.5.\n(b) And for γ = 1?"
    assert values(text) == [[3], [7]]


@pytest.mark.parametrize(
    "chatter", ["I have half an hour left.", "I only need a pass.", "I tried value iteration twice."]
)
def test_chatter_is_never_taken_for_data(chatter):
    text = "Ebb pays 2 and leads to Flood. Flood pays 8 and leads to Ebb. γ = 0.5. Find V(Ebb) and V(Flood). "
    [part] = solved_parts(text + chatter)
    assert [answer["value"] for answer in part["answers"]] in ([], [8, 12])


@pytest.mark.parametrize(
    "text",
    [
        "The rewards are 4, 0 and 8. Find the discounted return.",
        "The reward is 1 on every step forever, and γ = 1. Find the return.",
        "From A the move leads to B with probability 0.7 and to C with probability 0.6, for a reward of 1. "
        "V(B) = 2, V(C) = 4 and γ = 0.5. Find V(A).",
        "For the gridworld in Figure 3, with γ = 0.9, find V*(s).",
        "The rewards are 4, 0 and 8, and each is doubled. γ = 0.5. Find the return.",
        "I got 5, then 3, then 2. With γ = 0.5, what is the return? The first one is in doubt, so drop that reward.",
        "The log lists the rewards in reverse: 1, 0, 6. With γ = 0.5, find the return from the start.",
        "Q*(s, dig) = ___, Q*(s, nap) = 3 and Q*(s, run) = 0. What is V*(s)?",
        "A bonus of 3 is added to each reward. Action sell pays 8 and ends. Action rent pays 2 per step forever. "
        "For which γ are they equally good?",
        FORK + "Lower is better here. Find V*(Gate).",
        FORK + "The whole sequence then repeats forever. Find V*(Gate).",
        "A raffle pays 20 with probability 0.25 and 0 otherwise. She has two attempts. Find the expected reward.",
    ],
)
def test_refused(text):
    assert [answer for part in solved_parts(text) for answer in part["answers"]] == []


DOUBLING = "The rewards are 1, 2, 4, 8 and γ = 0.5. "
TWO_VALUES = "Q(s, hop) = 6 and Q(s, nap) = 3. "


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rewards, most recent first: 8, 4, 2, 3. With γ = 0.5, find the return.", discounted([3, 2, 4, 8], 0.5)),
        ("The log shows the rewards 3; 2; 4; 8. With γ = 0.5, find the return.", discounted([3, 2, 4, 8], 0.5)),
        ("A top stays upright for 3 steps, earning 1 per step. γ = 0.5. Return?", discounted([1, 1, 1], 0.5)),
        (r"Evaluate $G_0=\sum_{k=0}^{2}\gamma^kR_{k+1}$ if every reward is 4 and γ = 0.5.", discounted([4] * 3, 0.5)),
        ("V_B = 10. From A you get reward 2 and move to B. γ = 0.5. Find V_A.", 2 + 0.5 * 10),
        ("Q(s, a) = 6 and Q(s, b) = 3. The policy chooses b and a in the ratio 2:1. V(s)?", (2 * 3 + 6) / 3),
        ("Q(s, a) = 6 and Q(s, b) = 3. The policy is twice as likely to choose b as a. V(s)?", (2 * 3 + 6) / 3),
        ("π picks up with probability 3/4 and down otherwise. q(s, up) = 6 and q(s, down) = 2. Find v(s).", 4.5 + 0.5),
        ("Take 4 now or take 8 one step later. For which discount factor are they equally good?", 4 / 8),
    ],
)
def test_other_ways_to_tell_the_same_data(text, expected):
    assert values(text) == [[pytest.approx(expected)]]


@pytest.mark.parametrize(
    "text",
    [
        f"Use only the last two. {DOUBLING} Find the return.",
        f"{DOUBLING} Find the return. Double them first.",
        f"{DOUBLING} Find the return. Ignore the last.",
        "In s, a has Q = ___, b has Q = 2.5 and c has Q = 1. Which action is greedy?",
        f"{DOUBLING} Find the return. Everything is scaled by ten.",
        f"{DOUBLING} List the returns G0 and G1 newest first.",
        DOUBLING + r"Evaluate $G_0=\sum_{k=0}^{1}\gamma^kR_{k+1}$.",
        DOUBLING + r"Evaluate $G_0=\sum_{k=2}^{\infty}\gamma^kR_{k+1}$.",
        "A stall pays 3 a day. It is lucky with probability 0.5 and otherwise folds for good. γ = 0.5. Its value?",
        "A bet pays 10 with probability 0.2 and 0 otherwise. What is its expected reward, given that it pays?",
    ],
)
def test_what_changes_the_data_unseen_is_refused(text):
    assert [part["answers"] for part in solved_parts(text, ".md")] == [[]]


@pytest.mark.parametrize(
    "request_", ["Which action attains the maximum in A", "Which action is best in A in that sweep"]
)
def test_a_sweep_chooses_by_the_values_that_it_starts_from(request_):
    text = (
        "γ = 0.9, and all values start at zero.\n\nA + stay -> A, reward 1\n\nA + go -> B, reward 0\n\n"
        "B + stay -> B, reward 10\n\nB + go -> A, reward 0\n\n"
        f"(a) Give the values after one sweep of value iteration.\n\n(b) {request_}?"
    )
    assert values(text)[1][0] == ["stay"]  # 1 against 0, though go is better once V(B) = 10


@pytest.mark.parametrize(
    "conduct",
    [
        "tosses a fair coin between the actions",
        "chooses uniformly at random",
    ],
)
def test_a_policy_told_in_a_part_is_followed(conduct):
    text = FORK + f"\n\n(a) Find V*(Gate).\n\n(b) If she {conduct}, what is V(Gate)?"
    assert values(text) == [[7], [6]]  # climb is worth 7 and stroll 5


def test_a_mean_reward_is_given_under_the_symbol_that_asks_for_it():
    text = "For action a in state s, Pr(R=2) = 0.75 and Pr(R=10) = 0.25. So r(s,a) = E[R | s,a] = ?"
    [answer] = solved_parts(text, ".md")[0]["answers"]
    assert (answer["quantity"], answer["value"]) == ("R", 4)


def test_action_values_that_are_to_be_minimised():
    assert values("Q is a waiting time, so lower is better. Q(s,bus) = 9 and Q(s,tram) = 4. Find V*(s).") == [[4]]


@pytest.mark.parametrize(
    "text",
    [
        FORK + "If she takes the worse action, what is V(Gate)?",
        FORK + "\n\n(a) Find V*(Gate).\n\n(b) Suppose she fears heights. What is V(Gate)?",
        FORK + "\n\n(a) Find V*(Gate).\n\n(b) What is Gate worth to someone who picks blindly?",
        KILN + "(a) Find V*(Warm).\n\n(b) If we choose at random and then act optimally, what is V(Warm)?",
        FORK + "V(Top) = 10 is stale. Find Q(Gate, climb).",
        FORK + "Ditch is terminal, and V(Top) is stale. Find Q(Gate, climb).",
        f"{DOUBLING} Find the return together with a bonus.",
        f"{DOUBLING} Find the return with a bonus.",
    ],
)
def test_an_unread_supposition_is_refused(text):
    assert solved_parts(text, ".md")[-1]["answers"] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A leads to B and B to the end. Only the last transition pays, namely 10. γ = 0.5. Find V(A).", 5),
        ("A mine pays 4 a step for ever, except the first step, which pays nothing. γ = 0.5. Find the return.", 4),
        ("The only reward is 80, and it is the 4th reward (all earlier ones 0). γ = 0.5. Find the return.", 80 / 8),
        ("Tick and Tock lead to one another. Leaving Tick pays 3, and leaving Tock 0. γ = 0.5. Find V(Tick).", 4),
        ("In s, try fails with probability 0.25. Success pays 8, and a failure pays -4. Find r(s, try).", 6 - 1),
        ("A has reward 1 and B has reward 4, paid on entering the state. A goes to B, B to A. γ = 0.5. Find V(A).", 6),
        ("In s the action values are costs: walk 7, bus 4, taxi 9. What is V*(s)?", 4),
        ("X pays 2 and leads to Y. Y pays 1 and is absorbing. γ = 0.5. Find V(X).", 2 + 0.5 * 1 / (1 - 0.5)),
        ("A club earns 2, 0 and 4 in its last three games. With γ = 0.5, find the return.", discounted([2, 0, 4], 0.5)),
        ("The rewards go 3 -> 0 -> 3 -> 0 -> ... for ever, and γ = 0.5. Find the return.", 3 / (1 - 0.5**2)),
        ("A kiosk pays 3 a step for ever, and its value is 60. What is the discount factor?", 1 - 3 / 60),
        (
            "Walking gives 4. Rowing gives 10 if the lake is calm, which has probability p, and -5 if it is rough. "
            "Both end the episode. For what p are they equally good?",
            (4 + 5) / (10 + 5),
        ),
        (
            "| plan | r1 | r2 | r3 |\n|---|---|---|---|\n| sell | 4 | 0 | 0 |\n| keep | 0 | 0 | 16 |\n\n"
            "At what discount factor are the plans worth the same?",
            0.5,
        ),
    ],
)
def test_a_story_is_read(text, expected):
    assert values(text)[0][0] == pytest.approx(expected)


def test_a_part_may_change_one_reward():
    text = "The rewards are 2, 4 and 8, and γ = 0.5.\n\n(a) Find the return.\n\n(b) Find it if the last reward were 0."
    assert values(text) == [[discounted([2, 4, 8], 0.5)], [discounted([2, 4, 0], 0.5)]]


@pytest.mark.parametrize(
    "text",
    [
        "Q(s, tea) = 3 and Q(s, jam) = 9. The policy mostly picks jam. What is V(s) under that policy?",
        "Tomorrow you get 8 and today you get 4. γ = 0.5. Find the return.",
        "The agent gets 10 at the end, after receiving 1 and 2. γ = 0.5. Find the return.",
        "You get 2 on every step but the first, for ever. γ = 0.5. Find the return.",
        "A thief takes 3, and then you get 10. γ = 0.5. Find the return.",
        "It pays 5 if sunny and 1 if cloudy. The chances of cloud and sun are 0.3 and 0.7. Find the expected reward.",
        FORK + "Which action has the highest immediate reward?",
        "The rewards are 2, 4 and 8, and γ = 0.5. Find the return at the last step.",
        "Vein pays 12, and then sparkles or terminates, 50/50. γ = 0.5. Find V(Vein).",
        "In s, sail earns 6 but there is a 10% chance of sinking, which costs 50 instead and ends the episode. "
        "Otherwise it reaches Isle, worth 20. γ = 0.5. Find Q(s, sail).",
    ],
)
def test_a_story_with_an_unread_outcome_is_refused(text):
    assert solved_parts(text, ".md")[-1]["answers"] == []


HALL = "Hall - Stair - Loft - Roof. Roof is terminal, and γ = 0.5. "


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (HALL + "She always steps right. Entering Roof pays 8, and all other moves pay -1. Find V(Stair).", -1 + 4),
        (HALL + "Moves left and right are sure. Entering Roof pays 8; each other move pays 0. Find V*(Hall).", 2),
        (
            "Cells 1, 2 lie in a row, and the walker steps left or right with probability 1/2. Falling off the left "
            "end pays 0 and falling off the right end pays 9; both are terminal. Other steps pay 0. γ = 1. Find V(1).",
            9 / 3,
        ),
    ],
)
def test_a_corridor(text, expected):
    assert values(text) == [[pytest.approx(expected)]]


@pytest.mark.parametrize(
    "rules",
    [
        "She goes left or right, 50/50, and every move pays -1.",  # but what of left in Hall?
        "She always steps right. Every move pays -1, and entering Roof pays 8.",  # 8 or 7?
        "She always steps right. A gate stands between Stair and Loft. Every move pays -1.",
        "She steps right with probability 0.8 and otherwise stays. Every move pays -1.",
    ],
)
def test_a_corridor_that_leaves_something_open_is_refused(rules):
    assert solved_parts(f"{HALL}{rules} Find V(Hall).")[0]["answers"] == []


@pytest.mark.parametrize(
    "rewards",
    [
        "The reward is 3 leaving Ebb and 6 leaving Flood.",
        "Rewards: 3 (Ebb), 6 (Flood).",
        "You get 6 for entering Ebb and 3 for entering Flood.",
    ],
)
def test_a_reward_goes_to_the_state_named_after_it(rewards):
    text = f"Ebb leads to Flood and Flood leads to Ebb. {rewards} γ = 0.5. Find V(Ebb)."
    assert values(text) == [[(3 + 0.5 * 6) / 0.75]]


STALL = "In s, trade pays 2 and stays in s, and quit pays 7 and ends the episode. "


def test_the_value_of_the_improved_policy():
    parts = "\n\n(a) What is chosen in s after policy improvement?\n\n(b) Find V(s) under the improved policy."
    found = values(f"{STALL}The policy always quits, and γ = 0.9.{parts}")
    assert (found[0][0], found[1]) == (["trade"], [pytest.approx(2 / 0.1)])


def test_steps_to_go_are_sweeps_from_zero():
    assert values(STALL + "No discounting. Find the optimal value of s with three steps left.") == [[2 + 2 + 7]]


@pytest.mark.parametrize(
    "text",
    [
        "The rewards are 4, 2, 8 and then the episode ends. γ = 0.5. The cook got 14. What is the return?",
        "The rewards are 1 1/2, 4, 0 and γ = 0.5. What is the return?",
        "The rewards are 4, 2 (twice), and γ = 0.5. What is the return?",
        "From A she moves to B and gets 3 in B. From B she moves to A and gets 5 in A. γ = 0.5. Find V(A).",
        "She gets 10 or 0, equally likely, and moves to B with probability 0.3 and otherwise to C. V(B) = 10, "
        "V(C) = 0 and γ = 0.5. What is the value of her state?",
        "From A she gets 1, then 2, and is then in B with V(B) = 8. γ = 0.5. Find V(A).",
        "A reward of 10 comes after 3 steps of 0. γ = 0.5. Find the return.",
        "s pays 4 and stays with probability 0.5, or else ends. γ = 0.8. I have V(s) = 8. What is the right V(s)?",
    ],
)
def test_a_number_whose_place_is_unclear_is_refused(text):
    assert solved_parts(text)[0]["answers"] == []


@pytest.mark.parametrize(("spread", "expected"), [("all actions", 6.3 + 1.5), ("the other two actions", 6.3 + 0.9)])
def test_exploration_is_spread_as_the_text_says(spread, expected):
    text = f"Q(s,a) = 1, Q(s,b) = 5, Q(s,c) = 9. The policy is ε-greedy with ε = 0.3, spread over {spread}. Find V(s)."
    assert values(text) == [[pytest.approx(expected)]]


@pytest.mark.parametrize(
    "text",
    [
        "| state | reward on entering | next |\n|---|---|---|\n| A | 2 | B |\n| B | 8 | A |\n\nγ = 0.5. Find V(A).",
        "| action | failure probability | Q |\n|---|---|---|\n| hop | 0.25 | 8 |\n| nap | 0.75 | 4 |\n\nFind V(s).",
    ],
)
def test_a_column_that_may_mean_something_else_is_refused(text):
    assert solved_parts(text, ".md")[0]["answers"] == []


STREAM = "The rewards are 1, 2, 4, 8 and γ = 0.5. "
MIXED = "Q(s, left) = 4, Q(s, right) = 8, π(left|s) = 0.25 and π(right|s) = 0.75. "
CHAIN = "A -> B -> C, and C is terminal. γ = 0.5. "
LOOP = "A goes to B with reward 2. B goes to A with reward 4. γ = 0.5, V(A) = 0 and V(B) = 0. "


@pytest.mark.parametrize(
    "text",
    [
        STREAM + "The agent is now at the third step. What is the return?",
        STREAM + "The agent is halfway through. What is the return?",
        "The agent gets 8 on the last step. Earlier it got 2 and 4. γ = 0.5. What is the return?",
        FORK + "What is Q(Gate, climb) given that it lands in Top?",
        "Action a leads to x with probability 0.3 and reward 10, and to y with probability 0.7 and reward 2. "
        "What is the expected reward given that it lands in x?",
        MIXED + "What is the value of the other action?",
        MIXED + "The agent has chosen left. What is the expected return?",
        MIXED + "\n\n(a) Find V(s).\n\n(b) Find Q(s, left) with the two values exchanged.",
        CHAIN + "The last move pays 10 and the other pays 2. Find V(A).",
        CHAIN + "Every move costs 1 and reaching C pays 10. Find V(A).",
        LOOP + "What is V(A) before the second sweep?",
        LOOP + "Do one in-place sweep, updating A after B.",
        LOOP + "Back up A twice. What is V(A)?",
    ],
)
def test_a_qualifier_that_is_not_read_stops_the_answer(text):
    assert solved_parts(text, ".md")[-1]["answers"] == []


def test_sweeps_that_continue_add_to_those_before():
    assert values(LOOP + "\n\n(a) Do one sweep.\n\n(b) Continue for two sweeps.") == [[2, 4], [4.5, 6]]


SHOP = "In s, wait pays 1 and stays; sell pays 5 and ends. γ = 0.9. "
SWING = "A pays 1 and goes to B. B pays 2 and goes to A. γ = 0.5. "
HALL = "Cells A, B, C, D lie in a row, and D is terminal. Moves left and right are deterministic. "
OVEN = (
    "An oven is clean or sooty. Firing a clean oven earns 6 and leaves it sooty. Firing a sooty oven earns 1 and it "
    "stays sooty. Scrubbing a clean oven earns 0 and keeps it clean. Scrubbing a sooty oven earns -1 and makes it "
    "clean. γ = 0.5.\n\n"
)


@pytest.mark.parametrize(
    "text",
    [
        f"{DOUBLING} What is the magnitude of the return?",
        f"{DOUBLING} What is the discounted sum of the positive rewards?",
        f"{DOUBLING} Without the largest reward, what is the return?",
        f"{DOUBLING} What is the return so far at t = 2?",
        FORK + "Find Q(Gate, climb) in the best case.",
        FORK + "Find Q(Gate, climb) without the immediate reward.",
        FORK + "After taking stroll, what is the optimal value?",
        FORK + "Which action has the highest possible reward?",
        SWING + "What is the mean of V(A) and V(B)?",
        SWING + "What is the value of A relative to B?",
        SHOP + "Which action is optimal on the last step?",
        SHOP + "With γ = 0.9 which action is less attractive?",
    ],
)
def test_a_qualifier_of_the_request_is_never_passed_over(text):
    assert solved_parts(text, ".md")[-1]["answers"] == []


@pytest.mark.parametrize(
    "text",
    [
        "State s has three actions with rewards 2, 1 and 4, each ending the episode. With γ = 0.5, what is V*(s)?",
        "In state s, dig pays 10 with probability 0.5 and 0 otherwise, and ends. Dynamite costs 2. Find Q(s, dig).",
        "Take 6 now, or wait two steps (0 now and 0 on the next step) and then take 10. For which γ is it a tie?",
        HALL + "The agent may move by two cells. Entering D pays 8; other moves pay 0. γ = 0.5. Find V*(B).",
        HALL + "Entering B sends the agent to D and pays 5; other moves pay 0. γ = 0.5. Find V*(A).",
    ],
)
def test_a_reward_whose_place_is_unclear_is_refused(text):
    assert solved_parts(text, ".md")[-1]["answers"] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (SHOP + "What is the optimal value of s over a horizon of 2?", [1 + 0.9 * 5]),
        (SWING + "V0 = 0. Do one sweep.\nV1(A) =      V1(B) =", [1, 2]),
        ("A goes to B and B goes to A. The rewards in B and A are 2 and 1. γ = 0.5. Find V(A).", [2 / 0.75]),
        (HALL + "Left from A stays put. Leaving B pays 3; other moves pay 0. γ = 0.5. Find V*(A).", [1.5 / 0.75]),
        (
            "Around cell c, V(north) = 8, V(south) = 0, V(east) = 4 and V(west) = 2. Every move pays -1 and γ = 0.5. "
            "Find V(c) after one backup of value iteration.",
            [-1 + 0.5 * 8],
        ),
        (
            "R(A) = 1 and R(B) = 4. A leads to B and B leads to A. γ = 0.5 and U_1(s) = R(s). Find U_2(A).",
            [1 + 0.5 * 4],
        ),
    ],
)
def test_notations_of_exam_papers(text, expected):
    assert values(text) == [pytest.approx(expected)]


def test_a_policy_first_named_by_an_improvement_is_the_improved_one():
    parts = "(a) Evaluate the policy π0 that always scrubs.\n\n(b) Improve it to π1.\n\n(c) Evaluate π1."
    # Scrubbing is worth 0 and -1, so that firing is better in both states: 6 - 0.5 > 0 and 1 - 0.5 > -1
    assert values(OVEN + parts)[-1] == pytest.approx([6 + 0.5 * 2, 1 / 0.5])


TWO_ROOMS = (
    "γ = 0.5.\n\n| s | a | s' | R |\n|---|---|---|---|\n| A | hop | B | 2 |\n| A | sit | A | 1 |\n"
    "| B | hop | A | 0 |\n| B | sit | B | 3 |\n\n"
)


@pytest.mark.parametrize(
    "request_",
    [
        "Complete this value iteration.\n\n| | A | B |\n|---|---|---|\n| V0 | 0 | 0 |\n| V1 | 2 | 3 |\n| V2 | | |",
        "Run value iteration.\n\n| k | V(A) | V(B) |\n|---|---|---|\n| 0 | 0 | 0 |\n| 1 | | |\n| 2 | | |",
        "Give the values after the first two sweeps of value iteration from zero.",
        "All values start at 0. Give them after 1 and 2 sweeps of value iteration: what is V(s)?",
    ],
)
def test_the_last_of_several_sweeps_is_the_answer(request_):
    assert values(TWO_ROOMS + request_) == [[2 + 0.5 * 3, 3 + 0.5 * 3]]


def test_policy_iteration_to_convergence_gives_the_optimal_values():
    found = values(TWO_ROOMS + "The policy always hops. Run policy iteration to convergence and give the values.")
    assert found == [[2 + 0.5 * 6, 3 / 0.5]]


def test_a_limit_on_the_moves_is_not_passed_over():
    assert solved_parts(TWO_ROOMS + "The agent makes just two moves. Find V*(A).", ".md")[-1]["answers"] == []

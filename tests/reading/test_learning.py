"""Questions on learning from experience as people write them. Every expected value is worked out by hand."""

import pytest

from tests.reading.verdicts import solved_parts

pytestmark = pytest.mark.usefixtures("rules_only")

RATES = "α = 0.1, γ = 0.9."
Q = f"Q(A,x) = 2, Q(A,y) = 1, Q(B,x) = 7, Q(B,y) = 3. {RATES}"
V = "V(A) = 2, V(B) = 4, V(C) = 8. α = 0.5, γ = 0.5."
EPISODES = "γ = 1.\n\nEpisode 1: A, 1, B, 2, A, 3, end\n\nEpisode 2: A, 4, end\n\n"
Q_LEARNING = 2 + 0.1 * (5 + 0.9 * 7 - 2)
SARSA = 2 + 0.1 * (5 + 0.9 * 3 - 2)


def answers(text, quantity):
    """The answers of one kind, in order, from parts that must all be solved."""
    parts = solved_parts(text, ".md")
    assert [part.get("reason") for part in parts if part["status"] != "solved"] == []
    return [answer["value"] for part in parts for answer in part["answers"] if answer["quantity"] == quantity]


def refusal(text):
    [part] = solved_parts(text, ".md")
    assert part["answers"] == []
    return part["reason"]


@pytest.mark.parametrize(
    "step",
    [
        "The agent takes x in A, receives 5 and moves to B.",
        "A reward of 5 comes on reaching B from A by action x.",
        "We observe (s, a, r, s') = (A, x, 5, B).",
        "We observe (s, a, s', r) = (A, x, B, 5).",
        "The log reads A, x, 5, B.",
        "A --x, +5--> B.",
        "s = A, a = x, r = 5, s' = B.",
        "\n\n| s | a | r | s' |\n|---|---|---|---|\n| A | x | 5 | B |\n\n",
        "The shop moved to Oslo 3 years ago. The agent takes x in A, receives 5 and moves to B.",
    ],
)
def test_a_step_in_any_notation(step):
    assert answers(f"{Q} {step} Find Q(A,x) after one Q-learning update.", "Q") == pytest.approx([Q_LEARNING])


@pytest.mark.parametrize(
    "table",
    [
        "| Q | x | y |\n|---|---|---|\n| A | 2 | 1 |\n| B | 7 | 3 |",
        "| Q | A | B |\n|---|---|---|\n| x | 2 | 7 |\n| y | 1 | 3 |",
        "Q = {'A': {'x': 2, 'y': 1}, 'B': {'x': 7, 'y': 3}}",
        "Q = {('A', 'x'): 2, ('A', 'y'): 1, ('B', 'x'): 7, ('B', 'y'): 3}",
    ],
)
def test_estimates_in_any_notation(table):
    text = f"{table}\n\nIn state A the agent takes x, gets 5 and lands in B. {RATES} Update Q(A,x) by Q-learning."
    assert answers(text, "Q") == pytest.approx([Q_LEARNING])


def test_a_step_without_any_names():
    text = (
        "Q-learning: the current estimate is 2, the reward is 5 and the maximum Q-value of the next state is 7. "
        "With learning rate 0.1 and discount 0.9, what is the updated estimate?"
    )
    assert answers(text, "Q") == pytest.approx([Q_LEARNING])


@pytest.mark.parametrize(
    ("request_", "quantity", "expected"),
    [
        ("Find Q(A,x) under SARSA.", "Q", [SARSA]),
        ("Find Q(A,x) under Q-learning.", "Q", [Q_LEARNING]),
        ("Find Q(A,x) under SARSA and under Q-learning.", "Q", [SARSA, Q_LEARNING]),
        ("Find Q(A,x) under expected SARSA with a uniform policy.", "Q", [2 + 0.1 * (5 + 0.9 * 5 - 2)]),
        ("What is the TD error of Q-learning?", "td_error", [5 + 0.9 * 7 - 2]),
        ("What is the SARSA target?", "return", [5 + 0.9 * 3]),
    ],
)
def test_the_request_picks_the_method_and_the_quantity(request_, quantity, expected):
    text = f"{Q} The agent takes x in A, receives 5, moves to B and chooses y there. {request_}"
    assert answers(text, quantity) == pytest.approx(expected)


def test_nothing_is_bootstrapped_from_the_end():
    text = f"Q(A,x) = 2. {RATES} Taking x in A pays 5 and ends the episode. Update Q(A,x) by Q-learning."
    assert answers(text, "Q") == pytest.approx([2.3])


def test_a_cost_is_a_negative_reward():
    assert answers(f"{V} Moving from A to B costs 3. Update V(A) by TD(0).", "V") == [0.5]


def test_a_stated_rule_names_the_method():
    text = f"{Q} Taking x in A gives 5 and leads to B. Apply Q(s,a) ← Q(s,a) + α[r + γ max_a' Q(s',a') - Q(s,a)]."
    assert answers(text, "Q") == pytest.approx([Q_LEARNING])


def test_the_greedy_action_is_taken_after_the_update():
    text = f"{Q} Taking y in A gives 9 and leads to B. After the Q-learning update, which action is greedy in A?"
    assert answers(text, "policy") == [["y"]]


@pytest.mark.parametrize(("visits", "expected"), [("first", (6 + 4) / 2), ("every", (6 + 3 + 4) / 3)])
def test_monte_carlo(visits, expected):
    assert answers(f"{EPISODES}Estimate V(A) by {visits}-visit Monte Carlo.", "V") == pytest.approx([expected])


def test_n_step_return():
    text = (
        f"{V} The agent goes from A to B for a reward of 3, then to C for a reward of 2. Find the 2-step return from A."
    )
    assert answers(text, "return") == [3 + 0.5 * 2 + 0.25 * 8]


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ("Next it moves from B to A with reward 1. Update V(B).", 4 + 0.5 * (1 + 0.5 * 3.5 - 4)),
        ("Starting again from the original values, it moves from B to A with reward 1. Update V(B).", 3),
    ],
)
def test_a_later_part_goes_on_unless_it_restarts(second, expected):
    text = f"{V} Use TD(0).\n\n(a) The agent moves from A to B with reward 3. Update V(A).\n\n(b) {second}"
    assert answers(text, "V") == [3.5, expected]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (f"{Q} Taking x in A gives 5 and leads to B. Update Q(A,x) by SARSA.", "next action"),
        ("V(A) = 2, V(B) = 4, γ = 0.5. From A to B the reward is 3. Update V(A) by TD(0).", "α"),
        (f"{Q} Taking x in A gives 5 and leads to B. Update Q(A,x) by Cautious Q-learning.", "Cautious"),
        (f"{V} The agent moves from A to B with a reward of , and we update V(A) by TD(0).", "missing"),
        (f"{V} The agent moves from A to B with reward 3, which is then doubled. Update V(A) by TD(0).", "doubled"),
        (f"{V} From A to B the reward is 3. Update V(A) by TD(0), with the discount applied twice.", "twice"),
    ],
)
def test_a_refusal_names_its_cause(text, named):
    assert named in refusal(text)


def test_a_changed_rule_is_not_taken_for_the_usual_one():
    refusal(f"{Q} Taking x in A gives 5 and leads to B. Apply Q(s,a) ← Q(s,a) + α[r + γ min_a' Q(s',a') - Q(s,a)].")


def test_a_policy_value_without_experience_is_no_update():
    text = "Q(s,a) = 4 and Q(s,b) = 8. The policy avoids b 75% of the time. What is V(s)?"
    assert [answer["value"] for part in solved_parts(text) for answer in part["answers"]] in ([], [5])


@pytest.mark.parametrize(
    "text",
    [
        f"{Q} Taking x in A gives 5 and leads to B. Earlier it had chosen y. Update Q(A,x) by SARSA.",
        f"{Q} Taking x in A gives 5 and leads to B. No further rewards can follow. Update Q(A,x) by Q-learning.",
        f"{V} The agent moves from A to B and gives up 3 points. Update V(A) by TD(0).",
        f"{V} B follows A, with reward 3. Update V(A) by TD(0).",
        f"{V} The agent moves from A to B and gets 3. Under TD(0), what is the old value of A?",
        "The returns from A were 20, 4 and 6. The second episode was aborted. Find V(A) by Monte Carlo.",
        f"{Q} The reward is 5 and the next state is B. The action in A was x. Update Q(A,x) by SARSA.",
        f"{Q} Taking x in A gives 5 and leads to B. It usually takes x. Update Q(A,x) by SARSA.",
        f"{Q} Taking x in A gives 5 and leads to B. The target policy is uniform. Update Q(A,x) by Q-learning.",
    ],
)
def test_words_that_change_the_question_are_not_passed_over(text):
    refusal(text)


STEP = f"{V} The agent moves from A to B and gets 3."
WALK = f"{V} The episode is A, 1, B, 2, A, 3, end."  # TD errors 1, -0.75 and 0.5


@pytest.mark.parametrize(
    "twist",
    [
        "The step takes two time units.",
        "It bootstraps from C.",
        "The bootstrap term is left out.",
        "Flip the sign of each reward.",
        "The figures are listed newest first.",
        "The step size applies to the old value.",
        "I tried it twice and got stuck.",
    ],
)
def test_a_remark_that_may_change_the_step_is_refused(twist):
    refusal(f"{STEP} {twist} Update V(A) by TD(0).")


@pytest.mark.parametrize(
    ("remark", "value"),
    [("This was in the autumn repeats.", 3.5), ("This happens twice.", 4.25), ("The episode ends at that state.", 2.5)],
)
def test_a_remark_that_is_understood(remark, value):
    assert answers(f"{STEP} {remark} Update V(A) by TD(0).", "V") == pytest.approx([value])


@pytest.mark.parametrize(
    "wanted",
    [
        "the average value of the states",
        "the gap to V(B)",
        "the update to V(A)",
        "the total TD error",
        "V(A) midway through the episode",
        "V(A) when the agent reaches B",
        "V(A) after the penultimate step",
        "the return from the last visit to A",
        "V(A) just before the last step",
        "V(A) before the third step",
        "V(A) after its second update",
    ],
)
def test_a_request_is_not_answered_with_something_near_it(wanted):
    refusal(f"{WALK} Use TD(0). What is {wanted}?")


@pytest.mark.parametrize(
    ("wanted", "quantity", "value"),
    [
        ("V(A) if the last step is left out", "V", 2.5),
        ("the second TD error", "td_error", -0.75),
        ("the last TD error", "td_error", 0.5),
    ],
)
def test_the_moment_that_a_request_means(wanted, quantity, value):
    assert answers(f"{WALK} Use TD(0). What is {wanted}?", quantity) == pytest.approx([value])


def test_only_some_of_the_returns():
    text = "The returns from A were 20, 4 and 6. Use only the last two. What is the Monte Carlo estimate of V(A)?"
    assert answers(text, "V") == [5]


def test_counting_the_answers_repeats_nothing():
    text = f"{V} The episode is A, 1, B, 2, end. Give the two updated values under TD(0)."
    assert answers(text, "V")[:2] == pytest.approx([2.5, 3])


def test_a_setting_that_is_no_number_is_refused():
    refusal(f"{STEP} The seed 1-p is used. Update V(A) by TD(0).")


def test_a_visited_state_may_be_called_like_a_word_of_ours():
    text = "A user visits home, search, search, item, search. γ = 1, λ = 0.6. What are the accumulating traces?"
    assert sorted(answers(text, "trace")) == pytest.approx([0.6**4, 0.6, 0.6**3 + 0.6**2 + 1])


def test_a_value_without_a_name_does_not_replace_a_named_one():
    refusal(f"Q(p,x) = 6, r = 1, max next Q = 10. {RATES} The estimate was 7.9. Update Q(p,x) by Q-learning.")


LISTS = "Returns seen in the state half-full:\n\n- fish: 1, 3\n- hunt: 4, 6, 8\n\n"


def test_a_list_of_returns_for_each_action():
    [part] = solved_parts(f"{LISTS}Compute the Monte Carlo action values, then give the greedy policy.", ".md")
    assert [(answer["of"], answer["value"]) for answer in part["answers"]] == [
        (["half-full", "fish"], 2),
        (["half-full", "hunt"], 6),
        (["half-full"], ["hunt"]),
    ]


@pytest.mark.parametrize(
    "returns",
    ["Returns seen: 1, 3.\n\nReturns: 4, 6.\n\n", "In S fishing gave returns 1, 3 and hunting a return of 4. "],
)
def test_returns_of_unknown_owners_are_not_pooled(returns):
    refusal(f"{returns}Compute the Monte Carlo action values.")


@pytest.mark.parametrize(
    "remark",
    ["Use the best of them.", "Use the highest return.", "These include the initial estimate."],
)
def test_a_remark_that_recasts_the_returns_is_refused(remark):
    refusal(f"The returns from A were 20, 4 and 6. {remark} What is the Monte Carlo estimate of V(A)?")


@pytest.mark.parametrize(
    "remark", ["Nothing else is updated.", "It works in a mine.", "I keep getting the wrong sign."]
)
def test_a_remark_that_changes_nothing(remark):
    assert answers(f"{V} The agent moves from A to B and gets 3. {remark} Update V(A) by TD(0).", "V") == [3.5]


def test_rewards_that_share_a_value():
    assert answers("R_1 = R_2 = 2, R_3 = 8, then the episode ends. γ = 0.5. What is the return G_0?", "return") == [5]


def test_a_sure_target_must_agree_at_every_step():
    text = "The behaviour policy is uniform over 2 actions. The target policy is deterministic and {} steps. {}"
    request = "What is the importance ratio?"
    assert answers(text.format("agrees with it on all 3", request), "ratio") == [8]
    refusal(text.format("agrees with it on only 3", request))
    refusal(text.format("does not agree with it on all 3", request))


def test_the_last_of_a_list_of_visits_is_not_terminal_by_its_name_alone():
    text = "Accumulating traces, γ = 1, λ = 0.5. The agent visits the states A, B, A, {}. What is the trace of A?"
    assert answers(text.format("C"), "trace") == [0.625]
    assert "terminal" in refusal(text.format("X"))


def test_a_step_size_by_visits_needs_those_behind_an_old_estimate():
    text = "V(A) = 4, γ = 1. Episode: A, 1, B, 2, end. Update V(A) by Monte Carlo with step size 1/N(A)."
    assert "how many updates" in refusal(text)


@pytest.mark.parametrize(
    "question",
    ["Is V(A) 4 now, or what is it?", "Update V(A). Does V(A) equal 4?", "Update V(A). Shouldn't V(A) be 4?"],
)
def test_a_guess_at_the_answer_is_no_estimate(question):
    text = "TD(0), all values start at 0. α = 0.5, γ = 0.9. The agent moves from A to B and gets 4."
    assert "guess" in refusal(f"{text} {question}")


def test_a_log_of_steps_is_not_answered_with_mean_rewards():
    log = "s=dock a=sail r=1 s'=bay\ns=dock a=rest r=0 s'=dock\ns=dock a=sail r=3 s'=bay\ns=dock a=sail r=2 s'=reef"
    [part] = solved_parts(f"```\n{log}\n```\n\nWhat is the estimated P(bay | dock, sail)?", ".md")
    assert [answer["value"] for answer in part["answers"]] in ([], pytest.approx([2 / 3]))


@pytest.mark.parametrize(
    "change",
    [
        "What if the move also costs 1?",
        "What if it gets a bonus of 2?",
        "What if C replaces A?",
        "What if the move went from B to A?",
        "What if V(A) and V(B) are exchanged?",
    ],
)
def test_a_change_that_is_not_understood_is_refused(change):
    text = f"{V} The agent moves from A to B with reward 3.\n(a) Find V(A) after TD(0).\n(b) {change}"
    assert [part["status"] == "solved" for part in solved_parts(text, ".md")] == [True, False]


def test_a_state_that_is_supposed_terminal_is_not_the_one_asked_about():
    text = f"{V} The agent moves from A to B with reward 3.\n(a) Find V(A) after TD(0).\n(b) What if B is terminal?"
    assert answers(text, "V") == [3.5, 2.5]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"{V} It moves from A to B, gets 3, and a new episode starts. Find V(A) by TD(0).", "new episode"),
        (f"{V} S_0=A, R_0=0, S_1=B, R_1=3. Apply TD(0) to A.", "on arriving"),
        ("π(a|s)=0.4 and μ(a|s)=0.8, where μ is the target. Find the importance ratio for a in s.", "target policy π"),
    ],
)
def test_experience_that_can_be_read_two_ways_is_refused(text, reason):
    assert reason in refusal(text)

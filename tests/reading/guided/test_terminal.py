"""A student finishing a question at the prompts."""

import json

import pytest
from click.testing import CliRunner
from sympy import Integer

from examprep.cli import main
from examprep.problem.experience import Transition
from examprep.problem.question import Part, Question
from examprep.reading.guided import dialogue
from examprep.reading.guided.tasks import TASKS

UNCLEAR = "Our agent has a lucky number, 7. What now?"


def menu(title):
    return str([task.title for task in TASKS].index(title) + 1)


@pytest.fixture
def finish(monkeypatch, tmp_path):
    """Solve a text with these replies, and return the values by quantity and name, and what was said."""
    monkeypatch.setattr("examprep.cli.solve.is_interactive", lambda: True)

    def run(text, *replies):
        replies = (*replies, "y", "y")  # each part ends with a check
        path = tmp_path / "out.json"
        path.unlink(missing_ok=True)
        result = CliRunner().invoke(main, ["solve", text, "-o", str(path)], input="".join(f"{r}\n" for r in replies))
        assert path.exists(), result.output
        parts = json.loads(path.read_text("utf-8"))["questions"][0]["parts"]
        return {(a["quantity"], *a["of"]): a["value"] for part in parts for a in part["answers"]}, result.output

    return run


def test_only_the_missing_value_is_asked_for(finish):
    values, said = finish(
        "TD(0): V(A) = 2, V(B) = 4. From A to B with reward 1, gamma = 0.5. Find the new V(A).", "0.1"
    )
    assert values["V", "A"] == pytest.approx(2 + 0.1 * (1 + 0.5 * 4 - 2))
    assert said.count("Type the") == 1 and "alpha" in said


def test_a_number_of_the_text_is_chosen_by_its_letter(finish):
    values, said = finish("The rewards are 4, 2 and 8. The zorp is 0.5. Find the return.", "a", "y")
    assert "zorp is 0.5" in said
    assert values["return",] == 4 + 1 + 2


def test_a_doubt_is_never_accepted_by_just_pressing_enter(finish):
    values, _ = finish("The rewards are 4, 2 and 8, gamma = 0.5. The zorp is 0.3. Find the return.", "")
    assert values == {}


def test_a_bad_reply_is_explained_and_asked_again(finish):
    values, said = finish(UNCLEAR, "99", menu("Regret"), "a 0.5", "a mean 0.5 pulls 4; b mean 0.75 pulls 1")
    assert "Say what 0.5 is" in said
    assert values["regret",] == 1


@pytest.mark.parametrize(
    ("title", "replies", "key", "expected"),
    [
        ("UCB indices and the next arm", ["a pulls 5 total 4; b rewards 0 1 0"], ("ucb", "a"), 1.712018),
        ("Beta posteriors", ["a prior 2 3 rewards 1 1 0"], ("posterior", "a"), [4, 4]),
        ("Thompson sampling", ["a posterior 5 2; b posterior 2 3"], ("probability", "a"), 37 / 42),
        ("ε-greedy chances", ["a estimate 1; b estimate 0", "0.2"], ("probability", "a"), 0.9),
        ("Softmax chances", ["a estimate 1; b estimate 1", "2"], ("probability", "a"), 0.5),
        ("Sample averages and the greedy arm", ["a rewards 1 4; b rewards 2"], ("mean", "a"), 2.5),
        ("Constant-step estimates", ["a rewards 4 2", "0.5", "0"], ("mean", "a"), 2),
        ("TD(0)", ["A 2 B 1 end", "initial=0", "0.5", "0.5"], ("V", "A"), 1),
        ("SARSA", ["A go 2 B stay", "Q=A go 1; B stay 4", "0.5", "0.5"], ("Q", "A", "go"), 2.5),
        ("Q-learning", ["A go 2 B", "Q=A go 1; B x 4; B y 6", "0.5", "0.5"], ("Q", "A", "go"), 3),
        ("Expected SARSA", ["A go 2 B", "A go 1; B x 4; B y 8", "uniform", "0.5", "0.5"], ("Q", "A", "go"), 3),
        ("Every-visit Monte Carlo", ["A 2 A 4 end", "1"], ("V", "A"), 5),
        ("n-step return", ["A 2 B 4 C", "2", "gamma=0.5", "8"], ("return",), 6),
        ("Weighted importance sampling", ["4 8", "3 1"], ("V", "s"), 5),
        ("Return", ["5 forever -1", "0,9"], ("return",), -4),
        ("Q from outcomes", ["s go X 0.5 2; s go - 0.5 2", "V=X 10", "0.9"], ("Q", "s", "go"), 6.5),
        ("V from Q and a policy", ["s l 6.5; s r 5.5", "s l 0.7; s r 0.3"], ("V", "s"), 6.2),
        ("Values of a policy or reward process", ["A - A 1 1", "0.9"], ("V", "A"), 10),
        ("Value iteration", ["A x A 1 1; A y A 1 2", "2", "gamma=0.5", "0"], ("V", "A"), 3),
        ("The γ at which the best plan changes", ["once 15; always forever 3"], ("solution", "gamma"), 0.8),
    ],
)
def test_any_kind_can_be_finished_from_the_menu(finish, title, replies, key, expected):
    values, said = finish(UNCLEAR, menu(title), *replies)
    assert values.get(key) == pytest.approx(expected), said


def test_outside_a_terminal_it_never_prompts():
    result = CliRunner().invoke(main, ["solve", "The rewards are 4, 2 and 8. Find the return."])
    assert result.exit_code == 1
    assert "--set gamma=" in result.output


def test_a_doubtful_reading_is_solved_only_once_accepted():
    command = ["solve", "The rewards are 4, 2 and 8. The zorp is 0.5. Find the return.", "--set", "gamma=0.5"]
    assert CliRunner().invoke(main, command).exit_code == 1
    assert "= 7" in CliRunner().invoke(main, [*command, "--accept"]).output


@pytest.mark.parametrize(
    ("title", "replies", "key", "expected"),
    [
        ("Regret", ["mean 0.5 0.9 0.8; pulls 10 3 5"], ("regret",), 4.5),
        ("One arm's expected reward", ["A pays 8 0.25 -4 0.75"], ("mean", "A"), -1),
        ("ε-greedy chances from k alone", ["4", "0.2"], ("probability",), 0.15),
        ("An average after more rewards", ["A estimate 2 pulls 3", "A 6"], ("mean", "A"), 3),
        ("Replacing traces alone", ["A A B", "A 0 B 0", "0.5", "1"], ("trace", "A"), 0.5),
        ("Q from each action's returns", ["go 1 5; stay 2"], ("Q", "s", "go"), 3),
        ("Values of a policy or reward process", ["A x A 1 1; A y A 1 2", "optimal", "0.5"], ("V", "A"), 4),
        ("Constant steps from given estimates", ["A estimate 4; B estimate 1", "A 8", "0.25"], ("mean", "A"), 5),
        ("SARSA's TD error alone", ["A go 2 B stay", "Q=A go 1; B stay 4", "0.5"], ("td_error",), 3),
        ("Importance ratio", ["1 0.5; 0.6 0.4"], ("ratio",), 3),
        ("A model from samples", ["A go 2 B; A go 6 A", "R(A, go)"], ("R", "A", "go"), 4),
        ("Transition chances from counts", ["X 3; Y 12-3"], ("P", "s", "a", "Y"), 0.75),
        ("One backup: Q, V*, the best action", ["go 0.5 2 8 0.5 0 -; quit 1 1 -", "0.5"], ("V", "s"), 3),
        ("Values from a transition matrix", ["A 1 0 1; B 2 0 1", "0.5"], ("V", "A"), 3),
        ("Optimal values in a grid or a row", ["A B 8", "0", "0.5"], ("V", "A"), 4),
        ("The x that gives a known return", ["1 x", "4", "0.5"], ("solution", "x"), 6),
        ("The p at which two actions tie", ["bet p 9 - 1-p 1 -; keep 1 3 -"], ("solution", "p"), 0.25),
    ],
)
def test_data_is_typed_in_the_form_that_the_task_suggests(finish, title, replies, key, expected):
    values, said = finish(UNCLEAR, menu(title), *replies)
    assert values.get(key) == pytest.approx(expected), said


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.title)
def test_every_task_asks_for_its_data(finish, task):
    values, said = finish(UNCLEAR, menu(task.title), "")
    assert values == {} and "For example: " in said


def test_a_doubt_is_shown_before_a_value_is_asked_for(finish):
    _, said = finish("The rewards are 4, 2 and 8. The zorp is 0.5. Find the return.", "")
    assert said.index("“0.5”") < said.index("Type the discount")


def test_a_doubt_outlives_the_menu(finish):
    text = "The rewards are 4, 2 and 8, gamma = 0.5. The zorp is 0.3. Find the return."
    values, said = finish(text, "menu", menu("Return"), "")
    assert values == {} and said.count("“0.3”") == 2


@pytest.mark.parametrize(
    ("replies", "expected"),
    [
        (["n", menu("Return"), "1 1", "1"], 2),
        (["rewards", "1 1", "y"], 1.5),
        (["drop gamma", "1", "y"], 14),
        (["n", "undo", "gamma=1", "undo", "y"], 7),
        (["find=return(1)", "y"], 6),
    ],
)
def test_a_reading_can_be_dropped_retyped_or_restored(finish, replies, expected):
    values, said = finish("The rewards are 4, 2 and 8, gamma = 0.5. The zorp is 0.3. Find the return.", *replies)
    assert list(values.values()) == [expected], said


def test_two_tasks_share_what_is_typed(finish):
    both = menu("Regret") + " " + menu("Arms' means and the best arm")
    values, said = finish(UNCLEAR, both, "mean 1 3; pulls 2 2", "y")
    assert values["regret",] == 4 and values["choice",] == ["2"], said


def test_a_correction_reaches_a_later_part_only_after_a_check():
    parts = [Part(ask="return", gamma=Integer(1), doubts=["Unclear."]), Part(ask="return", gamma=Integer(0))]
    question = dialogue.with_value(Question(rewards=[Integer(9)], parts=parts), 0, "rewards", "2 3")
    assert dialogue.data_of(question, 1).rewards == [2, 3]
    assert dialogue.needs(question)[1] == dialogue.Need("check", 1, [dialogue.CARRIED, dialogue.UNCHECKED])


def test_a_check_names_the_conventions_that_matter():
    twice = [Transition(state="A", reward=Integer(2)), Transition(state="A", reward=Integer(4))]
    question = Question(method="mc", gamma=Integer(1), episodes=[twice], parts=[Part(ask="V(A)")])
    assert any("conventions.visits=every" in line for line in dialogue.alternatives(question, 0))
    assert dialogue.alternatives(dialogue.with_value(question, 0, "conventions.visits", "every"), 0) == []


def test_a_question_taken_for_an_essay_can_still_be_computed(finish):
    text = "Explain why an agent with a discount factor might prefer a reward of 4 now to 6 later."
    assert finish(text, "")[0] == {}
    values, said = finish(text, menu("Return"), "0 6", "0.5")
    assert values == {("return",): 3}, said


@pytest.mark.parametrize(
    ("typed", "value"), [("1,2,4", 3), ("-1,-1,10", 1), ("0.5,1", 1), ("1; 2; 4", 3), ("1, 2,4,8", 4)]
)
def test_a_list_however_it_is_punctuated(finish, typed, value):
    values, said = finish(UNCLEAR, menu("Return"), "1,2", typed, "0.5")
    assert "Type 1.2, or 1 2" in said
    assert values["return",] == value


@pytest.mark.parametrize("replies", [("", "1.5", "0,5"), ("Let gamma = 1.5. ", "0,5")])
def test_an_invalid_discount_is_asked_for_again(finish, replies):
    values, said = finish(f"The rewards are 4, 2 and 8. {replies[0]}Find the return.", *replies[1:])
    assert values["return",] == 7
    assert "γ = 1.5 is not valid" in said and "its letter" not in said


@pytest.mark.parametrize("replies", [["quit"], ["help", "stop", "exit"]])
def test_a_lone_word_is_no_arm(finish, replies):
    values, said = finish(UNCLEAR, menu("Regret"), *replies)
    assert values == {} and "arms:" not in said


@pytest.mark.parametrize(
    "typed",
    [
        "kitchen=3, hall=7",
        "V(kitchen) = 3 and V(hall) = 7",
        "hall 7; kitchen 3",
        "kitchen: 3, hall: 7",
        "V=kitchen=3, hall=7",
    ],
)
def test_several_values_where_one_is_asked_for(finish, typed):
    values, said = finish(UNCLEAR, menu("TD(0)"), "kitchen -> 2 -> hall", typed, "γ=0.5, α=0.1")
    assert values["V", "kitchen"] == pytest.approx(3 + 0.1 * (2 + 0.5 * 7 - 3)), said


def test_a_state_may_be_called_like_a_parameter(finish):
    values, said = finish(UNCLEAR, menu("TD error alone"), "start 1 t", "start=2, t=6", "1")
    assert values == {("td_error",): 5}, said


def test_an_unknown_name_is_answered_with_what_to_type(finish):
    _, said = finish(UNCLEAR, menu("Return"), "1 2", "zorp=3", "")
    assert "Type the discount factor γ alone" in said and "--schema" not in said


def test_the_menu_shows_the_likeliest_group_and_keeps_its_numbers(finish):
    text = "A bandit has two arms, and our lucky number is 7. What now?"
    first, then = finish(text, "models", "")[1].split("What is asked?")[:2]
    assert " 1 Regret" in first and "SARSA" not in first and "54 Return" not in first
    assert len(first.splitlines()) <= 24
    assert "54 Return" in then and "Regret" not in then
    assert finish(text, "54", "1 2", "0.5")[0] == {("return",): 2}


def test_a_task_is_found_by_a_word(finish):
    values, said = finish(UNCLEAR, "monte", "ratio", "1 0.5")
    assert "32 Every-visit" in said and values == {("ratio",): 2}


def test_a_failed_reading_starts_at_the_menu():
    question = Question(parts=[Part(ask="Q", doubts=["The step size is given twice."])])
    assert dialogue.needs(question) == [dialogue.Need("task", 0, ["The step size is given twice."])]


def test_a_reading_is_checked_once_its_missing_value_is_supplied(finish):
    text = "The rewards are 4, 2 and 8. Find the return."
    assert finish(text, "0.5", "")[0] == {}
    assert finish(text, "0.5", "rewards=4 2")[0] == {("return",): 5}


def test_q_learning_does_not_take_the_next_action_for_the_best(finish):
    values, said = finish(UNCLEAR, menu("Q-learning"), "A go 2 B x", "Q(A, go)=1", "x=4, y=6", "0.5", "0.5")
    assert values["Q", "A", "go"] == 1 + 0.5 * (2 + 0.5 * 6 - 1), said


def test_a_parameter_of_the_reading_does_not_change_the_task():
    question = Question(parts=[Part(alpha=Integer(1), n=2, gamma=Integer(1))])
    chosen = dialogue.with_task(question, 0, TASKS[int(menu("First-visit Monte Carlo")) - 1])
    assert dialogue.keys_of(chosen, 0) == ["method", "gamma"]


@pytest.mark.parametrize(
    ("title", "replies", "key", "expected"),
    [
        ("Sample averages and the greedy arm", ["A rewards 1 4, B rewards 2"], ("mean", "A"), 2.5),
        ("Sample averages and the greedy arm", ["rewards 5, 7, 3"], ("mean",), 5),
        ("Sample averages and the greedy arm", ["A total 9 pulls 2; B rewards 1", "pulls(A)=3"], ("mean", "A"), 3),
        ("Regret", ["means 0.5, 0.75, pulls 8, 2"], ("regret",), 2),
        ("Gaps", ["A=1, B=4"], ("gap", "A"), 3),
        ("An average after more rewards", ["A mean 2 pulls 3", "A 6"], ("mean", "A"), 3),
        ("Beta posteriors", ["arm A: prior Beta(2, 3), pulls 4, successes 1"], ("posterior", "A"), [3, 6]),
        ("ε-greedy chances", ["9 1 0", "0.3", "drop 1"], ("probability", "2"), 0.85),
        ("SARSA", ["(A, go, 2, B, stay)", "0", "0.5", "0.5"], ("Q", "A", "go"), 1),
        ("Q-learning's target alone", ["A go 2 B", "B best 10", "0.5"], ("return",), 7),
        ("Q from each action's returns", ["hall go 1 5; hall stay 2"], ("Q", "hall", "go"), 3),
        ("V from Q and a policy", ["s up 8, s down 4", "up 0.25, down 0.75"], ("V", "s"), 5),
        ("One backup: Q, and V under a policy", ["l 1 0 6; r 1 3 -2", "uniform", "0.5"], ("V", "s"), 2.5),
        ("Policy iteration", ["A x A 1 1; A y A 1 2", "A x", "0.5"], ("V", "A"), 4),
        ("Return", ["5 -1 forever", "forever 6 0", "0.5"], ("return",), 8),
        (
            "Sweeps of policy evaluation",
            ["x - y 1 1; y - end 1 6", "1", "0", "sweep=in-place, states=y x", "0.5"],
            ("V", "x"),
            4,
        ),
    ],
)
def test_data_is_typed_as_a_student_would(finish, title, replies, key, expected):
    values, said = finish(UNCLEAR, menu(title), *replies)
    assert values.get(key) == pytest.approx(expected), said

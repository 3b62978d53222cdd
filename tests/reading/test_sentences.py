"""What every family gets from the shared stages: plain requests, the parameters of a part, and checked counts."""

import pytest

from examprep.reading.documents.text import Text
from examprep.reading.reader import read
from examprep.reading.sentences.tokens import lex
from tests.reading.test_asides import answers

pytestmark = pytest.mark.usefixtures("rules_only")

REWARDS = "The rewards are 4, 2, 8 and then the episode ends. "
STEP = "V(A) = 2 and V(B) = 10. The agent moves from A to B with reward 1, and gamma is 0.5. "


@pytest.mark.parametrize(
    "request_",
    [
        "Which of the following is the TD error?\n(A) 6\n(B) 4\n(C) 9",
        "The TD error is which of these?\n(A) 6\n(B) 4\n(C) 9",
        "The TD error is about\n6 / 4 / 9",
        "The TD error will be:\n- 6\n- 4\n- 9",
        "True or false: the TD error is 6. Give the correct value.",
        "A classmate claims that the TD error is 6. What should it be?",
        "Is the TD error 6? If not, what is it?",
        "Show that the TD error is 4.",
    ],
)
def test_a_roundabout_request(request_):
    assert answers(STEP + request_) == [4]


def test_values_after_a_request_for_them_are_data():
    assert answers("Find the return for gamma = 0.5. The sequence of rewards is:\n4\n2\n8") in ([], [7])


def test_boxes_to_tick_are_lettered_in_order():
    [question] = read(STEP + "What is the TD error?\n( ) 6\n( ) 4\n( ) 9", "pasted")
    assert question.parts[0].options == {"A": "6", "B": "4", "C": "9"}


@pytest.mark.parametrize(
    ("second", "third", "value"),
    [
        ("Find the return with γ = 1.", "Find G_1.", 6),
        ("Find the return with γ = 1.", "For the same γ as in (b), find G_1.", 10),
        ("Find the return if γ = 1.", "In that case, what is G_1?", 10),
        ("Now find the return with γ = 1.", "With the original discount, find G_1.", 6),
        ("For this part only, now take γ = 1 and find the return.", "Find G_1.", 6),
    ],
)
def test_which_discount_a_part_means(second, third, value):
    assert answers(f"{REWARDS}γ = 0.5.\n(a) Find the return.\n(b) {second}\n(c) {third}") == [7, 14, value]


@pytest.mark.parametrize("words", ["γ² = 0.25.", "The immediate reward is not discounted."])
def test_words_that_do_not_give_the_discount(words):
    assert answers(f"{REWARDS}{words} What is the return?") == []


@pytest.mark.parametrize(("count", "expected"), [("three", [0.5]), ("four", [])])
def test_a_count_must_agree_with_what_was_read(count, expected):
    text = (
        f"We logged {count} (s, a, s', r) tuples: (x, go, y, 1), (x, go, x, 0), (y, go, x, 2). Estimate P(y | x, go)."
    )
    assert [float(value) for value in answers(text)] == expected


def test_a_parameter_that_is_doubled():
    text = f"{REWARDS}γ = 0.5.\n(a) Find the return.\n(b) Find the return when the discount is doubled."
    assert answers(text) == [7, 14]


def test_one_of_two_discounts_is_not_guessed():
    parts = "(a) Find the return for γ = 0.5.\n(b) Find it for γ = 1.\n(c) Find G_1 for the smaller discount."
    assert answers(f"{REWARDS}\n{parts}") == [7, 14]


def test_a_list_goes_on_over_a_line_break():
    assert answers("Rewards: 4, 2,\n8. γ = 0.5. Find the return.") == [7]


def test_the_number_of_a_figure_is_no_value():
    text = (
        "The Q table is in Figure 6-3. From (s, a) we get r = 1 and reach t. α = γ = 0.5. Update Q(s, a) by Q-learning."
    )
    assert answers(text) == []


def test_no_is_an_abbreviation_only_before_a_number():
    spellings = [token.text for token in lex(Text.of("Arm no. 2 gave yes, no. State the mean"))]
    assert spellings == ["Arm", "no.", "2", "gave", "yes", ",", "no", ".", "State", "the", "mean"]

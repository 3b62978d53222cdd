import pytest

from tests.reading.verdicts import solved_parts


def values(parameters):
    text = f"V(A) = 2, V(B) = 4. The agent moves from A to B with reward 1. {parameters} Find V(A) after TD(0)."
    return [answer["value"] for answer in solved_parts(text)[0]["answers"] if answer["asked"]]


@pytest.mark.parametrize(
    "parameters",
    [
        "The discount factor is α = 0.5 and the learning rate is γ = 0.1.",
        "The discount factor, α = 0.5, and the learning rate (γ = 0.1) are fixed.",
        "Here γ = 0.1 is the learning rate and α = 0.5 is the discount factor.",
        "This book writes γ for the learning rate and α for the discount. γ = 0.1, α = 0.5.",
        "α = 0.5 (discount), γ = 0.1 (step size).",
    ],
)
def test_a_letter_does_not_outrank_the_name_beside_it(parameters):
    assert values(parameters) in ([], [pytest.approx(2 + 0.1 * (1 + 0.5 * 4 - 2))])


def test_letters_that_agree_with_their_names_are_read():
    assert values("α = 0.1 (step size), γ = 0.5 (discount).") == [pytest.approx(2.1)]

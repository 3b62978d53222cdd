import pytest

from tests.reading.verdicts import solved_parts


@pytest.mark.parametrize(
    "text",
    [
        "A stall earns 3 euros on the first step and 40 cents on the second. With γ = 0.5, find the return.",
        "A wheel pays $4 with probability 0.25 and 20 cents otherwise. Find the expected reward.",
        "A bet pays 2 thousand with probability 0.3 and 500 otherwise. Find the expected reward.",
        "Arm A paid 2 pounds, 3 pounds and 50 pence. Find its sample average.",
    ],
)
def test_numbers_in_two_units_are_refused(text):
    assert not solved_parts(text)[0]["answers"]


@pytest.mark.parametrize("rewards", ["1, 2, ..., 5", "2, , 4", "±1, 2 and 4"])
def test_a_list_with_a_gap_is_not_read_as_a_shorter_one(rewards):
    assert not solved_parts(f"The rewards are {rewards}. With γ = 0.5, find the return.")[0]["answers"]


@pytest.mark.parametrize(
    "text",
    [
        "The rewards are 4, 2 and 8, γ = 0.5. Find G_0 - G_1.",
        "The rewards are 4, 2 and 8, γ = 0.5. Find G_0².",
        f"A {'6' * 46}kg ranger has action values 1 and 2, each taken half the time. What is the value?",
        "Arm A paid 2 kg, 500 g and 1 kg. Find its sample average.",
        "rewards = -(4, 2, 8), gamma = 0.5, return?",
        "rewards = range(1, 4)\ngamma = 0.5\nreturn?",
        "| arm | pulls | true mean |\n|---|---|---|\n| A | 4 | 0.5 |\n| B | 6 | <0.3 |\n\nRegret?",
        "| arm | pulls | true mean |\n|---|---|---|\n| A | 4 | 0.5 |\n| B | 5-6 | 0.3 |\n\nRegret?",
        "V(A) = 2, V(B) = 4, A → B with reward -3, α = 0.5, γ = 0.5. Find |δ|.",
        "Uniform prior, 3 successes, 1 failure. Find E[θ²].",
        "A bet pays 10 with probability 0.3 and 2 otherwise. Find E[2R].",
        "A bet pays 10+ with probability 0.3 and 2 otherwise. Find E[R].",
        "V(A) = 2, V(B) = 4, A ↔ B with reward -3, α = 0.5, γ = 0.5. Find V(A) after TD(0).",
        "The rewards are 4, 2 and 8, γ = 0.5. Find the return.\n\nCorrection (posted later): the last reward is 16.",
    ],
)
def test_a_sign_or_a_correction_is_not_passed_over(text):
    assert not solved_parts(text)[0]["answers"]


def test_numbers_in_one_unit_are_read():
    [part] = solved_parts("A wheel pays $4 with probability 0.25 and 8 dollars otherwise. Find the expected reward.")
    assert part["answers"][0]["value"] == 7


def test_what_is_struck_out_is_no_data():
    [part] = solved_parts("The rewards are 4, ~~2~~ 6 and 8, and γ = 0.5. Find the return.", ".md")
    assert part["answers"][0]["value"] == 4 + 3 + 2

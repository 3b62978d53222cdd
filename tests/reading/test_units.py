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


def test_numbers_in_one_unit_are_read():
    [part] = solved_parts("A wheel pays $4 with probability 0.25 and 8 dollars otherwise. Find the expected reward.")
    assert part["answers"][0]["value"] == 7

"""Published figures: Sutton and Barto (2nd edition), and Russell and Norvig (3rd and 4th editions)."""

import pytest

from examprep.solving.solution import GridPicture
from tests.solving.planning.helpers import asked, solved

FIVE = """
gamma: 0.9
grid:
  picture: ". A . B .\\n. . . . .\\n. . . D .\\n. . . . .\\n. C . . ."
  step_reward: 0
  bump_reward: -1
  jumps: [{state: A, next: C, reward: 10}, {state: B, next: D, reward: 5}]
"""
FOUR = 'gamma: 1\ngrid: {picture: "0 . . .\\n. . . .\\n. . . .\\n. . . 0", step_reward: -1}\n'
FOUR_BY_THREE = 'gamma: 1\ngrid: {picture: ". . . +1\\n. # . -1\\n. . . .", step_reward: r, slip: 0.1}\n'


@pytest.mark.parametrize(
    ("world", "part", "within", "figure"),
    [
        (
            FIVE,
            "policy: uniform",
            0.05,
            "3.3 8.8 4.4 5.3 1.5  1.5 3.0 2.3 1.9 0.5  0.1 0.7 0.7 0.4 -0.4  -1.0 -0.4 -0.4 -0.6 -1.2  "
            "-1.9 -1.3 -1.2 -1.4 -2.0",
        ),
        (
            FIVE,
            "method: optimal",
            0.05,
            "22.0 24.4 22.0 19.4 17.5  19.8 22.0 19.8 17.8 16.0  17.8 19.8 17.8 16.0 14.4  16.0 17.8 16.0 14.4 13.0  "
            "14.4 16.0 14.4 13.0 11.7",
        ),
        (FOUR, "policy: uniform", 0, "-14 -20 -22  -14 -18 -20 -20  -20 -20 -18 -14  -22 -20 -14"),
        (
            FOUR,
            "policy: uniform, initial: 0, sweeps: 10",
            0.05,
            "-6.1 -8.4 -9.0  -6.1 -7.7 -8.4 -8.4  -8.4 -8.4 -7.7 -6.1  -9.0 -8.4 -6.1",
        ),
        (FOUR, "method: optimal", 0, "-1 -2 -3  -1 -2 -3 -2  -2 -3 -2 -1  -3 -2 -1"),
        (
            FOUR_BY_THREE,
            "method: optimal, let: {r: -0.04}",
            0.0005,
            "0.812 0.868 0.918  0.762 0.660  0.705 0.655 0.611 0.388  1 -1",
        ),
        (
            FOUR_BY_THREE,
            "method: optimal, let: {r: -0.04}, conventions: {terminal-reward: entering}",
            0.00005,
            "0.8516 0.9078 0.9578  0.8016 0.7003  0.7453 0.6953 0.6514 0.4279",
        ),
    ],
)
def test_values(world, part, within, figure):
    values = asked(solved(f"{world}parts: [{{ask: V, {part}}}]")[0])
    assert list(map(float, values)) == pytest.approx(list(map(float, figure.split())), abs=within)


def test_the_four_by_three_policy_is_answered_and_drawn():
    (part,) = solved(FOUR_BY_THREE + "parts: [{ask: policy, let: {r: -0.04}}]")
    moves = ["right", "right", "right", "up", "up", "up", "left", "left", "left"]
    assert asked(part) == [(move,) for move in moves]
    (picture,) = [line for line in part.working if isinstance(line, GridPicture)]
    assert picture.cells[1][1] is None
    assert picture.moves["(3,1)"] == ("up",)


def test_symbolic_discount_on_a_grid_agrees_with_the_number():
    parts = solved(FOUR + 'parts: [{ask: "V((1,2))", policy: uniform, gamma: gamma}]')
    (value,) = asked(parts[0])
    assert value.subs(value.free_symbols.pop(), 1) == -14


def test_past_the_limit_is_refused():
    picture = "\\n".join([". " * 21] * 21)
    (part,) = solved(
        f'gamma: 0.9\ngrid: {{picture: "{picture}", step_reward: 1}}\nparts: [{{ask: V, policy: uniform}}]'
    )
    assert "the limit is 400" in part.reason

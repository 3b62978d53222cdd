import pytest

import examprep

THIRD = "gamma: 1/3\nrewards: [0, 1]\nparts: [{ask: return, options: %s}]"
ARMS = "bandit: {a1: {rewards: [1, 1]}, a2: {rewards: [0]}}\nparts: [{%s}]"


@pytest.mark.parametrize(
    ("body", "option"),
    [
        (THIRD % "{A: 0.33, B: 1/3, C: 1/0}", "B"),
        (THIRD % "{A: G = 0.333, B: 0.5, C: none of these}", "A"),
        (THIRD % "{A: 0.3, B: none of these}", None),
        (THIRD % "{A: 0.33, B: 0.333}", None),
        (THIRD % "{A: not 1/3, B: 2}", None),
        (THIRD % "{A: G != 1/3, B: none of these}", None),
        (THIRD % "{A: G + 1 = 1/3, B: 2G = 1/3, C: G_0 = 1/3}", "C"),
        (THIRD % "{A: the n-step return = 1/3, B: G >= 1/3}", "A"),
        ("Q: {s: {go_left: 2, stay: 1}}\nparts: [{ask: policy(s), options: {A: stay, B: go_left}}]", "B"),
        (ARMS % "ask: posterior(a1), options: {a: 'Beta(2, 1)', b: 'Beta(3, 1)'}", "b"),
        (ARMS % "ask: choice, method: greedy, options: {a: Arm a_1, b: Arm a_2}", "a"),
    ],
)
def test_only_a_plain_match_is_named(body, option):
    solution = examprep.solve(f"examprep: 1\n{body}")
    assert solution.parts[0].option == option
    assert (f"This is option {option}." in examprep.render(solution)) == bool(option)

import pytest
import sympy

import examprep
from tests.solving.learning.helpers import CHAIN, LOOP, asked, exactly, part, steps, values

alpha, gamma = sympy.symbols("alpha gamma")
ONE_STEP = {"alpha": 0.2, "gamma": 0.9, "Q": {"s": {"a": 2, "b": 6}, "t": {"x": 3, "y": 5}}}
HALVES = {"alpha": 0.5, "gamma": 1, "initial": 0}
TWO_POLICIES = {"policy": {"*": {"R": 0.8, "L": 0.2}}, "behaviour": {"*": {"R": 0.5, "L": 0.5}}}


def test_chain_returns_and_true_values():
    assert values("return(*)", CHAIN, gamma=1) == [1, 1, 1]
    assert values("V", CHAIN, gamma=1, method="batch-td") == [1, 1, 1]


@pytest.mark.parametrize("k", [1, 2, 5])
def test_chain_by_monte_carlo(k):
    assert values("V", CHAIN, method="mc", repeat=k, **HALVES) == [1 - sympy.Rational(1, 2**k)] * 3
    assert values("V", CHAIN, method="mc", repeat=k, gamma=1, initial=0, alpha="1/n") == [1, 1, 1]


@pytest.mark.parametrize(
    ("k", "expected"), [(1, "0 0 1/2"), (2, "0 1/4 3/4"), (3, "1/8 1/2 7/8"), (4, "5/16 11/16 15/16")]
)
def test_chain_by_td(k, expected):
    assert values("V", CHAIN, method="td", repeat=k, **HALVES) == exactly(expected)
    assert values("td_error", CHAIN, method="td", **HALVES) == [0, 0, 1]


@pytest.mark.parametrize(
    ("expected", "ask", "episodes", "fields"),
    [
        ("2.7", "Q(s, a)", ["s a 1 > t x"], {"method": "q-learning", **ONE_STEP}),
        ("2.34", "Q(s, a)", ["s a 1 > t x"], {"method": "sarsa", **ONE_STEP}),
        ("2.34", "Q(s, a)", ["s a 1 > t"], {"method": "q-learning", "minimise": True, **ONE_STEP}),
        ("1.8", "Q(s, a)", ["s a 1 > t"], {"method": "sarsa", "terminal": ["t"], **ONE_STEP}),
        ("2.52", "Q(s, a)", ["s a 1 > t"], {"method": "expected-sarsa", "policy": "uniform", **ONE_STEP}),
        ("2.664", "Q(s, a)", ["s a 1 > t"], {"method": "expected-sarsa", "epsilon": 0.2, **ONE_STEP}),
        ("5.5 3.5", "target, td_error", ["s a 1 > t"], {"method": "q-learning", **ONE_STEP}),
        ("6", "V(s)", ["s a 1 > t"], {"method": "q-learning", **ONE_STEP}),
        ("0.1 0.9", "probability(s)", ["s a 1 > t"], {"method": "q-learning", "epsilon": 0.2, **ONE_STEP}),
        ("48", "Q(s, a)", ["s a 100"], {"method": "q-learning", "alpha": 0.2, "Q": {"s": {"a": 35}}}),
        (
            "2.93",
            "Q(s, a)",
            ["s a 5 > t"],
            {"method": "q-learning", "alpha": 0.1, "gamma": 0.9, "initial": 2, "Q": {"t": {"best": 7}}},
        ),
        (
            "8.1 9 10",
            "Q(1, a), Q(2, b), Q(3, a)",
            ["1 a 0, 2 b 0, 3 a 10"],
            {"method": "q-learning", "alpha": 1, "gamma": 0.9, "initial": 0, "repeat": 3},
        ),
        (
            "2.22 0 1.4 3.48",
            "Q",
            ["U x 1, W y -2, W x 5, U y"],
            {"method": "sarsa", "alpha": 0.1, "gamma": 0.8, "Q": {"U": {"x": 2, "y": 0}, "W": {"x": 1, "y": 4}}},
        ),
        (
            "5.92",
            "Q(A, up)",
            ["A up 1, B on 3, C down"],
            {"method": "sarsa", "n": 2, "alpha": 0.4, "gamma": 0.9, "Q": {"A": {"up": 2}, "C": {"down": 10}}},
        ),
        ("2.5 -5.2 4", "td_error", ["A 1, B -2, C 6"], {"gamma": 0.9, "V": {"A": 3, "B": 5, "C": 2}}),
        (
            "0.5184 0.72 1",
            "V",
            ["A 0, B 0, C 10"],
            {"method": "td", "lam": 0.8, "gamma": 0.9, "alpha": 0.1, "initial": 0},
        ),
        ("0.16 0.4 1", "trace", ["1 r 0, 2 u 0, 5 r 16"], {"method": "sarsa", "lam": 0.5, "gamma": 0.8}),
        (
            "0.64",
            "Q(1, r)",
            ["1 r 0, 2 u 0, 5 r 16"],
            {"method": "sarsa", "lam": 0.5, "gamma": 0.8, "alpha": 0.25, "initial": 0},
        ),
        ("1", "trace(A)", ["A, B, A"], {"lam": 0.4, "gamma": 0.9, "conventions": {"traces": "replacing"}}),
        (
            "5.92 3.96",
            "return, V(X)",
            ["X 0, Y 1, Z 6"],
            {"method": "lambda-return", "lam": 0.8, "gamma": 1, "alpha": 0.5, "V": {"X": 2, "Y": 4, "Z": 3}},
        ),
        ("5.33", "return", [LOOP], {"lam": 1, "gamma": 0.9}),
        ("3.7", "return(B)", [LOOP], {"gamma": 0.9}),
        ("5.33 1", "return", [LOOP, "B 1"], {"gamma": 0.9}),
        ("1.5 -1.25", "V", ["A 3, A 2, B -4, A 4, B -3", "B -2, A 5, B -1"], {"method": "every-visit-mc", "gamma": 1}),
        (
            "1.024 3.072",
            "ratio, V(A)",
            ["A R 1, B L 2, C R 4"],
            {"method": "ordinary-is", "gamma": 0.5, **TWO_POLICIES},
        ),
        ("3", "V(A)", ["A R 1, B L 2, C R 4"], {"method": "weighted-is", "gamma": 0.5, **TWO_POLICIES}),
        (
            "3.3",
            "V(A)",
            ["A R 1 > B"],
            {"method": "off-policy-td", "gamma": 1, "alpha": 0.5, "V": {"A": 1, "B": 2.5}, **TWO_POLICIES},
        ),
        ("1 3", "V", ["A 1 > A, A 1 > A, B 6"], {"method": "td", "gamma": 0, "initial": 0, "alpha": "1/min(t, 2)"}),
        ("4", "V(A)", ["A l 1", "A r 4"], {"method": "model-based", "gamma": 1}),
        (
            "2.5",
            "V(A)",
            ["A l 1", "A r 4"],
            {"method": "model-based", "gamma": 1, "conventions": {"model-values": "observed"}},
        ),
        ("6", "V(A)", ["A 1 > B"], {"method": "batch-td", "gamma": 0.5, "V": {"A": 9, "B": 10}}),
    ],
)
def test_worked_by_hand(expected, ask, episodes, fields):
    assert values(ask, *episodes, **fields) == exactly(expected)


@pytest.mark.parametrize(("form", "expected"), [("bootstrap", "2.664"), ("target", "2.784"), ("error", "2.544")])
def test_the_three_forms_of_off_policy_sarsa(form, expected):
    episode = [*steps("s a 1"), {"state": "t", "action": "x", "target": 0.8, "behaviour": 0.5}]
    fields = {"method": "off-policy-sarsa", "conventions": {"ratio-on": form}, **ONE_STEP}
    assert values("Q(s, a)", episode, **fields) == exactly(expected)


def test_double_q_picks_with_one_table_and_values_with_the_other():
    fields = {"method": "double-q", "Q2": {"s": {"a": 1, "b": 0}, "t": {"x": 8, "y": 4}}, **ONE_STEP}
    assert values("Q(s, a)", [steps("s a 1 > t")[0] | {"table": 1}], **fields) == exactly("2.52")
    assert values("Q(s, a)", [steps("s a 1 > t")[0] | {"table": 2}], **fields) == exactly("1.54")
    assert values("policy(t)", [steps("s a 1 > t")[0] | {"table": 2}], **fields) == [("x",)]


def test_every_tied_action_is_given():
    assert values("policy(s)", "s a 0 > t", method="q-learning", actions=["a", "b"], **HALVES) == [("a", "b")]


def test_a_max_in_symbols_is_taken_when_it_does_not_depend_on_them():
    fields = {"method": "q-learning", "alpha": "alpha", "gamma": "gamma", "initial": 0, "actions": ["a", "b"]}
    assert values("Q(A, a)", "A a 0, B b 2", repeat=2, **fields) == [2 * alpha**2 * gamma]
    assert "depends on alpha" in part("Q(A, a)", "A a 0, B b 2", repeat=2, Q={"B": {"a": 1}}, **fields).reason


def test_an_unnamed_action_that_would_change_the_max_is_reported():
    result = part("Q(A, a)", "B a -2 > A, B b -4 > A, A a 0 > B", method="q-learning", **HALVES)
    assert asked(result) == exactly("-1/2")
    assert [0] in [[answer.value for answer in answers] for _, answers in result.otherwise]


def test_an_exit_state_has_no_other_action():
    assert values("Q(A, go)", "A go 0, B exit -8", method="q-learning", repeat=2, **HALVES) == [-2]


@pytest.mark.parametrize("fields", [{"method": "td"}, {"method": "td", "lam": 0.5}, {"method": "mc"}])
@pytest.mark.parametrize("step_size", [0.5, "1/t", "1/k"])
def test_continuing_is_the_same_as_one_longer_run(fields, step_size):
    fields = {"alpha": step_size, "gamma": 0.9, "initial": 1, **fields}
    parts = [{"ask": "V"}, {"ask": "V", "continue": True, "episodes": [steps(LOOP)]}]
    assert values("", LOOP, parts=parts, **fields) == values("V", LOOP, repeat=2, **fields)


def test_a_continued_average_remembers_its_visits():
    parts = [{"ask": "V"}, {"ask": "V(A)", "continue": True, "episodes": [steps("A 9")]}]
    assert values("", "A 1", "A 2", parts=parts, method="mc") == [4]


@pytest.mark.parametrize("early", [{}, {"alpha": 0.5}])
def test_a_part_that_continues_after_the_td_error_updates_once(early):
    parts = [{"ask": "td_error"}, {"ask": "V(A)", "continue": True, "alpha": 0.5}]
    assert values("", "A 4", parts=parts, method="td", initial=0, **early) == [2]


def test_several_methods_each_give_their_answer():
    asks = [{"find": "Q(s, a)", "method": method} for method in ("sarsa", "q-learning")]
    assert values(asks, "s a 1 > t x", **ONE_STEP) == exactly("2.34 2.7")


@pytest.mark.parametrize(
    ("key", "ask", "episode", "fields"),
    [
        ("method", "V(A)", "A 1", HALVES),
        ("alpha", "Q(t, x)", "s a 1 > t", {"method": "q-learning", **ONE_STEP, "alpha": None}),
        ("alpha", "td_error", "A 1, A 1", {"gamma": 1, "initial": 0}),
        ("gamma", "V(A)", "A 1, B 1", {"method": "mc"}),
        ("V.B", "V(A)", "A 1 > B", {"method": "td", "alpha": 1, "gamma": 1, "V": {"A": 0}}),
        ("episodes.0.0.next_action", "Q(s, a)", "s a 1 > t", {"method": "sarsa", **ONE_STEP}),
        ("episodes.0.0.reward", "Q(s, a)", "s a > t", {"method": "q-learning", **ONE_STEP}),
        ("episodes.0.0.table", "Q(s, a)", "s a 1 > t", {"method": "double-q", **ONE_STEP}),
        ("policy", "Q(s, a)", "s a 1 > t", {"method": "expected-sarsa", **ONE_STEP}),
        ("Q.t.z", "Q(s, a)", "s a 1 > t z", {"method": "q-learning", **ONE_STEP}),
        ("actions", "Q(A, a)", "A a -1, A a -1 > A", {"method": "q-learning", **HALVES}),
        ("actions", "ratio", "A l 1, A r 1", {"policy": {"A": "l"}, "behaviour": "uniform"}),
        ("actions", "probability(s)", "s a 1", {"method": "sarsa", "epsilon": 0.1, **HALVES}),
        ("lambda", "trace(A)", "A, B", {"gamma": 1}),
    ],
)
def test_a_missing_value_is_named(key, ask, episode, fields):
    result = part(ask, episode, **{name: value for name, value in fields.items() if value is not None})
    assert not result.answers
    assert [missing.key for missing in result.missing] == [key]


@pytest.mark.parametrize(
    ("words", "ask", "episode", "fields"),
    [
        ("not a method", "V", "A 1", {"method": "cautious-q"}),
        ("does not take `lambda`", "Q", "s a 1 > t", {"method": "q-learning", "lam": 0.5, **ONE_STEP}),
        ("does not take `n`", "Q", "s a 1 > t", {"method": "q-learning", "n": 2, **ONE_STEP}),
        ("does not take importance", "V", "A R 1", {"method": "mc", **TWO_POLICIES}),
        ("two methods", "V", LOOP, {"method": "td", "n": 2, "lam": 0.5, **HALVES}),
        ("needs the episode to end", "V", "A 1 > B", {"method": "mc", "gamma": 1}),
        ("unbroken", "V", "A 1 > B, C 1", {"method": "mc", "gamma": 1}),
        ("needs 3 rewards", "V", "A 1 > B", {"method": "td", "n": 3, **HALVES}),
        ("no state Z", "V(Z)", LOOP, {"method": "td", **HALVES}),
        ("no action z", "Q(s, z)", "s a 1", {"method": "sarsa", **HALVES}),
        ("learns state values", "Q", "s a 1", {"method": "td", **HALVES}),
        ("chance of 0", "ratio", "A R 1", {"policy": "uniform", "actions": ["L", "R"], "behaviour": {"A": "L"}}),
        (
            "sum to 0.9",
            "Q",
            "s a 1 > t",
            {"method": "expected-sarsa", "policy": {"t": {"x": 0.5, "y": 0.4}}, **ONE_STEP},
        ),
        ("undefined", "R(A, a, A)", "A a 1, B a 1", {}),
        ("both a time and a state", "return(1)", "1 5, 2 5", {"gamma": 1}),
        ("is terminal", "V", "A 1, B 1", {"method": "td", "terminal": ["B"], **HALVES}),
        ("next action is x", "Q", "s a 1 > t x, t y 1", {"method": "sarsa", **ONE_STEP}),
        ("between 0 and 1", "V", "A 1", {"method": "td", "initial": 0, "alpha": "2/n"}),
        ("diverge", "V", "A 1 > A", {"method": "batch-td", "gamma": 1}),
        ("limit is 10,000", "V", LOOP, {"method": "td", "repeat": 10**9, **HALVES}),
        ("too long", "V", LOOP, {"method": "td", "repeat": 300, "alpha": "alpha", "gamma": "gamma", "initial": 0}),
    ],
)
def test_refusals_say_why(words, ask, episode, fields):
    result = part(ask, episode, **fields)
    assert not result.answers
    assert words in result.reason


def test_past_a_thousand_updates_values_are_decimals():
    (value,) = values("V(A)", "A 1", method="td", alpha=0.001, initial=0, repeat=1001)
    assert isinstance(value, sympy.Float)
    assert float(value) == pytest.approx(1 - 0.999**1001)
    assert values("V(A)", "A 1", method="td", alpha=0.5, initial=0, repeat=1000) == [1 - sympy.Rational(1, 2**1000)]


def test_a_long_episode_builds_each_return_from_the_next():
    assert values("V(A)", ", ".join(["A 1"] * 99), method="every-visit-mc", gamma=1) == [50]


def test_a_time_and_a_state_with_one_number_each_have_their_return():
    steps = "[{state: 1, reward: 2}, {state: 2, reward: 4}, {state: 3, reward: 8}]"
    text = f"examprep: 1\ngamma: 0.5\nepisodes: [{steps}]\nparts: [{{ask: ['return(t=1)', 'return(s=1)']}}]"
    assert [answer.value for answer in examprep.solve(text).parts[0].answers] == [4 + 8 // 2, 2 + 4 // 2 + 8 // 4]


@pytest.mark.parametrize("policy", ["{left: 0.8, east: 0.2}", "west"])
def test_a_target_action_that_the_behaviour_policy_lacks_is_refused(policy):
    [question] = examprep.parse(f"""examprep: 1
gamma: 1
policy: {{A: {policy}}}
behaviour: {{A: {{left: 0.4, right: 0.6}}}}
episodes: [[{{state: A, action: right, reward: 3}}]]
parts: [{{ask: V(A), method: ordinary-is}}]""")
    assert "Check the spelling" in examprep.solve(question).parts[0].problems[0]

import pytest

from examprep.marking.slips import episodes, learning
from examprep.solving.engine import rerun
from tests.solving.learning.helpers import CHAIN, LOOP, asked, question, steps

SLIPS = [*learning.SLIPS, *episodes.SLIPS]
TABLE = {"alpha": 0.2, "gamma": 0.9, "Q": {"s": {"a": 2, "b": 6}, "t": {"x": 3, "y": 5}}}
HALVES = {"alpha": 0.5, "gamma": 1, "initial": 0}
VALUED = {"gamma": 0.9, "V": {"A": 1, "B": 4}}
FADING = {"gamma": 0.9, "lam": 0.4}
OFF_POLICY = [
    {"state": "A", "action": "a", "reward": 0, "target": 0.8, "behaviour": 0.5},
    {"state": "B", "action": "a", "reward": 10, "target": 0.6, "behaviour": 0.5},
]
SECOND_EPISODE = [{"ask": "V"}, {"ask": "V", "continue": True, "episodes": [steps(CHAIN)]}]

# Each question, its right answers, and what each slip gives
CASES = [
    (
        question("Q(s, a)", "s a 1 > t x", method="q-learning", **TABLE),
        2.7,
        {
            "action-taken-for-max": 2.34,
            "alpha-gamma-swapped": 2.0,
            "target-without-gamma": 2.8,
            "old-value-not-subtracted": 3.1,
            "target-as-new-value": 5.5,
            "error-as-new-value": 3.5,
            "change-as-new-value": 0.7,
            "change-subtracted": 1.3,
            "target-subtracted": 0.5,
            "old-value-subtracted-twice": 2.3,
            "alpha-on-old-value": 4.8,
            "target-reward-discounted": 2.68,
            "old-value-discounted": 2.74,
            "alpha-on-reward-only": 4.7,
            "lookahead-in-same-state": 2.88,
            "mean-of-next-values": 2.52,
            "no-bootstrap": 1.8,
            "target-without-reward": 2.5,
        },
    ),
    (question("Q(s, a)", "s a 1 > t x", method="sarsa", **TABLE), 2.34, {"max-in-sarsa": 2.7}),
    (question("Q(s, a)", "s a 1 > t", method="q-learning", terminal=["t"], **TABLE), 1.8, {"terminal-value-used": 2.7}),
    (
        question("V", CHAIN, method="td", **HALVES),
        [0, 0, 0.5],
        {"monte-carlo-for-td": [0.5, 0.5, 0.5], "updates-in-reverse": [0.125, 0.25, 0.5]},
    ),
    (
        question("V", CHAIN, method="td", repeat=2, **HALVES),
        [0, 0.25, 0.75],
        {"values-reset-each-episode": [0, 0, 0.5]},
    ),
    (
        question("", CHAIN, method="td", parts=SECOND_EPISODE, **HALVES),
        [0, 0.25, 0.75],
        {"values-reset-each-episode": [0, 0, 0.5]},
    ),
    (question("Q(A, a)", "B b 8 > A, A a 0 > B", method="q-learning", **HALVES), 2, {"stale-values": 0}),
    (question("V(s1)", CHAIN, method="mc", **HALVES), 0.5, {"average-for-constant-step": 1}),
    (question("V(s)", method="mc", returns=[6], alpha=0.25, initial=2), 3, {"alpha-on-old-value": 5}),
    (
        question("V(A)", LOOP, method="first-visit-mc", gamma=0.9),
        5.33,
        {"every-visit-for-first": 4.165, "last-visit-for-first": 3},
    ),
    (question("V(A)", LOOP, method="every-visit-mc", gamma=0.9), 4.165, {"first-visit-for-every": 5.33}),
    (question("V(s)", method="mc", returns=[6, 2, 1]), 3, {"returns-summed": 9}),
    (
        question("td_error", "A 1 > B", method="td", **VALUED),
        3.6,
        {"error-sign-reversed": -3.6, "target-as-error": 4.6},
    ),
    (
        question("return", LOOP, n=2, **VALUED),
        3.71,
        {"n-step-value-discounted-too-little": 3.8, "n-step-without-value": 2.9},
    ),
    (
        question("return", LOOP, lam=0.4, **VALUED),
        5.1032,
        {"lambda-tail-weight-lost": 4.7621, "lambda-weights-not-scaled": 7.9368},
    ),
    (
        question("trace(A)", LOOP, conventions={"traces": "accumulating"}, **FADING),
        1.1296,
        {
            "trace-decays-by-lambda": 1.16,
            "trace-decays-by-gamma": 1.81,
            "replacing-for-accumulating": 1,
            "trace-decayed-after-bump": 0.4067,
        },
    ),
    (
        question("trace(A)", LOOP, conventions={"traces": "replacing"}, **FADING),
        1,
        {"accumulating-for-replacing": 1.1296},
    ),
    (question("trace(A)", LOOP, "A", **FADING), 1, {"traces-kept-between-episodes": 1.4067}),
    (
        question("V(A)", OFF_POLICY, method="ordinary-is", gamma=1),
        19.2,
        {"no-importance-weighting": 10, "first-ratio-only": 16, "ratio-upside-down": 5.2083, "ratios-added": 28},
    ),
    (question("Q(A, a)", OFF_POLICY, method="ordinary-is", gamma=1), 12, {"first-ratio-kept-for-q": 19.2}),
]
BY_ID = {slip.id: slip for slip in SLIPS}


def close_to(expected):
    return pytest.approx(expected if isinstance(expected, list) else [expected], abs=5e-5)


@pytest.mark.parametrize(
    ("problem", "right", "id", "wrong"),
    [pytest.param(problem, right, *slip, id=slip[0]) for problem, right, slips in CASES for slip in slips.items()],
)
def test_a_slip_gives_its_value(problem, right, id, wrong):
    slipped = rerun(problem, BY_ID[id].replay).parts[-1]
    assert list(map(float, asked(rerun(problem).parts[-1]))) == close_to(right)
    assert list(map(float, asked(slipped))) == close_to(wrong)
    assert {answer.quantity for answer in slipped.answers} <= set(BY_ID[id].quantities)


def test_every_slip_is_tested_and_runs_on_every_question():
    assert {id for _, _, slips in CASES for id in slips} == set(BY_ID)
    for problem, _, _ in CASES:
        for slip in SLIPS:
            result = rerun(problem, slip.replay).parts[-1]
            assert result.answers or result.reason

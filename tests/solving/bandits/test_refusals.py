import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from examprep.problem.file import load
from examprep.solving.bandits import OURS_ALONE, OURS_WITH_ARMS
from examprep.solving.bandits.policies import METHODS
from examprep.solving.engine import solve
from examprep.solving.solution import Remark
from tests.solving.bandits.solved import part, question

TWO = "bandit: {a: {total: 4, pulls: 5}, b: {total: 1, pulls: 3}}"


@pytest.mark.parametrize(
    ("data", "ask", "key"),
    [
        (TWO, "regret", "bandit.a.mean"),
        (TWO, "choice", "method"),
        (TWO, "exploratory", "history"),
        (TWO, "probability, method: epsilon-greedy", "epsilon"),
        ("bandit: {a: {mean: 1}, b: {mean: 0}}", "regret", "bandit.b.pulls"),
        ("bandit: {a: {mean: 1}, b: {mean: 0}}\nprior: [1, 1]", "thompson", "bandit.a.pulls"),
        ("bandit: {a: {mean: 1}, b: {mean: 0}}\ninitial: 0\nhorizon: 9", "regret, epsilon: 0.1", "bandit.a.pulls"),
        ("bandit: {a: {estimate: 0.4, pulls: 12}}", "ucb", "t"),
        ("bandit: {a: {estimate: 0.4, pulls: 12}, b: {estimate: 0.1}}", "ucb", "bandit.b.pulls"),
        ("bandit: {a: {rewards: [1, 2]}}", "estimate, alpha: 0.5", "initial"),
        ("bandit: {a: {estimate: 3}}\nhistory: [{arm: a, reward: 1}]", "estimate", "bandit.a.pulls"),
        ("bandit: {a: {draw: 0.3}, b: {}}", "choice", "bandit.b.draw"),
        ("history: [{arm: a}]", "estimate", "history.0.reward"),
        ("history: [{arm: a, reward: 1}]\ninitial: 0", "exploratory", "bandit"),
        ("bandit: {a: {}, b: {}}\nhistory: [{reward: 1}]", "pulls, method: ucb", "history.0.arm"),
        ("bandit: {a: {}, b: {}}\nhistory: [{arm: a, reward: 1}]", "preference, alpha: 1, initial: 0", "baseline"),
    ],
)
def test_what_is_missing_is_named(data, ask, key):
    solved = part(data, ask)
    assert (solved.answers, [missing.key for missing in solved.missing]) == ([], [key])


@pytest.mark.parametrize(
    ("data", "ask", "words"),
    [
        (TWO + "\nhorizon: 10", "ucb", "add up to 8, but the horizon is 10"),
        (TWO + "\nt: 5", "ucb", "t = 5 does not fit the 8 pulls"),
        (TWO + "\nmethod: kl-ucb", "ucb", "`kl-ucb` is not"),
        (TWO + "\ngamma: 0.9", "ucb", "discounted"),
        (TWO + "\nminimise: true", "ucb", "not costs"),
        (TWO, "ucb(z)", "no arm `z`"),
        (TWO, "ucb, bonus: 1/N", "does not use n"),
        ("bandit: {a: {total: 4, pulls: 5, hint: 0.64}, b: {total: 1, pulls: 3}}", "ucb", "is 0.64, but"),
        ("bandit: {a: {pulls: 15, total: 11, failures: 9}}", "posterior", "as 15, but 11 successes and 9 failures"),
        ("bandit: {a: {pulls: 3, total: 5}}", "posterior", "total of 5 from 3 pulls"),
        ("bandit: {a: {rewards: [1, 0.5, 0.5]}}", "posterior", "paid 0.5"),
        ("bandit: {a: {rewards: [1, 0], posterior: [3, 1]}}", "posterior", "does not follow"),
        ("bandit: {a: {rewards: [1, 0], estimate: 0.9}}", "estimate", "as 0.9, but"),
        ("bandit: {a: {posterior: [1, 1]}}", "posterior-mode", "no single mode"),
        ("bandit: {a: {mean: 1, chance: 0.33}, b: {mean: 0, chance: 0.66}}", "expected-reward", "0.99, not 1. If they"),
        ("bandit: {a: {mean: 1, gap: 0}, b: {mean: 0.5, gap: 0.2}}", "gap", "as 0.2, but the means make it 0.5"),
        ("bandit: {a: {total: 0, pulls: 1e-300}, b: {total: 1, pulls: 10^2e-6}}", "ucb", "not a count"),
        ("bandit: {a: {pulls: 2000000000}}", "pulls", "1,000,000,000"),
        ("bandit: {" + ", ".join(f"{i}: {{}}" for i in range(101)) + "}", "pulls", "the limit is 100"),
    ],
)
def test_a_contradiction_is_refused_with_both_sides(data, ask, words):
    solved = part(data, ask)
    assert not solved.answers
    assert words in solved.reason


def notes(solved):
    return " ".join(line.text for line in solved.working if isinstance(line, Remark) and line.kind == "note")


def test_a_convention_that_changes_the_arm_is_pointed_out():
    data = "bandit: {a: {total: 3, pulls: 5, hint: 0.91}, b: {total: 1, pulls: 3, hint: 1.18}}\nparts: [{ask: ucb}]"
    solved = solve(question(data)).parts[0]
    assert "rounded bonuses, the choice changes to b" in notes(solved)
    assert "t = 9, the choice changes to b" in notes(solved)
    assert [answers[-1].value for _, answers in solved.otherwise] == [("b",), ("b",)]


def test_rewards_outside_the_unit_interval_get_an_index_and_a_note():
    solved = part("bandit: {a: {rewards: [3, 5]}, b: {rewards: [3, 5]}}", "ucb")
    assert solved.answers[-1].value == ("a", "b")
    assert "between 0 and 1" in notes(solved)


NUMBER = st.sampled_from(["0", "1", "1", "2", "3", "0.5", "0.25", "-1", "7", "p", "n", "1/n", "sqrt(2)", "10^9"])
NAME = st.sampled_from("abc")
PAIR = st.lists(NUMBER, min_size=2, max_size=2)


def some_of(most, **fields):
    keys = st.lists(st.sampled_from(sorted(fields)), max_size=most)
    return keys.flatmap(lambda chosen: st.fixed_dictionaries({key: fields[key] for key in chosen}))


ARM = some_of(
    4,
    **dict.fromkeys(["mean", "gap", "pulls", "total", "failures", "estimate", "draw", "chance", "preference"], NUMBER),
    hint=NUMBER, prior=PAIR, posterior=PAIR, rewards=st.lists(NUMBER, max_size=3),
    pays=NUMBER.map(lambda r: [{"reward": r, "chance": "0.5"}, {"reward": "0", "chance": "0.5"}]),
)  # fmt: skip
BANDIT = st.dictionaries(NAME, ARM, max_size=3) | ARM.map(lambda arm: {"a": arm, "b": arm})
SETUP = some_of(
    4,
    **dict.fromkeys(["alpha", "epsilon", "temperature", "initial", "horizon", "t", "c", "bonus", "baseline"], NUMBER),
    margin=NUMBER, risk=NUMBER, prior=PAIR, method=st.sampled_from(list(METHODS)),
    history=st.lists(some_of(4, arm=NAME, reward=NUMBER, draws=st.dictionaries(NAME, NUMBER)), max_size=3),
)  # fmt: skip
ASKS = [*sorted(OURS_ALONE | OURS_WITH_ARMS), "ucb(a)", "solution(p)", "probability(other)", "robbins-monro", "rule"]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(BANDIT, SETUP)
def test_any_bandit_is_answered_or_refused_with_a_reason(bandit, setup):
    parts = [{"ask": ask} for ask in ASKS] + [{"ask": "pulls"}, {"ask": "estimate, choice", "continue": True}]
    for solved in solve(load(json.dumps({"examprep": 1, "bandit": bandit, "parts": parts, **setup}))[0]).parts:
        assert solved.answers or solved.reason


@pytest.mark.parametrize(("estimate", "is_refused"), [("30", True), ("0.58", False)])
def test_a_sample_mean_must_agree_with_the_total_and_the_pulls(estimate, is_refused):
    arms = f"bandit: {{a: {{mean: 0.5, pulls: 12, total: 7, estimate: {estimate}}}, b: {{mean: 1, pulls: 2}}}}"
    assert ("7/12" in part(arms, "regret").reason) == is_refused


def test_an_arm_is_not_marked_greedy_beside_estimates():
    solved = part("bandit: {a: {estimate: 1, greedy: true}, b: {estimate: 2}}", "probability, epsilon: 0.1")
    assert not solved.answers
    assert "marked `greedy`" in solved.problems[0]

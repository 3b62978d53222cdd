"""Each limit from both sides, and data that cannot be true."""

import json
import random

import pytest

from examprep.problem.file import load
from examprep.rendering.solutions import render_solutions
from examprep.solving.engine import solve


def solution(ask, **fields):
    return solve(load(json.dumps({"examprep": 1, **fields, "parts": [{"ask": ask}]}))[0])


def ring(states, gamma, links=1):
    dice = random.Random(0)
    rows = [
        {"state": f"s{i}", "next": f"s{j % states}", "chance": f"1/{links}", "reward": 1}
        for i in range(states)
        for j in [i + 1, *(dice.randrange(states) for _ in range(links - 1))]
    ]
    return {"ask": "V(s0)", "gamma": gamma, "model": rows}


def updates(count):
    step = {"state": "s", "reward": 1}
    return {"ask": "V", "method": "td", "alpha": 1, "initial": 0, "episodes": [[step]], "repeat": count}


@pytest.mark.parametrize(
    ("limit", "problem"),
    [
        (100, lambda n: {"ask": "regret", "bandit": {f"a{i}": {"mean": i, "pulls": 1} for i in range(n)}}),
        (10_000, lambda n: {"ask": "estimate", "bandit": {"a": {"rewards": [1] * n}}}),
        (10**9, lambda n: {"ask": "posterior", "bandit": {"a": {"pulls": n, "total": 5}}}),
        (10_000, updates),
        (1000, lambda n: {"ask": "return", "gamma": 0.5, "rewards": [1] * n}),
        (400, lambda n: ring(n, 0.5)),
        (25, lambda n: ring(n, "gamma")),
        (6, lambda n: ring(n, "1/sqrt(2)")),
    ],
)
def test_solved_at_the_limit_and_refused_past_it(limit, problem):
    assert solution(**problem(limit)).complete
    (past,) = solution(**problem(limit + 1)).parts
    assert not past.answers
    assert str(limit) in past.reason.replace(",", "")


def test_a_large_model_in_which_everything_leads_everywhere_is_refused():
    assert "too tightly linked" in solution(**ring(400, 0.9, links=12)).parts[0].reason


@pytest.mark.parametrize(("pulls", "is_exact"), [(750, True), (752, False)])
def test_thompsons_chances_are_exact_up_to_1500_pulls(pulls, is_exact):
    arms = {"a": {"pulls": pulls, "total": 300}, "b": {"pulls": pulls, "total": 310}}
    found = solution("probability(a)", method="thompson", bandit=arms)
    assert found.parts[0].answers[0].value.is_Rational is is_exact
    assert ("numeric" in render_solutions([found], "text")) is not is_exact


def test_long_working_shows_its_first_and_last_steps():
    text = render_solutions([solution(**updates(500))], "text")
    assert "t = 0:" in text and "t = 499:" in text and "t = 250:" not in text


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"gamma": 1.5}, "γ = 1.5 is not valid"),
        ({"gamma": -0.1}, "γ = -0.1 is not valid"),
        ({"gamma": "exp(gamma)"}, "cannot be worked with"),
        ({"epsilon": 2}, "ε = 2 is not valid"),
        ({"ratios": [1, 2, 3]}, "3 ratios for 2 returns"),
    ],
)
def test_invalid_data_is_refused(fields, words):
    (part,) = solution("V", method="ordinary-is", returns=[1, 2], **fields).parts
    assert not part.answers and words in part.reason

"""Against plain float loops and the textbook's identities, on random experience."""

import random
from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from examprep.errors import InputError
from examprep.notation.grammar import parse_expression
from examprep.notation.printing import TEXT
from examprep.solving.engine import solve
from examprep.solving.learning.methods import METHODS
from examprep.solving.solution import Step
from tests.solving.learning.helpers import part, question

ALPHA, GAMMA, LAMBDA, EPSILON, INITIAL = 0.3, 0.9, 0.6, 0.2, 1
STATES, ACTIONS = "ABC", "lr"
FIELDS = {"alpha": ALPHA, "gamma": GAMMA, "initial": INITIAL, "actions": list(ACTIONS)}
OFFLINE = {"updates": "offline"}
seeds = pytest.mark.parametrize("seed", range(8))


def experience(seed):
    rng = random.Random(seed)
    return [
        [(rng.choice(STATES), rng.choice(ACTIONS), rng.randint(-5, 9)) for _ in range(rng.randint(1, 6))]
        for _ in range(3)
    ]


def written(episodes):
    return [[{"state": s, "action": a, "reward": r} for s, a, r in episode] for episode in episodes]


def table(ask, episodes, **fields):
    result = part(ask, *written(episodes), **{k: v for k, v in (FIELDS | fields).items() if v is not None})
    assert result.status == "solved", result.reason
    return {answer.of: answer.value for answer in result.answers}


def assert_close(ours, theirs):
    assert {key: float(value) for key, value in ours.items()} == pytest.approx({key: theirs[key] for key in ours})


def expected_under_epsilon_greedy(row):
    return (1 - EPSILON) * max(row) + EPSILON * sum(row) / len(row)


@seeds
@pytest.mark.parametrize("method", ["sarsa", "q-learning", "expected-sarsa"])
def test_one_step_control(seed, method):
    q = defaultdict(lambda: INITIAL)
    for episode in experience(seed):
        for (s, a, r), after in zip(episode, [*episode[1:], None], strict=True):
            future = 0
            if after:
                row = [q[after[0], b] for b in ACTIONS]
                future = {"sarsa": q[after[:2]], "q-learning": max(row)}.get(method, expected_under_epsilon_greedy(row))
            q[s, a] += ALPHA * (r + GAMMA * future - q[s, a])
    assert_close(table("Q", experience(seed), method=method, epsilon=EPSILON), q)


@seeds
@pytest.mark.parametrize(("method", "size"), [("td", 1), ("sarsa", 2)])
@pytest.mark.parametrize("n", [1, 2, 3])
def test_n_step_methods(seed, method, size, n):
    v = defaultdict(lambda: INITIAL)
    for episode in experience(seed):
        for t, step in enumerate(episode):
            g = sum(GAMMA**k * r for k, (_, _, r) in enumerate(episode[t : t + n]))
            g += GAMMA**n * v[episode[t + n][:size]] if t + n < len(episode) else 0
            v[step[:size]] += ALPHA * (g - v[step[:size]])
    assert_close(table("VQ"[size - 1], experience(seed), method=method, n=n), v)


@seeds
@pytest.mark.parametrize(("method", "size"), [("td", 1), ("sarsa", 2)])
@pytest.mark.parametrize("kind", ["accumulating", "replacing"])
def test_traces(seed, method, size, kind):
    v = defaultdict(lambda: INITIAL)
    for episode in experience(seed):
        e = defaultdict(float)
        for step, after in zip(episode, [*episode[1:], None], strict=True):
            delta = step[2] + (GAMMA * v[after[:size]] if after else 0) - v[step[:size]]
            e[step[:size]] = 1 + (e[step[:size]] if kind == "accumulating" else 0)
            for key in e:
                v[key] += ALPHA * delta * e[key]
                e[key] *= GAMMA * LAMBDA
    assert_close(table("VQ"[size - 1], experience(seed), method=method, lam=LAMBDA, conventions={"traces": kind}), v)


@seeds
@pytest.mark.parametrize("size", [1, 2])
@pytest.mark.parametrize("method", ["ordinary-is", "weighted-is"])
def test_importance_sampling(seed, size, method):
    target, sums = {"l": 0.8, "r": 0.2}, defaultdict(lambda: [0, 0])
    for episode in experience(seed):
        g, ratio = 0, 1
        for step in reversed(episode):
            g, later, ratio = step[2] + GAMMA * g, ratio, ratio * target[step[1]] / 0.5
            weight = ratio if size == 1 else later
            sums[step[:size]][0] += weight * g
            sums[step[:size]][1] += weight if method == "weighted-is" else 1
    fields = {"policy": {"*": target}, "behaviour": "uniform", "conventions": {"visits": "every"}}
    ours = table("VQ"[size - 1], experience(seed), method=method, alpha=None, initial=None, **fields)
    assert len(ours) == len(sums)
    assert_close(ours, {key: top / bottom for key, (top, bottom) in sums.items()})


@seeds
def test_batch_td_is_where_repeated_offline_td_settles(seed):
    v = defaultdict(float)
    for _ in range(3000):
        change = defaultdict(float)
        for episode in experience(seed):
            for (s, _, r), after in zip(episode, [*episode[1:], None], strict=True):
                change[(s,)] += 0.05 * (r + (GAMMA * v[after[:1]] if after else 0) - v[(s,)])
        for key in change:
            v[key] += change[key]
    assert_close(table("V", experience(seed), method="batch-td"), v)


@seeds
@pytest.mark.parametrize(("ask", "method"), [("V", "td"), ("Q", "sarsa")])
def test_the_forward_and_backward_views_agree_offline(seed, ask, method):
    def offline(**fields):
        return table(ask, experience(seed), **{"conventions": OFFLINE, **fields})

    assert offline(method="lambda-return", lam=LAMBDA) == offline(method=method, lam=LAMBDA)
    assert offline(method="lambda-return", lam=0) == offline(method=method) == offline(method=method, lam=0)
    assert offline(method=method, lam=1) == offline(method="every-visit-mc")


@seeds
@pytest.mark.parametrize("lam", [None, LAMBDA])
def test_one_hot_features_are_the_table(seed, lam):
    features = {s: [int(s == other) for other in STATES] for s in STATES}
    linear = table(
        "weight", experience(seed), method="td", lam=lam, weights=dict.fromkeys(STATES, INITIAL), features=features
    )
    assert linear == table("V", experience(seed), method="td", lam=lam, states=list(STATES))


@pytest.mark.parametrize(
    "fields",
    [
        {"method": "q-learning"},
        {"method": "expected-sarsa", "epsilon": 0.5, "n": 2},
        {"method": "sarsa", "lam": 0.5},
        {"method": "lambda-return", "lam": 0.5},
        {"method": "every-visit-mc"},
    ],
)
def test_every_printed_line_gives_its_value(fields):
    working = part("Q", *written(experience(3)), **FIELDS | {"alpha": 0.5, "gamma": 0.5} | fields).working
    lines = [line for line in working if isinstance(line, Step)]
    assert lines
    for line in lines:
        assert float(parse_expression(TEXT.write(line.with_numbers))) == pytest.approx(float(line.value), abs=1e-3)


names = st.sampled_from(["A", "B", "1", "end", "best", "exit"])
numbers = st.sampled_from([0, 1, -2, 0.5, "p", "1/n", "sqrt(2)"])
rows = st.dictionaries(names, numbers, max_size=3)
lists = st.lists(numbers, max_size=3)
small = st.integers(-1, 3)
policies = st.sampled_from(["uniform", "greedy", "epsilon-greedy", "odd"]) | st.dictionaries(names, names | rows)
rare_in_steps = {"next": names, "next_action": names, "alpha": numbers, "target": numbers, "behaviour": numbers}
rare_in_steps |= {"ratio": numbers, "table": small, "traces": rows}
RARE = {"lam": numbers, "epsilon": numbers, "n": small, "repeat": small, "first_time": small, "minimise": st.booleans()}
RARE |= {"V": rows, "weights": rows, "visits": rows, "traces": rows, "features": st.dictionaries(names, lists)}
RARE |= dict.fromkeys(("Q", "Q2"), st.dictionaries(names, rows)) | dict.fromkeys(("policy", "behaviour"), policies)
RARE |= dict.fromkeys(("returns", "ratios", "rewards", "n_step_returns"), lists) | {"conventions": st.just(OFFLINE)}
RARE |= dict.fromkeys(("terminal", "actions"), st.lists(names)) | dict.fromkeys(("start", "start_action"), names)
QUANTITIES = ["V", "Q", "policy", "probability", "weight", "return", "target", "td_error", "trace", "ratio", "P", "R"]


@st.composite
def sparse(draw, usual, rare, most):
    """Most of the usual fields and a few of the rare ones, so that many questions get far."""
    keys = [key for key in usual if draw(st.integers(0, 15)) != 9] + draw(
        st.lists(st.sampled_from(list(rare)), max_size=most)
    )
    return {key: draw((usual | rare)[key]) for key in keys}


any_step = st.builds(
    lambda s, rest: {"state": s, **rest}, names, sparse({"action": names, "reward": numbers}, rare_in_steps, 1)
)
USUAL = {
    "method": st.sampled_from(list(METHODS)),
    "episodes": st.lists(st.lists(any_step, min_size=1, max_size=4), min_size=1, max_size=2),
}
USUAL |= dict.fromkeys(("alpha", "gamma", "initial"), st.sampled_from([0.5, 1, 0, "p"]))
any_ask = st.builds(lambda q, of: f"{q}({', '.join(of)})", st.sampled_from(QUANTITIES), st.lists(names, max_size=3))


@settings(max_examples=250, deadline=None, derandomize=True, database=None)
@given(sparse(USUAL, RARE, 4), any_ask | st.sampled_from(QUANTITIES), st.sampled_from(QUANTITIES))
def test_any_data_gives_an_answer_or_a_reason(fields, ask, later):
    try:
        asked = question("", parts=[{"ask": ask}, {"ask": later, "continue": True}], **fields)
    except InputError:
        return
    for result in solve(asked).parts:
        assert result.answers or result.reason

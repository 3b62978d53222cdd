"""Random models, checked against plain float loops and pymdptoolbox."""

import random

import mdptoolbox.mdp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from examprep.errors import InputError
from tests.solving.planning.helpers import asked, model, solved


def random_mdp(seed):
    """P[action, state, next], R likewise, and the problem file's rows."""
    rng = np.random.default_rng(seed)
    states, actions = rng.integers(2, 6), rng.integers(2, 4)
    tenths = rng.multinomial(10, rng.dirichlet([0.5] * states), size=(actions, states))
    rewards = rng.integers(-5, 6, size=tenths.shape)
    rows = [
        f"s{s} a{a} s{t} {tenths[a, s, t]}/10 {rewards[a, s, t]}" for s, a, t in np.ndindex(states, actions, states)
    ]
    return tenths / 10, rewards.astype(float), model(";".join(rows))


def floats(data, part):
    return [float(value) for value in asked(solved(f"{data}parts: [{{{part}}}]")[0])]


def action_values(chances, rewards, gamma, values):
    return (chances * (rewards + gamma * values)).sum(axis=2)


def toolbox(chances, rewards, gamma):
    run = mdptoolbox.mdp.PolicyIteration(chances, rewards, gamma, max_iter=50)
    run.run()
    return np.array(run.V)


@pytest.mark.parametrize("seed", range(20))
def test_optimal_values_agree_with_pymdptoolbox(seed):
    chances, rewards, rows = random_mdp(seed)
    expected = pytest.approx(toolbox(chances, rewards, 0.9))
    assert floats(rows, "ask: V, gamma: 0.9, method: optimal") == expected
    assert floats(rows, "ask: V, gamma: 0.9, method: policy-iteration, policy: uniform") == expected


@pytest.mark.parametrize("seed", range(20))
def test_sweeps_and_evaluation_agree_with_float_loops(seed):
    chances, rewards, rows = random_mdp(seed)
    best, in_place, average = np.ones((3, chances.shape[1]))
    for _ in range(3):
        best = action_values(chances, rewards, 0.8, best).max(axis=0)
        for s in range(len(best)):
            in_place[s] = action_values(chances, rewards, 0.8, in_place)[:, s].max()
    for _ in range(200):
        average = action_values(chances, rewards, 0.8, average).mean(axis=0)
    sweeps = "ask: V, gamma: 0.8, initial: 1, sweeps: 3"
    assert floats(rows, sweeps) == pytest.approx(best)
    assert floats(rows, sweeps + ", conventions: {sweep: in-place}") == pytest.approx(in_place)
    assert floats(rows, "ask: V, gamma: 0.8, policy: uniform") == pytest.approx(average)


@pytest.mark.parametrize("seed", range(8))
def test_switch_points_are_where_the_toolboxs_best_action_changes(seed):
    chances, rewards, rows = random_mdp(seed)
    (part,) = solved(rows + "parts: [{ask: solution(gamma), start: s0}]")
    assert part.answers or "never changes" in part.reason
    points = [float(answer.value) for answer in part.answers]
    gammas = np.linspace(0.013, 0.983, 25)
    best = [action_values(chances, rewards, g, toolbox(chances, rewards, g))[:, 0].argmax() for g in gammas]
    for i in range(len(gammas) - 1):
        assert (best[i] != best[i + 1]) == any(gammas[i] < point < gammas[i + 1] for point in points)


@pytest.mark.parametrize("seed", range(20))
def test_returns_agree_with_a_long_float_sum(seed):
    rng = random.Random(seed)
    first, cycle = ([rng.randint(-5, 5) for _ in range(rng.randint(least, 4))] for least in (0, 1))
    time = rng.randint(0, 9)
    expected = sum(0.7**k * reward for k, reward in enumerate((first + cycle * 200)[time:]))
    data = f"gamma: 0.7\nrewards: {first}\nforever: {cycle}\n"
    assert floats(data, f"ask: return({time})") == pytest.approx([expected])


ROWS = [
    "s a t _ 1", "s b s _ 0", "s b _ _ r", "t a s .5 1; t a t .5 -1", "t b u p 2; t b _ 1-p 0", "u _ u _ 0",
    "u _ s _ _", "u a s _ sqrt(2)", "s _ t 0 1", "t c t p^2 1; t c s 1-p^2 0",
]  # fmt: skip
FIELDS = {
    "gamma": ["0", "0.5", "0.5", "1", "gamma"],
    "method": ["backup", "evaluation", "optimal", "value-iteration", "improvement", "policy-iteration", "greedy"],
    "policy": ["uniform", "greedy", "epsilon-greedy", "a", "{s: a}", "{s: {a: p, b: 1-p}, '*': uniform}", "{s: {}}"],
    "V": ["{s: 1}", "{s: 0, t: 2, u: x}", "{}"],
    "Q": ["{s: {a: 1, b: 2}}", "{t: {a: x}}", "{s: {}}"],
    "initial": ["0", "1"],
    "sweeps": ["-1", "0", "1", "2"],
    "terminal": ["[u]", "[s]", "[t, u]"],
    "state_rewards": ["{u: 3}", "{s: 1, t: 1}"],
    "start": ["s", "u"],
    "threshold": ["1"],
    "epsilon": ["0.1"],
    "minimise": ["true"],
    "actions": ["[a, b]", "[up]"],
    "rewards": ["[1, r]", "[]"],
    "plans": ["{a: {rewards: [1]}, b: {forever: [r]}}", "{a: {}}"],
}
GRIDS = ["{picture: 's t 1', step_reward: r, slip: 0.1}", "{picture: '#'}", "{picture: ''}", "{picture: 's u'}"]
ASKS = [
    "V", "V(s)", "V(u)", "Q", "Q(s, a)", "Q(a)", "policy", "policy(u)", "choice", "P", "P(s, a, t)", "R", "R(s, t)",
    "return", "return(1)", "return(s)", "mean", "probability", "solution", "solution(gamma)", "solution(p)",
    "solution(r)", "solution(t)", "solution(1/0)",
]  # fmt: skip
DYNAMICS = st.lists(st.sampled_from(ROWS), min_size=1, unique=True).map(lambda rows: model(";".join(rows)))


@settings(max_examples=250, derandomize=True, deadline=None, database=None)
@given(
    st.one_of(DYNAMICS, DYNAMICS, st.sampled_from(["", *(f"grid: {grid}\n" for grid in GRIDS)])),
    st.fixed_dictionaries({}, optional={key: st.sampled_from(values) for key, values in FIELDS.items()}),
    st.sampled_from(ASKS),
    st.sampled_from(ASKS),
)
def test_any_setup_is_answered_or_refused_with_a_reason(dynamics, fields, first, second):
    data = dynamics + "".join(f"{key}: {value}\n" for key, value in fields.items())
    try:
        parts = solved(f'{data}parts: [{{ask: "{first}"}}, {{ask: "{second}", continue: true}}]')
    except InputError as error:
        if "there is no " not in str(error):  # such a name is refused on loading
            raise
        return
    for part in parts:
        assert part.answers or part.reason

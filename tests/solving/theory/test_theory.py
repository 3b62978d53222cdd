import pytest

from examprep.solving.bandits.policies import METHODS as BANDIT_METHODS
from examprep.solving.learning.methods import METHODS as LEARNING_METHODS
from examprep.solving.learning.targets import td_target
from examprep.solving.planning.methods import METHODS as PLANNING_METHODS
from examprep.solving.work import Replay
from tests.solving.bandits.solved import part, values


@pytest.mark.parametrize(
    ("data", "line"),
    [
        ("method: mc", "V(S) ← V(S) + α (G_t - V(S))"),
        ("method: td", "V(S) ← V(S) + α (R + γ V(S′) - V(S))"),
        ("method: sarsa", "Q(S, A) ← Q(S, A) + α (R + γ Q(S′, A′) - Q(S, A))"),
        ("method: q-learning", "Q(S, A) ← Q(S, A) + α (R + γ max Q(S′, a) - Q(S, A))"),
        ("method: td\nlambda: 0.5", "V(s) ← V(s) + α δ e"),
        ("method: greedy\nalpha: 0.1", "Q(a) ← Q(a) + α (R - Q(a))"),
        ("method: ucb\nc: 2", "b_i = c √(ln(t)/n_i)"),
    ],
)
def test_a_rule_reads_as_in_the_textbook(data, line):
    assert (line,) in values(data, "rule")


@pytest.mark.parametrize("method", [*BANDIT_METHODS, *LEARNING_METHODS, *PLANNING_METHODS])
def test_every_method_has_a_rule(method):
    assert values(f"method: {method}", "rule")


@pytest.mark.parametrize("data", ["", "method: dqn", "method: q-learning\nlambda: 0.5"])
def test_no_other_rule_is_put_in_the_place_of_an_unknown_one(data):
    assert part(data, "rule").status == "unsolved"


@pytest.mark.parametrize(
    ("verdict", "schedules"),
    [
        ("yes", ["1/n", "1/k^0.51", "10/(t + 100)", "c/n", "1/(n*ln(n + 1))", "ln(n)/n", "1/(sqrt(n)*ln(n))"]),
        ("yes", ["n/(n^2 + 1)", "1/(1 + n)^(2/3)", "1/n + 1/n^2"]),
        ("no", ["0.1", "alpha", "1/sqrt(n)", "1/n^1.01", "0.9^n", "exp(-t)", "1/ln(n)", "1/(n*ln(n)^2)"]),
        ("no", ["n/(n + 1)", "1/n - 1/(n + 1)", "1/sqrt(n*ln(n))", "0.01 + 1/n"]),
        ("if 1/2 < p ≤ 1", ["k^-p", "1/(n + 1)^p"]),
    ],
)
def test_robbins_monro(verdict, schedules):
    for alpha in schedules:
        assert values(f"alpha: {alpha}", "robbins-monro") == [(verdict,)], alpha


@pytest.mark.parametrize("alpha", ["1/i", "1/(n + t)", "-1/n", "n^-n", "r^n", "sqrt(n + 1) - sqrt(n)", "0"])
def test_a_schedule_that_cannot_be_judged_is_refused(alpha):
    assert part(f"alpha: {alpha}", "robbins-monro").status == "unsolved"


def test_a_replay_writes_out_the_rule_that_it_swaps_in():
    replay = Replay({td_target: lambda reward, gamma, value: reward + value})
    assert values("method: td", "rule", replay) == [("V(S) ← V(S) + α (R + V(S′) - V(S))",)]

"""The experiments against their known results."""

import pytest
from click.testing import CliRunner

import examprep
from examprep.cli import main


@pytest.mark.parametrize(
    ("settings", "errors"),
    [({}, (0.049, 0.096, 0.166)), ({"alpha": 0.4}, (0.132, 0.204, 0.301)), ({"initial": 0}, (0.255, 0.112, 0.168))],
)
def test_the_walk_has_the_errors_of_an_independent_simulation(settings, errors):
    result = examprep.simulate("walk", settings | {"runs": 4000})
    assert list(result.figures["error"].values()) == pytest.approx(errors, abs=0.007)


def test_the_walk_learns_sixths():
    values = examprep.simulate("walk", {"alpha": 0.02, "episodes": 600, "runs": 100}).figures["values"]
    for method in ("TD(0)", "first-visit MC"):
        assert values[method] == pytest.approx([i / 6 for i in range(1, 6)], abs=0.02)


def test_a_middling_lambda_beats_both_ends():
    [errors] = examprep.simulate("lambda", {"alphas": [0.4], "runs": 30}).figures["error"].values()
    assert errors[7] < min(errors[0], errors[-1])


def test_epsilon_greedy_loses_a_tenth_of_epsilon_a_pull():
    result = examprep.simulate("bandit", {"epsilons": "0.5", "rounds": 5000, "runs": 100})
    late = result.figures["regret a pull in the last tenth"]
    assert late["ε = 0.5"] == pytest.approx(0.05, abs=0.003)
    assert late["Thompson"] < late["UCB1"] < 0.02


def test_q_learning_takes_the_edge_while_sarsa_earns_more():
    figures = examprep.simulate("cliff", {"runs": 20}).figures
    assert figures["steps"]["Q-learning"] == 13 < figures["steps"]["SARSA"]
    assert figures["return in the second half"]["SARSA"] > figures["return in the second half"]["Q-learning"] + 10


def test_a_seed_fixes_the_plot():
    plots = [examprep.simulate("walk", {"runs": 5}, seed).plot() for seed in (1, 1, 2)]
    assert plots[0] == plots[1] != plots[2]


@pytest.mark.parametrize(("suffix", "start"), [("svg", b"<?xml"), ("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_the_command_plots_in_each_format(tmp_path, suffix, start):
    path = tmp_path / f"plot.{suffix}"
    result = CliRunner().invoke(main, ["simulate", "cliff", "--set", "episodes=2", "--set", "runs=2", "-o", str(path)])
    assert "SARSA earns" in result.output
    assert path.read_bytes().startswith(start)


@pytest.mark.parametrize("setting", ["runs=0", "runs=1.5", "runs=1e9", "alpha=x", "alpha=2", "speed=1"])
def test_a_bad_setting_is_named(setting):
    result = CliRunner().invoke(main, ["simulate", "walk", "--set", setting])
    assert result.exit_code == 1
    assert setting.partition("=")[0] in result.output


@pytest.mark.parametrize(
    ("name", "settings", "said", "unsaid"),
    [
        ("bandit", {"means": "0.5, 0.5", "rounds": 50}, "no method has any regret", "least"),
        ("bandit", {"epsilons": "0.1", "rounds": 50}, "A fixed ε", "ε = 0 "),
        ("bandit", {"epsilons": "0", "rounds": 50}, "least regret", "A fixed ε"),
        ("cliff", {"epsilon": 0, "episodes": 20}, "both act greedily", "exploratory"),
        ("walk", {"alpha": 0}, "the same error", "smallest"),
        ("lambda", {"states": 1}, "no difference", "best"),
    ],
)
def test_the_commentary_fits_the_run(name, settings, said, unsaid):
    notice = examprep.simulate(name, settings | {"runs": 5}).notice
    assert said in notice and unsaid not in notice

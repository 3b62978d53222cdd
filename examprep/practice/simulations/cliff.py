"""The cliff: a 4 × 12 grid whose bottom row, between start and goal, costs 100 and sends the agent back."""

from collections import Counter

import numpy as np

from examprep.practice.simulations.experiment import Array, Experiment, Result, Setting, epsilon_greedy
from examprep.rendering.plots import Chart, Paths
from examprep.solving.learning.targets import q_learning_target, sarsa_target
from examprep.solving.updating import move_towards

ROWS, COLUMNS = 4, 12
START, GOAL = (ROWS - 1) * COLUMNS, ROWS * COLUMNS - 1
MOVES = np.array([(-1, 0), (0, 1), (1, 0), (0, -1)])
GAMMA = 1


def dynamics() -> tuple[Array, Array]:
    """The next cell and the reward, by cell and action."""
    row, column = np.divmod(np.arange(ROWS * COLUMNS)[:, None], COLUMNS)
    landing = np.clip(row + MOVES[:, 0], 0, ROWS - 1) * COLUMNS + np.clip(column + MOVES[:, 1], 0, COLUMNS - 1)
    falls = (landing > START) & (landing < GOAL)
    return np.where(falls, START, landing), np.where(falls, -100.0, -1.0)


def train(
    rng: np.random.Generator, on_policy: bool, alpha: float, epsilon: float, episodes: int, runs: int
) -> tuple[Array, Array]:
    """Each run's Q table, and its return in each episode. Runs start new episodes without waiting for each other."""
    landings, rewards = dynamics()
    q, returns = np.zeros((runs, *landings.shape)), np.zeros((runs, episodes))
    run, episode, state = np.arange(runs), np.zeros(runs, int), np.full(runs, START)
    action = epsilon_greedy(rng, q[run, state], epsilon)
    while len(run):
        landing, reward = landings[state, action], rewards[state, action]
        ahead = q[run, landing]  # the goal's row stays 0
        if on_policy:
            next_action = epsilon_greedy(rng, ahead, epsilon)
            target = sarsa_target(reward, GAMMA, q[run, landing, next_action])
        else:
            target = q_learning_target(reward, GAMMA, ahead.T)
        q[run, state, action] = move_towards(q[run, state, action], alpha, target)
        returns[run, episode] += reward
        ended = landing == GOAL
        state, episode = np.where(ended, START, landing), episode + ended
        afresh = epsilon_greedy(rng, q[run, state], epsilon)
        action = np.where(ended, afresh, next_action) if on_policy else afresh
        if episode.max() == episodes:
            run, episode, state, action = (each[episode < episodes] for each in (run, episode, state, action))
    return q, returns


def commonest_path(q: Array) -> list[tuple[int, int]]:
    """The greedy path that most runs take to the goal, as rows and columns; empty if none gets there."""
    landings, _ = dynamics()
    paths: Counter[tuple[int, ...]] = Counter()
    for greedy in q.argmax(axis=2):
        path = [START]
        while path[-1] != GOAL and len(path) <= GOAL:
            path.append(int(landings[path[-1], greedy[path[-1]]]))
        paths.update([tuple(path)] if path[-1] == GOAL else [])
    return [divmod(cell, COLUMNS) for path, _ in paths.most_common(1) for cell in path]


def compare(rng: np.random.Generator, alpha: float, epsilon: float, episodes: int, runs: int) -> Result:
    trained = {name: train(rng, name == "SARSA", alpha, epsilon, episodes, runs) for name in ("SARSA", "Q-learning")}
    curves = {name: returns.mean(axis=0) for name, (_, returns) in trained.items()}
    paths = {name: commonest_path(q) for name, (q, _) in trained.items()}
    earned = {name: float(curve[episodes // 2 :].mean()) for name, curve in curves.items()}
    steps = {name: len(path) - 1 if path else None for name, path in paths.items()}
    told = [
        f"{name} earns {earned[name]:.1f} an episode in the second half of training, and its commonest greedy path "
        + (f"takes {steps[name]} steps." if steps[name] else "does not reach the goal yet.")
        for name in trained
    ]
    if not epsilon:
        told.append("With ε = 0 both act greedily, so their targets agree and there is no safer path to prefer.")
    elif earned["SARSA"] > earned["Q-learning"]:
        told.append("SARSA's values count its own exploratory falls; Q-learning's assume greedy play.")
    else:
        told.append("SARSA's caution has not paid in this run: try more episodes, more runs or a larger ε.")
    cliff = [divmod(cell, COLUMNS) for cell in range(START + 1, GOAL)]
    return Result(
        [
            Chart(
                "Return while learning",
                "episode",
                "return",
                range(1, episodes + 1),
                curves,
                floor=2 * min(earned.values()),
            ),
            Paths("The commonest greedy paths", ROWS, COLUMNS, cliff, paths),
        ],
        " ".join(told),
        {"return in the second half": earned, "steps": steps},
    )


SARSA_AGAINST_Q_LEARNING = Experiment(
    "SARSA against Q-learning on the cliff",
    (
        Setting("alpha", "Step size α", 0.5, 0.05, 0.9),
        Setting("epsilon", "Exploration ε", 0.1, 0, 0.5),
        Setting("episodes", "Episodes", 500, 1, 2000),
        Setting("runs", "Runs", 50, 1, 500),
    ),
    compare,
)

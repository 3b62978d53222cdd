"""The random walk: a row of states between two ends, with reward 1 at the right end and no discount."""

from collections.abc import Iterator

import numpy as np

from examprep.practice.simulations.experiment import Array, Experiment, Result, Setting, least
from examprep.rendering.plots import Chart
from examprep.solving.learning.learner import corrected_by_trace, td_error
from examprep.solving.learning.targets import td_target
from examprep.solving.learning.traces import faded, replaced
from examprep.solving.updating import move_towards

GAMMA = 1
LAMBDAS = np.linspace(0, 1, 11)
Move = tuple[Array, Array, Array, Array]  # the runs still walking, with their states, rewards and next states


def episode(rng: np.random.Generator, runs: int, states: int) -> Iterator[Move]:
    """One episode of every run. The ends are the states 0 and `states` + 1."""
    run, state = np.arange(runs), np.full(runs, (states + 1) // 2)
    while len(run):
        landing = state + rng.choice((-1, 1), len(run))
        yield run, state, (landing > states).astype(float), landing
        goes_on = (landing > 0) & (landing <= states)
        run, state = run[goes_on], landing[goes_on]


def starting_values(shape: tuple[int, ...], states: int, initial: float) -> Array:
    values = np.zeros((*shape, states + 2))
    values[..., 1:-1] = initial
    return values


def true_values(states: int) -> Array:
    return np.arange(1, states + 1) / (states + 1)


def error(values: Array) -> Array:
    """The root-mean-square error over the states, averaged over the runs."""
    inner = values[..., 1:-1]
    mean: Array = np.sqrt(((inner - true_values(inner.shape[-1])) ** 2).mean(axis=-1)).mean(axis=-1)
    return mean


def mc_against_td(rng: np.random.Generator, alpha: float, initial: float, episodes: int, runs: int) -> Result:
    states = 5
    learned = {
        name: starting_values((runs,), states, initial) for name in ("TD(0)", "first-visit MC", "every-visit MC")
    }
    td, first, every = learned.values()
    errors = {name: [error(values)] for name, values in learned.items()}
    for _ in range(episodes):
        moves = list(episode(rng, runs, states))
        returns, seen = np.zeros(runs), np.zeros(td.shape, bool)
        for run, state, reward, landing in moves:
            td[run, state] = move_towards(td[run, state], alpha, td_target(reward, GAMMA, td[run, landing]))
            returns[run] += reward  # only the last step pays, so every visit has this return
        for run, state, _, _ in moves:
            every[run, state] = move_towards(every[run, state], alpha, returns[run])
            first[run, state] = move_towards(first[run, state], alpha * ~seen[run, state], returns[run])
            seen[run, state] = True
        for name, values in learned.items():
            errors[name].append(error(values))
    final = {name: float(each[-1]) for name, each in errors.items()}
    means = {name: values[:, 1:-1].mean(axis=0).tolist() for name, values in learned.items()}
    ranking = ", then ".join(f"{name} ({final[name]:.3f})" for name in sorted(final, key=final.__getitem__))
    notice = (
        f"After {episodes} episodes all three have the same error ({final['TD(0)']:.3f})."
        if len(least(final, 3)) == len(final)
        else f"After {episodes} episodes the smallest error is that of {ranking}. TD's targets vary less, but they "
        f"lean on the starting values: compare with initial={0 if initial == 0.5 else 0.5}."
    )
    return Result(
        [
            Chart("Error while learning", "episodes", "root-mean-square error", range(episodes + 1), errors),
            Chart(
                "Mean estimates at the end", "state", "value", range(1, 6), means | {"true: i/6": true_values(states)}
            ),
        ],
        notice,
        {"error": final, "values": means},
    )


def lambda_dial(rng: np.random.Generator, alphas: tuple[float, ...], states: int, episodes: int, runs: int) -> Result:
    """Online TD(λ) with replacing traces. The arrays' axes are step size, λ, run and state."""
    values = starting_values((len(alphas), len(LAMBDAS), runs), states, 0.5)
    alpha, lam = np.reshape(alphas, (-1, 1, 1, 1)), LAMBDAS.reshape(-1, 1, 1)
    errors = np.zeros(values.shape[:2])
    for _ in range(episodes):
        traces = np.zeros(values.shape[1:])
        for run, state, reward, landing in episode(rng, runs, states):
            delta = td_error(td_target(reward, GAMMA, values[:, :, run, landing]), values[:, :, run, state])
            traces[:, run] = faded(GAMMA, lam, traces[:, run])
            traces[:, run, state] = replaced()
            values[:, :, run] = corrected_by_trace(values[:, :, run], alpha, delta[..., None], traces[:, run])
        errors += error(values) / episodes
    curves = {f"α = {step:g}": curve.tolist() for step, curve in zip(alphas, errors, strict=True)}
    best = {name: round(float(LAMBDAS[np.argmin(curve)]), 1) for name, curve in curves.items()}
    telling = [f"{best[name]:g} at {name}" for name, curve in curves.items() if max(curve) - min(curve) > 1e-9]
    notice = (
        f"The best λ is {', '.join(telling)}. A small λ spreads the news slowly and a large one is noisy, so the best "
        "depends on the task and the step size."
        if telling
        else "With these settings λ makes no difference. It needs several states, and a step size above 0."
    )
    return Result(
        [Chart(f"TD(λ) on a walk of {states} states", "λ", f"mean error over {episodes} episodes", LAMBDAS, curves)],
        notice,
        {"error": curves, "best lambda": best},
    )


MC_AGAINST_TD = Experiment(
    "Monte Carlo against TD(0) on the random walk",
    (
        Setting("alpha", "Step size α", 0.1, 0, 1),
        Setting("initial", "Starting value", 0.5, -1, 1),
        Setting("episodes", "Episodes", 30, 1, 1000),
        Setting("runs", "Runs", 1000, 1, 5000),
    ),
    mc_against_td,
)
LAMBDA_DIAL = Experiment(
    "The error of TD(λ) against λ",
    (
        Setting("alphas", "Step sizes", (0.1, 0.3, 0.6), 0, 1),
        Setting("states", "States", 19, 1, 31),
        Setting("episodes", "Episodes", 10, 1, 50),
        Setting("runs", "Runs", 50, 1, 200),
    ),
    lambda_dial,
)

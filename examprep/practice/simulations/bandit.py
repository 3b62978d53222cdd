"""Bernoulli arms, played by ε-greedy, UCB1 and Thompson sampling."""

from collections.abc import Callable
from functools import partial

import numpy as np

from examprep.practice.simulations.experiment import Array, Experiment, Result, Setting, any_best, epsilon_greedy, least
from examprep.rendering.plots import Chart
from examprep.solving.bandits.bonuses import ucb1_bonus
from examprep.solving.bandits.estimates import sample_mean
from examprep.solving.bandits.posteriors import beta_update
from examprep.solving.bandits.regret import best_mean, gap_to_best
from examprep.solving.bandits.ucb import ucb_index

BENT = 0.8  # the most regret of the second half, as a share of the first, in a curve that is flattening
Player = Callable[[np.random.Generator, Array, Array], Array]  # from each run's pulls and successes to its next arm


def greedy_player(epsilon: float, rng: np.random.Generator, pulls: Array, successes: Array) -> Array:
    return epsilon_greedy(rng, sample_mean(successes, np.maximum(pulls, 1)), epsilon)  # an untried arm counts as 0


def ucb1_player(rng: np.random.Generator, pulls: Array, successes: Array) -> Array:
    if not pulls.all():
        return any_best(rng, pulls == 0)
    return any_best(rng, ucb_index(sample_mean(successes, pulls), ucb1_bonus(pulls[0].sum(), pulls)))


def thompson_player(rng: np.random.Generator, pulls: Array, successes: Array) -> Array:
    return any_best(rng, np.asarray(rng.beta(*beta_update(1, 1, successes, pulls - successes))))


def regret_by_round(rng: np.random.Generator, player: Player, means: Array, rounds: int, runs: int) -> Array:
    """Each round's pseudo-regret, averaged over the runs."""
    gaps, run = gap_to_best(best_mean(means), means), np.arange(runs)
    pulls, successes = np.zeros((2, runs, len(means)))
    regret = np.zeros(rounds)
    for t in range(rounds):
        arm = player(rng, pulls, successes)
        pulls[run, arm] += 1
        successes[run, arm] += rng.random(runs) < means[arm]
        regret[t] = gaps[arm].mean()
    return regret


def compare(
    rng: np.random.Generator, means: tuple[float, ...], epsilons: tuple[float, ...], rounds: int, runs: int
) -> Result:
    players: dict[str, Player] = {f"ε = {epsilon:g}": partial(greedy_player, epsilon) for epsilon in epsilons}
    players |= {"UCB1": ucb1_player, "Thompson": thompson_player}
    regrets = {name: regret_by_round(rng, player, np.array(means), rounds, runs) for name, player in players.items()}
    totals = {name: float(regret.sum()) for name, regret in regrets.items()}
    curves = {name: regret.cumsum() for name, regret in regrets.items()}
    return Result(
        [Chart("Regret so far", "pulls", "pseudo-regret", range(1, rounds + 1), curves)],
        _notice(regrets, totals, means, epsilons),
        {
            "regret": totals,
            "regret a pull in the last tenth": {n: float(r[-rounds // 10 :].mean()) for n, r in regrets.items()},
        },
    )


def _notice(
    regrets: dict[str, Array], totals: dict[str, float], means: tuple[float, ...], epsilons: tuple[float, ...]
) -> str:
    if len(set(means)) == 1:
        return "No arm is worse than another, so no method has any regret. Give the arms different means."
    best, rounds = least(totals, 1), len(regrets["UCB1"])
    told = [f"After {rounds} pulls the least regret is that of {' and '.join(best)} ({totals[best[0]]:.1f})."]
    if any(epsilons):
        told.append(f"A fixed ε loses at least ε × {max(means) - np.mean(means):.3g} a pull for ever.")
    if 0 in epsilons and regrets["ε = 0"][-1]:
        told.append("With ε = 0 some runs are still on a worse arm at the end.")
    for name in ("UCB1", "Thompson"):
        early, late = regrets[name][: rounds // 2].sum(), regrets[name][rounds // 2 :].sum()
        has_bent = late < BENT * early
        told.append(f"{name}'s curve {'is flattening' if has_bent else 'needs more pulls to flatten'}.")
    return " ".join(told)


REGRET = Experiment(
    "The regret of ε-greedy, UCB1 and Thompson sampling",
    (
        Setting("means", "True means", (0.3, 0.55, 0.5), 0, 1),
        Setting("epsilons", "Values of ε", (0.0, 0.1, 0.5), 0, 1),
        Setting("rounds", "Pulls", 2000, 1, 50_000),
        Setting("runs", "Runs", 200, 1, 1000),
    ),
    compare,
)

"""Exact policy evaluation: ten states with a symbolic γ, and a gridworld of 400 states."""

import random
import time
from collections.abc import Callable

import sympy

import examprep
from examprep.problem.file import load
from examprep.solving.engine import solve

STATES = 10
SIDE = 20


def _seconds(job: Callable[[], object]) -> float:
    sympy.core.cache.clear_cache()
    start = time.process_time()
    job()
    return time.process_time() - start


def _symbolic_discount() -> tuple[float, float]:
    rng, gamma = random.Random(1), sympy.Symbol("gamma")
    rewards = [rng.randint(-5, 5) for _ in range(STATES)]
    chances = sympy.Matrix(STATES, STATES, lambda s, t: sympy.Rational(int(abs(s - t) == 1), 2))  # a random walk
    rows = [f"{{state: {s}, next: {t}, chance: {p}, reward: {rewards[s]}}}" for (s, t), p in chances.todok().items()]
    rows += [f"{{state: {s}, chance: 1/2, reward: {rewards[s]}}}" for s in (0, STATES - 1)]
    (question,) = load(f"examprep: 1\ngamma: gamma\nmodel: [{', '.join(rows)}]\nparts: [{{ask: V}}]")
    assert solve(question).complete

    def plain() -> object:
        return (sympy.eye(STATES) - gamma * chances).solve(sympy.Matrix(rewards)).applyfunc(sympy.cancel)

    return _seconds(lambda: solve(question)), _seconds(plain)


def _gridworld() -> float:
    cells = [["."] * SIDE for _ in range(SIDE)]
    cells[0][-1] = "+1"
    picture = "\\n".join(map(" ".join, cells))
    grid = f'{{picture: "{picture}", step_reward: -0.04, slip: 0.1}}'
    (question,) = load(f"examprep: 1\ngamma: 0.9\npolicy: uniform\ngrid: {grid}\nparts: [{{ask: V}}]")

    def job() -> object:
        solution = solve(question)
        assert solution.complete
        return examprep.render(solution, "html")

    return _seconds(job)


def measure() -> list[tuple[str, str, float, float]]:
    return [
        (f"{STATES} states with a symbolic γ, with working", "Matrix.solve and cancel", *_symbolic_discount()),
        (f"{SIDE * SIDE}-state gridworld, solved exactly and rendered", "a budget of two seconds", _gridworld(), 2.0),
    ]

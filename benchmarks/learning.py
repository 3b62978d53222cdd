"""Q-learning with all its working recorded, beside the obvious sympy route: one formula, filled in by `subs`."""

import random
from time import process_time

import sympy

from examprep.problem.experience import Transition
from examprep.problem.question import Part, Question
from examprep.solving.engine import rerun

UPDATES = 1000
STATES, ACTIONS = "ABCDE", ["left", "right"]
ALPHA, GAMMA, ZERO = sympy.Rational(1, 10), sympy.Rational(9, 10), sympy.S.Zero


def by_subs(steps: list[Transition]) -> dict[tuple[str, ...], sympy.Expr]:
    old, reward, left, right = symbols = sympy.symbols("old reward left right")
    update = old + ALPHA * (reward + GAMMA * sympy.Max(left, right) - old)
    q = {(state, action): ZERO for state in STATES for action in ACTIONS}
    for step in steps:
        numbers = (q[step.state, step.action], step.reward, *(q[step.next, action] for action in ACTIONS))
        q[step.state, step.action] = update.subs(dict(zip(symbols, numbers, strict=True)))
    return q


def measure() -> list[tuple[str, str, float, float]]:
    pick = random.Random(0).choice
    steps = [
        Transition(state=pick(STATES), action=pick(ACTIONS), reward=sympy.Integer(pick(range(9))), next=pick(STATES))
        for _ in range(UPDATES)
    ]
    question = Question(
        method="q-learning", alpha=ALPHA, gamma=GAMMA, initial=ZERO, episodes=[steps], parts=[Part(ask="Q")]
    )
    rerun(Question(method="q-learning", parts=[Part(ask="Q")]))  # so that imports are not timed
    start = process_time()
    ours = {answer.of: answer.value for answer in rerun(question).parts[0].answers}
    middle = process_time()
    theirs = by_subs(steps)
    end = process_time()
    assert ours == theirs
    return [(f"{UPDATES:,} exact Q-learning updates", "sympy subs", middle - start, end - middle)]

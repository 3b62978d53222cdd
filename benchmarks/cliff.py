"""200 runs of the cliff, beside the usual loop over gymnasium's CliffWalking."""

import sys
from importlib.util import find_spec
from time import process_time

import numpy as np

from examprep.practice.simulations import simulate

RUNS, EPISODES = 200, 500


def usual_loop(env, rng, on_policy):
    q = np.zeros((env.observation_space.n, env.action_space.n))

    def choose(state):
        return int(rng.integers(4)) if rng.random() < 0.1 else int(q[state].argmax())

    for _ in range(EPISODES):
        state, done = env.reset()[0], False
        action = choose(state)
        while not done:
            landing, reward, done, _, _ = env.step(action)
            next_action = choose(landing)
            ahead = q[landing, next_action] if on_policy else q[landing].max()
            q[state, action] += 0.5 * (reward + ahead - q[state, action])
            state, action = landing, next_action


def measure():
    if find_spec("gymnasium") is None:
        print("gymnasium is not installed, so the cliff is skipped.", file=sys.stderr)
        return []
    import gymnasium

    env, rng = gymnasium.make("CliffWalking-v1"), np.random.default_rng(0)
    start = process_time()
    simulate("cliff", {"runs": RUNS, "episodes": EPISODES})
    middle = process_time()
    for run in range(2 * RUNS):
        usual_loop(env, rng, on_policy=run < RUNS)
    return [("The cliff, 200 runs of both methods", "a loop over gymnasium", middle - start, process_time() - middle)]

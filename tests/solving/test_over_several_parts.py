"""Parts that continue, with costs, schedules, conventions and `let`, against float loops that run straight through."""

import json
import math
import random

import pytest

from examprep.problem.file import load
from examprep.solving.engine import rerun

STATES, ACTIONS = "ABC", "xy"
SCHEDULES = {"1/n": lambda n, t, k: 1 / n, "1/(t+1)": lambda n, t, k: 1 / (t + 1), "a/k": lambda n, t, k: 0.5 / k}


def last_answers(**fields):
    part = rerun(load(json.dumps({"examprep": 1, **fields}))[0]).parts[-1]
    assert part.status == "solved", part.reason
    return {answer.of: answer.value for answer in part.answers if answer.asked}


def assert_close(found, expected):
    assert {key: float(found[key]) for key in expected} == pytest.approx(expected)


def cut_up(dice, items):
    first, second = sorted(dice.sample(range(1, len(items)), 2))
    return items[:first], items[first:second], items[second:]


@pytest.mark.parametrize("seed", range(60))
def test_control(seed):
    dice = random.Random(seed)
    method = dice.choice(["sarsa", "q-learning", "expected-sarsa", "every-visit-mc"])
    alpha, minimise, spread = dice.choice(list(SCHEDULES)), dice.random() < 0.5, dice.choice(["all", "others"])
    best = min if minimise else max
    start = {(s, a): dice.randint(-500, 500) / 97 for s in STATES for a in ACTIONS}
    episodes = [
        [(dice.choice(STATES), dice.choice(ACTIONS), dice.randint(-3, 3)) for _ in range(dice.randint(1, 4))]
        for _ in range(4)
    ]

    q, updates, t = dict(start), dict.fromkeys(start, 0), 0
    for k, episode in enumerate(episodes, 1):
        for i, (s, a, r) in enumerate(episode):
            ahead = 0
            if method == "every-visit-mc":
                ahead = sum(0.9**j * later for j, (_, _, later) in enumerate(episode[i + 1 :]))
            elif i + 1 < len(episode):
                there, then, _ = episode[i + 1]
                row = [q[there, each] for each in ACTIONS]
                greedy = 0.9 if spread == "all" else 0.8
                expected = greedy * best(row) + (1 - greedy) * (sum(row) - best(row))
                ahead = {"sarsa": q[there, then], "q-learning": best(row), "expected-sarsa": expected}[method]
            updates[s, a], t = updates[s, a] + 1, t + 1
            q[s, a] += SCHEDULES[alpha](updates[s, a], t, k) * (r + 0.9 * ahead - q[s, a])

    listed = [[{"state": s, "action": a, "reward": f"{r}*u"} for s, a, r in episode] for episode in episodes]
    found = last_answers(
        method=method, alpha=alpha, gamma="g", epsilon=0.2, minimise=minimise, conventions={"exploration": spread},
        let={"a": 0.5, "g": 0.9, "u": 1}, Q={s: {a: start[s, a] for a in ACTIONS} for s in STATES},
        parts=[{"ask": "Q", "episodes": some, "continue": True} for some in cut_up(dice, listed)],
    )  # fmt: skip
    assert_close(found, q)


@pytest.mark.parametrize("seed", range(60))
def test_sweeps_and_their_limit(seed):
    dice = random.Random(seed)
    minimise, in_place, entering, prize_first, is_limit = (dice.random() < 0.5 for _ in range(5))
    best, own = min if minimise else max, {s: dice.randint(-3, 3) for s in STATES} | {"T": dice.choice([-4, 6])}
    landings = {(s, a): dice.sample([*STATES, "T"], 2) for s in STATES for a in ACTIONS}
    counts = [dice.randint(1, 2), dice.randint(1, 2)]

    v = dict.fromkeys(STATES, 1) | {"T": 0 if entering else own["T"] if prize_first else 1}
    for _ in range(200 if is_limit else sum(counts)):
        old = v if in_place else dict(v)
        for s in STATES:
            worth = {t: 0.8 * old[t] + (own["T"] if entering and t == "T" else 0) for t in old}
            v[s] = own[s] + best(0.3 * worth[landings[s, a][0]] + 0.7 * worth[landings[s, a][1]] for a in ACTIONS)
        v["T"] = 0 if entering else own["T"]

    last = {"method": "optimal"} if is_limit else {"sweeps": counts[1]}
    found = last_answers(
        method="value-iteration", gamma=0.8, initial=1, minimise=minimise, let={"p": 0.3}, terminal=["T"],
        state_rewards=own,
        model=[
            {"state": s, "action": a, "next": t, "chance": chance}
            for (s, a), pair in landings.items() for t, chance in zip(pair, ("p", "1-p"), strict=True)
        ],
        conventions={
            "sweep": "in-place" if in_place else "synchronous",
            "terminal-reward": "entering" if entering else "leaving",
            "terminal-start": "reward" if prize_first else "initial",
        },
        parts=[{"ask": "V", "sweeps": counts[0]}, {"ask": "V", "continue": True, **last}],
    )  # fmt: skip
    assert_close(found, {(s,): v[s] for s in STATES})


@pytest.mark.parametrize("seed", range(40))
def test_greedy_play(seed):
    dice = random.Random(seed)
    alpha, minimise = dice.choice(["1/n", "1/(t+1)", None]), dice.random() < 0.5
    rewards = [dice.randint(-900, 900) / 100 for _ in range(9)]
    q, pulls = dict.fromkeys(STATES, 2.0), dict.fromkeys(STATES, 0)
    for t, reward in enumerate(rewards, 1):
        arm = STATES[t - 1] if t <= 3 else (min if minimise else max)(q, key=q.get)
        pulls[arm] += 1
        q[arm] += SCHEDULES[alpha or "1/n"](pulls[arm], t, 1) * (reward - q[arm])

    history = [{"arm": STATES[t] if t < 3 else None, "reward": reward} for t, reward in enumerate(rewards)]
    found = last_answers(
        method="greedy", alpha=alpha, minimise=minimise, initial=2, bandit={arm: {"pulls": 0} for arm in STATES},
        parts=[{"ask": "estimate", "history": some, "continue": True} for some in cut_up(dice, history)],
    )  # fmt: skip
    assert_close(found, {(arm,): value for arm, value in q.items()})


@pytest.mark.parametrize(("seed", "rounds"), [*((seed, 8) for seed in range(12)), (12, 200)])
def test_ucb_play(seed, rounds):
    dice = random.Random(seed)
    coming, rewards = seed % 2, [dice.randint(0, 999) / 1000 for _ in range(rounds)]
    start = {arm: {"pulls": 2 + place, "total": dice.randint(1, 199) / 100} for place, arm in enumerate(STATES)}
    seen = {arm: [each["pulls"], each["total"]] for arm, each in start.items()}

    def indices():
        t = sum(n for n, _ in seen.values()) + coming
        return {(arm,): total / n + 1.5 * math.sqrt(math.log(t) / n) for arm, (n, total) in seen.items()}

    for reward in rewards:
        (arm,) = max(indices(), key=indices().get)
        seen[arm] = [seen[arm][0] + 1, seen[arm][1] + reward]

    history = [{"reward": reward} for reward in rewards]
    found = last_answers(
        method="ucb", c="c", let={"c": 1.5}, bandit=start, conventions={"ucb-time": "round" if coming else "pulls"},
        parts=[{"ask": "ucb", "history": some, "continue": True} for some in cut_up(dice, history)],
    )  # fmt: skip
    assert_close(found, indices())

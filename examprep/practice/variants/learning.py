"""Fresh questions on learning from experience."""

from collections.abc import Sequence

from sympy import Integer

from examprep.practice.variants.kind import Dice, kind, parts
from examprep.problem.experience import Transition
from examprep.problem.fields import Number, changed
from examprep.problem.question import Part, Question
from examprep.problem.setup import QTable

UPDATE_SLIPS = "alpha-gamma-swapped target-without-gamma old-value-not-subtracted"
RETURN_SLIPS = "return-first-discounted return-undiscounted"
ONLINE = {"updates": "online"}


def episode(dice: Dice, states: Sequence[str]) -> list[Transition]:
    rewards = dice.wholes(len(states), -3, 9)
    return [Transition(state=state, reward=reward) for state, reward in zip(states, rewards, strict=True)]


def values(dice: Dice, names: Sequence[str]) -> dict[str, Number]:
    return dict(zip(names, dice.wholes(len(names), -2, 10), strict=True))


def table(dice: Dice, states: Sequence[str], actions: Sequence[str]) -> QTable:
    entries = iter(dice.wholes(len(states) * len(actions), -2, 12))
    return {state: {action: next(entries) for action in actions} for state in states}


def one_step(dice: Dice, *methods: str) -> Question:
    """The next action is the worse one, so that SARSA and Q-learning part ways."""
    (here, there, _), actions = dice.states(), dice.actions()
    q, action = table(dice, (here, there), actions), dice.choice(actions)
    worse = min(actions, key=q[there].__getitem__)
    step = Transition(state=here, action=action, reward=dice.whole(-4, 9), next=there, next_action=worse)
    asks = [Part(ask=f"Q({here}, {action})", method=method) for method in methods]
    return Question(Q=q, episodes=[[step]], alpha=dice.alpha(), gamma=dice.gamma(), parts=asks)


def three_steps(dice: Dice) -> tuple[str, Question]:
    """An episode through three states with known values, and the state that it starts in."""
    states = dice.states()
    return states[0], Question(episodes=[episode(dice, states)], V=values(dice, states), gamma=dice.gamma())


@kind(
    "monte-carlo",
    "First-visit and every-visit Monte Carlo",
    "monte-carlo",
    f"{RETURN_SLIPS} every-visit-for-first first-visit-for-every",
)
def monte_carlo(dice: Dice) -> Question:
    a, b, c = dice.states()
    visits = dice.choice([(a, b, a), (a, b, a, c), (b, a, c, a), (a, b, c, a)])
    asks = [Part(ask=f"V({a})", method=method) for method in ("first-visit-mc", "every-visit-mc")]
    return Question(episodes=[episode(dice, visits)], gamma=dice.gamma(), parts=asks)


@kind(
    "mc-update", "Constant-α Monte Carlo", "monte-carlo", f"{RETURN_SLIPS} alpha-gamma-swapped old-value-not-subtracted"
)
def mc_update(dice: Dice) -> Question:
    _, question = three_steps(dice)
    return changed(question, method="mc", alpha=dice.alpha(), parts=parts("V"))


@kind("td", "One TD(0) update", "td", UPDATE_SLIPS)
def td(dice: Dice) -> Question:
    here, there, _ = dice.states()
    return Question(
        method="td",
        V=values(dice, (here, there)),
        episodes=[[Transition(state=here, reward=dice.whole(-4, 9), next=there)]],
        alpha=dice.alpha(),
        gamma=dice.gamma(),
        parts=parts("td_error", f"V({here})"),
    )


@kind("td-episode", "TD(0) through an episode", "td", UPDATE_SLIPS)
def td_episode(dice: Dice) -> Question:
    a, b, _ = dice.states()
    return Question(
        method="td",
        V=values(dice, (a, b)),
        episodes=[episode(dice, (a, b, a))],
        alpha=dice.alpha(),
        gamma=dice.gamma(),
        conventions=ONLINE,
        parts=parts("V"),
    )


@kind("n-step", "An n-step return", "traces", "n-step-value-discounted-too-little")
def n_step(dice: Dice) -> Question:
    start, question = three_steps(dice)
    return changed(question, n=2, parts=parts(f"return({start})"))


@kind(
    "lambda-return",
    "The λ-return",
    "traces",
    f"{RETURN_SLIPS} n-step-value-discounted-too-little lambda-tail-weight-lost",
)
def lambda_return(dice: Dice) -> Question:
    start, question = three_steps(dice)
    return changed(question, lam=dice.percent(20, 40, 60, 80), parts=parts(f"return({start})"))


@kind("traces", "Eligibility traces", "traces", "trace-decays-by-lambda")
def traces(dice: Dice) -> Question:
    a, b, c = dice.states()
    visits = dice.choice([(a, b, a), (a, a, b), (b, a, a, c), (c, a, b, a), (a, a, b, a), (a, b, a, c)])
    return Question(
        episodes=[[Transition(state=state) for state in visits]],
        gamma=dice.gamma(),
        lam=dice.percent(20, 40, 50, 60, 80),
        parts=[Part(ask=f"trace({a})", conventions={"traces": way}) for way in ("accumulating", "replacing")],
    )


@kind("td-lambda", "TD(λ)", "traces", "alpha-gamma-swapped target-without-gamma trace-decays-by-lambda")
def td_lambda(dice: Dice) -> Question:
    states = dice.states()[:2]
    return Question(
        method="td",
        V=values(dice, states),
        episodes=[episode(dice, states)],
        alpha=dice.alpha(),
        gamma=dice.gamma(),
        lam=dice.percent(20, 40, 50, 60, 80),
        conventions=ONLINE | {"traces": "accumulating"},
        parts=parts("V"),
    )


@kind("sarsa", "One SARSA update", "control", f"{UPDATE_SLIPS} max-in-sarsa")
def sarsa(dice: Dice) -> Question:
    return one_step(dice, "sarsa")


@kind("q-learning", "One Q-learning update", "control", f"{UPDATE_SLIPS} action-taken-for-max")
def q_learning(dice: Dice) -> Question:
    return one_step(dice, "q-learning")


@kind("sarsa-and-q", "SARSA against Q-learning", "control", f"{UPDATE_SLIPS} max-in-sarsa action-taken-for-max")
def sarsa_and_q(dice: Dice) -> Question:
    return one_step(dice, "sarsa", "q-learning")


@kind("expected-sarsa", "Expected SARSA", "control", f"{UPDATE_SLIPS} max-in-sarsa action-taken-for-max")
def expected_sarsa(dice: Dice) -> Question:
    question, share = one_step(dice, "expected-sarsa"), dice.chance()
    there, (first, second) = list((question.Q or {}).items())[-1]
    return changed(question, policy={there: {first: share, second: 1 - share}})


@kind("double-q", "Double Q-learning", "control", UPDATE_SLIPS)
def double_q(dice: Dice) -> Question:
    """The two tables disagree on the best next action."""
    question = one_step(dice, "double-q")
    there, row = list((question.Q or {}).items())[-1]
    other = dict(zip(sorted(row, key=row.__getitem__), sorted(dice.wholes(2, 1, 12), reverse=True), strict=True))
    steps = [[changed(step, next_action=None, table=1) for step in steps] for steps in question.episodes or ()]
    return changed(question, Q2={there: other}, episodes=steps)


@kind(
    "importance-sampling",
    "An importance-sampled return",
    "off-policy",
    f"{RETURN_SLIPS} no-importance-weighting first-ratio-only",
)
def importance_sampling(dice: Dice) -> Question:
    states, actions = dice.states(), dice.actions()
    steps = [
        changed(step, action=dice.choice(actions), target=dice.chance(), behaviour=dice.percent(20, 25, 40, 50, 80))
        for step in episode(dice, states[:2])
    ]
    asks = [Part(ask="ratio"), Part(ask=f"V({states[0]})", method="ordinary-is")]
    return Question(episodes=[steps], gamma=dice.gamma(), parts=asks)


@kind("weighted-is", "Ordinary and weighted importance sampling", "off-policy", "no-importance-weighting")
def weighted_is(dice: Dice) -> Question:
    asks = [Part(ask="V(s)", method=method) for method in ("ordinary-is", "weighted-is")]
    ratios = [Integer(dice.randint(0, 6)) / 2 for _ in range(3)] + [dice.whole(1, 3)]
    return Question(start="s", returns=dice.wholes(4, -2, 12), ratios=ratios, parts=asks)

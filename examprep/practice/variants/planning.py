"""Fresh questions on returns and on known models."""

from sympy import Integer

from examprep.practice.variants.kind import Dice, kind, parts
from examprep.problem.model import Outcome, Plan
from examprep.problem.question import Part, Question

BACKUP_SLIPS = "backup-no-discount backup-reward-discounted"


def two_states(dice: Dice) -> list[Outcome]:
    """In each state the agent can stay, or move to the other."""
    here, there, _ = dice.states()
    moves = [(here, "stay", here), (here, "move", there), (there, "stay", there), (there, "move", here)]
    return [
        Outcome(state=state, action=action, next=landing, reward=reward)
        for (state, action, landing), reward in zip(moves, dice.wholes(4, -3, 9), strict=True)
    ]


@kind("return", "A discounted return", "bellman", "return-first-discounted return-undiscounted")
def finite_return(dice: Dice) -> Question:
    return Question(rewards=dice.wholes(dice.choice([3, 4]), -4, 10), gamma=dice.gamma(), parts=parts("return"))


@kind("endless-return", "A return without end", "bellman", "return-first-discounted endless-tail-undiscounted")
def endless_return(dice: Dice) -> Question:
    first, later = dice.wholes(2, -5, 12)
    return Question(rewards=[first], forever=[later], gamma=dice.percent(50, 60, 75, 80, 90), parts=parts("return"))


@kind(
    "bellman",
    "One Bellman backup",
    "bellman",
    f"{BACKUP_SLIPS} backup-max-over-landings outcomes-equal-weights value-discounted-again value-max-for-policy",
)
def backup(dice: Dice) -> Question:
    (here, one, other), actions = dice.states(), dice.actions()
    model = []
    for action, reward in zip(actions, dice.wholes(2, -3, 6), strict=True):
        chance = dice.chance()
        model += [
            Outcome(state=here, action=action, next=landing, chance=p, reward=reward)
            for landing, p in ((one, chance), (other, 1 - chance))
        ]
    share = dice.chance()
    return Question(
        model=model,
        V=dict(zip((one, other), dice.wholes(2, -5, 12), strict=True)),
        gamma=dice.gamma(),
        parts=[
            Part(ask=[f"Q({here}, {action})" for action in actions]),
            Part(ask=f"V({here})", policy={here: {actions[0]: share, actions[1]: 1 - share}}),
        ],
    )


@kind("policy-evaluation", "Policy evaluation", "bellman", BACKUP_SLIPS)
def policy_evaluation(dice: Dice) -> Question:
    model = two_states(dice)
    first, second = dice.sample(["stay", "move"], 2)
    policy: dict[str, str | dict[str, Integer]] = {model[0].state: first, model[2].state: second}
    return Question(
        method="evaluation", model=model, policy=policy, gamma=dice.percent(50, 60, 75, 80, 90), parts=parts("V")
    )


@kind("value-iteration", "Value iteration", "bellman", f"{BACKUP_SLIPS} value-mean-for-optimal value-discounted-again")
def value_iteration(dice: Dice) -> Question:
    return Question(
        method="value-iteration",
        model=two_states(dice),
        gamma=dice.gamma(),
        initial=Integer(0),
        sweeps=2,
        conventions={"sweep": "synchronous"},
        parts=parts("V"),
    )


@kind("break-even", "When patience pays", "bellman", "return-first-discounted")
def break_even(dice: Dice) -> Question:
    once = Integer(dice.choice([4, 5, 8, 10, 16, 20, 25, 40, 50, 80, 100]))
    plans = {"left": Plan(forever=[dice.whole(1, once // 2)]), "right": Plan(rewards=[once])}
    return Question(start="s", plans=plans, parts=parts("solution(gamma)"))

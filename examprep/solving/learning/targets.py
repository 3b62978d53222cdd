"""The one-step methods are one update with different targets. To add one, give its rule an entry in `ONE_STEP`."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import sympy

from examprep.notation.formula import Operand, largest, smallest, total
from examprep.solving.learning.actions import rival_values, weighted_values
from examprep.solving.learning.learner import Learner
from examprep.solving.learning.moves import Move
from examprep.solving.rules import Rule, rule


@rule("TD target", "target", reward="R", gamma="γ", value="V(S′)")
def td_target(reward: Operand, gamma: Operand, value: Operand) -> Operand:
    return reward + gamma * value


@rule("SARSA target", "target", reward="R", gamma="γ", value="Q(S′, A′)")
def sarsa_target(reward: Operand, gamma: Operand, value: Operand) -> Operand:
    return reward + gamma * value


@rule("Expected SARSA target", "target", reward="R", gamma="γ", chances=["π(a|S′)"], values=["Q(S′, a)"])
def expected_sarsa_target(
    reward: Operand, gamma: Operand, chances: Sequence[Operand], values: Sequence[Operand]
) -> Operand:
    return reward + gamma * total(chance * value for chance, value in zip(chances, values, strict=True))


@rule("Q-learning target", "target", reward="R", gamma="γ", values=["Q(S′, a)"])
def q_learning_target(reward: Operand, gamma: Operand, values: Sequence[Operand]) -> Operand:
    return reward + gamma * largest(values)


@rule("Q-learning target for costs", "target", reward="C", gamma="γ", values=["Q(S′, a)"])
def cheapest_target(reward: Operand, gamma: Operand, values: Sequence[Operand]) -> Operand:
    return reward + gamma * smallest(values)


@rule("Target with nothing to follow", "target", reward="R")
def reward_alone(reward: Operand) -> Operand:
    return reward


class OneStep(NamedTuple):
    title: str
    learns: str  # V or Q
    target: Rule
    ahead: Callable[[Learner, Move, str], dict[str, Any]]  # the rule's inputs from the next state
    reason: str
    takes: tuple[str, ...] = ()  # of `n` and `lambda`
    off_policy: bool = False
    cost_target: Rule | None = None  # where costs need another rule


ONE_STEP = {
    "td": OneStep(
        "TD",
        "V",
        td_target,
        lambda learner, move, state: {"value": learner.table.value((state,))},
        "TD moves a state's value towards the reward plus the discounted value of the next state.",
        takes=("n", "lambda"),
    ),
    "sarsa": OneStep(
        "SARSA",
        "Q",
        sarsa_target,
        lambda learner, move, state: {"value": learner.table.value((state, move.next_action))},
        "SARSA is on-policy: its target uses the action actually taken next, even an exploratory one.",
        takes=("n", "lambda"),
    ),
    "expected-sarsa": OneStep(
        "expected SARSA",
        "Q",
        expected_sarsa_target,
        lambda learner, move, state: weighted_values(learner, move.id, state),
        "Expected SARSA averages the next action values under the policy, whichever action is taken.",
        takes=("n",),
        off_policy=True,
    ),
    "q-learning": OneStep(
        "Q-learning",
        "Q",
        q_learning_target,
        lambda learner, move, state: {"values": rival_values(learner, state)},
        "Q-learning is off-policy: its target uses the best next action, whichever action is taken.",
        off_policy=True,
        cost_target=cheapest_target,
    ),
}


def ends_episode(move: Move) -> bool:
    return move.ends


def next_state(move: Move) -> str:
    """The state whose value the target borrows."""
    return move.next_state


def lookahead(learner: Learner, move: Move, method: str) -> tuple[Rule, dict[str, Any]]:
    """The method's rule, and what it takes from the next state: only a 0, if that is terminal."""
    declared, work = ONE_STEP[method], learner.work
    rule = (learner.setup.minimise and declared.cost_target) or declared.target
    if not work.use(ends_episode)(move):
        return rule, declared.ahead(learner, move, work.use(next_state)(move))
    nothing = {"value": sympy.S.Zero, "values": [sympy.S.Zero], "chances": [sympy.S.One]}
    return rule, {name: value for name, value in nothing.items() if name in rule.symbols}


def one_step_target(learner: Learner, move: Move, method: str) -> sympy.Expr:
    ends, gamma = learner.work.use(ends_episode)(move), learner.setup.gamma
    if ends:
        learner.work.note("A terminal state is worth 0, so the target of a step into it is the reward alone.")
    if gamma == 0 or (ends and gamma is None):
        return target_by(learner, move, reward_alone)
    rule, inputs = lookahead(learner, move, method)
    return target_by(learner, move, rule, gamma=learner.gamma, **inputs)


def target_by(learner: Learner, move: Move, rule: Rule, **inputs: Any) -> sympy.Expr:
    name = learner.named("target", move)
    return learner.keep("target", move, name, learner.step(move, "target", name, rule, reward=move.reward, **inputs))

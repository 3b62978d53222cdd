"""TD(0), SARSA, expected SARSA and Q-learning are one update with four targets."""

from collections.abc import Sequence
from typing import Any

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


@rule("Target of the last step (a terminal state is worth 0)", "target", reward="R")
def last_target(reward: Operand) -> Operand:
    return reward + 0


@rule("Target when γ = 0", "target", reward="R")
def myopic_target(reward: Operand) -> Operand:
    return reward


def ends_episode(move: Move) -> bool:
    return move.ends


def next_state(move: Move) -> str:
    """The state whose value the target borrows."""
    return move.next_state


def lookahead(learner: Learner, move: Move, method: str) -> tuple[Rule, dict[str, Any]]:
    """The method's rule, and what it takes from the next state."""
    state = learner.work.use(next_state)(move)
    match method:
        case "td":
            return td_target, {"value": learner.table.value((state,))}
        case "sarsa":
            return sarsa_target, {"value": learner.table.value((state, move.next_action))}
        case "expected-sarsa":
            return expected_sarsa_target, weighted_values(learner, move.id, state)
    return cheapest_target if learner.setup.minimise else q_learning_target, {"values": rival_values(learner, state)}


def one_step_target(learner: Learner, move: Move, method: str) -> sympy.Expr:
    if learner.work.use(ends_episode)(move):
        return target_by(learner, move, last_target)
    if learner.gamma == 0:
        return target_by(learner, move, myopic_target)
    rule, inputs = lookahead(learner, move, method)
    return target_by(learner, move, rule, gamma=learner.gamma, **inputs)


def target_by(learner: Learner, move: Move, rule: Rule, **inputs: Any) -> sympy.Expr:
    name = learner.named("target", move)
    return learner.keep("target", move, name, learner.step(move, "target", name, rule, reward=move.reward, **inputs))

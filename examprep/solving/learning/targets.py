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


@rule("Target with nothing to follow", "target", reward="R")
def reward_alone(reward: Operand) -> Operand:
    return reward


def ends_episode(move: Move) -> bool:
    return move.ends


def next_state(move: Move) -> str:
    """The state whose value the target borrows."""
    return move.next_state


def lookahead(learner: Learner, move: Move, method: str) -> tuple[Rule, dict[str, Any]]:
    """The method's rule, and what it takes from the next state: only a 0, if that is terminal."""
    zero, ends = sympy.S.Zero, learner.work.use(ends_episode)(move)
    state = "" if ends else learner.work.use(next_state)(move)
    match method:
        case "td":
            return td_target, {"value": zero if ends else learner.table.value((state,))}
        case "sarsa":
            return sarsa_target, {"value": zero if ends else learner.table.value((state, move.next_action))}
        case "expected-sarsa":
            nothing = {"chances": [sympy.S.One], "values": [zero]}
            return expected_sarsa_target, nothing if ends else weighted_values(learner, move.id, state)
    rule = cheapest_target if learner.setup.minimise else q_learning_target
    return rule, {"values": [zero] if ends else rival_values(learner, state)}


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

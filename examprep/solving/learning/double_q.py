"""Double Q-learning: one table picks the next action, and the other says what it is worth."""

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.notation.formula import Operand
from examprep.notation.names import Name
from examprep.solving.learning.actions import action_values
from examprep.solving.learning.estimates import Table
from examprep.solving.learning.learner import Learner, move_to_target
from examprep.solving.learning.moves import Move
from examprep.solving.learning.targets import ends_episode, reward_alone, target_by
from examprep.solving.rules import rule


@rule("Double Q-learning target", "target", reward="R", gamma="γ", value="Q_{other}(S′, a^*)")
def double_q_target(reward: Operand, gamma: Operand, value: Operand) -> Operand:
    return reward + gamma * value


@rule("Both tables together", "Q", first="Q_1", second="Q_2")
def mean_of_tables(first: Operand, second: Operand) -> Operand:
    return (first + second) / 2


def learn(first: Learner) -> None:
    work = first.work
    if (work.setup.conventions or {}).get("updates", "online") != "online":
        raise Unsolvable("Double Q-learning is only worked out with online updates.")
    second = first.twin = Learner(work, "Q", first.episodes, Table(work, "Q", "Q2", "Q_2"))
    second.found, second.failures = first.found, first.failures
    for move in first.moves:
        if move.given.table is None:
            raise Missing(f"{move.path}.table", f"the table, 1 or 2, that the step {move} updates")
        if move.given.table not in (1, 2):
            raise Unsolvable(f"The step {move} must update table 1 or 2, not {move.given.table}.")
        own, other = (first, second) if move.given.table == 1 else (second, first)
        with own.updating(move):
            move_to_target(own, move, _target(own, other, move))
    work.row = ""
    work.reason("The table being updated picks the next action and the other values it, which removes the max's bias.")


def _target(own: Learner, other: Learner, move: Move) -> sympy.Expr:
    if own.work.use(ends_episode)(move):
        own.work.note("A terminal state is worth 0 in both tables.")
        return target_by(own, move, reward_alone)
    state = move.next_state
    best = own.work.best(f"{move.id}/best", Name("a^*", (state,)), action_values(own, state))
    values = {other.table.value((state, action)) for action in best}
    if len(values) > 1:
        raise Unsolvable(
            f"In {state}, {own.table.symbol} ties between {' and '.join(best)}, which {other.table.symbol} values "
            "differently, so the update depends on how the tie is broken."
        )
    return target_by(own, move, double_q_target, gamma=own.gamma, value=values.pop())

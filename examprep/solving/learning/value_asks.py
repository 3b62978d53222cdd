"""Asks about what has been learned: V, Q, weights, and the greedy and ε-greedy policy."""

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.notation.names import Name
from examprep.problem.asks import Ask, split_at_commas
from examprep.solving.learning.actions import exploring, implied_policy, open_actions, rival_values, weighted_values
from examprep.solving.learning.double_q import mean_of_tables
from examprep.solving.learning.learner import Learner
from examprep.solving.learning.moves import Entry
from examprep.solving.learning.running import learned, method_of, require_parameters
from examprep.solving.planning.formulas import best_value, least_cost, policy_average
from examprep.solving.work import Work


def _after_learning(ask: Ask, work: Work, wanted: str, most_names: int) -> Learner:
    setup = work.setup
    if len(ask.of) > most_names:
        raise Unsolvable(f"{ask.find} has too many names: {ask.quantity} takes at most {most_names}.")
    has_experience = setup.episodes or setup.returns or setup.rewards
    learns = method_of(setup).learns if has_experience or setup.method else "VQ"
    if wanted == "V" and not has_experience and setup.Q and not setup.V:
        learns = "Q"
    if wanted == "Q" and learns == "V":
        raise Unsolvable(f"{setup.method} learns state values, and {ask.find} needs action values, as from sarsa.")
    learner = work.once(learned, wanted if wanted in learns else learns)
    require_parameters(learner)
    return learner


def _states(ask: Ask, learner: Learner) -> list[str]:
    """The state that the ask names, or all that have something to report."""
    known = [*learner.states, *(move.state for move in learner.moves)]
    if ask.of and ask.of[0] not in known:
        raise Unsolvable(f"There is no state {ask.of[0]}. The states are {', '.join(dict.fromkeys(known))}.")
    states = [state for state in dict.fromkeys(known) if state not in learner.table.terminal]
    if learner.setup.initial is None:
        states = [state for state in states if state in learner.table.rows]
    if not ask.of and not states:
        raise Missing(learner.kind, f"the table {learner.kind}")
    return list(ask.of[:1]) or states


def _check_action(ask: Ask, learner: Learner) -> None:
    known = [*learner.actions, *learner.states.get(ask.of[0], ())] if ask.of else []
    if len(ask.of) == 2 and ask.of[1] not in known:
        raise Unsolvable(f"There is no action {ask.of[1]}. The actions are {', '.join(dict.fromkeys(known))}.")


def _value(learner: Learner, entry: Entry) -> sympy.Expr:
    if entry[0] in learner.table.terminal:
        learner.work.note(f"{entry[0]} is terminal, so it is worth 0.")
        return sympy.S.Zero
    return learner.table.value(entry)


def _name(learner: Learner, entry: Entry) -> Name:
    return Name(learner.kind, entry) if learner.setup.weights else learner.table.name(entry)


def _give(learner: Learner, quantity: str, values: dict[Name, sympy.Expr]) -> None:
    for name, value in values.items():
        learner.work.answer(quantity, name, value)


def state_values(ask: Ask, work: Work) -> None:
    learner = _after_learning(ask, work, "V", 1)
    states = _states(ask, learner)
    values = [_value(learner, (s,)) if learner.kind == "V" else _value_from_q(learner, s) for s in states]
    _give(learner, "V", {Name("V", (state,)): value for state, value in zip(states, values, strict=True)})


def _value_from_q(learner: Learner, state: str) -> sympy.Expr:
    setup, id, name = learner.setup, f"V/{state}", Name("V", (state,))
    if state in learner.table.terminal:
        return _value(learner, (state,))
    if setup.method == "q-learning" or setup.policy == "greedy" or learner.twin:
        rivals = list(_final_values(learner, state).values()) if learner.twin else rival_values(learner, state)
        return learner.work.step(id, name, least_cost if setup.minimise else best_value, values=rivals)
    return learner.work.step(id, name, policy_average, **weighted_values(learner, id, state))


def action_values(ask: Ask, work: Work) -> None:
    first = _after_learning(ask, work, "Q", 2)
    _check_action(ask, first)
    entries = [(s, a) for s in _states(ask, first) for a in ask.of[1:] or open_actions(first, s)]
    if len(ask.of) < 2:
        entries = [entry for entry in entries if first.table.has(entry)]
    if not entries:
        raise Unsolvable(f"{ask.find} has no estimate: the data has no action there.")
    learners = [each for each in (first, first.twin) if each]
    if len(ask.of) == 2:  # of two tables, the one that was updated is meant
        learners = [each for each in learners if each.visits[ask.of]] or learners
    for learner in learners:
        values = {entry: _value(learner, entry) for entry in entries}
        _give(learner, "Q", {_name(learner, entry): value for entry, value in values.items()})


def _final_values(learner: Learner, state: str) -> dict[str, sympy.Expr]:
    if state in learner.table.terminal:
        raise Unsolvable(f"{state} is terminal, so no action is chosen there.")
    values = {action: learner.table.value((state, action)) for action in open_actions(learner, state)}
    if not values:
        raise Missing(f"Q.{state}", f"the value of each action in {state}")
    for action, value in values.items() if learner.twin else ():
        inputs = {"first": value, "second": (learner.twin or learner).table.value((state, action))}
        values[action] = learner.work.step(
            f"both/{state},{action}", Name("Q", (state, action)), mean_of_tables, **inputs
        )
    return values


def _support(learner: Learner, state: str, values: dict[str, sympy.Expr]) -> None:
    """A choice comes with the values that decide it."""
    if len(values) == 1 and len(learner.actions) > 1:
        learner.work.note(f"{next(iter(values))} is the only action with a value in {state}.")
    for action, value in values.items():
        learner.work.answer("Q", Name("Q", (state, action)), value, asked=False)


def policy(ask: Ask, work: Work) -> None:
    learner = _after_learning(ask, work, "Q", 1)
    for state in _states(ask, learner):
        name, values = Name("π", (state,)), _final_values(learner, state)
        work.answer("policy", name, work.best(f"policy/{state}", name, values))
        _support(learner, state, values)
    work.reason(f"The greedy policy takes the action with the {'least' if work.setup.minimise else 'largest'} value.")


def probability(ask: Ask, work: Work) -> None:
    learner = _after_learning(ask, work, "Q", 2)
    _check_action(ask, learner)
    named = work.setup.policy
    how = named if named in ("epsilon-greedy", "softmax") else implied_policy(work.setup) or "epsilon-greedy"
    for state in _states(ask, learner):
        values = _final_values(learner, state)
        chances = exploring(learner, f"chance/{state}", values, state, str(how))
        for action in ask.of[1:] or chances:
            if action not in chances:
                raise Missing(f"Q.{state}.{action}", f"the value Q({state}, {action})")
            work.answer("probability", Name("π", (state, action)), chances[action])
        _support(learner, state, values)


def weights(ask: Ask, work: Work) -> None:
    setup = work.setup
    if not setup.weights:
        raise Missing("weights", "the weight of each feature")
    if ask.of and ask.of[0] not in setup.weights:
        raise Unsolvable(f"There is no weight {ask.of[0]}. The weights are {', '.join(setup.weights)}.")
    has_actions = any(len(split_at_commas(key)) > 1 for key in setup.features or ())
    learner = _after_learning(ask, work, "Q" if has_actions else "V", 1)
    keys = [(name,) for name in ask.of or setup.weights]
    _give(learner, "weight", {learner.table.name(key): learner.table.cell(key) for key in keys})

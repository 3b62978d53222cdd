"""Which actions are open in a state, and the chance that a policy takes each."""

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.notation.formula import compare, largest, smallest
from examprep.notation.names import Name
from examprep.notation.printing import number_text
from examprep.problem.setup import Setup, policy_in
from examprep.solving.checks import can_be_share, check_chances
from examprep.solving.exploration import epsilon_greedy, softmax
from examprep.solving.learning.learner import Learner
from examprep.solving.rules import Convention

EXIT = "exit"
MAX_COMPARED = 40  # operations in the symbolic values of one max
EXITS = Convention(
    "exit",
    {
        "alone": "Where the action `exit` is open, it is the only one.",
        "anywhere": "The action `exit` is open in every state, beside the others.",
    },
)
UNTRIED = Convention(
    "untried-actions",
    {
        "named": "Every action that the question names is open in every state, and there are no others.",
        "more": "There are also actions that the question never names, still at the initial value.",
    },
)


def open_actions(learner: Learner, state: str) -> list[str]:
    setup, here = learner.setup, learner.states.get(state, {})
    listed = list(learner.table.rows.get(state, ()))
    is_stated_max = listed == ["best"]
    is_bare_list = bool(listed) and all(map(str.isdigit, listed)) and not all(map(str.isdigit, here))
    if is_stated_max or is_bare_list or (listed and setup.actions and not set(here) & set(setup.actions)):
        return listed
    if not setup.actions and setup.initial is None:
        return list(here)
    actions = list(dict.fromkeys([*learner.actions, *here]))
    with_exit = [row for row in learner.states.values() if EXIT in row]
    if with_exit and all(len(row) == 1 for row in with_exit) and learner.work.convention(EXITS) == "alone":
        return [action for action in actions if (action == EXIT) == (EXIT in here)]
    return actions


def action_values(learner: Learner, state: str) -> dict[str, sympy.Expr]:
    actions = open_actions(learner, state)
    if not actions:
        raise Missing(f"Q.{state}.best", f"the best action value in {state}")
    return {action: learner.table.value((state, action)) for action in actions}


def rival_values(learner: Learner, state: str) -> list[sympy.Expr]:
    """What a max in this state ranges over."""
    setup, values = learner.setup, action_values(learner, state)
    rivals = list(values.values())
    if len(values) == 1 and not {"best", EXIT} & set(values):
        learner.work.note(f"{next(iter(values))} is the only action with a value in {state}, so it is the best there.")
    if not all(value.is_number for value in rivals):
        return _best_in_symbols(learner, rivals)
    if (
        setup.initial is None
        or not setup.initial.is_number
        or setup.actions
        or setup.weights
        or {"best", EXIT} & set(values)
    ):
        return rivals
    best = smallest if setup.minimise else largest
    if compare(best([*rivals, setup.initial]), best(rivals)) == 0:
        return rivals
    if len(values) == 1:
        raise Missing("actions", f"the list of actions, which decides the best value in {state},")
    return [*rivals, setup.initial] if learner.work.convention(UNTRIED) == "more" else rivals


def _best_in_symbols(learner: Learner, rivals: list[sympy.Expr]) -> list[sympy.Expr]:
    """The one value that is best for every α and γ between 0 and 1, if that can be seen; else all of them."""
    setup, sign = learner.setup, -1 if learner.setup.minimise else 1
    # As u runs over the positive numbers, 1/(1 + u) runs from 1 to 0
    inside = {x: 1 / (1 + sympy.Dummy(positive=True)) for x in (setup.alpha, setup.gamma) if x and x.is_Symbol}
    is_small = sympy.count_ops(rivals) <= MAX_COMPARED
    for best in rivals if is_small and len(set(rivals)) > 1 else ():
        if all(sympy.cancel(sign * (best - other).xreplace(inside)).is_nonnegative for other in rivals):
            among = ", ".join(map(number_text, rivals))
            learner.work.note(f"Of {among}, the best is always {number_text(best)}.")
            return [best]
    return rivals


def implied_policy(setup: Setup) -> str | None:
    return "epsilon-greedy" if setup.epsilon is not None else "softmax" if setup.temperature is not None else None


def chances(learner: Learner, id: str, state: str, field: str = "policy") -> dict[str, sympy.Expr]:
    """The chance of each action under `policy` or `behaviour`, given the current values."""
    setup, work = learner.setup, learner.work
    policy = getattr(setup, field)
    if policy is None and field == "policy":
        policy = implied_policy(setup)
    if isinstance(policy, dict):
        return _stated(policy_in(policy, state), f"{field}.{state}", state)
    if policy == "uniform":
        actions = _all_actions(learner, state)
        return dict.fromkeys(actions, sympy.Rational(1, len(actions)))
    if policy is None:
        raise Missing(field, "the target policy" if field == "policy" else "the behaviour policy")
    if policy not in ("greedy", "epsilon-greedy", "softmax"):
        raise Unsolvable(f"`{field}` is uniform, greedy, epsilon-greedy, softmax or a table, not `{policy}`.")
    if learner.kind != "Q":
        raise Unsolvable(f"A {policy} policy needs action values. Give `{field}` as each action's chance.")
    values = action_values(learner, state)
    if policy == "greedy":
        best = work.best(f"{id}/{field}", Name("greedy", (state,)), values)
        return {action: sympy.Rational(int(action in best), len(best)) for action in values}
    return exploring(learner, f"{id}/{field}", values, state, policy)


def exploring(
    learner: Learner, id: str, values: dict[str, sympy.Expr], state: str, policy: str
) -> dict[str, sympy.Expr]:
    """The ε-greedy or softmax chances, which depend on how many actions there are."""
    if len(values) == 1 and EXIT not in values and not learner.setup.actions:
        raise Missing("actions", "the list of actions")
    if not learner.setup.actions and not set(values) <= set((learner.setup.Q or {}).get(state, ())):
        learner.work.note(f"The actions are taken to be just those that the question names: {', '.join(values)}.")
    return (softmax if policy == "softmax" else epsilon_greedy)(learner.work, id, values, state)


def _all_actions(learner: Learner, state: str) -> list[str]:
    """Those that the question lists. The ones that happen to be taken do not tell how many there are."""
    setup = learner.setup
    if setup.actions or len((setup.Q or {}).get(state, ())) > 1:
        return open_actions(learner, state)
    for policy in (setup.policy, setup.behaviour):
        row = policy_in(policy, state)
        if isinstance(row, dict) and len(row) > 1 and is_whole(row):
            return list(row)
    raise Missing("actions", "the list of actions")


def _stated(row: str | dict[str, sympy.Expr] | None, key: str, state: str) -> dict[str, sympy.Expr]:
    if row is None:
        raise Missing(key, f"the chance of each action in {state}")
    if isinstance(row, str):
        return {row: sympy.S.One}
    for action, chance in row.items():
        check_chance(chance, f"{action} in {state}")
    whole = sympy.expand(sum(row.values()))
    if whole.is_number and whole > 1:
        raise Unsolvable(f"The chances of the actions in {state} sum to {whole}, not 1.")
    return row


def check_chance(chance: sympy.Expr, of: str) -> None:
    if not can_be_share(chance):
        raise Unsolvable(f"The chance of {of} is {chance}, but it must lie between 0 and 1.")


def is_whole(chances: dict[str, sympy.Expr]) -> bool:
    """Whether the chances sum to 1, so that an action left out has none."""
    return bool(sympy.simplify(sum(chances.values()) - 1) == 0)


def weighted_values(learner: Learner, id: str, state: str) -> dict[str, list[sympy.Expr]]:
    """The inputs of Σ π(a|s) Q(s, a)."""
    policy = chances(learner, id, state)
    if isinstance(learner.setup.policy, dict):
        check_chances(list(policy.values()), f"the policy in {state}")
    taken = {action: chance for action, chance in policy.items() if chance != 0}
    return {"chances": list(taken.values()), "values": [learner.table.value((state, action)) for action in taken]}

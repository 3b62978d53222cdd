"""What a stated policy does in a state."""

import sympy

from examprep.errors import Missing, Unsolvable
from examprep.problem.naming import listed
from examprep.problem.setup import Policy, policy_in
from examprep.solving.checks import check_chances
from examprep.solving.planning.world import ONLY_ACTION, World

Chances = dict[str, sympy.Expr]
GREEDY = "greedy"
FROM_VALUES = (GREEDY, "epsilon-greedy", "softmax")


def conduct(world: World, policy: Policy | None, state: str) -> Chances | str:
    """The chance of each action that may be taken, or the name of a policy that needs the values first."""
    actions = world.actions(state)
    stated = policy_in(policy, state) if isinstance(policy, dict) else policy
    is_own = isinstance(policy, dict) and state in policy
    if actions == [ONLY_ACTION] or (len(actions) == 1 and not is_own):
        return {actions[0]: sympy.S.One}
    if stated is None:
        hint = "" if policy else " (or `method: optimal`, for the best one)"
        raise Missing(f"policy.{state}" if policy else "policy", f"the policy in {state}{hint}")
    if isinstance(stated, dict):
        check_chances(list(stated.values()), f"the policy in {state}")
        return {action: chance for action, chance in stated.items() if chance != 0}
    if stated in actions or (is_own and stated not in ("uniform", *FROM_VALUES)):
        return {stated: sympy.S.One}
    if stated == "uniform":
        return dict.fromkeys(actions, sympy.Rational(1, len(actions)))
    if stated in FROM_VALUES:
        return stated
    raise Unsolvable(f"The policy `{stated}` is not uniform, {listed(FROM_VALUES)} or an action open in {state}.")


def check_policy(world: World, policy: Policy | None) -> None:
    for state in policy if isinstance(policy, dict) else ():
        if state != "*" and state not in world.states:
            raise Unsolvable(f"The policy names `{state}`, but the states are {listed(world.states)}.")
